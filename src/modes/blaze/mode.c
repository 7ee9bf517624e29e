/* The blaze mode: its tables, its tools and its tick. Solid fuel gives off vapour, which burns in a
 * gas that obeys the incompressible Navier-Stokes equations (see physics/combustion.h). Lengths are
 * in world heights.
 *
 * Solid fuel lies in two beds, which are grids: scene_fuel for the scene's own, and painted_fuel
 * for what the fuel tool lays. A cell's unburnt_fraction is 1 until it ignites, and then falls to
 * 0. The scene `convection` has no fire. It is a closed box with a hot wall and a cold one.
 *
 * The `domain` is the fluid solver with its scene map. The `spec` is the scene's constant settings.
 * Dust tracers are specks that show the flow in `convection`. Piped lines are lines of text from an
 * open pipe, which are burnt as they arrive. */
#include "state.h"

#include "slosh/base/contour.h"

enum { TOOL_TORCH, TOOL_FUEL, TOOL_WALL, TOOL_ERASE };

static const float WARM_UP_SECONDS = 1; /* simulated before the first frame */

/* The light on the ground follows the mean vapour along a line through the fire. */
static void update_firelight(Blaze *blaze, float dt)
{
    const float sample_height = 0.3f; /* fraction of the fuel's height */
    const float gain = 2.5f;
    const float response_rate = 3; /* 1/s */
    const Fluid *fluid = &blaze->domain.fluid;
    enum { SAMPLES = 16 };
    float sum = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const Vec2 point =
            box_point(blaze->scene_fuel.bounds, vec2((i + 0.5f) / SAMPLES, sample_height));
        sum += combustion_scalar_at(fluid, GAS_VAPOUR, point);
    }
    blaze->ground_firelight =
        lerp(blaze->ground_firelight, saturate(gain * sum / SAMPLES), response_rate * dt);
}

static int step(void *state, const Controls *controls)
{
    Blaze *blaze = state;
    Fluid *fluid = &blaze->domain.fluid;
    const float dt = (float)BLAZE_TICK_SECONDS;
    blaze_apply_params(blaze, controls->arrow_axes);
    const int steps = domain_advance(&blaze->domain, dt);
    combustion_react(&blaze->combustion, fluid, blaze->domain.scratch.data, dt);
    if (controls->pointer.down && controls->pointer.tool == TOOL_TORCH)
        blaze_apply_torch(blaze, &controls->pointer);
    blaze_update_torch_flare(blaze);
    if (controls->levels)
        blaze_apply_levels(blaze, controls->levels);
    if (blaze_has_piped_lines(blaze))
        blaze_burn_piped_lines(blaze);
    fuel_bed_burn(&blaze->scene_fuel, &blaze->combustion, fluid, &blaze->embers, dt);
    if (blaze->painted_fuel.was_painted)
        fuel_bed_burn(&blaze->painted_fuel, &blaze->combustion, fluid, &blaze->embers, dt);
    blaze_burn_candles(blaze, dt);
    embers_advance(&blaze->embers, fluid, dt);
    fluid_advect_points(fluid, blaze->dust_tracers, blaze->dust_tracer_count, dt);
    update_firelight(blaze, dt);
    blaze->combustion.time += BLAZE_TICK_SECONDS;
    return steps;
}

/* The grid has two cells to a row of text, within limits on its size and on its aspect (width over
 * height). The box of the scene `convection` is square in any window. */
static Size choose_grid(const Setup *setup, bool is_square)
{
    const float min_aspect = 0.25f, max_aspect = 8;
    const int min_side = 8, cells_per_text_row = 2;
    enum { MIN_ROWS = 72, MAX_CELLS = 16000, MIN_SQUARE_SIDE = 64, MAX_SQUARE_CELLS = 96 * 96 };
    Setup adjusted = *setup;
    if (is_square) {
        adjusted.window.aspect = 1;
        return solver_grid_choose_size(&adjusted, cells_per_text_row, MIN_SQUARE_SIDE,
                                       MAX_SQUARE_CELLS);
    }
    adjusted.window.aspect = clampf(setup->window.aspect, min_aspect, max_aspect);
    adjusted.window.cells.h = max_int(setup->window.cells.h, MIN_ROWS / cells_per_text_row);
    return solver_grid_choose_size(&adjusted, cells_per_text_row, min_side, MAX_CELLS);
}

