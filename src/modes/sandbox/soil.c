/* How water soaks through the sandbox mode's sand. Moisture is 1 beside water, falls with the
 * distance from it, and dries slowly once the water has gone. It holds no mass: a plant that drinks
 * takes the water itself. Lengths are in cells, and the rates are tuned by eye. */
#include "world.h"

static const float SOAKING_DISTANCE = 32; /* at which moisture falls to 0 */
static const float DRYING_SECONDS = 90;
static const float MIN_WETTING_FRACTION = 0.1f; /* of water in a cell beside the soil */
enum { PASSES = 4 };                            /* each soaks one cell further */

static float water_in(const Flip *flip, int x, int y)
{
    return grid_row(flip->liquid_fraction, y)[x] * (1 - grid_row(flip->other_fraction, y)[x]);
}

/* Returns the moisture that a cell of soil gets from its neighbours. */
static float soaked_moisture(const Sandbox *sandbox, Grid old, int x, int y)
{
    const int sides[4][2] = {{max_int(x - 1, 0), y},
                             {min_int(x + 1, old.w - 1), y},
                             {x, max_int(y - 1, 0)},
                             {x, min_int(y + 1, old.h - 1)}};
    float moisture = 0;
    for (int i = 0; i < 4; i++) {
        if (water_in(&sandbox->flip, sides[i][0], sides[i][1]) > MIN_WETTING_FRACTION)
            return 1;
        moisture = maxf(moisture, grid_row(old, sides[i][1])[sides[i][0]] - 1 / SOAKING_DISTANCE);
    }
    return moisture;
}

bool sandbox_update_moisture(Sandbox *sandbox, float dt)
{
    const Grid moisture = sandbox->garden.moisture, old = sandbox_scratch_cells(sandbox, 0);
    const uint8_t *kinds = sandbox->sand.resting_grain_kinds;
    bool is_spreading = false;
    for (int pass = 0; pass < PASSES && (pass == 0 || is_spreading); pass++) {
        const float drying = pass == 0 ? dt / DRYING_SECONDS : 0;
        for (int i = 0; i < moisture.w * moisture.h; i++)
            old.data[i] = maxf(moisture.data[i] - drying, 0);
        for (int y = 0, i = 0; y < moisture.h; y++) {
            for (int x = 0; x < moisture.w; x++, i++) {
                const bool is_soil = kinds[i] && sandbox_materials[kinds[i]].is_soil;
                moisture.data[i] =
                    is_soil ? maxf(old.data[i], soaked_moisture(sandbox, old, x, y)) : 0;
                is_spreading |= moisture.data[i] > old.data[i] + 1 / SOAKING_DISTANCE;
            }
        }
    }
    return is_spreading;
}
