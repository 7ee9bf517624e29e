/* The handlers of actions, which are the commands that keys and clicks run. Most change the
 * session, and then say what they did in a notice: a temporary message in the status line.
 *
 * Every handler takes one int. A `step` is 1 for the next item and -1 for the previous one. An
 * overlay is the menu, the help, the parameter panel or a dialog. A Sim is a running mode. Its
 * `choices` hold its current scene and view, and its `document` holds its design, with a `revision`
 * that is 0 until the first edit and the saved scene, if any, that it was `opened_from`. */
#include "slosh/ui/actions.h"

#include "slosh/app/pointer_input.h"
#include "slosh/base/text.h"
#include "slosh/cli/options.h"
#include "slosh/ui/puzzle_ui.h"

enum { MIN_WIDTH_FOR_HINTS = 150 }; /* columns that the status line needs to show all its hints */

/* A scene may replace the help text of the mode's first tool. */
const char *action_tool_help(const Sim *sim, int tool)
{
    const char *scene_help =
        sim_puzzle(sim) ? "select and move what you have built" : sim_scene(sim)->first_tool_help;
    return scene_help && tool == 0 ? scene_help : sim->mode->tools[tool].help;
}

const char *action_current_arrows_help(const Sim *sim)
{
    return sim->mode->current_arrows_help ? sim->mode->current_arrows_help(sim->state) : NULL;
}

const char *action_arrows_help(const Sim *sim)
{
    const char *scene_help = sim_scene(sim)->arrows_help;
    const char *current_help = action_current_arrows_help(sim);
    return current_help ? current_help : scene_help ? scene_help : sim->mode->arrows_help;
}

/* In a narrow window, a notice says what the mouse and the arrows do in the new mode, because the
 * status line has no space for that. In a puzzle, its own mode's key leaves for the first scene. */
void action_select_mode(Session *session, int mode)
{
    const bool is_other_mode = mode != session->mode_index;
    if (mode >= mode_count() || !session_switch_mode(session, mode))
        return;
    const Sim *sim = session_const_sim(session);
    if (!is_other_mode && sim_puzzle(sim))
        action_select_scene(session, 0);
    if (is_other_mode && session->screen_size.w < MIN_WIDTH_FOR_HINTS &&
        session->settings->show_status)
        session_notify(session, "%s; arrows: %s", action_tool_help(sim, sim->tool),
                       action_arrows_help(sim));
}

void action_step_mode(Session *session, int step)
{
    action_select_mode(session, (session->mode_index + step + mode_count()) % mode_count());
}

/* Passes the key to the mode, and starts the short animation that acknowledges it. */
void action_arrow(Session *session, int arrow)
{
    InputFeedback *feedback = &session->arrow_feedback;
    if (sim_puzzle(session_const_sim(session))) {
        session_notify(session, "the arrows do nothing in a puzzle; h j k l move a cursor");
        return;
    }
    sim_arrow(session_sim(session), (Arrow)arrow);
    /* Restarting on each auto-repeat of a key would hold the animation at its first frame. */
    if (feedback->arrow != (Arrow)arrow || session_feedback_frame(session, *feedback) < 0)
        session_start_feedback(session, feedback);
    feedback->arrow = (Arrow)arrow;
    if (session->paused)
        session_notify(session, "press Space to resume; the arrows need the simulation running");
}

static const char *const UNDO_HINT = "press u to get your drawing back";

/* Shows the scene's description, and any parameter that is not at its default, since that may
 * explain measurements that look wrong. */
static void describe_scene(Session *session)
{
    const Sim *sim = session_const_sim(session);
    char text[sizeof session->notice] = "";
    text_append(text, sizeof text, "%s",
                sim->choices.scene == SCENE_USER_ARTWORK || sim->document->opened_from
                    ? "your drawing"
                    : sim_scene(sim)->help);
    for (int i = 0; i < sim->mode->param_count && !sim->document->opened_from; i++)
        if (sim->params[i] != mode_param_default(sim->mode, sim->choices.scene, i) &&
            mode_uses_param(sim->mode, sim->choices.scene, i))
            text_append(text, sizeof text, "; %s is %0*.7g", sim->mode->params[i].name,
                        sim->mode->params[i].min_digits, sim->params[i]);
    session_notify(session, "%s", text);
}

