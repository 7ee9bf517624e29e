/* Liquid that splashes, in a closed tank: its tools, gravity, foam and coming to rest. */
#include "state.h"

static const float CELLS_PER_ROW = 3;
enum { FEWEST_CELLS = 16, MOST_SUBSTEPS = 16, WARM_UP_TICKS = 24 };

/* The cap on cells rises between these with the window, to keep one for each half block. */
enum { MODEST_CELLS = 11000, MOST_CELLS = 18000 };

static const float FASTEST = 6;       /* heights a second */
static const float ARROW_TILT = 0.8f; /* radians at a full arrow */
static const float TURN_TIME = 0.7f;  /* seconds to turn gravity over */
static const float STIR_GRIP = 40;    /* per second */
static const float STIR_FASTEST = 3;  /* heights a second */
static const float POUR_SPEED = 0.7f; /* heights a second */

/* Speeds in heights a second. */
static const float STILL = 0.002f;  /* root mean square, below which nothing is seen to move */
static const float DRIPPING = 0.1f; /* but for a single drop that is faster than this */

static const float MOST_DRAG = 1.5f;     /* per second; more would delay finding the level */
static const float UNREST_MEMORY = 1.5f; /* seconds; longer than a slosh stands at its turn */
static const float SLEEP_AFTER = 1;      /* seconds */

static const Param params[] = {
    [GRAVITY] = {"gravity", "heights/s^2", "how hard the liquid falls", 2.5, 0, 20, 0.25},
    [TILT] = {"tilt", "degrees", "turns gravity to the right", 0, -180, 180, 5},
    [VISCOSITY] = {"viscosity", "1/s", "how fast neighbouring particles share their speed", 4, 0,
                   100, 2},
    [FRICTION] = {"friction", "1/s", "slows deep liquid, as a third dimension would", 0, 0, 20,
                  0.5},
    [SETTLE] = {"settle", "s", "left alone, friction grows and stills it in about this time", 40,
                10, 1000, 1.25, PARAM_RATIO},
    [FLOW] = {"flow", "", "opens the scene's tap or jet, where it has one", 1, 0, 2, 0.1},
    [WIDTH] = {"width", "heights", "of the column in dam", 0.5, 0.05, 2, 0.05, .restarts = true},
    [HEIGHT] = {"height", "heights", "of the column in dam", 0.8, 0.05, 1, 0.05, .restarts = true},
    [DEPTH] = {"depth", "heights", "of the liquid in waves and slosh", 0.4, 0.05, 0.9, 0.05,
               .restarts = true},
    [AMPLITUDE] = {"amplitude", "heights", "of the standing wave in slosh", 0.08, 0, 0.3, 0.01,
                   .restarts = true},
};

static bool at_rest(const void *state)
{
    const Liquid *liquid = state;
    return liquid->run.quiet >= SLEEP_AFTER;
}

static void redrawn(void *state)
{
    Liquid *liquid = state;
    if (liquid->scenery.changed)
        flip_set_walls(&liquid->flip, &liquid->scenery);
    liquid->scenery.changed = false;
    flip_survey(&liquid->flip);
    liquid_wake(liquid);
}

static void erase(void *state, const Hand *hand)
{
    Liquid *liquid = state;
    tools_erase(state, hand);
    flip_remove(&liquid->flip, liquid_to_cells(liquid, hand->from),
                liquid_to_cells(liquid, hand->at), hand->nib.y * liquid->scale);
}

static void begin_pouring(void *state, const Hand *hand)
{
    (void)hand;
    ((Liquid *)state)->poured = true;
}

/* Left and right tilt gravity while they are held. Up turns it over, and down turns it back;
 * pressed again, each makes the liquid heavier for a moment. */
static void steer_gravity(Liquid *liquid, const Controls *controls)
{
    struct LiquidRun *run = &liquid->run;
    if (controls->tapped[ARROW_UP] != controls->tapped[ARROW_DOWN])
        run->overturned = controls->tapped[ARROW_UP];
    run->turned =
        saturate(run->turned + (run->overturned ? 1 : -1) * (float)LIQUID_TICK / TURN_TIME);
    const float turn = PI_F * smoothstep(0, 1, run->turned), upright = cosf(turn);
    const float angle =
        liquid_param(liquid, TILT) * PI_F / 180 + turn + ARROW_TILT * controls->arrows.x * upright;
    const float strength =
        liquid_param(liquid, GRAVITY) * (1 + maxf(-controls->arrows.y * upright, 0));
    const Vec2 gravity = vec2(strength * sinf(angle), -strength * cosf(angle));
    if (gravity.x != run->gravity.x || gravity.y != run->gravity.y)
        liquid_wake(liquid);
    run->gravity = gravity;
}

