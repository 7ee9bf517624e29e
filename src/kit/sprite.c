#include "slosh/kit/sprite.h"

static Vec2 in_world(Stance stance, Vec2 at)
{
    return vec2_add(stance.origin,
                    vec2_add(vec2_scale(stance.ahead, at.x), vec2_scale(stance.up, at.y)));
}

void sprite_draw(Picture *picture, const Limb *limbs, int count, Stance stance)
{
    const float least = maxf(picture->cell.x / 4, 0.6f * picture->point.x);
    for (const Limb *limb = limbs; limb < limbs + count; limb++) {
        const float radius = limb->radius * vec2_length(stance.up);
        if (!limb->detail || radius >= least)
            picture_stroke(picture, in_world(stance, limb->from), in_world(stance, limb->to),
                           radius, paint_hex(limb->color));
    }
}
