/* Time stepping for rigid bodies, by semi-implicit Euler integration with substeps:
 *
 *     v += dt M^-1 (m g + external force) + M^-1 J^T impulse
 *     x += dt (v + bias velocity)
 *
 * External forces are constant over a step. The step is divided into substeps in which no point
 * moves far enough to pass the middle of a thin wall. Each substep finds new contacts, and sorts
 * the bodies into islands, which are the sets that contacts and joints connect. For each island
 * that is awake, it resolves the impacts and then solves for the impulses (see constraints.c). A
 * bias velocity corrects a position error, and lasts for only one substep. Lengths are in cells and
 * times are in seconds.
 *
 * A Twist is any pair of a linear and an angular part: a velocity, a displacement, or a force and
 * its torque. A world joint is one between a body and the static world. Its force is summed in
 * world_joint_force, and that of all other joints and contacts in constraint_force. */
#include "internal.h"

/* Each solve stops once an iteration changes no speed by more than this, in cells per second. */
static const float SPEED_TOLERANCE = 2e-3f;
static const float BIAS_SPEED_TOLERANCE = 0.05f;
/* A heavy body on a light one needs many iterations. The number that an island may take is
 * SOLVE_BUDGET divided by its number of scalar constraints, within these bounds. */
enum { MIN_ITERATIONS = 10, MAX_ITERATIONS = 200, SOLVE_BUDGET = 8000 };

/* A body's velocity is averaged over about this time, to tell whether it is at rest. */
static const float MEAN_VELOCITY_SECONDS = 0.3f;
/* rigid_predict_motion assumes that the last step's constraint_force will act again, which is wrong
 * for an impact. So that force is limited to this multiple of the forces that press the body:
 * gravity, the external force and world joints. */
static const float MAX_CONSTRAINT_FORCE_RATIO = 1.5f;
/* Substeps resolve the oscillation of a joint, up to MAX_JOINT_FREQUENCY. */
static const float MAX_JOINT_PHASE_STEP = 0.6f;              /* radians per substep */
static const float MAX_JOINT_FREQUENCY = 300;                /* radians per second */
static const float MAX_BIAS_TRAVEL = MAX_SUBSTEP_TRAVEL / 2; /* cells per substep */
enum { MAX_SUBSTEPS = 32 };

/* Scales a velocity down so that no point of the body exceeds speed_limit. NaN or infinity gives
 * zero. */
static Twist clamp_velocity(const RigidBody *body, Twist velocity, float speed_limit)
{
    const float speed = rigid_max_point_speed(body, velocity);
    if (speed <= speed_limit)
        return velocity;
    return isfinite(speed) ? twist_scale(velocity, speed_limit / speed) : (Twist){0};
}

/* Returns a rotation, as a cosine and a sine, turned further by an angle of at most half a radian.
 * The series for the tangent is then accurate, and much faster than a sine and a cosine. */
static Vec2 turn_by_small_angle(Vec2 rotation, float angle)
{
    const float squared = angle * angle;
    const float tangent = angle * (1 + squared * (1 / 3.0f + squared * (2 / 15.0f)));
    const Vec2 turned = rigid_rotate(rotation, vec2(1, tangent));
    return vec2_scale(turned, 1 / vec2_length(turned));
}

static void integrate_position(Rigid *rigid, int index, float speed_limit, float dt)
{
    RigidBody *body = &rigid->bodies[index];
    SolverBody *solver_body = &rigid->solver->bodies[index];
    body->velocity = clamp_velocity(body, body->velocity, speed_limit);
    const Twist correction = twist_add(
        clamp_velocity(body, twist_scale(solver_body->bias_velocity, dt), MAX_BIAS_TRAVEL),
        clamp_velocity(body, solver_body->impact_offset, 2 * MAX_SUBSTEP_TRAVEL));
    const Twist displacement = twist_mul_add(correction, body->velocity, dt);
    body->pose.position = box_clamp(box_sized(rigid->size.w, rigid->size.h),
                                    vec2_add(body->pose.position, displacement.linear));
    body->pose.rotation = turn_by_small_angle(body->pose.rotation, displacement.angular);
    solver_body->distance_moved += rigid_max_point_speed(body, displacement);
    solver_body->mean_velocity =
        twist_mul_add(twist_scale(solver_body->mean_velocity, 1 - dt / MEAN_VELOCITY_SECONDS),
                      displacement, 1 / MEAN_VELOCITY_SECONDS);
    outline_update_bounds(rigid, index);
}

