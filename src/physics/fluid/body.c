/* An immersed body, after Weymouth and Yue's boundary data immersion.
 *
 * A face's velocity is a blend of the fluid's and the body's, by how much of the face the body
 * covers, and only the rest of the face answers to pressure. The outline thus lies between grid
 * lines and moves smoothly. The force on the body is the momentum that the blending takes. */
#include "parts.h"

/* Blending at every step holds a face that is partly covered almost as fast as one inside, so the
 * blend lies mostly within the outline. */
static const float SURFACE_COVER = 0.25f;
/* A sliver of a face would let the pressure behind it take any value. */
static const float THINNEST_GAP = 0.05f;

static Span span_union(Span a, Span b)
{
    if (a.x0 >= a.x1 || b.x0 >= b.x1)
        return a.x0 >= a.x1 ? b : a;
    return (Span){min_int(a.x0, b.x0), min_int(a.y0, b.y0), max_int(a.x1, b.x1),
                  max_int(a.y1, b.y1)};
}

static Span cells_near_body(const Fluid *fluid)
{
    const FluidBody *body = &fluid->body;
    if (!body->distance)
        return (Span){0};
    const Vec2 middle = vec2_rotate(box_point(body->bounds, vec2(0.5f, 0.5f)), body->angle);
    const Vec2 half = vec2_scale(box_size(body->bounds), 0.5f);
    const float c = fabsf(cosf(body->angle)), s = fabsf(sinf(body->angle));
    const Vec2 centre = vec2_add(body->centre, middle);
    const Vec2 reach = {c * half.x + s * half.y, s * half.x + c * half.y};
    const Box box = box_around(vec2_sub(centre, reach), vec2_add(centre, reach), 2 * fluid->cell);
    return span_touching(fluid->world, fluid->size, box);
}

/* `turn` is the unit vector at the body's angle. */
static float cover_at(const Fluid *fluid, Vec2 turn, float x, float y)
{
    const FluidBody *body = &fluid->body;
    const Vec2 offset = vec2_sub(vec2(x * fluid->cell, y * fluid->cell), body->centre);
    const Vec2 own = {vec2_dot(turn, offset), vec2_cross(turn, offset)};
    const float cover = saturate(SURFACE_COVER - body->distance(body->shape, own) / fluid->cell);
    return cover > 1 - THINNEST_GAP ? 1 : cover;
}

Span body_place(Fluid *fluid)
{
    FluidWork *work = fluid->work;
    const Span old = work->covered, span = cells_near_body(fluid);
    const ptrdiff_t row = fluid->u.stride;
    for (int y = old.y0; y < old.y1; y++)
        for (int x = old.x0; x < old.x1; x++)
            work->cover.u.at[y * row + x] = work->cover.v.at[y * row + x] = 0;

    const Vec2 turn = vec2_polar(1, fluid->body.angle);
    float faces = 0;
    for (int y = span.y0; y < span.y1; y++) {
        for (int x = span.x0; x < span.x1; x++) {
            const ptrdiff_t i = y * row + x;
            /* Walls and edges come before the body. */
            if (x > 0)
                work->cover.u.at[i] = work->open.u.at[i] * cover_at(fluid, turn, x, y + 0.5f);
            if (y > 0)
                work->cover.v.at[i] = work->open.v.at[i] * cover_at(fluid, turn, x + 0.5f, y);
            faces += work->cover.u.at[i] + work->cover.v.at[i];
        }
    }
    work->covered = span;
    work->body_area = faces / 2 * fluid->cell * fluid->cell;
    return span_union(old, span);
}

void body_add_impulse(Fluid *fluid, Vec2 velocities, float share)
{
    const Vec2 impulse = vec2_scale(velocities, share * fluid->cell * fluid->cell);
    fluid->work->body_impulse = vec2_add(fluid->work->body_impulse, impulse);
}

void body_hold(Fluid *fluid, Faces velocity, float share)
{
    const Faces cover = fluid->work->cover;
    const Span span = fluid->work->covered;
    Vec2 taken = {0, 0};
    for (int y = span.y0; y < span.y1; y++) {
        float *u = grid_row(velocity.u, y), *v = grid_row(velocity.v, y);
        for (int x = span.x0; x < span.x1; x++) {
            const Vec2 own = body_velocity_at(fluid, x, y);
            const Vec2 excess = {grid_row(cover.u, y)[x] * (u[x] - own.x),
                                 grid_row(cover.v, y)[x] * (v[x] - own.y)};
            u[x] -= excess.x;
            v[x] -= excess.y;
            taken = vec2_add(taken, excess);
        }
    }
    body_add_impulse(fluid, taken, share);
}

void body_finish_step(Fluid *fluid)
{
    FluidWork *work = fluid->work;
    const Span span = work->covered;
    Vec2 taken = {0, 0};
    for (int y = span.y0; y < span.y1; y++) {
        const Rows potential = rows_around(work->poisson.solution, y);
        for (int x = span.x0; x < span.x1; x++) {
            taken.x += grid_row(work->cover.u, y)[x] * (potential.here[x - 1] - potential.here[x]);
            taken.y += grid_row(work->cover.v, y)[x] * (potential.below[x] - potential.here[x]);
        }
    }
    body_add_impulse(fluid, taken, 1);
    /* Speeding up the fluid inside the body is no force on it. */
    const Vec2 change = vec2_sub(fluid->body.velocity, work->body_was);
    work->body_impulse = vec2_add(work->body_impulse, vec2_scale(change, work->body_area));
    work->body_was = fluid->body.velocity;
}
