/* Moves, turns, flips, duplicates and deletes the sandbox mode's selection, and handles the grab
 * tool in a pause. Lengths are in cells, but a Motion is in design units. selection.h defines the
 * terms. */
#include "selection.h"

#include "slosh/base/contour.h"

#include <stdlib.h>
#include <string.h>

static const float COPY_GAP = 1; /* between a selection and its copy */
/* A drag stops where the selection meets another body. If the pointer goes this much further, the
 * selection is laid over that body, as a wheel must be on a chassis. */
static const float OVERLAP_DRAG_DISTANCE = 7;
static const float PEG_DISTANCE = 3; /* a rope's end this near to a free joint is tied to it */

static DesignSelection *entries_of(Sandbox *sandbox)
{
    return &sandbox->selection.entries;
}

static bool has_loose_bodies(const Sandbox *sandbox)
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
static void gather_strokes(Sandbox *sandbox)
{
    Design *design = sandbox->design;
    bool *has_stroke = entries_of(sandbox)->has_stroke;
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
    IdSet *ids = &entries_of(sandbox)->ids;
    const int id = sandbox->flip.rigid->bodies[index].user_id;
    if (sandbox->run_state.ticks == 0 || !id_set_has(ids, id) ||
        sandbox_make_editable(sandbox, index))
        return;
    id_set_remove(ids, id);
    sandbox->selection.has_loose_body[index] = true;
}

/* Gets the selected entries ready to be changed and built again. A rope is built from its entry, so
 * the bodies at its ends must start where they are now too. */
