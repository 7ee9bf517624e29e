/* Records the sandbox mode's edits to joints and ropes in the design, by comparing each one in the
 * running world with its entry, which is its record in the design. An entry has two Anchors. Each
 * is a point on a body, a point of the background (ANCHOR_WORLD), or nothing (ANCHOR_FREE).
 *
 * A rope that is cut or burnt falls into pieces. Each piece has the id of the entry as its user_id,
 * and knows which nodes of the original rope it holds. Only the user's edits are recorded: what
 * fire, heat or a blast has damaged stays in the design as it was drawn.
 *
 * A body's start pose is where the design
 * puts it, and sandbox_update_start_poses sets that to where the body is now. */
#include "edit.h"

static const float CONTACT_DISTANCE = 1; /* cells from a node to a body that the rope lies on */
/* A slice of a path that passes a corner by less than this, in design units, ends at the corner. */
static const float PATH_TOLERANCE = 0.01f;

/* Makes the entry that describes a joint as it is now, and returns whether there can be one. The
 * ends that are on bodies come first. A revolute joint that holds no body of the design is stored
 * as a point of the background. No other kind can be stored without its bodies. */
static bool make_joint_entry(const Sandbox *sandbox, const PlacedJoint *placed, DesignJoint *entry)
{
    *entry = (DesignJoint){.id = placed->entry_id,
                           .ends = {{ANCHOR_FREE}, {ANCHOR_FREE}},
                           .kind = placed->is_broken ? DESIGN_OVERLAP : placed->kind,
                           .settings = placed->settings};
    const Joint *joint =
        placed->index == RIGID_NONE ? NULL : &sandbox->flip.rigid->joints[placed->index];
    const Anchor on_background =
        sandbox_make_anchor(sandbox, RIGID_NONE, sandbox_joint_end(sandbox, placed, 1));
    int held_count = 0;
    for (int end = 0; joint && end < 2; end++) {
        const Anchor anchor = sandbox_make_anchor(sandbox, joint->bodies[end], joint->anchors[end]);
        if (anchor_is_on_body(anchor))
            entry->ends[held_count++] = anchor;
    }
    if (design_joint_is_revolute(entry->kind)) {
        if (held_count == 0)
            entry->ends[0] = on_background;
        return true;
    }
    if (entry->kind == DESIGN_SPRING && !placed->joins_two_bodies)
        entry->ends[held_count++] = on_background;
    return held_count == 2;
}

void sandbox_record_joint(Sandbox *sandbox, PlacedJoint *joint)
{
    DesignJoint now, *entry = design_find_joint(sandbox->design, joint->entry_id);
    if (!make_joint_entry(sandbox, joint, &now))
        return;
    if (entry)
        *entry = now;
    else if ((entry = design_add_joint(sandbox->design, now)))
        joint->entry_id = entry->id;
}

void sandbox_set_joint_setting(Sandbox *sandbox, PlacedJoint *joint, JointSetting setting,
                               float value)
{
    DesignJoint *entry = design_find_joint(sandbox->design, joint->entry_id);
    joint->settings.values[setting] = design_round_number(value);
    if (entry)
        entry->settings = joint->settings;
    sandbox_apply_joint_settings(sandbox, joint);
}

/* Whether the user has attached an end to something else. An end also comes loose when its body
 * burns, melts or shatters, so a change on a damaged body does not count. */
static bool anchor_was_edited(const Sandbox *sandbox, Anchor designed, Anchor now)
{
    return designed.body_id != now.body_id && !sandbox_is_entry_damaged(sandbox, designed.body_id);
}

/* Returns the id of the second body that a joint holds, or ANCHOR_WORLD if it has none. For a
 * joint's second end, ANCHOR_FREE also means the background. */
static int second_body_id(const DesignJoint *entry)
{
    return anchor_is_on_body(entry->ends[1]) ? entry->ends[1].body_id : ANCHOR_WORLD;
}

/* Whether a joint is new, or the user has changed which bodies it holds. */
static bool joint_was_edited(const Sandbox *sandbox, const PlacedJoint *joint)
{
    const DesignJoint *entry = design_find_joint(sandbox->design, joint->entry_id);
    DesignJoint now;
    if (joint->is_broken || !make_joint_entry(sandbox, joint, &now))
        return false;
    if (!entry) /* the joint is new, or else its entry was removed and should stay so */
        return joint->entry_id == NO_ENTRY_ID;
    if (sandbox_is_entry_damaged(sandbox, entry->ends[0].body_id) ||
        sandbox_is_entry_damaged(sandbox, entry->ends[1].body_id))
        return false;
    return entry->ends[0].body_id != now.ends[0].body_id ||
           second_body_id(entry) != second_body_id(&now);
}

/* Indices of rigid bodies, without repeats. */
typedef struct {
    int indices[RIGID_MAX_BODIES];
    int count;
    bool is_listed[RIGID_MAX_BODIES];
} TouchedBodies;

