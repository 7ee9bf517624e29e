/* Laying fuel and lighting it, for the scenes and the tools. */
#include "state.h"

Bed blaze_bed(const Blaze *blaze, Arena *arena, Box where)
{
    const Vec2 cells = vec2_scale(box_size(where), 1 / blaze->domain.fluid.cell);
    return bed_create(arena, where, (Size){(int)cells.x + 1, (int)cells.y + 1});
}

void blaze_torch(Blaze *blaze, Vec2 from, Vec2 to, float radius, float strength)
{
    const Splat splat = {from, to, 1.3f * radius, 0.8f};
    fluid_pour(&blaze->domain.fluid, GAS_VAPOUR, splat, strength);
    fluid_pour(&blaze->domain.fluid, GAS_HEAT, splat, 0.8f);
}

void blaze_relight(Blaze *blaze)
{
    Bed *bed = &blaze->stack;
    for (int y = 0; y < bed->size.h; y++) {
        for (int x = 0; x < bed->size.w; x++) {
            const Tinder *tinder = bed_at(bed, x, y);
            if (tinder->left < 1 || tinder->kind == FUEL_PAPER)
                continue;
            const Vec2 at = cell_centre(bed->where, bed->size, x, y);
            bed_light(bed, at, at, 0.02f);
            return;
        }
    }
}
