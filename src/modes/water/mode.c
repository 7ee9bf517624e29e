/* The water mode: its tables, its tools and its tick. The water is a row of columns, whose waves
 * come from physics/columns.c. Lengths are in tank units, in which the tank is 170 by 100 in any
 * window, and speeds are in those units a second, with y up. The world is the tank stretched
 * sideways to fill the window.
 *
 * A head is a pressure on the surface, given as a height of water. A sigma is the standard
 * deviation of the Gaussian patch of surface that something acts on. */
#include "state.h"

enum { TOOL_DROP, TOOL_PUSH, TOOL_SCOOP };

enum { MIN_COLUMNS = 24, MAX_COLUMNS = 600 };
/* A tick takes one step for this many columns, so waves cross any tank in the same time. */
enum { COLUMNS_PER_STEP = 24 };

static const float ARROW_TILT = 24; /* how far a held arrow raises the water at a wall */
static const float BIG_SPLASH_RADIUS = 7, BIG_SPLASH_SPEED = 200;
static const float DROP_INTERVAL_SECONDS = 0.09f; /* while the drop tool is held */
static const float REST_AMPLITUDE = 0.04f;        /* waves smaller than this count as still */

/* Columns: name, unit, help, default, minimum, maximum, step. The solver is stable even with
 * gravity and viscosity both at their maxima. */
static const Param params[] = {
    [WATER_GRAVITY] = {"gravity", "", "how hard a column is pulled to its neighbours' height", 0.2,
                       0.01, 0.38, 0.01},
    [WATER_VISCOSITY] = {"viscosity", "", "shear between columns, which smooths away ripples", 0.2,
                         0, 1, 0.05},
    [WATER_DAMPING] = {"damping", "", "the fraction of its speed that the water keeps each tick",
                       0.99, 0.5, 1, 0.002},
    [WATER_DEPTH] = {"depth", "%", "the starting level; rain drains back down to it", 48, 5, 85, 1,
                     .restarts_scene = true},
    [WATER_RAINFALL] = {"rain", "drops/s", "how hard the autopilot rains", 40, 0, 100, 5},
    [WATER_HARMONIC] = {"harmonic", "", "half wavelengths of the standing wave across the tank", 3,
                        1, 64, 1, PARAM_INTEGER, .restarts_scene = true},
    [WATER_AMPLITUDE] = {"amplitude", "%", "the height of the standing wave", 20, 0, 50, 1,
                         .restarts_scene = true},
};

static void create(void *state, const Setup *setup)
{
    Water *water = state;
    Arena *arena = setup->arena;
    const bool has_grid_option = setup->requested_grid.w > 0;
    const int count = has_grid_option ? setup->requested_grid.w
                                      : clamp_int(setup->window.cells.w, MIN_COLUMNS, MAX_COLUMNS);
    water->params = setup->params;
    water->scene = setup->scene;
    water->world_x_scale = setup->window.aspect * WATER_TANK_HEIGHT / WATER_TANK_WIDTH;
    water->steps_per_tick = (double)count / COLUMNS_PER_STEP;
    water->columns = columns_create(arena, count);
    water->foam = ARENA_NEW(arena, double, count);
    water->sunlight = sunlight_create(
        arena, box_sized(WATER_TANK_WIDTH * water->world_x_scale, WATER_TANK_HEIGHT),
        WATER_TANK_HEIGHT);
    water->column_samples = ARENA_NEW(arena, ColumnSample, count);
    water->fish_bubbles = fx_create_pool(arena, WATER_MAX_BUBBLES);
    water->airborne_drops = fx_create_pool(arena, WATER_MAX_AIRBORNE_DROPS);
    water->bubbles = fx_create_pool(arena, WATER_MAX_BUBBLES);
    water->run_state.random = (Random){setup->seed};
    water->noise_seed = random_next(&water->run_state.random);
    if (arena->failed)
        return;
    setup->scene->init(water, setup);
}

static void transfer_on_resize(void *state, const void *old_state)
{
    Water *water = state;
    const Water *old = old_state;
    water->run_state = old->run_state;
    fx_transfer(&water->airborne_drops, &old->airborne_drops, vec2(1, 1));
    fx_transfer(&water->bubbles, &old->bubbles, vec2(1, 1));
    columns_resample(&water->columns, &old->columns);
    /* Velocities are per step, and the steps in a tick are proportional to the number of
     * columns. */
    for (int i = 0; i < water->columns.count; i++)
        water->columns.velocity[i] *= (double)old->columns.count / water->columns.count;
}

