/* Moves and draws the particles of visual effects (fx), such as spray and sparks. A particle feels
 * gravity, and a linear drag towards the flow round it. Its `size` is its radius in hundredths of a
 * world height, and is at most 1 except for FX_DROP. The model and its numbers are chosen for their
 * looks, and are not physical. Froth has just been thrown off by breaking water, and the mode turns
 * it into spray or a bubble. */
#include "slosh/kit/fx_particles.h"

/* Lengths are in world heights, and speeds in world heights per second. */
static const struct {
    float gravity_scale;
    float drag; /* 1/s */
    /* Its upward speed through the flow is rise + rise_per_size * size. */
    float rise, rise_per_size;
    float sway;            /* its greatest speed from side to side */
    float sway_wavenumber; /* radians of that motion per world height */
    float lifetime;        /* seconds, at size 1; 0 for no limit */
    float brightness;      /* at size 0: from 0 for fx_draw's dim_tone to 1 for its bright_tone */
} kinds[] = {
    [FX_RAIN] = {.gravity_scale = 0},
    [FX_DROP] = {.gravity_scale = 1},
    [FX_SPRAY] = {.gravity_scale = 1, .brightness = 0.3f},
    [FX_FROTH] = {.gravity_scale = 1, .drag = 0.8f, .lifetime = 2.5f, .brightness = 0.5f},
    [FX_BUBBLE] = {.drag = 5,
                   .rise = 0.1f,
                   .rise_per_size = 0.12f,
                   .sway = 0.09f,
                   .sway_wavenumber = 50,
                   .brightness = 0.6f},
    [FX_SPARK] = {.drag = 4, .rise = 0.6f, .sway = 0.4f, .sway_wavenumber = 11, .lifetime = 1.7f},
    [FX_STEAM] = {.drag = 5, .rise = 0.3f, .sway = 0.15f, .sway_wavenumber = 14, .lifetime = 0.9f},
};

enum { SIZES_PER_WORLD_HEIGHT = 100 };
static const float MIN_LIFETIME_FRACTION = 0.6f; /* of the kind's lifetime, at size 0 */
static const float FULL_SIZE_BRIGHTNESS = 0.9f;  /* at size 1 */
static const float SWAY_PHASE_PER_SIZE = 40;     /* radians; keeps particles out of step */

/* Bubbles and spray are drawn no larger than they would be in a window of this many rows. */
static const float MAX_SCALE_ROWS = 30;
static const float BUBBLE_SCALE = 1.2f, SPRAY_SCALE = 0.8f; /* factors on the radius */
static const float RAIN_STREAK_RADII = 6;                   /* a streak's length over its radius */
/* A streak's brightness is RAIN_BRIGHTNESS + RAIN_BRIGHTNESS_PER_SIZE * size. */
static const float RAIN_BRIGHTNESS = 0.45f, RAIN_BRIGHTNESS_PER_SIZE = 0.55f;

/* These radii are in rows of text. A drop under MIN_TEARDROP_RADIUS has too few pixels for a
 * teardrop's shape. It is drawn round, and no larger than MAX_ROUND_DROP_RADIUS. */
static const float MIN_TEARDROP_RADIUS = 0.7f, MAX_ROUND_DROP_RADIUS = 0.4f;
/* A teardrop's tail is longest from this speed on, in hundredths of a world height per second. */
static const float FULL_TAIL_FALL_SPEED = 120;
static const Vec2 HIGHLIGHT_CENTRE = {-0.35f, 0.1f}; /* in the drop's radii */
static const float HIGHLIGHT_RADIUS = 1.2f;

static const float STEAM_START_RADIUS = 0.025f, STEAM_END_RADIUS = 0.075f; /* world heights */
static const float STEAM_OPACITY = 0.6f;
enum { STEAM_COLOR = 0xd0d0d0 };

FxPool fx_create_pool(Arena *arena, int capacity)
{
    return (FxPool){.items = ARENA_NEW(arena, FxParticle, capacity), .capacity = capacity};
}

void fx_add(FxPool *pool, FxParticle particle)
{
    if (pool->count < pool->capacity)
        pool->items[pool->count++] = particle;
}

/* This is for a resize. `scale` converts positions in the old world to the new one. */
void fx_transfer(FxPool *pool, const FxPool *old, Vec2 scale)
{
    pool->count = 0;
    for (int i = 0; i < old->count; i++) {
        FxParticle particle = old->items[i];
        particle.position = vec2(particle.position.x * scale.x, particle.position.y * scale.y);
        fx_add(pool, particle);
    }
}

/* Returns 1 for a new particle, falling to 0 as it expires. A kind that has no lifetime always
 * gives 1. */
float fx_remaining_life_fraction(const FxParticle *particle)
{
    const float lifetime =
        kinds[particle->kind].lifetime * lerp(MIN_LIFETIME_FRACTION, 1, particle->size);
    return lifetime > 0 ? 1 - particle->age / lifetime : 1;
}

/* Returns the velocity that drag pulls a particle towards: the flow, plus its own rise and sway. */
static Vec2 target_velocity(const FxParticle *particle, const FxEnvironment *environment, Vec2 up)
{
    const float phase =
        kinds[particle->kind].sway_wavenumber * particle->position.y / environment->world_height +
        SWAY_PHASE_PER_SIZE * particle->size;
    const float rise =
        kinds[particle->kind].rise + kinds[particle->kind].rise_per_size * particle->size;
    const float sway = kinds[particle->kind].sway * sinf(phase);
    const Vec2 relative = {rise * up.x + sway * up.y, rise * up.y - sway * up.x};
    const Vec2 flow = environment->flow_velocity
                          ? environment->flow_velocity(environment->context, particle)
                          : environment->wind;
    return vec2_add(flow, vec2_scale(relative, environment->world_height));
}

