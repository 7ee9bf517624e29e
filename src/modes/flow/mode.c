/* Flow: the pointer, the arrows and the autopilot press on a fluid, which runs from them.
 * Lengths are in picture heights. */
#include "state.h"

#include <string.h>

enum { TOOL_PRESS, TOOL_SUCK, TOOL_WALL, TOOL_ERASE };
enum { VISCOSITY, DENSITY, DAMPING, PRESSURE, RADIUS, KICK };

enum { TICKS_PER_SECOND = 60, MOST_NODES_PER_HEIGHT = 200 };

static const float TICK = 1.0f / TICKS_PER_SECOND;
static const float RISE_SECONDS = 0.3f, FALL_SECONDS = 0.1f, KICK_SECONDS = 0.08f; /* to 1/e */
static const float FAINTEST_PRESSURE = 1e-4f, FAINTEST_SPEED = 1e-3f;
static const float USUAL_BRUSH = 0.045f; /* presses with exactly the parameter's radius */
static const float ARROW_SPEED = 0.9f;   /* of the pressure point, under a held arrow */
static const float WAKE = 1.2f;          /* extra pressure for a moving press, per unit of speed */

static const Param params[] = {
    [VISCOSITY] = {"viscosity", "heights^2/s", "how fast motion spreads to its neighbours", 0.003,
                   0, 0.03, 0.0005},
    [DENSITY] = {"density", "", "a heavier fluid gives way less", 1, 0.2, 10, 1.25, PARAM_RATIO},
    [DAMPING] = {"damping", "1/s", "how fast motion is absorbed", 0.6, 0, 5, 0.1},
    [PRESSURE] = {"pressure", "", "what a held button raises the pressure to", 0.25, 0, 2, 0.05},
    [RADIUS] = {"radius", "heights", "the distance at which the pressure has fallen to 1/e", 0.12,
                0.02, 1, 0.02},
    [KICK] = {"kick", "", "the jolt as a press begins, in multiples of pressure", 12, 0, 20, 1},
};

static void follow_scenery(Flow *flow)
{
    Scenery *scenery = &flow->scenery;
    if (!scenery->changed)
        return;
    scenery->changed = false;
    const size_t count = (size_t)scenery->size.w * scenery->size.h;
    flow->has_walls =
        memchr(scenery->stuff, STUFF_WALL, count) || memchr(scenery->stuff, STUFF_MATERIAL, count);
    momentum_set_walls(&flow->fluid, scenery->stuff);
    for (int i = 0; i < PRESS_COUNT; i++)
        flow->falloffs[i].radius = 0;
}

static void create(void *state, const Setup *setup)
{
    Flow *flow = state;
    Arena *arena = setup->arena;
    const Size size = flow_grid(setup);
    /* A sliver of a window gets a taller world rather than ever shorter steps. */
    const float spacing = 1.0f / min_int(size.h, MOST_NODES_PER_HEIGHT);
    flow->params = setup->params;
    flow->body = 0.45f;
    flow->world = box_sized(size.w * spacing, size.h * spacing);
    flow->scenery = scenery_create(arena, flow->world, size);
    flow->fluid = momentum_create(arena, size, spacing);
    flow->swell = grid_create(arena, size);
    flow->speed = grid_create(arena, size);
    for (int i = 0; i < PRESS_COUNT; i++)
        flow->falloffs[i].shape = grid_create(arena, size);
    if (arena->failed)
        return;

    flow->run.random = (Random){setup->seed};
    flow->run.presses[PRESS_ARROWS].at = box_point(flow->world, vec2(0.5f, 0.5f));
    for (int i = 0; i < FLOW_WANDERERS; i++)
        flow->run.wanderers[i].wait = 0.35f * i;
    if (setup->scene->begin)
        setup->scene->begin(flow, setup);
    flow->stage = placement_stage(&flow->text, flow->world);
    follow_scenery(flow);
}

static void refit(void *state, const void *old_state)
{
    Flow *flow = state;
    const Flow *old = old_state;
    flow->run = old->run;
    for (int i = 0; i < PRESS_COUNT; i++) {
        Press *press = &flow->run.presses[i];
        press->at = box_point(flow->world, box_unit(old->world, press->at));
    }
    follow_scenery(flow);
    momentum_resample(&flow->fluid, &old->fluid);
}

/* Without the kick, a tap would be over before the fluid had moved. */
static void begin_press(const Flow *flow, Press *press, float strength)
{
    press->level = 0;
    press->kick = strength * (float)(flow->params[KICK] * flow->params[PRESSURE]);
}

