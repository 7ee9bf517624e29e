/* The solver for the joints of rigid bodies: sequential impulses (projected Gauss-Seidel) with warm
 * starting, as in Catto, "Iterative Dynamics with Temporal Coherence" (2005).
 *
 * Every joint is a few scalar constraints. An iteration updates each in turn:
 *
 *     impulse += (target_speed - J v - softness * impulse) / (J M^-1 J^T + softness)
 *
 * and clamps the accumulated impulse to its bounds. Position errors are corrected by split
 * impulses: a second solve finds bias velocities, which move the bodies for one substep and are
 * then discarded, so the correction adds no kinetic energy. Lengths are in cells.
 *
 * A constraint's Jacobian J is stored as one block for each of its bodies, with that body's
 * `response`, M^-1 J^T. A Twist holds a linear and an angular velocity, or an impulse and an
 * angular impulse. A body index of RIGID_NONE is the static world. A constraint's `softness` is its
 * compliance, which is 0 if it is rigid. */
#include "internal.h"

static const float MIN_INV_EFFECTIVE_MASS = 1e-12f;

void constraints_clear(RigidSolver *solver)
{
    solver->constraint_count = solver->block_count = 0;
}

/* The constraint's blocks follow each other in one pool, so all of them must be added before the
 * next constraint is. */
Constraint *constraints_add(RigidSolver *solver, Constraint constraint)
{
    constraint.blocks = solver->blocks + solver->block_count;
    solver->constraints[solver->constraint_count] = constraint;
    return &solver->constraints[solver->constraint_count++];
}

void constraint_add_jacobian(Rigid *rigid, Constraint *constraint, int body_index, Twist jacobian)
{
    if (!body_is_dynamic(rigid, body_index))
        return;
    JacobianBlock *block = constraint->blocks;
    while (block < constraint->blocks + constraint->block_count && block->body != body_index)
        block++;
    if (block == constraint->blocks + constraint->block_count) {
        *block = (JacobianBlock){.body = body_index};
        constraint->block_count++;
        rigid->solver->block_count++;
    }
    block->jacobian = twist_mul_add(block->jacobian, jacobian, 1);
    block->response = body_velocity_change(&rigid->bodies[body_index], block->jacobian);
}

/* Adds the Jacobian for the speed of a body's point along `direction`. */
void constraint_add_point(Rigid *rigid, Constraint *constraint, int body_index, Vec2 point,
                          Vec2 direction)
{
    if (body_index != RIGID_NONE)
        constraint_add_jacobian(
            rigid, constraint, body_index,
            twist_from_force(direction, vec2_sub(point, rigid->bodies[body_index].pose.position)));
}

static float constraint_speed(const Rigid *rigid, const Constraint *constraint)
{
    float speed = 0;
    for (const JacobianBlock *block = constraint->blocks;
         block < constraint->blocks + constraint->block_count; block++)
        speed += twist_dot(block->jacobian, rigid->bodies[block->body].velocity);
    return speed;
}

static inline void apply_impulse(Rigid *rigid, const Constraint *constraint, float impulse)
{
    for (const JacobianBlock *block = constraint->blocks;
         block < constraint->blocks + constraint->block_count; block++) {
        Twist *velocity = &rigid->bodies[block->body].velocity;
        *velocity = twist_mul_add(*velocity, block->response, impulse);
    }
}

/* Does one iteration on one constraint, and returns the size of the correction as a speed. */
static float solve(Rigid *rigid, Constraint *constraint)
{
    const float error = constraint->target_speed - constraint_speed(rigid, constraint) -
                        constraint->softness * constraint->impulse;
    const float impulse = clampf(constraint->impulse + constraint->effective_mass * error,
                                 constraint->min_impulse, constraint->max_impulse);
    const float change = impulse - constraint->impulse;
    if (change == 0)
        return 0;
    constraint->impulse = impulse;
    apply_impulse(rigid, constraint, change);
    return fabsf(change) * constraint->inv_effective_mass;
}

/* Like `solve`, but for the bias velocities. */
static float solve_bias(RigidSolver *solver, Constraint *constraint)
{
    float error = constraint->target_bias_speed;
    for (const JacobianBlock *block = constraint->blocks;
         block < constraint->blocks + constraint->block_count; block++)
        error -= twist_dot(block->jacobian, solver->bodies[block->body].bias_velocity);
    const float change = maxf(constraint->bias_impulse + constraint->effective_mass * error,
                              constraint->min_impulse) -
                         constraint->bias_impulse;
    constraint->bias_impulse += change;
    for (const JacobianBlock *block = constraint->blocks;
         block < constraint->blocks + constraint->block_count; block++) {
        Twist *bias = &solver->bodies[block->body].bias_velocity;
        *bias = twist_mul_add(*bias, block->response, change);
    }
    return fabsf(change) * constraint->inv_effective_mass;
}

/* Computes a constraint's effective mass, and applies its initial impulse. A constraint that cannot
 * move any body, such as a rope with both ends on the same one, gets no impulse. */
static void warm_start(Rigid *rigid, Constraint *constraint)
{
    constraint->inv_effective_mass = constraint->softness;
    for (const JacobianBlock *block = constraint->blocks;
         block < constraint->blocks + constraint->block_count; block++)
        constraint->inv_effective_mass += twist_dot(block->jacobian, block->response);
    if (constraint->inv_effective_mass > MIN_INV_EFFECTIVE_MASS)
        constraint->effective_mass = 1 / constraint->inv_effective_mass;
    else
        constraint->impulse = 0;
    apply_impulse(rigid, constraint, constraint->impulse);
}

void constraints_warm_start(Rigid *rigid)
{
    for (int i = 0; i < rigid->solver->constraint_count; i++)
        warm_start(rigid, &rigid->solver->constraints[i]);
}

float constraints_solve(Rigid *rigid)
{
    float max_change = 0;
    for (int i = 0; i < rigid->solver->constraint_count; i++)
        max_change = maxf(max_change, solve(rigid, &rigid->solver->constraints[i]));
    return max_change;
}

float constraints_solve_bias(RigidSolver *solver)
{
    float max_change = 0;
    for (int i = 0; i < solver->constraint_count; i++)
        if (solver->constraints[i].corrects_position)
            max_change = maxf(max_change, solve_bias(solver, &solver->constraints[i]));
    return max_change;
}
