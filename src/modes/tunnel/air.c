/* Builds the tunnel round a layout, starts its wind, and keeps the air and the smoke moving. */
#include "state.h"

static const float SPEED_LIMIT = 6;   /* in inflows */
static const float TURBULENT = 10000; /* the Reynolds number from which the air slides */
/* The smoke comes in puffs, so that a steady flow shows its speed. */
static const float PUFF_LENGTH = 0.06f, THIN_SMOKE = 0.7f;

enum { MOST_CELLS = 24000, RUN_UP_ROWS = 48 };

/* The window sets only the length, so that a shape reads the same in every window. */
static Size grid_for(const Setup *setup, const Layout *layout)
{
    if (setup->grid.w > 0)
        return setup->grid;
    const float length = clampf(setup->window.aspect * layout->shown_height + layout->corner.x,
                                layout->shortest, layout->longest);
    const float aspect = length / layout->height;
    const int rows = min_int(layout->rows, (int)sqrtf(MOST_CELLS / aspect));
    return (Size){(int)lroundf(rows * aspect), rows};
}

/* An experiment on a grid of its own is shown whole. */
static Box stage_for(const Setup *setup, const Layout *layout, Box world)
{
    if (setup->grid.w > 0)
        return world;
    const Vec2 corner = layout->corner;
    const float length = layout->shown_height * maxf(setup->window.aspect, layout->least_aspect);
    return (Box){corner, {minf(corner.x + length, world.hi.x), corner.y + layout->shown_height}};
}

static Streaks streaks_for(Arena *arena, const Setup *setup, Box stage, bool cavity)
{
    enum { CAPACITY = 1500 };
    const Vec2 size = box_size(stage);
    const float rows = setup->window.cells.h * minf(setup->window.aspect * size.y / size.x, 1);
    const int fitting = 2 * clamp_int((int)(rows / (cavity ? 3.8f : 3.2f)), 4, 18);
    const int asked = (int)setup->params[TUNNEL_STREAKS];
    const float spacing = size.y / clampf(1.5f * rows, 24, 64);
    return streaks_create(arena, (asked > 0 ? asked : fitting) + !cavity, CAPACITY, spacing,
                          cavity ? 30 : 10);
}

/* A rake across the stream, or in the cavity a row from the main vortex into a corner's eddy. The
 * last nozzle follows the model, since little of the rake's smoke gets into a wake. */
static void place_nozzles(Tunnel *tunnel)
{
    const bool cavity = tunnel_is_cavity(tunnel);
    const int rake = tunnel->streaks.count - !cavity;
    for (int i = 0; i < rake; i++) {
        const float share = (i + 0.5f) / rake;
        const Vec2 unit =
            cavity ? vec2_lerp(vec2(0.98f, 0.02f), vec2(0.57f, 0.6f), share) : vec2(0, share);
        tunnel->streaks.lines[i].nozzle = box_point(tunnel->stage, unit);
    }
    if (!cavity)
        tunnel->streaks.lines[rake].nozzle = model_tail(tunnel);
}

/* The grid cannot hold turbulence, so above TURBULENT it is modelled, by Prandtl's skin friction;
 * a cylinder's layer stays laminar far longer. Two constants are fitted to the wing's stall. Mixing
 * keeps its flow attached, and fails as that separates. Eddies then wear down the vortices, whose
 * suction would otherwise add to the lift. Mixing would hold the flow even round a brick's corners,
 * so other shapes get none. */
static void follow_reynolds(Tunnel *tunnel)
{
    const float mixing = 0.08f, eddies = 0.003f, full_stall = 0.35f;
    Fluid *fluid = &tunnel->domain.fluid;
    const float re = (float)tunnel->params[TUNNEL_RE];
    const bool turbulent = re >= TURBULENT && tunnel->model.kind != MODEL_CYLINDER;
    const float stall = turbulent ? saturate(tunnel->gauges.separation / full_stall) : 0;
    fluid->viscosity = tunnel->model.size * (1 / re + eddies * stall);
    fluid->body.skin_friction = turbulent ? 0.074f * powf(re, -0.2f) : 0;
    fluid->body.mixing = tunnel->model.kind == MODEL_WING ? mixing * (1 - stall) : 0;
}

static void scale_views(Tunnel *tunnel)
{
    Domain *domain = &tunnel->domain;
    const float height = domain->fluid.world.hi.y;
    const bool cavity = tunnel_is_cavity(tunnel);
    domain->full_speed = cavity ? 0.8f : 2;
    domain->full_vorticity = cavity ? 6 : 19 / sqrtf(height);
    domain->full_pressure = cavity ? 0.07f : 0.8f;
}

