/* Loads scene files at start-up, and decides which mode gets each. A file is an artwork (text or a
 * PNG), a table of aerofoil coordinates, or a saved scene. Each mode may have a file of its own,
 * and settings->start_mode is the index of the starting mode. */
#include "slosh/app/scene_loader.h"

#include "slosh/app/piped_scene.h"
#include "slosh/app/puzzle_files.h"
#include "slosh/app/saved_file.h"
#include "slosh/base/aerofoil.h"
#include "slosh/cli/lookup.h"
#include "slosh/formats/aerofoil_file.h"
#include "slosh/formats/scenefile.h"
#include "slosh/formats/textfile.h"

#include <string.h>
#include <strings.h>

enum { DEFAULT_SCENE = 0 }; /* the first row of a mode's table of scenes */

/* Makes a saved scene the scene of its mode. With `starts_in_it`, that becomes the starting mode.
 */
static ModeSettings *select_loaded(Settings *settings, LoadedScene *loaded, bool starts_in_it)
{
    ModeSettings *mode_settings = &settings->modes[mode_index(loaded->mode)];
    mode_settings->scene_path = loaded->path;
    mode_choices_select_loaded(&mode_settings->choices, loaded);
    if (settings->seed_is_set)
        loaded->design.header.seed = settings->seed;
    if (starts_in_it) {
        settings->start_mode = mode_index(loaded->mode);
        settings->mode_is_named = true;
    }
    return mode_settings;
}

/* Parses a saved scene, and makes it the scene of its mode. That must be the mode `mode_idx`,
 * unless `mode_idx` is the starting mode and the user named none. In that case the scene's own mode
 * becomes the starting one. */
bool scene_loader_apply_saved(Settings *settings, int mode_idx, const char *path, const char *text,
                              Error *error)
{
    const bool any_mode = mode_idx == settings->start_mode && !settings->mode_is_named;
    LoadedScene *loaded =
        saved_file_parse(&settings->arena, path, text, any_mode ? NULL : mode_at(mode_idx), error);
    if (!loaded)
        return false;
    ModeSettings *mode_settings = select_loaded(settings, loaded, any_mode);
    for (int i = 0; i < loaded->warnings.count; i++)
        settings_warn(settings, "%.100s: %s", textfile_display_name(path),
                      loaded->warnings.lines[i]);
    mode_settings->palette_text = loaded->palette ? loaded->palette : mode_settings->palette_text;
    return !loaded->palette || palette_parse(&mode_settings->palette, loaded->palette, error);
}

/* Returns the text of a FILE.slosh that looks like a damaged saved scene, such as one that has lost
 * its first line or is cut off within it, and otherwise NULL. The caller then reports the damage,
 * and does not show the text as an artwork. */
static const char *read_if_damaged_scene(Settings *settings, const char *path)
{
    static const char header[] = "slosh scene ";
    Error ignored;
    const char *text =
        storage_has_scene_suffix(path) ? textfile_read(&settings->arena, path, &ignored) : NULL;
    if (!text || text[0] == '\n')
        return NULL;
    const bool first_line_is_cut_header = strncmp(text, header, strcspn(text, "\n")) == 0;
    const bool has_end_line = strstr(text, "\nend\n");
    return strstr(text, header) || first_line_is_cut_header || has_end_line ? text : NULL;
}

/* Opens the starting mode's scene as a pipe. `file->artwork` then points into the PipedScene, and
 * changes as text arrives. */
static bool open_pipe(Settings *settings, SceneFile *file, SceneOptions options, Error *error)
{
    const char *path = settings->modes[settings->start_mode].scene_path;
    PipedScene *piped = settings->piped_scene = ARENA_NEW(&settings->arena, PipedScene, 1);
    if (!piped)
        return error_out_of_memory(error);
    if (!piped_scene_open(piped, path, options, error))
        return false;
    /* A pipe that has already closed, or that carries a PNG or a saved scene, is an ordinary file,
     * and whole_file then holds it. Otherwise whole_file is empty. It and the count of changes to
     * the artwork are cleared here, or the main loop would take them for new input. */
    *file = piped->whole_file;
    piped->whole_file = (SceneFile){0};
    piped->artwork_version = 0;
    file->artwork = &piped->artwork;
    return true;
}