/* Converts the pointer from world coordinates to the tank's. */
static Pointer pointer_in_tank(const Water *water, Pointer pointer)
{
    pointer.position.x /= water->world_x_scale;
    pointer.velocity.x /= water->world_x_scale;
    pointer.position = box_clamp(box_sized(WATER_TANK_WIDTH, WATER_TANK_HEIGHT), pointer.position);
    return pointer;
}

static void use_drop_tool(Water *water, const Pointer *pointer)
{
    const float first_drop_size = 0.9f, later_drop_size = 0.6f; /* brush radii */
    const float min_fall = 14; /* a drop starts at least this far above the surface */
    const float initial_speed = 40, pointer_velocity_gain = 0.4f;
    water->run_state.seconds_to_next_drop -= WATER_TICK_SECONDS;
    if (!pointer->just_pressed && water->run_state.seconds_to_next_drop > 0)
        return;
    water->run_state.seconds_to_next_drop = DROP_INTERVAL_SECONDS;
    /* The first drop is nearly the brush's size, and a stream of smaller ones follows. */
    const float radius =
        pointer->radius * (pointer->just_pressed ? first_drop_size : later_drop_size);
    const float min_y = water_surface_height(water, pointer->position.x) + radius + min_fall;
    const Vec2 velocity = vec2(pointer_velocity_gain * pointer->velocity.x, -initial_speed);
    const Vec2 position = {pointer->position.x, maxf(pointer->position.y, min_y)};
    water_add_airborne_drop(
        water,
        (FxParticle){.kind = FX_DROP, .position = position, .velocity = velocity, .size = radius});
}

/* The pointer presses the surface down to the pointer's own depth, within limits. Even from the air
 * it makes a small dent. */
static void use_push_tool(Water *water, const Pointer *pointer)
{
    const float min_head = 9, max_head = 26;
    const float blend = 0.25f;      /* fraction of the way to the new head in each tick */
    const float halving_speed = 45; /* a pointer this fast presses half as hard */
    const float base_sigma = 3, sigma_per_radius = 0.8f;
    const float entry_speed = 60; /* of the splash at the press */
    const float sigma = base_sigma + sigma_per_radius * pointer->radius, x = pointer->position.x;
    const float depth = (float)columns_mean_height(&water->columns) - pointer->position.y;
    if (pointer->just_pressed) {
        water->run_state.push_pressure_head = 0;
        water_splash(water, x, pointer->radius / 2, -entry_speed);
    }
    /* A pointer that kept up with its own wave would pile it to the top, so a moving one presses
     * less. */
    const float head =
        clampf(depth, min_head, max_head) / (1 + fabsf(pointer->velocity.x) / halving_speed);
    water->run_state.push_pressure_head = lerp(water->run_state.push_pressure_head, head, blend);
    columns_add_pressure(&water->columns, water_gaussian_patch(x, sigma),
                         water->run_state.push_pressure_head);
}

static void use_scoop_tool(Water *water, const Pointer *pointer)
{
    const float splash_size = 1.5f; /* brush radii */
    const float inward_rate = 2;    /* 1/s: the spray's speed for each unit from the pointer */
    const float min_spray_speed = 50, max_spray_speed = 110;
    const float min_spray_y = 2;
    const float removal_rate = 2.2f; /* the mean height falls this many brush radii a second */
    const float press_ticks = 6;     /* a press removes as much as this many ticks of holding */
    const float base_sigma = 2, sigma = base_sigma + pointer->radius / 2;
    Random *random = &water->run_state.random;
    if (pointer->just_pressed) /* the scoop goes in with a splash */
        water_splash(water, pointer->position.x,
                     minf(splash_size * pointer->radius, BIG_SPLASH_RADIUS), -BIG_SPLASH_SPEED);
    columns_pour(&water->columns, water_gaussian_patch(pointer->position.x, sigma),
                 -removal_rate * pointer->radius * WATER_TICK_SECONDS *
                     (pointer->just_pressed ? press_ticks : 1));

    /* Throw one particle of spray up and towards the pointer, unless the tank is dry there. */
    const float x = pointer->position.x + random_between(random, -sigma, sigma);
    const Vec2 position = {x, water_surface_height(water, x) + 1};
    const Vec2 velocity = {inward_rate * (pointer->position.x - x),
                           random_between(random, min_spray_speed, max_spray_speed)};
    if (position.y > min_spray_y)
        water_add_airborne_drop(water, (FxParticle){.kind = FX_SPRAY,
                                                    .position = position,
                                                    .velocity = velocity,
                                                    .size = random_unit(random)});
}

