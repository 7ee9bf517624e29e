/* Mode 7: a wind tunnel. The inflow, or the cavity's lid, has speed 1 in every scene, so the
 * Reynolds number sets the viscosity. */
#include "tunnel.h"

#define TICK (1.0 / 60)

enum { SCENE_CYLINDER, SCENE_WING, SCENE_PLATE, SCENE_CHANNEL, SCENE_CAVITY };
enum { TOOL_MOVE, TOOL_WALL, TOOL_ERASE };

static const float SPEED_LIMIT = 6;                          /* in inflows */
static const float FORCE_LAG = 0.06f, SEPARATION_LAG = 0.7f; /* seconds */

/* What a scene is built from. */
typedef struct {
    ModelKind model;
    Vec2 home;
    float height;
    float shortest, longest; /* in heights; between them the length follows the window */
    int least_rows;          /* of cells */
    Edge edges[FLUID_SIDES];
} Layout;

static Layout layout_of(int scene)
{
    Layout open = {
        MODEL_DRAWING, {0.5f, 0.5f}, 1, 1.25f, 5, 64, {{EDGE_INFLOW, 1}, {EDGE_OPEN, 0}}};
    const Edge wall = {EDGE_NO_SLIP, 0};
    switch (scene) {
    case SCENE_CYLINDER:
        open.model = MODEL_CYLINDER;
        return open;
    case SCENE_WING:
        open.model = MODEL_WING;
        return open;
    case SCENE_PLATE:
        open.model = MODEL_PLATE;
        return open;
    case SCENE_CHANNEL:
        return (Layout){MODEL_CYLINDER,
                        {0.2f, 0.2f},
                        0.41f,
                        2.2f / 0.41f,
                        2.2f / 0.41f,
                        40,
                        {{EDGE_PARABOLIC, 1}, {EDGE_OPEN, 0}, wall, wall}};
    case SCENE_CAVITY:
        return (Layout){
            MODEL_NONE, {0.5f, 0.5f}, 1, 1, 1, 64, {wall, wall, wall, {EDGE_NO_SLIP, 1}}};
    default:
        return open;
    }
}

static Size grid_for(const Setup *setup, const Layout *layout)
{
    enum { MOST_CELLS = 18000 };
    Setup shaped = *setup;
    shaped.window.aspect = clampf(setup->window.aspect, layout->shortest, layout->longest);
    const float rows_filled = minf(setup->window.aspect / shaped.window.aspect, 1);
    return mode_grid(&shaped, 1.8f * rows_filled, layout->least_rows, MOST_CELLS);
}

static bool is_cavity(const Tunnel *tunnel)
{
    return tunnel->model.kind == MODEL_NONE;
}

static void follow_reynolds(Tunnel *tunnel)
{
    Chamber *chamber = &tunnel->chamber;
    chamber->fluid.viscosity = tunnel->model.size / (float)tunnel->params[TUNNEL_RE];
    chamber->full_speed = is_cavity(tunnel) ? 0.7f : 1.9f;
    chamber->full_vorticity = is_cavity(tunnel) ? 5 : 18 / chamber->fluid.world.hi.y;
    chamber->full_pressure = is_cavity(tunnel) ? 0.08f : 0.7f;
}

/* A rake across the inlet, or in the cavity a row from the main vortex into a corner's eddy. */
static void place_nozzles(Tunnel *tunnel)
{
    const Box world = tunnel->chamber.fluid.world;
    for (int i = 0; i < tunnel->streaks.count; i++) {
        const float share = (i + 0.5f) / tunnel->streaks.count;
        const Vec2 unit = is_cavity(tunnel)
                              ? vec2_lerp(vec2(0.98f, 0.02f), vec2(0.57f, 0.6f), share)
                              : vec2(0, share);
        tunnel->streaks.lines[i].nozzle = box_point(world, unit);
    }
}

static Streaks streaks_for(Arena *arena, const Setup *setup, const Fluid *fluid, bool cavity)
{
    enum { CAPACITY = 1500 };
    const float rows =
        setup->window.cells.h * minf(setup->window.aspect * fluid->size.h / fluid->size.w, 1);
    const int fitting = 2 * clamp_int((int)(rows / (cavity ? 5 : 3)), 4, 16);
    const int asked = (int)setup->params[TUNNEL_STREAKS];
    const float spacing = fluid->world.hi.y / clampf(1.5f * rows, 24, 64);
    return streaks_create(arena, asked > 0 ? asked : fitting, CAPACITY, spacing, cavity ? 10 : 30);
}

