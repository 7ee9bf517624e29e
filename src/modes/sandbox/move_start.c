/* The sandbox mode's grab tool in a pause before the first tick. A drag then changes where things
 * start in the design: it moves a body with those that are hinged to it, or a tap or a drain (the
 * plumbing). Ropes and loose matter follow when the button is released and the world is built
 * again. Lengths are in cells. A texel is one sample of a body's raster, and is half a cell
 * wide. */
#include "edit.h"

static const float SLIDE_STEP = 0.25f; /* bodies slide up to an obstacle in steps of this length */
enum { MAX_SLIDE_STEPS = 400 };
/* In one SLIDE_STEP, only the texels within this depth of a body's surface can meet anything. */
static const float SLIDE_TEST_DEPTH = 2 * RIGID_TEXEL_SIZE;

/* Selects a body, and every body that a chain of pins joins to it. RIGID_NONE stands for no body,
 * or no joint. */
static void select_hinged(StartPoseDrag *move, const Sandbox *sandbox, int body)
{
    if (body == RIGID_NONE)
        return;
    move->is_selected[body] = true;
    for (bool grew = true; grew;) {
        grew = false;
        for (int i = 0; i < sandbox->joint_count; i++) {
            const int ends[] = {sandbox_joint_body(sandbox, &sandbox->joints[i], 0),
                                sandbox_joint_body(sandbox, &sandbox->joints[i], 1)};
            if (sandbox_is_body_index(ends[0]) && sandbox_is_body_index(ends[1]) &&
                move->is_selected[ends[0]] != move->is_selected[ends[1]])
                move->is_selected[ends[0]] = move->is_selected[ends[1]] = grew = true;
        }
    }
}

/* Whether a point is outside the world, in a wall, or in a body that is not selected. */
static bool is_blocked_at(const Sandbox *sandbox, Vec2 point)
{
    if (!box_contains(sandbox->scene_map.world, point) ||
        sandbox_wall_distance(sandbox, point) < -OVERLAP_DEPTH)
        return true;
    for (int i = 0; i < sandbox->flip.rigid->body_slots; i++) {
        const RigidBody *other = &sandbox->flip.rigid->bodies[i];
        if (other->present && !sandbox->start_pose_drag.is_selected[i] &&
            box_contains(other->bounds, point) && rigid_distance(other, point) < -OVERLAP_DEPTH)
            return true;
    }
    return false;
}

/* Whether the selected bodies fit after a further shift. Only texels within `max_depth` of their
 * surfaces are tested. */
static bool selection_fits(const Sandbox *sandbox, Vec2 shift, float max_depth)
{
    for (int i = 0; i < sandbox->flip.rigid->body_slots; i++) {
        const RigidBody *body = &sandbox->flip.rigid->bodies[i];
        for (int texel = 0; sandbox->start_pose_drag.is_selected[i] &&
                            texel < body->raster_size.w * body->raster_size.h;
             texel++) {
            const int x = texel % body->raster_size.w, y = texel / body->raster_size.w;
            const Vec2 local = rigid_texel_centre(body, x, y);
            if (body->texels[texel].signed_distance < 0 &&
                body->texels[texel].signed_distance > -max_depth &&
                is_blocked_at(sandbox, vec2_add(rigid_local_to_tank(body, local), shift)))
                return false;
        }
    }
    return true;
}

/* Returns the whole shift if the bodies fit at its end, and otherwise as far as they can slide
 * along each axis. */
static Vec2 allowed_shift(const Sandbox *sandbox, Vec2 wanted)
{
    if (selection_fits(sandbox, wanted, INFINITY))
        return wanted;
    Vec2 shift = {0, 0};
    for (int axis = 0; axis < 2; axis++) {
        const Vec2 axis_shift = axis == 0 ? vec2(wanted.x, 0) : vec2(0, wanted.y);
        const int steps =
            min_int((int)ceilf(vec2_length(axis_shift) / SLIDE_STEP), MAX_SLIDE_STEPS);
        for (int i = 0; i < steps; i++) {
            const Vec2 next = vec2_add(shift, vec2_scale(axis_shift, 1.0f / steps));
            if (!selection_fits(sandbox, next, SLIDE_TEST_DEPTH))
                break;
            shift = next;
        }
    }
    return shift;
}

static void shift_bodies(Sandbox *sandbox, Vec2 shift)
{
    Rigid *rigid = sandbox->flip.rigid;
    for (int i = 0; i < sandbox->flip.rigid->body_slots; i++)
        if (sandbox->start_pose_drag.is_selected[i])
            rigid_set_pose(rigid, i, vec2_add(rigid->bodies[i].pose.position, shift),
                           rigid_angle(&rigid->bodies[i]));
    sandbox->start_pose_drag.shift = vec2_add(sandbox->start_pose_drag.shift, shift);
}

/* The grab tool's on_stroke callback, for the press and each move. Once time has run, the tool's
 * strokes are not edits, and pointer.c handles them instead. move->shift is how far the bodies have
 * moved since the press. */
void sandbox_drag_start_position(void *state, const Pointer *pointer)
{
    Sandbox *sandbox = state;
    StartPoseDrag *move = &sandbox->start_pose_drag;
    if (!pointer->is_new_edit)
        return;
    if (pointer->just_pressed) {
        *move = (StartPoseDrag){.press_point = pointer->position,
                                .tap_or_drain =
                                    plumbing_find_at(&sandbox->plumbing, pointer->position)};
        if (!move->tap_or_drain)
            select_hinged(move, sandbox,
                          rigid_nearest_body(sandbox->flip.rigid, pointer->position,
                                             maxf(pointer->radius, MIN_GRAB_RADIUS), RIGID_NONE));
    } else if (move->tap_or_drain) {
        move->tap_or_drain->position = plumbing_nearest_clear_point(
            &sandbox->plumbing, box_clamp(sandbox->scene_map.world, pointer->position));
    } else {
        const Vec2 wanted = vec2_sub(vec2_sub(pointer->position, move->press_point), move->shift);
        shift_bodies(sandbox, allowed_shift(sandbox, wanted));
    }
}

/* The grab tool's on_stroke_end callback, which writes the move into the design. */
void sandbox_record_start_position(void *state, const Pointer *pointer)
{
    (void)pointer;
    Sandbox *sandbox = state;
    Design *design = sandbox->design;
    const StartPoseDrag *move = &sandbox->start_pose_drag;
    if (move->tap_or_drain)
        plumbing_write_to_design(&sandbox->plumbing, move->tap_or_drain);
    const Vec2 shift = design_size_from_world(design, move->shift);
    for (int i = 0; i < sandbox->flip.rigid->body_slots && vec2_length(shift) > 0; i++) {
        if (!move->is_selected[i])
            continue;
        /* A body's user_id is the id of its entry in the design. Several bodies may share one
         * entry, as the letters of a text do, so the entry is first split to give this body its
         * own. */
        sandbox_split_entry(sandbox, sandbox->flip.rigid->bodies[i].user_id);
        DesignBody *entry = design_find_body(design, sandbox->flip.rigid->bodies[i].user_id);
        if (entry)
            entry->pose.origin = design_round_point(design, vec2_add(entry->pose.origin, shift));
    }
}
