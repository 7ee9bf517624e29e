/* Saved scenes on the disk. A file appears whole or not at all, and never in another's place. */
#ifndef SLOSH_APP_STORE_H
#define SLOSH_APP_STORE_H

#include "shelf.h"
#include "slosh/mode.h"

#include <limits.h>

typedef struct {
    char text[PATH_MAX];
} Path;

/* As MODE-N.slosh in the current folder, with the first N that is free. */
bool store_save(const Mode *mode, const Bytes *text, Path *path, Error *error);

/* All of a shelf, into the state folder, or failing that the one for temporary files. `last` is the
 * newest one's path, and `resumable` says whether store_find will find them. */
bool store_keep(const Shelf *shelf, Path *last, bool *resumable, Error *error);

typedef struct {
    const char *paths[MODE_LIMIT]; /* the newest for each mode, or NULL */
    int newest;                    /* the mode to open first */
} Kept;

/* Fails if there is nothing, or with `mode` not negative, nothing of that mode. */
bool store_find(Kept *kept, Arena *arena, int mode, Error *error);

#endif
