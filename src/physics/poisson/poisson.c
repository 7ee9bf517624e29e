/* Solves the pressure Poisson equation A p = rhs by conjugate gradients, preconditioned with one
 * multigrid V-cycle (MGPCG; compare McAdams, Sifakis and Teran, "A parallel multigrid Poisson
 * solver for fluids simulation on large grids", 2010).
 *
 * Multigrid alone converges slowly at thin walls, which its coarse cells do not resolve. Conjugate
 * gradients remove those few slow modes. The unit of length is one cell. The residual r is kept in
 * the finest level's rhs, and the V-cycle leaves the preconditioned residual z in that level's
 * solution.
 *
 * An inactive cell is one with no coefficients, such as a wall; its inv_diagonal is 0. A sealed
 * region is a connected region that touches no boundary at p = 0. A is singular there, so the
 * region's mean is removed from the residual and the solution. A PoissonTerm is an optional linear
 * term that the caller adds to A: term.add(context, p, factor, sum) adds factor * term(p) to
 * sum.
 *
 * The caller defines A by three weights for each cell, which couple it to its left neighbour, to
 * its lower neighbour, and (dirichlet_weight) to p = 0. A lane is one float of a SIMD vector.
 * FOR_LANES is a vectorised loop along a row, and lanes_create_grid pads the rows for it. */
#include "poisson.h"

#include "multigrid.h"
#include "slosh/base/cpu.h"

/* Below this fraction of the initial residual, only rounding error is left. */
static const float MIN_RELATIVE_TOLERANCE = 1e-6f;

typedef struct PoissonWorkspace {
    Multigrid multigrid;
    SealedRegions sealed;
    Grid direction;       /* the search direction */
    float *column_totals; /* a zeroed row, in which vectorised sums and maxima are gathered */
} PoissonWorkspace;

Poisson poisson_create(Arena *arena, Size size)
{
    PoissonWorkspace *workspace = ARENA_NEW(arena, PoissonWorkspace, 1);
    if (!workspace)
        return (Poisson){0};
    multigrid_create(&workspace->multigrid, arena, size);
    workspace->sealed = sealed_regions_create(arena, size);
    workspace->direction = lanes_create_grid(arena, size);
    workspace->column_totals = ARENA_NEW(arena, float, lanes_round_up(size.w));
    const MultigridLevel *finest = workspace->multigrid.levels;
    return (Poisson){.left_weight = finest->left_weight,
                     .lower_weight = finest->lower_weight,
                     .dirichlet_weight = finest->dirichlet_weight,
                     .rhs = lanes_create_grid(arena, size),
                     .solution = lanes_create_grid(arena, size),
                     .workspace = workspace};
}

/* Call this after changing the weights, and before solving. */
void poisson_prepare(Poisson *poisson)
{
    PoissonWorkspace *workspace = poisson->workspace;
    multigrid_prepare(&workspace->multigrid);
    sealed_regions_find(&workspace->sealed, workspace->multigrid.levels);
}

bool poisson_mark_sealed(const Poisson *poisson, Grid marks)
{
    grid_fill(marks, 0);
    sealed_regions_fill(&poisson->workspace->sealed, marks, 1);
    return poisson->workspace->sealed.run_count > 0;
}

void poisson_subtract_sealed_means(Poisson *poisson, Grid field)
{
    sealed_regions_subtract_means(&poisson->workspace->sealed, field);
}

/* Shifts the solution in each sealed region so that its minimum there is 0. */
void poisson_zero_sealed_minima(Poisson *poisson)
{
    sealed_regions_subtract_minima(&poisson->workspace->sealed, poisson->solution);
}

HOT static double dot(Grid a, Grid b, float *column_totals)
{
    for (int y = 0; y < a.h; y++)
        FOR_LANES (x, a.w)
            column_totals[x] += grid_row(a, y)[x] * grid_row(b, y)[x];
    return lanes_reduce_sum(column_totals, a.w);
}