static void add_touched_body(TouchedBodies *touched, int body)
{
    if (!sandbox_is_body_index(body) || touched->is_listed[body])
        return;
    touched->is_listed[body] = true;
    touched->indices[touched->count++] = body;
}

/* The rope is stored where it lies now, so the bodies that it is tied to or lies on must start
 * where they are now too. */
static void record_new_rope(Sandbox *sandbox, Rope *rope)
{
    TouchedBodies touched = {0};
    for (int end = 0; end < 2; end++)
        add_touched_body(&touched, rope->ends[end].body);
    for (int i = 0; i < rope->node_count; i++) {
        const Vec2 point = ropes_node_position(&sandbox->ropes, rope->first_node + i);
        add_touched_body(
            &touched, rigid_nearest_body(sandbox->flip.rigid, point, CONTACT_DISTANCE, RIGID_NONE));
    }
    sandbox_update_start_poses(sandbox, touched.indices, touched.count);
    DesignRope entry = {0};
    sandbox_copy_rope_to_entry(sandbox, rope, &entry);
    const DesignRope *added = design_add_rope(sandbox->design, entry);
    rope->user_id = added ? added->id : NO_ENTRY_ID;
}

/* Updates the anchors of a rope's entry that the user has tied or untied. `rope` may be only a
 * piece, whose own ends need not be ends of the original rope. */
static void record_rope_ends(Sandbox *sandbox, const Rope *rope, DesignRope *entry)
{
    const int designed_count = sandbox_designed_node_count(sandbox, entry);
    const bool is_original_end[] = {rope->offset_in_uncut_rope == 0,
                                    rope->offset_in_uncut_rope + rope->node_count ==
                                        designed_count};
    for (int end = 0; end < 2; end++) {
        const RopeEnd tie = rope->ends[end];
        if (!is_original_end[end] ||
            !anchor_was_edited(sandbox, entry->ends[end],
                               sandbox_make_anchor(sandbox, tie.body, tie.anchor)))
            continue;
        const bool is_whole = rope->node_count == designed_count;
        if (tie.body != ROPE_UNTIED && is_whole) {
            /* The end was tied where the rope lies now, so that becomes the rope's start. The
             * other end keeps its designed anchor, in case it is loose only because of damage. */
            const int tied_bodies[] = {rope->ends[0].body, rope->ends[1].body};
            sandbox_update_start_poses(sandbox, tied_bodies, COUNT(tied_bodies));
            const Anchor other_end = entry->ends[1 - end];
            sandbox_copy_rope_to_entry(sandbox, rope, entry);
            entry->ends[1 - end] = other_end;
        }
        entry->ends[end] = sandbox_make_anchor(sandbox, tie.body, tie.anchor);
    }
}

/* An edit that cuts away the place where two bodies overlapped lets them collide again. */
static void remove_lost_overlaps(Sandbox *sandbox)
{
    Design *design = sandbox->design;
    for (int i = design->joint_count - 1; i >= 0 && !sandbox->omits_design_entries; i--) {
        const DesignJoint *entry = &design->joints[i];
        if (entry->kind == DESIGN_OVERLAP && !sandbox_find_joint(sandbox, entry->id) &&
            !sandbox_is_entry_damaged(sandbox, entry->ends[0].body_id) &&
            !sandbox_is_entry_damaged(sandbox, entry->ends[1].body_id))
            design_remove_joint(design, entry->id);
    }
}

void sandbox_record_joints_and_ropes(Sandbox *sandbox)
{
    Ropes *ropes = &sandbox->ropes;
    remove_lost_overlaps(sandbox);
    for (PlacedJoint *joint = sandbox->joints; joint < sandbox->joints + sandbox->joint_count;
         joint++) {
        if (!joint_was_edited(sandbox, joint))
            continue;
        /* The bodies that it holds must start where they are now. */
        const int bodies[] = {sandbox_joint_body(sandbox, joint, 0),
                              sandbox_joint_body(sandbox, joint, 1)};
        if (joint->index != RIGID_NONE)
            sandbox_update_start_poses(sandbox, bodies, COUNT(bodies));
        sandbox_record_joint(sandbox, joint);
    }
    for (Rope *rope = ropes->items; rope < ropes->items + ropes->count; rope++) {
        DesignRope *entry = design_find_rope(sandbox->design, rope->user_id);
        if (entry)
            record_rope_ends(sandbox, rope, entry);
        else if (rope->user_id == NO_ENTRY_ID)
            record_new_rope(sandbox, rope);
    }
}

