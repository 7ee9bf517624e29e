/* The box of the update rule is at the bottom of the window, the graph is above it, and a puzzle's
 * bar is at the top. The camera fits the world into the rows that are left. */
#include "slosh/ui/layout.h"

#include "slosh/ui/graph_box.h"
#include "slosh/ui/puzzle_ui.h"
#include "slosh/ui/rule_box.h"

enum { MIN_PICTURE_ROWS = 4 };

/* The box keeps its largest height, or the picture would jump as the pointer moves between cells
 * whose rules differ in length. It gives way to the graph if the window is too short for both. */
static void size_rule_box(Session *session)
{
    RuleBox *box = &session->rule_box;
    const Size window = session->picture_window.cells;
    const int document_id = session_const_sim(session)->document->id,
              wanted = rule_box_wanted_rows(session);
    const bool keeps_height =
        wanted > 0 && box->document_id == document_id && box->cols == window.w;
    const int rows = max_int(wanted, keeps_height ? box->rows : 0);
    const int graph_rows = graph_box_rect(session).height;
    box->rows = rows + graph_rows + MIN_PICTURE_ROWS <= window.h ? rows : 0;
    box->document_id = document_id;
    box->cols = window.w;
}

void layout_update(Session *session)
{
    size_rule_box(session);
    const int rows = session->picture_window.cells.h,
              covered = session->rule_box.rows + graph_box_rect(session).height;
    Camera *camera = &session_sim(session)->camera;
    const int covered_before = camera->covered_rows;
    camera->covered_top_rows = puzzle_bar_rows(session);
    camera->covered_rows =
        rows - covered - camera->covered_top_rows >= MIN_PICTURE_ROWS ? covered : 0;
    if (camera->covered_rows <= covered_before)
        return;
    /* The pointer must not be left under the boxes. It keeps its place in an unzoomed picture. */
    const float lo = (float)camera->covered_rows / rows, old_lo = (float)covered_before / rows;
    Vec2 *pointer = &session->pointer_position;
    if (session->keyboard_cursor.visible) {
        KeyboardCursor *cursor = &session->keyboard_cursor;
        cursor->row = min_int(cursor->row, rows - camera->covered_rows - 1);
        session_move_pointer(session, cursor->col, cursor->row);
    } else if (camera->level == 0 || pointer->y < lo) {
        session_move_pointer(session, (int)(pointer->x * session->picture_window.cells.w),
                             (int)((1 - lerp(lo, 1, (pointer->y - old_lo) / (1 - old_lo))) * rows));
    }
}