/* A press that moves has less time to act on any one place, so it presses harder. */
static void hold_press(const Flow *flow, Press *press, Vec2 at, float strength, float speed)
{
    const float fastest = 3;
    press->at = box_clamp(flow->world, at);
    press->goal = strength * (1 + WAKE * minf(speed, fastest));
    press->held = true;
}

static void obey_hand(Flow *flow, Hand hand)
{
    if (!hand.down || (hand.tool != TOOL_PRESS && hand.tool != TOOL_SUCK))
        return;
    const float sign = hand.tool == TOOL_SUCK ? -1 : 1;
    Press *press = &flow->run.presses[PRESS_HAND];
    if (hand.began)
        begin_press(flow, press, sign);
    hold_press(flow, press, hand.at, sign, vec2_length(hand.velocity));
    press->radius =
        (float)flow->params[RADIUS] * sqrtf(hand.radius / (USUAL_BRUSH * flow->world.hi.y));
    flow->run.presses[PRESS_ARROWS].at = press->at;
}

static void obey_arrows(Flow *flow, Vec2 arrows)
{
    if (arrows.x == 0 && arrows.y == 0)
        return;
    Press *press = &flow->run.presses[PRESS_ARROWS];
    const Vec2 velocity = vec2_scale(arrows, ARROW_SPEED);
    if (press->goal == 0)
        begin_press(flow, press, 0.7f);
    hold_press(flow, press, vec2_add(press->at, vec2_scale(velocity, TICK)), 1,
               vec2_length(velocity));
    press->radius = (float)flow->params[RADIUS];
}

/* Adds a press to the pressure field, and ages it by a tick. It has to be held anew each tick. */
static void apply_press(Flow *flow, Press *press, Falloff *falloff)
{
    if (!press->held)
        press->goal = 0;
    const float goal = press->goal * (float)flow->params[PRESSURE];
    const float seconds = press->held ? RISE_SECONDS : FALL_SECONDS;
    press->level = lerp(goal, press->level, expf(-TICK / seconds));
    press->kick *= expf(-TICK / KICK_SECONDS);
    press->held = false;
    if (fabsf(press->level) + fabsf(press->kick) < FAINTEST_PRESSURE && goal == 0) {
        press->level = press->kick = 0;
        return;
    }
    if (falloff->radius != press->radius || vec2_distance(falloff->at, press->at) > 0) {
        *falloff = (Falloff){falloff->shape, press->at, press->radius};
        momentum_falloff(&flow->fluid, press->at, press->radius, falloff->shape);
    }
    momentum_add_pressure(&flow->fluid, falloff->shape, press->level + press->kick);
}

static bool is_pressed(const Flow *flow)
{
    for (int i = 0; i < PRESS_COUNT; i++)
        if (flow->run.presses[i].level != 0 || flow->run.presses[i].kick != 0)
            return true;
    return false;
}

static bool at_rest(const void *state)
{
    const Flow *flow = state;
    return flow->fluid.fastest == 0 && !is_pressed(flow);
}

static int step(void *state, const Controls *controls)
{
    Flow *flow = state;
    follow_scenery(flow);
    obey_hand(flow, controls->hand);
    obey_arrows(flow, controls->arrows);
    grid_fill(flow->fluid.pressure, 0);
    for (int i = 0; i < PRESS_COUNT; i++)
        apply_press(flow, &flow->run.presses[i], &flow->falloffs[i]);

    const double *param = flow->params;
    const MomentumFluid fluid = {(float)param[VISCOSITY], (float)param[DENSITY],
                                 (float)param[DAMPING]};
    const int steps = momentum_advance(&flow->fluid, fluid, TICK);
    if (flow->fluid.fastest < FAINTEST_SPEED && !is_pressed(flow))
        momentum_stop(&flow->fluid);
    return steps;
}

/* Of a few random places, the one where the fluid is stillest, so that rings meet rather than
 * pile up. */
static Vec2 quiet_place(Flow *flow)
{
    enum { TRIES = 4 };
    Random *random = &flow->run.random;
    Vec2 best = {0};
    float least = INFINITY;
    for (int i = 0; i < TRIES; i++) {
        const float across = random_between(random, 0.1f, 0.9f);
        const Vec2 unit = {across, random_between(random, 0.15f, 0.85f)};
        const Vec2 velocity = {grid_sample(flow->fluid.u, unit), grid_sample(flow->fluid.v, unit)};
        /* Inside a drawing it may be still only because it is shut in. */
        const bool in_drawing = box_contains(flow->text.where, box_point(flow->world, unit));
        const float bustle = vec2_length(velocity) + (in_drawing ? 0.2f : 0) +
                             (1 - grid_sample(flow->fluid.open, unit));
        if (bustle < least) {
            least = bustle;
            best = unit;
        }
    }
    return box_point(flow->world, best);
}

