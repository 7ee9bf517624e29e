/* Mode 7: a wind tunnel. The inflow, or the cavity's lid, has speed 1 in every scene, so the
 * Reynolds number sets the viscosity. */
#include "state.h"

enum { SCENE_CYLINDER, SCENE_WING, SCENE_PLATE, SCENE_CHANNEL, SCENE_CAVITY, SCENE_CAR };
enum { TOOL_MOVE, TOOL_WALL, TOOL_ERASE };

// clang-format off
#define OPEN_TUNNEL \
    .height = 1, .shortest = 1.5f, .longest = 5, .rows = 96, .least_aspect = 1.3f, \
    .edges = {{EDGE_INFLOW, 1}, {EDGE_OPEN}}

static const Layout layouts[] = {
    [SCENE_CYLINDER] = {MODEL_CYLINDER, {0.5f, 0.5f}, OPEN_TUNNEL,
        .corner = {0.28f, 0.05f}, .shown_height = 0.9f},
    [SCENE_WING] = {MODEL_WING, {0.65f, 0.5f}, OPEN_TUNNEL,
        .corner = {0.25f, 0.15f}, .shown_height = 0.7f},
    [SCENE_PLATE] = {MODEL_PLATE, {0.5f, 0.5f}, OPEN_TUNNEL,
        .corner = {0.25f, 0}, .shown_height = 1},
    [SCENE_CHANNEL] = {MODEL_CYLINDER, {0.2f, 0.2f}, .height = 0.41f, .shown_height = 0.41f,
        .shortest = 2.2f, .longest = 2.2f, .rows = 48, .least_aspect = 3.2f,
        .edges = {{EDGE_PARABOLIC, 1}, {EDGE_OPEN}, {EDGE_NO_SLIP}, {EDGE_NO_SLIP}}},
    [SCENE_CAVITY] = {MODEL_NONE, {0.5f, 0.5f}, .height = 1, .shown_height = 1,
        .shortest = 1, .longest = 1, .rows = 80, .least_aspect = 1,
        .edges = {{EDGE_NO_SLIP}, {EDGE_NO_SLIP}, {EDGE_NO_SLIP}, {EDGE_NO_SLIP, 1}}},
    [SCENE_CAR] = {MODEL_DRAWING, {0.5f, 0.5f}, OPEN_TUNNEL,
        .corner = {0.25f, -0.04f}, .shown_height = 0.75f, .on_road = true},
};

static const Layout drawing_layout = {MODEL_DRAWING, {0.5f, 0.5f}, OPEN_TUNNEL,
    .corner = {0.25f, 0}, .shown_height = 1};
// clang-format on

static void *create(Arena *arena, const Setup *setup)
{
    return tunnel_create(arena, setup, setup->scene->plan);
}

static Box world(const void *state)
{
    return ((const Tunnel *)state)->stage;
}

/* The user's walls keep their place beside the model. */
static Box stage(const void *state)
{
    const Model *model = &((const Tunnel *)state)->model;
    return box_around(model->home, model->home, model->kind == MODEL_DRAWING ? model->size : 0.5f);
}

/* With no model to move, the pointer and the arrows move the fluid itself. */
static void stir_cavity(Fluid *fluid, const Controls *controls)
{
    const Hand *hand = &controls->hand;
    if (hand->down && hand->tool == TOOL_MOVE)
        fluid_push(fluid, (Splat){hand->from, hand->at, 2 * hand->radius, 0.5f},
                   vec2_limit(hand->velocity, 1.5f));
    const float strength = vec2_length(controls->arrows);
    const Vec2 middle = box_point(fluid->world, vec2(0.5f, 0.5f));
    if (strength > 0)
        fluid_push(fluid, (Splat){middle, middle, 0.15f, 0.3f * strength},
                   vec2_scale(controls->arrows, 1 / strength));
}

static int step(void *state, const Controls *controls)
{
    Tunnel *tunnel = state;
    if (tunnel_is_cavity(tunnel))
        stir_cavity(&tunnel->domain.fluid, controls);
    else
        model_steer(tunnel, controls, TUNNEL_TICK);
    const int steps = tunnel_blow(tunnel, TUNNEL_TICK);
    gauges_read(&tunnel->gauges, tunnel);
    return steps;
}

static void erase(void *state, const Hand *hand)
{
    tools_erase(state, hand);
    model_erase(state, hand);
}

static double read_wake(const void *state)
{
    const Tunnel *tunnel = state;
    const Fluid *fluid = &tunnel->domain.fluid;
    const float behind = tunnel_is_cavity(tunnel) ? 0 : 2 * tunnel->model.size;
    return fluid_velocity(fluid, vec2_add(fluid->body.centre, vec2(behind, 0))).y;
}

static double read_drag(const void *state)
{
    return tunnel_coefficients(state).x;
}

static double read_lift(const void *state)
{
    return tunnel_coefficients(state).y;
}

static double read_pitch(const void *state)
{
    return model_pitch(state);
}

