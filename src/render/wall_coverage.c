/* Recovers smooth outlines from a scene map's cells, in the way of morphological antialiasing.
 *
 * The boundary between wall and open cells is made of straight runs. Where a run ends in a step of
 * one cell, the true outline is taken to cross the middle of that step, so a staircase becomes a
 * straight slope. A run that ends in a taller step has a real corner there, and stays level. The
 * outline never crosses a cell's centre, so no wall or gap is lost. */
#include "slosh/render/wall_coverage.h"

#include "slosh/base/table.h"

enum { MAX_RUN = 24 };    /* cells followed each way; a longer run counts as level */
enum { VIEW_MARGIN = 2 }; /* cells beyond the picture that interpolation may read */
/* Distances from a cell's centre to the outline, in cells. */
static const float MIN_DISTANCE = 0.08f;      /* keeps a cell on its side of the threshold */
static const float INTERIOR_DISTANCE = 1.25f; /* for a cell that is not on the boundary */

typedef struct {
    int x, y;
} Offset;

/* One side of a cell, seen from that cell. */
typedef struct {
    const SceneMap *scene_map;
    Offset cell;
    Offset normal; /* towards the neighbour on that side */
    bool is_wall;  /* the cell's own content */
} CellSide;

/* Whether the cell that is `along` cells along the side and `out` cells across it has the same
 * content as the side's own cell. The map's border cells continue beyond it. */
static bool matches(const CellSide *side, int along, int out)
{
    const Size size = side->scene_map->size;
    const int x = side->cell.x + along * side->normal.y + out * side->normal.x,
              y = side->cell.y + along * side->normal.x + out * side->normal.y;
    const CellContent content =
        scene_map_cell(side->scene_map, clamp_int(x, 0, size.w - 1), clamp_int(y, 0, size.h - 1));
    return (content == CONTENT_WALL) == side->is_wall;
}

typedef struct {
    float distance; /* from the cell's centre, along the run */
    float shift;    /* of the outline from the run, outward: half a cell either way, or 0 */
} RunEnd;

/* Follows the boundary from a side, in the direction 1 or -1, until it turns. */
static RunEnd find_run_end(const CellSide *side, int direction)
{
    for (int count = 1; count <= MAX_RUN; count++) {
        const int along = direction * count;
        const bool steps_in = !matches(side, along, 0), steps_out = matches(side, along, 1);
        if (!steps_in && !steps_out)
            continue;
        const bool is_single_step = steps_in ? matches(side, along, -1) : !matches(side, along, 2);
        return (RunEnd){count - 0.5f, !is_single_step ? 0 : steps_in ? -0.5f : 0.5f};
    }
    return (RunEnd){MAX_RUN, 0};
}

/* Returns how far outward the outline lies from a run, at the cell between these two ends. */
static float outline_shift(RunEnd a, RunEnd b)
{
    const float length = a.distance + b.distance;
    if (a.shift != b.shift)
        return lerp(a.shift, b.shift, a.distance / length);
    /* Both ends step the same way, as on top of a disc, so the outline is a parabola that
     * touches the middle of the run. */
    const float from_middle = (a.distance - b.distance) / length;
    return a.shift * from_middle * from_middle;
}

/* Returns the distance from a cell's centre to the outline. A cell at a step borders two runs, and
 * the longer one gives the outline's direction. */
static float distance_to_outline(const SceneMap *scene_map, Offset cell, bool is_wall)
{
    static const Offset normals[] = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}};
    float distance = INTERIOR_DISTANCE, longest_run = 0;
    for (int i = 0; i < COUNT(normals); i++) {
        const CellSide side = {scene_map, cell, normals[i], is_wall};
        if (matches(&side, 0, 1))
            continue;
        const RunEnd a = find_run_end(&side, -1), b = find_run_end(&side, 1);
        if (a.distance + b.distance > longest_run) {
            longest_run = a.distance + b.distance;
            distance = maxf(0.5f + outline_shift(a, b), MIN_DISTANCE);
        }
    }
    return distance;
}

WallCoverage wall_coverage_compute(Picture *picture, const SceneMap *scene_map)
{
    const CellRange range =
        picture_visible_cells(picture, scene_map->world, scene_map->size, VIEW_MARGIN);
    const Size size = {range.x1 - range.x0, range.y1 - range.y0};
    WallCoverage walls = {scene_map, .range = range};
    /* If more cells are in view than the scratch holds, they are too small to show as steps. */
    if (picture->zoom == 1 || size.w * size.h == 0 || size.w * size.h > picture->scratch_count)
        return walls;
    walls.smoothed = (Grid){picture->scratch, size.w, size.h, .stride = size.w};
    for (int y = range.y0; y < range.y1; y++) {
        float *row = grid_row(walls.smoothed, y - range.y0);
        for (int x = range.x0; x < range.x1; x++) {
            const bool is_wall = scene_map_cell(scene_map, x, y) == CONTENT_WALL;
            const float distance = distance_to_outline(scene_map, (Offset){x, y}, is_wall);
            row[x - range.x0] = 0.5f + (is_wall ? distance : -distance);
        }
    }
    return walls;
}
