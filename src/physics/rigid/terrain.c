/* The signed distance fields of the tank's walls and resting grains, which rigid bodies collide
 * with. Distances are in cells, and are negative inside. A CellField stores them at the centres of
 * the cells, and only in a narrow band round the filled ones. Interpolation rounds off the cells'
 * corners, but a slope still has steps, so the caller may give the walls a smooth surface. */
#include "internal.h"

#include <string.h>

enum { BAND_CELLS = (int)RIGID_DISTANCE_BAND }; /* distances are clamped to this */

CellField cell_field_create(Arena *arena, Size size)
{
    return (CellField){.is_filled = ARENA_NEW(arena, uint8_t, size.w * size.h),
                       .is_stale = ARENA_NEW(arena, uint8_t, size.w * size.h),
                       .distance = grid_create(arena, size)};
}

static CellRange cells_around(Size size, int x, int y)
{
    return (CellRange){max_int(x - BAND_CELLS, 0), max_int(y - BAND_CELLS, 0),
                       min_int(x + BAND_CELLS + 1, size.w), min_int(y + BAND_CELLS + 1, size.h)};
}

/* Returns the distance from an empty cell's centre to the nearest filled cell, or minus the
 * distance from a filled cell's centre to the nearest empty one. */
static float compute_cell_distance(const uint8_t *cells, Size size, int x, int y)
{
    const CellRange range = cells_around(size, x, y);
    const uint8_t is_filled = cells[y * size.w + x];
    float min_squared = BAND_CELLS * BAND_CELLS;
    for (int row = range.y0; row < range.y1; row++) {
        for (int col = range.x0; col < range.x1; col++) {
            if (cells[row * size.w + col] == is_filled)
                continue;
            const Vec2 offset = {maxf(fabsf((float)(col - x)) - 0.5f, 0),
                                 maxf(fabsf((float)(row - y)) - 0.5f, 0)};
            min_squared = minf(min_squared, vec2_dot(offset, offset));
        }
    }
    return is_filled ? -sqrtf(min_squared) : sqrtf(min_squared);
}

static void mark_stale(uint8_t *stale, Size size, int x, int y)
{
    const CellRange range = cells_around(size, x, y);
    for (int row = range.y0; row < range.y1; row++)
        memset(stale + row * size.w + range.x0, 1, (size_t)(range.x1 - range.x0));
}

/* Fills the cells that are not 0 in `cells`. Only the distances near the cells that have changed
 * are recomputed, and the bodies near those cells wake up. */
static void update_field(Rigid *rigid, CellField *field, const uint8_t *cells)
{
    const Size size = rigid->size;
    const bool was_empty = field->filled_count == 0;
    bool changed = false;
    for (int y = 0; y < size.h; y++) {
        uint8_t *row = field->is_filled + y * size.w;
        if (memcmp(row, cells + y * size.w, (size_t)size.w) == 0)
            continue;
        for (int x = 0; x < size.w; x++) {
            const uint8_t is_filled = cells[y * size.w + x] != 0;
            if (is_filled == row[x])
                continue;
            row[x] = is_filled;
            field->filled_count += is_filled ? 1 : -1;
            mark_stale(field->is_stale, size, x, y);
            const Vec2 centre = {x + 0.5f, y + 0.5f};
            if (!rigid_bins_are_clear(rigid->solver->bins, centre, vec2(0, 0)))
                rigid_wake_in_box(rigid, box_around(centre, centre, 0.5f));
            changed = true;
        }
    }
    if (changed && was_empty)
        grid_fill(field->distance, BAND_CELLS);
    for (int i = 0; changed && i < size.w * size.h; i++) {
        if (!field->is_stale[i])
            continue;
        const int x = i % size.w, y = i / size.w;
        grid_row(field->distance, y)[x] = compute_cell_distance(field->is_filled, size, x, y);
        field->is_stale[i] = 0;
    }
}

void rigid_set_walls(Rigid *rigid, const uint8_t *walls)
{
    update_field(rigid, &rigid->solver->walls, walls);
}

