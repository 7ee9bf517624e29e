/* Liquids and grains: pouring them, taking them away, and the froth on water. */
#include "parts.h"

#include <string.h>

static const float FULLEST = 0.95f;  /* of the room; liquid with no air left has nowhere to go */
static const float FOAM_FADE = 1.6f; /* per second */
static const float FOAMING = 0.35f, WHITE = 1; /* heights a second, at the surface */
static const float SHEDDING = 0.7f;            /* specks a second from a white particle */
static const float SPECK_LIFE = 1.3f;          /* seconds */
static const float DEEP = 0.9f;                /* fullness */
/* Cells. A perfectly level layer of water would balance on oil for ever. */
static const float JITTER = 0.2f;

enum { QUARTERS_SHIFT = 4, MATERIAL_MASK = 0xf, ALL_QUARTERS = 0xf0 };
_Static_assert(MATERIAL_COUNT <= MATERIAL_MASK + 1, "a material shares a byte with the quarters");

void loose_mark(Sandbox *sandbox, Vec2 from, Vec2 to, float radius, MaterialId material)
{
    radius = maxf(radius, 0.71f);
    const Span span = sandbox_span(sandbox, box_around(from, to, radius));
    for (int y = span.y0; y < span.y1; y++)
        for (int x = span.x0; x < span.x1; x++)
            if (segment_distance(sandbox_centre(x, y), from, to) <= radius)
                sandbox->draft.poured[y * sandbox->sand.size.w + x] =
                    (uint8_t)(ALL_QUARTERS | material);
    sandbox->draft.pouring = true;
}

void loose_mark_quarters(Sandbox *sandbox, Grid quarters, MaterialId material)
{
    for (int y = 0; y < quarters.h; y++)
        for (int x = 0; x < quarters.w; x++)
            if (grid_row(quarters, y)[x] != 0)
                sandbox->draft.poured[y / 2 * sandbox->sand.size.w + x / 2] |=
                    (uint8_t)(material | 1 << (QUARTERS_SHIFT + y % 2 * 2 + x % 2));
    sandbox->draft.pouring = true;
}

int loose_liquid_limit(const Sandbox *sandbox)
{
    float room = sandbox->flip.room;
    for (int i = 0; i < RIGID_MOST_BODIES; i++)
        room -= sandbox->flip.rigid->bodies[i].area;
    return (int)(FULLEST * FLIP_PER_CELL * room);
}

/* For each cell, a bit for each quarter that holds a particle, and one for a loose grain. */
enum { HAS_GRAIN = 1 << FLIP_PER_CELL };

static void find_occupied(const Sandbox *sandbox)
{
    const Size size = sandbox->sand.size;
    memset(sandbox->tally, 0, (size_t)size.w * size.h);
    for (int i = 0; i < sandbox->flip.count; i++) {
        const Vec2 at = sandbox->flip.particles[i].at;
        const int x = (int)(2 * at.x), y = (int)(2 * at.y);
        sandbox->tally[y / 2 * size.w + x / 2] |= (uint8_t)(1 << (y % 2 * 2 + x % 2));
    }
    for (int i = 0; i < sandbox->sand.count; i++) {
        const Vec2 at = sandbox->sand.grains[i].at;
        sandbox->tally[(int)at.y * size.w + (int)at.x] |= HAS_GRAIN;
    }
}

/* Returns false at the limit. */
static bool fill_with_liquid(Sandbox *sandbox, int x, int y, Particle like, int limit)
{
    const int cell = y * sandbox->sand.size.w + x;
    if (sandbox->sand.cells[cell] || grid_row(sandbox->flip.fullness, y)[x] > DEEP)
        return true;
    const int wanted = sandbox->draft.poured[cell] >> QUARTERS_SHIFT & ~sandbox->tally[cell];
    for (int quarter = 0; quarter < FLIP_PER_CELL; quarter++) {
        if (!(wanted >> quarter & 1))
            continue;
        if (sandbox->flip.count >= limit)
            return false;
        like.at.x =
            x + 0.25f + 0.5f * (quarter & 1) + random_between(&sandbox->random, -JITTER, JITTER);
        like.at.y =
            y + 0.25f + 0.5f * (quarter >> 1) + random_between(&sandbox->random, -JITTER, JITTER);
        flip_add(&sandbox->flip, like);
    }
    return true;
}

static bool fill_with_grain(Sandbox *sandbox, int x, int y, Grain like, int limit)
{
    Sand *sand = &sandbox->sand;
    const int cell = y * sand->size.w + x, below = cell - sand->size.w;
    const int quarters = __builtin_popcount(sandbox->draft.poured[cell] & ALL_QUARTERS);
    if (sandbox->tally[cell] & HAS_GRAIN || quarters + (x & 1) <= FLIP_PER_CELL / 2)
        return true;
    if (sand_total(sand) >= limit)
        return false;
    like.at = sandbox_centre(x, y);
    like.velocity.x += random_between(&sandbox->random, -2, 2);
    if (!sand->solids[cell] && (y == 0 || sand->cells[below] || sand->solids[below]))
        sand_lay(sand, x, y, like.kind);
    else if (rigid_body_at(sandbox->flip.rigid, like.at, 0, RIGID_NONE) == RIGID_NONE)
        sand_add(sand, like);
    return true;
}