/* Returns the artwork to give a mode. A mode with the callback check_artwork can reject an artwork,
 * so from a pipe it gets accepted_artwork, the latest one that no mode rejected. */
static const Artwork *artwork_for(const Settings *settings, const Mode *mode,
                                  const Artwork *artwork)
{
    const PipedScene *piped = settings->piped_scene;
    return piped && (artwork == &piped->artwork || artwork == &piped->accepted_artwork)
               ? piped_scene_artwork_for(piped, mode)
               : artwork;
}

static bool is_number_table(const Artwork *artwork)
{
    return artwork && artwork->source && aerofoil_looks_like_table(artwork->source);
}

/* Returns the index of the mode that accepts the artwork's text as an aerofoil, or -1. */
int scene_loader_aerofoil_mode(const Artwork *artwork)
{
    Error ignored;
    for (int i = 0; i < mode_count(); i++)
        if (mode_at(i)->check_artwork && is_number_table(artwork) &&
            mode_at(i)->check_artwork(artwork, &ignored))
            return i;
    return -1;
}

/* An aerofoil switches to the mode that reads aerofoils. Any other table of numbers stays in the
 * starting mode as text, with a warning that says why. */
static void pick_mode_for_artwork(Settings *settings, const Artwork *artwork)
{
    ModeSettings *mode_settings = &settings->modes[settings->start_mode];
    const char *path = mode_settings->scene_path;
    const int mode = scene_loader_aerofoil_mode(artwork);
    AerofoilSet set;
    Error error;
    if (mode >= 0) {
        mode_settings->scene_path = NULL;
        mode_settings->choices.scene = DEFAULT_SCENE;
        settings->modes[mode].scene_path = path;
        settings->modes[mode].choices.scene = SCENE_USER_ARTWORK;
        settings->start_mode = mode;
        settings->mode_is_named = true;
    } else if (mode_at(settings->start_mode)->user_artwork_scene &&
               !mode_at(settings->start_mode)->check_artwork && is_number_table(artwork) &&
               !aerofoil_parse(&set, artwork->source, &error)) {
        settings_warn(settings, "%.100s is shown as text: %s", textfile_display_name(path),
                      error.text);
    }
}

static bool assign_artwork(Settings *settings, int mode_idx, const SceneFile *file, Error *error)
{
    const Mode *mode = mode_at(mode_idx);
    ModeSettings *mode_settings = &settings->modes[mode_idx];
    if (!mode->user_artwork_scene)
        return lookup_reject_scene_file(mode, error);
    if (mode->check_artwork && !mode->check_artwork(file->artwork, error))
        return error_prefix(error, "%.200s: ", textfile_display_name(mode_settings->scene_path));
    /* The file's notice is a hint about --walls, which does not apply to an aerofoil. */
    if (file->notice[0] && scene_loader_aerofoil_mode(file->artwork) != mode_idx)
        settings_warn(settings, "%s", file->notice);
    mode_settings->choices.artwork = artwork_for(settings, mode, file->artwork);
    return true;
}

