/* What a kiosk has in place of autosave: the text of the visitor's latest designs, kept in memory
 * and printed at exit. */
#ifndef SLOSH_APP_DESIGN_COPIES_H
#define SLOSH_APP_DESIGN_COPIES_H

#include "slosh/sim/sim.h"

enum { MAX_DESIGN_COPIES = 16 };

typedef struct {
    int count;
    struct DesignCopy {
        int document_id; /* see Document.id */
        const Mode *mode;
        Bytes text;
    } items[MAX_DESIGN_COPIES]; /* the most recently shown is last */
} DesignCopies;

/* Renews the copy of the Sim's design, or drops it if there is nothing to keep. Call it before the
 * design leaves the screen. `palette` is as for autosave_update. */
void design_copies_update(DesignCopies *copies, const Sim *sim, const char *palette);
/* Writes the copies to standard output. SIGALRM ends the process if a write blocks for
 * `timeout_seconds`. */
void design_copies_print(const DesignCopies *copies, unsigned timeout_seconds);
void design_copies_free(DesignCopies *copies);

#endif
