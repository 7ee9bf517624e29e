/* A puzzle's two overlays: the box of hints, and the card that a success ends with. Each has some
 * text, and buttons in its bottom border. They are wide and low, so that they hide little. */
#include "slosh/ui/puzzle_ui.h"

#include "slosh/app/puzzle_play.h"
#include "slosh/base/text.h"
#include "slosh/ui/keys.h"
#include "slosh/ui/puzzle_marks.h"

enum { CARD_WIDTH = 80 };

typedef struct {
    const char *title, *text;
    KeyButton buttons[3];
    bool is_at_top; /* of the picture; otherwise it is at the bottom */
} Card;

static void draw_card(const UiContext *ui, const Session *session, const Card *card)
{
    const Size window = session->picture_window.cells;
    const int width = min_int(CARD_WIDTH, window.w), text_width = width - 2 * UI_TEXT_INSET;
    const int top = puzzle_bar_rows(session);
    const int height =
        min_int(ui_count_paragraph_rows(card->text, text_width) + 2 * UI_BORDER, window.h - top);
    const UiRect rect = {(window.w - width) / 2, card->is_at_top ? top : window.h - height, width,
                         height};
    const int col = rect.col + UI_TEXT_INSET;
    ui_draw_box(ui, rect, card->title);
    ui_draw_paragraph(ui, (UiRect){col, rect.row + UI_BORDER, text_width, height - 2 * UI_BORDER},
                      ui->plain_pen, card->text);
    for (int i = col - 1; i < ui_right_border(rect) - 1; i++)
        cells_put_char(ui->cells, i, ui_bottom_border(rect), ' ', ui->plain_pen);
    ui_draw_key_buttons(ui, col, ui_bottom_border(rect), ui_right_border(rect), card->buttons,
                        COUNT(card->buttons));
}

void puzzle_hint_draw(const UiContext *ui, const Session *session)
{
    const Puzzle *puzzle = sim_puzzle(session_const_sim(session));
    const int hint = session->overlay.selected_index;
    char title[32] = "";
    if (!puzzle)
        return;
    text_append(title, sizeof title, "hint %d of %d", hint + 1, puzzle->hint_count);
    draw_card(ui, session,
              &(Card){title,
                      puzzle->hints[hint],
                      {{"!", hint + 1 < puzzle->hint_count ? "next hint" : NULL, keys_action('!')},
                       {"Escape", "close", {action_ignore}}}});
}

static void describe_score(char *text, size_t size, const Session *session)
{
    const Sim *sim = session_const_sim(session);
    const int used = sim_puzzle_progress(sim)->material_used, par = (int)sim_puzzle(sim)->par;
    const PuzzleScores *scores = &session->puzzle_records.scores;
    text_append(text, size, "Material used: %d.", used);
    if (par > 0)
        text_append(text, size, " Par: %d. %s", par,
                    used < par    ? "Under par!"
                    : used == par ? "On par!"
                                  : "Can you use less?");
    if (sim_built_in_puzzle(sim) == NO_PUZZLE)
        return;
    const int best = scores->of[sim_built_in_puzzle(sim)].material_used;
    int solved_count = 0;
    for (int i = 0; i < puzzles_table().count; i++)
        solved_count += scores->of[i].is_solved;
    if (best < used)
        text_append(text, size, " Your best is %d.", best);
    text_append(text, size, " Solved: %d of %d.", solved_count, puzzles_table().count);
}

void puzzle_card_draw(const UiContext *ui, const Session *session)
{
    const Sim *sim = session_const_sim(session);
    char text[200] = "";
    if (!sim_puzzle(sim))
        return;
    const Vec2 goal = box_fraction(sim_viewport(sim).visible,
                                   box_point(puzzle_marks_goal_box(sim, 0), vec2(0.5f, 0.5f)));
    describe_score(text, sizeof text, session);
    draw_card(ui, session,
              &(Card){"solved!",
                      text,
                      {{"Enter", "next puzzle", {puzzle_open_next}},
                       {"r", "improve it", keys_action('r')},
                       {"Escape", "watch", {action_ignore}}},
                      .is_at_top = goal.y < 0.5f});
}

bool puzzle_card_handle_event(Session *session, const Event *event)
{
    const bool is_enter = event->kind == EVENT_KEY && event->key == KEY_ENTER;
    if (is_enter)
        puzzle_open_next(session, 0);
    return is_enter;
}
