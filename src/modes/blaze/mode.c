/* Mode 9: fire that obeys the flow. Heat lifts the gas by Boussinesq's approximation, in a room
 * that is open on all sides. The floor is a grate: a flat fire cannot draw air from in front and
 * behind, and one that drew it only from the sides would be pinched into a single thread. */
#include "state.h"

enum { TOOL_TORCH, TOOL_FUEL, TOOL_WALL, TOOL_ERASE };
enum { BUOYANCY, FLAME, FLICKER, SWIRL, VISCOSITY, WIND, SPREAD, BURN, SMOKE, EMBERS, RAYLEIGH };

static const float PRANDTL = 0.71f;
static const float SPEED_LIMIT = 4;
static const float HOTTEST = 1.5f, RICHEST = 3;
static const float HEAT_FADE = 2.2f, SOOT_FADE = 0.9f; /* per second */
/* Flat flow gathers into eddies as large as the room, unless the air around it holds it back. */
static const float STILLING = 1.1f;
static const float DRAUGHT = 0.18f;                  /* the speed at which that air rises */
static const float GUST_SPEED = 1.0f, GUST_GRIP = 5; /* of an arrow at full strength */
static const float HEAD_START = 1;                   /* seconds burnt before the first frame */

static float param(const Blaze *blaze, int row)
{
    return (float)blaze->params[row];
}

/* In free-fall units, where the side, the span of temperature and its buoyancy are all 1. */
static void follow_rayleigh(Blaze *blaze, Vec2 arrows)
{
    Fluid *fluid = &blaze->domain.fluid;
    fluid->viscosity = sqrtf(PRANDTL / param(blaze, RAYLEIGH));
    fluid->scalars[GAS_HEAT].diffusivity = fluid->viscosity / PRANDTL;
    fluid->scalars[GAS_HEAT].buoyancy = 1;
    /* An even wind cannot blow in a closed box, so the arrows blow through its middle. */
    const float strength = vec2_length(arrows);
    const Vec2 middle = box_point(fluid->world, vec2(0.5f, 0.5f));
    if (strength > 0)
        fluid_push(fluid, (Splat){middle, middle, 0.2f, 0.3f * strength},
                   vec2_scale(arrows, 0.6f / strength));
}

static void follow_weather(Blaze *blaze, Vec2 arrows)
{
    Fluid *fluid = &blaze->domain.fluid;
    fluid->viscosity = param(blaze, VISCOSITY);
    fluid->confinement = param(blaze, SWIRL);
    fluid->scalars[GAS_HEAT].buoyancy = param(blaze, BUOYANCY);
    fluid->scalars[GAS_HEAT].diffusivity = fluid->viscosity / PRANDTL;
    fluid->scalars[GAS_VAPOUR].diffusivity = fluid->viscosity / PRANDTL;
    fluid->drag = STILLING + GUST_GRIP * vec2_length(arrows);
    fluid->wind = vec2_scale(arrows, GUST_SPEED);
    fluid->wind.y += DRAUGHT;
    fluid->wind.x += param(blaze, WIND) + blaze->breeze;
    blaze->breeze *= 1 - (float)BLAZE_TICK;
}

static void follow_params(Blaze *blaze, Vec2 arrows)
{
    Combustion *combustion = &blaze->combustion;
    combustion->reach = param(blaze, FLAME);
    combustion->flicker = param(blaze, FLICKER);
    combustion->smoke = param(blaze, SMOKE);
    combustion->spread = param(blaze, SPREAD);
    combustion->burn = param(blaze, BURN);
    combustion->fanning = 1 + 0.45f * arrows.y;
    combustion->sparks = param(blaze, EMBERS) * (1 + 3 * vec2_length(arrows));
    (blaze_plan(blaze)->boxed ? follow_rayleigh : follow_weather)(blaze, arrows);
}