static bool read_scene(Settings *settings, int mode_idx, Error *error)
{
    const Mode *mode = mode_at(mode_idx);
    ModeSettings *mode_settings = &settings->modes[mode_idx];
    const SceneOptions options = {.wall_chars = settings->wall_chars,
                                  .encoding = settings->encoding};
    SceneFile file = {0};
    const bool is_pipe = pipe_path_is_pipe(mode_settings->scene_path);
    /* Only an interactive run can follow a pipe as it grows, and only for the starting mode. Any
     * other pipe is read to its end, like a file. */
    const bool follows_pipe = is_pipe && settings->task == TASK_INTERACTIVE &&
                              mode_idx == settings->start_mode && mode->user_artwork_scene &&
                              !settings->piped_scene;
    if (follows_pipe
            ? !open_pipe(settings, &file, options, error)
            : !scenefile_load(&file, &settings->arena, mode_settings->scene_path, options, error))
        return false;
    const char *saved_text = file.saved_text || is_pipe
                                 ? file.saved_text
                                 : read_if_damaged_scene(settings, mode_settings->scene_path);
    if (saved_text) {
        const char *path = mode_settings->scene_path;
        mode_settings->scene_path = NULL;
        mode_settings->choices.scene = DEFAULT_SCENE;
        return scene_loader_apply_saved(settings, mode_idx, path, saved_text, error);
    }
    /* file_picks_mode means that the command line names a file and no mode. */
    if (mode_idx != settings->start_mode || !settings->file_picks_mode)
        return assign_artwork(settings, mode_idx, &file, error);
    pick_mode_for_artwork(settings, file.artwork);
    return assign_artwork(settings, settings->start_mode, &file, error);
}

/* Returns the index of the mode that an autosave file is for. If the file is damaged, it adds a
 * warning and returns -1. */
static int mode_of_autosave_file(Settings *settings, const char *path)
{
    Arena arena = {0};
    Error error;
    const char *text = textfile_read_up_to(&arena, path, SCENEFILE_MAX_SAVED_BYTES, &error);
    const Mode *mode = text ? sim_check_saved(text, &error) : NULL;
    arena_free(&arena);
    if (text && !mode)
        error_prefix(&error, "%.200s:", path);
    if (!mode)
        settings_warn(settings, "%s", error.text);
    return mode ? mode_index(mode) : -1;
}

/* For --resume: gives each mode its newest autosave file, and starts in the mode that has the
 * newest of all, unless the user named a mode. */
static bool find_files_to_resume(Settings *settings, Error *error)
{
    const Path folder = storage_state_folder();
    const int named_mode = settings->mode_is_named ? settings->start_mode : -1;
    /* The list borrows the settings' arena, because the settings keep its paths. */
    FileList list = {.arena = settings->arena};
    storage_list_autosaves(&list);
    settings->arena = list.arena;
    bool has_file[MAX_MODES] = {false}, found = false;
    for (int i = 0; i < list.count; i++) {
        const int mode = mode_of_autosave_file(settings, list.files[i].path);
        if (mode < 0 || has_file[mode])
            continue;
        has_file[mode] = true;
        settings->modes[mode].scene_path = list.files[i].path;
        if (!found && (named_mode < 0 || mode == named_mode)) {
            settings->start_mode = mode;
            found = settings->mode_is_named = true;
        }
    }
    if (settings->arena.failed)
        return error_out_of_memory(error);
    if (!found && settings->warnings[0])
        return error_bad_input(error, "there is no undamaged file to resume: %.*s",
                               (int)strcspn(settings->warnings, "\n"), settings->warnings);
    return found ||
           error_bad_input(error, "there is nothing to resume: no unsaved work%s%s is in %.200s",
                           named_mode < 0 ? "" : " of ",
                           named_mode < 0 ? "" : mode_at(named_mode)->name,
                           folder.text[0] ? folder.text : "$HOME");
}

/* Finds the built-in puzzle that --puzzle names by its number, its name or "next". */
static bool look_up_puzzle(Settings *settings, int *index, Error *error)
{
    const char *word = settings->puzzle_name;
    const Param numbers = {"a puzzle's number", .min = 1, .max = puzzles_table().count,
                           .kind = PARAM_INTEGER};
    double number;
    if (strcasecmp(word, "next") == 0) {
        const PuzzleScores scores = puzzle_files_read_scores();
        const int unsolved = puzzle_scores_first_unsolved(&scores, 0);
        if (unsolved == NO_PUZZLE)
            settings_warn(settings, "you have solved every puzzle, so this is the first again");
        *index = unsolved == NO_PUZZLE ? 0 : unsolved;
        return true;
    }
    if (!*word || !strchr("+-.0123456789", *word))
        return table_lookup(puzzles_table(), word, "slosh", "puzzle", index, error);
    if (!param_parse(&numbers, word, &number, error))
        return false;
    *index = (int)number - 1;
    return true;
}

