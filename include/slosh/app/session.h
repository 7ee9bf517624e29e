/* The session: the running modes, and all the state that the user's input can change. It does not
 * use the terminal, so interactive runs and --print share it. A Sim is one running mode.
 *
 * It has two clocks, both in seconds. `now` is real time, for notices and animations.
 * `total_sim_time` is simulated time, for scripts (lists of timed input) and for --cycle, which
 * changes the scene on a timer. */
#ifndef SLOSH_APP_SESSION_H
#define SLOSH_APP_SESSION_H

#include "slosh/app/autosave.h"
#include "slosh/app/design_copies.h"
#include "slosh/app/puzzle_records.h"
#include "slosh/app/script.h"
#include "slosh/app/storage.h"
#include "slosh/cli/settings.h"

typedef enum {
    OVERLAY_NONE,
    OVERLAY_HELP,
    OVERLAY_PANEL,
    OVERLAY_MENU,
    OVERLAY_SAVE,
    OVERLAY_OPEN,
    OVERLAY_FINDER,
    OVERLAY_HINT,
    OVERLAY_SOLVED, /* the card that a solved puzzle ends with */
} OverlayKind;

enum { MAX_TYPED_NAME_BYTES = 128 }; /* the size of the save dialog's name field */

/* The state of the open overlay: a box such as the help or the menu, drawn over the picture. */
typedef struct {
    OverlayKind kind;
    int selected_index;     /* of the panel's row, the menu's item, a match, a file or a hint */
    bool has_selection;     /* the menu uses selected_index, and not the current scene */
    bool is_on_tabs;        /* the menu's keys turn its pages */
    char query[32];         /* what has been typed in the finder */
    int first_visible_line; /* of the help, the menu or the list of files */
    bool dragging_slider;   /* the mouse button was pressed on one of the panel's sliders */
    bool typing;            /* the user has begun to type a value in the panel, or a file name */
    char typed_value[16];   /* the panel's value, as typed so far */
    char file_name[MAX_TYPED_NAME_BYTES]; /* the save dialog's name field */
    bool awaits_confirmation; /* a dialog is asking whether to replace or delete a file */
} Overlay;

/* A cursor that stands in for the mouse. Its cell is counted from the top left. */
typedef struct {
    bool visible, button_held;
    int col, row;
} KeyboardCursor;

/* The first of two taps that make a line, a box, a disc or a stroke that joins two points. */
typedef struct {
    enum {
        TAP_NONE,
        TAP_PRESSED, /* the button is still down, so this may yet be a drag */
        TAP_AWAITS_SECOND
    } phase;
    PanePoint point;
    bool is_right_button;
    bool has_rewound; /* the press has sent a puzzle back to its start, and a tap does no more */
    int selected_tool, document_id; /* the tap is cancelled if either changes */
    double hint_end_time;           /* identifies the notice that asks for the second tap */
} FirstTap;

/* What a drag of the mouse does, which depends on where and how it was pressed. */
typedef struct {
    enum { DRAG_USES_TOOL, DRAG_FROM_BUTTON, DRAG_PANS_PICTURE, DRAG_ON_MAP } kind;
    int col, row; /* for DRAG_PANS_PICTURE, where the mouse last was */
} MouseDrag;

/* A mode's palette of tools, in the window's top row. */
typedef struct {
    enum { TOOLBAR_AUTO, TOOLBAR_SHOWN, TOOLBAR_HIDDEN } visibility;
    bool was_last_used[MODE_MAX_ROWS]; /* for each tool: its group's button returns to it */
    int shown_command;                 /* scrolls a second row that is too long for the window */
    ShapeKind shape_set_aside;         /* see action_select_tool */
} Toolbar;

typedef enum { GRAPH_CLOSED, GRAPH_HALF_HEIGHT, GRAPH_FULL_HEIGHT, GRAPH_SIZE_COUNT } GraphSize;

/* What the user has chosen for a mode's graph. */
typedef struct {
    GraphSize size;
    int quantity; /* the index of a probe, or GRAPH_OF_SCENE */
    int span;     /* an index into the list of lengths of the time axis */
} Graph;

/* The box that writes out the update rule, under a view of a solver's cells. */
typedef struct {
    int rows;                  /* 0 while it is not shown */
    int document_id, cols;     /* it does not shrink until one of these changes */
    int components[MAX_MODES]; /* see Inspection.component */
} RuleBox;

enum { PROBE_TRACE_TICKS = 1 << 14 };

/* The recent values of the probe that is graphed. */
typedef struct {
    const Probe *probe;
    int document_id;                /* see Document.id */
    long long first_tick, end_tick; /* it has the values after the ticks from first to before end */
    float values[PROBE_TRACE_TICKS]; /* a ring buffer, indexed by the tick */
} ProbeTrace;

