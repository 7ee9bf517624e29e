/* Finds which of a solver's cells are taken by walls and rigid bodies, and extrapolates fields into
 * those cells for drawing.
 *
 * Each of `solids` is SOLID_NONE, SOLID_WALL or 1 + the index of a body. `sand` is non-zero where a
 * cell holds a grain, and may be NULL. `open` is 1 in a cell with neither a solid nor sand, and 0
 * elsewhere. A body takes the cells whose centres are within a margin, in cells, of its surface. */
#include "slosh/kit/solid_cells.h"

#include "slosh/base/cpu.h"
#include "slosh/kit/sampler.h"

static void rasterize_body(SolidId *solids, const Rigid *rigid, int index, const uint8_t *sand,
                           BodyMargin margin)
{
    const RigidBody *body = &rigid->bodies[index];
    const Size size = rigid->size;
    const Box bounds = box_around(body->bounds.lo, body->bounds.hi, maxf(margin.for_empty_cell, 0));
    const CellRange range = cell_range_touching(box_sized(size.w, size.h), size, bounds);
    const BodySampler sampler = body_sampler_create(body);
    for (int y = range.y0; y < range.y1; y++) {
        for (int x = range.x0; x < range.x1; x++) {
            const int cell = y * size.w + x;
            const float distance = body_sampler_distance(
                &sampler, body_sampler_locate(&sampler, vec2(x + 0.5f, y + 0.5f)));
            if (distance < (sand && sand[cell] ? margin.for_sand_cell : margin.for_empty_cell) &&
                solids[cell] == SOLID_NONE)
                solids[cell] = (SolidId)(1 + index);
            /* Skip the cells that the distance shows to be clear of the body. */
            x += (int)clampf(distance - 1, 0, range.x1);
        }
    }
}

void solid_cells_rasterize(SolidId *solids, const SceneMap *walls, const Rigid *rigid,
                           const uint8_t *sand, BodyMargin margin)
{
    const uint8_t *contents = walls->contents;
    for (int i = 0, cells = walls->size.w * walls->size.h; i < cells; i++)
        solids[i] = contents[i] == CONTENT_WALL ? SOLID_WALL : SOLID_NONE;
    for (int i = 0; i < rigid->body_slots; i++)
        if (rigid->bodies[i].present)
            rasterize_body(solids, rigid, i, sand, margin);
}

HOT static void find_open(Grid open, const SolidId *solids, const uint8_t *sand)
{
    for (int i = 0; i < open.w * open.h; i++)
        open.data[i] = solids[i] == SOLID_NONE;
    for (int i = 0; sand && i < open.w * open.h; i++)
        open.data[i] *= sand[i] == 0;
}

/* This function and solid_cells_extrapolate are wrappers, since only a static function may be HOT
 * (compiled for several instruction sets). */
void solid_cells_find_open(Grid open, const SolidId *solids, const uint8_t *sand)
{
    find_open(open, solids, sand);
}

/* Returns a cell's own value if it is open, or else the mean of its open neighbours (0 if it has
 * none). `left` and `right` are its neighbours' columns, clamped to the grid. */
static inline float extrapolate_cell(Grid from, Grid open, int x, int y, int left, int right)
{
    const int below = max_int(y - 1, 0), above = min_int(y + 1, open.h - 1);
    const float *open_row = grid_row(open, y), *row = grid_row(from, y);
    const float open_below = grid_row(open, below)[x], open_above = grid_row(open, above)[x];
    const float sum = open_row[left] * row[left] + open_row[right] * row[right] +
                      open_below * grid_row(from, below)[x] + open_above * grid_row(from, above)[x];
    const float count = open_row[left] + open_row[right] + open_below + open_above;
    return lerp(sum / maxf(count, 1), row[x], open_row[x]);
}

HOT static void extrapolate(Grid to, Grid from, Grid open)
{
    const int last = to.w - 1;
    for (int y = 0; y < to.h; y++) {
        float *restrict row = grid_row(to, y);
        row[0] = extrapolate_cell(from, open, 0, y, 0, 1);
        for (int x = 1; x < last; x++)
            row[x] = extrapolate_cell(from, open, x, y, x - 1, x + 1);
        row[last] = extrapolate_cell(from, open, last, y, last - 1, last);
    }
}

void solid_cells_extrapolate(Grid to, Grid from, Grid open)
{
    extrapolate(to, from, open);
}
