/* One mode, running: its state, parameters, pointer, arrows and autopilot. Play, printing and
 * tests all drive a mode through this and nothing else. */
#ifndef SLOSH_SIM_H
#define SLOSH_SIM_H

#include "slosh/mode.h"

/* What the user has chosen for a mode. Zeroed, it gives the defaults. */
typedef struct {
    int scene, view;
    const Drawing *drawing; /* the scene SCENE_FILE, if there is one */
    Size grid;
    bool is_set[PARAM_LIMIT]; /* a parameter that is set outlives a change of scene */
    double values[PARAM_LIMIT];
} Choices;

enum { SIM_BRUSH_SIZES = 9, SIM_IDLE_SECONDS = 30 };

/* The mode's state points into this, so it must not move once open. */
typedef struct {
    const Mode *mode;
    Choices choices;
    Window window;
    uint64_t seed;
    double params[PARAM_LIMIT];
    Arena arena;
    void *state;

    long long ticks, steps; /* since the scene began */
    int tool, brush;
    bool autopilot; /* switched on; it still yields to the user */
    double idle;    /* seconds since the user last perturbed it */
    bool held;      /* the button, which Controls.hand follows a tick behind */
    bool stirred;   /* something has changed that no step has seen */
    Controls controls;
} Sim;

bool sim_open(Sim *sim, const Mode *mode, const Choices *choices, Window window, uint64_t seed,
              Error *error);
void sim_close(Sim *sim);

/* When any of these fails, the old state runs on. */
bool sim_start(Sim *sim, int scene, Error *error);
bool sim_resize(Sim *sim, Window window, Error *error);
bool sim_set(Sim *sim, int param, double value, Error *error);
bool sim_unset(Sim *sim, int param, Error *error);

/* A parameter's value in a scene when the user has not set it. */
double sim_default(const Mode *mode, int scene, int param);

void sim_tick(Sim *sim);
double sim_time(const Sim *sim);
Box sim_world(const Sim *sim);
float sim_brush_radius(const Sim *sim);
/* The palette that this view of this scene has when the user names none. */
const Palette *sim_palette(const Sim *sim);
/* Whether it is switched on, and this scene has one. */
bool sim_has_autopilot(const Sim *sim);
/* Seconds until a tick would change something: 0 in motion, INFINITY at rest for good. */
double sim_rest(const Sim *sim);
/* Lets time pass at rest, without ticks. */
void sim_sleep(Sim *sim, double seconds);

/* Positions are in the world. */
void sim_press(Sim *sim, Vec2 at, bool right);
void sim_move(Sim *sim, Vec2 at);
void sim_release(Sim *sim);
void sim_arrow(Sim *sim, Arrow arrow);

#endif
