/* Adds rigid bodies in the shape of a box or a disc. Lengths are in cells. */
#include "slosh/physics/rigid.h"

/* The set of all points within `radius` of a box. */
typedef struct {
    Box core;
    float radius;
    int material;
} RoundedBox;

static Texel sample_rounded_box(const void *context, Vec2 point)
{
    const RoundedBox *box = context;
    return (Texel){.signed_distance = box_distance(box->core, point) - box->radius,
                   .material = (uint8_t)box->material};
}

int rigid_add_box(Rigid *rigid, Vec2 centre, Vec2 size, int material)
{
    const Vec2 half = vec2_scale(size, 0.5f);
    const RoundedBox box = {.core = {vec2_sub(centre, half), vec2_add(centre, half)},
                            .material = material};
    return rigid_add(rigid, box.core, sample_rounded_box, &box);
}

int rigid_add_disc(Rigid *rigid, Vec2 centre, float radius, int material)
{
    const RoundedBox disc = {.core = {centre, centre}, .radius = radius, .material = material};
    return rigid_add(rigid, box_around(centre, centre, radius), sample_rounded_box, &disc);
}
