/* A scene that has been built for one window: an arena, with the mode's state and the work in it.
 */
#ifndef SLOSH_SIM_RUN_H
#define SLOSH_SIM_RUN_H

#include "slosh/sim.h"

typedef struct Run {
    int users; /* the Sim, and each Moment that leads back to it */
    Arena arena;
    void *state;
    Work *work;
    int scene;
    Window window;
    Drawing drawing; /* if the scene has one. What came from a pipe lies in the arena too */
} Run;

typedef struct {
    int scene;
    Window window;
    const Work *work;      /* to draw again; else only the scene's own strokes are */
    const void *old_state; /* to refit from, or NULL */
    bool turned;           /* to a new screenful, so that the old state is only to carry on from */
} RunPlan;

/* With one user. It reads sim->params, which the caller has settled for the scene. */
Run *run_create(Sim *sim, RunPlan plan, Error *error);
void run_release(Run *run);

#endif
