/* The finder, which `/` opens: the user types part of a name, and chooses among the best matches.
 * It searches everything in the menu, the scenes of the other modes, and the probes to graph. */
#include "fuzzy.h"
#include "menu_items.h"
#include "slosh/base/text.h"
#include "slosh/ui/dialogs.h"
#include "slosh/ui/graph_box.h"

#include <string.h>

enum { MAX_MATCHES = 7 };
enum { BOX_WIDTH = 80, NAME_WIDTH = 20, PAGE_WIDTH = 7 }; /* in columns */
enum { QUERY_ROWS = 1 };
/* A match with the page's name before the item's ranks under one with the item's name alone, and so
 * do a scene of another mode and a probe. These are in the units of fuzzy_score. */
enum { PAGE_PENALTY = 100, OTHER_MODE_PENALTY = 20, PROBE_PENALTY = 30 };
/* A query of some length may also be found, exactly, in the help text. That ranks last. */
enum { MIN_BYTES_TO_SEARCH_HELP = 3, HELP_SCORE = FUZZY_NO_MATCH + 1 };

/* The best match comes first. */
typedef struct {
    MenuItem items[MAX_MATCHES];
    int scores[MAX_MATCHES];
    int count, capacity;
} Matches;

/* The argument is the mode's index times MAX_SCENES, plus the scene's. A mode that is already in
 * that scene keeps what the user has drawn there. */
static void select_scene_of_mode(Session *session, int argument)
{
    const int mode = argument / MAX_SCENES, scene = argument % MAX_SCENES;
    if (session_switch_mode(session, mode) && session_const_sim(session)->choices.scene != scene)
        action_select_scene(session, scene);
}

static int score_item(const MenuItem *item, const char *query)
{
    char with_page[2 * sizeof item->name] = "";
    text_append(with_page, sizeof with_page, "%s %s", item->page, item->name);
    const int score =
        max_int(fuzzy_score(query, item->name), fuzzy_score(query, with_page) - PAGE_PENALTY);
    const bool is_in_help =
        strlen(query) >= MIN_BYTES_TO_SEARCH_HELP && strcasestr(item->help, query);
    return score == FUZZY_NO_MATCH && is_in_help ? HELP_SCORE : score;
}

/* Inserts an item in order of score, if it is among the best. */
static void consider(Matches *matches, const MenuItem *item, const char *query, int penalty)
{
    int score = score_item(item, query);
    if (score == FUZZY_NO_MATCH)
        return;
    score -= penalty;
    int index = matches->count;
    for (; index > 0 && matches->scores[index - 1] < score; index--) {
        if (index < matches->capacity) {
            matches->items[index] = matches->items[index - 1];
            matches->scores[index] = matches->scores[index - 1];
        }
    }
    if (index < matches->capacity) {
        matches->items[index] = *item;
        matches->scores[index] = score;
    }
    matches->count = min_int(matches->count + 1, matches->capacity);
}

static Matches find_matches(const Session *session)
{
    const char *query = session->overlay.query;
    const int free_rows = session->picture_window.cells.h - 2 * UI_BORDER - QUERY_ROWS;
    Matches matches = {.capacity = clamp_int(free_rows, 1, MAX_MATCHES)};
    if (!*query)
        return matches;
    MenuItems list;
    menu_items_list(&list, session);
    for (int i = 0; i < list.count; i++)
        consider(&matches, &list.items[i], query, /* penalty */ 0);
    for (int index = 0; index < mode_count(); index++) {
        const Mode *mode = mode_at(index);
        for (int scene = 0; index != session->mode_index && scene < mode->scene_count; scene++) {
            MenuItem item = {"scene", .help = mode->scenes[scene].help,
                             .action = {select_scene_of_mode, index * MAX_SCENES + scene}};
            text_append(item.name, sizeof item.name, "%s %s", mode->name, mode->scenes[scene].name);
            consider(&matches, &item, query, OTHER_MODE_PENALTY);
        }
    }
    const Mode *mode = session_const_sim(session)->mode;
    for (int probe = 0; probe < mode->probe_count; probe++) {
        MenuItem item = {"probe", .help = mode->probes[probe].help,
                         .action = {graph_box_select_probe, probe}};
        text_append(item.name, sizeof item.name, "graph %s", mode->probes[probe].name);
        consider(&matches, &item, query, PROBE_PENALTY);
    }
    return matches;
}

