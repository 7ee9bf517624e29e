/* The tools. Strokes only mark and carve; the solvers learn of it in tools_catch_up. */
#include "parts.h"

#include "slosh/kit/tools.h"

static const float STAIR = 0.05f, PEN_CHASE = 0.4f; /* heights; a share of the way */
static const float TIE_REACH = 2;                   /* cells from the end of a stroke */
static const float AIMING = 4;                      /* cells of drag that turn a tap */
static const float CLEARANCE = 0.15f;               /* cells that a new wall carves round itself */
static const float DRAIN_GAP = 2.5f * DRAIN_RADIUS; /* along a drag */

static bool is_in_wall(const void *context, Vec2 at, MaterialId material)
{
    (void)material;
    return ground_wall_distance(context, at) < CLEARANCE;
}

void tools_catch_up(void *state)
{
    Sandbox *sandbox = state;
    if (sandbox->scenery.changed) {
        ground_take_walls(sandbox);
        bodies_carve(sandbox, sandbox->scenery.world, is_in_wall, sandbox);
    }
    bodies_reshape_all(sandbox);
    ground_find_solids(sandbox);
    ground_publish(sandbox);
    if (sandbox->draft.pouring) {
        flip_survey(&sandbox->flip);
        loose_fill(sandbox, vec2(0, 0));
        ground_publish(sandbox);
    }
    flip_survey(&sandbox->flip);
    sandbox_wake(sandbox);
}

static void stroke_loose(void *state, const Hand *hand)
{
    Sandbox *sandbox = state;
    if (!sandbox->refitting)
        loose_mark(sandbox, hand->from, hand->at, hand->nib.y, material_of_tool(hand->tool));
}

/* A pointer moves by whole characters, so the pen trails it a little to smooth out the stairs. It
 * catches up for any longer move. Returns where the pen was. */
static Vec2 trail(Draft *draft, const Hand *hand, float scale)
{
    const bool goes_on = !hand->began && vec2_distance(hand->from, draft->pointer) == 0;
    const Vec2 from = goes_on ? draft->pen : hand->from;
    const bool stair = vec2_distance(hand->from, hand->at) < STAIR * scale;
    draft->pen = stair ? vec2_lerp(from, hand->at, PEN_CHASE) : hand->at;
    draft->pointer = hand->at;
    return from;
}

static void stroke_solid(void *state, const Hand *hand)
{
    Sandbox *sandbox = state;
    Draft *draft = &sandbox->draft;
    if (sandbox->refitting)
        return;
    const Vec2 from = trail(draft, hand, sandbox->scale);
    draft->nib = hand->nib.y;
    draft->met_wall |= hand->live && box_contains(sandbox->scenery.world, hand->at) &&
                       !(ground_in_sight(sandbox, hand->from, hand->at) &&
                         ground_wall_distance(sandbox, hand->at) > 0);
    bodies_draw(sandbox, from, draft->pen, draft->nib, material_of_tool(hand->tool));
}

static void finish_solid(void *state)
{
    Sandbox *sandbox = state;
    Draft *draft = &sandbox->draft;
    if (draft->solid != MATERIAL_NONE)
        bodies_draw(sandbox, draft->pen, draft->pointer, draft->nib, draft->solid);
    if (draft->met_wall)
        *sandbox->notice = "a wall holds nothing fast; two pins do";
    draft->met_wall = false;
    sandbox->progress.drew = sandbox->progress.ticks > 0;
    tools_catch_up(sandbox);
    bodies_cast(sandbox, WELD_ALL);
    sandbox->progress.ruined = false;
}

/* Stirring, picking through ruins and fighting a fire all leave the drawing as it was built. */
static bool grab_was_play(const void *state)
{
    const Sandbox *sandbox = state;
    const Grip *grip = &sandbox->grip;
    return sandbox->progress.ruined ||
           (grip->joint == RIGID_NONE && !grip->fitting && sandbox->ropes.held < 0);
}

static bool water_was_play(const void *state)
{
    const Sandbox *sandbox = state;
    return sandbox->progress.ruined && sandbox->airborne;
}

