/* A row of buttons. One that is too long is split into fixed pages, so that its buttons stay where
 * they are while the user chooses among them. */
#include "button_row.h"

enum { SWATCH_WIDTH = 1, ARROW_WIDTH = 2 }; /* in columns */

void button_row_add(ButtonRow *row, Button button)
{
    if (button.is_current)
        row->shown_button = row->count;
    row->buttons[row->count++] = button;
}

void button_row_add_page(ButtonRow *row, const MenuItems *list, MenuPage page)
{
    for (const MenuItem *item = list->items + page.first; item < list->items + page.end; item++)
        button_row_add(row, (Button){item->name, item->action, item->is_current, item->swatch});
}

/* This includes the blank before the button. */
static int button_width(const Button *button)
{
    return 1 + (button->swatch ? SWATCH_WIDTH : 0) + ui_text_width(button->label);
}

int button_row_width(const ButtonRow *row)
{
    int width = 1;
    for (int i = 0; i < row->count; i++)
        width += button_width(&row->buttons[i]);
    return width;
}

/* Returns the page of buttons that holds shown_button. Each page has at least one button. */
static MenuPage find_page(const ButtonRow *row, int width)
{
    if (button_row_width(row) <= width)
        return (MenuPage){0, row->count};
    for (MenuPage page = {0, 0};; page.first = page.end) {
        int used = 1 + ARROW_WIDTH + (page.first > 0 ? ARROW_WIDTH : 0);
        do
            used += button_width(&row->buttons[page.end++]);
        while (page.end < row->count && used + button_width(&row->buttons[page.end]) <= width);
        if (page.end > row->shown_button || page.end == row->count)
            return page;
    }
}

/* `padding` is the number of blanks after the label. Returns the column after them. */
static int draw_button(const UiContext *ui, const Button *button, int col, int row, int end_col,
                       int padding)
{
    const int start_col = col;
    Pen pen = button->is_current ? ui->accent_pen : ui->plain_pen;
    pen.reverse = button->is_current;
    col = ui_print(ui, col, row, end_col, ui->plain_pen, " ");
    if (button->swatch)
        col = ui_draw_swatch(ui, col, row, min_int(col + SWATCH_WIDTH, end_col), button->swatch);
    col = ui_print(ui, col, row, end_col, pen, "%s", button->label);
    col = ui_print(ui, col, row, end_col, ui->plain_pen, "%*s", padding, "");
    ui_add_click_area(ui, start_col, row, min_int(col + 1, end_col), button->action);
    return col;
}

static Button make_arrow(const ButtonRow *row, const char *label, int hidden_button)
{
    return (Button){label, row->scroll ? (Action){row->scroll, hidden_button}
                                       : row->buttons[hidden_button].action};
}

int button_row_draw(const UiContext *ui, const ButtonRow *row, UiRect rect)
{
    const int end_col = rect.col + rect.width;
    const int padding = button_row_width(row) + row->count - 1 <= rect.width;
    const MenuPage page = find_page(row, rect.width);
    const bool has_more = page.end < row->count;
    int col = rect.col;
    if (page.first > 0) {
        const Button arrow = make_arrow(row, "<", page.first - 1);
        col = draw_button(ui, &arrow, col, rect.row, end_col, /* padding */ 0);
    }
    for (int i = page.first; i < page.end; i++)
        col = draw_button(ui, &row->buttons[i], col, rect.row,
                          end_col - (has_more ? ARROW_WIDTH : 0), i + 1 < page.end ? padding : 0);
    if (has_more) {
        const Button arrow = make_arrow(row, ">", page.end);
        col = draw_button(ui, &arrow, col, rect.row, end_col, /* padding */ 0);
    }
    return ui_print(ui, col, rect.row, end_col, ui->plain_pen, " ");
}
