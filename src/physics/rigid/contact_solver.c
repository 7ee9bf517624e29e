/* Solves the contacts of one island of rigid bodies by sequential impulses, as constraints.c does
 * for joints. Contacts far outnumber joints, so their two constraints are written out here. n is
 * the normal, t is the tangent, v and w are linear and angular velocity, and r is the offset of the
 * point from a centre of mass.
 *
 *   Non-penetration:  C = separation >= 0
 *                     Cdot = n . (vA + wA x rA - vB - wB x rB) >= -max(separation, 0) / dt
 *                     J = [n, rA x n, -n, -rB x n],  impulse >= 0
 *   Friction:         Cdot = t . (vA + wA x rA - vB - wB x rB) = 0
 *                     J = [t, rA x t, -t, -rB x t],  |impulse| <= friction * normal impulse */
#include "internal.h"

#include "slosh/base/cpu.h"

static ContactSide make_side(Rigid *rigid, int index, ContactPoint point)
{
    RigidSolver *solver = rigid->solver;
    if (!body_is_dynamic(rigid, index))
        return (ContactSide){&solver->static_velocity, &solver->static_velocity};
    RigidBody *body = &rigid->bodies[index];
    const Vec2 arm = vec2_sub(point.position, body->pose.position);
    return (ContactSide){.velocity = &body->velocity,
                         .bias_velocity = &solver->bodies[index].bias_velocity,
                         .inv_mass = 1 / body->mass,
                         .inv_inertia = 1 / body->inertia,
                         .normal_arm = vec2_cross(arm, point.normal),
                         .tangent_arm = vec2_dot(arm, point.normal)};
}

static float effective_mass(const ContactSide *a, const ContactSide *b, float arm_a, float arm_b)
{
    return 1 / (a->inv_mass + b->inv_mass + a->inv_inertia * arm_a * arm_a +
                b->inv_inertia * arm_b * arm_b);
}

static bool is_lubricated(const Rigid *rigid, int body, Vec2 normal)
{
    const float min_cosine = 0.9f;
    return body != RIGID_NONE &&
           fabsf(vec2_dot(rigid->bodies[body].lubricated_axis, normal)) > min_cosine;
}

void contact_solver_prepare(Rigid *rigid, const Island *island, Substep time)
{
    RigidSolver *solver = rigid->solver;
    solver->static_velocity = (Twist){0};
    solver->contact_constraint_count = island->contact_count;
    for (int i = 0; i < island->contact_count; i++) {
        Contact *contact = &solver->contacts.items[island->contacts[i]];
        const ContactPoint point = contact->point;
        const ContactSide a = make_side(rigid, contact->body_a, point),
                          b = make_side(rigid, contact->body_b, point);
        solver->contact_constraints[i] = (ContactConstraint){
            .a = a,
            .b = b,
            .normal = point.normal,
            .normal_mass = effective_mass(&a, &b, a.normal_arm, b.normal_arm),
            .tangent_mass = effective_mass(&a, &b, a.tangent_arm, b.tangent_arm),
            .target_speed = gap_target_speed(point.separation, time.dt),
            .target_bias_speed = gap_target_bias_speed(point.separation, time.dt),
            .friction = is_lubricated(rigid, contact->body_a, point.normal) ||
                                is_lubricated(rigid, contact->body_b, point.normal)
                            ? 0
                            : contact->friction,
            .normal_impulse = contact->normal_force * time.force_dt,
            .tangent_impulse = contact->friction_force * time.force_dt,
            .contact = contact};
    }
}

/* Returns the force and torque on one side, for impulses along the normal and the tangent. */
static inline Twist impulse_on(const ContactSide *side, Vec2 normal, float normal_impulse,
                               float tangent_impulse)
{
    return (Twist){vec2_mul_add(vec2_scale(normal, normal_impulse), vec2_perpendicular(normal),
                                tangent_impulse),
                   side->normal_arm * normal_impulse + side->tangent_arm * tangent_impulse};
}

/* Changes the two velocities by an impulse on body A, and the opposite impulse on body B. */
static inline void apply(const ContactConstraint *contact, Twist *a, Twist *b, Vec2 direction,
                         Vec2 arms, float impulse)
{
    a->linear = vec2_mul_add(a->linear, direction, contact->a.inv_mass * impulse);
    a->angular += contact->a.inv_inertia * arms.x * impulse;
    b->linear = vec2_mul_add(b->linear, direction, -contact->b.inv_mass * impulse);
    b->angular -= contact->b.inv_inertia * arms.y * impulse;
}

