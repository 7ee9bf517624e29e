/* Helpers for a solver's grid: choosing its size, reading it for probes and fields, and blurring
 * it. The blur is a first-order recursive filter, run in all four directions. */
#include "slosh/kit/solver_grid.h"

#include "slosh/base/cpu.h"

/* Returns the size that --grid gave, if any. Otherwise the cells are square, and the grid has the
 * window's shape as far as `min_side` and `max_cells` allow. It then has about `cells_per_text_row`
 * rows for each row of the terminal. */
Size solver_grid_choose_size(const Setup *setup, float cells_per_text_row, int min_side,
                             int max_cells)
{
    if (setup->requested_grid.w > 0)
        return setup->requested_grid;
    const float aspect = setup->window.aspect; /* width over height */
    const float max_side = (float)max_cells / min_side;
    float height = minf(setup->window.cells.h * cells_per_text_row, sqrtf(max_cells / aspect));
    height = roundf(clampf(maxf(height, min_side / aspect), min_side, max_side));
    return (Size){(int)(clampf(height * aspect, min_side, max_side) + 0.5f), (int)height};
}

double solver_grid_sum(Grid grid)
{
    double sum = 0;
    for (int y = 0; y < grid.h; y++)
        for (int x = 0; x < grid.w; x++)
            sum += grid_row(grid, y)[x];
    return sum;
}

/* Sends every cell's value to `sink`, the callback that receives a field, with the position of the
 * cell's centre within `bounds`. */
void solver_grid_emit(SampleSink sink, Grid grid, Box bounds)
{
    const Vec2 size = box_size(bounds);
    for (int y = 0; y < grid.h; y++)
        for (int x = 0; x < grid.w; x++)
            sink.put(sink.context, bounds.lo.x + size.x * (x + 0.5) / grid.w,
                     bounds.lo.y + size.y * (y + 0.5) / grid.h, grid_row(grid, y)[x]);
}

/* Blends row `from` into row `to`, except where `from` is a wall. `open` is 0 in a wall and 1
 * elsewhere. */
static inline void blur_row(Grid grid, Grid open, int to, int from, float decay)
{
    float *restrict row = grid_row(grid, to);
    const float *source = grid_row(grid, from), *source_open = grid_row(open, from);
    for (int x = 0; x < grid.w; x++)
        row[x] = lerp(row[x], source[x], decay * source_open[x]);
}

static inline void blur_column(Grid grid, Grid open, int to, int from, float decay)
{
    for (int y = 0; y < grid.h; y++) {
        float *row = grid_row(grid, y);
        row[to] = lerp(row[to], row[from], decay * grid_row(open, y)[from]);
    }
}

/* A value's influence falls to 1/e over `decay_cells`. */
HOT static void blur(Grid grid, Grid open, float decay_cells)
{
    const float decay = expf(-1 / decay_cells);
    for (int y = 1; y < grid.h; y++)
        blur_row(grid, open, y, y - 1, decay);
    for (int y = grid.h - 2; y >= 0; y--)
        blur_row(grid, open, y, y + 1, decay);
    for (int x = 1; x < grid.w; x++)
        blur_column(grid, open, x, x - 1, decay);
    for (int x = grid.w - 2; x >= 0; x--)
        blur_column(grid, open, x, x + 1, decay);
}

/* Blurs `grid` in place. No value spreads out of a wall, where `open` is 0. */
void solver_grid_blur(Grid grid, Grid open, float decay_cells)
{
    blur(grid, open, decay_cells);
}

Box solver_grid_bounds_above(Grid grid, float threshold)
{
    /* The range starts inverted, so that the first cell replaces it. */
    CellRange range = {.x0 = grid.w, .y0 = grid.h, .x1 = 0, .y1 = 0};
    for (int y = 0; y < grid.h; y++) {
        const float *row = grid_row(grid, y);
        int first = 0, end = grid.w;
        while (first < end && row[first] <= threshold)
            first++;
        while (first < end && row[end - 1] <= threshold)
            end--;
        if (first < end)
            range = (CellRange){min_int(range.x0, first), min_int(range.y0, y),
                                max_int(range.x1, end), y + 1};
    }
    if (range.x1 == 0)
        return (Box){0};
    return (Box){{max_int(range.x0 - 1, 0), max_int(range.y0 - 1, 0)},
                 {min_int(range.x1 + 1, grid.w), min_int(range.y1 + 1, grid.h)}};
}
