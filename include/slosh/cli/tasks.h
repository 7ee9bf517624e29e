/* The tasks that write to standard output instead of running in the terminal. */
#ifndef SLOSH_CLI_TASKS_H
#define SLOSH_CLI_TASKS_H

#include "slosh/app/session.h"

/* The caller checks standard output for errors after each of these functions.
 *
 * print_run does --print: it runs a mode without a terminal, plays the input events in `script`,
 * and prints the result that was asked for, such as a frame or a probe. */
bool print_run(const Settings *settings, Script script, Error *error);
/* These three print the list of modes, the list of one mode's scenes, parameters and so on, and
 * the usage text for --help. */
void list_modes(void);
void list_puzzles(void);
void list_mode(const Mode *mode);
void list_options(void);
/* Prints a script for the shell's tab completion. */
void completion_print(Shell shell);
/* Prints a command line that restores each scene whose parameters were changed in the parameter
 * panel. */
void equivalent_commands_print(const Session *session);

#endif
