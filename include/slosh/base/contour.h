/* Conversions between a design's shapes and grids of signed distances. In both directions the
 * grid's cells cover the box `bounds`, which is in the shape's coordinates and in design units. */
#ifndef SLOSH_BASE_CONTOUR_H
#define SLOSH_BASE_CONTOUR_H

#include "slosh/base/design.h"
#include "slosh/base/grid.h"

/* Fills a grid with the signed distance to a shape's edge, negative inside and clamped to
 * +-max_distance. Boxes and discs are filled, unless hollow. It cannot draw a SHAPE_FROM_SCENE,
 * whose outline only the mode knows. */
void contour_rasterize(const Design *design, DesignShape shape, Grid distance, Box bounds,
                       float max_distance);
/* Returns what contour_rasterize would give at one point. */
float contour_distance(const Design *design, DesignShape shape, Vec2 point, float max_distance);
/* Returns the outline of the region where a field is negative, simplified to within `tolerance`
 * cells. Its points are added to `design`. The result is a SHAPE_AREA, a set of closed loops, which
 * has no points if the field is nowhere negative. */
DesignShape contour_trace(Design *design, Grid field, Box bounds, float tolerance);

/* With this tolerance, tracing a field of -1 and 1 and rasterising it again changes no cell. */
#define CONTOUR_LOSSLESS_TOLERANCE 0.2f

#endif
