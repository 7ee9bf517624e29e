/* Text, boxes and buttons for the overlays, such as the menu, the help and the dialogs. They use
 * the terminal's default colours where they can, so that they suit any theme. A Pen is a
 * character's colours and attributes. Positions are in character cells from the top left, and
 * `end_col` is the first column that must not be drawn in.
 *
 * A number that is cut short or partly covered could be misread, so it is left out whole. To find
 * what a click hits, the overlays are drawn again with a HitTest in the context, and each click
 * area that covers the clicked cell stores its action in the HitTest. */
#include "slosh/ui/ui.h"

#include "slosh/base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MAX_TEXT_BYTES = 256 };
enum { FIRST_NON_ASCII = 0x80 };
enum { BUTTON_GAP = 2 }; /* columns between buttons */

/* Indices in xterm's 256-colour palette. */
enum { ANSI_RED = 1, ANSI_YELLOW = 3 };
enum { XTERM_DARK_ORANGE = 166, XTERM_ORANGE = 214, XTERM_DARK_GREY = 242, XTERM_GREY = 246 };

/* has_wide_blocks means that characters of ambiguous width take two columns. Box-drawing characters
 * would then break the layout. */
bool ui_can_use_unicode(RenderOptions render_options)
{
    return render_options.charset != CHARSET_ASCII && !render_options.has_wide_blocks;
}

UiContext ui_make_context(Cells cells, RenderOptions render_options)
{
    const bool on_light = color_is_light(renderer_background(render_options));
    const Pen text = renderer_plain_pen(render_options);
    UiContext ui = {.cells = cells,
                    .plain_pen = text,
                    .bold_pen = text,
                    .dim_pen = text,
                    .accent_pen = text,
                    .can_use_unicode = ui_can_use_unicode(render_options)};
    ui.bold_pen.bold = ui.accent_pen.bold = true;
    if (render_options.depth >= DEPTH_256) {
        ui.dim_pen.fg = SGR_INDEXED | (on_light ? XTERM_DARK_GREY : XTERM_GREY);
        ui.accent_pen.fg = SGR_INDEXED | (on_light ? XTERM_DARK_ORANGE : XTERM_ORANGE);
    } else if (render_options.depth != DEPTH_MONO) {
        ui.accent_pen.fg = SGR_INDEXED | (on_light ? ANSI_RED : ANSI_YELLOW);
    }
    return ui;
}

static bool is_number_char(uint32_t code)
{
    return code > 0 && code < FIRST_NON_ASCII && strchr("0123456789.-+e", (int)code);
}

/* If clipping the text to `width` columns would cut a number, this ends the text before that
 * number. */
static void erase_cut_number_in_text(char *text, int width)
{
    const char *cut = text; /* becomes the first character that does not fit */
    for (const char *next = text;
         *next && (width -= text_char_width(text_next_codepoint(&next))) >= 0;)
        cut = next;
    if (!is_number_char((unsigned char)*cut))
        return;
    char *start = text + (cut - text);
    while (start > text && is_number_char((unsigned char)start[-1]))
        start--;
    /* With no digit before the cut, this is only a word that has an "e" or a "-" there. */
    if (strcspn(start, "0123456789") < (size_t)(cut - start))
        *start = '\0';
}

/* Returns the column after the text. Without Unicode, each column of a character outside ASCII
 * becomes a question mark. */
int ui_print(const UiContext *ui, int col, int row, int end_col, Pen pen, const char *format, ...)
{
    char text[MAX_TEXT_BYTES], sanitized[sizeof text];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    text_sanitize(sanitized, sizeof sanitized, text);
    erase_cut_number_in_text(sanitized, end_col - col);
    if (ui->can_use_unicode)
        return cells_put_text(ui->cells, col, row, end_col, sanitized, pen);
    for (const char *next = sanitized; *next;) {
        const uint32_t code = text_next_codepoint(&next);
        for (int i = 0; i < text_char_width(code) && col < end_col; i++)
            cells_put_char(ui->cells, col++, row, code < FIRST_NON_ASCII ? code : '?', pen);
    }
    return col;
}

