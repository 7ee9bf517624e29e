/* What the files of the liquid solver share. */
#ifndef SLOSH_PHYSICS_FLIP_WORK_H
#define SLOSH_PHYSICS_FLIP_WORK_H

#include "slosh/flip.h"
#include "slosh/poisson.h"

/* Which of a cell's neighbours are wall, and whether it is itself. */
enum { WALL_LEFT = 1, WALL_RIGHT = 2, WALL_BELOW = 4, WALL_ABOVE = 8, WALL_HERE = 16 };

/* What the particles bring to a face, and what they take from it. Each is a pair, so that one
 * vector holds it for two faces side by side. */
typedef struct {
    float momentum, mass;
} Load;

typedef struct {
    float travel, change; /* to add to a position, and to a velocity */
} FaceUpdate;

/* The faces that lie across one axis. Face i is between cells i - next and i. */
typedef struct {
    int next;
    float *open;        /* 1 between two open cells, else 0 */
    float *loose;       /* 1 where the liquid is letting go of a wall overhead, else 0 */
    float *conductance; /* the weight of the pressure difference; 0 away from the liquid */
    Load *loads;
    float *brought;  /* the velocity that the particles brought */
    float *velocity; /* and what the step makes of it */
    FaceUpdate *updates;
} FaceSet;

/* All arrays of cells and faces have one layout, with a margin of wall round the tank, so that
 * most passes are a single loop. */
typedef struct FlipWork {
    int stride, total;
    int span;      /* the elements that a pass covers: the air above all particles is skipped */
    int uncleared; /* those that the next step must cover, even if the particles have gone */
    FaceSet across, up;
    float *density; /* in units of the rest density */
    float *open;    /* 1 for a cell that is not wall, else 0 */
    float *wet;     /* 1 for a liquid cell, else 0 */
    float *source;  /* the right-hand side of a solve */
    float *shift;   /* the potential of the displacement that evens out the particles */
    float *known;   /* 1 for a face of a liquid cell, along the axis in hand */
    float *scratch, *travel;
    Poisson poisson;

    uint8_t *walls;
    uint8_t *clearance; /* king's moves to the nearest wall */
    int *tally, *queue; /* scratch, one for each cell */
    Particle *spare;    /* to sort into */
    int unsorted_steps;
    Random random;
} FlipWork;

/* Sets the density and the faces' loads from the particles, and returns the height of the top one.
 */
float flip_spread(Flip *flip);
/* Scales each particle's velocity by `memory`, and adds the faces' updates. */
void flip_from_grid(Flip *flip, float memory);
/* Puts the particles in the order of their cells, which keeps the grid in the cache. */
void flip_sort(Flip *flip);

/* Takes the divergence out of the faces' velocity, and sets their conductance. */
void flip_project(Flip *flip, Vec2 gravity, float dt);
/* Sets `shift`, using the matrix of the last projection. */
void flip_find_shift(Flip *flip);

/* Cells under the surface: the inverse of what spreading and blurring make of a flat one. */
static inline float flip_depth(float fullness)
{
    const float excess = fullness - FLIP_SURFACE;
    return excess * (2 + 4.8f * excess * excess);
}

static inline int flip_cell(const FlipWork *work, Vec2 at)
{
    return (int)at.y * work->stride + (int)at.x;
}

#endif
