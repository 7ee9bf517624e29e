/* The design is the document that the user edits. A running world is built from it, and saved
 * scenes are written from it.
 *
 * The stage is the rectangle of the world in which the scene is laid out. Positions are in design
 * units, measured from the stage's lower left corner with y up. Each mode chooses how many design
 * units its stage measures.
 *
 * Every kind of entry has `is_locked`, which is 1 for what a puzzle's player cannot change, and
 * otherwise 0. */
#ifndef SLOSH_BASE_DESIGN_H
#define SLOSH_BASE_DESIGN_H

#include "slosh/base/arena.h"
#include "slosh/base/design_joint.h"
#include "slosh/base/geometry.h"
#include "slosh/base/table.h"

#include <stdint.h>

enum {
    DESIGN_MAX_STROKES = 10000,
    DESIGN_MAX_BODIES = 1000,
    DESIGN_MAX_PARTS = 20000, /* including their cuts and clips */
    DESIGN_MAX_JOINTS = 5000,
    DESIGN_MAX_ROPES = 1000,
    DESIGN_MAX_TAPS_AND_DRAINS = 1000,
    DESIGN_MAX_FILLS = 10000,
    DESIGN_MAX_POINTS = 200000,
    DESIGN_MAX_ID = 999999999,
};

/* The range of a part's temperature, in degrees Celsius. */
#define DESIGN_MIN_TEMPERATURE (-100)
#define DESIGN_MAX_TEMPERATURE 1500

/* The largest coordinate or size that is allowed, in widths of the stage. */
#define DESIGN_MAX_STAGE_WIDTHS 1000.0f

typedef enum {
    /* The user can draw the first four. The comments say what a shape's points are. */
    SHAPE_FREEHAND,   /* the path of the brush */
    SHAPE_LINE,       /* its two ends */
    SHAPE_BOX,        /* two opposite corners */
    SHAPE_DISC,       /* its centre, and a point on its rim */
    SHAPE_AREA,       /* loops that each end on their first point, filled by the even-odd rule */
    SHAPE_POINTS,     /* separate points */
    SHAPE_FROM_SCENE, /* a shape that the scene provides; its one point positions its origin */
    SHAPE_COUNT,
    DRAWABLE_SHAPE_COUNT = SHAPE_AREA,
} ShapeKind;

/* Bits for the edges of the world. A stroke that was drawn against an edge is extended to that
 * edge, whatever the size of the window. */
enum { WORLD_EDGE_LEFT = 1, WORLD_EDGE_RIGHT = 2, WORLD_EDGE_FLOOR = 4, WORLD_EDGE_TOP = 8 };

typedef struct {
    Vec2 position;
    int extends_to_edges; /* WORLD_EDGE_* bits */
    float depth;          /* distance towards the viewer; only the cloth mode uses it */
} DesignPoint;

/* Whether a box or a disc is filled. By default a part, a cut and a fill are solid, and a stroke is
 * as its tool draws it. */
typedef enum { INTERIOR_DEFAULT, INTERIOR_SOLID, INTERIOR_HOLLOW, INTERIOR_COUNT } ShapeInterior;

typedef struct {
    ShapeKind kind;
    Vec2 brush_radii;             /* half the width and height of the brush */
    float angle;                  /* degrees anticlockwise; only boxes and scene shapes use it */
    int first_point, point_count; /* a range of Design.points */
    ShapeInterior interior;
    int is_mirrored; /* 0 or 1; a scene shape is reflected in its y axis before it is turned */
} DesignShape;

/* A map from local to parent coordinates: a rotation about the origin, then a translation. */
typedef struct {
    Vec2 origin;
    float angle; /* degrees anticlockwise */
} Transform;

/* A stroke of a tool, such as a wall, which is replayed whenever the world is built. */
typedef struct {
    int tool; /* index into the mode's tools */
    DesignShape shape;
    /* 0 or 1. A local eraser acts only on the nearest stroke before it that is not one, so that a
     * carved wall can be moved among other walls. */
    int is_local;
    int is_locked;
} Stroke;

/* A rigid body, whose shape is the union of its parts. */
typedef struct {
    int id;
    Transform pose;
    float strength; /* a factor on that of its materials, up to DESIGN_UNBREAKABLE; 0 means 1 */
    int is_fixed;   /* 0 or 1; a bool would leave padding, which design_hash must not read */
    int is_locked;
} DesignBody;

/* A cut or a clip modifies the nearest solid part before it in the list of parts. */
typedef enum {
    PART_SOLID,
    PART_CUT,  /* removes what lies inside its shape */
    PART_CLIP, /* removes what lies outside its shape */
} PartRole;

