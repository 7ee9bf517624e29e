/* One cue a line: a time or "now", a verb, and its words. */
#include "script.h"

#include "slosh/clock.h"
#include "slosh/textfile.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define BLANKS " \t"

enum { MOST_WORDS = 6, MOST_WAITING = 4096 /* cues from a pipe */, LONGEST_LINE = 4096 };

static const struct {
    const char *name;
    CueKind kind;
    EventKind event;
    int least, most; /* words after the verb */
    const char *form;
} verbs[] = {
    {"down", CUE_EVENT, EVENT_PRESS, 2, 3, "TIME down X Y, and then right for that button"},
    {"move", CUE_EVENT, EVENT_MOVE, 2, 2, "TIME move X Y"},
    {"up", CUE_EVENT, EVENT_RELEASE, 0, 0, "TIME up"},
    {"key", CUE_EVENT, EVENT_KEY, 1, 1, "TIME key NAME"},
    {"tool", CUE_TOOL, .least = 1, .most = 1, .form = "TIME tool NAME"},
    {"set", CUE_SET, .least = 2, .most = 2, .form = "TIME set NAME VALUE"},
};

/* After set, an = is a blank, as people write it for --set. */
static int split_words(char *line, char *words[MOST_WORDS])
{
    int count = 0;
    char *rest = NULL;
    line[strcspn(line, "#")] = '\0';
    for (char *word = strtok_r(line, BLANKS, &rest); word && count < MOST_WORDS;) {
        words[count++] = word;
        const bool setting = count >= 2 && strcasecmp(words[1], "set") == 0;
        word = strtok_r(NULL, setting ? BLANKS "=" : BLANKS, &rest);
    }
    return count;
}

static bool read_key(const char *name, Key *key, Error *error)
{
    static const char *const usual[] = {"Left",  "Right", "Up",     "Down",   "Space",   "Tab",
                                        "S-Tab", "Enter", "Escape", "PageUp", "PageDown"};
    const Table table = TABLE(usual, COUNT(usual));
    const int row = table_find(table, name); /* in any letter case, unlike libtermkey */
    *key = event_key_named(row >= 0 ? usual[row] : name);
    if (*key != KEY_NONE)
        return true;
    const int guess = table_guess(table, name);
    if (guess >= 0)
        return error_input(error, "there is no key '%.60s'; did you mean '%s'?", name,
                           usual[guess]);
    return error_input(error,
                       "there is no key '%.60s'; write one character, "
                       "or a name such as Left, Space or C-l",
                       name);
}

static bool read_position(char *const *words, Vec2 *at, Error *error)
{
    static const Param across = {"x", .max = 1}, upward = {"y", .max = 1};
    double x, y;
    if (!param_parse(&across, words[0], &x, error) || !param_parse(&upward, words[1], &y, error))
        return false;
    *at = vec2((float)x, (float)y);
    return true;
}

static bool keep_word(char *to, size_t size, const char *word, Error *error)
{
    return (size_t)snprintf(to, size, "%s", word) < size ||
           error_input(error, "'%.60s' is longer than the limit of %zu bytes", word, size - 1);
}

/* "now" leaves the cue's time as it is. */
static bool read_cue(char *const *words, int count, Cue *cue, Error *error)
{
    static const Param time = {"the time", .max = 1e7};
    int verb;
    if (strcasecmp(words[0], "now") != 0 && !param_parse(&time, words[0], &cue->time, error))
        return false;
    if (count < 2)
        return error_input(error, "the time needs down, move, up, key, tool or set after it");
    if (!table_choose(TABLE(verbs, COUNT(verbs)), words[1], "a script", "event", &verb, error))
        return false;
    cue->kind = verbs[verb].kind;
    cue->event.kind = verbs[verb].event;
    cue->event.right = count == 5 && strcasecmp(words[4], "right") == 0;
    const bool bad_button = count == 5 && !cue->event.right && strcasecmp(words[4], "left") != 0;
    if (count - 2 < verbs[verb].least || count - 2 > verbs[verb].most || bad_button)
        return error_input(error, "write %s", verbs[verb].form);
    if (cue->kind != CUE_EVENT)
        return keep_word(cue->name, sizeof cue->name, words[2], error) &&
               keep_word(cue->value, sizeof cue->value, count > 3 ? words[3] : "", error);
    if (count == 3)
        return read_key(words[2], &cue->event.key, error);
    return count < 4 || read_position(words + 2, &cue->at, error);
}

bool script_resolve(const Cue *cue, const Mode *mode, int *row, double *value, Error *error)
{
    if (cue->kind == CUE_TOOL)
        return table_choose(TABLE(mode->tools, mode->tool_count), cue->name, mode->name, "tool",
                            row, error);
    return table_choose(TABLE(mode->params, mode->param_count), cue->name, mode->name, "parameter",
                        row, error) &&
           param_parse(&mode->params[*row], cue->value, value, error);
}

/* After a key the mode may be any, and only playing will tell. */
static bool check_cue(const Cue *cue, const Mode *mode, bool after_key, Error *error)
{
    int row;
    double value;
    for (int i = 0; after_key && cue->kind != CUE_EVENT && i < mode_count(); i++)
        if (script_resolve(cue, mode_at(i), &row, &value, error))
            return true;
    return cue->kind == CUE_EVENT || script_resolve(cue, mode, &row, &value, error);
}

