/* What the files of the liquid mode share. The tank is 1 high; the solver works in its cells. */
#ifndef SLOSH_MODES_LIQUID_H
#define SLOSH_MODES_LIQUID_H

#include "slosh/flip.h"
#include "slosh/mode.h"

#define LIQUID_TICK (1.0 / 60)
static const float SPACING = 0.5f; /* cells between particles at rest */

enum { GRAVITY, TILT, VISCOSITY, SETTLE, FLOW, WIDTH, HEIGHT, DEPTH, AMPLITUDE };
enum { TOOL_STIR, TOOL_POUR, TOOL_WALL, TOOL_ERASE };
enum { WAVES, DAM, FOUNTAIN, HOURGLASS, CASCADE, SLOSH, CUP, TUBE, LIQUID_SCENES };

/* An opening that lets out a steady stream. */
typedef struct {
    Vec2 at, velocity;
    float width;
    float aim;  /* the angle that a tap sways about */
    float owed; /* cells of stream that are still to come out */
} Spout;

/* The views' scratch space, on the solver's cells. */
typedef struct {
    Grid body, foam, light, open;
} LiquidCanvas;

typedef struct {
    int scene;
    const Drawing *drawing;
    const double *params;
    Box world;
    Box stage;   /* where the drawing stands */
    float scale; /* cells to the tank's height */
    Flip flip;
    Scenery scenery;
    LiquidCanvas canvas;
    Random random;

    /* The run, which a resize carries over whole. */
    struct LiquidRun {
        double time;
        bool overturned; /* where gravity is heading */
        float turned;    /* and how far it has come, from 0 to 1 */
        Vec2 gravity;
        float unrest;  /* the recent peak of the root mean square speed */
        float quiet;   /* seconds for which nothing has moved visibly */
        float alone;   /* and since anything disturbed the liquid */
        double cued;   /* when the autopilot last acted */
        bool emptying; /* the autopilot is draining the tank, to fill it afresh */
    } run;

    Spout taps[2], pour;
    int tap_count;
    float brim;    /* a tank with a tap drains down to this level */
    Paddle paddle; /* for the coming tick, in heights */
    Paddle shown;  /* the hand's, during the last one */
} Liquid;

extern const Scene liquid_scenes[LIQUID_SCENES];
/* Lays out the scene's walls, liquid and tap. */
void liquid_stage(Liquid *liquid);
/* `at` is in cells, and `velocity` in heights a second. */
void liquid_add(Liquid *liquid, Vec2 at, Vec2 velocity);
/* Fills the cells that the drawing marks as material. */
void liquid_fill_drawing(Liquid *liquid);
/* Fills an empty tank with the liquid of another, stretched to fit. */
void liquid_transfer(Liquid *liquid, const Liquid *old);
void liquid_autopilot(void *state, Controls *controls);

/* One tick of a spout, and of the scene's own tap and drain. They say whether anything flowed. */
bool liquid_spout(Liquid *liquid, Spout *spout, float flow);
bool liquid_plumb(Liquid *liquid);

void liquid_draw_water(const void *state, Picture *picture);
void liquid_draw_particles(const void *state, Picture *picture);
void liquid_draw_pressure(const void *state, Picture *picture);
extern const Palette liquid_palette, liquid_speed_palette;

static inline void liquid_wake(Liquid *liquid)
{
    liquid->run.quiet = liquid->run.alone = 0;
}

static inline float liquid_param(const Liquid *liquid, int param)
{
    return (float)liquid->params[param];
}

static inline Vec2 liquid_to_cells(const Liquid *liquid, Vec2 at)
{
    return vec2_scale(at, liquid->scale);
}

#endif
