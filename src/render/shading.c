/* Runs a shader over the raster, finely only where it has an edge. It is sampled at each cell's
 * corners and centre. Then the gaps are halved, first up and then across: a pixel is the mean of
 * its two neighbours where they are alike, and is shaded where they are not. */
#include "raster.h"

#include "slosh/cpu.h"

#include <string.h>

enum { STEP = 4 }; /* pixels between the first samples */

/* The most that two neighbours may differ, in any channel, by how far apart they are. */
enum {
    ALIKE_ROUND = 14,
    ALIKE_4_UP = 26,
    ALIKE_2_UP = 56,
    ALIKE_4_ACROSS = 40,
    ALIKE_2_ACROSS = 110
};

/* Areas in pixels. A small box holds a small thing, which must not slip between the samples. */
enum { TINY_BOX = 100, SMALL_BOX = 8000 };

typedef struct {
    const Picture *picture;
    Shader *shader;
    const void *context;
    Span span;
    Vec2 origin, pixel; /* the centre of pixel (0, 0), and its size */
    bool mono;
} Sampler;

/* Pixels along a row, from (x, y). */
typedef struct {
    int x, y, step, count;
} Places;

static inline Pixel sample(const Sampler *sampler, int x, int y)
{
    const Span span = sampler->span;
    const Vec2 at = {sampler->origin.x + clamp_int(x, span.x0, span.x1 - 1) * sampler->pixel.x,
                     sampler->origin.y + clamp_int(y, span.y0, span.y1 - 1) * sampler->pixel.y};
    const Paint paint = sampler->shader(sampler->context, sampler->picture, at);
    return paint.cover > 0 ? pixel_of(paint, sampler->mono) : 0;
}

/* For a run of pixels, their means, and a byte that is set for each channel that is unlike. */
static inline bool compare(const Pixel *a, const Pixel *b, int alike, Pixel *restrict means,
                           Pixel *restrict unlike)
{
    const uint8_t *x = (const uint8_t *)a, *y = (const uint8_t *)b;
    KEEP_LOOP
    for (size_t i = 0; i < RASTER_RUN * sizeof(Pixel); i++) {
        const uint8_t most = x[i] > y[i] ? x[i] : y[i], least = x[i] > y[i] ? y[i] : x[i];
        ((uint8_t *)means)[i] = (uint8_t)((x[i] + y[i] + 1) >> 1);
        ((uint8_t *)unlike)[i] = (uint8_t)(most - least) > (uint8_t)alike;
    }
    uint64_t words[RASTER_RUN / 2];
    memcpy(words, unlike, sizeof words);
    return words[0] | words[1] | words[2] | words[3];
}

HOT static void fill_between(const Sampler *sampler, const Pixel *a, const Pixel *b, int alike,
                             Places places, Pixel *restrict out)
{
    for (int first = 0; first < places.count; first += RASTER_RUN) {
        Pixel unlike[RASTER_RUN];
        if (!compare(a + first, b + first, alike, out + first, unlike))
            continue;
        unsigned bits = 0;
        for (int i = 0; i < RASTER_RUN; i++)
            bits |= (unsigned)(unlike[i] != 0) << i;
        for (bits &= (1u << min_int(places.count - first, RASTER_RUN)) - 1; bits;
             bits &= bits - 1) {
            const int i = first + __builtin_ctz(bits);
            out[i] = sample(sampler, places.x + i * places.step, places.y);
        }
    }
}

HOT static void interleave(const Pixel *even, const Pixel *odd, int count, Pixel *restrict out)
{
    for (int first = 0; first <= count; first += RASTER_RUN) {
        KEEP_LOOP
        for (ptrdiff_t i = 0; i < RASTER_RUN; i++) {
            out[2 * (first + i)] = even[first + i];
            out[2 * (first + i) + 1] = odd[first + i];
        }
    }
}

HOT static void lay_row(Pixel *restrict row, const Pixel *restrict line, int count)
{
    for (int x = 0; x < count; x++)
        row[x] = pixel_over(line[x], row[x]);
}

/* Fills a row in from the pixels known at `places`, leaving out what is blank at either end. */
static void finish_row(const Sampler *sampler, Raster *raster, const Pixel *known, Places places)
{
    const Span span = sampler->span;
    if (places.y < span.y0 || places.y >= span.y1)
        return;
    int first = 0, last = places.count - 1;
    while (first < last && !known[first + 1] && !known[first])
        first++;
    while (first < last && !known[last - 1] && !known[last])
        last--;
    Pixel *middles = raster->lines[0], *halves = raster->lines[1], *whole = raster->lines[2];
    const int x = places.x + first * STEP, gaps = last - first;
    known += first;
    fill_between(sampler, known, known + 1, ALIKE_4_ACROSS, (Places){x + 2, places.y, 4, gaps},
                 middles);
    interleave(known, middles, gaps, halves);
    fill_between(sampler, halves, halves + 1, ALIKE_2_ACROSS,
                 (Places){x + 1, places.y, 2, 2 * gaps}, middles);
    interleave(halves, middles, 2 * gaps, whole);
    const int from = max_int(x, span.x0), end = min_int(x + gaps * STEP, span.x1);
    if (from < end)
        lay_row(raster_row(raster, places.y) + from, whole + (from - x), end - from);
}

