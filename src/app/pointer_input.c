/* Turns presses, drags and releases into strokes.
 *
 * With a tool that two taps can serve, a press is held back until it is known to be a drag or a
 * tap. The mode sees nothing of a first tap, so cancelling it leaves no trace, not even in the undo
 * history. The second press is passed on as a drag from the first point.
 *
 * A press on a puzzle that has run sends it back to its start. That press is held back too, since
 * the player has not seen the start yet: it builds only if it becomes a drag. */
#include "slosh/app/pointer_input.h"

static const double NEXT_STEP_HINT_SECONDS = 5;

void pointer_track(Session *session, const Event *event)
{
    if (!session->keyboard_cursor.visible)
        session_move_pointer(session, event->col, event->row);
}

static Vec2 position_in_pane(const Session *session, int pane)
{
    return box_point(viewport_pane_box(sim_viewport(session_const_sim(session)), pane),
                     session->pointer_position);
}

PanePoint pointer_world_point(const Session *session)
{
    const int pane =
        viewport_pane_at(sim_viewport(session_const_sim(session)), session->pointer_position);
    return (PanePoint){position_in_pane(session, pane), pane};
}

void pointer_first_tap_cell(const Session *session, int *col, int *row)
{
    const PanePoint point = session->first_tap.point;
    const Viewport viewport = sim_viewport(session_const_sim(session));
    const int pane = min_int(point.pane, viewport.pane_count - 1); /* the view may have changed */
    const Vec2 fraction = box_fraction(viewport_pane_box(viewport, pane), point.position);
    const Size cells = session->picture_window.cells;
    *col = floor_int(fraction.x * cells.w);
    *row = floor_int((1 - fraction.y) * cells.h);
}

static bool is_on_first_tap(const Session *session, const Event *event)
{
    int col, row;
    pointer_first_tap_cell(session, &col, &row);
    return event->col == col && event->row == row;
}

static bool takes_two_taps(const Sim *sim, int tool)
{
    return sim->mode->tools[tool].joins_two_points || sim_tool_shape(sim, tool) != SHAPE_FREEHAND;
}

/* The notice that asks for the second tap goes with it. */
bool pointer_cancel_first_tap(Session *session)
{
    const FirstTap tap = session->first_tap;
    if (tap.phase == TAP_AWAITS_SECOND && tap.hint_end_time == session->notice_end_time)
        session_dismiss_notice(session);
    session->first_tap.phase = TAP_NONE;
    return tap.phase != TAP_NONE;
}

bool pointer_wants_hover(const Session *session)
{
    return session->paused || session->shows_info_box || session->rule_box.rows > 0 ||
           session->first_tap.phase == TAP_AWAITS_SECOND;
}

/* Every scene of every mode has a document id of its own. */
void pointer_drop_stale_state(Session *session)
{
    const Sim *sim = session_const_sim(session);
    const FirstTap *tap = &session->first_tap;
    if (tap->document_id != sim->document->id || tap->selected_tool != sim->tool ||
        !(tap->has_rewound || takes_two_taps(sim, sim_button_tool(sim, tap->is_right_button))))
        pointer_cancel_first_tap(session);
    session->mouse_is_hovering &= pointer_wants_hover(session);
}

/* A drag stays in the pane where it began. */
static void move_stroke(Session *session)
{
    Sim *sim = session_sim(session);
    sim_move_in_pane(sim, position_in_pane(session, sim->stroke.pane));
}

void pointer_follow_camera(Session *session)
{
    if (!session->is_script_stroke)
        move_stroke(session);
}

static void start_stroke_at_first_tap(Session *session, int pane)
{
    const FirstTap tap = session->first_tap;
    pointer_cancel_first_tap(session);
    sim_press_in_pane(session_sim(session), (PanePoint){tap.point.position, pane},
                      tap.is_right_button);
}

