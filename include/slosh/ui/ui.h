/* An immediate-mode toolkit for text, boxes and buttons over the picture. Positions are in cells
 * from the top left. `end_col` is the first column that must not be drawn in. A Pen is the colours
 * and attributes of text, and an Action is a handler function with its argument. */
#ifndef SLOSH_UI_UI_H
#define SLOSH_UI_UI_H

#include "slosh/ui/actions.h"

/* Finds the action for a click at (col, row). The overlays (menu, help, panel and dialogs) are
 * drawn with a HitTest in the context, and each click area that contains that cell stores its
 * action here. So what is drawn and what is clicked cannot disagree. */
typedef struct {
    int col, row;
    Action action;
} HitTest;

/* A box has a border one cell thick, and its text starts one column inside that border. */
enum { UI_BORDER = 1, UI_TEXT_INSET = 2 };
/* Other boxes keep clear of these two. */
enum { INFO_BOX_WIDTH = 30, TOOLBAR_MAX_ROWS = 2 };

/* The cells to draw on, and pens that suit the terminal's colours and background. */
typedef struct {
    Cells cells;
    Pen plain_pen, bold_pen, dim_pen, accent_pen; /* the accent is bold, in a highlight colour */
    bool can_use_unicode;                         /* characters outside ASCII may be used */
    Renderer *renderer;                           /* for colour swatches; may be NULL */
    HitTest *hit_test;                            /* NULL unless this pass is a hit test */
} UiContext;

/* A rectangle of cells, given by its top left cell and its size. */
typedef struct {
    int col, row, width, height;
} UiRect;

/* Returns the column of a box's right border, which is the `end_col` for text inside it. */
static inline int ui_right_border(UiRect box)
{
    return box.col + box.width - 1;
}

/* Returns the row of a box's bottom border. */
static inline int ui_bottom_border(UiRect box)
{
    return box.row + box.height - 1;
}

static inline bool ui_rect_contains(UiRect rect, int col, int row)
{
    return col >= rect.col && col < rect.col + rect.width && row >= rect.row &&
           row < rect.row + rect.height;
}

/* Returns the same cells with their rows counted from the bottom, as a Picture counts them. */
static inline CellRange ui_rect_to_picture_cells(UiRect rect, const Picture *picture)
{
    const int top = picture->window.cells.h - rect.row;
    return (CellRange){rect.col, top - rect.height, rect.col + rect.width, top};
}

typedef struct {
    const char *key, *label; /* a button with no label is left out */
    Action action;
} KeyButton;

bool ui_can_use_unicode(RenderOptions render_options);
UiContext ui_make_context(Cells cells, RenderOptions render_options);
/* Writes text, clipped at `end_col`, and returns the column after it. A number that would be cut in
 * two is left out, as it could be misread. */
int ui_print(const UiContext *ui, int col, int row, int end_col, Pen pen, const char *format, ...)
    PRINTF_LIKE(6);
/* Returns how many columns ui_print would use for the text. */
int ui_text_width(const char *text);
/* Returns how many bytes of the text fit in `width` columns, breaking only at a blank. It counts a
 * column for each byte. */
int ui_wrap_byte_count(const char *text, int width);
/* Call this before drawing over a rectangle. It erases any number on the screen that the rectangle
 * would partly hide, as the rest could be misread. */
void ui_erase_cut_numbers(const UiContext *ui, UiRect rect);
/* Draws an empty box with a border, and a title unless that is NULL. It disables any click areas
 * under it. */
void ui_draw_box(const UiContext *ui, UiRect rect, const char *title);
/* Draws a box like ui_draw_box. A click in it that hits no button runs `background_action`. */
void ui_draw_dialog(const UiContext *ui, UiRect rect, const char *title, Action background_action);
/* Draws a key's name and a label as a button. Returns the column for the next button. */
int ui_draw_key_button(const UiContext *ui, int col, int row, int end_col, const char *key,
                       const char *label, Action action);
/* Draws as many of the buttons as fit whole. */
void ui_draw_key_buttons(const UiContext *ui, int col, int row, int end_col,
                         const KeyButton *buttons, int count);
/* Fills a row from `col` to before `end_col` with a colour, 0xRRGGBB. Returns the column after it.
 */
int ui_draw_swatch(const UiContext *ui, int col, int row, int end_col, uint32_t color);
/* Applies a key to a text field of `size` bytes: a character is appended, Backspace erases one, and
 * Ctrl-U erases all. Other keys do nothing. */
void ui_edit_text(char *text, size_t size, Key key);
/* Whether a key types a character. */
bool ui_is_text_key(Key key);
/* Draws text wrapped to a rectangle. What does not fit is left out. */
void ui_draw_paragraph(const UiContext *ui, UiRect rect, Pen pen, const char *text);
/* Returns the rows that ui_draw_paragraph needs for the text. */
int ui_count_paragraph_rows(const char *text, int width);
/* Makes a click on a row, from `col` to before `end_col`, run an action. A later area wins. */
void ui_add_click_area(const UiContext *ui, int col, int row, int end_col, Action action);
void ui_add_click_rect(const UiContext *ui, UiRect rect, Action action);
/* Draws "more" in a box's top and bottom borders, where it has more to show. A click there calls
 * `scroll` with -1 for up or 1 for down. */
void ui_draw_scroll_buttons(const UiContext *ui, UiRect rect, bool more_above, bool more_below,
                            ActionHandler *scroll);

#endif
