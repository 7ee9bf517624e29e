/* A text scene in the flow. Each character blocks its whole cell, which alone would turn a word
 * into a slab, so the characters themselves are drawn, as large as their cells. */
#include "state.h"

#include "slosh/kit/lineart.h"
#include "slosh/text.h"

static const float NARROWEST_OUTLINE = 1.8f; /* columns to a character, for its lines to show */
static const float NARROWEST_LETTER = 0.99f;
static const uint32_t TEXT_COLOR = 0xffaf00, SLAB_COLOR = 0xaf5f00;

Box flow_text_place(Scenery *scenery, const Drawing *drawing, Window window)
{
    const Box world = scenery->world;
    /* Walls hold the fluid, but text stands in it, and needs room all round. */
    const Vec2 margin = drawing->has_walls ? vec2(0.08f, 0.12f) : vec2(0.14f, 0.24f);
    const Box room = {box_point(world, margin), box_point(world, vec2_sub(vec2(1, 1), margin))};
    Box where = drawing_fit(drawing, room, 0.5f), legible;
    /* Letters read best side by side, so text is not stretched by just a little. */
    const float columns = box_size(where).x / box_size(world).x * window.cells.w / drawing->cols;
    if (drawing->has_material && columns < NARROWEST_OUTLINE &&
        drawing_fit_cells(drawing, world, window.cells, 0.5f, &legible))
        where = legible;
    scenery_place(scenery, drawing, where);
    return where;
}

/* One character of the drawing, where it stands in the picture. */
typedef struct {
    const Drawing *drawing;
    int col, row;
    Box cell;
    float radius; /* of its lines */
} Figure;

/* Hard-edged, since a half-covered point would not count as solid. */
static Paint shade_figure(const void *context, const Picture *picture, Vec2 at)
{
    (void)picture;
    const Figure *figure = context;
    const float distance =
        lineart_mark_distance(figure->drawing, figure->col, figure->row, figure->cell, at);
    return distance < figure->radius ? picture_solid(TEXT_COLOR) : (Paint){0};
}

/* Repeats a character in each of the picture's cells whose centre lies in `box`. */
static void tile_letter(Picture *picture, Box box, uint32_t code)
{
    const Size cells = picture->window.cells;
    const Span span = span_touching(picture->shown, cells, box);
    for (int y = span.y0; y < span.y1; y++) {
        for (int x = span.x0; x < span.x1; x++) {
            const Vec2 at = cell_centre(picture->shown, cells, x, y);
            if (box_contains(box, at)) {
                picture_letter(picture, at, code, paint_hex(TEXT_COLOR));
                x += text_width(code) > 1;
            }
        }
    }
}

static void draw_character(Picture *picture, const Drawing *drawing, int col, int row, Box cell)
{
    const uint32_t code = drawing_mark(drawing, col, row).code;
    const float width = box_size(cell).x, columns = width / picture->cell.x;
    if (lineart_has(code) && columns >= NARROWEST_OUTLINE) {
        /* A whole number of columns, so that all lines are equally thick. */
        const float thickness = maxf(floorf(0.42f * columns + 0.4f), 1) * picture->cell.x;
        /* A level line must not slip between two rows of points. */
        const float radius = maxf(thickness, 1.02f * picture->point.y) / 2;
        picture_shade(picture, box_around(cell.lo, cell.hi, width / 2 + radius), shade_figure,
                      &(Figure){drawing, col, row, cell, radius});
    } else if (columns >= NARROWEST_LETTER) {
        tile_letter(picture, cell, code);
    } else {
        picture_fill(picture, cell, picture_solid(SLAB_COLOR));
    }
}

void flow_text_draw(const Flow *flow, Picture *picture, Box panel)
{
    const Drawing *drawing = flow->drawing;
    if (!drawing || !drawing->has_material)
        return;
    const Box where = {box_point(panel, box_unit(flow->world, flow->drawing_box.lo)),
                       box_point(panel, box_unit(flow->world, flow->drawing_box.hi))};
    const Size size = {drawing->cols, drawing->rows};
    const Vec2 half = {box_size(where).x / (2 * size.w), box_size(where).y / (2 * size.h)};
    for (int row = 0; row < size.h; row++) {
        for (int col = 0; col < size.w; col++) {
            const Mark mark = drawing_mark(drawing, col, row);
            const Vec2 in_fluid = cell_centre(flow->drawing_box, size, col, row);
            if (mark.stuff != STUFF_MATERIAL ||
                scenery_under(&flow->scenery, in_fluid) != STUFF_MATERIAL)
                continue;
            const Vec2 at = cell_centre(where, size, col, row);
            draw_character(picture, drawing, col, row,
                           (Box){vec2_sub(at, half), vec2_add(at, half)});
        }
    }
}
