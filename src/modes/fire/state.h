/* The state of the fire mode, shared by its rules, its scenes and its view. */
#ifndef SLOSH_MODES_FIRE_H
#define SLOSH_MODES_FIRE_H

#include "slosh/heat.h"
#include "slosh/kit/candle.h"
#include "slosh/kit/grids.h"
#include "slosh/kit/specks.h"
#include "slosh/kit/tools.h"
#include "slosh/random.h"

enum { FIRE_SCENES = 5, FIRE_SPARKS = 96, FIRE_CANDLES_MOST = 9 };

typedef struct {
    Scenery scenery; /* its material burns */
    Box stage;
    const double *params;
    Random random;

    /* A hearth needs tall flames, and they would drown a shape, so each size has its buffer. */
    Heat tall, low;
    Grid sources;        /* 1 under the scenery's material; the top row, beyond it, is the hearth */
    int lowest, highest; /* rows of the scenery that hold anything */
    bool has_hearth;
    Grid heat; /* the two together */
    float steps_due;
    double time;
    float wind; /* as it blows now, gusts included */

    const Drawing *text; /* shown letter by letter over the stage; else NULL */
    Grid lettered;       /* for each cell of the window, 1 close to a letter */
    Candle candles[FIRE_CANDLES_MOST];
    int candle_count;
    Specks sparks;
} Fire;

extern const Scene fire_scenes[FIRE_SCENES], fire_file_scene;
void fire_draw(const void *state, Picture *picture);

#endif
