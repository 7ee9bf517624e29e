/* The flow mode: its tables and its tick. The pointer, the arrows and the autopilot each move
 * sources, which are points of raised or lowered pressure, and the fluid flows away from high
 * pressure (see physics/forced_flow.c). Lengths are in world heights. A node is a point of the
 * solver's grid. A finger is one of the autopilot's imitation pointers, each of which presses with
 * a source of its own. */
#include "state.h"

#include <string.h>

enum { MAX_NODES_PER_HEIGHT = 200 };

static const float REST_SPEED = 1e-3f; /* world heights a second; slower fluid is stopped */
/* The view `speed` draws heavy characters at the front (the leading edge) of a spreading wave.
 * Elsewhere, a character's density is its tone times this factor, unless the scene sets another. */
static const float DEFAULT_CHAR_DENSITY_PER_TONE = 0.45f;

/* Columns: name, unit, help, default, minimum, maximum, step. */
static const Param params[] = {
    [FLOW_VISCOSITY] = {"viscosity", "heights^2/s", "how fast motion spreads to its neighbours",
                        0.003, 0, 0.03, 0.0005},
    [FLOW_DENSITY] = {"density", "", "a denser fluid is slower to move", 1, 0.2, 10, 1.25,
                      PARAM_LOGARITHMIC},
    [FLOW_DAMPING] = {"damping", "1/s", "how fast motion is absorbed", 0.6, 0, 5, 0.1},
    [FLOW_PRESSURE] = {"pressure", "", "what a held button raises the pressure to", 0.25, 0, 2,
                       0.05},
    [FLOW_RADIUS] = {"radius", "heights", "the distance at which the pressure has fallen to 1/e",
                     0.12, 0.02, 1, 0.02},
    [FLOW_KICK] = {"kick", "", "the jolt as a press begins, in multiples of pressure", 12, 0, 20,
                   1},
};

/* If the scene map has changed, passes its walls to the solver. Each source caches how its pressure
 * falls off round the walls, and a radius of 0 marks that cache as out of date. */
static void sync_walls(void *state)
{
    Flow *flow = state;
    SceneMap *scene_map = &flow->scene_map;
    if (!scene_map->changed)
        return;
    scene_map->changed = false;
    const size_t count = (size_t)scene_map->size.w * scene_map->size.h;
    flow->has_obstacles = memchr(scene_map->contents, CONTENT_WALL, count) ||
                          memchr(scene_map->contents, CONTENT_MATERIAL, count);
    forced_flow_set_walls(&flow->fluid, scene_map->contents);
    for (int i = 0; i < FLOW_SOURCE_COUNT; i++)
        flow->source_falloffs[i].radius = 0;
    for (int i = 0; i < FLOW_MAX_LEVEL_SOURCES; i++)
        flow->level_falloffs[i].radius = 0;
}

static void create(void *state, const Setup *setup)
{
    const float finger_stagger_seconds = 0.35f; /* between the autopilot's first presses */
    Flow *flow = state;
    Arena *arena = setup->arena;
    const Size size = flow_choose_grid(setup);
    /* A very tall, narrow window gets a world more than 1 high, since a finer spacing would need
     * ever shorter time steps. */
    const float spacing = 1.0f / min_int(size.h, MAX_NODES_PER_HEIGHT);
    flow->params = setup->params;
    flow->char_density_per_tone = DEFAULT_CHAR_DENSITY_PER_TONE;
    flow->world = box_sized(size.w * spacing, size.h * spacing);
    flow->scene_map = scene_map_create(arena, flow->world, size);
    flow->fluid = forced_flow_create(arena, size, spacing);
    flow->char_density = grid_create(arena, size); /* scratch for the views, as is `speed` */
    flow->speed = grid_create(arena, size);
    for (int i = 0; i < FLOW_SOURCE_COUNT; i++)
        flow->source_falloffs[i].weights = grid_create(arena, size);
    for (int i = 0; i < FLOW_MAX_LEVEL_SOURCES; i++)
        flow->level_falloffs[i].weights = grid_create(arena, size);
    if (arena->failed)
        return;

    flow->run_state.random = (Random){setup->seed};
    flow->run_state.sources[FLOW_ARROW_SOURCE].position = box_point(flow->world, vec2(0.5f, 0.5f));
    for (int i = 0; i < FLOW_AUTO_FINGER_COUNT; i++)
        flow->run_state.fingers[i].wait_seconds = finger_stagger_seconds * i;
    if (setup->scene->init)
        setup->scene->init(flow, setup);
    /* The stage is the box round the scene's artwork, or the whole world if there is none. */
    flow->stage = placement_stage(&flow->placement, flow->world);
    sync_walls(flow);
}