static void create(void *state, const Setup *setup)
{
    const float world_height = 1;
    Blaze *blaze = state;
    Arena *arena = setup->arena;
    Fluid *fluid = &blaze->domain.fluid;
    blaze->params = setup->params;
    blaze->scene = setup->scene;
    blaze->design = setup->design;
    blaze->spec = setup->scene->data;
    blaze->embers.random = (Random){setup->seed};
    blaze->combustion.seed = random_next(&blaze->embers.random);
    blaze->domain = domain_create(arena, setup, choose_grid(setup, blaze->spec->is_convection_box),
                                  world_height, GAS_COUNT);
    blaze->painted_fuel = fuel_bed_create(arena, fluid->world, fluid->size);
    /* An empty bed of one cell, which a scene with fuel replaces. */
    blaze->scene_fuel = fuel_bed_create(arena, fluid->world, (Size){1, 1});
    blaze->stage = fluid->world;
    if (!arena->failed && setup->scene->init)
        setup->scene->init(blaze, setup);
    if (arena->failed)
        return;

    blaze_init_air(blaze);
    /* An experiment starts from time 0, with no warm-up. Giving --grid makes any scene one. */
    const bool is_experiment = blaze->spec->is_convection_box || setup->requested_grid.w > 0;
    while (!is_experiment && !setup->skip_warm_up && blaze->combustion.time < WARM_UP_SECONDS)
        step(blaze, &(Controls){0});
}

static void transfer_on_resize(void *state, const void *old_state)
{
    Blaze *blaze = state;
    const Blaze *old = old_state;
    const float x_scale = blaze->domain.fluid.world.hi.x / old->domain.fluid.world.hi.x;
    domain_transfer(&blaze->domain, &old->domain);
    blaze->combustion = old->combustion;
    blaze->refuel = old->refuel; /* the autopilot's progress in laying fresh fuel */
    if (blaze->spec->rebuild_fuel)
        blaze->spec->rebuild_fuel(blaze);
    blaze_transfer_fuel(&blaze->painted_fuel, blaze->stage, &old->painted_fuel, old->stage);
    if (blaze->user_artwork.source)
        blaze_transfer_artwork(blaze, old);
    else
        blaze_transfer_fuel(&blaze->scene_fuel, blaze->stage, &old->scene_fuel, old->stage);
    blaze_transfer_candles(blaze, old);
    blaze->autopilot_wind = old->autopilot_wind;
    blaze->ground_firelight = old->ground_firelight;
    blaze->embers = old->embers;
    for (int i = 0; i < blaze->embers.count; i++)
        blaze->embers.items[i].position.x *= x_scale;
    for (int i = 0; i < blaze->dust_tracer_count; i++)
        blaze->dust_tracers[i] = old->dust_tracers[i];
}

static void stroke_torch(void *state, const Pointer *pointer)
{
    Blaze *blaze = state;
    fuel_bed_ignite(&blaze->scene_fuel, pointer->previous, pointer->position, pointer->radius);
    fuel_bed_ignite(&blaze->painted_fuel, pointer->previous, pointer->position, pointer->radius);
}

static void stroke_fuel(void *state, const Pointer *pointer)
{
    Blaze *blaze = state;
    fuel_bed_paint(&blaze->painted_fuel, pointer->previous, pointer->position,
                   pointer->brush_radii.y, FUEL_STRAW);
}

static void stroke_wall(void *state, const Pointer *pointer)
{
    Blaze *blaze = state;
    tools_draw_wall(&blaze->domain.scene_map, pointer);
    fuel_bed_paint(&blaze->scene_fuel, pointer->previous, pointer->position, pointer->brush_radii.y,
                   FUEL_NONE);
}

/* The eraser removes flame and smoke too. */
static void stroke_erase(void *state, const Pointer *pointer)
{
    const float gas_radius_scale = 1.5f; /* brush radii */
    Blaze *blaze = state;
    Fluid *fluid = &blaze->domain.fluid;
    tools_erase(&blaze->domain.scene_map, pointer);
    fuel_bed_paint(&blaze->scene_fuel, pointer->previous, pointer->position, pointer->radius,
                   FUEL_NONE);
    fuel_bed_paint(&blaze->painted_fuel, pointer->previous, pointer->position, pointer->radius,
                   FUEL_NONE);
    blaze_cut_candles(blaze, pointer);
    for (int gas = 0; gas < GAS_COUNT; gas++)
        fluid_splat_scalar(fluid, gas,
                           (Splat){.from = pointer->previous,
                                   .to = pointer->position,
                                   .radius = gas_radius_scale * pointer->radius,
                                   .strength = 1},
                           fluid->scalars[gas].ambient);
}

