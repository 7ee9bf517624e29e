/* A test fixture that runs the FLIP and rigid-body solvers directly, without a mode. Oil and
 * trapped air are enabled. Lengths are in cells. */
#ifndef SLOSH_TESTS_PHYSICS_SOLVER_TANK_H
#define SLOSH_TESTS_PHYSICS_SOLVER_TANK_H

#include "slosh/physics/flip.h"

#define SOLVER_TANK_GRAVITY 250.0f   /* cells per second squared */
#define SOLVER_TANK_TICK (1.0f / 60) /* seconds */
#define BOX(left, bottom, right, top) ((Box){{left, bottom}, {right, top}})

typedef struct {
    Arena arena;
    Flip flip;
    Rigid *rigid;
    FlipForces forces;
    uint8_t *cell_types;
    Random random;
} SolverTank;

SolverTank *solver_tank_open(int width, int height);
void solver_tank_close(SolverTank *tank);

void solver_tank_set_cells(SolverTank *tank, Box box, FlipCellType type);
/* Fills a box with liquid at rest, except where there are walls or bodies. */
void solver_tank_fill(SolverTank *tank, Box box, bool oil);
/* These give the density to the next Texel.kind in turn, and return the body's index. */
int solver_tank_add_box(SolverTank *tank, Vec2 centre, Vec2 size, float density);
int solver_tank_add_disc(SolverTank *tank, Vec2 centre, float radius, float density);
/* Adds a body that fills `outer` except for `hollow`. */
int solver_tank_add_hollow(SolverTank *tank, Box outer, Box hollow, float density);
/* `other` may be RIGID_NONE. Returns the joint's index. */
int solver_tank_add_pin(SolverTank *tank, int body, int other, Vec2 point);

void solver_tank_run(SolverTank *tank, float seconds);
/* Runs with a drag that brings everything to rest. */
void solver_tank_run_damped(SolverTank *tank, float seconds);

/* Makes one random change, regardless of what is in the way: to the bodies, walls, joints, liquid
 * or gravity. */
void solver_tank_random_action(SolverTank *tank);

/* Returns the area of liquid in a box, by counting its particles. */
double solver_tank_liquid_in(const SolverTank *tank, Box box);
/* Returns the height of the topmost surface in a column of cells. */
double solver_tank_level(const SolverTank *tank, int x);

#endif