/* Carries the motion into a new state, after a resize or when a pipe delivers a new screenful of
 * text. */
static void transfer_state(void *state, const void *old_state)
{
    Flow *flow = state;
    const Flow *old = old_state;
    flow->run_state = old->run_state;
    for (int i = 0; i < FLOW_SOURCE_COUNT; i++) {
        PressureSource *source = &flow->run_state.sources[i];
        source->position = box_point(flow->world, box_fraction(old->world, source->position));
    }
    sync_walls(flow);
    forced_flow_resample(&flow->fluid, &old->fluid);
}

/* A source's pressure is its sustained part plus its kick, a pulse at the start of a press. */
static bool has_active_source(const Flow *flow)
{
    for (int i = 0; i < FLOW_SOURCE_COUNT; i++)
        if (flow->run_state.sources[i].sustained_pressure != 0 ||
            flow->run_state.sources[i].kick_pressure != 0)
            return true;
    return false;
}

static bool at_rest(const void *state)
{
    const Flow *flow = state;
    return flow->fluid.max_speed_l1 == 0 && !has_active_source(flow);
}

static int step(void *state, const Controls *controls)
{
    Flow *flow = state;
    sync_walls(flow);
    flow_update_pressure(flow, controls);
    const int steps = forced_flow_advance(&flow->fluid, flow_fluid_params(flow), FLOW_TICK_SECONDS);
    /* max_speed_l1 is the largest |u| + |v|. Damping alone would never bring it to zero. */
    if (flow->fluid.max_speed_l1 < REST_SPEED && !has_active_source(flow) &&
        (!controls->levels || levels_are_all_zero(controls->levels)))
        forced_flow_stop(&flow->fluid);
    return steps;
}

static double probe_max_speed(const void *state)
{
    return forced_flow_max_speed(&((const Flow *)state)->fluid);
}

static double probe_kinetic(const void *state)
{
    return ((const Flow *)state)->params[FLOW_DENSITY] *
           forced_flow_kinetic_energy(&((const Flow *)state)->fluid);
}

static void draw_wall(void *state, const Pointer *pointer)
{
    Flow *flow = state;
    tools_draw_wall(&flow->scene_map, pointer);
}

static void erase(void *state, const Pointer *pointer)
{
    Flow *flow = state;
    tools_erase(&flow->scene_map, pointer);
}

static const Tool tools[] = {
    [FLOW_TOOL_PRESS] = {"press", "raise the pressure"},
    [FLOW_TOOL_SUCK] = {"suck", "lower the pressure"},
    [FLOW_TOOL_WALL] = TOOLS_WALL(draw_wall),
    [FLOW_TOOL_ERASE] = TOOLS_ERASE("erase walls", erase, .autopilot_safe = true),
};

static const Probe probes[] = {
    {"max_speed", "the top speed, in heights a second", probe_max_speed},
    {"kinetic", "the kinetic energy of all the fluid", probe_kinetic},
};

static const Field fields[] = {
    {"u", "velocity to the right", .grid = MEMBER(Flow, fluid.u)},
    {"v", "velocity upward", .grid = MEMBER(Flow, fluid.v)},
    {"pressure", "the imposed pressure", .grid = MEMBER(Flow, fluid.pressure)},
};

static float min_brush_radius(const void *state)
{
    const Flow *flow = state;
    return scene_map_min_brush_radius(&flow->scene_map);
}

const Mode mode_flow = {
    .name = "flow",
    .help = "Navier-Stokes momentum under the pressure of your finger",
    .arrows_help = "move and press",
    .has_level_sources = true,
    .tick_seconds = 1.0 / FLOW_TICKS_PER_SECOND,
    .user_artwork_scene = &flow_file_scene,
    .grid_min = {4, 4},
    .grid_max = {400, MAX_NODES_PER_HEIGHT},
    .state_size = sizeof(Flow),
    .world = MEMBER(Flow, world),
    .stage = MEMBER(Flow, stage),
    MODE_TABLES(flow_scenes, flow_views, tools, params, probes, fields),
    .right_button_tool = FLOW_TOOL_SUCK,
    .create = create,
    .transfer_on_resize = transfer_state,
    .transfer_on_new_screenful = transfer_state,
    .step = step,
    .min_brush_radius = min_brush_radius,
    .after_strokes = sync_walls,
    .autopilot = flow_autopilot,
    .is_at_rest = at_rest,
};
