/* Routes input from the user or a script, and runs ticks. The open overlay (the help, the menu, the
 * parameter panel or a dialog) sees an event first. A key then goes to its binding, and a click
 * goes to the map or the button under it, or else to the current tool.
 *
 * A notice is a temporary message in the status line. The cycle_ functions serve --cycle, which
 * changes the scene on a timer. A script is a list of timed events, read from a file or a pipe. */
#include "slosh/app/dispatch.h"

#include "slosh/app/cycle.h"
#include "slosh/app/graph.h"
#include "slosh/app/level_feed.h"
#include "slosh/app/pointer_input.h"
#include "slosh/app/puzzle_play.h"
#include "slosh/app/session_files.h"
#include "slosh/ui/dialogs.h"
#include "slosh/ui/keys.h"
#include "slosh/ui/layout.h"
#include "slosh/ui/overlays.h"
#include "slosh/ui/puzzle_ui.h"
#include "slosh/ui/zoom.h"

static void run_action(Session *session, Action action)
{
    if (action.handler)
        action.handler(session, action.argument);
}

static bool overlay_handles_event(Session *session, const Event *event)
{
    switch (session->overlay.kind) {
    case OVERLAY_HELP:
        return help_handle_event(session, event);
    case OVERLAY_PANEL:
        return panel_handle_event(session, event);
    case OVERLAY_MENU:
        return menu_handle_event(session, event);
    case OVERLAY_SAVE:
        return save_dialog_handle_event(session, event);
    case OVERLAY_OPEN:
        return open_dialog_handle_event(session, event);
    case OVERLAY_FINDER:
        return finder_handle_event(session, event);
    case OVERLAY_SOLVED:
        return puzzle_card_handle_event(session, event);
    case OVERLAY_HINT:
    case OVERLAY_NONE:
        break;
    }
    return false;
}

/* Handles a click on an overlay or the status line. Returns false if the click is for the picture.
 * The panel stays open while the user plays. Any other overlay is modal: a click closes it, unless
 * it stays open for the action that was clicked. */
static bool handle_ui_click(Session *session, const Event *event)
{
    const OverlayKind open_overlay = session->overlay.kind;
    const Action action = overlays_hit_test(session, event->col, event->row);
    const bool is_modal = overlays_is_modal(open_overlay);
    /* An action that toggles the overlay would open it again if it were closed here. */
    const bool toggles =
        action.handler == action_toggle_overlay &&
        action.argument == (open_overlay == OVERLAY_MENU ? OVERLAY_MENU : OVERLAY_HELP);
    if (is_modal && !toggles && !overlays_stay_open_for(open_overlay, action))
        session->overlay = (Overlay){0};
    run_action(session, action);
    /* The notice that an undo shows would cover the status line's "undo" button, which the user may
     * want to click again. */
    if (action.handler == action_undo && open_overlay == OVERLAY_NONE)
        session_dismiss_notice(session);
    const bool is_on_status_line = event->row >= session->picture_window.cells.h;
    return is_modal || action.handler || is_on_status_line;
}

static void handle_key(Session *session, Key key)
{
    const Action action = keys_action(key);
    /* A hint would hide what the key does. */
    if (session->overlay.kind == OVERLAY_HINT && action.handler != puzzle_show_hint &&
        action.handler != action_close_overlay)
        session->overlay = (Overlay){0};
    run_action(session, action);
    /* An unbound key shows a hint. It names Ctrl-C because the keyboard layout may have no q. */
    if (!action.handler)
        session_notify(session, "? for help, q or Ctrl-C to quit");
}

/* Says why a click in a pause has had no effect, if its tool acts only during ticks. */
static void explain_click_while_paused(Session *session)
{
    const Sim *sim = session_const_sim(session);
    const Tool *tool = &sim->mode->tools[sim->controls.pointer.tool];
    if (session->paused && sim->button_down && !tool->on_stroke && !tool->on_stroke_end)
        session_notify(session, "press Space to resume; this tool needs the simulation running");
}

/* Returns whether the event has zoomed or panned. A modal overlay keeps presses from the picture
 * and from the map. */
static bool moves_camera(Session *session, const Event *event)
{
    if (event->kind == EVENT_PRESS && overlays_is_modal(session->overlay.kind))
        return false;
    return zoom_handle_event(session, event) || zoom_map_handle_event(session, event);
}

static void use_tool(Session *session, const Event *event)
{
    /* The mouse takes over from the keyboard cursor. */
    session->keyboard_cursor.visible = session->keyboard_cursor.button_held = false;
    session->has_clicked |= event->kind == EVENT_PRESS;
    pointer_handle_event(session, event);
    if (event->kind == EVENT_PRESS)
        explain_click_while_paused(session);
}

/* A drag and its release belong to whatever took the press. */
static void handle_mouse_event(Session *session, const Event *event)
{
    MouseDrag *drag = &session->mouse_drag;
    if (moves_camera(session, event))
        return;
    if (event->kind == EVENT_WHEEL) {
        pointer_track(session, event);
        /* The wheel changes the brush's size, as these keys do. */
        handle_key(session, event->wheel_notches > 0 ? ']' : '[');
        return;
    }
    if (event->kind == EVENT_PRESS)
        drag->kind = handle_ui_click(session, event) ? DRAG_FROM_BUTTON : DRAG_USES_TOOL;
    if (drag->kind == DRAG_USES_TOOL)
        use_tool(session, event);
    if (event->kind == EVENT_RELEASE)
        drag->kind = DRAG_USES_TOOL;
}

