/* The shapes that burn in the fire mode. */
#include "state.h"

typedef bool Shape(const Fire *fire, Vec2 at);

static float band_radius(const Fire *fire)
{
    return maxf(0.014f, 0.75f / fire->scenery.size.h);
}

/* From the middle of the shapes, which stand low to leave room for their flames. */
static Vec2 from_middle(const Fire *fire, Vec2 at)
{
    return vec2_sub(at, box_point(fire->scenery.world, vec2(0.5f, 0.41f)));
}

static bool on_ring(const Fire *fire, Vec2 at)
{
    const float radius = minf(0.34f, 0.42f * fire->scenery.world.hi.x);
    return fabsf(vec2_length(from_middle(fire, at)) - radius) < band_radius(fire);
}

static bool on_box(const Fire *fire, Vec2 at)
{
    const Vec2 offset = from_middle(fire, at);
    const float half_width = minf(0.55f, 0.36f * fire->scenery.world.hi.x);
    return fabsf(maxf(fabsf(offset.x) - half_width, fabsf(offset.y) - 0.3f)) < band_radius(fire);
}

static bool on_wick(const Fire *fire, Vec2 at)
{
    for (int i = 0; i < fire->candle_count; i++) {
        const Candle candle = fire->candles[i];
        const Vec2 offset = vec2(at.x - candle.top.x, (at.y - candle.top.y - 0.085f) / 1.7f);
        if (vec2_length(offset) < maxf(0.034f, band_radius(fire)))
            return true;
    }
    return false;
}

static void lay_shape(Fire *fire, Shape *shape)
{
    Scenery *scenery = &fire->scenery;
    for (int y = 0; y < scenery->size.h; y++)
        for (int x = 0; x < scenery->size.w; x++)
            if (shape(fire, cell_centre(scenery->world, scenery->size, x, y)))
                scenery->stuff[y * scenery->size.w + x] = STUFF_MATERIAL;
}

/* An odd number, tallest in the middle, each on whole cells so that its sides are sharp. */
static void stand_candles(Fire *fire, Size cells)
{
    const float width = fire->scenery.world.hi.x, cell = width / cells.w;
    fire->candle_count = clamp_int((int)(width / 0.33f) | 1, 1, FIRE_CANDLES_MOST);
    for (int i = 0; i < fire->candle_count; i++) {
        const float across = (i + 1.0f) / (fire->candle_count + 1);
        const float height =
            0.52f - 0.62f * fabsf(across - 0.5f) + 0.12f * (random_at(7, i, 0) - 0.5f);
        const float x = (floorf(across * cells.w) + 0.5f) * cell;
        fire->candles[i] = (Candle){vec2(x, height), (floorf(0.06f / cell) + 0.5f) * cell};
    }
}

static void lay_drawing(Fire *fire, const Drawing *drawing, Size cells)
{
    const Box world = fire->scenery.world;
    fire->has_hearth = !drawing->has_material;
    if (drawing_fit_cells(drawing, world, cells, 0.3f, &fire->page))
        fire->text = drawing;
    else
        fire->page = drawing_fit(drawing, world, 0.2f);
    scenery_place(&fire->scenery, drawing, fire->page);
}

static void mark_letters(Fire *fire, Arena *arena, Size cells)
{
    const Scenery *scenery = &fire->scenery;
    fire->lettered = grid_create(arena, cells);
    for (int y = 0; fire->lettered.at && y < cells.h; y++) {
        for (int x = 0; x < cells.w; x++) {
            if (scenery_under(scenery, cell_centre(scenery->world, cells, x, y)) != STUFF_MATERIAL)
                continue;
            for (int near = max_int(x - 1, 0); near <= min_int(x + 1, cells.w - 1); near++)
                grid_row(fire->lettered, y)[near] =
                    grid_row(fire->lettered, max_int(y - 1, 0))[near] = 1;
        }
    }
}

void fire_lay_scene(Fire *fire, Arena *arena, const Setup *setup)
{
    static Shape *const shapes[] = {
        [FIRE_RING] = on_ring, [FIRE_BOX] = on_box, [FIRE_CANDLES] = on_wick, [FIRE_NONE] = NULL};
    fire->has_hearth = setup->scene == FIRE_HEARTH;
    if (setup->scene == FIRE_CANDLES)
        stand_candles(fire, setup->window.cells);
    if (setup->drawing)
        lay_drawing(fire, setup->drawing, setup->window.cells);
    else if (shapes[setup->scene])
        lay_shape(fire, shapes[setup->scene]);
    if (fire->text)
        mark_letters(fire, arena, setup->window.cells);
}