void action_select_scene(Session *session, int scene)
{
    const Sim *sim = session_const_sim(session);
    const bool had_unsaved_edits = sim_is_unsaved(sim);
    /* A built-in puzzle is built on the blank page, and must not start again in its place. */
    const bool is_under_puzzle =
        sim_built_in_puzzle(sim) != NO_PUZZLE && scene == sim->choices.scene;
    if (!(is_under_puzzle ? session_start_blank_page(session)
                          : session_start_scene(session, scene)))
        return;
    if (had_unsaved_edits)
        session_notify(session, "%s", UNDO_HINT);
    else
        describe_scene(session);
}

/* In a built-in puzzle, it steps through the puzzles instead. */
void action_step_scene(Session *session, int step)
{
    const int puzzle = sim_built_in_puzzle(session_const_sim(session)),
              count = puzzles_table().count;
    if (puzzle != NO_PUZZLE)
        puzzle_open(session, (puzzle + step + count) % count);
    else
        action_select_scene(session, session_scene_after(session, step));
}

/* Starts the scene again with the user's edits. */
void action_rerun_with_edits(Session *session, int argument)
{
    (void)argument;
    Error error;
    session_dismiss_notice(session);
    if (!sim_rerun(session_sim(session), &error))
        session_show_error(session, &error);
    session->keyboard_cursor.button_held = false;
}

/* Starts the scene again without the user's edits. A puzzle is rewound after every attempt, and a
 * missed Shift must not clear it, so there the edits stay. */
void action_reset_scene(Session *session, int argument)
{
    const Sim *sim = session_sim(session);
    if (sim_puzzle(sim)) {
        action_rerun_with_edits(session, argument);
        return;
    }
    const bool had_edits = sim->document->revision != 0;
    session_dismiss_notice(session);
    if (session_start_scene(session, sim->choices.scene) && had_edits)
        session_notify(session, "%s; R restarts without losing it", UNDO_HINT);
    session->keyboard_cursor.button_held = false;
}

/* Clears to a blank page, or in a puzzle to the puzzle as it was given. */
void action_clear(Session *session, int argument)
{
    (void)argument;
    const Sim *sim = session_const_sim(session);
    if (sim_built_in_puzzle(sim) != NO_PUZZLE) /* it may have been opened with the player's work */
        puzzle_restart(session, START_BARE);
    else if (sim_puzzle(sim) && session_start_scene(session, sim->choices.scene))
        session_notify(session, "the puzzle is as its file has it; press u to undo");
    else if (!sim_puzzle(sim) && session_start_blank_page(session))
        session_notify(session, "cleared; press u to undo");
    session->keyboard_cursor.button_held = false;
}

void action_undo(Session *session, int argument)
{
    const bool redo = argument == REDO;
    /* A first tap is the latest thing that the user did, so it is all that an undo takes back. */
    if (pointer_cancel_first_tap(session) && !redo)
        return;
    const char *label = session_undo(session, redo);
    if (label)
        session_notify(session, redo ? "redid the %s" : "undid the %s; press U to redo", label);
    else
        session_notify(session, "nothing to %s", redo ? "redo" : "undo");
}

/* Makes the present state the one that the design starts from. */
void action_capture_start_state(Session *session, int argument)
{
    (void)argument;
    Sim *sim = session_sim(session);
    bool start_changed;
    Error error;
    session->keyboard_cursor.button_held = false;
    if (!sim_capture_state(sim, &start_changed, &error))
        session_show_error(session, &error);
    else if (start_changed)
        session_notify(session,
                       "this moment is now the start, for R and for saving; press u to undo");
    else if (sim->mode->design_rules.capture_state)
        session_notify(session, "the start is unchanged, as nothing has moved or burnt away");
    else
        session_notify(session, "the start is unchanged: %s keeps what you draw, but not motion",
                       sim->mode->name);
}

void action_select_view(Session *session, int view)
{
    Sim *sim = session_sim(session);
    sim->choices.view = view;
    sim->camera.level = min_int(sim->camera.level, sim_max_zoom_level(sim));
    session_notify(session, "view %s: %s", sim->mode->views[view].name,
                   sim->mode->views[view].help);
}

void action_step_view(Session *session, int step)
{
    const Sim *sim = session_const_sim(session);
    const int count = sim->mode->view_count;
    action_select_view(session, (sim->choices.view + step + count) % count);
}

/* Cycles through the view's default palette, which is NULL, and the named palettes. `index` is 0
 * for the default, and otherwise one more than the row in the table of palettes. A named palette
 * that is the same as the default is skipped. */
