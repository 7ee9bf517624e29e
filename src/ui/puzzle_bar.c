/* The bar at the top of the window in a puzzle. Its first rows have the task and the clock. Its
 * last has the tools with what is left of each, the shapes, and the button that runs or rewinds.
 * The picture is fitted under it, so it hides nothing.
 *
 * The puzzle's tip, or the buttons for editing a selection, lie over the picture's top rows. */
#include "slosh/ui/puzzle_ui.h"

#include "slosh/base/text.h"
#include "slosh/ui/editing.h"
#include "slosh/ui/keys.h"
#include "toolbar.h"

#include <string.h>

enum { CLOCK_WIDTH = 9, RUN_BUTTON_WIDTH = 11, DIVIDER_WIDTH = 1 }; /* in columns */
enum { MAX_TASK_ROWS = 4, MAX_TIP_ROWS = 3 };
enum { MIN_PICTURE_ROWS = 4 };
enum { MAX_LABEL_BYTES = 32 };

static int task_width(const Session *session)
{
    return max_int(session->picture_window.cells.w - CLOCK_WIDTH - 1, 1);
}

int puzzle_bar_rows(const Session *session)
{
    const Puzzle *puzzle = sim_puzzle(session_const_sim(session));
    const int spare_rows = session->picture_window.cells.h - MIN_PICTURE_ROWS;
    if (!puzzle || session->settings->task != TASK_INTERACTIVE || spare_rows < 2)
        return 0;
    const int task_rows = ui_count_paragraph_rows(puzzle->task, task_width(session));
    return 1 + min_int(task_rows, min_int(MAX_TASK_ROWS, spare_rows - 1));
}

/* Until the run starts, the par takes the clock's place. */
static void draw_clock(const UiContext *ui, const Sim *sim)
{
    const PuzzleOutcome outcome = sim_puzzle_progress(sim)->outcome;
    char text[MAX_LABEL_BYTES] = "";
    if (outcome == OUTCOME_UNDECIDED && sim->ticks == 0 && sim_puzzle(sim)->par > 0)
        text_append(text, sizeof text, "par %.0f", sim_puzzle(sim)->par);
    else if (outcome == OUTCOME_UNDECIDED)
        text_append(text, sizeof text, "%.0f s", ceil(sim_puzzle(sim)->time_limit - sim_time(sim)));
    else
        text_append(text, sizeof text, outcome == OUTCOME_SOLVED ? "solved!" : "failed");
    const int width = ui->cells.size.w;
    ui_print(ui, width - 1 - (int)strlen(text), 0, width,
             outcome == OUTCOME_UNDECIDED ? ui->dim_pen : ui->accent_pen, "%s", text);
}

/* A label is as wide as it is with the whole allowance left, so that the buttons do not move. */
static void list_tools(ButtonRow *row, char labels[][MAX_LABEL_BYTES], const Sim *sim)
{
    const Puzzle *puzzle = sim_puzzle(sim);
    int tools[MODE_MAX_ROWS];
    for (int i = 0, count = sim_list_tools(sim, tools); i < count; i++) {
        const Tool *tool = &sim->mode->tools[tools[i]];
        const bool has_allowance = i < puzzle->allowance_count;
        if (has_allowance)
            text_append(labels[i], MAX_LABEL_BYTES, "%s %-*d", tool->name,
                        1 + (int)log10f(puzzle->allowances[i].amount), sim_allowance_left(sim, i));
        button_row_add(row, (Button){has_allowance ? labels[i] : tool->name,
                                     {action_select_tool, tools[i]},
                                     tools[i] == sim->tool,
                                     tool->menu_color});
    }
}

static void draw_run_button(const UiContext *ui, const Session *session, int row)
{
    const bool is_at_start = session->paused && session_const_sim(session)->ticks == 0;
    const int width = ui->cells.size.w, col = max_int(width - RUN_BUTTON_WIDTH, 0);
    Pen pen = ui->bold_pen;
    pen.reverse = true;
    ui_print(ui, col, row, width, pen, is_at_start ? " Space run " : " r rewind  ");
    ui_add_click_area(ui, col, row, width, keys_action(is_at_start ? ' ' : 'r'));
}

/* The shapes get their names if there is room, or else symbols, or else one button for all. */
static void draw_tools_row(const UiContext *ui, const Session *session, int row)
{
    const int width = ui->cells.size.w - RUN_BUTTON_WIDTH;
    char labels[PUZZLE_MAX_ALLOWANCES][MAX_LABEL_BYTES] = {""};
    ButtonRow tools = {0}, shapes;
    list_tools(&tools, labels, session_const_sim(session));
    const int spare_width = width - button_row_width(&tools) - DIVIDER_WIDTH;
    toolbar_list_shapes(&shapes, session, /* as_symbols */ false, ui->can_use_unicode);
    if (button_row_width(&shapes) > spare_width)
        toolbar_list_shapes(&shapes, session, /* as_symbols */ true, ui->can_use_unicode);
    if (button_row_width(&shapes) > spare_width)
        button_row_keep_only_current(&shapes);
    const int shapes_width = shapes.count > 0 ? DIVIDER_WIDTH + button_row_width(&shapes) : 0;
    int col = button_row_draw(ui, &tools, (UiRect){0, row, width - shapes_width, 1});
    if (shapes.count > 0) {
        col = ui_print(ui, col, row, width, ui->dim_pen, ui->can_use_unicode ? "\u2502" : "|");
        button_row_draw(ui, &shapes, (UiRect){col, row, width - col, 1});
    }
    draw_run_button(ui, session, row);
}

void puzzle_bar_draw(const UiContext *ui, const Session *session)
{
    const int rows = puzzle_bar_rows(session), width = ui->cells.size.w;
    if (rows == 0)
        return;
    const Sim *sim = session_const_sim(session);
    const Puzzle *puzzle = sim_puzzle(sim);
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < width; col++)
            cells_put_char(ui->cells, col, row, ' ', ui->plain_pen);
    ui_add_click_rect(ui, (UiRect){0, 0, width, rows}, (Action){action_ignore});
    ui_draw_paragraph(ui, (UiRect){1, 0, task_width(session), rows - 1}, ui->bold_pen,
                      puzzle->task);
    draw_clock(ui, sim);
    draw_tools_row(ui, session, rows - 1);
    if (editing_has_selection(session))
        toolbar_draw_quick_buttons(ui, session, rows);
    else if (puzzle->tip && sim->ticks == 0 && session->paused)
        ui_draw_paragraph(ui, (UiRect){1, rows, width - 2, MAX_TIP_ROWS}, ui->plain_pen,
                          puzzle->tip);
}
