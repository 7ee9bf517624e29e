/* The private types and functions of the rigid-body solver. Lengths are in cells and times are in
 * seconds. step.c describes the method.
 *
 * A body's shape is a raster of texels, which hold its signed distance field (SDF). Its outline is
 * the same surface as arcs and straight edges, which collide. The terrain is everything else that a
 * body can touch: the tank's sides, the walls and the resting grains. An island is a set of bodies
 * that contacts and joints connect.
 *
 * A Twist holds a linear and an angular velocity, or a force and a torque. J is a constraint's
 * Jacobian, M is the mass matrix, and v is the bodies' velocities.
 *
 * The functions are listed by file, and each file calls only those before it. */
#ifndef SLOSH_PHYSICS_RIGID_INTERNAL_H
#define SLOSH_PHYSICS_RIGID_INTERNAL_H

#include "coupling.h"
#include "physics/regions.h"

#define MAX_SUBSTEP_TRAVEL 0.75f  /* cells that a point of a body may move in one substep */
#define MIN_SDF_GRADIENT 1e-4f    /* a smaller gradient is too flat to give a normal */
#define MIN_MANIFOLD_COSINE 0.97f /* between two normals that belong to one area of contact */

enum { RASTER_MARGIN = 4 }; /* empty texels on each side of a body */
/* An outline has at most one arc and one edge for this many texels of its raster. */
enum { TEXELS_PER_OUTLINE_SLOT = 8 };
enum { MAX_CONTACTS = 16 * RIGID_MAX_BODIES };
enum { MAX_CANDIDATE_POINTS = 1024 }; /* for one pair of bodies */
enum { MAX_CONSTRAINTS_PER_JOINT = 3 };
/* A constraint has a block for each of its bodies. A rope's length has one for each anchor, and
 * every other constraint has two. */
enum { MAX_BLOCKS_PER_JOINT = RIGID_MAX_ANCHORS + 2 * (MAX_CONSTRAINTS_PER_JOINT - 1) };

/* A convex part of an outline: a circular arc, or a sharp corner, which is an arc of radius 0.
 * Positions are offsets from the centre of mass, in the local frame. */
typedef struct {
    Vec2 centre;
    float radius;
    Vec2 normal;     /* the outward normal at its middle */
    Vec2 half_angle; /* the cosine and sine of the angle from that normal to the one at each end */
    float
        min_cosine; /* as half_angle.x, but a little beyond the ends, where it is still accurate */
} OutlineArc;

/* A straight part of an outline. It runs anticlockwise round the body. */
typedef struct {
    Vec2 start;
    Vec2 normal; /* outward */
    float length;
} OutlineEdge;

/* How heavily a body is loaded; see fracture.c. A stress is a fraction of the strength. */
typedef struct {
    float smoothed_stress;
    float load;                  /* the sum of the sizes of the forces on it, in this substep */
    float stress, analysed_load; /* the result of the last analysis, and its `load` */
    float seconds_since_analysis;
    Vec2 crack_point, crack_normal; /* the weakest section in that analysis, in the local frame */
} BodyStress;

/* The private part of a body. */
typedef struct {
    OutlineArc *arcs;
    OutlineEdge *edges;
    int arc_count, edge_count;
    Box local_bounds;     /* of the outline, from the centre of mass */
    int uniform_material; /* the material of all its texels, or 0 if it has several */
    float min_strength;   /* of its materials, or INFINITY if none can snap */
    Vec2 long_axis;       /* the unit vector along which it is longest, in the local frame */

    RigidPose previous_pose; /* at the start of the last step */
    float distance_moved;    /* an upper bound on how far any point moved in the last step */
    Twist world_joint_force; /* the last step's mean, from joints to the static world */
    Twist constraint_force;  /* the last step's mean, from contacts and all other joints */

    /* These last for one substep. */
    Twist old_velocity;  /* at its start */
    Twist bias_velocity; /* corrects position errors */
    Twist impact_offset; /* corrects the displacement for impacts part of the way through */
    float impact_time;   /* of the body's latest impact, from the start of the substep */

    Twist mean_velocity;  /* an exponential moving average, to tell when it is at rest */
    float still_seconds;  /* for how long that has been small */
    Twist sleeping_force; /* the external force and weight that it fell asleep with */
    bool must_stay_awake; /* in this step */

    BodyStress stress;
    /* If something in its island has snapped in this step: the velocity to go on with. */
    bool resumes_after_fracture;
    Twist velocity_after_fracture;
} SolverBody;

