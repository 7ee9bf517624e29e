/* Lays text out as a terminal would show it, less its escape sequences. */
#include "slosh/drawing.h"

#include "slosh/text.h"

#include <limits.h>
#include <string.h>

enum { ESCAPE = 0x1b, TAB_STOP = 8 };

/* Walks the text one visible character at a time. */
typedef struct {
    const char *next;
    int col, line; /* of the next character, from the top left */
} Reader;

typedef struct {
    uint32_t code;
    int col, line, width;
} Placed;

static const char *skip_range(const char *text, char lo, char hi)
{
    while (*text >= lo && *text <= hi)
        text++;
    return text;
}

/* `text` is just past an ESC. An unfinished sequence ends with its line. */
static const char *skip_escape(const char *text)
{
    if (*text && strchr("]PX^_", *text)) {
        text += strcspn(text, "\a\033\n");
        return text + (*text == '\a');
    }
    text = *text == '[' ? skip_range(text + 1, ' ', '?') : skip_range(text, ' ', '/');
    return text + (*text >= '0' && *text <= '~');
}

static bool is_blank(uint32_t code)
{
    return code == ' ' || code == 0xa0 || code == 0x1680 || (code >= 0x2000 && code <= 0x200a) ||
           code == 0x202f || code == 0x205f || code == 0x2800 || code == 0x3000;
}

static bool read_visible(Reader *reader, Placed *placed)
{
    while (*reader->next) {
        const uint32_t code = text_take(&reader->next);
        if (code == ESCAPE) {
            reader->next = skip_escape(reader->next);
        } else if (code == '\n') {
            reader->line++;
            reader->col = 0;
        } else if (code == '\t') {
            reader->col += TAB_STOP - reader->col % TAB_STOP;
        } else if (code == '\b') { /* man and figlet overstrike for bold */
            reader->col = max_int(reader->col - 1, 0);
        } else {
            *placed = (Placed){code, reader->col, reader->line, text_width(code)};
            reader->col += placed->width;
            if (placed->width > 0 && !is_blank(code))
                return true;
        }
    }
    return false;
}

static bool is_wall(uint32_t code, const char *walls)
{
    while (*walls)
        if (text_take(&walls) == code)
            return true;
    return false;
}

/* The columns and lines that hold something visible. */
static bool measure(const char *text, Span *used, Error *error)
{
    Reader reader = {text, 0, 0};
    *used = (Span){INT_MAX, INT_MAX, 0, 0};
    for (Placed placed; read_visible(&reader, &placed);) {
        *used = (Span){min_int(used->x0, placed.col), min_int(used->y0, placed.line),
                       max_int(used->x1, placed.col + placed.width), placed.line + 1};
        if (used->x1 > DRAWING_SIDE_LIMIT)
            return error_input(error, "line %d is wider than the limit of %d columns", used->y1,
                               DRAWING_SIDE_LIMIT);
        if (used->y1 > DRAWING_SIDE_LIMIT)
            return error_input(error, "the drawing is taller than the limit of %d rows",
                               DRAWING_SIDE_LIMIT);
    }
    return used->x1 > 0 || error_input(error, "the drawing is empty; it needs a visible character");
}

bool drawing_parse(Drawing *drawing, Arena *arena, const char *text, const char *walls,
                   Error *error)
{
    Span used;
    if (!measure(text, &used, error))
        return false;
    *drawing = (Drawing){.cols = used.x1 - used.x0, .rows = used.y1 - used.y0};
    const int count = drawing->cols * drawing->rows;
    drawing->marks = ARENA_NEW(arena, Mark, count);
    if (!drawing->marks)
        return error_memory(error);

    Reader reader = {text, 0, 0};
    for (Placed placed; read_visible(&reader, &placed);) {
        const Stuff stuff = is_wall(placed.code, walls) ? STUFF_WALL : STUFF_MATERIAL;
        Mark *row = &drawing->marks[(used.y1 - 1 - placed.line) * drawing->cols];
        for (int half = 0; half < placed.width; half++)
            row[placed.col - used.x0 + half] = (Mark){half == 0 ? placed.code : 0, stuff};
        drawing->has_walls |= stuff == STUFF_WALL;
        drawing->has_material |= stuff == STUFF_MATERIAL;
    }
    return true;
}

Box drawing_fit(const Drawing *drawing, Box room, float lift)
{
    const Vec2 space = box_size(room), shape = vec2(drawing->cols, 2.0f * drawing->rows);
    const Vec2 size = vec2_scale(shape, minf(space.x / shape.x, space.y / shape.y));
    const Vec2 lo = vec2_add(room.lo, vec2((space.x - size.x) / 2, (space.y - size.y) * lift));
    return (Box){lo, vec2_add(lo, size)};
}

bool drawing_fit_cells(const Drawing *drawing, Box world, Size cells, float lift, Box *where)
{
    if (drawing->cols > cells.w || drawing->rows > cells.h)
        return false;
    const int col = (cells.w - drawing->cols) / 2, row = (int)((cells.h - drawing->rows) * lift);
    where->lo = box_point(world, vec2((float)col / cells.w, (float)row / cells.h));
    where->hi = box_point(world, vec2((float)(col + drawing->cols) / cells.w,
                                      (float)(row + drawing->rows) / cells.h));
    return true;
}
