/* Looks up scenes and parameters by name, for both the command line and the config file. */
#ifndef SLOSH_CLI_LOOKUP_H
#define SLOSH_CLI_LOOKUP_H

#include "slosh/cli/settings.h"

/* Sets a mode's scene to the built-in one named `text`, or else to the file at that path. The text
 * must outlive the settings. */
bool lookup_and_set_scene(Settings *settings, int mode_index, const char *text, Error *error);
/* Finds one of a mode's built-in scenes by name. */
bool lookup_scene(int mode_index, const char *name, int *row, Error *error);
/* Finds a mode's parameter by name, and parses `text` as its value. `row` gets its index. */
bool lookup_and_parse_param(int mode_index, const char *name, const char *text, int *row,
                            double *value, Error *error);

/* Whether the text is -, looks like a path, or names a file that exists. */
bool lookup_is_file_name(const char *text);
/* Whether any mode has a parameter of that name. */
bool lookup_is_param_name(const char *name);
/* Returns the index of the first mode that has a scene of that name, searching from `first_mode`
 * and wrapping round; or -1. */
int lookup_mode_with_scene(int first_mode, const char *name);
/* Fills in the error for a mode that takes no scene file, and returns false. */
bool lookup_reject_scene_file(const Mode *mode, Error *error);

#endif