/* Velocities are those at the middle of a substep (leapfrog). So forces act from the middle of the
 * previous substep to the middle of this one, or each change of length would lose energy. */
typedef struct {
    float dt;       /* for which positions advance */
    float force_dt; /* for which forces act: an impulse is a force times this */
    float step_dt;  /* the length of the whole step */
} Substep;

/* A sample of a signed distance field. */
typedef struct {
    float distance; /* negative inside */
    Vec2 normal;    /* the unit gradient, which points outward */
} SdfSample;

/* The signed distance to a set of the tank's cells. */
typedef struct {
    uint8_t *is_filled, *is_stale; /* a flag for each cell */
    Grid distance;                 /* at the centre of each cell */
    int filled_count;
} CellField;

typedef struct {
    Vec2 position;    /* in the tank */
    Vec2 normal;      /* points from body B to body A */
    float separation; /* the distance less RIGID_CONTACT_GAP, the gap kept at rest */
} ContactPoint;

typedef struct {
    ContactPoint point;
    int body_a, body_b; /* body_b is RIGID_NONE for the static world */
    float friction, restitution;
    float normal_force, friction_force; /* kept for warm starting */
    float impact_impulse;               /* along the normal, in addition to normal_force */
    bool is_terrain; /* body A touches the terrain; body B, if any, carries that part of it */
} Contact;

/* The contacts of one substep. */
typedef struct {
    Contact *items;
    int count;
    /* Each body's contacts, in which it is body A, are a range of `items`. */
    int first[RIGID_MAX_BODIES], end[RIGID_MAX_BODIES];
} ContactList;

/* The search for the contacts of body A with one other thing. */
typedef struct {
    Rigid *rigid;
    int body_a, body_b;
    const RigidMaterial *terrain; /* what body A touches, or NULL if that is body B itself */
    float max_separation;         /* points that are further apart are ignored */
    int candidate_count;          /* in RigidSolver.contact_candidates */
} PairQuery;

/* One of a contact's two bodies, as the solver needs it. */
typedef struct {
    Twist *velocity, *bias_velocity;
    float inv_mass, inv_inertia;
    float normal_arm, tangent_arm; /* r x n and r x t, with r from the centre of mass */
} ContactSide;

/* The normal and friction constraints of a contact, for one substep. */
typedef struct {
    ContactSide a, b;
    Vec2 normal;
    float normal_mass, tangent_mass; /* 1 / (J M^-1 J^T) */
    float target_speed, target_bias_speed;
    float friction, impact_impulse;
    float normal_impulse, tangent_impulse, bias_impulse; /* accumulated over the iterations */
    float approach_speed;                                /* before any impact */
    Contact *contact;
} ContactConstraint;

/* The part of a constraint's Jacobian J that belongs to one body. */
typedef struct {
    int body;
    Twist jacobian; /* the constraint's speed, J v, is the sum of jacobian . velocity */
    Twist response; /* M^-1 J^T: the body's change in velocity for a unit impulse */
} JacobianBlock;

/* One of a joint's scalar constraints on velocities:
 *
 *     J v + softness * impulse = target_speed,    min_impulse <= impulse <= max_impulse */
