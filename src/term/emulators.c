/* xterm, VTE, kitty, Alacritty, PuTTY, tmux, screen and mosh have been run. The other rows are from
 * each terminal's source or documentation. The first row that fits is taken. */
#include "emulators.h"

#include "slosh/table.h"

#include <string.h>

enum { ANY = 9999999, CAN_ALL = CAN_RGB | CAN_BLOCKS | CAN_SEXTANTS };

static const TerminalKind kinds[] = {
    {"tmux", IS_TMUX, .least = {84, 0, 0}, .most = {84, ANY, ANY}},
    {"GNU screen", IS_SCREEN | PRINTS_QUERIES, .least = {83, 0, 0}, .most = {83, ANY, ANY}},
    {"macOS Terminal", PRINTS_QUERIES, .least = {1, 95, 0}, .most = {1, 95, 0}},
    {"PuTTY", CAN_RGB | PRINTS_QUERIES, .least = {0, 136, 0}, .most = {0, 136, 0}},
    {"mosh", NEEDS_VERSION, .least = {1, 10, 0}, .most = {1, 10, 0}},
    {"Windows Terminal", CAN_RGB | CAN_BLOCKS, .least = {0, 10, 1}, .most = {0, 10, 1}},
    {"xterm.js",
     CAN_RGB | CAN_BLOCKS | LIFTS_CONTRAST,
     .version = "xterm.js",
     {0, 276, 0},
     {0, 276, 0}},
    {"Alacritty", CAN_RGB | CAN_BLOCKS, "alacritty", .least = {0, 500, 1}, .most = {0, ANY, 1}},
    {"kitty", CAN_ALL, "xterm-kitty", "kitty", {1, 4000, 1}, {1, 4000, ANY}},
    {"VTE", CAN_ALL, .version = "VTE", {61, 6000, 1}, {65, ANY, 1}},
    {"VTE", CAN_RGB | CAN_BLOCKS, .least = {65, 3600, 1}, .most = {65, 5999, 1}},
    {"VTE", CAN_RGB | CAN_BLOCKS, .least = {1, 3600, 0}, .most = {1, 5999, 0}},
    {"xterm", CAN_RGB, .least = {41, 331, 0}, .most = {41, 999, 0}},
    {"mintty", CAN_RGB, "mintty", "mintty", {77, 20001, 0}, {77, ANY, ANY}},
    {"foot", CAN_ALL, "foot", "foot"},
    {"WezTerm", CAN_ALL, "wezterm", "WezTerm"},
    {"Ghostty", CAN_ALL, "xterm-ghostty", "ghostty"},
    {"iTerm2", CAN_ALL, "iterm2", "iTerm2"},
    {"Konsole", CAN_ALL, .version = "Konsole"},
    {"Contour", CAN_RGB | CAN_BLOCKS, "contour", "contour"},
};

static bool starts(const char *text, const char *prefix)
{
    return prefix && strncmp(text, prefix, strlen(prefix)) == 0;
}

const TerminalKind *emulators_by_term(const char *term)
{
    for (int i = 0; i < COUNT(kinds); i++)
        if (starts(term, kinds[i].term))
            return &kinds[i];
    return NULL;
}

const TerminalKind *emulators_by_version(const char *version)
{
    for (int i = 0; i < COUNT(kinds); i++)
        if (starts(version, kinds[i].version))
            return &kinds[i];
    return NULL;
}

static bool is_at_most(Identity a, Identity b)
{
    return a.type <= b.type && a.version <= b.version && a.cartridge <= b.cartridge;
}

const TerminalKind *emulators_by_identity(Identity identity)
{
    for (int i = 0; i < COUNT(kinds); i++)
        if (kinds[i].most.version > 0 && is_at_most(kinds[i].least, identity) &&
            is_at_most(identity, kinds[i].most))
            return &kinds[i];
    return NULL;
}
