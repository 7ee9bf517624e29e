/* Creates, ties, cuts and copies ropes. Lengths are in cells.
 *
 * All ropes lie one after another in a single row of a Lattice, the general mass-spring solver, and
 * a node's SPRING_EAST joins it to the next. Each node has two bytes of state for the caller, who
 * cuts a rope by setting the first byte to 0 and calling ropes_remove_destroyed_nodes. A piece is a
 * length of rope between cuts. A rope's joint is the constraint in the rigid-body solver that
 * carries its load. */
#include "slosh/physics/rope.h"

#include <string.h>

/* The stiffnesses are for nodes of mass 1. A hanging rope of 100 nodes has a strain of about 6%. */
static const float STIFFNESS = 2e5f;
static const float BEND_STIFFNESS = 1500;
/* The springs are slightly shorter than the node spacing, so that a taut rope is straight. */
static const float REST_LENGTH_RATIO = 0.98f;
static const float MAX_NODE_SPEED = 6.0f; /* tank heights per second */
enum { MIN_NODES = 2 };

Ropes ropes_create(Arena *arena, Size tank)
{
    Ropes ropes = {
        .nodes = lattice_create(arena, LATTICE_SQUARE, (Size){ROPE_MAX_NODES, 1},
                                vec2(ROPE_NODE_SPACING, ROPE_NODE_SPACING)),
        .node_bytes = arena_alloc(arena, ROPE_MAX_NODES, sizeof *ropes.node_bytes),
        .near_surface = ARENA_NEW(arena, bool, ROPE_MAX_NODES),  /* it may collide in this step */
        .old_positions = ARENA_NEW(arena, Vec2, ROPE_MAX_NODES), /* at the start of the step */
        .grabbed_node = ROPE_NO_NODE,
    };
    ropes.nodes.node_count = 0;
    ropes.nodes.structural_direction_count = 1; /* only SPRING_EAST */
    ropes.nodes.material = (LatticeMaterial){.stiffness = STIFFNESS,
                                             .bend_stiffness = BEND_STIFFNESS,
                                             .rest_length_ratio = REST_LENGTH_RATIO,
                                             .node_mass = 1,
                                             .speed_limit = MAX_NODE_SPEED * tank.h,
                                             .has_dashpots = true};
    ropes.nodes.bounds.lo = vec2(ROPE_RADIUS, ROPE_RADIUS);
    ropes.nodes.bounds.hi = vec2(tank.w - ROPE_RADIUS, tank.h - ROPE_RADIUS);
    return ropes;
}

/* Joins a rope's nodes with springs, and leaves its last node unconnected to the next rope. */
static void connect_nodes(Ropes *ropes, const Rope *rope)
{
    for (int i = 0; i < rope->node_count; i++)
        ropes->nodes.springs[SPRING_EAST].presence_mask[rope->first_node + i] =
            i + 1 < rope->node_count;
}

/* Returns a rope on a range of nodes, with free ends and no joint. */
static Rope make_free_rope(int first_node, int node_count)
{
    return (Rope){.first_node = first_node,
                  .node_count = node_count,
                  .ends = {{.body = ROPE_UNTIED}, {.body = ROPE_UNTIED}},
                  .joint = RIGID_NONE,
                  .ignored_body = RIGID_NONE};
}

int ropes_node_count_for(float length)
{
    /* Adding 1.5 rounds to the nearest number of segments, and adds the last node. The result is
     * capped just past the limit, so that it fits an int and ropes_add still refuses it. */
    return (int)minf(length / ROPE_NODE_SPACING + 1.5f, ROPE_MAX_NODES + 1);
}

/* Adds a rope whose nodes are spaced evenly along the polyline, and have `initial_state` as their
 * first byte. Returns NULL if there are too few nodes, or no room. */
Rope *ropes_add(Ropes *ropes, const Vec2 *polyline, int point_count, int node_count,
                uint8_t initial_state)
{
    const float length = polyline_length(polyline, point_count);
    if (node_count < MIN_NODES || ropes->count == ROPE_MAX_ROPES ||
        ropes->nodes.node_count + node_count > ROPE_MAX_NODES)
        return NULL;
    Rope *rope = &ropes->items[ropes->count++];
    *rope = make_free_rope(ropes->nodes.node_count, node_count);
    ropes->nodes.node_count += node_count;
    float segment_start = 0;
    for (int node = 0, segment = 1; node < node_count; node++) {
        const float along = length * node / (node_count - 1);
        for (; segment + 1 < point_count &&
               segment_start + vec2_distance(polyline[segment - 1], polyline[segment]) < along;
             segment++)
            segment_start += vec2_distance(polyline[segment - 1], polyline[segment]);
        const float fraction = saturate((along - segment_start) /
                                        vec2_distance(polyline[segment - 1], polyline[segment]));
        const Vec2 position = box_clamp(
            ropes->nodes.bounds, vec2_lerp(polyline[segment - 1], polyline[segment], fraction));
        vec3_array_set(ropes->nodes.position, rope->first_node + node,
                       (Vec3){position.x, position.y, 0});
        vec3_array_set(ropes->nodes.velocity, rope->first_node + node, (Vec3){0});
        ropes->node_bytes[rope->first_node + node][0] = initial_state;
        ropes->node_bytes[rope->first_node + node][1] = 0;
    }
    connect_nodes(ropes, rope);
    return rope;
}

