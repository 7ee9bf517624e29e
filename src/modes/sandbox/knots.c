/* Knots the sandbox mode's ropes to one another. Only the ends of a rope can be tied, and only a
 * rigid body can pass a load from one rope to the next. So a knot is a small body: the rope that it
 * is made on is cut there, and all the ends are tied to it. Lengths are in cells. */
#include "edit.h"

static const float KNOT_RADIUS = 1.3f;
static const float KNOT_DISTANCE = 2.5f; /* from a rope's end to a rope that it is knotted to */
static const float CUT_RADIUS = 0.9f;    /* of the stretch of rope that the knot replaces */
/* A knot stays this many nodes from a tied end, so that the piece between them is not lost. */
enum { MIN_NODES_FROM_TIE = ROPE_MAX_STUB_NODES + 3 };

int sandbox_find_knot_node(const Sandbox *sandbox, Vec2 point)
{
    float max_distance = KNOT_DISTANCE;
    const Ropes *ropes = &sandbox->ropes;
    int nearest = ROPE_NO_NODE;
    if (sandbox_support_at(sandbox, point, TIE_DISTANCE) != ROPE_UNTIED)
        return ROPE_NO_NODE;
    for (const Rope *rope = ropes->items; rope < ropes->items + ropes->count; rope++) {
        int margins[2];
        for (int end = 0; end < 2; end++)
            margins[end] = rope->ends[end].body == ROPE_UNTIED ? 0 : MIN_NODES_FROM_TIE;
        for (int node = rope->first_node + margins[0]; node <= rope_end_node(rope, 1) - margins[1];
             node++) {
            const float distance = vec2_distance(ropes_node_position(ropes, node), point);
            nearest = distance < max_distance ? node : nearest;
            max_distance = minf(distance, max_distance);
        }
    }
    return nearest;
}

void sandbox_tie_knot_near(Sandbox *sandbox, Vec2 *point)
{
    const int node = sandbox_find_knot_node(sandbox, *point);
    /* The cut makes one more rope, and the new rope is another. */
    if (node == ROPE_NO_NODE || sandbox->ropes.count + 2 > ROPE_MAX_ROPES ||
        sandbox->flip.rigid->body_count == RIGID_MAX_BODIES)
        return;
    Design *design = sandbox->design;
    *point = ropes_node_position(&sandbox->ropes, node);
    const Ropes before = sandbox->ropes;
    sandbox_cut_ropes(sandbox, *point, *point, CUT_RADIUS);
    sandbox_record_rope_cuts(sandbox, &before);
    DesignShape disc = {SHAPE_DISC};
    design_add_rounded_point(design, &disc, design_from_world(design, *point));
    design_add_rounded_point(design, &disc,
                             design_from_world(design, vec2(point->x + KNOT_RADIUS, point->y)));
    sandbox_add_part(sandbox, disc, MATERIAL_KNOT, WELD_ALL);
}
