/* Builds the tunnel mode's state from a scene's layout, warms up the flow, and advances the air and
 * the smoke. The tunnel is 1 high in most scenes, and the inflow's speed is 1. The warm-up, or
 * run-up, simulates the flow before time 0.
 *
 * The model is the object under test, the viewport is the rectangle that is shown, and the test
 * section (visible_fluid_bounds) is the fluid inside it. The cavity is the scene of a closed box
 * with a sliding lid. The step is the scene of a duct whose floor drops; the step closes the lowest
 * closed_inlet_fraction of the inlet. */
#include "state.h"

static const float SPEED_LIMIT = 6; /* multiples of the inflow's speed */
enum { MAX_CELLS = 24000 };         /* of the fluid's grid, unless --grid sets its size */
enum { WARM_UP_ROWS = 48 }; /* of the coarse grid for the warm-up, in a tunnel of height 1 */

/* The smoke comes in puffs, so that a steady flow shows its speed. A puff has density 1. */
static const float PUFF_SECONDS = 0.06f, DENSITY_BETWEEN_PUFFS = 0.7f;

/* Streaklines are the lines of smoke. Unless the user sets their number, it follows the test
 * section's height in rows of text, and is a whole number of pairs. */
enum { MAX_STREAK_POINTS = 1500 };
enum { MIN_STREAK_PAIRS = 3, MIN_STREAK_PAIRS_BEHIND_STEP = 2, MAX_STREAK_PAIRS = 18 };
static const float ROWS_PER_STREAK_PAIR = 3.2f, CAVITY_ROWS_PER_STREAK_PAIR = 3.8f;
static const float STREAK_POINTS_PER_ROW = 1.5f;
/* The limits on the points that a streakline has in a length equal to the test section's height. */
static const float MIN_POINTS_PER_HEIGHT = 24, MAX_POINTS_PER_HEIGHT = 64;
static const float SMOKE_SECONDS = 10, CAVITY_SMOKE_SECONDS = 30; /* to fade by a factor of e */
/* The ends of the cavity's row of nozzles, in fractions of the cavity: from the eddy in the lower
 * right corner to the centre of the main vortex. */
static const Vec2 CAVITY_RAKE_START = {0.98f, 0.02f}, CAVITY_RAKE_END = {0.57f, 0.6f};

/* The upward gust that starts a cylinder's vortex shedding. Lengths are in diameters. */
static const float GUST_DISTANCE = 0.8f, GUST_RADIUS = 0.6f, GUST_SPEED = 1.5f;

static const float STAGE_RADIUS = 0.5f; /* world units, round a model that is not an artwork */

static bool has_grid_option(const Setup *setup)
{
    return setup->requested_grid.w > 0;
}

/* The window sets only the tunnel's length, so that a model looks and behaves alike in every
 * window. */
static Size choose_grid(const Setup *setup, const TunnelLayout *layout)
{
    if (has_grid_option(setup))
        return setup->requested_grid;
    const float length =
        clampf(setup->window.aspect * layout->viewport_height + layout->viewport_origin.x,
               layout->min_length, layout->max_length);
    const float aspect = length / layout->height;
    const int rows = min_int(layout->max_grid_rows, (int)sqrtf(MAX_CELLS / aspect));
    return (Size){(int)lroundf(rows * aspect), rows};
}

/* With --grid, the whole tunnel is shown. */
static Box choose_viewport(const Setup *setup, const TunnelLayout *layout, Box world)
{
    if (has_grid_option(setup))
        return world;
    const Vec2 origin = layout->viewport_origin;
    const float length =
        layout->viewport_height * maxf(setup->window.aspect, layout->min_viewport_aspect);
    return (Box){origin, {minf(origin.x + length, world.hi.x), origin.y + layout->viewport_height}};
}

static Streaks create_streaks(Arena *arena, const Setup *setup, const Tunnel *tunnel)
{
    const bool is_cavity = tunnel_is_cavity(tunnel);
    const Vec2 size = box_size(tunnel->visible_fluid_bounds);
    const float text_rows = setup->window.cells.h * size.y /
                            box_size(picture_visible_box(setup->window, tunnel->viewport)).y;
    const float open_rows =
        text_rows * (1 - tunnel->layout->boundaries[FLUID_LEFT].closed_inlet_fraction);
    const float rows_per_pair = is_cavity ? CAVITY_ROWS_PER_STREAK_PAIR : ROWS_PER_STREAK_PAIR;
    const int min_pairs = open_rows < text_rows ? MIN_STREAK_PAIRS_BEHIND_STEP : MIN_STREAK_PAIRS;
    const int automatic =
        2 * clamp_int((int)(open_rows / rows_per_pair), min_pairs, MAX_STREAK_PAIRS);
    const int requested = (int)setup->params[TUNNEL_STREAKS];
    const float spacing = size.y / clampf(STREAK_POINTS_PER_ROW * text_rows, MIN_POINTS_PER_HEIGHT,
                                          MAX_POINTS_PER_HEIGHT);
    const int rake_count = requested > 0 ? requested : automatic;
    const int wake_count = tunnel_has_movable_model(tunnel) ? 1 : 0; /* see place_nozzles */
    return streaks_create(arena, rake_count + wake_count, MAX_STREAK_POINTS, spacing,
                          is_cavity ? CAVITY_SMOKE_SECONDS : SMOKE_SECONDS);
}

