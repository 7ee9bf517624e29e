/* The table of options, and the set_ functions that parse each one's value into the settings. An
 * OptionUse is one occurrence of an option, on the command line or in the config file. */
#include "slosh/cli/options.h"

#include "playlist.h"
#include "slosh/base/text.h"
#include "slosh/cli/lookup.h"
#include "slosh/formats/textfile.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"

/* In bit/s. The error message in set_bandwidth also gives these. */
static const double MIN_BANDWIDTH = 8e3, MAX_BANDWIDTH = 100e9;

/* After "auto", these two lists are in the order of the enums Style and ColorDepth. */
static const char *const style_words[] = {"auto",  "half",   "columns", "density", "braille",
                                          "ascii", "blocks", "fine",    NULL};
static const char *const depth_words[] = {"auto", "mono", "8", "16", "256", "true", NULL};
/* These are in the order of the enum BackgroundFill. */
static const char *const background_words[] = {"terminal", "black", "white", NULL};
static const char *const graph_words[] = {"auto", "none", NULL};
static const char *const range_words[] = {"auto", NULL};
/* These are in the order of the constants for Settings.print_target, which count down from
 * PRINT_FRAME, which is -1. */
static const char *const print_targets[] = {"frame", "probes", "scene", "image",
                                            "video", "bodies", NULL};
static const char *const encoding_examples[] = {"utf-8",  "cp437",     "cp1252", "latin1",
                                                "koi8-r", "shift_jis", "gbk",    NULL};
static const char *const shell_words[] = {"bash", "zsh", "fish", NULL};
static const char *const bandwidth_examples[] = {"auto", "256k", "2M", "20M", NULL};

const char *options_style_name(int style)
{
    return style_words[style - STYLE_AUTO];
}

/* Returns the member of Settings that the option's row names with SETS_MEMBER. */
static void *target_member(const OptionUse *use)
{
    return (char *)use->settings + use->option->settings_offset;
}

/* Sets `row` to the index of the value in Option.value_words. */
static bool parse_word(const OptionUse *use, int *row, Error *error)
{
    const char *const *words = use->option->value_words;
    char allowed[128] = "";
    for (*row = 0; words[*row]; ++*row) {
        if (strcasecmp(words[*row], use->value) == 0)
            return true;
        const char *separator = *row == 0 ? "" : words[*row + 1] ? ", " : " or ";
        text_append(allowed, sizeof allowed, "%s%s", separator, words[*row]);
    }
    return error_bad_input(error, "%s must be %s, not '%.60s'", use->option->name, allowed,
                           use->value);
}

bool options_parse_switch(const char *name, const char *text, bool *on, Error *error)
{
    /* The words alternate between off and on. */
    static const char *const words[] = {"no", "yes", "off", "on", "false", "true", "0", "1"};
    const int row = table_find(TABLE(words, COUNT(words)), text);
    *on = row % 2 == 1;
    return row >= 0 || error_bad_input(error, "%s must be yes or no, not '%.60s'", name, text);
}

static bool set_switch(const OptionUse *use, Error *error)
{
    return options_parse_switch(use->option->name, use->value, target_member(use), error);
}

static bool set_number(const OptionUse *use, Error *error)
{
    Param bounds = use->option->bounds;
    bounds.name = use->option->name;
    return param_parse(&bounds, use->value, target_member(use), error);
}

static bool set_text(const OptionUse *use, Error *error)
{
    (void)error;
    *(const char **)target_member(use) = use->value;
    return true;
}

static bool set_encoding(const OptionUse *use, Error *error)
{
    return textfile_check_encoding(use->value, error) && set_text(use, error);
}

static bool check_not_in_puzzle(const OptionUse *use, Error *error)
{
    const LoadedScene *loaded = use->settings->modes[use->mode_index].choices.loaded_scene;
    return !loaded || !loaded->puzzle ||
           error_bad_input(error, "a puzzle's physics is fixed, so it takes no --%s",
                           use->option->name);
}

static bool set_param(const OptionUse *use, Error *error)
{
    const int length = (int)strcspn(use->value, "=");
    const char *rest = use->value + length;
    char name[64];
    (void)snprintf(name, sizeof name, "%.*s", length, use->value);
    int row = 0;
    double value;
    if (!check_not_in_puzzle(use, error) ||
        !lookup_and_parse_param(use->mode_index, name, *rest ? rest + 1 : rest, &row, &value,
                                error))
        return false;
    mode_choices_set_param(&use->settings->modes[use->mode_index].choices, row, value);
    return true;
}

static bool set_view(const OptionUse *use, Error *error)
{
    const Mode *mode = mode_at(use->mode_index);
    return table_lookup(TABLE(mode->views, mode->view_count), use->value, mode->name, "view",
                        &use->settings->modes[use->mode_index].choices.view, error);
}

