/* The solver of the flow mode: the Navier-Stokes momentum equation under an imposed pressure p,
 *
 *     du/dt = viscosity * laplacian(u) - (u . grad) u - grad(p) / density - damping * u
 *
 * With no equation for continuity, this is the viscous Burgers equation with forcing and damping.
 *
 * Method. It uses textbook finite differences: forward Euler in time, first-order upwind advection,
 * the five-point Laplacian, and a centred pressure gradient that is zero across walls. The velocity
 * is not projected to remove its divergence, since that would cancel the very gradient that drives
 * it. See FLOW in slosh(7) for results.
 *
 * Units. Any consistent units will do. The mode uses world heights and seconds.
 *
 * Layout. u, v and p are all stored at nodes, which are the centres of square cells of side h
 * (node_spacing), inside a border of wall one node thick. The grid open_nodes is 1 in the fluid and
 * 0 in a wall. Nodes in a wall stay at rest.
 *
 * Stability. If dt * ((|u| + |v|) / h + 4 * viscosity / h^2 + damping) <= 1, each new velocity is a
 * weighted mean of old ones, so nothing but the pressure can raise the top speed.
 *
 * HOT also compiles a function for AVX2. */
#include "slosh/physics/forced_flow.h"

#include "slosh/base/cpu.h"

#include <string.h>

static const float CFL_SAFETY = 0.8f; /* the time step, as a fraction of the stability limit */
/* This speed is added to the top speed when choosing a step, so that a start from rest takes short
 * steps. */
static const float SPEED_MARGIN = 0.3f;

/* A bordered grid has the border of one node round it. `geodesic` is the workspace for distances
 * round walls. */
ForcedFlow forced_flow_create(Arena *arena, Size size, float spacing)
{
    const ForcedFlow flow = {.node_spacing = spacing,
                             .u = geodesic_create_bordered_grid(arena, size),
                             .v = geodesic_create_bordered_grid(arena, size),
                             .pressure = geodesic_create_bordered_grid(arena, size),
                             .open_nodes = geodesic_create_bordered_grid(arena, size),
                             .next_u = geodesic_create_bordered_grid(arena, size),
                             .next_v = geodesic_create_bordered_grid(arena, size),
                             .geodesic = geodesic_create(arena, size)};
    if (!arena->failed)
        grid_fill(flow.open_nodes, 1);
    return flow;
}

/* Non-negative floats have the same order as their bit patterns, and a maximum of integers
 * vectorises. */
