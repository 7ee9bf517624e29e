/* The menu: a low box above the status line that shows one page of items at a time. The pages' tabs
 * are in its bottom border, where they stay put whatever the page's height, and the selected item's
 * help is in its top border. The items flow into lines like words.
 *
 * session->overlay holds the selection and the scroll position, and zeroing it closes the menu. The
 * page that is shown is the one with the selected item. */
#include "button_row.h"
#include "slosh/ui/overlays.h"
#include "slosh/ui/puzzle_ui.h"

#include <stdlib.h>

enum { MAX_BOX_WIDTH = 100, SWATCH_WIDTH = 2 }; /* in columns */
enum { BRACKETS_WIDTH = 2 }; /* the current item has [ ] round it, and the others blanks */

typedef struct {
    int line; /* counted from the page's first line, before scrolling */
    int col, width;
} ItemPlace;

typedef struct {
    MenuItems list;
    int selected;
    MenuPage page;
    ItemPlace places[MAX_MENU_ITEMS]; /* set only for the page's items */
    int lines, visible_lines;
    int scroll; /* the first visible line */
    UiRect rect;
} Menu;

/* Lists the items and lays out the page. The menu is built afresh for each frame and each event. */
static void build_menu(Menu *menu, const Session *session)
{
    const Overlay *overlay = &session->overlay;
    const Size window = session->picture_window.cells; /* the screen less any status line */
    const int width = min_int(MAX_BOX_WIDTH, window.w);
    menu_items_list(&menu->list, session);
    const bool is_in_puzzle = sim_built_in_puzzle(session_const_sim(session)) != NO_PUZZLE;
    menu->selected = overlay->has_selection
                         ? clamp_int(overlay->selected_index, 0, menu->list.count - 1)
                         : menu_items_find_current(&menu->list, is_in_puzzle ? puzzle_open
                                                                             : action_select_scene);
    menu->page = menu_items_page(&menu->list, menu->selected);
    menu->lines = 0;
    for (int i = menu->page.first, col = 0; i < menu->page.end; i++) {
        const MenuItem *item = &menu->list.items[i];
        const int item_width =
            ui_text_width(item->name) + BRACKETS_WIDTH + (item->swatch ? SWATCH_WIDTH : 0);
        if (i == menu->page.first || col + item_width > width - UI_BORDER) {
            menu->lines++;
            col = UI_BORDER;
        }
        menu->places[i] = (ItemPlace){menu->lines - 1, col, item_width};
        col += item_width;
    }
    menu->visible_lines = clamp_int(window.h - 2 * UI_BORDER, 1, menu->lines);
    const int line = menu->places[menu->selected].line;
    menu->scroll =
        clamp_int(clamp_int(overlay->first_visible_line, line - menu->visible_lines + 1, line), 0,
                  menu->lines - menu->visible_lines);
    const int height = menu->visible_lines + 2 * UI_BORDER;
    menu->rect = (UiRect){0, max_int(window.h - height, 0), width, height};
}

/* A notice would hide the item's help. */
static void select_item(Session *session, int index)
{
    session->overlay.selected_index = index;
    session->overlay.has_selection = true;
    session_dismiss_notice(session);
}

/* Returns the item to select on turning to the page of the item `index`: its current one, if it has
 * one. */
static int entry_item(const MenuItems *list, int index)
{
    const MenuPage page = menu_items_page(list, index);
    for (int i = page.first; i < page.end; i++)
        if (list->items[i].is_current)
            return i;
    return page.first;
}

/* Returns the index of the item on `line` whose centre is nearest to that of the selected item. */
static int nearest_item(const Menu *menu, int line)
{
    const ItemPlace from = menu->places[menu->selected];
    int nearest = -1, min_distance = 0;
    for (int i = menu->page.first; i < menu->page.end; i++) {
        const ItemPlace place = menu->places[i];
        const int distance = abs(place.col + place.width / 2 - (from.col + from.width / 2));
        if (place.line == line && (nearest < 0 || distance < min_distance)) {
            nearest = i;
            min_distance = distance;
        }
    }
    return nearest;
}

/* Scrolls a page that is taller than the window, down if `direction` is 1 and up if it is -1. */
static void scroll_page(Session *session, int direction)
{
    Menu menu;
    build_menu(&menu, session);
    const int scroll =
        clamp_int(menu.scroll + direction * menu.visible_lines, 0, menu.lines - menu.visible_lines);
    session->overlay.first_visible_line = scroll;
    select_item(session, nearest_item(&menu, scroll));
}

/* Runs an item's action. The menu stays open, on that item, if the action is likely to be repeated.
 */
static void choose_item(Session *session, int index)
{
    MenuItems list;
    menu_items_list(&list, session);
    const MenuItem *item = &list.items[index];
    select_item(session, index);
    session->overlay.is_on_tabs = false;
    if (!item->repeats)
        session->overlay = (Overlay){0};
    item->action.handler(session, item->action.argument);
}

bool menu_owns_action(Action action)
{
    return action.handler == select_item || action.handler == scroll_page ||
           action.handler == choose_item;
}

