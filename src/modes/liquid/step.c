/* One tick of the liquid mode: gravity, the pointer, the FLIP solver's steps, and falling asleep,
 * which stops the solver while nothing moves. Lengths are in world heights (the tank is 1 high),
 * except that the solver and its particles use cells.
 *
 * The paddle is the disc with which the stir tool drags the liquid. The meter measures the flow out
 * of the upper tank in the scenes `siphon` and `jet`, and has a bore of 0 in the others. The bore
 * is the width of the opening, which lies in the grid's column flow_meter.column. The floater is
 * the scene's ball or block. A point whose liquid fraction is over WATER_DEEP_FRACTION is well
 * under the surface. */
#include "state.h"

enum { MAX_SUBSTEPS = 16 };

static const float MAX_PARTICLE_SPEED = 6;      /* world heights per second */
static const float ARROW_TILT = 0.8f;           /* radians that a held arrow key tilts gravity by */
static const float TURN_OVER_SECONDS = 0.7f;    /* for gravity to turn upside down */
static const float STIR_DRAG_RATE = 40;         /* per second */
static const float MAX_STIR_SPEED = 3;          /* world heights per second */
static const float POUR_SPEED = 0.7f;           /* world heights per second */
static const float POUR_MOTION_FRACTION = 0.3f; /* of the pointer's velocity, given to the stream */
static const float STIR_RADIUS = 2.5f;          /* brush radii */
static const float SPRAY_MOTION_FRACTION = 0.5f; /* of the pointer's velocity, given to the spray */
enum { SPRAY_DROPS_PER_PRESS = 40 };
enum { SPRAY_DROPS_PER_TICK = 2 };

static const float JOLT_SPEED = 0.65f; /* world heights per second, at a press of an arrow key */
/* The ripples' speed as a fraction of JOLT_SPEED, for a sideways key (x) and a vertical one (y). */
static const Vec2 JOLT_RIPPLE_GAIN = {0.35f, 0.65f};
static const float JOLT_WAVELENGTH = 0.45f; /* of the ripples, in world heights */
/* A jolt makes this fraction of the particles at the surface shed a drop. They are picked by their
 * `user_value`, a fixed random number from 0 to 1. */
static const float JOLT_SPRAY_FRACTION = 0.3f;

static const SleepRules SLEEP_RULES = {.speed_threshold = 0.002f, .delay_seconds = 1};
/* A single drop that is faster than this keeps the tank awake. */
static const float MAX_SLEEPING_DROP_SPEED = 0.1f; /* world heights per second */
/* More drag than this would delay the liquid in finding its level. */
static const float MAX_SETTLING_DRAG = 1.5f; /* per second */
static const float SETTLING_GAIN = 30;       /* see settling_drag */

/* The flow turns within a single cell at the lip of the siphon or the jet, so the solver's steps
 * are this many times shorter in those scenes. */
static const float OUTLET_STEP_DIVISOR = 2.5f;
static const float OUTFLOW_SMOOTHING_SECONDS = 0.12f;

static const float EARTH_GRAVITY = 9.81f, WATER_VISCOSITY = 1e-6f; /* in metres and seconds */

bool liquid_at_rest(const void *state)
{
    const Liquid *liquid = state;
    return liquid->run_state.sleep.is_asleep;
}

/* The left and right arrows tilt gravity while they are held. Up turns it over, and down turns it
 * back. If gravity already points that way, the key makes the liquid heavier for a moment. */
void liquid_update_gravity(Liquid *liquid, const Controls *controls)
{
    struct LiquidRunState *run = &liquid->run_state;
    if (controls->arrow_key_counts[ARROW_UP] != controls->arrow_key_counts[ARROW_DOWN])
        run->is_upside_down =
            controls->arrow_key_counts[ARROW_UP] > controls->arrow_key_counts[ARROW_DOWN];
    run->gravity_turn_progress =
        saturate(run->gravity_turn_progress +
                 (run->is_upside_down ? 1 : -1) * (float)LIQUID_TICK_SECONDS / TURN_OVER_SECONDS);
    /* `upright` goes from 1 to -1 as gravity turns over, so that the keys keep their directions on
     * the screen. */
    const float turn_angle = PI_F * smoothstep(0, 1, run->gravity_turn_progress),
                upright = cosf(turn_angle);
    const float angle = liquid_param(liquid, TILT_PARAM) * PI_F / 180 + turn_angle +
                        ARROW_TILT * controls->arrow_axes.x * upright;
    const float strength =
        liquid_param(liquid, GRAVITY_PARAM) * (1 + maxf(-controls->arrow_axes.y * upright, 0));
    const Vec2 gravity = vec2(strength * sinf(angle), -strength * cosf(angle));
    if (gravity.x != run->gravity.x || gravity.y != run->gravity.y)
        liquid_wake(liquid);
    run->gravity = gravity;
}

