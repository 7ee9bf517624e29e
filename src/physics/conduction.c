/* Heat conduction by the explicit enthalpy method. In each substep, every face passes
 *
 *     energy = conductance (T_a - T_b),    conductance = dt 2 k_a k_b / (k_a + k_b)
 *
 * from one of its cells to the other. A cell's temperature follows its energy, but stays between
 * the limits at which it changes phase. A conductance is capped at a quarter of the smaller heat
 * capacity, which keeps the step stable for any cell, however little it holds. */
#include "slosh/physics/conduction.h"

#include "slosh/base/cpu.h"

enum { SUBSTEPS = 4 };
static const float MAX_CONDUCTANCE_RATIO = 0.25f;
static const float MIN_DIVISOR = 1e-9f;

/* The grid has a row of zeros before it and after it, so that a loop may read any neighbour. */
static Grid create_with_margins(Arena *arena, Size size)
{
    Grid grid = grid_create(arena, (Size){size.w, size.h + 2});
    grid.data = grid.data ? grid.data + size.w : NULL;
    grid.h = size.h;
    return grid;
}

Conduction conduction_create(Arena *arena, Size size)
{
    return (Conduction){.capacity = create_with_margins(arena, size),
                        .conductivity = create_with_margins(arena, size),
                        .start_temperature = grid_create(arena, size),
                        .min_temperature = grid_create(arena, size),
                        .max_temperature = grid_create(arena, size),
                        .gain = grid_create(arena, size),
                        .temperature = create_with_margins(arena, size),
                        .left_conductance = create_with_margins(arena, size),
                        .lower_conductance = create_with_margins(arena, size)};
}

HOT static void compute_conductances(float *restrict conductance, const Conduction *conduction,
                                     int offset, float dt)
{
    const float *k = conduction->conductivity.data, *capacity = conduction->capacity.data;
    for (int i = 0, count = conduction->gain.w * conduction->gain.h; i < count; i++)
        conductance[i] =
            minf(dt * 2 * k[i] * k[i - offset] / maxf(k[i] + k[i - offset], MIN_DIVISOR),
                 MAX_CONDUCTANCE_RATIO * minf(capacity[i], capacity[i - offset]));
}

HOT static void update_temperatures(float *restrict temperature, const Conduction *conduction)
{
    const float *start = conduction->start_temperature.data, *gain = conduction->gain.data,
                *capacity = conduction->capacity.data;
    const float *min = conduction->min_temperature.data, *max = conduction->max_temperature.data;
    for (int i = 0, count = conduction->gain.w * conduction->gain.h; i < count; i++)
        temperature[i] =
            minf(maxf(start[i] + gain[i] / maxf(capacity[i], MIN_DIVISOR), min[i]), max[i]);
}

HOT static void add_fluxes(float *restrict gain, const Conduction *conduction)
{
    const float *t = conduction->temperature.data, *left = conduction->left_conductance.data,
                *lower = conduction->lower_conductance.data;
    const int width = conduction->gain.w;
    for (int i = 0, count = width * conduction->gain.h; i < count; i++)
        gain[i] += left[i] * (t[i - 1] - t[i]) + left[i + 1] * (t[i + 1] - t[i]) +
                   lower[i] * (t[i - width] - t[i]) + lower[i + width] * (t[i + width] - t[i]);
}

/* Non-negative floats sort as their bits do, and a maximum of integers can be vectorised. */
HOT static float max_difference(const Conduction *conduction)
{
    const float *t = conduction->temperature.data, *left = conduction->left_conductance.data,
                *lower = conduction->lower_conductance.data;
    const int width = conduction->gain.w;
    union {
        float degrees;
        int bits;
    } here, max = {0};
    for (int i = 0, count = width * conduction->gain.h; i < count; i++) {
        const float across = fabsf(t[i - 1] - t[i]), up = fabsf(t[i - width] - t[i]);
        here.degrees = maxf(left[i] > 0 ? across : 0, lower[i] > 0 ? up : 0);
        max.bits = max_int(max.bits, here.bits);
    }
    return max.degrees;
}

float conduction_step(const Conduction *conduction, float dt)
{
    compute_conductances(conduction->left_conductance.data, conduction, 1, dt / SUBSTEPS);
    compute_conductances(conduction->lower_conductance.data, conduction, conduction->gain.w,
                         dt / SUBSTEPS);
    for (int y = 0; y < conduction->gain.h; y++) /* a row does not join the end of the one below */
        grid_row(conduction->left_conductance, y)[0] = 0;
    for (int i = 0; i < SUBSTEPS; i++) {
        update_temperatures(conduction->temperature.data, conduction);
        add_fluxes(conduction->gain.data, conduction);
    }
    return max_difference(conduction);
}