static void wave_torch(Blaze *blaze, const Hand *hand)
{
    Fluid *fluid = &blaze->domain.fluid;
    blaze_torch(blaze, hand->from, hand->at, hand->radius, 1.35f);
    const float speed = vec2_length(hand->velocity);
    if (speed > 0.01f)
        fluid_push(fluid, (Splat){hand->from, hand->at, 1.5f * hand->radius, minf(speed, 0.3f)},
                   vec2_scale(hand->velocity, 0.6f));
    if (random_unit(&blaze->embers.random) < 0.2f * blaze->combustion.sparks)
        embers_throw(&blaze->embers, hand->at, 0.6f);
}

static void follow_firelight(Blaze *blaze, float dt)
{
    const Fluid *fluid = &blaze->domain.fluid;
    enum { SAMPLES = 16 };
    float sum = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const Vec2 at = box_point(blaze->stack.where, vec2((i + 0.5f) / SAMPLES, 0.3f));
        sum += combustion_gas(fluid, GAS_VAPOUR, at);
    }
    blaze->firelight = lerp(blaze->firelight, saturate(2.5f * sum / SAMPLES), 3 * dt);
}

static int step(void *state, const Controls *controls)
{
    Blaze *blaze = state;
    Fluid *fluid = &blaze->domain.fluid;
    const float dt = (float)BLAZE_TICK;
    follow_params(blaze, controls->arrows);
    const int steps = domain_advance(&blaze->domain, dt);
    combustion_react(&blaze->combustion, fluid, blaze->domain.scratch.at, dt);
    if (controls->hand.down && controls->hand.tool == TOOL_TORCH)
        wave_torch(blaze, &controls->hand);
    if (blaze->page.ticker.ages)
        blaze_burn_lines(blaze);
    bed_burn(&blaze->stack, &blaze->combustion, fluid, &blaze->embers, dt);
    bed_burn(&blaze->strewn, &blaze->combustion, fluid, &blaze->embers, dt);
    candles_burn(blaze, dt);
    embers_advance(&blaze->embers, fluid, dt);
    fluid_drift(fluid, blaze->motes, blaze->mote_count, dt);
    follow_firelight(blaze, dt);
    blaze->combustion.time += BLAZE_TICK;
    return steps;
}

static void open_room(Fluid *fluid)
{
    for (int side = 0; side < FLUID_SIDES; side++)
        fluid->edges[side] = (Edge){EDGE_OPEN, 0};
    fluid->scalars[GAS_HEAT].hi = HOTTEST;
    fluid->scalars[GAS_HEAT].fade = HEAT_FADE;
}

/* De Vahl Davis's cavity. It starts as conduction alone would leave it, and overturns. */
static void close_box(Fluid *fluid)
{
    Scalar *heat = &fluid->scalars[GAS_HEAT];
    for (int side = 0; side < FLUID_SIDES; side++)
        fluid->edges[side] = (Edge){EDGE_NO_SLIP, 0};
    heat->ambient = 0.5f;
    heat->held[FLUID_LEFT] = heat->held[FLUID_RIGHT] = true;
    heat->held_at[FLUID_LEFT] = 1;
    for (int y = 0; y < fluid->size.h; y++)
        for (int x = 0; x < fluid->size.w; x++)
            grid_row(heat->value, y)[x] = 1 - (x + 0.5f) / fluid->size.w;
}

static Size grid_for(const Setup *setup, bool boxed)
{
    enum { LEAST_ROWS = 72, MOST_CELLS = 16000, LEAST_BOX = 64, MOST_BOX = 96 * 96 };
    Setup shaped = *setup;
    if (boxed) {
        shaped.window.aspect = 1;
        return grids_fit(&shaped, 2, LEAST_BOX, MOST_BOX);
    }
    shaped.window.aspect = clampf(setup->window.aspect, 0.25f, 8);
    shaped.window.cells.h = max_int(setup->window.cells.h, LEAST_ROWS / 2);
    return grids_fit(&shaped, 2, 8, MOST_CELLS);
}

