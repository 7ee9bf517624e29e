/* Inner loops are of one run of pixels, with no branch, so that each is a few vector operations. */
#include "raster.h"

#include "slosh/cpu.h"

#include <string.h>

Raster raster_create(Arena *arena, Size size)
{
    Raster raster = {.size = size, .stride = size.w + RASTER_RUN};
    const int line = size.w + 8 * RASTER_RUN;
    raster.at = arena_alloc(arena, (size_t)raster.stride * (size_t)size.h, sizeof(Pixel));
    for (int i = 0; i < COUNT(raster.lines); i++)
        raster.lines[i] = ARENA_NEW(arena, Pixel, line);
    for (int i = 0; i < COUNT(raster.levels); i++)
        raster.levels[i] = ARENA_NEW(arena, float, line);
    return raster;
}

void raster_begin(Raster *raster, Box shown, bool mono)
{
    const Vec2 extent = box_size(shown);
    raster->mono = mono;
    raster->shown = shown;
    raster->pixel = vec2(extent.x / raster->size.w, extent.y / raster->size.h);
    raster->per_pixel = vec2(1 / raster->pixel.x, 1 / raster->pixel.y);
    memset(raster->at, 0, sizeof(Pixel) * (size_t)raster->stride * (size_t)raster->size.h);
}

void raster_fade(Raster *raster, float opacity)
{
    const uint32_t part = (uint32_t)(256 * saturate(opacity));
    const Pixel *end = raster_row(raster, raster->size.h);
    for (Pixel *at = raster->at; at < end; at++)
        *at = pixel_fade(*at, part);
}

static inline Vec2 to_pixels(const Raster *raster, Vec2 at)
{
    return vec2((at.x - raster->shown.lo.x) * raster->per_pixel.x,
                (at.y - raster->shown.lo.y) * raster->per_pixel.y);
}

Span raster_within(const Raster *raster, Box box)
{
    const Vec2 lo = to_pixels(raster, box.lo), hi = to_pixels(raster, box.hi);
    const Size size = raster->size;
    return (Span){(int)clampf(lo.x + 0.5f, 0, size.w), (int)clampf(lo.y + 0.5f, 0, size.h),
                  (int)clampf(hi.x + 0.5f, 0, size.w), (int)clampf(hi.y + 0.5f, 0, size.h)};
}

bool raster_is_blank(const Raster *raster, Span span)
{
    Pixel any = 0;
    for (int y = span.y0; y < span.y1 && !any; y++)
        for (int x = span.x0; x < span.x1; x++)
            any |= raster_row(raster, y)[x];
    return !any;
}

HOT static void cover_span(Raster *raster, Span span, Pixel pixel)
{
    for (int y = span.y0; y < span.y1; y++) {
        Pixel *row = raster_row(raster, y);
        for (int x = span.x0; x < span.x1; x++)
            row[x] = pixel_over(pixel, row[x]);
    }
}

void raster_fill(Raster *raster, Span span, Paint paint)
{
    cover_span(raster, span, pixel_of(paint, raster->mono));
}

void raster_clear(Raster *raster, Span span)
{
    for (int y = span.y0; y < span.y1 && span.x0 < span.x1; y++)
        memset(raster_row(raster, y) + span.x0, 0, sizeof(Pixel) * (size_t)(span.x1 - span.x0));
}

/* `start` is the centre of pixel (0, 0), from the stroke's first end, in the world's units. */
HOT static void stroke_span(Raster *raster, Span span, Vec2 start, Vec2 along, float radius,
                            Pixel pixel)
{
    const Vec2 step = raster->pixel;
    const float length = vec2_length(along), per_length = 1 / maxf(length * length, 1e-20f);
    const float per_softness = raster->per_pixel.x;
    /* In each row, only so far either side of the line through the stroke can be in it. */
    const bool slanted = fabsf(along.y) > step.y;
    const float slope = slanted ? along.x / along.y : 0;
    const float reach = slanted ? (radius + step.x) * length / fabsf(along.y) : INFINITY;
    for (int row = span.y0; row < span.y1; row++) {
        const float y = start.y + row * step.y, middle = y * slope - start.x;
        const int end = (int)clampf((middle + reach) * per_softness + 1, span.x0, span.x1);
        int first = (int)clampf((middle - reach) * per_softness, span.x0, span.x1);
        for (; first < end; first += RASTER_RUN) {
            Pixel *at = raster_row(raster, row) + first;
            KEEP_LOOP
            for (int i = 0; i < RASTER_RUN; i++) {
                const float x = start.x + (first + i) * step.x;
                const float t = saturate((x * along.x + y * along.y) * per_length);
                const float inside = radius - vec2_length(vec2(x - t * along.x, y - t * along.y));
                const int part = (int)(256 * saturate(inside * per_softness + 0.5f));
                at[i] = pixel_over(pixel_fade(pixel, (uint32_t)part), at[i]);
            }
        }
    }
}

