/* What a mode paints on: a raster finer than the terminal's cells, addressed in the mode's own
 * world coordinates. Every call paints over what is there, and is clipped to the picture. */
#ifndef SLOSH_PICTURE_H
#define SLOSH_PICTURE_H

#include "slosh/grid.h"
#include "slosh/paint.h"
#include "slosh/palette.h"
#include "slosh/scenery.h"

/* How points become characters, and how many points a cell has. */
typedef enum {
    STYLE_HALF,    /* 1x2 half blocks: fields of colour */
    STYLE_COLUMNS, /* 1x8 eighth blocks: smooth level surfaces, at four times the points */
    STYLE_DENSITY, /* 1x2, one character as heavy as their density */
    STYLE_BRAILLE, /* 2x4 dots, one colour a cell: lines and particles */
    STYLE_ASCII,   /* 3x4, a character by shape at edges and by density within */
    STYLE_COUNT,
} Style;

/* The room that a picture has. */
typedef struct {
    Size cells;
    float aspect; /* width over height, as the eye sees it */
} Window;

typedef struct {
    uint32_t code; /* 0 for none */
    Paint paint;
} Letter;

/* What the palette stands for, for the colour scale. */
typedef struct {
    const char *name; /* NULL for no scale */
    float lo, hi;
} Legend;

typedef struct Picture {
    /* For modes. */
    Window window;
    Style style;
    Size size;     /* in points */
    Box shown;     /* the part of the plane in view: the world, and any margin round it */
    Vec2 point;    /* the size of one point in the world, for soft edges */
    Vec2 cell;     /* and of one character cell */
    bool sparse;   /* the link is slow: a few whole lines will look better than many broken ones */
    Legend legend; /* a view sets this */
    /* A second picture, of one point a cell, that shows behind braille and density characters,
     * for a dim glow. NULL in other styles, and where the terminal has no dim colours. */
    struct Picture *backdrop;

    /* For the renderer. */
    Paint *points;   /* bottom row first */
    Letter *letters; /* one a cell, bottom row first */
    Paint tones[PALETTE_TONES], glows[PALETTE_TONES];
} Picture;

/* The palette's colour for 0 <= tone <= 1, opaque. */
static inline Paint picture_tone(const Picture *picture, float tone)
{
    return picture->tones[(int)(saturate(tone) * (PALETTE_TONES - 1) + 0.5f)];
}

/* The same as light: nothing at 0, and with the tone as its density. */
static inline Paint picture_glow(const Picture *picture, float tone)
{
    return picture->glows[(int)(saturate(tone) * (PALETTE_TONES - 1) + 0.5f)];
}

/* For -1 <= value <= 1: the two ends of the palette, fading to nothing at 0. */
Paint picture_signed(const Picture *picture, float value);

/* From 0xRRGGBB: part of a body, which every style shows as solid. */
static inline Paint picture_solid(uint32_t rgb)
{
    Paint paint = paint_hex(rgb);
    paint.density = PAINT_WALL_DENSITY;
    return paint;
}

/* The centre of point (x, y), counted from the lower left. */
static inline Vec2 picture_point_at(const Picture *picture, int x, int y)
{
    return vec2(picture->shown.lo.x + (x + 0.5f) * picture->point.x,
                picture->shown.lo.y + (y + 0.5f) * picture->point.y);
}

/* The character cell that holds `at`. */
static inline Box picture_cell_at(const Picture *picture, Vec2 at)
{
    const Vec2 from = picture->shown.lo, size = picture->cell;
    const Vec2 lo = {from.x + size.x * floor_int((at.x - from.x) / size.x),
                     from.y + size.y * floor_int((at.y - from.y) / size.y)};
    return (Box){lo, vec2_add(lo, size)};
}

/* How far up its character cell a height lies, from 0 to 1. */
static inline float picture_height_in_cell(const Picture *picture, float y)
{
    const float rows = (y - picture->shown.lo.y) / picture->cell.y;
    return rows - floorf(rows);
}

/* The general way to paint: a function from a position in the world to its paint. */
typedef Paint Shader(const void *context, const Picture *picture, Vec2 at);
void picture_shade(Picture *picture, Box where, Shader *shader, const void *context);

void picture_fill(Picture *picture, Box where, Paint paint);
/* Gives a box back to the user's background. */
void picture_clear(Picture *picture, Box where);
/* A field stretched over `where`, as glows from 0 up to `full`. */
void picture_field(Picture *picture, Box where, Grid field, float full);
/* A line one point wide. */
void picture_line(Picture *picture, Vec2 a, Vec2 b, Paint paint);
/* A line with width, round ends and soft edges; never thinner than a point. */
void picture_stroke(Picture *picture, Vec2 a, Vec2 b, float radius, Paint paint);
/* A disc; the one point under it when it is smaller than that. */
void picture_dot(Picture *picture, Vec2 at, float radius, Paint paint);
/* The half of a character cell that holds `at`: the least that keeps its colour among blocks. */
void picture_half_cell(Picture *picture, Vec2 at, Paint paint);
/* Spray, which shows only in a cell that is still blank; among eighth blocks, as braille. */
void picture_speck(Picture *picture, Vec2 at, Paint paint);
/* Paint blended between the corners. Triangles that share an edge leave no gap. */
void picture_triangle(Picture *picture, const Vec2 corners[3], const Paint paints[3]);
/* The scenery's walls, in the look that all modes share. */
void picture_walls(Picture *picture, const Scenery *scenery);
/* A literal character in the cell that holds `at`, above all the points. */
void picture_letter(Picture *picture, Vec2 at, uint32_t code, Paint paint);

/* The part of the plane that a window shows when it fits `world` in, keeping circles round. */
Box picture_fit(Window window, Box world);

#endif
