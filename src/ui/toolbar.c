/* The toolbar: a palette of tools in the window's top row, which stays open while the user builds.
 * From the left it has the groups of tools, the current group's tools, and the shapes. It lies over
 * the picture and takes only presses on its buttons, so a drag may cross it.
 *
 * A second row has the keys that are likely to be wanted next, such as those that edit a selection,
 * and then any tools that did not fit. */
#include "toolbar.h"

#include "slosh/ui/keys.h"
#include "slosh/ui/overlays.h"

#include <string.h>

enum { DIVIDER_WIDTH = 1, CLOSE_BUTTON_WIDTH = 3 }; /* in columns */
/* The groups and the shapes are shortened to leave the tools this many columns, if they need them.
 */
enum { MIN_TOOLS_WIDTH = 32, MIN_ONE_TOOL_WIDTH = 17 };

/* How the groups and the shapes are shown, from the widest to the narrowest. */
typedef enum {
    LAYOUT_FULL,
    LAYOUT_SHAPE_SYMBOLS,
    LAYOUT_CURRENT_ONLY, /* each is one button, which steps to the next */
    LAYOUT_NARROW,       /* as that, with the shape's symbol and no button to close the toolbar */
} ToolbarLayout;

static Toolbar *current_toolbar(Session *session)
{
    return &session->toolbars[session->mode_index];
}

static bool is_same_group(const Tool *a, const Tool *b)
{
    return a->group && b->group ? strcmp(a->group, b->group) == 0 : a->group == b->group;
}

/* Selects the tool that was last used in the group of the tool `member`, or else that tool. */
static void select_group(Session *session, int member)
{
    const Sim *sim = session_const_sim(session);
    const Tool *tools = sim->mode->tools;
    bool *was_last_used = current_toolbar(session)->was_last_used;
    int chosen = member;
    for (int i = 0; i < sim->mode->tool_count; i++) {
        if (is_same_group(&tools[i], &tools[sim->tool]))
            was_last_used[i] = i == sim->tool;
        if (is_same_group(&tools[i], &tools[member]) && was_last_used[i])
            chosen = i;
    }
    action_select_tool(session, chosen);
}

static void scroll_commands(Session *session, int button)
{
    current_toolbar(session)->shown_command = button;
}

static void list_groups(ButtonRow *groups, const MenuItems *list, MenuPage current,
                        ToolbarLayout layout)
{
    *groups = (ButtonRow){0};
    for (int i = 0; i < list->count; i = menu_items_page(list, i).end)
        if (list->items[i].action.handler == action_select_tool)
            button_row_add(groups, (Button){list->items[i].page,
                                            {select_group, list->items[i].action.argument},
                                            .is_current = i == current.first});
    if (groups->count == 1)
        groups->count = 0;
    if (layout >= LAYOUT_CURRENT_ONLY)
        button_row_keep_only_current(groups);
}

void toolbar_list_shapes(ButtonRow *shapes, const Session *session, bool as_symbols,
                         bool can_use_unicode)
{
    /* Each shape in ASCII and in Unicode. */
    static const char *const symbols[DRAWABLE_SHAPE_COUNT][2] = {[SHAPE_FREEHAND] = {"~", "~"},
                                                                 [SHAPE_LINE] = {"/", "/"},
                                                                 [SHAPE_BOX] = {"#", "\u25a1"},
                                                                 [SHAPE_DISC] = {"O", "\u25cb"}};
    const Sim *sim = session_const_sim(session);
    *shapes = (ButtonRow){0};
    for (int i = 0; menu_items_offers_shapes(sim) && i < DRAWABLE_SHAPE_COUNT; i++)
        button_row_add(shapes, (Button){as_symbols ? symbols[i][can_use_unicode]
                                                   : table_row_name(design_shape_names(), i),
                                        {action_select_shape, i},
                                        i == (int)sim->next_stroke_shape});
}

/* Returns the columns for the groups or the shapes, with their divider. */
static int section_width(const ButtonRow *row)
{
    return row->count > 0 ? button_row_width(row) + DIVIDER_WIDTH : 0;
}

/* Returns the width of the widest group of tools. The layout suits that one, so that the buttons do
 * not move when the group changes. */
static int widest_group(const MenuItems *list)
{
    int widest = 0;
    for (int first = 0; first < list->count; first = menu_items_page(list, first).end) {
        ButtonRow tools = {0};
        if (list->items[first].action.handler == action_select_tool)
            button_row_add_page(&tools, list, menu_items_page(list, first));
        widest = max_int(widest, button_row_width(&tools));
    }
    return widest;
}

static int draw_divider(const UiContext *ui, int col)
{
    return ui_print(ui, col, 0, ui->cells.size.w, ui->dim_pen,
                    ui->can_use_unicode ? "\u2502" : "|");
}

static void list_commands(ButtonRow *commands, const Session *session)
{
    const QuickButton *button;
    *commands = (ButtonRow){.shown_button = session->toolbars[session->mode_index].shown_command,
                            .scroll = scroll_commands};
    for (int i = 0; (button = commands_quick_button_at(i)); i++)
        if (button->applies(session))
            button_row_add(commands, (Button){button->label, keys_action(button->key)});
}

/* The buttons of both rows. */
typedef struct {
    ButtonRow groups, tools, shapes;
    ButtonRow commands, more_tools; /* the tools that the first row has no room for */
    int tools_width, more_tools_col;
} ToolbarRows;