static void create(void *state, const Setup *setup)
{
    Blaze *blaze = state;
    Arena *arena = setup->arena;
    Fluid *fluid = &blaze->domain.fluid;
    blaze->params = setup->params;
    blaze->scene = setup->scene;
    const bool boxed = blaze_plan(blaze)->boxed;
    blaze->embers.random = (Random){setup->seed};
    blaze->combustion.seed = random_next(&blaze->embers.random);
    blaze->domain = domain_create(arena, setup, grid_for(setup, boxed), 1, GAS_COUNT);
    blaze->strewn = bed_create(arena, fluid->world, fluid->size);
    blaze->stack = bed_create(arena, fluid->world, (Size){1, 1});
    blaze->stage = fluid->world;
    if (!arena->failed && setup->scene->begin)
        setup->scene->begin(blaze, setup);
    if (arena->failed)
        return;

    fluid->speed_limit = SPEED_LIMIT;
    fluid->scalars[GAS_VAPOUR].hi = RICHEST;
    fluid->scalars[GAS_SOOT].fade = SOOT_FADE;
    (boxed ? close_box : open_room)(fluid);
    follow_params(blaze, vec2(0, 0));
    domain_settle(&blaze->domain);
    const bool experiment = boxed || setup->grid.w > 0;
    while (!experiment && !setup->refitted && blaze->combustion.time < HEAD_START)
        step(blaze, &(Controls){0});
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
static void burn_as_before(const Bed *bed, Box stage, const Bed *old, Box old_stage)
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

static void refit(void *state, const void *old_state)
{
    Blaze *blaze = state;
    const Blaze *old = old_state;
    const float stretch = blaze->domain.fluid.world.hi.x / old->domain.fluid.world.hi.x;
    domain_refit(&blaze->domain, &old->domain);
    blaze->combustion = old->combustion;
    blaze->progress = old->progress;
    if (blaze_plan(blaze)->relay)
        blaze_plan(blaze)->relay(blaze);
    burn_as_before(&blaze->strewn, blaze->stage, &old->strewn, old->stage);
    if (blaze->page.drawing)
        blaze_refit_text(blaze, old);
    else
        burn_as_before(&blaze->stack, blaze->stage, &old->stack, old->stage);
    candles_refit(blaze, old);
    blaze->breeze = old->breeze;
    blaze->firelight = old->firelight;
    blaze->embers = old->embers;
    for (int i = 0; i < blaze->embers.count; i++)
        blaze->embers.all[i].at.x *= stretch;
    for (int i = 0; i < blaze->mote_count; i++)
        blaze->motes[i] = old->motes[i];
}

static void light(void *state, const Hand *hand)
{
    Blaze *blaze = state;
    bed_light(&blaze->stack, hand->from, hand->at, hand->radius);
    bed_light(&blaze->strewn, hand->from, hand->at, hand->radius);
}

static void strew(void *state, const Hand *hand)
{
    Blaze *blaze = state;
    bed_lay(&blaze->strewn, hand->from, hand->at, hand->nib.y, FUEL_STRAW);
}

static void build(void *state, const Hand *hand)
{
    Blaze *blaze = state;
    tools_wall(state, hand);
    bed_lay(&blaze->stack, hand->from, hand->at, hand->nib.y, FUEL_NONE);
}

/* It smothers the flame and the smoke too. */
static void erase(void *state, const Hand *hand)
{
    Blaze *blaze = state;
    Fluid *fluid = &blaze->domain.fluid;
    tools_erase(state, hand);
    bed_lay(&blaze->stack, hand->from, hand->at, hand->radius, FUEL_NONE);
    bed_lay(&blaze->strewn, hand->from, hand->at, hand->radius, FUEL_NONE);
    candles_cut(blaze, hand);
    for (int gas = 0; gas < GAS_COUNT; gas++)
        fluid_pour(fluid, gas, (Splat){hand->from, hand->at, 1.5f * hand->radius, 1},
                   fluid->scalars[gas].ambient);
}

static double read_fuel(const void *state)
{
    const Blaze *blaze = state;
    return bed_count(&blaze->stack).fuel + bed_count(&blaze->strewn).fuel + candles_wax(blaze);
}

/* The wall lies half a cell from the first centre. */
static double read_nusselt(const void *state)
{
    const Fluid *fluid = &((const Blaze *)state)->domain.fluid;
    const Scalar *heat = &fluid->scalars[GAS_HEAT];
    if (!heat->held[FLUID_LEFT])
        return 0;
    double drop = 0;
    for (int y = 0; y < fluid->size.h; y++)
        drop +=
            grid_row(fluid->room, y)[0] * (heat->held_at[FLUID_LEFT] - grid_row(heat->value, y)[0]);
    return drop / fluid->size.h / (fluid->cell / 2) * fluid->world.hi.x;
}

static double read_flame(const void *state)
{
    const Fluid *fluid = &((const Blaze *)state)->domain.fluid;
    return grids_sum(fluid->scalars[GAS_VAPOUR].value) * fluid->cell * fluid->cell;
}

static const Tool tools[] = {
    [TOOL_TORCH] = {"torch", "set things alight", light},
    [TOOL_FUEL] = {"fuel", "lay straw", strew, EFFECT_DRAWN, .nib = 0.6f},
    [TOOL_WALL] = TOOLS_WALL(build),
    [TOOL_ERASE] = TOOLS_ERASE("rub out walls and fuel", erase, .sturdy = true),
};

static const Param params[] = {
    [BUOYANCY] = {"buoyancy", "heights/s^2", "lift on gas at temperature 1", 3, 0, 12, 0.5},
    [FLAME] = {"flame", "s", "how long vapour burns, and so how tall flames are", 0.36, 0.05, 2,
               1.15, PARAM_RATIO},
    [FLICKER] = {"flicker", "", "uneven burning, which splits a flame into tongues", 1, 0, 2, 0.1},
    [SWIRL] = {"swirl", "1/s", "vorticity confinement, which keeps small eddies alive", 4.5, 0, 30,
               0.5},
    [VISCOSITY] = {"viscosity", "heights^2/s",
                   "of the gas; heat and vapour diffuse in step with it", 0.0001, 0.00001, 0.005,
                   1.5, PARAM_RATIO},
    [WIND] = {"wind", "heights/s", "a steady wind to the right", 0, -1.5, 1.5, 0.1},
    [SPREAD] = {"spread", "", "factor on how fast fuel catches", 1, 0, 5, 0.25},
    [BURN] = {"burn", "", "factor on how fast fuel is used up", 1, 0.1, 10, 1.25, PARAM_RATIO},
    [SMOKE] = {"smoke", "", "soot that a flame leaves", 1, 0, 4, 0.1},
    [EMBERS] = {"embers", "", "factor on how many embers fly", 1, 0, 5, 0.25},
    [RAYLEIGH] = {"rayleigh", "", "Rayleigh number of the convection scene", 1e6, 1e3, 1e9, 2,
                  PARAM_RATIO},
};

static const Probe probes[] = {
    DOMAIN_PROBES,
    {"fuel", "area of the solid fuel that is left", read_fuel},
    {"nusselt", "heat through convection's hot wall, over that of conduction", read_nusselt},
    {"flame", "burning vapour, summed over the area", read_flame},
    {"embers", "how many are in the air", .number = MEMBER(Blaze, embers.count)},
};

static const Field fields[] = {
    DOMAIN_FIELDS,
    {"temperature", "0 in cold air, about 1 in a flame or at the hot wall",
     .grid = MEMBER(Blaze, domain.fluid.scalars[GAS_HEAT].value)},
    {"vapour", "burning vapour", .grid = MEMBER(Blaze, domain.fluid.scalars[GAS_VAPOUR].value)},
    {"soot", "smoke, from 0 to 1", .grid = MEMBER(Blaze, domain.fluid.scalars[GAS_SOOT].value)},
};

const Mode mode_blaze = {
    .name = "blaze",
    .help = "fire that obeys the flow, spreads, and burns its fuel away",
    .arrows_help = "wind",
    .tick = BLAZE_TICK,
    .file_scene = &blaze_file_scene,
    .grid_min = {8, 8},
    .grid_max = {1024, 512},
    .state_size = sizeof(Blaze),
    .world = MEMBER(Blaze, domain.fluid.world),
    .stage = MEMBER(Blaze, stage),
    MODE_TABLES(blaze_scenes, blaze_views),
    .right_tool = TOOL_FUEL,
    .create = create,
    .refit = refit,
    .step = step,
    .autopilot = blaze_autopilot,
    .take_line = blaze_take_line,
};
