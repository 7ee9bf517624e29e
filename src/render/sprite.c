/* Draws a sprite. Each pixel takes the paint of the nearest sample, faded by the depth that is
 * interpolated there. On the tile raster, a tile with an edge is read whole, which vectorises. */
#include "sampler.h"

#include "slosh/base/cpu.h"

/* The nearest sample to a point, and how much of the pixel there the sprite covers, from 0 to 1. */
typedef struct {
    int index;
    float coverage;
} SpriteSample;

typedef struct {
    Sampler sampler;
    Sprite sprite;
} SpriteSampler;

static inline SpriteSample sample_sprite(const Sprite *sprite, Vec2 position, float pixel_height)
{
    const Vec2 turn = sprite->rotation;
    const int width = sprite->size.w;
    const float u =
        clampf(sprite->origin.x + position.x * turn.x + position.y * turn.y, 0, width - 1.001f);
    const float v = clampf(sprite->origin.y + position.y * turn.x - position.x * turn.y, 0,
                           sprite->size.h - 1.001f);
    const int x = (int)u, y = (int)v, corner = y * width + x;
    const float *depths = sprite->depths;
    const float depth =
        lerp(lerp(depths[corner], depths[corner + 1], u - x),
             lerp(depths[corner + width], depths[corner + width + 1], u - x), v - y);
    return (SpriteSample){(int)(v + 0.5f) * width + (int)(u + 0.5f),
                          saturate(0.5f + depth / pixel_height)};
}

static Paint shade_sprite(const void *context, const Picture *picture, Vec2 position)
{
    const Sprite *sprite = context;
    const SpriteSample sample = sample_sprite(sprite, position, picture->pixel_size.y);
    return sprite->depths[sample.index] < sprite->min_depth
               ? (Paint){0}
               : paint_fade(sprite->paints[sample.index], sample.coverage);
}

static inline Pixel pixel_at(const Sprite *sprite, Vec2 position, float pixel_height)
{
    const SpriteSample sample = sample_sprite(sprite, position, pixel_height);
    return pixel_fade(sprite->scratch[sample.index], (uint32_t)(int)(256 * sample.coverage));
}

static Pixel read_pixel(const Sampler *sampler, Vec2 position)
{
    return pixel_at(&((const SpriteSampler *)sampler)->sprite, position, sampler->step.y);
}

HOT static void read_once_per_tile(const Sampler *sampler, int x, int end, int y,
                                   Pixel *restrict out)
{
    const SpriteSampler source = *(const SpriteSampler *)sampler;
    INDEPENDENT_ITERATIONS for (int i = 0; i < (end - x + TILE_SIDE - 1) / TILE_SIDE; i++) out[i] =
        pixel_at(&source.sprite, sampler_position(&source.sampler, x + i * TILE_SIDE, y),
                 source.sampler.step.y);
}

HOT static void read_tile(const Sampler *sampler, int x, int y, Pixel *restrict out)
{
    const Sprite sprite = ((const SpriteSampler *)sampler)->sprite;
    const Vec2 origin = sampler->origin, step = sampler->step;
    INDEPENDENT_ITERATIONS for (int i = 0; i < TILE_PIXELS; i++)
    {
        const int column = x + i / TILE_SIDE, row = y + i % TILE_SIDE;
        out[i] =
            pixel_at(&sprite, vec2(origin.x + column * step.x, origin.y + row * step.y), step.y);
    }
}

void picture_draw_sprite(Picture *picture, Box box, const Sprite *sprite)
{
    Raster *raster = picture->tile_raster;
    if (!raster) {
        picture_shade(picture, box, shade_sprite, sprite);
        return;
    }
    for (int i = 0; i < sprite->size.w * sprite->size.h; i++)
        sprite->scratch[i] =
            sprite->depths[i] < sprite->min_depth
                ? 0
                : pixel_from_paint(sprite->paints[i], raster->stores_density_as_grey);
    const SpriteSampler source = {{.read = read_pixel,
                                   .read_once_per_tile = read_once_per_tile,
                                   .read_tile = read_tile,
                                   .range = raster_pixels_in_box(raster, box),
                                   .origin = raster_first_pixel_centre(raster),
                                   .step = raster->pixel_size,
                                   .may_be_small = true},
                                  *sprite};
    sampler_rasterize(&source.sampler, raster);
}