static void remove_joint(Rigid *rigid, Rope *rope)
{
    if (rope->joint != RIGID_NONE)
        rigid_remove_joint(rigid, rope->joint);
    rope->joint = RIGID_NONE;
}

void ropes_remove_joints(Ropes *ropes, Rigid *rigid)
{
    for (int i = 0; i < ropes->count; i++)
        remove_joint(rigid, &ropes->items[i]);
}

/* Ties end 0 or 1 of a rope, where it now lies, to a body. `body` may also be RIGID_NONE for the
 * static world, or ROPE_UNTIED to free the end. */
void ropes_tie(const Ropes *ropes, Rope *rope, int end, const Rigid *rigid, int body)
{
    const Vec2 position = ropes_node_position(ropes, rope_end_node(rope, end));
    const bool is_on_body = body != RIGID_NONE && body != ROPE_UNTIED;
    rope->ends[end] = (RopeEnd){
        .body = body,
        .anchor = is_on_body ? rigid_tank_to_local(&rigid->bodies[body], position) : position};
}

/* Appends a range of a rope's nodes to those that have been kept so far, as a new rope. */
static void keep_piece(Ropes *ropes, const Rope *whole, int first, int count)
{
    Lattice *nodes = &ropes->nodes;
    Rope *piece = &ropes->items[ropes->count++];
    *piece = make_free_rope(nodes->node_count, count);
    piece->user_strength = whole->user_strength;
    piece->plastic_strain = whole->plastic_strain; /* its permanent stretch */
    piece->user_id = whole->user_id;               /* the caller's label for the rope */
    piece->offset_in_uncut_rope = whole->offset_in_uncut_rope + first - whole->first_node;
    if (first == whole->first_node)
        piece->ends[0] = whole->ends[0];
    if (first + count == whole->first_node + whole->node_count)
        piece->ends[1] = whole->ends[1];
    for (int from = first; from < first + count; from++, nodes->node_count++) {
        vec3_array_set(nodes->position, nodes->node_count, vec3_array_get(nodes->position, from));
        vec3_array_set(nodes->velocity, nodes->node_count, vec3_array_get(nodes->velocity, from));
        memmove(ropes->node_bytes[nodes->node_count], ropes->node_bytes[from],
                sizeof *ropes->node_bytes);
    }
    connect_nodes(ropes, piece);
}

/* Rebuilds the list of ropes in place, from the stretches of nodes whose first byte is not 0. A
 * cut-off piece of at most ROPE_MAX_STUB_NODES is deleted, and over_limit_count counts the pieces
 * that the list has no room for. */
void ropes_remove_destroyed_nodes(Ropes *ropes, Rigid *rigid)
{
    ropes_remove_joints(ropes, rigid);
    const Ropes old = *ropes;
    ropes->count = ropes->nodes.node_count = 0;
    ropes->grabbed_node = ROPE_NO_NODE;
    for (int i = 0; i < old.count; i++) {
        const Rope *rope = &old.items[i];
        const int end = rope->first_node + rope->node_count, later_rope_count = old.count - 1 - i;
        for (int first = rope->first_node, count; first < end; first += count + 1) {
            for (count = 0; first + count < end && old.node_bytes[first + count][0];)
                count++;
            const bool is_cut = count < rope->node_count;
            if (is_cut && count <= ROPE_MAX_STUB_NODES)
                continue;
            /* Leave a place for each later rope, so that only extra pieces are ever dropped. */
            if (ropes->count + later_rope_count < ROPE_MAX_ROPES)
                keep_piece(ropes, rope, first, count);
            else
                ropes->over_limit_count++;
        }
    }
    for (int node = ropes->nodes.node_count; node < old.nodes.node_count; node++)
        ropes->nodes.springs[SPRING_EAST].presence_mask[node] = 0;
}

void ropes_copy(Ropes *ropes, const Ropes *old, Vec2 shift)
{
    Lattice *nodes = &ropes->nodes;
    nodes->node_count = old->nodes.node_count;
    lattice_copy(nodes, &old->nodes);
    memcpy(ropes->node_bytes, old->node_bytes,
           (size_t)nodes->node_count * sizeof *ropes->node_bytes);
    for (int node = 0; node < nodes->node_count; node++) {
        const Vec2 position =
            box_clamp(nodes->bounds, vec2_add(ropes_node_position(old, node), shift));
        vec3_array_set(nodes->position, node, (Vec3){position.x, position.y, 0});
    }
    for (ropes->count = 0; ropes->count < old->count; ropes->count++) {
        ropes->items[ropes->count] = old->items[ropes->count];
        ropes->items[ropes->count].joint = RIGID_NONE;
    }
}
