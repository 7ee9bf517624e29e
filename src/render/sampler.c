/* Adaptive sampling: draws a source, which is a shader or a field, on the tile raster, at full
 * resolution only where it has an edge. A tile is the 8x8 pixels of one character cell, stored
 * column by column. One with no edge stores only the colours of its four quadrants, and has no
 * `detail`. A Pixel is four bytes of colour and alpha, and is 0 if transparent.
 *
 * Each tile is sampled at its corners and its centre, and counts as smooth if those five samples
 * fit a linear gradient. Otherwise it is sampled on a 3x3 grid, which is subdivided, first
 * vertically and then horizontally. Each new pixel is the mean of its two neighbours if they are
 * similar, and is sampled if they are not.
 *
 * A smooth source (Sampler.is_smooth_inside), such as smoke, has no sharp edge but its outline, so
 * more of it is interpolated. The thresholds are empirical. */
#include "sampler.h"

#include "slosh/base/cpu.h"

#include <string.h>

enum { HALF_TILE = TILE_SIDE / 2 };

/* These thresholds are differences in one channel, from 0 to 255. */
enum {
    /* A tile has an edge if its centre is further than this from the mean of a diagonal. */
    MAX_CURVATURE = 12,
    MAX_SMOOTH_SOURCE_CURVATURE = 20,
    MAX_DIAGONAL_STEP = 110, /* opposite corners that differ by more also mean an edge */
    /* Two neighbours are similar if they differ by at most MIN_TOLERANCE, or by at most
     * TOLERANCE_TENTHS tenths of the tile's contrast. */
    MIN_TOLERANCE = 12,
    TOLERANCE_TENTHS = 4,
    /* In a tile with less contrast, the odd columns are always interpolated. */
    STRONG_EDGE_CONTRAST = 100,
    /* A smooth source's outline is interpolated too, where it has less contrast than this. */
    MIN_SHARP_OUTLINE_CONTRAST = 128,
};

/* Areas of the box being drawn, in pixels. A small box holds a small object, which could fall
 * between the samples. So a tiny box has every pixel sampled, and a small one has at least 3x3
 * samples in each tile. */
enum { TINY_BOX_AREA = 100, SMALL_BOX_AREA = 6000 };

/* The first five samples of a tile. Its top and right corners are pixels of the next tiles. */
typedef struct {
    Pixel corners[TILE_QUADRANTS]; /* indexed by the enum below */
    Pixel centre;
    int x, y; /* the tile's first pixel */
} TileSamples;

enum { BOTTOM_LEFT, TOP_LEFT, BOTTOM_RIGHT, TOP_RIGHT };

static inline Pixel sample(const Sampler *sampler, int x, int y)
{
    return sampler->read(sampler, sampler_position(sampler, x, y));
}

static inline uint8_t byte_difference(uint8_t a, uint8_t b)
{
    return (uint8_t)((a > b ? a : b) - (a > b ? b : a));
}

/* Returns pixel (x, y), which lies midway between pixels whose values are a and b. */
static inline Pixel mean_or_sample(const Sampler *sampler, Pixel a, Pixel b, int tolerance, int x,
                                   int y)
{
    return a == b                                    ? a
           : pixel_max_difference(a, b) <= tolerance ? pixel_mean(a, b)
                                                     : sample(sampler, x, y);
}

/* Fills in a column of a tile from the samples at its bottom, middle and top. */
static inline void refine_column(const Sampler *sampler, int x, int y, const Pixel known[3],
                                 int tolerance, Pixel *column)
{
    for (int i = 0; i < 2; i++, y += HALF_TILE, column += HALF_TILE) {
        column[0] = known[i];
        column[2] = mean_or_sample(sampler, known[i], known[i + 1], tolerance, x, y + 2);
        column[1] = mean_or_sample(sampler, known[i], column[2], tolerance, x, y + 1);
        column[3] = mean_or_sample(sampler, column[2], known[i + 1], tolerance, x, y + 3);
    }
}

