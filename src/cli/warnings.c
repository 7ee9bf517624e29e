/* Collects warnings about the settings, and finds the command-line options that have no effect. */
#include "warnings.h"

#include "slosh/base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Adds a line to settings->warnings, unless it is already there. */
void settings_warn(Settings *settings, const char *format, ...)
{
    char text[300], safe[sizeof text];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    text_sanitize(safe, sizeof safe, text);
    if (!strstr(settings->warnings, safe))
        text_append(settings->warnings, sizeof settings->warnings, "%s\n", safe);
}

typedef bool SettingsTest(const Settings *settings);

static bool is_printing(const Settings *settings)
{
    return settings->task == TASK_PRINT;
}

static bool is_interactive(const Settings *settings)
{
    return settings->task == TASK_INTERACTIVE;
}

static bool prints_rows(const Settings *settings)
{
    return is_printing(settings) &&
           (settings->print_target == PRINT_PROBES || settings->print_target == PRINT_BODIES);
}

/* Whether anything is drawn: on the terminal, in a recording (record_path), or by --print. A
 * print_target of 0 or more is the index of a field. Fields and probes are printed as CSV, and
 * PRINT_SCENE prints a saved scene. */
static bool makes_picture(const Settings *settings)
{
    const bool prints_field = settings->print_target >= 0;
    const bool prints_csv = settings->print_target == PRINT_PROBES || prints_field;
    return is_interactive(settings) || settings->record_path ||
           !(prints_csv || settings->print_target == PRINT_SCENE);
}

static bool makes_picture_or_scene(const Settings *settings)
{
    return makes_picture(settings) || settings->print_target == PRINT_SCENE;
}

static bool makes_terminal_output(const Settings *settings)
{
    return is_interactive(settings) || settings->record_path;
}

static bool makes_characters(const Settings *settings)
{
    return makes_terminal_output(settings) || settings->print_target == PRINT_FRAME;
}

/* An interactive run exports an image when the user presses w. */
static bool exports_pixels(const Settings *settings)
{
    return is_interactive(settings) || settings->print_target == PRINT_IMAGE ||
           settings->print_target == PRINT_VIDEO;
}

static bool makes_animation(const Settings *settings)
{
    return makes_terminal_output(settings) || settings->print_target == PRINT_VIDEO;
}

/* Whether any mode's scene is a file other than a saved scene. */
static bool reads_artwork(const Settings *settings)
{
    for (int i = 0; i < mode_count(); i++)
        if (settings->modes[i].scene_path && !settings->modes[i].choices.loaded_scene)
            return true;
    return false;
}

static bool cycles(const Settings *settings)
{
    return settings->cycle_seconds > 0;
}

static bool has_levels(const Settings *settings)
{
    return settings->levels_path != NULL;
}

/* --cycle may pass through modes without sources, and they ignore the levels. */
static bool can_use_levels(const Settings *settings)
{
    return mode_at(settings->start_mode)->has_level_sources ||
           (cycles(settings) && (!settings->mode_is_named || settings->playlist_count > 0));
}

static const char WITH_PRINT[] = "with --print", NO_PICTURE[] = "when no picture is printed";

/* The options that have an effect only if `applies` is true. --walls lists the characters that are
 * walls in an artwork, --every is the interval between printed rows, and --range sets the ends of
 * the colour scale. */
static const struct {
    const char *name;
    SettingsTest *applies;
    const char *when; /* completes "--NAME has no effect ..." */
} conditional_options[] = {
    {"every", prints_rows, "without --print probes or bodies"},
    {"size", is_printing, "without --print; the window sets the size"},
    {"walls", reads_artwork, "without a text file as the scene"},
    {"encoding", reads_artwork, "without a text file as the scene"},
    {"mouse", is_interactive, WITH_PRINT},
    {"status", is_interactive, WITH_PRINT},
    {"screensaver", is_interactive, WITH_PRINT},
    {"kiosk", is_interactive, WITH_PRINT},
    {"idle", is_interactive, WITH_PRINT},
    {"bandwidth", makes_terminal_output, "with --print, unless it is recorded"},
    {"fps", makes_animation, "when no video is printed"},
    {"speed", makes_animation, "when no video is printed"},
    {"view", makes_picture_or_scene, NO_PICTURE},
    {"palette", makes_picture_or_scene, NO_PICTURE},
    {"glyphs", makes_picture, NO_PICTURE},
    {"colors", makes_characters, "when no characters are printed"},
    {"background", makes_picture, NO_PICTURE},
    {"range", makes_picture, NO_PICTURE},
    {"graph", makes_picture, NO_PICTURE},
    {"playlist", cycles, "with --cycle 0"},
    {"levels", can_use_levels, "in this mode; it drives fire, water, flow, ink, liquid and blaze"},
    {"levels-max", has_levels, "without --levels"},
    {"legend", exports_pixels, "when no image or video is printed"},
};

/* `value` is the NAME=VALUE of a --set. */
static void warn_if_param_unused(Settings *settings, const char *value)
{
    const Mode *mode = mode_at(settings->start_mode);
    const int scene = settings->modes[settings->start_mode].choices.scene;
    char name[64];
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(value, "="), value);
    const int row = table_find(TABLE(mode->params, mode->param_count), name);
    if (row >= 0 && !mode_uses_param(mode, scene, row))
        settings_warn(settings, "--set %s has no effect in %s %s", name, mode->name,
                      scene == SCENE_USER_ARTWORK ? "with a file" : mode->scenes[scene].name);
}

/* Warns if an option on the command line has no effect. `option` is its name, without the
 * dashes. */
void settings_warn_if_ignored(Settings *settings, const char *option, const char *value)
{
    const int row = table_find(TABLE(conditional_options, COUNT(conditional_options)), option);
    if (!is_interactive(settings) && !is_printing(settings)) {
        if (strcmp(option, "list") != 0 && strcmp(option, "completion") != 0 &&
            strcmp(option, "config") != 0)
            settings_warn(settings, "--%s has no effect, as nothing is run", option);
        return;
    }
    if (row >= 0 && !conditional_options[row].applies(settings))
        settings_warn(settings, "--%s has no effect %s", option, conditional_options[row].when);
    if (strcmp(option, "set") == 0)
        warn_if_param_unused(settings, value);
}
