/* The lists of a design (the document that the user edits): adding, finding and removing entries.
 *
 * A body is made of parts. In the list of parts, a solid part is followed by its cuts and clips,
 * which are shapes that trim it. Each end of a joint or a rope is an Anchor,
 * which is on a body, on the background (ANCHOR_WORLD) or on nothing (ANCHOR_FREE). The points of
 * all shapes are in one array. Ids count from 1. */
#include "slosh/base/design.h"

#include "slosh/base/bytes.h"

#include <stdlib.h>
#include <string.h>

/* `stage_size` is the stage's size in design units. The caller checks arena->failed. */
Design design_create(Arena *arena, Vec2 stage_size)
{
    return (Design){.stage_size = stage_size,
                    .stage_in_world = box_sized(stage_size.x, stage_size.y),
                    .strokes = ARENA_NEW(arena, Stroke, DESIGN_MAX_STROKES),
                    .bodies = ARENA_NEW(arena, DesignBody, DESIGN_MAX_BODIES),
                    .parts = ARENA_NEW(arena, DesignPart, DESIGN_MAX_PARTS),
                    .joints = ARENA_NEW(arena, DesignJoint, DESIGN_MAX_JOINTS),
                    .ropes = ARENA_NEW(arena, DesignRope, DESIGN_MAX_ROPES),
                    .taps_and_drains =
                        ARENA_NEW(arena, DesignTapOrDrain, DESIGN_MAX_TAPS_AND_DRAINS),
                    .fills = ARENA_NEW(arena, DesignFill, DESIGN_MAX_FILLS),
                    .points = ARENA_NEW(arena, DesignPoint, DESIGN_MAX_POINTS)};
}

/* Appends a shape's points from `source` to the design's points, and makes the shape refer to
 * them. */
static void append_shape_points(Design *design, DesignShape *shape, const DesignPoint *source)
{
    memcpy(design->points + design->point_count, source + shape->first_point,
           (size_t)shape->point_count * sizeof(DesignPoint));
    shape->first_point = design->point_count;
    design->point_count += shape->point_count;
}

/* Refills design->points from `source` with only the points that shapes use. */
static void repack_points(Design *design, const DesignPoint *source)
{
    design->point_count = 0;
    for (int i = 0; i < design->part_count; i++)
        append_shape_points(design, &design->parts[i].shape, source);
    for (int i = 0; i < design->rope_count; i++)
        append_shape_points(design, &design->ropes[i].path, source);
    for (int i = 0; i < design->fill_count; i++)
        append_shape_points(design, &design->fills[i].shape, source);
    for (int i = 0; i < design->stroke_count; i++)
        append_shape_points(design, &design->strokes[i].shape, source);
}

#define COPY_LIST(list, count) \
    memcpy(to->list, from->list, (size_t)(to->count = from->count) * sizeof *to->list)

void design_copy(Design *to, const Design *from)
{
    to->header = from->header;
    to->last_id = from->last_id;
    to->overflowed = from->overflowed;
    COPY_LIST(strokes, stroke_count);
    COPY_LIST(bodies, body_count);
    COPY_LIST(parts, part_count);
    COPY_LIST(joints, joint_count);
    COPY_LIST(ropes, rope_count);
    COPY_LIST(taps_and_drains, tap_and_drain_count);
    COPY_LIST(fills, fill_count);
    repack_points(to, from->points);
}

/* Frees the points that no shape uses. If memory runs out, they just stay. */
void design_compact(Design *design)
{
    const size_t size = (size_t)design->point_count * sizeof(DesignPoint);
    DesignPoint *old = malloc(size + 1);
    if (old)
        repack_points(design, memcpy(old, design->points, size));
    free(old);
}

bool design_is_empty(const Design *design)
{
    const int entries = design->stroke_count + design->body_count + design->joint_count +
                        design->rope_count + design->tap_and_drain_count + design->fill_count;
    /* Emptying the scene of its own liquid is an edit too. */
    return entries == 0 && !design->header.replaces_scene_liquid;
}

/* Every member of an entry is four bytes long, so there is no padding to disturb the hash. Adding 1
 * to the seed marks the boundary between two lists. */
#define HASH_LIST(list, count) \
    hash = bytes_hash(hash + 1, design->list, (size_t)design->count * sizeof *design->list)

uint64_t design_hash(const Design *design)
{
    uint64_t hash = design->header.replaces_scene_liquid;
    HASH_LIST(strokes, stroke_count);
    HASH_LIST(bodies, body_count);
    HASH_LIST(parts, part_count);
    HASH_LIST(joints, joint_count);
    HASH_LIST(ropes, rope_count);
    HASH_LIST(taps_and_drains, tap_and_drain_count);
    HASH_LIST(fills, fill_count);
    HASH_LIST(points, point_count);
    return hash;
}