void rigid_set_grains(Rigid *rigid, RigidGrains grains)
{
    rigid->solver->grains = grains;
    update_field(rigid, &rigid->solver->grain_cells, grains.is_filled);
}

/* `point` is in units of the grid's spacing, and the samples are at the centres of its cells. */
static inline SdfSample sample_grid(Grid grid, Vec2 point)
{
    const float x = clampf(point.x - 0.5f, 0, grid.w - 1),
                y = clampf(point.y - 0.5f, 0, grid.h - 1);
    const int x0 = (int)x, y0 = (int)y, x1 = min_int(x0 + 1, grid.w - 1);
    const float *below = grid_row(grid, y0), *above = grid_row(grid, min_int(y0 + 1, grid.h - 1));
    if (below[x0] >= BAND_CELLS && above[x1] >= BAND_CELLS) /* most points are far from a surface */
        return (SdfSample){BAND_CELLS, {0, 1}};
    return sdf_interpolate((const float[]){below[x0], below[x1], above[x0], above[x1]},
                           vec2(x - x0, y - y0));
}

SdfSample terrain_sample_walls(const Rigid *rigid, Vec2 point)
{
    return rigid->wall_surface.data
               ? sample_grid(rigid->wall_surface, vec2_scale(point, 1 / RIGID_TEXEL_SIZE))
               : sample_grid(rigid->solver->walls.distance, point);
}

/* Returns the body that carries the grain nearest to a point which is near the grains' surface. */
static int carrier_near(const Rigid *rigid, Vec2 point)
{
    const RigidSolver *solver = rigid->solver;
    const Size size = rigid->size;
    const CellRange range =
        cell_range_touching(box_sized(size.w, size.h), size, box_around(point, point, 1));
    SolidId carrier = SOLID_NONE;
    float min_distance = INFINITY;
    for (int y = range.y0; y < range.y1; y++) {
        for (int x = range.x0; x < range.x1; x++) {
            const float distance = vec2_distance(vec2(x + 0.5f, y + 0.5f), point);
            if (solver->grain_cells.is_filled[y * size.w + x] && distance < min_distance) {
                min_distance = distance;
                carrier = solver->grains.carriers[y * size.w + x];
            }
        }
    }
    return carrier != SOLID_NONE && rigid->bodies[carrier - 1].present ? carrier - 1 : RIGID_NONE;
}

/* Grains follow their carrier only in whole cells. They are sampled as if they had kept up with it,
 * so that what stands on them rides smoothly. */
SdfSample terrain_sample_grains(const Rigid *rigid, Vec2 point, int *carrier)
{
    const RigidSolver *solver = rigid->solver;
    const SdfSample sample = sample_grid(solver->grain_cells.distance, point);
    *carrier = sample.distance < BAND_CELLS - 1
                   ? carrier_near(rigid, vec2_mul_add(point, sample.normal, -sample.distance))
                   : RIGID_NONE;
    return *carrier == RIGID_NONE ? sample
                                  : sample_grid(solver->grain_cells.distance,
                                                vec2_sub(point, solver->grains.offsets[*carrier]));
}

float rigid_wall_distance(const Rigid *rigid, Vec2 point, Vec2 *normal)
{
    SdfSample nearest = {.distance = INFINITY, .normal = {0, 1}};
    if (rigid->solver->walls.filled_count > 0)
        nearest = terrain_sample_walls(rigid, point);
    if (rigid->solver->grain_cells.filled_count > 0) {
        int carrier;
        const SdfSample grains = terrain_sample_grains(rigid, point, &carrier);
        if (carrier == RIGID_NONE && grains.distance < nearest.distance)
            nearest = grains;
    }
    *normal = nearest.normal;
    return nearest.distance;
}

float rigid_wall_cell_distance(const Rigid *rigid, Vec2 point)
{
    const CellField *walls = &rigid->solver->walls;
    return walls->filled_count > 0 ? sample_grid(walls->distance, point).distance : BAND_CELLS;
}
