/* The fire mode: its tables, its tools and its tick. Its two heat buffers are in flames.c.
 *
 * The world is 1 high. controls->arrow_axes is the arrow keys as a joystick, from -1 to 1 on each
 * axis. A step is one update of the heat buffers, and a tick takes several. Text from an open pipe
 * scrolls up the window line by line, in `scroller`, and burns. */
#include "state.h"

enum { MIN_GRID_HEIGHT = 104, MAX_GRID_CELLS = 36000 };

/* Steps a second for each row of the grid, so that heat crosses any window in about a second. */
static const float STEP_RATE_PER_ROW = 0.85f;
static const float TALL_FLAME_HEIGHT = 0.88f, SHORT_FLAME_HEIGHT = 0.27f; /* world heights */
static const float ARROW_WIND = 2.2f;       /* added to the wind by a left or right arrow */
static const float WIND_BLEND = 0.3f;       /* fraction of the way to its target in each tick */
static const float SPARK_WIND_SPEED = 0.6f; /* world heights a second, at a wind of 1 */

static bool is_outside_walls(void *scene_map, FxParticle *particle)
{
    return scene_map_at_point(scene_map, particle->position) != CONTENT_WALL;
}

/* Picks a random place and, if it is hot, may throw a spark there. Then moves all the particles. */
static void update_particles(Fire *fire, float arrow_y)
{
    const float up_arrow_gain = 5; /* an up arrow adds this many times the usual sparks */
    /* A hot place's chance of a spark is 1 in a world this wide, at a spark rate of 1. */
    const float reference_width = 4;
    const float spark_speed = 0.5f; /* world heights a second */
    const float min_spark_heat = HEAT_MAX / 4;
    const Box world = fire->scene_map.world;
    const float height_fraction = random_unit(&fire->random);
    const Vec2 world_fraction = vec2(random_unit(&fire->random), height_fraction);
    const float chance = (float)fire->params[FIRE_SPARK_RATE] *
                         (1 + up_arrow_gain * maxf(arrow_y, 0)) * world.hi.x / reference_width;
    if (grid_sample(fire->heat, world_fraction) > min_spark_heat &&
        random_unit(&fire->random) < chance)
        fire_spawn_spark(fire, box_point(world, world_fraction), spark_speed);
    const FxEnvironment air = {.context = &fire->scene_map,
                               .world_height = 1,
                               .after_move = is_outside_walls,
                               .wind = {SPARK_WIND_SPEED * fire->wind, 0}};
    fx_advance(&fire->sparks_and_steam, air, FIRE_TICK_SECONDS);
}

/* Runs one tick, and returns how many steps it took. */
static int step(void *state, const Controls *controls)
{
    Fire *fire = state;
    const float arrow_y = controls->arrow_axes.y;
    fire->time += FIRE_TICK_SECONDS;
    fire->wind =
        lerp(fire->wind, (float)fire->params[FIRE_WIND] + ARROW_WIND * controls->arrow_axes.x,
             WIND_BLEND);
    fire->arrow_y = arrow_y;
    fire_update_sources(fire);
    if (fire_has_piped_lines(fire))
        fire_burn_piped_lines(fire, FIRE_TICK_SECONDS);
    if (controls->levels)
        fire_apply_levels(fire, controls->levels);

    fire->step_remainder += STEP_RATE_PER_ROW * fire->heat.h * FIRE_TICK_SECONDS;
    const int steps = (int)fire->step_remainder;
    fire->step_remainder -= steps;
    for (int i = 0; i < steps; i++)
        fire_step_buffers(fire);
    fire_apply_pointer(fire, &controls->pointer);
    fire_combine_buffers(fire);
    update_particles(fire, arrow_y);
    return steps;
}

/* Drives the arrow inputs with smooth noise, which gives gusts and a slow rise and fall of the
 * flames. */
