/* The sandbox mode's ropes: what they are tied to, and how they are cut. The rope solver
 * moves them. Lengths are in cells. A rope is a chain of nodes, and only its two ends can be tied.
 * An end's support is the index of a rigid body, RIGID_NONE for the fixed background, or
 * ROPE_UNTIED. To cut a rope, a node's material is set to MATERIAL_NONE, and
 * ropes_remove_destroyed_nodes then removes that node.
 *
 * An `entry_id` is the id of a body in the design. Its pieces are the rigid bodies with that id. */
#include "world.h"

static const float SAMPLE_SPACING = 0.25f; /* between the points tested along a drawn line */
/* An end can be tied to a surface within this distance. It stays tied to a shrinking body up to
 * twice this distance. */
static const float TIE_TOLERANCE = 1.1f;
static const float PIN_RADIUS = 1.5f; /* a pin counts as a disc of this radius */
/* A new pin within this many nodes of a rope's end is tied to that end, and does not cut the
 * rope. */
enum { MAX_TAIL_NODES = 3 };
/* A shorter rope is dropped if both its ends are on one support. */
static const float MIN_LOOP_LENGTH = 2;
/* After an edit, a tied end within this many pin radii of it is checked to see if its support is
 * gone. */
static const float UNTIE_SEARCH_RADII = 4;

/* As sandbox_support_at, but it ignores free joints and the body `except`. Where the drum of a
 * winch overlaps its frame, the drum is the support. */
static int solid_support_at(const Sandbox *sandbox, Vec2 point, float radius, int except)
{
    const Rigid *rigid = sandbox->flip.rigid;
    const int body = rigid_nearest_body(rigid, point, radius, except);
    if (body != RIGID_NONE) {
        const int other = rigid_nearest_body(rigid, point, 0, body);
        return other != RIGID_NONE && ropes_winch_frame(rigid, other) == body ? other : body;
    }
    const Box world = sandbox->scene_map.world;
    if (!box_contains(box_around(world.lo, world.hi, -radius), point))
        return RIGID_NONE;
    const CellRange range = sandbox_cells_in(sandbox, box_around(point, point, radius));
    for (int y = range.y0; y < range.y1; y++)
        for (int x = range.x0; x < range.x1; x++)
            if (scene_map_cell(&sandbox->scene_map, x, y) == CONTENT_WALL)
                return RIGID_NONE;
    return ROPE_UNTIED;
}

int sandbox_support_at(const Sandbox *sandbox, Vec2 point, float radius)
{
    const int support = solid_support_at(sandbox, point, radius, RIGID_NONE);
    for (const PlacedJoint *joint = sandbox->joints;
         support == ROPE_UNTIED && joint < sandbox->joints + sandbox->joint_count; joint++)
        if (joint->index == RIGID_NONE &&
            vec2_distance(joint->position, point) < PIN_RADIUS + radius)
            return RIGID_NONE;
    return support;
}

void sandbox_warn_of_rope_limit(Sandbox *sandbox)
{
    _Static_assert(ROPE_MAX_ROPES == 64 && ROPE_MAX_NODES / STAGE_HEIGHT == 20,
                   "the warning gives these limits");
    warnings_add(sandbox->warnings,
                 "64 ropes, or 20 heights of rope, is the limit, so more is left out");
}

/* A stretch of a drawn line that passes through no body or wall, and so becomes one rope. */
typedef struct {
    Vec2 points[MAX_PENDING_EDIT_PATH_POINTS];
    int count;
    int start_support;
} OpenStretch;

