/* Builds the settings from the command line and the config file. The command line is split up
 * first, since it names the config file, and applied last, since it overrides that file.
 * getopt_long is not used because it cannot be stopped from accepting abbreviations. */
#include "slosh/cli/settings.h"

#include "config.h"
#include "environment.h"
#include "slosh/app/level_feed.h"
#include "slosh/app/piped_scene.h"
#include "slosh/app/scene_loader.h"
#include "slosh/cli/lookup.h"
#include "slosh/cli/options.h"
#include "slosh/formats/textfile.h"
#include "warnings.h"

#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const uint64_t DEFAULT_PRINT_SEED = 1;
static const double DEFAULT_PRINT_SECONDS = 5, DEFAULT_PLAYLIST_SECONDS = 30;
static const double DEFAULT_KIOSK_IDLE_SECONDS = 600;
static const double DEFAULT_LEVELS_MAX = 1000; /* as in cava */
static const double DEFAULT_MAX_FPS = 30, RUN_SECONDS_UNSET = -1;
enum { DEFAULT_PRINT_COLS = 80, DEFAULT_PRINT_ROWS = 24 };

/* Options are applied in two passes, because a saved scene that is read in between may change the
 * mode. */
typedef enum { GENERAL_OPTIONS, MODE_OPTIONS } OptionPass;

typedef struct {
    const Option *option;
    const char *value;
    bool negated; /* it was written as --no-NAME */
} GivenOption;

typedef struct CommandLine {
    GivenOption *options;
    int option_count;
    const char *positionals[2]; /* MODE and SCENE */
    int positional_count;
} CommandLine;

Settings settings_default(void)
{
    return (Settings){.terminal = {.report_mouse = true, .max_fps = DEFAULT_MAX_FPS},
                      .glyph_style = STYLE_AUTO,
                      .autopilot = true,
                      .show_status = true,
                      .speed = 1,
                      .levels_max = DEFAULT_LEVELS_MAX,
                      .run_seconds = RUN_SECONDS_UNSET,
                      .print_size = {DEFAULT_PRINT_COLS, DEFAULT_PRINT_ROWS}};
}

void settings_free(Settings *settings)
{
    if (settings->piped_scene)
        piped_scene_close(settings->piped_scene);
    if (settings->level_feed)
        level_feed_close(settings->level_feed);
    arena_free(&settings->arena);
}

static bool reject_unknown_option(const char *argument, const char *name, Error *error)
{
    if (lookup_is_param_name(name))
        return error_bad_input(error, "there is no option '%.60s'; did you mean '--set %s=VALUE'?",
                               argument, name);
    const bool negated = strncmp(name, "no-", strlen("no-")) == 0;
    const int guess = table_find_similar(options_table(), negated ? name + strlen("no-") : name);
    if (guess < 0)
        return error_bad_input(error, "there is no option '%.60s'; --help lists them", argument);
    return error_bad_input(error, "there is no option '%.60s'; did you mean '--%s%s'?", argument,
                           negated && options_at(guess)->negatable ? "no-" : "",
                           options_at(guess)->name);
}

/* Reads the option at argv[*next] and its value, and advances *next past them. */
static bool split_option(char *const *argv, int *next, GivenOption *given, Error *error)
{
    const char *argument = argv[(*next)++];
    if (strcmp(argument, "-h") == 0)
        argument = "--help";
    const char *start = argument + (argument[1] == '-' ? 2 : 1), *equals = strchr(start, '=');
    char name[64];
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(start, "="), start);
    given->option = options_find(name, &given->negated);
    if (!given->option || argument[1] != '-')
        return reject_unknown_option(argument, name, error);
    if (!given->option->value_name || given->negated) {
        given->value = given->negated ? "no" : "yes";
        return !equals || error_bad_input(error, "--%s takes no value", name);
    }
    given->value = equals ? equals + 1 : argv[*next];
    *next += !equals;
    if (!given->value)
        return error_bad_input(error, "--%s needs a value: --%s %s", name, name,
                               given->option->value_name);
    /* The = of --set is checked here, or the 100 in `--set re 100` would be taken for a scene.
     * --set is recognised as the option whose value the shell completes with the names of
     * parameters. */
    const bool is_set_option = given->option->completion == COMPLETE_PARAMS;
    return !is_set_option || strchr(given->value, '=') ||
           error_bad_input(error, "--set takes NAME=VALUE, not '%.60s'", given->value);
}

