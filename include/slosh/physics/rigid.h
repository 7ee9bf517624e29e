/* Rigid bodies of any shape in a closed rectangular tank with walls, with contacts and joints. A
 * body's shape is a raster of signed distances, so it can be carved and can break into pieces.
 *
 * Lengths are in cells of the tank's grid, measured from its lower left corner, and times are in
 * seconds. Water has a density of 1. In a tank of liquid, flip_step moves the bodies too. That
 * function is the step of the liquid solver, in flip.h. */
#ifndef SLOSH_PHYSICS_RIGID_H
#define SLOSH_PHYSICS_RIGID_H

#include "slosh/base/grid.h"

#include <stdint.h>

enum {
    RIGID_MAX_BODIES = 512,
    RIGID_MAX_JOINTS = 384,
    RIGID_MAX_ANCHORS = 12, /* per joint */
    RIGID_MAX_MATERIALS = 64
};
/* The bodies' rasters may together cover this many times the tank's area. */
enum { RIGID_TEXEL_POOL_IN_TANKS = 3 };
enum { RIGID_NONE = -1 }; /* no body or joint; as the body of an anchor, the static world */

#define RIGID_TEXEL_SIZE 0.5f /* cells */
/* A part of a body that is thinner than this many cells collides, but lets liquid through. */
#define RIGID_WATERTIGHT_THICKNESS 2.0f
/* Surfaces in contact stay this many cells apart, so that liquid can get between them. */
#define RIGID_CONTACT_GAP 0.3f

/* The distance to walls and to grains is known up to this many cells. */
#define RIGID_DISTANCE_BAND 3.0f
/* A joint's friction torque is its force times a length. This is the default, in cells. */
#define RIGID_DEFAULT_FRICTION_RADIUS 0.005f

/* What fills a cell of the tank: SOLID_NONE, SOLID_WALL, or 1 + the index of a body. */
typedef uint16_t SolidId;
enum { SOLID_NONE = 0, SOLID_WALL = UINT16_MAX };

typedef struct {
    float density;
    float friction;    /* a contact has the geometric mean of its two materials' coefficients */
    float restitution; /* between two pieces of this material */
    /* How far it yields in an impact, relative to other materials. The one that yields more has
     * more effect on a contact's restitution, so a rubber ball bounces on anything hard. */
    float compliance;
    float strength; /* the stress at which it snaps, as force per cell; 0 if it never does */
    bool seals;     /* it closes a narrow gap to liquid and gas, as a gasket does */
} RigidMaterial;

/* One sample of a body's raster, which is fixed in the body's local frame. */
typedef struct {
    float signed_distance; /* cells from the texel's centre to the surface; negative inside */
    uint8_t material;      /* an index into Rigid.materials; 0 outside the body */
    /* User data, such as its heat. It is copied when a piece breaks off. */
    uint8_t user_state[3];
    float user_value;
} Texel;

typedef struct {
    Vec2 position; /* of the centre of mass, in the tank */
    Vec2 rotation; /* the cosine and sine of the angle from the local frame to the tank's */
} RigidPose;

/* A linear and an angular velocity, or a force and a torque about the centre of mass. */
typedef struct {
    Vec2 linear;
    float angular; /* anticlockwise; a velocity is in radians per second */
} Twist;

/* A body's local frame is the one that its shape was given in. Pieces that break off keep it. */
typedef struct {
    bool present; /* this element of Rigid.bodies is in use */
    RigidPose pose;

    /* The caller may set these. */
    Twist velocity;
    Twist external_force;  /* acts throughout the next step, and is then cleared */
    float strength_factor; /* on the strength of its materials; 1 at first, and may be INFINITY */
    Vec2 lubricated_axis;  /* a unit vector or zero; contacts with this normal have no friction */
    int user_id;           /* user data, which pieces inherit */

    bool is_fixed;  /* it does not move; see rigid_set_fixed */
    bool is_asleep; /* it is at rest, and is not simulated until something disturbs it */

    /* The solver derives these. */
    float mass, inertia, area;
    uint64_t material_bits; /* bit i is set if it has a texel of material i */
    bool has_sealing_material;
    float bounding_radius; /* from the centre of mass to the furthest point */
    Box bounds;            /* the axis-aligned bounding box in the tank */
    Vec2 local_centre_of_mass;
    Vec2 raster_origin; /* the lower left corner of the raster, in the local frame */
    Size raster_size;   /* in texels */
    Texel *texels;      /* bottom row first; adding or reshaping any body may change this pointer */
} RigidBody;