/* Moves the tools that do not fit to the second row, if they all fit there after the commands. */
static void wrap_tools(ToolbarRows *rows, int width)
{
    ButtonRow first = {0}, rest = {0};
    for (int i = 0; i < rows->tools.count; i++) {
        ButtonRow longer = first;
        button_row_add(&longer, rows->tools.buttons[i]);
        const bool fits = rest.count == 0 && button_row_width(&longer) <= rows->tools_width;
        button_row_add(fits ? &first : &rest, rows->tools.buttons[i]);
    }
    rows->more_tools_col =
        max_int(section_width(&rows->groups), button_row_spaced_width(&rows->commands));
    if (first.count > 0 && rows->more_tools_col + button_row_width(&rest) <= width) {
        rows->tools = first;
        rows->more_tools = rest;
    }
}

static void lay_out(ToolbarRows *rows, const Session *session, int width, bool can_use_unicode)
{
    MenuItems list;
    menu_items_list(&list, session);
    const MenuPage page =
        menu_items_page(&list, menu_items_find_current(&list, action_select_tool));
    const int wanted_width = widest_group(&list);
    *rows = (ToolbarRows){0};
    list_commands(&rows->commands, session);
    button_row_add_page(&rows->tools, &list, page);
    int tools_width = 0;
    for (ToolbarLayout layout = LAYOUT_FULL; layout <= LAYOUT_NARROW; layout++) {
        list_groups(&rows->groups, &list, page, layout);
        toolbar_list_shapes(&rows->shapes, session,
                            layout == LAYOUT_SHAPE_SYMBOLS || layout == LAYOUT_NARROW,
                            can_use_unicode);
        if (layout >= LAYOUT_CURRENT_ONLY)
            button_row_keep_only_current(&rows->shapes);
        tools_width = width - section_width(&rows->groups) - section_width(&rows->shapes) -
                      DIVIDER_WIDTH - (layout == LAYOUT_NARROW ? 0 : CLOSE_BUTTON_WIDTH);
        const int min_width = layout == LAYOUT_SHAPE_SYMBOLS ? MIN_TOOLS_WIDTH : MIN_ONE_TOOL_WIDTH;
        if (tools_width >=
            (layout == LAYOUT_FULL ? wanted_width : min_int(wanted_width, min_width)))
            break;
    }
    rows->tools_width = clamp_int(tools_width, 0, wanted_width);
    wrap_tools(rows, width);
}

static void draw_first_row(const UiContext *ui, const ToolbarRows *rows)
{
    const int width = ui->cells.size.w, tools_width = rows->tools_width;
    int col = 0;
    if (rows->groups.count > 0)
        col = draw_divider(ui, button_row_draw(ui, &rows->groups,
                                               (UiRect){0, 0, button_row_width(&rows->groups), 1}));
    /* A press between the buttons must not draw on what the toolbar hides. */
    ui_print(ui, col, 0, width, ui->plain_pen, "%*s", tools_width, "");
    ui_add_click_area(ui, col, 0, col + tools_width, (Action){action_ignore});
    button_row_draw(ui, &rows->tools, (UiRect){col, 0, tools_width, 1});
    col = draw_divider(ui, col + tools_width);
    if (rows->shapes.count > 0)
        col =
            draw_divider(ui, button_row_draw(ui, &rows->shapes,
                                             (UiRect){col, 0, button_row_width(&rows->shapes), 1}));
    const int end_col =
        ui_print(ui, col, 0, width, ui->dim_pen, ui->can_use_unicode ? " \u00d7 " : " X ");
    ui_add_click_area(ui, col, 0, end_col, (Action){action_toggle_toolbar});
}

int toolbar_rows_at(const Session *session, int col)
{
    if (!session_shows_toolbar(session))
        return session_const_sim(session)->camera.covered_top_rows;
    ToolbarRows rows;
    lay_out(&rows, session, session->picture_window.cells.w, /* can_use_unicode */ false);
    const int end = rows.more_tools.count > 0
                        ? rows.more_tools_col + button_row_spaced_width(&rows.more_tools)
                    : rows.commands.count > 0 ? button_row_spaced_width(&rows.commands)
                                              : 0;
    return col < end ? 2 : 1;
}

static void draw_buttons(const UiContext *ui, const ButtonRow *buttons, int col, int row)
{
    if (buttons->count > 0)
        button_row_draw(ui, buttons,
                        (UiRect){col, row,
                                 min_int(button_row_spaced_width(buttons), ui->cells.size.w - col),
                                 1});
}

void toolbar_draw_quick_buttons(const UiContext *ui, const Session *session, int row)
{
    ButtonRow commands;
    list_commands(&commands, session);
    draw_buttons(ui, &commands, 0, row);
}

void toolbar_draw(const UiContext *ui, const Session *session)
{
    if (!session_shows_toolbar(session))
        return;
    ToolbarRows rows;
    lay_out(&rows, session, ui->cells.size.w, ui->can_use_unicode);
    ui_erase_cut_numbers(ui, (UiRect){0, 0, ui->cells.size.w, 1});
    draw_first_row(ui, &rows);
    draw_buttons(ui, &rows.commands, 0, 1);
    draw_buttons(ui, &rows.more_tools, rows.more_tools_col, 1);
}
