/* A line is a keyword and its words, or more points of the last stroke. Nothing is guessed. */
#include "slosh/saved.h"

#include "saved_words.h"
#include "slosh/cells.h"
#include "slosh/text.h"

#include <string.h>
#include <strings.h>

#define BLANKS " \t"

typedef struct {
    Saved *saved;
    Opening *opening;
    Arena *arena;
    const Mode *only; /* the mode that it must name, if any */
    char *lines;      /* those that are left; NULL after the last */
    char *words;      /* that are left on this one */
    int number, stroke_line;
    bool ended;
    Error *error;
} SavedReader;

static char *next_line(SavedReader *reader)
{
    char *line = strsep(&reader->lines, "\n");
    line += strspn(line, BLANKS);
    for (size_t end = strlen(line); end > 0 && strchr(BLANKS, line[end - 1]);)
        line[--end] = '\0';
    reader->number++;
    return reader->words = line;
}

/* "" when there is none. */
static char *next_word(SavedReader *reader)
{
    char *word = reader->words, *end = word + strcspn(word, BLANKS);
    reader->words = end + strspn(end, BLANKS);
    *end = '\0';
    return word;
}

static bool choose(SavedReader *reader, Table table, const char *kind, int *row)
{
    return table_choose(table, next_word(reader), reader->saved->mode->name, kind, row,
                        reader->error);
}

static bool read_mode(SavedReader *reader)
{
    const char *name = next_word(reader);
    int index;
    if (reader->saved->mode)
        return error_input(reader->error, "the mode is named twice");
    if (reader->only && strcasecmp(name, reader->only->name) != 0)
        return error_input(reader->error, "it is a scene of %.60s, not of %s", name,
                           reader->only->name);
    if (!reader->only && !mode_choose(name, &index, reader->error))
        return false;
    reader->saved->mode = reader->only ? reader->only : mode_at(index);
    return true;
}

static bool read_scene(SavedReader *reader)
{
    const Mode *mode = reader->saved->mode;
    int *scene = &reader->saved->choices.scene;
    if (!mode->file_scene || strcasecmp(reader->words, SAVED_OWN_DRAWING) != 0)
        return choose(reader, TABLE(mode->scenes, mode->scene_count), "scene", scene);
    next_word(reader);
    *scene = SCENE_FILE;
    return true;
}

static bool read_size(SavedReader *reader)
{
    return param_parse_size("the size", next_word(reader), (Size){1, 1},
                            (Size){CELLS_MOST_COLS, CELLS_MOST_ROWS}, &reader->opening->first,
                            reader->error);
}

static bool read_seed(SavedReader *reader)
{
    return param_parse_seed(next_word(reader), &reader->opening->seed, reader->error);
}

static bool read_grid(SavedReader *reader)
{
    const Mode *mode = reader->saved->mode;
    return param_parse_size("the grid", next_word(reader), mode->grid_min, mode->grid_max,
                            &reader->saved->choices.grid, reader->error);
}

static bool read_view(SavedReader *reader)
{
    const Mode *mode = reader->saved->mode;
    return choose(reader, TABLE(mode->views, mode->view_count), "view",
                  &reader->saved->choices.view);
}

static bool read_palette(SavedReader *reader)
{
    Palette palette;
    reader->saved->palette = reader->words;
    reader->words += strlen(reader->words);
    return palette_parse(&palette, reader->saved->palette, reader->error);
}

static bool read_setting(SavedReader *reader)
{
    const Mode *mode = reader->saved->mode;
    Choices *choices = &reader->saved->choices;
    int row;
    if (!choose(reader, TABLE(mode->params, mode->param_count), "parameter", &row))
        return false;
    choices->is_set[row] = true;
    return param_parse(&mode->params[row], next_word(reader), &choices->values[row], reader->error);
}

