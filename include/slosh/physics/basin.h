/* A 2D mass-spring lattice that fills the bottom of a rectangular basin, and has a free surface. It
 * is simulated in the basin's own frame, where the basin's motion appears as inertial forces. No
 * node can leave the basin, and no cell can turn inside out. Units are SI. A cell is the
 * quadrilateral between four neighbouring nodes. */
#ifndef SLOSH_PHYSICS_BASIN_H
#define SLOSH_PHYSICS_BASIN_H

#include "slosh/physics/lattice.h"

typedef enum {
    BASIN_WATER, /* cells keep their area, and nodes slide along the walls */
    BASIN_JELLY, /* springs only, and nodes stick to the walls */
} BasinContents;

typedef struct {
    Lattice lattice; /* its bounds are the floor, the walls and an invisible lid */
    BasinContents contents;
    Vec2 node_spacing;        /* initial distance between columns and between rows of nodes */
    Vec2 *previous_positions; /* of the nodes, before the current substep moved them */
    float *pressure;          /* of each cell, in the current substep */
} Basin;

/* The basin's motion, expressed in its own frame. It rotates about that frame's origin. */
typedef struct {
    Vec2 effective_gravity; /* gravity minus the basin's acceleration, m/s^2 */
    float angular_velocity; /* anticlockwise, rad/s */
    float angular_accel;    /* rad/s^2 */
} BasinMotion;

/* Fills the box `interior` to `depth`, level and at rest. `nodes` is the number of columns and
 * rows, at least 2x2. The caller checks arena->failed. */
Basin basin_create(Arena *arena, BasinContents contents, Size nodes, Box interior, float depth);
/* Sets the lattice's external_accel to gravity plus the inertial forces of `motion`. The caller may
 * then add to it. */
void basin_apply_motion(Basin *basin, BasinMotion motion);
/* Brings the velocities of neighbouring nodes together, at `rate` in 1/s. */
void basin_apply_viscosity(Basin *basin, float rate, float seconds);
/* Advances by `seconds`, and returns how many substeps that took. */
int basin_step(Basin *basin, float seconds);
/* These two are its parts: the plan that it follows, and one substep of that plan. */
SubstepPlan basin_plan_step(const Basin *basin, float seconds);
void basin_substep(Basin *basin, SubstepPlan plan);

/* Returns the y of the surface at any x. The surface never overhangs. */
float basin_surface_height(const Basin *basin, float x);
/* Returns the surface node at or to the left of x. It always has a neighbour to its right. */
int basin_surface_node_left_of(const Basin *basin, float x);
double basin_area(const Basin *basin);
/* For checking the solver: both counts should always be 0. A cell is inverted if any of its corners
 * is turned inside out. */
int basin_count_escaped_nodes(const Basin *basin);
int basin_count_inverted_cells(const Basin *basin);

#endif
