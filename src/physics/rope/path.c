/* Turns each rope into a rope joint of the rigid-body solver, which limits the length of a path
 * through its anchors. A rope is a chain of nodes, and the path is the one that the chain would
 * take if it were pulled tight: from end to end, through the places where it bends round a wall or
 * a body. Lengths are in cells. Forces are in units where a cell of water has mass 1.
 *
 * In place of a body's index, RIGID_NONE is the static world, and ROPE_UNTIED is an end that is not
 * tied. In place of a joint's index, RIGID_NONE is no joint. The grabbed node is one that the mouse
 * is pulling. */
#include "internal.h"

static const float CONTACT_DISTANCE = 2 * ROPE_RADIUS;
static const float MIN_BEND_FORCE = 0.02f; /* a fraction of the tension; a weaker bend is dropped */
static const float FRICTION_COEFFICIENT = 0.4f;
static const float SMOOTHING_SECONDS = 0.15f; /* for the tension and the plastic strain */
/* The joint stops a falling body at once, whereas a real rope would stretch. So before smoothing,
 * the tension is capped at MAX_TENSION_RATIO * smoothed tension + MAX_TENSION_JUMP. */
static const float MAX_TENSION_RATIO = 2, MAX_TENSION_JUMP = 2e4f;
/* A rope stretches permanently, by the strain (tension - YIELD_TENSION) / PLASTIC_MODULUS. Without
 * any stretch, the smallest weight on a level rope would need an infinite tension. */
static const float YIELD_TENSION = 3.5e4f, PLASTIC_MODULUS = 3e5f, MAX_PLASTIC_STRAIN = 0.2f;
/* A taut rope straightens at this rate, per second, and at half of it under HALF_TAUT_TENSION. */
static const float STRAIGHTENING_RATE = 25, HALF_TAUT_TENSION = 4000;

enum { MAX_BENDS = 96 };
/* Within this many nodes of a tied end, touching the body that it is tied to makes no bend. */
enum { TIE_RANGE_NODES = 2 };

/* A point of the path: a contact with a surface, a tied end, or the grabbed node. */
typedef struct {
    int node;
    int body; /* RIGID_NONE for the static world */
    Vec2 position;
    Vec2 normal; /* of the surface; zero for a tied or grabbed node */
} Bend;

typedef struct {
    Bend bends[MAX_BENDS];
    int count;
    float omitted_length; /* by which dropping bends that do press has shortened the path */
} RopePath;

/* Returns the nearest wall, or a body that is nearer and within `max_distance`. */
NearestSurface rope_nearest_surface(const Rigid *rigid, Vec2 point, float max_distance, int except)
{
    NearestSurface surface = {.body = RIGID_NONE};
    surface.distance = rigid_wall_distance(rigid, point, &surface.normal);
    const int body = rigid_nearest_body(rigid, point, minf(max_distance, surface.distance), except);
    if (body == RIGID_NONE)
        return surface;
    return (NearestSurface){body, rigid_distance(&rigid->bodies[body], point),
                            rigid_normal(&rigid->bodies[body], point)};
}

/* Returns the force with which a unit tension presses a bend onto its surface. The bend must not be
 * the first or the last. The force is infinite for a grabbed node, so that it is never dropped. */
static float normal_force(const RopePath *path, int index)
{
    const Bend *bend = &path->bends[index];
    if (bend->normal.x == 0 && bend->normal.y == 0)
        return INFINITY;
    const Vec2 pull = vec2_add(vec2_direction(bend->position, bend[-1].position),
                               vec2_direction(bend->position, bend[1].position));
    return -vec2_dot(pull, bend->normal);
}

/* Whether a bend lies between two others on the same body, as on the drum of a winch. It then has
 * no effect on any force. */
static bool is_within_one_body(const Bend *bend)
{
    return bend[-1].body == bend->body && bend[1].body == bend->body;
}

static void remove_bend(RopePath *path, int index)
{
    path->count--;
    for (int i = index; i < path->count; i++)
        path->bends[i] = path->bends[i + 1];
}

/* Returns the bend with the least normal force, other than the first and the last, and gives that
 * force. With `prefers_inner`, it chooses among those within one body, if there are any. */
static int find_weakest_bend(const RopePath *path, bool prefers_inner, float *min_force)
{
    int weakest = 1;
    bool weakest_is_inner = false;
    *min_force = INFINITY;
    for (int i = 1; i + 1 < path->count; i++) {
        const float force = normal_force(path, i);
        const bool is_inner = prefers_inner && is_within_one_body(&path->bends[i]);
        if (is_inner == weakest_is_inner ? force < *min_force : is_inner) {
            weakest = i;
            weakest_is_inner = is_inner;
            *min_force = force;
        }
    }
    return weakest;
}