/* The first samples lie like the black squares of a chessboard. Returns the row's first. */
static inline int first_black(Places places)
{
    return (places.x + places.y) / STEP & 1;
}

HOT static void sample_row(const Sampler *sampler, Places places, bool all, Pixel *out)
{
    for (int i = all ? 0 : first_black(places); i < places.count; i += all ? 1 : 2)
        out[i] = sample(sampler, places.x + i * places.step, places.y);
}

static inline bool are_alike(Pixel a, Pixel b)
{
    return a == b ||
           (rgb_gap(a, b) <= ALIKE_ROUND && abs(pixel_cover(a) - pixel_cover(b)) <= ALIKE_ROUND);
}

/* Each white square of a row, from the four round it. */
HOT static void fill_whites(const Sampler *sampler, Places places, const Pixel *below, Pixel *row,
                            const Pixel *above)
{
    const int last = places.count - 1;
    for (int i = !first_black(places); i <= last; i += 2) {
        const Pixel left = row[i > 0 ? i - 1 : 1], right = row[i < last ? i + 1 : i - 1];
        const Pixel across = pixel_mean(left, right), up = pixel_mean(below[i], above[i]);
        /* On a ramp, however steep, the two means agree; by an edge they do not. */
        const bool smooth = are_alike(across, up) && are_alike(pixel_mean(left, across), across);
        row[i] = smooth ? across : sample(sampler, places.x + i * STEP, places.y);
    }
}

static Places moved_up(Places places, int rows)
{
    places.y += rows;
    return places;
}

/* The rows from one of first samples up to the next. */
static void finish_band(const Sampler *sampler, Raster *raster, Places places, const Pixel *floor,
                        const Pixel *ceiling)
{
    Pixel *middle = raster->lines[3], *quarter = raster->lines[4];
    finish_row(sampler, raster, floor, places);
    fill_between(sampler, floor, ceiling, ALIKE_4_UP, moved_up(places, 2), middle);
    fill_between(sampler, floor, middle, ALIKE_2_UP, moved_up(places, 1), quarter);
    finish_row(sampler, raster, quarter, moved_up(places, 1));
    finish_row(sampler, raster, middle, moved_up(places, 2));
    fill_between(sampler, middle, ceiling, ALIKE_2_UP, moved_up(places, 3), quarter);
    finish_row(sampler, raster, quarter, moved_up(places, 3));
}

static void shade_bands(const Sampler *sampler, Raster *raster, bool small)
{
    const Span span = sampler->span;
    Places places = {span.x0 / STEP * STEP, span.y0 / STEP * STEP, STEP,
                     (span.x1 - 1) / STEP - span.x0 / STEP + 2};
    Pixel *floor = raster->lines[5], *ceiling = raster->lines[6], *next = raster->lines[7];
    sample_row(sampler, places, true, floor);
    sample_row(sampler, moved_up(places, STEP), small, ceiling);
    for (; places.y < span.y1; places.y += STEP) {
        if (!small || places.y + STEP < span.y1)
            sample_row(sampler, moved_up(places, 2 * STEP), small, next);
        if (!small)
            fill_whites(sampler, moved_up(places, STEP), floor, ceiling, next);
        finish_band(sampler, raster, places, floor, ceiling);
        Pixel *spare = floor;
        floor = ceiling;
        ceiling = next;
        next = spare;
    }
}

void raster_shade(const Picture *picture, Box where, Shader *shader, const void *context)
{
    Raster *raster = picture->raster;
    const Span span = raster_within(raster, where);
    const int width = span.x1 - span.x0, height = span.y1 - span.y0;
    const Sampler sampler = {.picture = picture,
                             .shader = shader,
                             .context = context,
                             .span = span,
                             .origin = vec2_add(raster->shown.lo, vec2_scale(raster->pixel, 0.5f)),
                             .pixel = raster->pixel,
                             .mono = raster->mono};
    if (width <= 0 || height <= 0)
        return;
    if (!raster->exact && width * height > TINY_BOX) {
        shade_bands(&sampler, raster, width * height <= SMALL_BOX);
        return;
    }
    for (int y = span.y0; y < span.y1; y++) {
        sample_row(&sampler, (Places){span.x0, y, 1, width}, true, raster->lines[0]);
        lay_row(raster_row(raster, y) + span.x0, raster->lines[0], width);
    }
}
