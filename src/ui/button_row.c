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

void button_row_keep_only_current(ButtonRow *row)
{
    if (row->count == 0)
        return;
    const Button only = {row->buttons[row->shown_button].label,
                         row->buttons[(row->shown_button + 1) % row->count].action};
    *row = (ButtonRow){.buttons = {only}, .count = 1};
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

int button_row_spaced_width(const ButtonRow *row)
{
    return button_row_width(row) + max_int(row->count - 1, 0);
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

/* Where the next part of a row is drawn. */
typedef struct {
    const UiContext *ui;
    int col, row, end_col;
    bool is_on_border;
} RowWriter;

static void write_gap(RowWriter *writer)
{
    if (writer->col >= writer->end_col)
        return;
    if (!writer->is_on_border)
        cells_put_char(writer->ui->cells, writer->col, writer->row, ' ', writer->ui->plain_pen);
    writer->col++;
}

static void write_button(RowWriter *writer, Button button, bool has_gap_after)
{
    const UiContext *ui = writer->ui;
    const int start_col = writer->col, row = writer->row, end_col = writer->end_col;
    Pen pen = button.is_current      ? ui->accent_pen
              : writer->is_on_border ? ui->bold_pen
                                     : ui->plain_pen;
    pen.reverse = button.is_current;
    write_gap(writer);
    if (button.swatch)
        writer->col = ui_draw_swatch(ui, writer->col, row,
                                     min_int(writer->col + SWATCH_WIDTH, end_col), button.swatch);
    writer->col = ui_print(ui, writer->col, row, end_col, pen, "%s", button.label);
    if (has_gap_after)
        write_gap(writer);
    ui_add_click_area(ui, start_col, row, min_int(writer->col + 1, end_col), button.action);
}

static Button make_arrow(const ButtonRow *row, const char *label, int hidden_button)
{
    return (Button){label, row->scroll ? (Action){row->scroll, hidden_button}
                                       : row->buttons[hidden_button].action};
}

int button_row_draw(const UiContext *ui, const ButtonRow *row, UiRect rect)
{
    const bool has_wide_gaps = button_row_spaced_width(row) <= rect.width;
    const MenuPage page = find_page(row, rect.width);
    const int arrow_width = page.end < row->count ? ARROW_WIDTH : 0;
    RowWriter writer = {ui, rect.col, rect.row, rect.col + rect.width - arrow_width,
                        row->is_on_border};
    if (page.first > 0)
        write_button(&writer, make_arrow(row, "<", page.first - 1), /* has_gap_after */ false);
    for (int i = page.first; i < page.end; i++)
        write_button(&writer, row->buttons[i], has_wide_gaps && i + 1 < page.end);
    writer.end_col += arrow_width;
    if (arrow_width > 0)
        write_button(&writer, make_arrow(row, ">", page.end), /* has_gap_after */ false);
    write_gap(&writer);
    return writer.col;
}
