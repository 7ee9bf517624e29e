/* Parting n pixels into k inside a shape and the rest takes S^2 n / (k (n - k)) from the squared
 * error, where S is the sum inside of their differences from the mean. Nearly all of a cell's
 * colours lie along one line, so S is taken along that alone, and then every shape costs one
 * addition a pixel. */
#include "fit.h"

#include "slosh/cpu.h"

#include <string.h>

enum { CHANNELS = 4, BLOCK_LANES = 32 };

/* Blue, green and red as the eye weighs them; cover, so that dark things keep their outline. */
static const float WEIGHTS[CHANNELS] = {0.14f, 0.52f, 0.28f, 0.06f};
/* How far a quarter of the cell must be from its mean, in steps of a channel, for more than halves
 * to be tried, and for sextants and wedges. */
static const float UNEVEN = 5, EDGED = 10;
/* What counts for a shape: the cell has it already, or it is a half, and so most like its
 * neighbours. And against it: it is longer to send. */
static const float LOYALTY = 1.07f, PLAIN = 1.02f, ORNATE = 0.97f;
/* Many fonts stop a block short of the cell's floor, where the other colour then shows as a seam.
 * This is what each pixel's width of that counts, in pixels: as a crack in the paint, and as a
 * hair of paint outside it. */
static const float CRACK = 0.3f, HAIR = 1.3f;

/* Lightness leaps between nothing and the faintest paint. So pixels are fitted with this much added
 * to any paint, which keeps outlines crisp and the dim boxes of their blur away. */
enum { LEAP = 32, LEAP_COVER = 8 };

/* A sum of pixels, with 16 bits for each channel, in the order of a Pixel's own. */
typedef uint64_t Sum;

typedef struct {
    float at[CHANNELS];
} Channels;

static float preference(int shape)
{
    if (shape == SHAPE_LOWER_HALF || shape == SHAPE_LEFT_HALF)
        return PLAIN;
    return shape >= SHAPE_SEXTANTS ? ORNATE : 1;
}

/* The share of a shape's gain that its seam leaves. `painted` if the inside has the more paint. */
static float despite_seam(const BlockShape *shape, bool painted)
{
    const int own = shape->floor, other = SHAPE_SIDE - own;
    float seam = own * (painted ? CRACK : HAIR);
    if (shape->inverse)
        seam = minf(seam, other * (painted ? HAIR : CRACK));
    return maxf(1 - seam * SHAPE_PIXELS / (shape->area * (SHAPE_PIXELS - shape->area)), 0);
}

void fitter_tune(Fitter *fitter, bool sextants, bool seams)
{
    if (fitter->areas[SHAPE_LOWER_HALF] && fitter->sextants == sextants && fitter->seams == seams)
        return;
    const BlockShape *shapes = shapes_all();
    fitter->sextants = sextants;
    fitter->seams = seams;
    for (int shape = SHAPE_FLAT + 1; shape < SHAPE_COUNT; shape++) {
        const int area = fitter->areas[shape] = shapes[shape].area;
        const bool used = sextants || shape < SHAPE_SEXTANTS;
        const float worth = used ? preference(shape) / (area * (SHAPE_PIXELS - area)) : 0;
        for (int painted = 0; painted < 2; painted++)
            fitter->worth[painted][shape] =
                worth * (seams ? despite_seam(&shapes[shape], painted) : 1);
        for (int i = 0; i < SHAPE_PIXELS; i++) {
            const bool held = shapes[shape].mask >> i & 1;
            fitter->holds[i][shape] = held ? -1 : 0;
            fitter->masks[shape][i] = held ? ~(Pixel)0 : 0;
        }
    }
}

