/* Sunlight in the pool. Rays bend at the surface, so each crest gathers a shaft of light. */
#include "state.h"

static const float MURK = 0.3f;          /* m of water that dim the light by a factor of e */
static const float SUN_SLANT = 0.3f;     /* sideways for each metre down */
static const float REFRACTION = 0.25f;   /* of the surface's slope that a ray takes: 1 - 1 / 1.33 */
static const float SHAFTS = 0.26f;       /* of the palette, from plain daylight to the brightest */
static const float RIPPLE_HEIGHT = 0.3f; /* of what their slopes imply, in the choppiest water */

enum { RAYS_PER_COLUMN = 2, SPARE_COLUMNS = POOL_COLUMNS / 3 };

/* Waves too fine for the lattice. They run only while the water is astir. */
static const struct {
    float length, slope; /* m, and at the steepest */
    float pace;          /* wavelengths for each unit of the run's `ripple` */
} ripples[] = {{0.41f, 0.24f, 0.4f}, {0.26f, 0.26f, -0.55f}, {0.17f, 0.17f, 0.7f}};

static float column_x(const Pool *pool, float column)
{
    const Box inside = pool->basin.lattice.bounds;
    return lerp(inside.lo.x, inside.hi.x, (column + 0.5f) / POOL_COLUMNS);
}

static PoolColumn survey_column(const Pool *pool, float x)
{
    const Basin *basin = &pool->basin;
    const float reach = basin->spacing.x / 2;
    const float left = basin_surface(basin, x - reach), right = basin_surface(basin, x + reach);
    const float slope = (right - left) / (2 * reach);
    const Flotsam *flotsam = &pool->run.flotsam;
    const int node = basin_surface_node(basin, x), col = node % basin->lattice.size.w;
    const float *xs = &basin->lattice.at.x[node], part = saturate((x - xs[0]) / (xs[1] - xs[0]));
    PoolColumn column = {.height = (left + right + 2 * basin_surface(basin, x)) / 4,
                         .slope = slope,
                         .cosine = 1 / sqrtf(1 + slope * slope),
                         .foam = lerp(flotsam->foam[col], flotsam->foam[col + 1], part)};
    const float carried = (col + part) * basin->spacing.x;
    for (int i = 0; i < COUNT(ripples); i++) {
        const double turns = carried / ripples[i].length - ripples[i].pace * flotsam->ripple;
        const Vec2 wave = vec2_polar(ripples[i].slope, (float)(2 * PI * (turns - floor(turns))));
        column.slope += wave.x;
        column.height += RIPPLE_HEIGHT * flotsam->chop * wave.y * ripples[i].length / (2 * PI_F);
    }
    return column;
}

/* Adds a ray to each row of the grid below the surface. Its place is counted in columns. */
static void cast_ray(const Pool *pool, float place)
{
    const Box inside = pool->basin.lattice.bounds;
    const Vec2 size = box_size(inside);
    const float mirrored = POOL_COLUMNS - 1 - fabsf(POOL_COLUMNS - 1 - fabsf(place));
    const PoolColumn *near = &pool->columns[min_int((int)mirrored, POOL_COLUMNS - 2)];
    const float part = mirrored - (int)(near - pool->columns);
    const float slope = clampf(lerp(near[0].slope, near[1].slope, part), -1.5f, 1.5f);
    const float slant = SUN_SLANT - (1 - REFRACTION) * pool->run.angle.at +
                        REFRACTION * (fabsf(mirrored - place) < 1e-3f ? slope : -slope);
    for (int row = 0; row < POOL_LIGHT_ROWS; row++) {
        const float y = inside.lo.y + size.y * (row + 0.5f) / POOL_LIGHT_ROWS;
        const float x = place + slant * maxf(near->height - y, 0) * POOL_COLUMNS / size.x;
        const int left = floor_int(x);
        float *light = grid_row(pool->light, row);
        if (left >= 0 && left < POOL_COLUMNS)
            light[left] += (left + 1 - x) / RAYS_PER_COLUMN;
        if (left >= -1 && left < POOL_COLUMNS - 1)
            light[left + 1] += (x - left) / RAYS_PER_COLUMN;
    }
}

static void blur(float *row)
{
    float before = row[0];
    for (int i = 0; i < POOL_COLUMNS; i++) {
        const float here = row[i];
        row[i] = (before + here + row[min_int(i + 1, POOL_COLUMNS - 1)]) / 3;
        before = here;
    }
}

void pool_light_up(const Pool *pool)
{
    const Box inside = pool->basin.lattice.bounds;
    for (int i = 0; i < POOL_COLUMNS; i++)
        pool->columns[i] = survey_column(pool, column_x(pool, i));
    grid_fill(pool->light, 0);
    for (int ray = 0; ray < (POOL_COLUMNS + 2 * SPARE_COLUMNS) * RAYS_PER_COLUMN; ray++)
        cast_ray(pool, (float)ray / RAYS_PER_COLUMN - SPARE_COLUMNS);
    for (int row = 0; row < POOL_LIGHT_ROWS; row++) {
        const float y = lerp(inside.lo.y, inside.hi.y, (row + 0.5f) / POOL_LIGHT_ROWS);
        float *tones = grid_row(pool->light, row);
        blur(tones);
        blur(tones);
        for (int i = 0; i < POOL_COLUMNS; i++) {
            const float depth = maxf(pool->columns[i].height - y, 0);
            const float daylight = MURK / (MURK + depth * (1 + depth / MURK));
            const float gathered = (tones[i] - 1) / (0.3f + tones[i]);
            tones[i] =
                0.66f * daylight + SHAFTS * maxf(gathered, 0.7f * gathered) * (0.3f + 2 * daylight);
        }
    }
}
