/* A drawing's liquid: where each of its particles belongs, and the autopilot's trick of lifting
 * them all back there, holding them long enough to be read, and letting them go again. */
#include "liquid.h"

#include <string.h>

/* Seconds. Each stage sweeps from left to right. */
static const float FLIGHT = 1.3f, STAGGER = 0.9f, SHOWN = 0.8f, MELT = 2.2f;

static const float STROKE = 0.33f; /* half the width of a line, in characters' widths */

/* The lines that figlet builds its letters from, in a character 1 wide and 2 high. Filled solid,
 * such characters run together and nothing can be read. */
static const struct {
    char code;
    Vec2 path[3];
} lines[] = {
    {'|', {{0.5f, 0}, {0.5f, 1}, {0.5f, 2}}},
    {'_', {{-0.2f, 0}, {0.5f, 0}, {1.2f, 0}}},
    {'/', {{0, 0}, {0.5f, 1}, {1, 2}}},
    {'\\', {{1, 0}, {0.5f, 1}, {0, 2}}},
    {'(', {{0.9f, 0.1f}, {0.4f, 1}, {0.9f, 1.9f}}},
    {')', {{0.1f, 0.1f}, {0.6f, 1}, {0.1f, 1.9f}}},
    {'<', {{1, 0}, {0.2f, 1}, {1, 2}}},
    {'>', {{0, 0}, {0.8f, 1}, {0, 2}}},
    {'V', {{0, 2}, {0.5f, 0.5f}, {1, 2}}},
    {'-', {{0, 1}, {0.5f, 1}, {1, 1}}},
    {'\'', {{0.5f, 2}, {0.5f, 1.6f}, {0.5f, 1.3f}}},
    {'`', {{0.3f, 2}, {0.5f, 1.6f}, {0.7f, 1.3f}}},
    {'.', {{0.5f, 0}, {0.5f, 0.2f}, {0.5f, 0.4f}}},
    {',', {{0.3f, 0}, {0.5f, 0.3f}, {0.6f, 0.6f}}},
};

static int line_of(Mark mark)
{
    for (int i = 0; i < COUNT(lines); i++)
        if (mark.code == (uint32_t)lines[i].code)
            return i;
    return -1;
}

/* Without walls, mostly of lines, and not just of one kind, which would be a plain filling. */
static bool is_line_art(const Drawing *drawing)
{
    int material = 0, drawn = 0;
    unsigned kinds = 0;
    for (int i = 0; i < drawing->cols * drawing->rows; i++) {
        const int line = line_of(drawing->marks[i]);
        material += drawing->marks[i].stuff == STUFF_MATERIAL;
        drawn += line >= 0;
        kinds |= line >= 0 ? 1u << line : 0;
    }
    return !drawing->has_walls && 2 * drawn > material && (kinds & (kinds - 1)) != 0;
}

/* `at` is in characters' widths from the drawing's lower left corner. */
static bool on_line(const Drawing *drawing, Vec2 at)
{
    const Span near = span_touching(box_sized(drawing->cols, 2 * drawing->rows),
                                    (Size){drawing->cols, drawing->rows}, box_around(at, at, 0.6f));
    for (int row = near.y0; row < near.y1; row++) {
        for (int col = near.x0; col < near.x1; col++) {
            const Mark mark = drawing_mark(drawing, col, row);
            const Vec2 within = {at.x - col, at.y - 2 * row};
            const int line = line_of(mark);
            if (line < 0 && mark.stuff == STUFF_MATERIAL && box_contains(box_sized(1, 2), within))
                return true;
            for (int i = 0; line >= 0 && i < 2; i++)
                if (segment_distance(within, lines[line].path[i], lines[line].path[i + 1]) < STROKE)
                    return true;
        }
    }
    return false;
}

void liquid_cast(Liquid *liquid, Arena *arena)
{
    const Drawing *drawing = liquid->drawing;
    Flip *flip = &liquid->flip;
    const float character = box_size(liquid->stage).x / drawing->cols;
    const bool stroked = is_line_art(drawing) && character * liquid->scale > 1;
    for (int file = 0; file < flip->size.w / SPACING; file++) {
        for (int row = 0; row < flip->size.h / SPACING; row++) {
            const Vec2 at = vec2((file + 0.5f) * SPACING, (row + 0.5f) * SPACING);
            const Vec2 offset = vec2_sub(vec2_scale(at, 1 / liquid->scale), liquid->stage.lo);
            if (stroked ? on_line(drawing, vec2_scale(offset, 1 / character))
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
