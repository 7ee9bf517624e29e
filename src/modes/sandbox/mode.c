/* The sandbox mode: water, fire, air, sand, rope and solids in one world. This file creates its
 * state, and runs the solvers in turn on each tick. World coordinates are the solvers' cells.
 * Plumbing means the taps and drains. To wake the world is to restart its simulation, which stops
 * once everything is at rest. */
#include "puzzle.h"

#include "slosh/kit/flame.h"
#include "slosh/kit/tools.h"

enum { MAX_GRID_SIDE = 512 }; /* cells */
enum { TICKS_PER_WIND_UPDATE = 6 };
enum { MAX_SUBSTEPS = 2, MAX_SPRAY_PARTICLES = 400 };

static const float ARROW_TILT = 0.45f; /* radians that Left or Right turns gravity by */
static const float ARROW_LIFT = 0.8f;  /* the fraction of gravity that Up removes and Down adds */
/* Per second, from the FLIP velocity towards the smoother PIC one. */
static const float PIC_BLEND_RATE = 9;
static const float WALL_VISCOSITY = 0.03f; /* cells^2 per second */
/* In a real tank, the meniscus rubs on the glass with a nearly constant force, which ends a slosh
 * but hardly slows a stream. Without it the water would slosh for many minutes. The friction is a
 * deceleration in stage heights/s^2, and near rest it becomes a drag of this rate per second. */
static const float MENISCUS_FRICTION = 0.02f, MENISCUS_DRAG_RATE = 0.6f;
static const float SPEED_LIMIT = 3.5f; /* stage heights per second */

static void update_gravity(Sandbox *sandbox, Vec2 arrows)
{
    const float strength = sandbox_param(sandbox, GRAVITY_PARAM) * sandbox->cells_per_height *
                           (1 - ARROW_LIFT * arrows.y);
    const Vec2 gravity = vec2_rotate(vec2(0, -strength), ARROW_TILT * arrows.x);
    if (gravity.x != sandbox->gravity.x || gravity.y != sandbox->gravity.y)
        sandbox_wake(sandbox);
    sandbox->gravity = gravity;
}

/* Moves the liquid, bodies, sand and ropes, and returns the number of solver steps. While
 * everything is slow and the button is up, every other tick is skipped and the next covers both,
 * which saves time on liquid. If a tick needs more than MAX_SUBSTEPS, the simulation runs in slow
 * motion. */
static int step_motion(Sandbox *sandbox, bool pointer_is_down)
{
    Flip *flip = &sandbox->flip;
    const float max_dt = flip_max_time_step(flip, sandbox->gravity);
    const float seconds =
        (float)SANDBOX_TICK_SECONDS * (sandbox->run_state.motion_is_deferred ? 2 : 1);
    sandbox->run_state.motion_is_deferred = !sandbox->run_state.motion_is_deferred &&
                                            !pointer_is_down && flip->particle_count > 0 &&
                                            max_dt > 2 * seconds;
    if (sandbox->run_state.motion_is_deferred)
        return 0;
    const FlipForces forces = {
        .gravity = sandbox->gravity,
        .pic_blend_rate = PIC_BLEND_RATE,
        .drag_rate = MENISCUS_DRAG_RATE,
        .max_drag_deceleration = MENISCUS_FRICTION * sandbox->cells_per_height,
        .speed_limit = SPEED_LIMIT * sandbox->cells_per_height,
        .paddle = sandbox->grab.paddle, /* a disc with which the pointer drags the liquid */
        .wall_viscosity = WALL_VISCOSITY,
        .traps_air = true,
        .atmospheric_pressure = ATMOSPHERIC_PRESSURE,
        .gas_density = GAS_DENSITY,
        .tracks_dry_air = flip->particle_count == 0 && sandbox_needs_dry_pockets(sandbox),
    };
    const int steps = (int)clampf(ceilf(seconds / max_dt), 1, MAX_SUBSTEPS);
    const float dt = minf(seconds / steps, max_dt);
    for (int i = 0; i < steps; i++) {
        sandbox_run_plumbing(sandbox, dt);
        sandbox_apply_air_forces(sandbox, dt);
        ropes_update_joints(&sandbox->ropes, flip->rigid, dt);
        sandbox_update_body_strength(sandbox);
        flip_step(flip, &forces, dt);
        sandbox_break_overloaded(sandbox);
        sandbox_shatter_knocked_bodies(sandbox);
        sandbox_rasterize_solids(sandbox);
        sand_step(&sandbox->sand, flip, forces.gravity, dt);
        ropes_step(&sandbox->ropes, flip, forces.gravity, dt);
    }
    sandbox_update_obstacles(sandbox);
    sandbox_update_foam(sandbox, steps * dt);
    sandbox_update_sleep(sandbox, steps * dt);
    return steps;
}

