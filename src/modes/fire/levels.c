/* How --levels drives the fire mode. A scene's burning shape burns as strongly as the level above
 * each part of it. Any other scene gets a row of flames, each as tall as its level. Heat takes
 * about a second to rise through the window, so a flame is a source along all its height, and
 * follows its level at once. */
#include "state.h"

enum { MIN_FLAMES = 5, MIN_CELLS_PER_FLAME = 3 };
static const float MAX_SOURCE_HEIGHT = 0.72f; /* of the world; the flame reaches a little higher */
static const float BASE_STRENGTH = 1.2f, TIP_STRENGTH = 0.5f;
static const float FULL_HEAT_LEVEL = 0.2f; /* a lower flame is also cooler */
static const float EDGE_SOFTNESS = 0.6f;   /* the part of its half width over which a flame fades */
static const float SHAPE_GAIN = 1.25f;     /* a burning shape's strength at a level of 1 */

static void add_flame(Fire *fire, LevelSource source)
{
    const Grid strengths = fire->heat_sources;
    const int rows = (int)ceilf(MAX_SOURCE_HEIGHT * source.strength * fire->heat.h);
    const int left = max_int((int)(source.x - source.width), 0),
              right = min_int((int)(source.x + source.width) + 1, strengths.w);
    for (int y = 0; y < rows; y++) {
        const float height = (float)y / rows;
        const float half_width = maxf(0.75f * source.width * (1 - height * height / 2), 1);
        const float strength = lerp(BASE_STRENGTH, TIP_STRENGTH, height) *
                               sqrtf(saturate(source.strength / FULL_HEAT_LEVEL));
        for (int x = left; x < right; x++) {
            const float inside = 1 - fabsf(x + 0.5f - source.x) / half_width;
            grid_row(strengths, y)[x] =
                maxf(grid_row(strengths, y)[x], strength * saturate(inside / EDGE_SOFTNESS));
        }
    }
    fire->first_occupied_row = 0;
    fire->last_occupied_row = max_int(fire->last_occupied_row, rows - 1);
}

static void scale_shape(Fire *fire, const Levels *levels)
{
    const Size size = fire->scene_map.size;
    for (int x = 0; x < size.w; x++) {
        const Box column = cell_box(fire->scene_map.world, size, x, 0);
        const float level = levels_mean(levels, box_fraction(fire->stage, column.lo).x,
                                        box_fraction(fire->stage, column.hi).x);
        for (int y = fire->first_occupied_row; y <= fire->last_occupied_row; y++)
            grid_row(fire->heat_sources, y)[x] *= SHAPE_GAIN * sqrtf(level);
    }
}

void fire_apply_levels(Fire *fire, const Levels *levels)
{
    fire->scene_map.changed = true; /* makes the next tick start from the scene map again */
    if (fire->has_burning_shape) {
        scale_shape(fire, levels);
        return;
    }
    fire->has_hearth = false;
    const int width = fire->heat.w;
    const LevelSources sources =
        levels_to_sources(levels, width, MIN_FLAMES, width / MIN_CELLS_PER_FLAME);
    for (int i = 0; i < sources.count; i++)
        add_flame(fire, sources.items[i]);
}