HOT static float max_abs(Grid a, float *column_totals)
{
    for (int y = 0; y < a.h; y++)
        FOR_LANES (x, a.w)
            column_totals[x] = maxf(column_totals[x], fabsf(grid_row(a, y)[x]));
    return lanes_reduce_max(column_totals, a.w);
}

/* Copies the active cells, and zeroes the others. */
HOT static void copy_active(Grid to, Grid from, const MultigridLevel *level)
{
    for (int y = 0; y < to.h; y++) {
        const float *inv_diagonal = row_stencil_at(level, y).inv_diagonal;
        FOR_LANES (x, to.w) {
            const float value = grid_row(from, y)[x];
            grid_row(to, y)[x] = inv_diagonal[x] > 0 ? value : 0;
        }
    }
}

/* Subtracts A times `solution` from the level's rhs, which leaves the residual there. */
HOT static void subtract_operator(const MultigridLevel *level, Grid solution)
{
    for (int y = 0; y < solution.h; y++) {
        const RowStencil a = row_stencil_at(level, y);
        float *residual = grid_row(level->rhs, y);
        FOR_LANES (x, solution.w)
            residual[x] -= row_stencil_apply(a, adjacent_rows(solution, y), x);
    }
}

static inline void update_direction_row(float *direction, const MultigridLevel *level, int y,
                                        float beta)
{
    const float *z = grid_row(level->solution, y),
                *inv_diagonal = row_stencil_at(level, y).inv_diagonal;
    FOR_LANES (x, level->rhs.w) {
        const float next = z[x] + beta * direction[x];
        direction[x] = inv_diagonal[x] > 0 ? next : 0;
    }
}

/* Sets the search direction to d = z + beta d, overwrites z with A d, and returns d . A d. The
 * direction is updated one row ahead, since A d needs the row above. */
HOT static double update_direction(const MultigridLevel *level, Grid direction, float beta,
                                   float *column_totals)
{
    update_direction_row(direction.data, level, 0, beta);
    for (int y = 0; y < direction.h; y++) {
        if (y + 1 < direction.h)
            update_direction_row(grid_row(direction, y + 1), level, y + 1, beta);
        const RowStencil a = row_stencil_at(level, y);
        const AdjacentRows d = adjacent_rows(direction, y);
        float *a_times_d = grid_row(level->solution, y);
        FOR_LANES (x, direction.w) {
            a_times_d[x] = row_stencil_apply(a, d, x);
            column_totals[x] += a_times_d[x] * d.here[x];
        }
    }
    return lanes_reduce_sum(column_totals, direction.w);
}

/* Adds alpha d to the solution, updates the residual, and returns the residual's largest
 * magnitude. */
HOT static float step_along_direction(const MultigridLevel *level, Grid solution, Grid direction,
                                      float alpha, float *column_totals)
{
    for (int y = 0; y < solution.h; y++) {
        const float *d = grid_row(direction, y), *a_times_d = grid_row(level->solution, y);
        float *p = grid_row(solution, y), *residual = grid_row(level->rhs, y);
        FOR_LANES (x, solution.w) {
            p[x] += alpha * d[x];
            residual[x] -= alpha * a_times_d[x];
            column_totals[x] = maxf(column_totals[x], fabsf(residual[x]));
        }
    }
    return lanes_reduce_max(column_totals, solution.w);
}

/* Called when the iteration breaks down. A NaN would otherwise survive into the next solve, since a
 * weight of zero does not cancel it. */
static void clear_workspace(PoissonWorkspace *workspace)
{
    lanes_clear(workspace->direction);
    lanes_clear(workspace->multigrid.row_buffers);
    for (int i = 0; i < workspace->multigrid.level_count; i++)
        lanes_clear(workspace->multigrid.levels[i].solution);
}

/* Works like update_direction, with an extra term added to A. Unlike A, the term may respond to a
 * sealed region's mean, so the means are removed before and after it. */
