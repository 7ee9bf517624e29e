/* The pool mode: its tables, its tools and its tick. Water or jelly, made of a mass-spring lattice,
 * sloshes in a basin that tilts and shakes (see physics/basin.c). Units are SI, and the world is
 * one metre high, with its origin in the middle. The lattice is simulated in the basin's frame, and
 * its last row of nodes is the surface. Angles are anticlockwise. A BasinSpec holds the constants
 * of one scene's basin. */
#include "state.h"

/* Indices of the tools. */
enum { TOOL_TILT, TOOL_POKE };

static const float REST_SPEED = 0.002f; /* m/s for a node, rad/s for the basin; slower is still */
static const float TILT_RESPONSE_RATE = 9;    /* 1/s at which the angle follows its target */
static const float ORIGIN_RESPONSE_RATE = 16; /* 1/s at which the position follows its target */
static const float ARROW_TILT_RATE = 2.2f; /* multiples of max_tilt a second, under a held arrow */
static const float ARROW_TILT_STEP = 0.3f; /* multiples of max_tilt that a key press adds at once */
static const float SHAKE_AMPLITUDE = 0.05f, SHAKE_FREQUENCY = 8; /* m, rad/s */
static const float POKE_DEPTH = 0.13f;     /* m that a held poke pushes the surface down */
static const float POKE_SPEED = 1.3f;      /* m/s that the start of a poke gives the water */
static const float POKE_DRAG_RATE = 12;    /* 1/s at which nodes take on the pointer's velocity */
static const float HEXAGON_RADIUS = 0.47f; /* m from the centre to a corner */
static const int WARM_UP_TICKS = POOL_TICKS_PER_SECOND / 2;

/* Advances a critically damped spring, whose natural frequency is `rate`, by one tick. */
static void follow_target(SmoothedValue *smoothed, float target, float rate)
{
    smoothed->acceleration = rate * (rate * (target - smoothed->value) - 2 * smoothed->velocity);
    smoothed->velocity += smoothed->acceleration * POOL_TICK_SECONDS;
    smoothed->value += smoothed->velocity * POOL_TICK_SECONDS;
}

/* Tilts and shakes the basin for one tick. The side that the pointer is on,
 * or that the arrow points to, goes down. arrow_axes is the arrow keys as a joystick, from -1 to 1,
 * and arrow_impulse is nonzero only at a fresh press. origin_x and origin_y are the basin's
 * position in the world. It moves sideways like a cradle, by shift_per_radian metres for each
 * radian of tilt. */
static void move_basin(Pool *pool, const Controls *controls)
{
    /* The pointer gives the full tilt at this fraction of the way from the centre to the edge. */
    const float full_tilt_x = 0.8f;
    const float sideways_shake = 1.5f; /* relative to the vertical movement */
    const float rise_knee = 0.25f;     /* the tilt fraction at which the rise's curve straightens */
    PoolRunState *run = &pool->run_state;
    const float max_tilt = pool->spec->max_tilt;
    if (controls->pointer.down && controls->pointer.tool == TOOL_TILT)
        run->target_angle =
            -max_tilt * controls->pointer.position.x / (full_tilt_x * pool->world.hi.x);
    run->target_angle -= controls->arrow_axes.x * ARROW_TILT_RATE * max_tilt * POOL_TICK_SECONDS;
    run->target_angle -= controls->arrow_impulse.x * ARROW_TILT_STEP * max_tilt;
    run->target_angle = clampf(run->target_angle, -max_tilt, max_tilt);
    follow_target(&run->angle, run->target_angle, TILT_RESPONSE_RATE);

    const float phase =
        (float)fmod((double)run->ticks * SHAKE_FREQUENCY / POOL_TICKS_PER_SECOND, 2 * PI);
    const float shake = SHAKE_AMPLITUDE * controls->arrow_axes.y;
    follow_target(&run->origin_x,
                  sideways_shake * shake * sinf(phase) -
                      pool->spec->shift_per_radian * run->angle.value,
                  ORIGIN_RESPONSE_RATE);
    /* The basin rises as it tilts, to keep its low corner in view. The rise uses the tilt a moment
     * ahead, to make up for the lag of follow_target. It is quadratic in a small tilt, and linear
     * in a large one. */
    const float tilt_fraction =
        fabsf(run->angle.value + 2 * run->angle.velocity / ORIGIN_RESPONSE_RATE) / max_tilt;
    const float rise = pool->spec->rise_at_max_tilt * (1 + rise_knee) * tilt_fraction *
                       tilt_fraction / (rise_knee + tilt_fraction);
    follow_target(&run->origin_y, shake + rise, ORIGIN_RESPONSE_RATE);
}

