/* Turns strokes, live or from a sketch, into the calls that a mode's tools take. */
#ifndef SLOSH_SIM_STROKES_H
#define SLOSH_SIM_STROKES_H

#include "slosh/sim.h"

typedef struct {
    const Mode *mode;
    void *state;
    Hand hand; /* with its tool, radius and nib; `began` lasts for one call */
} Stylus;

Stylus stylus_make(const Mode *mode, void *state, int tool, float radius);
void stylus_line(Stylus *stylus, SketchPoint from, SketchPoint to);
void stylus_shape(Stylus *stylus, StrokeShape shape, SketchPoint first, SketchPoint last);
/* Ends the stroke. */
void stylus_lift(const Stylus *stylus);

/* Returns the count of points. */
int strokes_outline(StrokeShape shape, Vec2 first, Vec2 last, Vec2 points[SIM_OUTLINE_POINTS]);
void strokes_catch_up(const Mode *mode, void *state);
/* What the mode has described is left out unless `whole`. */
void strokes_replay(const Mode *mode, void *state, const Sketch *sketch, bool whole);

#endif
