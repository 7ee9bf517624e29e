/* A line graph with labelled axes, which is drawn over a picture. */
#ifndef SLOSH_RENDER_PLOT_H
#define SLOSH_RENDER_PLOT_H

#include "slosh/render/picture.h"

enum { PLOT_MAX_CURVES = 2, PLOT_MAX_POINTS = 1202 };

typedef struct {
    char title[96];
    const char *unit; /* optional: a compact plot has no titles, and puts this after the numbers */
    float lo, hi;     /* the vertical axis is widened to round numbers */
} PlotAxis;

typedef struct {
    char label[16]; /* written at the right of the plot, at the height `label_y` */
    float label_y;
    Rgb color;
    int point_count;
    Vec2 points[PLOT_MAX_POINTS]; /* a y that is not finite leaves a gap */
} PlotCurve;

typedef struct {
    PlotAxis x, y;
    PlotCurve curves[PLOT_MAX_CURVES];
    int curve_count;
    bool marks_points; /* each point is a measurement of its own, and gets a dot */
    bool has_cursor;   /* a vertical line runs from the horizontal axis to `cursor` */
    Vec2 cursor;
    const char *hint; /* optional: a plot that is not compact shows it at the top */
} Plot;

static inline void plot_add_point(PlotCurve *curve, float x, float y)
{
    if (curve->point_count < PLOT_MAX_POINTS)
        curve->points[curve->point_count++] = vec2(x, y);
}

/* Sets the vertical axis to the range of the curves. */
void plot_fit_vertical_axis(Plot *plot);
/* Clears some character cells, whose rows count from the bottom, and draws the plot in them. The
 * title of the horizontal axis is at the right of the last row, and the rest of that row is free.
 */
void plot_draw(Picture *picture, CellRange cells, const Plot *plot, bool is_compact);

#endif
