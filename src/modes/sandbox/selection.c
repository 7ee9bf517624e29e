/* What the user has selected in the sandbox mode, and what a click or a box selects. Lengths are in
 * cells. selection.h defines the terms. */
#include "selection.h"

#include "slosh/base/contour.h"
#include "slosh/base/design_lock.h"

#include <string.h>

static const float PICK_DISTANCE = 2; /* from a click to what it selects, without zoom */
/* A wall or a fill may stick out of a box by this much, and still be selected. */
static const float BOX_TOLERANCE = 3;

DesignShape sandbox_stroke_shape(const Stroke *stroke)
{
    DesignShape shape = stroke->shape;
    if (shape.interior == INTERIOR_DEFAULT && shape.kind == SHAPE_BOX && stroke->tool == TOOL_WALL)
        shape.interior = INTERIOR_HOLLOW;
    return shape;
}

int sandbox_thing_index_limit(const Sandbox *sandbox, ThingKind kind)
{
    const int counts[] = {[THING_JOINT] = sandbox->joint_count,
                          [THING_TAP] = sandbox->plumbing.count,
                          [THING_BODY] = sandbox->flip.rigid->body_slots,
                          [THING_ROPE] = sandbox->ropes.count,
                          [THING_WALL] = sandbox->design->stroke_count};
    return counts[kind];
}

/* Whether an index stands for something that the user can see. */
static bool exists(const Sandbox *sandbox, Thing thing)
{
    return thing.kind == THING_BODY    ? sandbox->flip.rigid->bodies[thing.index].present
           : thing.kind == THING_JOINT ? placed_joint_is_visible(&sandbox->joints[thing.index])
           : thing.kind == THING_WALL  ? sandbox->design->strokes[thing.index].tool == TOOL_WALL
                                       : thing.kind != THING_NONE;
}

static int entry_id_of(const Sandbox *sandbox, Thing thing)
{
    return thing.kind == THING_JOINT  ? sandbox->joints[thing.index].entry_id
           : thing.kind == THING_TAP  ? sandbox->plumbing.items[thing.index].id
           : thing.kind == THING_BODY ? sandbox->flip.rigid->bodies[thing.index].user_id
           : thing.kind == THING_ROPE ? sandbox->ropes.items[thing.index].user_id
                                      : NO_ENTRY_ID;
}

/* Whether the user can pick a thing: it exists, and a puzzle has not locked it. */
static bool can_pick(const Sandbox *sandbox, Thing thing)
{
    const Design *design = sandbox->design;
    if (!exists(sandbox, thing) || !sandbox->puzzle)
        return exists(sandbox, thing);
    if (thing.kind == THING_WALL)
        return !design->strokes[thing.index].is_locked;
    const int id = entry_id_of(sandbox, thing);
    const DesignJoint *joint = design_find_joint(design, id);
    const DesignRope *rope = design_find_rope(design, id);
    const DesignTapOrDrain *tap = design_find_tap_or_drain(design, id);
    return !design_is_body_locked(design, id) && !(joint && joint->is_locked) &&
           !(rope && rope->is_locked) && !(tap && tap->is_locked);
}

Box sandbox_shape_bounds(const Sandbox *sandbox, DesignShape shape)
{
    const Design *design = sandbox->design;
    const Box bounds = design_shape_bounds(design, shape);
    return box_intersection(sandbox->scene_map.world, (Box){design_to_world(design, bounds.lo),
                                                            design_to_world(design, bounds.hi)});
}

static Box rope_bounds(const Ropes *ropes, const Rope *rope)
{
    Box bounds = box_around(ropes_node_position(ropes, rope->first_node),
                            ropes_node_position(ropes, rope_end_node(rope, 1)), 0);
    for (int node = rope->first_node; node < rope_end_node(rope, 1); node++)
        bounds = box_union(bounds, box_around(ropes_node_position(ropes, node),
                                              ropes_node_position(ropes, node), 0));
    return bounds;
}

static Box bounds_of(const Sandbox *sandbox, Thing thing)
{
    if (thing.kind == THING_BODY)
        return sandbox->flip.rigid->bodies[thing.index].bounds;
    if (thing.kind == THING_ROPE)
        return rope_bounds(&sandbox->ropes, &sandbox->ropes.items[thing.index]);
    if (thing.kind == THING_WALL)
        return sandbox_shape_bounds(sandbox, sandbox->design->strokes[thing.index].shape);
    if (thing.kind == THING_JOINT)
        return box_around(sandbox_joint_end(sandbox, &sandbox->joints[thing.index], 0),
                          sandbox_joint_end(sandbox, &sandbox->joints[thing.index], 1), 0);
    const Vec2 position = sandbox->plumbing.items[thing.index].position;
    return box_around(position, position, 0);
}

