/* A drawing's liquid: where each of its particles belongs, and the autopilot's trick of lifting
 * them all back there, holding them long enough to be read, and letting them go again. */
#include "liquid.h"

#include "lineart.h"

#include <string.h>

/* Seconds. Each stage sweeps from left to right. */
static const float FLIGHT = 1.3f, STAGGER = 0.9f, SHOWN = 0.8f, MELT = 2.2f;

static const float STROKE = 0.33f; /* half the width of a line, in characters' widths */

void liquid_cast(Liquid *liquid, Arena *arena)
{
    const Drawing *drawing = liquid->drawing;
    Flip *flip = &liquid->flip;
    const float character = box_size(liquid->stage).x / drawing->cols;
    const bool stroked = lineart_suits(drawing) && character * liquid->scale > 1;
    for (int file = 0; file < flip->size.w / SPACING; file++) {
        for (int row = 0; row < flip->size.h / SPACING; row++) {
            const Vec2 at = vec2((file + 0.5f) * SPACING, (row + 0.5f) * SPACING);
            if (stroked
                    ? lineart_distance(drawing, liquid->stage, liquid_to_world(liquid, at)) < STROKE
                    : scenery_at(&liquid->scenery, (int)at.x, (int)at.y) == STUFF_MATERIAL)
                liquid_add(liquid, at, vec2(0, 0));
        }
    }
    Mould *mould = &liquid->mould;
    *mould = (Mould){.homes = ARENA_NEW(arena, Vec2, flip->count),
                     .starts = ARENA_NEW(arena, Vec2, flip->count),
                     .tally = ARENA_NEW(arena, int, flip->size.w + 1)};
    for (; !arena->failed && mould->count < flip->count; mould->count++)
        mould->homes[mould->count] = flip->particles[mould->count].at;
}

static float share_before(const Mould *mould, int index)
{
    return (float)index / mould->count;
}

Particle liquid_held(const Liquid *liquid, int index)
{
    const Mould *mould = &liquid->mould;
    const float t = saturate((mould->clock - STAGGER * share_before(mould, index)) / FLIGHT);
    const Vec2 start = mould->starts[index], home = mould->homes[index];
    /* Rising before it moves across draws the liquid up in spouts. */
    return (Particle){.at = {lerp(start.x, home.x, smoothstep(0, 0.8f, t)),
                             lerp(start.y, home.y, smoothstep(0, 1, t))},
                      .foam = 2 * t * (1 - t),
                      .tag = random_at(liquid->seed, (uint32_t)index, 0)};
}

void liquid_hold(Liquid *liquid, float share)
{
    Mould *mould = &liquid->mould;
    memcpy(mould->starts, mould->homes, (size_t)mould->count * sizeof(Vec2));
    mould->held = (int)lroundf(share * mould->count);
    mould->clock = FLIGHT + STAGGER;
}

/* Pairs the particles with the homes in order from left to right, so that paths do not cross. */
void liquid_gather(Liquid *liquid)
{
    Mould *mould = &liquid->mould;
    Flip *flip = &liquid->flip;
    liquid_hold(liquid, 1);
    mould->clock = 0;
    memset(mould->tally, 0, (size_t)(flip->size.w + 1) * sizeof(int));
    for (int i = 0; i < flip->count; i++)
        mould->tally[(int)flip->particles[i].at.x + 1]++;
    for (int x = 0; x < flip->size.w; x++)
        mould->tally[x + 1] += mould->tally[x];
    for (int i = 0; i < flip->count; i++) {
        const int64_t rank = mould->tally[(int)flip->particles[i].at.x]++;
        for (int64_t slot = rank * mould->count / flip->count;
             slot < (rank + 1) * mould->count / flip->count; slot++)
            mould->starts[slot] = flip->particles[i].at;
    }
    flip->count = 0;
}

void liquid_melt(Liquid *liquid, bool at_once)
{
    Mould *mould = &liquid->mould;
    if (mould->held == 0)
        return;
    mould->clock += (float)LIQUID_TICK;
    const float since_shown = mould->clock - FLIGHT - STAGGER - SHOWN;
    /* What stands in a vessel would flow into the part that is still held. */
    const bool all = at_once || (liquid->drawing->has_walls && since_shown > -SHOWN * 0.8f);
    const float melted = all ? 1 : since_shown / MELT;
    while (mould->held > 0 && share_before(mould, mould->count - mould->held) < melted) {
        const int index = mould->count - mould->held--;
        Particle particle = liquid_held(liquid, index);
        if (!flip_is_clear(&liquid->flip, particle.at, particle.at))
            particle.at = mould->homes[index];
        flip_add(&liquid->flip, particle);
    }
    liquid->run.cued = liquid->run.time;
    liquid_wake(liquid);
}
