/* Momentum under an imposed pressure:
 *
 *     du/dt = viscosity * laplacian(u) - (u . grad) u - grad(p) / density - damping * u
 *
 * Method: forward Euler, upwind advection, and a centred gradient that is zero across walls. The
 * velocity is not projected, for that would cancel the very gradient that drives it.
 *
 * Units: any consistent ones; the mode uses picture heights and seconds.
 * Layout: u, v and p share nodes at the centres of square cells, inside a border of wall. Nodes
 * in a wall stay at rest.
 * Stability: dt * ((|u| + |v|) / h + 4 * viscosity / h^2 + damping) <= 1 makes each new velocity
 * a weighted mean of old ones, so that nothing but the pressure can raise the top speed. */
#include "slosh/pressed.h"

#include "slosh/cpu.h"

#include <string.h>

static const float SAFETY = 0.8f;   /* of the stability limit */
static const float HEADROOM = 0.3f; /* speed allowed for on top, so that a start is resolved */

Pressed pressed_create(Arena *arena, Size size, float spacing)
{
    const Pressed pressed = {.spacing = spacing,
                             .u = detour_bordered_grid(arena, size),
                             .v = detour_bordered_grid(arena, size),
                             .pressure = detour_bordered_grid(arena, size),
                             .open = detour_bordered_grid(arena, size),
                             .next_u = detour_bordered_grid(arena, size),
                             .next_v = detour_bordered_grid(arena, size),
                             .detour = detour_create(arena, size)};
    if (!arena->failed)
        grid_fill(pressed.open, 1);
    return pressed;
}

/* The bits of a float that is not negative rise with it, and a maximum of integers vectorises. */
static inline int32_t ordered(float value)
{
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

HOT static float find_fastest(Grid u, Grid v)
{
    int32_t most = 0;
    for (int i = 0; i < u.stride * u.h; i++)
        most = max_int(most, ordered(fabsf(u.at[i]) + fabsf(v.at[i])));
    float fastest;
    memcpy(&fastest, &most, sizeof fastest);
    return fastest;
}

static void stop_in_walls(Pressed *pressed)
{
    for (int i = 0; i < pressed->u.stride * pressed->u.h; i++) {
        pressed->u.at[i] *= pressed->open.at[i];
        pressed->v.at[i] *= pressed->open.at[i];
    }
    pressed->fastest = find_fastest(pressed->u, pressed->v);
}

void pressed_resample(Pressed *to, const Pressed *from)
{
    grid_resample(to->u, from->u);
    grid_resample(to->v, from->v);
    grid_resample(to->pressure, from->pressure);
    stop_in_walls(to);
}

void pressed_set_walls(Pressed *pressed, const uint8_t *walls)
{
    const Grid open = pressed->open;
    for (int y = 0; y < open.h; y++)
        for (int x = 0; x < open.w; x++)
            grid_row(open, y)[x] = walls[y * open.w + x] ? 0 : 1;
    stop_in_walls(pressed);
}

/* exp(-x) for x >= 0, within 1e-5, in a form that vectorises: a short series, squared five times.
 */
static inline float decay(float x)
{
    const float negligible = 20, t = minf(x, negligible) / 32;
    float y = 1 - t * (1 - t * (1 / 2.0f - t * (1 / 6.0f - t * (1 / 24.0f))));
    for (int i = 0; i < 5; i++)
        y *= y;
    return x < negligible ? y : 0;
}

HOT static void fall_off(Grid shape, Grid distance, float rate)
{
    for (int y = 0; y < shape.h; y++) {
        float *restrict to = grid_row(shape, y);
        const float *from = grid_row(distance, y);
        for (int x = 0; x < shape.w; x++)
            to[x] = decay(from[x] * rate);
    }
}

void pressed_falloff(Pressed *pressed, Vec2 at, float radius, Grid shape)
{
    const Vec2 node = vec2(at.x / pressed->spacing - 0.5f, at.y / pressed->spacing - 0.5f);
    detour_measure(&pressed->detour, pressed->open, node);
    fall_off(shape, pressed->detour.distance, pressed->spacing / radius);
}

void pressed_add_pressure(Pressed *pressed, Grid shape, float peak)
{
    for (int y = 0; y < shape.h; y++) {
        float *restrict to = grid_row(pressed->pressure, y);
        const float *from = grid_row(shape, y);
        for (int x = 0; x < shape.w; x++)
            to[x] += peak * from[x];
    }
}

/* One step of one component `q`, whose own axis has its neighbours `along` floats apart. The
 * rows run as one, since the border between them is wall. */
HOT static void step_component(const Pressed *pressed, PressedFluid fluid, float dt, const float *q,
                               int along, float *restrict next)
{
    const float *u = pressed->u.at, *v = pressed->v.at;
    const float *p = pressed->pressure.at, *open = pressed->open.at;
    const int up = pressed->u.stride, count = up * pressed->u.h - 2;
    const float carry = dt / pressed->spacing, spread = fluid.viscosity * carry / pressed->spacing;
    const float push = carry / (2 * fluid.density), keep = 1 - fluid.damping * dt;
    for (int i = 0; i < count; i++) {
        const float west = q[i - 1] - q[i], east = q[i + 1] - q[i];
        const float south = q[i - up] - q[i], north = q[i + up] - q[i];
        const float inflow =
            fabsf(u[i]) * (u[i] > 0 ? west : east) + fabsf(v[i]) * (v[i] > 0 ? south : north);
        const float rise =
            open[i + along] * (p[i + along] - p[i]) + open[i - along] * (p[i] - p[i - along]);
        next[i] = open[i] * (keep * q[i] + spread * ((west + east) + (south + north)) +
                             carry * inflow - push * rise);
    }
}

static void swap(Grid *a, Grid *b)
{
    const Grid first = *a;
    *a = *b;
    *b = first;
}

int pressed_advance(Pressed *pressed, PressedFluid fluid, float seconds)
{
    const float h = pressed->spacing;
    int steps = 0;
    for (float left = seconds; left > 0; steps++) {
        const float rate =
            (pressed->fastest + HEADROOM) / h + 4 * fluid.viscosity / (h * h) + fluid.damping;
        const float dt = left / ceilf(left * rate / SAFETY);
        step_component(pressed, fluid, dt, pressed->u.at, 1, pressed->next_u.at);
        step_component(pressed, fluid, dt, pressed->v.at, pressed->v.stride, pressed->next_v.at);
        swap(&pressed->u, &pressed->next_u);
        swap(&pressed->v, &pressed->next_v);
        pressed->fastest = find_fastest(pressed->u, pressed->v);
        left -= dt;
    }
    return steps;
}

void pressed_stop(Pressed *pressed)
{
    grid_fill(pressed->u, 0);
    grid_fill(pressed->v, 0);
    pressed->fastest = 0;
}

static float speed_squared(const Pressed *pressed, int node)
{
    const Vec2 velocity = {pressed->u.at[node], pressed->v.at[node]};
    return vec2_dot(velocity, velocity);
}

float pressed_max_speed(const Pressed *pressed)
{
    float most = 0;
    for (int i = 0; i < pressed->u.stride * pressed->u.h; i++)
        most = maxf(most, speed_squared(pressed, i));
    return sqrtf(most);
}

double pressed_kinetic(const Pressed *pressed)
{
    double sum = 0;
    for (int i = 0; i < pressed->u.stride * pressed->u.h; i++)
        sum += speed_squared(pressed, i);
    return sum * pressed->spacing * pressed->spacing / 2;
}
