/* Laying fuel and lighting it, for the scenes, the tools and a resize. */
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

bool blaze_lowest_unlit(const Blaze *blaze, Vec2 *at)
{
    const Bed *bed = &blaze->stack;
    for (int i = 0; i < bed->size.w * bed->size.h; i++) {
        if (bed->cells[i].left >= 1 && bed->cells[i].kind != FUEL_PAPER) {
            *at = cell_centre(bed->where, bed->size, i % bed->size.w, i / bed->size.w);
            return true;
        }
    }
    return false;
}

void blaze_relight(Blaze *blaze)
{
    Vec2 at;
    if (blaze_lowest_unlit(blaze, &at))
        bed_light(&blaze->stack, at, at, 0.02f);
}

/* The nearest old fuel of a kind, as a cord keeps its thickness while its path is stretched. */
static const Tinder *fuel_near(const Bed *bed, Vec2 at, FuelKind kind)
{
    enum { FARTHEST = 16, WAYS = 8 }; /* cells */
    const float cell = box_size(bed->where).y / bed->size.h;
    for (int far = 0; far <= FARTHEST && box_contains(bed->where, at); far++) {
        for (int way = 0; way < (far > 0 ? WAYS : 1); way++) {
            const Tinder *tinder =
                bed_under(bed, vec2_add(at, vec2_polar(far * cell, 2 * PI_F * way / WAYS)));
            if (tinder->kind == kind)
                return tinder;
        }
    }
    return NULL;
}

/* Fuel is laid afresh and then burnt as far as it was, since copying it would fatten it each time.
 * What the old window did not hold counts as burnt, if any has been. */
void blaze_burn_as_before(const Bed *bed, Box stage, const Bed *old, Box old_stage)
{
    bool whole = true;
    for (int i = 0; i < old->size.w * old->size.h; i++)
        whole &= old->cells[i].kind == FUEL_NONE || old->cells[i].left == 1;
    for (int y = 0; y < bed->size.h; y++) {
        for (int x = 0; x < bed->size.w; x++) {
            Tinder *tinder = bed_at(bed, x, y);
            if (tinder->kind == FUEL_NONE)
                continue;
            const Vec2 unit = box_unit(stage, cell_centre(bed->where, bed->size, x, y));
            const Tinder *was = fuel_near(old, box_point(old_stage, unit), tinder->kind);
            tinder->left = was ? was->left : whole ? tinder->left : 0;
            tinder->warmth = was ? was->warmth : 0;
        }
    }
}