/* Fills in a column from the two columns that are `distance` pixels to either side. Each pixel is
 * their mean, or is sampled if they differ by more than the tolerance. It works on bytes so that it
 * vectorises. */
static inline void refine_between_columns(const Sampler *sampler, int x, int y, int distance,
                                          uint8_t tolerance, Pixel *column)
{
    enum { BYTES = TILE_SIDE * sizeof(Pixel) };
    uint8_t left[BYTES], right[BYTES], means[BYTES], differs[BYTES];
    memcpy(left, column - distance * TILE_SIDE, BYTES);
    memcpy(right, column + distance * TILE_SIDE, BYTES);
    NO_UNROLL
    for (int i = 0; i < BYTES; i++) {
        means[i] = (uint8_t)((left[i] + right[i] + 1) >> 1);
        differs[i] = byte_difference(left[i], right[i]) > tolerance;
    }
    memcpy(column, means, BYTES);
    Pixel flags[TILE_SIDE];
    memcpy(flags, differs, BYTES);
    unsigned rows_to_sample = 0;
    NO_UNROLL
    for (int i = 0; i < TILE_SIDE; i++)
        rows_to_sample |= (unsigned)(flags[i] != 0) << i;
    for (; rows_to_sample; rows_to_sample &= rows_to_sample - 1)
        column[__builtin_ctz(rows_to_sample)] =
            sample(sampler, x, y + __builtin_ctz(rows_to_sample));
}

static inline Pixel cached_sample(const Sampler *sampler, CachedSample *cache, int x, int y)
{
    if (cache->x != x || cache->y != y)
        *cache = (CachedSample){x, y, sample(sampler, x, y)};
    return cache->pixel;
}

/* Adds the midpoints of the tile's sides to its five samples, giving grid[column][row].
 * Neighbouring tiles share those midpoints through the caches. */
static inline void sample_3x3(const Sampler *sampler, const TileSamples *samples,
                              CachedSample *side_cache, CachedSample *top_cache, Pixel grid[3][3])
{
    const int x = samples->x, y = samples->y;
    grid[0][0] = samples->corners[BOTTOM_LEFT];
    grid[0][2] = samples->corners[TOP_LEFT];
    grid[2][0] = samples->corners[BOTTOM_RIGHT];
    grid[2][2] = samples->corners[TOP_RIGHT];
    grid[1][1] = samples->centre;
    grid[0][1] = cached_sample(sampler, side_cache, x, y + HALF_TILE);
    grid[2][1] = cached_sample(sampler, side_cache, x + TILE_SIDE, y + HALF_TILE);
    grid[1][0] = cached_sample(sampler, top_cache, x + HALF_TILE, y);
    grid[1][2] = cached_sample(sampler, top_cache, x + HALF_TILE, y + TILE_SIDE);
}

/* Returns the largest range that any channel has among nine samples. */
static inline int contrast_3x3(const Pixel *grid)
{
    const uint8_t *bytes = (const uint8_t *)grid;
    int contrast = 0;
    for (size_t channel = 0; channel < sizeof(Pixel); channel++) {
        int min = UINT8_MAX, max = 0;
        for (size_t i = 0; i < 9; i++) {
            min = min_int(min, bytes[i * sizeof(Pixel) + channel]);
            max = max_int(max, bytes[i * sizeof(Pixel) + channel]);
        }
        contrast = max_int(contrast, max - min);
    }
    return contrast;
}

static inline bool any_transparent_3x3(const Pixel *grid)
{
    bool any = false;
    for (int i = 0; i < 9; i++)
        any |= !grid[i];
    return any;
}

