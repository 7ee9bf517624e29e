/* Keeps the list of contacts between rigid bodies, and between bodies and the terrain (the tank's
 * sides, walls and grains). Lengths are in cells.
 *
 * The broad phase is sweep and prune along x. Contacts are speculative: one is made before the
 * surfaces meet, and lets them approach by no more than their separation, which prevents
 * tunnelling. Contacts between bodies that are asleep or fixed are kept as they were. */
#include "internal.h"

#include <string.h>

static const float SPECULATIVE_DISTANCE = 0.25f; /* on top of a substep's travel */
static const float WARM_START_DISTANCE = 2;      /* between an old contact and its match */
enum { MAX_PAIRS = 32 * RIGID_MAX_BODIES };
enum { NO_PAIR = -1 };

/* Body A has the lower index, and has a linked list of its pairs. */
typedef struct BodyPair {
    int body_b;
    int next; /* an index into RigidSolver.pairs, or NO_PAIR */
} BodyPair;

typedef struct {
    float travel[RIGID_MAX_BODIES];   /* how far any point of each body may move in the substep */
    bool has_joint[RIGID_MAX_BODIES]; /* so that most pairs need no search of the joints */
    int first_pair[RIGID_MAX_BODIES]; /* of each body as body A, or NO_PAIR */
} BroadPhase;

void contacts_create(RigidSolver *solver, Arena *arena)
{
    solver->contacts.items = ARENA_NEW(arena, Contact, MAX_CONTACTS);
    solver->old_contacts.items = ARENA_NEW(arena, Contact, MAX_CONTACTS);
    solver->contact_constraints = ARENA_NEW(arena, ContactConstraint, MAX_CONTACTS);
    solver->island_contacts = ARENA_NEW(arena, int, MAX_CONTACTS);
    solver->pairs = ARENA_NEW(arena, BodyPair, MAX_PAIRS);
}

/* Sorts the bodies by the left edges of `boxes`. The previous order is nearly right, so an
 * insertion sort is fast. */
static void sort_by_left_edge(RigidSolver *solver, const Box *boxes, int count)
{
    int *order = solver->sweep_order;
    for (; solver->sweep_count < count; solver->sweep_count++)
        order[solver->sweep_count] = solver->sweep_count;
    for (int i = 1; i < count; i++) {
        const int body = order[i];
        int place = i;
        for (; place > 0 && boxes[order[place - 1]].lo.x > boxes[body].lo.x; place--)
            order[place] = order[place - 1];
        order[place] = body;
    }
}

/* Lists the pairs of bodies whose boxes may meet in this substep, and of which one is awake. */
static void find_pairs(Rigid *rigid, BroadPhase *phase)
{
    RigidSolver *solver = rigid->solver;
    const int count = rigid->body_slots;
    const Box nowhere = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    Box boxes[RIGID_MAX_BODIES], sorted[RIGID_MAX_BODIES];
    /* A body's bounds already have a margin that covers half of the contact gap. */
    for (int i = 0; i < count; i++)
        boxes[i] =
            rigid->bodies[i].present
                ? box_expand(rigid->bodies[i].bounds, phase->travel[i] + SPECULATIVE_DISTANCE / 2)
                : nowhere;
    sort_by_left_edge(solver, boxes, count);
    for (int i = 0; i < count; i++)
        sorted[i] = boxes[solver->sweep_order[i]];
    int pair_count = 0;
    for (int i = 0; i < count; i++) {
        const Box box = sorted[i];
        for (int j = i + 1; j < count && sorted[j].lo.x < box.hi.x; j++) {
            if (maxf(sorted[j].lo.y, box.lo.y) >= minf(sorted[j].hi.y, box.hi.y))
                continue;
            const int a = min_int(solver->sweep_order[i], solver->sweep_order[j]);
            const int b = max_int(solver->sweep_order[i], solver->sweep_order[j]);
            if (pair_count < MAX_PAIRS &&
                (body_is_awake(&rigid->bodies[a]) || body_is_awake(&rigid->bodies[b]))) {
                solver->pairs[pair_count] = (BodyPair){b, phase->first_pair[a]};
                phase->first_pair[a] = pair_count++;
            }
        }
    }
}

