/* The liquid's two solves: the pressure that keeps it incompressible, and the shift that restores
 * its density. They share one matrix, in which the surface is where the solution is zero. */
#include "work.h"

#include "slosh/cpu.h"

#include <string.h>

static const float THINNEST = 0.02f; /* cells from a liquid cell's centre to the surface */
static const float OVERHEAD = 0.3f;  /* how squarely gravity must point away from a ceiling */
static const float DIVERGENCE_LEFT = 0.02f; /* per second, in any cell, */
static const float SPEED_ERROR = 0.02f;     /* and this part of the highest speed besides */
static const float EVENING = 0.5f;          /* the part of a density error that one step mends */
static const float UNEVENNESS_LEFT = 0.02f; /* of the rest density */
/* What is left of a density error is met again in the next step, so one iteration will do. */
enum { PRESSURE_ITERATIONS = 10, SHIFT_ITERATIONS = 1 };

/* Between liquid and air the pressure falls to zero over less than a cell, and so pulls harder. */
HOT static void find_conductance(float *restrict conductance, const FlipWork *work, FaceSet faces,
                                 const float *fullness)
{
    const float *wet = work->wet;
    for (int i = 0, span = work->span, next = faces.next; i < span; i++) {
        const float a = flip_depth(fullness[i - next]), b = flip_depth(fullness[i]);
        const float drop = fabsf(a - b), wet_sides = wet[i - next] + wet[i];
        const float to_surface = drop / maxf(maxf(a, b), THINNEST * drop + 1e-9f);
        const float inner = wet_sides == 1 ? to_surface : wet_sides / 2;
        conductance[i] = lerp(2 * faces.loose[i] * wet_sides, inner, faces.open[i]);
    }
}

/* Nothing moves into a wall. Spray may move away from one, and liquid only where it is loose. */
HOT static void stop_at_walls(float *restrict velocity, const FlipWork *work, FaceSet faces)
{
    const float *wet = work->wet, *open = work->open;
    for (int i = 0, span = work->span, next = faces.next; i < span; i++) {
        const float away = open[i] - open[i - next], speed = velocity[i];
        const float leaving = away * maxf(away * speed, 0) * (1 - wet[i - next] - wet[i]);
        velocity[i] = faces.open[i] + faces.conductance[i] > 0 ? speed : leaving;
    }
}

HOT static void set_equation(const FlipWork *work)
{
    const Poisson *poisson = &work->poisson;
    const int stride = work->stride, width = poisson->anchor.w;
    for (int y = 0; y < min_int(work->span / stride, poisson->anchor.h); y++) {
        float *restrict left = grid_row(poisson->left, y);
        float *restrict below = grid_row(poisson->below, y);
        float *restrict anchor = grid_row(poisson->anchor, y);
        const float *wet = work->wet + y * stride;
        const float *across = work->across.conductance + y * stride;
        const float *up = work->up.conductance + y * stride;
        for (int x = 0; x < width; x++) {
            left[x] = wet[x] * wet[x - 1];
            below[x] = wet[x] * wet[x - stride];
        }
        for (int x = 0; x < width; x++)
            anchor[x] =
                wet[x] * (across[x] * (1 - wet[x - 1]) + across[x + 1] * (1 - wet[x + 1]) +
                          up[x] * (1 - wet[x - stride]) + up[x + stride] * (1 - wet[x + stride]));
    }
}

static void copy_rows(Grid to, Grid from)
{
    for (int y = 0; y < to.h; y++)
        memcpy(grid_row(to, y), grid_row(from, y), (size_t)to.w * sizeof(float));
}

static Grid cells_of(const Flip *flip, float *field)
{
    return (Grid){field, flip->size.w, flip->size.h, flip->work->stride};
}