/* Computes a tile's pixels from its 3x3 samples. `out` must have space for a ninth column. */
HOT static void refine_tile(const Sampler *sampler, int x, int y, Pixel grid[3][3], int contrast,
                            Pixel *out)
{
    const int tolerance = max_int(MIN_TOLERANCE, contrast * TOLERANCE_TENTHS / 10);
    /* Columns 0, 4 and 8 come from the samples, then columns 2 and 6, and then the odd columns. */
    for (int i = 0; i < 3; i++)
        refine_column(sampler, x + i * HALF_TILE, y, grid[i], tolerance,
                      &out[i * HALF_TILE * TILE_SIDE]);
    for (int i = 2; i < TILE_SIDE; i += 4)
        refine_between_columns(sampler, x + i, y, 2, (uint8_t)tolerance, &out[i * TILE_SIDE]);
    for (int i = 1; i < TILE_SIDE; i += 2)
        refine_between_columns(
            sampler, x + i, y, 1,
            (uint8_t)(contrast < STRONG_EDGE_CONTRAST ? UINT8_MAX : 2 * tolerance),
            &out[i * TILE_SIDE]);
}

/* Interpolates a tile's pixels from its 3x3 samples, without taking more. `out` must have space for
 * a ninth column. */
HOT static void interpolate_tile(Pixel grid[3][3], Pixel *restrict out)
{
    /* First come the lower and upper halves of columns 0, 4 and 8. */
    for (int i = 0; i < 6; i++) {
        Pixel *column = &out[(i / 2 * TILE_SIDE + i % 2) * HALF_TILE];
        const Pixel lower = grid[i / 2][i % 2], upper = grid[i / 2][i % 2 + 1];
        const Pixel middle = pixel_mean(lower, upper);
        const Pixel four[HALF_TILE] = {lower, pixel_mean(lower, middle), middle,
                                       pixel_mean(middle, upper)};
        memcpy(column, four, sizeof four);
    }
    /* Then come columns 2 and 6, and then the odd columns. */
    for (int stride = 2 * TILE_SIDE; stride >= TILE_SIDE; stride /= 2) {
        for (Pixel *column = out + stride; column < out + TILE_PIXELS; column += 2 * stride) {
            NO_UNROLL
            for (int y = 0; y < TILE_SIDE; y++)
                column[y] = pixel_mean(column[y - stride], column[y + stride]);
        }
    }
}

/* Blends a tile's worth of pixels over `tile`. `clip` is the part to change, in the tile's own
 * pixels. */
HOT static void blend_pixels(Raster *raster, Tile *tile, CellRange clip,
                             const Pixel *restrict pixels)
{
    Pixel *restrict out = raster_ensure_detail(raster, tile);
    for (int x = clip.x0; x < clip.x1; x++) {
        NO_UNROLL
        for (int y = 0; y < TILE_SIDE; y++) {
            const Pixel inside_mask = -(Pixel)((y >= clip.y0) & (y < clip.y1));
            out[x * TILE_SIDE + y] =
                pixel_over(pixels[x * TILE_SIDE + y] & inside_mask, out[x * TILE_SIDE + y]);
        }
    }
}

static inline void blend_smooth_tile(Raster *raster, Tile *tile, CellRange clip,
                                     const TileSamples *samples)
{
    /* The quadrants' colours are interpolated. On each axis the samples are at pixels 0, 4 and 8,
     * and the quadrants' centres are at 1.5 and 5.5. The two intermediate colours are those at
     * pixels (3, 3) and (7, 7). */
    const Pixel *corners = samples->corners, centre = samples->centre;
    const Pixel near_bottom_left =
        pixel_mean_round_up(centre, pixel_mean(centre, corners[BOTTOM_LEFT]));
    const Pixel near_top_right =
        pixel_mean_round_up(corners[TOP_RIGHT], pixel_mean(centre, corners[TOP_RIGHT]));
    const Pixel quadrants[TILE_QUADRANTS] = {pixel_mean(corners[BOTTOM_LEFT], near_bottom_left),
                                             pixel_mean(corners[TOP_LEFT], near_bottom_left),
                                             pixel_mean(corners[BOTTOM_RIGHT], near_bottom_left),
                                             pixel_mean(centre, near_top_right)};
    if (!tile->detail && tile_range_is_whole(clip)) {
        for (int i = 0; i < TILE_QUADRANTS; i++)
            tile->quadrant_colors[i] = pixel_over(quadrants[i], tile->quadrant_colors[i]);
        return;
    }
    TileDetail expanded;
    tile_expand_quadrants(quadrants, expanded.pixels);
    blend_pixels(raster, tile, clip, expanded.pixels);
}

