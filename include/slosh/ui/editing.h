/* The actions that edit the selection, in a mode that has one. */
#ifndef SLOSH_UI_EDITING_H
#define SLOSH_UI_EDITING_H

#include "slosh/ui/actions.h"

/* The argument is a SelectionCommand. While time runs, COMMAND_FLIP stands for COMMAND_FIX, as they
 * share a key. */
ActionHandler editing_run_command;

/* Whether the current mode has things to select. */
bool editing_is_offered(const Session *session);
/* Whether the commands that need a selection can be used now. */
bool editing_has_selection(const Session *session);

#endif