/* Sets a few neighbouring columns to about one random height. The down arrow does this, in place of
 * dropping water, in a scene that sets uses_classic_rule. Such a scene takes one solver step a
 * tick, and has no limit on the heights. */
static void set_random_columns(Water *water)
{
    const int min_width = 3; /* columns */
    const int width_choices = 10;
    const float max_level = 90;
    const float max_jitter = 10;
    Random *random = &water->run_state.random;
    const int width =
        min_int(min_width + random_below(random, width_choices), water->columns.count);
    const int first = random_below(random, water->columns.count - width + 1);
    const float level = random_between(random, 0, max_level);
    for (int i = first; i < first + width; i++)
        water->columns.height[i] = level + random_between(random, 0, max_jitter);
}

static void apply_controls(Water *water, const Controls *controls)
{
    const float min_drop_radius = 2.5f, max_drop_radius = 4;
    const float first_press_scale = 1.7f;
    static void (*const use_tool[])(Water *, const Pointer *) = {
        [TOOL_DROP] = use_drop_tool, [TOOL_PUSH] = use_push_tool, [TOOL_SCOOP] = use_scoop_tool};
    const Pointer pointer = pointer_in_tank(water, controls->pointer);
    if (pointer.down) {
        use_tool[pointer.tool](water, &pointer);
        water_startle_fish(water, pointer.position);
    }
    /* arrow_axes is the keys as a joystick, from -1 to 1. arrow_impulse is nonzero only at a fresh
     * press, whereas arrow_key_counts also counts a held key's repeats. */
    if (controls->arrow_axes.x != 0)
        columns_add_tilt(&water->columns, ARROW_TILT * controls->arrow_axes.x);
    if (controls->arrow_impulse.x != 0) /* the water slaps the wall that it is thrown against */
        water_splash(water,
                     controls->arrow_impulse.x > 0 ? WATER_TANK_WIDTH - BIG_SPLASH_RADIUS
                                                   : BIG_SPLASH_RADIUS,
                     BIG_SPLASH_RADIUS, BIG_SPLASH_SPEED);
    if (controls->arrow_key_counts[ARROW_UP])
        water_splash(water, water_random_x(water), BIG_SPLASH_RADIUS, BIG_SPLASH_SPEED);
    if (controls->arrow_key_counts[ARROW_DOWN] && water->uses_classic_rule)
        set_random_columns(water);
    else if (controls->arrow_key_counts[ARROW_DOWN]) /* drops are smaller while the key repeats */
        water_drop_from_sky(
            water, random_between(&water->run_state.random, min_drop_radius, max_drop_radius) *
                       (controls->arrow_impulse.y < 0 ? first_press_scale : 1));
}

/* Each source sucks the surface up, and throws spray. It also bobs, so that a steady level goes on
 * making waves. */
static void apply_levels(Water *water, const Levels *levels)
{
    enum { MIN_SOURCES = 4, MAX_SOURCES = 16 };
    const float full_head = 26, sigma_per_width = 0.3f;
    const float bob_fraction = 0.2f, bob_phase_step = 2.4f;    /* rad from one source to the next */
    const double bob_frequency = 9;                            /* rad/s */
    const float drops_per_second = 260, max_spray_speed = 120; /* for the tank, at full strength */
    Random *random = &water->run_state.random;
    const LevelSources sources =
        levels_to_sources(levels, WATER_TANK_WIDTH, MIN_SOURCES, MAX_SOURCES);
    const double phase = bob_frequency * WATER_TICK_SECONDS * (double)water->run_state.ticks;
    for (int i = 0; i < sources.count; i++) {
        const LevelSource source = sources.items[i];
        const float sigma = sigma_per_width * source.width;
        columns_add_pressure(&water->columns, water_gaussian_patch(source.x, sigma),
                             -full_head * source.strength *
                                 (1 + bob_fraction * sin(phase + bob_phase_step * i)));
        const float x = source.x + random_between(random, -sigma, sigma);
        if (random_unit(random) <
            source.strength * drops_per_second * WATER_TICK_SECONDS / sources.count)
            water_add_airborne_drop(
                water, (FxParticle){.kind = FX_SPRAY,
                                    .position = {x, water_surface_height(water, x) + 1},
                                    .velocity = {x - source.x,
                                                 max_spray_speed *
                                                     sqrtf(source.strength * random_unit(random))},
                                    .size = random_unit(random)});
    }
}

