/* UTF-8, or UTF-16 or UTF-32 with a BOM; a byte that fits none of them is Latin-1. */
#include "slosh/textfile.h"

#include "slosh/table.h"
#include "slosh/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BOM = 0xfeff, NO_BREAK_SPACE = 0xa0, REPLACEMENT = 0xfffd, END_OF_DOS_FILE = 0x1a };

typedef struct {
    const char *next, *end;
    int unit; /* bytes */
    bool big_endian;
} Source;

static Source open_source(const char *bytes, size_t size)
{
    static const struct {
        char mark[5];
        int unit;
        bool big_endian;
    } marks[] = {{"\xff\xfe\0\0", 4, false},
                 {"\0\0\xfe\xff", 4, true},
                 {"\xff\xfe", 2, false},
                 {"\xfe\xff", 2, true}};
    for (int i = 0; i < COUNT(marks); i++) {
        const size_t unit = (size_t)marks[i].unit;
        if (size >= unit && memcmp(bytes, marks[i].mark, unit) == 0)
            return (Source){bytes, bytes + size - size % unit, marks[i].unit, marks[i].big_endian};
    }
    return (Source){bytes, bytes + size, 1, false};
}

static uint32_t peek_unit(const Source *source)
{
    uint32_t value = 0;
    for (int i = 0; i < source->unit && source->next < source->end; i++)
        value = value << 8 | (uint8_t)source->next[source->big_endian ? i : source->unit - 1 - i];
    return value;
}

static uint32_t take_code(Source *source)
{
    uint32_t code = peek_unit(source);
    if (source->unit == 1) {
        const int length = text_decode(source->next, (size_t)(source->end - source->next), &code);
        source->next += length ? length : 1;
        return code;
    }
    source->next += source->unit;
    const uint32_t low = peek_unit(source);
    if (code >> 10 == 0xd800 >> 10 && low >> 10 == 0xdc00 >> 10) {
        source->next += source->unit;
        return 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff));
    }
    return code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff) ? REPLACEMENT : code;
}

/* Text has no NUL, and few controls besides those that lay it out or colour it. */
static bool is_binary(Source source)
{
    size_t count = 0, strange = 0;
    for (; source.next < source.end; count++) {
        const uint32_t code = take_code(&source);
        if (code == 0)
            return true;
        strange += code < ' ' && !strchr("\a\b\t\n\v\f\r\016\017\032\033", (int)code);
    }
    return strange > 2 + count / 25;
}

static bool refuse_binary(Source source, Error *error)
{
    return !is_binary(source) ||
           error_input(error, "this is binary data, not text; save it as UTF-8 text");
}

char *textfile_decode(Arena *arena, const char *bytes, size_t size, Error *error)
{
    Source source = open_source(bytes, size);
    if (!refuse_binary(source, error))
        return NULL;
    char *text = ARENA_NEW(arena, char, 2 * size + 1), *out = text;
    if (!text) {
        error_memory(error);
        return NULL;
    }
    while (source.next < source.end) {
        const uint32_t code = take_code(&source);
        if (code == BOM || code == END_OF_DOS_FILE || (code == '\r' && peek_unit(&source) == '\n'))
            continue;
        out += text_encode(code == '\r' ? '\n' : code == NO_BREAK_SPACE ? ' ' : code, out);
    }
    return text;
}

/* Stops one byte past the limit, so that an endless pipe is refused at once. */
static bool read_all(int descriptor, char *bytes, size_t *size, Error *error)
{
    if (isatty(descriptor))
        return error_input(error, "this is a terminal; pipe some text in, or name a file");
    for (*size = 0; *size <= TEXTFILE_LIMIT;) {
        const ssize_t count = read(descriptor, bytes + *size, TEXTFILE_LIMIT + 1 - *size);
        if (count == 0)
            return true;
        if (count < 0 && errno == EISDIR)
            return error_input(error, "this is a folder; name a text file");
        if (count < 0 && errno != EINTR)
            return error_input(error, "cannot read it: %s", strerror(errno));
        *size += count > 0 ? (size_t)count : 0;
    }
    if (!refuse_binary(open_source(bytes, *size), error))
        return false;
    return error_input(error, lseek(descriptor, 0, SEEK_CUR) < 0
                                  ? "the pipe is endless or runs past the limit of 1 MiB; "
                                    "shorten it with head"
                                  : "the file is larger than the limit of 1 MiB");
}

const char *textfile_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

char *textfile_read(Arena *arena, const char *path, Error *error)
{
    const int descriptor =
        strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_NOCTTY);
    if (descriptor < 0) {
        error_input(error, "%.200s: cannot open it: %s", textfile_name(path), strerror(errno));
        return NULL;
    }
    char *bytes = malloc(TEXTFILE_LIMIT + 1), *text = NULL;
    size_t size = 0;
    if (!bytes)
        error_memory(error);
    else if (read_all(descriptor, bytes, &size, error))
        text = textfile_decode(arena, bytes, size, error);
    if (!text)
        error_prefix(error, "%.200s: ", textfile_name(path));
    free(bytes);
    close(descriptor);
    return text;
}