static void press(Session *session, const Event *event)
{
    Sim *sim = session_sim(session);
    const PanePoint point = pointer_world_point(session);
    session->click_feedback.position = session->pointer_position;
    session_start_feedback(session, &session->click_feedback);
    session->is_script_stroke = false;
    const bool rewinds = sim_puzzle(sim) && sim->ticks > 0;
    if (session->first_tap.phase == TAP_AWAITS_SECOND && !rewinds &&
        session->first_tap.is_right_button == event->is_right_button) {
        const bool is_single_point = is_on_first_tap(session, event);
        start_stroke_at_first_tap(session, point.pane);
        if (!is_single_point)
            move_stroke(session);
        return;
    }
    pointer_cancel_first_tap(session);
    sim_release(sim); /* in case the terminal has lost a release */
    Error error;
    if (rewinds)
        session_dismiss_notice(session); /* it may say why the run failed */
    if (rewinds && !sim_rerun(sim, &error))
        session_show_error(session, &error);
    else if (rewinds || takes_two_taps(sim, sim_button_tool(sim, event->is_right_button)))
        session->first_tap = (FirstTap){.phase = TAP_PRESSED,
                                        .point = point,
                                        .is_right_button = event->is_right_button,
                                        .has_rewound = rewinds,
                                        .selected_tool = sim->tool,
                                        .document_id = sim->document->id};
    else
        sim_press_in_pane(sim, point, event->is_right_button);
}

static void drag(Session *session, const Event *event)
{
    if (session->first_tap.phase == TAP_PRESSED && !is_on_first_tap(session, event))
        start_stroke_at_first_tap(session, session->first_tap.point.pane);
    move_stroke(session);
}

static void ask_for_second_tap(Session *session)
{
    static const char *const places[DRAWABLE_SHAPE_COUNT] = {[SHAPE_FREEHAND] = "the other end",
                                                             [SHAPE_LINE] = "the other end",
                                                             [SHAPE_BOX] = "the far corner",
                                                             [SHAPE_DISC] = "the rim"};
    const Sim *sim = session_const_sim(session);
    FirstTap *tap = &session->first_tap;
    session_notify(session, "now %s %s", session->keyboard_cursor.visible ? "mark" : "tap",
                   places[sim_tool_shape(sim, sim_button_tool(sim, tap->is_right_button))]);
    tap->phase = TAP_AWAITS_SECOND;
    tap->hint_end_time = session->notice_end_time;
}

static void release(Session *session, const Event *event)
{
    Sim *sim = session_sim(session);
    /* Some terminals report no motion between a press and a release in different cells. */
    if (session->first_tap.phase == TAP_PRESSED)
        drag(session, event);
    if (session->first_tap.phase == TAP_PRESSED && session->first_tap.has_rewound) {
        pointer_cancel_first_tap(session);
        session_notify(session, "back at the start; Space runs it");
    }
    if (session->first_tap.phase == TAP_PRESSED)
        ask_for_second_tap(session);
    const bool on_first_stroke =
        sim->button_down && sim->tool_is_suggested && !sim->before_edit.document.has_edits;
    sim_release(sim);
    /* A blank page has a hint that says what to do after the first stroke. */
    if (on_first_stroke && sim->document->has_edits) {
        session_notify(session, "%s", sim_scene(sim)->next_step_hint);
        session->notice_end_time = session->now + NEXT_STEP_HINT_SECONDS;
    }
}

void pointer_handle_event(Session *session, const Event *event)
{
    session_move_pointer(session, event->col, event->row);
    session_sim(session)->paused = session->paused;
    if (event->kind == EVENT_PRESS)
        press(session, event);
    else if (event->kind == EVENT_DRAG)
        drag(session, event);
    else
        release(session, event);
}

void pointer_handle_script_event(Session *session, const Event *event, Vec2 fraction)
{
    Sim *sim = session_sim(session);
    const Vec2 position = box_point(sim_world(sim), fraction);
    sim->paused = session->paused;
    if (event->kind == EVENT_PRESS) {
        session->is_script_stroke = true;
        sim_press(sim, position, event->is_right_button);
    } else if (event->kind == EVENT_DRAG) {
        sim_move(sim, position);
    } else {
        sim_release(sim);
    }
}
