/* The sandbox mode's grab tool in a pause, which selects things and drags them. Lengths are in
 * cells. selection.h defines the terms. */
#include "selection.h"

/* A drag stops where the selection meets another body. If the pointer goes this much further, the
 * selection is laid over that body, as a wheel must be on a chassis. */
static const float OVERLAP_DRAG_DISTANCE = 7;

/* A press on something that is selected keeps the selection, so that a drag moves all of it. */
static void press(Sandbox *sandbox, const Pointer *pointer)
{
    const Thing thing = sandbox_thing_at(sandbox, pointer);
    const bool was_selected = sandbox_is_selected(sandbox, thing);
    sandbox->selection_drag = (SelectionDrag){.press_point = pointer->position,
                                              .point = pointer->position,
                                              .is_box = thing.kind == THING_NONE,
                                              .is_click_on_selection = was_selected};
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
    if (!drag->has_moved)
        sandbox_select_whole_machines(sandbox);
    drag->is_click_on_selection = false;
    sandbox->selection.is_turning = false;
    Clearance clearance;
    clearance_create(&clearance, sandbox, /*is_for_copy=*/false);
    const Vec2 wanted = vec2_sub(point, drag->point);
    const bool is_overlapping = drag->has_overlapped && !clearance_fits(&clearance, (Motion){0});
    Vec2 allowed = clearance_slide(&clearance, wanted);
    clearance.ignores_bodies = !sandbox_has_world_only_selection(sandbox);
    const Vec2 over_bodies = clearance_slide(&clearance, wanted);
    if (vec2_distance(allowed, over_bodies) > OVERLAP_DRAG_DISTANCE / maxf(zoom, 1) ||
        is_overlapping) {
        allowed = over_bodies;
        drag->has_overlapped = true;
    }
    const Vec2 shift =
        design_round_point(sandbox->design, design_size_from_world(sandbox->design, allowed));
    arena_free(&clearance.arena);
    if (vec2_length(shift) == 0)
        return;
    if (!drag->has_moved)
        sandbox_begin_selection_edit(sandbox);
    drag->has_moved = true;
    drag->point = vec2_add(drag->point, design_size_to_world(sandbox->design, shift));
    sandbox_move_selection(sandbox, motion_then_shift((Motion){0}, shift));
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
        if (sandbox->puzzle && !sandbox_describe_selection(sandbox))
            *sandbox->notice = NOTHING_UNLOCKED_NOTICE;
    } else if (drag.has_moved) {
        sandbox_end_selection_edit(sandbox, /*adds_gears=*/true);
    } else if (drag.is_click_on_selection) {
        const Thing thing = sandbox_thing_at(sandbox, pointer);
        const bool was_alone = sandbox_count_selected(sandbox, THING_BODY) == 1;
        sandbox_clear_selection(sandbox);
        sandbox_select(sandbox, thing);
        if (was_alone && thing.kind == THING_BODY)
            sandbox_select_whole_machines(sandbox);
    }
    sandbox->selection_drag = (SelectionDrag){0};
}