static double wave_amplitude(const Water *water)
{
    return columns_max_amplitude(&water->columns, water->params[WATER_GRAVITY]);
}

static int step(void *state, const Controls *controls)
{
    Water *water = state;
    WaterColumns *columns = &water->columns;
    apply_controls(water, controls);
    if (controls->levels)
        apply_levels(water, controls->levels);
    water_update_particles(water);
    water->run_state.fish_are_moving = water_move_fish(water);

    const ColumnParams column_params = water_column_params(water);
    water->run_state.step_remainder += water->steps_per_tick;
    const int steps = (int)water->run_state.step_remainder;
    water->run_state.step_remainder -= steps;
    for (int i = 0; i < steps; i++)
        columns_step(columns, column_params);
    columns_clear_pressure(columns);
    if (!water->uses_classic_rule)
        columns_clamp_heights(columns, WATER_TANK_HEIGHT);

    /* ripple_time animates the sunlight in the water, which slows to a stop as the waves die
     * down. */
    water->run_state.ripple_time +=
        WATER_TICK_SECONDS * fmin(wave_amplitude(water) / WATER_TYPICAL_AMPLITUDE, 1);
    water->run_state.ticks++;
    return steps;
}

static bool at_rest(const void *state)
{
    const Water *water = state;
    return water->airborne_drops.count + water->bubbles.count + water->fish_bubbles.count == 0 &&
           !water->run_state.fish_are_moving && wave_amplitude(water) < REST_AMPLITUDE;
}

static double probe_volume(const void *state)
{
    return columns_volume(&((const Water *)state)->columns);
}

static double probe_kinetic(const void *state)
{
    return columns_kinetic_energy(&((const Water *)state)->columns);
}

static double probe_potential(const void *state)
{
    const Water *water = state;
    return columns_potential_energy(&water->columns, water->params[WATER_GRAVITY]);
}

static double probe_gauge(const void *state)
{
    return ((const Water *)state)->columns.height[0];
}

/* An emit_ function passes each sample of a field to `sink`, as x, y and value, for printing. */
static void emit_height(const void *state, SampleSink sink)
{
    const WaterColumns *columns = &((const Water *)state)->columns;
    for (int i = 0; i < columns->count; i++)
        sink.put(sink.context, i, 0, columns->height[i]);
}

static void emit_velocity(const void *state, SampleSink sink)
{
    const WaterColumns *columns = &((const Water *)state)->columns;
    for (int i = 0; i < columns->count; i++)
        sink.put(sink.context, i, 0, columns->velocity[i]);
}

static const Tool tools[] = {
    [TOOL_DROP] = {"drop", "let a drop fall"},
    [TOOL_PUSH] = {"push", "push the water"},
    [TOOL_SCOOP] = {"scoop", "scoop water out"},
};

static const Probe probes[] = {
    {"volume", "the sum of the heights", probe_volume},
    {"kinetic", "the sum of v^2 / 2", probe_kinetic},
    {"potential", "gravity times the summed squares of the surface's slopes", probe_potential},
    {"gauge", "the height at the left wall", probe_gauge},
};

static const Field fields[] = {
    {"height", "of each column, in a tank 100 high", emit_height, .one_dimensional = true},
    {"velocity", "each column's v; a step adds half of it to the height", emit_velocity,
     .one_dimensional = true},
};

const Mode mode_water = {
    .name = "water",
    .help = "waves and rain in a tank of water columns",
    .arrows_help = "slosh, splash, drop",
    .has_level_sources = true,
    .tick_seconds = 1.0 / 50,
    .grid_min = {2, 1},
    .grid_max = {2000, 1},
    .state_size = sizeof(Water),
    .world = MEMBER(Water, sunlight.bounds),
    MODE_TABLES(water_scenes, water_views, tools, params, probes, fields),
    .right_button_tool = TOOL_SCOOP,
    .create = create,
    .transfer_on_resize = transfer_on_resize,
    .step = step,
    .is_at_rest = at_rest,
};
