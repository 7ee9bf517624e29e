/* Actions: the commands that a key, or a click on an overlay, can run. An overlay is a box over the
 * picture, such as the menu or the help. The info box shows measurements. A shape is what a drawing
 * tool makes of a drag, such as a line or a disc. */
#ifndef SLOSH_UI_ACTIONS_H
#define SLOSH_UI_ACTIONS_H

#include "slosh/app/session.h"

/* Each handler gives `argument` its own meaning, or ignores it. */
typedef void ActionHandler(Session *session, int argument);

typedef struct {
    ActionHandler *handler; /* NULL for no action */
    int argument;
} Action;

/* The argument is the index of the item to select. */
ActionHandler action_select_mode, action_select_scene, action_select_view, action_select_tool,
    action_select_shape;
/* The argument is 1 for the next item or value, and -1 for the previous one. */
ActionHandler action_step_mode, action_step_scene, action_step_view, action_step_tool,
    action_step_shape, action_step_palette, action_step_glyphs, action_step_brush,
    action_step_speed;

ActionHandler action_arrow;          /* the argument is an Arrow */
ActionHandler action_toggle_overlay; /* the argument is an OverlayKind */
enum { UNDO, REDO };
ActionHandler action_undo; /* the argument is UNDO or REDO */

/* The remaining handlers ignore their argument. */
ActionHandler action_reset_scene;         /* starts the scene again without the user's edits */
ActionHandler action_rerun_with_edits;    /* starts it again with them */
ActionHandler action_capture_start_state; /* makes the current state the design's starting state */
/* Closes the overlay, or else cancels a first tap, or else deselects, or else closes the info box
 * and the graph. */
ActionHandler action_close_overlay;
ActionHandler action_toggle_hollow; /* switches the tool's boxes and discs between solid and not */
ActionHandler action_clear, action_toggle_pause, action_single_step, action_toggle_autopilot,
    action_toggle_info_box, action_toggle_toolbar, action_cancel_first_tap, action_redraw,
    action_quit, action_ignore;

/* Returns a tool's help text. A scene may override that of the first tool. */
const char *action_tool_help(const Sim *sim, int tool);
/* Returns the result of Mode.current_arrows_help, or NULL if there is none. */
const char *action_current_arrows_help(const Sim *sim);
/* Returns the text that says what the arrow keys do in the current scene. */
const char *action_arrows_help(const Sim *sim);

#endif