static void draw_match(const UiContext *ui, const MenuItem *item, UiRect rect, int row,
                       bool is_selected)
{
    const int name_col = rect.col + UI_TEXT_INSET, page_col = name_col + NAME_WIDTH,
              help_col = page_col + PAGE_WIDTH, end_col = ui_right_border(rect);
    Pen pen = item->is_current ? ui->accent_pen : ui->plain_pen;
    pen.reverse = is_selected;
    ui_print(ui, name_col - 1, row, min_int(page_col, end_col), pen, " %s ", item->name);
    ui_print(ui, page_col, row, end_col, ui->plain_pen, "%s", item->page);
    ui_print(ui, help_col, row, end_col, ui->dim_pen, "%.*s",
             ui_wrap_byte_count(item->help, end_col - help_col), item->help);
    ui_add_click_area(ui, rect.col, row, end_col, item->action);
}

/* The box is at the top, so that the query stays where it is as the list grows and shrinks. */
void finder_draw(const UiContext *ui, const Session *session)
{
    const char *query = session->overlay.query;
    const Matches matches = find_matches(session);
    const int window_width = session->picture_window.cells.w,
              width = min_int(BOX_WIDTH, window_width);
    const int list_rows = *query ? max_int(matches.count, 1) : 0;
    const UiRect rect = {(window_width - width) / 2, 0, width,
                         2 * UI_BORDER + QUERY_ROWS + list_rows};
    const int col = rect.col + UI_TEXT_INSET, end_col = ui_right_border(rect);
    const int list_row = UI_BORDER + QUERY_ROWS;
    ui_draw_box(ui, rect, "find a tool, scene, view, mode or command");
    const int cursor_col = ui_print(ui, col, UI_BORDER, end_col, ui->bold_pen, "/ %s", query);
    ui_print(ui, cursor_col, UI_BORDER, end_col, (Pen){.reverse = true}, " ");
    if (*query && matches.count == 0)
        ui_print(ui, col, list_row, end_col, ui->dim_pen, "nothing matches; Escape closes this");
    const int selected = min_int(session->overlay.selected_index, matches.count - 1);
    for (int i = 0; i < matches.count; i++)
        draw_match(ui, &matches.items[i], rect, list_row + i, i == selected);
}

/* Returns 1 for an event that selects the next match, and -1 for the previous one. */
static int selection_step(const Event *event)
{
    const Key key = event->key;
    if (event->kind == EVENT_WHEEL)
        return -event->wheel_notches;
    return (key == KEY_DOWN || key == KEY_TAB || key == KEY_CONTROL('n')) -
           (key == KEY_UP || key == KEY_SHIFT_TAB || key == KEY_CONTROL('p'));
}

bool finder_handle_event(Session *session, const Event *event)
{
    if (event->kind != EVENT_WHEEL && (event->kind != EVENT_KEY || dialog_passes_key(event->key)))
        return false;
    Overlay *overlay = &session->overlay;
    const Matches matches = find_matches(session);
    const int step = selection_step(event),
              selected = min_int(overlay->selected_index, matches.count - 1);
    if (step != 0) {
        overlay->selected_index =
            matches.count > 0 ? (selected + step + matches.count) % matches.count : 0;
    } else if (event->key == KEY_ESCAPE || event->key == KEY_ENTER) {
        *overlay = (Overlay){0};
        if (event->key == KEY_ENTER && matches.count > 0)
            matches.items[selected].action.handler(session,
                                                   matches.items[selected].action.argument);
    } else {
        ui_edit_text(overlay->query, sizeof overlay->query, event->key);
        overlay->selected_index = 0;
    }
    return true;
}