/* Returns whether a list may grow, and sets `overflowed` if it is full or the ids have run out.
 * Once that is set no list may grow, because the new entry's shape could lack some of its
 * points. */
static bool can_add(Design *design, int count, int capacity)
{
    design->overflowed |= count == capacity || design->last_id == DESIGN_MAX_ID;
    return !design->overflowed;
}

/* Gives an entry a new id, unless it already has one. */
static void assign_id(Design *design, int *id)
{
    if (*id == 0)
        *id = ++design->last_id;
}

Stroke *design_add_stroke(Design *design, Stroke stroke)
{
    if (!can_add(design, design->stroke_count, DESIGN_MAX_STROKES))
        return NULL;
    design->strokes[design->stroke_count] = stroke;
    return &design->strokes[design->stroke_count++];
}

DesignBody *design_add_body(Design *design, DesignBody body)
{
    if (!can_add(design, design->body_count, DESIGN_MAX_BODIES))
        return NULL;
    assign_id(design, &body.id);
    design->bodies[design->body_count] = body;
    return &design->bodies[design->body_count++];
}

DesignPart *design_add_part(Design *design, DesignPart part)
{
    if (!can_add(design, design->part_count, DESIGN_MAX_PARTS))
        return NULL;
    if (part.role == PART_SOLID)
        assign_id(design, &part.id);
    design->parts[design->part_count] = part;
    return &design->parts[design->part_count++];
}

DesignJoint *design_add_joint(Design *design, DesignJoint joint)
{
    if (!can_add(design, design->joint_count, DESIGN_MAX_JOINTS))
        return NULL;
    assign_id(design, &joint.id);
    design->joints[design->joint_count] = joint;
    return &design->joints[design->joint_count++];
}

DesignRope *design_add_rope(Design *design, DesignRope rope)
{
    if (!can_add(design, design->rope_count, DESIGN_MAX_ROPES))
        return NULL;
    assign_id(design, &rope.id);
    design->ropes[design->rope_count] = rope;
    return &design->ropes[design->rope_count++];
}

DesignTapOrDrain *design_add_tap_or_drain(Design *design, DesignTapOrDrain entry)
{
    if (!can_add(design, design->tap_and_drain_count, DESIGN_MAX_TAPS_AND_DRAINS))
        return NULL;
    assign_id(design, &entry.id);
    design->taps_and_drains[design->tap_and_drain_count] = entry;
    return &design->taps_and_drains[design->tap_and_drain_count++];
}

DesignFill *design_add_fill(Design *design, DesignFill fill)
{
    if (!can_add(design, design->fill_count, DESIGN_MAX_FILLS))
        return NULL;
    design->fills[design->fill_count] = fill;
    return &design->fills[design->fill_count++];
}

/* Returns the index after the last cut or clip of the solid part at `index`. */
int design_index_after_part(const Design *design, int index)
{
    do
        index++;
    while (index < design->part_count && design->parts[index].role != PART_SOLID);
    return index;
}

/* The new entry is appended, and then moved to follow the solid part at `index` and its earlier
 * cuts and clips. */
void design_add_cut_or_clip(Design *design, int index, PartRole role, DesignShape shape)
{
    const DesignPart modifier = {
        .body_id = design->parts[index].body_id, .role = role, .shape = shape};
    const int end = design_index_after_part(design, index);
    if (!design_add_part(design, modifier))
        return;
    memmove(design->parts + end + 1, design->parts + end,
            (size_t)(design->part_count - 1 - end) * sizeof(DesignPart));
    design->parts[end] = modifier;
}

/* Finds an entry by id, in a list of structs of `size` bytes whose first member is the id. */
static void *find_entry(void *list, int count, size_t size, int id)
{
    for (char *entry = list; count > 0; count--, entry += size)
        if (memcmp(entry, &id, sizeof id) == 0)
            return entry;
    return NULL;
}

static void remove_entry(void *list, int *count, size_t size, int id)
{
    char *entry = find_entry(list, *count, size, id);
    if (!entry)
        return;
    --*count;
    memmove(entry, entry + size, (size_t)*count * size - (size_t)(entry - (char *)list));
}

DesignBody *design_find_body(const Design *design, int id)
{
    return find_entry(design->bodies, design->body_count, sizeof(DesignBody), id);
}

DesignJoint *design_find_joint(const Design *design, int id)
{
    return find_entry(design->joints, design->joint_count, sizeof(DesignJoint), id);
}

DesignRope *design_find_rope(const Design *design, int id)
{
    return find_entry(design->ropes, design->rope_count, sizeof(DesignRope), id);
}

DesignTapOrDrain *design_find_tap_or_drain(const Design *design, int id)
{
    return find_entry(design->taps_and_drains, design->tap_and_drain_count,
                      sizeof(DesignTapOrDrain), id);
}