/* A symmetric wake takes long to fall over by rounding alone, so a gust tips it. */
static void tip_wake(Tunnel *tunnel)
{
    const Model *model = &tunnel->model;
    const Vec2 behind = {model->home.x + 0.8f * model->size, model->home.y};
    fluid_push(&tunnel->chamber.fluid, (Splat){behind, behind, 0.6f * model->size, 1},
               vec2(0, 1.5f));
}

static void *create(Arena *arena, const Setup *setup)
{
    Tunnel *tunnel = ARENA_NEW(arena, Tunnel, 1);
    if (!tunnel)
        return NULL;
    const Layout layout = layout_of(setup->scene);
    Fluid *fluid = &tunnel->chamber.fluid;
    tunnel->params = setup->params;
    tunnel->chamber = chamber_create(arena, setup, grid_for(setup, &layout), layout.height, 0);
    tunnel->streaks = streaks_for(arena, setup, fluid, layout.model == MODEL_NONE);
    if (arena->failed)
        return NULL;
    const Vec2 home = {minf(layout.home.x, fluid->world.hi.x / 2), layout.home.y};
    model_create(tunnel, arena, setup, layout.model, home);
    if (arena->failed)
        return NULL;

    for (int side = 0; side < FLUID_SIDES; side++)
        fluid->edges[side] = layout.edges[side];
    fluid->speed_limit = SPEED_LIMIT;
    follow_reynolds(tunnel);
    chamber_settle(&tunnel->chamber);
    place_nozzles(tunnel);
    (is_cavity(tunnel) ? streaks_rule : streaks_trace)(&tunnel->streaks, fluid);
    if (layout.model == MODEL_CYLINDER) {
        tip_wake(tunnel);
        chamber_settle(&tunnel->chamber);
    }
    return tunnel;
}

