/* Reads scene, script and config files as UTF-8, whatever their encoding and line ends. */
#ifndef SLOSH_FORMATS_TEXTFILE_H
#define SLOSH_FORMATS_TEXTFILE_H

#include "slosh/base/arena.h"
#include "slosh/base/bytes.h"
#include "slosh/base/error.h"

enum { MEBIBYTE = 1 << 20, TEXTFILE_MAX_BYTES = MEBIBYTE };

/* Converts a file's bytes to well-formed UTF-8 with LF line ends, no byte order mark and no
 * no-break spaces. Returns NULL for binary data, or if memory runs out. */
char *textfile_decode(Arena *arena, const char *bytes, size_t size, Error *error);
/* Reads and decodes a file, or standard input for "-". An error message starts with the file's
 * name. */
char *textfile_read(Arena *arena, const char *path, Error *error);
/* As textfile_read, with another size limit, which must be a whole number of mebibytes. */
char *textfile_read_up_to(Arena *arena, const char *path, size_t max_bytes, Error *error);
/* Returns the name to use for a file in a message. */
const char *textfile_display_name(const char *path);
/* Makes those names leave out the folder, throughout the process, as a kiosk must. */
void textfile_hide_folders(bool hide);

/* These are the separate steps of textfile_read, for callers that look at the bytes first. */

/* Returns a descriptor that the caller closes, or -1. It does not wait for a FIFO's writer;
 * textfile_read_bytes does. */
int textfile_open(const char *path, Error *error);
/* Appends to `bytes` until the file ends or there are more than `max_bytes`. */
bool textfile_read_bytes(Bytes *bytes, int descriptor, size_t max_bytes, Error *error);
/* Sets the error for a file whose `bytes` exceed `max_bytes`, and returns false. `descriptor` is
 * used only to tell a file from a pipe, for the message. */
bool textfile_error_too_large(const Bytes *bytes, int descriptor, size_t max_bytes, Error *error);
/* As textfile_decode, but keeps a lone CR, unless the text has no LF. `encoding` is a name that
 * iconv knows, or NULL. A byte order mark overrides it. */
char *textfile_convert(Arena *arena, const char *bytes, size_t size, const char *encoding,
                       Error *error);
/* Returns whether an encoding is a DOS code page, such as "cp437" or "IBM850". */
bool textfile_is_dos_encoding(const char *encoding);
/* As textfile_convert, but for ANSI art. A NUL becomes a blank. In a DOS code page, the control
 * codes that do not lay out text become the glyphs that a PC showed for them. */
char *textfile_convert_art(Arena *arena, const char *bytes, size_t size, const char *encoding,
                           Error *error);
/* Fails if iconv does not know the encoding. */
bool textfile_check_encoding(const char *encoding, Error *error);

#endif
