/* The liquid mode, in which water splashes in a closed tank. This file has its parameters, views
 * and tools, and creates its state. Lengths are in world heights: the tank is 1 high.
 *
 * `flip` is the liquid's solver, and the floater is the scene's ball or block. The rest shape is
 * where an artwork's particles start, and the autopilot can hold them there. stroke_liquid_amounts
 * tallies, for each cell, the liquid that the stroke in progress has poured or erased, so that it
 * can be recorded in the design. */
#include "state.h"

#include "slosh/kit/sunlight.h"

static const float CELLS_PER_ROW = 3; /* solver cells for each row of text */
enum { MIN_GRID_SIDE = 16, WARM_UP_TICKS = 24 };

/* The limit on the number of solver cells is two for each character cell of the window, but at
 * least SMALL_WINDOW_MAX_CELLS and at most MAX_CELLS. */
enum { SMALL_WINDOW_MAX_CELLS = 11000, MAX_CELLS = 18000 };

/* The columns are name, unit, help, default, minimum, maximum and step. A logarithmic parameter's
 * step is a factor. */
static const Param params[] = {
    [GRAVITY_PARAM] = {"gravity", "heights/s^2", "how hard the liquid falls", 2.5, 0, 20, 0.25},
    [TILT_PARAM] = {"tilt", "degrees", "the angle by which gravity points to the right", 0, -180,
                    180, 5},
    [VISCOSITY_PARAM] = {"viscosity", "1/s",
                         "how fast neighbouring particles even out their velocities", 4, 0, 100, 2},
    [FRICTION_PARAM] = {"friction", "1/s", "slows deep liquid, so that a stream does not dig in", 0,
                        0, 20, 0.5},
    [SETTLE_PARAM] = {"settle", "s", "roughly how long undisturbed liquid takes to come to rest",
                      40, 10, 1000, 1.25, PARAM_LOGARITHMIC},
    [FLOW_PARAM] = {"flow", "", "how far the taps and jets are open", 1, 0, 2, 0.1},
    [WIDTH_PARAM] = {"width", "heights", "the width of the column of liquid, or of the block", 0.5,
                     0.05, 2, 0.05, .restarts_scene = true},
    [HEIGHT_PARAM] = {"height", "heights", "the height of the column of liquid, or of the block",
                      0.8, 0.05, 1, 0.05, .restarts_scene = true},
    [DEPTH_PARAM] = {"depth", "heights", "the depth of the liquid at rest", 0.4, 0.05, 0.9, 0.05,
                     .restarts_scene = true},
    [AMPLITUDE_PARAM] = {"amplitude", "heights",
                         "how far the standing wave starts above the still level", 0.08, 0, 0.3,
                         0.01, .restarts_scene = true},
    [DENSITY_PARAM] = {"density", "", "the block's density divided by the liquid's", 0.5, 0.02, 10,
                       0.05},
    [BORE_PARAM] = {"bore", "heights", "the width of the siphon or hole, to the nearest cell", 0.06,
                    0.03, 0.12, 0.01, .restarts_scene = true},
    [OUTLET_PARAM] = {"outlet", "heights",
                      "the height of the siphon's outlet; the water starts at 0.68", 0.3, 0.05,
                      0.72, 0.05, .restarts_scene = true},
    [AIR_PARAM] = {"air", "", "1 lets pockets of air be trapped, and 0 lets them escape", 1, 0, 1,
                   1, PARAM_INTEGER},
    [METRES_PARAM] = {"metres", "m", "the tank's real height, which sets the friction of walls",
                      0.15, 0.01, 100, 1.5, PARAM_LOGARITHMIC},
};

static void update_after_strokes(void *state)
{
    Liquid *liquid = state;
    if (liquid->scene_map.changed)
        flip_set_walls(&liquid->flip, &liquid->scene_map);
    liquid->scene_map.changed = false;
    flip_update_grids(&liquid->flip);
    liquid_wake(liquid);
}

/* Erases walls, taps and drains, the ball or block, and liquid. A live stroke is one that the user
 * is making now. Any other is taken as a replay of a saved scene, and older saved scenes hold their
 * taps and drains as strokes. */
static void erase(void *state, const Pointer *pointer)
{
    Liquid *liquid = state;
    tools_erase(&liquid->scene_map, pointer);
    if (pointer->is_live_stroke)
        plumbing_erase(&liquid->plumbing, pointer->previous, pointer->position,
                       pointer->brush_radii.y);
    else
        liquid_replay_old_tap_erasure(liquid, pointer);
    /* A replay stops here, because the design's fills and body already record what it erased. */
    if (!pointer->is_new_edit)
        return;
    const Vec2 from = liquid_to_cells(liquid, pointer->previous),
               to = liquid_to_cells(liquid, pointer->position);
    if (pointer->just_pressed)
        grid_fill(liquid->stroke_liquid_amounts, 0);
    liquid_erase_floater_if_touched(liquid, pointer);
    liquid_tally_erased(liquid, from, to, pointer->brush_radii.y * liquid->cells_per_height);
    flip_remove(&liquid->flip, from, to, pointer->brush_radii.y * liquid->cells_per_height);
}