/* Suggests pausing to a user who draws solids while time runs. It is called from a tick, since a
 * tool cannot tell whether the world is paused. */
static void hint_at_pausing(Sandbox *sandbox)
{
    enum { STROKES_BEFORE_HINT = 2 };
    if (sandbox->run_state.drew_solid_since_tick &&
        ++sandbox->run_state.unpaused_stroke_count == STROKES_BEFORE_HINT && !*sandbox->notice)
        *sandbox->notice = "Space pauses, for building in several strokes";
    sandbox->run_state.drew_solid_since_tick = false;
}

/* A world at rest may have to move once a parameter changes, as when the taps are opened. */
static void wake_for_changed_params(Sandbox *sandbox)
{
    float *last_params = sandbox->run_state.last_params;
    for (int i = 0; i < COUNT(sandbox->run_state.last_params); i++) {
        if (sandbox_param(sandbox, i) == last_params[i])
            continue;
        last_params[i] = sandbox_param(sandbox, i);
        rigid_wake_in_box(sandbox->flip.rigid, sandbox->scene_map.world);
        sandbox_update_atmosphere(sandbox);
        sandbox_wake(sandbox);
        sandbox_wake_heat(sandbox);
    }
}

static int step_world(Sandbox *sandbox, const Controls *controls)
{
    const float dt = (float)SANDBOX_TICK_SECONDS;
    hint_at_pausing(sandbox);
    sandbox_reduce_selection_for_run(sandbox);
    const Vec2 arrows = sandbox_drive_motors(sandbox, controls->arrow_axes);
    update_gravity(sandbox, arrows);
    wake_for_changed_params(sandbox);
    sandbox_apply_pointer(sandbox, &controls->pointer);
    if (sandbox_at_rest(sandbox))
        return 0;
    /* Heat may flow, and plants may sway, while all else is asleep. */
    const bool is_moving = !sandbox->run_state.sleep.is_asleep;
    if (is_moving && sandbox->run_state.ticks % TICKS_PER_WIND_UPDATE == 0)
        sandbox_update_wind(sandbox, arrows);
    const int steps = is_moving ? step_motion(sandbox, controls->pointer.down) : 0;
    sandbox_step_matter(sandbox);
    if (is_moving) {
        sandbox_step_blasts(sandbox, dt);
        sandbox_step_gas(sandbox, arrows, dt);
    }
    sandbox->run_state.ticks++;
    return steps;
}

static int step(void *state, const Controls *controls)
{
    Sandbox *sandbox = state;
    const int steps = step_world(sandbox, controls);
    if (sandbox->puzzle)
        sandbox_step_goals(sandbox);
    return steps;
}

static bool is_at_rest(const void *state)
{
    return sandbox_at_rest(state) && !sandbox_are_goals_active(state);
}

static void build(void *state)
{
    Sandbox *sandbox = state;
    sandbox_build_from_design(sandbox);
    if (!sandbox->puzzle)
        return;
    sandbox_measure_budget(sandbox);
    sandbox_begin_goals(sandbox);
}

static const PuzzleProgress *puzzle_progress(const void *state)
{
    return &((const Sandbox *)state)->puzzle_progress;
}