typedef struct {
    JacobianBlock *blocks;
    int block_count;
    int joint; /* an index into Rigid.joints */
    float target_speed;
    float target_bias_speed; /* the target for J * bias_velocity, if corrects_position is set */
    float min_impulse, max_impulse;
    float softness; /* 0 for a rigid constraint */
    bool corrects_position;
    /* It joins one body to the static world, so rigid_predict_motion, which tells the liquid solver
     * how the body will move, can allow for it exactly. */
    bool is_world_joint;
    float inv_effective_mass, effective_mass; /* J M^-1 J^T + softness, and its reciprocal */
    float impulse, bias_impulse;              /* accumulated over the iterations */
} Constraint;

/* Indices of an island's bodies, contacts and joints. Fixed bodies belong to no island. */
typedef struct {
    int *bodies, *contacts, *joints;
    int body_count, contact_count, joint_count;
} Island;

/* What fracture.c sums over one slice of a body. */
typedef struct StressSlice StressSlice;

typedef struct RigidSolver {
    RigidBins bins; /* which bodies are near each part of the tank */
    SolverBody bodies[RIGID_MAX_BODIES];

    /* Pools for all bodies. A raster at texels[i] has its outline in the other two pools, at
     * i / TEXELS_PER_OUTLINE_SLOT. texels_end is the end of the pool's used part. Removing a body
     * leaves a hole in that part, which live_texel_count does not count. */
    Texel *texels;
    OutlineArc *arcs;
    OutlineEdge *edges;
    int texel_capacity, live_texel_count, texels_end;

    CellField walls, grain_cells;
    RigidGrains grains;

    /* The bodies in the order of their left edges, which changes little from step to step. */
    int sweep_order[RIGID_MAX_BODIES], sweep_count;
    ContactList contacts, old_contacts; /* of this substep, and of the previous one */

    Island islands[RIGID_MAX_BODIES];
    int island_count;
    int island_bodies[RIGID_MAX_BODIES], island_joints[RIGID_MAX_JOINTS], *island_contacts;

    /* The constraints of the island that is being solved. */
    ContactConstraint *contact_constraints;
    int contact_constraint_count;
    Constraint constraints[MAX_CONSTRAINTS_PER_JOINT * RIGID_MAX_JOINTS];
    JacobianBlock blocks[MAX_BLOCKS_PER_JOINT * RIGID_MAX_JOINTS];
    int constraint_count, block_count;
    float last_substep_dt;
    Twist static_velocity; /* always 0; a contact with the static world points to it */

    /* Scratch. */
    Regions regions; /* the connected parts of a raster */
    float *scratch_row;
    uint8_t *is_traced, *is_vertex; /* for each texel of a raster, and for each of loop_points */
    Vec2 *loop_points;              /* one closed loop of a body's surface */
    int *loop_vertices;             /* indices into loop_points */
    struct BodyPair *pairs;         /* the result of the broad phase */
    ContactPoint contact_candidates[MAX_CANDIDATE_POINTS]; /* for one PairQuery */
    StressSlice *slices;
} RigidSolver;

/* islands.c */
/* Sorts the bodies, contacts and joints into islands, and wakes every island that has a body
 * awake. */
void islands_build(Rigid *rigid);
/* Wakes the bodies whose velocity, applied force or joints have been changed from outside. */
void islands_wake_disturbed(Rigid *rigid, const RigidForces *forces);
/* Puts to sleep the islands that have been at rest for long enough, and updates
 * Rigid.still_seconds. */
void islands_update_sleep(Rigid *rigid, const RigidForces *forces, float dt);

/* outline.c */
/* Traces a body's arcs and edges from its texels, and sets its bounding_radius. */
void outline_rebuild(Rigid *rigid, int index);
/* Recomputes a body's bounding box from its pose. */
void outline_update_bounds(Rigid *rigid, int index);

/* shape.c */
/* Recomputes a body's distance field, mass and outline from its texels. Its material keeps its
 * position and velocity, although the centre of mass may move. */
void rigid_shape_rebuild(Rigid *rigid, int index);

/* terrain.c. Far from the walls or grains, these samples underestimate. */
CellField cell_field_create(Arena *arena, Size size);
SdfSample terrain_sample_walls(const Rigid *rigid, Vec2 point);
/* Also gives the body that carries the nearest grain, or RIGID_NONE. */
SdfSample terrain_sample_grains(const Rigid *rigid, Vec2 point, int *carrier);

