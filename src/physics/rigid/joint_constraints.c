/* The constraints that each kind of joint adds to the rigid-body solver. A pin is a revolute joint,
 * a rope limits a length, and a grab is a mouse joint. Lengths are in cells.
 *
 * In the equations, A and B are the bodies of anchors 0 and 1, p is an anchor's position, r is its
 * offset from the centre of mass, and v and w are linear and angular velocity.
 *
 * A constraint on velocities alone lets a swinging body fly off along the tangent, and pulling it
 * back loses energy: a pendulum would stop in a minute. So a pin and a rope aim for the velocity
 * that satisfies them at the end of the substep, to second order, as the SHAKE method does
 * (Ryckaert, Ciccotti and Berendsen, 1977). */
#include "internal.h"

/* The grab's constants are ad hoc. */
static const float GRAB_GAIN = 14;    /* per second: the target speed per cell of distance */
static const float GRAB_DAMPING = 40; /* per second, for the body's mass plus displaced water */
static const float GRAB_MAX_SPEED_ERROR = 70; /* cells per second; this bounds the force */
static const float GRAB_ANGULAR_DAMPING = 3;  /* per second */
/* A stiffer spring is softened to this frequency, in radians per second, to keep it stable. */
static const float MAX_SPRING_FREQUENCY = 200;
/* A line between two anchors counts as at least this long, which bounds how fast it can turn. */
static const float MIN_LINE_LENGTH = 2;
static const float MIN_DIVISOR = 1e-9f;

/* An anchor as it is now, in the tank's frame. */
typedef struct {
    int body;
    Vec2 position, velocity;
    Vec2 arm;         /* r; zero for the static world */
    Vec2 centripetal; /* the acceleration -w^2 r that the body's rotation gives it */
} AnchorState;

static AnchorState anchor_state(const Rigid *rigid, int joint, int anchor)
{
    AnchorState state = {.body = rigid->joints[joint].bodies[anchor],
                         .position = rigid_anchor_position(rigid, joint, anchor)};
    if (body_is_dynamic(rigid, state.body)) {
        const RigidBody *body = &rigid->bodies[state.body];
        state.arm = vec2_sub(state.position, body->pose.position);
        state.velocity = twist_point_velocity(body->velocity, state.arm);
        state.centripetal = vec2_scale(state.arm, -body->velocity.angular * body->velocity.angular);
    }
    return state;
}

/* Adds the Jacobian for the speed of anchor a along `direction`, less that of anchor b. */
static void add_relative_speed(Rigid *rigid, Constraint *constraint, AnchorState a, AnchorState b,
                               Vec2 direction)
{
    constraint_add_point(rigid, constraint, a.body, a.position, direction);
    constraint_add_point(rigid, constraint, b.body, b.position, vec2_scale(direction, -1));
}

/* Adds the Jacobian for `factor` times the angular velocity of the line between two anchors. */
static void add_line_rotation(Rigid *rigid, Constraint *constraint, AnchorState a, AnchorState b,
                              float factor)
{
    const float length = maxf(vec2_distance(a.position, b.position), MIN_LINE_LENGTH);
    const Vec2 across = vec2_perpendicular(vec2_direction(b.position, a.position));
    add_relative_speed(rigid, constraint, a, b, vec2_scale(across, factor / length));
}

/* Returns an eigenvector of the 2x2 effective mass matrix of a point-to-point constraint. Scalar
 * constraints along it and along its perpendicular are independent, so no block solve is needed. */
static Vec2 principal_axis(const Rigid *rigid, const AnchorState ends[2])
{
    float diagonal_difference = 0, off_diagonal = 0;
    for (int end = 0; end < 2; end++) {
        if (!body_is_dynamic(rigid, ends[end].body))
            continue;
        const float inertia = rigid->bodies[ends[end].body].inertia;
        const Vec2 arm = ends[end].arm;
        diagonal_difference += (arm.x * arm.x - arm.y * arm.y) / inertia;
        off_diagonal += 2 * arm.x * arm.y / inertia;
    }
    return vec2_polar(1, atan2f(off_diagonal, diagonal_difference) / 2);
}

