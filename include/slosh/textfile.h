/* The one reader for scene, script and config files, however an editor or a pipe saved them. */
#ifndef SLOSH_TEXTFILE_H
#define SLOSH_TEXTFILE_H

#include "slosh/arena.h"
#include "slosh/error.h"

enum { TEXTFILE_LIMIT = 1 << 20 };

/* Well-formed UTF-8 with \n line ends, no BOM and no no-break spaces; NULL for binary data. */
char *textfile_decode(Arena *arena, const char *bytes, size_t size, Error *error);
/* The same from a file, or from standard input for "-". An error starts with the file's name. */
char *textfile_read(Arena *arena, const char *path, Error *error);
/* What to call the file in a message. */
const char *textfile_name(const char *path);

#endif