/* The press itself pours a little, so that a click is seen even in a pause. Each tick pours the
 * rest. */
static void begin_pouring(void *state, const Pointer *pointer)
{
    Liquid *liquid = state;
    if (!pointer->just_pressed)
        return;
    grid_fill(liquid->stroke_liquid_amounts, 0);
    /* This makes one brush radius of stream due at once. */
    liquid->pour_source.unemitted_length += pointer->radius * liquid->cells_per_height;
    liquid_pour(liquid, pointer);
}

/* The tap and drain tools; "plumbing" is the user's taps and drains. Only old saved scenes replay
 * strokes of these tools. */
static void stroke_plumbing(void *state, const Pointer *pointer)
{
    Liquid *liquid = state;
    const TapOrDrainKind kind = pointer->tool == TOOL_TAP ? DESIGN_TAP : DESIGN_DRAIN;
    if (pointer->is_live_stroke)
        plumbing_stroke(&liquid->plumbing, pointer, kind);
    else
        liquid_replay_old_tap_stroke(liquid, pointer, kind);
}

static void end_plumbing_stroke(void *state, const Pointer *pointer)
{
    (void)pointer;
    Liquid *liquid = state;
    plumbing_end_stroke(&liquid->plumbing);
}

/* Lengths are in world heights, and speeds in world heights per second. The widths are those that
 * the default brush gives. The drag that aims a tap also sets its speed. Each poured particle gets
 * a random user_value, by which a view can pick a sample of the particles. */
static PlumbingSetup plumbing_setup(Liquid *liquid)
{
    return (PlumbingSetup){
        .flip = &liquid->flip,
        .walls = &liquid->scene_map,
        .design = liquid->design,
        .warnings = liquid->warnings,
        .notice = liquid->notice,
        .world_edge_margin = 0.01f, /* from a tap or drain to the edge of the world */
        .min_icon_unit = 0.014f,    /* the smallest tap is drawn about 6 of these wide */
        .tap_width = 0.045f,
        .drain_width = 0.09f,
        .tap_speed = 0.6f,
        .uses_brush_size = true,
        .speed_per_drag_length = 6,
        .random_user_values = true,
    };
}

static void create(void *state, const Setup *setup)
{
    Liquid *liquid = state;
    Arena *arena = setup->arena;
    const int two_per_character = 2 * setup->window.cells.w * setup->window.cells.h;
    const Size size =
        solver_grid_choose_size(setup, CELLS_PER_ROW, MIN_GRID_SIDE,
                                clamp_int(two_per_character, SMALL_WINDOW_MAX_CELLS, MAX_CELLS));
    const Box world = box_sized((float)size.w / size.h, 1);
    *liquid = (Liquid){.scene = setup->scene,
                       .artwork = setup->artwork,
                       .params = setup->params,
                       .world = world,
                       .stage = world,
                       .cells_per_height = size.h,
                       .notice = setup->notice,
                       .warnings = setup->warnings,
                       .design = setup->design,
                       .stroke_liquid_amounts = grid_create(arena, size),
                       .flip = flip_create_with_bodies(arena, size),
                       .spray = fx_create_pool(arena, MAX_SPRAY_PARTICLES),
                       .scene_map = scene_map_create(arena, world, size),
                       .scratch = {.liquid_fraction = grid_create(arena, size),
                                   .foam = grid_create(arena, size),
                                   .color_values = grid_create(arena, size),
                                   .non_solid_mask = grid_create(arena, size),
                                   .solid_ids = ARENA_NEW(arena, SolidId, size.w * size.h),
                                   .cell_bytes = ARENA_NEW(arena, uint8_t, size.w * size.h),
                                   .lookup_table = ARENA_NEW(arena, float, size.w + size.h)},
                       /* These raise a wave, and there is one for each column of cells. */
                       .swell_forces = ARENA_NEW(arena, SwellForce, size.w),
                       .random = {setup->seed}};
    if (arena->failed)
        return;
    liquid->plumbing.setup = plumbing_setup(liquid);
    const Controls no_input = {0};
    liquid_update_gravity(liquid, &no_input);
    liquid->noise_seed = random_next(&liquid->random);
    if (setup->scene->init)
        setup->scene->init(liquid, setup);
    if (arena->failed)
        return;
    liquid->scene_map.changed = false;
    flip_update_grids(&liquid->flip);
    /* Run a few ticks ahead so that the first picture shows a tap running, unless --grid has made
     * the grid so large that this would be slow. One row over MAX_CELLS is allowed for rounding. */
    if (liquid->scene_tap_count > 0 && !setup->skip_warm_up &&
        size.w * size.h <= MAX_CELLS + size.w)
        for (int tick = 0; tick < WARM_UP_TICKS; tick++)
            liquid_step(liquid, &no_input);
}