/* The nozzles form a rake: a row across the inflow, or across the cavity. Little of the rake's
 * smoke gets into a wake, so one more nozzle follows the model. */
static void place_nozzles(Tunnel *tunnel)
{
    const int rake_count = tunnel->streaks.line_count - (tunnel_has_movable_model(tunnel) ? 1 : 0);
    const float blocked = tunnel->layout->boundaries[FLUID_LEFT].closed_inlet_fraction;
    for (int i = 0; i < rake_count; i++) {
        const float along = (i + 0.5f) / rake_count;
        const Vec2 fraction = tunnel_is_cavity(tunnel)
                                  ? vec2_lerp(CAVITY_RAKE_START, CAVITY_RAKE_END, along)
                                  : vec2(0, lerp(blocked, 1, along));
        tunnel->streaks.lines[i].nozzle = box_point(tunnel->visible_fluid_bounds, fraction);
    }
    if (tunnel_has_movable_model(tunnel))
        tunnel->streaks.lines[rake_count].nozzle = tunnel_model_wake_point(tunnel);
}

/* Returns the open part of the test section's left side. */
static Box inlet_segment(const Tunnel *tunnel)
{
    return (Box){box_point(tunnel->visible_fluid_bounds,
                           vec2(0, tunnel->layout->boundaries[FLUID_LEFT].closed_inlet_fraction)),
                 box_point(tunnel->visible_fluid_bounds, vec2(0, 1))};
}

/* An empty pipe's inflow is parabolic if the parameter `developed` is set, and otherwise
 * uniform. */
static void apply_params(Tunnel *tunnel)
{
    FluidBoundary *inlet = &tunnel->domain.fluid.boundaries[FLUID_LEFT];
    const bool is_empty_pipe =
        !tunnel->model.shape &&
        tunnel->layout->boundaries[FLUID_LEFT].kind == BOUNDARY_PARABOLIC_INFLOW;
    if (is_empty_pipe)
        inlet->kind = tunnel->params[TUNNEL_DEVELOPED_INFLOW] > 0 ? BOUNDARY_PARABOLIC_INFLOW
                                                                  : BOUNDARY_INFLOW;
    tunnel_update_turbulence(tunnel);
}

/* Creates the tunnel with its air at rest. Returns false if memory ran out. */
static bool build(Tunnel *tunnel, const Setup *setup, const TunnelLayout *layout, Size grid)
{
    Arena *arena = setup->arena;
    FluidDomain *domain = &tunnel->domain;
    Fluid *fluid = &domain->fluid;
    tunnel->params = setup->params;
    tunnel->layout = layout;
    const int scalar_count = 0; /* the smoke is made of points, and needs no field */
    *domain = domain_create(arena, setup, grid, layout->height, scalar_count);
    if (arena->failed)
        return false;
    tunnel->viewport = choose_viewport(setup, layout, fluid->world);
    tunnel->visible_fluid_bounds = (Box){box_clamp(fluid->world, tunnel->viewport.lo),
                                         box_clamp(fluid->world, tunnel->viewport.hi)};
    tunnel_model_create(tunnel, setup);
    /* In a layout without a model, the artwork is the walls of a duct. */
    if (setup->artwork && !layout->shape)
        tunnel_place_duct(&domain->scene_map, arena, setup->artwork);
    tunnel->streaks = create_streaks(arena, setup, tunnel);
    if (arena->failed)
        return false;
    for (int side = 0; side < FLUID_SIDES; side++)
        fluid->boundaries[side] = layout->boundaries[side];
    fluid->speed_limit = SPEED_LIMIT;
    /* The full-scale values are those at the ends of the views' colour scales. */
    domain->full_scale_speed = layout->full_scale_speed;
    domain->full_scale_vorticity = layout->full_scale_vorticity;
    domain->full_scale_pressure = layout->full_scale_pressure;
    tunnel->streaks.nozzle_density = DENSITY_BETWEEN_PUFFS;
    apply_params(tunnel);
    place_nozzles(tunnel);
    return true;
}

/* Starts the wind and draws the first streaklines. A cylinder's symmetric wake would take long to
 * become unstable from rounding errors alone, so a gust perturbs it. */
static void start_flow(Tunnel *tunnel)
{
    const Model *model = &tunnel->model;
    Fluid *fluid = &tunnel->domain.fluid;
    domain_project(&tunnel->domain);
    if (tunnel_is_cavity(tunnel))
        streaks_init_horizontal(&tunnel->streaks, fluid);
    else
        streaks_init_streamlines(&tunnel->streaks, fluid);
    if (model->shape == &tunnel_shape_cylinder) {
        const Vec2 behind = {model->start_position.x + GUST_DISTANCE * model->reference_length,
                             model->start_position.y};
        const Splat gust = {.from = behind,
                            .to = behind,
                            .radius = GUST_RADIUS * model->reference_length,
                            .strength = 1};
        fluid_splat_velocity(fluid, gust, vec2(0, GUST_SPEED));
        domain_project(&tunnel->domain);
    }
}

