/* Everything that the user can choose at this moment, as one list. The menu, the toolbar and the
 * finder each show a part of it. */
#ifndef SLOSH_UI_MENU_ITEMS_H
#define SLOSH_UI_MENU_ITEMS_H

#include "commands.h"

typedef struct {
    const char *page; /* the menu's page, such as "scene" or a group of tools */
    char name[32];
    const char *help;
    Action action;
    bool is_current; /* it is the one in use, such as the current tool */
    bool repeats;    /* the menu stays open after it is chosen */
    uint32_t swatch; /* a patch of colour before the name, as 0xRRGGBB, or 0 for none */
} MenuItem;

enum {
    MAX_MENU_ITEMS = MAX_MODES + MAX_SCENES + 2 * MODE_MAX_ROWS /* the views and the tools */ +
                     MAX_BUILT_IN_PUZZLES + DRAWABLE_SHAPE_COUNT + MAX_COMMANDS
};

/* The items of each page are together. */
typedef struct {
    MenuItem items[MAX_MENU_ITEMS];
    int count;
} MenuItems;

/* The items from `first` to before `end`. */
typedef struct {
    int first, end;
} MenuPage;

/* Whether any tool that the user may use draws shapes. */
bool menu_items_offers_shapes(const Sim *sim);
void menu_items_list(MenuItems *list, const Session *session);
/* Returns the page that holds an item. */
MenuPage menu_items_page(const MenuItems *list, int index);
/* Returns the index of the current item among those with this handler, or else 0. */
int menu_items_find_current(const MenuItems *list, ActionHandler *handler);

#endif
