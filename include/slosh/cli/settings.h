/* The settings: everything that the command line and the config file decide. */
#ifndef SLOSH_CLI_SETTINGS_H
#define SLOSH_CLI_SETTINGS_H

#include "slosh/sim/sim.h"
#include "slosh/term/terminal.h"

/* A value for Settings.glyph_style: use each view's default glyph style. */
enum { STYLE_AUTO = -1 };

/* What the program has been asked to do. TASK_INTERACTIVE is the normal, interactive run, and the
 * others are named after their options. If several are requested, the last in this list wins. */
typedef enum {
    TASK_INTERACTIVE,
    TASK_PRINT,
    TASK_LIST,
    TASK_COMPLETION,
    TASK_HELP,
    TASK_VERSION
} Task;

/* What --print writes. A value of 0 or more is instead an index into the mode's fields. */
enum {
    PRINT_FRAME = -1,  /* the last picture, as characters */
    PRINT_PROBES = -2, /* the probes over time, as CSV */
    PRINT_SCENE = -3,  /* a saved scene */
    PRINT_IMAGE = -4,  /* the last picture, as a PNG */
    PRINT_VIDEO = -5,  /* the whole run, as YUV4MPEG2 */
    PRINT_BODIES = -6, /* the rigid bodies over time, as CSV */
};

/* In place of a probe's index: the scene's own graph, or a default probe if it has none. */
enum { GRAPH_OF_SCENE = -1 };

typedef enum { SHELL_BASH, SHELL_ZSH, SHELL_FISH } Shell;

typedef struct {
    /* The mode's scene, view, parameter values and artwork. */
    ModeChoices choices;
    const char *scene_path;   /* the file that choices.artwork is read from, or NULL */
    const char *palette_text; /* the palette as the user wrote it; NULL for each view's default */
    Palette palette;
    ScaleRange scale_range; /* how the ends of the colour scale are set */
    bool opens_graph;
    int graph_quantity; /* the index of a probe, or GRAPH_OF_SCENE */
} ModeSettings;

/* One item of --playlist. */
enum { MAX_PLAYLIST_ITEMS = 100 };
typedef struct {
    int mode;
    bool has_scene; /* if not, each visit shows the mode's next scene */
    int scene;
} PlaylistItem;

typedef struct {
    Arena arena;
    /* The parsed arguments. */
    const struct CommandLine *command_line;
    Task task;
    int start_mode;       /* the index of the mode to start in */
    bool mode_is_named;   /* the command line names the mode */
    bool file_picks_mode; /* the command line has only a file, whose contents choose the mode */
    ModeSettings modes[MAX_MODES];

    TerminalOptions terminal;
    int glyph_style; /* a Style, or STYLE_AUTO */
    BackgroundFill background_fill;
    bool exports_legend; /* an exported picture has its colour scale under it */
    bool autopilot, show_status, screensaver;
    double speed; /* simulated seconds for each real second */
    /* How long to run: in simulated seconds with --print, and otherwise in real ones. It is
     * negative until it is given or defaulted. */
    double run_seconds;
    double idle_seconds;  /* real seconds without input after which to quit; 0 for never */
    double cycle_seconds; /* real seconds between changes of scene; 0 for never */
    PlaylistItem playlist[MAX_PLAYLIST_ITEMS];
    int playlist_count;
    bool starts_in_playlist; /* the first scene is that of the first item */
    double
        probe_interval_seconds; /* simulated, between rows of probes or bodies; 0 for every tick */
    uint64_t seed;
    bool seed_is_set;
    const char *wall_chars, *encoding; /* for scene files; NULL if not given */
    struct PipedScene *piped_scene;    /* NULL unless the scene comes from a pipe that stays open */
    /* A script of input to play, and the file in which to record the run. */
    const char *script_path, *record_path;
    const char *levels_path;
    double levels_max;            /* the number that means full strength */
    struct LevelFeed *level_feed; /* NULL without --levels */
    int print_target;             /* a PRINT_ constant, or the index of a field */
    Size print_size;              /* in cells */
    Shell completion_shell;       /* for --completion */
    const char *puzzle_name;      /* the value of --puzzle, or NULL */
    bool resume_autosave;         /* open the autosaved design */
    char warnings[2048];          /* lines for the user, each ending in a newline */
} Settings;

/* Reads the arguments, then the config file, and then any scene files that they name. */
bool settings_load(Settings *settings, int argc, char *const *argv, Error *error);
/* Opens a saved scene that arrives by a pipe after settings_load. `text` is its contents. The
 * result is the same as if the scene had been there from the start. */
bool settings_open_saved_scene(Settings *settings, const char *path, const char *text,
                               Error *error);
void settings_free(Settings *settings);

Settings settings_default(void);
/* Applies the options that depend on the mode, such as --set and --view, again. Call it if a scene
 * that arrives by a pipe after settings_load changes the mode. */
bool settings_apply_mode_options(Settings *settings, Error *error);
/* Adds a line to settings->warnings, unless it is there already. Warnings are written to standard
 * error, and shown as a notice at the start. */
void settings_warn(Settings *settings, const char *format, ...) PRINTF_LIKE(2);

#endif
