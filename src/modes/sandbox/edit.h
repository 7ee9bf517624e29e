/* The functions that connect the sandbox mode's design to its running world, by file. Each file
 * uses only those that are listed before it.
 *
 * The design is in design units, and the world is in cells. Every body, joint, rope, tap and drain
 * in the world carries the id of its entry, which is its record in the design. A body's entry is a
 * start pose and a list of parts, each a shape of one material. An edit changes the design and the
 * world at once, so shapes are traced from the world only by a capture, which makes the present
 * state the start.
 *
 * A `body` of type int is an index into the rigid solver, and an `id` is that of an entry. The
 * pieces of an entry are the rigid bodies that have its id, and debris is a rigid body with no
 * entry. An entry is damaged if the world no longer matches it, as after a fire. A texel is one
 * sample of a body's raster, and is half a cell wide. */
#ifndef SLOSH_MODES_SANDBOX_EDIT_H
#define SLOSH_MODES_SANDBOX_EDIT_H

#include "world.h"

static inline Vec2 sandbox_local_to_world(RigidPose frame, Vec2 local)
{
    return vec2_add(frame.position, rigid_rotate(local, frame.rotation));
}

/* part_raster.c: parts as texels, in their body's local frame. Distances are in cells. */
typedef struct {
    Arena arena;
    CellRange range; /* of the texels, counted from the frame's origin */
    Box bounds;      /* what those texels cover, in design units */
    Grid distance;   /* signed, to the surface; negative inside */
    Texel *texels;   /* their signed distances are not set */
    Grid scratch;    /* as large as `distance`; the caller may use it */
} PartRaster;

enum { ALL_PARTS = -1 };

/* `part` is the index of one of the body's solid parts, or ALL_PARTS. Returns false if no texel is
 * inside. Call part_raster_free in either case. */
bool part_raster_create(PartRaster *raster, const Sandbox *sandbox, const DesignBody *body,
                        int part);
void part_raster_free(PartRaster *raster);
/* Returns the texel at a point of the body's local frame. The rigid solver calls it, with a
 * PartRaster as `raster`, to read a new body's shape. */
Texel part_raster_sample(const void *raster, Vec2 local);
/* The centre of a texel in the body's local frame, in cells. */
Vec2 part_raster_texel_centre(const PartRaster *raster, int x, int y);
/* Returns a box round one part, or ALL_PARTS, in design units and in the body's local frame. The
 * box may be larger than the parts need. */
Box part_raster_bounds(const Sandbox *sandbox, const DesignBody *body, int part);

/* build.c: builds the world from the design. */
void sandbox_build_from_design(Sandbox *sandbox);
/* Removes these entries' objects from the world, and builds again those that the design still has.
 * The joints and ropes on these bodies are included. */
void sandbox_rebuild_entries(Sandbox *sandbox, const IdSet *ids);
/* Gives the pieces of an entry its strength, and fixes or frees them. */
void sandbox_apply_body_settings(Sandbox *sandbox, const DesignBody *entry);
/* Removes from the design's newest part whatever lies in a wall or outside the world, with its body
 * at this pose. */
void sandbox_trim_last_part(Sandbox *sandbox, Transform pose);
/* Returns the number of nodes that a rope has when it is built from its entry. */
int sandbox_designed_node_count(const Sandbox *sandbox, const DesignRope *rope);

/* split.c: gives each rigid body an entry of its own in the design. */
/* Splits the entry of an undamaged body that is in several pieces, or removes it if none is
 * left. */
void sandbox_split_entry(Sandbox *sandbox, int id);
/* Splits the entry of a damaged body, and clips its parts to what is left of them. */
void sandbox_split_damaged_entry(Sandbox *sandbox, int id);
/* Adds an entry for a rigid body that has none, by tracing its texels. */
void sandbox_add_entry_for_debris(Sandbox *sandbox, int body);
/* Makes the entry `from_id` part of the entry `into_id`, with both at their start poses. Any pieces
 * of `from_id` become debris. */
void sandbox_merge_entries(Sandbox *sandbox, int into_id, int from_id);

/* start_poses.c: when the user builds on a body that has moved, its present pose becomes its start
 * pose. */
/* The farthest, in cells, that any point of a body can be from where it starts. */
float sandbox_distance_from_start(const Sandbox *sandbox, const RigidBody *body);
/* Returns the design's form of a point that a joint or a rope holds. `point` is in the local frame
 * of the rigid body, or in the world if `body` is RIGID_NONE. */
