/* A body that the fluid slides along, for a boundary layer too thin for the grid.
 *
 * Holding the fluid at such a body would make a layer several cells thick, and that separates from
 * a wing at any angle. So the body is taken away while momentum moves, and comes back for the
 * projection, where it acts through pressure alone, as in Batty, Bertails and Bridson's cut cells.
 * Two terms stand in for a turbulent layer: skin friction, and mixing with the stream above. */
#include "fluid_parts.h"

enum { DEPTH = 2 }; /* cells; the reach of the advection stencil */

/* For each cell that it travels, the layer makes up this share of what it lags behind the stream
 * MIXING_REACH cells above. It is a fitted constant: more of it delays a wing's stall. */
static const float MIXING = 0.055f, MIXING_REACH = 2;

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

static void extend(Grid speed, Grid open, Grid cover, Span span)
{
    const ptrdiff_t row = speed.stride;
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
            speed.at[i] = mean.weight > 0 ? mean.sum / mean.weight : 0;
        }
    }
}

void slip_extend(const Fluid *fluid, Faces velocity)
{
    const FluidWork *work = fluid->work;
    extend(velocity.u, work->open.u, work->cover.u, work->covered);
    extend(velocity.v, work->open.v, work->cover.v, work->covered);
}

static bool is_cut(float cover)
{
    return cover > 0 && cover < 1;
}

static void release_face(float *speed, float cover, float own, float limit)
{
    if (is_cut(cover))
        *speed = limit_speed(own + (*speed - own) / (1 - cover), limit);
}

void slip_release(Fluid *fluid)
{
    const Faces cover = fluid->work->cover;
    const Span span = fluid->work->covered;
    for (int y = span.y0; y < span.y1; y++) {
        for (int x = span.x0; x < span.x1; x++) {
            const ptrdiff_t i = (ptrdiff_t)y * fluid->u.stride + x;
            const Vec2 own = body_velocity_at(fluid, x, y);
            release_face(fluid->u.at + i, cover.u.at[i], own.x, fluid->speed_limit);
            release_face(fluid->v.at + i, cover.v.at[i], own.y, fluid->speed_limit);
        }
    }
    slip_extend(fluid, fluid_faces(fluid));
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

/* What the boundary layer does in one step to the fluid at a cut face. */
typedef struct {
    Vec2 rubbed; /* lost to the body */
    Vec2 mixed;  /* gained from the stream above */
} Layer;

static Layer layer_at(const Fluid *fluid, Vec2 at, Vec2 own, float dt)
{
    const Vec2 normal = normal_at(fluid, at), along = {-normal.y, normal.x};
    const Vec2 above = vec2_add(at, vec2_scale(normal, MIXING_REACH * fluid->cell));
    const float near = vec2_dot(vec2_sub(fluid_velocity(fluid, at), own), along);
    const float far = vec2_dot(vec2_sub(fluid_velocity(fluid, above), own), along);
    const float cells = fabsf(far) * dt / fluid->cell;
    return (Layer){vec2_scale(along, near * saturate(fluid->body.skin_friction * cells)),
                   vec2_scale(along, (far - near) * saturate(MIXING * cells))};
}

/* The cut faces form a band one cell wide and half open, which takes the whole stress. */
void slip_rub(Fluid *fluid, float dt)
{
    const Faces cover = fluid->work->cover;
    const Span span = fluid->work->covered;
    const float h = fluid->cell;
    Vec2 taken = vec2_scale(body_pressure_drop(fluid, fluid->pressure), dt / h);
    for (int y = span.y0; y < span.y1; y++) {
        for (int x = span.x0; x < span.x1; x++) {
            const ptrdiff_t i = (ptrdiff_t)y * fluid->u.stride + x;
            const Vec2 own = body_velocity_at(fluid, x, y);
            if (is_cut(cover.u.at[i])) {
                const Layer layer = layer_at(fluid, vec2(x * h, (y + 0.5f) * h), own, dt);
                fluid->u.at[i] += layer.mixed.x - layer.rubbed.x;
                taken.x += (1 - cover.u.at[i]) * layer.rubbed.x;
            }
            if (is_cut(cover.v.at[i])) {
                const Layer layer = layer_at(fluid, vec2((x + 0.5f) * h, y * h), own, dt);
                fluid->v.at[i] += layer.mixed.y - layer.rubbed.y;
                taken.y += (1 - cover.v.at[i]) * layer.rubbed.y;
            }
        }
    }
    body_add_impulse(fluid, taken, 1);
}
