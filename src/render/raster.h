/* The fine raster, of eight pixels across a cell, in bytes. Positions are in pixels from the bottom
 * left, with a pixel's centre at a half. */
#ifndef SLOSH_RENDER_RASTER_H
#define SLOSH_RENDER_RASTER_H

#include "slosh/picture.h"

/* 0xAARRGGBB, where the colour is already multiplied by the cover, AA. */
typedef uint32_t Pixel;

enum { PIXEL_PAIR = 0x00ff00ff }; /* two channels, each with room for a product */
enum { RASTER_RUN = 8 };          /* loops take this many pixels at once, and may overrun a row */
enum { RASTER_LINES = 16 };

struct Raster {
    Size size;
    int stride;
    Pixel *at;  /* bottom row first */
    bool mono;  /* density takes the place of colour, as a grey */
    bool exact; /* every pixel is shaded, and none is guessed from its neighbours */
    Box shown;
    Vec2 pixel, per_pixel;      /* its size in the world, and one over that */
    Pixel *lines[RASTER_LINES]; /* room to work in: rows of pixels, */
    float *levels[2];           /* and of a field */
};

/* Check arena->failed. */
Raster raster_create(Arena *arena, Size size);
void raster_begin(Raster *raster, Box shown, bool mono);
void raster_fade(Raster *raster, float opacity);

/* The pixels whose centres lie in a box of the world. */
Span raster_within(const Raster *raster, Box box);
bool raster_is_blank(const Raster *raster, Span span);
void raster_fill(Raster *raster, Span span, Paint paint);
void raster_clear(Raster *raster, Span span);
void raster_stroke(Raster *raster, Vec2 a, Vec2 b, float radius, Paint paint);
void raster_triangle(Raster *raster, const Vec2 corners[3], const Paint paints[3]);

/* In shading.c. */
void raster_shade(const Picture *picture, Box where, Shader *shader, const void *context);
/* A field as rows of a table of paints, from the first at `lo` to the last at `hi`. */
void raster_field(Raster *raster, Box where, Grid field, const Paint *table, float lo, float hi);

static inline Pixel *raster_row(const Raster *raster, int y)
{
    return raster->at + (size_t)y * (size_t)raster->stride;
}

static inline Pixel pixel_of(Paint paint, bool mono)
{
    if (mono)
        paint.r = paint.g = paint.b = paint.density;
    const float cover = saturate(mono ? maxf(paint.cover, paint.density) : paint.cover);
    return (Pixel)(int)(cover * 255 + 0.5f) << 24 |
           (Pixel)(int)(clampf(paint.r, 0, cover) * 255 + 0.5f) << 16 |
           (Pixel)(int)(clampf(paint.g, 0, cover) * 255 + 0.5f) << 8 |
           (Pixel)(int)(clampf(paint.b, 0, cover) * 255 + 0.5f);
}

static inline int pixel_cover(Pixel pixel)
{
    return (int)(pixel >> 24);
}

/* `part` runs from 0 to 256. */
static inline Pixel pixel_fade(Pixel pixel, uint32_t part)
{
    return ((pixel & PIXEL_PAIR) * part >> 8 & PIXEL_PAIR) |
           ((pixel >> 8 & PIXEL_PAIR) * part & ~(uint32_t)PIXEL_PAIR);
}

static inline Pixel pixel_over(Pixel top, Pixel under)
{
    return top + pixel_fade(under, 256 - (top >> 24));
}

static inline Pixel pixel_mean(Pixel a, Pixel b)
{
    return (a & b) + ((a ^ b) >> 1 & 0x7f7f7f7f);
}

#endif
