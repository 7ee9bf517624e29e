/* Parses the value of --playlist. */
#ifndef SLOSH_CLI_PLAYLIST_H
#define SLOSH_CLI_PLAYLIST_H

#include "slosh/cli/settings.h"

/* Replaces settings->playlist. The items are parted by commas, and each is MODE, SCENE or
 * MODE/SCENE. */
bool playlist_parse(Settings *settings, const char *text, Error *error);

#endif