/* Whether a joint holds just one body, to something that cannot move. */
static bool holds_to_world(const Rigid *rigid, const Joint *joint)
{
    return body_is_dynamic(rigid, joint->bodies[0]) != body_is_dynamic(rigid, joint->bodies[1]);
}

/* Adds a point-to-point constraint, as two scalar ones that start as copies of `values`. For each
 * of two perpendicular axes u:
 *
 *   C = u . (pA - pB)
 *   Cdot = u . (vA + wA x rA - vB - wB x rB) = u . target_velocity
 *   J = [u, rA x u, -u, -rB x u] */
static void add_point_constraints(Rigid *rigid, const AnchorState ends[2], Constraint values,
                                  Vec2 target_velocity, Substep time)
{
    const Joint *joint = &rigid->joints[values.joint];
    Vec2 axis = principal_axis(rigid, ends);
    values.min_impulse = -INFINITY;
    values.max_impulse = INFINITY;
    values.is_world_joint = holds_to_world(rigid, joint);
    for (int i = 0; i < 2; i++, axis = vec2_perpendicular(axis)) {
        Constraint *constraint = constraints_add(rigid->solver, values);
        constraint->target_speed = vec2_dot(target_velocity, axis);
        /* The bias speed corrects part of the position error, if corrects_position is set. */
        constraint->target_bias_speed = bias_speed_for_error(
            vec2_dot(vec2_sub(ends[1].position, ends[0].position), axis), time.dt);
        constraint->impulse = vec2_dot(joint->force, axis) * time.force_dt;
        add_relative_speed(rigid, constraint, ends[0], ends[1], axis);
    }
}

/* Adds a copy of `values` as a constraint on relative rotation:
 *
 *   Cdot = wA - wB = target_speed
 *   J = [0, 1, 0, -1] */
static void add_angular_constraint(Rigid *rigid, Constraint values)
{
    const Joint *joint = &rigid->joints[values.joint];
    Constraint *constraint = constraints_add(rigid->solver, values);
    constraint_add_jacobian(rigid, constraint, joint->bodies[0], (Twist){.angular = 1});
    constraint_add_jacobian(rigid, constraint, joint->bodies[1], (Twist){.angular = -1});
}

/* A pin is a revolute joint: C = pA - pB = 0. Its motor is an angular constraint whose torque is
 * limited. Friction is the same thing with a speed of 0, and a torque in proportion to the force
 * that the pin carried in the last substep. */
static void add_pin_constraints(Rigid *rigid, int index, const AnchorState ends[2], Substep time)
{
    const Joint *joint = &rigid->joints[index];
    add_point_constraints(
        rigid, ends, (Constraint){.joint = index, .corrects_position = true},
        vec2_scale(vec2_sub(ends[1].centripetal, ends[0].centripetal), time.dt / 2), time);
    const bool has_motor = joint->max_motor_torque > 0;
    const float max_torque =
        has_motor ? joint->max_motor_torque : joint->friction_radius * joint->tension;
    const bool is_stalled = fabsf(joint->torque) >= max_torque;
    add_angular_constraint(
        rigid,
        (Constraint){.joint = index,
                     .target_speed = has_motor ? joint->motor_speed : 0,
                     .min_impulse = -max_torque * time.force_dt,
                     .max_impulse = max_torque * time.force_dt,
                     .impulse = clampf(joint->torque, -max_torque, max_torque) * time.force_dt,
                     .is_world_joint = has_motor && !is_stalled && holds_to_world(rigid, joint)});
}

/* A grab is a mouse joint. It is a damper between the anchor's velocity and the velocity that would
 * bring the anchor to its target:
 *
 *   Cdot = vA + wA x rA = GRAB_GAIN * (target - pA)
 *   J = [u, rA x u] for each axis u,  softness = 1 / (damping * dt)
 *
 * A second, angular damper stops the body from swinging. */
