/* Tells the liquid solver how each rigid body will move in the coming step, and how a pressure
 * would change that. A world joint is a pin, a motor or a mouse joint between a body and the static
 * world. J is a constraint's Jacobian, M is the mass matrix, and v is the body's velocity. */
#include "internal.h"

/* A floor for the divisor K in apply_world_joint, as a multiple of J M^-1 J^T for the free body. */
static const float MIN_INV_EFFECTIVE_MASS_RATIO = 1e-3f;

/* Changes a prediction (a body's expected velocity and inverse mass matrix) so that it satisfies a
 * constraint between its body and the static world, both now and after any further impulse. The
 * softness is 0 for a rigid constraint. With K = J M^-1 J^T + softness:
 *
 *     v += M^-1 J^T (target_speed - J v) / K
 *     M^-1 -= M^-1 J^T J M^-1 / K */
static void apply_world_joint(BodyPrediction *prediction, const Constraint *constraint)
{
    const Twist jacobian = constraint->blocks->jacobian;
    const Twist response = prediction_velocity_change(prediction, jacobian);
    /* A second pin on the same body is partly redundant, which would make K zero. */
    const float min_inv_mass =
        MIN_INV_EFFECTIVE_MASS_RATIO * twist_dot(jacobian, constraint->blocks->response);
    const float effective_mass =
        1 / maxf(twist_dot(jacobian, response) + constraint->softness, min_inv_mass);
    const float error = constraint->target_speed - twist_dot(jacobian, prediction->velocity);
    const float components[] = {response.linear.x, response.linear.y, response.angular};
    prediction->velocity = twist_mul_add(prediction->velocity, response, effective_mass * error);
    for (int i = 0; i < 3; i++)
        prediction->inv_mass[i] =
            twist_mul_add(prediction->inv_mass[i], response, -effective_mass * components[i]);
}

/* Predicts each body's velocity after a step without liquid pressure, and its inverse mass matrix,
 * so that the liquid's pressure solve can allow for the bodies. World joints are allowed for
 * exactly, and other constraints by their force in the last step. */
void rigid_predict_motion(Rigid *rigid, const RigidForces *forces, float dt,
                          BodyPrediction predictions[RIGID_MAX_BODIES])
{
    RigidSolver *solver = rigid->solver;
    for (int i = 0; i < rigid->body_slots; i++) {
        const RigidBody *body = &rigid->bodies[i];
        if (!body->present)
            continue;
        const Twist force =
            twist_add(body_applied_force(body, forces), solver->bodies[i].constraint_force);
        predictions[i] =
            (BodyPrediction){.velocity = body_velocity_after(body, force, forces, dt),
                             .inv_mass = {body_velocity_change(body, (Twist){.linear.x = 1}),
                                          body_velocity_change(body, (Twist){.linear.y = 1}),
                                          body_velocity_change(body, (Twist){.angular = 1})}};
    }
    constraints_clear(solver);
    for (int i = 0; i < rigid->joint_slots; i++)
        if (rigid->joints[i].kind == JOINT_PIN || rigid->joints[i].kind == JOINT_GRAB)
            joints_add_constraints(rigid, i, (Substep){dt, dt, dt});
    for (const Constraint *constraint = solver->constraints;
         constraint < solver->constraints + solver->constraint_count; constraint++)
        if (constraint->is_world_joint && constraint->block_count == 1)
            apply_world_joint(&predictions[constraint->blocks->body], constraint);
}