/* Contacts come after joints in each iteration, so that what is left unsolved stretches a joint
 * rather than pushing a body into a wall. */
static void solve_constraints(Rigid *rigid)
{
    RigidSolver *solver = rigid->solver;
    const int count = solver->constraint_count + 2 * solver->contact_constraint_count;
    const int iterations =
        clamp_int(SOLVE_BUDGET / max_int(count, 1), MIN_ITERATIONS, MAX_ITERATIONS);
    constraints_warm_start(rigid);
    contact_solver_warm_start(solver);
    float change = INFINITY;
    for (int i = 0; i < iterations && change > SPEED_TOLERANCE; i++) {
        change = constraints_solve(rigid);
        change = maxf(change, contact_solver_solve(solver));
    }
    change = INFINITY;
    for (int i = 0; i < iterations / 2 && change > BIAS_SPEED_TOLERANCE; i++) {
        change = constraints_solve_bias(solver);
        change = maxf(change, contact_solver_solve_bias(solver));
    }
}

static void step_island(Rigid *rigid, const Island *island, const RigidForces *forces, Substep time)
{
    RigidSolver *solver = rigid->solver;
    for (int i = 0; i < island->body_count; i++) {
        SolverBody *body = &solver->bodies[island->bodies[i]];
        body->old_velocity = rigid->bodies[island->bodies[i]].velocity;
        body->bias_velocity = body->impact_offset = (Twist){0};
        body->impact_time = 0;
    }
    constraints_clear(solver);
    for (int i = 0; i < island->joint_count; i++)
        joints_add_constraints(rigid, island->joints[i], time);
    contact_solver_prepare(rigid, island, time);
    impacts_resolve(solver, time.dt);
    for (int i = 0; i < island->body_count; i++) {
        RigidBody *body = &rigid->bodies[island->bodies[i]];
        body->velocity =
            body_velocity_after(body, body_applied_force(body, forces), forces, time.force_dt);
    }
    impacts_set_targets(solver);
    solve_constraints(rigid);
    joints_store_forces(rigid, time);
    contact_solver_store(solver, time);
    fracture_update_stress(rigid, island, time.force_dt);
    for (int i = 0; i < island->body_count; i++)
        integrate_position(rigid, island->bodies[i], forces->speed_limit, time.dt);
}

static void substep(Rigid *rigid, const RigidForces *forces, float dt, float step_dt)
{
    RigidSolver *solver = rigid->solver;
    const float last_dt = solver->last_substep_dt > 0 ? solver->last_substep_dt : dt;
    const Substep time = {.dt = dt, .force_dt = (last_dt + dt) / 2, .step_dt = step_dt};
    solver->last_substep_dt = dt;
    contacts_find(rigid, dt);
    islands_build(rigid);
    for (const Island *island = solver->islands; island < solver->islands + solver->island_count;
         island++)
        if (!rigid->bodies[island->bodies[0]].is_asleep)
            step_island(rigid, island, forces, time);
}

/* Returns how many substeps the rest of a step needs, if the constraint forces stay the same. */
static int count_substeps(const Rigid *rigid, const RigidForces *forces,
                          const Twist *constraint_forces, float time_left)
{
    float max_speed = 0;
    for (int i = 0; i < rigid->body_slots; i++) {
        const RigidBody *body = &rigid->bodies[i];
        if (!body_is_awake(body))
            continue;
        const Twist force = twist_add(body_applied_force(body, forces), constraint_forces[i]);
        const Twist final_velocity = body_velocity_after(body, force, forces, time_left);
        max_speed = maxf(max_speed, maxf(rigid_max_point_speed(body, body->velocity),
                                         rigid_max_point_speed(body, final_velocity)));
    }
    const float for_travel = minf(max_speed, forces->speed_limit) * time_left / MAX_SUBSTEP_TRAVEL;
    const float for_joints =
        minf(joints_max_frequency(rigid), MAX_JOINT_FREQUENCY) * time_left / MAX_JOINT_PHASE_STEP;
    return (int)clampf(maxf(for_travel, for_joints), 0, MAX_SUBSTEPS) + 1;
}

/* Limits the constraint force that the next prediction will use. */
static void limit_constraint_force(const RigidBody *body, SolverBody *solver_body,
                                   const RigidForces *forces)
{
    const Twist pressing_force =
        twist_add(body_applied_force(body, forces), solver_body->world_joint_force);
    const float max_norm = MAX_CONSTRAINT_FORCE_RATIO * body_force_norm(body, pressing_force);
    const float norm = body_force_norm(body, solver_body->constraint_force);
    if (!(norm <= max_norm))
        solver_body->constraint_force =
            isfinite(norm) ? twist_scale(solver_body->constraint_force, max_norm / norm)
                           : (Twist){0};
}

