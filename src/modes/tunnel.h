/* What the files of the wind tunnel share. */
#ifndef SLOSH_TUNNEL_H
#define SLOSH_TUNNEL_H

#include "chamber.h"
#include "slosh/streaks.h"

enum { TUNNEL_RE, TUNNEL_DIAMETER, TUNNEL_SPIN, TUNNEL_CHORD, TUNNEL_ANGLE, TUNNEL_STREAKS };

typedef enum { MODEL_NONE, MODEL_CYLINDER, MODEL_WING, MODEL_PLATE, MODEL_DRAWING } ModelKind;

/* The thing under test. The fluid's body points at it. */
typedef struct {
    ModelKind kind;
    float size; /* diameter, chord or height: the length in its Reynolds number and coefficients */
    float cell; /* of the fluid, which sets how thin it can be */
    Vec2 home, target;
    Vec2 grip;       /* from the pointer to its centre, while it is held */
    float trim;      /* degrees of pitch that the arrows have added */
    Scenery drawing; /* MODEL_DRAWING only, in its own frame */
    Grid solid;      /* the same as 0 and 1 */
} Model;

enum { TUNNEL_HISTORY = 360 }; /* ticks */

typedef struct {
    Chamber chamber;
    const double *params;
    Model model;
    Streaks streaks;

    /* What the instruments show. Forces are coefficients: drag across, lift up. */
    Vec2 force;       /* smoothed a little */
    float separation; /* smoothed a lot */
    Vec2 history[TUNNEL_HISTORY];
    long long ticks;
} Tunnel;

/* tunnel_model.c */
void model_create(Tunnel *tunnel, Arena *arena, const Setup *setup, ModelKind kind, Vec2 home);
void model_carry(Tunnel *tunnel, const Tunnel *old);
/* Follows the parameters, the arrows and the target, for the coming tick. */
void model_steer(Tunnel *tunnel, const Controls *controls, float dt);
void model_grab(void *state, const Hand *hand);
void model_erase(Tunnel *tunnel, const Hand *hand);
/* Nose up, in degrees. */
float model_pitch(const Tunnel *tunnel);
/* The share of a wing's or a plate's lee side along which the flow runs backward. */
float model_separation(const Tunnel *tunnel);

static inline bool model_pitches(const Model *model)
{
    return model->kind == MODEL_WING || model->kind == MODEL_PLATE;
}

/* tunnel_views.c */
extern const Palette tunnel_smoke_palette;
void tunnel_draw_smoke(const void *state, Picture *picture);
void tunnel_draw_vorticity(const void *state, Picture *picture);
void tunnel_draw_speed(const void *state, Picture *picture);
void tunnel_draw_pressure(const void *state, Picture *picture);

#endif