/* One shape of a body: a piece of solid material, or a cut or a clip that trims such a piece. */
typedef struct {
    int id; /* 0 for a cut or a clip */
    int body_id;
    PartRole role;
    int material;      /* index into the mode's materials */
    DesignShape shape; /* in the body's coordinates */
    /* In degrees Celsius: the temperature that it starts at, or that a burner holds. */
    int has_temperature; /* 0 for the material's usual one, or 1 */
    float temperature;
    int is_locked;
} DesignPart;

/* Values of Anchor.body_id for an end that is fixed to the background, or attached to nothing. The
 * ids of bodies count from 1. */
enum { ANCHOR_WORLD = 0, ANCHOR_FREE = -1 };

/* One end of a joint or a rope. */
typedef struct {
    int body_id;   /* a body's id, ANCHOR_WORLD or ANCHOR_FREE */
    Vec2 position; /* in the body's coordinates, or the stage's for ANCHOR_WORLD */
} Anchor;

/* If the second end of a revolute joint is ANCHOR_FREE, it holds the first end to the background,
 * at the place where the first end starts. If its first end is ANCHOR_WORLD, it holds nothing yet.
 */
typedef struct {
    int id;
    Anchor ends[2];
    DesignJointKind kind;
    JointSettings settings;
    int is_locked;
} DesignJoint;

typedef struct {
    int id;
    Anchor ends[2];
    float length;         /* rest length; 0 means the length of `path` */
    float plastic_strain; /* the fraction by which loads have permanently lengthened it */
    float strength;       /* as DesignBody.strength */
    DesignShape path;
    int is_locked;
} DesignRope;

/* A tap pours liquid into the world, and a drain removes it. */
typedef enum { DESIGN_TAP, DESIGN_DRAIN } TapOrDrainKind;

typedef struct {
    int id;
    TapOrDrainKind kind;
    Transform pose; /* a tap pours along the x axis of this pose */
    float width;    /* of its mouth, in design units along the y axis; 0 for the mode's default */
    float speed;    /* of a tap's stream, in design units per second; 0 for the default */
    int is_shut;    /* 0 or 1, as DesignBody.is_fixed */
    int material;   /* that a tap pours, as an index into the mode's materials; 0 for water */
    int is_locked;
} DesignTapOrDrain;

/* A region of loose matter, such as water or sand. Any of the amount that does not fit in the shape
 * goes to the nearest free place. */
typedef struct {
    int material; /* index into the mode's materials */
    float amount; /* an area in square design units; 0 means as much as fits */
    DesignShape shape;
    int is_locked;
} DesignFill;

/* The window and the seed that the world is built with. */
typedef struct {
    Size window;         /* in character cells */
    float aspect;        /* the window's width over its height, as it appears on the screen */
    Size initial_window; /* its size when the scene began, which fixes a maze's layout */
    Size world_size;     /* in design units; 0x0 if the mode derives it from the window */
    uint64_t seed;
    bool replaces_scene_liquid; /* the fills replace the liquid that the scene starts with */
} DesignHeader;

typedef struct {
    DesignHeader header;
    Vec2 stage_size;    /* the stage's width and height in design units */
    Box stage_in_world; /* the stage's bounds in the running world's coordinates */

    Stroke *strokes;
    DesignBody *bodies;
    DesignPart *parts; /* a later part covers an earlier one, unless that is locked */
    DesignJoint *joints;
    DesignRope *ropes;
    DesignTapOrDrain *taps_and_drains;
    DesignFill *fills;
    DesignPoint *points;
    int stroke_count, body_count, part_count, joint_count, rope_count, tap_and_drain_count,
        fill_count;
    int point_count; /* includes unused points until design_compact */
    int last_id;     /* the largest id in use */
    bool overflowed; /* something was left out because a list was full or memory ran out */
} Design;

/* Returns the shapes' names in saved scenes, indexed by ShapeKind. */
Table design_shape_names(void);
/* Returns the names of the ShapeInterior values. */
Table design_interior_names(void);

/* Returns an empty design. The caller must check arena->failed. */
Design design_create(Arena *arena, Vec2 stage_size);
/* Copies everything except stage_size and stage_in_world. The copy is compacted. */
void design_copy(Design *to, const Design *from);
/* Frees unused points. Any DesignShape that is held outside the design becomes invalid. */
void design_compact(Design *design);
bool design_is_empty(const Design *design);
/* Returns a hash of the contents. The design must be compacted. */
uint64_t design_hash(const Design *design);

/* These convert positions between design units and the running world's coordinates. */
Vec2 design_to_world(const Design *design, Vec2 point);
Vec2 design_from_world(const Design *design, Vec2 point);
Box design_box_from_world(const Design *design, Box box);
/* These convert a size or an offset, so they only scale. */
Vec2 design_size_to_world(const Design *design, Vec2 size);
Vec2 design_size_from_world(const Design *design, Vec2 size);

/* Rounds to the four decimals of a saved scene. Every coordinate and length in a design is rounded
 * like this, so that saving and opening change nothing. */
float design_round_number(float number);
/* These round more coarsely, to about a ten-thousandth of the stage's width, which keeps saved
 * scenes short. */