void raster_stroke(Raster *raster, Vec2 a, Vec2 b, float radius, Paint paint)
{
    const Vec2 first = vec2_add(raster->shown.lo, vec2_scale(raster->pixel, 0.5f));
    stroke_span(raster, raster_within(raster, box_around(a, b, radius + raster->pixel.x / 2)),
                vec2_sub(first, a), vec2_sub(b, a), radius, pixel_of(paint, raster->mono));
}

HOT static void fill_triangle(Raster *raster, Span span, const Vec2 corners[3],
                              const Pixel pixels[3])
{
    const Vec2 a = corners[0], ab = vec2_sub(corners[1], a), ac = vec2_sub(corners[2], a);
    const float per_area = 256 / vec2_cross(ab, ac), slack = 0.03f;
    const Vec2 b_slope = {ac.y * per_area, -ac.x * per_area};
    const Vec2 c_slope = {-ab.y * per_area, ab.x * per_area};
    const Pixel pa = pixels[0], pb = pixels[1], pc = pixels[2];
    const uint32_t even_a = pa & PIXEL_PAIR, odd_a = pa >> 8 & PIXEL_PAIR;
    const uint32_t even_b = (pb & PIXEL_PAIR) - even_a, odd_b = (pb >> 8 & PIXEL_PAIR) - odd_a;
    const uint32_t even_c = (pc & PIXEL_PAIR) - even_a, odd_c = (pc >> 8 & PIXEL_PAIR) - odd_a;
    const int stride = raster->stride;
    for (int x = span.x0; x < span.x1; x += RASTER_RUN) {
        Pixel *at = raster_row(raster, span.y0) + x;
        for (int y = span.y0; y < span.y1; y++, at += stride) {
            KEEP_LOOP
            for (int i = 0; i < RASTER_RUN; i++) {
                const Vec2 offset = {x + i + 0.5f - a.x, y + 0.5f - a.y};
                const float to_b = vec2_dot(offset, b_slope), to_c = vec2_dot(offset, c_slope);
                const bool inside = minf(minf(to_b, to_c), 256 - to_b - to_c) >= -slack;
                const uint32_t b = (uint32_t)(int)(inside ? to_b : 0);
                const uint32_t c = (uint32_t)(int)(inside ? to_c : 0);
                const uint32_t even = (even_a << 8) + even_b * b + even_c * c;
                const uint32_t odd = (odd_a << 8) + odd_b * b + odd_c * c;
                const Pixel pixel = (even >> 8 & PIXEL_PAIR) | (odd & ~(uint32_t)PIXEL_PAIR);
                at[i] = pixel_over(inside ? pixel : 0, at[i]);
            }
        }
    }
}

void raster_triangle(Raster *raster, const Vec2 corners[3], const Paint paints[3])
{
    const Box side = box_around(corners[1], corners[2], 0);
    const Box box = {box_around(side.lo, corners[0], 0).lo, box_around(side.hi, corners[0], 0).hi};
    Vec2 placed[3];
    Pixel pixels[3];
    for (int i = 0; i < 3; i++) {
        placed[i] = to_pixels(raster, corners[i]);
        pixels[i] = pixel_of(paints[i], raster->mono);
    }
    if (fabsf(vec2_cross(vec2_sub(placed[1], placed[0]), vec2_sub(placed[2], placed[0]))) > 1e-6f)
        fill_triangle(raster, raster_within(raster, box), placed, pixels);
}