/* The two bodies of a pin, a belt or a filter do not collide with each other. */
typedef enum {
    JOINT_NONE,
    JOINT_PIN,    /* a revolute joint: the two anchors coincide. It may have a motor */
    JOINT_ROPE,   /* the path through all anchors is at most `length`; inner ones are pulleys */
    JOINT_GRAB,   /* a mouse joint: a bounded force pulls the first anchor to the second */
    JOINT_SPRING, /* a force along the line between the anchors, by Hooke's law */
    JOINT_BELT,   /* two wheels, whose centres are the anchors, have the same speed at their rims */
    JOINT_FILTER, /* it applies no force, and only keeps its bodies from colliding */
} JointKind;

/* Between steps the caller may change a joint's anchors and settings. A sleeping body does not
 * notice that, except for a grab or a motor's speed, so call rigid_wake_joint. */
typedef struct {
    JointKind kind;
    int anchor_count;                /* 2, or more for a rope */
    int bodies[RIGID_MAX_ANCHORS];   /* the body of each anchor, or RIGID_NONE */
    Vec2 anchors[RIGID_MAX_ANCHORS]; /* in the body's local frame, or else in the tank */

    /* Settings. */
    float length;           /* a rope's maximum length, or a spring's rest length */
    float friction_radius;  /* of a pin, or of a rope's two ends: friction torque over force */
    float motor_speed;      /* of a pin's first body relative to its second, anticlockwise, rad/s */
    float max_motor_torque; /* 0 for a pin without a motor */
    float stiffness;        /* a spring's force for each cell of stretch */
    float damping_ratio;    /* a spring's damping, where 1 is critical */
    float wheel_radii[2];   /* of a belt; the second is negative if the belt is crossed */
    bool keeps_angle;       /* a grab also keeps its body from turning */

    /* Results of the last step. */
    Vec2 force;             /* on the first anchor */
    float tension;          /* the magnitude of `force`; it has a sign for a spring or a belt */
    float torque;           /* of a pin's motor or friction, on the first body */
    float smoothed_tension; /* its magnitude, with a jolt spread over RIGID_LOAD_SECONDS */
} Joint;

/* Real materials yield a little, so an impact is not an infinite force. Loads are averaged over
 * about this time before they are compared with a strength. */
#define RIGID_LOAD_SECONDS 0.15f

/* A world of bodies and joints. */
typedef struct {
    Size size; /* of the tank, in cells */

    /* The caller may set these. Materials start with a density of 1, a friction of 0.5 and no
     * restitution. Set a material before adding bodies of it. */
    RigidMaterial materials[RIGID_MAX_MATERIALS]; /* for each Texel.material */
    RigidMaterial wall_material, grain_material;  /* the tank's sides count as walls */
    /* A factor on the strength of every body. INFINITY turns fracture off. */
    float strength_factor;
    bool allows_sleep; /* true at first */
    /* Optional: the signed distance to the walls, at the centres of a grid of texels over the tank.
     * Bodies then meet this smooth surface instead of the cells from rigid_set_walls. After a
     * change, call rigid_wake_in_box. */
    Grid wall_surface;

    RigidBody bodies[RIGID_MAX_BODIES]; /* a body's index never changes */
    Joint joints[RIGID_MAX_JOINTS];     /* a joint's index never changes */
    int body_count;                     /* how many bodies are present */
    int body_slots, joint_slots;        /* no body or joint has an index this high */
    int over_limit_count; /* rises by at least 1 whenever a limit leaves bodies or pieces out */
    float max_speed;      /* the highest speed of any point of any body */
    float still_seconds;  /* the time since any body last moved visibly */
    struct RigidSolver *solver; /* private */
} Rigid;

/* Returns an empty tank without walls, or NULL with arena->failed set. */
Rigid *rigid_create(Arena *arena, Size size);
/* `walls` has one byte for each cell, bottom row first, which is nonzero for a wall. Distances are
 * recomputed only near the cells that changed. */
void rigid_set_walls(Rigid *rigid, const uint8_t *walls);

/* Resting grains, such as sand, which bodies can stand on. `carriers` and `offsets` must stay valid
 * until the next call of rigid_set_grains. */
typedef struct {
    const uint8_t *is_filled; /* 0 or 1 for each cell */
    /* For each cell, the body that carries its grain and bears what stands on it, or SOLID_NONE. */
    const SolidId *carriers;
    const Vec2
        *offsets; /* for each body: how far its grains lag behind it, which is under a cell */
} RigidGrains;

void rigid_set_grains(Rigid *rigid, RigidGrains grains);

/* A callback that returns a new body's texel at a point. The distance needs to be accurate only
 * within a texel of the surface. A plain mask may return -1 and 1, which puts the surface half way
 * between texels. */
typedef Texel RigidShape(const void *context, Vec2 point);

/* Adds a body at rest for each connected part of the shape that lies within `bounds` and the tank,
 * and returns the index of the largest. Returns RIGID_NONE, and adds nothing, if the shape is too
 * small to be a body or a limit is reached. */