/* Returns the stretch of a path between the fractions `from` and `to` of its length. */
static DesignShape slice_path(Design *design, DesignShape path, float from, float to)
{
    const float length = design_path_length(design, path);
    DesignShape slice = {SHAPE_FREEHAND};
    float distance = 0;
    for (int i = 1; i < path.point_count; i++) {
        const Vec2 a = design_point(design, path, i - 1), b = design_point(design, path, i);
        const float segment_length = maxf(vec2_distance(a, b), 1e-6f);
        /* Where the slice starts and ends, as fractions of the segment from a to b. */
        const float start_fraction = (from * length - distance) / segment_length,
                    end_fraction = (to * length - distance) / segment_length;
        const bool is_last_segment =
            end_fraction <= 1 + PATH_TOLERANCE / segment_length || i == path.point_count - 1;
        distance += segment_length;
        if (start_fraction >= 1 && !is_last_segment)
            continue;
        if (slice.point_count == 0)
            design_add_rounded_point(design, &slice, vec2_lerp(a, b, saturate(start_fraction)));
        design_add_rounded_point(design, &slice, vec2_lerp(a, b, saturate(end_fraction)));
        if (is_last_segment)
            break;
    }
    return slice;
}

/* Adds an entry for the nodes from `first` up to but not including `end` of the rope `whole`, which
 * has `node_count` nodes. The pieces in the world that hold those nodes are moved to the new
 * entry. */
static void add_slice_entry(Sandbox *sandbox, const DesignRope *whole, int node_count, int first,
                            int end)
{
    Design *design = sandbox->design;
    Ropes *ropes = &sandbox->ropes;
    DesignRope slice = {.ends = {{ANCHOR_FREE}, {ANCHOR_FREE}},
                        .plastic_strain = whole->plastic_strain,
                        .strength = whole->strength};
    if (first == 0)
        slice.ends[0] = whole->ends[0];
    if (end == node_count)
        slice.ends[1] = whole->ends[1];
    slice.length = design_round_number((end - 1 - first) * ROPE_NODE_SPACING /
                                       sandbox_cells_per_unit(sandbox));
    slice.path = slice_path(design, whole->path, first / (node_count - 1.0f),
                            (end - 1) / (node_count - 1.0f));
    const DesignRope *added = design_add_rope(design, slice);
    for (Rope *rope = ropes->items; added && rope < ropes->items + ropes->count; rope++) {
        if (rope->user_id == whole->id && rope->offset_in_uncut_rope >= first &&
            rope->offset_in_uncut_rope < end) {
            rope->user_id = added->id;
            rope->offset_in_uncut_rope -= first;
        }
    }
}

/* Sets is_cut[i] to `value` for each node i of the original rope `id` that is still in `ropes`.
 * Returns the number of such nodes. */
static int set_for_remaining_nodes(const Ropes *ropes, int id, bool is_cut[ROPE_MAX_NODES],
                                   bool value)
{
    int count = 0;
    for (const Rope *rope = ropes->items; rope < ropes->items + ropes->count; rope++)
        for (int i = 0; rope->user_id == id && i < rope->node_count; i++, count++)
            is_cut[min_int(rope->offset_in_uncut_rope + i, ROPE_MAX_NODES - 1)] = value;
    return count;
}

/* If an edit has cut the rope `id`, replaces its entry with one for each stretch between the cuts.
 * `before` is a copy of the ropes from before the edit. */
static void record_rope_cut(Sandbox *sandbox, const Ropes *before, int id)
{
    const DesignRope *entry = design_find_rope(sandbox->design, id);
    /* A node is cut if it existed before the edit and does not now. So every old node is marked,
     * and the survivors are unmarked. Nodes that had already burnt stay in the design. */
    bool is_cut[ROPE_MAX_NODES] = {false};
    const int count_before = set_for_remaining_nodes(before, id, is_cut, true);
    const int count_now = set_for_remaining_nodes(&sandbox->ropes, id, is_cut, false);
    if (!entry || count_now == count_before)
        return;
    const DesignRope whole = *entry;
    const int node_count = min_int(sandbox_designed_node_count(sandbox, &whole), ROPE_MAX_NODES);
    design_remove_rope(sandbox->design, id);
    for (int first = 0, end = 0; end <= node_count; end++) {
        if (end < node_count && !is_cut[end])
            continue;
        /* The rope solver deletes a shorter stretch, so it gets no entry. */
        if (end - first > ROPE_MAX_STUB_NODES)
            add_slice_entry(sandbox, &whole, node_count, first, end);
        first = end + 1;
    }
}

void sandbox_record_rope_cuts(Sandbox *sandbox, const Ropes *before)
{
    /* A cut makes more pieces, which may pass the limit on ropes. */
    if (sandbox->ropes.over_limit_count > before->over_limit_count)
        sandbox_warn_of_rope_limit(sandbox);
    for (int i = 0; i < before->count && sandbox->ropes.nodes.node_count < before->nodes.node_count;
         i++)
        record_rope_cut(sandbox, before, before->items[i].user_id);
}
