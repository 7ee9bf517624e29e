/* Spray and a rubber duck: bodies that the pool throws and carries. */
#include "pool.h"

static const float SPRAY_SPEED = 0.55f; /* m/s: a surface that rises faster sheds drops */
static const float DROP_RADIUS = 0.008f;
static const float LEAST_GRAVITY = 0.5f; /* m/s^2, so that drops come down in any pool */
static const float DUCK_SIZE = 0.1f;     /* m from its middle to its tail */
static const float DUCK_DRAUGHT = 0.02f; /* m */
static const float DUCK_DRAG = 7;        /* 1/s */
static const float DUCK_STILL = 0.003f;  /* m/s */

static Vec2 surface_velocity(const Basin *basin, float x)
{
    const Lattice *lattice = &basin->lattice;
    const int left = basin_surface_node(basin, x);
    const float part = (x - lattice->at.x[left]) / (lattice->at.x[left + 1] - lattice->at.x[left]);
    return vec2_lerp(vectors_flat(lattice->velocity, left),
                     vectors_flat(lattice->velocity, left + 1), saturate(part));
}

static void throw_drop(Pool *pool, float x, Vec2 velocity)
{
    Flotsam *flotsam = &pool->run.flotsam;
    const Vec2 at = {x, basin_surface(&pool->basin, x) + DROP_RADIUS};
    if (flotsam->drop_count < POOL_DROPS)
        flotsam->drops[flotsam->drop_count++] = (Body){at, velocity};
}

void pool_splash(Pool *pool, float x, float speed, int drops)
{
    Random *random = &pool->run.random;
    for (int i = 0; i < drops; i++) {
        const float side = random_between(random, -1, 1);
        const float fast = speed * random_between(random, 0.55f, 1);
        throw_drop(pool, x + 0.06f * side, vec2_polar(fast, PI_F / 2 - 0.55f * side));
    }
}

static void shed_spray(Pool *pool)
{
    const Lattice *lattice = &pool->basin.lattice;
    Random *random = &pool->run.random;
    for (int node = lattice->count - lattice->size.w; node < lattice->count; node++) {
        const Vec2 velocity = vectors_flat(lattice->velocity, node);
        if (velocity.y < SPRAY_SPEED || random_unit(random) > 0.4f * (velocity.y - SPRAY_SPEED))
            continue;
        const float aside = random_between(random, -0.3f, 0.3f);
        const Vec2 kick = {aside, random_between(random, 0.1f, 0.5f)};
        throw_drop(pool, lattice->at.x[node], vec2_add(velocity, kick));
    }
}

static void advance(Body *body, Vec2 acceleration)
{
    body->velocity = vec2_add(body->velocity, vec2_scale(acceleration, POOL_TICK));
    body->at = vec2_add(body->at, vec2_scale(body->velocity, POOL_TICK));
}

/* A drop ends in the water, on a wall or at the rim. */
static void move_drops(Pool *pool, Vec2 gravity)
{
    Flotsam *flotsam = &pool->run.flotsam;
    gravity.y = minf(gravity.y, -LEAST_GRAVITY);
    for (int i = flotsam->drop_count - 1; i >= 0; i--) {
        Body *drop = &flotsam->drops[i];
        advance(drop, gravity);
        if (drop->at.y < basin_surface(&pool->basin, drop->at.x) ||
            pool_clearance(pool, drop->at) < 0)
            *drop = flotsam->drops[--flotsam->drop_count];
    }
}

void pool_launch_duck(Pool *pool)
{
    const float x = 0.3f * pool->basin.lattice.bounds.hi.x;
    pool->run.flotsam.duck.at = vec2(x, basin_surface(&pool->basin, x) - DUCK_DRAUGHT);
    pool->run.flotsam.duck_faces_left = true;
}

