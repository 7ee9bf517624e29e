/* One mode, running: its state, parameters, pointer, arrows and autopilot, the user's work, and
 * undo. Play, printing and tests all drive a mode through this and nothing else. */
#ifndef SLOSH_SIM_H
#define SLOSH_SIM_H

#include "slosh/mode.h"

/* The strokes that a saved scene adds to one of the mode's own. */
typedef struct {
    int scene;
    Size first; /* as in a Setup */
    uint64_t seed;
    Sketch sketch;
} Opening;

/* What the user has chosen for a mode. Zeroed, it gives the defaults. */
typedef struct {
    int scene, view;
    const Drawing *drawing; /* the scene SCENE_FILE, if there is one */
    const Opening *opening; /* if a saved scene was opened */
    Size grid;
    bool is_set[ROW_LIMIT]; /* a parameter that is set outlives a change of scene */
    double values[ROW_LIMIT];
} Choices;

/* What has been made in a scene. It lies in the mode's arena, so undo takes it back too. */
typedef struct {
    Sketch sketch;
    Size first;
    uint64_t seed;
    bool made;    /* the user has drawn or placed something, now or before it was saved */
    bool fragile; /* that the autopilot could harm */
    bool ruined;  /* this run has restated the sketch from its ruins */
    int revision; /* differs after each change; 0 for the scene as it came */
} Work;

enum { SIM_BRUSH_SIZES = 9, SIM_IDLE_SECONDS = 30 };
enum { SIM_UNDO_DEPTH = 40, SIM_UNDO_BYTES = 256 << 20 };

extern const char SIM_STROKE[]; /* the `what` of a stroke */

/* A time that undo or redo leads to. */
typedef struct {
    struct Run *run;
    ArenaCopy copy;
    long long ticks, steps;
    const char *what; /* lies between it and the present: "stroke", "restart" and so on */
} Moment;

typedef struct {
    Moment at[SIM_UNDO_DEPTH]; /* the farthest first */
    int count;
} Moments;

/* The mode's state points into this, so it must not move once open. */
typedef struct {
    const Mode *mode;
    Choices choices;
    Window window;
    uint64_t seed;
    double params[ROW_LIMIT];
    struct Run *run;
    void *state; /* and its work: the run's */
    Work *work;
    Moments past, future;
    int revisions, saved_revision;
    const char *notice; /* for the user; whoever shows it clears it */

    long long ticks, steps; /* since the scene began */
    int tool, brush;
    StrokeShape shape;
    bool autopilot; /* switched on; it still yields to the user */
    double idle;    /* seconds since the user last perturbed it */
    bool held;      /* the button, which Controls.hand follows a tick behind */
    bool stirred;   /* something has changed that no step has seen */
    Controls controls;

    /* The stroke in progress. A shape is laid down only when the button comes up. */
    struct {
        StrokeShape shape;
        int brush;
        int panel; /* of a stacked view, from the bottom */
        bool on_ruins;
        SketchPoint first, last;
    } stroke;
} Sim;

bool sim_open(Sim *sim, const Mode *mode, const Choices *choices, Window window, uint64_t seed,
              Error *error);
void sim_close(Sim *sim);

/* When any of these fails, the old state runs on. The first three can be undone. */
/* The scene as it came. */
bool sim_start(Sim *sim, int scene, Error *error);
/* This scene from its beginning, with the user's work. */
bool sim_rerun(Sim *sim, Error *error);
/* The blank page, or in a mode that has none, this scene with no work in it. */
bool sim_clear(Sim *sim, Error *error);
bool sim_resize(Sim *sim, Window window, Error *error);
bool sim_set(Sim *sim, int param, double value, Error *error);
bool sim_unset(Sim *sim, int param, Error *error);
/* A parameter with what the arrows have added to it, within its range. */
double sim_value(const Sim *sim, int param);
/* Whether the user has set it, or the arrows have changed it. */
bool sim_is_tuned(const Sim *sim, int param);
/* For the autopilot: begins the scene again. */
void sim_renew(Sim *sim);
/* Whether the drawing on show came from a pipe that was still open. */
bool sim_is_following(const Sim *sim);
/* Shows what has now become of the choices' drawing, with the user's work kept. */
void sim_turn_page(Sim *sim);

/* These name what they took back or did again; NULL if there was nothing. */
const char *sim_undo(Sim *sim);
const char *sim_redo(Sim *sim);
size_t sim_undo_bytes(const Sim *sim);
/* Drops the farthest moments, until the rest take at most this. */
void sim_forget(Sim *sim, size_t bytes);
/* Whether a press may restate unsaved work as the ruins that it has become. */
bool sim_builds_on_ruins(const Sim *sim, bool right);

void sim_tick(Sim *sim);
float sim_brush_radius(const Sim *sim);
/* The palette that this view of this scene has when the user names none. */
const Palette *sim_palette(const Sim *sim);
/* Whether it is switched on, this scene has one, and it could harm no work. */
bool sim_has_autopilot(const Sim *sim);
/* Seconds until a tick would change something: 0 in motion, INFINITY at rest for good. */
double sim_rest(const Sim *sim);
/* Lets time pass at rest, without ticks. */
void sim_sleep(Sim *sim, double seconds);

/* Positions are in the world, or in a stacked view where the world would be. */
void sim_press(Sim *sim, Vec2 at, bool right);
void sim_move(Sim *sim, Vec2 at);
void sim_release(Sim *sim);
void sim_arrow(Sim *sim, Arrow arrow);

enum { SIM_OUTLINE_POINTS = 49 };
/* The line of the shape that is being dragged. Returns its count of points, or 0 for none. */
int sim_outline(const Sim *sim, Vec2 points[SIM_OUTLINE_POINTS]);

static inline bool sim_is_unsaved(const Sim *sim)
{
    return sim->work && sim->work->made && sim->work->revision != 0 &&
           sim->work->revision != sim->saved_revision;
}

static inline double sim_time(const Sim *sim)
{
    return (double)sim->ticks * sim->mode->tick;
}

static inline Box sim_world(const Sim *sim)
{
    return mode_world(sim->mode, sim->state);
}

static inline const Scene *sim_scene(const Sim *sim)
{
    return mode_scene(sim->mode, sim->choices.scene);
}

#endif