int ui_text_width(const char *text)
{
    char sanitized[MAX_TEXT_BYTES];
    text_sanitize(sanitized, sizeof sanitized, text);
    int width = 0;
    for (const char *next = sanitized; *next;)
        width += text_char_width(text_next_codepoint(&next));
    return width;
}

void ui_add_click_area(const UiContext *ui, int col, int row, int end_col, Action action)
{
    HitTest *hit_test = ui->hit_test;
    if (hit_test && hit_test->row == row && hit_test->col >= col && hit_test->col < end_col)
        hit_test->action = action;
}

void ui_add_click_rect(const UiContext *ui, UiRect rect, Action action)
{
    for (int row = rect.row; row < rect.row + rect.height; row++)
        ui_add_click_area(ui, rect.col, row, rect.col + rect.width, action);
}

/* Draws "more" on a box's top and bottom borders. A click there calls `scroll` with -1 or 1. */
void ui_draw_scroll_buttons(const UiContext *ui, UiRect rect, bool more_above, bool more_below,
                            ActionHandler *scroll)
{
    const int end_col = ui_right_border(rect),
              col = max_int(end_col - (int)strlen(" v more "), rect.col);
    for (int direction = -1; direction <= 1; direction += 2) { /* up, and then down */
        const int row = direction < 0 ? rect.row : ui_bottom_border(rect);
        if (direction < 0 ? !more_above : !more_below)
            continue;
        ui_print(ui, col, row, end_col, ui->accent_pen, " %c more ", direction < 0 ? '^' : 'v');
        ui_add_click_area(ui, rect.col, row, end_col + 1, (Action){scroll, direction});
    }
}

/* Returns how many bytes of the text fit in `width` columns, breaking only at a blank. Each byte
 * counts as a column, so text outside ASCII wraps early. */
int ui_wrap_byte_count(const char *text, int width)
{
    int length = (int)strlen(text);
    if (length <= width)
        return length;
    for (length = max_int(width, 0); length > 0 && text[length] != ' ';)
        length--;
    return length;
}

/* The cell at `col` is about to be covered. If a number runs through it, this erases the rest of
 * that number to the left (`direction` -1) or to the right (1). */
static void erase_cut_number_in_cells(Cells cells, int col, int row, int direction)
{
    if (row < 0 || row >= cells.size.h || col < 0 || col >= cells.size.w)
        return;
    Cell *line = cells_row(cells, row);
    if (!is_number_char(line[col].code))
        return;
    int scan_col = col + direction;
    bool has_digit = false;
    for (; scan_col >= 0 && scan_col < cells.size.w && is_number_char(line[scan_col].code);
         scan_col += direction)
        has_digit |= line[scan_col].code >= '0' && line[scan_col].code <= '9';
    for (col += direction; has_digit && col != scan_col; col += direction)
        line[col].code = ' ';
}

/* Erases the remains of any numbers that the sides of `rect` are about to cut through. */
void ui_erase_cut_numbers(const UiContext *ui, UiRect rect)
{
    for (int row = rect.row; row < rect.row + rect.height; row++) {
        erase_cut_number_in_cells(ui->cells, rect.col, row, -1);
        erase_cut_number_in_cells(ui->cells, ui_right_border(rect), row, 1);
    }
}

void ui_draw_box(const UiContext *ui, UiRect rect, const char *title)
{
    /* The corners, edges and inside of a box, in ASCII and in Unicode's box-drawing characters. */
    static const uint32_t borders[2][3][3] = {
        {{'+', '-', '+'}, {'|', ' ', '|'}, {'+', '-', '+'}},
        {{0x250c, 0x2500, 0x2510}, {0x2502, ' ', 0x2502}, {0x2514, 0x2500, 0x2518}},
    };
    ui_erase_cut_numbers(ui, rect);
    for (int y = 0; y < rect.height; y++) {
        /* An empty action hides any click areas under the box. */
        ui_add_click_area(ui, rect.col, rect.row + y, rect.col + rect.width, (Action){0});
        for (int x = 0; x < rect.width; x++) {
            /* Each index is 0 on the first edge, 1 inside, and 2 on the last edge. */
            const int border_col = (x > 0) + (x == rect.width - 1),
                      border_row = (y > 0) + (y == rect.height - 1);
            const uint32_t code = borders[ui->can_use_unicode][border_row][border_col];
            cells_put_char(ui->cells, rect.col + x, rect.row + y, code,
                           code == ' ' ? ui->plain_pen : ui->dim_pen);
        }
    }
    if (title)
        ui_print(ui, rect.col + UI_BORDER, rect.row, ui_right_border(rect), ui->accent_pen, " %s ",
                 title);
}

