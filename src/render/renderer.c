/* Creates a renderer, which owns the picture's memory, and starts each frame in a glyph style that
 * the terminal supports.
 *
 * A style that fits a block character to each cell draws on the tile raster, which has 8x8 pixels
 * for each. The other styles draw on a few coarse pixels for each cell. Braille and density may
 * have two more layers: the tile raster, for solid bodies only, and the background glow, a second
 * picture with one pixel for each cell that colours the cells' backgrounds.
 *
 * STYLE_HALF uses half blocks, and STYLE_COLUMNS blocks whose height is in eighths. A Charset says
 * which characters the terminal has: ASCII, then those of the Linux console (half blocks and
 * shades), then all of Unicode. `depth` is the terminal's colour depth. */
#include "renderer_state.h"

#include "picture_palette.h"

#include <string.h>

enum { MAX_COARSE_PIXELS_PER_CELL = 12, SCRATCH_FLOATS_PER_CELL = 2 };

static const struct {
    Size coarse_pixels; /* in one cell; unused by the styles that draw on the tile raster */
    Charset min_charset;
} styles[STYLE_COUNT] = {
    [STYLE_HALF] = {{1, 2}, CHARSET_CONSOLE},
    [STYLE_COLUMNS] = {{1, 8}, CHARSET_UNICODE},
    [STYLE_DENSITY] = {{1, 2}, CHARSET_CONSOLE},
    [STYLE_BRAILLE] = {{2, 4}, CHARSET_UNICODE},
    [STYLE_ASCII] = {{3, 4}, CHARSET_ASCII},
    [STYLE_BLOCKS] = {.min_charset = CHARSET_UNICODE},
    [STYLE_FINE] = {.min_charset = CHARSET_UNICODE},
};

static bool fits_block_shapes(Style style)
{
    return style == STYLE_BLOCKS || style == STYLE_FINE;
}

static Renderer *create(Arena *arena, Window window, Size pixels_per_cell)
{
    Renderer *renderer = ARENA_NEW(arena, Renderer, 1);
    if (!renderer)
        return NULL;
    const int cells = window.cells.w * window.cells.h,
              pixel_count = cells * MAX_COARSE_PIXELS_PER_CELL;
    renderer->picture.window = window;
    renderer->picture.coarse_pixels = ARENA_NEW(arena, Paint, pixel_count);
    renderer->picture.chars = ARENA_NEW(arena, PictureChar, cells); /* text over the pixels */
    renderer->picture.scratch_count = cells * SCRATCH_FLOATS_PER_CELL;
    renderer->picture.scratch = ARENA_NEW(arena, float, renderer->picture.scratch_count);
    renderer->background_glow.window = window;
    renderer->background_glow.coarse_pixels = ARENA_NEW(arena, Paint, cells);
    /* The background glow shares the picture's characters and its cached table of paints. */
    renderer->background_glow.chars = renderer->picture.chars;
    renderer->background_glow.row_has_chars = renderer->picture.row_has_chars =
        ARENA_NEW(arena, bool, window.cells.h);
    renderer->background_glow.cached_paint_table = renderer->picture.cached_paint_table =
        ARENA_NEW(arena, PaintTable, 1);
    renderer->pixels_per_cell = pixels_per_cell;
    renderer->tile_raster = raster_create(
        arena, (Size){window.cells.w, window.cells.h * pixels_per_cell.h / TILE_SIDE});
    renderer->shape_fits = ARENA_NEW(arena, ShapeFit, cells); /* each cell's last block shape */
    /* The quantizer turns paints into the terminal's colours, and its matcher finds the nearest
     * one. */
    matcher_init(&renderer->quantizer.matcher, arena);
    return arena->failed ? NULL : renderer;
}

/* SHAPE_SIDE and TILE_SIDE are both 8 pixels, so each cell has one tile. */
Renderer *renderer_create(Arena *arena, Window window)
{
    return create(arena, window, (Size){SHAPE_SIDE, SHAPE_SIDE});
}