static bool set_graph(const OptionUse *use, Error *error)
{
    const Mode *mode = mode_at(use->mode_index);
    ModeSettings *mode_settings = &use->settings->modes[use->mode_index];
    mode_settings->opens_graph = strcasecmp(use->value, "none") != 0;
    mode_settings->graph_quantity = GRAPH_OF_SCENE;
    return !mode_settings->opens_graph || strcasecmp(use->value, "auto") == 0 ||
           table_lookup(TABLE(mode->probes, mode->probe_count), use->value, mode->name, "probe",
                        &mode_settings->graph_quantity, error);
}

static bool set_palette(const OptionUse *use, Error *error)
{
    const bool is_auto = strcasecmp(use->value, "auto") == 0;
    Palette palette = {0};
    if (!is_auto && !palette_parse(&palette, use->value, error))
        return false;
    for (int mode = 0; mode < mode_count(); mode++) {
        if (use->applies_to_all_modes || mode == use->mode_index) {
            use->settings->modes[mode].palette = palette;
            use->settings->modes[mode].palette_text = is_auto ? NULL : use->value;
        }
    }
    return true;
}

static bool set_range(const OptionUse *use, Error *error)
{
    static const Param bounds = {"range", .min = -1e15, .max = 1e15};
    ScaleRange *range = &use->settings->modes[use->mode_index].scale_range;
    const char *text = use->value, *colon = strchr(text, ':');
    if (strcasecmp(text, "auto") == 0) {
        *range = (ScaleRange){RANGE_AUTO};
        return true;
    }
    char lo_text[80];
    if (!colon || colon - text >= (ptrdiff_t)sizeof lo_text)
        return error_bad_input(error, "range must be auto, or LO:HI such as -1:2.5, not '%.60s'",
                               text);
    (void)snprintf(lo_text, sizeof lo_text, "%.*s", (int)(colon - text), text);
    double lo, hi;
    if (!param_parse(&bounds, lo_text, &lo, error) || !param_parse(&bounds, colon + 1, &hi, error))
        return false;
    *range = (ScaleRange){RANGE_FIXED, (float)lo, (float)hi};
    return range->hi - range->lo >= FLT_MIN ||
           error_bad_input(error, "range must rise from LO to HI, which '%.60s' does not", text);
}

static bool set_glyphs(const OptionUse *use, Error *error)
{
    int row;
    if (!parse_word(use, &row, error))
        return false;
    use->settings->glyph_style = STYLE_AUTO + row;
    return true;
}

static bool set_colors(const OptionUse *use, Error *error)
{
    static const char *const truecolor_synonyms[] = {"truecolor", "24bit"};
    int row = 1 + DEPTH_TRUECOLOR; /* in depth_words, whose row 0 is "auto" */
    if (table_find(TABLE(truecolor_synonyms, COUNT(truecolor_synonyms)), use->value) < 0 &&
        !parse_word(use, &row, error))
        return false;
    use->settings->terminal.color_depth_is_set = row > 0;
    use->settings->terminal.color_depth = (ColorDepth)max_int(row - 1, 0);
    return true;
}

static bool set_background(const OptionUse *use, Error *error)
{
    int row;
    if (!parse_word(use, &row, error))
        return false;
    use->settings->background_fill = (BackgroundFill)row;
    return true;
}

static bool set_bandwidth(const OptionUse *use, Error *error)
{
    /* Each group of four is bits, kilobits, megabits and gigabits. */
    static const char *const units[] = {"",     "k",    "M",     "G",      "bit",    "kbit",
                                        "Mbit", "Gbit", "bit/s", "kbit/s", "Mbit/s", "Gbit/s",
                                        "bps",  "kbps", "Mbps",  "Gbps"};
    static const Param bounds = {"bandwidth", .max = INFINITY};
    const char *text = use->value;
    /* A bandwidth of 0 means auto. Text that cannot be parsed also leaves the number at 0, and then
     * fails the range check. */
    double number = 0;
    if (strcasecmp(text, "auto") != 0) {
        const int length = (int)strspn(text, DIGITS ".,");
        const char *unit = text + length + strspn(text + length, " ");
        /* A capital B would mean bytes. */
        const int row = strchr(unit, 'B') ? -1 : table_find(TABLE(units, COUNT(units)), unit);
        char digits[80];
        (void)snprintf(digits, sizeof digits, "%.*s", length, text);
        if (row >= 0 && param_parse(&bounds, digits, &number, error))
            number *= pow(1000, row % 4);
        if (number < MIN_BANDWIDTH || number > MAX_BANDWIDTH)
            return error_bad_input(error,
                                   "bandwidth must be auto, or bit/s from 8k to 100G "
                                   "such as 256k or 1.5M, not '%.60s'",
                                   text);
    }
    use->settings->terminal.bandwidth = number;
    return true;
}

