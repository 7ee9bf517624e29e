/* The classic demoscene fire effect, with noise added. It is an image filter, not physics.
 *
 * Method. With y upward, each step of the classic effect is
 *
 *     mean(x, y) = (heat(x-1, y-1) + heat(x, y-1) + heat(x+1, y-1) + heat(x, y-2)) / 4
 *     heat(x, y) = max(mean(x, y) - cooling, 0)
 *
 * so heat rises 1.25 cells a step, and blurs into a glow. Two textures of noise that scroll upward
 * turn the glow into tongues of flame. One varies the cooling, like the cooling map in Hugo Elias's
 * article on the fire effect. The other, the sway noise, shifts the place where the mean is read:
 *
 *     heat(x, y) = max(mean(x - shift(x, y), y) - cooling(x, y), 0)
 *
 * The constants of both are tuned by eye. A row reads only rows below it, so a step works in place
 * from the top down.
 *
 * Units. Heat runs from 0 to HEAT_MAX. Lengths are in cells, and scale with flame_height, the
 * height of a typical flame, so a fire looks the same at any size. A feature of the noise is one of
 * its bumps or dips.
 *
 * Stability. Every operation averages or subtracts, so no setting can take heat out of its
 * range. */
#include "slosh/physics/heat.h"

#include "slosh/base/cpu.h"
#include "slosh/base/random.h"

#include <string.h>

enum { HIDDEN_ROWS = 2 }; /* below row 0, for sources under the picture */
enum { MAX_SHIFT = 8 };   /* cells; mean_row is padded with this many zeros at each end */

/* The mean depth, in cells, of the four cells that are averaged. */
static const float RISE_PER_STEP = 1.25f;

/* Fills a row with two octaves of noise, from about -0.4 to 0.4. The first octave is the difference
 * of two copies one feature apart, which has no long runs of one sign. Such runs would leave the
 * fire low over half of its width. */
static void fill_noise(uint32_t seed, double y, float feature_size, float *row, int count)
{
    const float coarse_gain = 0.46f, fine_gain = 0.35f;
    const double fine_frequency = 2.2; /* relative to the first octave */
    memset(row, 0, sizeof(float) * (size_t)count);
    random_noise_row(seed, 0, y, 1 / feature_size, coarse_gain, row, count);
    random_noise_row(seed, 1, y, 1 / feature_size, -coarse_gain, row, count);
    random_noise_row(seed + 1, 0.5, fine_frequency * y, (float)fine_frequency / feature_size,
                     fine_gain, row, count);
}

/* The rows form a ring buffer, so scrolling moves no data. */
static float *noise_row(const ScrollingNoise *noise, int y)
{
    const int count = noise->rows.h;
    return grid_row(noise->rows, (int)((y + count - (int64_t)noise->scroll % count) % count));
}

static void noise_compute_row(const ScrollingNoise *noise, int y, float *row)
{
    fill_noise(noise->seed, (y - floor(noise->scroll)) / noise->feature_size.y,
               noise->feature_size.x, row, noise->rows.w);
}

static ScrollingNoise noise_create(Arena *arena, Size size, Vec2 feature_size, uint32_t seed)
{
    const ScrollingNoise noise = {
        .rows = grid_create(arena, size), .seed = seed, .feature_size = feature_size};
    for (int y = 0; noise.rows.data && y < size.h; y++)
        noise_compute_row(&noise, y, noise_row(&noise, y));
    return noise;
}

/* Scrolls up by `cells`, which must be at most 1, so that only the bottom row can be new. */
static void noise_scroll(ScrollingNoise *noise, float cells)
{
    const double before = floor(noise->scroll);
    noise->scroll += cells;
    if (floor(noise->scroll) > before)
        noise_compute_row(noise, 0, noise_row(noise, 0));
}

/* The width and height of the noise's features, in flame heights. */
static const Vec2 SWAY_FEATURE_SIZE = {0.55f, 0.3f}, COOLING_FEATURE_SIZE = {0.12f, 0.6f};

HeatBuffer heat_create(Arena *arena, Size size, float flame_height, uint32_t seed)
{
    /* The grid has an extra column on each side, and the hidden rows below. */
    Grid padded = grid_create(arena, (Size){size.w + 2, size.h + HIDDEN_ROWS});
    float *padded_mean_row = ARENA_NEW(arena, float, size.w + 2 * MAX_SHIFT);
    if (arena->failed)
        return (HeatBuffer){0};
    /* fill_noise uses two consecutive seeds, so the seeds of the three noises are 2 apart. */
    return (HeatBuffer){
        .grid = {.data = grid_row(padded, HIDDEN_ROWS) + 1,
                 .w = size.w,
                 .h = size.h,
                 .stride = padded.stride},
        .sway_noise =
            noise_create(arena, size, vec2_scale(SWAY_FEATURE_SIZE, flame_height), seed + 2),
        .cooling_noise =
            noise_create(arena, size, vec2_scale(COOLING_FEATURE_SIZE, flame_height), seed + 4),
        .mean_row = padded_mean_row + MAX_SHIFT,
        .flicker_row = ARENA_NEW(arena, float, size.w),
        .flame_height = flame_height,
        .seed = seed,
    };
}

