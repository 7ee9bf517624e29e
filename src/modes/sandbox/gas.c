/* The sandbox mode's air, with its flames, smoke and steam, on the incompressible fluid solver. The
 * coupling is one-way and tuned by eye: solids are the air's walls, and liquid drags it along and
 * quenches it. It acts on other things only by its heat; pockets.c and wind.c hold the air that
 * pushes. The solver's lengths are in stage
 * heights, and it is updated once in TICKS_PER_UPDATE ticks. Vapour is gaseous fuel, which shows as
 * flame. Vapour and heat are both about 1 in a flame. Expansion is the divergence that a cell is
 * given, per second. It is kept in target_divergence. `flip` is the liquid's solver. */
#include "world.h"

#include "slosh/base/cpu.h"
#include "slosh/kit/solver_grid.h"

#include <string.h>

static const float SPEED_LIMIT = 1.8f; /* stage heights per second */
/* A drag, per second. Without it, flow in two dimensions gathers into huge eddies. */
static const float AIR_DRAG = 1.3f;
/* The surrounding air rises at this speed, in stage heights per second. */
static const float UPDRAUGHT_SPEED = 0.1f;
/* While an arrow key is held, the air tends to GUST_SPEED in stage heights per second, and
 * GUST_DRAG is added to its drag. */
static const float GUST_SPEED = 1, GUST_DRAG = 5;
static const float VORTICITY_CONFINEMENT = 4;
/* In each update, a cell's vapour rises this fraction of the way to what burning matter emits
 * there. */
static const float FUEL_BLEND = 0.8f;
static const float STEAM_PER_HEAT = 1.2f; /* steam made for each unit of heat that water quenches */
static const float STEAM_EXPANSION = 4;   /* cells that one unit of steam comes to fill */
/* Steam mixes with dry air, and so fades this much faster, where nothing is above it. */
static const float OPEN_STEAM_DECAY_RATE = 0.7f;
static const float FLAME_EXPANSION_RATE = 4; /* per second, where matter is burning */
/* The fraction of a cell's expansion that is left after an update. */
static const float EXPANSION_DECAY = 0.78f;
static const float MIN_VISIBLE_GAS = 0.02f; /* the sum of heat and all gases in a cell */
/* New gas rises out of cells whose fraction of liquid is above this, as a bubble would. */
static const float MAX_ESCAPE_FRACTION = 0.2f;
/* Liquid drags the air at a face if the fractions of its two cells add up to more than this. */
static const float MIN_DRAGGING_FRACTION = 0.4f;

enum {
    TICKS_PER_UPDATE = 2,
    MAX_SUBSTEPS = 3,
    TICKS_PER_OBSTACLE_UPDATE = 3 * TICKS_PER_UPDATE,
    MIN_OBSTACLE_CHANGES = 60, /* cells */
    MAX_OBSTACLE_DELAY_TICKS = 3 * TICKS_PER_OBSTACLE_UPDATE,
    MAX_RISE_CELLS = 48, /* the farthest above its source that new gas is placed */
};

/* Vapour of concentration 1 burns in vapour_burn_seconds, and each unit leaves soot_yield of soot,
 * which shows as smoke. A flicker of 1 gives a turbulent flame, and 0 a laminar one. */
static const Combustion COMBUSTION = {
    .vapour_burn_seconds = 0.42f, .flicker = 1, .soot_yield = 0.9f};

/* The decay rates are per second. Buoyancy is the upward acceleration for each unit of the gas. */
static const FluidScalar GASES[SANDBOX_GAS_COUNT] = {
    [GAS_HEAT] = {.max = 1.5f, .decay_rate = 2.4f, .buoyancy = 2.6f},
    [GAS_VAPOUR] = {.max = 3},
    [GAS_SOOT] = {.max = 1, .decay_rate = 0.6f, .buoyancy = 0.3f},
    [GAS_STEAM] = {.max = 1.5f, .decay_rate = 0.12f, .buoyancy = 1.3f},
};

void sandbox_init_gas(Sandbox *sandbox)
{
    Fluid *air = &sandbox->air;
    for (int side = 0; side < FLUID_SIDES; side++)
        air->boundaries[side] = (FluidBoundary){.kind = BOUNDARY_OPEN};
    /* Each gas takes its settings from the table, and keeps the grid that the solver made. */
    for (int gas = 0; gas < SANDBOX_GAS_COUNT; gas++) {
        const Grid value = air->scalars[gas].value;
        air->scalars[gas] = GASES[gas];
        air->scalars[gas].value = value;
    }
    air->speed_limit = SPEED_LIMIT;
    air->max_steps_per_advance = MAX_SUBSTEPS;
    air->vorticity_confinement = VORTICITY_CONFINEMENT;
    sandbox->combustion = COMBUSTION;
    sandbox->combustion.seed = random_next(&sandbox->random);
    sandbox->sparks.random = (Random){random_next(&sandbox->random)};
}

/* Whether a cell is free of walls, bodies and sand. */
static bool is_open_cell(const Sandbox *sandbox, int x, int y)
{
    const int cell = y * sandbox->sand.size.w + x;
    return !sandbox->sand.solid_ids[cell] && !sandbox->sand.resting_grain_kinds[cell];
}