static float gaussian(float distance, float radius)
{
    return expf(-distance * distance / (radius * radius));
}

/* A poke presses on the surface above or below the pointer, and drags the nodes near the
 * pointer. */
static void apply_poke(Pool *pool, const Pointer *pointer)
{
    const float min_radius = 0.05f;  /* m */
    const float jelly_gravity = 6;   /* m/s^2, to scale the poke; jelly has none of its own */
    const float splash_speed = 1.5f; /* m/s */
    const int splash_drops = 16;
    const int ticks_per_bubble = 3;
    const Lattice *lattice = &pool->basin.lattice;
    const Vec2 centre = box_clamp(lattice->bounds, pool_world_to_basin(pool, pointer->position));
    const Vec2 velocity = vec2_clamp_length(
        vec2_rotate(pointer->velocity, -pool->run_state.angle.value), POOL_MAX_NODE_SPEED);
    const float radius = min_radius + pointer->radius;
    const bool is_jelly = pool->basin.contents == BASIN_JELLY;
    const float gravity = is_jelly ? jelly_gravity : (float)pool->params[POOL_GRAVITY];
    /* This is a pressure divided by the density, in m^2/s^2. */
    const float pressure = gravity * POKE_DEPTH +
                           (pointer->just_pressed ? POKE_SPEED * radius / POOL_TICK_SECONDS : 0);
    for (int node = 0; node < lattice->node_count; node++) {
        const Vec2 position = vec3_array_get_xy(lattice->position, node);
        const Vec2 relative_velocity =
            vec2_sub(velocity, vec3_array_get_xy(lattice->velocity, node));
        const float weight = gaussian(vec2_distance(position, centre), radius);
        vec3_array_add_xy(lattice->external_accel, node,
                          vec2_scale(relative_velocity, POKE_DRAG_RATE * weight));
        /* The pressure acts on the top row, whose nodes carry half a row's mass. */
        if (node >= lattice->node_count - lattice->size.w)
            lattice->external_accel.y[node] -=
                pressure * gaussian(position.x - centre.x, radius) * 2 / pool->basin.node_spacing.y;
    }
    if (is_jelly)
        return;
    if (pointer->just_pressed)
        pool_splash(pool, centre.x, splash_speed, splash_drops);
    if (pool->run_state.ticks % ticks_per_bubble == 0)
        pool_spawn_bubble(pool, centre);
}

static int step(void *state, const Controls *controls)
{
    Pool *pool = state;
    PoolRunState *run = &pool->run_state;
    Basin *basin = &pool->basin;
    move_basin(pool, controls);
    const BasinMotion motion = pool_basin_motion(pool);
    basin->lattice.material = pool_material_from_params(pool);
    basin_apply_motion(basin, motion);
    if (controls->pointer.down && controls->pointer.tool == TOOL_POKE)
        apply_poke(pool, &controls->pointer);
    basin_apply_viscosity(basin, (float)pool->params[POOL_VISCOSITY], POOL_TICK_SECONDS);
    const int substeps = basin_step(basin, POOL_TICK_SECONDS);
    /* The effects are the spray and the bubbles. */
    const bool effects_moving =
        basin->contents == BASIN_WATER && pool_update_effects(pool, motion.effective_gravity);
    const bool still = !effects_moving && fabsf(run->angle.velocity) < REST_SPEED &&
                       lattice_max_speed(&basin->lattice) < REST_SPEED;
    run->still_ticks = still ? min_int(run->still_ticks + 1, POOL_TICKS_PER_SECOND) : 0;
    run->ticks++;
    return substeps;
}

static bool at_rest(const void *state)
{
    return ((const Pool *)state)->run_state.still_ticks == POOL_TICKS_PER_SECOND;
}

/* Rocks the basin about a slowly wandering tilt (the bias), with a varying amplitude, and pokes it
 * every few seconds. Tilts here are fractions of max_tilt. */