/* The cooling noise gives a texture to sources that are many rows thick. */
static inline float source_heat(float flicker, float cooling_noise, float strength, float intensity)
{
    const float flicker_gain = 0.75f, texture_gain = 0.55f;
    const float mean_level = 0.78f; /* fraction of HEAT_MAX */
    const float min_level = 0.5f;   /* fraction of HEAT_MAX */
    const float variation = flicker_gain * flicker - texture_gain * cooling_noise;
    const float level = intensity * clampf(mean_level + variation, min_level, 1);
    return HEAT_MAX * saturate(level * strength);
}

/* Raises row y to the flickering heat of its sources. `strength` is from 0 to 1 for each column,
 * and `intensity` scales all of them. */
void heat_add_sources(HeatBuffer *buffer, int y, const float *strength, float intensity)
{
    float *row = grid_row(buffer->grid, y);
    const float *cooling_noise = noise_row(&buffer->cooling_noise, max_int(y, 0));
    for (int x = 0; x < buffer->grid.w; x++)
        row[x] = maxf(
            row[x], source_heat(buffer->flicker_row[x], cooling_noise[x], strength[x], intensity));
}

/* Fills mean_row with the four-point means for row y, repeating the edge cells beyond the sides.
 * Returns whether any mean is above zero. */
static inline bool average_rows_below(const HeatBuffer *buffer, int y)
{
    const int width = buffer->grid.w;
    float *below = grid_row(buffer->grid, y - 1), *restrict mean = buffer->mean_row;
    const float *two_below = grid_row(buffer->grid, y - 2);
    below[-1] = below[0];
    below[width] = below[width - 1];
    int any_heat = 0;
    for (int x = 0; x < width; x++) {
        mean[x] = (below[x - 1] + below[x] + below[x + 1] + two_below[x]) / 4;
        any_heat |= mean[x] > 0;
    }
    return any_heat;
}

/* The pinch narrows a flame to a tip. It compares the heat this far to each side, in flame
 * heights. */
static const float PINCH_DISTANCE = 0.045f;
/* A factor on the wind and the sway, which grows with height so that a flame's base stays put. */
static const float FLOOR_SHIFT_SCALE = 0.2f, MAX_SHIFT_SCALE = 0.8f;
static const float SWAY_GAIN = 2.5f;  /* cells of shift for each unit of noise */
static const float PINCH_GAIN = 0.6f; /* cells of shift for a difference of HEAT_MAX */
/* The cooling is base_loss times the sum of a steady factor and a noisy one, whose means add up to
 * about 1. */
static const float STEADY_COOLING = 0.3f, NOISY_COOLING = 0.7f;
static const float COOLING_NOISE_GAIN = 6;    /* added to NOISY_COOLING for each unit of noise */
static const float TOP_COOLING_GAIN = 7;      /* how steeply the steady factor grows near the top */
static const float TOP_COOLING_START = 0.55f; /* fraction of the grid's height */

/* The terms of the step that are the same along a row. */
typedef struct {
    int pinch_distance;
    float wind_shift, sway_gain, pinch_gain;
    float base_loss, steady_cooling, cooling_noise_gain;
    const float *sway_noise, *cooling_noise, *mean;
} RowTerms;

static inline RowTerms row_terms(const HeatBuffer *buffer, int y, HeatParams params)
{
    const float shift_scale = minf(FLOOR_SHIFT_SCALE + y / buffer->flame_height, MAX_SHIFT_SCALE);
    return (RowTerms){
        .pinch_distance =
            clamp_int((int)(PINCH_DISTANCE * buffer->flame_height + 0.5f), 1, MAX_SHIFT),
        .wind_shift = params.wind * shift_scale,
        .sway_gain = SWAY_GAIN * shift_scale * params.turbulence,
        .pinch_gain = PINCH_GAIN * minf(params.turbulence, 1) / HEAT_MAX,
        /* With params.cooling at 1, this loss in each step uses up HEAT_MAX in one flame height. */
        .base_loss = params.cooling * HEAT_MAX * RISE_PER_STEP / buffer->flame_height,
        /* Cooling grows near the top, so that flames end below it and are not cut off. */
        .steady_cooling =
            STEADY_COOLING + TOP_COOLING_GAIN *
                                 maxf((float)y / buffer->grid.h - TOP_COOLING_START, 0) *
                                 params.turbulence * buffer->flame_height / buffer->grid.h,
        .cooling_noise_gain = COOLING_NOISE_GAIN * params.turbulence,
        .sway_noise = noise_row(&buffer->sway_noise, y),
        .cooling_noise = noise_row(&buffer->cooling_noise, y),
        .mean = buffer->mean_row};
}