/* Returns the expansion that adds up to this volume as it decays. */
static float expansion_rate(float volume)
{
    return volume * (1 - EXPANSION_DECAY) / (float)(TICKS_PER_UPDATE * SANDBOX_TICK_SECONDS);
}

void sandbox_expand_steam(Sandbox *sandbox, float volume)
{
    const Grid steam = sandbox->air.scalars[GAS_STEAM].value;
    const float rate = expansion_rate(volume / maxf((float)solver_grid_sum(steam), volume));
    for (int y = 0; y < steam.h; y++)
        for (int x = 0; x < steam.w; x++)
            grid_row(sandbox->air.target_divergence, y)[x] += rate * grid_row(steam, y)[x];
}

/* Adds `amount` of a gas, as concentration times cells, in the first open cell at or beside a
 * point. The gas rises through any liquid, and what a cell cannot hold goes into the cells above
 * it. */
void sandbox_emit_gas(Sandbox *sandbox, int gas, Vec2 point, float amount)
{
    static const Vec2 offsets[] = {{0, 0}, {0, 1}, {-1, 0}, {1, 0}, {0, -1}};
    const Size size = sandbox->sand.size;
    for (int i = 0; i < COUNT(offsets); i++) {
        const int x = (int)clampf(point.x + offsets[i].x, 0, size.w - 1);
        int y = (int)clampf(point.y + offsets[i].y, 0, size.h - 1);
        if (!is_open_cell(sandbox, x, y))
            continue;
        const int top = min_int(y + MAX_RISE_CELLS, size.h - 1);
        while (y < top && grid_row(sandbox->flip.liquid_fraction, y)[x] > MAX_ESCAPE_FRACTION &&
               is_open_cell(sandbox, x, y + 1))
            y++;
        if (gas == GAS_STEAM)
            grid_row(sandbox->air.target_divergence, y)[x] +=
                expansion_rate(STEAM_EXPANSION * amount);
        for (; amount > 0 && y <= top && is_open_cell(sandbox, x, y); y++) {
            float *value = &grid_row(sandbox->air.scalars[gas].value, y)[x];
            const float taken = minf(amount, GASES[gas].max - *value);
            *value += taken;
            amount -= taken;
        }
        sandbox->has_gas = true;
        return;
    }
}

/* Burning cells of a body let the air through, since a fire in two dimensions cannot draw air from
 * in front and behind. A change costs an extra pressure solve, so a small one waits for more. */
static void update_obstacles(Sandbox *sandbox)
{
    const Sand *sand = &sandbox->sand;
    const float *emitted_vapour = sandbox->reaction_fields.emitted_vapour.data;
    uint8_t *contents = sandbox->scratch_bytes;
    int changes = 0;
    for (int i = 0; i < sand->size.w * sand->size.h; i++) {
        const bool closed = sand->solid_ids[i] == SOLID_WALL || sand->resting_grain_kinds[i] ||
                            (sand->solid_ids[i] && emitted_vapour[i] == 0);
        const uint8_t content = closed ? CONTENT_WALL : CONTENT_EMPTY;
        changes += sandbox->air_obstacles.contents[i] != content;
        contents[i] = content;
    }
    if (changes < MIN_OBSTACLE_CHANGES && sandbox->run_state.ticks % MAX_OBSTACLE_DELAY_TICKS != 0)
        return;
    memcpy(sandbox->air_obstacles.contents, contents, (size_t)sand->size.w * (size_t)sand->size.h);
    fluid_set_walls(&sandbox->air, &sandbox->air_obstacles);
}

/* Blends the air's velocity towards the liquid's, on each wet face between two open cells. */
HOT static void drag_row_with_liquid(Sandbox *sandbox, int y)
{
    const Flip *flip = &sandbox->flip;
    const Fluid *air = &sandbox->air;
    const float *here = grid_row(flip->liquid_fraction, y),
                *below = grid_row(flip->liquid_fraction, y - 1);
    const float *open = grid_row(air->open_cells, y),
                *open_below = grid_row(air->open_cells, y - 1);
    const float *liquid_u = grid_row(flip->u, y), *liquid_v = grid_row(flip->v, y);
    float *restrict u = grid_row(air->u, y), *restrict v = grid_row(air->v, y);
    const float heights_per_cell = 1 / sandbox->cells_per_height, max_speed = SPEED_LIMIT / 2;
    const int width = air->size.w;
    INDEPENDENT_ITERATIONS for (int x = 1; x < width; x++)
    {
        const float weight_x =
            saturate(here[x] + here[x - 1] - MIN_DRAGGING_FRACTION) * open[x] * open[x - 1];
        const float weight_y =
            saturate(here[x] + below[x] - MIN_DRAGGING_FRACTION) * open[x] * open_below[x];
        u[x] = lerp(u[x], clampf(heights_per_cell * liquid_u[x], -max_speed, max_speed), weight_x);
        v[x] = lerp(v[x], clampf(heights_per_cell * liquid_v[x], -max_speed, max_speed), weight_y);
    }
}

