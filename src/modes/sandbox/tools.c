/* The tools. Strokes only mark and carve; the solvers learn of it in tools_catch_up. */
#include "state.h"

#include "slosh/kit/tools.h"

#define POUR_NIB 0.8f

static const float TORCH_HEAT = 7, TORCH_VAPOUR = 1.3f;
static const float STAIR = 0.05f, PEN_CHASE = 0.4f; /* heights; a share of the way */
static const float TIE_REACH = 2;                   /* cells from the end of a stroke */
static const float AIMING = 4;                      /* cells of drag that turn a tap */
static const float YANK = 0.4f;                     /* heights between the hand and what it holds */
static const float POUR_SPEED = 0.2f;               /* heights a second */
static const float STIR_GRIP = 40;                  /* per second */
static const float STIR_FASTEST = 2.5f, FLICK = 1.2f; /* heights a second */
static const float CLEARANCE = 0.15f; /* cells that a new wall carves round itself */
enum { STROKES_TO_HINT = 2 };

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
    bodies_draw(sandbox, from, draft->pen, draft->nib, material_of_tool(hand->tool));
}

static void finish_solid(void *state)
{
    Sandbox *sandbox = state;
    const Draft *draft = &sandbox->draft;
    if (draft->solid != MATERIAL_NONE)
        bodies_draw(sandbox, draft->pen, draft->pointer, draft->nib, draft->solid);
    if (sandbox->progress.ticks > 0 && ++sandbox->progress.drawn == STROKES_TO_HINT)
        *sandbox->notice = "Space pauses, for building in several strokes";
    tools_catch_up(sandbox);
    bodies_cast(sandbox, WELD_ALL);
}

