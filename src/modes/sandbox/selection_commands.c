/* Turns, flips, duplicates and deletes the sandbox mode's selection. Lengths are in cells, but a
 * Motion is in design units. selection.h defines the terms. */
#include "selection.h"

static const float COPY_GAP = 1; /* between a selection and its copy */

static Vec2 selection_centre(const Sandbox *sandbox)
{
    return design_from_world(sandbox->design,
                             box_point(sandbox_selection_bounds(sandbox), vec2(0.5f, 0.5f)));
}

/* Tells the user why a command cannot be carried out, and returns false. */
static bool refuse(const Sandbox *sandbox, const char *reason)
{
    *sandbox->notice = reason;
    return false;
}

/* Moves the selection, with a further shift of up to `max_shift` if it needs that to fit. */
static bool move_where_it_fits(Sandbox *sandbox, Motion motion, float max_shift)
{
    Clearance clearance;
    clearance_create(&clearance, sandbox, /*is_for_copy=*/false);
    const bool fits = clearance_find_nearby(&clearance, &motion, max_shift);
    arena_free(&clearance.arena);
    if (!fits)
        return refuse(sandbox, "there is no room for that here; drag it into the open first");
    sandbox_begin_selection_edit(sandbox);
    if (motion.mirrors && sandbox_has_world_only_selection(sandbox))
        return refuse(sandbox,
                      "what is damaged cannot be flipped; R restores it, and S keeps it as it is");
    sandbox_move_selection(sandbox, motion);
    sandbox_end_selection_edit(sandbox, /*adds_gears=*/false);
    return true;
}

/* Counts the revolute joints between the selected bodies and anything else, and gives the position
 * of one in design units. */
static int count_pivots(const Sandbox *sandbox, Vec2 *pivot)
{
    int count = 0;
    for (const PlacedJoint *joint = sandbox->joints; joint < sandbox->joints + sandbox->joint_count;
         joint++) {
        int selected_ends = 0;
        for (int end = 0; end < 2; end++)
            selected_ends +=
                sandbox_is_body_selected(sandbox, sandbox_joint_body(sandbox, joint, end));
        if (selected_ends == 1 && design_joint_is_revolute(joint->kind) && !joint->is_broken) {
            *pivot = design_from_world(sandbox->design, sandbox_joint_end(sandbox, joint, 0));
            count++;
        }
    }
    return count;
}

/* What hangs on one joint turns about that joint, and anything else about its centre. */
static bool turn(Sandbox *sandbox, float degrees)
{
    Vec2 pivot;
    if (count_pivots(sandbox, &pivot) != 1)
        sandbox_select_whole_machines(sandbox);
    const bool has_pivot = count_pivots(sandbox, &pivot) == 1;
    Selection *selection = &sandbox->selection;
    /* The centre of the bounds moves as they turn, so the first one is kept for later turns. */
    if (!selection->is_turning)
        selection->turning_centre = selection_centre(sandbox);
    selection->is_turning = true;
    const float size = vec2_length(box_size(sandbox_selection_bounds(sandbox)));
    return move_where_it_fits(sandbox,
                              motion_turn(has_pivot ? pivot : selection->turning_centre, degrees),
                              has_pivot ? 0 : size / 2);
}

/* Returns whether any motor was selected. */
static bool reverse_motors(Sandbox *sandbox)
{
    bool has_motor = false;
    for (int i = 0; i < sandbox->joint_count; i++) {
        PlacedJoint *joint = &sandbox->joints[i];
        if (joint->kind != DESIGN_MOTOR || !sandbox_is_selected(sandbox, (Thing){THING_JOINT, i}))
            continue;
        sandbox_set_joint_setting(sandbox, joint, SETTING_SPEED,
                                  -joint->settings.values[SETTING_SPEED]);
        *sandbox->notice = sandbox_describe_motor(joint);
        has_motor = true;
    }
    return has_motor;
}