/* Feeds the flames and lets the liquid quench them. Returns the number of cells with visible
 * gas. */
HOT static int feed_and_quench_row(Sandbox *sandbox, int y)
{
    const Fluid *air = &sandbox->air;
    float *restrict heat = grid_row(air->scalars[GAS_HEAT].value, y);
    float *restrict vapour = grid_row(air->scalars[GAS_VAPOUR].value, y);
    float *restrict soot = grid_row(air->scalars[GAS_SOOT].value, y);
    float *restrict steam = grid_row(air->scalars[GAS_STEAM].value, y);
    const float *emitted = grid_row(sandbox->reaction_fields.emitted_vapour, y),
                *open = grid_row(air->open_cells, y);
    const float *liquid = grid_row(sandbox->flip.liquid_fraction, y),
                *other = grid_row(sandbox->flip.other_fraction, y);
    float *restrict expansion = grid_row(air->target_divergence, y);
    int visible_cells = 0;
    const int width = air->size.w;
    INDEPENDENT_ITERATIONS for (int x = 0; x < width; x++)
    {
        /* This is 0 in a cell that is half full, and 1 in a full one. */
        const float submerged = saturate(2 * liquid[x] - 1);
        const float water = minf(liquid[x] * (1 - other[x]), 1),
                    unquenched = (1 - water) * (1 - submerged);
        steam[x] = minf(steam[x] + STEAM_PER_HEAT * water * heat[x], GASES[GAS_STEAM].max) *
                   (1 - submerged);
        heat[x] *= unquenched;
        vapour[x] =
            unquenched * (vapour[x] + FUEL_BLEND * open[x] * maxf(emitted[x] - vapour[x], 0));
        soot[x] *= 1 - submerged;
        expansion[x] = maxf(EXPANSION_DECAY * expansion[x], FLAME_EXPANSION_RATE * emitted[x]);
        visible_cells += heat[x] + vapour[x] + soot[x] + steam[x] > MIN_VISIBLE_GAS;
    }
    return visible_cells;
}

HOT static void fade_uncovered_steam(const Fluid *air, float *restrict losses, float dt)
{
    const int width = air->size.w;
    for (int x = 0; x < width; x++)
        losses[x] = OPEN_STEAM_DECAY_RATE * dt;
    for (int y = air->size.h - 1; y >= 0; y--) {
        float *restrict steam = grid_row(air->scalars[GAS_STEAM].value, y);
        const float *open = grid_row(air->open_cells, y);
        for (int x = 0; x < width; x++) {
            losses[x] *= open[x];
            steam[x] *= 1 - losses[x];
        }
    }
}

static void clear_gases(Sandbox *sandbox)
{
    Fluid *air = &sandbox->air;
    for (int gas = 0; gas < SANDBOX_GAS_COUNT; gas++)
        grid_fill(air->scalars[gas].value, 0);
    grid_fill(air->target_divergence, 0);
    grid_fill(air->u, 0);
    grid_fill(air->v, 0);
    grid_fill(air->pressure, 0);
    fluid_mark_changed(air);
    sandbox->has_gas = false;
}

void sandbox_step_gas(Sandbox *sandbox, Vec2 arrows, float dt)
{
    Fluid *air = &sandbox->air;
    sandbox->combustion.time += dt;
    if (!sandbox->has_gas || sandbox->run_state.ticks % TICKS_PER_UPDATE != 0)
        return;
    dt *= TICKS_PER_UPDATE;
    /* The drag pulls the air's velocity towards `wind`. */
    air->drag_rate =
        AIR_DRAG + GUST_DRAG * (vec2_length(arrows) + fabsf(sandbox_param(sandbox, WIND_PARAM)));
    air->wind = vec2_add(vec2_scale(arrows, GUST_SPEED),
                         vec2(sandbox_param(sandbox, WIND_PARAM), UPDRAUGHT_SPEED));
    if (sandbox->run_state.ticks % TICKS_PER_OBSTACLE_UPDATE == 0)
        update_obstacles(sandbox);
    /* Dragging leaves some divergence, which the solver's own pressure projection removes. */
    for (int y = 1; y < air->size.h && sandbox->flip.particle_count > 0; y++)
        drag_row_with_liquid(sandbox, y);
    fluid_advance(air, dt);
    combustion_react(&sandbox->combustion, air, sandbox->scratch.data, dt);
    fade_uncovered_steam(air, sandbox->scratch.data, dt);
    int visible_cells = 0;
    for (int y = 0; y < air->size.h; y++)
        visible_cells += feed_and_quench_row(sandbox, y);
    embers_advance(&sandbox->sparks, air, dt);
    Embers *sparks = &sandbox->sparks;
    /* Sparks go out in liquid. */
    for (int i = sparks->count - 1; i >= 0; i--)
        if (*sandbox_cell_at(sandbox->flip.liquid_fraction,
                             vec2_scale(sparks->items[i].position, sandbox->cells_per_height)) >
            FLIP_SURFACE_FRACTION)
            sparks->items[i] = sparks->items[--sparks->count];
    if (visible_cells == 0 && sparks->count == 0)
        clear_gases(sandbox);
}
