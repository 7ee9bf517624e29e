/* Makes rigid bodies rebound, by Newton's law of restitution. Lengths are in cells.
 *
 * The contact solver treats all contacts at once, which would make the balls of a Newton's cradle
 * swing off together. So impacts are resolved before it, one pair of bodies at a time and in
 * several passes, and momentum travels along a row as it does in reality. Where a pair collides at
 * several points, one impulse acts at their mean, so that a box that lands flat does not spin. */
#include "internal.h"

static const float RESTITUTION_THRESHOLD = 5; /* cells per second; slower impacts do not bounce */
enum { MAX_PASSES = 32 };

static float parting_speed(const ContactConstraint *contact)
{
    return contact_normal_speed(contact, *contact->a.velocity, *contact->b.velocity);
}

/* Returns by how much the bodies' speed exceeds that which just closes the gap in this substep, or
 * 0 if they do not collide hard enough to bounce. */
static float excess_speed(const ContactConstraint *contact)
{
    const float speed = parting_speed(contact);
    return speed < -RESTITUTION_THRESHOLD ? maxf(contact->target_speed - speed, 0) : 0;
}

static bool are_in_one_manifold(const ContactConstraint *a, const ContactConstraint *b)
{
    return a->a.velocity == b->a.velocity && a->b.velocity == b->b.velocity &&
           vec2_dot(a->normal, b->normal) > MIN_MANIFOLD_COSINE;
}

/* Returns the time of a body's latest impact in this substep. */
static float impact_time_of(const RigidSolver *solver, int body, const ContactSide *side)
{
    return side->inv_mass > 0 ? solver->bodies[body].impact_time : 0;
}

/* The body keeps its old velocity until the time of the impact. The position step knows only the
 * new one, so the difference is made up by impact_offset. */
static void apply_impulse(RigidSolver *solver, int body, const ContactSide *side, Twist impulse,
                          float time)
{
    if (side->inv_mass == 0)
        return;
    const Twist change = {vec2_scale(impulse.linear, side->inv_mass),
                          impulse.angular * side->inv_inertia};
    SolverBody *solver_body = &solver->bodies[body];
    *side->velocity = twist_add(*side->velocity, change);
    solver_body->impact_offset = twist_mul_add(solver_body->impact_offset, change, -time);
    solver_body->impact_time = time;
}

/* Resolves the impact of one manifold, whose points are weighted by their excess speeds. `total` is
 * the sum of those. */
static void resolve_manifold(RigidSolver *solver, ContactConstraint *first,
                             const ContactConstraint *end, float total, float dt)
{
    ContactConstraint mean = {.a = first->a, .b = first->b};
    float restitution = 0, separation = 0;
    mean.a.normal_arm = mean.b.normal_arm = 0;
    for (const ContactConstraint *contact = first; contact < end; contact++) {
        const float weight = excess_speed(contact) / total;
        mean.normal = vec2_mul_add(mean.normal, contact->normal, weight);
        mean.a.normal_arm += weight * contact->a.normal_arm;
        mean.b.normal_arm += weight * contact->b.normal_arm;
        restitution += weight * contact->contact->restitution;
        separation += weight * contact->contact->point.separation;
    }
    const float speed = -parting_speed(&mean);
    const float impulse = (1 + restitution) * speed /
                          (mean.a.inv_mass + mean.b.inv_mass +
                           mean.a.inv_inertia * mean.a.normal_arm * mean.a.normal_arm +
                           mean.b.inv_inertia * mean.b.normal_arm * mean.b.normal_arm);
    for (ContactConstraint *contact = first; contact < end; contact++)
        contact->impact_impulse += impulse * excess_speed(contact) / total;
    const int body_a = first->contact->body_a, body_b = first->contact->body_b;
    const float earliest =
        maxf(impact_time_of(solver, body_a, &mean.a), impact_time_of(solver, body_b, &mean.b));
    const float time = clampf(earliest + separation / speed, earliest, dt);
    apply_impulse(solver, body_a, &mean.a,
                  twist_scale((Twist){mean.normal, mean.a.normal_arm}, impulse), time);
    apply_impulse(solver, body_b, &mean.b,
                  twist_scale((Twist){mean.normal, mean.b.normal_arm}, -impulse), time);
}

/* Returns whether there was any impact. The contacts of a manifold follow one another. */
static bool run_pass(RigidSolver *solver, float dt)
{
    ContactConstraint *const end = solver->contact_constraints + solver->contact_constraint_count;
    bool any = false;
    for (ContactConstraint *first = solver->contact_constraints; first < end;) {
        float total = first->contact->restitution > 0 ? excess_speed(first) : 0;
        ContactConstraint *next = first + 1;
        if (total > 0) {
            for (; next < end && are_in_one_manifold(first, next); next++)
                total += excess_speed(next);
            resolve_manifold(solver, first, next, total, dt);
            any = true;
        }
        first = next;
    }
    return any;
}

void impacts_resolve(RigidSolver *solver, float dt)
{
    for (int i = 0; i < solver->contact_constraint_count; i++)
        solver->contact_constraints[i].approach_speed =
            -parting_speed(&solver->contact_constraints[i]);
    for (int pass = 0; pass < MAX_PASSES && run_pass(solver, dt);)
        pass++;
}

/* The passes ignore joints, so a ball that hits a pinned plank has only knocked it away. Once the
 * pins stop the plank, this target gives the ball its rebound. */
void impacts_set_targets(RigidSolver *solver)
{
    for (int i = 0; i < solver->contact_constraint_count; i++) {
        ContactConstraint *contact = &solver->contact_constraints[i];
        if (contact->impact_impulse == 0)
            continue;
        const float rebound_speed =
            minf(parting_speed(contact), contact->contact->restitution * contact->approach_speed);
        if (rebound_speed > 0)
            contact->target_speed = rebound_speed;
    }
}