/* Drops the bends that do not press on their surfaces, and then the least important ones until at
 * most max_count remain. */
static void drop_weak_bends(RopePath *path, int max_count)
{
    float force;
    while (path->count > 2) {
        const int weakest = find_weakest_bend(path, /* prefers_inner */ false, &force);
        if (force > MIN_BEND_FORCE)
            break;
        remove_bend(path, weakest);
    }
    while (path->count > max_count) {
        const int weakest = find_weakest_bend(path, /* prefers_inner */ true, &force);
        const Bend *bend = &path->bends[weakest];
        path->omitted_length += vec2_distance(bend[-1].position, bend->position) +
                                vec2_distance(bend->position, bend[1].position) -
                                vec2_distance(bend[-1].position, bend[1].position);
        remove_bend(path, weakest);
    }
}

static bool is_near_tied_end(const Rope *rope, int node, int body)
{
    return (node - rope_end_node(rope, 0) <= TIE_RANGE_NODES && body == rope->ends[0].body) ||
           (rope_end_node(rope, 1) - node <= TIE_RANGE_NODES && body == rope->ends[1].body);
}

/* Finds a rope's path from its first tied or grabbed node to its last. Loose tails are left out. */
static void trace_path(RopePath *path, const Ropes *ropes, const Rigid *rigid, const Rope *rope)
{
    int after_last_held = 0; /* the index after the last tied or grabbed node */
    path->count = 0;
    path->omitted_length = 0;
    for (int node = rope->first_node; node < rope->first_node + rope->node_count; node++) {
        const int end = node == rope->first_node ? 0 : 1; /* the end that this node might be */
        const RopeEnd tie = rope->ends[end];
        Bend bend = {
            .node = node, .body = RIGID_NONE, .position = ropes_node_position(ropes, node)};
        if (node == rope_end_node(rope, end) && tie.body != ROPE_UNTIED) {
            bend.body = tie.body;
            bend.position = rope_tie_position(rigid, tie);
            after_last_held = node + 1;
        } else if (node == ropes->grabbed_node) {
            after_last_held = node + 1;
        } else {
            if (path->count == 0) /* still in the loose tail at the start */
                continue;
            const NearestSurface surface =
                rope_nearest_surface(rigid, bend.position, CONTACT_DISTANCE, rope->ignored_body);
            if (surface.distance >= CONTACT_DISTANCE || is_near_tied_end(rope, node, surface.body))
                continue;
            bend.body = surface.body;
            bend.normal = surface.normal;
            bend.position =
                vec2_add(bend.position, vec2_scale(surface.normal, ROPE_RADIUS - surface.distance));
        }
        if (path->count == MAX_BENDS)
            drop_weak_bends(path, MAX_BENDS / 2);
        path->bends[path->count++] = bend;
    }
    while (path->count > 0 && path->bends[path->count - 1].node >= after_last_held)
        path->count--;
    drop_weak_bends(path, RIGID_MAX_ANCHORS);
}

/* Applies Coulomb friction to the body at each bend, but no more than would stop it slipping. */
static void apply_friction(const Ropes *ropes, Rigid *rigid, const RopePath *path, float tension,
                           float dt)
{
    for (int i = 1; i + 1 < path->count; i++) {
        const Bend *bend = &path->bends[i];
        if (bend->body == RIGID_NONE)
            continue;
        const RigidBody *body = &rigid->bodies[bend->body];
        const Vec2 tangent = {-bend->normal.y, bend->normal.x};
        const Vec2 slip = vec2_sub(vec3_array_get_xy(ropes->nodes.velocity, bend->node),
                                   rigid_velocity_at(body, bend->position));
        const float lever = vec2_cross(vec2_sub(bend->position, body->pose.position), tangent);
        const float effective_mass = 1 / (1 / body->mass + lever * lever / body->inertia);
        const float max_impulse = FRICTION_COEFFICIENT * normal_force(path, i) * tension * dt;
        rigid_apply_impulse(rigid, bend->body, bend->position,
                            vec2_scale(tangent, clampf(effective_mass * vec2_dot(slip, tangent),
                                                       -max_impulse, max_impulse)));
    }
}

/* The chain of nodes does not feel the joint's tension, and would trail behind a swinging load. So
 * the nodes between two bends are drawn towards the straight line that a taut rope makes. */