/* What seals a stroke to the world's edges is left out, as a rope ties itself to them. */
static void stroke_rope(void *state, const Hand *hand)
{
    Sandbox *sandbox = state;
    Draft *draft = &sandbox->draft;
    const Box world = sandbox->scenery.world;
    if (sandbox->refitting)
        return;
    if (draft->line_count == 0)
        draft->line[draft->line_count++] = hand->from;
    const Vec2 last = draft->line[draft->line_count - 1];
    if (draft->line_count < MOST_LINE && vec2_distance(last, hand->from) < 0.01f &&
        vec2_distance(last, hand->at) > 0 &&
        box_contains(box_around(world.lo, world.hi, 0.25f * world.hi.y), hand->at))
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

/* A click on a pin pulls it out. */
static void stroke_pin(void *state, const Hand *hand)
{
    Sandbox *sandbox = state;
    if (hand->began && !sandbox->refitting && !fittings_pull_pin(sandbox, hand->at))
        fittings_add_pin(sandbox, hand->at);
}

static void stroke_tap(void *state, const Hand *hand)
{
    Sandbox *sandbox = state;
    Fittings *fittings = &sandbox->fittings;
    if (hand->began) {
        fittings->aiming = !sandbox->refitting && fittings_add_tap(sandbox, hand->at, vec2(0, -1));
        fittings->pressed = hand->at;
    }
    if (!fittings->aiming || fittings->tap_count == 0)
        return;
    Tap *tap = &fittings->taps[fittings->tap_count - 1];
    const Vec2 drag = vec2_sub(hand->at, fittings->pressed);
    if (vec2_length(drag) > AIMING)
        tap->aim = vec2_scale(drag, 1 / vec2_length(drag));
}

static void stroke_drain(void *state, const Hand *hand)
{
    Sandbox *sandbox = state;
    if (hand->began && !sandbox->refitting)
        fittings_add_drain(sandbox, hand->at);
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

static void let_go(Sandbox *sandbox)
{
    if (sandbox->grip.joint != RIGID_NONE)
        rigid_release(sandbox->flip.rigid, sandbox->grip.joint);
    sandbox->grip = (Grip){RIGID_NONE};
    sandbox->ropes.held = -1;
}

/* The nearest body or knot within reach. */
static void take_hold(Sandbox *sandbox, Vec2 at, float reach)
{
    Rigid *rigid = sandbox->flip.rigid;
    Ropes *ropes = &sandbox->ropes;
    const int body = rigid_body_at(rigid, at, reach, RIGID_NONE);
    const float gap = body == RIGID_NONE ? reach : rigid_distance(&rigid->bodies[body], at);
    float nearest = body == RIGID_NONE ? reach : gap - 1;
    for (int knot = 0; knot < ropes->knots.count; knot++) {
        const float distance = vec2_distance(ropes_knot(ropes, knot), at);
        ropes->held = distance < nearest ? knot : ropes->held;
        nearest = minf(distance, nearest);
    }
    if (ropes->held < 0 && body != RIGID_NONE)
        sandbox->grip.joint = rigid_grab(
            rigid, body,
            vec2_sub(at, vec2_scale(rigid_normal(&rigid->bodies[body], at), maxf(gap + 0.5f, 0))));
}

/* With nothing in it, the hand stirs water, sand and air. A press alone flicks them up. */
static void stir(Sandbox *sandbox, const Hand *hand)
{
    const Vec2 motion = hand->began ? vec2(0, FLICK * sandbox->scale)
                                    : vec2_limit(hand->velocity, STIR_FASTEST * sandbox->scale);
    const float radius = 1.8f * hand->radius, speed = vec2_length(motion) / sandbox->scale;
    sandbox->grip.paddle = (Paddle){hand->at, motion, radius, STIR_GRIP};
    if (sandbox->airborne)
        fluid_push(&sandbox->air,
                   (Splat){sandbox_to_air(sandbox, hand->from), sandbox_to_air(sandbox, hand->at),
                           radius / sandbox->scale, minf(speed, 0.5f)},
                   sandbox_to_air(sandbox, motion));
    const Span span = sandbox_span(sandbox, box_around(hand->from, hand->at, hand->radius));
    for (int y = span.y0; y < span.y1 && speed > 0.1f; y++) {
        for (int x = span.x0; x < span.x1; x++) {
            const Vec2 fling = vec2(motion.x, maxf(motion.y, 0.5f * fabsf(motion.x)));
            if (segment_distance(sandbox_centre(x, y), hand->from, hand->at) < hand->radius)
                sand_loosen(
                    &sandbox->sand, x, y,
                    vec2_rotate(vec2_scale(fling, random_between(&sandbox->random, 0.3f, 0.8f)),
                                random_between(&sandbox->random, -0.4f, 0.4f)));
        }
    }
}

static void grab(Sandbox *sandbox, const Hand *hand)
{
    Grip *grip = &sandbox->grip;
    Ropes *ropes = &sandbox->ropes;
    const Vec2 at = box_clamp(sandbox->scenery.world, hand->at);
    if (hand->began) {
        let_go(sandbox);
        take_hold(sandbox, box_clamp(sandbox->scenery.world, hand->from), maxf(hand->radius, 2));
    }
    if (grip->joint == RIGID_NONE && ropes->held < 0) {
        stir(sandbox, hand);
        return;
    }
    ropes->hand = at;
    if (grip->joint != RIGID_NONE)
        sandbox->flip.rigid->joints[grip->joint].anchors[1] = at;
    const Vec2 held = ropes->held >= 0 ? ropes_knot(ropes, ropes->held)
                                       : rigid_joint_end(sandbox->flip.rigid, grip->joint, 0);
    grip->yanking = vec2_distance(held, at) > YANK * sandbox->scale;
}

static void torch(Sandbox *sandbox, const Hand *hand)
{
    const float radius = maxf(0.7f * hand->radius, 1.5f);
    const Splat flame = {sandbox_to_air(sandbox, hand->from), sandbox_to_air(sandbox, hand->at),
                         1.3f * radius / sandbox->scale, 1};
    climate_heat(sandbox, hand->from, hand->at, radius, TORCH_HEAT);
    fluid_pour(&sandbox->air, GAS_VAPOUR, flame, TORCH_VAPOUR);
    if (random_unit(&sandbox->random) < 0.2f)
        embers_throw(&sandbox->embers, flame.to, 0.6f);
    sandbox->airborne = true;
}

void tools_hold(Sandbox *sandbox, const Hand *hand)
{
    sandbox->grip.paddle.grip = 0;
    if (!hand->down || hand->tool != TOOL_GRAB)
        let_go(sandbox);
    if (!hand->down)
        return;
    sandbox_wake(sandbox);
    const MaterialId material = material_of_tool(hand->tool);
    const Phase phase = sandbox_materials[material].phase;
    if (hand->tool == TOOL_GRAB) {
        grab(sandbox, hand);
    } else if (hand->tool == TOOL_TORCH) {
        torch(sandbox, hand);
    } else if (phase == PHASE_LIQUID || phase == PHASE_GRAINS) {
        loose_mark(sandbox, hand->at, hand->at, POUR_NIB * hand->radius, material);
        loose_fill(sandbox, vec2(0, -POUR_SPEED * sandbox->scale));
    }
}

/* clang-format off */
#define LOOSE(name, help, color) \
    {name, help, stroke_loose, EFFECT_DRAWN, POUR_NIB, FILLS_BOTH, .finish = tools_catch_up, \
     .swatch = (color)}
#define SOLID(name, help, color) \
    {name, help, stroke_solid, EFFECT_DRAWN, 0.42f, FILLS_BOTH, .finish = finish_solid, \
     .swatch = (color)}

const Tool sandbox_tools[TOOL_COUNT] = {
    [TOOL_GRAB] = {"grab", "grab, throw and stir", .effect = EFFECT_MOVED},
    [TOOL_WATER] = LOOSE("water", "pour water", 0x0880d4),
    [TOOL_OIL] = LOOSE("oil", "pour oil: it floats and burns", 0x8c8c08),
    [TOOL_SAND] = LOOSE("sand", "pour sand", 0xf0d080),
    [TOOL_WOOD] = SOLID("wood", "draw wood: it floats and burns", 0xb4681c),
    [TOOL_IRON] = SOLID("iron", "draw iron: heavy, gets hot", 0x7c8cac),
    [TOOL_ICE] = SOLID("ice", "draw ice: it melts", 0xc8f0ff),
    [TOOL_POWDER] = LOOSE("powder", "pour powder: it explodes", 0xd81c4c),
    [TOOL_ROPE] = {"rope", "tie things together", stroke_rope, EFFECT_DRAWN,
        .fills = FILLS_NEITHER, .finish = finish_rope, .swatch = 0xe8d8b0},
    [TOOL_PIN] = {"pin", "set an axle; two hold fast", stroke_pin, EFFECT_PLACED,
        .swatch = 0xffffff},
    [TOOL_WALL] = {"wall", "draw walls", stroke_wall, EFFECT_DRAWN, .nib = 0.5f,
        .swatch = 0x6c6c6c},
    [TOOL_TAP] = {"tap", "set a tap; drag to aim it", stroke_tap, EFFECT_PLACED,
        .swatch = 0x30d8c0},
    [TOOL_DRAIN] = {"drain", "set a drain", stroke_drain, EFFECT_PLACED, .swatch = 0x875faf},
    [TOOL_TORCH] = {"torch", "set things alight", .swatch = 0xff8700},
    [TOOL_ERASE] = TOOLS_ERASE("erase anything", stroke_erase, .finish = tools_catch_up),
};
/* clang-format on */
