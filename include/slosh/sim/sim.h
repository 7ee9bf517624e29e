/* A Sim is one running mode, with its design, state, parameters, pointer, arrow keys, autopilot and
 * undo history. Interactive play, --print and the tests all drive a mode only through a Sim.
 *
 * A Run is one world that has been built from the design. Its arena holds the mode's state and the
 * Document. A ModeChoices holds the scene, view and parameter values that the user has chosen. */
#ifndef SLOSH_SIM_SIM_H
#define SLOSH_SIM_SIM_H

#include "slosh/base/bytes.h"
#include "slosh/mode.h"

/* A saved scene that has been read, and converted if it was of the older file format 1. */
typedef struct LoadedScene {
    const Mode *mode;
    ModeChoices choices; /* as the file gives them; choices.loaded_scene points to this struct */
    const char *palette; /* a name for --palette, or NULL for the view's default */
    Design design;
    Warnings warnings;    /* what the conversion from format 1 left out */
    const Puzzle *puzzle; /* NULL unless it is one */
    int built_in_index;   /* of that puzzle, or NO_PUZZLE; see puzzles.h */

    /* The caller of sim_load sets these three. */
    const char *path;
    bool is_autosave;   /* the file is an autosave, which further edits keep updating */
    uint64_t text_hash; /* of the whole file */
} LoadedScene;

/* Returns whether the user has opened a file that was saved from this built-in scene. Choosing the
 * scene then starts that file instead. A built-in puzzle counts only while it is running. */
bool mode_choices_has_loaded_version(const ModeChoices *choices, int scene);
/* Selects a saved scene and takes over its choices. Other scenes keep their parameter values. */
void mode_choices_select_loaded(ModeChoices *choices, const LoadedScene *loaded);
/* Returns the values that the user has set for a built-in scene, or for the scene of the user's
 * artwork (SCENE_USER_ARTWORK). */
const ParamValues *mode_choices_scene_params(const ModeChoices *choices, int scene);
/* Returns the values that the user has set for the current scene, which may be a saved one. */
ParamValues *mode_choices_current_params(ModeChoices *choices);
/* Sets a parameter for the current scene. */
void mode_choices_set_param(ModeChoices *choices, int param, double value);
/* Returns the value that the user has given a parameter in the current scene, or else in the config
 * file. Returns NULL if there is neither. */
const double *mode_choices_explicit_value(const ModeChoices *choices, int param);
/* Returns the user's value for a parameter, or else the current scene's default. */
double mode_choices_param_value(const ModeChoices *choices, const Mode *mode, int param);
/* Gives a parameter the current scene's default, even if the config file sets it. */
void mode_choices_reset_param(ModeChoices *choices, const Mode *mode, int param);

/* A design that is being edited. It is stored in the Run's arena, so undo restores it too. */
typedef struct {
    Design design;
    int id;       /* unchanged by edits and sim_rerun; each sim_start gives a new one */
    int revision; /* identifies this version of the design; 0 before the first edit */
    const LoadedScene *opened_from; /* NULL if it did not come from a file */
    bool has_edits;        /* it has been edited, or was opened from a file that is not empty */
    bool blocks_autopilot; /* the autopilot could damage those edits */
} Document;

enum { SIM_BRUSH_SIZES = 9, SIM_DEFAULT_BRUSH_SIZE = 3 };
/* The time without input after which the autopilot starts. The short wait is for scenes that set
 * Scene.runs_undisturbed, such as experiments, where an autopilot does no more than keep things
 * moving. */
enum { SIM_AUTOPILOT_WAIT_SECONDS = 30, SIM_AUTOPILOT_SHORT_WAIT_SECONDS = 4 };
enum { SIM_MAX_UNDO_DEPTH = 40, SIM_MAX_UNDO_BYTES = 256 << 20 };

/* A snapshot of the simulation that undo or redo can return to. */
typedef struct {
    struct Run *run;
    ArenaSnapshot snapshot; /* the contents of the run's arena */
    long long ticks, steps;
    const char *label; /* the action that is undone or redone: "stroke", "restart" and so on */
} UndoEntry;

