/* Decides when the sandbox mode's whole world is at rest, so that the program can sleep. Nothing is
 * slowed for that purpose: things stop by friction and viscosity. A wedged rope or a pocket of air
 * can tremble for ever, so the world also sleeps once it has stalled: for several seconds no body
 * has strayed, no loose matter has fallen, and the liquid has been slow. Speeds are in stage
 * heights per second. */
#include "world.h"

static const SleepRules SLEEP_RULES = {.speed_threshold = 0.004f, .delay_seconds = 1.5f};
static const float MAX_SLEEPING_ROPE_SPEED = 0.02f;
static const float OIL_SMOOTHING_SECONDS = 0.5f; /* the time constant of the oil's mean height */

static const float STALL_SECONDS = 6;
/* The world has not stalled if one of these is exceeded within that time. */
static const float MIN_TOTAL_FALL = 30;   /* the drop in sum_loose_heights */
static const float MIN_BODY_SHIFT = 0.5f; /* cells moved by any point of a body */
static const float MIN_LIQUID_SPEED = 0.012f;

bool sandbox_at_rest(const void *state)
{
    const Sandbox *sandbox = state;
    return sandbox->run_state.sleep.is_asleep;
}

/* Returns the liquid's root mean square speed, plus the speed at which oil is still rising through
 * it. The oil's speed comes from how far its mean height is ahead of a smoothed copy, which this
 * updates. */
static float measure_liquid_speed(Sandbox *sandbox, float dt)
{
    const Flip *flip = &sandbox->flip;
    float height_sum = 0;
    int oil_count = 0;
    for (const Particle *particle = flip->particles;
         particle < flip->particles + flip->particle_count; particle++) {
        height_sum += particle->is_oil ? particle->position.y : 0;
        oil_count += particle->is_oil;
    }
    const float rise = height_sum / max_int(oil_count, 1) - sandbox->run_state.mean_oil_height;
    sandbox->run_state.mean_oil_height += rise * dt / OIL_SMOOTHING_SECONDS;
    return (sleep_measure_particles(flip).rms + maxf(rise, 0) / OIL_SMOOTHING_SECONDS) /
           sandbox->cells_per_height;
}

/* Returns the sum of the heights of all liquid and sand, in cells. A full cell has a weight of
 * 1. */
static double sum_loose_heights(const Sandbox *sandbox)
{
    const Sand *sand = &sandbox->sand;
    double sum = 0;
    for (int i = 0; i < sandbox->flip.particle_count; i++)
        sum += sandbox->flip.particles[i].position.y / FLIP_PARTICLES_PER_CELL;
    for (int y = 0; y < sand->size.h; y++)
        for (int x = 0; x < sand->size.w; x++)
            sum += sand->resting_grain_kinds[y * sand->size.w + x] ? y + 0.5 : 0;
    for (int i = 0; i < sand->loose_count; i++)
        sum += sand->loose_grains[i].position.y;
    return sum;
}

/* Whether a body has left the pose that it had in the snapshot. This is checked at every step,
 * because a pendulum comes back. A pose's `rotation` is the cosine and sine of its angle. */
static bool has_any_body_strayed(const Sandbox *sandbox)
{
    const Rigid *rigid = sandbox->flip.rigid;
    for (int i = 0; i < rigid->body_slots; i++) {
        const RigidPose now = rigid->bodies[i].pose, then = sandbox->sleep_snapshot.poses[i];
        if (vec2_distance(now.position, then.position) +
                rigid->bodies[i].bounding_radius * vec2_distance(now.rotation, then.rotation) >
            MIN_BODY_SHIFT)
            return true;
    }
    return false;
}

/* Trembling must not count as progress, so loose matter has to get lower than it has been since the
 * world was last disturbed. */
static bool has_stalled(Sandbox *sandbox, float dt)
{
    SleepSnapshot *snapshot = &sandbox->sleep_snapshot;
    const SleepState *sleep = &sandbox->run_state.sleep;
    const Rigid *rigid = sandbox->flip.rigid;
    if (sleep->undisturbed_seconds < STALL_SECONDS) {
        snapshot->age_seconds = STALL_SECONDS;
        snapshot->min_loose_height_sum = INFINITY;
        return false;
    }
    snapshot->has_changed |= sleep->recent_peak_speed > MIN_LIQUID_SPEED ||
                             rigid_has_running_motor(rigid) || has_any_body_strayed(sandbox);
    snapshot->age_seconds += dt;
    if (snapshot->age_seconds < STALL_SECONDS)
        return false;
    const double height = sum_loose_heights(sandbox);
    const bool changed =
        snapshot->has_changed || snapshot->min_loose_height_sum - height > MIN_TOTAL_FALL;
    for (int i = 0; i < rigid->body_slots; i++)
        snapshot->poses[i] = rigid->bodies[i].pose;
    snapshot->min_loose_height_sum = fmin(snapshot->min_loose_height_sum, height);
    snapshot->age_seconds = 0;
    snapshot->has_changed = false;
    return !changed;
}

void sandbox_update_sleep(Sandbox *sandbox, float dt)
{
    SandboxRunState *run = &sandbox->run_state;
    const float speed = measure_liquid_speed(sandbox, dt);
    if (!isfinite(speed)) { /* the solver has blown up */
        sleep_stop_motion(&sandbox->flip);
        run->mean_oil_height = 0;
        run->liquid_reset_count++;
        return;
    }
    /* There is flame, smoke or steam in the air, a hot cell, or powder that is about to explode. */
    const bool burning = sandbox->has_gas || sandbox->reaction_fields.has_heat ||
                         sandbox->explosive_charge_count > 0;
    const bool others_moving =
        burning || sandbox->sand.still_seconds == 0 ||
        sandbox->ropes.max_speed > MAX_SLEEPING_ROPE_SPEED * sandbox->cells_per_height ||
        sandbox->spray.count > 0;
    sleep_update(&run->sleep, SLEEP_RULES, &sandbox->flip, speed, others_moving, dt);
    if (burning)
        sandbox_wake(sandbox);
    if (has_stalled(sandbox, dt))
        sleep_immediately(&run->sleep, SLEEP_RULES, &sandbox->flip);
}
