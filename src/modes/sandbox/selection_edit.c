/* The steps that all edits to the sandbox mode's selection share: making its entries match the
 * world, changing them, and building them again. Lengths are in cells, but a Motion is in design
 * units. selection.h defines the terms. */
#include "selection.h"

#include "slosh/base/contour.h"

#include <string.h>

static const float PEG_DISTANCE = 3; /* a rope's end this near to a free joint is tied to it */

bool sandbox_has_world_only_selection(const Sandbox *sandbox)
{
    return memchr(sandbox->selection.has_world_only_body, true, RIGID_MAX_BODIES) != NULL;
}

static bool strokes_may_meet(const Design *design, int a, int b)
{
    return box_overlaps(design_shape_bounds(design, design->strokes[a].shape),
                        design_shape_bounds(design, design->strokes[b].shape));
}

static bool is_global_eraser(const Stroke *stroke)
{
    return stroke->tool == TOOL_ERASE && !stroke->is_local;
}

/* Whether an eraser may have shaped an artwork, or an earlier wall that is not selected. */
static bool erases_other_wall(const Sandbox *sandbox, int eraser)
{
    const Design *design = sandbox->design;
    for (int i = 0; i < eraser; i++)
        if (design->strokes[i].tool == TOOL_WALL && !sandbox->selection.entries.has_stroke[i] &&
            strokes_may_meet(design, i, eraser))
            return true;
    return sandbox->placement.artwork != NULL;
}

static void append_copy(Design *design, int index, bool is_local)
{
    const Stroke stroke = design->strokes[index];
    const DesignShape shape =
        design_copy_shape(design, design, stroke.shape, (Transform){.angle = 0});
    design_add_stroke(design, (Stroke){stroke.tool, shape, is_local});
}

/* Strokes are drawn in order, so a wall must come after all erasers, or they would cut it in its
 * new place. The erasers that have shaped it follow it as local ones. */
void sandbox_gather_selected_strokes(Sandbox *sandbox)
{
    Design *design = sandbox->design;
    bool *has_stroke = sandbox->selection.entries.has_stroke;
    const int count = design->stroke_count;
    bool is_obsolete[DESIGN_MAX_STROKES] = {false};
    for (int wall = 0; wall < count; wall++) {
        if (!has_stroke[wall] || design->strokes[wall].tool != TOOL_WALL)
            continue;
        append_copy(design, wall, /*is_local=*/false);
        is_obsolete[wall] = true;
        bool is_own = true; /* the strokes so far are this wall's local erasers */
        for (int i = wall + 1; i < count; i++) {
            is_own &= design->strokes[i].is_local;
            if (is_own ||
                (is_global_eraser(&design->strokes[i]) && strokes_may_meet(design, wall, i))) {
                append_copy(design, i, /*is_local=*/true);
                is_obsolete[i] = is_own || !erases_other_wall(sandbox, i);
            }
        }
    }
    int kept = 0;
    for (int i = 0; i < design->stroke_count; i++) {
        has_stroke[i] = false;
        if (!is_obsolete[i]) {
            has_stroke[kept] = i >= count;
            design->strokes[kept++] = design->strokes[i];
        }
    }
    design->stroke_count = kept;
}

/* Makes a selected body world-only if its entry cannot be made to start where it is now. */
static void make_editable_or_world_only(Sandbox *sandbox, int index)
{
    IdSet *ids = &sandbox->selection.entries.ids;
    const int id = sandbox->flip.rigid->bodies[index].user_id;
    if (sandbox->run_state.ticks == 0 || !id_set_has(ids, id) ||
        sandbox_make_editable(sandbox, index))
        return;
    id_set_remove(ids, id);
    sandbox->selection.has_world_only_body[index] = true;
}

/* Whether a point of the background, in design units, is on a selected wall or free joint. */
static bool is_on_selected_wall_or_free_joint(const Sandbox *sandbox, Vec2 point)
{
    const Design *design = sandbox->design;
    const float reach = PEG_DISTANCE / sandbox_cells_per_unit(sandbox);
    for (const DesignJoint *joint = design->joints; joint < design->joints + design->joint_count;
         joint++)
        if (joint->ends[0].body_id == ANCHOR_WORLD &&
            id_set_has(&sandbox->selection.entries.ids, joint->id) &&
            vec2_distance(joint->ends[0].position, point) < reach)
            return true;
    for (int i = 0; i < design->stroke_count; i++)
        if (sandbox_is_selected(sandbox, (Thing){THING_WALL, i}) &&
            contour_distance(design, sandbox_stroke_shape(&design->strokes[i]), point, reach) <
                reach / 2)
            return true;
    return false;
}