/* The length of an InputFeedback's animation. */
enum { FEEDBACK_FRAMES = 5 };

/* A short animation that acknowledges an arrow key or a click, even if the mode shows no effect. */
typedef struct {
    double end_time; /* on the session's `now` */
    Arrow arrow;     /* the key, for an arrow's feedback */
    Vec2 position;   /* the click, from 0 to 1 across the picture, y upward */
} InputFeedback;

/* A saved scene that was opened during the session. Undo may return to it, so it is kept until the
 * session closes. */
typedef struct OpenedFile {
    struct OpenedFile *next;
    Arena arena;
    const LoadedScene *scene;
    Palette palette;                 /* used only if the scene names a palette */
    const Palette *replaced_palette; /* the mode's palette before the file was opened */
} OpenedFile;

/* The name under which a design (what the user has drawn and built) was saved. */
typedef struct {
    int document_id; /* Document.id, which identifies the design through all its edits */
    char name[MAX_TYPED_NAME_BYTES + sizeof SAVED_SCENE_SUFFIX];
} SavedName;

/* The puzzle on the screen, as puzzle_play_update last saw it. */
typedef struct {
    int document_id; /* 0 if there is none */
    long long ticks;
    PuzzleOutcome outcome;
    bool has_shown_card; /* in this run */
} PuzzlePlay;

/* A Session must not move once it is open, because the modes hold pointers into its Sims. */
typedef struct {
    const Settings *settings;
    Size screen_size;      /* in cells */
    Window picture_window; /* the screen less any status line */

    int mode_index;                     /* of the current mode */
    Sim sims[MAX_MODES];                /* the running modes; each is opened when first shown */
    const Palette *palettes[MAX_MODES]; /* NULL for the view's default */
    SavedName saved_as[MAX_MODES];      /* the last design that was saved in each mode */
    Autosave *autosave;                 /* NULL for none; whoever sets it frees it */
    DesignCopies design_copies;         /* only in a kiosk */
    PuzzleRecords puzzle_records;
    PuzzlePlay puzzle_play;
    OpenedFile *opened_files; /* a linked list, newest first */
    FileList open_dialog_files;
    Warnings shown_warnings; /* kept so that --print can report them at its end */
    int glyph_style;         /* a Style, or STYLE_AUTO */
    double speed;            /* simulated seconds per real second */
    bool paused, autopilot_enabled, wants_quit;

    double total_sim_time; /* simulated seconds, summed over all modes */
    double now;            /* real time in seconds; the caller sets it */
    Script script;
    int next_script_event;   /* the index of the first event that has not been played */
    double scene_start_time; /* on `total_sim_time`, for --cycle */
    int next_playlist_item;
    Error levels_error;    /* the last mistake in a line of --levels, if any */
    bool entered_by_cycle; /* --cycle started this scene, so it fades in */

    Overlay overlay;
    bool shows_info_box; /* the box of measurements that `i` toggles */
    /* That box as it was last drawn, for finding what a click hits; NULL without a terminal. */
    const struct InfoBox *drawn_info_box;
    Graph graphs[MAX_MODES];
    ProbeTrace probe_trace;
    RuleBox rule_box;
    Toolbar toolbars[MAX_MODES];
    KeyboardCursor keyboard_cursor;
    FirstTap first_tap;
    MouseDrag mouse_drag;
    bool mouse_is_hovering;  /* over the picture, at pointer_position */
    bool is_script_stroke;   /* a script began the last stroke, so it is not at the pointer */
    Vec2 pointer_position;   /* from 0 to 1 across the picture, y upward */
    Event last_hover_event;  /* lets a screensaver tell whether the mouse has moved */
    char notice[200];        /* a temporary message for the status line */
    double notice_end_time;  /* on `now` */
    bool notice_shows_brush; /* the brush's outline is drawn while the notice lasts */
    Error suppressed_error;  /* the first error that a screensaver did not show */
    InputFeedback arrow_feedback, click_feedback;
    bool has_clicked;          /* the user has clicked in the picture */
    bool has_zoomed;           /* the user has been told how to pan */
    bool can_use_unicode;      /* overlays may use Unicode, which changes their layout */
    bool can_show_graph_inset; /* the terminal and the link are good enough for a scene's small
                                  graph */
    Rgb background;            /* the colour of empty cells, which an exported picture has too */
    bool wants_redraw;         /* the user has asked to repaint the whole terminal */
} Session;

/* `cell_aspect` is a terminal cell's width over its height. Call session_close even on failure. */
bool session_open(Session *session, const Settings *settings, Script script, Size screen,
                  float cell_aspect, Error *error);
