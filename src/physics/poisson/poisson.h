/* A solver for the pressure Poisson equation on a rectangle of cells. For each cell c it solves
 *
 *     dirichlet_weight[c] p[c] + sum over 4 faces of weight[face] (p[c] - p[neighbour]) = rhs[c]
 *
 * A face's weight is 1 if it is open and 0 if it is closed. The Dirichlet weight imposes p = 0 at
 * an outflow or a free surface: it is the sum of 1 / theta over the sides where p = 0 at theta
 * cells from the centre, and the face weight of such a side is 0.
 *
 * A cell whose weights are all 0 is inactive, and its p is 0. A connected region with no Dirichlet
 * weight is called sealed. */
#ifndef SLOSH_PHYSICS_POISSON_POISSON_H
#define SLOSH_PHYSICS_POISSON_POISSON_H

#include "slosh/base/grid.h"

/* All five grids have the solver's size, start as zeros, and have a stride greater than their
 * width. Do not write to the padding round them. The solver changes only `solution`, which is p. */
typedef struct {
    Grid left_weight;      /* weight of each cell's left face; column 0 must stay 0 */
    Grid lower_weight;     /* weight of each cell's lower face; row 0 must stay 0 */
    Grid dirichlet_weight; /* 0 or more */
    Grid rhs;
    Grid solution;
    float residual; /* the largest error in any cell's equation after the last solve */
    struct PoissonWorkspace *workspace;
} Poisson;

/* The size may be anything from 1x1. Check arena->failed. */
Poisson poisson_create(Arena *arena, Size size);

/* Call this after changing any weight. It costs about as much as one iteration. */
void poisson_prepare(Poisson *poisson);
/* Sets `marks` to 1 in the sealed regions that poisson_prepare found, and to 0 elsewhere.
 * Returns whether there are any. */
bool poisson_mark_sealed(const Poisson *poisson, Grid marks);
/* Subtracts from `field` its mean in each sealed region. */
void poisson_subtract_sealed_means(Poisson *poisson, Grid field);

/* Starts from zero, and iterates until no cell's residual exceeds `tolerance`, or `max_iterations`
 * is reached, or floats can do no better. Returns the iterations taken; each gains about one
 * decimal digit.
 *
 * A sealed region has a solution only if its rhs sums to zero, and then only up to a constant. So
 * its mean rhs is ignored, and its mean p is set to zero. */
int poisson_solve(Poisson *poisson, float tolerance, int max_iterations);
/* Works like poisson_solve, but starts from the present `solution`. */
int poisson_solve_warm(Poisson *poisson, float tolerance, int max_iterations);

/* Adds a constant to the solution in each sealed region, so that its minimum there is zero. */
void poisson_zero_sealed_minima(Poisson *poisson);

/* An extra linear term on the left of the equation, such as that of rigid bodies which the pressure
 * moves. It must be symmetric, leave the matrix positive definite, and involve only active cells.
 */
typedef struct {
    void (*add)(const void *context, Grid p, float factor, Grid sum); /* sum += factor * term(p) */
    const void *context;
} PoissonTerm;

/* Works like poisson_solve_warm, with an extra term in the equation. Each unit of the term's rank
 * may cost one more iteration. */
int poisson_solve_warm_with_term(Poisson *poisson, PoissonTerm term, float tolerance,
                                 int max_iterations);

#endif
