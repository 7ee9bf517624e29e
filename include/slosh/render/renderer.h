/* The renderer provides a Picture for each frame, and turns it into the Cells that show it best on
 * a given terminal. */
#ifndef SLOSH_RENDER_RENDERER_H
#define SLOSH_RENDER_RENDERER_H

#include "slosh/render/bitmap.h"
#include "slosh/render/picture.h"

typedef enum {
    CHARSET_ASCII,
    CHARSET_CONSOLE, /* half blocks and shades, but no eighths or braille */
    CHARSET_UNICODE,
} Charset;

/* The colour of empty cells: the terminal's own background, or one that is painted over it. */
typedef enum { BACKGROUND_TERMINAL, BACKGROUND_BLACK, BACKGROUND_WHITE } BackgroundFill;

/* What the terminal and the link to it can do, and how the user wants pictures shown. */
typedef struct {
    ColorDepth depth;
    Charset charset;
    Rgb background; /* the terminal's background colour */
    BackgroundFill background_fill;
    bool slow_link;           /* the link is too slow for much detail, so views should draw less */
    bool limit_to_256_colors; /* the link is too slow for 24-bit colour */
    /* Characters of ambiguous width, which include most blocks, take two columns. */
    bool has_wide_blocks;
    bool uses_theme_colors; /* use only the 16 colours of the terminal's theme */
    bool has_sextants;      /* the terminal has the 2x3 and diagonal block characters */
    /* Block characters come from a font, and may not fill the cell. The gap shows as a line (a
     * seam). */
    bool has_block_seams;
    /* The terminal recolours characters other than blocks to reach a contrast of 4.5:1. */
    bool enforces_contrast;
    bool is_still; /* nothing is moving, so earlier frames must not affect this one */
    Camera camera; /* the user's zoom and pan */
} RenderOptions;

typedef struct Renderer Renderer;

/* Returns the colour that empty cells have. */
Rgb renderer_background(RenderOptions options);
/* Returns the colours of plain text on that background. Both are SGR_DEFAULT unless it is painted.
 */
Pen renderer_plain_pen(RenderOptions options);

/* Returns NULL if the arena fails. */
Renderer *renderer_create(Arena *arena, Window window);
/* Creates a renderer for renderer_to_pixels. Its pictures have one pixel for each pixel of an
 * exported image. */
Renderer *renderer_create_for_bitmap(Arena *arena, Window window);
/* Returns the palette to pass to renderer_begin: the user's if it is not NULL, or else the view's.
 * The palette named "terminal" stands for the colours of the terminal's theme. If the user chose
 * that one, this returns the view's, and sets options->uses_theme_colors. */
const Palette *renderer_choose_palette(RenderOptions *options, const Palette *user_palette,
                                       const Palette *view_palette);
/* Starts a frame. Returns an empty picture of `world`, in the nearest glyph style to `style` that
 * the terminal supports. */
Picture *renderer_begin(Renderer *renderer, RenderOptions options, Style style,
                        const Palette *palette, Box world);
/* Converts the picture into the top rows of `cells`. An opacity under 1 fades it. */
void renderer_to_cells(Renderer *renderer, float opacity, Cells cells);
/* Converts the picture into a bitmap. The renderer must come from renderer_create_for_bitmap. */
void renderer_to_pixels(Renderer *renderer, float opacity, Bitmap bitmap);
/* A colour bar has a row each for its title, its colours and its numbers. */
enum { COLOR_BAR_ROWS = 3 };
/* Draws the picture's colour scale on a bitmap of COLOR_BAR_ROWS rows of cells. The bitmap is left
 * empty if the picture has no scale. */
void renderer_draw_color_bar(const Renderer *renderer, Bitmap bitmap);
/* Returns the terminal's nearest colour to a paint, so that the interface can match the picture. */
SgrColor renderer_nearest_color(Renderer *renderer, Paint paint);

#endif