void session_close(Session *session);
/* Tells the session what the terminal can show, before it is given input. */
void session_note_terminal(Session *session, RenderOptions options);
/* If the current mode cannot be resized, it runs on at its old size and is scaled to fit. */
void session_resize(Session *session, Size screen, float cell_aspect);

/* Whether any script event has yet to be played. */
bool session_has_script_events(const Session *session);
/* Returns the simulated seconds until a tick would change something: 0 while anything moves, and
 * INFINITY if only input can change it. */
double session_seconds_until_change(const Session *session);

/* On failure, the next three functions show the error as a notice and return false. */
bool session_switch_mode(Session *session, int mode);
bool session_start_scene(Session *session, int scene);
/* In a mode that has no blank page, this restarts the scene without the user's edits. */
bool session_start_blank_page(Session *session);
/* Returns the index of the scene `steps` places after the current one, wrapping round. The user's
 * scene file, if there is one, counts as a scene. */
int session_scene_after(const Session *session, int steps);
/* Shows a notice. The longer its text, the longer it stays. */
void session_notify(Session *session, const char *format, ...) PRINTF_LIKE(2);
/* Shows an error as a notice, and returns false. */
bool session_show_error(Session *session, const Error *error);
/* In a kiosk, this says that there are no files, and returns true. */
bool session_refuses_files(Session *session);
void session_dismiss_notice(Session *session);
bool session_has_notice(const Session *session);
/* Starts, or restarts, the animation of session->arrow_feedback or session->click_feedback. */
void session_start_feedback(const Session *session, InputFeedback *feedback);
/* Returns the animation's current frame, from 0, or -1 once it is over. */
int session_feedback_frame(const Session *session, InputFeedback feedback);
/* Returns the time on `now` at which a notice or a frame of feedback next ends, or INFINITY. */
double session_next_ui_change_time(const Session *session);
/* Puts pointer_position in the middle of a cell. */
void session_move_pointer(Session *session, int col, int row);
/* In a mode whose tools have groups, the toolbar appears by itself on the blank page, and while
 * something is selected. A puzzle has a bar of its own instead. */
bool session_shows_toolbar(const Session *session);
/* In a puzzle, the panel can show a selection's settings, but not the parameters. */
bool session_can_show_panel(const Session *session);

/* Appends the text of a mode's saved scene to `out`. Check out->failed. */
void session_write_scene(const Session *session, int mode, Bytes *out);
/* Returns a mode's palette as the text that --palette takes, or NULL for the view's default. */
const char *session_palette_text(const Session *session, int mode);
/* Ends any stroke in a mode, and brings its autosave file, or a kiosk's copy, up to date. */
void session_autosave(Session *session, int mode);
/* Call this after deleting a file. A design that was saved there counts as unsaved again. */
void session_note_file_deleted(Session *session, const char *path);
/* Undoes or redoes a change. Returns its name, such as "stroke", or NULL if there was none. */
const char *session_undo(Session *session, bool redo);
/* Shows the current mode's pending warnings or notice, and clears them. */
void session_show_sim_notices(Session *session);
/* Shows any new error or warning about the lines of --levels. Returns whether there was one. */
bool session_show_level_problems(Session *session);
/* Drops undo history until all modes together hold at most SIM_MAX_UNDO_BYTES. The current mode has
 * the first claim on that memory. */
void session_limit_undo_memory(Session *session);

/* Returns the current mode's Sim. */
static inline Sim *session_sim(Session *session)
{
    return &session->sims[session->mode_index];
}

static inline const Sim *session_const_sim(const Session *session)
{
    return &session->sims[session->mode_index];
}

/* Returns the display name of one of the current mode's scenes. */
const char *session_scene_name(const Session *session, int scene);
/* Returns the file that the current design was last saved as or opened from, or NULL. */
const char *session_file_path(const Session *session);
/* Returns the name for the status line: that of the design's file, or else that of the scene. */
const char *session_scene_label(const Session *session);

typedef struct {
    const Palette *palette; /* NULL for the view's default */
    int glyph_style;        /* a Style, or STYLE_AUTO */
    ScaleRange scale_range; /* the ends of the colour scale */
    bool hide_gauges;       /* leaves out the instruments and readouts that some views draw */
    Inspection inspection;
} PaintOptions;

/* Begins a picture and paints a Sim's current view on it. */
Picture *session_paint_sim(const Sim *sim, Renderer *renderer, RenderOptions render_options,
                           PaintOptions options);
/* Begins a picture and paints the current mode's view on it, with the session's options. */
Picture *session_paint(const Session *session, Renderer *renderer, RenderOptions render_options);

#endif
