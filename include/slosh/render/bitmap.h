/* An RGB image with 8x16 pixels for each character cell. It is used to export pictures as images,
 * and to measure how well cells reproduce a picture. */
#ifndef SLOSH_RENDER_BITMAP_H
#define SLOSH_RENDER_BITMAP_H

#include "slosh/render/cells.h"

enum { BITMAP_CELL_W = 8, BITMAP_CELL_H = 16 };

typedef struct {
    Size size; /* in pixels */
    Rgb *data; /* top row first */
} Bitmap;

/* Allocates a bitmap for a screen of `cells` columns and rows. The caller checks arena->failed. */
Bitmap bitmap_create(Arena *arena, Size cells);
/* Draws the cell's character in `color`, over what the bitmap already holds. A character that the
 * font lacks is drawn as an empty box. `left` and `top` are in pixels. */
void bitmap_draw_char(Bitmap bitmap, int left, int top, const Cell *cell, Rgb color);
/* Draws the cells as an ideal terminal with this background would: block characters fill their
 * cells exactly, and shade characters are flat colour. */
void bitmap_draw_cells(Bitmap bitmap, Cells cells, Rgb background);

static inline Rgb *bitmap_row(Bitmap bitmap, int y)
{
    return bitmap.data + (size_t)y * (size_t)bitmap.size.w;
}

#endif
