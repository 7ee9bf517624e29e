/* Lays out and draws a Plot. Columns and rows are character cells, from the picture's bottom left.
 * The ticks of the vertical axis fall on the middles of rows, so each number is at its true height.
 */
#include "slosh/render/plot.h"

#include "slosh/base/text.h"
#include "slosh/render/axis.h"

#include <string.h>

enum { AXIS_COLOR = 0x808080 }; /* can be read on black and on white */
enum { MIN_PLOT_COLS = 8, MIN_PLOT_ROWS = 3 };
/* These widths do not follow the text, so that the plot does not shift as its numbers change. */
enum { COMPACT_NUMBER_COLS = 4, NUMBER_COLS = 6, COMPACT_LABEL_COLS = 4, LABEL_COLS = 9 };
enum { COMPACT_TICK_SPACING_COLS = 4, TICK_SPACING_COLS = 7 };
static const float OVERSHOOT_ROWS = 0.42f; /* how far a curve may pass the ends of the axis */
static const float POINT_RADIUS_ROWS = 0.2f;
/* A smaller range, relative to the values, would only magnify their rounding errors. */
static const float MIN_RELATIVE_RANGE = 1e-3f, MIN_RANGE = 1e-9f;

typedef struct {
    Picture *picture;
    CellRange cells; /* with the titles and numbers */
    CellRange area;  /* the cells that the curves cross */
    Box values;      /* at the middles of the area's corner cells */
    AxisTicks x_ticks, y_ticks;
    int rows_per_tick;
} PlotLayout;

void plot_fit_vertical_axis(Plot *plot)
{
    float lo = INFINITY, hi = -INFINITY;
    for (const PlotCurve *curve = plot->curves; curve < plot->curves + plot->curve_count; curve++) {
        for (int i = 0; i < curve->point_count; i++) {
            lo = isfinite(curve->points[i].y) ? minf(lo, curve->points[i].y) : lo;
            hi = isfinite(curve->points[i].y) ? maxf(hi, curve->points[i].y) : hi;
        }
    }
    const float magnitude = maxf(fabsf(lo), fabsf(hi));
    if (lo > hi || magnitude < MIN_RANGE) {
        plot->y.lo = 0;
        plot->y.hi = 1;
        return;
    }
    const float margin = maxf(MIN_RELATIVE_RANGE * magnitude - (hi - lo), 0) / 2;
    plot->y.lo = lo - margin;
    plot->y.hi = hi + margin;
}

/* Returns false if the cells are too few. */
static bool lay_out(PlotLayout *layout, const Plot *plot, bool is_compact)
{
    const CellRange cells = layout->cells;
    const int title_rows = is_compact ? 0 : 1;
    CellRange area = {.y0 = cells.y0 + 1 + title_rows, .y1 = cells.y1 - title_rows};
    const int row_steps = area.y1 - area.y0 - 1;
    if (row_steps + 1 < MIN_PLOT_ROWS)
        return false;
    const int max_intervals = row_steps < 6 ? row_steps : row_steps / 2;
    const AxisTicks ticks = axis_ticks_around(plot->y.lo, plot->y.hi, max_intervals);
    int number_cols = is_compact ? COMPACT_NUMBER_COLS : NUMBER_COLS;
    for (int i = 0; i < ticks.count; i++)
        number_cols = max_int(number_cols, (int)strlen(axis_tick_label(ticks, i).text));
    area.x0 = cells.x0 + number_cols + 1;
    area.x1 = cells.x1 - (is_compact ? COMPACT_LABEL_COLS : LABEL_COLS) - 1;
    const int col_steps = area.x1 - area.x0 - 1;
    if (col_steps < MIN_PLOT_COLS)
        return false;
    const int tick_spacing = is_compact ? COMPACT_TICK_SPACING_COLS : TICK_SPACING_COLS;
    const double bottom = axis_tick_value(ticks, 0);
    layout->area = area;
    layout->y_ticks = ticks;
    layout->x_ticks = axis_ticks_within(plot->x.lo, plot->x.hi,
                                        (plot->x.hi - plot->x.lo) * tick_spacing / col_steps);
    layout->rows_per_tick = max_int(row_steps / max_int(ticks.count - 1, 1), 1);
    layout->values =
        (Box){{plot->x.lo, (float)bottom},
              {plot->x.hi, (float)(bottom + ticks.step * row_steps / layout->rows_per_tick)}};
    return true;
}

/* Returns where a value is plotted, in columns and rows. A whole number is the middle of a cell. */
static Vec2 to_cells(const PlotLayout *layout, Vec2 value)
{
    const CellRange area = layout->area;
    const Vec2 fraction = box_fraction(layout->values, value);
    return vec2(lerp(area.x0, area.x1 - 1, saturate(fraction.x)),
                clampf(lerp(area.y0, area.y1 - 1, fraction.y), area.y0 - OVERSHOOT_ROWS,
                       area.y1 - 1 + OVERSHOOT_ROWS));
}

static Vec2 to_world(const PlotLayout *layout, Vec2 value)
{
    const Vec2 cell = to_cells(layout, value);
    return picture_cell_centre(layout->picture, cell.x, cell.y);
}

