/* Reads a saved scene in one pass. Each line is a keyword and its arguments, or more points of the
 * previous shape. This file reads the lines that describe the scene and its settings, and
 * saved_entries.c reads those of the design (strokes, bodies, joints and so on), and saved_puzzle.c
 * those of a puzzle. slosh(5) describes the format. The scene SCENE_USER_ARTWORK is an artwork that
 * the file itself includes. The file calls that artwork a "drawing". */
#include "saved_syntax.h"

#include "slosh/formats/artwork_io.h"

#include <strings.h>

static const Size DEFAULT_WINDOW = {80, 24}; /* in character cells */
enum { DEFAULT_SEED = 1 };
/* A world may be this many times the stage's width and height. The widest grid that a user can
 * choose is 26 stages wide, and the tallest 43 high. */
enum { MAX_WORLD_SIZE_IN_STAGES = 50 };

/* Makes the next line current, trims its blanks, and returns it. */
static char *next_line(SceneReader *reader)
{
    char *line = strsep(&reader->remaining_lines, "\n");
    line += strspn(line, BLANKS);
    for (size_t end = strlen(line); end > 0 && strchr(BLANKS, line[end - 1]);)
        line[--end] = '\0';
    reader->line++;
    return reader->remaining_words = line;
}

static bool read_mode(SceneReader *reader)
{
    const char *name = reader_next_word(reader);
    const Mode *required = reader->lookup.required_mode;
    if (reader->saved->mode)
        return error_bad_input(reader->error, "the mode is named twice");
    if (required && strcasecmp(name, required->name) != 0)
        return error_bad_input(reader->error, "it is a scene of %.60s, not of %s", name,
                               required->name);
    reader->saved->mode = required ? required : reader->lookup.find(name, reader->error);
    if (!reader->saved->mode || !entries_begin(reader))
        return false;
    reader->saved->design.header = (DesignHeader){.window = DEFAULT_WINDOW, .seed = DEFAULT_SEED};
    return true;
}

static bool read_scene(SceneReader *reader)
{
    const Mode *mode = reader->saved->mode;
    int *scene = &reader->saved->choices.scene;
    if (!mode->user_artwork_scene || strcasecmp(reader->remaining_words, SAVED_ARTWORK_SCENE) != 0)
        return reader_lookup_word(reader, TABLE(mode->scenes, mode->scene_count), "scene", scene);
    reader_next_word(reader);
    *scene = SCENE_USER_ARTWORK;
    return true;
}

static DesignHeader *header_of(const SceneReader *reader)
{
    return &reader->saved->design.header;
}

static bool read_window(SceneReader *reader, const char *name, Size *window)
{
    return param_parse_size(name, reader_next_word(reader), (Size){1, 1},
                            (Size){CELLS_MAX_COLS, CELLS_MAX_ROWS}, window, reader->error);
}

static bool read_current_window(SceneReader *reader)
{
    return read_window(reader, "the size", &header_of(reader)->window);
}

/* Reads the size that the window had when the scene began, which shapes a maze, for example. */
static bool read_initial_window(SceneReader *reader)
{
    return read_window(reader, "the layout", &header_of(reader)->initial_window);
}

/* Reads the window's width over its height, as it appeared on the screen. */
static bool read_aspect(SceneReader *reader)
{
    static const Param range = {"the aspect", .min = 0.0001, .max = 10000};
    double aspect;
    if (!param_parse(&range, reader_next_word(reader), &aspect, reader->error))
        return false;
    header_of(reader)->aspect = (float)aspect;
    return true;
}

static bool read_world_size(SceneReader *reader)
{
    const Mode *mode = reader->saved->mode;
    const Size stage = {(int)mode->design_rules.stage_size.x, (int)mode->design_rules.stage_size.y};
    /* A mode with no stage size of its own always takes its world from the window. */
    if (stage.w == 0)
        return error_bad_input(reader->error, "a scene of %s takes no 'world'; use 'size'",
                               mode->name);
    return param_parse_size(
        "the world", reader_next_word(reader), stage,
        (Size){MAX_WORLD_SIZE_IN_STAGES * stage.w, MAX_WORLD_SIZE_IN_STAGES * stage.h},
        &header_of(reader)->world_size, reader->error);
}

