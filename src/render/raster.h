/* The tile raster, for the glyph styles that fit a block character to each cell. It is made of
 * tiles of 8x8 pixels: one for each character cell, or two in an exported image. Most tiles are
 * smooth, and store only the mean colours of their four quadrants. A tile gets all 64 pixels (its
 * detail) when an edge crosses it.
 *
 * A Vec2 or a Box is in world coordinates. A CellRange is in pixels from the bottom left, unless it
 * is said to be in tiles. */
#ifndef SLOSH_RENDER_RASTER_H
#define SLOSH_RENDER_RASTER_H

#include "slosh/render/picture.h"

#include <string.h>

/* 0xAARRGGBB, with the colour premultiplied by alpha. */
typedef uint32_t Pixel;

/* Masks two channels of a Pixel, so that both can be multiplied at once without overflow. */
enum { PIXEL_EVEN_BYTES = 0x00ff00ff };
enum { TILE_SIDE = 8, TILE_PIXELS = TILE_SIDE * TILE_SIDE, TILE_QUADRANTS = 4 };

/* Pixels and quadrants are stored column by column from the left, each column from the bottom. */
typedef struct {
    Pixel pixels[TILE_PIXELS];
} TileDetail;

typedef struct {
    Pixel quadrant_colors[TILE_QUADRANTS];
    /* If not NULL, it holds the tile's content and `quadrant_colors` is out of date. */
    TileDetail *detail;
} Tile;

/* A shader's result at pixel (x, y), which sampler.c keeps because the next tile may need it
 * too. */
typedef struct {
    int x, y;
    Pixel pixel;
} CachedSample;

struct Raster {
    Size size_in_tiles, size; /* `size` is in pixels */
    Tile *tiles;              /* bottom row first */
    TileDetail *detail_pool;  /* has an entry for every tile; handed out in order, for locality */
    int detail_count;
    bool stores_density_as_grey; /* pixels hold the paint's density, and not its colour */
    bool shades_every_pixel;     /* no pixel is interpolated from its neighbours */
    Box visible;
    CellRange clip;                  /* the pixels that may be drawn on */
    Vec2 pixel_size, inv_pixel_size; /* in world units, and the reciprocal */
    /* Scratch for sampler.c, with an entry for each column of tiles. */
    Pixel *corner_samples[2];  /* at the tiles' corners, for two rows */
    Pixel *centre_samples;     /* at the centres of the tiles between those rows */
    CachedSample *top_samples; /* at the middle of the tiles' top edges */
};

/* The caller checks arena->failed. */
Raster raster_create(Arena *arena, Size size_in_tiles);
/* Clears the raster. `mono` sets stores_density_as_grey. */
void raster_begin(Raster *raster, bool mono);
/* Makes the whole raster stand for the box `visible`, and limits drawing to the pixels `clip`. */
void raster_set_mapping(Raster *raster, Box visible, CellRange clip);
void raster_fade(Raster *raster, float opacity);

/* Returns the pixels whose centres lie in a box, and that may be drawn on. */
CellRange raster_pixels_in_box(const Raster *raster, Box box);
/* Returns the range of tiles that hold any of a range of pixels. */
CellRange raster_tile_range(CellRange range);
/* Returns whether every tile that the range touches is wholly transparent. */
bool raster_is_blank(const Raster *raster, CellRange range);
Pixel raster_get_pixel(const Raster *raster, int x, int y);
void raster_fill(Raster *raster, CellRange range, Paint paint);
void raster_clear(Raster *raster, CellRange range);
void raster_draw_capsule(Raster *raster, Vec2 a, Vec2 b, float radius, Paint paint);
/* With `allow_low_detail`, a tile that has no detail is drawn at its quadrants only. */
void raster_draw_triangle(Raster *raster, const Vec2 corners[3], const Paint paints[3],
                          bool allow_low_detail);
/* Gives detail to the tiles in the box whose opposite corners are a and b, so that an edge that is
 * later drawn there stays sharp. */
void raster_declare_edge(Raster *raster, Vec2 a, Vec2 b);

/* Fills a box with the paint that `shader` returns for each point. `is_smooth_inside` promises that
 * there is no sharp edge except the outline, so fewer points are shaded. It is defined in
 * sampler.c. */
void raster_shade(Raster *raster, const Picture *picture, Box box, Shader *shader,
                  const void *context, bool is_smooth_inside);

/* These two are defined in field_sampler.c. raster_draw_field takes a table of PALETTE_TONES
 * paints, which covers the values `lo` to `hi`. raster_draw_field_pair looks each paint up by two
 * values: an amount, such as how much dye there is, and a blend from 0 to 1, such as the dye's
 * colour. */
