/* Heat conduction on a grid whose cells each hold any mixture of materials. It conserves energy
 * exactly. Lengths are in cells and times are in seconds, and the unit of energy is the caller's.
 */
#ifndef SLOSH_PHYSICS_CONDUCTION_H
#define SLOSH_PHYSICS_CONDUCTION_H

#include "slosh/base/grid.h"

/* Each grid has a sample for each cell, and no padding. */
typedef struct {
    /* The caller sets these before each step. An empty cell has a capacity of 0. */
    Grid capacity; /* the energy for one degree */
    Grid conductivity;
    Grid start_temperature;
    /* Beyond these temperatures the cell changes phase, so further energy is latent heat. */
    Grid min_temperature, max_temperature;

    Grid gain; /* the energy that has entered each cell; the step adds to what the caller has set */

    Grid temperature, left_conductance, lower_conductance; /* scratch */
} Conduction;

/* Check arena->failed. */
Conduction conduction_create(Arena *arena, Size size);
/* Conducts for `dt`, and returns the largest difference of temperature across a conducting face. */
float conduction_step(const Conduction *conduction, float dt);

#endif