static void straighten(const Ropes *ropes, const RopePath *path, float tension, float dt)
{
    const float blend = minf(STRAIGHTENING_RATE * dt * tension / (tension + HALF_TAUT_TENSION), 1);
    const Lattice *nodes = &ropes->nodes;
    for (const Bend *from = path->bends, *to = from + 1; to < path->bends + path->count;
         from++, to++) {
        const Vec2 across = vec2_perpendicular(vec2_direction(from->position, to->position));
        const Vec2 velocities[] = {vec3_array_get_xy(nodes->velocity, from->node),
                                   vec3_array_get_xy(nodes->velocity, to->node)};
        for (int node = from->node + 1; node < to->node; node++) {
            if (ropes->near_surface[node])
                continue;
            const float fraction = (float)(node - from->node) / (to->node - from->node);
            const Vec2 position = ropes_node_position(ropes, node);
            const Vec2 velocity = vec3_array_get_xy(nodes->velocity, node);
            const float offset = vec2_dot(vec2_sub(position, from->position), across);
            const float slip = vec2_dot(
                vec2_sub(velocity, vec2_lerp(velocities[0], velocities[1], fraction)), across);
            rope_set_node(nodes, node, vec2_mul_add(position, across, -blend * offset),
                          vec2_mul_add(velocity, across, -blend * slip));
        }
    }
}

/* Creates, updates or removes a rope's joint, to match where its nodes are now. */
static void update_joint(const Ropes *ropes, Rigid *rigid, Rope *rope, float dt)
{
    RopePath path;
    trace_path(&path, ropes, rigid, rope);
    if (path.count < 2) {
        if (rope->joint != RIGID_NONE)
            rigid_remove_joint(rigid, rope->joint);
        rope->joint = RIGID_NONE;
        return;
    }
    if (rope->joint == RIGID_NONE) /* the anchors and the length are placeholders, set below */
        rope->joint = rigid_add_rope(rigid, RIGID_NONE, vec2(0, 0), RIGID_NONE, vec2(0, 0), 0);
    if (rope->joint == RIGID_NONE)
        return;
    Joint *joint = &rigid->joints[rope->joint];
    apply_friction(ropes, rigid, &path, joint->tension, dt);
    if (path.omitted_length == 0)
        straighten(ropes, &path, minf(joint->tension, rope->smoothed_tension), dt);
    joint->anchor_count = path.count;
    joint->length = (1 + rope->plastic_strain) * ROPE_NODE_SPACING *
                        (path.bends[path.count - 1].node - path.bends[0].node) -
                    path.omitted_length;
    for (int i = 0; i < path.count; i++) {
        const Bend *bend = &path.bends[i];
        joint->bodies[i] = bend->body;
        joint->anchors[i] = bend->body == RIGID_NONE
                                ? bend->position
                                : rigid_tank_to_local(&rigid->bodies[bend->body], bend->position);
    }
}

int ropes_winch_frame(const Rigid *rigid, int body)
{
    for (const Joint *joint = rigid->joints; joint < rigid->joints + rigid->joint_slots; joint++)
        if (joint->kind == JOINT_PIN && joint->max_motor_torque > 0 && joint->bodies[0] == body)
            return joint->bodies[1];
    return RIGID_NONE;
}

void ropes_update_joints(Ropes *ropes, Rigid *rigid, float dt)
{
    for (Rope *rope = ropes->items; rope < ropes->items + ropes->count; rope++) {
        rope->ignored_body = ropes_winch_frame(rigid, rope->ends[0].body);
        if (rope->ignored_body == RIGID_NONE)
            rope->ignored_body = ropes_winch_frame(rigid, rope->ends[1].body);
        const float tension = rope->joint == RIGID_NONE ? 0 : rigid->joints[rope->joint].tension;
        rope->smoothed_tension =
            lerp(rope->smoothed_tension,
                 minf(tension, MAX_TENSION_RATIO * rope->smoothed_tension + MAX_TENSION_JUMP),
                 minf(dt / SMOOTHING_SECONDS, 1));
        const float target_strain =
            minf((rope->smoothed_tension - YIELD_TENSION) / PLASTIC_MODULUS, MAX_PLASTIC_STRAIN);
        rope->plastic_strain +=
            minf(dt / SMOOTHING_SECONDS, 1) * maxf(target_strain - rope->plastic_strain, 0);
        update_joint(ropes, rigid, rope, dt);
        /* The pointer pulls a rope by moving an anchor, which a sleeping body would not notice. */
        if (rope->joint != RIGID_NONE && ropes->grabbed_node >= rope->first_node &&
            ropes->grabbed_node <= rope_end_node(rope, 1))
            rigid_wake_joint(rigid, rope->joint);
    }
}