int rigid_add(Rigid *rigid, Box bounds, RigidShape *shape, const void *context);
int rigid_add_box(Rigid *rigid, Vec2 centre, Vec2 size, int material);
int rigid_add_disc(Rigid *rigid, Vec2 centre, float radius, int material);
/* Like rigid_add, but the shape and `bounds` are in the body's local frame, and are not clipped to
 * the tank. `frame` is the pose of the local frame's origin. */
int rigid_add_in_frame(Rigid *rigid, RigidPose frame, int user_id, Box bounds, RigidShape *shape,
                       const void *context);
/* Returns the bounds to pass to rigid_add_in_frame so that a copy of a body gets the same
 * raster. */
Box rigid_local_bounds(const RigidBody *body);
/* Returns the number of texels that all bodies together may have in a tank of this size. */
int rigid_texel_capacity(Size tank);
/* Removes a body, and every joint that has an end on it. */
void rigid_remove(Rigid *rigid, int body_index);
/* Call after changing the materials of a body's texels, such as to 0 where it has burnt, melted or
 * been erased. If the body has come apart, the largest piece keeps the index, and the others become
 * new bodies that continue their motion. Tiny pieces are deleted, as are pieces beyond the limits.
 * A joint moves to the piece that holds its anchor, and is removed if an end has no piece. Returns
 * the number of pieces left. */
int rigid_update_shape(Rigid *rigid, int body_index);
/* Visits the texels that rigid_update_shape would delete as tiny pieces, with their positions in
 * the tank. */
typedef void TexelVisitor(void *context, Texel *texel, Vec2 point);
void rigid_visit_crumbs(Rigid *rigid, int body_index, TexelVisitor *visit, void *context);
/* Sets the position of a body's centre of mass, and its angle in radians anticlockwise. */
void rigid_set_pose(Rigid *rigid, int body_index, Vec2 position, float angle);
/* Fixes a body where it is, or frees it. When a fixed body breaks, only its largest piece stays
 * fixed. */
void rigid_set_fixed(Rigid *rigid, int body_index, bool is_fixed);
/* Returns whether a body's load has passed its strength. The caller should then call rigid_crack
 * and rigid_update_shape. */
bool rigid_is_overloaded(const Rigid *rigid, int body_index);
/* Clears the texels of the section at which a body is overloaded. */
void rigid_crack(Rigid *rigid, int body_index);

/* A sleeping body wakes by itself if another touches it, or if its velocity, its external force,
 * gravity, or the cells of wall or grains near it change. These are for any other disturbance. */
void rigid_wake(Rigid *rigid, int body_index);
void rigid_wake_joint(Rigid *rigid, int joint);
void rigid_wake_in_box(Rigid *rigid, Box box);

/* These take points in the tank, and `other` may be RIGID_NONE. Each returns the new joint's index,
 * or RIGID_NONE if there are too many joints. To move a grab, set its anchors[1]. To throw the
 * body, remove the grab. */
int rigid_add_joint(Rigid *rigid, JointKind kind, int body, Vec2 point, int other,
                    Vec2 other_point);
int rigid_add_rope(Rigid *rigid, int body, Vec2 point, int other, Vec2 other_point, float length);
int rigid_add_grab(Rigid *rigid, int body, Vec2 point);
void rigid_remove_joint(Rigid *rigid, int joint);
/* Returns the position in the tank of one of a joint's anchors. */
Vec2 rigid_anchor_position(const Rigid *rigid, int joint, int anchor_index);
/* Returns whether any motor is set to turn, and is not stalled. */
bool rigid_has_running_motor(const Rigid *rigid);
/* Returns whether a joint keeps two bodies from colliding. */
bool rigid_is_pair_filtered(const Rigid *rigid, int body, int other);

/* Applies an impulse to a body at a point in the tank. */
void rigid_apply_impulse(Rigid *rigid, int body_index, Vec2 point, Vec2 impulse);

typedef struct {
    Vec2 gravity;      /* cells per second squared */
    float drag_rate;   /* the rate at which velocities decay, per second */
    float speed_limit; /* cells per second, for any point of a body */
} RigidForces;

/* Advances the world, in as many substeps as its speeds need. Do not call it for a world that
 * belongs to a liquid (see flip.h), because flip_step calls it. */
void rigid_step(Rigid *rigid, const RigidForces *forces, float dt);
/* Sets every body's velocity to zero, for a world that is going to sleep. */
void rigid_stop_all(Rigid *rigid);
double rigid_kinetic_energy(const Rigid *rigid);
/* Returns the energy in the springs, plus that of the bodies' heights above the tank's corner. */
double rigid_potential_energy(const Rigid *rigid, Vec2 gravity);

