/* Unsaved work that is no longer on the screen, as saved scenes, until the end of the run. */
#ifndef SLOSH_APP_SHELF_H
#define SLOSH_APP_SHELF_H

#include "slosh/bytes.h"

enum { SHELF_LIMIT = 32 };

typedef struct {
    int mode, revision;
    bool outlived; /* the user has built on in its ruins */
    Bytes text;
} Shelved;

/* Zeroed, it is empty. */
typedef struct {
    Shelved at[SHELF_LIMIT]; /* the oldest first */
    int count;
} Shelf;

/* Takes over the text. On a full shelf the oldest makes room, and one that is outlived first. */
void shelf_put(Shelf *shelf, Shelved work);
void shelf_drop(Shelf *shelf, int mode, int revision);
void shelf_free(Shelf *shelf);

#endif
