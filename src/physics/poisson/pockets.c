/* Finds the regions where the pressure equation is singular, by union-find over runs of cells. */
#include "multigrid.h"

#include "slosh/cpu.h"

typedef struct Run {
    int y, x0, x1;
    int root; /* an earlier run of the same region, or this one */
    /* Of the whole region, in its root. */
    bool anchored;
    int cells;
    double sum;
} Run;

Pockets pockets_create(Arena *arena, Size size)
{
    return (Pockets){ARENA_NEW(arena, Run, size.w * size.h), 0};
}

static int find_root(Run *runs, int run)
{
    while (runs[run].root != run)
        run = runs[run].root = runs[runs[run].root].root;
    return run;
}

static void join(Run *runs, int a, int b)
{
    a = find_root(runs, a);
    b = find_root(runs, b);
    runs[max_int(a, b)].root = min_int(a, b);
    runs[min_int(a, b)].anchored = runs[a].anchored || runs[b].anchored;
}

static inline int count_positive(const float *values, int from, int to)
{
    int count = 0;
    for (int x = from; x < to; x++)
        count += values[x] > 0;
    return count;
}

/* The first closed face at or after x. One follows the last cell of every row. */
static inline int end_of_run(const float *left, int x, int width)
{
    enum { STRIDE = 2 * LANES };
    while (x + STRIDE <= width && count_positive(left + x, 0, STRIDE) == STRIDE)
        x += STRIDE;
    while (left[x] > 0)
        x++;
    return x;
}

HOT static int add_runs(Run *runs, int count, const Level *level, int y)
{
    const Stencil a = stencil_row(level, y);

    for (int x = 0; x < level->left.w;) {
        if (a.inverse[x] > 0) {
            const int end = end_of_run(a.left, x + 1, level->left.w);
            runs[count] = (Run){y, x, end, count, count_positive(a.anchor, x, end) > 0, 0, 0};
            count++;
            x = end;
        } else {
            x++;
        }
    }
    return count;
}

/* Runs lower <= i < upper lie in the row under runs upper <= i < end. */
static void join_rows(Run *runs, int lower, int upper, int end, const float *weights)
{
    for (int i = lower, j = upper; i < upper && j < end;) {
        const int to = min_int(runs[i].x1, runs[j].x1);
        int x = max_int(runs[i].x0, runs[j].x0);
        while (x < to && weights[x] <= 0)
            x++;
        if (x < to)
            join(runs, i, j);
        if (runs[i].x1 == to)
            i++;
        else
            j++;
    }
}

void pockets_find(Pockets *pockets, const Level *level)
{
    Run *runs = pockets->runs;
    int count = 0;
    for (int y = 0, lower = 0; y < level->left.h; y++) {
        const int upper = count;
        count = add_runs(runs, count, level, y);
        join_rows(runs, lower, upper, count, grid_row(level->below, y));
        lower = upper;
    }
    bool any = false;
    for (int i = 0; i < count; i++) {
        Run *root = &runs[runs[i].root = find_root(runs, i)];
        root->cells += runs[i].x1 - runs[i].x0;
        runs[i].anchored = root->anchored;
        any |= !root->anchored;
    }
    pockets->count = any ? count : 0;
}

static inline float sum_of(const float *values, int count)
{
    float lanes[LANES] = {0}, sum = 0;
    int x = 0;
    for (; x + LANES <= count; x += LANES)
        for (int lane = 0; lane < LANES; lane++)
            lanes[lane] += values[x + lane];
    for (; x < count; x++)
        sum += values[x];
    for (int lane = 0; lane < LANES; lane++)
        sum += lanes[lane];
    return sum;
}

HOT static void subtract_means(Run *runs, int count, Grid field)
{
    for (Run *run = runs; run < runs + count; run++) {
        run->sum = 0;
        if (!run->anchored)
            runs[run->root].sum += sum_of(grid_row(field, run->y) + run->x0, run->x1 - run->x0);
    }
    for (const Run *run = runs; run < runs + count; run++) {
        if (run->anchored)
            continue;
        const float mean = (float)(runs[run->root].sum / runs[run->root].cells);
        float *row = grid_row(field, run->y);
        for (int x = run->x0; x < run->x1; x++)
            row[x] -= mean;
    }
}

void pockets_level(Pockets *pockets, Grid field)
{
    subtract_means(pockets->runs, pockets->count, field);
}

void pockets_fill(const Pockets *pockets, Grid field, float value)
{
    for (const Run *run = pockets->runs; run < pockets->runs + pockets->count; run++)
        if (!run->anchored)
            grid_fill((Grid){grid_row(field, run->y) + run->x0, run->x1 - run->x0, 1, 0}, value);
}
