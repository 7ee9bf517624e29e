/* The interface that every mode (fire, water, cloth and so on) implements.
 *
 * A mode is a const Mode record that holds tables and a few callbacks. It knows nothing of the
 * terminal, keys or the clock. Its options, help, parameter panel, shell completion and the tests
 * that every mode must pass are all generated from the record. tests/example/mode.c is a small,
 * complete mode.
 *
 * Terms:
 *   state      the mode's own struct, which every callback receives as `void *state`
 *   world      the rectangle that is shown, in coordinates that the mode chooses, with y up
 *   stage      the part of the world that keeps its shape in any window
 *   tick       one call of Mode.step
 *   stroke     one use of a tool, from the press of the button to its release
 *   design     the document that the user's edits go into, and that a world is built from
 *   artwork    a text or image file that is opened as a scene
 *   autopilot  code that plays in the user's place while there is no input */
#ifndef SLOSH_MODE_H
#define SLOSH_MODE_H

#include "slosh/base/design.h"
#include "slosh/base/levels.h"
#include "slosh/base/param.h"
#include "slosh/base/puzzle.h"
#include "slosh/base/update_rule.h"
#include "slosh/render/plot.h"

enum { SCENE_USER_ARTWORK = -1 };        /* the scene index for an artwork that the user opened */
enum { MAX_PARAM_DEFAULTS = 8 };         /* per scene */
enum { MODE_MAX_ROWS = 48 };             /* in each table of a mode; MODE_TABLES checks this */
enum { MAX_SCENES = MODE_MAX_ROWS + 1 }; /* per mode, including SCENE_USER_ARTWORK */
enum { MAX_MODES = 16 };

typedef struct Mode Mode;
typedef struct Scene Scene;

typedef enum { MEMBER_NONE, MEMBER_INT, MEMBER_DOUBLE, MEMBER_BOX, MEMBER_GRID } MemberType;

/* A reference to a member of a mode's state, made with MEMBER. It saves writing a callback that
 * would only return the member. A zeroed Member refers to nothing. */
typedef struct {
    MemberType type;
    size_t offset;
} Member;

// clang-format off
#define MEMBER(State, name) \
    {_Generic(((State *)0)->name, int: MEMBER_INT, double: MEMBER_DOUBLE, Box: MEMBER_BOX, \
              Grid: MEMBER_GRID), offsetof(State, name)}
// clang-format on

/* Asserts that `name` is the first member of State and has the given type. Some shared callbacks
 * in src/kit cast the state to its first member, so a mode that uses them must assert this. */
