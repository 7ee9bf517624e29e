/* Makes a LoadedScene from a saved scene's file or text. */
#include "slosh/app/saved_file.h"

#include "slosh/app/storage.h"
#include "slosh/formats/scenefile.h"
#include "slosh/formats/textfile.h"

#include <string.h>

LoadedScene *saved_file_parse(Arena *arena, const char *path, const char *text, const Mode *mode,
                              Error *error)
{
    LoadedScene *loaded = sim_load(arena, text, mode, error);
    char *path_copy = ARENA_NEW(arena, char, strlen(path) + 1);
    if (!loaded)
        error_prefix(error, "%.200s:", textfile_display_name(path));
    else if (!path_copy)
        error_out_of_memory(error);
    if (!loaded || !path_copy)
        return NULL;
    loaded->path = memcpy(path_copy, path, strlen(path) + 1);
    loaded->is_autosave = strcmp(path, "-") != 0 && storage_is_in_state_folder(path);
    loaded->text_hash = bytes_hash(0, text, strlen(text));
    return loaded;
}

LoadedScene *saved_file_read(Arena *arena, const char *path, Error *error)
{
    const char *text = textfile_read_up_to(arena, path, SCENEFILE_MAX_SAVED_BYTES, error);
    return text ? saved_file_parse(arena, path, text, /* mode */ NULL, error) : NULL;
}

/* It comes from no file, so its name stands for its path. */
LoadedScene *saved_file_parse_puzzle(Arena *arena, int puzzle, const char *text, Error *error)
{
    LoadedScene *loaded = sim_load(arena, text, /* mode */ NULL, error);
    if (loaded)
        loaded->path = puzzles_at(puzzle)->name;
    return loaded;
}
