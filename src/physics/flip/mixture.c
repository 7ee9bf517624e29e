/* Several liquids in the FLIP solver. The pressure solve uses the density of the mixture, which
 * keeps layers apart. A grid cannot separate what is mixed within a cell, so particles also drift
 * through a liquid of another density, as droplets would. That part is ad hoc.
 *
 * Lengths are in cells, and densities are relative to water's. Loops over the flat arrays of cells
 * stop at active_length, which leaves out the air above the liquid. */
#include "internal.h"

#include "slosh/base/cpu.h"

#include <string.h>

/* A particle drifts at DRIFT_SPEED, in cells per second, if its density differs from the mixture's
 * by FULL_DRIFT_DENSITY or more. In a liquid of viscosity HALF_DRIFT_VISCOSITY that is halved. */
static const float DRIFT_SPEED = 5, FULL_DRIFT_DENSITY = 0.2f, HALF_DRIFT_VISCOSITY = 20;
static const float MAX_DRIFT = 0.5f;          /* cells per step */
static const float MIN_DRIFT_FRACTION = 0.6f; /* nothing drifts at a lower liquid_fraction */
static const float MIN_DIVISOR = 1e-6f;

HOT static void divide_by_total(float *restrict sums, const float *total, int length)
{
    for (int i = 0; i < length; i++)
        sums[i] /= maxf(total[i], MIN_DIVISOR);
}

/* Smooths a sum over particles as the liquid fraction is smoothed, and makes it a mean. */
static void average(const Flip *flip, Grid mean, const float *sums)
{
    flip_blur(flip->solver, mean.data, sums, (IndexRange){0, flip->solver->active_length});
    divide_by_total(mean.data, flip->liquid_fraction.data, flip->solver->active_length);
}

void flip_mixture_update(Flip *flip)
{
    FlipSolver *solver = flip->solver;
    if (!solver->has_other_kinds)
        return;
    /* These arrays are free between solves. */
    float *const sums[] = {solver->rhs, solver->second_scratch, solver->scratch_mask};
    for (size_t i = 0; i < sizeof sums / sizeof *sums; i++)
        memset(sums[i], 0, (size_t)(solver->active_length + solver->stride) * sizeof(float));
    const bool had_viscosity = solver->has_viscosity;
    flip_splat_other_kinds(flip, sums[0], sums[1], sums[2]);
    average(flip, flip->other_fraction, sums[0]);
    average(flip, flip->excess_density, sums[1]);
    if (had_viscosity || solver->has_viscosity)
        average(flip, flip->viscosity, sums[2]);
}

/* Face i lies between cells i - offset and i, and its coefficient scales the pressure gradient. */
HOT static void divide_by_density(float *restrict coefficient, const float *excess_density,
                                  int offset, int length)
{
    for (int i = 0; i < length; i++)
        coefficient[i] /= 1 + (excess_density[i - offset] + excess_density[i]) / 2;
}

void flip_mixture_scale_coefficients(const Flip *flip, FaceSet faces)
{
    divide_by_density(faces.pressure_coefficient, flip->excess_density.data, faces.cell_offset,
                      flip->solver->active_length);
}

/* Each particle drifts in proportion to how much denser it is than the mixture, so there is no net
 * flow of volume. */
void flip_mixture_separate(Flip *flip, Vec2 gravity, float dt)
{
    const FlipSolver *solver = flip->solver;
    const Vec2 drift =
        vec2_scale(gravity, minf(DRIFT_SPEED * dt, MAX_DRIFT) / maxf(vec2_length(gravity), 1));
    for (Particle *particle = flip->particles; particle < flip->particles + flip->particle_count;
         particle++) {
        const int cell = flip_cell_index(solver, particle->position);
        const float difference =
            flip->kind_densities[particle->kind] - 1 - flip->excess_density.data[cell];
        if (difference == 0 || flip->liquid_fraction.data[cell] < MIN_DRIFT_FRACTION)
            continue;
        const float factor = clampf(difference / FULL_DRIFT_DENSITY, -1, 1) /
                             (1 + flip->viscosity.data[cell] / HALF_DRIFT_VISCOSITY);
        const Vec2 to = vec2_mul_add(particle->position, drift, factor);
        /* wall_clearance is the distance in cells to the nearest wall. */
        const bool is_far_from_walls = solver->wall_clearance[cell] > 1;
        if (is_far_from_walls || flip_is_path_clear(flip, particle->position, to))
            particle->position = to;
    }
}