/* For exporting an image. The styles made of characters are first encoded into scratch_cells, whose
 * characters are then drawn. */
Renderer *renderer_create_for_bitmap(Arena *arena, Window window)
{
    Renderer *renderer = create(arena, window, (Size){BITMAP_CELL_W, BITMAP_CELL_H});
    if (!renderer)
        return NULL;
    renderer->tile_raster.shades_every_pixel = true;
    renderer->scratch_cells = cells_create(arena, window.cells);
    return arena->failed ? NULL : renderer;
}

Rgb renderer_background(RenderOptions options)
{
    return options.background_fill == BACKGROUND_BLACK   ? 0x000000
           : options.background_fill == BACKGROUND_WHITE ? 0xffffff
                                                         : options.background;
}

Pen renderer_plain_pen(RenderOptions options)
{
    enum { ANSI_BRIGHT_WHITE = 15 };
    if (options.background_fill == BACKGROUND_TERMINAL || options.depth == DEPTH_MONO)
        return (Pen){0};
    const SgrColor black = SGR_INDEXED | (options.depth >= DEPTH_256 ? XTERM_BLACK : ANSI_BLACK);
    const SgrColor white = SGR_INDEXED | (options.depth >= DEPTH_256  ? XTERM_WHITE
                                          : options.depth == DEPTH_16 ? ANSI_BRIGHT_WHITE
                                                                      : ANSI_WHITE);
    return options.background_fill == BACKGROUND_BLACK
               ? (Pen){.fg = SGR_INDEXED | ANSI_WHITE, .bg = black}
               : (Pen){.fg = black, .bg = white};
}

/* Resolves conflicts among the options, and rebuilds the tables that depend on them. */
static void apply_options(Renderer *renderer, RenderOptions options, const Palette *palette)
{
    if ((palette->uses_theme_colors || options.uses_theme_colors) && options.depth > DEPTH_16)
        options.depth = DEPTH_16;
    if (options.limit_to_256_colors && options.depth > DEPTH_256)
        options.depth = DEPTH_256;
    /* Where block characters are two columns wide, coloured spaces replace them. Without colour
     * that is impossible, so ASCII is used. */
    if (options.has_wide_blocks && options.depth == DEPTH_MONO)
        options.charset = CHARSET_ASCII;
    options.background = renderer_background(options);
    /* The fitter picks each cell's block character. Sextants are 2x3 blocks, and seams are the gaps
     * that some fonts leave round a block. */
    fitter_configure(&renderer->fitter, options.has_sextants, options.has_block_seams);
    if (palette != renderer->palette || options.depth != renderer->options.depth ||
        options.background != renderer->options.background) {
        quantizer_configure(&renderer->quantizer, options.depth, options.background);
        picture_build_palette_tables(&renderer->picture, palette, options.depth,
                                     renderer->quantizer.light_background);
        picture_build_palette_tables(&renderer->background_glow, palette, options.depth,
                                     renderer->quantizer.light_background);
    }
    renderer->options = options;
    renderer->palette = palette;
}

static Picture *begin_picture(Picture *picture, Style style, Size pixels_per_cell, Box world,
                              Camera camera)
{
    const Size cells = picture->window.cells;
    picture->style = style;
    picture->size = (Size){cells.w * pixels_per_cell.w, cells.h * pixels_per_cell.h};
    picture->zoom = camera_zoom(camera);
    picture->viewport = (Viewport){world, camera_visible_box(camera, picture->window, world)};
    picture->legend = (Legend){0};
    picture->density_as_dots = false; /* a view may ask for dots in STYLE_DENSITY */
    picture->style_fills_areas =
        style == STYLE_HALF || style == STYLE_COLUMNS || fits_block_shapes(style);
    picture->style_draws_outlines = style == STYLE_ASCII;
    picture->has_thin_lines = style == STYLE_BRAILLE;
    if (!picture->tile_raster)
        memset(picture->coarse_pixels, 0,
               sizeof(Paint) * (size_t)picture->size.w * (size_t)picture->size.h);
    return picture;
}

