/* Rasterises boxes, capsules and triangles on the tile raster, which is made of tiles of 8x8
 * pixels. A tile stores only the colours of its four quadrants, until an edge gives it all 64
 * pixels (its `detail`). Both are stored column by column, each column from the bottom. A Pixel is
 * 0xAARRGGBB, premultiplied by alpha, and a CellRange here is a range of pixels or of tiles.
 *
 * Each inner loop runs up one column of a tile without a branch, so that it compiles to a few
 * vector instructions. */
#include "raster.h"

#include "slosh/base/cpu.h"

#include <string.h>

static const float MIN_LENGTH_SQUARED = 1e-20f; /* avoids division by 0 for a disc */
static const float MIN_TRIANGLE_AREA = 1e-6f;   /* twice the area, in square pixels */

Raster raster_create(Arena *arena, Size size_in_tiles)
{
    const int count = size_in_tiles.w * size_in_tiles.h, corners = size_in_tiles.w + 1;
    /* The three arrays of samples are scratch space for sampling a shader along a row of tiles. */
    return (Raster){
        .size_in_tiles = size_in_tiles,
        .size = {TILE_SIDE * size_in_tiles.w, TILE_SIDE * size_in_tiles.h},
        .tiles = ARENA_NEW(arena, Tile, count),
        .detail_pool = ARENA_NEW(arena, TileDetail, count),
        .corner_samples = {ARENA_NEW(arena, Pixel, corners), ARENA_NEW(arena, Pixel, corners)},
        .centre_samples = ARENA_NEW(arena, Pixel, size_in_tiles.w),
        .top_samples = ARENA_NEW(arena, CachedSample, size_in_tiles.w)};
}

void raster_set_mapping(Raster *raster, Box visible, CellRange clip)
{
    const Vec2 extent = box_size(visible);
    raster->visible = visible;
    raster->clip = clip;
    raster->pixel_size = vec2(extent.x / raster->size.w, extent.y / raster->size.h);
    raster->inv_pixel_size = vec2(1 / raster->pixel_size.x, 1 / raster->pixel_size.y);
}

/* With `mono`, pixels hold the paint's density as a grey, and not its colour. */
void raster_begin(Raster *raster, bool mono)
{
    raster->stores_density_as_grey = mono;
    raster->detail_count = 0;
    memset(raster->tiles, 0,
           sizeof(Tile) * (size_t)raster->size_in_tiles.w * (size_t)raster->size_in_tiles.h);
}

void raster_fade(Raster *raster, float opacity)
{
    const uint32_t opacity_256 = (uint32_t)(256 * saturate(opacity));
    for (Tile *tile = raster->tiles; tile < raster_tile(raster, 0, raster->size_in_tiles.h);
         tile++) {
        Pixel *pixels = tile->detail ? tile->detail->pixels : tile->quadrant_colors;
        for (int i = 0; i < (tile->detail ? TILE_PIXELS : TILE_QUADRANTS); i++)
            pixels[i] = pixel_fade(pixels[i], opacity_256);
    }
}

static inline Vec2 to_pixels(const Raster *raster, Vec2 position)
{
    return vec2((position.x - raster->visible.lo.x) * raster->inv_pixel_size.x,
                (position.y - raster->visible.lo.y) * raster->inv_pixel_size.y);
}

CellRange raster_pixels_in_box(const Raster *raster, Box box)
{
    return pixels_between(to_pixels(raster, box.lo), to_pixels(raster, box.hi), raster->clip);
}

CellRange raster_tile_range(CellRange range)
{
    if (range.x0 >= range.x1 || range.y0 >= range.y1)
        return (CellRange){0};
    return (CellRange){range.x0 / TILE_SIDE, range.y0 / TILE_SIDE, (range.x1 - 1) / TILE_SIDE + 1,
                       (range.y1 - 1) / TILE_SIDE + 1};
}

