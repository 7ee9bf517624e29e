/* What a hand puts into the fluid: momentum, or a scalar. */
#include "parts.h"

static const float THINNEST_SPLAT = 1.5f; /* cells */

/* Sample (0, 0) of the grid and of its mask lies at `first`, in cells. */
static void blend(const Fluid *fluid, Grid grid, Grid mask, Vec2 first, Splat splat, float value)
{
    const float radius = maxf(splat.radius, THINNEST_SPLAT * fluid->cell);
    const Box reach = box_around(splat.from, splat.to, radius + fluid->cell);
    const Span span = span_touching(fluid->world, fluid->size, reach);
    for (int y = span.y0; y < span.y1; y++) {
        for (int x = span.x0; x < span.x1; x++) {
            const Vec2 at = vec2_scale(vec2(x + first.x, y + first.y), fluid->cell);
            const float weight = smoothstep(radius, 0, segment_distance(at, splat.from, splat.to));
            float *sample = &grid_row(grid, y)[x];
            *sample =
                lerp(*sample, value, weight * saturate(splat.strength) * grid_row(mask, y)[x]);
        }
    }
}

void fluid_push(Fluid *fluid, Splat splat, Vec2 velocity)
{
    if (fluid->work->walls_changed)
        fluid_settle(fluid);
    velocity = vec2_limit(velocity, fluid->speed_limit / 2);
    blend(fluid, fluid->u, fluid->work->open.u, vec2(0, 0.5f), splat, velocity.x);
    blend(fluid, fluid->v, fluid->work->open.v, vec2(0.5f, 0), splat, velocity.y);
    fluid_disturb(fluid);
}

void fluid_pour(Fluid *fluid, int scalar, Splat splat, float value)
{
    const Scalar *into = &fluid->scalars[scalar];
    blend(fluid, into->value, fluid->room, vec2(0.5f, 0.5f), splat,
          clampf(value, into->lo, into->hi));
}
