/* Reads examples from the manuals, so that tests run them exactly as they are printed. */
#ifndef SLOSH_TESTS_TERMINAL_MANUAL_H
#define SLOSH_TESTS_TERMINAL_MANUAL_H

#include <stddef.h>

/* Appends a line of a manual's source to the string in `out`, without roff's escapes. */
void manual_append_line(char *out, size_t size, const char *line);
/* Returns the first example in slosh(1) that has this text in it. It is valid until the next call.
 */
const char *manual_example(const char *text);

#endif