static inline void apply_normal(const ContactConstraint *contact, Twist *a, Twist *b, float impulse)
{
    apply(contact, a, b, contact->normal, vec2(contact->a.normal_arm, contact->b.normal_arm),
          impulse);
}

static inline void apply_tangent(const ContactConstraint *contact, Twist *a, Twist *b,
                                 float impulse)
{
    apply(contact, a, b, vec2_perpendicular(contact->normal),
          vec2(contact->a.tangent_arm, contact->b.tangent_arm), impulse);
}

void contact_solver_warm_start(RigidSolver *solver)
{
    for (int i = 0; i < solver->contact_constraint_count; i++) {
        const ContactConstraint *contact = &solver->contact_constraints[i];
        apply_normal(contact, contact->a.velocity, contact->b.velocity, contact->normal_impulse);
        apply_tangent(contact, contact->a.velocity, contact->b.velocity, contact->tangent_impulse);
    }
}

/* Returns the size of the correction, as a speed. */
static inline float solve_contact(ContactConstraint *contact)
{
    Twist a = *contact->a.velocity, b = *contact->b.velocity;
    const float error = contact->target_speed - contact_normal_speed(contact, a, b);
    const float normal_change = maxf(contact->normal_mass * error, -contact->normal_impulse);
    contact->normal_impulse += normal_change;
    apply_normal(contact, &a, &b, normal_change);

    const float slip = vec2_cross(contact->normal, vec2_sub(a.linear, b.linear)) +
                       a.angular * contact->a.tangent_arm - b.angular * contact->b.tangent_arm;
    const float limit = contact->friction * (contact->normal_impulse + contact->impact_impulse);
    const float tangent_change =
        clampf(-contact->tangent_mass * slip, -limit - contact->tangent_impulse,
               limit - contact->tangent_impulse);
    contact->tangent_impulse += tangent_change;
    apply_tangent(contact, &a, &b, tangent_change);
    *contact->a.velocity = a;
    *contact->b.velocity = b;
    return (fabsf(normal_change) + fabsf(tangent_change)) *
           (contact->a.inv_mass + contact->b.inv_mass);
}

/* Neighbours in the list share bodies, so each would wait for the result of the one before. Taking
 * contacts from several parts of the list in turn lets the processor overlap them. */
HOT static float solve_contacts(ContactConstraint *contacts, int count)
{
    enum { PARTS = 6 };
    const int stride = count / PARTS + 1;
    float max_change = 0;
    for (int first = 0; first < stride; first++)
        for (int i = first; i < count; i += stride)
            max_change = maxf(max_change, solve_contact(&contacts[i]));
    return max_change;
}

float contact_solver_solve(RigidSolver *solver)
{
    return solve_contacts(solver->contact_constraints, solver->contact_constraint_count);
}

float contact_solver_solve_bias(RigidSolver *solver)
{
    float max_change = 0;
    for (int i = 0; i < solver->contact_constraint_count; i++) {
        ContactConstraint *contact = &solver->contact_constraints[i];
        Twist *a = contact->a.bias_velocity, *b = contact->b.bias_velocity;
        const float error = contact->target_bias_speed - contact_normal_speed(contact, *a, *b);
        const float change = maxf(contact->normal_mass * error, -contact->bias_impulse);
        if (change == 0)
            continue;
        contact->bias_impulse += change;
        apply_normal(contact, a, b, change);
        max_change = maxf(max_change, fabsf(change) * (contact->a.inv_mass + contact->b.inv_mass));
    }
    return max_change;
}

static void add_mean_force(RigidSolver *solver, int body, const ContactSide *side,
                           const ContactConstraint *contact, float factor)
{
    if (body == RIGID_NONE)
        return;
    Twist *sum = &solver->bodies[body].constraint_force;
    *sum = twist_mul_add(
        *sum, impulse_on(side, contact->normal, contact->normal_impulse, contact->tangent_impulse),
        factor);
}

void contact_solver_store(RigidSolver *solver, Substep time)
{
    for (int i = 0; i < solver->contact_constraint_count; i++) {
        const ContactConstraint *constraint = &solver->contact_constraints[i];
        Contact *contact = constraint->contact;
        contact->normal_force = constraint->normal_impulse / time.force_dt;
        contact->friction_force = constraint->tangent_impulse / time.force_dt;
        contact->impact_impulse = constraint->impact_impulse;
        add_mean_force(solver, contact->body_a, &constraint->a, constraint,
                       time.dt / time.force_dt / time.step_dt);
        add_mean_force(solver, contact->body_b, &constraint->b, constraint,
                       -time.dt / time.force_dt / time.step_dt);
    }
}
