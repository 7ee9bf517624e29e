/* The locked entries of a puzzle's design. */
#include "slosh/base/design_lock.h"

#include "slosh/base/bytes.h"

#define UNLOCK_LIST(list, count)            \
    for (int i = 0; i < design->count; i++) \
    design->list[i].is_locked = false

void design_unlock_all(Design *design)
{
    UNLOCK_LIST(strokes, stroke_count);
    UNLOCK_LIST(bodies, body_count);
    UNLOCK_LIST(parts, part_count);
    UNLOCK_LIST(joints, joint_count);
    UNLOCK_LIST(ropes, rope_count);
    UNLOCK_LIST(taps_and_drains, tap_and_drain_count);
    UNLOCK_LIST(fills, fill_count);
}

bool design_is_body_locked(const Design *design, int id)
{
    const DesignBody *body = design_find_body(design, id);
    return body && body->is_locked;
}

/* `entry` is a copy, and `shape` is its shape or NULL. Where a shape's points are stored depends on
 * the other entries, so the points are hashed in place of their index. */
static uint64_t hash_entry(uint64_t hash, const Design *design, const void *entry, size_t size,
                           DesignShape *shape)
{
    if (shape) {
        hash = bytes_hash(hash, design->points + shape->first_point,
                          (size_t)shape->point_count * sizeof(DesignPoint));
        shape->first_point = 0;
    }
    return bytes_hash(hash, entry, size);
}

/* A cut or a clip counts with the part that it trims. */
static uint64_t hash_parts(uint64_t hash, const Design *design)
{
    bool is_locked = false;
    for (int i = 0; i < design->part_count; i++) {
        DesignPart part = design->parts[i];
        is_locked = part.role == PART_SOLID ? part.is_locked : is_locked;
        if (is_locked)
            hash = hash_entry(hash, design, &part, sizeof part, &part.shape);
    }
    return hash;
}

/* Two locked bodies are changed by a joint that lets them pass through each other. */
static bool joint_counts_as_locked(const Design *design, const DesignJoint *joint)
{
    return joint->is_locked || (joint->kind == DESIGN_OVERLAP &&
                                design_is_body_locked(design, joint->ends[0].body_id) &&
                                design_is_body_locked(design, joint->ends[1].body_id));
}

#define HASH_LOCKED(Type, list, count, shape)                             \
    for (int i = 0; i < design->count; i++) {                             \
        Type entry = design->list[i];                                     \
        if (entry.is_locked)                                              \
            hash = hash_entry(hash, design, &entry, sizeof entry, shape); \
    }

uint64_t design_locked_hash(const Design *design)
{
    uint64_t hash = hash_parts(0, design);
    HASH_LOCKED(Stroke, strokes, stroke_count, &entry.shape)
    HASH_LOCKED(DesignBody, bodies, body_count, NULL)
    HASH_LOCKED(DesignRope, ropes, rope_count, &entry.path)
    HASH_LOCKED(DesignTapOrDrain, taps_and_drains, tap_and_drain_count, NULL)
    for (int i = 0; i < design->fill_count; i++) {
        DesignFill fill = design->fills[i];
        fill.amount = 0; /* building the world sets it, if the file left it out */
        if (fill.is_locked)
            hash = hash_entry(hash, design, &fill, sizeof fill, &fill.shape);
    }
    for (int i = 0; i < design->joint_count; i++)
        if (joint_counts_as_locked(design, &design->joints[i]))
            hash = hash_entry(hash, design, &design->joints[i], sizeof(DesignJoint), NULL);
    return hash;
}
