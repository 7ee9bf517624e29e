/* The undo and redo stacks of a Sim (a running mode). A Run is a built world, and all its state is
 * in one arena. Each entry is a snapshot of that arena. */
#ifndef SLOSH_SIM_HISTORY_H
#define SLOSH_SIM_HISTORY_H

#include "run.h"

/* Pushes a snapshot of the active run. `label` names the action for the user, such as "stroke". If
 * there is no memory for the snapshot, the stack is emptied. */
void history_push(Sim *sim, UndoStack *stack, const char *label);
/* Call before a new change. Pushes a snapshot on the undo stack, and clears the redo stack. */
void history_record_change(Sim *sim, const char *label);
/* Writes an entry's snapshot back into its run, and frees the snapshot. Runs are reference-counted,
 * and the entry's reference passes to the caller. */
void history_restore_entry(UndoEntry *entry);
/* Frees `count` entries from the bottom of a stack. */
void history_drop_oldest(UndoStack *stack, int count);
/* Frees the entry at the top of a stack, if there is one. */
void history_drop_newest(UndoStack *stack);

#endif