/* This goes by the design, so a rope that has burnt also starts on its wall after a move. */
void sandbox_find_tied_ropes(Sandbox *sandbox)
{
    const Design *design = sandbox->design;
    for (int end = 0; end < 2; end++) {
        IdSet *tied = &sandbox->selection.tied_ropes[end];
        tied->count = 0;
        for (const DesignRope *rope = design->ropes; rope < design->ropes + design->rope_count;
             rope++)
            if (!id_set_has(&sandbox->selection.entries.ids, rope->id) &&
                rope->ends[end].body_id == ANCHOR_WORLD &&
                is_on_selected_wall_or_free_joint(sandbox, rope->ends[end].position))
                id_set_add(tied, rope->id);
    }
}

/* Gets the selected entries ready to be changed and built again. A rope is built from its entry, so
 * the bodies at its ends must start where they are now too. */
void sandbox_begin_selection_edit(Sandbox *sandbox)
{
    IdSet *ids = &sandbox->selection.entries.ids;
    for (int i = 0; i < sandbox->flip.rigid->body_slots; i++)
        make_editable_or_world_only(sandbox, i);
    for (int i = 0; i < sandbox->joint_count; i++)
        for (int end = 0; end < 2 && id_set_has(ids, sandbox->joints[i].entry_id); end++) {
            const int body = sandbox_joint_body(sandbox, &sandbox->joints[i], end);
            if (sandbox->run_state.ticks > 0 && body != RIGID_NONE &&
                !sandbox_make_editable(sandbox, body))
                id_set_remove(ids, sandbox->joints[i].entry_id);
        }
    for (const Rope *rope = sandbox->ropes.items;
         rope < sandbox->ropes.items + sandbox->ropes.count; rope++)
        if (id_set_has(ids, rope->user_id) && !sandbox_make_rope_editable(sandbox, rope))
            id_set_remove(ids, rope->user_id);
    for (int i = 0; i < sandbox->plumbing.count && sandbox->run_state.ticks > 0; i++)
        if (id_set_has(ids, sandbox->plumbing.items[i].id))
            plumbing_write_to_design(&sandbox->plumbing, &sandbox->plumbing.items[i]);
    design_select_connections(sandbox->design, &sandbox->selection.entries);
    sandbox_find_tied_ropes(sandbox);
    Selection *selection = &sandbox->selection;
    selection->rebuildable_ropes.count = 0;
    for (const Rope *rope = sandbox->ropes.items;
         rope < sandbox->ropes.items + sandbox->ropes.count; rope++)
        if ((id_set_has(&selection->tied_ropes[0], rope->user_id) ||
             id_set_has(&selection->tied_ropes[1], rope->user_id)) &&
            sandbox_make_rope_editable(sandbox, rope))
            id_set_add(&selection->rebuildable_ropes, rope->user_id);
    if (sandbox_count_selected(sandbox, THING_WALL) > 0)
        sandbox_gather_selected_strokes(sandbox);
}

/* Moves the tied ends. A rope that still matches its entry is added to `changed`, to be built
 * again. */
static void move_tied_ends(Sandbox *sandbox, Motion motion, IdSet *changed)
{
    const Design *design = sandbox->design;
    for (int end = 0; end < 2; end++) {
        const IdSet *tied = &sandbox->selection.tied_ropes[end];
        for (int i = 0; i < tied->count; i++) {
            Vec2 *position = &design_find_rope(design, tied->ids[i])->ends[end].position;
            *position = design_round_point(design, motion_apply(motion, *position));
            if (id_set_has(&sandbox->selection.rebuildable_ropes, tied->ids[i]))
                id_set_add(changed, tied->ids[i]);
        }
    }
}