/* Returns the body other than `except` whose surface is nearest to a point, or RIGID_NONE if none
 * is within max_distance. `except` may be RIGID_NONE. */
int rigid_nearest_body(const Rigid *rigid, Vec2 point, float max_distance, int except);
/* Returns the signed distance from a point in the tank to a body's surface, negative inside. Beyond
 * 2 cells it may be an underestimate. */
float rigid_distance(const RigidBody *body, Vec2 point);
/* Returns the signed distance to the walls and to the grains that no body carries, ignoring the
 * tank's sides, and gives the normal that points out of them. Far from them it is an underestimate.
 */
float rigid_wall_distance(const Rigid *rigid, Vec2 point, Vec2 *normal);
/* Returns whether a body's outline is one circle, and gives the offset of that circle's centre from
 * the centre of mass, in the tank's frame. */
bool rigid_is_disc(const Rigid *rigid, int body_index, Vec2 *centre_offset);
/* Returns the signed distance to the cells from rigid_set_walls, ignoring Rigid.wall_surface. */
float rigid_wall_cell_distance(const Rigid *rigid, Vec2 point);
/* Returns the unit normal that points out of the body, near a point in the tank. */
Vec2 rigid_normal(const RigidBody *body, Vec2 point);
/* A short piece of a body's outline, in the tank. */
typedef struct {
    Vec2 centre, normal; /* the normal points outward */
    float length;
} SurfacePanel;

/* Divides a body's outline into panels of at most `max_length`. Returns how many it has written,
 * which is at most `capacity`. */
int rigid_list_panels(const Rigid *rigid, int body_index, float max_length, SurfacePanel *panels,
                      int capacity);
/* Returns the texel under a point in the tank, or NULL beyond the raster. */
Texel *rigid_texel_at(const RigidBody *body, Vec2 point);
/* Samples a body in its current pose at a point in the tank, as a RigidShape callback would. */
Texel rigid_sample_shape(const RigidBody *body, Vec2 point);
/* Collides a moving point, such as a particle, with the bodies. The point was at `from` before the
 * bodies' last step, and is heading for *to. Where it hits a body, *to slides along the surface and
 * *velocity loses its component into it. Returns the last body that was hit, or RIGID_NONE. It
 * ignores walls, and applies no force to the bodies. */
int rigid_collide_moving_point(const Rigid *rigid, Vec2 from, Vec2 *to, Vec2 *velocity);

/* Returns the body that covers a point in the tank, or RIGID_NONE. */
static inline int rigid_body_covering(const Rigid *rigid, Vec2 point)
{
    return rigid_nearest_body(rigid, point, 0, RIGID_NONE);
}

/* Rotates a vector by a (cosine, sine) pair. */
static inline Vec2 rigid_rotate(Vec2 a, Vec2 rotation)
{
    return vec2(a.x * rotation.x - a.y * rotation.y, a.x * rotation.y + a.y * rotation.x);
}

static inline Vec2 rigid_inv_rotate(Vec2 a, Vec2 rotation)
{
    return rigid_rotate(a, vec2(rotation.x, -rotation.y));
}

static inline Vec2 rigid_local_to_tank(const RigidBody *body, Vec2 local)
{
    return vec2_add(body->pose.position,
                    rigid_rotate(vec2_sub(local, body->local_centre_of_mass), body->pose.rotation));
}

static inline Vec2 rigid_tank_to_local(const RigidBody *body, Vec2 point)
{
    return vec2_add(body->local_centre_of_mass,
                    rigid_inv_rotate(vec2_sub(point, body->pose.position), body->pose.rotation));
}

/* Returns the centre of texel (x, y) in the body's local frame. */
static inline Vec2 rigid_texel_centre(const RigidBody *body, int x, int y)
{
    return vec2_add(body->raster_origin,
                    vec2((x + 0.5f) * RIGID_TEXEL_SIZE, (y + 0.5f) * RIGID_TEXEL_SIZE));
}

static inline float rigid_angle(const RigidBody *body)
{
    return atan2f(body->pose.rotation.y, body->pose.rotation.x);
}

/* Returns the velocity of the point at offset `arm` from the centre of mass. */
static inline Vec2 twist_point_velocity(Twist velocity, Vec2 arm)
{
    return vec2_add(velocity.linear, vec2(-velocity.angular * arm.y, velocity.angular * arm.x));
}

/* Returns an upper bound on the speed of any point of a body that has the given velocity. */
static inline float rigid_max_point_speed(const RigidBody *body, Twist velocity)
{
    return vec2_length(velocity.linear) + fabsf(velocity.angular) * body->bounding_radius;
}

static inline Vec2 rigid_velocity_at(const RigidBody *body, Vec2 point)
{
    return twist_point_velocity(body->velocity, vec2_sub(point, body->pose.position));
}

#endif
