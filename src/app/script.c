/* Parses scripts for --script, and reads them from files and pipes. Each line is one event: a time
 * in simulated seconds or "now", a verb, and the verb's arguments. A pipe that stays open is parsed
 * a line at a time while the script plays. ScriptSource.piped_bytes holds what has been read from
 * it, and the bytes after the first parsed_size are pending. */
#include "slosh/app/script.h"

#include "slosh/base/clock.h"
#include "slosh/formats/textfile.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define BLANKS " \t"

enum { TIME_WORD, VERB_WORD, FIRST_ARGUMENT_WORD }; /* the positions of the words in a line */
enum { MAX_WORDS = 6 };           /* one more than a valid line has, so that an excess is seen */
enum { MAX_PIPED_EVENTS = 4096 }; /* the most that can wait for their time */
enum { MAX_LINE_BYTES = 4096 };   /* a longer piped line is parsed without its end */
static const double MAX_EVENT_SECONDS = 1e7;

static const struct {
    const char *name;
    ScriptEventKind kind;
    EventKind input_kind; /* only for SCRIPT_EVENT_INPUT, a mouse or key event */
    int min_arguments, max_arguments;
    const char *usage;
} verbs[] = {
    {"down", SCRIPT_EVENT_INPUT, EVENT_PRESS, .min_arguments = 2, .max_arguments = 3,
     .usage = "TIME down X Y, or TIME down X Y right"},
    {"move", SCRIPT_EVENT_INPUT, EVENT_DRAG, .min_arguments = 2, .max_arguments = 2,
     .usage = "TIME move X Y"},
    {"up", SCRIPT_EVENT_INPUT, EVENT_RELEASE, .usage = "TIME up"},
    {"key", SCRIPT_EVENT_INPUT, EVENT_KEY, .min_arguments = 1, .max_arguments = 1,
     .usage = "TIME key NAME"},
    {"tool", SCRIPT_EVENT_TOOL, .min_arguments = 1, .max_arguments = 1, .usage = "TIME tool NAME"},
    {"shape", SCRIPT_EVENT_SHAPE, .min_arguments = 1, .max_arguments = 2,
     .usage = "TIME shape NAME, or TIME shape hollow box"},
    {"set", SCRIPT_EVENT_SET_PARAM, .min_arguments = 2, .max_arguments = 2,
     .usage = "TIME set NAME VALUE"},
};

/* Splits a line at blanks, and drops its comment. After "set", = also separates words, because
 * people write NAME=VALUE as they do for --set. */
static int split_words(char *line, char *words[MAX_WORDS])
{
    int count = 0;
    char *rest = NULL;
    line[strcspn(line, "#")] = '\0';
    for (char *word = strtok_r(line, BLANKS, &rest); word && count < MAX_WORDS;) {
        words[count++] = word;
        const bool is_set = count > VERB_WORD && strcasecmp(words[VERB_WORD], "set") == 0;
        word = strtok_r(NULL, is_set ? BLANKS "=" : BLANKS, &rest);
    }
    return count;
}

static bool parse_key(const char *name, Key *key, Error *error)
{
    static const char *const common_names[] = {"Left",   "Right",  "Up",      "Down",
                                               "Space",  "Tab",    "S-Tab",   "Enter",
                                               "Escape", "PageUp", "PageDown"};
    const Table table = TABLE(common_names, COUNT(common_names));
    const int row = table_find(table, name); /* ignores case, unlike libtermkey */
    *key = event_parse_key_name(row >= 0 ? common_names[row] : name);
    if (*key != KEY_NONE)
        return true;
    const int guess = table_find_similar(table, name);
    if (guess >= 0)
        return error_bad_input(error, "there is no key '%.60s'; did you mean '%s'?", name,
                               common_names[guess]);
    return error_bad_input(error,
                           "there is no key '%.60s'; write one character, "
                           "or a name such as Left, Space or C-l",
                           name);
}

/* The two words are x and y, each from 0 to 1 across the world, with y up. */
static bool parse_position(char *const *words, Vec2 *position, Error *error)
{
    static const Param x_range = {"x", .max = 1}, y_range = {"y", .max = 1};
    double x, y;
    if (!param_parse(&x_range, words[0], &x, error) || !param_parse(&y_range, words[1], &y, error))
        return false;
    *position = vec2((float)x, (float)y);
    return true;
}

