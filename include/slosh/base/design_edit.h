/* Edits to a selected set of a design's entries: moving, turning, mirroring, copying and deleting.
 * Positions are in design units. */
#ifndef SLOSH_BASE_DESIGN_EDIT_H
#define SLOSH_BASE_DESIGN_EDIT_H

#include "slosh/base/design.h"
#include "slosh/base/id_set.h"

/* Strokes and fills have no ids, so they are selected by their places in the design's lists. Any
 * other change to those lists makes a selection invalid. */
typedef struct {
    IdSet ids; /* of bodies, joints, ropes, taps and drains */
    bool has_stroke[DESIGN_MAX_STROKES];
    bool has_fill[DESIGN_MAX_FILLS];
} DesignSelection;

/* A rigid motion of the plane, which may begin with a reflection in the y axis. */
typedef struct {
    bool mirrors;
    Transform transform;
} Motion;

static inline Vec2 motion_apply(Motion motion, Vec2 point)
{
    return transform_apply(motion.transform, vec2(motion.mirrors ? -point.x : point.x, point.y));
}

/* Returns the motion that turns anticlockwise about a point. */
static inline Motion motion_turn(Vec2 pivot, float degrees)
{
    const Vec2 turned = vec2_rotate(pivot, degrees_to_radians(degrees));
    return (Motion){.transform = {vec2_sub(pivot, turned), degrees}};
}

/* Returns the reflection in the vertical line at x. */
static inline Motion motion_mirror(float x)
{
    return (Motion){.mirrors = true, .transform.origin = {2 * x, 0}};
}

static inline Motion motion_then_shift(Motion motion, Vec2 shift)
{
    motion.transform.origin = vec2_add(motion.transform.origin, shift);
    return motion;
}

/* Adds the joints and ropes that go with the selected bodies: those with both ends on them, and the
 * revolute joints between them and the background. */
void design_select_connections(const Design *design, DesignSelection *selection);
/* Moves the selected entries. An end of a joint or a rope moves with its body, and one on the
 * background moves only if its own entry is selected. */
void design_move_selection(Design *design, const DesignSelection *selection, Motion motion);
/* Adds a copy of the selected entries in the same place, and selects the copy instead. A joint to a
 * body that is not selected is left out, and the end of a rope there comes loose. */
void design_duplicate_selection(Design *design, DesignSelection *selection);
void design_delete_selection(Design *design, const DesignSelection *selection);

#endif