void loose_fill(Sandbox *sandbox, Vec2 velocity)
{
    Draft *draft = &sandbox->draft;
    const Size size = sandbox->sand.size;
    if (!draft->pouring)
        return;
    find_occupied(sandbox);
    const int liquid_limit = loose_liquid_limit(sandbox);
    int grain_limit = -sandbox->flip.count / FLIP_PER_CELL;
    for (int cell = 0; cell < size.w * size.h; cell++)
        grain_limit += sandbox->sand.solids[cell] == SOLID_NONE;
    bool fitted = true;
    for (int cell = 0; cell < size.w * size.h; cell++) {
        const uint8_t material = draft->poured[cell] & MATERIAL_MASK;
        const int x = cell % size.w, y = cell / size.w;
        if (sandbox_materials[material].phase == PHASE_LIQUID)
            fitted &= fill_with_liquid(
                sandbox, x, y, (Particle){.velocity = velocity, .oil = material == MATERIAL_OIL},
                liquid_limit);
        else if (sandbox_materials[material].phase == PHASE_GRAINS)
            fitted &= fill_with_grain(sandbox, x, y,
                                      (Grain){.velocity = velocity, .kind = material}, grain_limit);
    }
    if (!fitted)
        *sandbox->notice = "full: there is no room for more";
    memset(draft->poured, 0, (size_t)size.w * size.h);
    draft->pouring = false;
}

void loose_take_grains(Sandbox *sandbox, Vec2 from, Vec2 to, float radius)
{
    Sand *sand = &sandbox->sand;
    const Span span = sandbox_span(sandbox, box_around(from, to, radius));
    for (int y = span.y0; y < span.y1; y++)
        for (int x = span.x0; x < span.x1; x++)
            if (segment_distance(sandbox_centre(x, y), from, to) <= radius)
                sand_take(sand, x, y);
    for (int i = sand->count - 1; i >= 0; i--)
        if (segment_distance(sand->grains[i].at, from, to) <= radius)
            sand_remove(sand, i);
}

static Vec2 flow_round_speck(void *context, const Speck *speck)
{
    const Sandbox *sandbox = context;
    return speck->kind == SPECK_BUBBLE ? flip_velocity(&sandbox->flip, speck->at) : vec2(0, 0);
}

/* Spray ends in the liquid and a bubble out of it. */
static bool speck_goes_on(void *context, Speck *speck)
{
    const Sandbox *sandbox = context;
    if (!flip_is_clear(&sandbox->flip, speck->from, speck->at) ||
        sandbox->sand.solids[(int)speck->at.y * sandbox->sand.size.w + (int)speck->at.x])
        return false;
    const bool sunk = *sandbox_cell(sandbox->flip.fullness, speck->at) > FLIP_SURFACE;
    if (speck->kind == SPECK_FROTH && speck->age > 0.1f)
        speck->kind = sunk ? SPECK_BUBBLE : SPECK_SPRAY;
    return speck->age < SPECK_LIFE &&
           (speck->kind == SPECK_FROTH || sunk == (speck->kind == SPECK_BUBBLE));
}

void loose_froth(Sandbox *sandbox, float dt)
{
    const Flip *flip = &sandbox->flip;
    const float keep = expf(-FOAM_FADE * dt), slowest = FOAMING * sandbox->scale;
    for (Particle *particle = flip->particles; particle < flip->particles + flip->count;
         particle++) {
        const float square = vec2_dot(particle->velocity, particle->velocity);
        particle->foam = particle->foam > 0.01f ? keep * particle->foam : 0;
        if (square < slowest * slowest || particle->oil ||
            *sandbox_cell(flip->fullness, particle->at) > DEEP)
            continue;
        const float whiteness = smoothstep(slowest, WHITE * sandbox->scale, sqrtf(square));
        particle->foam = maxf(particle->foam, 0.8f * whiteness);
        if (random_unit(&sandbox->random) < SHEDDING * whiteness * dt) {
            const Vec2 fling =
                vec2_polar(0.5f * slowest, random_between(&sandbox->random, 0, PI_F));
            specks_add(&sandbox->specks,
                       (Speck){SPECK_FROTH, particle->at, vec2_add(particle->velocity, fling),
                               random_unit(&sandbox->random)});
        }
    }
    specks_move(
        &sandbox->specks,
        (Medium){sandbox, sandbox->scale, sandbox->gravity, flow_round_speck, speck_goes_on}, dt);
}