/* Makes the stretch into a rope that ends on `support`, and starts the next stretch there. */
static void finish_stretch(Sandbox *sandbox, OpenStretch *stretch, int support)
{
    Ropes *ropes = &sandbox->ropes;
    const bool is_tiny_loop =
        stretch->count * SAMPLE_SPACING < MIN_LOOP_LENGTH && support == stretch->start_support;
    if (stretch->count >= 2 && !is_tiny_loop) {
        Rope *rope = ropes_add(
            ropes, stretch->points, stretch->count,
            ropes_node_count_for(polyline_length(stretch->points, stretch->count)), MATERIAL_ROPE);
        if (rope) {
            ropes_tie(ropes, rope, 0, sandbox->flip.rigid, stretch->start_support);
            ropes_tie(ropes, rope, 1, sandbox->flip.rigid, support);
        } else if (stretch->count * SAMPLE_SPACING > ROPE_NODE_SPACING) {
            /* It was long enough to be a rope, so a limit must have been reached. */
            sandbox_warn_of_rope_limit(sandbox);
        }
    }
    stretch->count = 0;
    stretch->start_support = support;
}

/* When the array is full, every other point is dropped. */
static void extend_stretch(OpenStretch *stretch, Vec2 point)
{
    if (stretch->count == MAX_PENDING_EDIT_PATH_POINTS) {
        stretch->count /= 2;
        for (int i = 0; i < stretch->count; i++)
            stretch->points[i] = stretch->points[2 * i];
    }
    stretch->points[stretch->count++] = point;
}

/* Adds a rope for each stretch of the line that lies in the open, tied to what the line passes
 * through at its ends. The line's own two ends are tied to anything within `tie_distance`. */
void sandbox_add_ropes_along(Sandbox *sandbox, const Vec2 *line, int count, float tie_distance)
{
    /* The line may go a cell past the world's edge, so that it gets tied there. */
    const Box world = sandbox->scene_map.world, allowed = box_around(world.lo, world.hi, 1);
    const int last_support = sandbox_support_at(sandbox, line[count - 1], tie_distance);
    OpenStretch stretch = {.start_support = sandbox_support_at(sandbox, line[0], tie_distance)};
    int winch_frame = ropes_winch_frame(sandbox->flip.rigid, stretch.start_support);
    if (winch_frame == RIGID_NONE)
        winch_frame = ropes_winch_frame(sandbox->flip.rigid, last_support);
    for (int segment = 1; segment < count; segment++) {
        const Vec2 from = box_clamp(allowed, line[segment - 1]),
                   to = box_clamp(allowed, line[segment]);
        const int samples = (int)(vec2_distance(from, to) / SAMPLE_SPACING) + 1;
        const int first_sample = segment == 1 ? 0 : 1; /* else the last segment ended on sample 0 */
        for (int i = first_sample; i <= samples; i++) {
            const Vec2 point = vec2_lerp(from, to, (float)i / samples);
            const int support = solid_support_at(sandbox, point, /*radius=*/0, winch_frame);
            if (support == ROPE_UNTIED)
                extend_stretch(&stretch, point);
            else
                finish_stretch(sandbox, &stretch, support);
        }
    }
    finish_stretch(sandbox, &stretch, last_support);
}

/* Ties an end to the piece that it touches, or frees it if it touches none. */
static void tie_to_nearest(Sandbox *sandbox, Rope *rope, int end, int entry_id)
{
    const Vec2 point = ropes_node_position(&sandbox->ropes, rope_end_node(rope, end));
    const int body = sandbox_nearest_piece(sandbox, entry_id, point, TIE_TOLERANCE, RIGID_NONE);
    ropes_tie(&sandbox->ropes, rope, end, sandbox->flip.rigid,
              body == RIGID_NONE ? ROPE_UNTIED : body);
}

/* The rigid body with the index `body` has been reshaped or removed. The ends that it no longer
 * holds pass to another piece, or come loose. */
void sandbox_retie_ropes(Sandbox *sandbox, int body, int entry_id)
{
    Ropes *ropes = &sandbox->ropes;
    const RigidBody *old = &sandbox->flip.rigid->bodies[body];
    for (Rope *rope = ropes->items; rope < ropes->items + ropes->count; rope++) {
        for (int end = 0; end < 2; end++) {
            const RopeEnd tie = rope->ends[end];
            if (tie.body == body &&
                !(old->present &&
                  rigid_distance(old, rigid_local_to_tank(old, tie.anchor)) < 2 * TIE_TOLERANCE))
                tie_to_nearest(sandbox, rope, end, entry_id);
        }
    }
}

