/* Drops, spray, bubbles and foam, and what they do to the columns. Speeds are per second. */
#include "state.h"

static const float FALL = 240;          /* the acceleration of a drop */
static const float FOAM_SECONDS = 0.5f; /* for foam to fade to 1/e */
static const float BREAKING_SPEED = 95; /* a surface that rises faster throws spray */
static const float BUBBLE_DRAG = 5;     /* per second */

void water_add_drop(Water *water, Drop drop)
{
    /* Spray leaves room for the drops that matter. */
    const int limit = drop.kind == DROP_SPRAY ? WATER_DROP_LIMIT * 3 / 4 : WATER_DROP_LIMIT;
    if (water->run.drop_count < limit)
        water->run.drops[water->run.drop_count++] = drop;
}

static void throw_spray(Water *water, float x, float radius, float speed)
{
    Random *random = &water->run.random;
    for (int i = (int)(0.5f + radius * minf(radius, 6) * 1.9f + random_unit(random)); i > 0; i--) {
        const float side = random_between(random, -1, 1);
        const float from = x + side * radius;
        const Vec2 velocity =
            vec2_polar(speed * random_between(random, 0.45f, 1) * (0.45f + 0.09f * minf(radius, 5)),
                       PI_F / 2 - 0.75f * side);
        const Vec2 at = {from, water_surface(water, from) + 1};
        water_add_drop(
            water, (Drop){DROP_SPRAY, at, velocity, random_unit(random) * saturate(radius / 3)});
    }
}

static void trap_air(Water *water, float x, float radius, float speed)
{
    struct WaterRun *run = &water->run;
    int count = (int)(3 * (radius - 1.1f) + random_unit(&run->random));
    for (; count > 0 && run->bubble_count < WATER_BUBBLE_LIMIT; count--) {
        const float dive = speed * random_between(&run->random, 0.4f, 1.1f);
        const Vec2 velocity =
            vec2_polar(dive, random_between(&run->random, -0.45f, 0.45f) - PI_F / 2);
        const Vec2 at = {x, water_surface(water, x) - radius};
        run->bubbles[run->bubble_count++] = (Bubble){at, velocity, random_unit(&run->random)};
    }
}

static void froth(Water *water, float x, float radius)
{
    for (int i = 0; i < water->columns.count; i++) {
        const float away = fabsf(TANK_WIDTH * (i + 0.5f) / water->columns.count - x);
        water->foam[i] =
            fmax(water->foam[i], smoothstep(3 * radius, 0, away) * saturate(radius / 2));
    }
}

void water_splash(Water *water, float x, float radius, float speed)
{
    /* Slow waves would grow tall from the same blow, so it is measured against the usual pace. */
    const float blow = 1.3f * speed * 48 * WATER_TICK / water->columns.count;
    columns_strike(&water->columns, water_patch(x, 1.2f + 0.6f * radius),
                   blow * saturate(0.15f + radius / 4));
    throw_spray(water, x, radius, fabsf(speed));
    trap_air(water, x, radius, fabsf(speed));
    froth(water, x, radius);
}

/* The crater of a big drop closes, and throws some of it back up. Returns that part's radius. */
static float rebound(Water *water, const Drop *drop)
{
    const float smallest = 3, radius = 0.45f * drop->radius, crater = 2.5f * drop->radius;
    if (drop->radius < smallest)
        return 0;
    const Vec2 velocity = {0, minf(55 + 0.6f * fabsf(drop->velocity.y), 135)};
    water_add_drop(water, (Drop){DROP_BLOB, {drop->at.x, drop->at.y - crater}, velocity, radius});
    return radius;
}

static void land(Water *water, const Drop *drop)
{
    if (drop->kind == DROP_SPRAY)
        return;
    const double returned = rebound(water, drop);
    water_splash(water, drop->at.x, drop->radius, drop->velocity.y);
    const double rise = PI * (drop->radius * drop->radius - returned * returned) / TANK_WIDTH;
    const double room = fmax(TANK_BRIM - columns_level(&water->columns), 0);
    columns_pour(&water->columns, water_patch(drop->at.x, 3 * drop->radius), fmin(rise, room));
}

/* Keeps something in the tank, with a soft bounce off the walls. */
static void bounce(Vec2 *at, Vec2 *velocity)
{
    if (at->x < 0 || at->x > TANK_WIDTH) {
        at->x = clampf(at->x, 0, TANK_WIDTH);
        velocity->x *= -0.4f;
    }
}

static void move_drops(Water *water)
{
    struct WaterRun *run = &water->run;
    /* Backwards, so that the spray of a landing waits for the next tick. */
    for (int i = run->drop_count - 1; i >= 0; i--) {
        Drop *drop = &run->drops[i];
        if (drop->kind != DROP_RAIN)
            drop->velocity.y -= FALL * WATER_TICK;
        drop->at = vec2_add(drop->at, vec2_scale(drop->velocity, WATER_TICK));
        bounce(&drop->at, &drop->velocity);
        if (drop->velocity.y < 0 && drop->at.y <= water_surface(water, drop->at.x)) {
            const Drop landed = *drop;
            *drop = run->drops[--run->drop_count];
            land(water, &landed);
        }
    }
}

static void move_bubbles(Water *water)
{
    struct WaterRun *run = &water->run;
    for (int i = run->bubble_count - 1; i >= 0; i--) {
        Bubble *bubble = &run->bubbles[i];
        const float wobble = 9 * sinf(bubble->at.y / 2 + 40 * bubble->size);
        const Vec2 drift = {wobble, 10 + 12 * bubble->size};
        bubble->velocity = vec2_lerp(bubble->velocity, drift, BUBBLE_DRAG * WATER_TICK);
        bubble->at = vec2_add(bubble->at, vec2_scale(bubble->velocity, WATER_TICK));
        bubble->at.y = maxf(bubble->at.y, 0);
        bounce(&bubble->at, &bubble->velocity);
        if (bubble->velocity.y > 0 && bubble->at.y >= water_surface(water, bubble->at.x) - 2)
            *bubble = run->bubbles[--run->bubble_count];
    }
}

/* Foam fades, except where the surface shoots up and breaks. */
static void break_crests(Water *water)
{
    const float spray_rate = 150; /* drops a second, were the whole surface breaking */
    const Columns *columns = &water->columns;
    const float unit = water_speed_unit(water), fade = expf(-WATER_TICK / FOAM_SECONDS);
    Random *random = &water->run.random;
    for (int i = 0; i < columns->count; i++) {
        const float rising = (float)columns->speed[i] * unit;
        const float breaking = saturate(rising / BREAKING_SPEED - 1);
        water->foam[i] = fmax(water->foam[i] * fade, breaking);
        if (breaking > 0 && random_unit(random) < spray_rate * WATER_TICK / columns->count) {
            const Vec2 at = {TANK_WIDTH * (i + 0.5f) / columns->count, (float)columns->height[i]};
            const Vec2 velocity = {random_between(random, -30, 30), minf(rising, 130)};
            water_add_drop(water, (Drop){DROP_SPRAY, at, velocity, random_unit(random)});
        }
    }
}

void water_move_drops(Water *water)
{
    move_drops(water);
    move_bubbles(water);
    break_crests(water);
}

float water_somewhere(Water *water)
{
    return TANK_WIDTH * random_between(&water->run.random, 0.08f, 0.92f);
}

void water_drop_from_sky(Water *water, float radius)
{
    water_add_drop(water,
                   (Drop){DROP_BLOB, {water_somewhere(water), TANK_HEIGHT}, {0, -70}, radius});
}