static double read_strouhal(const void *state)
{
    const Tunnel *tunnel = state;
    return tunnel->gauges.frequency * tunnel->model.size;
}

static double read_separation(const void *state)
{
    return model_separation(state);
}

/* clang-format off */
static const Scene scenes[] = {
    [SCENE_CYLINDER] = {"cylinder", "a Karman vortex street", .plan = &layouts[SCENE_CYLINDER],
        .manual = true,
        .presets = {{"re", 160}}},
    [SCENE_WING] = {"wing", "a wing that stalls when it is pitched up", .plan = &layouts[SCENE_WING],
        .manual = true,
        .presets = {{"re", 200000}, {"angle", 10}}},
    [SCENE_PLATE] = {"plate", "a flat plate, broadside to the wind", .plan = &layouts[SCENE_PLATE],
        .manual = true,
        .presets = {{"re", 400}, {"chord", 0.14}, {"angle", 60}}},
    [SCENE_CHANNEL] = {"channel", "Schaefer and Turek's cylinder in a narrow channel",
        .plan = &layouts[SCENE_CHANNEL],
        .manual = true, .presets = {{"re", 100}, {"diameter", 0.1}}},
    [SCENE_CAVITY] = {"cavity", "a square box with a sliding lid", .plan = &layouts[SCENE_CAVITY],
        .manual = true,
        .presets = {{"re", 400}, {"runup", 0}}},
    [SCENE_CAR] = {"car", "a car on a road", .plan = &layouts[SCENE_CAR],
        .manual = true, .drawing = "car"},
};
/* clang-format on */

static const Scene file_scene = {.plan = &drawing_layout, .manual = true};

static const View views[] = {
    {"smoke", "streaks of smoke, coloured by spin", STYLE_BRAILLE, &tunnel_smoke_palette,
     tunnel_draw_smoke},
    {"vorticity", "spin: warm is anticlockwise", STYLE_FINE, &palette_polar, tunnel_draw_vorticity},
    {"speed", "how fast the air moves", STYLE_FINE, &tunnel_speed_palette, tunnel_draw_speed},
    {"pressure", "warm pushes, cool sucks", STYLE_FINE, &palette_polar, tunnel_draw_pressure},
};

static const Tool tools[] = {
    [TOOL_MOVE] = {"move", "drag the body", model_grab},
    [TOOL_WALL] = TOOLS_WALL(tools_wall),
    [TOOL_ERASE] = TOOLS_ERASE("rub out walls", erase, .sturdy = true),
};

static const Param params[] = {
    [TUNNEL_RE] = {"re", "", "Reynolds number, by the body's size or the cavity's side", 100000, 10,
                   1000000, 1.25, PARAM_RATIO},
    [TUNNEL_DIAMETER] = {"diameter", "", "of the cylinder; the tunnel is 1 high, the channel 0.41",
                         0.1, 0.04, 0.4, 0.01},
    [TUNNEL_SPIN] = {"spin", "inflows", "clockwise speed of the cylinder's surface", 0, -3, 3,
                     0.25},
    [TUNNEL_CHORD] = {"chord", "heights", "length of the wing or the plate", 0.44, 0.1, 0.8, 0.02},
    [TUNNEL_ANGLE] = {"angle", "degrees", "nose-up pitch of the wing, the plate or a drawing", 0,
                      -90, 90, 2},
    [TUNNEL_RUNUP] = {"runup", "s", "how long the wind has blown when the scene starts", 2.5, 0, 5,
                      0.5, .restarts = true},
    [TUNNEL_STREAKS] = {"streaks", "", "lines of smoke; 0 suits them to the window", 0, 0, 64, 1,
                        PARAM_WHOLE, true},
    [TUNNEL_GAUGES] = {"gauges", "", "0 for none, 1 for readings and arrows, 2 for a graph too", 2,
                       0, 2, 1, PARAM_WHOLE},
};

static const Probe probes[] = {
    DOMAIN_PROBES,
    {"wake_v", "upward velocity two diameters behind the body's centre", read_wake},
    {"drag", "drag coefficient: 2 force / size, at density 1 and speed 1", read_drag},
    {"lift", "lift coefficient", read_lift},
    {"strouhal", "frequency of the lift's swing times the size; 0 when steady", read_strouhal},
    {"pitch", "the body's nose-up angle, in degrees", read_pitch},
    {"separation", "share of a wing's lee side where the flow runs backward", read_separation},
};

static const Field fields[] = {DOMAIN_FIELDS};

const Mode mode_tunnel = {
    .name = "tunnel",
    .help = "a wind tunnel: vortex streets, wings, drag and lift",
    .arrows_help = "move the body, pitch the wing",
    .tick = 1.0 / TUNNEL_TICK_RATE,
    .file_scene = &file_scene,
    .grid_min = {8, 8},
    .grid_max = {1024, 512},
    MODE_TABLES(scenes),
    .right_tool = TOOL_WALL,
    .create = create,
    .refit = tunnel_refit,
    .world = world,
    .stage = stage,
    .step = step,
};
