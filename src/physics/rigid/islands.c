/* Sorts rigid bodies into islands, and lets the islands sleep. An island is a set of bodies that
 * contacts and joints connect, so it can be solved by itself. Fixed bodies and the static world
 * belong to none, and connect nothing. An island falls asleep once all of its bodies have been at
 * rest for a while, and wakes as a whole when any of them is disturbed. */
#include "internal.h"

/* A body is at rest while its mean velocity moves none of its points faster than SLEEP_SPEED, in
 * cells per second. Liquid in a contact gap makes a resting body tremble, so for
 * Rigid.still_seconds a body counts as moving only above VISIBLE_SPEED. */
static const float SLEEP_SPEED = 0.25f, VISIBLE_SPEED = 0.7f;
static const float SLEEP_DELAY_SECONDS = 1;
/* A sleeping body wakes if it is given this speed, or if the force on it changes by this fraction.
 */
static const float WAKE_SPEED = 0.1f, WAKE_FORCE_FRACTION = 0.01f;
static const float WAKE_DISTANCE = 1; /* cells round a box, for rigid_wake_in_box */
/* A motor that turns at this fraction of its set speed is running, and not stalled. */
static const float MIN_RUNNING_FRACTION = 0.2f;
enum { NO_ISLAND = -1 };

void rigid_wake(Rigid *rigid, int body_index)
{
    if (body_index == RIGID_NONE)
        return;
    rigid->bodies[body_index].is_asleep = false;
    rigid->solver->bodies[body_index].still_seconds = 0;
}

void rigid_keep_awake(Rigid *rigid, int body_index)
{
    rigid->bodies[body_index].is_asleep = false;
    rigid->solver->bodies[body_index].must_stay_awake = true;
}

void rigid_wake_joint(Rigid *rigid, int joint)
{
    for (int i = 0; i < rigid->joints[joint].anchor_count; i++)
        rigid_wake(rigid, rigid->joints[joint].bodies[i]);
}

void rigid_wake_in_box(Rigid *rigid, Box box)
{
    box = box_expand(box, WAKE_DISTANCE);
    for (int i = 0; i < rigid->body_slots; i++)
        if (rigid->bodies[i].present && box_overlaps(rigid->bodies[i].bounds, box))
            rigid_wake(rigid, i);
}

/* Returns the representative of a body's set in a union-find forest. */
static int find_root(int *parents, int body)
{
    while (parents[body] != body)
        body = parents[body] = parents[parents[body]];
    return body;
}

/* Joins the sets of the dynamic bodies in a list. Returns one of those bodies, or RIGID_NONE. */
static int unite_bodies(const Rigid *rigid, int *parents, const int *bodies, int count)
{
    int first = RIGID_NONE;
    for (int i = 0; i < count; i++) {
        if (!body_is_dynamic(rigid, bodies[i]))
            continue;
        if (first == RIGID_NONE)
            first = bodies[i];
        else
            parents[find_root(parents, bodies[i])] = find_root(parents, first);
    }
    return first;
}

static int dynamic_body_of(const Rigid *rigid, const Contact *contact)
{
    return body_is_dynamic(rigid, contact->body_a) ? contact->body_a : contact->body_b;
}

/* Gives each island its share of the solver's lists, for the counts that it has, and then zeroes
 * the counts so that the lists can be filled. */
static void allocate_lists(RigidSolver *solver)
{
    Island next = {solver->island_bodies, solver->island_contacts, solver->island_joints};
    for (Island *island = solver->islands; island < solver->islands + solver->island_count;
         island++) {
        const Island counted = *island;
        *island = next;
        next.bodies += counted.body_count;
        next.contacts += counted.contact_count;
        next.joints += counted.joint_count;
    }
}

/* Appends to a list if it has been allocated, and otherwise only counts. */
static void append(int *list, int *count, int item)
{
    if (list)
        list[*count] = item;
    ++*count;
}

/* `joint_bodies` has a dynamic body of each joint, or RIGID_NONE. */
static void list_members(Rigid *rigid, const int *island_of, const int *joint_bodies)
{
    RigidSolver *solver = rigid->solver;
    for (int i = 0; i < rigid->body_slots; i++) {
        if (island_of[i] != NO_ISLAND) {
            Island *island = &solver->islands[island_of[i]];
            append(island->bodies, &island->body_count, i);
        }
    }
    for (int i = 0; i < solver->contacts.count; i++) {
        Island *island =
            &solver->islands[island_of[dynamic_body_of(rigid, &solver->contacts.items[i])]];
        append(island->contacts, &island->contact_count, i);
    }
    for (int i = 0; i < rigid->joint_slots; i++) {
        if (joint_bodies[i] != RIGID_NONE) {
            Island *island = &solver->islands[island_of[joint_bodies[i]]];
            append(island->joints, &island->joint_count, i);
        }
    }
}

static void wake_if_any_awake(Rigid *rigid, const Island *island)
{
    bool any_awake = false;
    for (int i = 0; i < island->body_count; i++)
        any_awake |= !rigid->bodies[island->bodies[i]].is_asleep;
    for (int i = 0; any_awake && i < island->body_count; i++)
        if (rigid->bodies[island->bodies[i]].is_asleep)
            rigid_wake(rigid, island->bodies[i]);
}

