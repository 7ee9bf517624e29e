/* Draws the session's picture as pixels, with the colour scale under it if that is wanted, and
 * encodes it as PNG. */
#include "slosh/app/figure.h"

#include <png.h>
#include <stdlib.h>

enum { RGB_BYTES = 3 };

void figure_free(Figure *figure)
{
    arena_free(&figure->arena);
    *figure = (Figure){0};
}

bool figure_draw(Figure *figure, const Session *session, LegendRule legend, float opacity,
                 Error *error)
{
    const Size cells = session->picture_window.cells;
    if (!figure->renderer) {
        figure->renderer = renderer_create_for_bitmap(&figure->arena, session->picture_window);
        figure->bitmap = bitmap_create(&figure->arena, (Size){cells.w, cells.h + COLOR_BAR_ROWS});
    }
    if (figure->arena.failed)
        return error_out_of_memory(error);
    const RenderOptions options = {
        .depth = DEPTH_TRUECOLOR, .charset = CHARSET_UNICODE, .background = session->background};
    figure->has_color_scale =
        session_paint(session, figure->renderer, options)->legend.name != NULL;
    Bitmap *bitmap = &figure->bitmap;
    bitmap->size.h = cells.h * BITMAP_CELL_H;
    renderer_to_pixels(figure->renderer, opacity, *bitmap);
    if (legend == LEGEND_ALWAYS || (legend == LEGEND_IF_ANY && figure->has_color_scale)) {
        const Bitmap strip = {{bitmap->size.w, COLOR_BAR_ROWS * BITMAP_CELL_H},
                              bitmap_row(*bitmap, bitmap->size.h)};
        renderer_draw_color_bar(figure->renderer, strip);
        bitmap->size.h += strip.size.h;
    }
    return true;
}

bool figure_encode_png(const Figure *figure, Bytes *png, Error *error)
{
    const Bitmap bitmap = figure->bitmap;
    const size_t pixel_count = (size_t)bitmap.size.w * (size_t)bitmap.size.h;
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)bitmap.size.w,
                       .height = (png_uint_32)bitmap.size.h,
                       .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    char *out = bytes_reserve(png, size);
    uint8_t *packed = out ? malloc(pixel_count * RGB_BYTES) : NULL;
    if (!packed)
        return error_out_of_memory(error);
    for (size_t i = 0; i < pixel_count; i++) {
        packed[RGB_BYTES * i] = (uint8_t)rgb_red(bitmap.data[i]);
        packed[RGB_BYTES * i + 1] = (uint8_t)rgb_green(bitmap.data[i]);
        packed[RGB_BYTES * i + 2] = (uint8_t)rgb_blue(bitmap.data[i]);
    }
    const bool written = png_image_write_to_memory(&image, out, &size, /* convert_to_8bit */ 0,
                                                   packed, /* row_stride */ 0, /* colormap */ NULL);
    free(packed);
    png->size += written ? size : 0;
    return written || error_failure(error, "cannot make the image: %s", image.message);
}