/* What seals a stroke to the world's edges is left out, as a rope ties itself to them. So is the
 * part of a disc that lies as far away. */
static void stroke_rope(void *state, const Hand *hand)
{
    Sandbox *sandbox = state;
    Draft *draft = &sandbox->draft;
    const Box world = sandbox->scenery.world;
    const Box near = box_around(world.lo, world.hi, 0.25f * world.hi.y);
    if (sandbox->refitting)
        return;
    if (draft->line_count == 0)
        draft->line[draft->line_count++] = hand->from;
    const Vec2 last = draft->line[draft->line_count - 1];
    const bool goes_on = vec2_distance(last, hand->from) < 0.01f || !box_contains(near, hand->from);
    if (draft->line_count < MOST_LINE && goes_on && vec2_distance(last, hand->at) > 0 &&
        box_contains(near, hand->at))
        draft->line[draft->line_count++] = hand->at;
}

/* A pointer moves by whole characters, and its stairs would make the rope too long. */
static void smooth_line(Draft *draft)
{
    const float stair = 5;
    for (int pass = 0; pass < 2; pass++) {
        for (Vec2 *at = draft->line + 1; at + 1 < draft->line + draft->line_count; at++)
            if (vec2_distance(at[-1], *at) < stair && vec2_distance(*at, at[1]) < stair)
                *at = vec2_lerp(*at, vec2_lerp(at[-1], at[1], 0.5f), 0.7f);
    }
}

static void finish_rope(void *state)
{
    Sandbox *sandbox = state;
    Draft *draft = &sandbox->draft;
    tools_catch_up(state);
    smooth_line(draft);
    if (draft->line_count > 1)
        rigging_lay(sandbox, draft->line, draft->line_count, TIE_REACH);
    else if (draft->line_count == 1)
        *sandbox->notice = "drag from one thing to another to tie them";
    draft->line_count = 0;
}

/* A click on a pin pulls it out. What a new one holds does not show, so it is said. */
static void stroke_pin(void *state, const Hand *hand)
{
    Sandbox *sandbox = state;
    if (!hand->began || sandbox->refitting)
        return;
    if (fittings_pull_pin(sandbox, hand->at)) {
        rigging_unpeg(sandbox, hand->at);
        return;
    }
    if (!fittings_add_pin(sandbox, hand->at))
        return;
    const Pin *pin = &sandbox->fittings.pins[sandbox->fittings.pin_count - 1];
    const bool pegged = pin->joint == RIGID_NONE && rigging_peg(sandbox, pin->at);
    if (hand->live)
        *sandbox->notice = pin->hinge                 ? "hinged together"
                           : pin->joint != RIGID_NONE ? "nailed to the background"
                           : pegged                   ? "the rope is tied here"
                                                      : "it will hold what you draw over it";
}

static void stroke_tap(void *state, const Hand *hand)
{
    Sandbox *sandbox = state;
    Fittings *fittings = &sandbox->fittings;
    if (sandbox->refitting)
        return;
    if (hand->began) {
        fittings->aimed = fittings_tap_at(sandbox, hand->at);
        fittings->idle = fittings->aimed;
        fittings->pressed = hand->at;
        if (!fittings->aimed && fittings_add_tap(sandbox, hand->at, vec2(0, -1)))
            fittings->aimed = &fittings->taps[fittings->tap_count - 1];
    }
    const Vec2 drag = vec2_sub(hand->at, fittings->pressed);
    if (fittings->aimed && vec2_length(drag) > AIMING) {
        fittings->aimed->aim = vec2_scale(drag, 1 / vec2_length(drag));
        fittings->idle = false;
    }
}

/* As with a pin, a click on a tap takes it away. */
static void finish_tap(void *state)
{
    Fittings *fittings = &((Sandbox *)state)->fittings;
    if (fittings->aimed && fittings->idle)
        *fittings->aimed = fittings->taps[--fittings->tap_count];
    fittings->aimed = NULL;
}