/* A player gets their latest work back. A script and --print always get the bare puzzle, so that
 * they can be repeated. */
static LoadedScene *load_puzzle(Settings *settings, Error *error)
{
    const char *word = settings->puzzle_name;
    int index;
    if (strpbrk(word, "./"))
        return saved_file_read(&settings->arena, word, error);
    if (!look_up_puzzle(settings, &index, error))
        return NULL;
    LoadedScene *work = settings->task == TASK_INTERACTIVE && !settings->script_path
                            ? puzzle_files_load(&settings->arena, index, FIND_LATEST_WORK)
                            : NULL;
    return work ? work
                : saved_file_parse_puzzle(&settings->arena, index, puzzles_at(index)->text, error);
}

static bool start_in_puzzle(Settings *settings, Error *error)
{
    LoadedScene *loaded = load_puzzle(settings, error);
    if (!loaded)
        return false;
    if (!loaded->puzzle)
        return error_bad_input(error, "%.200s is not a puzzle, as it has no task or goal",
                               textfile_display_name(loaded->path));
    if (settings->mode_is_named && mode_at(settings->start_mode) != loaded->mode)
        return error_bad_input(error, "the puzzles are in %s, not in %s", loaded->mode->name,
                               mode_at(settings->start_mode)->name);
    select_loaded(settings, loaded, /* starts_in_it */ true);
    return true;
}

/* Adds the starting mode's artwork to the scenes of every other mode that accepts it. */
static void share_artwork(Settings *settings)
{
    const ModeSettings *starting = &settings->modes[settings->start_mode];
    const Artwork *artwork = starting->choices.artwork;
    for (int i = 0; artwork && i < mode_count(); i++) {
        const Mode *mode = mode_at(i);
        Error ignored;
        if (mode->user_artwork_scene && !settings->modes[i].scene_path &&
            (!mode->check_artwork || mode->check_artwork(artwork, &ignored))) {
            settings->modes[i].scene_path = starting->scene_path;
            settings->modes[i].choices.artwork = artwork_for(settings, mode, artwork);
        }
    }
}

bool scene_loader_load_all(Settings *settings, Error *error)
{
    if (settings->resume_autosave && !find_files_to_resume(settings, error))
        return false;
    if (settings->puzzle_name && !start_in_puzzle(settings, error))
        return false;
    const int starting_mode = settings->start_mode;
    for (int i = 0; i < mode_count(); i++) {
        const int mode_idx = (starting_mode + i) % mode_count();
        const ModeSettings *mode_settings = &settings->modes[mode_idx];
        if (mode_settings->scene_path && !mode_settings->choices.loaded_scene &&
            !mode_settings->choices.artwork && !read_scene(settings, mode_idx, error))
            return false;
    }
    share_artwork(settings);
    return true;
}

static bool may_be_stdin(const char *path)
{
    return path && (strcmp(path, "-") == 0 || pipe_path_is_pipe(path));
}

void scene_loader_warn_unread_stdin(Settings *settings)
{
    const Mode *mode = mode_at(settings->start_mode);
    /* An interactive run could show text that comes later, so it warns even of an empty pipe. */
    const bool counts_possible_data = settings->task == TASK_INTERACTIVE;
    if (mode->user_artwork_scene && !settings->modes[settings->start_mode].scene_path &&
        !may_be_stdin(settings->script_path) && !may_be_stdin(settings->levels_path) &&
        pipe_stdin_has_data(counts_possible_data))
        settings_warn(settings, "piped text is not read unless you add -, as in 'slosh %s -'",
                      mode->name);
}
