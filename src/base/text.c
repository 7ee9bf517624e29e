/* UTF-8 encoding and decoding, classes and widths of characters, and bounded string output. */
#include "slosh/base/text.h"

#include <locale.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

/* Returns the character's length in bytes, or 0 if the bytes are not well-formed. */
int text_decode_utf8(const char *bytes, size_t size, uint32_t *code)
{
    static const uint32_t min_code_for_length[] = {0, 0, 0x80, 0x800, 0x10000};
    if (size == 0)
        return 0;
    const uint8_t lead = (uint8_t)bytes[0];
    const int length = lead < 0x80 ? 1 : lead < 0xc0 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    if (length == 0 || lead > 0xf4 || (size_t)length > size)
        return 0;
    uint32_t value = length == 1 ? lead : lead & (0x7fu >> length);
    for (int i = 1; i < length; i++) {
        if (((uint8_t)bytes[i] & 0xc0) != 0x80)
            return 0;
        value = value << 6 | ((uint8_t)bytes[i] & 0x3f);
    }
    /* Overlong forms, values past Unicode's last, and UTF-16 surrogates are all invalid. */
    if (value < min_code_for_length[length] || value > 0x10ffff ||
        (value >= 0xd800 && value <= 0xdfff))
        return 0;
    *code = value;
    return length;
}

/* Returns the next character and advances `text` past it. A byte that is not valid UTF-8 is
 * returned as it is. */
uint32_t text_next_codepoint(const char **text)
{
    uint32_t code = (uint8_t)(*text)[0];
    const int length = text_decode_utf8(*text, strnlen(*text, UTF8_MAX_BYTES), &code);
    *text += length ? length : 1;
    return code;
}

int text_encode_utf8(uint32_t code, char bytes[UTF8_MAX_BYTES])
{
    static const uint8_t lead_bits[] = {0, 0, 0xc0, 0xe0, 0xf0};
    const int length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (int i = length - 1; i > 0; i--, code >>= 6)
        bytes[i] = (char)(0x80 | (code & 0x3f));
    bytes[0] = (char)(lead_bits[length] | code);
    return length;
}

/* The ranges are the C0 and C1 controls with DEL, the directional marks, the line and paragraph
 * separators with the bidirectional overrides, and the bidirectional isolates. */
bool text_is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || code == 0x200e || code == 0x200f ||
           (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

/* Digits count as letters. The test is only exact enough to tell words from text art. */
bool text_is_letter(uint32_t code)
{
    enum { LOWER_CASE_BIT = 0x20, FIRST_ACCENTED_LETTER = 0xc0 };
    const bool latin = (code | LOWER_CASE_BIT) >= 'a' && (code | LOWER_CASE_BIT) <= 'z';
    const bool symbol = (code >= 0x2000 && code < 0x2e80) || code >= 0x1f000; /* boxes, emoji */
    return latin || (code >= '0' && code <= '9') || (code >= FIRST_ACCENTED_LETTER && !symbol);
}

/* An artwork must give the same scene under LC_ALL=C, so widths come from a separate UTF-8 locale.
 * It is created once and never changes. */
static locale_t unicode_locale(void)
{
    static locale_t locale;
    if (!locale)
        locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (!locale)
        locale = newlocale(LC_CTYPE_MASK, "en_US.UTF-8", (locale_t)0);
    if (!locale)
        locale = LC_GLOBAL_LOCALE;
    return locale;
}

/* Returns the number of terminal columns that a character takes. */
int text_char_width(uint32_t code)
{
    if (text_is_control(code))
        return 0;
    if (code < 0x300) /* the first combining character */
        return 1;
    locale_t previous = uselocale(unicode_locale());
    const int width = wcwidth((wchar_t)code);
    uselocale(previous);
    return width < 0 ? 1 : width;
}

/* Copies as much as fits, with each control character or invalid byte written in hexadecimal. */
void text_sanitize(char *out, size_t size, const char *text)
{
    size_t used = 0;
    for (size_t remaining = strlen(text); remaining > 0;) {
        uint32_t code;
        const size_t length = (size_t)text_decode_utf8(text, remaining, &code);
        const bool safe = length > 0 && !text_is_control(code);
        const size_t consumed = safe ? length : 1, written = safe ? length : strlen("\\x00");
        if (used + written >= size)
            break;
        if (safe)
            memcpy(out + used, text, length);
        else
            (void)snprintf(out + used, size - used, "\\x%02x", (uint8_t)*text);
        used += written;
        text += consumed;
        remaining -= consumed;
    }
    out[used] = '\0';
}

void text_append(char *out, size_t size, const char *format, ...)
{
    const size_t used = strlen(out);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(out + used, size - used, format, arguments);
    va_end(arguments);
}