/* Buoyancy acts square to the surface, so the duck slides down waves as well as riding them. */
static void move_duck(Pool *pool, Vec2 gravity)
{
    const Basin *basin = &pool->basin;
    Flotsam *flotsam = &pool->run.flotsam;
    Body *duck = &flotsam->duck;
    const float x = duck->at.x, half = DUCK_SIZE / 2;
    const float slope =
        atan2f(basin_surface(basin, x + half) - basin_surface(basin, x - half), DUCK_SIZE);
    const float wet = clampf((basin_surface(basin, x) - duck->at.y) / DUCK_DRAUGHT, 0, 4);
    const Vec2 buoyancy = vec2_polar(wet * vec2_length(gravity), slope + PI_F / 2);
    const Vec2 slip = vec2_sub(surface_velocity(basin, x), duck->velocity);
    const Vec2 drag = vec2_scale(slip, DUCK_DRAG * clampf(wet, 0.1f, 2));
    advance(duck, vec2_add(gravity, vec2_add(buoyancy, drag)));

    Box room = basin->lattice.bounds;
    room.lo.x += DUCK_SIZE;
    room.hi = vec2(room.hi.x - DUCK_SIZE, room.hi.y - (pool->scene == POOL_HEXAGON ? 0.3f : 0));
    const Vec2 kept = box_clamp(room, duck->at);
    if (kept.x != duck->at.x) {
        duck->velocity.x = 0;
        flotsam->duck_faces_left = kept.x > 0;
    }
    if (kept.y != duck->at.y)
        duck->velocity.y = 0;
    duck->at = kept;
    flotsam->duck_lean = lerp(flotsam->duck_lean, slope, 0.2f * saturate(wet));
}

bool pool_move_flotsam(Pool *pool, Vec2 gravity)
{
    const Flotsam *flotsam = &pool->run.flotsam;
    shed_spray(pool);
    move_drops(pool, gravity);
    move_duck(pool, gravity);
    return flotsam->drop_count > 0 || vec2_length(flotsam->duck.velocity) > DUCK_STILL;
}

static void draw_duck(const Pool *pool, Picture *picture)
{
    /* Strokes in units of its size, facing right. */
    static const struct {
        Vec2 from, to;
        float radius;
        uint32_t color;
    } parts[] = {
        {{-0.55f, 0.5f}, {-0.88f, 0.82f}, 0.16f, 0xffd700}, /* tail */
        {{-0.35f, 0.36f}, {0.3f, 0.36f}, 0.42f, 0xffd700},  /* body */
        {{0.6f, 1.0f}, {0.95f, 0.98f}, 0.12f, 0xff5f00},    /* beak */
        {{0.35f, 1.05f}, {0.35f, 1.05f}, 0.33f, 0xffd700},  /* head */
        {{-0.35f, 0.48f}, {0.05f, 0.42f}, 0.13f, 0xffaf00}, /* wing */
    };
    const Flotsam *flotsam = &pool->run.flotsam;
    const Vec2 at = pool_to_picture(pool, flotsam->duck.at);
    const Vec2 up = vec2_polar(DUCK_SIZE, pool->run.angle.at + flotsam->duck_lean + PI_F / 2);
    const Vec2 ahead = flotsam->duck_faces_left ? vec2(-up.y, up.x) : vec2(up.y, -up.x);
    for (int i = 0; i < COUNT(parts); i++) {
        const Vec2 from =
            vec2_add(vec2_scale(ahead, parts[i].from.x), vec2_scale(up, parts[i].from.y));
        const Vec2 to = vec2_add(vec2_scale(ahead, parts[i].to.x), vec2_scale(up, parts[i].to.y));
        picture_stroke(picture, vec2_add(at, from), vec2_add(at, to), DUCK_SIZE * parts[i].radius,
                       paint_hex(parts[i].color));
    }
    const Vec2 eye = vec2_add(at, vec2_add(vec2_scale(ahead, 0.45f), vec2_scale(up, 1.13f)));
    if (picture->point.y < DUCK_SIZE / 7)
        picture_dot(picture, eye, 0, paint_hex(0x303030));
}

void pool_draw_flotsam(const Pool *pool, Picture *picture)
{
    const Flotsam *flotsam = &pool->run.flotsam;
    draw_duck(pool, picture);
    for (int i = 0; i < flotsam->drop_count; i++)
        picture_dot(picture, pool_to_picture(pool, flotsam->drops[i].at), DROP_RADIUS,
                    picture_tone(picture, 0.88f));
}