static void draw_item(const UiContext *ui, const Menu *menu, int index, bool is_selected)
{
    const MenuItem *item = &menu->list.items[index];
    const ItemPlace place = menu->places[index];
    const int row = menu->rect.row + UI_BORDER + place.line - menu->scroll,
              end_col = ui_right_border(menu->rect);
    Pen pen = item->is_current ? ui->accent_pen : ui->plain_pen;
    pen.reverse = is_selected;
    int col = ui_print(ui, place.col, row, end_col, pen, item->is_current ? "[" : " ");
    if (item->swatch)
        col = ui_draw_swatch(ui, col, row, min_int(col + SWATCH_WIDTH, end_col), item->swatch);
    col = ui_print(ui, col, row, end_col, pen, "%s%s", item->name, item->is_current ? "]" : " ");
    ui_add_click_area(ui, place.col, row, col, (Action){choose_item, index});
}

static void draw_tabs(const UiContext *ui, const Menu *menu)
{
    const MenuItems *list = &menu->list;
    ButtonRow tabs = {.is_on_border = true};
    for (int i = 0; i < list->count; i = menu_items_page(list, i).end)
        button_row_add(&tabs, (Button){list->items[i].page,
                                       {select_item, entry_item(list, i)},
                                       .is_current = i == menu->page.first});
    button_row_draw(
        ui, &tabs,
        (UiRect){UI_BORDER, ui_bottom_border(menu->rect), menu->rect.width - 2 * UI_BORDER, 1});
}

/* The menu covers the row where a long notice goes, so it shows notices itself. */
static const char *title_text(const Menu *menu, const Session *session)
{
    return session_has_notice(session)   ? session->notice
           : session->overlay.is_on_tabs ? "Left and Right turn the page; Up goes back to it"
                                         : menu->list.items[menu->selected].help;
}

/* In a window that is too low for the page, the arrows for scrolling it are in the right border. */
static void draw_scroll_arrow(const UiContext *ui, UiRect rect, int row, int direction)
{
    const int col = ui_right_border(rect);
    ui_print(ui, col, row, col + 1, ui->accent_pen, direction < 0 ? "^" : "v");
    ui_add_click_area(ui, col, row, col + 1, (Action){scroll_page, direction});
}

void menu_draw(const UiContext *ui, const Session *session)
{
    Menu menu;
    build_menu(&menu, session);
    const UiRect rect = menu.rect;
    ui_draw_dialog(ui, rect, /* title */ NULL, (Action){select_item, menu.selected});
    const char *title = title_text(&menu, session);
    ui_print(ui, UI_BORDER, rect.row, ui_right_border(rect), ui->dim_pen, " %.*s ",
             ui_wrap_byte_count(title, rect.width - 2 * UI_TEXT_INSET), title);
    for (int i = menu.page.first; i < menu.page.end; i++)
        if (menu.places[i].line >= menu.scroll &&
            menu.places[i].line < menu.scroll + menu.visible_lines)
            draw_item(ui, &menu, i, i == menu.selected && !session->overlay.is_on_tabs);
    draw_tabs(ui, &menu);
    if (menu.scroll > 0)
        draw_scroll_arrow(ui, rect, rect.row, -1);
    if (menu.scroll + menu.visible_lines < menu.lines)
        draw_scroll_arrow(ui, rect, ui_bottom_border(rect), 1);
}

static void turn_page(Session *session, const Menu *menu, int step)
{
    const int count = menu->list.count;
    const int neighbour = step > 0 ? menu->page.end : menu->page.first - 1;
    select_item(session, entry_item(&menu->list, (neighbour + count) % count));
}

/* The tabs count as a line under the page's last, and the lines wrap round. */
static void move_to_next_line(Session *session, const Menu *menu, int step)
{
    Overlay *overlay = &session->overlay;
    const int tabs_line = menu->lines;
    const int from = overlay->is_on_tabs ? tabs_line : menu->places[menu->selected].line;
    const int to = (from + step + tabs_line + 1) % (tabs_line + 1);
    overlay->is_on_tabs = to == tabs_line;
    select_item(session, overlay->is_on_tabs ? menu->selected : nearest_item(menu, to));
}

/* Left and Right go on from the end of one page into the next. */
bool menu_handle_event(Session *session, const Event *event)
{
    Overlay *overlay = &session->overlay;
    const Key key = event->kind == EVENT_KEY ? event->key : KEY_NONE;
    const int item_step = (key == KEY_RIGHT || key == 'l') - (key == KEY_LEFT || key == 'h');
    const int line_step = (key == KEY_DOWN || key == 'j') - (key == KEY_UP || key == 'k');
    if (!item_step && !line_step && key != KEY_ENTER && event->kind != EVENT_WHEEL)
        return false;
    Menu menu;
    build_menu(&menu, session);
    overlay->first_visible_line = menu.scroll;
    if (event->kind == EVENT_WHEEL)
        turn_page(session, &menu, -event->wheel_notches);
    else if (line_step)
        move_to_next_line(session, &menu, line_step);
    else if (item_step && overlay->is_on_tabs)
        turn_page(session, &menu, item_step);
    else if (item_step)
        select_item(session, (menu.selected + item_step + menu.list.count) % menu.list.count);
    else if (overlay->is_on_tabs)
        overlay->is_on_tabs = false;
    else
        choose_item(session, menu.selected);
    return true;
}