static void use_hand(Liquid *liquid, const Hand *hand)
{
    const Vec2 motion = vec2_limit(hand->velocity, STIR_FASTEST);
    if (hand->tool == TOOL_STIR) {
        /* A press alone flicks the liquid up, so that a click is answered too. */
        const Vec2 flick = vec2_scale(liquid_downward(liquid), -STIR_FASTEST);
        liquid->paddle =
            (Paddle){hand->at, hand->began ? flick : motion, 2.5f * hand->radius, STIR_GRIP};
        liquid->shown = liquid->paddle;
        liquid_sprinkle(liquid, hand->at, vec2_scale(motion, 0.5f), hand->began ? 40 : 2);
    } else if (hand->tool == TOOL_POUR) {
        liquid->pour.at = hand->at;
        liquid->pour.width = 2 * hand->radius;
        liquid->pour.velocity =
            vec2_add(vec2_scale(liquid_downward(liquid), POUR_SPEED), vec2_scale(motion, 0.3f));
        liquid->pour.owed += hand->began ? hand->radius * liquid->scale : 0;
        liquid_spout(liquid, &liquid->pour, 1);
    }
    liquid_wake(liquid);
}

/* None at first, so that splashes and experiments are left as they are. By the time `settle` it has
 * taken a wave down to 1/150 of its height. */
static float settling_drag(const Liquid *liquid)
{
    const float settle = liquid_param(liquid, SETTLE), part = liquid->run.alone / settle;
    return minf(30 * part * part / settle, MOST_DRAG);
}

/* In a plane, a stream that falls into a pool cannot spread, and digs it out to the floor. */
static void apply_friction(Liquid *liquid)
{
    const float keep = expf(-liquid_param(liquid, FRICTION) * (float)LIQUID_TICK);
    for (int i = 0; keep < 1 && i < liquid->flip.count; i++) {
        Particle *particle = &liquid->flip.particles[i];
        if (liquid_fullness(liquid, particle->at) > BURIED)
            particle->velocity = vec2_scale(particle->velocity, keep);
    }
}

static int advance(Liquid *liquid)
{
    const float scale = liquid->scale;
    const Paddle paddle = liquid->paddle;
    const FlipForces forces = {
        .gravity = vec2_scale(liquid->run.gravity, scale),
        .viscosity = liquid_param(liquid, VISCOSITY),
        .drag = settling_drag(liquid),
        .fastest = FASTEST * scale,
        .paddle = {vec2_scale(paddle.at, scale), vec2_scale(paddle.velocity, scale),
                   paddle.radius * scale, paddle.grip},
    };
    const float wanted = (float)LIQUID_TICK / flip_longest_step(&liquid->flip, forces.gravity);
    const int steps = (int)clampf(ceilf(wanted), 1, MOST_SUBSTEPS);
    for (int i = 0; i < steps; i++)
        flip_step(&liquid->flip, &forces, (float)LIQUID_TICK / steps);
    liquid->paddle.grip = 0;
    return steps;
}

static void measure_unrest(Liquid *liquid)
{
    const Flip *flip = &liquid->flip;
    const float per_cell = 1 / liquid->scale;
    float sum = 0, highest = 0;
    for (int i = 0; i < flip->count; i++) {
        const float squared = vec2_dot(flip->particles[i].velocity, flip->particles[i].velocity);
        sum += squared;
        highest = maxf(highest, squared);
    }
    struct LiquidRun *run = &liquid->run;
    run->unrest = maxf(run->unrest * expf(-(float)LIQUID_TICK / UNREST_MEMORY),
                       sqrtf(sum / max_int(flip->count, 1)) * per_cell);
    const bool still = run->unrest < STILL && sqrtf(highest) * per_cell < DRIPPING &&
                       vec2_length(run->ball.velocity) < DRIPPING && liquid->froth.count == 0;
    run->alone += (float)LIQUID_TICK;
    run->quiet = still ? run->quiet + (float)LIQUID_TICK : 0;
}