/* The air is still at rest. */
static Tunnel *build(Arena *arena, const Setup *setup, const Layout *layout, Size grid)
{
    Tunnel *tunnel = ARENA_NEW(arena, Tunnel, 1);
    if (!tunnel)
        return NULL;
    Fluid *fluid = &tunnel->domain.fluid;
    tunnel->params = setup->params;
    tunnel->layout = layout;
    tunnel->domain = domain_create(arena, setup, grid, layout->height, 0);
    tunnel->stage = stage_for(setup, layout, fluid->world);
    tunnel->streaks = streaks_for(arena, setup, tunnel->stage, layout->model == MODEL_NONE);
    if (!arena->failed)
        model_create(tunnel, setup);
    if (arena->failed)
        return NULL;
    for (int side = 0; side < FLUID_SIDES; side++)
        fluid->edges[side] = layout->edges[side];
    fluid->speed_limit = SPEED_LIMIT;
    tunnel->streaks.release = THIN_SMOKE;
    follow_reynolds(tunnel);
    scale_views(tunnel);
    place_nozzles(tunnel);
    return tunnel;
}

/* A symmetric wake takes long to fall over by rounding alone, so a gust tips it. */
static void switch_on(Tunnel *tunnel)
{
    const Model *model = &tunnel->model;
    Fluid *fluid = &tunnel->domain.fluid;
    domain_settle(&tunnel->domain);
    (tunnel_is_cavity(tunnel) ? streaks_rule : streaks_trace)(&tunnel->streaks, fluid);
    if (model->kind == MODEL_CYLINDER) {
        const Vec2 behind = {model->home.x + 0.8f * model->size, model->home.y};
        fluid_push(fluid, (Splat){behind, behind, 0.6f * model->size, 1}, vec2(0, 1.5f));
        domain_settle(&tunnel->domain);
    }
}

/* So that the first picture shows a grown wake. On a coarse copy it takes no time to speak of. */
static bool run_up(Tunnel *tunnel, const Setup *setup, long ticks)
{
    const Size fine = tunnel->domain.fluid.size;
    const float scale = minf(RUN_UP_ROWS * sqrtf(tunnel->layout->height) / fine.h, 1);
    const Size grid = {max_int((int)lroundf(fine.w * scale), 2), (int)lroundf(fine.h * scale)};
    Arena arena = {0};
    Tunnel *coarse = build(&arena, setup, tunnel->layout, grid);
    const bool built = coarse != NULL;
    if (built) {
        switch_on(coarse);
        for (; ticks > 0; ticks--) {
            model_steer(coarse, &(Controls){0}, TUNNEL_TICK);
            tunnel_blow(coarse, TUNNEL_TICK);
        }
        tunnel_refit(tunnel, coarse);
        tunnel->gauges.force = tunnel_coefficients(tunnel);
        tunnel->domain.fluid.lost = 0;
    }
    arena_free(&arena);
    return built;
}

Tunnel *tunnel_create(Arena *arena, const Setup *setup, const Layout *layout)
{
    const long ticks = lround(setup->params[TUNNEL_RUNUP] * TUNNEL_TICK_RATE);
    Tunnel *tunnel = build(arena, setup, layout, grid_for(setup, layout));
    if (!tunnel || setup->refitted)
        return tunnel;
    if (ticks > 0)
        return run_up(tunnel, setup, ticks) ? tunnel : NULL;
    switch_on(tunnel);
    return tunnel;
}

void tunnel_refit(void *state, const void *old_state)
{
    Tunnel *tunnel = state;
    const Tunnel *old = old_state;
    const Vec2 scale = {tunnel->domain.fluid.world.hi.x / old->domain.fluid.world.hi.x, 1};
    model_refit(tunnel, old);
    domain_refit(&tunnel->domain, &old->domain);
    streaks_resample(&tunnel->streaks, &old->streaks, scale);
    tunnel->domain.fluid.body.force = old->domain.fluid.body.force;
    tunnel->clock = old->clock;
    tunnel->gauges = old->gauges;
}

int tunnel_blow(Tunnel *tunnel, float seconds)
{
    Fluid *fluid = &tunnel->domain.fluid;
    const double lost = fluid->lost;
    follow_reynolds(tunnel);
    const int steps = domain_advance(&tunnel->domain, seconds);
    const float covered = seconds - (float)(fluid->lost - lost);
    tunnel->clock = fmodf(tunnel->clock + covered, TUNNEL_PUFF_PERIOD);
    tunnel->streaks.release = tunnel->clock < PUFF_LENGTH ? 1 : THIN_SMOKE;
    place_nozzles(tunnel);
    streaks_advance(&tunnel->streaks, fluid, covered);
    return steps;
}