static void run_broad_phase(Rigid *rigid, BroadPhase *phase, float dt)
{
    for (int i = 0; i < rigid->body_slots; i++) {
        const RigidBody *body = &rigid->bodies[i];
        phase->travel[i] =
            minf(rigid_max_point_speed(body, body->velocity) * dt, MAX_SUBSTEP_TRAVEL);
        phase->has_joint[i] = false;
        phase->first_pair[i] = NO_PAIR;
    }
    for (const Joint *joint = rigid->joints; joint < rigid->joints + rigid->joint_slots; joint++)
        for (int end = 0; end < 2 && joint->kind != JOINT_NONE; end++)
            if (joint->bodies[end] != RIGID_NONE)
                phase->has_joint[joint->bodies[end]] = true;
    find_pairs(rigid, phase);
}

/* Warm starting: an old contact adds its forces to the nearest new contact of the same pair that
 * has nearly the same normal. */
static void pass_on_forces(const Contact *old, Contact *first, const Contact *end)
{
    Contact *match = NULL;
    float min_distance_squared = WARM_START_DISTANCE * WARM_START_DISTANCE;
    for (Contact *contact = first; contact < end; contact++) {
        if (contact->body_b != old->body_b)
            continue;
        const Vec2 offset = vec2_sub(contact->point.position, old->point.position);
        if (vec2_dot(offset, offset) < min_distance_squared &&
            vec2_dot(contact->point.normal, old->point.normal) > MIN_MANIFOLD_COSINE) {
            min_distance_squared = vec2_dot(offset, offset);
            match = contact;
        }
    }
    if (match) {
        match->normal_force += old->normal_force;
        match->friction_force += old->friction_force;
    }
}

/* Whether a contact was not searched for again, because nothing that decides it has moved. */
static bool is_unchanged(const Rigid *rigid, const Contact *contact)
{
    const RigidBody *a = &rigid->bodies[contact->body_a];
    const RigidBody *b = contact->body_b == RIGID_NONE ? NULL : &rigid->bodies[contact->body_b];
    if (!a->present || (b && !b->present) || body_is_awake(a))
        return false;
    return contact->is_terrain ? !a->is_fixed
                               : b && !body_is_awake(b) && !(a->is_fixed && b->is_fixed);
}

/* Adds the contacts in which a body is body A. */
static void find_contacts_of(Rigid *rigid, const BroadPhase *phase, int a)
{
    RigidSolver *solver = rigid->solver;
    ContactList *contacts = &solver->contacts;
    const ContactList *old = &solver->old_contacts;
    const float max_separation = SPECULATIVE_DISTANCE + phase->travel[a];
    contacts->first[a] = contacts->count;
    if (body_is_awake(&rigid->bodies[a]))
        collide_terrain(rigid, a, max_separation);
    for (int pair = phase->first_pair[a]; pair != NO_PAIR; pair = solver->pairs[pair].next) {
        const int b = solver->pairs[pair].body_b;
        if (!(phase->has_joint[a] && phase->has_joint[b] && rigid_is_pair_filtered(rigid, a, b)))
            collide_bodies(rigid, a, b, max_separation + phase->travel[b]);
    }
    Contact *const first = contacts->items + contacts->first[a];
    const Contact *const end_of_new = contacts->items + contacts->count;
    for (const Contact *contact = old->items + old->first[a]; contact < old->items + old->end[a];
         contact++) {
        if (is_unchanged(rigid, contact) && contacts->count < MAX_CONTACTS)
            contacts->items[contacts->count++] = *contact;
        else if (contact->normal_force > 0)
            pass_on_forces(contact, first, end_of_new);
    }
    contacts->end[a] = contacts->count;
}

void contacts_find(Rigid *rigid, float dt)
{
    RigidSolver *solver = rigid->solver;
    ContactList *contacts = &solver->contacts, *old = &solver->old_contacts;
    Contact *const spare = old->items;
    old->items = contacts->items;
    old->count = contacts->count;
    memcpy(old->first, contacts->first, (size_t)rigid->body_slots * sizeof *old->first);
    memcpy(old->end, contacts->end, (size_t)rigid->body_slots * sizeof *old->end);
    contacts->items = spare;
    contacts->count = 0;
    BroadPhase phase;
    run_broad_phase(rigid, &phase, dt);
    for (int a = 0; a < rigid->body_slots; a++)
        find_contacts_of(rigid, &phase, a);
}

void contacts_forget_body(Rigid *rigid, int body)
{
    const ContactList *contacts = &rigid->solver->contacts;
    for (Contact *contact = contacts->items; contact < contacts->items + contacts->count;
         contact++) {
        if (contact->body_a != body && contact->body_b != body)
            continue;
        contact->normal_force = contact->friction_force = 0;
        rigid_wake(rigid, contact->body_a);
        rigid_wake(rigid, contact->body_b);
    }
}
