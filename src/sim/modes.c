/* The list of modes, and the few helpers that all of them want. */
#include "slosh/mode.h"

/* In the order of their number keys. */
#define MODES(X) X(fire) X(water) X(flow) X(cloth) X(pool) X(ink) X(tunnel) X(liquid) X(blaze)

#define DECLARE(name) extern const Mode mode_##name;
#define ADDRESS(name) &mode_##name,
MODES(DECLARE)
static const Mode *const modes[] = {MODES(ADDRESS)};

int mode_count(void)
{
    return COUNT(modes);
}

const Mode *mode_at(int index)
{
    return modes[index];
}

bool mode_choose(const char *name, int *index, Error *error)
{
    if (name[0] >= '1' && name[0] < '1' + mode_count() && name[1] == '\0') {
        *index = name[0] - '1';
        return true;
    }
    const char *names[COUNT(modes)];
    for (int i = 0; i < mode_count(); i++)
        names[i] = mode_at(i)->name;
    return table_choose(TABLE(names, mode_count()), name, NULL, "mode", index, error);
}

Size mode_grid(const Setup *setup, float per_row, int least, int most)
{
    if (setup->grid.w > 0)
        return setup->grid;
    const float aspect = setup->window.aspect, longest = (float)most / least;
    float height = minf(setup->window.cells.h * per_row, sqrtf(most / aspect));
    height = roundf(clampf(maxf(height, least / aspect), least, longest));
    return (Size){(int)(clampf(height * aspect, least, longest) + 0.5f), (int)height};
}

double mode_sum_grid(Grid grid)
{
    double sum = 0;
    for (int y = 0; y < grid.h; y++)
        for (int x = 0; x < grid.w; x++)
            sum += grid_row(grid, y)[x];
    return sum;
}

void mode_emit_grid(Sink sink, Grid grid, Box where)
{
    const Vec2 size = box_size(where);
    for (int y = 0; y < grid.h; y++)
        for (int x = 0; x < grid.w; x++)
            sink.put(sink.context, where.lo.x + size.x * (x + 0.5) / grid.w,
                     where.lo.y + size.y * (y + 0.5) / grid.h, grid_row(grid, y)[x]);
}