/* queries.c */
/* The point and the resulting normal are in the body's local frame. */
SdfSample rigid_body_sample_sdf(const RigidBody *body, Vec2 local_point);
RigidBins rigid_bins_create(Arena *arena, Size tank);
void rigid_bins_rebuild(Rigid *rigid);
void rigid_bins_insert(Rigid *rigid, int index);

/* manifolds.c */
/* Turns the pair's candidate points into contacts, and empties the list of candidates. */
void manifolds_add_contacts(PairQuery *pair);

/* collide_bodies.c and collide_terrain.c: the narrow phase, which adds contacts. */
void collide_bodies(Rigid *rigid, int body_a, int body_b, float max_separation);
void collide_terrain(Rigid *rigid, int body, float max_separation);

/* contacts.c */
void contacts_create(RigidSolver *solver, Arena *arena);
/* Finds the contacts for a substep, and gives them the forces of the previous one. */
void contacts_find(Rigid *rigid, float dt);
/* Call this for a body that is removed, reshaped or moved from outside. It wakes what the body
 * touched, and clears the stored forces. */
void contacts_forget_body(Rigid *rigid, int body);

/* constraints.c: the constraints of joints. */
void constraints_clear(RigidSolver *solver);
/* Appends a constraint. Its whole Jacobian must be added before the next one is appended. */
Constraint *constraints_add(RigidSolver *solver, Constraint constraint);
/* Adds to a body's block of the Jacobian. It does nothing for the static world or a fixed body. */
void constraint_add_jacobian(Rigid *rigid, Constraint *constraint, int body_index, Twist jacobian);
/* Adds the Jacobian [direction, r x direction], which gives the speed of a body's point along
 * `direction`. */
void constraint_add_point(Rigid *rigid, Constraint *constraint, int body_index, Vec2 point,
                          Vec2 direction);
/* Applies the impulses that the constraints start with. */
void constraints_warm_start(Rigid *rigid);
/* Each does one iteration, and returns the size of its largest correction, as a speed. */
float constraints_solve(Rigid *rigid);
float constraints_solve_bias(RigidSolver *solver);

/* contact_solver.c: the constraints of contacts. These mirror the functions above. */
void contact_solver_prepare(Rigid *rigid, const Island *island, Substep time);
void contact_solver_warm_start(RigidSolver *solver);
float contact_solver_solve(RigidSolver *solver);
float contact_solver_solve_bias(RigidSolver *solver);
/* Keeps the solved impulses as forces, and adds them to the bodies' mean forces over the step. */
void contact_solver_store(RigidSolver *solver, Substep time);

/* impacts.c */
/* Makes the bodies that are about to collide rebound. Call it before forces are applied. */
void impacts_resolve(RigidSolver *solver, float dt);
/* Makes the contact solver preserve those rebounds. Call it after forces are applied. */
void impacts_set_targets(RigidSolver *solver);

/* joint_constraints.c */
void joints_add_constraints(Rigid *rigid, int joint, Substep time);
/* Stores the solved impulses in the joints, and adds them to the bodies' mean forces over the
 * step. */
void joints_store_forces(Rigid *rigid, Substep time);
/* Returns the highest frequency of oscillation of any joint that is awake, in radians per
 * second. */
float joints_max_frequency(const Rigid *rigid);

/* fracture.c */
StressSlice *fracture_create_slices(Arena *arena, Size tank);
/* Updates the stress in an island's bodies, from the constraints that have just been solved. */
void fracture_update_stress(Rigid *rigid, const Island *island, float dt);

/* Whether an index is that of a body which can move, and not the static world or a fixed body. */
static inline bool body_is_dynamic(const Rigid *rigid, int index)
{
    return index != RIGID_NONE && !rigid->bodies[index].is_fixed;
}

static inline bool body_is_awake(const RigidBody *body)
{
    return body->present && !body->is_asleep && !body->is_fixed;
}

