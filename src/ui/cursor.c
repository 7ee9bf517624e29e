/* The keyboard cursor. Its moves and clicks become the same events as the mouse's. */
#include "slosh/ui/cursor.h"

#include "slosh/app/pointer_input.h"
#include "slosh/ui/zoom.h"

/* A step of the keyboard cursor, in cells. A cell is about twice as tall as it is wide. */
enum { CURSOR_STEP_COLS = 2, CURSOR_STEP_ROWS = 1, STEPS_PER_LONG_STEP = 4 };

static Event event_at_cursor(const Session *session, EventKind kind)
{
    return (Event){
        .kind = kind, .col = session->keyboard_cursor.col, .row = session->keyboard_cursor.row};
}

/* The cursor first appears where the pointer last was. The pointer's position runs from 0 to 1 with
 * y up, and rows count from the top. */
static void show_cursor(Session *session)
{
    const Size cells = session->picture_window.cells;
    if (!session->keyboard_cursor.visible)
        session->keyboard_cursor = (KeyboardCursor){
            .visible = true,
            .col = (int)clampf(session->pointer_position.x * cells.w, 0, cells.w - 1),
            .row = (int)clampf((1 - session->pointer_position.y) * cells.h, 0, cells.h - 1)};
}

/* The argument is an Arrow, plus CURSOR_LONG_STEP for a long step. */
void action_move_cursor(Session *session, int argument)
{
    static const int col_steps[ARROW_COUNT] = {
        [ARROW_LEFT] = -CURSOR_STEP_COLS, [ARROW_RIGHT] = CURSOR_STEP_COLS};
    static const int row_steps[ARROW_COUNT] = {
        [ARROW_UP] = -CURSOR_STEP_ROWS, [ARROW_DOWN] = CURSOR_STEP_ROWS};
    const int arrow = argument % CURSOR_LONG_STEP,
              steps = argument >= CURSOR_LONG_STEP ? STEPS_PER_LONG_STEP : 1;
    const Size cells = session->picture_window.cells;
    KeyboardCursor *cursor = &session->keyboard_cursor;
    show_cursor(session);
    const int col = cursor->col + steps * col_steps[arrow],
              row = cursor->row + steps * row_steps[arrow];
    cursor->col = clamp_int(col, 0, cells.w - 1);
    const Camera camera = session_sim(session)->camera;
    cursor->row = clamp_int(row, camera.covered_top_rows, cells.h - 1 - camera.covered_rows);
    /* At the window's edge, the rest of the step pans a zoomed picture. */
    zoom_pan_by_cells(session, col - cursor->col, row - cursor->row);
    const Event drag = event_at_cursor(session, EVENT_DRAG);
    pointer_handle_event(session, &drag);
}

/* Presses and releases a button at the cursor. With CLICK_HOLD it only presses, and the next click
 * of any kind only releases. */
void action_click(Session *session, int flags)
{
    show_cursor(session);
    Event press = event_at_cursor(session, EVENT_PRESS);
    press.is_right_button = flags & CLICK_RIGHT;
    const Event release = event_at_cursor(session, EVENT_RELEASE);
    if (!session->keyboard_cursor.button_held)
        pointer_handle_event(session, &press);
    session->keyboard_cursor.button_held =
        (flags & CLICK_HOLD) && !session->keyboard_cursor.button_held;
    if (!session->keyboard_cursor.button_held)
        pointer_handle_event(session, &release);
}