static void carry(void *state, const void *old_state)
{
    Tunnel *tunnel = state;
    const Tunnel *old = old_state;
    const Vec2 scale = {tunnel->chamber.fluid.world.hi.x / old->chamber.fluid.world.hi.x, 1};
    model_carry(tunnel, old);
    chamber_carry(&tunnel->chamber, &old->chamber);
    streaks_carry(&tunnel->streaks, &old->streaks, scale);
    tunnel->chamber.fluid.body.force = old->chamber.fluid.body.force;
    tunnel->force = old->force;
    tunnel->separation = old->separation;
    tunnel->ticks = old->ticks;
    for (int i = 0; i < TUNNEL_HISTORY; i++)
        tunnel->history[i] = old->history[i];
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

static Vec2 coefficients(const Tunnel *tunnel)
{
    return vec2_scale(tunnel->chamber.fluid.body.force, 2 / tunnel->model.size);
}

static void read_instruments(Tunnel *tunnel, float dt)
{
    tunnel->force = vec2_lerp(tunnel->force, coefficients(tunnel), 1 - expf(-dt / FORCE_LAG));
    tunnel->separation =
        lerp(tunnel->separation, model_separation(tunnel), 1 - expf(-dt / SEPARATION_LAG));
    tunnel->history[tunnel->ticks++ % TUNNEL_HISTORY] = coefficients(tunnel);
}

static int step(void *state, const Controls *controls)
{
    Tunnel *tunnel = state;
    const float dt = (float)TICK;
    if (is_cavity(tunnel))
        stir_cavity(&tunnel->chamber.fluid, controls);
    else
        model_steer(tunnel, controls, dt);
    follow_reynolds(tunnel);
    const double lost = tunnel->chamber.fluid.lost;
    const int steps = chamber_advance(&tunnel->chamber, dt);
    streaks_advance(&tunnel->streaks, &tunnel->chamber.fluid,
                    dt - (float)(tunnel->chamber.fluid.lost - lost));
    read_instruments(tunnel, dt);
    return steps;
}

/* The wind is all that a drawing needs. */
static void autopilot(void *state, Controls *controls)
{
    (void)state;
    (void)controls;
}

static void erase(void *state, const Hand *hand)
{
    chamber_erase(state, hand);
    model_erase(state, hand);
}

static double read_wake(const void *state)
{
    const Tunnel *tunnel = state;
    const Fluid *fluid = &tunnel->chamber.fluid;
    const float behind = is_cavity(tunnel) ? 0 : 2 * tunnel->model.size;
    return fluid_velocity(fluid, vec2_add(fluid->body.centre, vec2(behind, 0))).y;
}

static double read_drag(const void *state)
{
    return coefficients(state).x;
}

static double read_lift(const void *state)
{
    return coefficients(state).y;
}

static double read_pitch(const void *state)
{
    const Tunnel *tunnel = state;
    return tunnel->model.kind == MODEL_CYLINDER ? 0 : model_pitch(tunnel) + 0.0;
}

static double read_separation(const void *state)
{
    return model_separation(state);
}

static const Scene scenes[] = {
    [SCENE_CYLINDER] = {"cylinder", "a Karman vortex street", true, NULL, {{"re", 160}}},
    [SCENE_WING] = {"wing",
                    "a wing that stalls when it is pitched up",
                    true,
                    NULL,
                    {{"re", 20000}, {"angle", 6}}},
    [SCENE_PLATE] = {"plate",
                     "a flat plate, broadside to the wind",
                     true,
                     NULL,
                     {{"re", 400}, {"chord", 0.2}, {"angle", 70}}},
    [SCENE_CHANNEL] = {"channel",
                       "Schaefer and Turek's cylinder in a narrow channel",
                       true,
                       NULL,
                       {{"re", 100}, {"diameter", 0.1}}},
    [SCENE_CAVITY] = {"cavity", "a square box with a sliding lid", true, NULL, {{"re", 400}}},
};

static const View views[] = {
    {"smoke", "streaks of smoke", STYLE_BRAILLE, &tunnel_smoke_palette, tunnel_draw_smoke},
    {"vorticity", "spin: warm is anticlockwise", STYLE_HALF, &palette_polar, tunnel_draw_vorticity},
    {"speed", "how fast the air moves", STYLE_HALF, &palette_viridis, tunnel_draw_speed},
    {"pressure", "warm pushes, cool sucks", STYLE_HALF, &palette_polar, tunnel_draw_pressure},
};

static const Tool tools[] = {
    [TOOL_MOVE] = {"move", "drag the body", model_grab},
    [TOOL_WALL] = {"wall", "draw walls", chamber_wall},
    [TOOL_ERASE] = {"erase", "rub out walls", erase},
};

static const Param params[] = {
    [TUNNEL_RE] = {"re", "", "Reynolds number, by the body's size or the cavity's side", 1000, 10,
                   100000, 1.25, PARAM_RATIO, false},
    [TUNNEL_DIAMETER] = {"diameter", "", "of the cylinder; the tunnel is 1 high, the channel 0.41",
                         0.14, 0.04, 0.4, 0.01, PARAM_LINEAR, false},
    [TUNNEL_SPIN] = {"spin", "inflows", "clockwise speed of the cylinder's surface", 0, -3, 3, 0.25,
                     PARAM_LINEAR, false},
    [TUNNEL_CHORD] = {"chord", "heights", "length of the wing or the plate", 0.55, 0.1, 0.8, 0.05,
                      PARAM_LINEAR, false},
    [TUNNEL_ANGLE] = {"angle", "degrees", "nose-up pitch of the wing, the plate or a drawing", 0,
                      -90, 90, 2, PARAM_LINEAR, false},
    [TUNNEL_STREAKS] = {"streaks", "", "lines of smoke; 0 suits them to the window", 0, 0, 64, 1,
                        PARAM_WHOLE, true},
};

static const Probe probes[] = {
    CHAMBER_PROBES,
    {"wake_v", "upward velocity two diameters behind the body's centre", read_wake},
    {"drag", "drag coefficient: 2 force / size, at density 1 and speed 1", read_drag},
    {"lift", "lift coefficient", read_lift},
    {"pitch", "the body's nose-up angle, in degrees", read_pitch},
    {"separation", "share of a wing's lee side where the flow runs backward", read_separation},
};

static const Field fields[] = {CHAMBER_FIELDS};

const Mode mode_tunnel = {
    .name = "tunnel",
    .help = "a wind tunnel: vortex streets, wings, drag and lift",
    .arrows_help = "move the body, pitch the wing",
    .tick = TICK,
    .takes_drawing = true,
    .grid_min = {8, 8},
    .grid_max = {1024, 512},
    .scenes = scenes,
    .scene_count = COUNT(scenes),
    .views = views,
    .view_count = COUNT(views),
    .tools = tools,
    .tool_count = COUNT(tools),
    .right_tool = TOOL_WALL,
    .params = params,
    .param_count = COUNT(params),
    .probes = probes,
    .probe_count = COUNT(probes),
    .fields = fields,
    .field_count = COUNT(fields),
    .create = create,
    .carry = carry,
    .world = chamber_world,
    .step = step,
    .autopilot = autopilot,
};
