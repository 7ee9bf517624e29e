/* A body that the fluid slides along, for a boundary layer too thin for the grid.
 *
 * Holding the fluid at such a body would make a layer several cells thick, and that separates from
 * a wing at any angle. So the body is taken away while momentum moves, and comes back for the
 * projection, where it acts through pressure alone, as in Batty, Bertails and Bridson's cut cells.
 * Two terms stand in for a turbulent layer: skin friction, and mixing with the stream above.
 *
 * The force on the body is all the momentum that these steps take from the grid. Adding up the
 * pressure on its skin instead is too rough for a wing, whose drag then comes out negative. */
#include "fluid_parts.h"

enum { DEPTH = 2 }; /* cells; the reach of the advection stencil */

static const float MIXING_REACH = 2; /* cells from the layer to the stream that it mixes with */

typedef struct {
    float sum, weight;
} Mean;

/* An open face counts for more than a sliver, and a wall for nothing. */
static inline void gather(Mean *mean, const float *speed, const float *open, const float *cover,
                          ptrdiff_t offset)
{
    const float weight = open[offset] - cover[offset];
    mean->sum += weight * speed[offset];
    mean->weight += weight;
}

/* Returns the velocity that the faces lose. */
static float extend(Grid speed, Grid open, Grid cover, Span span)
{
    const ptrdiff_t row = speed.stride;
    float taken = 0;
    for (int y = span.y0; y < span.y1; y++) {
        for (ptrdiff_t i = y * row + span.x0; i < y * row + span.x1; i++) {
            if (cover.at[i] < 1)
                continue;
            Mean mean = {0, 0};
            for (int reach = 1; reach <= DEPTH && mean.weight == 0; reach++) {
                const ptrdiff_t offsets[] = {reach, -reach, reach * row, -reach * row};
                for (int k = 0; k < 4; k++)
                    gather(&mean, speed.at + i, open.at + i, cover.at + i, offsets[k]);
            }
            const float extended = mean.weight > 0 ? mean.sum / mean.weight : 0;
            taken += speed.at[i] - extended;
            speed.at[i] = extended;
        }
    }
    return taken;
}

void slip_extend(Fluid *fluid, Faces velocity, float share)
{
    const FluidWork *work = fluid->work;
    const Vec2 taken = {extend(velocity.u, work->open.u, work->cover.u, work->covered),
                        extend(velocity.v, work->open.v, work->cover.v, work->covered)};
    body_add_impulse(fluid, taken, share);
}

void slip_count_sources(Fluid *fluid, Faces velocity, float dt)
{
    const Span span = fluid->work->covered;
    Vec2 made = {0, 0};
    for (int y = span.y0; y < span.y1; y++) {
        const float *u = grid_row(velocity.u, y);
        const Rows v = rows_around(velocity.v, y);
        for (int x = span.x0; x < span.x1; x++) {
            const float source = u[x + 1] - u[x] + v.above[x] - v.here[x];
            made.x += source * (u[x] + u[x + 1]);
            made.y += source * (v.here[x] + v.above[x]);
        }
    }
    body_add_impulse(fluid, made, -dt / (2 * fluid->cell));
}

static bool is_cut(float cover)
{
    return cover > 0 && cover < 1;
}

/* Returns the velocity that the face loses. */
static float release_face(float *speed, float cover, float own, float limit)
{
    const float held = *speed;
    if (is_cut(cover))
        *speed = limit_speed(own + (held - own) / (1 - cover), limit);
    return held - *speed;
}

void slip_release(Fluid *fluid)
{
    const Faces cover = fluid->work->cover;
    const Span span = fluid->work->covered;
    Vec2 taken = {0, 0};
    for (int y = span.y0; y < span.y1; y++) {
        for (int x = span.x0; x < span.x1; x++) {
            const ptrdiff_t i = (ptrdiff_t)y * fluid->u.stride + x;
            const Vec2 own = body_velocity_at(fluid, x, y);
            taken.x += release_face(fluid->u.at + i, cover.u.at[i], own.x, fluid->speed_limit);
            taken.y += release_face(fluid->v.at + i, cover.v.at[i], own.y, fluid->speed_limit);
        }
    }
    body_add_impulse(fluid, taken, 1);
    slip_extend(fluid, fluid_faces(fluid), 1);
}

static Vec2 normal_at(const Fluid *fluid, Vec2 at)
{
    const FluidBody *body = &fluid->body;
    const Vec2 own = fluid_body_frame(body, at);
    const float h = fluid->cell / 2;
    const Vec2 slope = {body->distance(body->shape, vec2(own.x + h, own.y)) -
                            body->distance(body->shape, vec2(own.x - h, own.y)),
                        body->distance(body->shape, vec2(own.x, own.y + h)) -
                            body->distance(body->shape, vec2(own.x, own.y - h))};
    return vec2_rotate(vec2_scale(slope, 1 / maxf(vec2_length(slope), 1e-9f)), body->angle);
}

/* The velocity that the boundary layer takes from a cut face in one step. Such faces form a band
 * one cell wide and half open, which bears the whole stress. */
static Vec2 layer_loss(const Fluid *fluid, Vec2 at, Vec2 own, float dt)
{
    const Vec2 normal = normal_at(fluid, at), along = {-normal.y, normal.x};
    const Vec2 above = vec2_add(at, vec2_scale(normal, MIXING_REACH * fluid->cell));
    const float near = vec2_dot(vec2_sub(fluid_velocity(fluid, at), own), along);
    const float far = vec2_dot(vec2_sub(fluid_velocity(fluid, above), own), along);
    const float cells = fabsf(far) * dt / fluid->cell;
    return vec2_scale(
        along, cells * (fluid->body.skin_friction * near + fluid->body.mixing * (near - far)));
}

void slip_finish(Fluid *fluid, float dt)
{
    const Faces cover = fluid->work->cover;
    const Span span = fluid->work->covered;
    const float h = fluid->cell;
    for (int y = span.y0; y < span.y1; y++) {
        for (int x = span.x0; x < span.x1; x++) {
            const ptrdiff_t i = (ptrdiff_t)y * fluid->u.stride + x;
            const Vec2 own = body_velocity_at(fluid, x, y);
            Vec2 loss = {0, 0};
            if (is_cut(cover.u.at[i]))
                loss.x = layer_loss(fluid, vec2(x * h, (y + 0.5f) * h), own, dt).x;
            if (is_cut(cover.v.at[i]))
                loss.y = layer_loss(fluid, vec2((x + 0.5f) * h, y * h), own, dt).y;
            fluid->u.at[i] -= loss.x;
            fluid->v.at[i] -= loss.y;
            body_add_impulse(fluid, loss, 1);
        }
    }
    body_hold(fluid, fluid_faces(fluid), 1);
}