static void autopilot(void *state, Controls *controls)
{
    const double gust_seconds = 2.5, rise_seconds = 1.7; /* between the noises' peaks and dips */
    const float gust_gain = 1.1f, rise_gain = 0.3f;
    const double noise_x = 0.5; /* any fixed x makes the 2D noise a function of time alone */
    const Fire *fire = state;
    const float gust = random_noise(fire->tall_flames.seed, noise_x, fire->time / gust_seconds);
    /* The noise is squared, so that most gusts are weak. */
    controls->arrow_axes.x = gust_gain * gust * fabsf(gust);
    controls->arrow_axes.y =
        rise_gain * random_noise(fire->short_flames.seed, noise_x, fire->time / rise_seconds);
}

/* The grid normally has 1 by 2 cells for each terminal cell. The heat blurs by a fixed number of
 * grid cells, so a coarse grid would smear the fire, and in a small window those cells are
 * subdivided. An artwork keeps sharp edges only if the subdivision is a whole number. */
static Size choose_grid(const Setup *setup)
{
    const int min_side = 4;
    const Size cells = setup->window.cells;
    const float subdivision = maxf((float)MIN_GRID_HEIGHT / (2 * cells.h), 1);
    const int whole_subdivision = (int)(subdivision + 0.5f);
    const Size size = {cells.w * whole_subdivision, 2 * cells.h * whole_subdivision};
    const bool has_grid_option = setup->requested_grid.w > 0;
    if (setup->artwork && !has_grid_option && size.w * size.h <= MAX_GRID_CELLS)
        return size;
    return solver_grid_choose_size(setup, 2 * subdivision, min_side, MAX_GRID_CELLS);
}

static void create(void *state, const Setup *setup)
{
    Fire *fire = state;
    Arena *arena = setup->arena;
    const Size size = choose_grid(setup);
    const bool has_grid_option = setup->requested_grid.w > 0; /* --grid fixes the world's shape */
    const float width = has_grid_option ? (float)size.w / size.h : setup->window.aspect;
    *fire = (Fire){.params = setup->params, .notice = setup->notice, .random = {setup->seed}};
    fire->scene_map = scene_map_create(arena, box_sized(width, 1), size);
    fire->heat = grid_create(arena, size);
    fire->tall_flames =
        heat_create(arena, size, TALL_FLAME_HEIGHT * size.h, random_next(&fire->random));
    fire->short_flames =
        heat_create(arena, size, SHORT_FLAME_HEIGHT * size.h, random_next(&fire->random));
    fire->sparks_and_steam = fx_create_pool(arena, FIRE_MAX_PARTICLES);
    /* The extra row holds the strengths of the hearth. */
    fire->heat_sources = grid_create(arena, (Size){size.w, size.h + 1});
    if (arena->failed)
        return;
    grid_fill(fire->heat_sources,
              1); /* for the hearth; fire_update_sources overwrites the other rows */
    fire->stage = fire->scene_map.world;
    if (setup->scene->init)
        setup->scene->init(fire, setup);
    if (arena->failed)
        return;
    fire_update_sources(fire);
    fire->has_burning_shape = !fire->has_hearth && fire->last_occupied_row >= 0;
    /* Run for a second, so that the first frame shows a fire that is already burning. */
    for (int tick = 0; tick < 1 / FIRE_TICK_SECONDS && !setup->skip_warm_up; tick++)
        step(fire, &(Controls){0});
}

static void transfer_on_resize(void *state, const void *old_state)
{
    Fire *fire = state;
    const Fire *old = old_state;
    grid_resample(fire->tall_flames.grid, old->tall_flames.grid);
    grid_resample(fire->short_flames.grid, old->short_flames.grid);
    scroller_transfer(&fire->scroller, &old->scroller);
    fire->time = old->time;
    fire->wind = old->wind;
    fx_transfer(&fire->sparks_and_steam, &old->sparks_and_steam,
                vec2(fire->scene_map.world.hi.x / old->scene_map.world.hi.x, 1));
    fire_combine_buffers(fire);
}

static double mean_heat(const void *state)
{
    const Grid heat = ((const Fire *)state)->heat;
    return solver_grid_sum(heat) / (heat.w * heat.h);
}

static bool at_rest(const void *state)
{
    const Fire *fire = state;
    return fire->sparks_and_steam.count == 0 && !fire->has_hearth && mean_heat(fire) == 0;
}

/* Painting and erasing also change fire->heat, so that a stroke shows at once in a pause. The next
 * tick overwrites that change. */