static void transfer_on_resize(void *state, const void *old_state)
{
    Liquid *liquid = state;
    const Liquid *old = old_state;
    liquid->flip.particle_count = 0;
    liquid->spray.count = 0;
    liquid->run_state = old->run_state;
    liquid_transfer_floater(liquid, old);
    /* If the old state was holding part of an artwork still, the same fraction of it is held
     * here. */
    if (old->rest_shape.held_particle_count > 0 && liquid->rest_shape.count > 0)
        liquid_hold_particles(liquid,
                              (float)old->rest_shape.held_particle_count / old->rest_shape.count);
    liquid_transfer_particles(liquid, old);
    flip_update_grids(&liquid->flip);
    liquid_wake(liquid);
}

/* The columns are name, help, default glyph style, default palette and drawing function. */
static const View views[] = {
    {"water", "shaded by depth, with foam where it is fast", STYLE_FINE, &palette_water,
     liquid_draw_water, .uses_scene_palette = true},
    {"particles", "the particles that carry it, coloured by speed", STYLE_BRAILLE,
     &liquid_speed_palette, liquid_draw_particles, .value_at = liquid_speed_at},
    {"pressure", "the pressure that keeps its volume", STYLE_FINE, &palette_rainbow,
     liquid_draw_pressure, .value_at = liquid_pressure_at},
};

static void draw_wall(void *state, const Pointer *pointer)
{
    Liquid *liquid = state;
    tools_draw_wall(&liquid->scene_map, pointer);
}

/* The columns are name, help, stroke callback and kind of edit. autopilot_safe means that the
 * autopilot cannot damage what the tool makes. adds_own_design_entries means that the design stores
 * the tool's result and not its stroke, and accepts_saved_strokes that a saved scene may hold such
 * strokes even so. */
static const Tool tools[] = {
    [TOOL_STIR] = {"stir", "stir, splash, throw"},
    [TOOL_POUR] = {"pour", "pour, up to 3/4 full", begin_pouring, EDIT_FREEHAND,
                   .autopilot_safe = true, .on_stroke_end = liquid_record_pour,
                   .adds_own_design_entries = true},
    [TOOL_WALL] = TOOLS_WALL(draw_wall),
    [TOOL_ERASE] = TOOLS_ERASE("erase anything", erase, .autopilot_safe = true,
                               .on_stroke_end = liquid_record_erased),
    [TOOL_TAP] = PLUMBING_TAP_TOOL(stroke_plumbing, end_plumbing_stroke, .autopilot_safe = true,
                                   .accepts_saved_strokes = true),
    [TOOL_DRAIN] = PLUMBING_DRAIN_TOOL(stroke_plumbing, end_plumbing_stroke, .autopilot_safe = true,
                                       .accepts_saved_strokes = true),
};

static float min_brush_radius(const void *state)
{
    const Liquid *liquid = state;
    return scene_map_min_brush_radius(&liquid->scene_map);
}

const Mode mode_liquid = {
    .name = "liquid",
    .help = "water that splashes, pours and finds its level",
    .arrows_help = "tilt gravity, turn it over",
    .has_level_sources = true,
    .tick_seconds = LIQUID_TICK_SECONDS,
    .user_artwork_scene = &liquid_file_scene,
    .grid_min = {8, 8},
    .grid_max = {512, 512},
    .state_size = sizeof(Liquid),
    .world = MEMBER(Liquid, scene_map.world),
    .stage = MEMBER(Liquid, stage),
    MODE_TABLE(scene, liquid_scenes),
    MODE_TABLE(view, views),
    MODE_TABLE(tool, tools),
    MODE_TABLE(param, params),
    MODE_TABLE(probe, liquid_probes),
    MODE_TABLE(field, liquid_fields),
    .right_button_tool = TOOL_POUR,
    .create = create,
    .transfer_on_resize = transfer_on_resize,
    .step = liquid_step,
    .min_brush_radius = min_brush_radius,
    .autopilot = liquid_autopilot,
    .is_at_rest = liquid_at_rest,
    .after_strokes = update_after_strokes,
    .design_rules = {.materials = {liquid_materials, sizeof(DesignMaterial), LIQUID_MATERIAL_COUNT},
                     .max_bodies = 1,
                     .has_taps_and_drains = true,
                     .build = liquid_build_from_design,
                     .capture_state = liquid_capture_design,
                     .has_moved = liquid_has_moved,
                     /* This converts the strokes in a saved scene of the older format 1. */
                     .format1_importer.convert_stroke = liquid_convert_format1},
};
