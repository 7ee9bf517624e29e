/* Palettes: colour gradients, each with a version for every colour depth. A tone is a position
 * along the gradient. It runs from 0 to 1 elsewhere, and is scaled to 0..255 here. */
#ifndef SLOSH_RENDER_PALETTE_H
#define SLOSH_RENDER_PALETTE_H

#include "slosh/base/error.h"
#include "slosh/base/table.h"

#include <stdint.h>

enum { PALETTE_TONES = 256, PALETTE_MAX_STOPS = 16 };

/* With 16 colours, each of these is shown as exactly that colour of the terminal's theme. */
enum {
    THEME_RED = 0xcd0000,
    THEME_GREEN = 0x00cd00,
    THEME_YELLOW = 0xcdcd00,
    THEME_MAGENTA = 0xcd00cd,
    THEME_CYAN = 0x00cdcd,
    THEME_LIGHT_GREY = 0xcdcdcd,
    THEME_DARK_GREY = 0x7f7f7f,
    THEME_BRIGHT_RED = 0xff0000,
    THEME_BRIGHT_GREEN = 0x00ff00,
    THEME_BRIGHT_YELLOW = 0xffff00,
    THEME_BRIGHT_MAGENTA = 0xff00ff,
    THEME_WHITE = 0xffffff,
};

typedef struct {
    uint8_t tone;
    /* 0xRRGGBB or a colour index, depending on the list that holds the stop */
    uint32_t color;
} ColorStop;

/* Each list of stops runs from tone 0 to tone 255. `xterm256` and `ansi16` are optional. Without
 * them the colours nearest to `rgb` are used, and those tend to be olive or grey. */
typedef struct {
    const char *name;
    ColorStop rgb[PALETTE_MAX_STOPS];      /* 0xRRGGBB */
    ColorStop xterm256[PALETTE_MAX_STOPS]; /* indices of xterm's 256 colours */
    ColorStop ansi16[PALETTE_MAX_STOPS];   /* indices of the 16 colours of the terminal's theme */
    bool uses_theme_colors;                /* uses `ansi16` at every colour depth */
} Palette;

/* These palettes run from black to nearly white. */
extern const Palette palette_fire, palette_green, palette_blue, palette_violet, palette_ice,
    palette_gray;
/* This palette runs from navy through blue to nearly white. */
extern const Palette palette_ocean;
/* These palettes run from violet through blue and green to yellow. The rainbow goes on to red;
 * viridis rises evenly in lightness. */
extern const Palette palette_rainbow, palette_viridis;
/* This diverging palette is for signed values: cyan, blue, black in the middle, red, yellow. */
extern const Palette palette_diverging;

/* Returns the table of palettes that users can name and cycle through. */
Table palette_table(void);
/* Returns the palette in a row of palette_table(). */
const Palette *palette_at(int row);
/* Parses a palette's name, or a list of colours such as "#000,#f40,#ffff88". */
bool palette_parse(Palette *palette, const char *text, Error *error);

#endif
