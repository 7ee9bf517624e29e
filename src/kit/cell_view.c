/* Draws a solver's grid cell by cell, with numbers, marks and the arrows of forces. A "cell" here
 * is one of the solver's, and a "character" is a cell of the terminal. */
#include "slosh/kit/cell_view.h"

#include <stdio.h>
#include <string.h>

/* Cells at least this many characters wide alternate in shade, so that equal ones look separate. */
static const float MIN_COLS_FOR_CHECKS = 1.9f;
static const Paint CHECK_PAINT = {0.07f, 0.07f, 0.07f, .alpha = 0.14f};
static const float ROUNDING_ALLOWANCE = 0.01f; /* of a character */
/* A character belongs to the cell that has this point of it. Just off its middle, there are no
 * ties. */
static const Vec2 CHAR_SAMPLE = {0.51f, 0.51f};
static const float MIN_LUMA_FOR_DARK_TEXT = 0.5f, MIN_ALPHA_BEHIND_TEXT = 0.4f;
enum { DARK_TEXT_COLOR = 0x000000, LIGHT_TEXT_COLOR = 0xffffff, DIM_TEXT_COLOR = 0x9e9e9e };

static const float MIN_LONGEST_ARROW_ROWS = 2.5f, MIN_ARROW_ROWS = 0.4f;
static const float ARROWHEAD_ROWS = 0.55f, ARROWHEAD_ANGLE = 0.55f; /* radians from the shaft */

CellMark cell_view_locate(Box bounds, Size size, Vec2 point)
{
    const Vec2 fraction = box_fraction(bounds, box_clamp(bounds, point));
    return (CellMark){min_int((int)(fraction.x * size.w), size.w - 1),
                      min_int((int)(fraction.y * size.h), size.h - 1)};
}

bool cell_view_has_backgrounds(const Picture *picture)
{
    return picture->style_fills_areas && picture->color_depth != DEPTH_MONO;
}

int cell_view_fitting_decimals(const Picture *picture, float width, int whole_cols,
                               int max_decimals)
{
    const int spare_cols =
        (int)(width / picture->cell_size.x + ROUNDING_ALLOWANCE) - 1 - whole_cols;
    return spare_cols < 0 ? -1 : clamp_int(spare_cols - 1, 0, max_decimals); /* 1 for the point */
}

static Paint text_paint(const Picture *picture, Paint cell_paint)
{
    if (cell_paint.alpha < MIN_ALPHA_BEHIND_TEXT)
        return paint_hex(DIM_TEXT_COLOR);
    if (!cell_view_has_backgrounds(picture))
        return cell_paint;
    return paint_hex(paint_luma(cell_paint.r, cell_paint.g, cell_paint.b) > MIN_LUMA_FOR_DARK_TEXT
                         ? DARK_TEXT_COLOR
                         : LIGHT_TEXT_COLOR);
}

/* Text that would be cut by the window's edge is left out, since it could be misread. */
void cell_view_write(Picture *picture, Vec2 centre, const char *text, Paint cell_paint)
{
    const int length = (int)strlen(text);
    const float half_width = length * picture->cell_size.x / 2;
    if (centre.x - half_width < picture->visible.lo.x ||
        centre.x + half_width > picture->visible.hi.x)
        return;
    for (int i = 0; i < length; i++) {
        const float x =
            centre.x - half_width + (i + 0.5f + ROUNDING_ALLOWANCE) * picture->cell_size.x;
        picture_draw_char(picture, vec2(x, centre.y), (unsigned char)text[i],
                          text_paint(picture, cell_paint));
    }
}

void cell_view_write_number(Picture *picture, Vec2 centre, double value, int decimals,
                            Paint cell_paint)
{
    char text[24];
    (void)snprintf(text, sizeof text, "%.*f", decimals, value);
    const bool is_negative_zero = text[0] == '-' && !text[strspn(text, "-0.")];
    cell_view_write(picture, centre, text + is_negative_zero, cell_paint);
}

typedef struct {
    const CellGrid *grid;
    Vec2 cell_chars; /* a cell's width and height, in characters */
} GridShading;

static Paint paint_of_cell(const GridShading *shading, const Picture *picture, int x, int y)
{
    const CellGrid *grid = shading->grid;
    for (int i = 0; i < grid->mark_count; i++)
        if (grid->marks[i].x == x && grid->marks[i].y == y)
            return paint_hex(i == 0 ? INSPECTED_COLOR : NEIGHBOUR_COLOR);
    const Paint paint = grid->paint(grid->context, picture, x, y);
    const bool is_shaded = shading->cell_chars.x >= MIN_COLS_FOR_CHECKS && (x + y) % 2 != 0 &&
                           cell_view_has_backgrounds(picture);
    return is_shaded ? paint_over(CHECK_PAINT, paint) : paint;
}

/* A cell that is at least as large as a character gets whole characters, so its edges are sharp. */
static Paint shade_cells(const void *context, const Picture *picture, Vec2 point)
{
    const GridShading *shading = context;
    if (shading->cell_chars.y >= 1)
        point = box_point(picture_cell_at(picture, point), CHAR_SAMPLE);
    const CellMark cell =
        cell_view_locate(shading->grid->bounds, grid_size(shading->grid->values), point);
    return paint_of_cell(shading, picture, cell.x, cell.y);
}