void fx_advance(FxPool *pool, FxEnvironment environment, float seconds)
{
    const float gravity = vec2_length(environment.gravity);
    const Vec2 up = gravity > 0 ? vec2_scale(environment.gravity, -1 / gravity) : vec2(0, 1);
    for (int i = pool->count - 1; i >= 0; i--) {
        FxParticle *particle = &pool->items[i];
        const float gravity_scale = kinds[particle->kind].gravity_scale,
                    drag = kinds[particle->kind].drag;
        particle->previous_position = particle->position;
        if (drag > 0)
            particle->velocity = vec2_lerp(
                particle->velocity, target_velocity(particle, &environment, up), drag * seconds);
        particle->velocity =
            vec2_add(particle->velocity, vec2_scale(environment.gravity, gravity_scale * seconds));
        particle->position =
            vec2_add(particle->previous_position, vec2_scale(particle->velocity, seconds));
        particle->age += seconds;
        /* The mode's after_move returns false to remove the particle. */
        if (fx_remaining_life_fraction(particle) > 0 &&
            environment.after_move(environment.context, particle))
            continue;
        const FxParticle removed = *particle;
        *particle = pool->items[--pool->count];
        if (environment.on_removed)
            environment.on_removed(environment.context, removed);
    }
}

typedef struct {
    Vec2 centre;
    float radius, tail; /* the tail's length is in radii */
    float dim_tone, bright_tone;
} Teardrop;

/* A disc whose upper half is stretched and narrowed into a tail, with a highlight on the left. */
static Paint shade_teardrop(const void *context, const Picture *picture, Vec2 position)
{
    const Teardrop *drop = context;
    Vec2 offset = vec2_scale(vec2_sub(position, drop->centre), 1 / drop->radius);
    if (offset.y > 0) {
        offset.y /= 1 + drop->tail;
        offset.x *= 1 + offset.y;
    }
    if (vec2_dot(offset, offset) > 1)
        return (Paint){0};
    const float glint = 1 - saturate(vec2_distance(offset, HIGHLIGHT_CENTRE) / HIGHLIGHT_RADIUS);
    return picture_palette_paint(picture, lerp(drop->dim_tone, drop->bright_tone, glint));
}

void fx_draw(const FxParticle *particle, Picture *picture, Vec2 position, float dim_tone,
             float bright_tone)
{
    /* Sizes follow the unzoomed picture, so that particles grow with everything else. */
    const float height = box_size(picture->visible).y * picture->zoom,
                row_height = picture->cell_size.y;
    const float radius = particle->size * height / SIZES_PER_WORLD_HEIGHT;
    /* The radius of a bubble or of spray at size 1, limited by MAX_SCALE_ROWS. */
    const float small_radius_per_size =
        minf(height, MAX_SCALE_ROWS * row_height * picture->zoom) / SIZES_PER_WORLD_HEIGHT;
    const float brightness =
        lerp(kinds[particle->kind].brightness, FULL_SIZE_BRIGHTNESS, saturate(particle->size));
    const Paint paint = picture_palette_paint(picture, lerp(dim_tone, bright_tone, brightness));
    const float life_left = fx_remaining_life_fraction(particle);
    if (particle->kind == FX_RAIN) {
        picture_draw_rain_streak(
            picture, position, RAIN_STREAK_RADII * radius,
            paint_scale_brightness(picture_palette_paint(picture, dim_tone),
                                   RAIN_BRIGHTNESS + RAIN_BRIGHTNESS_PER_SIZE * particle->size));
    } else if (particle->kind == FX_BUBBLE) {
        picture_draw_bubble(picture, position,
                            BUBBLE_SCALE * small_radius_per_size * particle->size, paint);
    } else if (particle->kind == FX_SPARK) {
        picture_draw_spark(picture, position, life_left * particle->size,
                           picture_palette_paint(picture, lerp(dim_tone, bright_tone, life_left)));
    } else if (particle->kind == FX_STEAM) {
        picture_draw_disc(picture, position,
                          lerp(STEAM_END_RADIUS, STEAM_START_RADIUS, life_left) * height,
                          paint_fade(paint_hex(STEAM_COLOR), STEAM_OPACITY * life_left));
    } else if (particle->kind == FX_SPRAY || particle->kind == FX_FROTH) {
        picture_draw_drop(picture, position, SPRAY_SCALE * small_radius_per_size * particle->size,
                          paint);
    } else if (radius < MIN_TEARDROP_RADIUS * row_height) {
        picture_draw_drop(picture, position, minf(radius, MAX_ROUND_DROP_RADIUS * row_height),
                          paint);
    } else {
        const float tail =
            saturate(-particle->velocity.y * particle->size / (FULL_TAIL_FALL_SPEED * radius));
        picture_shade(picture, box_around(position, position, 2 * radius), shade_teardrop,
                      &(Teardrop){.centre = position,
                                  .radius = radius,
                                  .tail = tail,
                                  .dim_tone = dim_tone,
                                  .bright_tone = bright_tone});
    }
}
