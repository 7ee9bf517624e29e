/* Converts a finished picture into character cells, a row at a time. Its layers are, from the back:
 *
 *   the background glow, one pixel for each cell, which only some glyph styles have;
 *   the pixels, either a tile of 8x8 for each cell or a few coarse ones (a Patch);
 *   solid bodies, which some styles with coarse pixels draw on tiles of their own;
 *   characters: text, labels, and symbols that stand for small objects.
 *
 * The colours are then adjusted for the terminal, whose nearest colour the Quantizer finds.
 * Here `y` counts rows of cells from the bottom, and `row` counts them from the top.
 *
 * A cell's kind tells rate control, which fits a frame into the link's bytes, how loosely it may
 * send the cell. A CELL_COLOR_AREA may become any block character. Its ideal_ members hold the
 * shape that it should show, with one colour inside the shape and another outside. A
 * CELL_SHAPE_GLYPH may be out of date, a CELL_LETTER only in its colour, and CELL_UI_TEXT is always
 * exact. */
#include "renderer_state.h"

#include "encode.h"
#include "slosh/base/text.h"

#include <string.h>

/* A symbol is dropped if its cell's two colours differ by more than this in any channel, out of
 * 255, since it would hide an edge. */
enum { MAX_EDGE_UNDER_SYMBOL = 48 };
/* A solid body that covers less of a cell than this, out of 255, leaves its character in place. */
enum { MIN_SOLID_COVERAGE = 20 };

/* These are WCAG contrast ratios. */
static const float TEXT_CONTRAST = 4.5f;         /* for labels; some terminals enforce it */
static const float GLYPH_CONTRAST = 3;           /* for other characters on a light background */
static const float FAINT_SYMBOL_CONTRAST = 2.2f; /* a symbol with less is meant to be faint */

static const float GLOW_OPACITY_ON_LIGHT = 0.4f;

/* Each of these turns one cell's coarse pixels into a character and its colours. */
static Cell (*const encoders[])(Quantizer *quantizer, Patch patch) = {
    [STYLE_HALF] = encode_half_blocks, [STYLE_COLUMNS] = encode_eighth_blocks,
    [STYLE_DENSITY] = encode_density,  [STYLE_BRAILLE] = encode_braille,
    [STYLE_ASCII] = encode_ascii,
};

void renderer_fade(Picture *picture, float opacity)
{
    const Size cells = picture->window.cells;
    for (int i = 0; picture->background_glow && i < cells.w * cells.h; i++)
        picture->background_glow->coarse_pixels[i] =
            paint_fade(picture->background_glow->coarse_pixels[i], opacity);
    if (picture->tile_raster || picture->solids_tile_raster)
        raster_fade(picture->tile_raster ? picture->tile_raster : picture->solids_tile_raster,
                    opacity);
    for (int i = 0; !picture->tile_raster && i < picture->size.w * picture->size.h; i++)
        picture->coarse_pixels[i] = paint_fade(picture->coarse_pixels[i], opacity);
    for (int i = 0; i < cells.w * cells.h; i++)
        picture->chars[i].paint = paint_fade(picture->chars[i].paint, opacity);
}

static bool is_empty(Patch patch)
{
    float coverage = 0;
    for (int y = 0; y < patch.size.h; y++)
        for (int x = 0; x < patch.size.w; x++)
            coverage += patch_pixel(patch, x, y).alpha;
    return coverage == 0;
}

/* Returns whether the cell shows a theme colour at half or three quarters of its strength. A symbol
 * there would need the full colour behind it, and would show as a bright box. */
static bool is_shadow(const Quantizer *quantizer, const Cell *cell)
{
    return quantizer->depth < DEPTH_256 && glyph_is_shade(cell->code) &&
           glyph_shade_quarters(cell->code) > 1 &&
           (cell->pen.bg == SGR_DEFAULT || cell->pen.bg == (SGR_INDEXED | ANSI_BLACK));
}