static bool set_seed(const OptionUse *use, Error *error)
{
    use->settings->seed_is_set = true;
    return param_parse_seed(use->value, &use->settings->seed, error);
}

static bool set_size(const OptionUse *use, Error *error)
{
    return param_parse_size("size", use->value, (Size){1, 1},
                            (Size){CELLS_MAX_COLS, CELLS_MAX_ROWS}, &use->settings->print_size,
                            error);
}

static bool set_grid(const OptionUse *use, Error *error)
{
    const Mode *mode = mode_at(use->mode_index);
    char name[64] = "";
    text_append(name, sizeof name, "the grid of %s", mode->name);
    return check_not_in_puzzle(use, error) &&
           param_parse_size(name, use->value, mode->grid_min, mode->grid_max,
                            &use->settings->modes[use->mode_index].choices.requested_grid, error);
}

/* The value is one of print_targets, or the name of one of the mode's fields. */
static bool set_print(const OptionUse *use, Error *error)
{
    enum { FIXED_TARGETS = COUNT(print_targets) - 1 };
    const Mode *mode = mode_at(use->mode_index);
    const char *names[FIXED_TARGETS + MODE_MAX_ROWS];
    const int count = FIXED_TARGETS + mode->field_count;
    for (int i = 0; i < count; i++)
        names[i] = i < FIXED_TARGETS ? print_targets[i] : mode->fields[i - FIXED_TARGETS].name;
    int row;
    if (!table_lookup(TABLE(names, count), use->value, mode->name, "output", &row, error))
        return false;
    /* The PRINT_ constants count down from PRINT_FRAME, which is -1, in the order of print_targets.
     * A target of 0 or more is the index of a field. */
    use->settings->print_target = row < FIXED_TARGETS ? PRINT_FRAME - row : row - FIXED_TARGETS;
    return true;
}

static bool set_playlist(const OptionUse *use, Error *error)
{
    return playlist_parse(use->settings, use->value, error);
}

static bool set_shell(const OptionUse *use, Error *error)
{
    int row;
    if (!parse_word(use, &row, error))
        return false;
    use->settings->completion_shell = (Shell)row;
    return true;
}

#define SETS_MEMBER(member) .settings_offset = offsetof(Settings, member)

/* Columns: the name, what --help calls the value (NULL for none), the help with the default in
 * brackets, the function that applies it, and where the config file may also have it. The options
 * without a function choose the task or the config file, and settings.c handles them itself.
 *
 * SCOPE_CONFIG_TOP is before the config file's first section, and SCOPE_CONFIG_SECTION is in a
 * mode's section. Shell completion offers the value_words. A `negatable` option also has the form
 * --no-NAME. */
