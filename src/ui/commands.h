/* The commands that the menu and the finder list, and that the toolbar may show as buttons. */
#ifndef SLOSH_UI_COMMANDS_H
#define SLOSH_UI_COMMANDS_H

#include "slosh/ui/actions.h"

enum { MAX_COMMANDS = 64 };

typedef struct {
    const char *page; /* the menu's page; a name that no other row has makes a new page */
    const char *name, *help;
    Key key;       /* choosing the command is the same as pressing this key */
    bool repeats;  /* the menu stays open, as the user is likely to choose it again */
    Action action; /* for a command whose key is KEY_NONE */
    /* Optional: the command is listed only while this returns true. */
    bool (*applies)(const Session *session);
    bool on_toolbar; /* while it applies, it is also a button in the toolbar's second row */
} Command;

int commands_count(void);
const Command *commands_at(int index);

#endif
