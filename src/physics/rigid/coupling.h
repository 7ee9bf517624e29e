/* The parts of the rigid-body solver that it shares only with the liquid solver (src/physics/flip):
 * a prediction of each body's motion, a broad phase for particles, and arithmetic on Twists. A
 * Twist holds a linear and an angular velocity, or a force and a torque. */
#ifndef SLOSH_PHYSICS_RIGID_COUPLING_H
#define SLOSH_PHYSICS_RIGID_COUPLING_H

#include "slosh/physics/rigid.h"

/* How a body will move in the coming step, and how an impulse from the liquid would change that. */
typedef struct {
    Twist velocity; /* with no liquid pressure, and with the contact forces of the last step */
    /* The columns of the inverse mass matrix: the change in velocity for a unit impulse in x, in y
     * and in angle. It allows for any pin or mouse joint that holds the body to the static
     * world. */
    Twist inv_mass[3];
} BodyPrediction;

void rigid_predict_motion(Rigid *rigid, const RigidForces *forces, float dt,
                          BodyPrediction predictions[RIGID_MAX_BODIES]);

/* Keeps a body that is in liquid from falling asleep by itself in the coming step, since the
 * pressure on it is solved together with its motion. */
void rigid_keep_awake(Rigid *rigid, int body_index);

enum { BROAD_PHASE_BIN_SIZE = 2 }; /* the side of a bin, in cells */
#define BROAD_PHASE_MARGIN 1.5f    /* cells */

/* One element of a bin's linked list of bodies. */
typedef struct {
    int body;
    int next; /* an index into RigidBins.entries, or 0 at the end of the list */
} BinEntry;

/* A uniform grid of square bins over the tank. Each bin lists the bodies that came within
 * BROAD_PHASE_MARGIN of it during their last step. */
typedef struct {
    Size size;
    int *heads;        /* for each bin, the index of its first entry, or 0 if it is empty */
    BinEntry *entries; /* element 0 is unused */
    int entry_count, entry_capacity;
} RigidBins;

/* Returns the bins that the solver keeps. */
RigidBins rigid_bins(const Rigid *rigid);

/* Returns true only if a point inside the tank can move by `step` without touching any body. */
static inline bool rigid_bins_are_clear(RigidBins bins, Vec2 point, Vec2 step)
{
    const int bin =
        (int)point.y / BROAD_PHASE_BIN_SIZE * bins.size.w + (int)point.x / BROAD_PHASE_BIN_SIZE;
    return !bins.heads[bin] && vec2_dot(step, step) < BROAD_PHASE_MARGIN * BROAD_PHASE_MARGIN;
}

static inline float twist_dot(Twist a, Twist b)
{
    return vec2_dot(a.linear, b.linear) + a.angular * b.angular;
}

static inline Twist twist_add(Twist a, Twist b)
{
    return (Twist){vec2_add(a.linear, b.linear), a.angular + b.angular};
}

static inline Twist twist_scale(Twist a, float factor)
{
    return (Twist){vec2_scale(a.linear, factor), a.angular * factor};
}

/* Returns a + factor * b. */
static inline Twist twist_mul_add(Twist a, Twist b, float factor)
{
    return (Twist){vec2_add(a.linear, vec2_scale(b.linear, factor)),
                   a.angular + b.angular * factor};
}

/* Returns the force and torque of a force (or an impulse) at offset `arm` from the centre of
 * mass. */
static inline Twist twist_from_force(Vec2 force, Vec2 arm)
{
    return (Twist){force, vec2_cross(arm, force)};
}

/* Returns the change in the body's velocity that an impulse would cause. */
static inline Twist prediction_velocity_change(const BodyPrediction *prediction, Twist impulse)
{
    const Twist *columns = prediction->inv_mass;
    return twist_mul_add(
        twist_mul_add(twist_scale(columns[0], impulse.linear.x), columns[1], impulse.linear.y),
        columns[2], impulse.angular);
}

#endif