/* Gravity takes time to move a liquid, so a press of an arrow key also jolts it, like a knock on
 * the tank. The jolt pushes it along the arrow, and raises ripples that throw spray. */
static void jolt(Liquid *liquid, Vec2 direction)
{
    const Flip *flip = &liquid->flip;
    const float speed = JOLT_SPEED * liquid->cells_per_height;
    const float wavenumber = 2 * PI_F / (JOLT_WAVELENGTH * liquid->cells_per_height);
    for (Particle *particle = flip->particles; particle < flip->particles + flip->particle_count;
         particle++) {
        const float ripple = cosf(wavenumber * particle->position.x);
        const Vec2 kick = {direction.x * speed,
                           vec2_dot(direction, JOLT_RIPPLE_GAIN) * ripple * speed};
        particle->velocity = vec2_add(particle->velocity, kick);
        if (particle->user_value < JOLT_SPRAY_FRACTION &&
            liquid_fraction_at(liquid, particle->position) < WATER_DEEP_FRACTION)
            liquid_add_spray(liquid, liquid_to_world(liquid, particle->position), direction,
                             /* count */ 1);
    }
    liquid_wake(liquid);
}

void liquid_pour(Liquid *liquid, const Pointer *pointer)
{
    const Vec2 motion = vec2_clamp_length(pointer->velocity, MAX_STIR_SPEED);
    const int old_count = liquid->flip.particle_count;
    liquid->pour_source.position = pointer->position;
    liquid->pour_source.width = 2 * pointer->radius;
    liquid->pour_source.velocity = vec2_add(vec2_scale(liquid_downward(liquid), POUR_SPEED),
                                            vec2_scale(motion, POUR_MOTION_FRACTION));
    liquid_run_source(liquid, &liquid->pour_source, /* width_factor */ 1);
    liquid_tally_poured(liquid, old_count); /* counts the new particles as this stroke's */
}

static void apply_pointer(Liquid *liquid, const Pointer *pointer)
{
    const Vec2 motion = vec2_clamp_length(pointer->velocity, MAX_STIR_SPEED);
    if (pointer->tool == TOOL_STIR) {
        /* A press flicks the liquid upward, so that a click without a drag has an effect too. */
        const Vec2 flick = vec2_scale(liquid_downward(liquid), -MAX_STIR_SPEED);
        liquid->stir_paddle = (Paddle){.position = pointer->position,
                                       .velocity = pointer->just_pressed ? flick : motion,
                                       .radius = STIR_RADIUS * pointer->radius,
                                       .drag_rate = STIR_DRAG_RATE};
        liquid->visible_paddle = liquid->stir_paddle; /* the copy that is drawn */
        liquid_push_ball(liquid, liquid->stir_paddle);
        liquid_add_spray(liquid, pointer->position, vec2_scale(motion, SPRAY_MOTION_FRACTION),
                         pointer->just_pressed ? SPRAY_DROPS_PER_PRESS : SPRAY_DROPS_PER_TICK);
    } else if (pointer->tool == TOOL_POUR && !pointer->just_pressed) {
        /* The tool has already poured for the press itself. */
        liquid_pour(liquid, pointer);
    }
    liquid_wake(liquid);
}

/* An artificial drag, per second, that grows with the square of the time since the last
 * disturbance. It is 0 at first, so that it does not spoil splashes and experiments. By the time
 * given by the parameter `settle`, it has divided a wave's height by exp(SETTLING_GAIN / 6), which
 * is about 150, unless MAX_SETTLING_DRAG has held it back. */
static float settling_drag(const Liquid *liquid)
{
    const float settle = liquid_param(liquid, SETTLE_PARAM),
                progress = liquid->run_state.sleep.undisturbed_seconds / settle;
    return minf(SETTLING_GAIN * progress * progress / settle, MAX_SETTLING_DRAG);
}

/* Slows the deep liquid. In two dimensions a stream that falls into a pool cannot spread out, and
 * without this it would dig down to the floor. */
static void apply_friction(Liquid *liquid)
{
    const float damping = expf(-liquid_param(liquid, FRICTION_PARAM) * (float)LIQUID_TICK_SECONDS);
    for (int i = 0; damping < 1 && i < liquid->flip.particle_count; i++) {
        Particle *particle = &liquid->flip.particles[i];
        if (liquid_fraction_at(liquid, particle->position) > WATER_DEEP_FRACTION)
            particle->velocity = vec2_scale(particle->velocity, damping);
    }
}

/* The kinematic viscosity, in cells^2 per second, that gives the tank the Reynolds number of a real
 * one of the height `metres`, full of water. */
static float wall_viscosity(const Liquid *liquid)
{
    const float metres = liquid_param(liquid, METRES_PARAM);
    const float reynolds = sqrtf(EARTH_GRAVITY * metres) * metres / WATER_VISCOSITY;
    return sqrtf(liquid_param(liquid, GRAVITY_PARAM)) * liquid->cells_per_height *
           liquid->cells_per_height / reynolds;
}

