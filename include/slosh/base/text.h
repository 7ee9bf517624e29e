/* UTF-8, the widths of characters, and making untrusted text safe to print. */
#ifndef SLOSH_BASE_TEXT_H
#define SLOSH_BASE_TEXT_H

#include "slosh/base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { UTF8_MAX_BYTES = 4 };

/* Decodes one character. Returns its length in bytes, or 0 if the bytes are not well-formed. */
int text_decode_utf8(const char *bytes, size_t size, uint32_t *code);
/* Returns the first character of a non-empty string, and advances `text` past it. A byte that is
 * not valid UTF-8 is returned as it is. */
uint32_t text_next_codepoint(const char **text);
/* Returns the number of bytes written. It adds no NUL. */
int text_encode_utf8(uint32_t code, char bytes[UTF8_MAX_BYTES]);
/* Returns true for control characters, and for the invisible ones that reorder or break a line. */
bool text_is_control(uint32_t code);
/* Returns true for a letter or digit of any script. It is only exact enough to tell words from text
 * art. */
bool text_is_letter(uint32_t code);
/* Returns the columns that a character takes on a terminal, 0 to 2, whatever the user's locale. */
int text_char_width(uint32_t code);
/* Copies as much as fits, with each control character or invalid byte spelled as \xNN. */
void text_sanitize(char *out, size_t size, const char *text);
/* Appends to the string in `out` as much as fits. */
void text_append(char *out, size_t size, const char *format, ...) PRINTF_LIKE(3);

#endif
