/* The steps that all edits to the sandbox mode's selection share: making its entries match the
 * world, changing them, and building them again. Lengths are in cells, but a Motion is in design
 * units. selection.h defines the terms. */
#include "selection.h"

#include "slosh/base/contour.h"

#include <stdlib.h>
#include <string.h>

static const float PEG_DISTANCE = 3; /* a rope's end this near to a free joint is tied to it */

bool sandbox_has_loose_selection(const Sandbox *sandbox)
{
    return memchr(sandbox->selection.has_loose_body, true, RIGID_MAX_BODIES) != NULL;
}

static bool strokes_may_meet(const Design *design, int a, int b)
{
    return box_overlaps(design_shape_bounds(design, design->strokes[a].shape),
                        design_shape_bounds(design, design->strokes[b].shape));
}

/* Whether the stroke at `index` may erase part of an earlier wall that is selected, or of one that
 * is not. */
static bool erases_wall(const Sandbox *sandbox, int index, bool is_selected)
{
    const Design *design = sandbox->design;
    for (int i = 0; i < index && design->strokes[index].tool == TOOL_ERASE; i++)
        if (design->strokes[i].tool == TOOL_WALL &&
            sandbox->selection.entries.has_stroke[i] == is_selected &&
            strokes_may_meet(design, i, index))
            return true;
    return false;
}

/* Strokes are drawn in order, so a wall must take along the erasers that have shaped it, and must
 * come after those that have not. This moves them all to the end of the list. An eraser that has
 * also shaped other walls, which may be an artwork's, leaves a copy behind. */
void sandbox_gather_selected_strokes(Sandbox *sandbox)
{
    Design *design = sandbox->design;
    bool *has_stroke = sandbox->selection.entries.has_stroke;
    const int count = design->stroke_count;
    bool stays[DESIGN_MAX_STROKES];
    for (int i = 0; i < count; i++)
        stays[i] = !has_stroke[i];
    for (int i = count - 1; i >= 0; i--) {
        if (has_stroke[i] || !erases_wall(sandbox, i, /*is_selected=*/true))
            continue;
        stays[i] = sandbox->placement.artwork || erases_wall(sandbox, i, /*is_selected=*/false);
        has_stroke[i] = true;
    }
    Stroke *gathered = malloc((size_t)count * sizeof(Stroke) + 1);
    design->overflowed |= !gathered;
    if (!gathered)
        return;
    int kept = 0, gathered_count = 0;
    for (int i = 0; i < count; i++) {
        const Stroke stroke = design->strokes[i];
        if (has_stroke[i])
            gathered[gathered_count++] =
                (Stroke){stroke.tool,
                         design_copy_shape(design, design, stroke.shape, (Transform){.angle = 0})};
        if (stays[i])
            design->strokes[kept++] = stroke;
        has_stroke[i] = false;
    }
    design->stroke_count = kept;
    for (int i = 0; i < gathered_count && design_add_stroke(design, gathered[i]); i++)
        has_stroke[design->stroke_count - 1] = true;
    free(gathered);
}

/* Makes a selected body loose if its entry cannot be made to start where it is now. */
static void sort_out_body(Sandbox *sandbox, int index)
{
    IdSet *ids = &sandbox->selection.entries.ids;
    const int id = sandbox->flip.rigid->bodies[index].user_id;
    if (sandbox->run_state.ticks == 0 || !id_set_has(ids, id) ||
        sandbox_make_editable(sandbox, index))
        return;
    id_set_remove(ids, id);
    sandbox->selection.has_loose_body[index] = true;
}

/* Gets the selected entries ready to be changed and built again. A rope is built from its entry, so
 * the bodies at its ends must start where they are now too. */
void sandbox_begin_selection_edit(Sandbox *sandbox)
{
    IdSet *ids = &sandbox->selection.entries.ids;
    for (int i = 0; i < sandbox->flip.rigid->body_slots; i++)
        sort_out_body(sandbox, i);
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
    if (sandbox_count_selected(sandbox, THING_WALL) > 0)
        sandbox_gather_selected_strokes(sandbox);
}

/* Whether a point of the background, in design units, is on a selected wall or free joint. */
static bool is_on_selection(const Sandbox *sandbox, Vec2 point)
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

/* Moves the ends of the other ropes that are tied to a selected wall or free joint, and adds those
 * ropes to `changed`. */
static void move_tied_ends(Sandbox *sandbox, Motion motion, IdSet *changed)
{
    const Design *design = sandbox->design;
    for (const Rope *rope = sandbox->ropes.items;
         rope < sandbox->ropes.items + sandbox->ropes.count; rope++) {
        DesignRope *entry = design_find_rope(design, rope->user_id);
        if (!entry || id_set_has(&sandbox->selection.entries.ids, entry->id))
            continue;
        for (Anchor *end = entry->ends; end < entry->ends + 2; end++) {
            if (end->body_id == ANCHOR_WORLD && is_on_selection(sandbox, end->position) &&
                sandbox_make_rope_editable(sandbox, rope)) {
                end->position = design_round_point(design, motion_apply(motion, end->position));
                id_set_add(changed, entry->id);
            }
        }
    }
}

static void move_loose_bodies(Sandbox *sandbox, Motion motion)
{
    const Design *design = sandbox->design;
    Rigid *rigid = sandbox->flip.rigid;
    const bool *is_loose = sandbox->selection.has_loose_body;
    for (int i = 0; i < rigid->body_slots; i++) {
        if (!is_loose[i])
            continue;
        const Vec2 position = design_from_world(design, rigid->bodies[i].pose.position);
        rigid_set_pose(rigid, i, design_to_world(design, motion_apply(motion, position)),
                       rigid_angle(&rigid->bodies[i]) + degrees_to_radians(motion.transform.angle));
        rigid->bodies[i].velocity = (Twist){0};
    }
    for (Joint *joint = rigid->joints; joint < rigid->joints + rigid->joint_slots; joint++)
        if (joint->kind == JOINT_PIN && is_loose[joint->bodies[0]] &&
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
    move_loose_bodies(sandbox, motion);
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
void sandbox_end_selection_edit(Sandbox *sandbox)
{
    const IdSet *ids = &sandbox->selection.entries.ids;
    sandbox_sync_solvers(sandbox);
    if (update_overlaps(sandbox))
        *sandbox->notice = "they pass through each other; an axle or a pin will join them";
    if (sandbox_mesh_gears(sandbox, ids))
        *sandbox->notice = "geared to the wheel that it touches";
    sandbox_record_joints_and_ropes(sandbox);
    for (int i = 0; i < ids->count && sandbox->run_state.ticks > 0; i++)
        if (design_find_body(sandbox->design, ids->ids[i]))
            sandbox_update_starts_under_new_body(sandbox, ids->ids[i]);
    if (sandbox_count_selected(sandbox, THING_WALL) > 0)
        sandbox_update_starts_buried_in_walls(sandbox);
    if (sandbox_has_loose_selection(sandbox))
        *sandbox->notice = "what is damaged has moved only for now; S makes this the start";
}