// NOLINTBEGIN(bugprone-macro-parentheses): a type in _Generic cannot be put in parentheses
#define STATE_BEGINS_WITH(State, Type, name)                                \
    _Static_assert(offsetof(State, name) == 0 &&                            \
                       _Generic(((State *)0)->name, Type : 1, default : 0), \
                   #State " must begin with a " #Type)
// NOLINTEND(bugprone-macro-parentheses)

/* Lets a mode draw all of a design's strokes again, after it has moved or deleted some. */
typedef struct {
    const Mode *mode;
    void (*draw_all)(const Mode *mode, void *state, const Design *design);
} StrokePlayer;

/* The arguments of Mode.create. The pointers stay valid for as long as the state lives. */
typedef struct {
    Arena *arena;           /* all of the state's memory must come from here, or undo misses it */
    const Scene *scene;     /* a row of Mode.scenes, or Mode.user_artwork_scene */
    const Artwork *artwork; /* the user's file or the scene's built-in artwork; else NULL */
    Window window;          /* the window to build the world for */
    /* The window's size in character cells when the scene began. Use it for any layout that must
     * not change on a resize. */
    Size initial_window_cells;
    Size requested_grid; /* from --grid, which also fixes the world's shape; else 0x0 */
    uint64_t seed;
    const double *params; /* indexed like Mode.params; the values may change between steps */
    const char **notice;  /* store a string literal here to show it in the status line */
    /* Some modes simulate ahead in `create`, so that a scene starts in motion. This says not to,
     * because the result would be thrown away, as it is when Mode.transfer_on_resize is about to
     * overwrite it. */
    bool skip_warm_up;
    Warnings *warnings; /* for reporting anything that is left out because of a limit */
    /* The user's edits. The design's stage_in_world is set only after `create` has returned. */
    Design *design;
    /* True if the mode must add the scene's built-in bodies, such as a ball, to the design, which
     * does not list them yet. */
    bool adds_scene_bodies;
    StrokePlayer stroke_player;
    void *collected_data; /* see Mode.collected_data_size */
    const Puzzle *puzzle; /* NULL unless the design is that of a puzzle */
} Setup;

/* The mouse pointer, in world coordinates. It may lie outside the world. */
typedef struct {
    bool down;         /* true for at least one tick of every press */
    bool just_pressed; /* true in the first tick, or the first Tool.on_stroke call, of a press */
    int tool;          /* an index into Mode.tools */
    Vec2 previous;     /* the position at the previous tick, or the previous Tool.on_stroke call */
    Vec2 position;
    Vec2 velocity; /* world units per second, smoothed and capped */
    float radius;  /* the brush size that the user has chosen, as a radius */
    /* How many times the picture is magnified, or 0 if there is none, as for a replayed stroke. A
     * tool that snaps to nearby things reaches less far in a magnified picture. */
    float zoom;

    /* The remaining members are set only for Tool.on_stroke and Tool.on_stroke_end. */
    Vec2 brush_radii;    /* the mark's half width and half height, after Tool.brush_scale */
    bool is_live_stroke; /* the user is making it now, so showing a hint may help */
    bool is_new_edit;    /* false when a stored stroke is replayed, and for the autopilot */
    ShapeKind shape;     /* freehand, line, box or disc */
    bool is_filled;      /* a box or a disc is solid, and not an outline */
    bool is_local, has_local_erasers; /* for a replayed stroke; see Stroke.is_local */
    /* The size of a character cell, if the pointer moves by whole cells as a mouse does; else 0. */
    Vec2 resolution;
} Pointer;

typedef enum { ARROW_LEFT, ARROW_RIGHT, ARROW_UP, ARROW_DOWN, ARROW_COUNT } Arrow;

/* The user's input during one tick. */
typedef struct {
    Pointer pointer;
    /* The arrow keys as a joystick, with y up. A key sets its axis to 1 or -1, which then decays
     * with a time constant of 0.15 s. */
    Vec2 arrow_axes;
    int arrow_key_counts[ARROW_COUNT]; /* since the previous tick */
    /* Each axis is 1 or -1 for the one tick after a fresh key press. Auto-repeat leaves it 0. */
    Vec2 arrow_impulse;
    const Levels *levels; /* NULL unless they drive the mode; see Mode.has_level_sources */
    bool restart_scene;   /* the autopilot sets this to restart the scene after the tick */
} Controls;

/* A default value for the parameter with the given name. */
typedef struct {
    const char *param;
    double value;
} ParamDefault;

/* One starting arrangement of a mode, such as the campfire or the dam break. */
struct Scene {
    const char *name, *help;
    /* The scene should run undisturbed, like a measurement or a blank page, and so has no autopilot
     * unless it sets autopilot_control. Even then the autopilot runs only in a terminal, so that
     * --print gives the undisturbed results. */
    bool runs_undisturbed;
    bool is_blank_page; /* this is the blank page, which the "clear" action switches to */
    bool skip_in_cycle; /* --cycle, which shows the scenes in turn, leaves this one out */
    /* Optional: the name, without .txt, of an artwork in the mode's folder that the scene shows. */
    const char *artwork_name;
    /* Optional: the name, without .slosh, of a saved scene in the mode's folder whose design the
     * scene starts with. */
    const char *saved_scene_name;
    ParamDefault param_defaults[MAX_PARAM_DEFAULTS]; /* where they differ from the mode's */
    const Palette *palette; /* optional: for the views that set uses_scene_palette */

    /* Parameter names, separated by spaces. A parameter that any scene lists in exclusive_params
     * applies only in the scenes that list it. Any other parameter applies unless this scene lists
     * it in ignored_params. */
    const char *exclusive_params, *ignored_params;
    /* For a blank page: the name of the tool to select for the user, and a hint to show after the
     * first stroke with that tool. */
    const char *suggested_tool, *next_step_hint;
    bool shows_arrow_key_feedback; /* as in Mode, but for this scene alone */
    /* Optional replacements for Mode.arrows_help and for the help of the mode's first tool. */
    const char *arrows_help, *first_tool_help;

    /* These four are optional, and only the mode itself uses them. */
    const void *data; /* a description of the scene, of a type that the mode chooses */
    void (*init)(void *state, const Setup *setup);              /* sets up a new state */
    void (*add_sources)(void *state, const Controls *controls); /* adds its inflows, each tick */
    void (*draw)(const void *state, Picture *picture);          /* draws its extra objects */

    /* The scene's optional parts of the autopilot, called in this order after Mode.autopilot.
     * autopilot_maintain changes the state directly to keep the scene going, and autopilot_control
     * generates input. */
    void (*autopilot_maintain)(void *state);
    void (*autopilot_control)(void *state, Controls *controls);
};

/* The row for a mode's blank page. The arguments are its help text and any other members. */
// clang-format off
#define SCENE_BLANK(...) {"none", __VA_ARGS__, .runs_undisturbed = true, .is_blank_page = true, .skip_in_cycle = true}
// clang-format on

/* For a view that shows a solver's own cells, and lets the user follow it one step at a time. */
typedef struct {
    int component_count; /* the rule is shown for one at a time, such as a velocity's x or y */
    /* Takes exactly one solver step, and does none of the other work of a tick. */
    void (*step)(void *state);
    /* Writes out what that step will do to the inspected cell. `rule` starts zeroed. */
    void (*describe)(const void *state, Inspection inspection, UpdateRule *rule);
    /* Optional: returns the inspected cell's value, in place of the view's value_at. */
    double (*value_at)(const void *state, Inspection inspection);
    /* Optional: returns the height at which the inspected cell is drawn, if that need not be the
     * pointer's. Zooming brings it into view. */
    float (*height_at)(const void *state, Inspection inspection);
} SolverInspector;

/* One way of drawing a mode's state. */
typedef struct {
    const char *name, *help;
    Style style;            /* the default glyph style */
    const Palette *palette; /* the default palette */
    void (*draw)(const void *state, Picture *picture);
    bool uses_scene_palette; /* Scene.palette, if there is one, replaces `palette` */
    int pane_count; /* if the view shows the world several times, one above another: how many */
    /* Optional: returns the quantity that the view's colours stand for at a point, or NAN. */
    double (*value_at)(const void *state, Vec2 point);
    Member value_grid; /* an alternative to value_at: a Grid whose cells cover the world */
    const SolverInspector *inspector; /* optional */
} View;

/* What a tool does to the design. */
typedef enum {
    EDIT_NONE,     /* it only sets things in motion, and leaves the design unchanged */
    EDIT_FREEHAND, /* it edits the design, and its strokes are always freehand */
    /* It edits the design, and can also draw lines, boxes and discs. A stroke near an edge of the
     * world is extended to that edge, so that it leaves no gap. */
    EDIT_WITH_SHAPES,
} ToolEditKind;

/* The shapes that a tool draws filled, unless the user asks otherwise. The others are outlines. A
 * tool with FILLS_NOTHING offers no choice. */
typedef enum { FILLS_DISC, FILLS_DISC_AND_BOX, FILLS_NOTHING } FilledShapes;

/* One thing that the pointer can do. */
typedef struct {
    const char *name;
    const char *help; /* a few words, shown after "mouse: " in the status line */
    /* Optional: applies the tool from pointer->previous to pointer->position. It is called at once
     * for the press and for each move, even while paused. Tools that edit use this, whereas tools
     * that push read Controls.pointer in Mode.step. Building a world may call it thousands of
     * times, so slow work belongs in Mode.after_strokes. */
    void (*on_stroke)(void *state, const Pointer *pointer);
    ToolEditKind edit_kind;
    float brush_scale;          /* the mark's radius divided by Pointer.radius; 0 means 1 */
    float min_mark_radius;      /* optional: the tool widens a thinner mark; for its preview */
    FilledShapes filled_shapes; /* used only with EDIT_WITH_SHAPES */
    /* No autopilot can damage what this tool makes. The autopilot stays off while the design holds
     * edits by a tool without this flag. */
    bool autopilot_safe;
    /* Optional: called at the end of a stroke that is an edit. pointer->previous is the stroke's
     * first point and pointer->position is its last. */
    void (*on_stroke_end)(void *state, const Pointer *pointer);
    /* The tool's callbacks add what they make to the design. Without this flag the stroke itself is
     * stored in the design, and is replayed whenever the world is built. */
    bool adds_own_design_entries;
    /* For a tool with adds_own_design_entries: files may also hold its strokes, which are replayed.
     * The liquid's tap sets it, because older files store each click on a tap. */
    bool accepts_saved_strokes;
    /* The tool is EDIT_NONE while time runs. In a pause it selects things and moves them, and its
     * strokes count as edits. */
    bool selects_in_pause;
    /* The tool joins the two ends of its stroke, as a rope does, so a tap on each end also works.
     */
    bool joins_two_points;
    bool hides_brush; /* it acts at a point, so the brush's outline would mean nothing */
    /* Optional: shows what a click at pointer->position would do, in place of the brush's outline.
     * If pointer->down is set, the stroke began, or had its first tap, at pointer->previous. */
    void (*draw_preview)(const void *state, const Pointer *pointer, Picture *picture);
    const char *group;   /* optional: the menu lists the tool under this heading */
    uint32_t menu_color; /* optional: 0xRRGGBB */
} Tool;

/* One number that is measured from the state, such as its energy. */
typedef struct {
    const char *name, *help;
    double (*read)(const void *state);
    Member member; /* an alternative to `read`: an int or a double */
    /* Optional: returns whether to show the probe on the screen. --print always includes it. */
    bool (*is_shown)(const void *state);
    bool hidden_at_zero; /* the screen omits it while it is 0, as for a material that is absent */
} Probe;

/* A callback that receives the samples of a Field, one at a time. */
typedef struct {
    void (*put)(void *context, double x, double y, double value);
    void *context;
} SampleSink;

/* A rigid body, for --print bodies. Lengths are in stage heights, from the lower left corner of the
 * world, and angles are in radians, anticlockwise. */
typedef struct {
    int id;                  /* of its entry in the design, or negative if it has none of its own */
    Vec2 position, velocity; /* of its centre of mass */
    float angle, spin, area;
} BodyReport;

/* A callback that receives the bodies one at a time. */
typedef struct {
    void (*put)(void *context, const BodyReport *body);
    void *context;
} BodySink;

/* What lies at a point, for the info box. */
typedef struct {
    const char *material; /* NULL if the point is outside the world */
    float temperature;    /* in degrees Celsius, or NAN if it has none */
} PointReport;

/* A quantity that varies over the world, and that --print can write out. */
typedef struct {
    const char *name, *help;
    /* Passes every sample to the sink, bottom row first. Positions are those at which the solver
     * stores the samples, and all numbers are in the scene's units. */
    void (*emit)(const void *state, SampleSink sink);
    bool one_dimensional; /* it is printed without a column for y */
    Member grid;          /* an alternative to `emit`: a Grid whose cells cover the world */
} Field;

/* What the reader and writer of saved scenes need to know about a material, such as wood or water.
 * A mode's own struct for a material has this as its first member. */
typedef struct {
    const char *name;
    /* A body is made of parts, each with one shape and one material. This has the bit 1 << kind for
     * each ShapeKind that a part of this material may have. */
    unsigned allowed_part_shapes;
    bool is_loose_matter; /* it is a liquid or a powder, which a DesignFill may hold */
} DesignMaterial;

/* Converts saved scenes of the older file format 1, which hold only a list of strokes. Strokes of
 * the kinds SHAPE_AREA and SHAPE_POINTS record where bodies and loose matter were, and only
 * `convert_stroke` sees them. All other strokes are also drawn with their tools, as edits. `old` is
 * the design as the file has it. */
typedef struct {
    /* Optional: returns a size for the world, in design units, that shows all of the strokes.
     * `scene_design` is the built-in design of the file's scene. */
    Size (*choose_world_size)(const Design *old, const Design *scene_design);
    /* Called for every stroke in order, before the stroke is drawn. */
    void (*convert_stroke)(void *state, const Design *old, const Stroke *stroke);
    void (*finish)(void *state); /* optional: called after the last stroke */
    /* Optional: returns the value that a parameter needs for the file to run as it did, or no name.
     * It is used if the file does not set that parameter. */
    ParamDefault (*param_for_old_file)(const Design *old, bool has_user_artwork);
} Format1Importer;

/* For a mode whose objects move after they are made: what its design may hold besides strokes. */
typedef struct {
    Vec2 stage_size; /* the stage's width and height in design units; 0,0 means 1,1 */
    Table materials; /* rows that begin with a DesignMaterial */
    int max_bodies;
    bool has_pins, has_ropes, has_taps_and_drains;
    bool has_machines;        /* every other kind of joint, and the settings of joints and bodies */
    bool has_matter_settings; /* a part may have its own, and a tap may pour any loose matter */
    /* Adds the design's bodies, pins, ropes, taps, drains and fills to a new state. It is called
     * after Mode.create, and after the design's strokes have been drawn. */
    void (*build)(void *state);
    /* Writes the current state into the design. The world is then rebuilt from the design. */
    void (*capture_state)(void *state);
    /* Returns whether the current state differs visibly from the initial one. */
    bool (*has_moved)(const void *state);
    Format1Importer format1_importer;
} DesignRules;

typedef enum {
    COMMAND_TURN_CLOCKWISE,
    COMMAND_TURN_ANTICLOCKWISE,
    COMMAND_FLIP,
    COMMAND_DUPLICATE,
    COMMAND_DELETE,
    COMMAND_FIX, /* fixes or frees the body that was grabbed last, and needs no selection */
} SelectionCommand;

/* A property of what is selected, such as a motor's speed. */
typedef struct {
    const Param *param;
    double value;
} Setting;

enum { MAX_SETTINGS = 12 };

/* For a mode in which things can be selected and edited. The selection is part of its state. */
typedef struct {
    /* Returns a word for what is selected, such as "motor", or NULL if nothing is. */
    const char *(*describe)(const void *state);
    void (*clear)(void *state);
    /* Selects what was selected in `old`, a state that has the same design. */
    void (*copy)(void *state, const void *old);
    /* Returns false to refuse. Whatever it has changed by then is undone. */
    bool (*run_command)(void *state, SelectionCommand command, float zoom);
    int (*list_settings)(const void *state, Setting settings[MAX_SETTINGS]); /* returns the count */
    void (*change_setting)(void *state, const Param *param, double value);
    /* An int that rises with every edit, even one that changes only the running world. */
    Member edit_count;
} SelectionRules;

/* For a mode whose saved scenes may be puzzles. It must have DesignRules and SelectionRules. */
typedef struct {
    /* The two tools that every puzzle allows, as indices into Mode.tools. The right button uses the
     * second. */
    int select_tool, remove_tool;
    /* Returns whether a puzzle can give an allowance of a tool. */
    bool (*can_allow_tool)(int tool);
    /* Returns false, and says why, if the design passes an allowance or enters a no-build zone. */
    bool (*check_design)(const void *state, Error *error);
    /* Returns roughly how much of its tool's allowance the stroke in progress will take. All
     * lengths are in design units. */
    float (*estimate_stroke)(const Pointer *pointer, float path_length);
    const PuzzleProgress *(*progress)(const void *state);
} PuzzleRules;

/* Where a scene's own graph is shown, small, while the user has not opened a larger one. */
typedef enum { INSET_NONE, INSET_BOTTOM_LEFT, INSET_TOP_LEFT } InsetCorner;

/* For a mode in which a scene may have a graph of its own, besides those of the probes. */
typedef struct {
    bool (*exists)(const void *state);
    InsetCorner (*inset_corner)(const void *state);
    void (*describe)(const void *state, bool is_inset, Plot *plot); /* fills in a zeroed Plot */
} SceneGraph;

struct Mode {
    const char *name, *help;
    const char *arrows_help; /* a few words, shown after "arrows: " in the status line */
    /* Optional: if the arrow keys now do something else, returns the words for that, or else NULL.
     * They then draw no streaks. */
    const char *(*current_arrows_help)(const void *state);
    /* An arrow key draws streaks across the picture, because its real effect may not be visible. */
    bool shows_arrow_key_feedback;
    bool has_level_sources;          /* Controls.levels sets the strength of its sources */
    double tick_seconds;             /* the time that one call of `step` covers */
    const Scene *user_artwork_scene; /* NULL if the mode cannot open artworks */
    Size grid_min, grid_max;         /* the range of sizes that --grid accepts */

    size_t state_size; /* sizeof the state */
    /* Optional: the size of Setup.collected_data. That memory starts zeroed, and outlasts restarts,
     * undo and changes of scene. It is for measurements, and must not affect the simulation. */
    size_t collected_data_size;
    /* Two Boxes in the state, which `create` sets. `world` is the rectangle to show. `stage` is the
     * part of it that keeps its shape in any window; it is optional, and defaults to the world. */
    Member world, stage;
    /* Always draw a line at the world's edges. Without this flag that is done only when the
     * window's shape differs from the one that the world was built for. */
    bool always_draws_world_edges;

    /* MODE_TABLES fills in these tables and their counts. Row 0 is the default scene, view or
     * tool. */
    const Scene *scenes;
    const View *views;
    const Tool *tools;
    const Param *params;
    const Probe *probes;
    const Field *fields;
    int scene_count, view_count, tool_count, param_count, probe_count, field_count;
    int right_button_tool; /* an index into `tools` */
    /* Optional: lets the arrow keys adjust one parameter, such as the angle of a wing.
     * arrow_key_param is its index in `params`. The offset is a double in the state, which the mode
     * changes and adds to that parameter. The offset is reset to 0 when the user sets the
     * parameter. */
    Member arrow_key_param_offset;
    int arrow_key_param;

    /* Optional: returns false, and fills in `error`, for a user's file that the mode would
     * misread. */
    bool (*check_artwork)(const Artwork *artwork, Error *error);
    /* Initialises a zeroed state, and allocates all the memory that it will ever need. If
     * setup->arena fails it may return early, and the state is then discarded. */
    void (*create)(void *state, const Setup *setup);
    /* Optional: copies the motion of `old` into a state that has just been built for a resized
     * window. A world that the user has edited keeps its size, and never gets this call. */
    void (*transfer_on_resize)(void *state, const void *old);
    /* Optional: returns the part of the world that the info box should not cover. */
    Box (*area_to_keep_visible)(const void *state);
    /* Advances the state by one tick, and returns how many solver steps that took. */
    int (*step)(void *state, const Controls *controls);
    /* Optional: called before each step while the user is idle. If it presses controls->pointer,
     * the tool acts as it would for the user, but the design does not change. */
    void (*autopilot)(void *state, Controls *controls);
    /* Optional: passes each rigid body to the sink. */
    void (*emit_bodies)(const void *state, BodySink sink);
    /* Optional: says what lies at a point of the world. */
    void (*describe_point)(const void *state, Vec2 point, PointReport *report);
    /* Optional: returns true if more steps would change nothing visible, so the loop may sleep. */
    bool (*is_at_rest)(const void *state);
    /* Optional: returns the radius of the thinnest mark that the solver's grid can hold. Zooming in
     * does not shrink the brush below it. */
    float (*min_brush_radius)(const void *state);
    /* Optional: called after each batch of Tool.on_stroke calls, to bring the solver up to date. */
    void (*after_strokes)(void *state);

    /* Both are optional, and serve an artwork that is still arriving through a pipe. A mode with
     * receive_piped_line is given each new line, and does not place the artwork itself. Any other
     * mode is created again for each screenful, after which transfer_on_new_screenful may copy the
     * motion of the previous state, `old`, into the new one. */
    void (*receive_piped_line)(void *state, const ArtworkCell *cells, int count);
    void (*transfer_on_new_screenful)(void *state, const void *old);

    SceneGraph scene_graph;         /* optional */
    DesignRules design_rules;       /* optional */
    SelectionRules selection_rules; /* optional */
    PuzzleRules puzzle_rules;       /* optional */
};

/* Sets one table of a Mode and its count. For a table of over MODE_MAX_ROWS rows, the array in the
 * sizeof has a negative size, so it does not compile. */
#define MODE_TABLE(row, rows) \
    .row##s = (rows),         \
    .row##_count = COUNT(rows) + 0 * sizeof(char[COUNT(rows) <= MODE_MAX_ROWS ? 1 : -1])
/* Sets all six tables, and their counts, in a Mode's initialiser. Each argument is an array. */
#define MODE_TABLES(scenes, views, tools, params, probes, fields)                \
    MODE_TABLE(scene, scenes), MODE_TABLE(view, views), MODE_TABLE(tool, tools), \
        MODE_TABLE(param, params), MODE_TABLE(probe, probes), MODE_TABLE(field, fields)

/* Values for some of a mode's parameters, indexed like Mode.params. */
typedef struct {
    bool is_set[MODE_MAX_ROWS];
    double values[MODE_MAX_ROWS];
    /* A value was set in the parameter panel, so a command line that sets it is printed on exit. */
    bool from_panel;
} ParamValues;

/* What the user has chosen for one mode. A zeroed ModeChoices gives the defaults. */
typedef struct {
    int scene, view; /* indices into the mode's tables; the scene may be SCENE_USER_ARTWORK */
    const Artwork *artwork; /* the artwork for SCENE_USER_ARTWORK, or NULL */
    /* The saved scene that was opened, or NULL. It replaces the scene that it was saved from. */
    const struct LoadedScene *loaded_scene;
    bool is_running_loaded_scene; /* false once the user changes scene or clears it */
    Size requested_grid;          /* from --grid; else 0x0 */

    /* A value that is set while running, or by --set, belongs to one scene. The config file's
     * values apply wherever the scene has no such value. They do not apply to a saved scene, which
     * must open as it was saved. */
    ParamValues config_params;
    ParamValues scene_params[MAX_SCENES]; /* for SCENE_USER_ARTWORK, then for each row */
    ParamValues loaded_scene_params;
} ModeChoices;

/* Returns the stage's width and height in design units. */
static inline Vec2 mode_design_stage_size(const Mode *mode)
{
    return mode->design_rules.stage_size.x > 0 ? mode->design_rules.stage_size : vec2(1, 1);
}

/* The list of all modes, in the order of their number keys. */
int mode_count(void);
const Mode *mode_at(int index);
int mode_index(const Mode *mode);
enum { MODE_NO_KEY = ' ' };
/* Returns a mode's number key: '1' to '9', and then '0'. Later modes give MODE_NO_KEY; the user
 * reaches them with Tab or the menu. */
char mode_key(int index);
/* Finds the index of a mode by its name or its number key. */
bool mode_lookup(const char *name, int *index, Error *error);

/* Returns a row of mode->scenes, or mode->user_artwork_scene for SCENE_USER_ARTWORK. */
const Scene *mode_scene(const Mode *mode, int scene);
/* Returns the index of the mode's blank page, or `fallback` if it has none. */
int mode_blank_scene(const Mode *mode, int fallback);
/* Returns the value that a parameter has in a scene when the user has not set it. */
double mode_param_default(const Mode *mode, int scene, int param);
/* Returns whether a parameter has any effect in a scene. */
bool mode_uses_param(const Mode *mode, int scene, int param);

/* The remaining functions access a state through its mode's Members and callbacks. */
Box mode_world(const Mode *mode, const void *state);
Box mode_stage(const Mode *mode, const void *state);
/* In a mode without an arrow_key_param_offset, the getter returns 0 and the setter does nothing. */
double mode_arrow_key_offset(const Mode *mode, const void *state);
void mode_set_arrow_key_offset(const Mode *mode, void *state, double offset);
int mode_edit_count(const Mode *mode, const void *state);
/* Returns whether the screen lists a probe at present. */
bool mode_shows_probe(const Mode *mode, const void *state, int probe_index);
double mode_read_probe(const Mode *mode, const void *state, int probe_index);
/* Returns the quantity that a view shows at a point of the world, or NAN if it has none there. */
double mode_value_at(const Mode *mode, const void *state, const View *view, Inspection at);
void mode_emit_field(const Mode *mode, const void *state, const Field *field, SampleSink sink);

#endif