static void draw_text(const PlotLayout *layout, int col, int row, const char *text, Rgb color)
{
    picture_draw_label(layout->picture, picture_cell_centre(layout->picture, col, row), text,
                       paint_hex(color));
}

/* A title that is too long ends at its last word that fits. */
static void draw_title(const PlotLayout *layout, int col, int row, const char *title)
{
    int length = (int)strlen(title);
    if (length > layout->cells.x1 - col)
        for (length = layout->cells.x1 - col; length > 0 && title[length] != ' ';)
            length--;
    char text[sizeof((PlotAxis *)0)->title] = "";
    text_append(text, sizeof text, "%.*s", length, title);
    draw_text(layout, col, row, text, AXIS_COLOR);
}

static void draw_axes(const PlotLayout *layout, const Plot *plot, bool is_compact)
{
    const CellRange area = layout->area;
    const Box values = layout->values;
    const Paint paint = paint_hex(AXIS_COLOR);
    for (int i = 0; i < layout->y_ticks.count; i++) {
        const AxisLabel label = axis_tick_label(layout->y_ticks, i);
        const int row = area.y0 + i * layout->rows_per_tick;
        draw_text(layout, area.x0 - 1 - (int)strlen(label.text), row, label.text, AXIS_COLOR);
        /* Zero has a dotted line. */
        for (int col = area.x0; axis_tick_value(layout->y_ticks, i) == 0 && col < area.x1; col++)
            picture_draw_plot_dot(layout->picture, picture_cell_centre(layout->picture, col, row),
                                  /* radius */ 0, paint);
    }
    for (int i = 0; i < layout->x_ticks.count; i++) {
        AxisLabel label = axis_tick_label(layout->x_ticks, i);
        const float x = (float)axis_tick_value(layout->x_ticks, i);
        const int col = (int)lroundf(to_cells(layout, vec2(x, 0)).x) - (int)strlen(label.text) / 2;
        if (is_compact && plot->x.unit && i == layout->x_ticks.count - 1)
            text_append(label.text, sizeof label, " %s", plot->x.unit);
        draw_text(layout, col, area.y0 - 1, label.text, AXIS_COLOR);
    }
    if (is_compact)
        return;
    const Vec2 origin = to_world(layout, values.lo);
    picture_draw_plot_line(layout->picture, origin,
                           to_world(layout, vec2(values.lo.x, values.hi.y)), paint);
    picture_draw_plot_line(layout->picture, origin,
                           to_world(layout, vec2(values.hi.x, values.lo.y)), paint);
    draw_title(layout, layout->cells.x0 + 1, area.y1, plot->y.title);
    draw_title(layout, max_int(layout->cells.x1 - 1 - (int)strlen(plot->x.title), layout->cells.x0),
               layout->cells.y0, plot->x.title);
    if (plot->hint)
        draw_title(layout, area.x0 + 2, area.y1 - 1, plot->hint);
}

static void draw_curve(const PlotLayout *layout, const PlotCurve *curve, bool marks_points)
{
    Picture *picture = layout->picture;
    const Paint paint = paint_hex(curve->color);
    for (int i = 0; i < curve->point_count; i++) {
        if (!isfinite(curve->points[i].y))
            continue;
        const Vec2 point = to_world(layout, curve->points[i]);
        if (i > 0 && isfinite(curve->points[i - 1].y))
            picture_draw_plot_line(picture, to_world(layout, curve->points[i - 1]), point, paint);
        if (marks_points)
            picture_draw_plot_dot(picture, point, POINT_RADIUS_ROWS * picture->cell_size.y, paint);
    }
}

/* Each curve's label gets a row of its own. */
static void draw_curve_labels(const PlotLayout *layout, const Plot *plot)
{
    _Static_assert(PLOT_MAX_CURVES == 2, "the labels are kept apart as a pair");
    int rows[PLOT_MAX_CURVES] = {0};
    for (int i = 0; i < plot->curve_count; i++)
        rows[i] = (int)lroundf(to_cells(layout, vec2(0, plot->curves[i].label_y)).y);
    if (plot->curve_count == 2 && rows[0] == rows[1]) {
        const int upper = plot->curves[1].label_y > plot->curves[0].label_y;
        if (rows[upper] + 1 < layout->area.y1)
            rows[upper]++;
        else
            rows[!upper]--;
    }
    for (int i = 0; i < plot->curve_count; i++)
        draw_text(layout, layout->area.x1 + 1, rows[i], plot->curves[i].label,
                  plot->curves[i].color);
}

void plot_draw(Picture *picture, CellRange cells, const Plot *plot, bool is_compact)
{
    PlotLayout layout = {picture, cells};
    picture_clear_cells(picture, cells);
    if (!lay_out(&layout, plot, is_compact)) {
        draw_title(&layout, cells.x0, cells.y1 - 1, "too small for a graph");
        return;
    }
    draw_axes(&layout, plot, is_compact);
    if (plot->has_cursor)
        picture_draw_plot_line(picture, to_world(&layout, vec2(plot->cursor.x, 0)),
                               to_world(&layout, plot->cursor), paint_hex(AXIS_COLOR));
    for (int i = 0; i < plot->curve_count; i++)
        draw_curve(&layout, &plot->curves[i], plot->marks_points);
    draw_curve_labels(&layout, plot);
}