typedef struct {
    UndoEntry items[SIM_MAX_UNDO_DEPTH]; /* the last is the next to be restored */
    int count;
} UndoStack;

enum { SIM_MAX_PATH_POINTS = 512 };

/* The stroke in progress. A line, box or disc is drawn only when the button is released. */
typedef struct {
    bool changes_design; /* it is an edit, such as drawing a wall, and not stirring */
    ShapeKind shape;
    bool is_filled;
    bool moves_by_cells; /* as a mouse does, but a script does not */
    float radius;        /* the brush's radius, in world units */
    /* A view may show the world in several panes, one above another. This is the pane in which
     * the stroke began, from 0 at the bottom. */
    int pane;
    DesignPoint first, last; /* in world coordinates */
    /* Where the pointer has been, or for a line, a box or a disc only its two ends. */
    Vec2 path[SIM_MAX_PATH_POINTS];
    int path_count;
} SimStroke;

/* The mode's state holds pointers into its Sim, so a Sim must not be moved once it is open. */
typedef struct {
    const Mode *mode;
    ModeChoices choices;
    /* The current window: its size in character cells, and its shape. An edited world may have been
     * built for another one. */
    Window window;
    Camera camera; /* the user's zoom and pan, which neither saving nor undo keeps */
    uint64_t seed;
    /* The parameters' values, indexed like Mode.params. In some scenes the arrow keys add an offset
     * to a parameter, which is not included here. */
    double params[MODE_MAX_ROWS];
    struct Run *run; /* owns the memory of `state` and `document` */
    void *state;
    Document *document;
    void *collected_data; /* see Mode.collected_data_size */
    UndoStack undo_stack, redo_stack;
    int saved_revision; /* the Document.revision that the user last saved */
    /* Messages for the user. The code that displays them also clears them. */
    const char *notice; /* for the status line, or NULL */
    Warnings warnings;
    Error refusal; /* why a puzzle's rules undid the last edit; `warnings` points to its text */

    long long ticks, steps;      /* ticks and solver steps since the scene began */
    int tool;                    /* the left button's tool, as an index into Mode.tools */
    int brush_size;              /* from 0 to SIM_BRUSH_SIZES - 1 */
    bool suggests_tools;         /* a blank page selects its Scene.suggested_tool */
    bool tool_is_suggested;      /* `tool` was selected in that way, and not by the user */
    ShapeKind next_stroke_shape; /* used only if the tool can draw shapes */
    /* For each tool, whether the user has made its boxes and discs solid or hollow. */
    ShapeInterior tool_interiors[MODE_MAX_ROWS];
    bool is_interactive;    /* it runs in a terminal, and not for --print */
    bool autopilot_enabled; /* even when enabled, it runs only while the user is idle */
    double idle_seconds;    /* since the user's last input */
    bool paused;            /* the caller must bring this up to date before sim_press */
    bool button_down;       /* the real state; controls.pointer.down may lag it by a tick */
    bool needs_step;        /* a change awaits a tick, so the Sim is not at rest */
    Controls controls;
    const Levels *levels; /* from --levels, or NULL; the caller keeps them up to date */

    SimStroke stroke;

    /* The state from before the edit in progress. If the design's hash is the same after the edit,
     * the document gets its old revision and flags back. */
    struct {
        uint64_t design_hash, locked_hash;
        Document document; /* a shallow copy, which shares the design's arrays */
        int edit_count;    /* see SelectionRules */
    } before_edit;
    /* The setting that the newest undo entry is for, or NULL. Further changes share that entry. */
    const Param *last_changed_setting;
} Sim;

/* Starts a mode in the scene that `choices` names. */
bool sim_open(Sim *sim, const Mode *mode, const ModeChoices *choices, Window window, uint64_t seed,
              Error *error);
void sim_close(Sim *sim);
/* Frees the world and the undo history, but keeps the choices and the collected data. */
void sim_unload(Sim *sim);
/* Starts an unloaded or closed Sim again, in the scene that its choices name. */
bool sim_reload(Sim *sim, Window window, uint64_t seed, Error *error);