static Style nearest_style(Style style, RenderOptions options)
{
    if (styles[style].min_charset > options.charset)
        return options.charset == CHARSET_ASCII ? STYLE_ASCII : STYLE_HALF;
    if (fits_block_shapes(style) && options.has_wide_blocks)
        return STYLE_HALF;
    return style == STYLE_FINE && !options.has_sextants ? STYLE_BLOCKS : style;
}

/* Only a renderer for exported images shades every pixel. */
static bool is_for_bitmap(const Renderer *renderer)
{
    return renderer->tile_raster.shades_every_pixel;
}

/* An exported image uses the tile raster in every style except density and ASCII, whose characters
 * are the point of the style. */
static bool uses_tile_raster(const Renderer *renderer, Style style)
{
    return is_for_bitmap(renderer) ? style != STYLE_DENSITY && style != STYLE_ASCII
                                   : fits_block_shapes(style);
}

static void clear_chars(Picture *picture)
{
    const Size cells = picture->window.cells;
    for (int y = 0; y < cells.h; y++) {
        if (picture->row_has_chars[y])
            memset(&picture->chars[y * cells.w], 0, sizeof(PictureChar) * (size_t)cells.w);
        picture->row_has_chars[y] = false;
    }
}

Picture *renderer_begin(Renderer *renderer, RenderOptions options, Style style,
                        const Palette *palette, Box world)
{
    /* STYLE_BLOCKS is STYLE_FINE without the sextants and the wedges (blocks with a slanted edge).
     * has_sextants stands for both. */
    options.has_sextants &= style != STYLE_BLOCKS;
    apply_options(renderer, options, palette);
    options = renderer->options;
    style = nearest_style(style, options);
    Picture *picture = &renderer->picture;
    picture->tile_raster = uses_tile_raster(renderer, style) ? &renderer->tile_raster : NULL;
    begin_picture(picture, style,
                  picture->tile_raster ? renderer->pixels_per_cell : styles[style].coarse_pixels,
                  world, options.camera);
    clear_chars(picture);
    picture->slow_link = renderer->background_glow.slow_link = options.slow_link;
    picture->allows_unicode =
        options.charset == CHARSET_UNICODE && !options.has_wide_blocks && style != STYLE_ASCII;
    const bool is_braille_or_density = style == STYLE_BRAILLE || style == STYLE_DENSITY;
    const bool has_solids_raster = is_braille_or_density && picture->allows_unicode &&
                                   options.depth != DEPTH_MONO && !is_for_bitmap(renderer);
    picture->solids_tile_raster = has_solids_raster ? &renderer->tile_raster : NULL;
    if (picture->tile_raster || picture->solids_tile_raster)
        raster_begin(&renderer->tile_raster, options.depth == DEPTH_MONO);
    const bool has_background_glow = is_braille_or_density && options.depth >= DEPTH_256;
    picture->background_glow = has_background_glow
                                   ? begin_picture(&renderer->background_glow, STYLE_HALF,
                                                   (Size){1, 1}, world, options.camera)
                                   : NULL;
    picture_select_pane(picture, 0, 1);
    return picture;
}

/* The user's palette "terminal" does not replace the view's. It asks for the view's palette in the
 * 16 colours of the terminal's theme. */
const Palette *renderer_choose_palette(RenderOptions *options, const Palette *user_palette,
                                       const Palette *view_palette)
{
    options->uses_theme_colors = user_palette && user_palette->uses_theme_colors;
    return user_palette && !user_palette->uses_theme_colors ? user_palette : view_palette;
}

/* Returns the terminal's nearest colour to a paint as it looks over the background, so that the
 * interface can match the picture. */
SgrColor renderer_nearest_color(Renderer *renderer, Paint paint)
{
    return quantizer_nearest(&renderer->quantizer,
                             quantizer_composite_paint(&renderer->quantizer, paint));
}
