/* Reads the flow without changing it. */
#include "parts.h"

#include "slosh/cpu.h"

/* What interpolation needs, in a form that a vectorised loop can keep in registers. */
typedef struct {
    const float *u, *v;
    int stride;
    float per_length, w, h;
} Sampler;

static inline Sampler sampler_of(const Fluid *fluid)
{
    return (Sampler){fluid->u.at,     fluid->v.at,   fluid->u.stride,
                     1 / fluid->cell, fluid->size.w, fluid->size.h};
}

/* Positions from -1 up, since the ghost cells hold the conditions at the edges. */
static inline float bilinear(const float *samples, int stride, float x, float y)
{
    const int column = (int)(x + 1) - 1, row = (int)(y + 1) - 1, i = row * stride + column;
    return lerp(lerp(samples[i], samples[i + 1], x - column),
                lerp(samples[i + stride], samples[i + stride + 1], x - column), y - row);
}

static inline Vec2 sample(Sampler from, float x, float y)
{
    x = clampf(x * from.per_length, 0, from.w);
    y = clampf(y * from.per_length, 0, from.h);
    return vec2(bilinear(from.u, from.stride, x, y - 0.5f),
                bilinear(from.v, from.stride, x - 0.5f, y));
}

Vec2 fluid_velocity(const Fluid *fluid, Vec2 at)
{
    return sample(sampler_of(fluid), at.x, at.y);
}

HOT static void drift(Sampler from, Vec2 *points, int count, float seconds)
{
    INDEPENDENT for (int i = 0; i < count; i++)
    {
        const float x = points[i].x, y = points[i].y;
        const Vec2 first = sample(from, x, y);
        const Vec2 middle = sample(from, x + seconds / 2 * first.x, y + seconds / 2 * first.y);
        points[i].x = x + seconds * middle.x;
        points[i].y = y + seconds * middle.y;
    }
}

void fluid_drift(const Fluid *fluid, Vec2 *points, int count, float seconds)
{
    drift(sampler_of(fluid), points, count, seconds);
}

/* Each cell has half of each of its four faces. */
HOT static double sum_squared_speeds(const Fluid *fluid, float *columns)
{
    for (int y = 0; y < fluid->size.h; y++) {
        const float *u = grid_row(fluid->u, y);
        const Rows v = rows_around(fluid->v, y);
        FOR_LANES (x, fluid->size.w)
            columns[x] +=
                u[x] * u[x] + u[x + 1] * u[x + 1] + v.here[x] * v.here[x] + v.above[x] * v.above[x];
    }
    return lanes_take_sum(columns, fluid->size.w) / 2;
}

double fluid_kinetic(const Fluid *fluid)
{
    return sum_squared_speeds(fluid, fluid->work->columns) / 2 * fluid->cell * fluid->cell;
}

double fluid_divergence(const Fluid *fluid)
{
    double sum = 0;
    for (int y = 0; y < fluid->size.h; y++) {
        const float *u = grid_row(fluid->u, y);
        const Rows v = rows_around(fluid->v, y);
        for (int x = 0; x < fluid->size.w; x++) {
            const double outflow = u[x + 1] - u[x] + v.above[x] - v.here[x];
            sum += outflow * outflow;
        }
    }
    return sqrt(sum / (fluid->size.w * fluid->size.h)) / fluid->cell;
}

HOT static void find_speed(Grid out, Faces velocity)
{
    for (int y = 0; y < out.h; y++) {
        const float *u = grid_row(velocity.u, y);
        const Rows v = rows_around(velocity.v, y);
        for (int x = 0; x < out.w; x++)
            grid_row(out, y)[x] = vec2_length(vec2(u[x] + u[x + 1], v.here[x] + v.above[x])) / 2;
    }
}

void fluid_speed(const Fluid *fluid, Grid out)
{
    find_speed(out, fluid_faces(fluid));
}

/* The mean of the circulations round a cell's four corners. */
HOT static void find_vorticity(Grid out, Faces velocity, float scale)
{
    for (int y = 0; y < out.h; y++) {
        const Rows u = rows_around(velocity.u, y), v = rows_around(velocity.v, y);
        float *row = grid_row(out, y);
        INDEPENDENT for (int x = 0; x < out.w; x++) row[x] =
            scale * (v.here[x + 1] + v.above[x + 1] - v.here[x - 1] - v.above[x - 1] -
                     (u.above[x] + u.above[x + 1] - u.below[x] - u.below[x + 1]));
    }
}

void fluid_vorticity(const Fluid *fluid, Grid out)
{
    find_vorticity(out, fluid_faces(fluid), 1 / (4 * fluid->cell));
}