/* Parses a saved scene from text that textfile_decode has returned. If `mode` is NULL, the text may
 * name any mode. On failure it returns NULL, and the error message starts with a line number. */
LoadedScene *sim_load(Arena *arena, const char *text, const Mode *mode, Error *error);
/* Checks the text of a saved scene without keeping it. Returns its mode, or NULL on failure. */
const Mode *sim_check_saved(const char *text, Error *error);
/* Appends the text of a saved scene to `out`. `palette` is the name to save for --palette. Check
 * out->failed afterwards. */
void sim_save(const Sim *sim, const char *palette, Bytes *out);

/* The functions from sim_start to sim_reset_param may build a new state. If one fails, the old
 * state keeps running. All but sim_resize, sim_set_param and sim_reset_param can be undone. */

/* Starts a scene from the beginning, without the user's edits. */
bool sim_start(Sim *sim, int scene, Error *error);
/* Starts a saved scene of this mode, with the choices in it. `loaded` must outlive the Sim. */
bool sim_start_loaded(Sim *sim, const LoadedScene *loaded, Error *error);
/* The same, but with a copy of a document that was opened from a saved scene, and its edits. */
bool sim_start_document(Sim *sim, const Document *document, Error *error);
/* Rebuilds the world from the design, so the user's edits are kept. In a puzzle it cannot be
 * undone, so that undo goes straight to the last edit. */
bool sim_rerun(Sim *sim, Error *error);
/* Makes the current state the design's initial state, and rebuilds the world from it. Does nothing,
 * and sets *changed to false, if the design would not change or the mode cannot capture its
 * state. */
bool sim_capture_state(Sim *sim, bool *changed, Error *error);
/* Starts the blank page. In a mode that has none, restarts the scene without the user's edits. */
bool sim_clear(Sim *sim, Error *error);
/* Sets the window. The world is rebuilt to fit it, unless it was edited or opened from a file. */
bool sim_resize(Sim *sim, Window window, Error *error);
/* Sets a parameter for this scene, and rebuilds the world if the parameter needs a restart. */
bool sim_set_param(Sim *sim, int param, double value, Error *error);
bool sim_reset_param(Sim *sim, int param, Error *error);

/* Returns a parameter plus any offset from the arrow keys, clamped to the parameter's range. */
double sim_param_value(const Sim *sim, int param);
/* Returns whether the user has set a parameter, or has changed it with the arrow keys. */
bool sim_is_param_changed(const Sim *sim, int param);
/* Restarts the scene for the autopilot. It keeps the user's edits, and makes no undo entry. */
void sim_auto_restart(Sim *sim);
/* Returns whether the current artwork was read from a pipe that was still open, so that more text
 * could follow. */
bool sim_artwork_is_from_open_pipe(const Sim *sim);
/* Rebuilds the world with the text that a pipe has put in choices.artwork. It keeps any edits. */
void sim_show_next_screenful(Sim *sim);

/* Each returns the label of the action that it undid or redid, or NULL if there was none. */
const char *sim_undo(Sim *sim);
const char *sim_redo(Sim *sim);
/* Returns the memory that the undo and redo stacks use. */
size_t sim_undo_bytes(const Sim *sim);
/* Drops the most distant undo and redo entries until the rest use at most `bytes`. */
void sim_limit_undo(Sim *sim, size_t bytes);
/* Returns whether anything has moved since the start, so that sim_capture_state has something to
 * do. */
bool sim_has_moved(const Sim *sim);

/* From now on, starting a blank page selects its Scene.suggested_tool. */
void sim_enable_tool_suggestions(Sim *sim);
void sim_choose_tool(Sim *sim, int tool);

