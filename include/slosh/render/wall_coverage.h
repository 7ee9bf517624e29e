/* The outline of a scene map's walls, for drawing. Each cell of the map has a coverage, which is
 * interpolated bilinearly, and the wall is where the result exceeds about a half.
 *
 * Normally the coverage is 1 in a wall and 0 elsewhere. A zoomed picture would show that as a
 * staircase, so there each cell gets a half plus its signed distance from a smooth outline. */
#ifndef SLOSH_RENDER_WALL_COVERAGE_H
#define SLOSH_RENDER_WALL_COVERAGE_H

#include "slosh/render/picture.h"

typedef struct {
    const SceneMap *scene_map;
    /* The coverages of the cells in `range`, which holds all that the picture shows. `data` is NULL
     * if the outline needs no smoothing. */
    Grid smoothed;
    CellRange range;
} WallCoverage;

/* The result uses the picture's scratch memory, and is valid until the next call. */
WallCoverage wall_coverage_compute(Picture *picture, const SceneMap *scene_map);

static inline float wall_coverage_of_cell(const WallCoverage *walls, int x, int y)
{
    const Grid smoothed = walls->smoothed;
    if (!smoothed.data)
        return scene_map_cell(walls->scene_map, x, y) == CONTENT_WALL;
    const float *row = grid_row(smoothed, clamp_int(y - walls->range.y0, 0, smoothed.h - 1));
    return row[clamp_int(x - walls->range.x0, 0, smoothed.w - 1)];
}

/* Interpolates the coverage at a position in the map's cells, where (0, 0) is the centre of the
 * first cell. */
static inline float wall_coverage_at(const WallCoverage *walls, Vec2 position)
{
    const Size size = walls->scene_map->size;
    const BilinearSample at = grid_locate((Grid){.w = size.w, .h = size.h}, position.x, position.y);
    return lerp(lerp(wall_coverage_of_cell(walls, at.x0, at.y0),
                     wall_coverage_of_cell(walls, at.x1, at.y0), at.fraction.x),
                lerp(wall_coverage_of_cell(walls, at.x0, at.y1),
                     wall_coverage_of_cell(walls, at.x1, at.y1), at.fraction.x),
                at.fraction.y);
}

#endif
