/* A row of buttons, for the menu's tabs and the toolbar. If they do not all fit, it shows as many
 * as do, with arrows at its ends for the rest. */
#ifndef SLOSH_UI_BUTTON_ROW_H
#define SLOSH_UI_BUTTON_ROW_H

#include "menu_items.h"
#include "slosh/ui/ui.h"

typedef struct {
    const char *label;
    Action action;
    bool is_current; /* it is highlighted */
    uint32_t swatch; /* a patch of colour before the label, as 0xRRGGBB, or 0 for none */
} Button;

typedef struct {
    Button buttons[MAX_MENU_ITEMS];
    int count;
    int shown_button; /* one that must be in view; adding a current button sets it */
    /* Optional: an arrow calls it with the nearest button beyond that end. Without it, the arrow
     * runs that button's own action, which should make the button current. */
    ActionHandler *scroll;
    bool is_on_border; /* a box's border shows between the buttons, in place of blanks */
} ButtonRow;

void button_row_add(ButtonRow *row, Button button);
/* Adds a button for each item of one of the menu's pages. */
void button_row_add_page(ButtonRow *row, const MenuItems *list, MenuPage page);
/* Reduces a row to its current button, which then does what the next one did. */
void button_row_keep_only_current(ButtonRow *row);
/* Returns the columns that all the buttons need, with one blank between them and at each end. */
int button_row_width(const ButtonRow *row);
/* Returns the columns that they take with two blanks between them. */
int button_row_spaced_width(const ButtonRow *row);
/* Draws the buttons in the first row of `rect`, with wider gaps if there is space. Returns the
 * column after them. */
int button_row_draw(const UiContext *ui, const ButtonRow *row, UiRect rect);

#endif
