/* Turns one character cell's pixels into a character and two colours, for the glyph styles that
 * fill the screen with colour: `half` (half blocks), `columns` (lower blocks, in eighths of a
 * cell), and `blocks` and `fine` (fitted shapes). A Patch is the cell's pixels, with y up. A
 * ShapeFit is the block character's shape that suits the cell best, with the mean colours inside
 * and outside it.
 *
 * Where a cell is nearly one colour and the terminal lacks that colour, a shade character mixes it
 * from two that the terminal has. On a slow link a CELL_COLOR_AREA may be replaced by another block
 * that looks similar. Without colour only the character carries the picture, so such a cell is a
 * CELL_SHAPE_GLYPH. The Quantizer chooses among the terminal's colours, and an SgrColor is one of
 * them. SGR_DEFAULT as a background is the terminal's own. A shape's inverse_code is the character
 * that fills the rest of the cell, or 0 if there is none. */
#include "encode.h"

/* A cell whose two colours differ by at most this in every channel, out of 255, is shown as one
 * mix. ANSI means a terminal with 8 or 16 colours. */
static const int MAX_MIX_DIFFERENCE_256 = 26, MAX_MIX_DIFFERENCE_ANSI = 60;
/* The smallest paint_difference, which runs from 0 to 5, that counts as an edge within a cell. */
static const float MIN_EDGE_STEP = 0.25f;
/* Without colour, a block marks an edge if one side's density is under MONO_EMPTY_DENSITY and the
 * other's is over MONO_FILLED_DENSITY. */
static const float MONO_EMPTY_DENSITY = 0.08f, MONO_FILLED_DENSITY = 0.45f;
/* A space, the three shade characters and the full block cover 0 to 4 quarters of a cell. A density
 * gets (int)(density * SHADE_SCALE + SHADE_OFFSET) quarters. The offset is over a half, so that
 * faint paint shows. */
static const float SHADE_SCALE = 3.9f, SHADE_OFFSET = 0.7f;

enum { HALF_IN_EIGHTHS = 4, NO_EDGE = 0 };

/* Records in the cell what it would show on a terminal with unlimited colours. On a slow link,
 * cheaper cells are judged against that. */
static Cell with_ideal_content(Cell cell, int shape, Rgb inside, Rgb outside)
{
    cell.ideal_shape = shape;
    cell.ideal_inside = inside;
    cell.ideal_outside = outside;
    return cell;
}

static Cell block_cell(uint32_t code, SgrColor fg, SgrColor bg)
{
    return (Cell){.code = code, .pen = {.fg = fg, .bg = bg}, .kind = CELL_COLOR_AREA};
}

/* Returns a cell that is split `eighths` from its bottom. The terminal's default background cannot
 * be a foreground, so if it is the lower colour, the split is rounded to an upper half block or to
 * one colour. Splits at 2 and 6 eighths are ties, which may go either way. */
static Cell split_cell(SgrColor above, SgrColor below, int eighths)
{
    if (above == below)
        return block_cell(' ', SGR_DEFAULT, below);
    if (below != SGR_DEFAULT)
        return block_cell(CODEPOINT_EIGHTHS_BASE + (uint32_t)eighths, below, above);
    if (eighths <= 2)
        return block_cell(' ', SGR_DEFAULT, above);
    return eighths <= 6 ? block_cell(CODEPOINT_UPPER_HALF, above, below)
                        : block_cell(' ', SGR_DEFAULT, below);
}

static Cell shade_mix_cell(ColorMatcher *matcher, Rgb rgb)
{
    const ColorMatch match = matcher_lookup(matcher, rgb);
    if (match.shade_quarters == 0)
        return block_cell(' ', SGR_DEFAULT, matcher->colors[match.shade_bg]);
    return block_cell(CODEPOINT_SHADE_BASE + match.shade_quarters, matcher->colors[match.shade_fg],
                      matcher->colors[match.shade_bg]);
}

/* Returns whether a cell's two colours are better shown as one mix than with an edge between them.
 */
static inline bool should_mix(Quantizer *quantizer, Rgb a, Rgb b)
{
    if (quantizer->depth == DEPTH_TRUECOLOR)
        return false;
    const int difference = rgb_max_difference(a, b);
    if (quantizer->depth == DEPTH_256)
        return difference <= MAX_MIX_DIFFERENCE_256;
    const ColorMatch x = matcher_lookup(&quantizer->matcher, a),
                     y = matcher_lookup(&quantizer->matcher, b);
    /* An edge with the same colour on both sides would not show. */
    if (x.nearest == y.nearest)
        return x.shade_quarters > 0 && y.shade_quarters > 0;
    /* An edge between two plain colours is exact. */
    return x.shade_quarters + y.shade_quarters > 0 && difference <= MAX_MIX_DIFFERENCE_ANSI;
}