static void halt(Flip *flip)
{
    for (int i = 0; i < flip->count; i++)
        flip->particles[i].velocity = vec2(0, 0);
    flip_survey(flip);
}

static int step(void *state, const Controls *controls)
{
    Liquid *liquid = state;
    liquid->run.time += LIQUID_TICK;
    steer_gravity(liquid, controls);
    liquid_melt(liquid, !liquid->piloted);
    liquid->piloted = false;
    liquid->shown.radius = 0;
    if (controls->hand.down)
        use_hand(liquid, &controls->hand);
    if (liquid_plumb(liquid) || liquid->paddle.grip > 0)
        liquid_wake(liquid);
    if (at_rest(liquid))
        return 0;
    liquid_move_ball(liquid);
    apply_friction(liquid);
    const int steps = advance(liquid);
    liquid_froth(liquid);
    measure_unrest(liquid);
    if (at_rest(liquid))
        halt(&liquid->flip);
    return steps;
}

static void *create(Arena *arena, const Setup *setup)
{
    Liquid *liquid = ARENA_NEW(arena, Liquid, 1);
    if (!liquid)
        return NULL;
    const int half_blocks = 2 * setup->window.cells.w * setup->window.cells.h;
    const Size size = grids_fit(setup, CELLS_PER_ROW, FEWEST_CELLS,
                                clamp_int(half_blocks, MODEST_CELLS, MOST_CELLS));
    const Box world = box_sized((float)size.w / size.h, 1);
    *liquid = (Liquid){.scene = setup->scene,
                       .drawing = setup->drawing,
                       .params = setup->params,
                       .world = world,
                       .stage = world,
                       .scale = size.h,
                       .flip = flip_create(arena, size),
                       .scenery = scenery_create(arena, world, size),
                       .canvas = {grid_create(arena, size), grid_create(arena, size),
                                  grid_create(arena, size), grid_create(arena, size),
                                  ARENA_NEW(arena, uint8_t, size.w * size.h)},
                       .winds = ARENA_NEW(arena, Wind, size.w),
                       .random = {setup->seed}};
    if (arena->failed)
        return NULL;
    const Controls untouched = {0};
    steer_gravity(liquid, &untouched);
    liquid->seed = random_next(&liquid->random);
    if (setup->scene->begin)
        setup->scene->begin(liquid, setup);
    if (arena->failed)
        return NULL;
    liquid->scenery.changed = false;
    flip_survey(&liquid->flip);
    /* So that the first picture shows a tap running. */
    if (liquid->tap_count > 0 && !setup->refitted && size.w * size.h <= MOST_CELLS + size.w)
        for (int tick = 0; tick < WARM_UP_TICKS; tick++)
            step(liquid, &untouched);
    return liquid;
}

static void refit(void *state, const void *old_state)
{
    Liquid *liquid = state;
    const Liquid *old = old_state;
    liquid->flip.count = 0;
    liquid->froth.count = 0;
    liquid->run = old->run;
    liquid->poured = old->poured;
    liquid->run.ball.at.x *= liquid->world.hi.x / old->world.hi.x;
    if (old->rest_shape.held > 0 && liquid->rest_shape.count > 0)
        liquid_hold(liquid, (float)old->rest_shape.held / old->rest_shape.count);
    liquid_transfer(liquid, old);
    flip_survey(&liquid->flip);
    liquid_wake(liquid);
}

static Box stage(const void *state)
{
    return ((const Liquid *)state)->stage;
}

static double read_volume(const void *state)
{
    const Liquid *liquid = state;
    const double held = (double)liquid->rest_shape.held / FLIP_PER_CELL;
    return (flip_volume(&liquid->flip) + held) / pow(liquid->scale, 2);
}

static double read_kinetic(const void *state)
{
    const Liquid *liquid = state;
    return flip_energy(&liquid->flip) / pow(liquid->scale, 4);
}

