/* The solver of the flow mode: the Navier-Stokes momentum equation, forced by a pressure that the
 * caller imposes. Unlike the solver in fluid.h, it does not conserve mass. */
#ifndef SLOSH_PHYSICS_FORCED_FLOW_H
#define SLOSH_PHYSICS_FORCED_FLOW_H

#include "slosh/physics/geodesic.h"

typedef struct {
    float viscosity; /* kinematic, length^2/s */
    float density;
    float damping_rate; /* rate at which velocity decays, 1/s */
} ForcedFlowParams;

typedef struct {
    float node_spacing;  /* distance between nodes */
    Grid u, v, pressure; /* velocity to the right and upward, and the imposed pressure */
    Grid open_nodes;     /* 1 in the fluid, 0 in a wall */
    Grid next_u, next_v; /* scratch for the next step's velocity */
    Geodesic geodesic;   /* scratch for distances that go round walls */
    float max_speed_l1;  /* the largest |u| + |v|, which limits the time step */
} ForcedFlow;

/* Creates fluid at rest, with walls only round the edge. Check arena->failed. */
ForcedFlow forced_flow_create(Arena *arena, Size size, float spacing);
/* Interpolates the velocity and pressure of `from` onto the grid of `to`. */
void forced_flow_resample(ForcedFlow *to, const ForcedFlow *from);
/* `walls` has a byte for each node, bottom row first, which is nonzero in a wall. */
void forced_flow_set_walls(ForcedFlow *flow, const uint8_t *walls);

/* Fills `falloff` with exp(-distance / radius), where the distance from `centre` is that of the
 * shortest path round the walls. */
void forced_flow_compute_falloff(ForcedFlow *flow, Vec2 centre, float radius, Grid falloff);
/* Adds `peak` times `falloff` to the pressure. */
void forced_flow_add_pressure(ForcedFlow *flow, Grid falloff, float peak);

/* Returns the length of the equal, stable steps that would fill `seconds`. */
float forced_flow_step_seconds(const ForcedFlow *flow, ForcedFlowParams params, float seconds);
void forced_flow_step(ForcedFlow *flow, ForcedFlowParams params, float dt);
/* Advances by `seconds`, and returns how many steps that took. */
int forced_flow_advance(ForcedFlow *flow, ForcedFlowParams params, float seconds);
/* Sets the velocity to zero everywhere. */
void forced_flow_stop(ForcedFlow *flow);

float forced_flow_max_speed(const ForcedFlow *flow);
/* Returns the integral of speed^2 / 2, which is the kinetic energy at density 1. */
double forced_flow_kinetic_energy(const ForcedFlow *flow);

#endif
