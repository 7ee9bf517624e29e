/* The commands that the menu and the finder list, and the toolbar's buttons for commands. */
#ifndef SLOSH_UI_COMMANDS_H
#define SLOSH_UI_COMMANDS_H

#include "slosh/ui/actions.h"

enum { MAX_COMMANDS = 72 };

typedef struct {
    const char *page; /* the menu's page; a name that no other row has makes a new page */
    const char *name, *help;
    Key key;       /* choosing the command is the same as pressing this key */
    bool repeats;  /* the menu stays open, as the user is likely to choose it again */
    Action action; /* for a command whose key is KEY_NONE */
    /* Optional: the command is listed only while this returns true. */
    bool (*applies)(const Session *session);
} Command;

/* A button in the toolbar's second row, for a key that is likely to be wanted next. */
typedef struct {
    const char *label;
    Key key;
    bool (*applies)(const Session *session);
} QuickButton;

/* Returns NULL after the last one. */
const QuickButton *commands_quick_button_at(int index);
int commands_count(void);
const Command *commands_at(int index);

#endif
