/* The pressure equation, by conjugate gradients with a multigrid cycle as preconditioner.
 *
 * The cycle alone stalls at thin walls, which its coarse cells cannot see; conjugate gradients
 * remove those few slow components. All is in units of one cell. The residual lives in the finest
 * level's rhs, and the cycle answers in that level's solution.
 *
 * Sums and maxima are gathered column by column, which vectorises without reordering any sum. */
#include "slosh/poisson.h"

#include "multigrid.h"
#include "slosh/cpu.h"

#include <string.h>

/* Under this fraction of the first residual, what is left is rounding. */
static const float PRECISION = 1e-6f;

typedef struct PoissonWork {
    Multigrid multigrid;
    Pockets pockets;
    Grid direction;
    float *columns;
} Work;

Poisson poisson_create(Arena *arena, Size size)
{
    Work *work = ARENA_NEW(arena, Work, 1);
    if (!work)
        return (Poisson){0};
    multigrid_create(&work->multigrid, arena, size);
    work->pockets = pockets_create(arena, size);
    work->direction = multigrid_grid(arena, size);
    work->columns = ARENA_NEW(arena, float, whole_lanes(size.w));
    const Level *finest = work->multigrid.levels;
    return (Poisson){.left = finest->left,
                     .below = finest->below,
                     .anchor = finest->anchor,
                     .rhs = multigrid_grid(arena, size),
                     .solution = multigrid_grid(arena, size),
                     .work = work};
}

void poisson_prepare(Poisson *poisson)
{
    Work *work = poisson->work;
    multigrid_prepare(&work->multigrid);
    pockets_find(&work->pockets, work->multigrid.levels);
}

/* These two leave the columns cleared for their next use. */
static double take_sum(float *columns, int count)
{
    double sum = 0;
    for (int x = 0; x < count; x++)
        sum += columns[x];
    memset(columns, 0, (size_t)count * sizeof *columns);
    return sum;
}

static float take_largest(float *columns, int count)
{
    float largest = 0;
    for (int x = 0; x < count; x++)
        largest = maxf(largest, columns[x]);
    memset(columns, 0, (size_t)count * sizeof *columns);
    return largest;
}

HOT static double dot(Grid a, Grid b, float *restrict columns)
{
    const int count = whole_lanes(a.w);
    for (int y = 0; y < a.h; y++)
        for (int x = 0; x < count; x++)
            columns[x] += grid_row(a, y)[x] * grid_row(b, y)[x];
    return take_sum(columns, count);
}

HOT static float largest(Grid a, float *restrict columns)
{
    const int count = whole_lanes(a.w);
    for (int y = 0; y < a.h; y++)
        for (int x = 0; x < count; x++)
            columns[x] = maxf(columns[x], fabsf(grid_row(a, y)[x]));
    return take_largest(columns, count);
}

/* Copies the cells that take part, and zeroes the others. */
HOT static void copy_active(Grid to, Grid from, Grid inverse)
{
    const int count = whole_lanes(to.w);
    for (int y = 0; y < to.h; y++) {
        for (int x = 0; x < count; x++) {
            const float value = grid_row(from, y)[x];
            grid_row(to, y)[x] = grid_row(inverse, y)[x] > 0 ? value : 0;
        }
    }
}

static inline void subtract_image(float *restrict residual, Stencil a, Rows p, int count)
{
    for (int x = 0; x < count; x++)
        residual[x] -= stencil_apply(a, p, x);
}

HOT static void subtract_solution(const Level *level, Grid solution)
{
    for (int y = 0; y < solution.h; y++)
        subtract_image(grid_row(level->rhs, y), stencil_row(level, y), rows_around(solution, y),
                       whole_lanes(solution.w));
}

static inline void turn_row(float *restrict direction, const Level *level, int y, float keep)
{
    const float *estimate = grid_row(level->solution, y), *inverse = grid_row(level->inverse, y);
    const int count = whole_lanes(level->rhs.w);
    for (int x = 0; x < count; x++) {
        const float turned = estimate[x] + keep * direction[x];
        direction[x] = inverse[x] > 0 ? turned : 0;
    }
}

