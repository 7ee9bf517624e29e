/* Each character is one path through pairs of digits: 0 to 8 across its cell, and up it. */
#include "slosh/kit/lineart.h"

#include "slosh/table.h"

static const char *const paths[128] = {
    ['|'] = "4048",     ['_'] = "0080",     ['-'] = "0484",       ['/'] = "0088",
    ['\\'] = "0880",    ['('] = "80434588", [')'] = "00434508",   ['<'] = "802488",
    ['>'] = "006408",   ['V'] = "084088",   ['\''] = "4846",      ['`'] = "3866",
    [','] = "4230",     ['.'] = "4041",     ['+'] = "0484444048", ['='] = "0484",
    ['['] = "80404888", [']'] = "00404808", ['~'] = "0484",       ['^'] = "044884",
    ['"'] = "0787",     ['!'] = "4048",
};

bool lineart_has(uint32_t code)
{
    return code < COUNT(paths) && paths[code];
}

bool lineart_suits(const Drawing *drawing)
{
    int uses[COUNT(paths)] = {0}, material = 0, lines = 0, commonest = 0;
    for (int i = 0; i < drawing->cols * drawing->rows; i++) {
        const Mark mark = drawing->marks[i];
        material += mark.stuff == STUFF_MATERIAL;
        if (lineart_has(mark.code)) {
            lines++;
            commonest = max_int(commonest, ++uses[mark.code]);
        }
    }
    return !drawing->has_walls && 2 * lines > material && 10 * commonest < 9 * lines;
}

/* Whether an upright ends level with the foot of this row. */
static bool has_post(const Drawing *drawing, int col, int row)
{
    return col >= 0 && col < drawing->cols &&
           (drawing_mark(drawing, col, row).code == '|' ||
            (row > 0 && drawing_mark(drawing, col, row - 1).code == '|'));
}

static Vec2 path_point(Box cell, const char *digits)
{
    return box_point(cell, vec2((digits[0] - '0') / 8.0f, (digits[1] - '0') / 8.0f));
}

float lineart_mark_distance(const Drawing *drawing, int col, int row, Box cell, Vec2 at)
{
    const uint32_t code = drawing_mark(drawing, col, row).code;
    if (!lineart_has(code))
        return INFINITY;
    if (code == '_') { /* it reaches on to an upright, to close the corner */
        const float half = box_size(cell).x / 2;
        cell.lo.x -= has_post(drawing, col - 1, row) ? half : 0;
        cell.hi.x += has_post(drawing, col + 1, row) ? half : 0;
    }
    float nearest = INFINITY;
    for (const char *digits = paths[code]; digits[2]; digits += 2)
        nearest = minf(
            nearest, segment_distance(at, path_point(cell, digits), path_point(cell, digits + 2)));
    return nearest;
}

float lineart_distance(const Drawing *drawing, Box where, Vec2 at)
{
    const Box page = box_sized(drawing->cols, 2 * drawing->rows);
    at = box_point(page, box_unit(where, at));
    const Span near =
        span_touching(page, (Size){drawing->cols, drawing->rows}, box_around(at, at, 1));
    float nearest = INFINITY;
    for (int row = near.y0; row < near.y1; row++) {
        for (int col = near.x0; col < near.x1; col++) {
            const Mark mark = drawing_mark(drawing, col, row);
            const Box cell = {{col, 2 * row}, {col + 1, 2 * row + 2}};
            if (mark.stuff != STUFF_MATERIAL)
                continue;
            if (!lineart_has(mark.code) && box_contains(cell, at))
                return 0;
            nearest = minf(nearest, lineart_mark_distance(drawing, col, row, cell, at));
        }
    }
    return nearest;
}