bool raster_is_blank(const Raster *raster, CellRange range)
{
    const CellRange tiles = raster_tile_range(range);
    Pixel any = 0;
    for (int row = tiles.y0; row < tiles.y1; row++) {
        for (int col = tiles.x0; col < tiles.x1; col++) {
            const Tile *tile = raster_tile(raster, col, row);
            const Pixel *pixels = tile->detail ? tile->detail->pixels : tile->quadrant_colors;
            for (int i = 0; i < (tile->detail ? TILE_PIXELS : TILE_QUADRANTS); i++)
                any |= pixels[i];
        }
    }
    return !any;
}

Pixel raster_get_pixel(const Raster *raster, int x, int y)
{
    const Tile *tile = raster_tile(raster, x / TILE_SIDE, y / TILE_SIDE);
    x %= TILE_SIDE;
    y %= TILE_SIDE;
    return tile->detail ? tile->detail->pixels[x * TILE_SIDE + y]
                        : tile->quadrant_colors[x / (TILE_SIDE / 2) * 2 + y / (TILE_SIDE / 2)];
}

/* Composites `pixel` over each pixel in the range. The old pixel is first ANDed with `keep_mask`,
 * which is all ones to fill and 0 to clear. */
HOT static void blend_range(Raster *raster, CellRange range, Pixel pixel, Pixel keep_mask)
{
    const CellRange tiles = raster_tile_range(range);
    for (int row = tiles.y0; row < tiles.y1; row++) {
        for (int col = tiles.x0; col < tiles.x1; col++) {
            Tile *tile = raster_tile(raster, col, row);
            const CellRange clip = tile_clip_range(range, col, row);
            if (!tile->detail && tile_range_is_whole(clip)) {
                for (int i = 0; i < TILE_QUADRANTS; i++)
                    tile->quadrant_colors[i] =
                        pixel_over(pixel, tile->quadrant_colors[i] & keep_mask);
                continue;
            }
            Pixel *pixels = raster_ensure_detail(raster, tile) + clip.x0 * TILE_SIDE;
            for (int x = clip.x0; x < clip.x1; x++, pixels += TILE_SIDE) {
                NO_UNROLL
                for (int y = 0; y < TILE_SIDE; y++) {
                    const Pixel inside_mask = -(Pixel)((y >= clip.y0) & (y < clip.y1));
                    pixels[y] =
                        pixel_over(pixel & inside_mask, pixels[y] & (keep_mask | ~inside_mask));
                }
            }
        }
    }
}

void raster_fill(Raster *raster, CellRange range, Paint paint)
{
    blend_range(raster, range, pixel_from_paint(paint, raster->stores_density_as_grey),
                /* keep_mask */ ~(Pixel)0);
}

void raster_clear(Raster *raster, CellRange range)
{
    blend_range(raster, range, /* pixel */ 0, /* keep_mask */ 0);
}

/* `start` is the centre of the raster's pixel (0, 0), and `axis` the capsule's far end. Both are in
 * world units, relative to the capsule's near end. */
HOT static void rasterize_capsule(Raster *raster, CellRange range, Vec2 start, Vec2 axis,
                                  float radius, Pixel pixel)
{
    const Vec2 step = raster->pixel_size, to_centre = vec2_scale(step, (TILE_SIDE - 1) / 2.0f);
    const float inv_length_squared = 1 / maxf(vec2_dot(axis, axis), MIN_LENGTH_SQUARED);
    const float inv_edge_width = raster->inv_pixel_size.x;
    /* A tile whose centre is further than this from the outline is wholly inside or outside. */
    const float margin = vec2_length(to_centre) + step.x / 2;
    const CellRange tiles = raster_tile_range(range);
    for (int row = tiles.y0; row < tiles.y1; row++) {
        for (int col = tiles.x0; col < tiles.x1; col++) {
            const Vec2 corner = {start.x + col * TILE_SIDE * step.x,
                                 start.y + row * TILE_SIDE * step.y};
            const float centre_depth =
                radius - segment_distance(vec2_add(corner, to_centre), vec2(0, 0), axis);
            Tile *tile = raster_tile(raster, col, row);
            if (!(centre_depth > -margin))
                continue;
            if (centre_depth > margin && !tile->detail) {
                for (int i = 0; i < TILE_QUADRANTS; i++)
                    tile->quadrant_colors[i] = pixel_over(pixel, tile->quadrant_colors[i]);
                continue;
            }
            const CellRange clip = tile_clip_range(range, col, row);
            Pixel *pixels = raster_ensure_detail(raster, tile) + clip.x0 * TILE_SIDE;
            for (int i = clip.x0; i < clip.x1; i++, pixels += TILE_SIDE) {
                NO_UNROLL
                for (int j = 0; j < TILE_SIDE; j++) {
                    const float x = corner.x + i * step.x, y = corner.y + j * step.y;
                    const float t = saturate((x * axis.x + y * axis.y) * inv_length_squared);
                    const float inside = radius - vec2_length(vec2(x - t * axis.x, y - t * axis.y));
                    const int coverage = (int)(256 * saturate(inside * inv_edge_width + 0.5f));
                    pixels[j] = pixel_over(pixel_fade(pixel, (uint32_t)coverage), pixels[j]);
                }
            }
        }
    }
}

