/* White water: the foam that particles carry, and the spray and bubbles that they shed. All of it
 * follows the flow, and none of it acts on the flow. */
#include "state.h"

/* Speeds are in units of that of a fall from the tank's full height. */
static const float FAST_FROM = 0.22f, FAST_FULL = 0.55f;
static const float ROUGH_FROM = 0.015f, ROUGH_FULL = 0.08f; /* against the flow round about */
static const float SMOOTH_FOAM = 0.5f; /* the most that speed alone whitens a sheet */
static const float FOAM_LIFE = 1.3f;   /* seconds to fade to 1/e */

static const float SHED_RATE = 70000;   /* specks a second from a square height of rough water */
static const float SCATTER = 0.2f;      /* the speed at which they are flung off */
static const float AIR_DRAG = 0.8f;     /* per second */
static const float BUBBLE_DRAG = 14;    /* per second */
static const float BUBBLE_RISE = 0.13f; /* heights a second, for the largest */

static void shed(Liquid *liquid, const Particle *from, float unit)
{
    Froth *froth = &liquid->froth;
    if (froth->count == MOST_SPECKS)
        return;
    Random *random = &liquid->random;
    const float speed = SCATTER * unit * random_unit(random);
    const Vec2 fling = vec2_polar(speed, random_between(random, 0, 2 * PI_F));
    const Vec2 lift = vec2_scale(liquid_downward(liquid), -speed);
    froth->specks[froth->count++] =
        (Speck){.at = from->at,
                .velocity = vec2_add(from->velocity, vec2_add(fling, lift)),
                .life = random_between(random, 0.5f, 2.5f),
                .size = random_unit(random)};
}

/* The speed of a fall from the tank's height, in cells a second. */
static float unit_speed(const Liquid *liquid)
{
    return sqrtf(2 * maxf(liquid_param(liquid, GRAVITY), 1)) * liquid->scale;
}

void liquid_sprinkle(Liquid *liquid, Vec2 at, Vec2 velocity, int count)
{
    const Particle hand = {liquid_to_cells(liquid, at), liquid_to_cells(liquid, velocity)};
    for (int i = 0; i < count && flip_is_clear(&liquid->flip, hand.at, hand.at); i++)
        shed(liquid, &hand, 2 * unit_speed(liquid));
}

/* Liquid takes in air near its surface: a little where it is fast, and much where it collides. */
static void whiten(Liquid *liquid)
{
    const Flip *flip = &liquid->flip;
    const float fade = expf(-(float)LIQUID_TICK / FOAM_LIFE);
    const float unit = unit_speed(liquid);
    const float chance =
        SHED_RATE * (float)LIQUID_TICK / (FLIP_PER_CELL * liquid->scale * liquid->scale);
    const float slowest = 0.08f * unit, buried = 0.93f;
    for (int i = 0; i < flip->count; i++) {
        Particle *particle = &flip->particles[i];
        particle->foam = maxf(particle->foam * fade - 1e-4f, 0);
        if (liquid_fullness(liquid, particle->at) > buried)
            continue;
        const float speed = vec2_length(particle->velocity);
        if (speed < slowest)
            continue;
        const float slip = vec2_distance(particle->velocity, flip_velocity(flip, particle->at));
        const float rough = smoothstep(ROUGH_FROM, ROUGH_FULL, slip / unit);
        const float fast = smoothstep(FAST_FROM, FAST_FULL, speed / unit);
        particle->foam = maxf(particle->foam, saturate(rough + SMOOTH_FOAM * fast));
        if (random_unit(&liquid->random) < chance * (rough + 0.5f * fast))
            shed(liquid, particle, unit);
    }
}

/* False when it has burst, fallen back or met a wall. */
static bool move_speck(const Liquid *liquid, Speck *speck)
{
    const float dt = (float)LIQUID_TICK, fullness = liquid_fullness(liquid, speck->at);
    if (speck->state == SPECK_NEW && fullness < 0.15f)
        speck->state = SPECK_DROP;
    if (speck->state == SPECK_NEW && fullness > BURIED)
        speck->state = SPECK_BUBBLE;
    if (speck->state == SPECK_BUBBLE) {
        const float rise = BUBBLE_RISE * liquid->scale * lerp(0.4f, 1, speck->size);
        const Vec2 drift = vec2_add(flip_velocity(&liquid->flip, speck->at),
                                    vec2_scale(liquid_downward(liquid), -rise));
        speck->velocity = vec2_lerp(speck->velocity, drift, BUBBLE_DRAG * dt);
    } else {
        speck->velocity = vec2_add(vec2_scale(speck->velocity, 1 - AIR_DRAG * dt),
                                   vec2_scale(liquid->run.gravity, liquid->scale * dt));
    }
    const Vec2 from = speck->at;
    speck->at = vec2_add(from, vec2_scale(speck->velocity, dt));
    speck->life -= dt;
    const bool crossed = (speck->state == SPECK_DROP && fullness > FLIP_SURFACE) ||
                         (speck->state == SPECK_BUBBLE && fullness < FLIP_SURFACE);
    return speck->life > 0 && !crossed && flip_is_clear(&liquid->flip, from, speck->at);
}

void liquid_froth(Liquid *liquid)
{
    Froth *froth = &liquid->froth;
    whiten(liquid);
    for (int i = froth->count - 1; i >= 0; i--)
        if (!move_speck(liquid, &froth->specks[i]))
            froth->specks[i] = froth->specks[--froth->count];
}