/* The sums of the lower and the upper half of some columns, and of their middle rows. */
static inline void sum_columns(const Pixel *tile, int first, Sum halves[2], Sum *middle)
{
    enum { BYTES = SHAPE_SIDE * CHANNELS };
    const uint8_t *bytes = (const uint8_t *)&tile[first * SHAPE_SIDE];
    uint16_t sums[BYTES];
    KEEP_LOOP
    for (int i = 0; i < BYTES; i++) {
        uint16_t sum = 0;
        for (int x = 0; x < SHAPE_SIDE / 2; x++)
            sum += bytes[x * BYTES + i];
        sums[i] = sum;
    }
    Sum rows[SHAPE_SIDE];
    memcpy(rows, sums, sizeof rows);
    halves[0] = rows[0] + rows[1] + rows[2] + rows[3];
    halves[1] = rows[4] + rows[5] + rows[6] + rows[7];
    *middle += rows[3] + rows[4];
}

static inline Sum sum_within(const Pixel *tile, const Pixel *mask)
{
    uint32_t even = 0, odd = 0;
    for (int i = 0; i < SHAPE_PIXELS; i++) {
        even += tile[i] & mask[i] & PIXEL_PAIR;
        odd += (tile[i] & mask[i]) >> 8 & PIXEL_PAIR;
    }
    return (Sum)(even & 0xffff) | (Sum)(odd & 0xffff) << 16 | (Sum)(even >> 16) << 32 |
           (Sum)(odd >> 16) << 48;
}

static inline int channel_of(Sum sum, int channel)
{
    return (int)(sum >> 16 * channel & 0xffff);
}

static inline Pixel with_leap(Pixel pixel)
{
    const uint32_t leap = (uint32_t)min_int(pixel_cover(pixel), LEAP_COVER) * (LEAP / LEAP_COVER);
    /* An eighth, rounded up, makes room for it. */
    return pixel - ((pixel >> 3 & 0x1f1f1f1f) + ((pixel | pixel >> 1 | pixel >> 2) & 0x01010101)) +
           leap * 0x01010101;
}

/* Without the leap again. */
static inline Pixel mean_of(Sum sum, int count)
{
    const int scale = (255 << 16) / ((255 - LEAP) * count);
    Pixel mean = 0;
    for (int i = 0; i < CHANNELS; i++)
        mean |= (Pixel)(max_int(channel_of(sum, i) - LEAP * count, 0) * scale + (1 << 15)) >>
                16 << 8 * i;
    return mean;
}

/* The difference between two sums, as the eye weighs it, squared. */
static inline float contrast(Sum a, Sum b)
{
    float sum = 0;
    for (int i = 0; i < CHANNELS; i++) {
        const int difference = channel_of(a, i) - channel_of(b, i);
        sum += WEIGHTS[i] * (float)(difference * difference);
    }
    return sum;
}

/* Each pixel's difference from the mean, along the line from it through a quarter's. It rises with
 * paint, and is scaled so that any sum fits 16 bits. */
static inline void project(const Pixel *tile, Sum all, Sum quarter, int16_t *restrict along)
{
    enum { MOST = INT16_MAX / SHAPE_PIXELS };
    Channels axis;
    float length = 0, paint = 0, offset = 0;
    for (int i = 0; i < CHANNELS; i++) {
        axis.at[i] = WEIGHTS[i] * (float)(4 * channel_of(quarter, i) - channel_of(all, i));
        length += fabsf(axis.at[i]);
        paint += axis.at[i];
    }
    for (int i = 0; i < CHANNELS; i++) {
        axis.at[i] *= MOST / (255 * copysignf(length, paint));
        offset += axis.at[i] * (float)channel_of(all, i) / SHAPE_PIXELS;
    }
    for (int i = 0; i < SHAPE_PIXELS; i++) {
        const Pixel pixel = tile[i];
        along[i] = (int16_t)(int)(axis.at[0] * (int)(pixel & 0xff) +
                                  axis.at[1] * (int)(pixel >> 8 & 0xff) +
                                  axis.at[2] * (int)(pixel >> 16 & 0xff) +
                                  axis.at[3] * (int)(pixel >> 24) - offset);
    }
}

