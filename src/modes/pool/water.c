/* The pool as water: its body and bright skin, its spray and bubbles, and the duck. */
#include "state.h"

static const float RIPPLE_HEIGHT = 0.3f; /* of what their slopes imply, in the choppiest water */

/* A shader's way from the picture into a body's own coordinates. */
typedef struct {
    Vec2 origin, ahead, up;
} Basis;

static inline Vec2 frame_enter(Basis frame, Vec2 seen)
{
    const Vec2 offset = vec2_sub(seen, frame.origin);
    return vec2(vec2_dot(offset, frame.ahead), vec2_dot(offset, frame.up));
}

/* The ripples ride on the water, and run only while it is astir. */
static Waterline survey(const Pool *pool, float x)
{
    const Basin *basin = &pool->basin;
    const Flotsam *flotsam = &pool->run.flotsam;
    const float reach = basin->spacing.x / 2;
    const float left = basin_surface(basin, x - reach), right = basin_surface(basin, x + reach);
    const int node = basin_surface_node(basin, x), col = node % basin->lattice.size.w;
    const float *xs = &basin->lattice.at.x[node], part = saturate((x - xs[0]) / (xs[1] - xs[0]));
    const Waterline ripples =
        sunlight_ripples(&pool->light, (col + part) * basin->spacing.x, flotsam->ripple);
    const float height = (left + right + 2 * basin_surface(basin, x)) / 4;
    return (Waterline){height + RIPPLE_HEIGHT * flotsam->chop * ripples.height,
                       (right - left) / (2 * reach) + ripples.slope,
                       lerp(flotsam->foam[col], flotsam->foam[col + 1], part)};
}

typedef struct {
    const Pool *pool;
    Basis frame;
} WaterShader;

static Paint shade_water(const void *context, const Picture *picture, Vec2 seen)
{
    const WaterShader *water = context;
    const Sunlight *light = &water->pool->light;
    const Vec2 at = frame_enter(water->frame, seen);
    if (pool_clearance(water->pool, at) < 0)
        return (Paint){0};
    const float column = box_unit(light->where, at).x * SUNLIGHT_COLUMNS;
    return sunlight_paint(light, picture,
                          light->surface[(int)clampf(column, 0, SUNLIGHT_COLUMNS - 1)], at);
}

static Paint shade_duck(const void *context, const Picture *picture, Vec2 seen)
{
    /* Strokes in units of its size, facing right, the nearest first. */
    static const struct {
        Vec2 from, to;
        float radius;
        uint32_t color;
    } parts[] = {
        {{-0.38f, 0.52f}, {0, 0.42f}, 0.15f, 0xffaf00},     /* wing */
        {{0.33f, 1.08f}, {0.33f, 1.08f}, 0.36f, 0xffd700},  /* head */
        {{0.6f, 1.0f}, {0.92f, 0.98f}, 0.12f, 0xff5f00},    /* beak */
        {{-0.35f, 0.36f}, {0.3f, 0.36f}, 0.44f, 0xffd700},  /* body */
        {{-0.55f, 0.5f}, {-0.86f, 0.78f}, 0.16f, 0xffd700}, /* tail */
    };
    const Vec2 at = frame_enter(*(const Basis *)context, seen);
    (void)picture;
    for (int i = 0; i < COUNT(parts); i++)
        if (segment_distance(at, parts[i].from, parts[i].to) < parts[i].radius)
            return paint_hex(parts[i].color);
    return (Paint){0};
}

static void draw_duck(const Pool *pool, Picture *picture)
{
    const Flotsam *flotsam = &pool->run.flotsam;
    const Vec2 at = pool_to_picture(pool, flotsam->duck.at);
    const Vec2 up =
        vec2_polar(1 / POOL_DUCK_SIZE, pool->run.angle.at + flotsam->duck_lean + PI_F / 2);
    const Vec2 ahead = flotsam->duck_faces_left ? vec2(-up.y, up.x) : vec2(up.y, -up.x);
    picture_shade(picture, box_around(at, at, 1.6f * POOL_DUCK_SIZE), shade_duck,
                  &(Basis){at, ahead, up});
    const Vec2 eye = vec2_add(vec2_scale(ahead, 0.42f), vec2_scale(up, 1.16f));
    if (picture->cell.x < POOL_DUCK_SIZE / 7)
        picture_dot(picture, vec2_add(at, vec2_scale(eye, POOL_DUCK_SIZE * POOL_DUCK_SIZE)), 0,
                    paint_hex(0x303030));
}

void pool_draw_water(const Pool *pool, Picture *picture)
{
    const Vec2 ahead = vec2_polar(1, pool->run.angle.at);
    const WaterShader water = {pool, {pool_shift(pool), ahead, {-ahead.y, ahead.x}}};
    for (int i = 0; i < SUNLIGHT_COLUMNS; i++)
        pool->light.surface[i] = survey(pool, sunlight_x(&pool->light, i));
    sunlight_cast(&pool->light, pool->run.angle.at);
    draw_duck(pool, picture);
    picture_shade(picture, box_around(pool->world.lo, pool->world.hi, 0.1f), shade_water, &water);
    for (const Speck *speck = pool->specks.all; speck < pool->specks.all + pool->specks.count;
         speck++)
        speck_draw(speck, picture, pool_to_picture(pool, speck->at), 0.7f, 0.98f);
}
