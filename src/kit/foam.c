/* Foam, spray and bubbles on the FLIP solver's liquid. Positions are in the solver's cells. The
 * speeds in FoamRules are multiples of foam->reference_speed, and all others are in cells per
 * second.
 *
 * The model is ad hoc and tuned by eye: water near the surface takes in a little air where it is
 * fast, and much where it collides. A particle that does so turns white (its `foam` rises towards
 * 1) and sheds drops at random. A drop starts as FX_FROTH, and becomes spray once it is in the air,
 * or a bubble once it is well under water. FoamRules holds a mode's tuning, and the pool
 * foam->spray holds the drops of every kind. */
#include "slosh/kit/foam.h"

/* This is subtracted from a particle's foam at each visit, so that the exponential decay ends at
 * exactly 0. */
static const float FOAM_CUTOFF = 1e-4f;
/* The lifetimes of the smallest drop and of the largest. */
static const float MIN_DROP_SECONDS = 0.75f, MAX_DROP_SECONDS = 2.5f;
/* Froth becomes spray or a bubble according to the fraction of its cell that is liquid. */
static const float MAX_SPRAY_LIQUID_FRACTION = 0.15f, MIN_BUBBLE_LIQUID_FRACTION = 0.9f;

static float liquid_fraction_at(const Flip *flip, Vec2 point)
{
    return grid_row(flip->liquid_fraction, (int)point.y)[(int)point.x];
}

/* Rises smoothly from 0 at the speed ramp.start to 1 at ramp.full. */
static float ramp_at(SpeedRamp ramp, float speed)
{
    return smoothstep(ramp.start, ramp.full, speed);
}

/* The drop is flung at up to `fling_speed` in a random direction, and as fast again upward. */
void foam_shed_drop(const Foam *foam, Vec2 position, Vec2 velocity, float fling_speed)
{
    const float angle = random_between(foam->random, 0, 2 * PI_F);
    const float size = random_unit(foam->random);
    const float speed = fling_speed * size; /* the air holds a small drop back */
    const float gravity = vec2_length(foam->gravity);
    const Vec2 up = gravity > 0 ? vec2_scale(foam->gravity, -1 / gravity) : vec2(0, 1);
    const Vec2 fling = vec2_add(vec2_polar(speed, angle), vec2_scale(up, speed));
    fx_add(foam->spray, (FxParticle){.kind = FX_FROTH,
                                     .position = position,
                                     .velocity = vec2_add(velocity, fling),
                                     .size = size});
}

/* Returns how strongly a particle is making foam: 0 for not at all, and 1 or more for full white.
 * One part comes from its speed. The other comes from its slip, its speed relative to the flow
 * round it, which is high in a collision. */
static float foaming_strength(const Foam *foam, const Particle *particle)
{
    const FoamRules *rules = foam->rules;
    const float strength =
        rules->speed_ramp_strength *
        ramp_at(rules->speed_ramp, vec2_length(particle->velocity) / foam->reference_speed);
    const bool has_slip_ramp = rules->slip_ramp.full != 0;
    if (!has_slip_ramp)
        return strength;
    const float slip =
        vec2_distance(particle->velocity, flip_velocity_at(foam->flip, particle->position));
    return strength + ramp_at(rules->slip_ramp, slip / foam->reference_speed);
}

/* To save time, each tick visits only one particle in every particle_stride. */
static void update_particles(const Foam *foam, long long tick, float dt)
{
    const FoamRules *rules = foam->rules;
    const Flip *flip = foam->flip;
    const float interval = rules->particle_stride * dt; /* between two visits to a particle */
    const float decay = expf(-interval / rules->decay_seconds);
    const float min_speed = rules->min_speed * foam->reference_speed;
    for (int i = (int)(tick % rules->particle_stride); i < flip->particle_count;
         i += rules->particle_stride) {
        Particle *particle = &flip->particles[i];
        particle->foam = maxf(particle->foam * decay - FOAM_CUTOFF, 0);
        /* A particle makes no foam if it is slow, is not water, or is too deep to take in air. */
        if (vec2_dot(particle->velocity, particle->velocity) < min_speed * min_speed ||
            particle->kind != flip->main_kind ||
            liquid_fraction_at(flip, particle->position) > rules->max_liquid_fraction)
            continue;
        const float strength = foaming_strength(foam, particle);
        particle->foam = maxf(particle->foam, saturate(strength));
        if (random_unit(foam->random) < foam->drops_per_second * strength * interval)
            foam_shed_drop(foam, particle->position, particle->velocity,
                           rules->relative_fling_speed * foam->reference_speed);
    }
}

/* The liquid carries bubbles along. The air is still. */
static Vec2 flow_velocity_at_drop(void *context, const FxParticle *drop)
{
    const Foam *foam = context;
    return drop->kind == FX_BUBBLE ? flip_velocity_at(foam->flip, drop->position) : vec2(0, 0);
}

/* Returns false to remove a drop: when it is too old, when it hits a wall or a body, when spray
 * falls back into the liquid, or when a bubble reaches the air. */
static bool update_drop_after_move(void *context, FxParticle *drop)
{
    const Foam *foam = context;
    if (drop->age > lerp(MIN_DROP_SECONDS, MAX_DROP_SECONDS, drop->size) ||
        !flip_is_path_clear(foam->flip, drop->previous_position, drop->position) ||
        foam->is_in_body(foam->context, drop->position))
        return false;
    const float fraction = liquid_fraction_at(foam->flip, drop->position);
    if (drop->kind == FX_FROTH &&
        (fraction < MAX_SPRAY_LIQUID_FRACTION || fraction > MIN_BUBBLE_LIQUID_FRACTION))
        drop->kind = fraction < MAX_SPRAY_LIQUID_FRACTION ? FX_SPRAY : FX_BUBBLE;
    const bool is_under_water = fraction > FLIP_SURFACE_FRACTION;
    return drop->kind == FX_FROTH || (drop->kind == FX_BUBBLE) == is_under_water;
}

/* world_height, in cells, scales the drops' own motion, such as the sway of a bubble. */
void foam_update(const Foam *foam, long long tick, float dt)
{
    update_particles(foam, tick, dt);
    Foam context = *foam;
    fx_advance(foam->spray,
               (FxEnvironment){.context = &context,
                               .world_height = foam->world_height,
                               .gravity = foam->gravity,
                               .flow_velocity = flow_velocity_at_drop,
                               .after_move = update_drop_after_move},
               dt);
}