/* Returns the size in cells: that of --grid, or else the design's, or else the stage grown to the
 * window's shape. */
static Size choose_world_size(const Setup *setup)
{
    const Size world = setup->design->header.world_size;
    if (setup->requested_grid.w > 0)
        return setup->requested_grid;
    if (world.w > 0)
        return (Size){min_int(world.w, MAX_GRID_SIDE), min_int(world.h, MAX_GRID_SIDE)};
    return sandbox_world_for_aspect(setup->window.aspect);
}

/* Returns the cells per stage height at which all of the design's world fits in `size` cells. */
static float choose_cells_per_height(const Setup *setup, Size size)
{
    const Size given = setup->design->header.world_size;
    const Size world = given.w > 0 ? given : (Size){STAGE_WIDTH, STAGE_HEIGHT};
    return minf((float)(STAGE_HEIGHT * size.w) / world.w, (float)(STAGE_HEIGHT * size.h) / world.h);
}

/* The reaction fields are the grids that fire and water act through, and the view grids are scratch
 * for drawing. A texel is one sample of a body's raster. */
static void allocate(Sandbox *sandbox, Arena *arena, Size size)
{
    const Box world = box_sized(size.w, size.h);
    const Size half_cells = {2 * size.w, 2 * size.h}; /* two samples per cell along each axis */
    ReactionFields *fields = &sandbox->reaction_fields;
    SandboxViewGrids *view = &sandbox->view_grids;
    sandbox->air = fluid_create(arena, size, size.h / sandbox->cells_per_height, SANDBOX_GAS_COUNT);
    Grid *const grids[] = {&sandbox->wall_mask,   &sandbox->air.target_divergence,
                           &fields->heat,         &fields->flame,
                           &fields->wetness,      &fields->air_supply,
                           &fields->emitted_heat, &fields->emitted_vapour,
                           &fields->scratch,      &view->liquid_fraction,
                           &view->other_fraction, &view->water_tone,
                           &view->daylight,       &view->non_solid_mask,
                           &view->firelight,      &view->grain_fraction,
                           &view->fuel_vapour,    &view->smoke,
                           &view->steam,          &view->scratch};
    for (int i = 0; i < COUNT(grids); i++)
        *grids[i] = grid_create(arena, size);
    sandbox->scene_map = scene_map_create(arena, world, size);
    sandbox->air_obstacles = scene_map_create(arena, world, size);
    sandbox->flip = flip_create_with_bodies(arena, size);
    sandbox->sand = sand_create(arena, size);
    sandbox->ropes = ropes_create(arena, size);
    sandbox->spray = fx_create_pool(arena, MAX_SPRAY_PARTICLES);
    sandbox->flip_cell_types = ARENA_NEW(arena, uint8_t, size.w * size.h);
    view->texel_paints = ARENA_NEW(arena, Paint, rigid_texel_capacity(size));
    view->texel_depths = ARENA_NEW(arena, float, rigid_texel_capacity(size));
    view->texel_scratch = ARENA_NEW(arena, uint32_t, rigid_texel_capacity(size));
    view->liquid_paints = ARENA_NEW(arena, Paint, size.w * size.h);
    view->daylit_cell_types = ARENA_NEW(arena, uint8_t, size.w * size.h);
    view->liquid_kinds = ARENA_NEW(arena, uint8_t, size.w * size.h);
    view->grain_kinds = ARENA_NEW(arena, uint8_t, size.w * size.h);
    sandbox->scratch_bytes = ARENA_NEW(arena, uint8_t, size.w * size.h);
    /* The pending edit holds what the stroke in progress has poured, erased or drawn. */
    sandbox->pending_edit.liquid_to_pour = ARENA_NEW(arena, uint8_t, half_cells.w * half_cells.h);
    sandbox->pending_edit.grains_to_pour = ARENA_NEW(arena, uint8_t, half_cells.w * half_cells.h);
    sandbox->pending_edit.poured_amounts = grid_create(arena, size);
    for (int id = 0; id < MATERIAL_COUNT; id++)
        if (sandbox_materials[id].design_material.is_loose_matter)
            sandbox->pending_edit.erased_amounts[id] = grid_create(arena, size);
    sandbox->pending_edit.solid_distance = grid_create(arena, half_cells);
    sandbox->wall_surface = grid_create(arena, half_cells);
    sandbox->scratch = grid_create(arena, half_cells);
    sandbox_allocate_matter(sandbox, arena, size);
}

