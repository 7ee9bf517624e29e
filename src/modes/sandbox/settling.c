/* Decides when the sandbox mode's whole world is at rest, so that the program can sleep. Nothing is
 * slowed for that purpose: things stop by friction and viscosity. Numerical noise can go on for
 * ever, though, so the world also sleeps once it has stalled, in either of two ways:
 *
 * - It only trembles, as a wedged rope may. For some seconds nothing has moved visibly.
 * - Only liquid and what touches it still move, and for half a minute they have lost no energy.
 * Real motion in a liquid always does, so this is the solver's error, as round a wedged body.
 *
 * Speeds are in stage heights per second. */
#include "world.h"

static const SleepRules SLEEP_RULES = {.speed_threshold = 0.004f, .delay_seconds = 1.5f};
static const float MAX_SLEEPING_ROPE_SPEED = 0.02f;
static const float SMOOTHING_SECONDS = 0.5f; /* the time constant of mean_liquid_height */

static const float SNAPSHOT_SECONDS = 6, MAX_NOISE_SECONDS = 30;
/* The least loss of energy that counts is that of this many cells of water falling by one cell. */
static const float MIN_TOTAL_FALL = 30;
/* These are visible motion. A shift is the cells moved by any point of a body between snapshots. */
static const float MIN_BODY_SHIFT = 0.5f, MIN_LIQUID_SPEED = 0.012f;
static const float MIN_DRY_BODY_SHIFT = 3; /* more than the liquid's noise shakes a dry body by */

bool sandbox_at_rest(const void *state)
{
    const Sandbox *sandbox = state;
    return sandbox->run_state.sleep.is_asleep && !sandbox_is_matter_changing(sandbox);
}

/* Returns the liquid's root mean square speed, plus the speed at which lighter liquids are still
 * rising through water, or heavier ones sinking. That comes from how far their mean height is ahead
 * of a smoothed copy, which this updates. */
static float measure_liquid_speed(Sandbox *sandbox, float dt)
{
    const Flip *flip = &sandbox->flip;
    float height_sum = 0;
    int count = 0;
    for (const Particle *particle = flip->particles;
         particle < flip->particles + flip->particle_count; particle++) {
        if (particle->kind == MATERIAL_WATER)
            continue;
        height_sum += copysignf(particle->position.y, 1 - flip->kind_densities[particle->kind]);
        count++;
    }
    const float rise = height_sum / max_int(count, 1) - sandbox->run_state.mean_liquid_height;
    sandbox->run_state.mean_liquid_height += rise * dt / SMOOTHING_SECONDS;
    return (sleep_measure_particles(flip).rms + maxf(rise, 0) / SMOOTHING_SECONDS) /
           sandbox->cells_per_height;
}

/* Notes how far each body has been from its pose in the snapshot. This is done at every step,
 * because a pendulum comes back. A pose's `rotation` is the cosine and sine of its angle. */
static void track_body_shifts(SleepSnapshot *snapshot, const Rigid *rigid)
{
    for (int i = 0; i < rigid->body_slots; i++) {
        const RigidPose now = rigid->bodies[i].pose, then = snapshot->poses[i];
        const float shift =
            vec2_distance(now.position, then.position) +
            rigid->bodies[i].bounding_radius * vec2_distance(now.rotation, then.rotation);
        snapshot->max_shifts[i] = maxf(snapshot->max_shifts[i], shift);
    }
}

static bool touches_liquid(const Sandbox *sandbox, const RigidBody *body)
{
    const float reach = 1.5f;
    const CellRange range = sandbox_cells_in(sandbox, box_expand(body->bounds, reach));
    for (int y = range.y0; y < range.y1; y++)
        for (int x = range.x0; x < range.x1; x++)
            if (grid_row(sandbox->flip.liquid_fraction, y)[x] > WATER_EDGE_FRACTION &&
                rigid_distance(body, sandbox_cell_centre(x, y)) < reach)
                return true;
    return false;
}

/* Compares the world with the snapshot, and then takes a new one. The energy must fall below its
 * lowest value yet, so that a fluctuation does not count. */
static bool has_stalled_since_snapshot(Sandbox *sandbox)
{
    SleepSnapshot *snapshot = &sandbox->sleep_snapshot;
    const Rigid *rigid = sandbox->flip.rigid;
    const double energy = sandbox_mechanical_energy(sandbox);
    const bool has_lost_energy =
        energy < snapshot->min_energy - MIN_TOTAL_FALL * vec2_length(sandbox->gravity);
    bool has_real_motion = has_lost_energy || snapshot->had_running_motor;
    bool has_visible_motion = snapshot->max_liquid_speed > MIN_LIQUID_SPEED;
    for (int i = 0; i < rigid->body_slots; i++) {
        const float shift = snapshot->max_shifts[i];
        has_visible_motion |= shift > MIN_BODY_SHIFT;
        has_real_motion =
            has_real_motion || (shift > MIN_DRY_BODY_SHIFT && rigid->bodies[i].present &&
                                !touches_liquid(sandbox, &rigid->bodies[i]));
    }
    const bool is_noise = !has_real_motion && sandbox->flip.particle_count > 0;
    *snapshot =
        (SleepSnapshot){.min_energy = has_lost_energy ? energy : snapshot->min_energy,
                        .noise_seconds = is_noise ? snapshot->noise_seconds + SNAPSHOT_SECONDS : 0};
    for (int i = 0; i < rigid->body_slots; i++)
        snapshot->poses[i] = rigid->bodies[i].pose;
    return !has_real_motion &&
           (!has_visible_motion || snapshot->noise_seconds >= MAX_NOISE_SECONDS);
}

static bool has_stalled(Sandbox *sandbox, float dt)
{
    SleepSnapshot *snapshot = &sandbox->sleep_snapshot;
    const SleepState *sleep = &sandbox->run_state.sleep;
    if (sleep->undisturbed_seconds < SNAPSHOT_SECONDS) { /* the first snapshot is due after this */
        snapshot->age_seconds = SNAPSHOT_SECONDS;
        snapshot->min_energy = INFINITY;
        return false;
    }
    snapshot->max_liquid_speed = maxf(snapshot->max_liquid_speed, sleep->recent_peak_speed);
    snapshot->had_running_motor |= rigid_has_running_motor(sandbox->flip.rigid);
    track_body_shifts(snapshot, sandbox->flip.rigid);
    snapshot->age_seconds += dt;
    return snapshot->age_seconds >= SNAPSHOT_SECONDS && has_stalled_since_snapshot(sandbox);
}

void sandbox_update_sleep(Sandbox *sandbox, float dt)
{
    SandboxRunState *run = &sandbox->run_state;
    const float speed = measure_liquid_speed(sandbox, dt);
    if (!isfinite(speed)) { /* the solver has blown up */
        sleep_stop_motion(&sandbox->flip);
        run->mean_liquid_height = 0;
        run->liquid_reset_count++;
        return;
    }
    /* There is flame, smoke or steam in the air, a hot cell, or powder that is about to explode. */
    const bool burning = sandbox->has_gas || sandbox->reaction_fields.has_flame ||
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