static bool read_drawing(SavedReader *reader)
{
    Bytes text = {0};
    const int first_line = reader->number;
    bool closed = false;
    while (reader->lines && !closed) {
        const char *line = next_line(reader);
        closed = strcasecmp(line, "end drawing") == 0;
        if (*line && !closed) {
            bytes_add_string(&text, line);
            bytes_add_string(&text, "\n");
        }
    }
    reader->words += strlen(reader->words);
    bytes_add(&text, "", 1);
    Drawing *drawing = ARENA_NEW(reader->arena, Drawing, 1);
    reader->saved->choices.drawing = drawing;
    const bool read = !drawing || text.failed
                          ? error_memory(reader->error)
                          : !closed || drawing_read(drawing, reader->arena, text.at, reader->error);
    bytes_free(&text);
    reader->number = read ? reader->number : first_line;
    return read;
}

/* Two numbers with a `joint` between them. What follows a further joint is left in `word`. */
static bool read_pair(char **word, const char *joint, const Param *range, Vec2 *pair, Error *error)
{
    const char *first = strsep(word, joint), *second = strsep(word, joint);
    double x, y;
    if (!second)
        return error_input(error, "write %s as X%sY, not '%.60s'", range->name, joint, first);
    if (!param_parse(range, first, &x, error) || !param_parse(range, second, &y, error))
        return false;
    *pair = vec2((float)x, (float)y);
    return true;
}

static bool read_points(SavedReader *reader)
{
    static const Param range = {"a point", .min = -SKETCH_FARTHEST, .max = SKETCH_FARTHEST};
    static const char *const reaches[] = SAVED_REACHES;
    Sketch *sketch = &reader->opening->sketch;
    if (sketch->count == 0)
        return error_input(reader->error, "these points follow no stroke");
    while (*reader->words) {
        char *word = next_word(reader);
        SketchPoint point = {0};
        if (!read_pair(&word, ",", &range, &point.at, reader->error))
            return false;
        for (int bit; word; point.reach |= (uint8_t)(1 << bit))
            if (!table_choose(TABLE(reaches, COUNT(reaches)), strsep(&word, ","), "a point", "edge",
                              &bit, reader->error))
                return false;
        sketch_add(sketch, point);
    }
    return !sketch->overflowed ||
           error_input(reader->error, "it is past the limit of %d strokes or %d points",
                       SKETCH_STROKE_LIMIT, SKETCH_POINT_LIMIT);
}

static bool check_last_stroke(SavedReader *reader)
{
    const Sketch *sketch = &reader->opening->sketch;
    if (sketch->count == 0)
        return true;
    const Stroke *stroke = &sketch->strokes[sketch->count - 1];
    const bool two = stroke->shape != SHAPE_FREE && stroke->shape < SHAPES_DRAWN;
    if (two ? stroke->count == 2 : stroke->count > 0)
        return true;
    reader->number = reader->stroke_line;
    return error_input(reader->error, "this stroke needs %s, and has %d",
                       two ? "two points" : "points", stroke->count);
}

static bool read_stroke(SavedReader *reader)
{
    static const Param range = {"a nib", .max = SKETCH_FARTHEST};
    const Mode *mode = reader->saved->mode;
    int row, shape;
    Vec2 nib = {0, 0};
    if (!check_last_stroke(reader) ||
        !choose(reader, TABLE(mode->tools, mode->tool_count), "tool", &row) ||
        !choose(reader, sketch_shape_names(), "shape", &shape))
        return false;
    const Tool *tool = &mode->tools[row];
    const bool described = shape >= SHAPES_DRAWN;
    if (described ? !mode->restore : tool->effect < EFFECT_PLACED)
        return error_input(reader->error, "the tool %s leaves no %s behind", tool->name,
                           described ? table_name(sketch_shape_names(), shape) : "strokes");
    if (!described || reader->words[strcspn(reader->words, "x,")] == 'x') {
        char *word = next_word(reader);
        if (!read_pair(&word, "x", &range, &nib, reader->error))
            return false;
        if (word)
            return error_input(reader->error, "write a nib as XxY");
    }
    reader->stroke_line = reader->number;
    sketch_begin(&reader->opening->sketch, row, (StrokeShape)shape, nib);
    return read_points(reader);
}

static bool read_end(SavedReader *reader)
{
    const Choices *choices = &reader->saved->choices;
    reader->ended = true;
    reader->opening->scene = choices->scene;
    if ((choices->scene == SCENE_FILE) != (choices->drawing != NULL))
        return error_input(reader->error,
                           "'scene " SAVED_OWN_DRAWING "' and a drawing go together");
    return check_last_stroke(reader);
}

