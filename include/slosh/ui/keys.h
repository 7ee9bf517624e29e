/* The key bindings. One table serves both for handling keys and for the help screen. */
#ifndef SLOSH_UI_KEYS_H
#define SLOSH_UI_KEYS_H

#include "slosh/ui/actions.h"

enum { MAX_BINDING_KEYS = 10 };

/* A group of keys that share a handler. */
typedef struct {
    /* The key names and the description for a line of the help. That line may also cover the
     * bindings that follow, whose `label` and `help` are then NULL. The description may have a
     * phrase for each key, with commas between them; a click on a phrase then presses its key. */
    const char *label, *help;
    ActionHandler *handler;
    struct {
        Key key;      /* KEY_NONE ends the list */
        int argument; /* passed to the handler */
    } keys[MAX_BINDING_KEYS];
    bool is_off_in_kiosk; /* so its line is left out of the help there */
    /* Takes the place of `help` in a puzzle, whose help lists only the bindings that have it. */
    const char *puzzle_help;
} KeyBinding;

int keys_count(void);
const KeyBinding *keys_at(int index);
/* Returns the action (a handler and its argument) that a key runs. The handler is NULL if the key
 * is not bound. */
Action keys_action(Key key);

#endif