void raster_draw_capsule(Raster *raster, Vec2 a, Vec2 b, float radius, Paint paint)
{
    rasterize_capsule(
        raster, raster_pixels_in_box(raster, box_around(a, b, radius + raster->pixel_size.x / 2)),
        vec2_sub(raster_first_pixel_centre(raster), a), vec2_sub(b, a), radius,
        pixel_from_paint(paint, raster->stores_density_as_grey));
}

/* A triangle abc, prepared for rasterising in pixel coordinates. */
typedef struct {
    Vec2 origin;              /* corner a */
    Vec2 weight_gradients[2]; /* of the barycentric weights of b and c, scaled to 0..256 */
    /* The colours of a, b - a and c - a. `even` has the blue and red bytes, and `odd` the green and
     * alpha, each in 16 bits so that two channels can be multiplied at once. */
    uint32_t even[3], odd[3];
    bool opaque;
} TriangleSetup;

/* Returns the triangle's colour at `offset` from its origin, composited over `under`. */
static inline Pixel blend_triangle_at(const TriangleSetup *triangle, Vec2 offset, Pixel under,
                                      bool opaque)
{
    const float tolerance = 0.03f; /* in 256ths; closes gaps between triangles */
    const float weight_b = vec2_dot(offset, triangle->weight_gradients[0]),
                weight_c = vec2_dot(offset, triangle->weight_gradients[1]);
    const bool inside = minf(minf(weight_b, weight_c), 256 - weight_b - weight_c) >= -tolerance;
    const uint32_t b = (uint32_t)(int)(inside ? weight_b : 0),
                   c = (uint32_t)(int)(inside ? weight_c : 0);
    const uint32_t even = (triangle->even[0] << 8) + triangle->even[1] * b + triangle->even[2] * c;
    const uint32_t odd = (triangle->odd[0] << 8) + triangle->odd[1] * b + triangle->odd[2] * c;
    const Pixel pixel = (even >> 8 & PIXEL_EVEN_BYTES) | (odd & ~(uint32_t)PIXEL_EVEN_BYTES);
    const Pixel inside_mask = -(Pixel)inside;
    return opaque ? (pixel & inside_mask) | (under & ~inside_mask)
                  : pixel_over(pixel & inside_mask, under);
}

