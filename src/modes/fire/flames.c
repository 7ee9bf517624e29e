/* One solver step of the fire mode. There are two heat buffers (see physics/heat.c), which are
 * combined for drawing. The hearth, a source of heat along the whole bottom edge, feeds both. The
 * scene map's material feeds only short_flames, since tall flames would hide its shape. */
#include "state.h"

/* The hearth's intensity in each buffer, relative to that of other sources. */
static const float TALL_HEARTH_INTENSITY = 0.95f, SHORT_HEARTH_INTENSITY = 0.7f;
/* An up arrow doubles the flames' height this many times. */
static const float ARROW_HEIGHT_DOUBLINGS = 1.6f;
static const float ARROW_INTENSITY_GAIN = 0.25f; /* fraction added by an up arrow */
static const float FLAME_WIND_SPEED = 1.5f;      /* cells a step, at a wind of 1 */

HeatParams fire_heat_params(const Fire *fire)
{
    return (HeatParams){.cooling = (float)fire->params[FIRE_COOLING] *
                                   exp2f(-ARROW_HEIGHT_DOUBLINGS * fire->arrow_y),
                        .turbulence = (float)fire->params[FIRE_TURBULENCE],
                        .wind = FLAME_WIND_SPEED * fire->wind};
}

float fire_source_intensity(const Fire *fire)
{
    return (float)fire->params[FIRE_INTENSITY] * (1 + ARROW_INTENSITY_GAIN * fire->arrow_y);
}

float fire_source_strength(const Fire *fire, const HeatBuffer *buffer, int x, int y)
{
    return buffer == &fire->short_flames ? grid_row(fire->heat_sources, y)[x] : 0;
}

/* Fills heat_sources from the scene map, and finds the range of rows that hold any source or wall.
 */
void fire_update_sources(void *state)
{
    Fire *fire = state;
    if (!fire->scene_map.changed)
        return;
    const Size size = fire->scene_map.size;
    fire->first_occupied_row = size.h; /* with the next line, an empty range */
    fire->last_occupied_row = -1;
    for (int y = 0; y < size.h; y++) {
        for (int x = 0; x < size.w; x++) {
            const CellContent content = scene_map_cell(&fire->scene_map, x, y);
            grid_row(fire->heat_sources, y)[x] = content == CONTENT_MATERIAL;
            if (content != CONTENT_EMPTY) {
                fire->first_occupied_row = min_int(fire->first_occupied_row, y);
                fire->last_occupied_row = y;
            }
        }
    }
    fire->scene_map.changed = false;
}

static void clear_heat_in_walls(const Fire *fire, int y)
{
    for (int x = 0; x < fire->heat.w; x++)
        if (scene_map_cell(&fire->scene_map, x, y) == CONTENT_WALL)
            grid_row(fire->tall_flames.grid, y)[x] = grid_row(fire->short_flames.grid, y)[x] = 0;
}

void fire_step_buffers(Fire *fire)
{
    const HeatParams heat_params = fire_heat_params(fire);
    const float intensity = fire_source_intensity(fire);
    const float *hearth = fire_hearth_strengths(fire);
    heat_step(&fire->tall_flames, heat_params);
    heat_step(&fire->short_flames, heat_params);
    /* The hearth heats the buffers' two hidden rows, which lie below the picture. */
    for (int y = -2; y < 0 && fire->has_hearth; y++) {
        heat_add_sources(&fire->tall_flames, y, hearth, intensity * TALL_HEARTH_INTENSITY);
        heat_add_sources(&fire->short_flames, y, hearth, intensity * SHORT_HEARTH_INTENSITY);
    }
    for (int y = fire->first_occupied_row; y <= fire->last_occupied_row; y++) {
        heat_add_sources(&fire->short_flames, y, grid_row(fire->heat_sources, y), intensity);
        clear_heat_in_walls(fire, y);
    }
}

/* Combines the buffers by a screen blend, which cannot exceed HEAT_MAX. */
void fire_combine_buffers(Fire *fire)
{
    for (int y = 0; y < fire->heat.h; y++) {
        const float *tall_row = grid_row(fire->tall_flames.grid, y);
        const float *short_row = grid_row(fire->short_flames.grid, y);
        for (int x = 0; x < fire->heat.w; x++)
            grid_row(fire->heat, y)[x] = tall_row[x] + short_row[x] * (1 - tall_row[x] / HEAT_MAX);
    }
}