void action_step_palette(Session *session, int step)
{
    const Sim *sim = session_sim(session);
    const Palette **palette = &session->palettes[session->mode_index];
    const Palette *view_default = sim_palette(sim);
    const int count = palette_table().count + 1;
    int index = *palette ? table_find(palette_table(), (*palette)->name) + 1 : 0;
    do
        index = (index + step + count) % count;
    while (index > 0 && palette_at(index - 1) == view_default);
    *palette = index > 0 ? palette_at(index - 1) : NULL;
    /* A list of colours from the command line or the config replaces the view's default. */
    const ModeSettings *mode_settings = &session->settings->modes[session->mode_index];
    if (!*palette && mode_settings->palette_text && mode_settings->palette_text[0] == '#')
        *palette = &mode_settings->palette;
    session_notify(session, "palette %s", *palette ? (*palette)->name : "auto");
}

/* Cycles through STYLE_AUTO, which is -1, and the glyph styles. It skips the view's default style,
 * since STYLE_AUTO gives that. */
void action_step_glyphs(Session *session, int step)
{
    const Sim *sim = session_sim(session);
    const int count = STYLE_COUNT + 1,
              view_default = (int)sim->mode->views[sim->choices.view].style;
    do
        session->glyph_style =
            (session->glyph_style - STYLE_AUTO + step + count) % count + STYLE_AUTO;
    while (session->glyph_style == view_default);
    session_notify(session, "character style %s", options_style_name(session->glyph_style));
}

static void select_tool(Session *session, int tool)
{
    Sim *sim = session_sim(session);
    sim_choose_tool(sim, tool);
    session_notify(session, "tool %s: %s", sim->mode->tools[tool].name,
                   action_tool_help(sim, tool));
}

/* Whoever picks the rope after drawing a wheel wants a tie, and not a ring of rope. So a box or a
 * disc is set aside until the next tool is picked. */
void action_select_tool(Session *session, int tool)
{
    Sim *sim = session_sim(session);
    ShapeKind *set_aside = &session->toolbars[session->mode_index].shape_set_aside;
    if (sim->next_stroke_shape == SHAPE_FREEHAND)
        sim->next_stroke_shape = *set_aside;
    const bool sets_aside =
        sim->mode->tools[tool].joins_two_points && sim_tool_shape(sim, tool) >= SHAPE_BOX;
    *set_aside = sets_aside ? sim->next_stroke_shape : SHAPE_FREEHAND;
    if (sets_aside)
        sim->next_stroke_shape = SHAPE_FREEHAND;
    select_tool(session, tool);
}

void action_step_tool(Session *session, int step)
{
    const Sim *sim = session_const_sim(session);
    int tools[MODE_MAX_ROWS], current = 0;
    const int count = sim_list_tools(sim, tools);
    for (int i = 0; i < count; i++)
        current = tools[i] == sim->tool ? i : current;
    select_tool(session, tools[(current + step + count) % count]);
}

/* Selects the shape that the next stroke draws, such as a line or a box. */
void action_select_shape(Session *session, int shape)
{
    Sim *sim = session_sim(session);
    const Tool *tool = &sim->mode->tools[sim->tool];
    const char *name = table_row_name(design_shape_names(), shape);
    sim->next_stroke_shape = (ShapeKind)shape;
    session->toolbars[session->mode_index].shape_set_aside = SHAPE_FREEHAND;
    if (tool->edit_kind == EDIT_WITH_SHAPES)
        session_notify(session, "shape %s%s", name,
                       shape == SHAPE_DISC ? ": drag from its centre to its rim" : "");
    else
        session_notify(session, "shape %s; the %s tool does not use shapes", name, tool->name);
}

void action_step_shape(Session *session, int step)
{
    action_select_shape(session, ((int)session_const_sim(session)->next_stroke_shape + step +
                                  DRAWABLE_SHAPE_COUNT) %
                                     DRAWABLE_SHAPE_COUNT);
}

/* With a shape that has no inside, it also selects the box. */
void action_toggle_hollow(Session *session, int argument)
{
    (void)argument;
    Sim *sim = session_sim(session);
    const Tool *tool = &sim->mode->tools[sim->tool];
    if (!sim_tool_can_fill(sim, sim->tool)) {
        session_notify(session, "the %s tool has no solid or hollow shapes", tool->name);
        return;
    }
    if (sim->next_stroke_shape != SHAPE_DISC)
        sim->next_stroke_shape = SHAPE_BOX;
    const bool was_filled = sim_tool_fills_shape(sim, sim->tool);
    sim->tool_interiors[sim->tool] = was_filled ? INTERIOR_HOLLOW : INTERIOR_SOLID;
    session_notify(session, "a %s of %s is now %s",
                   table_row_name(design_shape_names(), (int)sim->next_stroke_shape), tool->name,
                   was_filled ? "hollow" : "solid");
}