static void put_char(Renderer *renderer, Cells cells, int col, int row, PictureChar character)
{
    Quantizer *quantizer = &renderer->quantizer;
    Cell *cell = &cells_row(cells, row)[col];
    Pen pen = {.bg = cell->pen.bg};
    const bool is_block = cell->kind == CELL_COLOR_AREA;
    if (character.kind == PICTURE_CHAR_SYMBOL && is_block &&
        rgb_max_difference(cell->ideal_inside, cell->ideal_outside) > MAX_EDGE_UNDER_SYMBOL)
        return;
    if (character.kind == PICTURE_CHAR_SYMBOL && is_block && is_shadow(quantizer, cell))
        return;
    if (character.kind == PICTURE_CHAR_LABEL)
        pen.bg = SGR_DEFAULT;
    else if (is_block)
        pen.bg = quantizer_nearest(
            quantizer,
            block_shape_mean_color(cell->ideal_shape, cell->ideal_inside, cell->ideal_outside));
    pen.fg = pen.bg == SGR_DEFAULT ? quantizer_glyph_color(quantizer, character.paint)
                                   : quantizer_glyph_color_over(quantizer, character.paint, pen.bg);
    const Rgb background = color_from_sgr(pen.bg, renderer->options.background);
    /* A terminal that enforces contrast recolours any character that is hard to read. It would make
     * a faint symbol conspicuous, so the symbol is dropped. */
    if (character.kind == PICTURE_CHAR_SYMBOL && renderer->options.enforces_contrast &&
        pen.bg != SGR_DEFAULT &&
        color_contrast(color_from_sgr(pen.fg, background), background) < FAINT_SYMBOL_CONTRAST)
        return;
    if (character.kind == PICTURE_CHAR_LABEL)
        pen.fg = quantizer_ensure_contrast(quantizer, pen.fg, background, TEXT_CONTRAST);
    const bool unicode =
        renderer->options.charset != CHARSET_ASCII && renderer->picture.style != STYLE_ASCII;
    /* On a terminal whose block characters are two columns wide, any other non-ASCII character may
     * be wide too. */
    const bool width_is_known =
        !renderer->options.has_wide_blocks || text_char_width(character.code) == 2;
    const bool is_showable = character.code < 0x80 || (unicode && width_is_known);
    const uint32_t code = is_showable ? character.code : '?';
    /* A wide character stays CELL_UI_TEXT, so that both of its halves are always sent. */
    const int columns = cells_put_char(cells, col, row, code, pen);
    if (columns == 1)
        cell->kind = character.kind == PICTURE_CHAR_SYMBOL ? CELL_SHAPE_GLYPH : CELL_LETTER;
    if (unicode && cell->code == character.code && !renderer->options.has_wide_blocks)
        memcpy(cell->accents, character.accents, sizeof cell->accents);
}

static void replace_default_colors(Cell *cell, Pen plain)
{
    if (cell->pen.bg == SGR_DEFAULT)
        cell->pen.bg = plain.bg;
    if (cell->pen.fg == SGR_DEFAULT && cell->code != ' ')
        cell->pen.fg = plain.fg;
}

/* On a light background the characters are dark, so the glow has to stay pale. */
static Paint background_glow_at(const Renderer *renderer, int col, int y)
{
    const Picture *glow = renderer->picture.background_glow;
    if (!glow)
        return (Paint){0};
    return paint_fade(glow->coarse_pixels[y * glow->size.w + col],
                      renderer->quantizer.light_background ? GLOW_OPACITY_ON_LIGHT : 1);
}

/* The glow replaces the terminal's default background in a cell. */
static void put_background_glow(Quantizer *quantizer, Paint paint, Cell *cell)
{
    const Rgb glow = quantizer_composite_paint(quantizer, paint);
    if (cell->pen.bg != SGR_DEFAULT || glow == quantizer->background_rgb)
        return;
    cell->pen.bg = quantizer_nearest(quantizer, glow);
    cell->ideal_inside =
        cell->ideal_inside == quantizer->background_rgb ? glow : cell->ideal_inside;
    cell->ideal_outside =
        cell->ideal_outside == quantizer->background_rgb ? glow : cell->ideal_outside;
}

/* This is for terminals whose block characters are two columns wide. The cell shows its mean colour
 * as a background. It becomes a CELL_SHAPE_GLYPH, since rate control may replace a CELL_COLOR_AREA
 * with any block character. */
static void replace_block_with_space(Quantizer *quantizer, Patch patch, Cell *cell)
{
    if (glyph_is_block(cell->code)) {
        const Rgb mean = quantizer_composite_paint(quantizer, patch_mean(patch, 0, patch.size.h));
        *cell = (Cell){.code = ' ', .pen.bg = quantizer_nearest(quantizer, mean)};
    }
    cell->kind = CELL_SHAPE_GLYPH;
}

static Cell blank_cell(const Renderer *renderer)
{
    const Rgb background = renderer->quantizer.background_rgb;
    const bool is_block =
        renderer->picture.style_fills_areas && renderer->options.depth != DEPTH_MONO;
    return (Cell){.code = ' ',
                  .kind = is_block ? CELL_COLOR_AREA : CELL_SHAPE_GLYPH,
                  .ideal_shape = SHAPE_FLAT,
                  .ideal_inside = background,
                  .ideal_outside = background};
}

static void encode_coarse_row(Renderer *renderer, int y, Cell *line)
{
    const Picture *picture = &renderer->picture;
    const Size size = picture->window.cells,
               pixels_per_cell = {picture->size.w / size.w, picture->size.h / size.h};
    const Cell blank = blank_cell(renderer);
    Patch patch = {&picture->coarse_pixels[y * pixels_per_cell.h * picture->size.w],
                   picture->size.w, pixels_per_cell};
    for (int col = 0; col < size.w; col++, patch.first += pixels_per_cell.w) {
        line[col] = is_empty(patch) ? blank : encoders[picture->style](&renderer->quantizer, patch);
        if (picture->density_as_dots && picture->allows_unicode && picture->style == STYLE_DENSITY)
            line[col].code = encode_density_as_dot(line[col].code);
        if (renderer->options.has_wide_blocks)
            replace_block_with_space(&renderer->quantizer, patch, &line[col]);
        if (picture->background_glow)
            put_background_glow(&renderer->quantizer, background_glow_at(renderer, col, y),
                                &line[col]);
    }
}