Anchor sandbox_make_anchor(const Sandbox *sandbox, int body, Vec2 point);
/* Sets a rope's entry, all but its id, from the world. */
void sandbox_copy_rope_to_entry(Sandbox *sandbox, const Rope *rope, DesignRope *entry);
/* Makes these rigid bodies start where they are now, along with those that are joined to them and
 * those that would then be in the way. If any of a group of joined bodies is damaged, the whole
 * group keeps its start poses. */
void sandbox_update_start_poses(Sandbox *sandbox, const int *bodies, int count);
/* Gives a rigid body an entry of its own that starts where the body is now, so that the entry can
 * be changed and built again. Returns false if damage to it, or to what it is joined to, prevents
 * that. */
bool sandbox_make_editable(Sandbox *sandbox, int body);
/* Does the same for a rope, and for the bodies that it is tied to. */
bool sandbox_make_rope_editable(Sandbox *sandbox, const Rope *rope);
/* Does sandbox_update_start_poses for the bodies near the fills that have just been poured. */
void sandbox_update_starts_near_new_fills(Sandbox *sandbox, int first_new_fill);
/* Does sandbox_update_start_poses for the bodies that would start inside a wall. */
void sandbox_update_starts_buried_in_walls(Sandbox *sandbox);
/* Does sandbox_update_start_poses for the bodies that would start inside the body `id`, which is
 * new or has been moved. A damaged one cannot be updated, so there is a warning, and with
 * `may_merge` the two entries become one. */
void sandbox_update_starts_under_body(Sandbox *sandbox, int id, bool may_merge);

/* record.c and record_joints_and_ropes.c: these record edits in the design. Positions are in
 * cells. */
/* Adds entries for new joints and ropes, and updates those that an edit has attached to something
 * else. */
void sandbox_record_joints_and_ropes(Sandbox *sandbox);
/* Call this after an edit that may have removed rope nodes, with a copy of the ropes from
 * before. */
void sandbox_record_rope_cuts(Sandbox *sandbox, const Ropes *before);
/* Adds or overwrites a joint's entry. */
void sandbox_record_joint(Sandbox *sandbox, PlacedJoint *joint);
/* Changes a setting of a joint, in the world and in its entry. */
void sandbox_set_joint_setting(Sandbox *sandbox, PlacedJoint *joint, JointSetting setting,
                               float value);

/* Which of the bodies that a new part overlaps become one body with it. */
typedef enum { WELD_NONE, WELD_MOST_OVERLAPPED, WELD_ALL } WeldRule;
/* Adds a part to the design and to the world. Its shape is in design units, relative to the stage.
 * Returns false if nothing was added. */
bool sandbox_add_part(Sandbox *sandbox, DesignShape shape, MaterialId material, WeldRule weld);
/* Carves the rigid bodies along a segment. The design changes later, in
 * sandbox_record_pending_cuts. */
void sandbox_cut_bodies(Sandbox *sandbox, Vec2 from, Vec2 to, float radius);
/* `swept_box` is the box that the cuts have cleared, or NULL if they form a line. */
void sandbox_record_pending_cuts(Sandbox *sandbox, const Box *swept_box);
/* Removes an entry. Any rigid bodies that are left of it become debris. */
void sandbox_remove_entry(Sandbox *sandbox, int id);
/* These two end a stroke. They update the design's fills from the amounts that the stroke has
 * poured or erased in each cell, which Sandbox.pending_edit has tallied. */
void sandbox_record_pour(Sandbox *sandbox, MaterialId material);
void sandbox_record_erased_matter(Sandbox *sandbox);

/* knots.c. The first returns the node of a rope that a new rope's end at a point would be knotted
 * to, or ROPE_NO_NODE. The second makes that knot, and moves the point to it. */
int sandbox_find_knot_node(const Sandbox *sandbox, Vec2 point);
void sandbox_tie_knot_near(Sandbox *sandbox, Vec2 *point);

/* snap.c: what a click of a joint tool takes hold of. */
enum { NO_PART = -1 };

typedef struct {
    int body;   /* or RIGID_NONE */
    Vec2 point; /* in the world */
    /* If the point has snapped: the index of its part in the design, and the radius of that disc or
     * half the thickness of that plank. Otherwise the part is NO_PART. */
    int part;
    float radius;
    bool is_disc;
} SnapPlace;