/* The word "emptied" says that the scene starts without its usual liquid. */
static bool read_emptied_flag(SceneReader *reader)
{
    header_of(reader)->replaces_scene_liquid = true;
    return true;
}

static bool read_seed(SceneReader *reader)
{
    return param_parse_seed(reader_next_word(reader), &header_of(reader)->seed, reader->error);
}

static bool read_grid(SceneReader *reader)
{
    const Mode *mode = reader->saved->mode;
    return param_parse_size("the grid", reader_next_word(reader), mode->grid_min, mode->grid_max,
                            &reader->saved->choices.requested_grid, reader->error);
}

static bool read_view(SceneReader *reader)
{
    const Mode *mode = reader->saved->mode;
    return reader_lookup_word(reader, TABLE(mode->views, mode->view_count), "view",
                              &reader->saved->choices.view);
}

/* The palette is kept as text, and is parsed here only to check it. */
static bool read_palette(SceneReader *reader)
{
    Palette palette;
    reader->saved->palette = reader_rest_of_line(reader);
    return palette_parse(&palette, reader->saved->palette, reader->error);
}

static bool read_setting(SceneReader *reader)
{
    const Mode *mode = reader->saved->mode;
    ParamValues *params = &reader->saved->choices.loaded_scene_params;
    int row;
    if (!reader_lookup_word(reader, TABLE(mode->params, mode->param_count), "parameter", &row))
        return false;
    params->is_set[row] = true;
    return param_parse(&mode->params[row], reader_next_word(reader), &params->values[row],
                       reader->error);
}

/* Reads the lines up to "end drawing". If that line is missing, the caller reports that the file is
 * cut short. */
static bool read_artwork(SceneReader *reader)
{
    if (reader->saved->choices.artwork)
        return error_bad_input(reader->error, "a saved scene has only one drawing");
    Bytes text = {0};
    const int first_line = reader->line;
    bool closed = false;
    while (reader->remaining_lines && !closed) {
        const char *line = next_line(reader);
        closed = strcasecmp(line, "end drawing") == 0;
        if (*line && !closed) {
            bytes_append_string(&text, line);
            bytes_append_string(&text, "\n");
        }
    }
    reader_rest_of_line(reader);
    bytes_append(&text, "", 1);
    Artwork *artwork = ARENA_NEW(reader->arena, Artwork, 1);
    reader->saved->choices.artwork = artwork;
    const bool ok =
        !artwork || text.failed
            ? error_out_of_memory(reader->error)
            : !closed || artwork_read_saved(artwork, reader->arena, text.data, reader->error);
    bytes_free(&text);
    reader->line = ok ? reader->line : first_line;
    return ok;
}

static bool uses_scene_shape(const Design *design)
{
    for (int i = 0; i < design->part_count; i++)
        if (design->parts[i].shape.kind == SHAPE_FROM_SCENE)
            return true;
    return false;
}

/* Fills in the defaults for lines that were left out, and checks the file as a whole. */
static bool read_end(SceneReader *reader)
{
    const SavedScene *saved = reader->saved;
    DesignHeader *header = header_of(reader);
    reader->saw_end = true;
    if (header->aspect == 0)
        header->aspect = saved_scene_default_aspect(header->window);
    if (header->initial_window.w == 0)
        header->initial_window = header->window;
    if ((saved->choices.scene == SCENE_USER_ARTWORK) != (saved->choices.artwork != NULL))
        return error_bad_input(reader->error, "'scene " SAVED_ARTWORK_SCENE
                                              "' needs a drawing, and only it may have one");
    /* In a mode that allows many bodies, the shape "scene" means the artwork in the file. */
    if (saved->mode->design_rules.max_bodies > 1 && !saved->choices.artwork &&
        uses_scene_shape(&saved->design))
        return error_bad_input(reader->error, "a part with the shape 'scene' needs a drawing");
    return entries_check_ids(reader) && puzzle_finish_reading(reader);
}

