/* The command line is cut up first, since it names the config file, and applied last, since it
 * wins over that file. getopt_long is of no use here: it cannot be kept from abbreviating. */
#include "settings.h"

#include "config.h"
#include "options.h"
#include "slosh/textfile.h"

#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

typedef struct {
    const Option *option;
    const char *value;
    bool negated;
} Given;

typedef struct {
    Given *options;
    int option_count;
    const char *words[2]; /* MODE and SCENE */
    int word_count;
} Arguments;

Settings settings_initial(void)
{
    return (Settings){.terminal = {.mouse = true, .fps = 30},
                      .style = STYLE_AUTO,
                      .autopilot = true,
                      .status = true,
                      .speed = 1,
                      .seconds = -1,
                      .walls = DRAWING_WALLS,
                      .size = {80, 24}};
}

void settings_free(Settings *settings)
{
    arena_free(&settings->arena);
}

static bool looks_like_file(const char *text)
{
    return strcmp(text, "-") == 0 || strpbrk(text, "./") || access(text, F_OK) == 0;
}

typedef Table TableOf(const Mode *mode);

static Table scenes_of(const Mode *mode)
{
    return TABLE(mode->scenes, mode->scene_count);
}

static Table params_of(const Mode *mode)
{
    return TABLE(mode->params, mode->param_count);
}

/* The first mode whose table has that name, going round from mode `first`; or -1. */
static int find_owner(TableOf *table_of, int first, const char *name)
{
    for (int i = 0; i < mode_count(); i++)
        if (table_find(table_of(mode_at((first + i) % mode_count())), name) >= 0)
            return (first + i) % mode_count();
    return -1;
}

/* A name that another mode has is no typo, so it gets no guess. */
static bool choose_row(TableOf *table_of, int index, const char *name, const char *kind, int *row,
                       Error *error)
{
    const Mode *mode = mode_at(index);
    const int owner = find_owner(table_of, index, name);
    if (owner < 0 || owner == index)
        return table_choose(table_of(mode), name, mode->name, kind, row, error);
    return error_input(error, "%s has no %s '%s', but %s has; 'slosh %s --list' has its own",
                       mode->name, kind, name, mode_at(owner)->name, mode->name);
}

bool settings_choose_scene(Settings *settings, int index, const char *text, Error *error)
{
    const Mode *mode = mode_at(index);
    ModeSettings *chosen = &settings->modes[index];
    chosen->scene_path = NULL;
    if (table_find(scenes_of(mode), text) >= 0 || !looks_like_file(text))
        return choose_row(scenes_of, index, text, mode->file_scene ? "scene or file" : "scene",
                          &chosen->choices.scene, error);
    if (!mode->file_scene)
        return error_input(error, "%s takes no scene file; 'slosh %s --list' has its scenes",
                           mode->name, mode->name);
    chosen->choices.scene = SCENE_FILE;
    chosen->scene_path = text;
    return true;
}

bool settings_set_param(Settings *settings, int index, const char *name, const char *text,
                        Error *error)
{
    const Mode *mode = mode_at(index);
    Choices *choices = &settings->modes[index].choices;
    int row = 0;
    if (!choose_row(params_of, index, name, "parameter", &row, error) ||
        !param_parse(&mode->params[row], text, &choices->values[row], error))
        return false;
    choices->is_set[row] = true;
    return true;
}

static bool refuse_option(const char *argument, const char *name, Error *error)
{
    if (find_owner(params_of, 0, name) >= 0)
        return error_input(error, "there is no option '%.60s'; did you mean '--set %s=VALUE'?",
                           argument, name);
    const bool negated = strncmp(name, "no-", 3) == 0;
    const int guess = table_guess(options_table(), negated ? name + 3 : name);
    if (guess < 0)
        return error_input(error, "there is no option '%.60s'; --help lists them", argument);
    return error_input(error, "there is no option '%.60s'; did you mean '--%s%s'?", argument,
                       negated && options_at(guess)->negatable ? "no-" : "",
                       options_at(guess)->name);
}

/* Takes the option at argv[*next], and its value. */
static bool cut_option(char *const *argv, int *next, Given *given, Error *error)
{
    const char *argument = argv[(*next)++];
    if (strcmp(argument, "-h") == 0)
        argument = "--help";
    const char *start = argument + (argument[1] == '-' ? 2 : 1), *equals = strchr(start, '=');
    char name[64];
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(start, "="), start);
    given->option = options_find(name, &given->negated);
    if (!given->option || argument[1] != '-')
        return refuse_option(argument, name, error);
    if (!given->option->value || given->negated) {
        given->value = given->negated ? "no" : "yes";
        return !equals || error_input(error, "--%s takes no value", name);
    }
    given->value = equals ? equals + 1 : argv[*next];
    *next += !equals;
    if (!given->value)
        return error_input(error, "--%s needs a value: --%s %s", name, name, given->option->value);
    /* Seen here, or the 100 of `--set re 100` would be taken for a scene. */
    return given->option->offer != OFFER_PARAMS || strchr(given->value, '=') ||
           error_input(error, "--set takes NAME=VALUE, not '%.60s'", given->value);
}

static bool cut_arguments(Arguments *arguments, int argc, char *const *argv, Error *error)
{
    bool only_words = false;
    for (int next = 1; next < argc;) {
        const char *argument = argv[next];
        if (!only_words && strcmp(argument, "--") == 0) {
            only_words = true;
            next++;
        } else if (!only_words && argument[0] == '-' && argument[1]) {
            if (!cut_option(argv, &next, &arguments->options[arguments->option_count++], error))
                return false;
        } else if (argument[strcspn(argument, "/=")] == '=' && access(argument, F_OK) != 0) {
            return error_input(error, "there is no file '%.60s'; did you mean '--set %.60s'?",
                               argument, argument);
        } else if (arguments->word_count < COUNT(arguments->words)) {
            arguments->words[arguments->word_count++] = argv[next++];
        } else {
            return error_input(error, "'%.60s' is one word too many for slosh [MODE] [SCENE]",
                               argument);
        }
    }
    return true;
}

