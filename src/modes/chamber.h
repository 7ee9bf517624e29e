/* What ink, tunnel and blaze share: a fluid among walls, and the tools, views, probes and fields
 * that need no more than that. The state of each of those modes begins with a Chamber, so all the
 * callbacks here go straight into its tables. */
#ifndef SLOSH_MODES_CHAMBER_H
#define SLOSH_MODES_CHAMBER_H

#include "slosh/fluid.h"
#include "slosh/mode.h"

typedef struct {
    Fluid fluid;
    Scenery scenery; /* on the fluid's cells */
    Grid scratch;    /* of the same size, for views and fields */
    /* The values that the views show at full strength. */
    float full_speed, full_vorticity, full_pressure;
} Chamber;

/* Check arena->failed. Unless --grid asks for an experiment, the steps in a tick are limited to
 * what a processor can take in real time. */
Chamber chamber_create(Arena *arena, const Setup *setup, Size size, float height, int scalar_count);
/* Carries over the flow, the scalars and the user's strokes. */
void chamber_carry(Chamber *chamber, const Chamber *old);
/* Hands any new walls to the fluid, advances it, and returns the steps taken. */
int chamber_advance(Chamber *chamber, float seconds);
/* The same without advancing: for the end of `create`, so that time 0 shows a proper flow. */
void chamber_settle(Chamber *chamber);

Box chamber_world(const void *state);

void chamber_wall(void *state, const Hand *hand);
void chamber_erase(void *state, const Hand *hand);

/* Each of these draws the walls too. The first suits palette_viridis or any that rises from black,
 * and the others palette_polar. */
void chamber_draw_speed(const void *state, Picture *picture);
void chamber_draw_vorticity(const void *state, Picture *picture);
void chamber_draw_pressure(const void *state, Picture *picture);

double chamber_kinetic(const void *state);
double chamber_divergence(const void *state);
double chamber_resets(const void *state);
double chamber_lost(const void *state);

void chamber_emit_u(const void *state, Sink sink);
void chamber_emit_v(const void *state, Sink sink);
void chamber_emit_pressure(const void *state, Sink sink);
void chamber_emit_vorticity(const void *state, Sink sink);

/* Rows for a mode's tables. */
// clang-format off
#define CHAMBER_PROBES \
    {"kinetic", "kinetic energy, at density 1", chamber_kinetic}, \
    {"divergence", "root mean square divergence of the velocity, per second", chamber_divergence}, \
    {"resets", "times that the flow was found not finite and was stopped", chamber_resets}, \
    {"lost_time", "seconds skipped because a tick needed too many steps", chamber_lost}

#define CHAMBER_FIELDS \
    {"u", "rightward velocity, on the cells' left and right faces", chamber_emit_u}, \
    {"v", "upward velocity, on the cells' lower and upper faces", chamber_emit_v}, \
    {"pressure", "pressure, at density 1", chamber_emit_pressure}, \
    {"vorticity", "anticlockwise vorticity, per second", chamber_emit_vorticity}
// clang-format on

#endif
