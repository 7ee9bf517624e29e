#include "slosh/kit/grids.h"

Size grids_fit(const Setup *setup, float per_row, int least, int most)
{
    if (setup->grid.w > 0)
        return setup->grid;
    const float aspect = setup->window.aspect, longest = (float)most / least;
    float height = minf(setup->window.cells.h * per_row, sqrtf(most / aspect));
    height = roundf(clampf(maxf(height, least / aspect), least, longest));
    return (Size){(int)(clampf(height * aspect, least, longest) + 0.5f), (int)height};
}

double grids_sum(Grid grid)
{
    double sum = 0;
    for (int y = 0; y < grid.h; y++)
        for (int x = 0; x < grid.w; x++)
            sum += grid_row(grid, y)[x];
    return sum;
}

void grids_emit(Sink sink, Grid grid, Box where)
{
    const Vec2 size = box_size(where);
    for (int y = 0; y < grid.h; y++)
        for (int x = 0; x < grid.w; x++)
            sink.put(sink.context, where.lo.x + size.x * (x + 0.5) / grid.w,
                     where.lo.y + size.y * (y + 0.5) / grid.h, grid_row(grid, y)[x]);
}