/* Whether the argument looks like NAME=VALUE, and is not the name of a file. */
static bool is_stray_assignment(const char *argument)
{
    return argument[strcspn(argument, "/=")] == '=' && access(argument, F_OK) != 0;
}

static bool split_command_line(CommandLine *command_line, int argc, char *const *argv, Error *error)
{
    bool options_ended = false;
    for (int next = 1; next < argc;) {
        const char *argument = argv[next];
        if (!options_ended && strcmp(argument, "--") == 0) {
            options_ended = true;
            next++;
        } else if (!options_ended && argument[0] == '-' && argument[1]) {
            if (!split_option(argv, &next, &command_line->options[command_line->option_count++],
                              error))
                return false;
        } else if (is_stray_assignment(argument)) {
            return error_bad_input(error, "there is no file '%.60s'; did you mean '--set %.60s'?",
                                   argument, argument);
        } else if (command_line->positional_count < COUNT(command_line->positionals)) {
            command_line->positionals[command_line->positional_count++] = argv[next++];
        } else {
            return error_bad_input(error, "'%.60s' is one word too many for slosh [MODE] [SCENE]",
                                   argument);
        }
    }
    return true;
}

static const GivenOption *find_last_given(const CommandLine *command_line, const char *name)
{
    for (int i = command_line->option_count - 1; i >= 0; i--)
        if (strcmp(command_line->options[i].option->name, name) == 0)
            return &command_line->options[i];
    return NULL;
}

/* A task is what the program is to do, and is an interactive run unless an option says otherwise.
 * If several tasks are requested, the last in the enum Task wins. */
static Task choose_task(const CommandLine *command_line)
{
    static const char *const names[] = {[TASK_PRINT] = "print",
                                        [TASK_LIST] = "list",
                                        [TASK_COMPLETION] = "completion",
                                        [TASK_HELP] = "help",
                                        [TASK_VERSION] = "version"};
    Task task = TASK_VERSION;
    while (task != TASK_INTERACTIVE && !find_last_given(command_line, names[task]))
        task--;
    return task;
}

/* A single positional argument that is not a mode may be a scene of any mode, or a file. If it is
 * neither, `error` keeps what the failed lookup of the mode put there. */
static bool apply_scene_without_mode(Settings *settings, const char *word, Error *error)
{
    const int owner = lookup_mode_with_scene(settings->start_mode, word);
    settings->mode_is_named = owner >= 0;
    settings->file_picks_mode = owner < 0;
    if (owner >= 0)
        settings->start_mode = owner;
    return (owner >= 0 || lookup_is_file_name(word)) &&
           lookup_and_set_scene(settings, settings->start_mode, word, error);
}

static bool apply_mode_and_scene(Settings *settings, const CommandLine *command_line, Error *error)
{
    settings->mode_is_named = command_line->positional_count > 0;
    if (!settings->mode_is_named)
        return true;
    if (!mode_lookup(command_line->positionals[0], &settings->start_mode, error))
        return command_line->positional_count == 1 &&
               apply_scene_without_mode(settings, command_line->positionals[0], error);
    return command_line->positional_count == 1 ||
           lookup_and_set_scene(settings, settings->start_mode, command_line->positionals[1],
                                error);
}

/* Whether this is an option that a mode's section of the config file may have, or --set (whose
 * value is a parameter of the mode), or --print (whose value may be a field of it). */
static bool depends_on_mode(const Option *option)
{
    return option->config_scope & SCOPE_CONFIG_SECTION || option->completion == COMPLETE_PARAMS ||
           option->completion == COMPLETE_FIELDS;
}