typedef struct {
    const char *name;
    LineReader *read;
    bool is_design_entry, is_puzzle_rule;
} Keyword;

/* Format 1 has only this many of the first rows of KEYWORDS. */
enum { FORMAT_1_KEYWORD_COUNT = 11 };

static const Keyword KEYWORDS[] = {
    {"mode", read_mode},
    {"scene", read_scene},
    {"size", read_current_window},
    {"seed", read_seed},
    {"grid", read_grid},
    {"view", read_view},
    {"palette", read_palette},
    {"set", read_setting},
    {"drawing", read_artwork},
    {"stroke", entries_read_stroke, .is_design_entry = true},
    {"end", read_end},
    /* Format 2 adds these. */
    {"aspect", read_aspect},
    {"layout", read_initial_window},
    {"world", read_world_size},
    {"emptied", read_emptied_flag},
    {"body", entries_read_body, .is_design_entry = true},
    {"part", entries_read_part, .is_design_entry = true},
    {"cut", entries_read_cut, .is_design_entry = true},
    {"clip", entries_read_clip, .is_design_entry = true},
    {"pin", entries_read_joint, .is_design_entry = true},
    {"axle", entries_read_joint, .is_design_entry = true},
    {"motor", entries_read_joint, .is_design_entry = true},
    {"spring", entries_read_joint, .is_design_entry = true},
    {"belt", entries_read_joint, .is_design_entry = true},
    {"overlap", entries_read_joint, .is_design_entry = true},
    {"with", entries_read_with},
    {"rope", entries_read_rope, .is_design_entry = true},
    {"tap", entries_read_tap, .is_design_entry = true},
    {"drain", entries_read_drain, .is_design_entry = true},
    {"fill", entries_read_fill, .is_design_entry = true},
    {"puzzle", puzzle_read_name},
    {"task", puzzle_read_task},
    {"tip", puzzle_read_tip},
    {"hint", puzzle_read_hint},
    {"goal", puzzle_read_goal, .is_puzzle_rule = true},
    {"allow", puzzle_read_allowance, .is_puzzle_rule = true},
    {"no-build", puzzle_read_no_build_zone, .is_puzzle_rule = true},
    {"par", puzzle_read_par, .is_puzzle_rule = true},
    {"within", puzzle_read_time_limit, .is_puzzle_rule = true},
};

static Table keywords_of(const SceneReader *reader)
{
    return TABLE(KEYWORDS, reader->saved->version == 1 ? FORMAT_1_KEYWORD_COUNT : COUNT(KEYWORDS));
}

/* Removes a trailing comment. Its # must have a blank on each side, or end the line, because a # in
 * a palette begins a colour. */
static void cut_comment(char *line)
{
    for (char *hash = line; (hash = strchr(hash, '#')); hash++) {
        if (hash == line || !strchr(BLANKS, hash[-1]) || !strchr(BLANKS, hash[1]))
            continue;
        while (hash > line && strchr(BLANKS, hash[-1]))
            hash--;
        *hash = '\0';
        return;
    }
}

static bool read_line(SceneReader *reader, char *line)
{
    int row;
    cut_comment(line);
    if (*line == '\0' || *line == '#')
        return true;
    if (strchr("0123456789+-.", *line))
        return entries_read_points(reader);
    reader->locks_entry = reader_is_format_1(reader) || !reader_accept_word(reader, SAVED_UNLOCKED);
    if (!reader->locks_entry && reader->first_unlocked_line == 0)
        reader->first_unlocked_line = reader->line;
    if (!table_lookup(keywords_of(reader), reader_next_word(reader), "a saved scene", "line", &row,
                      reader->error))
        return false;
    const Keyword *keyword = &KEYWORDS[row];
    reader->keyword = keyword->name;
    if (!reader->saved->mode && keyword->read != read_mode)
        return error_bad_input(reader->error, "the mode has to be named first");
    if (!reader->locks_entry && (!keyword->is_design_entry || keyword->read == entries_read_cut ||
                                 keyword->read == entries_read_clip))
        return error_bad_input(reader->error, "'%s' cannot be " SAVED_UNLOCKED, keyword->name);
    /* A design entry or the line "end" closes the previous entry's list of points. */
    if ((keyword->is_design_entry || keyword->read == read_end) && !entries_end_shape(reader))
        return false;
    return keyword->read(reader) &&
           (!*reader->remaining_words ||
            error_bad_input(reader->error, "unexpected '%.60s' at the end of the line",
                            reader->remaining_words));
}