/* Makes four comparisons at once, channel by channel: the mean of each diagonal with the centre,
 * and each corner with the opposite one. */
static inline bool has_edge(const TileSamples *samples, uint8_t max_curvature)
{
    const Pixel *corners = samples->corners;
    const Pixel left_terms[] = {pixel_mean(corners[BOTTOM_LEFT], corners[TOP_RIGHT]),
                                pixel_mean(corners[TOP_LEFT], corners[BOTTOM_RIGHT]),
                                corners[BOTTOM_LEFT], corners[TOP_LEFT]};
    const Pixel right_terms[] = {samples->centre, samples->centre, corners[TOP_RIGHT],
                                 corners[BOTTOM_RIGHT]};
    const Pixel limits[] = {max_curvature * 0x01010101u, max_curvature * 0x01010101u,
                            MAX_DIAGONAL_STEP * 0x01010101u, MAX_DIAGONAL_STEP * 0x01010101u};
    uint8_t a[sizeof left_terms], b[sizeof left_terms], max[sizeof left_terms],
        exceeds[sizeof left_terms];
    memcpy(a, left_terms, sizeof a);
    memcpy(b, right_terms, sizeof b);
    memcpy(max, limits, sizeof max);
    NO_UNROLL
    for (size_t i = 0; i < sizeof exceeds; i++)
        exceeds[i] = byte_difference(a[i], b[i]) > max[i];
    uint64_t words[2];
    memcpy(words, exceeds, sizeof words);
    return words[0] | words[1];
}

HOT static void rasterize_tile_row(const Sampler *sampler, Raster *raster, int row,
                                   bool is_small_box)
{
    const CellRange tiles = raster_tile_range(sampler->range);
    /* The two rows of corner samples swap roles from one row of tiles to the next. */
    const Pixel *bottom = raster->corner_samples[row & 1],
                *top = raster->corner_samples[!(row & 1)];
    CachedSample side_cache = {0};
    for (int col = tiles.x0; col < tiles.x1; col++) {
        const int x = col * TILE_SIDE, y = row * TILE_SIDE;
        const TileSamples samples = {
            .corners = {bottom[col], top[col], bottom[col + 1], top[col + 1]},
            .centre = raster->centre_samples[col],
            .x = x,
            .y = y};
        const bool blank =
            !(bottom[col] | top[col] | bottom[col + 1] | top[col + 1] | samples.centre);
        if (blank && !is_small_box)
            continue;
        Tile *tile = raster_tile(raster, col, row);
        const CellRange clip = tile_clip_range(sampler->range, col, row);
        if (!is_small_box &&
            !has_edge(&samples,
                      sampler->is_smooth_inside ? MAX_SMOOTH_SOURCE_CURVATURE : MAX_CURVATURE)) {
            blend_smooth_tile(raster, tile, clip, &samples);
            continue;
        }
        _Alignas(32) Pixel pixels[TILE_PIXELS + TILE_SIDE];
        /* A source has read_tile only if reading a whole tile is cheaper than sampling it
         * adaptively. */
        if (sampler->read_tile) {
            sampler->read_tile(sampler, x, y, pixels);
            blend_pixels(raster, tile, clip, pixels);
            continue;
        }
        Pixel grid[3][3];
        sample_3x3(sampler, &samples, &side_cache, &raster->top_samples[col], grid);
        const bool inside_smooth_source =
            sampler->is_smooth_inside && !any_transparent_3x3(grid[0]);
        /* Inside a smooth source the tile is always interpolated, so its contrast is not
         * measured. */
        const int contrast = inside_smooth_source ? UINT8_MAX : contrast_3x3(grid[0]);
        if (contrast <= MIN_TOLERANCE) {
            if (!blank)
                blend_smooth_tile(raster, tile, clip, &samples);
            continue;
        }
        if (inside_smooth_source ||
            (sampler->is_smooth_inside && contrast < MIN_SHARP_OUTLINE_CONTRAST))
            interpolate_tile(grid, pixels);
        else
            refine_tile(sampler, x, y, grid, contrast, pixels);
        blend_pixels(raster, tile, clip, pixels);
    }
}

