/* Parses one line of --levels: numbers that are parted by blanks, commas or semicolons. */
#ifndef SLOSH_FORMATS_LEVEL_LINE_H
#define SLOSH_FORMATS_LEVEL_LINE_H

#include "slosh/base/error.h"
#include "slosh/base/levels.h"

/* Parses the text up to its first newline. `full_scale` is the number for full strength. A blank
 * line or a # comment gives a count of 0. `*warning` is set to a string literal if the line may not
 * mean what its writer meant, and is otherwise left alone. */
bool level_line_parse(const char *line, double full_scale, Levels *levels, const char **warning,
                      Error *error);

#endif