/* Returns the middle of the whole characters that a cell has, moved up to the middle of a row. */
static Vec2 text_centre(const Picture *picture, const CellGrid *grid, int x, int y)
{
    const Box cell = cell_box(grid->bounds, grid_size(grid->values), x, y);
    const Vec2 half = vec2_scale(picture->cell_size, 0.5f);
    const Vec2 offset = {(1 - CHAR_SAMPLE.x) * picture->cell_size.x,
                         (1 - CHAR_SAMPLE.y) * picture->cell_size.y};
    const Box chars = {picture_cell_at(picture, vec2_add(cell.lo, offset)).lo,
                       picture_cell_at(picture, vec2_add(cell.hi, offset)).lo};
    const Vec2 middle = box_point(chars, vec2(0.5f, 0.5f));
    return vec2(middle.x,
                picture_cell_at(picture, vec2(middle.x, middle.y - half.y / 2)).lo.y + half.y);
}

/* Returns the columns that the widest number has before its point. */
static int count_whole_cols(const Picture *picture)
{
    const Legend scale = picture->legend;
    return snprintf(NULL, 0, "%.0f", maxf(fabsf(scale.lo), fabsf(scale.hi))) + (scale.lo < 0);
}

static void write_numbers(Picture *picture, const GridShading *shading, int decimals)
{
    const CellGrid *grid = shading->grid;
    const CellRange shown =
        picture_visible_cells(picture, grid->bounds, grid_size(grid->values), /* margin */ 0);
    for (int y = shown.y0; y < shown.y1; y++)
        for (int x = shown.x0; x < shown.x1; x++)
            cell_view_write_number(picture, text_centre(picture, grid, x, y),
                                   grid_row(grid->values, y)[x], decimals,
                                   paint_of_cell(shading, picture, x, y));
}

/* A label goes above the cell's number. Where cells are smaller than characters, only the inspected
 * one has a label. */
static void write_labels(Picture *picture, const GridShading *shading, bool has_numbers)
{
    const CellGrid *grid = shading->grid;
    if (shading->cell_chars.y < 1) {
        const Vec2 point = box_clamp(grid->bounds, picture->inspection.point);
        picture_fill(picture, picture_cell_at(picture, point), paint_hex(INSPECTED_COLOR));
        picture_draw_char(picture, point, '+', text_paint(picture, paint_hex(INSPECTED_COLOR)));
        return;
    }
    if (has_numbers && shading->cell_chars.y < 2)
        return;
    for (const CellMark *mark = grid->marks; mark < grid->marks + grid->mark_count; mark++) {
        if (mark->x < 0 || mark->x >= grid->values.w || mark->y < 0 || mark->y >= grid->values.h)
            continue;
        Vec2 centre = text_centre(picture, grid, mark->x, mark->y);
        centre.y += has_numbers ? picture->cell_size.y : 0;
        cell_view_write(picture, centre, mark->label,
                        paint_of_cell(shading, picture, mark->x, mark->y));
    }
}

void cell_view_draw_grid(Picture *picture, const CellGrid *grid)
{
    const Vec2 cell_size = box_size(cell_box(grid->bounds, grid_size(grid->values), 0, 0));
    const GridShading shading = {grid,
                                 {cell_size.x / picture->cell_size.x + ROUNDING_ALLOWANCE,
                                  cell_size.y / picture->cell_size.y + ROUNDING_ALLOWANCE}};
    const int decimals = cell_view_fitting_decimals(picture, cell_size.x, count_whole_cols(picture),
                                                    grid->max_decimals);
    const bool has_numbers = decimals >= grid->min_decimals && shading.cell_chars.y >= 1;
    if (!has_numbers || cell_view_has_backgrounds(picture))
        picture_shade(picture, grid->bounds, shade_cells, &shading);
    if (has_numbers)
        write_numbers(picture, &shading, decimals);
    write_labels(picture, &shading, has_numbers);
}

void cell_view_draw_forces(Picture *picture, const ForceArrow *arrows, int count, float length)
{
    const float row = picture->cell_size.y;
    float largest = 0;
    for (int i = 0; i < count; i++)
        largest = maxf(largest, vec2_length(arrows[i].force));
    for (int i = 0; i < count && largest > 0; i++) {
        const Vec2 shaft =
            vec2_scale(arrows[i].force, maxf(length, MIN_LONGEST_ARROW_ROWS * row) / largest);
        const float shaft_length = vec2_length(shaft);
        if (!(shaft_length >= MIN_ARROW_ROWS * row))
            continue;
        const Vec2 tip = vec2_add(arrows[i].origin, shaft),
                   back = vec2_scale(shaft, -minf(ARROWHEAD_ROWS * row / shaft_length, 0.5f));
        const Paint paint = paint_hex(arrows[i].color);
        picture_draw_plot_line(picture, arrows[i].origin, tip, paint);
        for (int side = -1; side <= 1; side += 2)
            picture_draw_plot_line(picture, tip,
                                   vec2_add(tip, vec2_rotate(back, side * ARROWHEAD_ANGLE)), paint);
    }
}