static void autopilot(void *state, Controls *controls)
{
    const float mean_amplitude = 0.36f;
    /* The amplitude and the bias each vary with 2D noise, which is read along a line of constant y.
     * Each has a gain, a time between peaks and dips, and a y of its own. */
    const float amplitude_noise = 0.4f, amplitude_seconds = 7, amplitude_noise_y = 0;
    const float bias_noise = 0.6f, bias_seconds = 5, bias_noise_y = 4;
    /* The bias also swings as a cosine, with this amplitude. */
    const float bias_swing = 0.42f;
    const double bias_frequency = 0.4; /* rad/s */
    const float blend = 0.2f;          /* fraction of the way to the target in each tick */
    const float poke_range = 0.7f;     /* fraction of the basin's width */
    const float poke_y = 0.4f;         /* m */
    const float poke_radius = 0.045f;  /* m */
    enum {
        FIRST_POKE_TICK = POOL_TICKS_PER_SECOND,
        POKE_INTERVAL_TICKS = 13 * POOL_TICKS_PER_SECOND / 4,
        POKE_TICKS = POOL_TICKS_PER_SECOND / 6
    };
    Pool *pool = state;
    PoolRunState *run = &pool->run_state;
    const BasinSpec *spec = pool->spec;
    const double time = (double)run->ticks / POOL_TICKS_PER_SECOND;
    const float amplitude =
        mean_amplitude + amplitude_noise * random_noise(pool->noise_seed, time / amplitude_seconds,
                                                        amplitude_noise_y);
    const float bias =
        bias_noise * random_noise(pool->noise_seed, time / bias_seconds, bias_noise_y) +
        bias_swing * (float)cos(bias_frequency * time);
    const float target =
        spec->max_tilt * (bias + amplitude * (float)sin(spec->rocking_frequency * time));
    run->target_angle = lerp(run->target_angle, target, blend);

    if (run->ticks % POKE_INTERVAL_TICKS == FIRST_POKE_TICK) {
        const Vec2 position = {
            random_between(&run->random, -poke_range, poke_range) * spec->interior.hi.x, poke_y};
        /* A gesture is a stroke along a Bezier curve. This one stays at one point. */
        run->autopilot_gesture = (Gesture){.tool = TOOL_POKE,
                                           .from = position,
                                           .control_point = position,
                                           .to = position,
                                           .stroke_ticks = POKE_TICKS,
                                           .brush_radius = poke_radius};
    }
    gesture_step(&run->autopilot_gesture, &controls->pointer);
}

/* Lists the corners of the visible walls, anticlockwise from the top left. The hexagon's are at 150
 * degrees and every 60 degrees after that. */
static void compute_outline(Pool *pool)
{
    static const Vec2 box_corners[] = {{0, 1}, {0, 0}, {1, 0}, {1, 1}};
    const bool is_hexagon = pool->spec->is_hexagonal;
    pool->corner_count = is_hexagon ? POOL_MAX_CORNERS : COUNT(box_corners);
    for (int i = 0; i < pool->corner_count; i++)
        pool->wall_corners[i] = is_hexagon ? vec2_polar(HEXAGON_RADIUS, PI_F * (5 + 2 * i) / 6)
                                           : box_point(pool->basin.lattice.bounds, box_corners[i]);
}

/* Runs a long poke left of the centre, so that the first frame has a wave in it. */
static void warm_up(Pool *pool)
{
    for (int tick = 0; tick < WARM_UP_TICKS; tick++) {
        const Pointer pointer = {.down = tick < WARM_UP_TICKS / 2,
                                 .tool = TOOL_POKE,
                                 .position = {-0.25f, 0.4f},
                                 .radius = 0.1f};
        step(pool, &(Controls){.pointer = pointer});
    }
}

static void create(void *state, const Setup *setup)
{
    Pool *pool = state;
    Arena *arena = setup->arena;
    const BasinSpec *spec = setup->scene->data;
    const bool has_grid_option = setup->requested_grid.w > 0;
    const Size nodes = has_grid_option ? setup->requested_grid : spec->lattice_size;
    const float depth = (float)setup->params[POOL_DEPTH] * box_size(spec->interior).y;
    *pool = (Pool){.params = setup->params,
                   .spec = spec,
                   .world = {{-spec->world_width / 2, -0.5f}, {spec->world_width / 2, 0.5f}},
                   .basin = basin_create(arena, spec->contents, nodes, spec->interior, depth),
                   .run_state.random = {setup->seed},
                   .spray_and_bubbles = fx_create_pool(arena, POOL_MAX_PARTICLES),
                   .world_positions = ARENA_NEW(arena, Vec2, nodes.w * nodes.h),
                   .sunlight = sunlight_create(arena, spec->interior, /* world_height */ 1)};
    if (arena->failed)
        return;
    pool->noise_seed = random_next(&pool->run_state.random);
    pool->basin.lattice.material = pool_material_from_params(pool);
    compute_outline(pool);
    pool_place_duck(pool);
    if (!setup->skip_warm_up)
        warm_up(pool);
}

/* The simulation does not depend on the window, so it is simply copied. */
static void transfer_on_resize(void *state, const void *old_state)
{
    Pool *pool = state;
    const Pool *old = old_state;
    lattice_copy(&pool->basin.lattice, &old->basin.lattice);
    pool->run_state = old->run_state;
    fx_transfer(&pool->spray_and_bubbles, &old->spray_and_bubbles,
                /* scale */ vec2(1, 1));
}