static void stroke_paint(void *state, const Pointer *pointer)
{
    const float preview_heat = 0.8f; /* fraction of HEAT_MAX */
    Fire *fire = state;
    SceneMap *scene_map = &fire->scene_map;
    scene_map_stroke(scene_map, pointer->previous, pointer->position, pointer->brush_radii,
                     CONTENT_MATERIAL);
    const CellRange range =
        cell_range_touching(scene_map->world, scene_map->size,
                            box_around(pointer->previous, pointer->position, pointer->radius));
    for (int y = range.y0; y < range.y1; y++)
        for (int x = range.x0; x < range.x1; x++)
            if (scene_map_cell(scene_map, x, y) == CONTENT_MATERIAL)
                grid_row(fire->heat, y)[x] =
                    maxf(grid_row(fire->heat, y)[x], preview_heat * HEAT_MAX);
}

static void stroke_erase(void *state, const Pointer *pointer)
{
    Fire *fire = state;
    tools_erase(&fire->scene_map, pointer);
    fire_douse(fire, fire->heat, pointer);
    /* The eraser cannot remove wax, so it explains that when it touches a candle. */
    for (const Candle *candle = fire->candles; candle < fire->candles + fire->candle_count;
         candle++) {
        const Vec2 nearest_wax = {
            candle->top.x, minf(pointer->position.y, candle->top.y - pointer->brush_radii.y)};
        if (segment_distance(nearest_wax, pointer->previous, pointer->position) < candle->radius)
            *fire->notice = "wax cannot be erased here, but it can in blaze";
    }
}

/* A row begins with the tool's name, help and stroke callback. EDIT_WITH_SHAPES means that its
 * strokes are edits, and may be lines, boxes or discs. autopilot_safe means that the autopilot may
 * still run after such an edit. */
static const Tool tools[] = {
    [FIRE_TOOL_PAINT] = {"paint", "paint with fire", stroke_paint, EDIT_WITH_SHAPES,
                         .brush_scale = 0.5f, .autopilot_safe = true},
    [FIRE_TOOL_ERASE] =
        TOOLS_ERASE("put it out", stroke_erase, .brush_scale = 1.5f, .autopilot_safe = true),
};

/* Columns: name, unit, help, default, minimum, maximum, step. */
static const Param params[] = {
    [FIRE_COOLING] = {"cooling", "", "how fast heat fades; more gives lower flames", 1, 0, 8, 0.1},
    [FIRE_INTENSITY] = {"intensity", "", "how hot the sources are", 1, 0, 2, 0.05},
    [FIRE_WIND] = {"wind", "", "a steady wind, to the right", 0, -2, 2, 0.1},
    [FIRE_TURBULENCE] = {"turbulence", "", "splits the glow into tongues of flame; 0 for none", 1,
                         0, 2, 0.05},
    [FIRE_SPARK_RATE] = {"sparks", "", "how many sparks fly", 1, 0, 5, 0.25},
};

static const Probe probes[] = {{"heat", "mean heat, 0 to 255", mean_heat}};
static const Field fields[] = {{"heat", "heat, 0 to 255", .grid = MEMBER(Fire, heat)}};

static float min_brush_radius(const void *state)
{
    const Fire *fire = state;
    return scene_map_min_brush_radius(&fire->scene_map);
}

const Mode mode_fire = {
    .name = "fire",
    .help = "flames to paint with",
    .arrows_help = "wind, height",
    .has_level_sources = true,
    .tick_seconds = 1 / 60.0,
    .user_artwork_scene = &fire_file_scene,
    .grid_min = {4, 4},
    .grid_max = {1000, 500},
    .state_size = sizeof(Fire),
    .world = MEMBER(Fire, scene_map.world),
    .stage = MEMBER(Fire, stage),
    MODE_TABLES(fire_scenes, fire_views, tools, params, probes, fields),
    .right_button_tool = FIRE_TOOL_ERASE,
    .create = create,
    .transfer_on_resize = transfer_on_resize,
    .step = step,
    .min_brush_radius = min_brush_radius,
    .after_strokes = fire_update_sources,
    .autopilot = autopilot,
    .is_at_rest = at_rest,
    .receive_piped_line = fire_receive_line,
};
