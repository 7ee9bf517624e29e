/* A FluidDomain is an incompressible fluid and its walls. The fluid may also hold one moving rigid
 * body, such as the tunnel's wing. The modes ink, tunnel and blaze are built on it, and share the
 * views, probes and fields here. Each of those modes' states begins with a FluidDomain, so a
 * function that takes `state` can go straight into the mode's tables. */
#ifndef SLOSH_KIT_DOMAIN_H
#define SLOSH_KIT_DOMAIN_H

#include "slosh/kit/solver_grid.h"
#include "slosh/kit/tools.h"
#include "slosh/physics/fluid.h"

typedef struct {
    SceneMap scene_map; /* the walls, on the fluid's cells */
    Fluid fluid;
    Grid scratch; /* the size of the fluid's grid, for views and fields */
    /* Full-scale values: those at the ends of the views' colour scales. */
    float full_scale_speed, full_scale_vorticity, full_scale_pressure;
    /* Full-scale values that are measured from the flow, and smoothed over time. The user's walls
     * can make the flow much stronger than the scene expects, so a view may take the larger of the
     * fixed value and the recent one. */
    float recent_full_scale_speed, recent_full_scale_pressure;
} FluidDomain;

/* `size` is in cells and `height` in world units. `scalar_count` is the number of quantities, such
 * as dyes, that the flow carries. Unless --grid was given, the solver's steps per tick are limited
 * to what a processor can do in real time. The caller checks arena->failed. */
FluidDomain domain_create(Arena *arena, const Setup *setup, Size size, float height,
                          int scalar_count);
/* After a resize, resamples the old domain's velocity and scalars into the new one. */
void domain_transfer(FluidDomain *domain, const FluidDomain *old);
/* Passes any changed walls to the fluid, advances it, and returns the number of solver steps. */
int domain_advance(FluidDomain *domain, float seconds);
/* Passes any changed walls to the fluid and makes its flow incompressible, without advancing time.
 * A mode calls this at the end of `create`, so that the first frame shows a valid flow. */
void domain_project(FluidDomain *domain);

/* Computes a quantity for each of the fluid's cells. */
typedef void FluidField(const Fluid *fluid, Grid out);
/* Draws a field on a colour scale, with the walls over it. `legend` gives the field's name and its
 * values at the ends of the scale. */
void domain_draw_field(const FluidDomain *domain, Picture *picture, FluidField *compute_field,
                       Legend legend);

/* These views draw the walls too. Speed suits palette_viridis or a palette that starts from black;
 * the other two suit palette_diverging. */
void domain_draw_speed(const void *state, Picture *picture);
void domain_draw_vorticity(const void *state, Picture *picture);
void domain_draw_pressure(const void *state, Picture *picture);
/* These return a view's value at a position, or NAN in a wall or in the moving body. */
double domain_speed_at(const void *state, Vec2 position);
double domain_vorticity_at(const void *state, Vec2 position);
double domain_pressure_at(const void *state, Vec2 position);

float domain_min_brush_radius(const void *state);

double domain_kinetic_energy(const void *state);
/* Returns the root mean square divergence of the velocity, per second. */
double domain_divergence(const void *state);

/* Each of these sends every sample of one field to the sink, with its position. */
void domain_emit_u(const void *state, SampleSink sink);
void domain_emit_v(const void *state, SampleSink sink);
void domain_emit_pressure(const void *state, SampleSink sink);
void domain_emit_vorticity(const void *state, SampleSink sink);

/* Rows for a mode's tables of probes and fields. Each has a name, a help text, and either a
 * function or the `member` of the state that holds the number. hidden_at_zero keeps a probe off the
 * screen while it is 0. */
// clang-format off
#define DOMAIN_PROBES \
    {"kinetic", "kinetic energy, at density 1", domain_kinetic_energy}, \
    {"divergence", "root mean square divergence of the velocity, per second", domain_divergence}, \
    {"resets", "times that the flow was found not finite and was stopped", \
     .member = MEMBER(FluidDomain, fluid.nan_reset_count), .hidden_at_zero = true}, \
    {"lost_time", "seconds skipped because a tick needed too many steps", \
     .member = MEMBER(FluidDomain, fluid.skipped_seconds), .hidden_at_zero = true}

#define DOMAIN_FIELDS \
    {"u", "rightward velocity, on the cells' left and right faces", domain_emit_u}, \
    {"v", "upward velocity, on the cells' lower and upper faces", domain_emit_v}, \
    {"pressure", "pressure, at density 1", domain_emit_pressure}, \
    {"vorticity", "anticlockwise vorticity, per second", domain_emit_vorticity}
// clang-format on

#endif
