/* Reads text files. A file is UTF-8 unless a byte order mark or the caller names another encoding,
 * and any byte that is not valid UTF-8 is read as Latin-1. */
#include "slosh/formats/textfile.h"

#include "slosh/base/table.h"
#include "slosh/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum { BOM = 0xfeff, NO_BREAK_SPACE = 0xa0, DOS_END_OF_FILE = 0x1a, READ_CHUNK_BYTES = 1 << 16 };
/* Text may have FREE_ODD_CONTROLS unusual control codes, plus one for every BYTES_PER_ODD_CONTROL
 * bytes. With more it counts as binary data. */
enum { FREE_ODD_CONTROLS = 2, BYTES_PER_ODD_CONTROL = 25 };

typedef struct {
    const char *bytes;
    size_t size;          /* in bytes; for UTF-16 and UTF-32 also the size of a code unit */
    const char *encoding; /* NULL for UTF-8 */
} ByteOrderMark;

static const ByteOrderMark *find_byte_order_mark(const char *bytes, size_t size)
{
    static const ByteOrderMark marks[] = {{"\xff\xfe\0\0", 4, "UTF-32LE"},
                                          {"\0\0\xfe\xff", 4, "UTF-32BE"},
                                          {"\xff\xfe", 2, "UTF-16LE"},
                                          {"\xfe\xff", 2, "UTF-16BE"},
                                          {"\xef\xbb\xbf", 3, NULL}};
    for (int i = 0; i < COUNT(marks); i++)
        if (size >= marks[i].size && memcmp(bytes, marks[i].bytes, marks[i].size) == 0)
            return &marks[i];
    return NULL;
}

static bool open_converter(iconv_t *converter, const char *encoding, Error *error)
{
    /* To iconv an empty name means the locale's encoding, so it is replaced by one that does not
     * exist. */
    *converter = iconv_open("UTF-8", *encoding ? encoding : "none");
    return (intptr_t)*converter != -1 ||
           error_bad_input(error, "there is no encoding '%.60s'; 'iconv -l' lists them", encoding);
}

bool textfile_check_encoding(const char *encoding, Error *error)
{
    iconv_t converter;
    return open_converter(&converter, encoding, error) && iconv_close(converter) == 0;
}

/* Appends the text to `out` as UTF-8. An invalid code unit, of `unit_size` bytes, becomes U+FFFD.
 * If `unit_size` is 0, invalid input is an error. */
static bool transcode(Bytes *out, const char *bytes, size_t size, const char *encoding,
                      size_t unit_size, Error *error)
{
    iconv_t converter;
    if (!open_converter(&converter, encoding, error))
        return false;
    char *in = (char *)(uintptr_t)bytes; /* NOLINT(performance-no-int-to-ptr): iconv only reads */
    bool ok = true;
    for (size_t in_left = unit_size ? size - size % unit_size : size; ok && in_left > 0;) {
        char buffer[4096], *end = buffer;
        size_t out_left = sizeof buffer;
        const bool is_invalid =
            iconv(converter, &in, &in_left, &end, &out_left) == SIZE_MAX && errno != E2BIG;
        if (in_left == 0) /* flush: a letter may be held back, in case an accent follows */
            (void)iconv(converter, NULL, NULL, &end, &out_left);
        bytes_append(out, buffer, (size_t)(end - buffer));
        if (is_invalid && unit_size == 0) {
            ok = error_bad_input(error, "byte %td is not %.60s; name another --encoding",
                                 in - bytes + 1, encoding);
        } else if (is_invalid) {
            bytes_append_string(out, "\ufffd");
            in += unit_size;
            in_left -= unit_size;
        }
    }
    iconv_close(converter);
    return ok && (!out->failed || error_out_of_memory(error));
}

/* Old systems padded a file's last block with NULs or Ctrl-Z. */
static size_t size_without_padding(const char *bytes, size_t size)
{
    size_t end = size;
    while (end > 0 && (bytes[end - 1] == '\0' || bytes[end - 1] == DOS_END_OF_FILE))
        end--;
    return end > 0 ? end : size;
}

/* Text has no NUL, and few control codes besides those that lay it out or colour it. The octal
 * codes here are shift out, shift in, Ctrl-Z and ESC. */