void sim_tick(Sim *sim);
/* Takes one solver step if the view shows the solver's cells, and otherwise one tick. */
void sim_single_step(Sim *sim);
/* Returns the brush's radius in world units. It keeps its size on the screen at any zoom. */
float sim_brush_radius(const Sim *sim);
/* Returns the radius that the brush has when the picture is not zoomed. */
float sim_unzoomed_brush_radius(const Sim *sim);
/* Returns how the window shows the world, at the current zoom and in the current view. */
Viewport sim_viewport(const Sim *sim);
/* Returns the default palette for the current view and scene. */
const Palette *sim_palette(const Sim *sim);
/* Returns whether the autopilot is enabled, exists for this scene, and cannot damage any edits. */
bool sim_has_autopilot(const Sim *sim);
/* Returns the time until a tick would change something: 0 while in motion, the wait for the
 * autopilot while at rest, or INFINITY if only input can end the rest. */
double sim_seconds_until_change(const Sim *sim);
/* Counts time towards the start of the autopilot, without running any ticks. */
void sim_add_idle_time(Sim *sim, double seconds);

/* A point in world coordinates, and the pane in which the user sees it, from 0 at the bottom. */
typedef struct {
    Vec2 position;
    int pane;
} PanePoint;

/* Input events. Positions are in world coordinates. These two are for the mouse. */
void sim_press_in_pane(Sim *sim, PanePoint point, bool right_button);
void sim_move_in_pane(Sim *sim, Vec2 position);
/* These two are the same, except in a view that shows the world in several panes. There they take a
 * position as if one world filled the whole unzoomed picture, as a script gives it. */
void sim_press(Sim *sim, Vec2 position, bool right_button);
void sim_move(Sim *sim, Vec2 position);
void sim_release(Sim *sim);
void sim_arrow(Sim *sim, Arrow arrow);

/* Returns a word for what is selected, such as "motor", or NULL if nothing is. */
const char *sim_describe_selection(const Sim *sim);
void sim_clear_selection(Sim *sim);
/* Returns the number of settings that the selection has, which is 0 if there is none. */
int sim_list_settings(const Sim *sim, Setting settings[MAX_SETTINGS]);
/* These two are only for a mode with SelectionRules, and can be undone. */
void sim_run_selection_command(Sim *sim, SelectionCommand command);
void sim_change_setting(Sim *sim, const Param *param, double value);

/* Returns the index of a mouse button's tool. */
int sim_button_tool(const Sim *sim, bool right_button);
/* Returns the shape that a tool's next stroke will have. */
ShapeKind sim_tool_shape(const Sim *sim, int tool);
/* Returns whether the user can choose between solid and hollow shapes for a tool. */
bool sim_tool_can_fill(const Sim *sim, int tool);
/* Returns whether a tool's next stroke will be a solid box or disc. */
bool sim_tool_fills_shape(const Sim *sim, int tool);
/* Returns the Pointer for a preview of a click with a tool. */
Pointer sim_click_preview(const Sim *sim, int tool, Vec2 position);
/* Returns the Pointer for a preview of the stroke in progress. */
Pointer sim_stroke_preview(const Sim *sim);

static inline bool sim_is_unsaved(const Sim *sim)
{
    const Document *document = sim->document;
    return document && document->revision != 0 && document->revision != sim->saved_revision;
}

/* Returns the window that the world was built for. */
static inline Window sim_design_window(const Sim *sim)
{
    const DesignHeader *header = &sim->document->design.header;
    return (Window){header->window, header->aspect};
}

/* Returns the seconds of simulated time since the scene began. */
static inline double sim_time(const Sim *sim)
{
    return (double)sim->ticks * sim->mode->tick_seconds;
}

static inline Box sim_world(const Sim *sim)
{
    return mode_world(sim->mode, sim->state);
}

static inline const View *sim_view(const Sim *sim)
{
    return &sim->mode->views[sim->choices.view];
}

static inline int sim_max_zoom_level(const Sim *sim)
{
    return (sim_view(sim)->inspector ? CAMERA_MAX_LEVELS : CAMERA_LEVELS) - 1;
}

static inline const Scene *sim_scene(const Sim *sim)
{
    return mode_scene(sim->mode, sim->choices.scene);
}

#endif