static bool copy_word(char *to, size_t size, const char *word, Error *error)
{
    return (size_t)snprintf(to, size, "%s", word) < size ||
           error_bad_input(error, "'%.60s' is longer than the limit of %zu bytes", word, size - 1);
}

/* The words are a shape's name, with "solid" or "hollow" before it if there are two. */
static bool parse_shape(char *const *words, int count, ScriptEvent *event, Error *error)
{
    Table shapes = design_shape_names();
    shapes.count = DRAWABLE_SHAPE_COUNT;
    int shape, interior = INTERIOR_DEFAULT;
    if ((count == 2 &&
         !table_lookup(design_interior_names(), words[0], "a shape", "inside", &interior, error)) ||
        !table_lookup(shapes, words[count - 1], "a script", "shape", &shape, error))
        return false;
    event->shape = (ShapeKind)shape;
    event->interior = (ShapeInterior)interior;
    return count == 1 || shape == SHAPE_BOX || shape == SHAPE_DISC ||
           error_bad_input(error, "only a box or a disc can be solid or hollow");
}

/* `words` are the time, the verb and its arguments. */
static bool parse_event(char *const *words, int count, ScriptEvent *event, Error *error)
{
    const Param time_range = {"the time", .max = MAX_EVENT_SECONDS};
    int verb;
    if (strcasecmp(words[TIME_WORD], "now") != 0 &&
        !param_parse(&time_range, words[TIME_WORD], &event->time, error))
        return false;
    if (count <= VERB_WORD)
        return error_bad_input(error,
                               "the time needs down, move, up, key, tool, shape or set after it");
    if (!table_lookup(TABLE(verbs, COUNT(verbs)), words[VERB_WORD], "a script", "event", &verb,
                      error))
        return false;
    event->kind = verbs[verb].kind;
    event->input.kind = verbs[verb].input_kind;
    char *const *arguments = words + FIRST_ARGUMENT_WORD;
    const int argument_count = count - FIRST_ARGUMENT_WORD;
    const char *button = argument_count == 3 ? arguments[2] : "left"; /* as in "down X Y right" */
    event->input.is_right_button = strcasecmp(button, "right") == 0;
    const bool bad_button = !event->input.is_right_button && strcasecmp(button, "left") != 0;
    if (argument_count < verbs[verb].min_arguments || argument_count > verbs[verb].max_arguments ||
        bad_button)
        return error_bad_input(error, "write %s", verbs[verb].usage);
    if (event->kind == SCRIPT_EVENT_SHAPE)
        return parse_shape(arguments, argument_count, event, error);
    if (event->kind != SCRIPT_EVENT_INPUT)
        return copy_word(event->name, sizeof event->name, argument_count > 0 ? arguments[0] : "",
                         error) &&
               copy_word(event->value, sizeof event->value, argument_count > 1 ? arguments[1] : "",
                         error);
    if (argument_count == 1) /* of the input events, only `key` has one argument */
        return parse_key(arguments[0], &event->input.key, error);
    return argument_count < 2 || parse_position(arguments, &event->position, error);
}

ScriptLineKind script_parse_line(char *line, ScriptEvent *event, Error *error)
{
    char *words[MAX_WORDS];
    const int count = split_words(line, words);
    if (count == 0)
        return SCRIPT_LINE_BLANK;
    return parse_event(words, count, event, error) ? SCRIPT_LINE_EVENT : SCRIPT_LINE_ERROR;
}

/* Looks up the tool of a `tool` event in a mode, or the parameter and value of a `set` event. */
bool script_look_up_event(const ScriptEvent *event, const Mode *mode, int *index, double *value,
                          Error *error)
{
    if (event->kind == SCRIPT_EVENT_TOOL)
        return table_lookup(TABLE(mode->tools, mode->tool_count), event->name, mode->name, "tool",
                            index, error);
    return table_lookup(TABLE(mode->params, mode->param_count), event->name, mode->name,
                        "parameter", index, error) &&
           param_parse(&mode->params[*index], event->value, value, error);
}