/* Returns the distance from a point to a thing, or INFINITY if it is far away. */
static float distance_to(const Sandbox *sandbox, Thing thing, Vec2 point)
{
    const Design *design = sandbox->design;
    const float icon_radius = 2.5f, scale = sandbox_cells_per_unit(sandbox);
    if (thing.kind == THING_JOINT)
        return sandbox_joint_distance(sandbox, &sandbox->joints[thing.index], point);
    if (thing.kind == THING_TAP)
        return vec2_distance(sandbox->plumbing.items[thing.index].position, point) - icon_radius;
    if (thing.kind == THING_BODY)
        return rigid_distance(&sandbox->flip.rigid->bodies[thing.index], point);
    if (thing.kind == THING_WALL) /* it may have been erased there */
        return maxf(
            sandbox_wall_distance(sandbox, point),
            scale * contour_distance(design, sandbox_stroke_shape(&design->strokes[thing.index]),
                                     design_from_world(design, point), 2 * PICK_DISTANCE / scale));
    const Rope *rope = &sandbox->ropes.items[thing.index];
    float distance = INFINITY;
    for (int node = rope->first_node; node <= rope_end_node(rope, 1); node++)
        distance = minf(distance, vec2_distance(ropes_node_position(&sandbox->ropes, node), point));
    return distance;
}

/* Small things lie on large ones and are harder to hit, so each kind has a bias on its distance.
 * Inside a body or a wall the distance counts as 0, and the one drawn last wins. */
Thing sandbox_thing_at(const Sandbox *sandbox, const Pointer *pointer)
{
    static const float biases[] = {[THING_JOINT] = -1,
                                   [THING_TAP] = -1,
                                   [THING_BODY] = 0,
                                   [THING_ROPE] = -0.3f,
                                   [THING_WALL] = 0.3f};
    const float reach = PICK_DISTANCE / maxf(pointer->zoom, 1);
    Thing nearest = {THING_NONE};
    float min_score = INFINITY;
    for (Thing thing = {THING_JOINT}; thing.kind <= THING_WALL; thing.kind++) {
        for (thing.index = 0; thing.index < sandbox_thing_index_limit(sandbox, thing.kind);
             thing.index++) {
            if (!can_pick(sandbox, thing))
                continue;
            const float distance = maxf(distance_to(sandbox, thing, pointer->position), 0);
            /* A revolute joint wins over the end of a spring that is in the same place. */
            const bool is_revolute = thing.kind == THING_JOINT &&
                                     design_joint_is_revolute(sandbox->joints[thing.index].kind);
            const float score = distance + reach * biases[thing.kind] * (is_revolute ? 2 : 1);
            if (distance <= reach && score <= min_score) {
                min_score = score;
                nearest = thing;
            }
        }
    }
    return nearest;
}

bool sandbox_is_selected(const Sandbox *sandbox, Thing thing)
{
    const Selection *selection = &sandbox->selection;
    if (!exists(sandbox, thing))
        return false;
    if (thing.kind == THING_WALL)
        return selection->entries.has_stroke[thing.index];
    return (thing.kind == THING_BODY && selection->has_world_only_body[thing.index]) ||
           id_set_has(&selection->entries.ids, entry_id_of(sandbox, thing));
}

bool sandbox_is_body_selected(const Sandbox *sandbox, int body)
{
    return body != RIGID_NONE && sandbox_is_selected(sandbox, (Thing){THING_BODY, body});
}

DesignBody *sandbox_selected_entry(const Sandbox *sandbox, int body)
{
    const int id = sandbox->flip.rigid->bodies[body].user_id;
    int pieces[RIGID_MAX_BODIES];
    for (int i = sandbox_find_pieces(sandbox, id, pieces) - 1; i >= 0; i--)
        if (!sandbox_is_body_selected(sandbox, pieces[i]))
            return NULL;
    return design_find_body(sandbox->design, id);
}

/* The letters of a text share one entry, so that is first split to give this body its own. Before
 * the first tick an edit builds the whole world again, so no body needs to be world-only. */
static void select_body(Sandbox *sandbox, int index)
{
    const RigidBody *body = &sandbox->flip.rigid->bodies[index];
    const bool is_damaged = sandbox_is_entry_damaged(sandbox, body->user_id);
    if (body->user_id == NO_ENTRY_ID || (is_damaged && sandbox->run_state.ticks > 0)) {
        sandbox->selection.has_world_only_body[index] = true;
        return;
    }
    if (!is_damaged)
        sandbox_split_entry(sandbox, body->user_id);
    id_set_add(&sandbox->selection.entries.ids, body->user_id);
}

void sandbox_select(Sandbox *sandbox, Thing thing)
{
    if (thing.kind == THING_BODY)
        select_body(sandbox, thing.index);
    else if (thing.kind == THING_WALL)
        sandbox->selection.entries.has_stroke[thing.index] = true;
    else
        id_set_add(&sandbox->selection.entries.ids, entry_id_of(sandbox, thing));
}

static bool box_holds(Box outer, Box inner)
{
    return box_contains(outer, inner.lo) && box_contains(outer, inner.hi);
}

/* A body needs only its centre in the box. Once time has run, liquid and sand are no longer where
 * their fills are, and are not selected. */