/* Ties each free end inside `bounds` to the piece of the new body `entry_id` that it touches. */
void sandbox_tie_ropes_to_body(Sandbox *sandbox, Box bounds, int entry_id)
{
    Ropes *ropes = &sandbox->ropes;
    for (Rope *rope = ropes->items; rope < ropes->items + ropes->count; rope++)
        for (int end = 0; end < 2; end++)
            if (rope->ends[end].body == ROPE_UNTIED &&
                box_contains(bounds, ropes_node_position(ropes, rope_end_node(rope, end))))
                tie_to_nearest(sandbox, rope, end, entry_id);
}

/* Returns the node of a rope that is nearest to a pin, or ROPE_NO_NODE if none is near enough to
 * tie. */
static int node_at_pin(const Ropes *ropes, const Rope *rope, Vec2 pin)
{
    int found = ROPE_NO_NODE;
    float min_distance = PIN_RADIUS + TIE_TOLERANCE;
    for (int node = rope->first_node; node < rope->first_node + rope->node_count; node++) {
        const float distance = vec2_distance(ropes_node_position(ropes, node), pin);
        found = distance < min_distance ? node : found;
        min_distance = minf(distance, min_distance);
    }
    return found;
}

/* Only ends can be tied, so a rope that passes the pin is first cut there. Returns whether any end
 * was tied. */
bool sandbox_tie_ropes_to_pin(Sandbox *sandbox, Vec2 pin)
{
    Ropes *ropes = &sandbox->ropes;
    bool tied_any = false;
    for (const Rope *rope = ropes->items; rope < ropes->items + ropes->count; rope++) {
        const int node = node_at_pin(ropes, rope, pin);
        if (node > rope->first_node + MAX_TAIL_NODES &&
            node < rope_end_node(rope, 1) - MAX_TAIL_NODES)
            ropes->node_bytes[node][ROPE_NODE_MATERIAL] = MATERIAL_NONE;
    }
    ropes_remove_destroyed_nodes(ropes, sandbox->flip.rigid);
    for (Rope *rope = ropes->items; rope < ropes->items + ropes->count; rope++) {
        const int node = node_at_pin(ropes, rope, pin);
        const int nearer_end = node > rope->first_node + rope->node_count / 2 ? 1 : 0;
        if (node == ROPE_NO_NODE || rope->ends[nearer_end].body != ROPE_UNTIED)
            continue;
        rope->ends[nearer_end] = (RopeEnd){.body = RIGID_NONE, .anchor = pin};
        tied_any = true;
    }
    return tied_any;
}

/* Frees the ends near a box that were tied to a wall or a pin which is no longer there. */
void sandbox_untie_unsupported_ropes(Sandbox *sandbox, Box bounds)
{
    Ropes *ropes = &sandbox->ropes;
    /* A taut rope acts through a joint of the rigid solver. The joints are recreated later. */
    ropes_remove_joints(ropes, sandbox->flip.rigid);
    for (Rope *rope = ropes->items; rope < ropes->items + ropes->count; rope++)
        for (RopeEnd *end = rope->ends; end < rope->ends + 2; end++)
            if (end->body == RIGID_NONE &&
                box_distance(bounds, end->anchor) < UNTIE_SEARCH_RADII * PIN_RADIUS &&
                sandbox_support_at(sandbox, end->anchor, TIE_TOLERANCE) != RIGID_NONE)
                end->body = ROPE_UNTIED;
}

void sandbox_cut_ropes(Sandbox *sandbox, Vec2 from, Vec2 to, float radius)
{
    Ropes *ropes = &sandbox->ropes;
    bool cut = false;
    for (int node = 0; node < ropes->nodes.node_count; node++) {
        if (segment_distance(ropes_node_position(ropes, node), from, to) <=
            radius + ROPE_NODE_SPACING / 2) {
            ropes->node_bytes[node][ROPE_NODE_MATERIAL] = MATERIAL_NONE;
            cut = true;
        }
    }
    if (cut)
        ropes_remove_destroyed_nodes(ropes, sandbox->flip.rigid);
}
