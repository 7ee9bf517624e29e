/* The state of the fire mode, shared by its rules, its scenes and its view. */
#ifndef SLOSH_MODES_FIRE_H
#define SLOSH_MODES_FIRE_H

#include "slosh/heat.h"
#include "slosh/mode.h"
#include "slosh/random.h"

enum { FIRE_HEARTH, FIRE_RING, FIRE_BOX, FIRE_CANDLES, FIRE_NONE };
enum { FIRE_SPARKS = 96, FIRE_CANDLES_MOST = 9 };

/* Flames of one size. A hearth needs tall ones, and they would drown a shape, so each has its own
 * buffer and the picture shows the hotter. */
typedef struct {
    Heat heat;
    Grid sources; /* 0 to 1 */
} Flames;

typedef struct {
    Vec2 at, velocity;
    float heat; /* 0 to 1; 0 when out */
} Spark;

typedef struct {
    Vec2 top;
    float radius;
} Candle;

typedef struct {
    const double *params;
    Random random;
    Scenery scenery; /* its material burns */

    Flames tall, low;
    bool has_hearth;
    Grid heat; /* the hotter of the two */
    float steps_due;
    double time;
    float wind; /* as it blows now, gusts included */

    const Drawing *text; /* shown letter by letter over `page`; else NULL */
    Box page;
    Grid lettered; /* for each cell of the window, 1 close to a letter */
    Candle candles[FIRE_CANDLES_MOST];
    int candle_count;
    Spark sparks[FIRE_SPARKS];
} Fire;

/* Lays the scene's sources in the scenery. */
void fire_lay_scene(Fire *fire, Arena *arena, const Setup *setup);
void fire_draw(const void *state, Picture *picture);

#endif