Vec2 design_round_point(const Design *design, Vec2 point);
Transform design_round_pose(const Design *design, Transform pose);

/* Adds a point to the end of a shape. */
void design_add_point(Design *design, DesignShape *shape, DesignPoint point);
/* Adds a point to the end of a shape, after design_round_point. */
void design_add_rounded_point(Design *design, DesignShape *shape, Vec2 point);
/* Adds a polyline to the end of a shape, leaving out the points that lie within `tolerance` of the
 * simplified line. */
void design_add_polyline(Design *design, DesignShape *shape, const Vec2 *line, int count,
                         float tolerance);
/* Removes the stairs from the path of a mouse, which moves by whole character cells of size `cell`.
 * Its ends and its corners stay. Returns the new number of points. */
int polyline_remove_stairs(Vec2 *line, int count, Vec2 cell);
/* Returns a transformed copy of a shape of `from`, with its points in `to`. The two designs may be
 * the same. */
DesignShape design_copy_shape(Design *to, const Design *from, DesignShape shape,
                              Transform transform);
float design_path_length(const Design *design, DesignShape path);
/* Returns the bounding box of a shape, including the width of its brush. */
Box design_shape_bounds(const Design *design, DesignShape shape);

/* These append an entry to its list and return it. An id of 0 is replaced by a new one. If the list
 * is full they return NULL and set `overflowed`. */
Stroke *design_add_stroke(Design *design, Stroke stroke);
DesignBody *design_add_body(Design *design, DesignBody body);
DesignPart *design_add_part(Design *design, DesignPart part);
DesignJoint *design_add_joint(Design *design, DesignJoint joint);
DesignRope *design_add_rope(Design *design, DesignRope rope);
DesignTapOrDrain *design_add_tap_or_drain(Design *design, DesignTapOrDrain entry);
DesignFill *design_add_fill(Design *design, DesignFill fill);
/* Adds a cut or a clip to the solid part at an index. Later parts move up by one. */
void design_add_cut_or_clip(Design *design, int index, PartRole role, DesignShape shape);
/* Returns the index after the last cut or clip of the solid part at `index`. */
int design_index_after_part(const Design *design, int index);

/* These return NULL if no entry has that id. */
DesignBody *design_find_body(const Design *design, int id);
DesignJoint *design_find_joint(const Design *design, int id);
DesignRope *design_find_rope(const Design *design, int id);
DesignTapOrDrain *design_find_tap_or_drain(const Design *design, int id);
/* Returns the index of a body's first solid part, or -1. */
int design_first_part(const Design *design, int body_id);

/* Removes the solid part at an index, with its cuts and clips. */
void design_remove_part(Design *design, int index);
/* Removes a body, its parts and its joints. Its revolute joints to the background and its ropes
 * stay, unattached. */
void design_remove_body(Design *design, int id);
/* These do nothing if there is no entry with that id. */
void design_remove_joint(Design *design, int id);
void design_remove_rope(Design *design, int id);
void design_remove_tap_or_drain(Design *design, int id);
/* Removes every fill of a material. */
void design_remove_fills(Design *design, int material);
/* Moves the parts, joints and ropes of the body `from_id` to the body `into_id`, without changing
 * where they start, and removes the emptied body. Joints between the two are removed. */
void design_merge_bodies(Design *design, int into_id, int from_id);

/* Enumerates the ends of all joints and ropes, from index 0. Returns NULL after the last. */
Anchor *design_nth_anchor(const Design *design, int index);
/* Returns where an anchor starts, in the stage's coordinates. */
Vec2 design_anchor_position(const Design *design, Anchor anchor);

static inline bool anchor_is_on_body(Anchor anchor)
{
    return anchor.body_id > ANCHOR_WORLD;
}

static inline Vec2 design_point(const Design *design, DesignShape shape, int index)
{
    return design->points[shape.first_point + index].position;
}

static inline float degrees_to_radians(float degrees)
{
    return degrees * (PI_F / 180);
}

static inline float radians_to_degrees(float radians)
{
    return radians * (180 / PI_F);
}

static inline Vec2 transform_apply(Transform transform, Vec2 point)
{
    return vec2_add(transform.origin, vec2_rotate(point, degrees_to_radians(transform.angle)));
}

static inline Transform transform_invert(Transform transform)
{
    const Vec2 rotated = vec2_rotate(transform.origin, degrees_to_radians(-transform.angle));
    return (Transform){vec2_scale(rotated, -1), -transform.angle};
}

/* Returns the transform that applies `inner` and then `outer`. */
static inline Transform transform_compose(Transform outer, Transform inner)
{
    return (Transform){transform_apply(outer, inner.origin), outer.angle + inner.angle};
}

/* Returns the axis-aligned bounding box of a transformed box. */
Box transform_box(Transform transform, Box box);

#endif