void action_step_brush(Session *session, int step)
{
    Sim *sim = session_sim(session);
    sim->brush_size = clamp_int(sim->brush_size + step, 0, SIM_BRUSH_SIZES - 1);
    session_notify(session, "brush %d of %d", sim->brush_size + 1, SIM_BRUSH_SIZES);
    session->notice_shows_brush = true;
}

void action_step_speed(Session *session, int step)
{
    static const double speeds[] = {0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4};
    /* Start at the far end, and stop at the first speed that lies beyond the current one in the
     * direction of the step. The current one may come from --speed, and not be in the table. */
    const int last = step > 0 ? COUNT(speeds) - 1 : 0;
    int i = step > 0 ? 0 : COUNT(speeds) - 1;
    while (i != last && step * (speeds[i] - session->speed) <= 0)
        i += step;
    session->speed = speeds[i];
    session_notify(session, "speed x%g", session->speed);
}

void action_toggle_pause(Session *session, int argument)
{
    (void)argument;
    session->paused = !session->paused;
    if (session->paused)
        return;
    session_dismiss_notice(session);            /* it may be one that asks the user to unpause */
    if (session->overlay.kind != OVERLAY_PANEL) /* which tunes the selection while time runs */
        sim_clear_selection(session_sim(session));
    const char *arrows_help = action_current_arrows_help(session_const_sim(session));
    if (arrows_help && !sim_puzzle(session_const_sim(session)))
        session_notify(session, "arrows: %s", arrows_help);
}

/* Pauses, or if already paused, advances. */
void action_single_step(Session *session, int argument)
{
    (void)argument;
    if (session->paused)
        sim_single_step(session_sim(session));
    session->paused = true;
}

void action_toggle_autopilot(Session *session, int argument)
{
    (void)argument;
    Sim *sim = session_sim(session);
    sim->autopilot_enabled = session->autopilot_enabled = !session->autopilot_enabled;
    sim_add_idle_time(sim, SIM_AUTOPILOT_WAIT_SECONDS); /* skips the autopilot's usual wait */
    const char *on_text =
        sim_has_autopilot(sim)            ? "on"
        : sim->document->blocks_autopilot ? "on, but idle so as not to damage your drawing"
        : sim->levels && sim->mode->has_level_sources ? "on, but --levels takes its place"
                                                      : "on, but this scene has no autopilot";
    session_notify(session, "autopilot %s", session->autopilot_enabled ? on_text : "off");
}

void action_toggle_overlay(Session *session, int overlay_kind)
{
    const OverlayKind kind = (OverlayKind)overlay_kind;
    if (kind == OVERLAY_PANEL && !session_can_show_panel(session)) {
        session_notify(session, "a puzzle's physics is fixed; o sets your motors and springs");
        return;
    }
    session->overlay = (Overlay){session->overlay.kind == kind ? OVERLAY_NONE : kind};
    /* The menu would show a notice in place of its help text. */
    if (session->overlay.kind == OVERLAY_MENU)
        session_dismiss_notice(session);
}

void action_close_overlay(Session *session, int argument)
{
    (void)argument;
    Sim *sim = session_sim(session);
    if (session->overlay.kind == OVERLAY_NONE && !pointer_cancel_first_tap(session)) {
        Graph *graph = &session->graphs[session->mode_index];
        if (!sim_describe_selection(sim)) {
            session->shows_info_box = false;
            graph->size = GRAPH_CLOSED;
        }
        if (!sim->button_down)
            sim_clear_selection(sim);
    }
    session->overlay = (Overlay){0};
}

void action_cancel_first_tap(Session *session, int argument)
{
    (void)argument;
    pointer_cancel_first_tap(session);
}

void action_toggle_toolbar(Session *session, int argument)
{
    (void)argument;
    if (sim_puzzle(session_const_sim(session))) {
        session_notify(session, "a puzzle's tools are always in the bar at the top");
        return;
    }
    const bool was_shown = session_shows_toolbar(session);
    session->toolbars[session->mode_index].visibility = was_shown ? TOOLBAR_HIDDEN : TOOLBAR_SHOWN;
    if (was_shown)
        session_notify(session, "M brings the toolbar back");
}

void action_toggle_info_box(Session *session, int argument)
{
    (void)argument;
    session->shows_info_box = !session->shows_info_box;
}

void action_redraw(Session *session, int argument)
{
    (void)argument;
    session->wants_redraw = true;
}

void action_ignore(Session *session, int argument)
{
    (void)session;
    (void)argument;
}

void action_quit(Session *session, int argument)
{
    (void)argument;
    session->wants_quit = true;
}