static void land_wanderer(Flow *flow, int index)
{
    static const struct {
        float shortest, longest; /* holds, in seconds */
        float smallest, largest; /* radii, as parts of the parameter */
        float kick, pressure, speed;
    } habits[FLOW_WANDERERS] = {
        {0.02f, 0.15f, 0.6f, 0.8f, 1.3f, 1, 0},   /* a great ring */
        {0.02f, 0.1f, 0.3f, 0.5f, 1.1f, 1, 0},    /* small rings */
        {2, 3.5f, 0.3f, 0.4f, 0.5f, 0.9f, 0.65f}, /* a wake */
        {0.02f, 0.1f, 0.3f, 0.5f, 1.1f, 1, 0},    /* more small rings */
        {1, 2, 0.5f, 0.7f, 0.7f, 0.4f, 0.12f},    /* a spring that drifts */
    };
    Random *random = &flow->run.random;
    Wanderer *wanderer = &flow->run.wanderers[index];
    Press *press = &flow->run.presses[index];
    wanderer->hold = random_between(random, habits[index].shortest, habits[index].longest);
    /* Walls soon absorb a ring, so among them the next comes sooner. */
    wanderer->wait = random_between(random, 1.2f, 3) * (flow->has_walls ? 0.6f : 1);
    /* Among walls it stays put, since each move would have to measure the way round them. */
    wanderer->speed = flow->has_walls ? 0 : habits[index].speed;
    wanderer->strength = habits[index].pressure;
    wanderer->turn = random_between(random, -1.5f, 1.5f);
    press->at = quiet_place(flow);
    const Vec2 inward = vec2_sub(box_point(flow->world, vec2(0.5f, 0.5f)), press->at);
    wanderer->heading = atan2f(inward.y, inward.x) - wanderer->turn * wanderer->hold / 2;
    press->radius = (float)flow->params[RADIUS] *
                    random_between(random, habits[index].smallest, habits[index].largest);
    begin_press(flow, press, habits[index].kick);
}

static void autopilot(void *state, Controls *controls)
{
    (void)controls;
    Flow *flow = state;
    for (int i = 0; i < FLOW_WANDERERS; i++) {
        Wanderer *wanderer = &flow->run.wanderers[i];
        Press *press = &flow->run.presses[i];
        if (wanderer->hold <= 0) {
            wanderer->wait -= TICK;
            if (wanderer->wait > 0)
                continue;
            land_wanderer(flow, i);
        }
        wanderer->hold -= TICK;
        wanderer->heading += wanderer->turn * TICK;
        const Vec2 move = vec2_polar(wanderer->speed * TICK, wanderer->heading);
        hold_press(flow, press, vec2_add(press->at, move), wanderer->strength, wanderer->speed);
    }
}

static double probe_max_speed(const void *state)
{
    return momentum_max_speed(&((const Flow *)state)->fluid);
}

static double probe_kinetic(const void *state)
{
    return ((const Flow *)state)->params[DENSITY] * momentum_kinetic(&((const Flow *)state)->fluid);
}

static const Tool tools[] = {
    [TOOL_PRESS] = {"press", "raise the pressure"},
    [TOOL_SUCK] = {"suck", "lower the pressure"},
    [TOOL_WALL] = TOOLS_WALL(tools_wall),
    [TOOL_ERASE] = TOOLS_ERASE("erase walls", tools_erase, .sturdy = true),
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

const Mode mode_flow = {
    .name = "flow",
    .help = "Navier-Stokes momentum under the pressure of your finger",
    .arrows_help = "move and press",
    .tick = 1.0 / TICKS_PER_SECOND,
    .file_scene = &flow_file_scene,
    .grid_min = {4, 4},
    .grid_max = {400, MOST_NODES_PER_HEIGHT},
    .state_size = sizeof(Flow),
    .world = MEMBER(Flow, world),
    .stage = MEMBER(Flow, stage),
    MODE_TABLES(flow_scenes, flow_views),
    .right_tool = TOOL_SUCK,
    .create = create,
    .refit = refit,
    .carry_on = refit,
    .step = step,
    .autopilot = autopilot,
    .at_rest = at_rest,
};