static bool apply_options(Settings *settings, const CommandLine *command_line, OptionPass pass,
                          Error *error)
{
    for (int i = 0; i < command_line->option_count; i++) {
        const GivenOption *given = &command_line->options[i];
        const OptionUse use = {.settings = settings,
                               .option = given->option,
                               .value = given->value,
                               .mode_index = settings->start_mode,
                               .applies_to_all_modes = !settings->mode_is_named};
        if (given->option->apply && depends_on_mode(given->option) == (pass == MODE_OPTIONS) &&
            !given->option->apply(&use, error))
            return false;
    }
    return true;
}

static bool names_a_scene(const CommandLine *command_line, Error *error)
{
    int mode;
    return command_line->positional_count == 2 ||
           (command_line->positional_count == 1 &&
            !mode_lookup(command_line->positionals[0], &mode, error));
}

static bool check_conflicts(const Settings *settings, const CommandLine *command_line, Error *error)
{
    if (settings->resume_autosave && names_a_scene(command_line, error))
        return error_bad_input(error, "--resume opens your unsaved drawing, so it takes no SCENE");
    if (settings->puzzle_name && (settings->resume_autosave || names_a_scene(command_line, error)))
        return error_bad_input(error, "--puzzle chooses the scene, so it takes no %s",
                               settings->resume_autosave ? "--resume" : "SCENE");
    if (settings->terminal.is_kiosk && (settings->resume_autosave || settings->record_path))
        return error_bad_input(error, "--kiosk keeps no files, so it takes no --%s",
                               settings->record_path ? "record" : "resume");
    const struct {
        const char *name, *path;
    } inputs[] = {{"scene", settings->modes[settings->start_mode].scene_path},
                  {"script", settings->script_path},
                  {"levels", settings->levels_path}};
    const char *reader = NULL;
    for (int i = 0; i < COUNT(inputs); i++) {
        if (!inputs[i].path || strcmp(inputs[i].path, "-") != 0)
            continue;
        if (reader)
            return error_bad_input(error, "standard input cannot be both the %s and the %s", reader,
                                   inputs[i].name);
        reader = inputs[i].name;
    }
    return true;
}

/* On the command line, --playlist implies --cycle. In the config file it only says what --cycle
 * shows when no mode is named. */
static bool apply_cycle(Settings *settings, const CommandLine *command_line, Error *error)
{
    const bool gives_cycle = find_last_given(command_line, "cycle"),
               gives_playlist = find_last_given(command_line, "playlist");
    /* The config file's --cycle is meant for watching, not for --print. */
    if (settings->task == TASK_PRINT && !gives_cycle)
        settings->cycle_seconds = 0;
    if (gives_playlist && !gives_cycle && settings->cycle_seconds == 0)
        settings->cycle_seconds = DEFAULT_PLAYLIST_SECONDS;
    if (settings->cycle_seconds == 0 || (settings->mode_is_named && !gives_playlist))
        settings->playlist_count = 0;
    settings->starts_in_playlist = settings->playlist_count > 0 &&
                                   command_line->positional_count == 0 &&
                                   !settings->resume_autosave && !settings->puzzle_name;
    if (!settings->starts_in_playlist)
        return true;
    const PlaylistItem first = settings->playlist[0];
    settings->start_mode = first.mode;
    return !first.has_scene ||
           lookup_and_set_scene(settings, first.mode, mode_at(first.mode)->scenes[first.scene].name,
                                error);
}

static bool open_levels(Settings *settings, Error *error)
{
    if (!settings->levels_path)
        return true;
    settings->level_feed = ARENA_NEW(&settings->arena, LevelFeed, 1);
    return settings->level_feed
               ? level_feed_open(settings->level_feed, &settings->arena, settings->levels_path,
                                 settings->levels_max, settings->task == TASK_INTERACTIVE, error)
               : error_out_of_memory(error);
}

