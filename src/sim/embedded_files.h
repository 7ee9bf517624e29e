/* The artworks (.txt) and saved scenes (.slosh) in the modes' folders, which the build compiles
 * into the program with embed.sh. */
#ifndef SLOSH_SIM_EMBEDDED_FILES_H
#define SLOSH_SIM_EMBEDDED_FILES_H

#include "slosh/sim/puzzles.h"

typedef struct {
    const char *name; /* without the folder or the extension */
    const char *text;
} EmbeddedFile;

/* The table ends with a row whose name is NULL. */
extern const EmbeddedFile embedded_files[];
/* The saved scenes in a folder `puzzles`, in the order of their file names. */
extern const BuiltInPuzzle embedded_puzzles[];
extern const int embedded_puzzle_count;

#endif