/* Each cell reads the mean from a little to one side. The shift is the sum of the wind, the sway
 * noise, and the pinch, which reads away from the hotter side. */
static inline HeatCellStep cell_step(const RowTerms *terms, int x)
{
    const float shift = terms->wind_shift + terms->sway_gain * terms->sway_noise[x] +
                        terms->pinch_gain * (terms->mean[x + terms->pinch_distance] -
                                             terms->mean[x - terms->pinch_distance]);
    /* MAX_SHIFT is added to keep the offset positive, so that the cast rounds it down. */
    const float read_offset = MAX_SHIFT - clampf(shift, 1 - MAX_SHIFT, MAX_SHIFT - 1);
    const int whole_offset = (int)read_offset;
    const float noisy_cooling =
        maxf(NOISY_COOLING + terms->cooling_noise_gain * terms->cooling_noise[x], 0);
    return (HeatCellStep){.left = x + whole_offset - MAX_SHIFT,
                          .right_weight = read_offset - whole_offset,
                          .cooling = terms->base_loss * (terms->steady_cooling + noisy_cooling)};
}

/* Writes row y from mean_row. */
static inline void shift_and_cool_row(const HeatBuffer *buffer, int y, HeatParams params,
                                      float *restrict row)
{
    const RowTerms terms = row_terms(buffer, y, params);
    for (int x = 0; x < buffer->grid.w; x++) {
        const HeatCellStep step = cell_step(&terms, x);
        row[x] = maxf(lerp(terms.mean[step.left], terms.mean[step.left + 1], step.right_weight) -
                          step.cooling,
                      0);
    }
}

/* Also clears the hidden rows, which the caller's sources must heat again after each step. */
HOT static void update_rows(const HeatBuffer *buffer, HeatParams params)
{
    for (int y = buffer->grid.h - 1; y >= -HIDDEN_ROWS; y--) {
        if (y >= 0 && average_rows_below(buffer, y))
            shift_and_cool_row(buffer, y, params, grid_row(buffer->grid, y));
        else
            memset(grid_row(buffer->grid, y), 0, sizeof(float) * (size_t)buffer->grid.w);
    }
}

static const float SWAY_SCROLL_SPEED = 0.73f, COOLING_SCROLL_SPEED = 0.68f; /* cells a step */

/* A rise time is how long heat takes to rise by flame_height. */
static double age_after_step(const HeatBuffer *buffer)
{
    return buffer->age_in_rise_times + RISE_PER_STEP / buffer->flame_height;
}

static void compute_flicker(const HeatBuffer *buffer, double age_in_rise_times, float *row)
{
    const double rate = 0.85;  /* noise features for each flame height of rise */
    const float width = 0.16f; /* of a noise feature, in flame heights */
    fill_noise(buffer->seed, rate * age_in_rise_times, width * buffer->flame_height, row,
               buffer->grid.w);
}

void heat_step(HeatBuffer *buffer, HeatParams params)
{
    update_rows(buffer, params);
    noise_scroll(&buffer->sway_noise, SWAY_SCROLL_SPEED);
    noise_scroll(&buffer->cooling_noise, COOLING_SCROLL_SPEED);
    buffer->age_in_rise_times = age_after_step(buffer);
    compute_flicker(buffer, buffer->age_in_rise_times, buffer->flicker_row);
}

HeatCellStep heat_inspect_cell(const HeatBuffer *buffer, HeatParams params, int x, int y)
{
    average_rows_below(buffer, y);
    const RowTerms terms = row_terms(buffer, y, params);
    return cell_step(&terms, x);
}

float heat_inspect_source(const HeatBuffer *buffer, int x, int y, float strength, float intensity)
{
    float *scratch = buffer->mean_row;
    compute_flicker(buffer, age_after_step(buffer), scratch);
    const float flicker = scratch[x];
    ScrollingNoise cooling_noise = buffer->cooling_noise;
    cooling_noise.scroll += COOLING_SCROLL_SPEED;
    noise_compute_row(&cooling_noise, y, scratch);
    return source_heat(flicker, scratch[x], strength, intensity);
}
