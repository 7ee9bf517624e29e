/* How --levels drives the blaze mode: with a row of gas burners along the floor. Lengths are in
 * world heights. */
#include "state.h"

enum { MIN_BURNERS = 5, MAX_BURNERS = 24 };
static const float FLOOR_HEIGHT = 0.03f;
/* Vapour is added up to this height at full strength, so that a flame follows its level at once. */
static const float MAX_JET_HEIGHT = 0.4f;
static const float RADIUS_PER_WIDTH = 0.45f, MAX_RADIUS = 0.07f;
static const float FULL_VAPOUR = 1.5f, FULL_VAPOUR_LEVEL = 0.4f;
static const float JET_SPEED = 1.2f, JET_BLEND = 0.2f; /* of the way to that speed in each tick */

void blaze_apply_levels(Blaze *blaze, const Levels *levels)
{
    Fluid *fluid = &blaze->domain.fluid;
    const LevelSources sources =
        levels_to_sources(levels, fluid->world.hi.x, MIN_BURNERS, MAX_BURNERS);
    for (const LevelSource *source = sources.items; source < sources.items + sources.count;
         source++) {
        if (source->strength == 0)
            continue;
        const Splat jet = {.from = {source->x, FLOOR_HEIGHT},
                           .to = {source->x, FLOOR_HEIGHT + MAX_JET_HEIGHT * source->strength},
                           .radius = minf(RADIUS_PER_WIDTH * source->width, MAX_RADIUS),
                           .strength = JET_BLEND};
        blaze_add_flame(blaze, jet.from, jet.to, jet.radius,
                        FULL_VAPOUR * sqrtf(saturate(source->strength / FULL_VAPOUR_LEVEL)));
        fluid_splat_velocity(fluid, jet, vec2(0, JET_SPEED * source->strength));
    }
    /* The scene's own fuel follows the level above it. */
    blaze->combustion.vapour_release_factor *=
        levels_mean(levels, box_fraction(fluid->world, blaze->stage.lo).x,
                    box_fraction(fluid->world, blaze->stage.hi).x);
}