static const Option options[] = {
    {"set", "NAME=VALUE", "set a parameter of the mode; repeatable", set_param,
     .completion = COMPLETE_PARAMS},
    {"view", "NAME", "which view of the mode to show", set_view, SCOPE_CONFIG_SECTION,
     .completion = COMPLETE_VIEWS},
    {"palette", "NAME", "a palette, or colours such as '#000,#f40,#ff8'", set_palette,
     SCOPE_CONFIG_TOP | SCOPE_CONFIG_SECTION, .completion = COMPLETE_PALETTES},
    {"range", "LO:HI", "the ends of the colour scale, or auto", set_range, SCOPE_CONFIG_SECTION,
     .value_words = range_words},
    {"graph", "PROBE", "graph a probe of the mode; auto or none", set_graph, SCOPE_CONFIG_SECTION,
     .completion = COMPLETE_PROBES, .value_words = graph_words},
    {"glyphs", "STYLE", "auto, fine, blocks, half, columns, density, braille, ascii", set_glyphs,
     SCOPE_CONFIG_TOP, .value_words = style_words},
    {"colors", "DEPTH", "auto, mono, 8, 16, 256 or true", set_colors, SCOPE_CONFIG_TOP,
     .value_words = depth_words},
    {"background", "WHICH", "terminal (keep the terminal's own), black or white", set_background,
     SCOPE_CONFIG_TOP, .value_words = background_words},
    {"legend", NULL, "put the colour scale under an exported image or video", set_switch,
     SCOPE_CONFIG_TOP, .negatable = true, SETS_MEMBER(exports_legend)},
    {"fps", "N", "maximum frames a second, 1 to 240 (30)", set_number, SCOPE_CONFIG_TOP,
     SETS_MEMBER(terminal.max_fps), .bounds = {.min = 1, .max = 240}},
    {"bandwidth", "RATE", "maximum bit/s to send, such as 256k or 2M (auto)", set_bandwidth,
     SCOPE_CONFIG_TOP, .value_words = bandwidth_examples},
    {"speed", "FACTOR", "simulation speed, 0.1 to 4 (1)", set_number, SCOPE_CONFIG_TOP,
     SETS_MEMBER(speed), .bounds = {.min = 0.1, .max = 4}},
    {"seed", "N", "random seed, to repeat a run (random; 1 with --print)", set_seed,
     SCOPE_CONFIG_TOP},
    {"walls", "CHARS", "which characters of a scene file are walls (#)", set_text, SCOPE_CONFIG_TOP,
     SETS_MEMBER(wall_chars)},
    {"encoding", "NAME", "a scene file's encoding, such as cp437; see iconv -l", set_encoding,
     SCOPE_CONFIG_TOP, .value_words = encoding_examples, SETS_MEMBER(encoding)},
    {"seconds", "T", "stop after T seconds (5 with --print)", set_number, SETS_MEMBER(run_seconds),
     .bounds = {.min = 0, .max = 1e7}},
    {"auto", NULL, "run the autopilot while there is no input (on)", set_switch, SCOPE_CONFIG_TOP,
     .negatable = true, SETS_MEMBER(autopilot)},
    {"mouse", NULL, "use the mouse, instead of leaving it to select text (on)", set_switch,
     SCOPE_CONFIG_TOP, .negatable = true, SETS_MEMBER(terminal.report_mouse)},
    {"status", NULL, "show the status line (on)", set_switch, SCOPE_CONFIG_TOP, .negatable = true,
     SETS_MEMBER(show_status)},
    {"screensaver", NULL, "hide the status line; any key or mouse movement quits", set_switch,
     SCOPE_CONFIG_TOP, .negatable = true, SETS_MEMBER(screensaver)},
    {"cycle", "SECONDS", "change scene this often; 0 for never", set_number, SCOPE_CONFIG_TOP,
     SETS_MEMBER(cycle_seconds), .bounds = {.min = 0, .max = 1e7}},
    {"playlist", "LIST", "what --cycle shows, such as fire/candles,ink", set_playlist,
     SCOPE_CONFIG_TOP},
    {"levels", "FILE", "lines of numbers that drive the sources; - for a pipe", set_text,
     .completion = COMPLETE_FILES, SETS_MEMBER(levels_path)},
    {"levels-max", "N", "the level that means full strength (1000)", set_number, SCOPE_CONFIG_TOP,
     SETS_MEMBER(levels_max), .bounds = {.min = 1e-9, .max = 1e15}},
    {"kiosk", NULL, "for strangers: no files, and limited size, memory and CPU"},
    {"idle", "SECONDS", "quit after this long without input (600 in a kiosk)", set_number,
     SCOPE_CONFIG_TOP, SETS_MEMBER(idle_seconds), .bounds = {.min = 0, .max = 1e7}},
    {"script", "FILE", "play timed input from a file", set_text, .completion = COMPLETE_FILES,
     SETS_MEMBER(script_path)},
    {"record", "FILE", "write the run as asciicast v2", set_text, .completion = COMPLETE_FILES,
     SETS_MEMBER(record_path)},
    {"resume", NULL, "open the drawing that the last run left unsaved", set_switch,
     SETS_MEMBER(resume_autosave)},
    {"puzzle", "WHICH", "play a puzzle: a number, a name, a file, or next", set_text,
     .completion = COMPLETE_PUZZLES, SETS_MEMBER(puzzle_name)},
    {"config", "FILE", "read this config file instead of the usual one", .negatable = true,
     .completion = COMPLETE_FILES},
    {"print", "WHAT", "frame, image, video, probes, bodies, scene or a field", set_print,
     .completion = COMPLETE_FIELDS, .value_words = print_targets},
    {"size", "COLSxROWS", "picture size for --print (80x24)", set_size},
    {"grid", "WxH", "the solver's resolution, in cells, nodes or columns", set_grid,
     SCOPE_CONFIG_SECTION},
    {"every", "T", "seconds between rows of probes or bodies (every tick)", set_number,
     SETS_MEMBER(probe_interval_seconds), .bounds = {.min = 1e-4, .max = 1e7}},
    {"list", NULL, "list the modes and puzzles, or MODE's scenes and more"},
    {"completion", "SHELL", "print a completion script for bash, zsh or fish", set_shell,
     .value_words = shell_words},
    {"help", NULL, "print this help"},
    {"version", NULL, "print the version"},
};

Table options_table(void)
{
    return TABLE(options, COUNT(options));
}

const Option *options_at(int row)
{
    return &options[row];
}

const Option *options_find(const char *name, bool *negated)
{
    *negated = strncasecmp(name, "no-", strlen("no-")) == 0;
    const int row = table_find(options_table(), *negated ? name + strlen("no-") : name);
    return row >= 0 && (!*negated || options[row].negatable) ? &options[row] : NULL;
}