/* Draws a box in which a click that hits no button runs `background_action`. */
void ui_draw_dialog(const UiContext *ui, UiRect rect, const char *title, Action background_action)
{
    ui_draw_box(ui, rect, title);
    ui_add_click_rect(ui, rect, background_action);
}

/* Draws a key's name and its label as a button. Returns the column for the next button. */
int ui_draw_key_button(const UiContext *ui, int col, int row, int end_col, const char *key,
                       const char *label, Action action)
{
    const int after_key = ui_print(ui, col, row, end_col, ui->accent_pen, "%s ", key);
    const int after = ui_print(ui, after_key, row, end_col, ui->plain_pen, "%s", label);
    ui_add_click_area(ui, col - 1, row, after + 1, action);
    return after + BUTTON_GAP;
}

void ui_draw_key_buttons(const UiContext *ui, int col, int row, int end_col,
                         const KeyButton *buttons, int count)
{
    for (const KeyButton *button = buttons; button < buttons + count; button++)
        if (button->label &&
            col + ui_text_width(button->key) + 1 + ui_text_width(button->label) <= end_col)
            col = ui_draw_key_button(ui, col, row, end_col, button->key, button->label,
                                     button->action);
}

/* Returns the bytes in a paragraph's next row. A word that is wider than the row is broken, as text
 * in some scripts has no blanks. */
static int paragraph_row_length(const char *text, int width)
{
    const char *end = text, *last_blank = NULL;
    for (const char *next = text; *end; end = next) {
        last_blank = *end == ' ' ? end : last_blank;
        width -= text_char_width(text_next_codepoint(&next));
        if (width < 0 && end > text)
            return (int)((last_blank ? last_blank : end) - text);
    }
    return (int)(end - text);
}

static const char *skip_row(const char *text, int length)
{
    return text + length + strspn(text + length, " ");
}

int ui_count_paragraph_rows(const char *text, int width)
{
    int rows = 0;
    for (; *text; rows++)
        text = skip_row(text, paragraph_row_length(text, width));
    return rows;
}

void ui_draw_paragraph(const UiContext *ui, UiRect rect, Pen pen, const char *text)
{
    for (int row = rect.row; *text && row < rect.row + rect.height; row++) {
        const int length = paragraph_row_length(text, rect.width);
        ui_print(ui, rect.col, row, rect.col + rect.width, pen, "%.*s", length, text);
        text = skip_row(text, length);
    }
}

int ui_draw_swatch(const UiContext *ui, int col, int row, int end_col, uint32_t color)
{
    const Pen pen = {.bg = ui->renderer ? renderer_nearest_color(ui->renderer, paint_hex(color))
                                        : SGR_DEFAULT};
    return ui_print(ui, col, row, end_col, pen, "%*s", max_int(end_col - col, 0), "");
}

/* The special keys start at KEY_LEFT, above all of Unicode. */
bool ui_is_text_key(Key key)
{
    return key < KEY_LEFT && !text_is_control(key);
}

static void erase_last_character(char *text)
{
    size_t length = strlen(text);
    while (length > 0 && (text[--length] & 0xc0) == 0x80) /* a continuation byte of UTF-8 */
        continue;
    text[length] = '\0';
}

void ui_edit_text(char *text, size_t size, Key key)
{
    char bytes[UTF8_MAX_BYTES + 1] = "";
    if (key == KEY_CONTROL('u'))
        text[0] = '\0';
    else if (key == KEY_BACKSPACE || key == KEY_CONTROL('h'))
        erase_last_character(text);
    else if (ui_is_text_key(key) && strlen(text) + (size_t)text_encode_utf8(key, bytes) < size)
        text_append(text, size, "%s", bytes);
}
