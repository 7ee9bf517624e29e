/* Looks up scenes and parameters by name, and writes the error message for a wrong name. */
#include "slosh/cli/lookup.h"

#include <string.h>
#include <unistd.h>

bool lookup_is_file_name(const char *text)
{
    return strcmp(text, "-") == 0 || strpbrk(text, "./") || access(text, F_OK) == 0;
}

/* Returns one of a mode's lists of named rows: its scenes or its parameters. */
typedef Table TableGetter(const Mode *mode);

static Table scenes_of(const Mode *mode)
{
    return TABLE(mode->scenes, mode->scene_count);
}

static Table params_of(const Mode *mode)
{
    return TABLE(mode->params, mode->param_count);
}

/* Returns the index of the first mode whose table has that name, searching from `first_mode` and
 * wrapping round; or -1. */
static int find_mode_with_row(TableGetter *get_table, int first_mode, const char *name)
{
    for (int i = 0; i < mode_count(); i++)
        if (table_find(get_table(mode_at((first_mode + i) % mode_count())), name) >= 0)
            return (first_mode + i) % mode_count();
    return -1;
}

/* Finds the name in one mode's table. `kind`, such as "scene", is what an error calls the row. A
 * name that another mode has is not a typo, so the error names that mode instead of suggesting a
 * similar name. */
static bool find_row(TableGetter *get_table, int mode_index, const char *name, const char *kind,
                     int *row, Error *error)
{
    const Mode *mode = mode_at(mode_index);
    const int mode_with_name = find_mode_with_row(get_table, mode_index, name);
    if (mode_with_name < 0 || mode_with_name == mode_index)
        return table_lookup(get_table(mode), name, mode->name, kind, row, error);
    return error_bad_input(error, "%s has no %s '%s', but %s has; see 'slosh %s --list'",
                           mode->name, kind, name, mode_at(mode_with_name)->name, mode->name);
}

bool lookup_scene(int mode_index, const char *name, int *row, Error *error)
{
    return find_row(scenes_of, mode_index, name, "scene", row, error);
}

int lookup_mode_with_scene(int first_mode, const char *name)
{
    return find_mode_with_row(scenes_of, first_mode, name);
}

bool lookup_is_param_name(const char *name)
{
    return find_mode_with_row(params_of, 0, name) >= 0;
}

/* Sets the error for giving a file to a mode that cannot open artworks, and returns false. */
bool lookup_reject_scene_file(const Mode *mode, Error *error)
{
    return error_bad_input(error,
                           "%s takes no scene file except a saved scene; see 'slosh %s --list'",
                           mode->name, mode->name);
}

/* Chooses the scene that a mode starts with. `text` is the name of a built-in scene, which takes
 * priority, or else of a file. Mode.user_artwork_scene is NULL if the mode cannot open artworks. */
bool lookup_and_set_scene(Settings *settings, int mode_index, const char *text, Error *error)
{
    const Mode *mode = mode_at(mode_index);
    ModeSettings *mode_settings = &settings->modes[mode_index];
    mode_settings->scene_path = NULL;
    if (table_find(scenes_of(mode), text) >= 0 || !lookup_is_file_name(text))
        return find_row(scenes_of, mode_index, text,
                        mode->user_artwork_scene ? "scene or file" : "scene",
                        &mode_settings->choices.scene, error);
    /* A mode that takes no artworks can still open a saved scene, which a pipe or an existing file
     * may hold. */
    if (!mode->user_artwork_scene && strcmp(text, "-") != 0 && access(text, F_OK) != 0)
        return lookup_reject_scene_file(mode, error);
    mode_settings->choices.scene = SCENE_USER_ARTWORK;
    mode_settings->scene_path = text;
    return true;
}

/* Sets `row` to the index of the mode's parameter `name`, and parses `text` as its value. */
bool lookup_and_parse_param(int mode_index, const char *name, const char *text, int *row,
                            double *value, Error *error)
{
    return find_row(params_of, mode_index, name, "parameter", row, error) &&
           param_parse(&mode_at(mode_index)->params[*row], text, value, error);
}
