/* Ropes among walls and rigid bodies. A rope is a chain of nodes joined by springs, which gives its
 * shape. A rope joint of the rigid-body solver carries its load. Cutting a rope makes pieces, which
 * are ropes too. Lengths are in cells of the tank's grid, and times are in seconds. */
#ifndef SLOSH_PHYSICS_ROPE_H
#define SLOSH_PHYSICS_ROPE_H

#include "slosh/physics/flip.h"
#include "slosh/physics/lattice.h"

enum { ROPE_MAX_ROPES = 64, ROPE_MAX_NODES = 1500 }; /* the nodes are shared by all ropes */
enum { ROPE_MAX_STUB_NODES = 2 }; /* a cut-off piece with at most this many nodes is deleted */
enum { ROPE_UNTIED = -2 };        /* in place of a body: the end is not tied to anything */
enum { ROPE_NO_NODE = -1 };

#define ROPE_NODE_SPACING 1.0f /* cells */
#define ROPE_RADIUS 0.4f       /* cells */

typedef struct {
    int body;    /* a body's index, RIGID_NONE for the static world, or ROPE_UNTIED */
    Vec2 anchor; /* in the body's local frame, or else in the tank */
} RopeEnd;

typedef struct {
    int first_node, node_count; /* a range of at least 2 of Ropes.nodes */
    RopeEnd ends[2];
    int joint;              /* an index into Rigid.joints, or RIGID_NONE while it carries no load */
    float smoothed_tension; /* the joint's tension, with sudden jerks filtered out */
    float plastic_strain;   /* the fraction by which loads have permanently lengthened it */
    int ignored_body;       /* it passes through this body; see ropes_winch_frame */
    bool stands_upright;    /* it is stiff, as a wick is, and gravity acts on it in reverse */
    int user_id;            /* user data, which pieces inherit */
    float user_strength;    /* for the caller, who decides when it snaps */
    int offset_in_uncut_rope; /* for a piece: the index of its first node in the uncut rope */
} Rope;

typedef struct {
    /* The nodes of all the ropes, one rope after another, as a mass-spring lattice (lattice.h) that
     * is one node high. */
    Lattice nodes;
    /* Two bytes for each node. The caller keeps the node's material in byte 0, and sets that to 0
     * to destroy the node. Byte 1 starts at 0 and is only for the caller, such as for how far the
     * node has burnt. */
    uint8_t (*node_bytes)[2];
    Rope items[ROPE_MAX_ROPES];
    int count;
    int over_limit_count; /* how many pieces a limit has left out so far */
    int grabbed_node;     /* the node that is being pulled to grab_target, or ROPE_NO_NODE */
    Vec2 grab_target;
    float max_speed;     /* the highest speed of any node */
    bool *near_surface;  /* scratch, for each node: it may collide in this step */
    Vec2 *old_positions; /* scratch, for each node: its position at the start of the step */
} Ropes;

/* Returns an empty set of ropes. Check arena->failed. */
Ropes ropes_create(Arena *arena, Size tank);
/* Returns the number of nodes for a rope of this length. */
int ropes_node_count_for(float length);
/* Adds a rope with free ends, and spaces its nodes evenly along a polyline of at least two points.
 * `initial_state` is the nodes' material, which goes in byte 0 of node_bytes. Returns NULL if
 * node_count is under 2 or a limit is reached. */
Rope *ropes_add(Ropes *ropes, const Vec2 *polyline, int point_count, int node_count,
                uint8_t initial_state);
/* Ties end 0 or 1, at its current position, to a body or to RIGID_NONE. ROPE_UNTIED unties it. */
void ropes_tie(const Ropes *ropes, Rope *rope, int end, const Rigid *rigid, int body);
/* Removes each node whose byte 0 in node_bytes is 0, which cuts its rope. Very short
 * pieces are deleted, as are pieces beyond ROPE_MAX_ROPES. */
void ropes_remove_destroyed_nodes(Ropes *ropes, Rigid *rigid);
/* Removes the ropes' joints, which ropes_update_joints recreates. Call it before bodies are
 * changed. */
void ropes_remove_joints(Ropes *ropes, Rigid *rigid);

/* Copies the ropes of another tank, moved by `shift`. Their ends must then be tied again. */
void ropes_copy(Ropes *ropes, const Ropes *old, Vec2 shift);

/* If a motor turns `body` on another body, returns that other one, and else RIGID_NONE. A rope that
 * is tied to `body` passes through it, or a drum that overlaps its frame could not wind the rope.
 */
int ropes_winch_frame(const Rigid *rigid, int body);

/* Creates and updates the joints that carry the ropes' loads. Call it before each step of the
 * bodies. */
void ropes_update_joints(Ropes *ropes, Rigid *rigid, float dt);
/* Moves the nodes. Call it after each flip_step, the step of the liquid solver `flip`, which also
 * holds the bodies. */
void ropes_step(Ropes *ropes, const Flip *flip, Vec2 gravity, float dt);

static inline Vec2 ropes_node_position(const Ropes *ropes, int node)
{
    return vec3_array_get_xy(ropes->nodes.position, node);
}

/* Returns the index of the node at end 0 or 1 of a rope. */
static inline int rope_end_node(const Rope *rope, int end)
{
    return rope->first_node + end * (rope->node_count - 1);
}

#endif