static bool read_lines(Script *script, char *text, const Mode *mode, int *number, Error *error)
{
    bool after_key = false;
    for (double last = 0; text; ++*number) {
        char *words[MOST_WORDS];
        const int count = split_words(strsep(&text, "\n"), words);
        if (count == 0)
            continue;
        Cue cue = {.time = last, .line = *number};
        if (!read_cue(words, count, &cue, error) || !check_cue(&cue, mode, after_key, error))
            return false;
        if (cue.time < last)
            return error_input(error,
                               "the time %g is before the last event's %g; put the lines in order",
                               cue.time, last);
        last = cue.time;
        after_key |= cue.kind == CUE_EVENT && cue.event.kind == EVENT_KEY;
        script->cues[script->count++] = cue;
    }
    return true;
}

bool script_parse(Script *script, Arena *arena, char *text, const Mode *mode, Error *error)
{
    int most = 1, number = 1;
    for (const char *end = text; (end = strchr(end, '\n')); end++)
        most += end[1] != '\n';
    *script = (Script){ARENA_NEW(arena, Cue, most + MOST_WAITING), 0, most + MOST_WAITING};
    if (!script->cues)
        return error_memory(error);
    return read_lines(script, text, mode, &number, error) || error_prefix(error, "%d: ", number);
}

/* What a pipe has given, if its writer is done by now; else nothing, as all is to be followed. */
static char *open_pipe(ScriptSource *source, Arena *arena, const char *path, Error *error)
{
    Bytes *pending = &source->pending;
    if (!pipe_open(&source->pipe, path, error) ||
        !pipe_read(&source->pipe, pending, TEXTFILE_LIMIT, clock_now() + PIPE_GRACE, error) ||
        (pending->size > TEXTFILE_LIMIT &&
         !textfile_refuse(pending, source->pipe.descriptor, TEXTFILE_LIMIT, error)))
        return NULL;
    source->followed = source->pipe.descriptor >= 0;
    source->taken = source->pipe.closed ? pending->size : 0;
    return textfile_decode(arena, pending->at, source->taken, error);
}

bool script_load(Script *script, Arena *arena, const char *path, const Mode *mode, bool live,
                 Error *error)
{
    ScriptSource *source = ARENA_NEW(arena, ScriptSource, 1);
    if (!source)
        return error_memory(error);
    source->name = textfile_name(path);
    const bool piped = live && pipe_is(path);
    char *text = piped ? open_pipe(source, arena, path, error) : textfile_read(arena, path, error);
    if (piped && !text)
        error_prefix(error, "%.200s: ", source->name);
    const bool read = text && (script_parse(script, arena, text, mode, error) ||
                               error_prefix(error, "%.200s:", source->name));
    script->source = source;
    return read;
}

void script_close(Script *script)
{
    if (script->source) {
        pipe_close(&script->source->pipe);
        bytes_free(&script->source->pending);
    }
}

bool script_is_alive(const Script *script)
{
    const ScriptSource *source = script->source;
    return source && source->followed &&
           (source->pipe.descriptor >= 0 || source->taken < source->pending.size);
}

/* Up to a line's end, or its writer's; 0 if that has yet to come. */
static size_t line_length(const ScriptSource *source)
{
    const size_t left = source->pending.size - source->taken;
    for (size_t i = 0; i < left; i++) {
        const char byte = source->pending.at[source->taken + i];
        if (byte == '\n' ||
            (byte == '\r' && i + 1 < left && source->pending.at[source->taken + i + 1] != '\n'))
            return i + 1;
    }
    return source->pipe.closed || left > LONGEST_LINE ? left : 0;
}

static ScriptNews read_followed(ScriptSource *source, size_t length, Cue *cue, Error *error)
{
    Arena arena = {0};
    char *words[MOST_WORDS];
    char *line = textfile_decode(&arena, source->pending.at + source->taken, length, error);
    const int count = line ? split_words(strsep(&line, "\n"), words) : -1;
    source->taken += length;
    source->line += source->line < INT_MAX;
    *cue = (Cue){.line = source->line};
    const bool read = count == 0 || (count > 0 && read_cue(words, count, cue, error));
    arena_free(&arena);
    if (!read)
        error_prefix(error, "%.200s:%d: ", source->name, source->line);
    return !read ? SCRIPT_MISTAKE : count > 0 ? SCRIPT_CUE : SCRIPT_BLANK;
}

ScriptNews script_follow(Script *script, Cue *cue, Error *error)
{
    ScriptSource *source = script->source;
    if (line_length(source) == 0) {
        bytes_drop(&source->pending, source->taken);
        source->taken = 0;
        if (!pipe_read(&source->pipe, &source->pending, LONGEST_LINE, 0, error)) {
            pipe_close(&source->pipe);
            source->pending.size = 0;
            return SCRIPT_MISTAKE;
        }
    }
    const size_t length = line_length(source);
    return length > 0 ? read_followed(source, length, cue, error) : SCRIPT_QUIET;
}

bool script_make_room(Script *script, int *next)
{
    script->count -= *next;
    if (*next > 0)
        memmove(script->cues, script->cues + *next, (size_t)script->count * sizeof(Cue));
    *next = 0;
    return script->count < script->capacity;
}

void script_queue(Script *script, const Cue *cue)
{
    int place = script->count++;
    for (; place > 0 && script->cues[place - 1].time > cue->time; place--)
        script->cues[place] = script->cues[place - 1];
    script->cues[place] = *cue;
}