static void create(void *state, const Setup *setup)
{
    Sandbox *sandbox = state;
    const Size size = choose_world_size(setup);
    const float cells_per_height = choose_cells_per_height(setup, size);
    const float side_margin = (size.w - cells_per_height * STAGE_WIDTH / STAGE_HEIGHT) / 2;
    DesignHeader *header = &setup->design->header;
    /* A new design takes the size of this world, in design units. */
    if (header->world_size.w == 0)
        header->world_size =
            (Size){max_int((int)(STAGE_HEIGHT * size.w / cells_per_height), STAGE_WIDTH),
                   max_int((int)(STAGE_HEIGHT * size.h / cells_per_height), STAGE_HEIGHT)};
    sandbox->design = setup->design;
    sandbox->stroke_player = setup->stroke_player;
    sandbox->warnings = setup->warnings;
    /* If the design does not list the bodies of the scene's artwork yet, they must be added. */
    sandbox->needs_artwork_bodies = setup->adds_scene_bodies;
    sandbox->scene = setup->scene;
    sandbox->puzzle = setup->puzzle;
    sandbox->params = setup->params;
    sandbox->notice = setup->notice;
    sandbox->stage = (Box){{side_margin, 0}, {size.w - side_margin, cells_per_height}};
    sandbox->cells_per_height = cells_per_height;
    sandbox->random = (Random){setup->seed};
    sandbox->grab.joint = RIGID_NONE; /* the pointer holds no body */
    sandbox->last_grabbed_body = RIGID_NONE;
    sandbox->plumbing.setup = sandbox_plumbing_setup(sandbox);
    allocate(sandbox, setup->arena, size);
    if (setup->arena->failed)
        return;
    sandbox->view_grids.daylit_cell_types[0] = UINT8_MAX; /* so that the first frame computes it */
    sandbox_init_matter(sandbox);
    sandbox->flip.rigid->wall_surface = sandbox->wall_surface;
    sandbox->sand.random = (Random){random_next(&sandbox->random)};
    sandbox_init_gas(sandbox);
    update_gravity(sandbox, vec2(0, 0));
    if (setup->scene->init)
        setup->scene->init(sandbox, setup);
    if (setup->arena->failed)
        return;
    sandbox_reset_walls(sandbox);
    sandbox_sync_solvers(sandbox);
}

static const char *current_arrows_help(const void *state)
{
    if (((const Sandbox *)state)->puzzle)
        return "nothing, in a puzzle";
    const bool left_right = sandbox_has_motor_with_keys(state, MOTOR_KEYS_LEFT_RIGHT);
    if (sandbox_has_motor_with_keys(state, MOTOR_KEYS_UP_DOWN))
        return left_right ? "drive the motors" : "Up and Down drive the motors";
    return left_right ? "Left and Right drive the motors" : NULL;
}

/* The columns are name, unit, help, default, minimum, maximum and step. A logarithmic step is a
 * factor. */
static const Param params[] = {
    [GRAVITY_PARAM] = {"gravity", "heights/s^2", "how hard things fall", 1.75, 0.25, 6, 0.25},
    [WIND_PARAM] = {"wind", "heights/s", "a steady wind to the right", 0, -1.5, 1.5, 0.1},
    [FLOW_PARAM] = {"flow", "", "how far the taps are open", 1, 0, 4, 0.25},
    [BURN_PARAM] = {"burn", "", "factor on how fast burning solids are used up", 1, 0.1, 10, 1.25,
                    PARAM_LOGARITHMIC},
    [STRENGTH_PARAM] = {"strength", "", "factor on the load that breaks a rope, joint or body", 1,
                        0.1, 100, 1.5, PARAM_LOGARITHMIC},
    [AMBIENT_PARAM] = {"ambient", "C", "the temperature of the open air", ROOM_TEMPERATURE, -100,
                       250, 5},
};