static bool is_binary(const char *bytes, size_t size)
{
    size_t odd_controls = 0;
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '\0')
            return true;
        odd_controls +=
            (uint8_t)bytes[i] < ' ' && !strchr("\a\b\t\n\v\f\r\016\017\032\033", bytes[i]);
    }
    return odd_controls > FREE_ODD_CONTROLS + size / BYTES_PER_ODD_CONTROL;
}

static bool error_binary_data(Error *error)
{
    return error_bad_input(error, "this is binary data, not text; save it as UTF-8 text");
}

/* Returns well-formed UTF-8 without byte order marks, Ctrl-Z or no-break spaces. CR LF becomes LF,
 * and so does a lone CR if the text has no LF at all. */
static char *normalize_text(Arena *arena, const char *bytes, size_t size, Error *error)
{
    size = bytes ? size_without_padding(bytes, size) : 0;
    if (is_binary(bytes, size)) {
        error_binary_data(error);
        return NULL;
    }
    /* A Latin-1 byte takes two bytes in UTF-8. */
    char *text = ARENA_NEW(arena, char, 2 * size + 1), *out = text;
    if (!text) {
        error_out_of_memory(error);
        return NULL;
    }
    const bool has_lf = size > 0 && memchr(bytes, '\n', size);
    for (size_t offset = 0; offset < size;) {
        uint32_t code = (uint8_t)bytes[offset];
        const int length = text_decode_utf8(bytes + offset, size - offset, &code);
        offset += length ? (size_t)length : 1;
        if (code == BOM || code == DOS_END_OF_FILE ||
            (code == '\r' && offset < size && bytes[offset] == '\n'))
            continue;
        out += text_encode_utf8(code == '\r' && !has_lf  ? '\n'
                                : code == NO_BREAK_SPACE ? ' '
                                                         : code,
                                out);
    }
    return text;
}

/* Returns the text as UTF-8. `encoding` may be NULL, and a byte order mark overrides it. A lone CR
 * in a text with LFs is kept, because an artwork may use it to overwrite a line. */
char *textfile_convert(Arena *arena, const char *bytes, size_t size, const char *encoding,
                       Error *error)
{
    const ByteOrderMark *mark = find_byte_order_mark(bytes, size);
    encoding = mark ? mark->encoding : encoding;
    if (!encoding)
        return normalize_text(arena, bytes, size, error);
    Bytes utf8 = {0};
    char *text = transcode(&utf8, bytes, size, encoding, mark ? mark->size : 0, error)
                     ? normalize_text(arena, utf8.data, utf8.size, error)
                     : NULL;
    bytes_free(&utf8);
    return text;
}

/* Returns whether the encoding is a DOS code page. Only the number in the name counts, so "cp437"
 * and "IBM437" both match. */
bool textfile_is_dos_encoding(const char *encoding)
{
    const char *code_page = encoding + strcspn(encoding, "0123456789");
    return strcmp(code_page, "437") == 0 || strcmp(code_page, "737") == 0 ||
           strcmp(code_page, "775") == 0 ||
           (strlen(code_page) == 3 && strcmp(code_page, "850") >= 0 &&
            strcmp(code_page, "869") <= 0);
}

/* Returns the glyph that a PC showed for a control code, which iconv leaves as a control. The codes
 * that DOS acted on stay controls: BEL, BS, HT, LF, CR, SUB and ESC. */
static uint32_t dos_glyph(uint8_t code)
{
    static const uint_least32_t glyphs[] = U" ☺☻♥♦♣♠\a\b\t\n♂♀\r♫☼►◄↕‼¶§▬↨↑↓\032\033∟↔▲▼";
    enum { DELETE = 0x7f };
    return code < ' ' ? glyphs[code] : code == DELETE ? U'⌂' : code;
}

/* Converts ANSI art, in which a NUL is a blank, and in a DOS code page most control codes are
 * glyphs. */
char *textfile_convert_art(Arena *arena, const char *bytes, size_t size, const char *encoding,
                           Error *error)
{
    if (find_byte_order_mark(bytes, size))
        return textfile_convert(arena, bytes, size, encoding, error);
    const bool is_dos = textfile_is_dos_encoding(encoding);
    Bytes utf8 = {0}, with_glyphs = {0};
    bool ok = transcode(&utf8, bytes, size, encoding, 0, error);
    for (size_t i = 0; ok && i < utf8.size; i++) {
        const uint8_t code = (uint8_t)utf8.data[i];
        char glyph[UTF8_MAX_BYTES] = {utf8.data[i]};
        const bool has_glyph = code == '\0' || (is_dos && code < 0x80);
        bytes_append(&with_glyphs, glyph,
                     has_glyph ? (size_t)text_encode_utf8(dos_glyph(code), glyph) : 1);
    }
    ok = ok && (!with_glyphs.failed || error_out_of_memory(error));
    char *text = ok ? normalize_text(arena, with_glyphs.data, with_glyphs.size, error) : NULL;
    bytes_free(&utf8);
    bytes_free(&with_glyphs);
    return text;
}