/* Returns the index of a body's first part, or -1 if it has none. */
int design_first_part(const Design *design, int body_id)
{
    for (int i = 0; i < design->part_count; i++)
        if (design->parts[i].body_id == body_id)
            return i;
    return -1;
}

void design_remove_joint(Design *design, int id)
{
    remove_entry(design->joints, &design->joint_count, sizeof(DesignJoint), id);
}

void design_remove_rope(Design *design, int id)
{
    remove_entry(design->ropes, &design->rope_count, sizeof(DesignRope), id);
}

void design_remove_tap_or_drain(Design *design, int id)
{
    remove_entry(design->taps_and_drains, &design->tap_and_drain_count, sizeof(DesignTapOrDrain),
                 id);
}

void design_remove_fills(Design *design, int material)
{
    int kept = 0;
    for (int i = 0; i < design->fill_count; i++)
        if (design->fills[i].material != material)
            design->fills[kept++] = design->fills[i];
    design->fill_count = kept;
}

void design_remove_part(Design *design, int index)
{
    const int end = design_index_after_part(design, index);
    memmove(design->parts + index, design->parts + end,
            (size_t)(design->part_count - end) * sizeof(DesignPart));
    design->part_count -= end - index;
}

/* Enumerates both ends of each joint, and then both ends of each rope. Returns NULL after the
 * last. */
Anchor *design_nth_anchor(const Design *design, int index)
{
    const int entry = index / 2, rope = entry - design->joint_count;
    return rope < 0                    ? &design->joints[entry].ends[index % 2]
           : rope < design->rope_count ? &design->ropes[rope].ends[index % 2]
                                       : NULL;
}

/* Returns where an anchor is before the simulation starts, in the stage's coordinates. */
Vec2 design_anchor_position(const Design *design, Anchor anchor)
{
    const DesignBody *body =
        anchor_is_on_body(anchor) ? design_find_body(design, anchor.body_id) : NULL;
    return body ? transform_apply(body->pose, anchor.position) : anchor.position;
}

/* Removes a body's joints. A revolute joint between it and the background stays where it is,
 * holding nothing. */
static void detach_joints(Design *design, int body_id)
{
    for (int i = design->joint_count - 1; i >= 0; i--) {
        DesignJoint *joint = &design->joints[i];
        if (joint->ends[0].body_id != body_id && joint->ends[1].body_id != body_id)
            continue;
        if (!design_joint_is_revolute(joint->kind) || anchor_is_on_body(joint->ends[1])) {
            design_remove_joint(design, joint->id);
            continue;
        }
        const Vec2 position =
            design_round_point(design, design_anchor_position(design, joint->ends[0]));
        joint->ends[0] = (Anchor){ANCHOR_WORLD, position};
        joint->ends[1] = (Anchor){ANCHOR_FREE};
    }
}

void design_remove_body(Design *design, int id)
{
    int kept = 0;
    for (int i = 0; i < design->part_count; i++)
        if (design->parts[i].body_id != id)
            design->parts[kept++] = design->parts[i];
    design->part_count = kept;
    detach_joints(design, id);
    /* Only the ends of ropes can still be on the body. */
    Anchor *anchor;
    for (int i = 0; (anchor = design_nth_anchor(design, i)); i++)
        if (anchor->body_id == id)
            *anchor = (Anchor){ANCHOR_FREE};
    remove_entry(design->bodies, &design->body_count, sizeof(DesignBody), id);
}

/* Moves the parts and anchors of the body `from_id` to the body `into_id`, and removes `from_id`.
 * They are converted to their new body's coordinates, so that they start where they did. Joints
 * between the two bodies are removed. */
void design_merge_bodies(Design *design, int into_id, int from_id)
{
    const Transform to_merged_frame =
        transform_compose(transform_invert(design_find_body(design, into_id)->pose),
                          design_find_body(design, from_id)->pose);
    for (DesignPart *part = design->parts; part < design->parts + design->part_count; part++) {
        if (part->body_id == from_id) {
            part->body_id = into_id;
            part->shape = design_copy_shape(design, design, part->shape, to_merged_frame);
        }
    }
    for (int i = design->joint_count - 1; i >= 0; i--) {
        const Anchor *ends = design->joints[i].ends;
        if ((ends[0].body_id == into_id && ends[1].body_id == from_id) ||
            (ends[0].body_id == from_id && ends[1].body_id == into_id))
            design_remove_joint(design, design->joints[i].id);
    }
    Anchor *anchor;
    for (int i = 0; (anchor = design_nth_anchor(design, i)); i++)
        if (anchor->body_id == from_id)
            *anchor = (Anchor){
                into_id,
                design_round_point(design, transform_apply(to_merged_frame, anchor->position))};
    design_remove_body(design, from_id);
}
