/* Saved scenes, as the text that slosh(5) describes. */
#ifndef SLOSH_SAVED_H
#define SLOSH_SAVED_H

#include "slosh/bytes.h"
#include "slosh/sim.h"

enum { SAVED_VERSION = 1 };

typedef struct {
    const Mode *mode;
    Opening *opening;
    Choices choices;     /* with that opening, and any drawing */
    const char *palette; /* as --palette takes it; NULL for the view's own */
} Saved;

/* `text` is as textfile_decode leaves it. `mode` may be NULL for whichever one in the list it
 * names. An error starts with the line's number. */
bool saved_parse(Saved *saved, Arena *arena, const char *text, const Mode *mode, Error *error);
/* Check out->failed. */
void saved_write(const Sim *sim, const char *palette, Bytes *out);

#endif
