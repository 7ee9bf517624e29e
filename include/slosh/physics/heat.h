/* The classic demoscene fire effect: a grid of heat, from 0 to 255, that rises, blurs and cools.
 * Row 0 is at the bottom, and lengths are in grid cells. The update rule is given in heat.c. */
#ifndef SLOSH_PHYSICS_HEAT_H
#define SLOSH_PHYSICS_HEAT_H

#include "slosh/base/grid.h"

#include <stdint.h>

#define HEAT_MAX 255.0f

/* A texture of smooth noise that scrolls up the grid. */
typedef struct {
    Grid rows; /* a ring buffer of rows */
    uint32_t seed;
    Vec2 feature_size; /* in cells */
    double scroll;     /* how far it has scrolled, in cells */
} ScrollingNoise;

typedef struct {
    Grid grid;                    /* rows -1 and -2 also exist, for sources below the picture */
    ScrollingNoise sway_noise;    /* shifts the heat sideways */
    ScrollingNoise cooling_noise; /* varies the cooling */
    float *mean_row;              /* scratch: a row of means of four neighbouring cells */
    float *flicker_row;           /* noise that varies the sources, for each column */
    float flame_height;           /* of a typical flame, in cells */
    uint32_t seed;
    double age_in_rise_times; /* time, in units of how long heat takes to rise by flame_height */
} HeatBuffer;

typedef struct {
    float cooling;    /* at 1, full heat rises about flame_height before it is gone */
    float turbulence; /* 0 for a smooth glow, 1 for tongues of flame */
    float wind;       /* cells to the right in each step */
} HeatParams;

/* Creates a cold buffer. Check arena->failed. */
HeatBuffer heat_create(Arena *arena, Size size, float flame_height, uint32_t seed);
/* Raises row y to a flickering heat, in proportion to `intensity` and to `strength`, which has a
 * value from 0 to 1 for each column. */
void heat_add_sources(HeatBuffer *buffer, int y, const float *strength, float intensity);
/* Runs one step, in which the heat rises, blurs and cools. */
void heat_step(HeatBuffer *buffer, HeatParams params);

/* What the next step does to one cell: it interpolates between the means of two groups of four
 * cells, and subtracts the cooling. The groups are below the columns `left` and `left` + 1. */
typedef struct {
    int left;
    float right_weight; /* from 0 to 1 */
    float cooling;
} HeatCellStep;

HeatCellStep heat_inspect_cell(const HeatBuffer *buffer, HeatParams params, int x, int y);
/* Returns the heat that heat_add_sources would raise a cell to, after the next step. */
float heat_inspect_source(const HeatBuffer *buffer, int x, int y, float strength, float intensity);

#endif
