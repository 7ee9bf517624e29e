/* Rasterises characters into a bitmap. Blocks and braille are drawn from their geometry, and other
 * characters with the built-in stroke font, whose glyphs are line segments. A `code` is a Unicode
 * code point. */
#include "slosh/render/bitmap.h"

#include "block_shape.h"
#include "slosh/base/font.h"
#include "slosh/base/table.h"

/* W and H are the size of a character cell, in pixels. */
enum { W = BITMAP_CELL_W, H = BITMAP_CELL_H, GLYPH_CACHE_SIZE = 1021 };

/* These radii are in pixels. */
static const float FONT_STROKE_RADIUS = 0.68f, BRAILLE_DOT_RADIUS = 1.2f;

/* How much of each pixel a character covers, from 0 to 255, top row first. */
typedef struct {
    Cell key; /* the character and accents that the mask was made for */
    uint8_t coverage[H][W];
} GlyphMask;

/* The characters that are drawn as discs, with their radii in pixels. */
static const struct {
    uint32_t code;
    float radius;
} discs[] = {{U'●', 3.5f}, {U'•', 2}, {U'·', 1.1f}};

Bitmap bitmap_create(Arena *arena, Size cells)
{
    const Size size = {W * cells.w, H * cells.h};
    return (Bitmap){size, arena_alloc(arena, (size_t)size.w * (size_t)size.h, sizeof(Rgb))};
}

/* Returns how far inside a braille dot a position is, in pixels; negative outside. Each dot is
 * centred in a square of 4x4 pixels. */
static float depth_in_braille_dot(uint32_t code, Vec2 position)
{
    const int x = (int)position.x / 4, y = (int)position.y / 4;
    const float distance = vec2_length(vec2(position.x - (4 * x + 2), position.y - (4 * y + 2)));
    return code & glyph_braille_dot(x, y) ? BRAILLE_DOT_RADIUS - distance : -1;
}

/* Returns the coverage, from 0 to 1, at a position in pixels from the cell's bottom left. A round
 * edge is antialiased over one pixel, by adding 0.5 to the depth inside it. `glyph` has no segments
 * if the font lacks the character. */
static float glyph_coverage(uint32_t code, const FontGlyph *glyph, Vec2 position)
{
    int shape;
    bool inverted;
    if (block_shape_from_code(code, &shape, &inverted))
        return block_shape_contains(shape, vec2(position.x / W, position.y / H)) != inverted;
    if (glyph_is_shade(code))
        return glyph_shade_quarters(code) / 4.0f;
    if (glyph_is_braille(code))
        return saturate(depth_in_braille_dot(code, position) + 0.5f);
    for (int i = 0; i < COUNT(discs); i++)
        if (code == discs[i].code)
            return saturate(discs[i].radius -
                            vec2_length(vec2(position.x - W / 2.0f, position.y - H / 2.0f)) + 0.5f);
    if (code == U'│')
        return (int)position.x == W / 2;
    if (glyph->segment_count > 0)
        return saturate(FONT_STROKE_RADIUS - font_distance(glyph, position) + 0.5f);
    /* An unknown character is a box, inset by 1 pixel at the sides and 3 at the top and bottom. */
    const float inside =
        minf(minf(position.x - 1, W - 1 - position.x), minf(position.y - 3, H - 3 - position.y));
    return inside > 0 && inside < 1;
}

static void rasterize_glyph(GlyphMask *mask, const Cell *cell)
{
    FontGlyph glyph;
    if (font_glyph(cell->code, &glyph)) {
        for (int i = 0; i < CELL_MAX_ACCENTS && cell->accents[i]; i++)
            font_add_accent(cell->accents[i], &glyph);
        font_fit_cell(&glyph, box_sized(W, H));
    }
    for (int y = 0; y < H; y++)
        for (int x = 0; x < W; x++)
            mask->coverage[y][x] =
                (uint8_t)(255 * glyph_coverage(cell->code, &glyph, vec2(x + 0.5f, H - y - 0.5f)));
}

static const GlyphMask *cached_glyph_mask(const Cell *cell)
{
    static GlyphMask cache[GLYPH_CACHE_SIZE]; /* direct-mapped, filled on demand */
    GlyphMask *mask = &cache[cell->code % GLYPH_CACHE_SIZE];
    if (mask->key.code != cell->code || !cell_accents_equal(&mask->key, cell))
        rasterize_glyph(mask, cell);
    mask->key = *cell;
    return mask;
}

void bitmap_draw_char(Bitmap bitmap, int left, int top, const Cell *cell, Rgb color)
{
    if (cell->code == ' ' || cell->code == CODEPOINT_WIDE_RIGHT_HALF)
        return;
    const GlyphMask *mask = cached_glyph_mask(cell);
    for (int y = 0; y < H; y++) {
        Rgb *pixels = bitmap_row(bitmap, top + y) + left;
        for (int x = 0; x < W; x++) {
            const int coverage_256ths = (mask->coverage[y][x] * 256 + 127) / 255;
            pixels[x] = rgb_mix(pixels[x], color, coverage_256ths);
        }
    }
}

/* Draws a screenful of cells. A cell's pen holds its colours, as SGR escape sequences give them.
 * `background` is the terminal's default background. */
void bitmap_draw_cells(Bitmap bitmap, Cells cells, Rgb background)
{
    for (int row = 0; row < bitmap.size.h / H; row++) {
        for (int col = 0; col < bitmap.size.w / W; col++) {
            const Cell *cell = &cells_row(cells, row)[col];
            const Rgb fg = color_from_sgr(cell->pen.fg, color_default_foreground(background));
            const Rgb bg = color_from_sgr(cell->pen.bg, background);
            for (int y = 0; y < H; y++)
                for (int x = 0; x < W; x++)
                    bitmap_row(bitmap, row * H + y)[col * W + x] = cell->pen.reverse ? fg : bg;
            bitmap_draw_char(bitmap, col * W, row * H, cell, cell->pen.reverse ? bg : fg);
        }
    }
}