static inline int best_shape(const Fitter *fitter, const int16_t *along, int before, int lanes)
{
    int16_t sums[FIT_LANES] = {0};
    for (int i = 0; i < SHAPE_PIXELS; i++)
        for (int shape = 0; shape < lanes; shape++)
            sums[shape] = (int16_t)(sums[shape] + (along[i] & fitter->holds[i][shape]));
    /* A gain's low bits give way to its shape's number, so that one maximum finds both. */
    enum { NUMBER = 127 };
    int best = 0;
    for (int shape = 0; shape < lanes; shape++) {
        const float bare = fitter->worth[0][shape], painted = fitter->worth[1][shape];
        const float gain = (float)sums[shape] * sums[shape] * (sums[shape] > 0 ? painted : bare) *
                           (shape == before ? LOYALTY : 1) * (NUMBER + 1);
        best = max_int(best, ((int)gain & ~NUMBER) | (NUMBER - shape));
    }
    return NUMBER - (best & NUMBER);
}

static inline Fit part(int shape, Sum inside, int area, Sum all)
{
    return (Fit){shape, mean_of(inside, area), mean_of(all - inside, SHAPE_PIXELS - area)};
}

static inline int distance(Pixel a, Pixel b)
{
    return abs(rgb_red(a) - rgb_red(b)) + 2 * abs(rgb_green(a) - rgb_green(b)) +
           abs(rgb_blue(a) - rgb_blue(b));
}

/* No shape fits a ramp better than a half does. */
static inline Fit fit_smooth(const Pixel quarters[TILE_QUARTERS], int before)
{
    const Pixel lower = pixel_mean(quarters[0], quarters[2]),
                upper = pixel_mean(quarters[1], quarters[3]);
    const Pixel left = pixel_mean(quarters[0], quarters[1]),
                right = pixel_mean(quarters[2], quarters[3]);
    if (lower == upper && left == right)
        return (Fit){SHAPE_FLAT, lower, lower};
    const bool upright =
        2 * distance(left, right) > (before == SHAPE_LEFT_HALF ? 2 : 3) * distance(lower, upper);
    return upright ? (Fit){SHAPE_LEFT_HALF, left, right} : (Fit){SHAPE_LOWER_HALF, lower, upper};
}

HOT static Fit fit_detail(const Fitter *fitter, const Pixel *pixels, int before)
{
    _Alignas(32) Pixel tile[SHAPE_PIXELS];
    for (int i = 0; i < SHAPE_PIXELS; i++)
        tile[i] = with_leap(pixels[i]);
    /* Four corners, and a stripe through the middle, which they would miss. */
    Sum quarters[TILE_QUARTERS + 1] = {0};
    sum_columns(tile, 0, &quarters[0], &quarters[TILE_QUARTERS]);
    sum_columns(tile, SHAPE_SIDE / 2, &quarters[2], &quarters[TILE_QUARTERS]);
    const Sum all = quarters[0] + quarters[1] + quarters[2] + quarters[3];
    float most = 0;
    Sum farthest = 0;
    for (int i = 0; i < COUNT(quarters); i++) {
        const float apart = contrast(4 * quarters[i], all);
        farthest = apart > most ? quarters[i] : farthest;
        most = maxf(apart, most);
    }
    most /= SHAPE_PIXELS * SHAPE_PIXELS;

    if (most > UNEVEN * UNEVEN) {
        int16_t along[SHAPE_PIXELS];
        project(tile, all, farthest, along);
        const int shape = fitter->sextants && most > EDGED * EDGED
                              ? best_shape(fitter, along, before, FIT_LANES)
                              : best_shape(fitter, along, before, BLOCK_LANES);
        if (shape != SHAPE_FLAT)
            return part(shape, sum_within(tile, fitter->masks[shape]), fitter->areas[shape], all);
    }
    Pixel means[TILE_QUARTERS];
    for (int i = 0; i < TILE_QUARTERS; i++)
        means[i] = mean_of(quarters[i], SHAPE_PIXELS / TILE_QUARTERS);
    return fit_smooth(means, before);
}

void fitter_fit_row(const Fitter *fitter, const Raster *raster, int row, Fit *fits)
{
    const Tile *tiles = raster_tile(raster, 0, row);
    for (int col = 0; col < raster->tiles.w; col++)
        fits[col] = tiles[col].detail ? fit_detail(fitter, tiles[col].detail->at, fits[col].shape)
                                      : fit_smooth(tiles[col].quarters, fits[col].shape);
}