/* Whether a cell has burnt down to less than `threshold` of its fuel. An erased cell has the kind
 * FUEL_NONE, so it does not count. Nor do the coals that go with a text, or the invisible paper
 * that carries the fire between its words, since they are no part of the design. */
static bool has_burnt(const FuelCell *cell, float threshold)
{
    return cell->kind != FUEL_NONE && cell->kind != FUEL_COAL &&
           cell->kind != FUEL_INVISIBLE_PAPER && cell->unburnt_fraction < threshold;
}

/* Whether the world differs from its design. Only the user's own fuel counts, since a scene's fuel
 * burns from the start. */
static bool has_user_fuel_burnt(const void *state)
{
    const FuelBed *bed = &((const Blaze *)state)->painted_fuel;
    for (int i = 0; i < bed->size.w * bed->size.h; i++)
        if (has_burnt(&bed->cells[i], 1))
            return true;
    return false;
}

/* The key S calls this to make the present state the start. It records the burning in the design,
 * as a stroke of the eraser over the cells whose fuel is mostly gone. burnt_field is -1 in those
 * cells and 1 elsewhere, and its zero contour is the stroke's outline. */
static void capture_burnt_fuel(void *state)
{
    const float burnt_threshold = 0.5f;
    const Blaze *blaze = state;
    const SceneMap *scene_map = &blaze->domain.scene_map;
    Design *design = blaze->design;
    const Grid burnt_field = {.data = blaze->domain.scratch.data,
                              .w = scene_map->size.w,
                              .h = scene_map->size.h,
                              .stride = scene_map->size.w};
    for (int y = 0; y < burnt_field.h; y++) {
        for (int x = 0; x < burnt_field.w; x++) {
            const Vec2 point = cell_centre(scene_map->world, scene_map->size, x, y);
            const FuelCell *user_cell = fuel_bed_cell_at_point(&blaze->painted_fuel, point);
            const FuelCell *scene_cell = box_contains(blaze->scene_fuel.bounds, point)
                                             ? fuel_bed_cell_at_point(&blaze->scene_fuel, point)
                                             : user_cell;
            const bool gone =
                (has_burnt(scene_cell, burnt_threshold) || has_burnt(user_cell, burnt_threshold)) &&
                maxf(scene_cell->unburnt_fraction, user_cell->unburnt_fraction) < burnt_threshold;
            grid_row(burnt_field, y)[x] =
                gone && scene_map_cell(scene_map, x, y) != CONTENT_WALL ? -1 : 1;
        }
    }
    const Box world = design_box_from_world(design, scene_map->world);
    DesignShape area = contour_trace(design, burnt_field, world, CONTOUR_LOSSLESS_TOLERANCE);
    /* The brush's radius is half a cell. */
    area.brush_radii = design_round_point(
        design, vec2(box_size(world).x / burnt_field.w / 2, box_size(world).y / burnt_field.h / 2));
    if (area.point_count > 0)
        design_add_stroke(design, (Stroke){TOOL_ERASE, area});
}

static double read_fuel(const void *state)
{
    const Blaze *blaze = state;
    return fuel_bed_totals(&blaze->scene_fuel).unburnt_area +
           fuel_bed_totals(&blaze->painted_fuel).unburnt_area + blaze_candle_wax_area(blaze);
}

/* The Nusselt number is the mean temperature gradient at the hot wall, times the box's width. The
 * wall lies half a cell from the centres of the first column. */
static double read_nusselt(const void *state)
{
    const Fluid *fluid = &((const Blaze *)state)->domain.fluid;
    const FluidScalar *heat = &fluid->scalars[GAS_HEAT];
    if (!heat->is_fixed_at_side[FLUID_LEFT])
        return 0;
    double temperature_drop = 0;
    for (int y = 0; y < fluid->size.h; y++)
        temperature_drop += grid_row(fluid->open_cells, y)[0] *
                            (heat->value_at_side[FLUID_LEFT] - grid_row(heat->value, y)[0]);
    return temperature_drop / fluid->size.h / (fluid->cell_size / 2) * fluid->world.hi.x;
}

static double read_flame(const void *state)
{
    const Fluid *fluid = &((const Blaze *)state)->domain.fluid;
    return solver_grid_sum(fluid->scalars[GAS_VAPOUR].value) * fluid->cell_size * fluid->cell_size;
}

static bool is_convection(const void *state)
{
    return ((const Blaze *)state)->spec->is_convection_box;
}

static bool has_fire(const void *state)
{
    return !is_convection(state);
}