static bool read_version_line(SceneReader *reader)
{
    static const Param range = {"the version", .min = 1, .max = 1e6, .kind = PARAM_INTEGER};
    const char *line = next_line(reader);
    while (reader->remaining_lines && !*line)
        line = next_line(reader);
    if (strncasecmp(line, SAVED_HEADER, strlen(SAVED_HEADER)) != 0)
        return error_bad_input(reader->error, "a saved scene begins with '" SAVED_HEADER " %d'",
                               SAVED_SCENE_VERSION);
    line += strlen(SAVED_HEADER);
    double version;
    if (!param_parse(&range, line + strspn(line, BLANKS), &version, reader->error))
        return false;
    reader->saved->version = (int)version;
    return version <= SAVED_SCENE_VERSION ||
           error_bad_input(reader->error,
                           "it is in version %g of the format, from a newer slosh; this "
                           "one reads up to %d",
                           version, SAVED_SCENE_VERSION);
}

/* Returns whether some line is just "end", perhaps with a comment. */
static bool has_end_line(const char *text)
{
    for (const char *line = text; line; line = strchr(line, '\n')) {
        line += strspn(line, BLANKS "\n");
        if (strncasecmp(line, "end", 3) == 0 && strchr("#\n", line[3 + strspn(line + 3, BLANKS)]))
            return true;
    }
    return false;
}

/* A mail's signature may follow the line "end", but no further entry of the design may, and nor may
 * a puzzle's rule. A line counts as one if it starts with the keyword and has a digit. */
static bool check_after_end(SceneReader *reader)
{
    while (reader->remaining_lines) {
        next_line(reader);
        reader_accept_word(reader, SAVED_UNLOCKED);
        const int row = table_find(keywords_of(reader), reader_next_word(reader));
        if (row >= 0 && (KEYWORDS[row].is_design_entry || KEYWORDS[row].is_puzzle_rule) &&
            strpbrk(reader->remaining_words, "0123456789"))
            return error_bad_input(reader->error,
                                   KEYWORDS[row].is_design_entry
                                       ? "this %s comes after the line 'end'"
                                       : "this line '%s' comes after the line 'end'",
                                   KEYWORDS[row].name);
    }
    return true;
}

bool saved_scene_read(SavedScene *saved, Arena *arena, const char *text, ModeLookup lookup,
                      Error *error)
{
    char *copy = arena_strdup(arena, text);
    if (!copy)
        return error_out_of_memory(error);
    *saved = (SavedScene){0};
    SceneReader reader = {
        .saved = saved, .arena = arena, .lookup = lookup, .error = error, .remaining_lines = copy};
    /* The lines of a truncated file are only counted, because the line that was cut would give a
     * less helpful error. */
    const bool is_complete = has_end_line(text);
    bool ok = read_version_line(&reader);
    int lines_read = reader.line; /* an error may set reader.line to an earlier line */
    while (ok && reader.remaining_lines && !reader.saw_end) {
        char *line = next_line(&reader);
        lines_read = reader.line;
        ok = !is_complete || read_line(&reader, line);
    }
    if (ok && !reader.saw_end)
        ok = error_bad_input(error, "the saved scene is cut short; its last line would be 'end'");
    /* A line that seemed to be missing at the end may have been written after it. */
    const int error_line = reader.line;
    reader.line = lines_read;
    if (reader.saw_end && !check_after_end(&reader))
        return error_prefix(error, "%d: ", reader.line);
    return ok || error_prefix(error, "%d: ", error_line);
}
