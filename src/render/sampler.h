/* A Sampler is a source of pixels, such as a shader function or a solver's grid. sampler_rasterize
 * draws it on the tile raster, which has tiles of 8x8 pixels. It samples adaptively: a few pixels
 * for each tile, and more only along an edge. Each kind of source is a struct whose first member is
 * a Sampler. */
#ifndef SLOSH_RENDER_SAMPLER_H
#define SLOSH_RENDER_SAMPLER_H

#include "raster.h"

typedef struct Sampler Sampler;

struct Sampler {
    /* Returns the pixel at a position given by sampler_position. */
    Pixel (*read)(const Sampler *sampler, Vec2 position);
    /* Reads every eighth pixel of row y, from x up to but not including `end`. */
    void (*read_once_per_tile)(const Sampler *sampler, int x, int end, int y, Pixel *out);
    /* Reads the whole tile that starts at pixel (x, y). This is NULL unless reading a whole tile is
     * cheaper than sampling it adaptively. */
    void (*read_tile)(const Sampler *sampler, int x, int y, Pixel *out);
    CellRange range;   /* the pixels to draw */
    Vec2 origin, step; /* pixel (x, y) is read at origin + (x, y) * step */
    /* Apart from the outline of what it draws, the source has no edge sharper than half a tile, as
     * in smoke. */
    bool is_smooth_inside;
    bool may_be_small; /* in a small box, it is an object that could fall between the samples */
};

void sampler_rasterize(const Sampler *sampler, Raster *raster);

/* Returns the position to read for a pixel, which is first clamped to the sampler's range. */
static inline Vec2 sampler_position(const Sampler *sampler, int x, int y)
{
    const CellRange range = sampler->range;
    return vec2(sampler->origin.x + clamp_int(x, range.x0, range.x1 - 1) * sampler->step.x,
                sampler->origin.y + clamp_int(y, range.y0, range.y1 - 1) * sampler->step.y);
}

#endif