static void stroke_drain(void *state, const Hand *hand)
{
    Sandbox *sandbox = state;
    Vec2 *last = &sandbox->fittings.pressed;
    const Vec2 to = box_clamp(sandbox->scenery.world, hand->at);
    if (sandbox->refitting)
        return;
    bool has_room = !hand->began || fittings_add_drain(sandbox, *last = to);
    while (has_room && vec2_distance(*last, to) >= DRAIN_GAP) {
        *last = vec2_lerp(*last, to, DRAIN_GAP / vec2_distance(*last, to));
        has_room = fittings_add_drain(sandbox, *last);
    }
}

static void stroke_wall(void *state, const Hand *hand)
{
    tools_wall(state, hand);
    rigging_cut(state, hand->from, hand->at, hand->nib.y);
}

static bool is_under_hand(const void *context, Vec2 at, MaterialId material)
{
    (void)material;
    const Hand *hand = context;
    return segment_distance(at, hand->from, hand->at) <= hand->nib.y;
}

static void stroke_erase(void *state, const Hand *hand)
{
    Sandbox *sandbox = state;
    const float radius = hand->nib.y;
    tools_erase(state, hand);
    fittings_erase(sandbox, hand->from, hand->at, radius);
    bodies_carve(sandbox, box_around(hand->from, hand->at, radius), is_under_hand, hand);
    rigging_cut(sandbox, hand->from, hand->at, radius);
    loose_take_grains(sandbox, hand->from, hand->at, radius);
    flip_remove(&sandbox->flip, hand->from, hand->at, radius);
}

/* clang-format off */
#define LOOSE(name, help, ...) \
    {name, help, stroke_loose, EFFECT_DRAWN, POUR_NIB, FILLS_BOTH, .finish = tools_catch_up, \
     .swatch = __VA_ARGS__}
#define SOLID(name, help, color) \
    {name, help, stroke_solid, EFFECT_DRAWN, 0.42f, FILLS_BOTH, .finish = finish_solid, \
     .swatch = (color)}

const Tool sandbox_tools[TOOL_COUNT] = {
    [TOOL_GRAB] = {"grab", "grab, throw and stir", .effect = EFFECT_MOVED,
        .was_play = grab_was_play},
    [TOOL_WATER] = LOOSE("water", "pour water", 0x0880d4, .was_play = water_was_play),
    [TOOL_OIL] = LOOSE("oil", "pour oil: it floats and burns", 0x8c8c08),
    [TOOL_SAND] = LOOSE("sand", "pour sand", 0xf0d080),
    [TOOL_WOOD] = SOLID("wood", "draw wood: it floats and burns", 0xb4681c),
    [TOOL_IRON] = SOLID("iron", "draw iron: heavy, gets hot", 0x7c8cac),
    [TOOL_ICE] = SOLID("ice", "draw ice: it melts", 0xc8f0ff),
    [TOOL_POWDER] = LOOSE("powder", "pour powder: it explodes", 0xd81c4c),
    [TOOL_ROPE] = {"rope", "tie things together", stroke_rope, EFFECT_DRAWN,
        .fills = FILLS_NEITHER, .finish = finish_rope, .swatch = 0xe8d8b0},
    [TOOL_PIN] = {"pin", "nail up: one is an axle, two hold fast", stroke_pin, EFFECT_PLACED,
        .swatch = 0xffffff},
    [TOOL_WALL] = {"wall", "draw walls", stroke_wall, EFFECT_DRAWN, .nib = 0.5f,
        .swatch = 0x6c6c6c},
    [TOOL_TAP] = {"tap", "set a tap; drag to aim it", stroke_tap, EFFECT_PLACED,
        .finish = finish_tap, .swatch = 0x30d8c0},
    [TOOL_DRAIN] = {"drain", "set a drain, or a row", stroke_drain, EFFECT_PLACED, .swatch = 0x875faf},
    [TOOL_TORCH] = {"torch", "set things alight", .swatch = 0xff8700},
    [TOOL_ERASE] = TOOLS_ERASE("erase anything", stroke_erase, .finish = tools_catch_up),
};
/* clang-format on */