/* Whether the events from index `first` on are printable keys, or none, and then Enter. That shows
 * that the script answers the save dialog itself. */
bool script_types_text_then_enter(const Script *script, int first)
{
    for (int i = first; i < script->count; i++) {
        const ScriptEvent *event = &script->events[i];
        const Key key = event->kind == SCRIPT_EVENT_INPUT ? event->input.key : KEY_NONE;
        /* The special keys start at KEY_LEFT, above all of Unicode. */
        const bool is_printable = key > ' ' && key < KEY_LEFT;
        if (!is_printable)
            return key == KEY_ENTER;
    }
    return false;
}

/* Checks the name in a `tool` or `set` event. `after_key` says that an earlier event was a key,
 * which may have changed the mode. A name from any mode then passes here, and is checked again when
 * it is played. */
static bool check_event(const ScriptEvent *event, const Mode *mode, bool after_key, Error *error)
{
    int index;
    double value;
    if (event->kind == SCRIPT_EVENT_INPUT || event->kind == SCRIPT_EVENT_SHAPE)
        return true;
    for (int i = 0; after_key && i < mode_count(); i++)
        if (script_look_up_event(event, mode_at(i), &index, &value, error))
            return true;
    return script_look_up_event(event, mode, &index, &value, error);
}

static bool parse_lines(Script *script, char *text, const Mode *mode, int *line_number,
                        Error *error)
{
    bool after_key = false;
    for (double last_time = 0; text; ++*line_number) {
        /* In a file, "now" is the time of the previous event. */
        ScriptEvent event = {.time = last_time, .line_number = *line_number};
        const ScriptLineKind kind = script_parse_line(strsep(&text, "\n"), &event, error);
        if (kind == SCRIPT_LINE_BLANK)
            continue;
        if (kind == SCRIPT_LINE_ERROR || !check_event(&event, mode, after_key, error))
            return false;
        if (event.time < last_time)
            return error_bad_input(
                error, "the time %g is before the last event's %g; put the lines in order",
                event.time, last_time);
        last_time = event.time;
        after_key |= event.kind == SCRIPT_EVENT_INPUT && event.input.kind == EVENT_KEY;
        script->events[script->count++] = event;
    }
    return true;
}

bool script_parse(Script *script, Arena *arena, char *text, const Mode *mode, Error *error)
{
    int max_lines = 1, line_number = 1;
    for (const char *end = text; (end = strchr(end, '\n')); end++)
        max_lines += end[1] != '\n'; /* an empty line needs no space */
    const int capacity = max_lines + MAX_PIPED_EVENTS;
    *script = (Script){.events = ARENA_NEW(arena, ScriptEvent, capacity), .capacity = capacity};
    if (!script->events)
        return error_out_of_memory(error);
    return parse_lines(script, text, mode, &line_number, error) ||
           error_prefix(error, "%d: ", line_number);
}

/* Returns the pipe's text if its writer finishes within PIPE_AS_FILE_WAIT_SECONDS. Otherwise it
 * returns an empty string, and leaves all lines to script_read_next_line. Returns NULL on failure.
 */
static char *open_pipe(ScriptSource *source, Arena *arena, const char *path, Error *error)
{
    Bytes *pending = &source->piped_bytes;
    if (!pipe_open(&source->pipe, path, error) ||
        !pipe_read(&source->pipe, pending, TEXTFILE_MAX_BYTES,
                   clock_now() + PIPE_AS_FILE_WAIT_SECONDS, error))
        return NULL;
    if (pending->size > TEXTFILE_MAX_BYTES) {
        /* The descriptor lets the message say whether it was a file or a pipe. */
        textfile_error_too_large(pending, source->pipe.descriptor, TEXTFILE_MAX_BYTES, error);
        return NULL;
    }
    source->is_open_pipe = source->pipe.descriptor >= 0;
    source->parsed_size = source->pipe.writer_closed ? pending->size : 0;
    return textfile_decode(arena, pending->data, source->parsed_size, error);
}