static void end_step(Rigid *rigid, const RigidForces *forces)
{
    rigid->max_speed = 0;
    for (int i = 0; i < rigid->body_slots; i++) {
        RigidBody *body = &rigid->bodies[i];
        SolverBody *solver_body = &rigid->solver->bodies[i];
        if (body_is_awake(body)) {
            limit_constraint_force(body, solver_body, forces);
            if (solver_body->resumes_after_fracture)
                body->velocity = solver_body->velocity_after_fracture;
            rigid->max_speed = maxf(rigid->max_speed, rigid_max_point_speed(body, body->velocity));
        }
        body->external_force = (Twist){0};
        solver_body->must_stay_awake = solver_body->resumes_after_fracture = false;
    }
}

/* Gives each body's constraint force in the last step, and returns whether any body is awake. A
 * sleeping body keeps its forces, which will be right when it wakes. */
static bool begin_step(Rigid *rigid, Twist *constraint_forces)
{
    bool any_awake = false;
    for (int i = 0; i < rigid->body_slots; i++) {
        SolverBody *solver_body = &rigid->solver->bodies[i];
        constraint_forces[i] =
            twist_add(solver_body->constraint_force, solver_body->world_joint_force);
        solver_body->previous_pose = rigid->bodies[i].pose;
        solver_body->distance_moved = 0;
        if (!rigid->bodies[i].is_asleep)
            solver_body->constraint_force = solver_body->world_joint_force = (Twist){0};
        any_awake |= body_is_awake(&rigid->bodies[i]);
    }
    return any_awake;
}

void rigid_step(Rigid *rigid, const RigidForces *forces, float dt)
{
    Twist constraint_forces[RIGID_MAX_BODIES];
    islands_wake_disturbed(rigid, forces);
    rigid->solver->island_count = 0;
    if (begin_step(rigid, constraint_forces)) {
        /* Speeds change, so the rest of the step is divided afresh before each substep. */
        float time_left = dt;
        for (int taken = 0, needed = 0; needed != 1; taken++) {
            needed = min_int(count_substeps(rigid, forces, constraint_forces, time_left),
                             MAX_SUBSTEPS - taken);
            substep(rigid, forces, time_left / needed, dt);
            time_left -= time_left / needed;
        }
        rigid_bins_rebuild(rigid);
    }
    islands_update_sleep(rigid, forces, dt);
    end_step(rigid, forces);
}

void rigid_apply_impulse(Rigid *rigid, int body_index, Vec2 point, Vec2 impulse)
{
    RigidBody *body = &rigid->bodies[body_index];
    const Twist change =
        body_velocity_change(body, twist_from_force(impulse, vec2_sub(point, body->pose.position)));
    body->velocity = twist_add(body->velocity, change);
    rigid->max_speed = maxf(rigid->max_speed, rigid_max_point_speed(body, body->velocity));
}

void rigid_stop_all(Rigid *rigid)
{
    for (int i = 0; i < rigid->body_slots; i++)
        rigid->bodies[i].velocity = (Twist){0};
    rigid->max_speed = 0;
}

double rigid_kinetic_energy(const Rigid *rigid)
{
    double sum = 0;
    for (const RigidBody *body = rigid->bodies; body < rigid->bodies + rigid->body_slots; body++) {
        const Twist velocity = body->velocity;
        sum += body->mass * vec2_dot(velocity.linear, velocity.linear) +
               body->inertia * velocity.angular * velocity.angular;
    }
    return sum / 2;
}

double rigid_potential_energy(const Rigid *rigid, Vec2 gravity)
{
    double sum = 0;
    for (const RigidBody *body = rigid->bodies; body < rigid->bodies + rigid->body_slots; body++)
        sum -= body->mass * vec2_dot(gravity, body->pose.position);
    for (int i = 0; i < rigid->joint_slots; i++) {
        const Joint *joint = &rigid->joints[i];
        if (joint->kind != JOINT_SPRING)
            continue;
        const float stretch =
            vec2_distance(rigid_anchor_position(rigid, i, 0), rigid_anchor_position(rigid, i, 1)) -
            joint->length;
        sum += joint->stiffness * stretch * stretch / 2;
    }
    return sum;
}
