/* Edits to a selected set of a design's entries. Positions are in design units, and angles are in
 * degrees. A body's parts and anchors are in its own coordinates, so only a reflection changes
 * them. */
#include "slosh/base/design_edit.h"

static bool is_selected_body(const DesignSelection *selection, Anchor anchor)
{
    return id_set_has(&selection->ids, anchor.body_id);
}

void design_select_connections(const Design *design, DesignSelection *selection)
{
    for (const DesignJoint *joint = design->joints; joint < design->joints + design->joint_count;
         joint++) {
        const bool holds_to_background =
            design_joint_is_revolute(joint->kind) && !anchor_is_on_body(joint->ends[1]);
        if (is_selected_body(selection, joint->ends[0]) &&
            (holds_to_background || is_selected_body(selection, joint->ends[1])))
            id_set_add(&selection->ids, joint->id);
    }
    for (const DesignRope *rope = design->ropes; rope < design->ropes + design->rope_count; rope++)
        for (int end = 0; end < 2; end++)
            if (is_selected_body(selection, rope->ends[end]) &&
                (rope->ends[1 - end].body_id == ANCHOR_FREE ||
                 is_selected_body(selection, rope->ends[1 - end])))
                id_set_add(&selection->ids, rope->id);
}

/* A point stays joined to an edge of the world only if it has moved along that edge. */
static int edges_after_move(int edges, Vec2 from, Vec2 to)
{
    const float tolerance = 1e-3f;
    if (fabsf(to.x - from.x) > tolerance)
        edges &= ~(WORLD_EDGE_LEFT | WORLD_EDGE_RIGHT);
    if (fabsf(to.y - from.y) > tolerance)
        edges &= ~(WORLD_EDGE_FLOOR | WORLD_EDGE_TOP);
    return edges;
}

static void move_shape(Design *design, DesignShape *shape, Motion motion)
{
    for (int i = 0; i < shape->point_count; i++) {
        DesignPoint *point = &design->points[shape->first_point + i];
        const Vec2 to = motion_apply(motion, point->position);
        point->extends_to_edges = edges_after_move(point->extends_to_edges, point->position, to);
        point->position = vec2(design_round_number(to.x), design_round_number(to.y));
    }
    if (shape->kind == SHAPE_BOX || shape->kind == SHAPE_FROM_SCENE) {
        const float angle =
            motion.transform.angle + (motion.mirrors ? -shape->angle : shape->angle);
        shape->angle = design_round_pose(design, (Transform){.angle = angle}).angle;
    }
    if (shape->kind == SHAPE_FROM_SCENE && motion.mirrors)
        shape->is_mirrored = !shape->is_mirrored;
}

static void move_body(Design *design, DesignBody *body, Motion motion)
{
    const Transform pose = {motion_apply(motion, body->pose.origin),
                            motion.transform.angle +
                                (motion.mirrors ? -body->pose.angle : body->pose.angle)};
    body->pose = design_round_pose(design, pose);
    if (!motion.mirrors)
        return;
    for (DesignPart *part = design->parts; part < design->parts + design->part_count; part++)
        if (part->body_id == body->id)
            move_shape(design, &part->shape, motion_mirror(0));
    Anchor *anchor;
    for (int i = 0; (anchor = design_nth_anchor(design, i)); i++)
        if (anchor->body_id == body->id)
            anchor->position.x = design_round_number(-anchor->position.x);
}

static void move_background_ends(const Design *design, Anchor ends[2], Motion motion)
{
    for (int end = 0; end < 2; end++)
        if (ends[end].body_id == ANCHOR_WORLD)
            ends[end].position =
                design_round_point(design, motion_apply(motion, ends[end].position));
}

/* A mirrored motor turns the other way, except that Right must still drive a car to the right. */
static void move_joint(const Design *design, DesignJoint *joint, Motion motion)
{
    float *values = joint->settings.values;
    move_background_ends(design, joint->ends, motion);
    if (motion.mirrors && joint->kind == DESIGN_MOTOR &&
        values[SETTING_KEYS] != MOTOR_KEYS_LEFT_RIGHT)
        values[SETTING_SPEED] = design_round_number(-values[SETTING_SPEED]);
}

static void move_tap_or_drain(const Design *design, DesignTapOrDrain *entry, Motion motion)
{
    const float aim =
        motion.transform.angle + (motion.mirrors ? 180 - entry->pose.angle : entry->pose.angle);
    entry->pose = design_round_pose(design, (Transform){motion_apply(motion, entry->pose.origin),
                                                        entry->kind == DESIGN_TAP ? aim : 0});
}

void design_move_selection(Design *design, const DesignSelection *selection, Motion motion)
{
    const IdSet *ids = &selection->ids;
    for (int i = 0; i < design->stroke_count; i++)
        if (selection->has_stroke[i])
            move_shape(design, &design->strokes[i].shape, motion);
    for (int i = 0; i < design->fill_count; i++)
        if (selection->has_fill[i])
            move_shape(design, &design->fills[i].shape, motion);
    for (int i = 0; i < design->body_count; i++)
        if (id_set_has(ids, design->bodies[i].id))
            move_body(design, &design->bodies[i], motion);
    for (int i = 0; i < design->joint_count; i++)
        if (id_set_has(ids, design->joints[i].id))
            move_joint(design, &design->joints[i], motion);
    for (DesignRope *rope = design->ropes; rope < design->ropes + design->rope_count; rope++) {
        if (id_set_has(ids, rope->id)) {
            move_background_ends(design, rope->ends, motion);
            move_shape(design, &rope->path, motion);
        }
    }
    for (int i = 0; i < design->tap_and_drain_count; i++)
        if (id_set_has(ids, design->taps_and_drains[i].id))
            move_tap_or_drain(design, &design->taps_and_drains[i], motion);
}