static double update_direction_with_term(PoissonWorkspace *workspace, PoissonTerm term, float beta)
{
    const MultigridLevel *level = workspace->multigrid.levels;
    sealed_regions_subtract_means(&workspace->sealed, level->solution);
    update_direction(level, workspace->direction, beta, workspace->column_totals);
    term.add(term.context, workspace->direction, 1, level->solution);
    sealed_regions_subtract_means(&workspace->sealed, level->solution);
    return dot(workspace->direction, level->solution, workspace->column_totals);
}

/* Expects the residual in the finest level's rhs, and returns the number of iterations. */
static int conjugate_gradients(Poisson *poisson, PoissonTerm term, float tolerance,
                               int max_iterations)
{
    PoissonWorkspace *workspace = poisson->workspace;
    const MultigridLevel *level = workspace->multigrid.levels;
    const float initial_residual = max_abs(level->rhs, workspace->column_totals);
    sealed_regions_subtract_means(&workspace->sealed, level->rhs);
    /* The sealed cells are stored as runs along the rows. */
    const bool has_sealed_regions = workspace->sealed.run_count > 0;
    poisson->residual =
        has_sealed_regions ? max_abs(level->rhs, workspace->column_totals) : initial_residual;
    tolerance = maxf(tolerance, MIN_RELATIVE_TOLERANCE * initial_residual);

    int iterations = 0;
    double last_r_dot_z = INFINITY; /* which makes the first beta 0 */
    /* The test is negated so that a NaN residual enters the loop, which clears the workspace. */
    for (; iterations < max_iterations && !(poisson->residual <= tolerance); iterations++) {
        /* Rounding leaves a mean in each sealed region, which matters once the rest of the residual
         * is small. */
        if (iterations > 1)
            sealed_regions_subtract_means(&workspace->sealed, level->rhs);
        multigrid_v_cycle(&workspace->multigrid);
        const double r_dot_z = dot(level->rhs, level->solution, workspace->column_totals);
        const float beta = (float)(r_dot_z / last_r_dot_z);
        const double d_dot_ad = term.add ? update_direction_with_term(workspace, term, beta)
                                         : update_direction(level, workspace->direction, beta,
                                                            workspace->column_totals);
        if (!(r_dot_z > 0 && d_dot_ad > 0 && isfinite(r_dot_z + d_dot_ad))) {
            clear_workspace(workspace);
            break;
        }
        poisson->residual =
            step_along_direction(level, poisson->solution, workspace->direction,
                                 (float)(r_dot_z / d_dot_ad), workspace->column_totals);
        last_r_dot_z = r_dot_z;
    }
    sealed_regions_subtract_means(&workspace->sealed, poisson->solution);
    return iterations;
}

int poisson_solve(Poisson *poisson, float tolerance, int max_iterations)
{
    const MultigridLevel *level = poisson->workspace->multigrid.levels;
    lanes_clear(poisson->solution);
    copy_active(level->rhs, poisson->rhs, level);
    return conjugate_gradients(poisson, (PoissonTerm){0}, tolerance, max_iterations);
}

/* Unlike poisson_solve, this starts from the present solution. */
int poisson_solve_warm(Poisson *poisson, float tolerance, int max_iterations)
{
    return poisson_solve_warm_with_term(poisson, (PoissonTerm){0}, tolerance, max_iterations);
}

int poisson_solve_warm_with_term(Poisson *poisson, PoissonTerm term, float tolerance,
                                 int max_iterations)
{
    const MultigridLevel *level = poisson->workspace->multigrid.levels;
    copy_active(poisson->solution, poisson->solution, level); /* zeroes the inactive cells */
    copy_active(level->rhs, poisson->rhs, level);
    subtract_operator(level, poisson->solution);
    if (term.add) {
        sealed_regions_subtract_means(&poisson->workspace->sealed, poisson->solution);
        term.add(term.context, poisson->solution, -1, level->rhs);
    }
    return conjugate_gradients(poisson, term, tolerance, max_iterations);
}