/* Columns: name, help, the function that applies a stroke, and the kind of edit. With
 * EDIT_WITH_SHAPES a tool can also draw lines, boxes and discs. `autopilot_safe` lets the autopilot
 * keep running after the tool's edits. */
static const Tool tools[] = {
    [TOOL_TORCH] = {"torch", "set things alight", stroke_torch},
    [TOOL_FUEL] = {"fuel", "lay straw", stroke_fuel, EDIT_WITH_SHAPES, .brush_scale = 0.6f},
    [TOOL_WALL] = TOOLS_WALL(stroke_wall),
    [TOOL_ERASE] = TOOLS_ERASE("rub out walls and fuel", stroke_erase, .autopilot_safe = true),
};

/* Columns: name, unit, help, default, minimum, maximum, step. */
static const Param params[] = {
    [BLAZE_BUOYANCY] = {"buoyancy", "heights/s^2", "lift on gas at temperature 1", 3, 0, 12, 0.5},
    [BLAZE_FLAME] = {"flame", "s", "how long vapour burns, and so how tall flames are", 0.36, 0.05,
                     2, 1.15, PARAM_LOGARITHMIC},
    [BLAZE_FLICKER] = {"flicker", "", "uneven burning, which splits a flame into tongues", 1, 0, 2,
                       0.1},
    [BLAZE_SWIRL] = {"swirl", "1/s", "vorticity confinement, which keeps small eddies alive", 4.5,
                     0, 30, 0.5},
    [BLAZE_VISCOSITY] = {"viscosity", "heights^2/s",
                         "of the gas; heat and vapour diffuse in step with it", 0.0001, 0.00001,
                         0.005, 1.5, PARAM_LOGARITHMIC},
    [BLAZE_WIND] = {"wind", "heights/s", "a steady wind to the right", 0, -1.5, 1.5, 0.1},
    [BLAZE_SPREAD] = {"spread", "", "factor on how fast fuel catches", 1, 0, 5, 0.25},
    [BLAZE_BURN] = {"burn", "", "factor on how fast fuel is used up", 1, 0.1, 10, 1.25,
                    PARAM_LOGARITHMIC},
    [BLAZE_SMOKE] = {"smoke", "", "soot that a flame leaves", 1, 0, 4, 0.1},
    [BLAZE_EMBERS] = {"embers", "", "factor on how many embers fly", 1, 0, 5, 0.25},
    [BLAZE_RAYLEIGH] = {"rayleigh", "", "Rayleigh number of the convection scene", 1e6, 1e3, 1e9, 2,
                        PARAM_LOGARITHMIC},
};

static const Probe probes[] = {
    DOMAIN_PROBES,
    {"fuel", "area of the solid fuel that is left", read_fuel, .is_shown = has_fire},
    {"nusselt", "heat flow at the hot wall, relative to conduction alone", read_nusselt,
     .is_shown = is_convection},
    {"flame", "burning vapour, summed over the area", read_flame, .is_shown = has_fire},
    {"embers", "how many are in the air", .member = MEMBER(Blaze, embers.count),
     .is_shown = has_fire},
};

static const Field fields[] = {
    DOMAIN_FIELDS,
    {"temperature", "0 in cold air, about 1 in a flame or at the hot wall",
     .grid = MEMBER(Blaze, domain.fluid.scalars[GAS_HEAT].value)},
    {"vapour", "burning vapour", .grid = MEMBER(Blaze, domain.fluid.scalars[GAS_VAPOUR].value)},
    {"soot", "smoke, from 0 to 1", .grid = MEMBER(Blaze, domain.fluid.scalars[GAS_SOOT].value)},
};

const Mode mode_blaze = {
    .name = "blaze",
    .help = "fire that obeys the flow, spreads, and burns its fuel away",
    .arrows_help = "wind",
    .has_level_sources = true,
    .tick_seconds = BLAZE_TICK_SECONDS,
    .user_artwork_scene = &blaze_file_scene,
    .grid_min = {8, 8},
    .grid_max = {1024, 512},
    .state_size = sizeof(Blaze),
    .world = MEMBER(Blaze, domain.fluid.world),
    .stage = MEMBER(Blaze, stage),
    MODE_TABLES(blaze_scenes, blaze_views, tools, params, probes, fields),
    .right_button_tool = TOOL_FUEL,
    .create = create,
    .transfer_on_resize = transfer_on_resize,
    .step = step,
    .min_brush_radius = domain_min_brush_radius,
    .autopilot = blaze_autopilot,
    .receive_piped_line = blaze_receive_line,
    .design_rules = {.capture_state = capture_burnt_fuel, .has_moved = has_user_fuel_burnt},
};