/* The columns are name, help, default glyph style, default palette and drawing function. */
static const View views[] = {
    {"materials", "everything in its own colour, lit by its fires", STYLE_FINE, &palette_fire,
     sandbox_draw_materials},
    {"heat", "what is hot, as a thermal camera sees it", STYLE_FINE, &palette_thermal,
     sandbox_draw_heat, .value_at = sandbox_heat_at},
    {"temperature", "degrees Celsius, from frost to lava", STYLE_FINE, &palette_thermal,
     sandbox_draw_temperature, .value_at = sandbox_temperature_at},
    {"pressure", "of gas and liquid, in atmospheres above the outside", STYLE_FINE,
     &palette_viridis, sandbox_draw_pressure, .value_at = sandbox_view_pressure_at},
};

const Mode mode_sandbox = {
    .name = "sandbox",
    .help = "water, fire, sand, rope and solids in one world",
    .arrows_help = "wind and tilt",
    .current_arrows_help = current_arrows_help,
    .shows_arrow_key_feedback = true, /* an arrow key draws streaks across the picture */
    .tick_seconds = SANDBOX_TICK_SECONDS,
    .user_artwork_scene = &sandbox_file_scene,
    .grid_min = {20, 12},
    .grid_max = {MAX_GRID_SIDE, MAX_GRID_SIDE},
    .state_size = sizeof(Sandbox),
    .world = MEMBER(Sandbox, scene_map.world),
    .stage = MEMBER(Sandbox, stage),
    .always_draws_world_edges = true,
    MODE_TABLE(scene, sandbox_scenes),
    MODE_TABLE(view, views),
    MODE_TABLE(tool, sandbox_tools),
    MODE_TABLE(param, params),
    MODE_TABLE(probe, sandbox_probes),
    MODE_TABLE(field, sandbox_fields),
    .right_button_tool = TOOL_ERASE,
    .create = create,
    .transfer_on_resize = sandbox_transfer_on_resize,
    .step = step,
    .emit_bodies = sandbox_emit_bodies,
    .describe_point = sandbox_describe_point,
    .is_at_rest = is_at_rest,
    .after_strokes = sandbox_sync_solvers, /* tells the solvers what the tools have changed */
    .design_rules = {.stage_size = {STAGE_WIDTH, STAGE_HEIGHT},
                     .materials = {sandbox_materials, sizeof(Material), MATERIAL_COUNT},
                     .max_bodies = DESIGN_MAX_BODIES,
                     .has_pins = true,
                     .has_machines = true,
                     .has_matter_settings = true,
                     .has_ropes = true,
                     .has_taps_and_drains = true,
                     .build = build,
                     .capture_state = sandbox_capture_design,
                     .has_moved = sandbox_has_moved,
                     /* These convert a saved scene of the older file format 1. */
                     .format1_importer = {sandbox_format1_choose_world, sandbox_format1_convert,
                                          sandbox_format1_finish, sandbox_format1_param}},
    .selection_rules = {.describe = sandbox_describe_selection,
                        .clear = sandbox_clear_selection,
                        .copy = sandbox_copy_selection,
                        .run_command = sandbox_run_selection_command,
                        .list_settings = sandbox_list_settings,
                        .change_setting = sandbox_change_setting,
                        .edit_count = MEMBER(Sandbox, edit_count)},
    .puzzle_rules = {.select_tool = TOOL_GRAB,
                     .remove_tool = TOOL_REMOVE,
                     .can_allow_tool = sandbox_can_allow_tool,
                     .check_design = sandbox_check_puzzle_design,
                     .estimate_stroke = sandbox_estimate_stroke,
                     .progress = puzzle_progress},
};