static const Given *last_given(const Arguments *arguments, const char *name)
{
    for (int i = arguments->option_count - 1; i >= 0; i--)
        if (strcmp(arguments->options[i].option->name, name) == 0)
            return &arguments->options[i];
    return NULL;
}

static Task choose_task(const Arguments *arguments)
{
    static const char *const names[] = {[TASK_PRINT] = "print",
                                        [TASK_LIST] = "list",
                                        [TASK_COMPLETION] = "completion",
                                        [TASK_HELP] = "help",
                                        [TASK_VERSION] = "version"};
    Task task = TASK_VERSION;
    while (task != TASK_PLAY && !last_given(arguments, names[task]))
        task--;
    return task;
}

/* A first word that is no mode may still be a scene. */
static bool take_lone_scene(Settings *settings, const char *word, Error *error)
{
    const int owner = find_owner(scenes_of, settings->mode, word);
    settings->mode_is_named = owner >= 0;
    if (owner >= 0)
        settings->mode = owner;
    return (owner >= 0 || looks_like_file(word)) &&
           settings_choose_scene(settings, settings->mode, word, error);
}

static bool take_words(Settings *settings, const Arguments *arguments, Error *error)
{
    settings->mode_is_named = arguments->word_count > 0;
    if (!settings->mode_is_named)
        return true;
    if (!mode_choose(arguments->words[0], &settings->mode, error))
        return arguments->word_count == 1 && take_lone_scene(settings, arguments->words[0], error);
    return arguments->word_count == 1 ||
           settings_choose_scene(settings, settings->mode, arguments->words[1], error);
}

static bool take_options(Settings *settings, const Arguments *arguments, Error *error)
{
    for (int i = 0; i < arguments->option_count; i++) {
        const Given *given = &arguments->options[i];
        const Usage usage = {settings, given->option, given->value, settings->mode,
                             !settings->mode_is_named};
        if (given->option->apply && !given->option->apply(&usage, error))
            return false;
    }
    if (settings->task == TASK_PRINT && settings->record_path)
        return error_input(error, "--record needs a terminal, so it cannot go with --print");
    const char *scene = settings->modes[settings->mode].scene_path, *script = settings->script_path;
    if (scene && script && strcmp(scene, "-") == 0 && strcmp(script, "-") == 0)
        return error_input(error, "standard input cannot be both the scene and the script");
    return true;
}

static bool read_drawing(Settings *settings, ModeSettings *chosen, Error *error)
{
    Drawing *drawing = ARENA_NEW(&settings->arena, Drawing, 1);
    if (!drawing)
        return error_memory(error);
    const char *text = textfile_read(&settings->arena, chosen->scene_path, error);
    if (!text)
        return false;
    chosen->choices.drawing = drawing;
    return drawing_parse(drawing, &settings->arena, text, settings->walls, error) ||
           error_prefix(error, "%.200s: ", textfile_name(chosen->scene_path));
}

/* The first mode's drawing is also offered, among their scenes, to the others that take one. */
static bool read_drawings(Settings *settings, Error *error)
{
    for (int i = 0; i < mode_count(); i++)
        if (settings->modes[i].scene_path && !read_drawing(settings, &settings->modes[i], error))
            return false;
    const ModeSettings *first = &settings->modes[settings->mode];
    for (int i = 0; i < mode_count(); i++) {
        if (mode_at(i)->file_scene && !settings->modes[i].scene_path) {
            settings->modes[i].scene_path = first->scene_path;
            settings->modes[i].choices.drawing = first->choices.drawing;
        }
    }
    return true;
}

static void fill_in(Settings *settings, const Arguments *arguments)
{
    const bool printing = settings->task == TASK_PRINT;
    if (!settings->seed_is_set)
        settings->seed = printing ? 1 : (uint64_t)time(NULL) << 20 ^ (uint64_t)getpid();
    if (settings->seconds < 0)
        settings->seconds = printing ? 5 : INFINITY;
    if (printing || (settings->screensaver && !last_given(arguments, "status")))
        settings->status = false;
    if (printing && !last_given(arguments, "cycle")) /* a config's cycle is for watching */
        settings->cycle = 0;
    settings->terminal.hover = settings->screensaver && settings->terminal.mouse;
    if (settings->style != STYLE_AUTO && settings->style != STYLE_DENSITY)
        settings->terminal.glyphs = settings->style == STYLE_ASCII ? GLYPHS_ASCII : GLYPHS_UNICODE;
}

bool settings_load(Settings *settings, int argc, char *const *argv, Error *error)
{
    *settings = settings_initial();
    Arguments arguments = {.options = ARENA_NEW(&settings->arena, Given, argc)};
    if (!arguments.options)
        return error_memory(error);
    if (!cut_arguments(&arguments, argc, argv, error))
        return false;
    settings->task = choose_task(&arguments);
    if (settings->task == TASK_HELP || settings->task == TASK_VERSION)
        return true;

    const bool runs = settings->task == TASK_PLAY || settings->task == TASK_PRINT;
    const Given *config = last_given(&arguments, "config");
    if (runs && !(config && config->negated) &&
        !config_load(settings, config ? config->value : NULL, error))
        return false;
    if (!take_words(settings, &arguments, error) || !take_options(settings, &arguments, error))
        return false;
    fill_in(settings, &arguments);
    return !runs || read_drawings(settings, error);
}