static void prepare(Sandbox *sandbox)
{
    IdSet *ids = &entries_of(sandbox)->ids;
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
    design_select_connections(sandbox->design, entries_of(sandbox));
    if (sandbox_count_selected(sandbox, THING_WALL) > 0)
        gather_strokes(sandbox);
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
        if (!entry || id_set_has(&entries_of(sandbox)->ids, entry->id))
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
static void rebuild(Sandbox *sandbox, const IdSet *changed, bool walls_changed)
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

/* Call `prepare` first. */
static void move(Sandbox *sandbox, Motion motion)
{
    IdSet changed = entries_of(sandbox)->ids;
    move_tied_ends(sandbox, motion, &changed);
    design_move_selection(sandbox->design, entries_of(sandbox), motion);
    move_loose_bodies(sandbox, motion);
    rebuild(sandbox, &changed, sandbox_count_selected(sandbox, THING_WALL) > 0);
}

/* Lets the selected bodies pass through just those others that they now overlap. Returns whether
 * there are new ones. */
static bool update_overlaps(Sandbox *sandbox)
{
    const IdSet *ids = &entries_of(sandbox)->ids;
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
static void make_way(Sandbox *sandbox)
{
    const IdSet *ids = &entries_of(sandbox)->ids;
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
    if (has_loose_bodies(sandbox))
        *sandbox->notice = "what is damaged has moved only for now; S makes this the start";
}

static Vec2 selection_centre(const Sandbox *sandbox)
{
    return design_from_world(sandbox->design,
                             box_point(sandbox_selection_bounds(sandbox), vec2(0.5f, 0.5f)));
}

/* Moves the selection, with a further shift of up to `max_shift` if it needs that to fit. */
static void move_where_it_fits(Sandbox *sandbox, Motion motion, float max_shift)
{
    Room room;
    room_create(&room, sandbox, /*is_for_copy=*/false);
    if (room_find_nearby(&room, &motion, max_shift)) {
        prepare(sandbox);
        move(sandbox, motion);
        make_way(sandbox);
    } else {
        *sandbox->notice = "there is no room for that here; drag it into the open first";
    }
    arena_free(&room.arena);
}

/* Counts the revolute joints between the selected bodies and anything else, and gives the position
 * of one in design units. */
static int count_pivots(const Sandbox *sandbox, Vec2 *pivot)
{
    int count = 0;
    for (const PlacedJoint *joint = sandbox->joints; joint < sandbox->joints + sandbox->joint_count;
         joint++) {
        int selected_ends = 0;
        for (int end = 0; end < 2; end++) {
            const int body = sandbox_joint_body(sandbox, joint, end);
            selected_ends +=
                body != RIGID_NONE && sandbox_is_selected(sandbox, (Thing){THING_BODY, body});
        }
        if (selected_ends == 1 && design_joint_is_revolute(joint->kind) && !joint->is_broken) {
            *pivot = design_from_world(sandbox->design, sandbox_joint_end(sandbox, joint, 0));
            count++;
        }
    }
    return count;
}

/* What hangs on one joint turns about that joint, and anything else about its centre. */
static void turn(Sandbox *sandbox, float degrees)
{
    Vec2 pivot;
    if (count_pivots(sandbox, &pivot) != 1)
        sandbox_select_whole_machines(sandbox);
    const bool has_pivot = count_pivots(sandbox, &pivot) == 1;
    Selection *selection = &sandbox->selection;
    /* The centre of the bounds moves as they turn, so the first one is kept for later turns. */
    if (!selection->is_turning)
        selection->turning_centre = selection_centre(sandbox);
    const Vec2 before = selection->turning_centre;
    const float size = vec2_length(box_size(sandbox_selection_bounds(sandbox)));
    move_where_it_fits(sandbox, motion_turn(has_pivot ? pivot : before, degrees),
                       has_pivot ? 0 : size / 2);
    selection->is_turning = true;
}

static void flip(Sandbox *sandbox)
{
    sandbox_select_whole_machines(sandbox);
    prepare(sandbox);
    if (has_loose_bodies(sandbox))
        *sandbox->notice =
            "what is damaged cannot be flipped; R restores it, and S keeps it as it is";
    else
        move_where_it_fits(sandbox, motion_mirror(selection_centre(sandbox).x),
                           box_size(sandbox_selection_bounds(sandbox)).x);
}

/* Chooses where a copy goes: as far from the selection as that is from the thing that it was copied
 * from, so that a row is quick to make, or else beside it. */
static bool place_copy(const Sandbox *sandbox, Motion *motion)
{
    const Design *design = sandbox->design;
    const Box bounds = sandbox_selection_bounds(sandbox);
    const Vec2 step = design_size_from_world(design, box_size(box_expand(bounds, COPY_GAP / 2)));
    const Vec2 repeated = vec2_sub(selection_centre(sandbox), sandbox->selection.source_centre);
    const Vec2 shifts[] = {repeated, {step.x, 0}, {-step.x, 0}, {0, step.y}, {0, -step.y}};
    const Box world = design_box_from_world(design, sandbox->scene_map.world);
    Room room;
    room_create(&room, sandbox, /*is_for_copy=*/true);
    bool fits = false;
    for (int i = sandbox->selection.is_copy ? 0 : 1; i < COUNT(shifts) && !fits; i++) {
        *motion = motion_then_shift((Motion){0}, shifts[i]);
        fits = vec2_length(shifts[i]) > 0 &&
               box_contains(world, motion_apply(*motion, selection_centre(sandbox))) &&
               room_fits(&room, *motion);
    }
    if (!fits) {
        *motion = (Motion){0};
        fits = room.body_sample_count > 0 &&
               room_find_nearby(&room, motion, vec2_length(box_size(sandbox->scene_map.world)));
    }
    arena_free(&room.arena);
    return fits;
}

static bool is_within_limits_when_doubled(const Sandbox *sandbox)
{
    return sandbox->flip.rigid->body_count + sandbox_count_selected(sandbox, THING_BODY) <=
               RIGID_MAX_BODIES &&
           sandbox->joint_count + sandbox_count_selected(sandbox, THING_JOINT) <=
               MAX_PLACED_JOINTS &&
           sandbox->ropes.count + sandbox_count_selected(sandbox, THING_ROPE) <= ROPE_MAX_ROPES;
}

static void duplicate(Sandbox *sandbox)
{
    Motion motion;
    if (sandbox_count_selected(sandbox, THING_BODY) == 0)
        sandbox_select_whole_machines(sandbox); /* a joint is no use without its bodies */
    prepare(sandbox);
    if (has_loose_bodies(sandbox) || sandbox_count_selected(sandbox, THING_NONE) == 0) {
        *sandbox->notice =
            "what is damaged cannot be copied; R restores it, and S keeps it as it is";
    } else if (!is_within_limits_when_doubled(sandbox)) {
        *sandbox->notice = "a copy would pass the limit of 512 bodies, 256 joints or 64 ropes";
    } else if (!place_copy(sandbox, &motion)) {
        *sandbox->notice = "there is no room for a copy";
    } else {
        sandbox->selection.source_centre = selection_centre(sandbox);
        sandbox->selection.is_copy = true;
        design_duplicate_selection(sandbox->design, entries_of(sandbox));
        design_move_selection(sandbox->design, entries_of(sandbox), motion);
        rebuild(sandbox, &entries_of(sandbox)->ids,
                sandbox_count_selected(sandbox, THING_WALL) > 0);
        make_way(sandbox);
    }
}

/* Deleting a damaged body also deletes its entry, as erasing it would. */
static void delete_selection(Sandbox *sandbox)
{
    const Rigid *rigid = sandbox->flip.rigid;
    IdSet *ids = &entries_of(sandbox)->ids;
    const bool has_walls = sandbox_count_selected(sandbox, THING_WALL) > 0;
    const Box bounds = sandbox_selection_bounds(sandbox);
    for (int i = 0; i < rigid->body_slots; i++) {
        if (sandbox->selection.has_loose_body[i]) {
            id_set_add(ids, rigid->bodies[i].user_id);
            sandbox_remove_body(sandbox, i);
        }
    }
    design_select_connections(sandbox->design, entries_of(sandbox));
    if (has_walls)
        gather_strokes(sandbox);
    design_delete_selection(sandbox->design, entries_of(sandbox));
    IdSet deleted = *ids;
    /* A joint whose bodies remain may have to leave an overlap in its place. */
    for (int i = sandbox->joint_count - 1; i >= 0; i--)
        if (id_set_has(&deleted, sandbox->joints[i].entry_id))
            sandbox_delete_joint(sandbox, &sandbox->joints[i]);
    sandbox_clear_selection(sandbox);
    rebuild(sandbox, &deleted, has_walls);
    sandbox_sync_solvers(sandbox);
    sandbox_untie_unsupported_ropes(sandbox, bounds);
    sandbox_record_joints_and_ropes(sandbox);
}

/* A turn is finer in a magnified picture. */
void sandbox_run_selection_command(void *state, SelectionCommand command, float zoom)
{
    Sandbox *sandbox = state;
    const float degrees = zoom < 2 ? 15 : zoom < 4 ? 5 : 1;
    sandbox->selection.is_turning &=
        command == COMMAND_TURN_CLOCKWISE || command == COMMAND_TURN_ANTICLOCKWISE;
    switch (command) {
    case COMMAND_TURN_CLOCKWISE:
        turn(sandbox, -degrees);
        break;
    case COMMAND_TURN_ANTICLOCKWISE:
        turn(sandbox, degrees);
        break;
    case COMMAND_FLIP:
        flip(sandbox);
        break;
    case COMMAND_DUPLICATE:
        duplicate(sandbox);
        break;
    case COMMAND_DELETE:
        delete_selection(sandbox);
        break;
    case COMMAND_FIX:
        sandbox_toggle_fixed(sandbox);
        break;
    }
}

/* A press on something that is selected keeps the selection, so that a drag moves all of it. */
static void press(Sandbox *sandbox, const Pointer *pointer)
{
    const Thing thing = sandbox_thing_at(sandbox, pointer);
    const bool was_selected = sandbox_is_selected(sandbox, thing);
    sandbox->selection_drag = (SelectionDrag){.press_point = pointer->position,
                                              .point = pointer->position,
                                              .is_box = thing.kind == THING_NONE,
                                              .began_on_selection = was_selected};
    if (was_selected)
        return;
    sandbox_clear_selection(sandbox);
    sandbox_select(sandbox, thing);
    if (thing.kind == THING_BODY)
        sandbox_select_whole_machines(sandbox);
}

/* drag->point is the point that was pressed, as far as the selection has been moved. */
static void drag_to(Sandbox *sandbox, Vec2 point, float zoom)
{
    SelectionDrag *drag = &sandbox->selection_drag;
    if (!drag->has_moved) {
        sandbox_select_whole_machines(sandbox);
        prepare(sandbox);
    }
    drag->has_moved = true;
    sandbox->selection.is_turning = false;
    Room room;
    room_create(&room, sandbox, /*is_for_copy=*/false);
    const Vec2 wanted = vec2_sub(point, drag->point);
    const bool is_overlapping = drag->has_overlapped && !room_fits(&room, (Motion){0});
    Vec2 allowed = room_slide(&room, wanted);
    room.ignores_bodies = !has_loose_bodies(sandbox);
    const Vec2 over_bodies = room_slide(&room, wanted);
    if (vec2_distance(allowed, over_bodies) > OVERLAP_DRAG_DISTANCE / maxf(zoom, 1) ||
        is_overlapping) {
        allowed = over_bodies;
        drag->has_overlapped = true;
    }
    const Vec2 shift =
        design_round_point(sandbox->design, design_size_from_world(sandbox->design, allowed));
    arena_free(&room.arena);
    if (vec2_length(shift) == 0)
        return;
    drag->point = vec2_add(drag->point, design_size_to_world(sandbox->design, shift));
    move(sandbox, motion_then_shift((Motion){0}, shift));
}

/* While time runs, the tool's strokes are not edits, and pointer.c handles them instead. */
void sandbox_drag_selection(void *state, const Pointer *pointer)
{
    Sandbox *sandbox = state;
    SelectionDrag *drag = &sandbox->selection_drag;
    if (!pointer->is_new_edit)
        return;
    if (pointer->just_pressed)
        press(sandbox, pointer);
    else if (drag->is_box)
        drag->point = pointer->position;
    else if (vec2_distance(pointer->position, pointer->previous) > 0)
        drag_to(sandbox, box_clamp(sandbox->scene_map.world, pointer->position), pointer->zoom);
}

/* A click on one of several selected things selects it alone, as for one wheel of a cart. */
void sandbox_end_selection_drag(void *state, const Pointer *pointer)
{
    Sandbox *sandbox = state;
    const SelectionDrag drag = sandbox->selection_drag;
    if (drag.is_box) {
        if (vec2_distance(drag.press_point, drag.point) > 0)
            sandbox_select_in_box(sandbox, box_around(drag.press_point, drag.point, 0));
    } else if (drag.has_moved) {
        make_way(sandbox);
    } else if (drag.began_on_selection) {
        const Thing thing = sandbox_thing_at(sandbox, pointer);
        const bool was_alone = sandbox_count_selected(sandbox, THING_BODY) == 1;
        sandbox_clear_selection(sandbox);
        sandbox_select(sandbox, thing);
        if (was_alone && thing.kind == THING_BODY)
            sandbox_select_whole_machines(sandbox);
    }
    sandbox->selection_drag = (SelectionDrag){0};
}