void islands_build(Rigid *rigid)
{
    RigidSolver *solver = rigid->solver;
    int parents[RIGID_MAX_BODIES], island_of[RIGID_MAX_BODIES], joint_bodies[RIGID_MAX_JOINTS];
    for (int i = 0; i < RIGID_MAX_BODIES; i++) {
        parents[i] = i;
        island_of[i] = NO_ISLAND;
    }
    for (const Contact *contact = solver->contacts.items;
         contact < solver->contacts.items + solver->contacts.count; contact++)
        unite_bodies(rigid, parents, (const int[]){contact->body_a, contact->body_b}, 2);
    for (int i = 0; i < rigid->joint_slots; i++)
        joint_bodies[i] =
            unite_bodies(rigid, parents, rigid->joints[i].bodies, rigid->joints[i].anchor_count);
    solver->island_count = 0;
    for (int i = 0; i < rigid->body_slots; i++) {
        if (!rigid->bodies[i].present || rigid->bodies[i].is_fixed)
            continue;
        const int root = find_root(parents, i);
        if (island_of[root] == NO_ISLAND) {
            island_of[root] = solver->island_count++;
            solver->islands[island_of[root]] = (Island){0};
        }
        island_of[i] = island_of[root];
    }
    list_members(rigid, island_of, joint_bodies); /* this only counts them */
    allocate_lists(solver);
    list_members(rigid, island_of, joint_bodies);
    for (int i = 0; i < solver->island_count; i++)
        wake_if_any_awake(rigid, &solver->islands[i]);
}

/* Whether a joint is a motor that is meant to turn, and has not been stalled in that direction. */
static bool is_driving(const Rigid *rigid, const Joint *joint)
{
    if (joint->kind != JOINT_PIN || joint->max_motor_torque == 0 || joint->motor_speed == 0)
        return false;
    float speed = 0;
    for (int end = 0; end < 2; end++)
        if (joint->bodies[end] != RIGID_NONE)
            speed += (end == 0 ? 1 : -1) * rigid->bodies[joint->bodies[end]].velocity.angular;
    const bool has_torque_to_spare =
        copysignf(1, joint->motor_speed) * joint->torque < 0.99f * joint->max_motor_torque;
    const bool can_move =
        body_is_dynamic(rigid, joint->bodies[0]) || body_is_dynamic(rigid, joint->bodies[1]);
    return can_move && (has_torque_to_spare || speed / joint->motor_speed > MIN_RUNNING_FRACTION);
}

bool rigid_has_running_motor(const Rigid *rigid)
{
    for (int i = 0; i < rigid->joint_slots; i++)
        if (is_driving(rigid, &rigid->joints[i]))
            return true;
    return false;
}

void islands_wake_disturbed(Rigid *rigid, const RigidForces *forces)
{
    for (int i = 0; i < rigid->body_slots; i++) {
        const RigidBody *body = &rigid->bodies[i];
        if (!body->is_asleep)
            continue;
        const Twist old_force = rigid->solver->bodies[i].sleeping_force;
        const Twist change = twist_mul_add(body_applied_force(body, forces), old_force, -1);
        if (!rigid->allows_sleep || rigid_max_point_speed(body, body->velocity) > WAKE_SPEED ||
            body_force_norm(body, change) > WAKE_FORCE_FRACTION * body_force_norm(body, old_force))
            rigid_wake(rigid, i);
        else
            rigid->bodies[i].velocity = (Twist){0};
    }
    for (int i = 0; i < rigid->joint_slots; i++)
        if (rigid->joints[i].kind == JOINT_GRAB || is_driving(rigid, &rigid->joints[i]))
            rigid_wake_joint(rigid, i);
}

static void sleep_if_at_rest(Rigid *rigid, const Island *island, const RigidForces *forces)
{
    for (int i = 0; i < island->body_count; i++) {
        const SolverBody *body = &rigid->solver->bodies[island->bodies[i]];
        if (rigid->bodies[island->bodies[i]].is_asleep || body->must_stay_awake ||
            body->still_seconds < SLEEP_DELAY_SECONDS)
            return;
    }
    for (int i = 0; i < island->body_count; i++) {
        RigidBody *body = &rigid->bodies[island->bodies[i]];
        SolverBody *solver_body = &rigid->solver->bodies[island->bodies[i]];
        body->is_asleep = true;
        body->velocity = solver_body->mean_velocity = (Twist){0};
        solver_body->sleeping_force = body_applied_force(body, forces);
    }
}

void islands_update_sleep(Rigid *rigid, const RigidForces *forces, float dt)
{
    RigidSolver *solver = rigid->solver;
    bool moved = rigid_has_running_motor(rigid);
    for (int i = 0; i < rigid->body_slots; i++) {
        if (!body_is_awake(&rigid->bodies[i]))
            continue;
        SolverBody *body = &solver->bodies[i];
        const float speed = rigid_max_point_speed(&rigid->bodies[i], body->mean_velocity);
        body->still_seconds = speed > SLEEP_SPEED ? 0 : body->still_seconds + dt;
        moved |= speed > (body->must_stay_awake ? VISIBLE_SPEED : SLEEP_SPEED);
    }
    rigid->still_seconds = moved ? 0 : rigid->still_seconds + dt;
    for (int i = 0; rigid->allows_sleep && i < solver->island_count; i++)
        sleep_if_at_rest(rigid, &solver->islands[i], forces);
}