/* From a # that stands alone, since one in a palette begins a colour. */
static void cut_comment(char *line)
{
    for (char *mark = line; (mark = strchr(mark, '#')); mark++) {
        if (mark == line || !strchr(BLANKS, mark[-1]) || !strchr(BLANKS, mark[1]))
            continue;
        while (mark > line && strchr(BLANKS, mark[-1]))
            mark--;
        *mark = '\0';
        return;
    }
}

static bool read_line(SavedReader *reader, char *line)
{
    static const struct {
        const char *name;
        bool (*read)(SavedReader *reader);
    } keywords[] = {{"mode", read_mode},       {"scene", read_scene}, {"size", read_size},
                    {"seed", read_seed},       {"grid", read_grid},   {"view", read_view},
                    {"palette", read_palette}, {"set", read_setting}, {"drawing", read_drawing},
                    {"stroke", read_stroke},   {"end", read_end}};
    int row;
    cut_comment(line);
    if (*line == '\0' || *line == '#')
        return true;
    if (strchr("0123456789+-.", *line))
        return read_points(reader);
    if (!table_choose(TABLE(keywords, COUNT(keywords)), next_word(reader), "a saved scene", "line",
                      &row, reader->error))
        return false;
    if (!reader->saved->mode && keywords[row].read != read_mode)
        return error_input(reader->error, "the mode has to be named first");
    return keywords[row].read(reader) &&
           (!*reader->words ||
            error_input(reader->error, "'%.60s' is too much for this line", reader->words));
}

static bool read_header(SavedReader *reader)
{
    static const Param range = {"the version", .min = 1, .max = 1e6, .kind = PARAM_WHOLE};
    const char *line = next_line(reader);
    while (reader->lines && !*line)
        line = next_line(reader);
    if (strncasecmp(line, SAVED_HEADER, strlen(SAVED_HEADER)) != 0)
        return error_input(reader->error, "a saved scene begins with '" SAVED_HEADER " %d'",
                           SAVED_VERSION);
    line += strlen(SAVED_HEADER);
    double version;
    if (!param_parse(&range, line + strspn(line, BLANKS), &version, reader->error))
        return false;
    return version <= SAVED_VERSION ||
           error_input(reader->error,
                       "it is in version %g of the format, from a newer slosh; this "
                       "one reads up to %d",
                       version, SAVED_VERSION);
}

/* Looked for first, since whatever line the cut fell in would give a less helpful message. */
static bool has_end(const char *text)
{
    for (const char *line = text; line; line = strchr(line, '\n')) {
        line += strspn(line, BLANKS "\n");
        if (strncasecmp(line, "end", 3) == 0 && strchr("\n", line[3 + strspn(line + 3, BLANKS)]))
            return true;
    }
    return false;
}

bool saved_parse(Saved *saved, Arena *arena, const char *text, const Mode *mode, Error *error)
{
    const Sketch sketch = sketch_create(arena);
    Opening *opening = ARENA_NEW(arena, Opening, 1);
    const size_t size = strlen(text) + 1;
    char *copy = ARENA_NEW(arena, char, size);
    if (arena->failed)
        return error_memory(error);
    *opening = (Opening){.first = {80, 24}, .seed = 1, .sketch = sketch};
    *saved = (Saved){.opening = opening, .choices.opening = opening};
    SavedReader reader = {saved, opening, arena, mode, memcpy(copy, text, size), .error = error};
    const bool whole = has_end(text);
    bool read = read_header(&reader);
    while (read && reader.lines && !reader.ended) {
        char *line = next_line(&reader);
        read = !whole || read_line(&reader, line);
    }
    if (read && !reader.ended)
        read = error_input(error, "the saved scene is cut short; its last line would be 'end'");
    while (read && reader.lines) /* a mail's signature may follow, but no more of the scene */
        if (strncasecmp(next_line(&reader), "stroke ", strlen("stroke ")) == 0)
            read = error_input(error, "this stroke comes after the line 'end'");
    return read || error_prefix(error, "%d: ", reader.number);
}