static void add_grab_constraints(Rigid *rigid, int index, const AnchorState ends[2], Substep time)
{
    const Joint *joint = &rigid->joints[index];
    const RigidBody *body = &rigid->bodies[joint->bodies[0]];
    const Vec2 velocity = ends[0].velocity;
    const Vec2 wanted_velocity =
        vec2_scale(vec2_sub(ends[1].position, ends[0].position), GRAB_GAIN);
    const Vec2 target_velocity = vec2_add(
        velocity, vec2_clamp_length(vec2_sub(wanted_velocity, velocity), GRAB_MAX_SPEED_ERROR));
    const float mass_with_water = body->mass + body->area; /* water has a density of 1 */
    add_point_constraints(
        rigid, ends,
        (Constraint){.joint = index,
                     .softness = 1 / (GRAB_DAMPING * mass_with_water * time.force_dt)},
        target_velocity, time);
    const float inertia_about_anchor =
        body->inertia + body->mass * vec2_dot(ends[0].arm, ends[0].arm);
    add_angular_constraint(
        rigid,
        (Constraint){.joint = index,
                     .min_impulse = -INFINITY,
                     .max_impulse = INFINITY,
                     .is_world_joint = joint->keeps_angle,
                     .softness = joint->keeps_angle ? 0
                                                    : 1 / (GRAB_ANGULAR_DAMPING *
                                                           inertia_about_anchor * time.force_dt)});
}

/* A rope resists bending where it is tied, as a pin's friction does:
 *
 *   Cdot = w - (the angular velocity of the line from `end` to `next`) = 0 */
static void add_rope_end_friction(Rigid *rigid, int index, AnchorState end, AnchorState next,
                                  Substep time)
{
    const Joint *joint = &rigid->joints[index];
    const float max_impulse = joint->friction_radius * joint->tension * time.force_dt;
    Constraint *constraint = constraints_add(
        rigid->solver,
        (Constraint){.joint = index, .min_impulse = -max_impulse, .max_impulse = max_impulse});
    constraint_add_jacobian(rigid, constraint, end.body, (Twist){.angular = 1});
    add_line_rotation(rigid, constraint, end, next, -1);
}

/* A rope limits the length of the path through its anchors, with one tension in all segments. With
 * u[i] the unit vector from anchor i to anchor i + 1, and u = 0 beyond the ends:
 *
 *   C = length - sum of |p[i + 1] - p[i]| >= 0
 *   J[i] = [u[i] - u[i - 1], r[i] x (u[i] - u[i - 1])],  impulse >= 0 */
static void add_rope_constraints(Rigid *rigid, int index, const AnchorState *anchors, Substep time)
{
    const Joint *joint = &rigid->joints[index];
    const int last = joint->anchor_count - 1;
    Constraint *constraint =
        constraints_add(rigid->solver, (Constraint){.joint = index,
                                                    .max_impulse = INFINITY,
                                                    .corrects_position = true,
                                                    .impulse = joint->tension * time.force_dt});
    float slack = joint->length;
    float stretch_acceleration = 0; /* of the path's length, if no force acted */
    for (const AnchorState *from = anchors, *to = from + 1; to <= anchors + last; from++, to++) {
        const float length = vec2_distance(from->position, to->position);
        const Vec2 along = vec2_direction(from->position, to->position);
        const float speed_across = vec2_cross(along, vec2_sub(to->velocity, from->velocity));
        slack -= length;
        stretch_acceleration += speed_across * speed_across / maxf(length, MIN_LINE_LENGTH) +
                                vec2_dot(along, vec2_sub(to->centripetal, from->centripetal));
        add_relative_speed(rigid, constraint, *from, *to, along);
    }
    constraint->target_speed =
        gap_target_speed(slack, time.dt) + stretch_acceleration * time.dt / 2;
    constraint->target_bias_speed = gap_target_bias_speed(slack, time.dt);
    add_rope_end_friction(rigid, index, anchors[0], anchors[1], time);
    add_rope_end_friction(rigid, index, anchors[last], anchors[last - 1], time);
}

