/* At the end of play: unsaved work goes to the disk, and one line says where. */
#ifndef SLOSH_APP_FAREWELL_H
#define SLOSH_APP_FAREWELL_H

#include "player.h"
#include "store.h"

typedef struct {
    bool kept, resumable;
    Path path;
    Error error; /* why it is not resumable */
} Farewell;

Farewell farewell_keep(Player *player);
/* For when the terminal is back as it was. What no folder would take is printed whole. */
void farewell_print(const Farewell *farewell, const Player *player);

#endif
