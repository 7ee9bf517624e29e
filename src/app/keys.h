/* The keys. One row serves for acting on a key and for the help. */
#ifndef SLOSH_APP_KEYS_H
#define SLOSH_APP_KEYS_H

#include "player.h"

enum { BINDING_KEYS = 9 };

typedef struct {
    const char *label, *help; /* NULL if the help tells of these keys in another line */
    Key keys[BINDING_KEYS];
    void (*act)(Player *player, int which); /* `which` of the keys was pressed */
} Binding;

int keys_count(void);
const Binding *keys_at(int row);
void keys_press(Player *player, Key key);

#endif