static void rasterize_every_pixel(const Sampler *sampler, Raster *raster)
{
    const CellRange tiles = raster_tile_range(sampler->range);
    for (int row = tiles.y0; row < tiles.y1; row++) {
        for (int col = tiles.x0; col < tiles.x1; col++) {
            const CellRange clip = tile_clip_range(sampler->range, col, row);
            TileDetail detail = {{0}};
            for (int x = clip.x0; x < clip.x1; x++)
                for (int y = clip.y0; y < clip.y1; y++)
                    detail.pixels[x * TILE_SIDE + y] =
                        sample(sampler, col * TILE_SIDE + x, row * TILE_SIDE + y);
            blend_pixels(raster, raster_tile(raster, col, row), clip, detail.pixels);
        }
    }
}

/* Draws the source on the pixels in sampler->range. */
void sampler_rasterize(const Sampler *sampler, Raster *raster)
{
    const CellRange range = sampler->range, tiles = raster_tile_range(range);
    const int area = (range.x1 - range.x0) * (range.y1 - range.y0);
    const bool is_empty = tiles.x1 == 0;
    if (raster->shades_every_pixel || area <= TINY_BOX_AREA || is_empty) {
        rasterize_every_pixel(sampler, raster);
        return;
    }
    memset(&raster->top_samples[tiles.x0], 0, sizeof(CachedSample) * (size_t)(tiles.x1 - tiles.x0));
    /* Each pass reads the corners along the bottom of a row of tiles, which completes the row
     * below. */
    for (int row = tiles.y0; row <= tiles.y1; row++) {
        const int x = tiles.x0 * TILE_SIDE, end = tiles.x1 * TILE_SIDE, y = row * TILE_SIDE;
        sampler->read_once_per_tile(sampler, x, end + 1, y,
                                    &raster->corner_samples[row & 1][tiles.x0]);
        if (row == tiles.y0)
            continue;
        sampler->read_once_per_tile(sampler, x + HALF_TILE, end, y - HALF_TILE,
                                    &raster->centre_samples[tiles.x0]);
        rasterize_tile_row(sampler, raster, row - 1,
                           area <= SMALL_BOX_AREA && sampler->may_be_small);
    }
}

typedef struct {
    Sampler sampler;
    const Picture *picture;
    Shader *shader;
    const void *context;
    /* pixels hold the paint's density as a grey, and not its colour */
    bool mono;
} ShaderSampler;

static inline Pixel call_shader(const ShaderSampler *source, Vec2 position)
{
    const Paint paint = source->shader(source->context, source->picture, position);
    return paint.alpha > 0 ? pixel_from_paint(paint, source->mono) : 0;
}

HOT static Pixel read_shader(const Sampler *sampler, Vec2 position)
{
    return call_shader((const ShaderSampler *)sampler, position);
}

/* Reads every eighth pixel of row y, from x up to but not including `end`. */
HOT static void read_shader_once_per_tile(const Sampler *sampler, int x, int end, int y, Pixel *out)
{
    for (; x < end; x += TILE_SIDE)
        *out++ = call_shader((const ShaderSampler *)sampler, sampler_position(sampler, x, y));
}

void raster_shade(Raster *raster, const Picture *picture, Box box, Shader *shader,
                  const void *context, bool is_smooth_inside)
{
    const Sampler sampler = {.read = read_shader,
                             .read_once_per_tile = read_shader_once_per_tile,
                             .range = raster_pixels_in_box(raster, box),
                             .origin = raster_first_pixel_centre(raster),
                             .step = raster->pixel_size,
                             .is_smooth_inside = is_smooth_inside,
                             .may_be_small = true};
    const ShaderSampler source = {.sampler = sampler,
                                  .picture = picture,
                                  .shader = shader,
                                  .context = context,
                                  .mono = raster->stores_density_as_grey};
    sampler_rasterize(&source.sampler, raster);
}
