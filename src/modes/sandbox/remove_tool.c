/* The sandbox mode's remove tool, which deletes whole things where the eraser would carve them. In
 * a puzzle it takes the eraser's place, and leaves whatever is locked. Lengths are in cells. */
#include "selection.h"

#include "slosh/base/contour.h"
#include "slosh/base/design_lock.h"

static const float REACH = 2; /* from the pointer to a part or a fill, and between tested points */

static bool is_near_shape(const Sandbox *sandbox, DesignShape shape, Transform frame, Vec2 point)
{
    const Vec2 local =
        transform_apply(transform_invert(frame), design_from_world(sandbox->design, point));
    const float reach = REACH / sandbox_cells_per_unit(sandbox);
    return contour_distance(sandbox->design, shape, local, 2 * reach) < reach;
}

/* Returns the id of a locked body that has an unlocked part at a point, or NO_ENTRY_ID. */
static int find_extended_body(const Sandbox *sandbox, Vec2 point)
{
    const Design *design = sandbox->design;
    for (const DesignPart *part = design->parts; part < design->parts + design->part_count; part++)
        if (part->role == PART_SOLID && !part->is_locked &&
            design_is_body_locked(design, part->body_id) &&
            is_near_shape(sandbox, part->shape, design_find_body(design, part->body_id)->pose,
                          point))
            return part->body_id;
    return NO_ENTRY_ID;
}

/* Removes a locked body's unlocked parts. Its unlocked joints and ropes are selected for deletion,
 * since they may hold those parts. */
static void strip_body(Sandbox *sandbox, int id)
{
    Design *design = sandbox->design;
    IdSet *selected = &sandbox->selection.entries.ids, changed = {0};
    for (int i = design->part_count - 1; i >= 0; i--)
        if (design->parts[i].body_id == id && design->parts[i].role == PART_SOLID &&
            !design->parts[i].is_locked)
            design_remove_part(design, i);
    for (const DesignJoint *joint = design->joints; joint < design->joints + design->joint_count;
         joint++)
        if (!joint->is_locked && (joint->ends[0].body_id == id || joint->ends[1].body_id == id))
            id_set_add(selected, joint->id);
    for (const DesignRope *rope = design->ropes; rope < design->ropes + design->rope_count; rope++)
        if (!rope->is_locked && (rope->ends[0].body_id == id || rope->ends[1].body_id == id))
            id_set_add(selected, rope->id);
    id_set_add(&changed, id);
    sandbox_rebuild_entries(sandbox, &changed);
}

/* Once time has run, liquid and grains are no longer where their fills are. */
static bool select_fills_at(Sandbox *sandbox, Vec2 point)
{
    const Design *design = sandbox->design;
    bool found = false;
    for (int i = 0; sandbox->run_state.ticks == 0 && i < design->fill_count; i++)
        if (!design->fills[i].is_locked &&
            is_near_shape(sandbox, design->fills[i].shape, (Transform){.angle = 0}, point))
            found = sandbox->selection.entries.has_fill[i] = true;
    return found;
}

/* Returns whether there was anything to remove. */
static bool remove_at(Sandbox *sandbox, const Pointer *pointer)
{
    const Thing thing = sandbox_thing_at(sandbox, pointer);
    const int extended_body = find_extended_body(sandbox, pointer->position);
    sandbox_clear_selection(sandbox);
    if (thing.kind != THING_NONE)
        sandbox_select(sandbox, thing);
    else if (extended_body != NO_ENTRY_ID)
        strip_body(sandbox, extended_body);
    else if (!select_fills_at(sandbox, pointer->position))
        return false;
    return sandbox_run_selection_command(sandbox, COMMAND_DELETE, pointer->zoom);
}

/* A click removes one thing, so that a joint can be taken off a body. A drag removes all that it
 * crosses. */
void sandbox_stroke_remove(void *state, const Pointer *pointer)
{
    Sandbox *sandbox = state;
    if (!pointer->is_live_stroke)
        return;
    if (pointer->just_pressed && !remove_at(sandbox, pointer) && sandbox->puzzle)
        *sandbox->notice = NOTHING_UNLOCKED_NOTICE;
    const int steps = (int)ceilf(vec2_distance(pointer->previous, pointer->position) / REACH);
    for (int i = 1; i <= steps; i++) {
        Pointer on_path = *pointer;
        on_path.position = vec2_lerp(pointer->previous, pointer->position, (float)i / steps);
        remove_at(sandbox, &on_path);
    }
}