static void handle_event(Session *session, const Event *event)
{
    if (overlay_handles_event(session, event))
        return;
    if (event->kind == EVENT_KEY)
        handle_key(session, event->key);
    else
        handle_mouse_event(session, event);
}

/* The pointer stays where the mouse left the picture, so that the menu's "zoom in" acts there. */
static void handle_hover(Session *session, const Event *event)
{
    session->mouse_is_hovering = !overlays_cover_cell(session, event->col, event->row);
    if (session->mouse_is_hovering)
        pointer_track(session, event);
}

/* Any input ends the screensaver, with two exceptions. A release may belong to the click that
 * started the screensaver. And a terminal reports one hover when its window opens under a mouse
 * that is not moving. */
static bool ends_screensaver(Session *session, const Event *event)
{
    if (event->kind != EVENT_HOVER)
        return event->kind != EVENT_RELEASE;
    const Event last = session->last_hover_event;
    session->last_hover_event = *event;
    return last.kind == EVENT_HOVER && (last.col != event->col || last.row != event->row);
}

void dispatch_event(Session *session, const Event *event)
{
    if (session->settings->screensaver) {
        session->wants_quit |= ends_screensaver(session, event);
        return;
    }
    if (event->kind == EVENT_HOVER) {
        handle_hover(session, event);
        return;
    }
    handle_event(session, event);
    puzzle_play_update(session);
    pointer_drop_stale_state(session);
    cycle_restart_timer(session);
    graph_record(session);
    layout_update(session);
    session_limit_undo_memory(session);
    session_show_sim_notices(session);
}

/* Plays a script's `tool` line, which selects a tool, or its `set` line, which sets a parameter. An
 * error in a script file ends the run, as it would have if it had been found on loading. An error
 * in a script from an open pipe is only shown as a notice. */
static void play_tool_or_set_event(Session *session, const ScriptEvent *event)
{
    Sim *sim = session_sim(session);
    ScriptSource *source = session->script.source;
    int index; /* of the tool or the parameter */
    double value;
    Error error;
    if (script_look_up_event(event, sim->mode, &index, &value, &error) &&
        (event->kind == SCRIPT_EVENT_TOOL || sim_set_param(sim, index, value, &error))) {
        if (event->kind == SCRIPT_EVENT_TOOL)
            sim_choose_tool(sim, index);
        return;
    }
    error_prefix(&error, "%.200s:%d: ", source ? source->name : "", event->line_number);
    if (source && !source->is_open_pipe) {
        source->playback_error = error;
        session->wants_quit = true;
    } else {
        session_show_error(session, &error);
    }
}

static void play_shape_event(Sim *sim, const ScriptEvent *event)
{
    sim->next_stroke_shape = event->shape;
    sim->tool_interiors[sim->tool] = event->interior;
}

void dispatch_script_event(Session *session, const ScriptEvent *event)
{
    const OverlayKind open_overlay = session->overlay.kind;
    if (event->kind == SCRIPT_EVENT_SHAPE)
        play_shape_event(session_sim(session), event);
    else if (event->kind != SCRIPT_EVENT_INPUT)
        play_tool_or_set_event(session, event);
    else if (event->input.kind == EVENT_KEY)
        handle_event(session, &event->input);
    else
        pointer_handle_script_event(session, &event->input, event->position);
    puzzle_play_update(session);
    pointer_drop_stale_state(session);
    /* A script's `key s` saves at once under a new name, unless the script goes on to answer the
     * dialog. */
    if (session->overlay.kind == OVERLAY_SAVE && open_overlay != OVERLAY_SAVE &&
        !script_types_text_then_enter(&session->script, session->next_script_event)) {
        session->overlay = (Overlay){0};
        session_save_numbered_file(session);
    }
    graph_record(session);
    layout_update(session);
    session_show_sim_notices(session);
    session_limit_undo_memory(session);
}

static void play_due_events(Session *session)
{
    /* An event is played before the tick whose start is nearest to its time. */
    const double due = session->total_sim_time + session_sim(session)->mode->tick_seconds / 2;
    while (session_has_script_events(session) && !session->wants_quit &&
           session->script.events[session->next_script_event].time < due)
        dispatch_script_event(session, &session->script.events[session->next_script_event++]);
}

void dispatch_tick(Session *session)
{
    play_due_events(session);
    if (session->wants_quit)
        return;
    /* total_sim_time, the clock of scripts, runs during a pause too, or a script could never
     * unpause. */
    session->total_sim_time += session_sim(session)->mode->tick_seconds;
    if (!session->paused) {
        if (session->settings->level_feed) {
            level_feed_tick(session->settings->level_feed);
            session_show_level_problems(session);
        }
        sim_tick(session_sim(session));
        cycle_tick(session);
        puzzle_play_update(session);
        graph_record(session);
    }
    session_show_sim_notices(session);
}