static DesignShape copy_shape(Design *design, DesignShape shape)
{
    return design_copy_shape(design, design, shape, (Transform){.angle = 0});
}

/* The ids of the bodies that have been copied, and of their copies, in the same order. */
typedef struct {
    IdSet originals, copies;
} CopiedBodies;

static void duplicate_body(Design *design, DesignBody body, CopiedBodies *copied)
{
    const int id = body.id;
    body.id = 0;
    const DesignBody *copy = design_add_body(design, body);
    for (int i = 0, end = design->part_count; copy && i < end; i++) {
        DesignPart part = design->parts[i];
        if (part.body_id != id)
            continue;
        part.id = 0;
        part.body_id = copy->id;
        part.shape = copy_shape(design, part.shape);
        design_add_part(design, part);
    }
    if (copy && id_set_add(&copied->originals, id))
        id_set_add(&copied->copies, copy->id);
}

/* Moves the ends to the copies of their bodies. An end whose body has no copy comes loose, and then
 * this returns false. */
static bool attach_to_copies(Anchor ends[2], const CopiedBodies *copied)
{
    bool is_whole = true;
    for (Anchor *end = ends; end < ends + 2; end++) {
        int i = 0;
        while (i < copied->originals.count && copied->originals.ids[i] != end->body_id)
            i++;
        if (i < copied->originals.count) {
            end->body_id = copied->copies.ids[i];
        } else if (anchor_is_on_body(*end)) {
            *end = (Anchor){ANCHOR_FREE};
            is_whole = false;
        }
    }
    return is_whole;
}

static void duplicate_strokes_and_fills(Design *design, DesignSelection *selection)
{
    for (int i = 0, end = design->stroke_count; i < end; i++) {
        const Stroke stroke = design->strokes[i];
        if (selection->has_stroke[i] &&
            design_add_stroke(
                design, (Stroke){stroke.tool, copy_shape(design, stroke.shape), stroke.is_local}))
            selection->has_stroke[design->stroke_count - 1] = true;
        selection->has_stroke[i] = false;
    }
    for (int i = 0, end = design->fill_count; i < end; i++) {
        const DesignFill fill = design->fills[i];
        if (selection->has_fill[i] &&
            design_add_fill(
                design, (DesignFill){fill.material, fill.amount, copy_shape(design, fill.shape)}))
            selection->has_fill[design->fill_count - 1] = true;
        selection->has_fill[i] = false;
    }
}

/* A copy gets the next id as it is added, so that is last_id. */
void design_duplicate_selection(Design *design, DesignSelection *selection)
{
    const IdSet *ids = &selection->ids;
    CopiedBodies copied = {0};
    duplicate_strokes_and_fills(design, selection);
    for (int i = 0, end = design->body_count; i < end; i++)
        if (id_set_has(ids, design->bodies[i].id))
            duplicate_body(design, design->bodies[i], &copied);
    IdSet copies = copied.copies;
    for (int i = 0, end = design->joint_count; i < end; i++) {
        DesignJoint joint = design->joints[i];
        joint.id = 0;
        if (id_set_has(ids, design->joints[i].id) && attach_to_copies(joint.ends, &copied) &&
            design_add_joint(design, joint))
            id_set_add(&copies, design->last_id);
    }
    for (int i = 0, end = design->rope_count; i < end; i++) {
        DesignRope rope = design->ropes[i];
        if (!id_set_has(ids, rope.id))
            continue;
        rope.id = 0;
        rope.path = copy_shape(design, rope.path);
        attach_to_copies(rope.ends, &copied);
        if (design_add_rope(design, rope))
            id_set_add(&copies, design->last_id);
    }
    for (int i = 0, end = design->tap_and_drain_count; i < end; i++) {
        DesignTapOrDrain entry = design->taps_and_drains[i];
        entry.id = 0;
        if (id_set_has(ids, design->taps_and_drains[i].id) &&
            design_add_tap_or_drain(design, entry))
            id_set_add(&copies, design->last_id);
    }
    selection->ids = copies;
}

void design_delete_selection(Design *design, const DesignSelection *selection)
{
    int kept = 0;
    for (int i = 0; i < design->stroke_count; i++)
        if (!selection->has_stroke[i])
            design->strokes[kept++] = design->strokes[i];
    design->stroke_count = kept;
    kept = 0;
    for (int i = 0; i < design->fill_count; i++)
        if (!selection->has_fill[i])
            design->fills[kept++] = design->fills[i];
    design->fill_count = kept;
    /* An id belongs to only one of these lists, and the others ignore it. */
    for (int i = 0; i < selection->ids.count; i++) {
        const int id = selection->ids.ids[i];
        design_remove_joint(design, id);
        design_remove_rope(design, id);
        design_remove_tap_or_drain(design, id);
        if (design_find_body(design, id))
            design_remove_body(design, id);
    }
}
