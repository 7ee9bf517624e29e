/* How water looks. */
#include "state.h"

/* clang-format off */
/* Still water is in the middle, and has to show. */
const Palette water_velocity_palette = {
    "tide",
    .smooth = {{0, 0xd8ffff}, {40, 0x20e0ff}, {84, 0x0870f8}, {128, 0x1010a0}, {160, 0x8810c0},
               {192, 0xf83880}, {224, 0xffa030}, {255, 0xfff8b0}},
    .cube = {{0, 195}, {20, 87}, {42, 45}, {62, 39}, {80, 33}, {98, 27}, {114, 20}, {128, 19},
             {143, 55}, {158, 91}, {174, 163}, {190, 198}, {206, 203}, {222, 209}, {238, 221},
             {255, 229}},
    .ansi = {{0, 15}, {40, 14}, {85, 12}, {128, 4}, {165, 5}, {200, 9}, {255, 11}},
};
/* clang-format on */

static const float FULL_SPEED = 60; /* a second, at the ends of the velocity view's scale */
static const float SWELL_REACH =
    5; /* to either side: light is bent by waves no shorter than this */

/* The water behind one column of points. */
typedef struct {
    const Water *water;
    Waterline top;
    float rising;
    float heaving; /* the part of the rise that long waves make */
} Strip;

static Vec2 in_world(const Water *water, Vec2 at)
{
    return vec2(at.x * water->stretch, at.y);
}

static float rising_speed(const Water *water, float x)
{
    const Columns *columns = &water->columns;
    return (float)columns_sample(columns, columns->speed, x / TANK_WIDTH) * water_speed_unit(water);
}

static float heaving_speed(const Water *water, float x)
{
    static const float weights[] = {1, 3, 5, 6, 5, 3, 1};
    const float gap = 2.5f, total = 24;
    float sum = 0;
    for (int i = 0; i < COUNT(weights); i++)
        sum += weights[i] * rising_speed(water, x + gap * (i - (COUNT(weights) - 1) / 2.0f));
    return sum / total;
}

/* The slope is measured over `reach` to either side. */
static Waterline survey(const Water *water, float x, float reach)
{
    const float rise = water_surface(water, x + reach) - water_surface(water, x - reach);
    return (Waterline){water_surface(water, x), rise / (2 * reach),
                       (float)columns_sample(&water->columns, water->foam, x / TANK_WIDTH)};
}

static Strip measure_strip(const Water *water, float x)
{
    return (Strip){water, survey(water, x, 2), rising_speed(water, x), heaving_speed(water, x)};
}

/* The shader's context is the Strip that its point lies in. */
static void shade_strips(const Water *water, Picture *picture, Shader *shader)
{
    const float half = picture->point.x / 2;
    for (int i = 0; i < picture->size.w; i++) {
        const float x = picture_point_at(picture, i, 0).x;
        const Strip strip = measure_strip(water, x / water->stretch);
        picture_shade(picture, (Box){{x - half, 0}, {x + half, strip.top.height}}, shader, &strip);
    }
}

static Paint shade_depth(const void *context, const Picture *picture, Vec2 at)
{
    const Strip *strip = context;
    return sunlight_paint(&strip->water->light, picture, strip->top, at);
}

static float surface_in_world(const void *context, float x)
{
    return water_surface(context, x / ((const Water *)context)->stretch);
}

static void draw_drops(const Water *water, Picture *picture, float dim, float bright)
{
    picture_waterline(picture, surface_in_world, water,
                      picture_tone(picture, lerp(dim, bright, 0.7f)));
    for (int i = 0; i < water->drops.count; i++) {
        const Speck *drop = &water->drops.all[i];
        if (drop->at.y > water_surface(water, drop->at.x))
            speck_draw(drop, picture, in_world(water, drop->at), dim, bright);
    }
}