/* The end of the last stretch of liquid along the floor. */
static double read_front(const void *state)
{
    const Liquid *liquid = state;
    const float *floor = grid_row(liquid->flip.fullness, 0);
    for (int x = liquid->flip.size.w - 1; x >= 0; x--) {
        if (floor[x] <= FLIP_SURFACE)
            continue;
        const bool at_wall = x == liquid->flip.size.w - 1;
        const float beyond = at_wall ? 0.5f : (floor[x] - FLIP_SURFACE) / (floor[x] - floor[x + 1]);
        return (x + 0.5f + beyond) / liquid->scale;
    }
    return 0;
}

static double read_particles(const void *state)
{
    const Liquid *liquid = state;
    return liquid_count(liquid);
}

/* `offset` is where sample (0, 0) lies, in cells; `unit` turns the solver's values into ours.
 * There is no air in the model, so its samples are 0. */
static void emit(const Liquid *liquid, Sink sink, Grid grid, Vec2 offset, double unit)
{
    const double cell = 1.0 / liquid->scale;
    for (int y = 0; y < grid.h; y++) {
        for (int x = 0; x < grid.w; x++) {
            const Vec2 at = {x + offset.x, y + offset.y};
            const bool air =
                grid_lerp(liquid->flip.fullness, at.x - 0.5f, at.y - 0.5f) < FLIP_SURFACE / 2;
            sink.put(sink.context, at.x * cell, at.y * cell, air ? 0 : grid_row(grid, y)[x] * unit);
        }
    }
}

static void emit_u(const void *state, Sink sink)
{
    const Liquid *liquid = state;
    emit(liquid, sink, liquid->flip.u, vec2(0, 0.5f), 1.0 / liquid->scale);
}

static void emit_v(const void *state, Sink sink)
{
    const Liquid *liquid = state;
    emit(liquid, sink, liquid->flip.v, vec2(0.5f, 0), 1.0 / liquid->scale);
}

static void emit_pressure(const void *state, Sink sink)
{
    const Liquid *liquid = state;
    emit(liquid, sink, liquid->flip.pressure, vec2(0.5f, 0.5f), pow(liquid->scale, -2));
}

static void emit_fullness(const void *state, Sink sink)
{
    const Liquid *liquid = state;
    grids_emit(sink, liquid->flip.fullness, liquid->world);
}

static const View views[] = {
    {"water", "shaded by depth, with foam where it is fast", STYLE_FINE, &liquid_palette,
     liquid_draw_water, .dyed = true},
    {"particles", "the particles that carry it, coloured by speed", STYLE_BRAILLE,
     &liquid_speed_palette, liquid_draw_particles},
    {"pressure", "the pressure that keeps its volume", STYLE_FINE, &palette_rainbow,
     liquid_draw_pressure},
};

static const Tool tools[] = {
    [TOOL_STIR] = {"stir", "stir and splash"},
    [TOOL_POUR] = {"pour", "pour, up to 3/4 full", begin_pouring, EFFECT_MOVED},
    [TOOL_WALL] = TOOLS_WALL(tools_wall),
    [TOOL_ERASE] = TOOLS_ERASE("erase walls and liquid", erase, .sturdy = true),
};

static const Probe probes[] = {
    {"volume", "area of the liquid cells", read_volume},
    {"kinetic", "kinetic energy, at a density of 1", read_kinetic},
    {"front", "from the left wall to the tip of the liquid along the floor", read_front},
    {"particles", "how many; pouring stops at 3 for each open cell", read_particles},
};

static const Field fields[] = {
    {"u", "velocity to the right", emit_u},
    {"v", "velocity upward", emit_v},
    {"pressure", "pressure, at a density of 1", emit_pressure},
    {"fullness", "1 in the liquid, 0 in the air, 1/2 at the surface", emit_fullness},
};

const Mode mode_liquid = {
    .name = "liquid",
    .help = "water that splashes, pours and finds its level",
    .arrows_help = "tilt gravity, turn it over",
    .tick = LIQUID_TICK,
    .file_scene = &liquid_file_scene,
    .grid_min = {8, 8},
    .grid_max = {512, 512},
    MODE_TABLES(liquid_scenes),
    .right_tool = TOOL_POUR,
    .create = create,
    .refit = refit,
    .world = tools_world,
    .stage = stage,
    .step = step,
    .autopilot = liquid_autopilot,
    .at_rest = at_rest,
    .redrawn = redrawn,
    .describe = liquid_describe,
    .restore = liquid_restore,
};
