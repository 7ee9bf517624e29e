/* The sandbox mode's candles. A short rope with one end in wax and the other free is a wick. It
 * stands upright, and its lowest part is never used up. While it burns, the wax nearest to the
 * flame is burnt or melted instead, and the wick sinks with it. Lengths are in cells, and the rates
 * are tuned by eye. */
#include "world.h"

enum { MAX_WICK_NODES = 24 };
/* Counted from the wax: the nodes that do not burn, and those that are not used up. */
enum { COOL_NODES = 2, SOAKED_NODES = 4 };
static const float WAX_RATE = 1.6f;     /* cells per second */
static const float MELTED_SHARE = 0.4f; /* of that wax, which runs and is not burnt */
static const float MELT_DEGREES = 25;   /* above its melting point, so that it runs some way */
static const float REACH = 7;           /* from the flame to the wax that it takes */
static const float WAX_DEPTH = 0.5f;    /* under the surface, where the material is tested */
static const float MAX_SINKING = 3;
static const float FLAME_RADIUS = 2.2f, FLAME_VAPOUR = 1.2f; /* the wax's own flame */

typedef struct {
    Vec2 flame;
    Carrier nearest;
    float distance;
} WaxSearch;

/* Returns the point of a body's surface at or under `point`, if it has wax there. */
static bool find_wax_under(const RigidBody *body, Vec2 *point)
{
    for (int i = 0; i * RIGID_TEXEL_SIZE <= MAX_SINKING; i++) {
        const Vec2 below = {point->x, point->y - i * RIGID_TEXEL_SIZE};
        const Vec2 inside = vec2_mul_add(below, rigid_normal(body, below), -WAX_DEPTH);
        if (sandbox_materials[rigid_sample_shape(body, inside).material].fuels_wick) {
            *point = below;
            return true;
        }
    }
    return false;
}

/* Distance to the side counts for less, so that the top of a candle stays nearly level. */
static void note_if_nearer(void *context, const Carrier *carrier)
{
    WaxSearch *search = context;
    const Vec2 offset = vec2_sub(carrier->position, search->flame);
    const float distance = vec2_length(vec2(offset.x / 3, minf(offset.y, 0)));
    if (distance < search->distance && fabsf(offset.x) < REACH && offset.y < REACH)
        *search = (WaxSearch){search->flame, *carrier, distance};
}

static void use_wax(Sandbox *sandbox, Vec2 flame)
{
    WaxSearch search = {.flame = flame, .distance = REACH};
    carriers_visit(sandbox, sandbox->material_sets.fuelling_wicks, note_if_nearer, &search);
    if (!search.nearest.material)
        return;
    const PhaseChange melting = sandbox_materials[*search.nearest.material].hot;
    const bool melts = melting.into && random_unit(&sandbox->random) < MELTED_SHARE;
    sandbox_convert(sandbox, &search.nearest, melts ? melting.into : MATERIAL_NONE,
                    melting.temperature + MELT_DEGREES);
}

static void burn_wick(Sandbox *sandbox, const Rope *rope, int end, float dt)
{
    const Ropes *ropes = &sandbox->ropes;
    const int first = rope_end_node(rope, end), step = end == 0 ? 1 : -1;
    const int soaked = min_int(SOAKED_NODES, rope->node_count);
    const int cool = min_int(COOL_NODES, soaked - 1);
    bool is_burning = false;
    for (int i = 0; i < soaked; i++) {
        uint8_t *state = ropes->node_bytes[first + i * step];
        if (i < cool)
            state[ROPE_NODE_MATERIAL] = MATERIAL_ROPE;
        if (i < cool || state[ROPE_NODE_MATERIAL] == MATERIAL_BURNING_ROPE)
            state[ROPE_NODE_BURN_PROGRESS] = 0;
        is_burning |= state[ROPE_NODE_MATERIAL] == MATERIAL_BURNING_ROPE;
    }
    const float chance = WAX_RATE * sandbox_param(sandbox, BURN_PARAM) * dt / TEXEL_AREA;
    const Vec2 flame = ropes_node_position(ropes, first + cool * step);
    if (!is_burning)
        return;
    if (sandbox_exposure_at(sandbox, flame).air_supply > 0) {
        const Vec2 point = sandbox_cells_to_heights(sandbox, vec2(flame.x, flame.y + FLAME_RADIUS));
        fluid_splat_scalar(&sandbox->air, GAS_VAPOUR,
                           (Splat){point, point, FLAME_RADIUS / sandbox->cells_per_height, 1},
                           FLAME_VAPOUR);
    }
    if (random_unit(&sandbox->random) < chance)
        use_wax(sandbox, flame);
}

void sandbox_update_candles(Sandbox *sandbox, float dt)
{
    Ropes *ropes = &sandbox->ropes;
    for (Rope *rope = ropes->items; rope < ropes->items + ropes->count; rope++) {
        const int end = sandbox_is_body_index(rope->ends[0].body) ? 0 : 1;
        RopeEnd *tie = &rope->ends[end];
        rope->stands_upright = false;
        if (!sandbox_is_body_index(tie->body) || rope->ends[1 - end].body != ROPE_UNTIED ||
            rope->node_count > MAX_WICK_NODES)
            continue;
        const RigidBody *body = &sandbox->flip.rigid->bodies[tie->body];
        Vec2 point = rigid_local_to_tank(body, tie->anchor);
        if (!find_wax_under(body, &point))
            continue;
        rope->stands_upright = true;
        if (sandbox->body_damage.undamaged_areas[tie->body] > 0 || body->user_id == NO_ENTRY_ID)
            tie->anchor = rigid_tank_to_local(body, point);
        burn_wick(sandbox, rope, end, dt);
    }
}