static void move_world_only_bodies(Sandbox *sandbox, Motion motion)
{
    const Design *design = sandbox->design;
    Rigid *rigid = sandbox->flip.rigid;
    const bool *is_world_only = sandbox->selection.has_world_only_body;
    for (int i = 0; i < rigid->body_slots; i++) {
        if (!is_world_only[i])
            continue;
        const Vec2 position = design_from_world(design, rigid->bodies[i].pose.position);
        rigid_set_pose(rigid, i, design_to_world(design, motion_apply(motion, position)),
                       rigid_angle(&rigid->bodies[i]) + degrees_to_radians(motion.transform.angle));
        rigid->bodies[i].velocity = (Twist){0};
    }
    for (Joint *joint = rigid->joints; joint < rigid->joints + rigid->joint_slots; joint++)
        if (joint->kind == JOINT_PIN && is_world_only[joint->bodies[0]] &&
            joint->bodies[1] == RIGID_NONE)
            joint->anchors[1] =
                rigid_local_to_tank(&rigid->bodies[joint->bodies[0]], joint->anchors[0]);
}

/* Builds the changed entries again. Taps and drains that the user has dragged elsewhere while time
 * ran stay there, unless they are among them. */
void sandbox_rebuild_edited(Sandbox *sandbox, const IdSet *changed, bool walls_changed)
{
    if (walls_changed)
        sandbox_redraw_walls(sandbox);
    sandbox_rebuild_entries(sandbox, changed);
    const Plumbing old = sandbox->plumbing;
    plumbing_build_from_design(&sandbox->plumbing);
    for (TapOrDrain *item = sandbox->plumbing.items;
         item < sandbox->plumbing.items + sandbox->plumbing.count; item++)
        for (int i = 0; i < old.count && !id_set_has(changed, item->id); i++)
            *item = old.items[i].id == item->id ? old.items[i] : *item;
    sandbox->edit_count++;
}

void sandbox_move_selection(Sandbox *sandbox, Motion motion)
{
    IdSet changed = sandbox->selection.entries.ids;
    move_tied_ends(sandbox, motion, &changed);
    design_move_selection(sandbox->design, &sandbox->selection.entries, motion);
    move_world_only_bodies(sandbox, motion);
    sandbox_rebuild_edited(sandbox, &changed, sandbox_count_selected(sandbox, THING_WALL) > 0);
}

/* Lets the selected bodies pass through just those others that they now overlap. Returns whether
 * there are new ones. */
static bool update_overlaps(Sandbox *sandbox)
{
    const IdSet *ids = &sandbox->selection.entries.ids;
    const RigidBody *bodies = sandbox->flip.rigid->bodies;
    for (int i = sandbox->joint_count - 1; i >= 0; i--) {
        PlacedJoint *joint = &sandbox->joints[i];
        const int a = sandbox_joint_body(sandbox, joint, 0),
                  b = sandbox_joint_body(sandbox, joint, 1);
        Vec2 point;
        if (joint->kind == DESIGN_OVERLAP &&
            id_set_has(ids, bodies[a].user_id) != id_set_has(ids, bodies[b].user_id) &&
            !sandbox_find_overlap(sandbox, a, b, &point))
            sandbox_delete_joint(sandbox, joint);
    }
    const int old_count = sandbox->joint_count;
    for (int i = 0; i < ids->count && sandbox->selection_drag.has_overlapped; i++)
        sandbox_allow_overlaps(sandbox, ids->ids[i]);
    return sandbox->joint_count > old_count;
}

/* Call this at the end of an edit. Other bodies may start in the place that the selection now has,
 * and must start where they are now instead. */
void sandbox_end_selection_edit(Sandbox *sandbox, bool adds_gears)
{
    const IdSet *ids = &sandbox->selection.entries.ids;
    sandbox_sync_solvers(sandbox);
    if (update_overlaps(sandbox))
        *sandbox->notice = "they pass through each other; an axle or a pin will join them";
    if (adds_gears && sandbox_mesh_gears(sandbox, ids))
        *sandbox->notice = "geared to the wheel that it touches";
    sandbox_record_joints_and_ropes(sandbox);
    for (int i = 0; i < ids->count && sandbox->run_state.ticks > 0; i++)
        if (design_find_body(sandbox->design, ids->ids[i]))
            sandbox_update_starts_under_body(sandbox, ids->ids[i], /*may_merge=*/false);
    if (sandbox_count_selected(sandbox, THING_WALL) > 0)
        sandbox_update_starts_buried_in_walls(sandbox);
    if (sandbox_has_world_only_selection(sandbox))
        *sandbox->notice = "what is damaged has moved only for now; S makes this the start";
}