static uint32_t shade_for_density(float density)
{
    static const uint32_t shades[] = {' ', CODEPOINT_SHADE_BASE + 1, CODEPOINT_SHADE_BASE + 2,
                                      CODEPOINT_SHADE_BASE + 3, CODEPOINT_FULL_BLOCK};
    return shades[(int)(saturate(density) * SHADE_SCALE + SHADE_OFFSET)];
}

/* Without colour, shade characters show the density, and blocks show the edges. */
static Cell mono_cell(Paint above, Paint below, int eighths)
{
    uint32_t code = shade_for_density(lerp(above.density, below.density, eighths / 8.0f));
    if (above.density < MONO_EMPTY_DENSITY && below.density > MONO_FILLED_DENSITY)
        code = CODEPOINT_EIGHTHS_BASE + (uint32_t)eighths;
    if (below.density < MONO_EMPTY_DENSITY && above.density > MONO_FILLED_DENSITY)
        code = CODEPOINT_UPPER_HALF;
    return (Cell){.code = code, .kind = CELL_SHAPE_GLYPH};
}

Cell encode_half_blocks(Quantizer *quantizer, Patch patch)
{
    const int middle = patch.size.h / 2;
    const Paint above = patch_mean(patch, middle, patch.size.h);
    const Paint below = patch_mean(patch, 0, middle);
    if (quantizer->depth == DEPTH_MONO)
        return mono_cell(above, below, HALF_IN_EIGHTHS);
    const Rgb upper = quantizer_composite_paint(quantizer, above),
              lower = quantizer_composite_paint(quantizer, below);
    Cell cell = should_mix(quantizer, upper, lower)
                    ? shade_mix_cell(&quantizer->matcher, rgb_mean(upper, lower))
                    : split_cell(quantizer_nearest(quantizer, upper),
                                 quantizer_nearest(quantizer, lower), HALF_IN_EIGHTHS);
    return with_ideal_content(cell, SHAPE_LOWER_HALF, lower, upper);
}

/* Returns the height in eighths of the cell's sharpest edge, or NO_EDGE. An antialiased edge is two
 * pixels wide, so each height is scored by the sum of two differences: between the pixels that meet
 * there, and between the next pixels out. */
static int find_edge(Patch patch)
{
    float total_change = 0;
    for (int y = 1; y < 8; y++)
        total_change += paint_difference(patch_pixel(patch, 0, y - 1), patch_pixel(patch, 0, y));
    if (total_change <= MIN_EDGE_STEP)
        return NO_EDGE;
    int edge = NO_EDGE;
    float max_step = 2 * MIN_EDGE_STEP;
    for (int y = 1; y < 8; y++) {
        const float difference =
            paint_difference(patch_pixel(patch, 0, y - 1), patch_pixel(patch, 0, y)) +
            paint_difference(patch_pixel(patch, 0, max_int(y - 2, 0)),
                             patch_pixel(patch, 0, min_int(y + 1, 7)));
        if (difference > max_step) {
            max_step = difference;
            edge = y;
        }
    }
    return edge;
}

/* Many fonts stop a lower block short of the cell's bottom, where the colour above then shows as a
 * line (a seam). So between very different colours, the split is rounded to an upper half block or
 * to one colour. */
static Cell seamless_split_cell(Quantizer *quantizer, Rgb above, Rgb below, int eighths)
{
    const SgrColor upper = quantizer_nearest(quantizer, above),
                   lower = quantizer_nearest(quantizer, below);
    if (upper == lower || upper == SGR_DEFAULT || lower == SGR_DEFAULT ||
        rgb_max_difference(color_from_sgr(upper, /* fallback */ above),
                           color_from_sgr(lower, /* fallback */ below)) <= MAX_SEAMLESS_DIFFERENCE)
        return split_cell(upper, lower, eighths);
    if (eighths < 2 || eighths > 6)
        return block_cell(' ', SGR_DEFAULT, eighths < 2 ? upper : lower);
    return block_cell(CODEPOINT_UPPER_HALF, upper, lower);
}

static Rgb color_of_rows(const Quantizer *quantizer, Patch patch, int y0, int y1)
{
    return quantizer_composite_paint(quantizer, patch_mean(patch, y0, y1));
}

static inline Rgb color_of_row(const Quantizer *quantizer, Patch patch, int y)
{
    return quantizer_composite_paint(quantizer, patch_pixel(patch, 0, y));
}

