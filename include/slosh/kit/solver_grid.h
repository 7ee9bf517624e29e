/* Helpers for a solver's grid: choosing its size, reading it for probes and fields, and blurring
 * it. */
#ifndef SLOSH_KIT_SOLVER_GRID_H
#define SLOSH_KIT_SOLVER_GRID_H

#include "slosh/mode.h"

/* Returns the size that --grid asked for, if any. Otherwise returns a grid of square cells in the
 * window's shape, with `cells_per_text_row` rows for each row of text, but with at most about
 * `max_cells` in all, and no side under `min_side`. */
Size solver_grid_choose_size(const Setup *setup, float cells_per_text_row, int min_side,
                             int max_cells);
double solver_grid_sum(Grid grid);
/* Returns the box round the cells that exceed a value, in cells and with a border of one. It is all
 * zero if there are none. */
Box solver_grid_bounds_above(Grid grid, float threshold);
/* Passes each sample and its position to `sink`, a callback that prints a field for --print. The
 * grid's cells cover `bounds`. */
void solver_grid_emit(SampleSink sink, Grid grid, Box bounds);
/* Applies an exponential blur that falls to 1/e over `decay_cells`. What each cell passes on is
 * multiplied by its value in `open`, so a 0 there (a wall) stops the blur. */
void solver_grid_blur(Grid grid, Grid open, float decay_cells);

#endif