/* Converts a file that is read line by line, such as a script, in which every CR ends a line. */
char *textfile_decode(Arena *arena, const char *bytes, size_t size, Error *error)
{
    char *text = textfile_convert(arena, bytes, size, /* encoding */ NULL, error);
    for (char *cr = text; cr && (cr = strchr(cr, '\r'));)
        *cr = '\n';
    return text;
}

static bool hides_folders;

void textfile_hide_folders(bool hide)
{
    hides_folders = hide;
}

const char *textfile_display_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    if (hides_folders && slash)
        return slash[1] ? slash + 1 : "the folder";
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

/* Returns a descriptor for reading the file, or -1. The path "-" is standard input. */
int textfile_open(const char *path, Error *error)
{
    const int descriptor = strcmp(path, "-") == 0
                               ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                               : open(path, O_RDONLY | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        error_bad_input(error, "cannot open it: %s", strerror(errno));
    } else if (isatty(descriptor)) {
        error_bad_input(error, "this is a terminal; pipe some text in, or name a file");
        close(descriptor);
        return -1;
    }
    return descriptor;
}

/* Appends to `bytes` until the input ends or they exceed `max_bytes`. Exceeding it is not an error
 * here, so the caller checks the size. */
bool textfile_read_bytes(Bytes *bytes, int descriptor, size_t max_bytes, Error *error)
{
    while (bytes->size <= max_bytes) {
        char *end = bytes_reserve(bytes, READ_CHUNK_BYTES);
        if (!end)
            return error_out_of_memory(error);
        /* The descriptor does not block, so this waits for data, or for a FIFO's first writer. */
        (void)poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, -1);
        const ssize_t count = read(descriptor, end, READ_CHUNK_BYTES);
        if (count == 0)
            break;
        if (count < 0 && errno == EISDIR)
            return error_bad_input(error, "this is a folder; name a text file");
        if (count < 0 && errno != EINTR && errno != EAGAIN)
            return error_bad_input(error, "cannot read it: %s", strerror(errno));
        bytes->size += count > 0 ? (size_t)count : 0;
    }
    return true;
}

/* Sets the error for a file that is over `max_bytes`, and returns false. `bytes` is what has been
 * read from `descriptor`. If the limit is the one for text, TEXTFILE_MAX_BYTES, and the bytes are
 * binary data, the error says that instead. */
bool textfile_error_too_large(const Bytes *bytes, int descriptor, size_t max_bytes, Error *error)
{
    if (max_bytes == TEXTFILE_MAX_BYTES && !find_byte_order_mark(bytes->data, bytes->size) &&
        is_binary(bytes->data, bytes->size))
        return error_binary_data(error);
    /* A descriptor that can seek is a file, and any other is a pipe. */
    if (lseek(descriptor, 0, SEEK_CUR) >= 0)
        return error_bad_input(error, "the file is larger than the limit of %zu MiB",
                               max_bytes / MEBIBYTE);
    return error_bad_input(
        error, "the pipe is endless or runs past the limit of %zu MiB; shorten it with head",
        max_bytes / MEBIBYTE);
}

char *textfile_read_up_to(Arena *arena, const char *path, size_t max_bytes, Error *error)
{
    const int descriptor = textfile_open(path, error);
    Bytes bytes = {0};
    char *text = NULL;
    if (descriptor >= 0 && textfile_read_bytes(&bytes, descriptor, max_bytes, error) &&
        (bytes.size <= max_bytes || textfile_error_too_large(&bytes, descriptor, max_bytes, error)))
        text = textfile_decode(arena, bytes.data, bytes.size, error);
    if (!text)
        error_prefix(error, "%.200s: ", textfile_display_name(path));
    bytes_free(&bytes);
    if (descriptor >= 0)
        close(descriptor);
    return text;
}

char *textfile_read(Arena *arena, const char *path, Error *error)
{
    return textfile_read_up_to(arena, path, TEXTFILE_MAX_BYTES, error);
}