/* Returns the lowest mass that a force on a spring's two ends can meet, in any direction. */
static float min_effective_mass(const Rigid *rigid, const Joint *joint)
{
    float inv_mass = 0;
    for (int end = 0; end < 2; end++) {
        if (!body_is_dynamic(rigid, joint->bodies[end]))
            continue;
        const RigidBody *body = &rigid->bodies[joint->bodies[end]];
        const Vec2 arm = vec2_sub(joint->anchors[end], body->local_centre_of_mass);
        inv_mass += 1 / body->mass + vec2_dot(arm, arm) / body->inertia;
    }
    return 1 / maxf(inv_mass, MIN_DIVISOR);
}

static float stable_stiffness(const Rigid *rigid, const Joint *joint)
{
    return minf(joint->stiffness,
                MAX_SPRING_FREQUENCY * MAX_SPRING_FREQUENCY * min_effective_mass(rigid, joint));
}

/* A spring is an explicit force, since a soft constraint would damp it. It takes the form of a
 * constraint whose impulse is fixed. With u the unit vector from A to B:
 *
 *   force = stiffness * (|pB - pA| - length) + damping * u . (vB + wB x rB - vA - wA x rA)
 *   J = [u, rA x u, -u, -rB x u] */
static void add_spring_constraint(Rigid *rigid, int index, const AnchorState ends[2], Substep time)
{
    const Joint *joint = &rigid->joints[index];
    const Vec2 along = vec2_direction(ends[0].position, ends[1].position);
    const float stiffness = stable_stiffness(rigid, joint);
    const float damping =
        2 * joint->damping_ratio * sqrtf(stiffness * min_effective_mass(rigid, joint));
    const float force =
        stiffness * (vec2_distance(ends[0].position, ends[1].position) - joint->length) +
        damping * vec2_dot(along, vec2_sub(ends[1].velocity, ends[0].velocity));
    const Constraint values = {.joint = index,
                               .min_impulse = force * time.force_dt,
                               .max_impulse = force * time.force_dt,
                               .impulse = force * time.force_dt};
    add_relative_speed(rigid, constraints_add(rigid->solver, values), ends[0], ends[1], along);
}

/* A belt gives its wheels the same speed at their rims, as seen from the line between their
 * centres, so that it also works on a vehicle that turns. With R the radii and W that line's
 * angular velocity:
 *
 *   Cdot = RA (wA - W) - RB (wB - W) = 0 */
static void add_belt_constraint(Rigid *rigid, int index, const AnchorState ends[2], Substep time)
{
    const Joint *joint = &rigid->joints[index];
    const float *radii = joint->wheel_radii;
    Constraint *constraint =
        constraints_add(rigid->solver, (Constraint){.joint = index,
                                                    .min_impulse = -INFINITY,
                                                    .max_impulse = INFINITY,
                                                    .impulse = joint->tension * time.force_dt});
    constraint_add_jacobian(rigid, constraint, ends[0].body, (Twist){.angular = radii[0]});
    constraint_add_jacobian(rigid, constraint, ends[1].body, (Twist){.angular = -radii[1]});
    add_line_rotation(rigid, constraint, ends[0], ends[1], radii[1] - radii[0]);
}

void joints_add_constraints(Rigid *rigid, int joint, Substep time)
{
    AnchorState anchors[RIGID_MAX_ANCHORS];
    for (int i = 0; i < max_int(rigid->joints[joint].anchor_count, 2); i++)
        anchors[i] = anchor_state(rigid, joint, i);
    switch (rigid->joints[joint].kind) {
    case JOINT_PIN:
        add_pin_constraints(rigid, joint, anchors, time);
        break;
    case JOINT_GRAB:
        add_grab_constraints(rigid, joint, anchors, time);
        break;
    case JOINT_ROPE:
        add_rope_constraints(rigid, joint, anchors, time);
        break;
    case JOINT_SPRING:
        add_spring_constraint(rigid, joint, anchors, time);
        break;
    case JOINT_BELT:
        add_belt_constraint(rigid, joint, anchors, time);
        break;
    case JOINT_FILTER:
    case JOINT_NONE:
        break;
    }
}

/* Returns the force of one axis of a point-to-point constraint on the joint's first anchor. The
 * linear part of a block of the Jacobian is that axis, reversed for the second anchor. */