/* A Pool begins with its Basin, which begins with its Lattice, so the probes below use the state as
 * any of the three. */

static double read_potential(const void *state)
{
    const Pool *pool = state;
    return lattice_potential_energy(&pool->basin.lattice, pool_gravity_in_basin_frame(state));
}

static double read_escaped(const void *state)
{
    return basin_count_escaped_nodes(state);
}

static double read_folded(const void *state)
{
    return basin_count_inverted_cells(state);
}

static double read_area(const void *state)
{
    return basin_area(state);
}

static double read_tilt(const void *state)
{
    return ((const Pool *)state)->run_state.angle.value * 180 / PI;
}

static double read_gauge(const void *state)
{
    const Box interior = ((const Pool *)state)->basin.lattice.bounds;
    return basin_surface_height(state, interior.lo.x) - interior.lo.y;
}

static double read_unevenness(const void *state)
{
    const Lattice *lattice = state;
    float lowest = INFINITY, highest = -INFINITY;
    for (int node = lattice->node_count - lattice->size.w; node < lattice->node_count; node++) {
        const float height =
            pool_basin_to_world(state, vec3_array_get_xy(lattice->position, node)).y;
        lowest = minf(lowest, height);
        highest = maxf(highest, height);
    }
    return highest - lowest;
}

/* clang-format off */
/* Columns: name, unit, help, default, minimum, maximum, step. */
static const Param params[] = {
    [POOL_STIFFNESS] = {"stiffness", "N/m", "force of a spring for each metre of stretch",
        0.003, 0.001, 20, 1.5, PARAM_LOGARITHMIC},
    [POOL_DAMPING] = {"damping", "1/s", "how fast motion dies away", 0.5, 0, 10, 0.1},
    [POOL_REST] = {"rest", "", "a spring's rest length, relative to its starting length",
        1, 0.5, 1.3, 0.05},
    [POOL_MASS] = {"mass", "kg", "of all that is in the basin",
        1, 0.1, 10, 1.25, PARAM_LOGARITHMIC},
    [POOL_GRAVITY] = {"gravity", "m/s^2", "downward; the picture is one metre high", 4, 0, 10, 0.5},
    [POOL_VISCOSITY] = {"viscosity", "1/s", "how fast neighbouring nodes reach the same velocity",
        2.5, 0, 10, 0.5},
    [POOL_BEND] = {"bend", "N/m", "stiffness of rows and columns against bending",
        0.25, 0, 5, 0.05},
    [POOL_DEPTH] = {"depth", "", "how full the basin is", 0.5, 0.2, 0.8, 0.05,
        .restarts_scene = true},
};
/* clang-format on */

static const Tool tools[] = {
    [TOOL_TILT] = {"tilt", "tilt the basin", .hides_brush = true},
    [TOOL_POKE] = {"poke", "poke and stir"},
};

static const Probe probes[] = {
    {"kinetic", "energy of motion within the basin, J", mesh_kinetic_energy},
    {"potential", "energy of the springs and of height, J", read_potential},
    {"max_strain", "largest change in a spring's length, over its rest length", mesh_max_strain},
    {"escaped", "nodes outside the basin", read_escaped, .hidden_at_zero = true},
    {"folded", "cells with a corner turned inside out", read_folded, .hidden_at_zero = true},
    {"area", "of all the cells, m^2", read_area},
    {"tilt", "of the basin, degrees anticlockwise", read_tilt},
    {"gauge", "height of the surface along the left wall, m", read_gauge},
    {"unevenness", "from the lowest point of the surface to the highest, m", read_unevenness},
};

static const Field fields[] = {
    {"strain", "at each node, that of its most strained spring", mesh_emit_strain},
};

const Mode mode_pool = {
    .name = "pool",
    .help = "a lattice of springs that sloshes in a tilting basin",
    .arrows_help = "tilt, shake",
    .tick_seconds = 1.0 / POOL_TICKS_PER_SECOND,
    .grid_min = {3, 2},
    .grid_max = {POOL_MAX_COLUMNS, 25},
    .state_size = sizeof(Pool),
    .world = MEMBER(Pool, world),
    MODE_TABLES(pool_scenes, pool_views, tools, params, probes, fields),
    .right_button_tool = TOOL_POKE,
    .create = create,
    .transfer_on_resize = transfer_on_resize,
    .step = step,
    .autopilot = autopilot,
    .is_at_rest = at_rest,
};
