/* What the files of the wind tunnel share. */
#ifndef SLOSH_MODES_TUNNEL_H
#define SLOSH_MODES_TUNNEL_H

#include "slosh/kit/domain.h"
#include "slosh/kit/placement.h"
#include "slosh/streaks.h"

enum { TUNNEL_TICK_RATE = 60 };
#define TUNNEL_TICK (1.0f / TUNNEL_TICK_RATE)
#define TUNNEL_PUFF_PERIOD 0.5f /* seconds */

enum {
    TUNNEL_RE,
    TUNNEL_DIAMETER,
    TUNNEL_SPIN,
    TUNNEL_CHORD,
    TUNNEL_ANGLE,
    TUNNEL_RUNUP,
    TUNNEL_STREAKS,
    TUNNEL_GAUGES,
};

/* On a slow link everything takes this colour, since every change of colour costs bytes. */
enum { TUNNEL_MODEL_COLOR = 0xc6c6c6 };

typedef enum { MODEL_NONE, MODEL_CYLINDER, MODEL_WING, MODEL_PLATE, MODEL_DRAWING } ModelKind;

/* What a scene is built from. */
typedef struct {
    ModelKind model;
    Vec2 home;
    float height;
    Vec2 corner; /* of the picture, which leaves out some plain inflow */
    float shown_height;
    float least_aspect;      /* of the picture; a narrower window gets margins */
    float shortest, longest; /* between them the length follows the window */
    int rows;                /* of cells */
    Edge edges[FLUID_SIDES];
    bool on_road;
} Layout;

/* The thing under test. The fluid's body points at it. */
typedef struct {
    ModelKind kind;
    float size; /* diameter, chord or height: the length in its Reynolds number and coefficients */
    float cell; /* of the fluid, which sets how thin it can be */
    Vec2 home, target;
    Vec2 grip;  /* from the pointer to its centre, while it is held */
    float trim; /* degrees of pitch that the arrows have added */

    /* MODEL_DRAWING only, in its own frame. */
    Scenery drawing;
    Placement text;  /* in the body's frame */
    float underside; /* the air passes beside whatever lies lower, as it does a car's wheels */
    Grid filled;     /* 1 in it and in its hollows, else 0 */
    Grid solid;      /* the same, smoothed */
    int smoothing;   /* over this many cells across */
} Model;

enum { GAUGES_HISTORY = 3 * TUNNEL_TICK_RATE };
enum {
    POLAR_FIRST = -10,
    POLAR_LAST = 30,
    POLAR_POINTS = POLAR_LAST - POLAR_FIRST + 1
}; /* degrees */

/* The mean force on a wing at one whole angle. */
typedef struct {
    Vec2 force;
    int ticks;
} PolarPoint;

/* What the instruments show. Forces are coefficients: drag across, lift up. */
typedef struct {
    Vec2 force;       /* smoothed a little */
    float separation; /* smoothed a lot */
    float frequency;  /* of the lift's swing; 0 when it is steady */
    float range;      /* a recent peak of either force, or twice its trough */
    long long ticks;
    Vec2 history[GAUGES_HISTORY];

    PolarPoint polar[POLAR_POINTS];
    int still_ticks; /* since the model last moved */
    double re, size; /* that the polar was measured at */
} Gauges;

typedef struct {
    Domain domain;
    const double *params;
    const Layout *layout;
    Box stage; /* the part of the fluid in the picture */
    Model model;
    Streaks streaks;
    float clock; /* seconds, modulo a puff of smoke */
    Gauges gauges;
} Tunnel;

static inline bool tunnel_is_cavity(const Tunnel *tunnel)
{
    return tunnel->model.kind == MODEL_NONE;
}

static inline Vec2 tunnel_coefficients(const Tunnel *tunnel)
{
    return vec2_scale(tunnel->domain.fluid.body.force, 2 / tunnel->model.size);
}

static inline bool model_pitches(const Model *model)
{
    return model->kind == MODEL_WING || model->kind == MODEL_PLATE;
}

/* Whether a picture's lines are thin enough for a graph or an arrow's head. */
static inline bool tunnel_lines_are_fine(const Picture *picture)
{
    return picture->style == STYLE_BRAILLE;
}

/* air.c */
Tunnel *tunnel_create(Arena *arena, const Setup *setup, const Layout *layout);
void tunnel_refit(void *state, const void *old_state);
/* Moves the air and the smoke, and returns the solver's steps. */
int tunnel_blow(Tunnel *tunnel, float seconds);

/* shapes.c */
/* Gives the body the model's outline. */
void shape_fit_body(const Model *model, FluidBody *body);
/* A point of a wing or a plate: `along` runs from 0 at the nose to 1; `side` is 1 or -1. */
Vec2 shape_skin(const Model *model, float along, float side);
/* Makes the model a drawing, at the size that it is placed. Check arena->failed. */
void shape_build_drawing(Model *model, Arena *arena, Placement text);
/* Follows a change to the model's scenery. */
void shape_follow_drawing(Model *model);
/* From a point to a drawing as it is shown, with its wheels. */
float shape_outline(const Model *model, Vec2 at);

/* model.c */
void model_create(Tunnel *tunnel, const Setup *setup);
void model_refit(Tunnel *tunnel, const Tunnel *old);
/* Follows the parameters, the arrows and the target, for the coming tick. */
void model_steer(Tunnel *tunnel, const Controls *controls, float dt);
void model_grab(void *state, const Hand *hand);
void model_erase(Tunnel *tunnel, const Hand *hand);
/* A point just downstream of it. */
Vec2 model_tail(const Tunnel *tunnel);
/* Nose up, in degrees. */
float model_pitch(const Tunnel *tunnel);
/* The share of a wing's or a plate's lee side along which the flow runs backward. */
float model_separation(const Tunnel *tunnel);

/* gauges.c: once a tick. */
void gauges_read(Gauges *gauges, const Tunnel *tunnel);

/* dials.c */
void dials_draw_arrows(const Tunnel *tunnel, Picture *picture);
void dials_draw(const Tunnel *tunnel, Picture *picture);

/* views.c */
extern const Palette tunnel_smoke_palette, tunnel_speed_palette;
void tunnel_draw_smoke(const void *state, Picture *picture);
void tunnel_draw_vorticity(const void *state, Picture *picture);
void tunnel_draw_speed(const void *state, Picture *picture);
void tunnel_draw_pressure(const void *state, Picture *picture);

#endif
