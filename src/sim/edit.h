/* The beginning and the end of an edit, which is a stroke or a command that may change the design.
 */
#ifndef SLOSH_SIM_EDIT_H
#define SLOSH_SIM_EDIT_H

#include "slosh/sim/sim.h"

/* Makes an undo entry with this label, unless it is NULL. */
void edit_begin(Sim *sim, const char *undo_label);
/* Commits the edit to the document, unless it changed nothing, did not fit, or broke a puzzle's
 * rules. With `forget_if_unchanged`, an edit that changed nothing leaves the undo history as it
 * was. Returns false only if a puzzle refused it, which is then for the caller to report. */
bool edit_end(Sim *sim, bool forget_if_unchanged);
/* Ends an edit of a puzzle by undoing it, and returns whether the puzzle would have accepted it. */
bool edit_check_and_undo(Sim *sim);
/* Tells the user what became of a refused edit, such as "undone", and why. */
void edit_report_refusal(Sim *sim, const char *result);

#endif