/* In a puzzle, a motor's machine may have locked parts, so a motor by itself is only reversed. */
static bool flip(Sandbox *sandbox)
{
    if (sandbox->puzzle && sandbox_count_selected(sandbox, THING_BODY) == 0 &&
        reverse_motors(sandbox))
        return true;
    sandbox_select_whole_machines(sandbox);
    return move_where_it_fits(sandbox, motion_mirror(selection_centre(sandbox).x),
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
    Clearance clearance;
    clearance_create(&clearance, sandbox, /*is_for_copy=*/true);
    bool fits = false;
    for (int i = sandbox->selection.is_copy ? 0 : 1; i < COUNT(shifts) && !fits; i++) {
        *motion = motion_then_shift((Motion){0}, shifts[i]);
        fits = vec2_length(shifts[i]) > 0 &&
               box_contains(world, motion_apply(*motion, selection_centre(sandbox))) &&
               clearance_fits(&clearance, *motion);
    }
    if (!fits) {
        *motion = (Motion){0};
        fits = clearance.body_sample_count > 0 &&
               clearance_find_nearby(&clearance, motion,
                                     vec2_length(box_size(sandbox->scene_map.world)));
    }
    arena_free(&clearance.arena);
    return fits;
}

static bool copy_fits_limits(const Sandbox *sandbox)
{
    return sandbox->flip.rigid->body_count + sandbox_count_selected(sandbox, THING_BODY) <=
               RIGID_MAX_BODIES &&
           sandbox->joint_count + sandbox_count_selected(sandbox, THING_JOINT) <=
               MAX_PLACED_JOINTS &&
           sandbox->ropes.count + sandbox_count_selected(sandbox, THING_ROPE) <= ROPE_MAX_ROPES;
}

static bool duplicate(Sandbox *sandbox)
{
    _Static_assert(RIGID_MAX_BODIES == 512 && MAX_PLACED_JOINTS == 256 && ROPE_MAX_ROPES == 64,
                   "a notice gives these limits");
    Selection *selection = &sandbox->selection;
    Motion motion;
    if (sandbox_count_selected(sandbox, THING_BODY) == 0)
        sandbox_select_whole_machines(sandbox); /* a joint is no use without its bodies */
    sandbox_begin_selection_edit(sandbox);
    if (sandbox_has_world_only_selection(sandbox) ||
        sandbox_count_selected(sandbox, THING_NONE) == 0)
        return refuse(sandbox,
                      "what is damaged cannot be copied; R restores it, and S keeps it as it is");
    if (!copy_fits_limits(sandbox))
        return refuse(sandbox, "a copy would pass the limit of 512 bodies, 256 joints or 64 ropes");
    if (!place_copy(sandbox, &motion))
        return refuse(sandbox, "there is no room for a copy");
    selection->source_centre = selection_centre(sandbox);
    selection->is_copy = true;
    design_duplicate_selection(sandbox->design, &selection->entries);
    design_move_selection(sandbox->design, &selection->entries, motion);
    sandbox_rebuild_edited(sandbox, &selection->entries.ids,
                           sandbox_count_selected(sandbox, THING_WALL) > 0);
    sandbox_end_selection_edit(sandbox, /*adds_gears=*/true);
    return true;
}

/* Removes the world-only bodies, and selects the entries that have no other pieces. */
static void remove_world_only_bodies(Sandbox *sandbox)
{
    Selection *selection = &sandbox->selection;
    const Rigid *rigid = sandbox->flip.rigid;
    for (int i = 0; i < rigid->body_slots; i++) {
        if (!selection->has_world_only_body[i] || rigid->bodies[i].user_id == NO_ENTRY_ID)
            continue;
        if (sandbox_selected_entry(sandbox, i))
            id_set_add(&selection->entries.ids, rigid->bodies[i].user_id);
        else
            *sandbox->notice = "this piece has gone only for now; S makes this the start";
    }
    for (int i = 0; i < rigid->body_slots; i++)
        if (selection->has_world_only_body[i])
            sandbox_remove_body(sandbox, i);
}

/* Frees the ends that were tied to the selection, unless something else holds them. */
static void untie_ropes(Sandbox *sandbox)
{
    const Design *design = sandbox->design;
    for (int end = 0; end < 2; end++) {
        const IdSet *tied = &sandbox->selection.tied_ropes[end];
        for (int i = 0; i < tied->count; i++) {
            const Vec2 point =
                design_to_world(design, design_find_rope(design, tied->ids[i])->ends[end].position);
            sandbox_untie_unsupported_ropes(sandbox, box_around(point, point, 0));
        }
    }
}

static bool delete_selection(Sandbox *sandbox)
{
    DesignSelection *entries = &sandbox->selection.entries;
    const bool has_walls = sandbox_count_selected(sandbox, THING_WALL) > 0;
    remove_world_only_bodies(sandbox);
    design_select_connections(sandbox->design, entries);
    sandbox_find_tied_ropes(sandbox);
    if (has_walls)
        sandbox_gather_selected_strokes(sandbox);
    design_delete_selection(sandbox->design, entries);
    /* A joint whose bodies remain may have to leave an overlap in its place. */
    for (int i = sandbox->joint_count - 1; i >= 0; i--)
        if (id_set_has(&entries->ids, sandbox->joints[i].entry_id))
            sandbox_delete_joint(sandbox, &sandbox->joints[i]);
    sandbox_rebuild_edited(sandbox, &entries->ids, has_walls);
    sandbox_sync_solvers(sandbox);
    untie_ropes(sandbox);
    sandbox_clear_selection(sandbox);
    sandbox_record_joints_and_ropes(sandbox);
    return true;
}

/* A turn is finer in a magnified picture. */
bool sandbox_run_selection_command(void *state, SelectionCommand command, float zoom)
{
    Sandbox *sandbox = state;
    const float degrees = zoom < 2 ? 15 : zoom < 4 ? 5 : 1;
    sandbox->selection.is_turning &=
        command == COMMAND_TURN_CLOCKWISE || command == COMMAND_TURN_ANTICLOCKWISE;
    switch (command) {
    case COMMAND_TURN_CLOCKWISE:
        return turn(sandbox, -degrees);
    case COMMAND_TURN_ANTICLOCKWISE:
        return turn(sandbox, degrees);
    case COMMAND_FLIP:
        return flip(sandbox);
    case COMMAND_DUPLICATE:
        return duplicate(sandbox);
    case COMMAND_DELETE:
        return delete_selection(sandbox);
    case COMMAND_FIX:
        return sandbox_toggle_fixed(sandbox);
    }
    return false;
}
