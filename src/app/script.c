/* One event a line: TIME down X Y [right] | TIME move X Y | TIME up | TIME key NAME. */
#include "script.h"

#include "slosh/param.h"
#include "slosh/table.h"
#include "slosh/textfile.h"

#include <string.h>
#include <strings.h>

#define BLANKS " \t"

enum { MOST_WORDS = 6 };

static const struct {
    const char *name;
    EventKind kind;
    int least, most; /* words after the verb */
    const char *form;
} verbs[] = {
    {"down", EVENT_PRESS, 2, 3, "TIME down X Y, and then right for that button"},
    {"move", EVENT_MOVE, 2, 2, "TIME move X Y"},
    {"up", EVENT_RELEASE, 0, 0, "TIME up"},
    {"key", EVENT_KEY, 1, 1, "TIME key NAME"},
};

static int split_words(char *line, char *words[MOST_WORDS])
{
    int count = 0;
    char *rest = NULL;
    line[strcspn(line, "#")] = '\0';
    for (char *word = strtok_r(line, BLANKS, &rest); word && count < MOST_WORDS;
         word = strtok_r(NULL, BLANKS, &rest))
        words[count++] = word;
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

static bool read_cue(char *const *words, int count, Cue *cue, Error *error)
{
    static const Param time = {"the time", .max = 1e7};
    int verb;
    if (!param_parse(&time, words[0], &cue->time, error))
        return false;
    if (count < 2)
        return error_input(error, "the time needs down, move, up or key after it");
    if (!table_choose(TABLE(verbs, COUNT(verbs)), words[1], "a script", "event", &verb, error))
        return false;
    cue->event.kind = verbs[verb].kind;
    cue->event.right = count == 5 && strcasecmp(words[4], "right") == 0;
    const bool bad_button = count == 5 && !cue->event.right && strcasecmp(words[4], "left") != 0;
    if (count - 2 < verbs[verb].least || count - 2 > verbs[verb].most || bad_button)
        return error_input(error, "write %s", verbs[verb].form);
    if (count == 3)
        return read_key(words[2], &cue->event.key, error);
    return count < 4 || read_position(words + 2, &cue->at, error);
}

static bool add_line(Script *script, char *line, Error *error)
{
    char *words[MOST_WORDS];
    const int count = split_words(line, words);
    if (count == 0)
        return true;
    Cue *cue = &script->cues[script->count];
    if (!read_cue(words, count, cue, error))
        return false;
    if (script->count++ > 0 && cue->time < cue[-1].time)
        return error_input(error,
                           "the time %g is before the last event's %g; put the lines in order",
                           cue->time, cue[-1].time);
    return true;
}

bool script_parse(Script *script, Arena *arena, char *text, Error *error)
{
    const size_t shortest_line = strlen("0 up");
    *script = (Script){.cues = ARENA_NEW(arena, Cue, strlen(text) / shortest_line + 2)};
    if (!script->cues)
        return error_memory(error);
    for (int number = 1; text; number++) {
        if (!add_line(script, strsep(&text, "\n"), error))
            return error_prefix(error, "%d: ", number);
    }
    return true;
}

bool script_load(Script *script, Arena *arena, const char *path, Error *error)
{
    char *text = textfile_read(arena, path, error);
    return text && (script_parse(script, arena, text, error) ||
                    error_prefix(error, "%.200s:", textfile_name(path)));
}