static void draw_bubbles(const Water *water, Picture *picture)
{
    const float lost_in_foam = 2 + 1.5f * picture->cell.y;
    for (int i = 0; i < water->bubbles.count; i++) {
        const Speck *bubble = &water->bubbles.all[i];
        if (bubble->at.y < water_surface(water, bubble->at.x) - lost_in_foam)
            speck_draw(bubble, picture, in_world(water, bubble->at), 0.8f, 0.98f);
    }
}

void water_draw_columns(const void *state, Picture *picture)
{
    const Water *water = state;
    const Sunlight *light = &water->light;
    for (int i = 0; i < SUNLIGHT_COLUMNS; i++) {
        const float x = sunlight_x(light, i);
        light->surface[i] = survey(water, x / water->stretch, SWELL_REACH);
        light->surface[i].slope =
            0.3f * light->surface[i].slope + sunlight_ripples(light, x, water->run.glimmer).slope;
    }
    sunlight_cast(light, 0);
    shade_strips(water, picture, shade_depth);
    draw_drops(water, picture, 0.62f, 0.98f);
    draw_bubbles(water, picture);
}

/* It falls to nothing at the floor, and for ripples well before. */
static float rise_at(const Strip *strip, float y)
{
    const float up = y / strip->top.height;
    return up * lerp(strip->heaving, strip->rising, up * up * up * up);
}

double water_rise_at(const void *state, Vec2 at)
{
    const Strip strip = measure_strip(state, at.x / ((const Water *)state)->stretch);
    return at.y >= 0 && at.y < strip.top.height ? rise_at(&strip, at.y) : NAN;
}

static Paint rise_ramp(const Picture *picture, float share)
{
    Paint paint = picture_tone(picture, share);
    paint.density = 0.2f + 1.6f * fabsf(share - 0.5f);
    return paint;
}

static Paint shade_velocity(const void *context, const Picture *picture, Vec2 at)
{
    return picture_value(picture, rise_at(context, at.y));
}

/* What a column gains has come from its side, which gives the current. */
static void draw_current(const Water *water, Picture *picture)
{
    enum { COLUMN_GAP = 6, ROW_GAP = 3 };
    const float slowest = 1.5f, brisk = 10;
    const Columns *columns = &water->columns;
    const float unit = water_speed_unit(water) * TANK_WIDTH / columns->count;
    float flux = 0;
    for (int i = 0; i < columns->count; i++) {
        flux -= (float)columns->speed[i] * unit;
        water->current.at[i] = flux / maxf((float)columns->height[i], 1);
    }
    const Size cells = picture->window.cells;
    for (int row = 1; row < cells.h; row += ROW_GAP) {
        for (int col = row % 2 ? 1 : 1 + COLUMN_GAP / 2; col < cells.w; col += COLUMN_GAP) {
            const Vec2 at = cell_centre(picture->shown, cells, col, row);
            const float x = at.x / water->stretch;
            const float current = grid_sample(water->current, vec2(x / TANK_WIDTH, 0));
            if (fabsf(current) < slowest || at.y > water_surface(water, x) - picture->cell.y)
                continue;
            const Strip strip = measure_strip(water, x);
            const bool on_pale =
                fabsf(picture_share(picture, rise_at(&strip, at.y)) - 0.5f) > 0.27f;
            const Paint paint = picture_tone(picture, on_pale                  ? 0.5f
                                                      : fabsf(current) > brisk ? 0
                                                                               : 0.16f);
            const Vec2 half = {copysignf(picture->cell.x / 2, current), 0};
            picture_arrow(picture, vec2_sub(at, half), vec2_add(at, half), paint);
        }
    }
}

void water_draw_velocity(const void *state, Picture *picture)
{
    const Water *water = state;
    for (int i = 0; i < water->columns.count; i++)
        picture_measure(picture, (float)water->columns.speed[i] * water_speed_unit(water));
    picture_scale(picture, (Legend){"rise, % a second", -FULL_SPEED, FULL_SPEED, rise_ramp});
    shade_strips(water, picture, shade_velocity);
    draw_current(water, picture);
    draw_drops(water, picture, 0.25f, 0);
}
