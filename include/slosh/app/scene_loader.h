/* Reads scene files into the settings: those that the command line and the config file name, and
 * the autosaves that --resume finds. */
#ifndef SLOSH_APP_SCENE_LOADER_H
#define SLOSH_APP_SCENE_LOADER_H

#include "slosh/cli/settings.h"

/* Reads each mode's scene file. A file may change the starting mode. */
bool scene_loader_load_all(Settings *settings, Error *error);
/* Loads the text of a saved scene into the settings, replacing its mode's choices of scene, view
 * and parameters. `mode_idx` is the index of the mode that the file was given to. If the user named
 * no mode, the file may be of any mode, which becomes the starting one. */
bool scene_loader_apply_saved(Settings *settings, int mode_idx, const char *path, const char *text,
                              Error *error);
/* If the artwork's text is a table of an aerofoil's coordinates, returns the index of the mode that
 * reads such tables. Otherwise it returns -1. */
int scene_loader_aerofoil_mode(const Artwork *artwork);
/* Adds a warning if text is piped to standard input but nothing will read it. */
void scene_loader_warn_unread_stdin(Settings *settings);

#endif