/* Advances the solver by one tick, and returns the number of steps that it took. */
static int step_solver(Liquid *liquid)
{
    const float scale = liquid->cells_per_height;
    const Paddle paddle = liquid->stir_paddle;
    const FlipForces forces = {
        .gravity = vec2_scale(liquid->run_state.gravity, scale),
        /* Blending FLIP towards PIC looks like viscosity. */
        .pic_blend_rate = liquid_param(liquid, VISCOSITY_PARAM),
        .drag_rate = settling_drag(liquid),
        .body_drag_rate = settling_drag(liquid),
        .speed_limit = MAX_PARTICLE_SPEED * scale,
        .paddle = {.position = vec2_scale(paddle.position, scale),
                   .velocity = vec2_scale(paddle.velocity, scale),
                   .radius = paddle.radius * scale,
                   .drag_rate = paddle.drag_rate},
        .wall_viscosity = wall_viscosity(liquid),
        .traps_air = liquid_param(liquid, AIR_PARAM) > 0,
    };
    const float divisor = liquid->flow_meter.bore_cells > 0 ? OUTLET_STEP_DIVISOR : 1;
    const float steps_needed =
        divisor * (float)LIQUID_TICK_SECONDS / flip_max_time_step(&liquid->flip, forces.gravity);
    const int steps = (int)clampf(ceilf(steps_needed), 1, MAX_SUBSTEPS);
    for (int i = 0; i < steps; i++)
        flip_step(&liquid->flip, &forces, (float)LIQUID_TICK_SECONDS / steps);
    liquid->stir_paddle.drag_rate = 0; /* turns the paddle off until the pointer sets it again */
    return steps;
}

static int count_particles_upstream(const Liquid *liquid)
{
    int count = 0;
    for (int i = 0; liquid->flow_meter.bore_cells > 0 && i < liquid->flip.particle_count; i++)
        count += liquid->flip.particles[i].position.x < liquid->flow_meter.column;
    return count;
}

/* The outflow is measured by counting particles, since their passing is what empties the tank. */
static void measure_outflow(Liquid *liquid, int particles_passed)
{
    const float dt = (float)LIQUID_TICK_SECONDS,
                area = particles_passed / (FLIP_PARTICLES_PER_CELL * liquid->cells_per_height *
                                           liquid->cells_per_height);
    liquid->run_state.metered_outflow =
        lerp(liquid->run_state.metered_outflow, area / dt, dt / OUTFLOW_SMOOTHING_SECONDS);
}

static void update_sleep(Liquid *liquid)
{
    const ParticleSpeeds speeds = sleep_measure_particles(&liquid->flip);
    const float cell_size = 1 / liquid->cells_per_height;
    const bool has_spray =
        speeds.max * cell_size >= MAX_SLEEPING_DROP_SPEED || liquid->spray.count > 0;
    sleep_update(&liquid->run_state.sleep, SLEEP_RULES, &liquid->flip, speeds.rms * cell_size,
                 has_spray, (float)LIQUID_TICK_SECONDS);
    if (liquid->run_state.sleep.is_asleep)
        liquid->run_state.metered_outflow = 0;
}

int liquid_step(void *state, const Controls *controls)
{
    Liquid *liquid = state;
    liquid->run_state.time += LIQUID_TICK_SECONDS;
    liquid_update_gravity(liquid, controls);
    /* An artwork's particles are held in its shape for a while, or until the user acts. */
    liquid_release_held_particles(liquid, controls);
    liquid->run_state.was_stirred |=
        !liquid->autopilot_acted &&
        (vec2_length(controls->arrow_axes) > 0 ||
         (controls->pointer.down && controls->pointer.tool == TOOL_STIR));
    liquid->autopilot_acted = false;
    liquid->visible_paddle.radius = 0;
    /* arrow_impulse is nonzero only in the tick after a fresh press of a key. */
    if (vec2_length(controls->arrow_impulse) > 0)
        jolt(liquid, controls->arrow_impulse);
    /* liquid_update_floater returns true while the pointer holds the floater. */
    if (!liquid_update_floater(liquid, &controls->pointer) && controls->pointer.down)
        apply_pointer(liquid, &controls->pointer);
    if (liquid->scene->add_sources)
        liquid->scene->add_sources(liquid, controls);
    if (controls->levels && liquid_run_jets(liquid, controls->levels))
        liquid_wake(liquid);
    if (liquid_run_taps_and_drains(liquid) || liquid->stir_paddle.drag_rate > 0)
        liquid_wake(liquid);
    if (liquid_at_rest(liquid))
        return 0;
    apply_friction(liquid);
    const int upstream = count_particles_upstream(liquid), steps = step_solver(liquid);
    measure_outflow(liquid, upstream - count_particles_upstream(liquid));
    liquid_update_foam(liquid);
    liquid_update_pressure_scale(liquid);
    update_sleep(liquid);
    return steps;
}
