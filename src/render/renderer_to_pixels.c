/* Converts a finished picture into a bitmap, for exporting images. The tile raster holds the
 * picture's pixels in the glyph styles that draw blocks. It has one pixel for each of the bitmap's,
 * but its rows run from the bottom. The picture's characters are drawn over it with the built-in
 * font. */
#include "renderer_state.h"

#include "slosh/base/text.h"

/* The background glow is a second picture, with one pixel for each character cell, that lies behind
 * the first. This returns its colour at a bitmap pixel, interpolated between the centres of the
 * cells. */
static Pixel sample_background_glow(const Picture *glow, int x, int y)
{
    const Size size = glow->size;
    const float cell_x = clampf((x + 0.5f) / BITMAP_CELL_W - 0.5f, 0, size.w - 1);
    const float cell_y = clampf((y + 0.5f) / BITMAP_CELL_H - 0.5f, 0, size.h - 1);
    const int left = (int)cell_x, right = min_int(left + 1, size.w - 1);
    const Paint *below = &glow->coarse_pixels[(int)cell_y * size.w];
    const Paint *above = &glow->coarse_pixels[min_int((int)cell_y + 1, size.h - 1) * size.w];
    return pixel_from_paint(paint_mix(paint_mix(below[left], below[right], cell_x - left),
                                      paint_mix(above[left], above[right], cell_x - left),
                                      cell_y - (int)cell_y),
                            /* mono */ false);
}

static void draw_char(Renderer *renderer, Bitmap bitmap, int col, int row, PictureChar character)
{
    Quantizer *quantizer = &renderer->quantizer;
    const int left = col * BITMAP_CELL_W, top = row * BITMAP_CELL_H;
    const int right =
        min_int(left + text_char_width(character.code) * BITMAP_CELL_W, bitmap.size.w);
    const bool clears_background = character.kind == PICTURE_CHAR_LABEL;
    for (int y = top; clears_background && y < top + BITMAP_CELL_H; y++)
        for (int x = left; x < right; x++)
            bitmap_row(bitmap, y)[x] = quantizer->background_rgb;
    const Rgb middle = bitmap_row(bitmap, top + BITMAP_CELL_H / 2)[left + BITMAP_CELL_W / 2];
    const SgrColor behind = quantizer_nearest(quantizer, middle);
    const SgrColor color = behind == SGR_DEFAULT
                               ? quantizer_glyph_color(quantizer, character.paint)
                               : quantizer_glyph_color_over(quantizer, character.paint, behind);
    const Cell cell = {character.code, .accents = {character.accents[0], character.accents[1]}};
    bitmap_draw_char(bitmap, left, top, &cell,
                     color_from_sgr(color, color_default_foreground(quantizer->background_rgb)));
}

void renderer_to_pixels(Renderer *renderer, float opacity, Bitmap bitmap)
{
    Picture *picture = &renderer->picture;
    const Rgb background = renderer->quantizer.background_rgb;
    /* The density and ASCII styles have no tile raster. Their characters are chosen as for a
     * terminal, and then drawn. */
    if (!picture->tile_raster) {
        renderer_to_cells(renderer, opacity, renderer->scratch_cells);
        bitmap_draw_cells(bitmap, renderer->scratch_cells, background);
        return;
    }
    if (opacity < 1)
        renderer_fade(picture, opacity);
    for (int y = 0; y < bitmap.size.h; y++) {
        Rgb *out = bitmap_row(bitmap, bitmap.size.h - 1 - y);
        for (int x = 0; x < bitmap.size.w; x++) {
            const Pixel glow = picture->background_glow
                                   ? sample_background_glow(picture->background_glow, x, y)
                                   : 0;
            out[x] = pixel_over(raster_get_pixel(picture->tile_raster, x, y),
                                pixel_over(glow, background)) &
                     SGR_VALUE_MASK; /* drops the alpha */
        }
    }
    const Size cells = picture->window.cells;
    for (int i = 0; i < cells.w * cells.h; i++)
        if (picture_char_is_visible(picture->chars[i]))
            draw_char(renderer, bitmap, i % cells.w, cells.h - 1 - i / cells.w, picture->chars[i]);
}
