/* Rasterises an artwork (the user's text or image) into a stencil, which is an image of the
 * artwork's material, with pixels of 0xRRGGBBAA whose alpha is the coverage. Walls are left out.
 * The pixels belong to a Placement, the record of where the artwork lies in the world. A Stencil
 * pairs that with the box that the pixels cover. */
#include "stencil.h"

#include "slosh/base/block_char.h"

static const float EDGE_WIDTH_PIXELS = 1.5f; /* of a stroke's antialiased edge */
/* A sample's colour replaces another's only if its coverage is higher by this factor. If rounding
 * chose between equal samples, the borders between colours would be ragged. */
static const float DOMINANCE_FACTOR = 1.01f;

/* A pixel keeps whichever colour has the higher coverage. */
static void put_pixel(Placement *placement, int x, int y, Rgb color, float coverage)
{
    uint32_t *pixel = &placement->stencil[y * placement->stencil_size.w + x];
    const uint32_t alpha = (uint32_t)(saturate(coverage) * ALPHA_OPAQUE + 0.5f);
    if (alpha > (*pixel & ALPHA_OPAQUE))
        *pixel = color << 8 | alpha;
}

/* Draws a glyph of the stroke font, which is a list of line segments, with a round pen of
 * `radius`. */
void stencil_draw_glyph(Stencil stencil, const FontGlyph *glyph, float radius, Rgb color)
{
    const Size size = stencil.placement->stencil_size;
    const float edge_width = EDGE_WIDTH_PIXELS * box_size(stencil.bounds).x / size.w;
    for (int i = 0; i < glyph->segment_count; i++) {
        const Vec2 from = glyph->segments[i].from, to = glyph->segments[i].to;
        const CellRange range =
            cell_range_touching(stencil.bounds, size, box_around(from, to, radius + edge_width));
        for (int y = range.y0; y < range.y1; y++) {
            for (int x = range.x0; x < range.x1; x++) {
                const float distance =
                    segment_distance(cell_centre(stencil.bounds, size, x, y), from, to);
                put_pixel(stencil.placement, x, y, color, 0.5f + (radius - distance) / edge_width);
            }
        }
    }
}

/* Mixes 1 to 3 quarters of `over` into `under`. */
static Rgb blend_quarters(Rgb under, Rgb over, int quarters)
{
    const Rgb half = rgb_mean(under, over);
    return quarters == 2 ? half : rgb_mean(half, quarters > 2 ? over : under);
}

/* Returns the coverage of one character or pixel of an artwork at `uv`, which runs from 0 to 1
 * across it, and sets *color. A shade character (25, 50 or 75% ink) covers its whole cell. So does
 * any other character that is not a block, but with its background colour if it has one.
 * is_inverse_block means that the shape is what the block character leaves uncovered. */
static float sample_cell(ArtworkCell cell, Vec2 uv, Rgb *color)
{
    const Rgb background =
        placement_char_color((ArtworkCell){.color = cell.background}, PLACEMENT_NO_COLOR);
    const bool has_background = background != PLACEMENT_NO_COLOR;
    *color = placement_char_color(cell, PLACEMENT_NO_COLOR);
    if (cell.content == CONTENT_WALL)
        return 0;
    if (cell.codepoint >= BLOCK_CHAR_LIGHT_SHADE && cell.codepoint <= BLOCK_CHAR_DARK_SHADE) {
        if (has_background && *color != PLACEMENT_NO_COLOR)
            *color = blend_quarters(background, *color,
                                    1 + (int)cell.codepoint - BLOCK_CHAR_LIGHT_SHADE);
        return cell.content == CONTENT_MATERIAL;
    }
    const bool is_foreground = is_block_char(cell.codepoint)
                                   ? block_char_covers(cell.codepoint, uv) != cell.is_inverse_block
                                   : !has_background;
    if (is_foreground)
        return (float)cell.alpha / ALPHA_OPAQUE;
    *color = background;
    return has_background;
}

/* Draws one character so that it fills the box `tile`. A block character fills only its own
 * shape. */
void stencil_draw_tile(Stencil stencil, ArtworkCell character, Box tile)
{
    const Size size = stencil.placement->stencil_size;
    const CellRange range = cell_range_touching(stencil.bounds, size, tile);
    for (int y = range.y0; y < range.y1; y++) {
        for (int x = range.x0; x < range.x1; x++) {
            const Vec2 position = cell_centre(stencil.bounds, size, x, y);
            if (!box_contains(tile, position))
                continue;
            Rgb color;
            const float coverage = sample_cell(character, box_fraction(tile, position), &color);
            put_pixel(stencil.placement, x, y, color, coverage);
        }
    }
}

/* Returns the coverage at `uv`, which runs from 0 to 1 across the artwork, and sets *color. An
 * enlarged image is smoothed, so that its pixels do not show as steps. */
static float sample_artwork(const Artwork *artwork, Vec2 uv, bool enlarged, Rgb *color)
{
    const Vec2 position = {uv.x * artwork->cols, uv.y * artwork->rows};
    const int col = min_int((int)position.x, artwork->cols - 1);
    const int row = min_int((int)position.y, artwork->rows - 1);
    const Vec2 fraction = {position.x - col, position.y - row};
    const float coverage = sample_cell(artwork_cell(artwork, col, row), fraction, color);
    if (!artwork->is_image || !enlarged)
        return coverage;
    float alpha = 0;
    for (int i = 0; i < 9; i++) {
        const int dx = i % 3 - 1, dy = i / 3 - 1;
        const ArtworkCell cell = artwork_cell_or_empty(artwork, col + dx, row + dy);
        alpha += spline_weight(dx, fraction.x) * spline_weight(dy, fraction.y) * cell.alpha;
        if (*color == PLACEMENT_NO_COLOR)
            *color = placement_char_color(cell, PLACEMENT_NO_COLOR);
    }
    return alpha / ALPHA_OPAQUE;
}

/* Fills the whole stencil by supersampling. A pixel gets the mean coverage of its samples, and the
 * colour of the one with the most. */
void stencil_resample_artwork(Placement *placement)
{
    enum { SAMPLES = 2 }; /* along each side of a pixel */
    const Size size = placement->stencil_size, sample_grid = {SAMPLES * size.w, SAMPLES * size.h};
    const bool enlarged = size.w > placement->artwork->cols;
    for (int y = 0; y < size.h; y++) {
        for (int x = 0; x < size.w; x++) {
            float sum = 0, max_coverage = 0;
            Rgb dominant_color = PLACEMENT_NO_COLOR, color;
            for (int i = 0; i < SAMPLES * SAMPLES; i++) {
                const Vec2 uv = cell_centre(box_sized(1, 1), sample_grid, SAMPLES * x + i % SAMPLES,
                                            SAMPLES * y + i / SAMPLES);
                const float coverage = sample_artwork(placement->artwork, uv, enlarged, &color);
                dominant_color = max_coverage == 0 || coverage > DOMINANCE_FACTOR * max_coverage
                                     ? color
                                     : dominant_color;
                max_coverage = maxf(max_coverage, coverage);
                sum += coverage;
            }
            put_pixel(placement, x, y, dominant_color, sum / (SAMPLES * SAMPLES));
        }
    }
}
