/* The beginning and the end of an edit, which is a stroke or a command that may change the design.
 */
#ifndef SLOSH_SIM_EDIT_H
#define SLOSH_SIM_EDIT_H

#include "slosh/sim/sim.h"

/* Makes an undo entry with this label, unless it is NULL. */
void edit_begin(Sim *sim, const char *undo_label);
/* Commits the edit to the document, unless it changed nothing, did not fit, or broke a puzzle's
 * rules. With `forget_if_unchanged`, an edit that changed nothing leaves the undo history as it
 * was. */
void edit_end(Sim *sim, bool forget_if_unchanged);

#endif