/* Encodes a cell with no edge in the style `columns`, at 256 colours. Unlike the other styles, it
 * shows a gradient as flat bands and not as grainy mixes, since the steps between the 256 colours
 * are small. The cell is split at the eighth where the band changes. */
static Cell banded_cell(Quantizer *quantizer, Patch patch)
{
    const Rgb lower = color_of_row(quantizer, patch, 0), upper = color_of_row(quantizer, patch, 7);
    const SgrColor bottom_color = quantizer_nearest(quantizer, lower);
    Cell cell = block_cell(' ', SGR_DEFAULT, bottom_color);
    if (quantizer_nearest(quantizer, upper) != bottom_color) {
        int border = 1;
        while (border < 7 &&
               quantizer_nearest(quantizer, color_of_row(quantizer, patch, border)) == bottom_color)
            border++;
        cell = seamless_split_cell(quantizer, upper, lower, border);
    }
    const Rgb middle = rgb_mean(upper, lower);
    return with_ideal_content(cell, SHAPE_LOWER_HALF, rgb_mean(lower, middle),
                              rgb_mean(upper, middle));
}

Cell encode_eighth_blocks(Quantizer *quantizer, Patch patch)
{
    patch.size = (Size){1, 8}; /* already true; a constant lets the loops unroll */
    const int edge = find_edge(patch);
    if (edge == NO_EDGE)
        return quantizer->depth == DEPTH_256 ? banded_cell(quantizer, patch)
                                             : encode_half_blocks(quantizer, patch);
    if (quantizer->depth == DEPTH_MONO)
        return mono_cell(patch_mean(patch, edge, 8), patch_mean(patch, 0, edge), edge);
    const Rgb above = color_of_rows(quantizer, patch, edge, 8);
    const Rgb below = color_of_rows(quantizer, patch, 0, edge);
    return with_ideal_content(seamless_split_cell(quantizer, above, below, edge),
                              SHAPE_LOWER_BASE + edge, below, above);
}

/* Without colour, the fit's two colours are greys whose level is the paint's density. */
static Cell fitted_mono_cell(ShapeFit fit)
{
    const float inside = rgb_green(fit.inside) / 255.0f, outside = rgb_green(fit.outside) / 255.0f;
    const BlockShape *shape = &block_shape_table()[fit.shape];
    if (outside < MONO_EMPTY_DENSITY && inside > MONO_FILLED_DENSITY)
        return (Cell){.code = shape->code, .kind = CELL_SHAPE_GLYPH};
    if (inside < MONO_EMPTY_DENSITY && outside > MONO_FILLED_DENSITY && shape->inverse_code)
        return (Cell){.code = shape->inverse_code, .kind = CELL_SHAPE_GLYPH};
    const float density = lerp(outside, inside, (float)shape->area / SHAPE_PIXELS);
    return (Cell){.code = shade_for_density(density), .kind = CELL_SHAPE_GLYPH};
}

/* Returns whether to draw the shape with its inverse character, and the colours swapped. Where a
 * font's block falls short, the background shows along the cell's bottom as a seam. So the
 * background should be the colour that fills the bottom row or, if both colours reach that row, the
 * fainter one. */
static bool inverse_hides_seam(ShapeFit fit)
{
    const BlockShape *shape = &block_shape_table()[fit.shape];
    if (!shape->inverse_code)
        return false;
    if (shape->bottom_row_pixels == 0 || shape->bottom_row_pixels == SHAPE_SIDE)
        return shape->bottom_row_pixels == SHAPE_SIDE;
    /* The colours are packed as 0xAARRGGBB, so this compares their alphas first. */
    const bool inside_is_fainter = fit.inside < fit.outside;
    return inside_is_fainter;
}

/* `has_block_seams` says that the terminal's font has blocks that do not fill the cell. */
Cell encode_fitted_shape(Quantizer *quantizer, ShapeFit fit, bool has_block_seams)
{
    if (quantizer->depth == DEPTH_MONO)
        return fitted_mono_cell(fit);
    const Rgb inside = quantizer_composite_pixel(quantizer, fit.inside);
    const Rgb outside = quantizer_composite_pixel(quantizer, fit.outside);
    if (should_mix(quantizer, inside, outside))
        return with_ideal_content(
            shade_mix_cell(&quantizer->matcher, block_shape_mean_color(fit.shape, inside, outside)),
            fit.shape, inside, outside);
    const SgrColor in = quantizer_nearest(quantizer, inside),
                   out = quantizer_nearest(quantizer, outside);
    const bool use_inverse = has_block_seams && in != out && inverse_hides_seam(fit);
    return with_ideal_content(
        (use_inverse ? block_shape_inverse_cell : block_shape_cell)(fit.shape, in, out), fit.shape,
        inside, outside);
}