static inline void image_row(float *restrict image, float *restrict columns, Stencil a, Rows p,
                             int count)
{
    for (int x = 0; x < count; x++) {
        image[x] = stencil_apply(a, p, x);
        columns[x] += image[x] * p.here[x];
    }
}

/* Turns the direction d towards the cycle's estimate, replaces that by A d, and returns d A d. */
HOT static double turn(const Level *level, Grid direction, float keep, float *columns)
{
    const int count = whole_lanes(direction.w);
    for (int y = 0; y <= direction.h; y++) {
        if (y < direction.h)
            turn_row(grid_row(direction, y), level, y, keep);
        if (y > 0)
            image_row(grid_row(level->solution, y - 1), columns, stencil_row(level, y - 1),
                      rows_around(direction, y - 1), count);
    }
    return take_sum(columns, count);
}

static inline void advance_row(float *restrict solution, float *restrict residual,
                               float *restrict columns, const float *direction, const float *image,
                               float length, int count)
{
    for (int x = 0; x < count; x++) {
        solution[x] += length * direction[x];
        residual[x] -= length * image[x];
        columns[x] = maxf(columns[x], fabsf(residual[x]));
    }
}

/* Moves along the direction, and returns the largest residual. */
HOT static float advance(const Level *level, Grid solution, Grid direction, float length,
                         float *columns)
{
    const int count = whole_lanes(solution.w);
    for (int y = 0; y < solution.h; y++)
        advance_row(grid_row(solution, y), grid_row(level->rhs, y), columns, grid_row(direction, y),
                    grid_row(level->solution, y), length, count);
    return take_largest(columns, count);
}

static void clear(Grid grid)
{
    memset(grid.at, 0, (size_t)grid.h * (size_t)grid.stride * sizeof *grid.at);
}

/* NaN would outlive the solve that met it, since a weight of zero does not cancel it. */
static void forget(Work *work)
{
    clear(work->direction);
    clear(work->multigrid.recent);
    for (int i = 0; i < work->multigrid.count; i++)
        clear(work->multigrid.levels[i].solution);
}

static int iterate(Poisson *poisson, float tolerance, int most)
{
    Work *work = poisson->work;
    const Level *level = work->multigrid.levels;
    const float given = largest(level->rhs, work->columns);
    pockets_level(&work->pockets, level->rhs);
    poisson->residual = work->pockets.count ? largest(level->rhs, work->columns) : given;
    tolerance = maxf(tolerance, PRECISION * given);

    int done = 0;
    for (double last_energy = INFINITY; done < most && !(poisson->residual <= tolerance); done++) {
        /* Rounding leaves a mean in each pocket, which matters once the rest is small. */
        if (done > 1)
            pockets_level(&work->pockets, level->rhs);
        multigrid_cycle(&work->multigrid);
        const double energy = dot(level->rhs, level->solution, work->columns);
        const double curvature =
            turn(level, work->direction, (float)(energy / last_energy), work->columns);
        if (!(energy > 0 && curvature > 0 && isfinite(energy + curvature))) {
            forget(work);
            break;
        }
        poisson->residual = advance(level, poisson->solution, work->direction,
                                    (float)(energy / curvature), work->columns);
        last_energy = energy;
    }
    pockets_level(&work->pockets, poisson->solution);
    return done;
}

int poisson_solve(Poisson *poisson, float tolerance, int most)
{
    const Level *level = poisson->work->multigrid.levels;
    clear(poisson->solution);
    copy_active(level->rhs, poisson->rhs, level->inverse);
    return iterate(poisson, tolerance, most);
}

int poisson_refine(Poisson *poisson, float tolerance, int most)
{
    const Level *level = poisson->work->multigrid.levels;
    copy_active(poisson->solution, poisson->solution, level->inverse);
    copy_active(level->rhs, poisson->rhs, level->inverse);
    subtract_solution(level, poisson->solution);
    return iterate(poisson, tolerance, most);
}