static Vec2 point_force(const Joint *joint, const Constraint *constraint, Substep time)
{
    if (constraint->block_count == 0)
        return vec2(0, 0);
    const float sign = constraint->blocks->body == joint->bodies[0] ? 1 : -1;
    return vec2_scale(constraint->blocks->jacobian.linear,
                      sign * constraint->impulse / time.force_dt);
}

/* `constraints` are the joint's own, in the order in which they were added. */
static void store_force(Rigid *rigid, const Constraint *constraints, Substep time)
{
    const int index = constraints->joint;
    Joint *joint = &rigid->joints[index];
    if (joint->kind == JOINT_PIN || joint->kind == JOINT_GRAB) {
        joint->force = vec2_add(point_force(joint, &constraints[0], time),
                                point_force(joint, &constraints[1], time));
        joint->tension = vec2_length(joint->force);
        joint->torque = constraints[2].impulse / time.force_dt;
    } else {
        joint->tension = constraints->impulse / time.force_dt;
        joint->force = vec2_scale(vec2_direction(rigid_anchor_position(rigid, index, 0),
                                                 rigid_anchor_position(rigid, index, 1)),
                                  joint->tension);
    }
    joint->smoothed_tension =
        lerp(joint->smoothed_tension, fabsf(joint->tension), minf(time.dt / RIGID_LOAD_SECONDS, 1));
}

void joints_store_forces(Rigid *rigid, Substep time)
{
    RigidSolver *solver = rigid->solver;
    for (int i = 0; i < solver->constraint_count; i++) {
        const Constraint *constraint = &solver->constraints[i];
        if (i == 0 || constraint[-1].joint != constraint->joint)
            store_force(rigid, constraint, time);
        for (const JacobianBlock *block = constraint->blocks;
             block < constraint->blocks + constraint->block_count; block++) {
            SolverBody *body = &solver->bodies[block->body];
            Twist *sum =
                constraint->is_world_joint ? &body->world_joint_force : &body->constraint_force;
            *sum = twist_mul_add(*sum, block->jacobian,
                                 constraint->impulse / time.force_dt * time.dt / time.step_dt);
        }
    }
}

/* A joint under tension acts as a spring against sideways motion (geometric stiffness). The
 * constraints treat that explicitly, so a substep must be short enough to resolve it. With T the
 * tension and L the mean length of the joint's segments, which is infinite for a pin:
 *
 *   frequency^2 = T * sum over anchors of (1 / (L mass) + (|r| / L + 1) |r| / inertia) */
static float sideways_frequency_squared(const Rigid *rigid, const Joint *joint)
{
    const float inv_segment_length =
        joint->kind == JOINT_PIN ? 0 : (joint->anchor_count - 1) / maxf(joint->length, 1);
    float sum = 0;
    for (int i = 0; i < joint->anchor_count; i++) {
        if (joint->bodies[i] == RIGID_NONE || !body_is_awake(&rigid->bodies[joint->bodies[i]]))
            continue;
        const RigidBody *body = &rigid->bodies[joint->bodies[i]];
        const float arm = vec2_distance(joint->anchors[i], body->local_centre_of_mass);
        sum +=
            inv_segment_length / body->mass + (inv_segment_length * arm + 1) * arm / body->inertia;
    }
    return fabsf(joint->tension) * sum;
}

/* A spring's period must come out right, and not only be stable, so it counts as this many times
 * faster than it is. */
static const float SPRING_FREQUENCY_FACTOR = 1.5f;

float joints_max_frequency(const Rigid *rigid)
{
    float max_frequency = 0;
    for (const Joint *joint = rigid->joints; joint < rigid->joints + rigid->joint_slots; joint++) {
        if (joint->kind == JOINT_ROPE || joint->kind == JOINT_PIN || joint->kind == JOINT_SPRING)
            max_frequency = maxf(max_frequency, sqrtf(sideways_frequency_squared(rigid, joint)));
        if (joint->kind == JOINT_SPRING)
            max_frequency = maxf(max_frequency,
                                 SPRING_FREQUENCY_FACTOR * sqrtf(stable_stiffness(rigid, joint) /
                                                                 min_effective_mass(rigid, joint)));
    }
    return max_frequency;
}