void raster_draw_field(Raster *raster, Box box, Grid values, const Paint *table, float lo,
                       float hi);
void raster_draw_field_pair(Raster *raster, Box box, Grid amount, Grid blend,
                            const PaintTable *table);

/* Returns the pixels of `clip` whose centres lie between two corners, which are in pixels. */
static inline CellRange pixels_between(Vec2 lo, Vec2 hi, CellRange clip)
{
    return (CellRange){
        (int)clampf(lo.x + 0.5f, clip.x0, clip.x1), (int)clampf(lo.y + 0.5f, clip.y0, clip.y1),
        (int)clampf(hi.x + 0.5f, clip.x0, clip.x1), (int)clampf(hi.y + 0.5f, clip.y0, clip.y1)};
}

static inline Vec2 raster_first_pixel_centre(const Raster *raster)
{
    return vec2_add(raster->visible.lo, vec2_scale(raster->pixel_size, 0.5f));
}

static inline Tile *raster_tile(const Raster *raster, int col, int row)
{
    return &raster->tiles[row * raster->size_in_tiles.w + col];
}

/* Fills a tile's 64 pixels from the colours of its quadrants. */
static inline void tile_expand_quadrants(const Pixel quadrants[TILE_QUADRANTS],
                                         Pixel *restrict pixels)
{
    for (int half = 0; half < 2; half++) {
        const Pixel lower = quadrants[2 * half], upper = quadrants[2 * half + 1];
        const Pixel column[TILE_SIDE] = {lower, lower, lower, lower, upper, upper, upper, upper};
        for (int x = 0; x < TILE_SIDE / 2; x++, pixels += TILE_SIDE)
            memcpy(pixels, column, sizeof column);
    }
}

/* Returns a tile's pixels, after creating them from its quadrants if it had no detail. */
static inline Pixel *raster_ensure_detail(Raster *raster, Tile *tile)
{
    if (!tile->detail) {
        tile->detail = &raster->detail_pool[raster->detail_count++];
        tile_expand_quadrants(tile->quadrant_colors, tile->detail->pixels);
    }
    return tile->detail->pixels;
}

/* Returns the part of a range that lies in the tile (col, row), relative to that tile's corner. */
static inline CellRange tile_clip_range(CellRange range, int col, int row)
{
    const int x = col * TILE_SIDE, y = row * TILE_SIDE;
    return (CellRange){max_int(range.x0 - x, 0), max_int(range.y0 - y, 0),
                       min_int(range.x1 - x, TILE_SIDE), min_int(range.y1 - y, TILE_SIDE)};
}

static inline bool tile_range_is_whole(CellRange clip)
{
    return clip.x1 - clip.x0 == TILE_SIDE && clip.y1 - clip.y0 == TILE_SIDE;
}

/* With `mono`, the pixel is a grey that represents the paint's density. */
static inline Pixel pixel_from_paint(Paint paint, bool mono)
{
    if (mono)
        paint.r = paint.g = paint.b = paint.density;
    const float alpha = saturate(mono ? maxf(paint.alpha, paint.density) : paint.alpha);
    const float channels[] = {paint.b, paint.g, paint.r, alpha};
    Pixel pixel = 0;
    for (int i = 0; i < COUNT(channels); i++)
        pixel |= (Pixel)(int)(clampf(channels[i], 0, alpha) * 255 + 0.5f) << 8 * i;
    return pixel;
}

static inline int pixel_alpha(Pixel pixel)
{
    return (int)(pixel >> 24);
}

/* `opacity` runs from 0 to 256. */
static inline Pixel pixel_fade(Pixel pixel, uint32_t opacity)
{
    return ((pixel & PIXEL_EVEN_BYTES) * opacity >> 8 & PIXEL_EVEN_BYTES) |
           ((pixel >> 8 & PIXEL_EVEN_BYTES) * opacity & ~(uint32_t)PIXEL_EVEN_BYTES);
}

static inline Pixel pixel_over(Pixel top, Pixel under)
{
    return top + pixel_fade(under, 256 - (top >> 24));
}

/* Rounds each channel down. */
static inline Pixel pixel_mean(Pixel a, Pixel b)
{
    return (a & b) + ((a ^ b) >> 1 & 0x7f7f7f7f);
}

static inline Pixel pixel_mean_round_up(Pixel a, Pixel b)
{
    return (a | b) - ((a ^ b) >> 1 & 0x7f7f7f7f);
}

/* Returns the greatest difference in any channel, alpha included. */
static inline int pixel_max_difference(Pixel a, Pixel b)
{
    return max_int(rgb_max_difference(a, b), abs(pixel_alpha(a) - pixel_alpha(b)));
}

#endif
