/* ssh forwards TERM and often the locale, but not COLORTERM, so names have to tell what they can.
 */
#include "detect.h"

#include <ctype.h>
#include <langinfo.h>
#include <locale.h>
#include <string.h>
#include <strings.h>

static const char *value_of(Environment *environment, const char *name)
{
    const char *value = environment(name);
    return value ? value : "";
}

static bool is_set(Environment *environment, const char *name)
{
    return *value_of(environment, name) != '\0';
}

static bool term_starts(Environment *environment, const char *prefix)
{
    return strncmp(value_of(environment, "TERM"), prefix, strlen(prefix)) == 0;
}

static bool has_true_color(Environment *environment, int colors)
{
    static const char *const names[] = {"xterm-kitty", "xterm-ghostty", "foot",  "wezterm",
                                        "alacritty",   "contour",       "iterm2"};
    /* GNU screen passes COLORTERM on from the terminal outside it, but drops the colours. */
    if (is_set(environment, "STY") || colors < 8)
        return false;
    for (int i = 0; i < COUNT(names); i++)
        if (term_starts(environment, names[i]))
            return true;
    const char *colorterm = value_of(environment, "COLORTERM");
    return colors > 256 || strcasecmp(colorterm, "truecolor") == 0 ||
           strcasecmp(colorterm, "24bit") == 0;
}

Depth detect_depth(Environment *environment, int colors)
{
    if (is_set(environment, "NO_COLOR"))
        return DEPTH_MONO;
    if (has_true_color(environment, colors))
        return DEPTH_TRUE;
    return colors >= 256 ? DEPTH_256 : colors >= 16 ? DEPTH_16 : colors >= 8 ? DEPTH_8 : DEPTH_MONO;
}

static bool names_utf8(const char *locale)
{
    for (; *locale; locale++)
        if (strncasecmp(locale, "utf-8", 5) == 0 || strncasecmp(locale, "utf8", 4) == 0)
            return true;
    return false;
}

static bool try_locale(const char *name)
{
    return setlocale(LC_CTYPE, name) && names_utf8(nl_langinfo(CODESET));
}

Charset detect_charset(Environment *environment)
{
    const char *name = value_of(environment, is_set(environment, "LC_ALL")     ? "LC_ALL"
                                             : is_set(environment, "LC_CTYPE") ? "LC_CTYPE"
                                                                               : "LANG");
    const bool utf8 = (*name && try_locale(name)) ||
                      (names_utf8(name) && (try_locale("C.UTF-8") || try_locale("en_US.UTF-8")));
    if (!utf8 || term_starts(environment, "vt1") || term_starts(environment, "vt2") ||
        term_starts(environment, "vt5"))
        return CHARSET_ASCII;
    return term_starts(environment, "linux") ? CHARSET_CONSOLE : CHARSET_UNICODE;
}

bool detect_ssh(Environment *environment)
{
    return is_set(environment, "SSH_CONNECTION") || is_set(environment, "SSH_TTY");
}

bool detect_multiplexer(Environment *environment)
{
    return is_set(environment, "TMUX") || is_set(environment, "STY") ||
           is_set(environment, "ZELLIJ");
}

bool detect_takes_osc(Environment *environment)
{
    const char *term = value_of(environment, "TERM");
    const bool dec = strncmp(term, "vt", 2) == 0 && isdigit((unsigned char)term[2]);
    return !dec && !term_starts(environment, "linux") && !term_starts(environment, "ansi");
}
