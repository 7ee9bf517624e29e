/* Makes a LoadedScene from a saved scene's file or text, with a record of where it came from. */
#ifndef SLOSH_APP_SAVED_FILE_H
#define SLOSH_APP_SAVED_FILE_H

#include "slosh/sim/puzzles.h"

/* All three return NULL on failure. The error for a file starts with its path. */

/* `mode` is the mode that the scene must be of, or NULL for any. */
LoadedScene *saved_file_parse(Arena *arena, const char *path, const char *text, const Mode *mode,
                              Error *error);
LoadedScene *saved_file_read(Arena *arena, const char *path, Error *error);
/* `puzzle` is an index into the built-in puzzles, and `text` is that puzzle's, or a solution to it.
 */
LoadedScene *saved_file_parse_puzzle(Arena *arena, int puzzle, const char *text, Error *error);

#endif