/* Where a revolute joint would go, and what it would hold. */
typedef struct {
    Vec2 click;
    SnapPlace place;
    int other; /* the second body, or RIGID_NONE */
} JointTarget;

/* Returns whether a part of the design is a disc, and gives its centre and radius in cells. */
bool sandbox_is_disc_part(const Sandbox *sandbox, int part, Vec2 *local_centre, float *radius);
JointTarget sandbox_find_joint_target(const Sandbox *sandbox, const Pointer *pointer,
                                      DesignJointKind kind);
JointTarget sandbox_unsnapped_target(const Sandbox *sandbox, Vec2 point);
SnapPlace sandbox_snap_spring_end(const Sandbox *sandbox, const Pointer *pointer, Vec2 point);
/* Returns the centre and the radius of the wheel at a point, for a belt. */
SnapPlace sandbox_find_wheel(const Sandbox *sandbox, Vec2 point);

/* unweld.c: an axle divides a body into a rotor and a frame. */
typedef enum { SIDE_UNDECIDED, SIDE_ROTOR, SIDE_FRAME } UnweldSide;

typedef struct {
    int index; /* in the design's list of parts */
    PartRaster raster;
    float area;
    Vec2 moment;          /* of that area about the axle */
    float reach;          /* from the axle to its furthest point */
    bool is_disc, is_hub; /* a hub is a disc that is centred on the axle */
    UnweldSide side;
} UnweldPart;

typedef struct {
    Arena arena;
    int body;
    Vec2 axle; /* in the body's local frame */
    UnweldPart *parts;
    int count;
    bool frees_gear; /* the frame is only other discs, so the axle belongs on the background */
} Unweld;

/* Returns whether a joint at this point should divide the body. Call unweld_free in either case. */
bool unweld_plan(Unweld *plan, const Sandbox *sandbox, int body, Vec2 point, DesignJointKind kind);
void unweld_free(Unweld *plan);
/* Returns the signed distance from a point of the body's local frame to one side's parts. */
float unweld_distance(const Unweld *plan, UnweldSide side, Vec2 local);
/* Moves the rotor to a new entry, in the design and the world, and returns its id. */
int unweld_apply(const Unweld *plan, Sandbox *sandbox);

/* joint_tools.c. The three sandbox_place_ functions are the tools' callbacks. */
DesignJointKind sandbox_joint_kind_of_tool(int tool);
/* Returns a notice that tells a puzzle's player which way a motor will turn. */
const char *sandbox_describe_motor(const PlacedJoint *motor);
/* Returns the index in Sandbox.joints of the joint that a click would replace, or RIGID_NONE. */
int sandbox_joint_to_replace(const Sandbox *sandbox, const Pointer *pointer, JointTarget target);
/* Gears the wheels on these axles to any others that they touch. Returns whether it added any belt.
 */
bool sandbox_mesh_gears(Sandbox *sandbox, const IdSet *ids);
void sandbox_place_revolute_joint(void *state, const Pointer *pointer);
void sandbox_place_spring(void *state, const Pointer *pointer);
void sandbox_place_belt(void *state, const Pointer *pointer);

/* solid_tools.c: the callbacks of the tools that draw a solid, such as wood. */
void sandbox_stroke_solid(void *state, const Pointer *pointer);
void sandbox_end_solid(void *state, const Pointer *pointer);

/* fitting_tools.c: the callbacks of the tools that set a burner or a chiller. */
void sandbox_stroke_fitting(void *state, const Pointer *pointer);
void sandbox_end_fitting(void *state, const Pointer *pointer);

/* capture.c: the first callback makes the present state the design's start. The second returns
 * whether the present state differs visibly from the start. */
void sandbox_capture_design(void *state);
bool sandbox_has_moved(const void *state);

/* format1.c: converts a saved scene of the old format 1, which holds only strokes. These choose the
 * world's size in design units, convert one stroke, and finally store the poured liquid and sand as
 * fills. */
Size sandbox_format1_choose_world(const Design *old, const Design *scene_design);
void sandbox_format1_convert(void *state, const Design *old, const Stroke *stroke);
void sandbox_format1_finish(void *state);
ParamDefault sandbox_format1_param(const Design *old, bool has_user_artwork);

#endif
