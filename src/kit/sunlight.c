/* Light shafts under water, seen from the side. Parallel rays enter along the surface, and bend by
 * the small-angle form of Snell's law. The rays that cross each cell of the grid light->tones are
 * counted there. The counts are then blurred, and replaced by tones of the water's palette.
 * Everything but the refraction is chosen for its looks. Positions are in world coordinates, with y
 * up. light->surface has the water's height, slope and foam (from 0 to 1) at each column. */
#include "slosh/kit/sunlight.h"

/* COLUMNS and ROWS are the grid's size. Rays also start in a margin beyond each end, since they
 * slant into view. */
enum { COLUMNS = SUNLIGHT_COLUMNS, ROWS = 32, RAYS_PER_COLUMN = 2, MARGIN_COLUMNS = COLUMNS / 3 };

static const float SUN_SLANT = 0.3f; /* of a ray under level water: sideways per unit down */
/* The fraction of the surface's slope that a ray turns by: 1 - 1 / n, with n = 1.33 for water. */
static const float REFRACTION = 0.25f;
static const float MAX_SLOPE = 1.5f;
/* A ray density d, which is 1 in plain daylight, gives the focus (d - 1) / (FOCUS_SOFTNESS + d).
 * The focus says how much brighter than plain daylight a point is. Negative values, between the
 * shafts, are scaled by SHADOW_STRENGTH. */
static const float FOCUS_SOFTNESS = 0.3f, SHADOW_STRENGTH = 0.5f;

/* The bright band under the surface. */
static const float SURFACE_BAND_DEPTH = 0.014f; /* world heights, in calm water */
static const float MIN_BAND_ROWS = 0.55f;       /* rows of text */
static const float FOAM_BAND_DEPTH = 0.05f;     /* world heights, added under full foam */
/* On a slope the band's vertical depth grows by this fraction of the slope's square. */
static const float BAND_SLOPE_GAIN = 0.4f, MAX_SLOPE_SQUARED = 4;
static const float BAND_FADE_START = 0.4f, BAND_FADE_END = 2; /* in multiples of its depth */
/* The band's tone is BAND_TONE, plus up to FOAM_TONE_GAIN under foam, plus up to
 * SUN_FACING_TONE_GAIN as the surface's slope rises to SUN_FACING_SLOPE. */
static const float BAND_TONE = 0.82f, SUN_FACING_TONE_GAIN = 0.14f, FOAM_TONE_GAIN = 0.25f;
static const float SUN_FACING_SLOPE = 0.5f;

/* The paint's density is BASE_DENSITY + DENSITY_PER_TONE * tone, so that the shafts show in glyph
 * styles made of characters too. The OUTLINED values are for the ASCII style, where sparser
 * characters inside the water let its outline stand out. */
static const float BASE_DENSITY = 0.15f, DENSITY_PER_TONE = 0.85f;
static const float OUTLINED_BASE_DENSITY = 0.1f, OUTLINED_DENSITY_PER_TONE = 0.5f;

/* Each stop is {tone from 0 to 255, colour}. The colour is 0xRRGGBB, or an index into xterm's 256
 * colours or the terminal's 16. */
/* clang-format off */
const Palette palette_water = {
    "water",
    .rgb = {{0, 0x021060}, {45, 0x0234a4}, {90, 0x0464dc}, {130, 0x0498f4}, {165, 0x08c8fc},
            {200, 0x58f0ff}, {230, 0xb0ffff}, {255, 0xffffff}},
    /* xterm's navy colours are left out. They are so far from its blues that deep water would
     * show a hard line where blue changes to navy. */
    .xterm256 = {{0, 25}, {26, 25}, {58, 26}, {92, 32}, {112, 33}, {140, 39}, {170, 45}, {200, 87},
                 {218, 123}, {236, 159}, {246, 195}, {255, 231}},
    .ansi16 = {{0, 4}, {35, 4}, {180, 6}, {205, 14}, {255, 15}},
};
/* clang-format on */

Sunlight sunlight_create(Arena *arena, Box bounds, float world_height)
{
    return (Sunlight){.bounds = bounds,
                      .world_height = world_height,
                      .surface = ARENA_NEW(arena, SurfacePoint, COLUMNS),
                      .tones = grid_create(arena, (Size){COLUMNS, ROWS}),
                      .inv_cell_size = {COLUMNS / box_size(bounds).x, ROWS / box_size(bounds).y}};
}

float sunlight_column_x(const Sunlight *light, int column)
{
    return lerp(light->bounds.lo.x, light->bounds.hi.x, (column + 0.5f) / COLUMNS);
}

/* Returns the height and slope of ripples that are too fine for a solver: a sum of three sine
 * waves, which `clock` moves along. */
SurfacePoint sunlight_ripples(const Sunlight *light, float x, double clock)
{
    static const struct {
        float wavelength; /* world heights */
        float slope;      /* at the steepest */
        float frequency;  /* cycles per unit of the clock; the sign gives the direction */
    } ripples[] = {{0.41f, 0.24f, 0.4f}, {0.26f, 0.26f, -0.55f}, {0.17f, 0.17f, 0.7f}};
    SurfacePoint sum = {0};
    for (int i = 0; i < COUNT(ripples); i++) {
        const float length = ripples[i].wavelength * light->world_height;
        const double cycles = x / length - ripples[i].frequency * clock;
        const Vec2 wave = vec2_polar(ripples[i].slope, (float)(2 * PI * (cycles - floor(cycles))));
        sum.slope += wave.x;
        sum.height += wave.y * length / (2 * PI_F);
    }
    return sum;
}