HOT static void find_compression(const FlipWork *work, float *restrict pressure, float dt)
{
    float *restrict source = work->source;
    const float *u = work->across.velocity, *v = work->up.velocity, *wet = work->wet;
    const float per_second = 1 / dt;
    for (int i = 0, span = work->span, stride = work->stride; i < span; i++) {
        source[i] = wet[i] * (u[i] - u[i + 1] + v[i] - v[i + stride]) * per_second;
        pressure[i] *= wet[i];
    }
}

static void solve_pressure(Flip *flip, float dt)
{
    Poisson *poisson = &flip->work->poisson;
    find_compression(flip->work, flip->pressure.at, dt);
    copy_rows(poisson->rhs, cells_of(flip, flip->work->source));
    copy_rows(poisson->solution, flip->pressure);
    poisson_refine(poisson, (DIVERGENCE_LEFT + SPEED_ERROR * flip->swiftest) / dt,
                   PRESSURE_ITERATIONS);
    copy_rows(flip->pressure, poisson->solution);
}

/* Liquid cannot hang from a ceiling: where it pulls on one, that face becomes a free surface, and
 * stays one until the liquid presses on it again. `gravity` is along this axis, as a part of 1. */
HOT static void apply_pressure(float *restrict velocity, float *restrict loose, const Flip *flip,
                               FaceSet faces, float gravity, float dt)
{
    const float *open = flip->work->open, *pressure = flip->pressure.at;
    for (int i = 0, span = flip->work->span, next = faces.next; i < span; i++) {
        const float away = open[i] - open[i - next], conductance = faces.conductance[i];
        const float speed = velocity[i] - dt * conductance * (pressure[i] - pressure[i - next]);
        const float suction = -(pressure[i] + pressure[i - next]);
        const float pull = conductance > 0 ? away * speed : suction;
        loose[i] = minf(away * gravity - OVERHEAD, pull) > 0 ? 1 : 0;
        velocity[i] = away * speed < 0 ? 0 : speed;
    }
}

void flip_project(Flip *flip, Vec2 gravity, float dt)
{
    FlipWork *work = flip->work;
    const FaceSet across = work->across, up = work->up;
    const Vec2 down = vec2_scale(gravity, 1 / maxf(vec2_length(gravity), 1e-9f));
    find_conductance(across.conductance, work, across, flip->fullness.at);
    find_conductance(up.conductance, work, up, flip->fullness.at);
    stop_at_walls(across.velocity, work, across);
    stop_at_walls(up.velocity, work, up);
    set_equation(work);
    poisson_prepare(&work->poisson);
    solve_pressure(flip, dt);
    apply_pressure(across.velocity, across.loose, flip, across, down.x, dt);
    apply_pressure(up.velocity, up.loose, flip, up, down.y, dt);
}

/* Near the surface a low density only means that the cell is part air. */
HOT static void find_crowding(const FlipWork *work, const float *fullness)
{
    float *restrict source = work->source;
    const float *across = work->across.open, *up = work->up.open;
    const float *density = work->density, *wet = work->wet;
    for (int i = 0, span = work->span, stride = work->stride; i < span; i++) {
        const float air_beside =
            maxf(across[i] * (1 - fullness[i - 1]), across[i + 1] * (1 - fullness[i + 1]));
        const float air_beyond =
            maxf(up[i] * (1 - fullness[i - stride]), up[i + stride] * (1 - fullness[i + stride]));
        const float depth = saturate(2 - 4 * maxf(air_beside, air_beyond));
        const float excess = clampf(density[i] - 1, -1, 1);
        source[i] = wet[i] * EVENING * (excess > 0 ? excess : excess * depth * depth);
    }
}

void flip_find_shift(Flip *flip)
{
    FlipWork *work = flip->work;
    find_crowding(work, flip->fullness.at);
    copy_rows(work->poisson.rhs, cells_of(flip, work->source));
    poisson_solve(&work->poisson, UNEVENNESS_LEFT, SHIFT_ITERATIONS);
    copy_rows(cells_of(flip, work->shift), work->poisson.solution);
}
