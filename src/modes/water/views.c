/* How water looks. */
#include "state.h"

/* clang-format off */
const Palette water_palette = {
    "water",
    .smooth = {{0, 0x020c48}, {45, 0x04249c}, {95, 0x0658e0}, {145, 0x08a0f8}, {190, 0x40dcff},
               {225, 0xa8f8ff}, {255, 0xffffff}},
    /* The cube's navies lie too far from its blues for a border between them to pass as water. */
    .cube = {{0, 24}, {18, 24}, {42, 25}, {70, 26}, {100, 27}, {130, 33}, {154, 39}, {178, 45},
             {202, 87}, {220, 123}, {234, 159}, {245, 195}, {255, 231}},
    .ansi = {{0, 4}, {50, 4}, {180, 6}, {205, 14}, {225, 14}, {255, 15}},
};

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

static const float SHAFT_WIDTH = 4; /* of a shaft of light, at the top of the tank */
static const Vec2 SUN = {-10, 240};
static const float SLOPE_REACH = 2; /* to either side, for measuring the slope */
static const float FULL_SPEED = 60; /* a second, at the ends of the velocity view's scale */

/* The water behind one column of points. */
typedef struct {
    const Water *water;
    float x, surface, level; /* in the tank */
    float skin;              /* how thick the bright line at the surface is */
    float foam, rising;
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

static Strip measure_strip(const Water *water, const Picture *picture, float x, float level)
{
    const float slope =
        (water_surface(water, x + SLOPE_REACH) - water_surface(water, x - SLOPE_REACH)) /
        (2 * SLOPE_REACH);
    return (Strip){
        .water = water,
        .x = x,
        .surface = water_surface(water, x),
        .level = level,
        .skin = maxf(0.6f * picture->cell.y, 1.2f) * sqrtf(1 + minf(slope * slope, 8)),
        .foam = (float)columns_sample(&water->columns, water->foam, x / TANK_WIDTH),
        .rising = rising_speed(water, x),
        .heaving = heaving_speed(water, x),
    };
}

/* The shader's context is the Strip that its point lies in. */
static void shade_strips(const Water *water, Picture *picture, Shader *shader)
{
    const float level = (float)columns_level(&water->columns), half = picture->point.x / 2;
    for (int i = 0; i < picture->size.w; i++) {
        const float x = picture_point_at(picture, i, 0).x;
        const Strip strip = measure_strip(water, picture, x / water->stretch, level);
        picture_shade(picture, (Box){{x - half, 0}, {x + half, strip.surface}}, shader, &strip);
    }
}

/* Light enters in shafts, which shift for as long as there are waves. */
static void gather_light(const Water *water)
{
    const Grid light = water->light;
    const float step = 2 * TANK_WIDTH / SHAFT_WIDTH / light.w;
    const double time = water->run.glimmer;
    grid_fill(light, 0);
    random_noise_row(water->light_seed, 0.25 * time, 0.5 * time, step, 1, light.at, light.w);
    for (int i = 0; i < light.w; i++)
        light.at[i] = smoothstep(-0.05f, 0.3f, light.at[i]);
}

static Paint shade_depth(const void *context, const Picture *picture, Vec2 at)
{
    const Strip *strip = context;
    const float y = at.y;
    const float under = strip->surface - y;
    /* The deeper the water, the less it feels the waves. */
    const float share = under / strip->surface;
    const float depth = lerp(under, maxf(strip->level - y, 0), share);
    const float daylight = 1 / (1 + depth * (1 / 30.0f) + depth * depth * (1 / 420.0f));

    /* The shafts fan out from a sun above the tank. */
    const Grid light = strip->water->light;
    const float bearing =
        0.5f + (strip->x - SUN.x) * (SUN.y - TANK_HEIGHT) / ((SUN.y - y) * 2 * TANK_WIDTH);
    const float shaft = light.at[(int)clampf(bearing * light.w, 0, light.w - 1)];

    float tone = 0.7f * daylight + 0.135f * shaft * (1 - share * share) * saturate(under / 10);
    const float sheen = lerp(0.8f, 0.93f, saturate(fabsf(strip->rising) / 60));
    tone = lerp(tone, sheen, smoothstep(1.7f * strip->skin, 0.6f * strip->skin, under));
    tone = lerp(tone, 1, strip->foam * saturate(1.2f - under / 7));
    Paint paint = picture_tone(picture, tone);
    paint.density = picture->shows_outlines ? 0.1f + 0.5f * tone : 0.12f + 0.88f * tone * tone;
    return paint;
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
    gather_light(water);
    shade_strips(water, picture, shade_depth);
    draw_drops(water, picture, 0.62f, 0.98f);
    draw_bubbles(water, picture);
}

/* As a part of the full speed. It falls to nothing at the floor, and for ripples well before. */
static float rise_at(const Strip *strip, float y)
{
    const float up = y / strip->surface;
    return up * lerp(strip->heaving, strip->rising, up * up * up * up) / FULL_SPEED;
}

static Paint shade_velocity(const void *context, const Picture *picture, Vec2 at)
{
    const Strip *strip = context;
    const float y = at.y;
    const float speed = rise_at(strip, y), under = strip->surface - y;
    Paint paint = picture_tone(picture, 0.5f + 0.5f * speed);
    paint.density = 0.2f + 0.8f * saturate(fabsf(speed));
    return under < strip->skin ? picture_tone(picture, 0.16f) : paint;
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
            const Strip strip = measure_strip(water, picture, x, 0);
            const bool on_pale = fabsf(rise_at(&strip, at.y)) > 0.55f;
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
    shade_strips(water, picture, shade_velocity);
    draw_current(water, picture);
    draw_drops(water, picture, 0.25f, 0);
    picture->legend = (Legend){"rise, % a second", -FULL_SPEED, FULL_SPEED};
}