ALWAYS_INLINE static inline void rasterize_triangle_tiles(Raster *raster, CellRange range,
                                                          const TriangleSetup *setup,
                                                          bool allow_low_detail, bool opaque)
{
    /* The centres of the quadrants, relative to the centre of the tile's first pixel. */
    static const float QUADRANT_X[TILE_QUADRANTS] = {1.5f, 1.5f, 5.5f, 5.5f},
                       QUADRANT_Y[TILE_QUADRANTS] = {1.5f, 5.5f, 1.5f, 5.5f};
    const TriangleSetup triangle = *setup;
    const CellRange tiles = raster_tile_range(range);
    for (int row = tiles.y0; row < tiles.y1; row++) {
        for (int col = tiles.x0; col < tiles.x1; col++) {
            Tile *tile = raster_tile(raster, col, row);
            const Vec2 corner =
                vec2_sub(vec2(col * TILE_SIDE + 0.5f, row * TILE_SIDE + 0.5f), triangle.origin);
            if (allow_low_detail && !tile->detail) {
                NO_UNROLL
                for (int i = 0; i < TILE_QUADRANTS; i++)
                    tile->quadrant_colors[i] = blend_triangle_at(
                        &triangle, vec2(corner.x + QUADRANT_X[i], corner.y + QUADRANT_Y[i]),
                        tile->quadrant_colors[i], opaque);
                continue;
            }
            const CellRange clip = tile_clip_range(range, col, row);
            Pixel *pixels = raster_ensure_detail(raster, tile) + clip.x0 * TILE_SIDE;
            for (int x = clip.x0; x < clip.x1; x++, pixels += TILE_SIDE) {
                NO_UNROLL
                for (int y = 0; y < TILE_SIDE; y++)
                    pixels[y] = blend_triangle_at(&triangle, vec2(corner.x + x, corner.y + y),
                                                  pixels[y], opaque);
            }
        }
    }
}

/* Opaque triangles, such as those of cloth, get their own copy of the loops, without blending. */
HOT static void rasterize_triangle(Raster *raster, CellRange range, const TriangleSetup *setup,
                                   bool allow_low_detail)
{
    if (setup->opaque)
        rasterize_triangle_tiles(raster, range, setup, allow_low_detail, /* opaque */ true);
    else
        rasterize_triangle_tiles(raster, range, setup, allow_low_detail, /* opaque */ false);
}

/* With `allow_low_detail`, a tile that has no detail yet is drawn at its four quadrants only,
 * unless the raster's shades_every_pixel forbids that. */
void raster_draw_triangle(Raster *raster, const Vec2 corners[3], const Paint paints[3],
                          bool allow_low_detail)
{
    const Vec2 a = to_pixels(raster, corners[0]);
    const Vec2 ab = vec2_sub(to_pixels(raster, corners[1]), a),
               ac = vec2_sub(to_pixels(raster, corners[2]), a);
    const float area = vec2_cross(ab, ac), weight_scale = 256 / area;
    if (!(fabsf(area) > MIN_TRIANGLE_AREA))
        return;
    TriangleSetup triangle = {.origin = a,
                              .weight_gradients = {{ac.y * weight_scale, -ac.x * weight_scale},
                                                   {-ab.y * weight_scale, ab.x * weight_scale}},
                              .opaque = true};
    for (int i = 0; i < 3; i++) {
        const Pixel pixel = pixel_from_paint(paints[i], raster->stores_density_as_grey);
        triangle.opaque &= pixel_alpha(pixel) == UINT8_MAX;
        triangle.even[i] = (pixel & PIXEL_EVEN_BYTES) - (i ? triangle.even[0] : 0);
        triangle.odd[i] = (pixel >> 8 & PIXEL_EVEN_BYTES) - (i ? triangle.odd[0] : 0);
    }
    const Box bc_bounds = box_around(corners[1], corners[2], 0);
    const Box box = {box_around(bc_bounds.lo, corners[0], 0).lo,
                     box_around(bc_bounds.hi, corners[0], 0).hi};
    /* A quadrant's centre lies between pixel centres, so the box needs half a pixel of padding. */
    const Box padded = box_around(box.lo, box.hi, allow_low_detail ? raster->pixel_size.y / 2 : 0);
    rasterize_triangle(raster, raster_pixels_in_box(raster, padded), &triangle,
                       allow_low_detail && !raster->shades_every_pixel);
}

/* Gives detail to the tiles near an edge, so that a triangle with `allow_low_detail` is sharp
 * there. */
void raster_declare_edge(Raster *raster, Vec2 a, Vec2 b)
{
    const CellRange tiles =
        raster_tile_range(raster_pixels_in_box(raster, box_around(a, b, raster->pixel_size.y)));
    for (int row = tiles.y0; row < tiles.y1; row++)
        for (int col = tiles.x0; col < tiles.x1; col++)
            raster_ensure_detail(raster, raster_tile(raster, col, row));
}