/* Adds one ray to the lowest `rows` rows of light->tones. It enters the water at `column`, which
 * may be fractional. A column beyond an end of the grid takes the height and slope of the column
 * that is as far inside it. `tilt` is the angle at which the water's tank is drawn, in radians. It
 * turns the sunlight relative to the tank, and refraction reduces that turn under water. */
static void cast_ray(const Sunlight *light, float column, float tilt, int rows)
{
    const float mirrored = COLUMNS - 1 - fabsf(COLUMNS - 1 - fabsf(column));
    const SurfacePoint *left_point = &light->surface[min_int((int)mirrored, COLUMNS - 2)];
    const float fraction = mirrored - (int)(left_point - light->surface);
    const float slope =
        clampf(lerp(left_point[0].slope, left_point[1].slope, fraction), -MAX_SLOPE, MAX_SLOPE);
    const float slant = SUN_SLANT - (1 - REFRACTION) * tilt + REFRACTION * slope;
    const float surface_row =
        (left_point->height - light->bounds.lo.y) * light->inv_cell_size.y - 0.5f;
    const float columns_per_row = slant * light->inv_cell_size.x / light->inv_cell_size.y;
    for (int row = 0; row < rows; row++) {
        const float x = column + columns_per_row * maxf(surface_row - row, 0);
        const int left = floor_int(x);
        float *rays = grid_row(light->tones, row);
        if (left >= 0 && left < COLUMNS)
            rays[left] += (left + 1 - x) / RAYS_PER_COLUMN;
        if (left >= -1 && left < COLUMNS - 1)
            rays[left + 1] += (x - left) / RAYS_PER_COLUMN;
    }
}

static void blur_row(float *row)
{
    float before = row[0];
    for (int i = 0; i < COLUMNS; i++) {
        const float here = row[i];
        row[i] = (before + here + row[min_int(i + 1, COLUMNS - 1)]) * (1 / 3.0f);
        before = here;
    }
}

void sunlight_cast_rays(const Sunlight *light, float tilt)
{
    float highest_fraction = 0;
    for (int i = 0; i < COLUMNS; i++)
        highest_fraction = maxf(highest_fraction,
                                box_fraction(light->bounds, vec2(0, light->surface[i].height)).y);
    /* Higher rows than these are above the water. The 2 allows for rounding and interpolation. */
    const int rows = (int)clampf(highest_fraction * ROWS + 2, 0, ROWS);
    grid_fill(light->tones, 0);
    for (int ray = 0; ray < (COLUMNS + 2 * MARGIN_COLUMNS) * RAYS_PER_COLUMN; ray++)
        cast_ray(light, (float)ray / RAYS_PER_COLUMN - MARGIN_COLUMNS, tilt, rows);
    for (int row = 0; row < rows; row++) {
        const float y = lerp(light->bounds.lo.y, light->bounds.hi.y, (row + 0.5f) / ROWS);
        float *tones = grid_row(light->tones, row);
        blur_row(tones);
        blur_row(tones);
        for (int i = 0; i < COLUMNS; i++) {
            const float depth = maxf(light->surface[i].height - y, 0) / light->world_height;
            const float focus = (tones[i] - 1) / (FOCUS_SOFTNESS + tones[i]);
            tones[i] = sunlight_tone(depth, maxf(focus, SHADOW_STRENGTH * focus));
        }
    }
    /* The higher rows get a tone too, since a sharp crest between two columns may reach them. */
    for (int row = rows; row < ROWS; row++)
        for (int i = 0; i < COLUMNS; i++)
            grid_row(light->tones, row)[i] = sunlight_tone(/* depth */ 0, /* focus */ 0);
}

/* Returns the water's paint at `position`. `surface` is the point of the surface above it. */
Paint sunlight_paint(const Sunlight *light, const Picture *picture, SurfacePoint surface,
                     Vec2 position)
{
    if (position.y > surface.height)
        return (Paint){0};
    const float depth = surface.height - position.y;
    const float band_depth =
        (maxf(SURFACE_BAND_DEPTH * light->world_height, MIN_BAND_ROWS * picture->cell_size.y) +
         FOAM_BAND_DEPTH * light->world_height * surface.foam) *
        (1 + BAND_SLOPE_GAIN * minf(surface.slope * surface.slope, MAX_SLOPE_SQUARED));
    float tone =
        grid_lerp(light->tones, (position.x - light->bounds.lo.x) * light->inv_cell_size.x - 0.5f,
                  (position.y - light->bounds.lo.y) * light->inv_cell_size.y - 0.5f);
    if (depth < BAND_FADE_END * band_depth) {
        const float band_tone = BAND_TONE +
                                SUN_FACING_TONE_GAIN * saturate(surface.slope / SUN_FACING_SLOPE) +
                                FOAM_TONE_GAIN * surface.foam;
        tone = lerp(band_tone, tone,
                    smoothstep(BAND_FADE_START * band_depth, BAND_FADE_END * band_depth, depth));
    }
    Paint paint = picture_palette_paint(picture, tone);
    paint.density = saturate(picture->style_draws_outlines
                                 ? OUTLINED_BASE_DENSITY + OUTLINED_DENSITY_PER_TONE * tone
                                 : BASE_DENSITY + DENSITY_PER_TONE * tone);
    return paint;
}
