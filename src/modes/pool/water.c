/* The pool as water: its body and bright skin, its spray and bubbles, and the duck. */
#include "state.h"

static const float SKIN = 0.014f, FROTH = 0.05f; /* m deep: when calm, and more under full foam */

/* A shader's way from the picture into a body's own coordinates. */
typedef struct {
    Vec2 origin, ahead, up;
} Basis;

static inline Vec2 frame_enter(Basis frame, Vec2 seen)
{
    const Vec2 offset = vec2_sub(seen, frame.origin);
    return vec2(vec2_dot(offset, frame.ahead), vec2_dot(offset, frame.up));
}

typedef struct {
    const Pool *pool;
    Basis frame;
    float per_column, per_row; /* of the light */
    float skin;
} WaterShader;

static Paint shade_water(const void *context, const Picture *picture, Vec2 seen)
{
    const WaterShader *water = context;
    const Pool *pool = water->pool;
    const Vec2 at = frame_enter(water->frame, seen);
    const float column = at.x * water->per_column + POOL_COLUMNS / 2.0f;
    const PoolColumn *above = &pool->columns[(int)clampf(column, 0, POOL_COLUMNS - 1)];
    const float depth = (above->height - at.y) * above->cosine;
    if (depth < 0 || pool_clearance(pool, at) < 0)
        return (Paint){0};
    const float row = (at.y - pool->basin.lattice.bounds.lo.y) * water->per_row;
    const float body = grid_lerp(pool->light, column - 0.5f, row - 0.5f);
    const float skin = water->skin + FROTH * above->foam;
    const float glint = 0.82f + 0.14f * saturate(above->slope * 2) + 0.25f * above->foam;
    const float tone =
        depth > 2 * skin ? body : lerp(glint, body, smoothstep(0.4f * skin, 2 * skin, depth));
    Paint paint = picture_tone(picture, tone);
    paint.density = saturate(0.2f + 0.8f * tone); /* so that the shafts show in characters too */
    return paint;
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
    const Vec2 size = box_size(pool->basin.lattice.bounds);
    const Vec2 ahead = vec2_polar(1, pool->run.angle.at);
    const WaterShader water = {.pool = pool,
                               .frame = {pool_shift(pool), ahead, {-ahead.y, ahead.x}},
                               .per_column = POOL_COLUMNS / size.x,
                               .per_row = POOL_LIGHT_ROWS / size.y,
                               .skin = maxf(SKIN, 0.55f * picture->cell.y)};
    pool_light_up(pool);
    draw_duck(pool, picture);
    picture_shade(picture, box_around(pool->world.lo, pool->world.hi, 0.1f), shade_water, &water);
    for (const Speck *speck = pool->specks.all; speck < pool->specks.all + pool->specks.count;
         speck++)
        speck_draw(speck, picture, pool_to_picture(pool, speck->at), 0.7f, 0.98f);
}
