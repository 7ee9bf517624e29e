/* Draws the colour scale of an exported picture: a title, a bar, and ticks with their numbers.
 * Lengths are in the bitmap's pixels, from its top left, unless they are named as columns. */
#include "renderer_state.h"
#include "slosh/render/axis.h"

#include <string.h>

enum { TITLE_ROW, BAR_ROW, NUMBER_ROW };
enum { BAR_TOP = BAR_ROW * BITMAP_CELL_H + 1, BAR_BOTTOM = BAR_TOP + 11, TICK_LENGTH = 4 };
enum { MAX_BAR_COLS = 64, MARGIN_COLS = 3, MIN_TICK_SPACING_COLS = 8 };

/* Text that does not fit is left out. */
static void draw_centred_text(Bitmap bitmap, int centre_x, int row, const char *text, Rgb color)
{
    const int length = (int)strlen(text), cols = bitmap.size.w / BITMAP_CELL_W;
    if (length > cols)
        return;
    const int width = length * BITMAP_CELL_W;
    const int left = clamp_int(centre_x - width / 2, 0, bitmap.size.w - width);
    for (int i = 0; i < length; i++)
        bitmap_draw_char(bitmap, left + i * BITMAP_CELL_W, row * BITMAP_CELL_H,
                         &(Cell){.code = (unsigned char)text[i]}, color);
}

static void fill_column(Bitmap bitmap, int x, int top, int bottom, Rgb color)
{
    for (int y = top; y <= bottom; y++)
        bitmap_row(bitmap, y)[x] = color;
}

void renderer_draw_color_bar(const Renderer *renderer, Bitmap bitmap)
{
    const Picture *picture = &renderer->picture;
    const Legend legend = picture->legend;
    const Rgb background = renderer->quantizer.background_rgb,
              ink = color_default_foreground(background);
    for (int x = 0; x < bitmap.size.w; x++)
        fill_column(bitmap, x, 0, bitmap.size.h - 1, background);
    const int cols = min_int(bitmap.size.w / BITMAP_CELL_W - 2 * MARGIN_COLS, MAX_BAR_COLS);
    if (!legend.name || !(legend.hi > legend.lo) || cols < 1)
        return;
    const int width = cols * BITMAP_CELL_W, left = (bitmap.size.w - width) / 2;
    draw_centred_text(bitmap, bitmap.size.w / 2, TITLE_ROW, legend.name, ink);
    for (int x = 0; x <= width; x++) {
        const Paint paint = picture_legend_paint(picture, (float)x / width);
        fill_column(bitmap, left + x, BAR_TOP, BAR_BOTTOM, ink); /* the frame */
        if (x > 0 && x < width)
            fill_column(bitmap, left + x, BAR_TOP + 1, BAR_BOTTOM - 1,
                        pixel_over(pixel_from_paint(paint, /* mono */ false), background) &
                            SGR_VALUE_MASK);
    }
    const double span = legend.hi - legend.lo;
    const AxisTicks ticks =
        axis_ticks_within(legend.lo, legend.hi, span * MIN_TICK_SPACING_COLS / cols);
    for (int i = 0; i < ticks.count; i++) {
        const int x = left + (int)lround((axis_tick_value(ticks, i) - legend.lo) / span * width);
        fill_column(bitmap, x, BAR_BOTTOM, BAR_BOTTOM + TICK_LENGTH, ink);
        draw_centred_text(bitmap, x, NUMBER_ROW, axis_tick_label(ticks, i).text, ink);
    }
}
