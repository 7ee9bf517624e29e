/* Finds which of a solver's cells are taken by walls and rigid bodies, and fills those cells of a
 * field for drawing. The arrays `solids` and `sand` have one element for each cell, bottom row
 * first, with no padding. */
#ifndef SLOSH_KIT_SOLID_CELLS_H
#define SLOSH_KIT_SOLID_CELLS_H

#include "slosh/physics/sand.h"

/* A body takes the cells whose centres are inside it or within a margin of its surface. The margins
 * are in cells, and a negative one leaves the body's outermost cells free. */
typedef struct {
    float for_empty_cell; /* for a cell that holds no grain of sand */
    float for_sand_cell;  /* for a cell that holds a grain; at most `for_empty_cell` */
} BodyMargin;

/* Sets each of `solids` to SOLID_WALL, 1 + the index of a body, or SOLID_NONE. `sand` is non-zero
 * where a cell holds a grain, and may be NULL. */
void solid_cells_rasterize(SolidId *solids, const SceneMap *walls, const Rigid *rigid,
                           const uint8_t *sand, BodyMargin margin);
/* Sets `open` to 1 in cells that hold neither a solid nor sand, and to 0 elsewhere. `sand` may be
 * NULL. */
void solid_cells_find_open(Grid open, const SolidId *solids, const uint8_t *sand);
/* Copies a field, and gives each cell that is not open the mean of its open neighbours. Otherwise
 * interpolation would draw a false edge along every wall and body. */
void solid_cells_extrapolate(Grid to, Grid from, Grid open);

#endif