/* Returns M^-1 impulse, the change in velocity that an impulse makes. */
static inline Twist body_velocity_change(const RigidBody *body, Twist impulse)
{
    if (body->is_fixed)
        return (Twist){0};
    return (Twist){vec2_scale(impulse.linear, 1 / body->mass), impulse.angular / body->inertia};
}

/* Returns the body's weight plus its external force. */
static inline Twist body_applied_force(const RigidBody *body, const RigidForces *forces)
{
    return twist_mul_add(body->external_force, (Twist){.linear = forces->gravity}, body->mass);
}

/* Returns the body's velocity after a force and the drag have acted for a time. */
static inline Twist body_velocity_after(const RigidBody *body, Twist force,
                                        const RigidForces *forces, float dt)
{
    return twist_mul_add(twist_scale(body->velocity, 1 / (1 + forces->drag_rate * dt)),
                         body_velocity_change(body, force), dt);
}

/* Returns sqrt(f . M^-1 f), a magnitude that combines force and torque. */
static inline float body_force_norm(const RigidBody *body, Twist force)
{
    return sqrtf(twist_dot(force, body_velocity_change(body, force)));
}

/* Returns how many texels of the pool a raster takes, which is a whole number of outline slots. */
static inline int padded_texel_count(Size raster)
{
    const int unit = TEXELS_PER_OUTLINE_SLOT;
    return (raster.w * raster.h + unit - 1) / unit * unit;
}

/* Notes a point at which the pair's surfaces are `distance` apart, if they are near enough. */
static inline void pair_add_candidate(PairQuery *pair, Vec2 position, Vec2 normal, float distance)
{
    if (pair->candidate_count < MAX_CANDIDATE_POINTS &&
        distance - RIGID_CONTACT_GAP < pair->max_separation)
        pair->rigid->solver->contact_candidates[pair->candidate_count++] =
            (ContactPoint){position, normal, distance - RIGID_CONTACT_GAP};
}

/* Returns the speed that corrects part of a position error in one substep. */
static inline float bias_speed_for_error(float error, float dt)
{
    const float baumgarte = 0.4f; /* the fraction that is corrected */
    const float max_speed = 20;   /* cells per second */
    return clampf(baumgarte * error / dt, -max_speed, max_speed);
}

/* These two give the targets of a constraint that keeps a gap from going negative. The bodies may
 * approach just fast enough to close the gap in this substep. */
static inline float gap_target_speed(float separation, float dt)
{
    return -maxf(separation, 0) / dt;
}

static inline float gap_target_bias_speed(float separation, float dt)
{
    const float linear_slop = 0.03f; /* cells of overlap left uncorrected, to keep a contact */
    return separation < -linear_slop ? bias_speed_for_error(-separation - linear_slop, dt)
                                     : gap_target_speed(separation, dt);
}

/* Returns the speed at which a contact's bodies part along the normal, for these two velocities. */
static inline float contact_normal_speed(const ContactConstraint *contact, Twist a, Twist b)
{
    return vec2_dot(vec2_sub(a.linear, b.linear), contact->normal) +
           a.angular * contact->a.normal_arm - b.angular * contact->b.normal_arm;
}

/* Interpolates four distances bilinearly. The corners are lower left, lower right, upper left and
 * upper right. Where the gradient vanishes, the normal points up. */
static inline SdfSample sdf_interpolate(const float corners[4], Vec2 fraction)
{
    const float below = lerp(corners[0], corners[1], fraction.x);
    const float above = lerp(corners[2], corners[3], fraction.x);
    const Vec2 gradient = {lerp(corners[1] - corners[0], corners[3] - corners[2], fraction.y),
                           above - below};
    const float gradient_length = vec2_length(gradient);
    return (SdfSample){lerp(below, above, fraction.y),
                       gradient_length > MIN_SDF_GRADIENT
                           ? vec2_scale(gradient, 1 / gradient_length)
                           : vec2(0, 1)};
}

#endif