/* Fits a block character's shape to each tile in a row. The fitter prefers the last frame's shapes,
 * to avoid flicker. A still picture cannot flicker and should get the best shapes, so the last
 * frame's are forgotten first. */
static const ShapeFit *update_row_fits(Renderer *renderer, int y)
{
    const int width = renderer->picture.window.cells.w;
    ShapeFit *fits = &renderer->shape_fits[y * width];
    if (renderer->options.is_still)
        memset(fits, 0, sizeof *fits * (size_t)width);
    fitter_fit_row(&renderer->fitter, &renderer->tile_raster, y, fits);
    return fits;
}

static void encode_tile_row(Renderer *renderer, int y, Cell *line)
{
    const Cell blank = blank_cell(renderer);
    const ShapeFit *fits = update_row_fits(renderer, y);
    for (int col = 0; col < renderer->picture.window.cells.w; col++) {
        const bool is_painted = (fits[col].inside | fits[col].outside) != 0;
        /* has_block_seams says that the font's block characters may not fill their cells. */
        line[col] = is_painted ? encode_fitted_shape(&renderer->quantizer, fits[col],
                                                     renderer->options.has_block_seams)
                               : blank;
    }
}

static void overlay_solids(Renderer *renderer, int y, Cell *line)
{
    const int width = renderer->picture.window.cells.w;
    if (raster_is_blank(&renderer->tile_raster,
                        (CellRange){0, y * TILE_SIDE, width * TILE_SIDE, (y + 1) * TILE_SIDE}))
        return;
    const ShapeFit *fits = update_row_fits(renderer, y);
    for (int col = 0; col < width; col++) {
        ShapeFit fit = fits[col];
        /* An alpha can be mixed as if it were a colour with only a blue channel. */
        const Rgb mean_alpha = block_shape_mean_color(fit.shape, (Rgb)pixel_alpha(fit.inside),
                                                      (Rgb)pixel_alpha(fit.outside));
        /* If the cell already has a block character, that is the coarse version of the same body,
         * so any coverage replaces it. */
        if (mean_alpha < (glyph_is_block(line[col].code) ? 1 : MIN_SOLID_COVERAGE))
            continue;
        const Pixel glow = pixel_from_paint(background_glow_at(renderer, col, y), /* mono */ false);
        fit.inside = pixel_over(fit.inside, glow);
        fit.outside = pixel_over(fit.outside, glow);
        line[col] =
            encode_fitted_shape(&renderer->quantizer, fit, renderer->options.has_block_seams);
    }
}

/* Raises the contrast of characters other than blocks. On a light background they would be too
 * faint. A terminal that enforces contrast would move them towards grey, and raising it here first
 * keeps their hue. */
static void raise_glyph_contrast(Renderer *renderer, Cell *line, int width)
{
    const RenderOptions options = renderer->options;
    for (Cell *cell = line; cell < line + width; cell++) {
        const bool on_area = cell->pen.bg != SGR_DEFAULT && renderer->picture.style_fills_areas;
        if (cell->kind != CELL_COLOR_AREA && !glyph_is_block(cell->code) &&
            (options.enforces_contrast || !on_area))
            cell->pen.fg = quantizer_ensure_contrast(
                &renderer->quantizer, cell->pen.fg,
                color_from_sgr(cell->pen.bg, options.background),
                options.enforces_contrast ? TEXT_CONTRAST : GLYPH_CONTRAST);
    }
}

static void convert_row(Renderer *renderer, Cells cells, int row)
{
    const Picture *picture = &renderer->picture;
    const Size size = picture->window.cells;
    const int y = size.h - 1 - row;
    Cell *line = cells_row(cells, row);
    (picture->tile_raster ? encode_tile_row : encode_coarse_row)(renderer, y, line);
    if (picture->solids_tile_raster)
        overlay_solids(renderer, y, line);
    for (int col = 0; col < size.w && picture->row_has_chars[y]; col++)
        if (picture_char_is_visible(picture->chars[y * size.w + col]))
            put_char(renderer, cells, col, row, picture->chars[y * size.w + col]);
    if (renderer->options.enforces_contrast || renderer->quantizer.light_background)
        raise_glyph_contrast(renderer, line, size.w);
    const Pen plain = renderer_plain_pen(renderer->options);
    for (int col = 0; col < size.w && plain.bg != SGR_DEFAULT; col++)
        replace_default_colors(&line[col], plain);
}

void renderer_to_cells(Renderer *renderer, float opacity, Cells cells)
{
    if (opacity < 1)
        renderer_fade(&renderer->picture, opacity);
    for (int row = 0; row < renderer->picture.window.cells.h; row++)
        convert_row(renderer, cells, row);
}