/* `mode` is the starting mode. With `follow_pipe`, a pipe that stays open is left to
 * script_read_next_line. Without it, a pipe is read to its end like a file. */
bool script_load(Script *script, Arena *arena, const char *path, const Mode *mode, bool follow_pipe,
                 Error *error)
{
    ScriptSource *source = ARENA_NEW(arena, ScriptSource, 1);
    if (!source)
        return error_out_of_memory(error);
    source->name = textfile_display_name(path);
    const bool is_pipe = follow_pipe && pipe_path_is_pipe(path);
    char *text =
        is_pipe ? open_pipe(source, arena, path, error) : textfile_read(arena, path, error);
    if (is_pipe && !text)
        error_prefix(error, "%.200s: ", source->name);
    const bool ok = text && (script_parse(script, arena, text, mode, error) ||
                             error_prefix(error, "%.200s:", source->name));
    script->source = source;
    return ok;
}

void script_close(Script *script)
{
    if (script->source) {
        pipe_close(&script->source->pipe);
        bytes_free(&script->source->piped_bytes);
    }
}

bool script_may_have_more(const Script *script)
{
    const ScriptSource *source = script->source;
    return source && source->is_open_pipe &&
           (source->pipe.descriptor >= 0 || source->parsed_size < source->piped_bytes.size);
}

/* Returns the length of the next pending line, with its line end (LF, CR LF or CR), or 0 if it is
 * not complete yet. The writer's closing the pipe also ends a line. */
static size_t next_line_length(const ScriptSource *source)
{
    const size_t remaining = source->piped_bytes.size - source->parsed_size;
    for (size_t i = 0; i < remaining; i++) {
        const char byte = source->piped_bytes.data[source->parsed_size + i];
        if (byte == '\n' || (byte == '\r' && i + 1 < remaining &&
                             source->piped_bytes.data[source->parsed_size + i + 1] != '\n'))
            return i + 1;
    }
    return source->pipe.writer_closed || remaining > MAX_LINE_BYTES ? remaining : 0;
}

static ScriptLineKind parse_piped_line(ScriptSource *source, size_t length, ScriptEvent *event,
                                       Error *error)
{
    Arena arena = {0};
    char *text =
        textfile_decode(&arena, source->piped_bytes.data + source->parsed_size, length, error);
    source->parsed_size += length;
    /* An endless pipe must not overflow the count. */
    source->line_number += source->line_number < INT_MAX;
    *event = (ScriptEvent){.line_number = source->line_number};
    const ScriptLineKind kind =
        text ? script_parse_line(strsep(&text, "\n"), event, error) : SCRIPT_LINE_ERROR;
    arena_free(&arena);
    if (kind == SCRIPT_LINE_ERROR)
        error_prefix(error, "%.200s:%d: ", source->name, source->line_number);
    return kind;
}

ScriptLineKind script_read_next_line(Script *script, ScriptEvent *event, Error *error)
{
    ScriptSource *source = script->source;
    if (next_line_length(source) == 0) {
        bytes_drop_front(&source->piped_bytes, source->parsed_size);
        source->parsed_size = 0;
        if (!pipe_read(&source->pipe, &source->piped_bytes, MAX_LINE_BYTES, PIPE_NO_WAIT, error)) {
            pipe_close(&source->pipe);
            source->piped_bytes.size = 0;
            return SCRIPT_LINE_ERROR;
        }
    }
    const size_t length = next_line_length(source);
    return length > 0 ? parse_piped_line(source, length, event, error) : SCRIPT_LINE_INCOMPLETE;
}

/* Removes the events before the index `*next`. */
void script_drop_played(Script *script, int *next)
{
    script->count -= *next;
    if (*next > 0)
        memmove(script->events, script->events + *next,
                (size_t)script->count * sizeof(ScriptEvent));
    *next = 0;
}

bool script_is_full(const Script *script)
{
    return script->count >= script->capacity;
}

/* Inserts an event in order of time. The caller must have checked that there is space. */
void script_insert(Script *script, const ScriptEvent *event)
{
    int index = script->count++;
    for (; index > 0 && script->events[index - 1].time > event->time; index--)
        script->events[index] = script->events[index - 1];
    script->events[index] = *event;
}