static void derive_remaining_settings(Settings *settings, const CommandLine *command_line)
{
    const bool printing = settings->task == TASK_PRINT;
    if (!settings->seed_is_set) /* the time is shifted clear of most of the pid's bits */
        settings->seed =
            printing ? DEFAULT_PRINT_SEED : (uint64_t)time(NULL) << 20 ^ (uint64_t)getpid();
    if (settings->run_seconds == RUN_SECONDS_UNSET)
        settings->run_seconds = printing ? DEFAULT_PRINT_SECONDS : INFINITY;
    if (printing || (settings->screensaver && !find_last_given(command_line, "status")))
        settings->show_status = false;
    /* A screensaver must see the mouse move, in order to quit. */
    settings->terminal.always_report_hover =
        settings->screensaver && settings->terminal.report_mouse;
    /* Choosing a glyph style says that the terminal has its characters. `density` suits any
     * terminal. */
    if (settings->glyph_style != STYLE_AUTO && settings->glyph_style != STYLE_DENSITY)
        settings->terminal.glyph_support = settings->glyph_style == STYLE_ASCII  ? GLYPHS_ASCII
                                           : settings->glyph_style == STYLE_FINE ? GLYPHS_SEXTANTS
                                                                                 : GLYPHS_UNICODE;
}

/* Applies the options that depend on the mode again, after a scene from a pipe has changed it. */
bool settings_apply_mode_options(Settings *settings, Error *error)
{
    return apply_options(settings, settings->command_line, MODE_OPTIONS, error);
}

/* Opens a saved scene that arrives by a pipe after settings_load. The command line's options still
 * override it. */
bool settings_open_saved_scene(Settings *settings, const char *path, const char *text, Error *error)
{
    return scene_loader_apply_saved(settings, settings->start_mode, path, text, error) &&
           settings_apply_mode_options(settings, error);
}

bool settings_load(Settings *settings, int argc, char *const *argv, Error *error)
{
    *settings = settings_default();
    CommandLine *command_line = ARENA_NEW(&settings->arena, CommandLine, 1);
    GivenOption *options = ARENA_NEW(&settings->arena, GivenOption, argc);
    if (!command_line || !options)
        return error_out_of_memory(error);
    command_line->options = options;
    settings->command_line = command_line;
    if (!split_command_line(command_line, argc, argv, error))
        return false;
    settings->task = choose_task(command_line);
    if (settings->task == TASK_HELP || settings->task == TASK_VERSION)
        return true;

    /* A kiosk has no HOME, and so no config file unless one is named. */
    settings->terminal.is_kiosk = find_last_given(command_line, "kiosk");
    textfile_hide_folders(settings->terminal.is_kiosk);
    if (settings->terminal.is_kiosk) {
        environment_keep_only_term_and_locale();
        settings->idle_seconds = DEFAULT_KIOSK_IDLE_SECONDS;
    }
    const bool runs = settings->task == TASK_INTERACTIVE || settings->task == TASK_PRINT;
    const GivenOption *config = find_last_given(command_line, "config");
    if (runs && !(config && config->negated) &&
        !config_load(settings, config ? config->value : NULL, error))
        return false;
    if (!apply_mode_and_scene(settings, command_line, error) ||
        !apply_options(settings, command_line, GENERAL_OPTIONS, error) ||
        !check_conflicts(settings, command_line, error) ||
        (runs && (!apply_cycle(settings, command_line, error) ||
                  !scene_loader_load_all(settings, error) || !open_levels(settings, error))) ||
        !apply_options(settings, command_line, MODE_OPTIONS, error))
        return false;
    derive_remaining_settings(settings, command_line);
    /* Piped text that nothing reads gets a warning, unless the pipe was the config file. */
    if (runs && !(config && !config->negated && strcmp(config->value, "-") == 0))
        scene_loader_warn_unread_stdin(settings);
    for (int i = 0; i < command_line->option_count; i++)
        settings_warn_if_ignored(settings, command_line->options[i].option->name,
                                 command_line->options[i].value);
    return true;
}