void sandbox_select_in_box(Sandbox *sandbox, Box box)
{
    const Design *design = sandbox->design;
    const Box wider = box_expand(box, BOX_TOLERANCE);
    for (Thing thing = {THING_JOINT}; thing.kind <= THING_WALL; thing.kind++) {
        for (thing.index = 0; thing.index < sandbox_thing_index_limit(sandbox, thing.kind);
             thing.index++) {
            if (!can_pick(sandbox, thing))
                continue;
            const Box bounds = bounds_of(sandbox, thing);
            if (box_contains(box, box_point(bounds, vec2(0.5f, 0.5f))) &&
                (thing.kind == THING_BODY || box_holds(wider, bounds)))
                sandbox_select(sandbox, thing);
        }
    }
    for (int i = 0; sandbox->run_state.ticks == 0 && i < design->fill_count; i++)
        sandbox->selection.entries.has_fill[i] =
            !design->fills[i].is_locked &&
            box_holds(wider, sandbox_shape_bounds(sandbox, design->fills[i].shape));
}

void sandbox_select_whole_machines(Sandbox *sandbox)
{
    for (bool grew = true; grew;) {
        grew = false;
        for (int i = 0; i < sandbox->joint_count; i++) {
            const PlacedJoint *joint = &sandbox->joints[i];
            if (!placed_joint_is_visible(joint) || joint->kind == DESIGN_SPRING)
                continue;
            Thing bodies[2];
            bool is_in_machine = sandbox_is_selected(sandbox, (Thing){THING_JOINT, i});
            for (int end = 0; end < 2; end++) {
                const int body = sandbox_joint_body(sandbox, joint, end);
                bodies[end] = (Thing){body == RIGID_NONE ? THING_NONE : THING_BODY, body};
                is_in_machine |= sandbox_is_selected(sandbox, bodies[end]);
            }
            for (int end = 0; end < 2 && is_in_machine; end++) {
                const bool was_selected = sandbox_is_selected(sandbox, bodies[end]);
                if (!was_selected)
                    sandbox_select(sandbox, bodies[end]);
                grew |= !was_selected && sandbox_is_selected(sandbox, bodies[end]);
            }
        }
    }
}

void sandbox_clear_selection(void *state)
{
    Sandbox *sandbox = state;
    memset(&sandbox->selection, 0, sizeof sandbox->selection);
}

/* The rigid bodies of the two worlds may be numbered differently. */
void sandbox_copy_selection(void *state, const void *old)
{
    Selection *selection = &((Sandbox *)state)->selection;
    *selection = ((const Sandbox *)old)->selection;
    memset(selection->has_world_only_body, 0, sizeof selection->has_world_only_body);
}

int sandbox_count_selected(const Sandbox *sandbox, ThingKind kind)
{
    int count = 0;
    for (Thing thing = {THING_JOINT}; thing.kind <= THING_WALL; thing.kind++)
        for (thing.index = 0; thing.index < sandbox_thing_index_limit(sandbox, thing.kind);
             thing.index++)
            count +=
                (kind == THING_NONE || kind == thing.kind) && sandbox_is_selected(sandbox, thing);
    for (int i = 0; kind == THING_NONE && i < sandbox->design->fill_count; i++)
        count += sandbox->selection.entries.has_fill[i];
    return count;
}

Box sandbox_selection_bounds(const Sandbox *sandbox)
{
    const Design *design = sandbox->design;
    Box bounds = {0};
    int count = 0;
    for (Thing thing = {THING_JOINT}; thing.kind <= THING_WALL; thing.kind++)
        for (thing.index = 0; thing.index < sandbox_thing_index_limit(sandbox, thing.kind);
             thing.index++)
            if (sandbox_is_selected(sandbox, thing))
                bounds = count++ ? box_union(bounds, bounds_of(sandbox, thing))
                                 : bounds_of(sandbox, thing);
    for (int i = 0; i < design->fill_count; i++) {
        if (!sandbox->selection.entries.has_fill[i])
            continue;
        const Box fill = sandbox_shape_bounds(sandbox, design->fills[i].shape);
        bounds = count++ ? box_union(bounds, fill) : fill;
    }
    return bounds;
}

const char *sandbox_describe_selection(const void *state)
{
    const Sandbox *sandbox = state;
    const int count = sandbox_count_selected(sandbox, THING_NONE);
    const int bodies = sandbox_count_selected(sandbox, THING_BODY);
    if (bodies > 0)
        return bodies == 1 ? "body" : "bodies";
    if (count > 1)
        return "things";
    for (int i = 0; i < sandbox->joint_count; i++)
        if (sandbox_is_selected(sandbox, (Thing){THING_JOINT, i}))
            return table_row_name(design_joint_names(), (int)sandbox->joints[i].kind);
    for (int i = 0; i < sandbox->plumbing.count; i++)
        if (sandbox_is_selected(sandbox, (Thing){THING_TAP, i}))
            return sandbox->plumbing.items[i].kind == DESIGN_TAP ? "tap" : "drain";
    return count == 0                                    ? NULL
           : sandbox_count_selected(sandbox, THING_ROPE) ? "rope"
           : sandbox_count_selected(sandbox, THING_WALL) ? "wall"
                                                         : "fill";
}