static inline int32_t float_bits(float value)
{
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Returns the largest |u| + |v|, which is the L1 norm of the velocity. */
HOT static float find_max_speed_l1(Grid u, Grid v)
{
    int32_t max_bits = 0;
    for (int i = 0; i < u.stride * u.h; i++)
        max_bits = max_int(max_bits, float_bits(fabsf(u.data[i]) + fabsf(v.data[i])));
    float max_speed;
    memcpy(&max_speed, &max_bits, sizeof max_speed);
    return max_speed;
}

static void zero_velocity_in_walls(ForcedFlow *flow)
{
    for (int i = 0; i < flow->u.stride * flow->u.h; i++) {
        flow->u.data[i] *= flow->open_nodes.data[i];
        flow->v.data[i] *= flow->open_nodes.data[i];
    }
    flow->max_speed_l1 = find_max_speed_l1(flow->u, flow->v);
}

void forced_flow_resample(ForcedFlow *to, const ForcedFlow *from)
{
    grid_resample(to->u, from->u);
    grid_resample(to->v, from->v);
    grid_resample(to->pressure, from->pressure);
    zero_velocity_in_walls(to);
}

void forced_flow_set_walls(ForcedFlow *flow, const uint8_t *walls)
{
    const Grid open = flow->open_nodes;
    for (int y = 0; y < open.h; y++)
        for (int x = 0; x < open.w; x++)
            grid_row(open, y)[x] = walls[y * open.w + x] ? 0 : 1;
    zero_velocity_in_walls(flow);
}

/* Returns exp(-x) for x >= 0 to within 1e-5, in a form that vectorises: a short Taylor series for
 * exp(-x / 32), squared five times. */
static inline float fast_exp_negative(float x)
{
    const float cutoff = 20, t = minf(x, cutoff) / 32;
    float y = 1 - t * (1 - t * (1 / 2.0f - t * (1 / 6.0f - t * (1 / 24.0f))));
    for (int i = 0; i < 5; i++)
        y *= y;
    return x < cutoff ? y : 0;
}

HOT static void fill_falloff(Grid falloff, Grid distance, float inv_radius)
{
    for (int y = 0; y < falloff.h; y++) {
        float *restrict to = grid_row(falloff, y);
        const float *from = grid_row(distance, y);
        for (int x = 0; x < falloff.w; x++)
            to[x] = fast_exp_negative(from[x] * inv_radius);
    }
}

/* Fills `falloff` with exp(-distance / radius), where the distance from `centre` is geodesic: that
 * of the shortest path round the walls. */
void forced_flow_compute_falloff(ForcedFlow *flow, Vec2 centre, float radius, Grid falloff)
{
    const Vec2 centre_in_nodes =
        vec2(centre.x / flow->node_spacing - 0.5f, centre.y / flow->node_spacing - 0.5f);
    geodesic_compute(&flow->geodesic, flow->open_nodes, centre_in_nodes);
    fill_falloff(falloff, flow->geodesic.distance, flow->node_spacing / radius);
}

void forced_flow_add_pressure(ForcedFlow *flow, Grid falloff, float peak)
{
    for (int y = 0; y < falloff.h; y++) {
        float *restrict to = grid_row(flow->pressure, y);
        const float *from = grid_row(falloff, y);
        for (int x = 0; x < falloff.w; x++)
            to[x] += peak * from[x];
    }
}

/* Advances one component of the velocity, `q`, by one step. `axis_stride` is the difference in
 * index between neighbours along that component's axis. One flat loop covers all the rows, since
 * the border between them is wall. */
HOT static void step_component(const ForcedFlow *flow, ForcedFlowParams params, float dt,
                               const float *q, int axis_stride, float *restrict next)
{
    const float *u = flow->u.data, *v = flow->v.data;
    const float *p = flow->pressure.data, *open = flow->open_nodes.data;
    const int row_stride = flow->u.stride;
    const int count = row_stride * flow->u.h - 2; /* ends before the last row's 2 border nodes */
    const float advection_gain = dt / flow->node_spacing,
                diffusion_gain = params.viscosity * advection_gain / flow->node_spacing;
    const float pressure_gain = advection_gain / (2 * params.density),
                undamped_fraction = 1 - params.damping_rate * dt;
    for (int i = 0; i < count; i++) {
        const float west = q[i - 1] - q[i], east = q[i + 1] - q[i];
        const float south = q[i - row_stride] - q[i], north = q[i + row_stride] - q[i];
        const float upwind_advection =
            fabsf(u[i]) * (u[i] > 0 ? west : east) + fabsf(v[i]) * (v[i] > 0 ? south : north);
        const float pressure_difference = open[i + axis_stride] * (p[i + axis_stride] - p[i]) +
                                          open[i - axis_stride] * (p[i] - p[i - axis_stride]);
        next[i] = open[i] *
                  (undamped_fraction * q[i] + diffusion_gain * ((west + east) + (south + north)) +
                   advection_gain * upwind_advection - pressure_gain * pressure_difference);
    }
}

static void swap(Grid *a, Grid *b)
{
    const Grid first = *a;
    *a = *b;
    *b = first;
}

float forced_flow_step_seconds(const ForcedFlow *flow, ForcedFlowParams params, float seconds)
{
    const float h = flow->node_spacing;
    const float inv_stable_dt = (flow->max_speed_l1 + SPEED_MARGIN) / h +
                                4 * params.viscosity / (h * h) + params.damping_rate;
    return seconds / ceilf(seconds * inv_stable_dt / CFL_SAFETY);
}

void forced_flow_step(ForcedFlow *flow, ForcedFlowParams params, float dt)
{
    step_component(flow, params, dt, flow->u.data, 1, flow->next_u.data);
    step_component(flow, params, dt, flow->v.data, flow->v.stride, flow->next_v.data);
    swap(&flow->u, &flow->next_u);
    swap(&flow->v, &flow->next_v);
    flow->max_speed_l1 = find_max_speed_l1(flow->u, flow->v);
}

/* Advances by `seconds`, and returns the number of steps that it took. */
int forced_flow_advance(ForcedFlow *flow, ForcedFlowParams params, float seconds)
{
    int steps = 0;
    for (float remaining = seconds; remaining > 0; steps++) {
        const float dt = forced_flow_step_seconds(flow, params, remaining);
        forced_flow_step(flow, params, dt);
        remaining -= dt;
    }
    return steps;
}

void forced_flow_stop(ForcedFlow *flow)
{
    grid_fill(flow->u, 0);
    grid_fill(flow->v, 0);
    flow->max_speed_l1 = 0;
}

static float speed_squared(const ForcedFlow *flow, int node)
{
    const Vec2 velocity = {flow->u.data[node], flow->v.data[node]};
    return vec2_dot(velocity, velocity);
}

float forced_flow_max_speed(const ForcedFlow *flow)
{
    float max_squared = 0;
    for (int i = 0; i < flow->u.stride * flow->u.h; i++)
        max_squared = maxf(max_squared, speed_squared(flow, i));
    return sqrtf(max_squared);
}

double forced_flow_kinetic_energy(const ForcedFlow *flow)
{
    double sum = 0;
    for (int i = 0; i < flow->u.stride * flow->u.h; i++)
        sum += speed_squared(flow, i);
    return sum * flow->node_spacing * flow->node_spacing / 2;
}