/* Runs the flow for `ticks` before time 0, so that the first frame shows a developed wake. This is
 * done on a coarse copy, which is fast. Returns false if memory ran out. */
static bool warm_up(Tunnel *tunnel, const Setup *setup, long ticks)
{
    const Size fine = tunnel->domain.fluid.size;
    const float scale = minf(WARM_UP_ROWS * sqrtf(tunnel->layout->height) / fine.h, 1);
    const Size grid = {max_int((int)lroundf(fine.w * scale), 2), (int)lroundf(fine.h * scale)};
    Arena arena = {0};
    Setup copy = *setup;
    copy.arena = &arena;
    Tunnel *coarse = ARENA_NEW(&arena, Tunnel, 1);
    /* If the real grid resolves the flow, the coarse copy is told so. It then leaves out the wing's
     * stall model, as the real tunnel does. */
    if (coarse)
        coarse->is_runup_to_resolved_flow = tunnel_turbulence_strength(tunnel) == 0;
    const bool built = coarse && build(coarse, &copy, tunnel->layout, grid);
    if (built) {
        start_flow(coarse);
        for (; ticks > 0; ticks--) {
            tunnel_model_update(coarse, &(Controls){0}, TUNNEL_TICK_SECONDS);
            tunnel_advance(coarse, TUNNEL_TICK_SECONDS);
        }
        tunnel_transfer(tunnel, coarse);
        tunnel->gauges.force_coefficients = tunnel_force_coefficients(tunnel);
        tunnel->gauges.pressure_drop = tunnel_pressure_drop(tunnel);
        tunnel->domain.fluid.skipped_seconds = 0;
    }
    arena_free(&arena);
    return built;
}

/* A cutout is a model made from the user's artwork. reference_length is a model's diameter, chord
 * or height. */
static Box choose_stage(const Tunnel *tunnel)
{
    const Model *model = &tunnel->model;
    if (!model->shape)
        return tunnel->domain.fluid.world;
    return box_around(model->start_position, model->start_position,
                      model->shape == &tunnel_shape_cutout ? model->reference_length
                                                           : STAGE_RADIUS);
}

void tunnel_create(void *state, const Setup *setup)
{
    Tunnel *tunnel = state;
    const TunnelLayout *layout = tunnel_choose_layout(setup);
    const long ticks = lround(setup->params[TUNNEL_RUNUP_SECONDS] * TUNNEL_TICKS_PER_SECOND);
    if (!build(tunnel, setup, layout, choose_grid(setup, layout)))
        return;
    if (!setup->skip_warm_up && ticks > 0)
        setup->arena->failed = !warm_up(tunnel, setup, ticks);
    else if (!setup->skip_warm_up)
        start_flow(tunnel);
    tunnel->stage = choose_stage(tunnel);
    tunnel->design = setup->design;
    tunnel->kept_polars = setup->collected_data;
}

/* Copies the flow, the smoke, the model's pose and the gauges (the instruments' readings) into a
 * tunnel with another grid or length. */
void tunnel_transfer(void *state, const void *old_state)
{
    Tunnel *tunnel = state;
    const Tunnel *old = old_state;
    const Vec2 scale = {tunnel->domain.fluid.world.hi.x / old->domain.fluid.world.hi.x, 1};
    tunnel_transfer_model(tunnel, old);
    domain_transfer(&tunnel->domain, &old->domain);
    streaks_copy_scaled(&tunnel->streaks, &old->streaks, scale);
    tunnel->domain.fluid.body.force = old->domain.fluid.body.force;
    tunnel->timelines = old->timelines;
    tunnel->seconds_since_puff = old->seconds_since_puff;
    tunnel->gauges = old->gauges;
}

/* Advances the air and the smoke, and returns the number of solver steps. If the solver reaches its
 * limit of steps it skips the remaining time, so the smoke advances only by the time that was
 * simulated. */
int tunnel_advance(Tunnel *tunnel, float seconds)
{
    Fluid *fluid = &tunnel->domain.fluid;
    const double lost_before = fluid->skipped_seconds;
    apply_params(tunnel);
    const int steps = domain_advance(&tunnel->domain, seconds);
    const float simulated = seconds - (float)(fluid->skipped_seconds - lost_before);
    tunnel->seconds_since_puff = fmodf(tunnel->seconds_since_puff + simulated, TUNNEL_PUFF_PERIOD);
    tunnel->streaks.nozzle_density =
        tunnel->seconds_since_puff < PUFF_SECONDS ? 1 : DENSITY_BETWEEN_PUFFS;
    place_nozzles(tunnel);
    streaks_advance(&tunnel->streaks, fluid, simulated);
    /* Timelines are lines of markers that are released across a duct, to show its velocity
     * profile. */
    if (tunnel->layout->has_timelines)
        tunnel_timelines_advance(&tunnel->timelines, fluid, inlet_segment(tunnel), simulated);
    return steps;
}
