/* Computes the grids that the sandbox mode's main view paints from: the surfaces of liquid and
 * sand, the gases, and the light. They have one sample for each of the solvers' cells. A cell is
 * open if it holds no wall, body or sand. Vapour is gaseous fuel, which shows as flame, and heat is
 * about 1 in a flame. The numbers are tuned by eye.
 *
 * non_solid_mask is 1 in the open cells, and sand.solid_ids is nonzero in a wall or a body.
 * solid_cells_extrapolate copies a grid, and gives each cell that is not open the mean of its open
 * neighbours, so that no false edge is drawn along a solid. */
#include "world.h"

#include "slosh/base/cpu.h"
#include "slosh/kit/solid_cells.h"
#include "slosh/kit/solver_grid.h"

#include <string.h>

/* Without this light, the water under a hull is one flat colour in 256 colours. With much more,
 * deep water is as pale as iron. */
static const float WATER_AMBIENT_LIGHT = 0.013f;
/* Stage heights over which firelight fades to 1/e in the air, and daylight in walls and sand. */
static const float FIRELIGHT_RANGE = 0.13f, DAYLIGHT_DEPTH = 0.04f;
/* The light that a cell of full flame emits, and that a blast emits at its brightest. */
static const float FIRE_GAIN = 16, FLASH_GAIN = 900;
static const float GLOW_GAIN = 4; /* for each unit of heat by which matter is hotter than a flame */

static const float SMOKE_HIDDEN_HEAT = 0.7f;  /* soot does not show in gas this hot */
static const float SMOKE_VISIBLE_HEAT = 0.2f; /* soot shows fully in gas this cool */
/* A cell of a body or of sand passes on this fraction of the firelight. */
static const float SOLID_TRANSMISSION = 0.96f;
static const float WALL_ABSORPTION = 0.2f; /* subtracted from SOLID_TRANSMISSION in a wall */
/* The fraction of its cell that a grain in flight fills. */
static const float FLYING_GRAIN_FRACTION = 0.8f;
/* The sand's edge is smoothed by a weighted sum of each cell and its four neighbours. */
static const float GRAIN_CENTRE_WEIGHT = 0.52f, GRAIN_NEIGHBOUR_WEIGHT = 0.12f;
/* In a wall or a body each neighbour has this weight, so that the sand is drawn right up to it. */
static const float GRAIN_WEIGHT_IN_SOLID = 0.7f;

/* Matter begins to glow at the first of these temperatures, hides its own colour from the second,
 * and is at its brightest at the third. */
static const float GLOW_START = 280, FULL_GLOW = 750, WHITE_HOT = 1600;
static const float DULL_GLOW_TONE = 0.13f, WHITE_HOT_TONE = 0.85f; /* in the fire's palette */

static const float CRUST_DIMMING = 0.85f;

/* What burns has colours of its own for that, and so does a fitting. */
Paint sandbox_add_glow(const Sandbox *sandbox, const Picture *picture, Paint paint, int material,
                       float enthalpy, float crust)
{
    if (enthalpy < material_enthalpy(material, GLOW_START) ||
        (sandbox->reactions.reactive | sandbox->material_sets.fittings) & material_bit(material))
        return paint;
    const float temperature = material_temperature(material, enthalpy);
    const float hotness = saturate((temperature - GLOW_START) / (WHITE_HOT - GLOW_START));
    Paint glow =
        picture_palette_paint(picture, lerp(DULL_GLOW_TONE, WHITE_HOT_TONE,
                                            hotness * hotness * (1 - CRUST_DIMMING * crust)));
    glow.density = paint.density;
    return paint_mix(paint, glow, smoothstep(GLOW_START, FULL_GLOW, temperature));
}

static void update_liquid_paints(const Sandbox *sandbox, const Picture *picture)
{
    const SandboxViewGrids *grids = &sandbox->view_grids;
    const Flip *flip = &sandbox->flip;
    const size_t cells = (size_t)flip->size.w * (size_t)flip->size.h;
    bool is_cleared = false;
    for (const Particle *particle = flip->particles;
         particle < flip->particles + flip->particle_count; particle++) {
        if (particle->kind == MATERIAL_WATER)
            continue;
        if (!is_cleared) {
            memset(grids->liquid_paints, 0, cells * sizeof(Paint));
            memset(grids->liquid_kinds, MATERIAL_NONE, cells);
        }
        is_cleared = true;
        const ptrdiff_t cell = sandbox_cell_index(sandbox, particle->position);
        const float crust = smoothstep(0.35f, 0.75f, particle->user_tag / 255.0f);
        const Paint paint =
            sandbox_add_glow(sandbox, picture,
                             material_picture_paint(picture, particle->kind,
                                                    1.8f * grids->water_tone.data[cell] - 0.5f),
                             particle->kind, particle->user_value, crust);
        Paint *sum = &grids->liquid_paints[cell];
        *sum = (Paint){sum->r + paint.r, sum->g + paint.g, sum->b + paint.b,
                       sum->alpha + paint.alpha, sum->density + paint.density};
        grids->liquid_kinds[cell] = particle->kind;
    }
}

static void update_liquid(const Sandbox *sandbox, const Picture *picture)
{
    const SandboxViewGrids *grids = &sandbox->view_grids;
    const Flip *flip = &sandbox->flip;
    solid_cells_extrapolate(grids->liquid_fraction, flip->liquid_fraction, grids->non_solid_mask);
    solid_cells_extrapolate(grids->other_fraction, flip->other_fraction, grids->non_solid_mask);
    grid_fill(grids->scratch, 0);
    for (int i = 0; i < flip->particle_count; i++)
        water_light_add_foam(grids->scratch, &flip->particles[i]);
    const WaterLight water = {
        .liquid_fraction = grids->liquid_fraction,
        .transmits_light = grids->non_solid_mask,
        .foam = grids->scratch,
        .scratch = sandbox->scratch.data,
        .world_height = sandbox->cells_per_height,
        .time = sandbox->combustion.time,
        .ambient_light = WATER_AMBIENT_LIGHT,
        .has_light_shafts = !picture->slow_link,
    };
    water_light_compute_tones(&water, grids->water_tone);
    update_liquid_paints(sandbox, picture);
}

/* Soot shows only as it cools, so that the smoke stands clear of the flame. */
HOT static void update_gases(const Sandbox *sandbox)
{
    const SandboxViewGrids *grids = &sandbox->view_grids;
    const FluidScalar *gases = sandbox->air.scalars;
    for (int y = 0; y < grids->scratch.h; y++) {
        const float *soot = grid_row(gases[GAS_SOOT].value, y),
                    *heat = grid_row(gases[GAS_HEAT].value, y);
        float *restrict smoke = grid_row(grids->scratch, y);
        for (int x = 0; x < grids->scratch.w; x++)
            smoke[x] = soot[x] * smoothstep(SMOKE_HIDDEN_HEAT, SMOKE_VISIBLE_HEAT, heat[x]);
    }
    solid_cells_extrapolate(grids->smoke, grids->scratch, sandbox->air.open_cells);
    solid_cells_extrapolate(grids->fuel_vapour, gases[GAS_VAPOUR].value, sandbox->air.open_cells);
    solid_cells_extrapolate(grids->steam, gases[GAS_STEAM].value, sandbox->air.open_cells);
}

/* Blurs the light of the flames and of the last blast through the world, and then compresses it to
 * the range 0 to 1. */
HOT static void update_firelight(const Sandbox *sandbox)
{
    const SandboxViewGrids *grids = &sandbox->view_grids;
    const Grid light = grids->firelight, transmission = grids->scratch;
    for (int y = 0; y < light.h; y++) {
        const float *vapour = grid_row(sandbox->air.scalars[GAS_VAPOUR].value, y);
        const float *open = grid_row(grids->non_solid_mask, y),
                    *wall = grid_row(sandbox->wall_mask, y);
        const float *hot_matter = grid_row(sandbox->thermal.hot_matter, y);
        float *restrict row = grid_row(light, y);
        float *restrict transmission_row = grid_row(transmission, y);
        for (int x = 0; x < light.w; x++) {
            row[x] = FIRE_GAIN * minf(vapour[x], 1) + GLOW_GAIN * maxf(hot_matter[x] - 1, 0);
            transmission_row[x] = lerp(SOLID_TRANSMISSION - WALL_ABSORPTION * wall[x], 1, open[x]);
        }
    }
    *sandbox_cell_at(light, sandbox->run_state.blast_flash_position) +=
        FLASH_GAIN * sandbox->run_state.blast_flash_brightness;
    solver_grid_blur(light, transmission, FIRELIGHT_RANGE * sandbox->cells_per_height);
    for (int i = 0; i < light.w * light.h; i++)
        light.data[i] = light.data[i] / (1 + light.data[i]);
}

/* Computes a smooth fraction of sand for each cell, and spreads each grain's material to the empty
 * cells beside it. Grains in flight count too, so that a stream looks continuous. */
HOT static void update_grains(const Sandbox *sandbox)
{
    const SandboxViewGrids *grids = &sandbox->view_grids;
    const Sand *sand = &sandbox->sand;
    const int width = sand->size.w, cells = width * sand->size.h;
    float *grains = grids->scratch.data;
    uint8_t *kinds = grids->grain_kinds;
    for (int i = 0; i < cells; i++) {
        grains[i] = sand->resting_grain_kinds[i] != 0;
        kinds[i] = sand->resting_grain_kinds[i];
    }
    for (const Grain *grain = sand->loose_grains; grain < sand->loose_grains + sand->loose_count;
         grain++) {
        const int cell = (int)grain->position.y * width + (int)grain->position.x;
        grains[cell] = minf(grains[cell] + FLYING_GRAIN_FRACTION, 1);
        kinds[cell] = grain->kind;
    }
    for (int y = 0; y < sand->size.h; y++) {
        for (int x = 0; x < width; x++) {
            const int i = y * width + x;
            /* Below, left, right and above. At an edge of the world, the cell stands in for its
             * neighbour. */
            const int neighbours[] = {i - (y > 0) * width, i - (x > 0), i + (x + 1 < width),
                                      i + (y + 1 < sand->size.h) * width};
            const float sum = grains[neighbours[0]] + grains[neighbours[1]] +
                              grains[neighbours[2]] + grains[neighbours[3]];
            grids->grain_fraction.data[i] =
                sand->solid_ids[i] ? minf(GRAIN_WEIGHT_IN_SOLID * sum, 1)
                                   : GRAIN_CENTRE_WEIGHT * grains[i] + GRAIN_NEIGHBOUR_WEIGHT * sum;
            for (int side = 0; side < 4 && sum > 0 && !kinds[i]; side++)
                kinds[i] = grains[neighbours[side]] > 0 ? kinds[neighbours[side]] : 0;
        }
    }
}

/* Computes how much daylight reaches into walls and sand. All other cells start at 2, so that the
 * blur leaves about 1 at the surface. */
static void update_daylight(const Sandbox *sandbox)
{
    const SandboxViewGrids *grids = &sandbox->view_grids;
    const size_t cells = (size_t)grids->daylight.w * (size_t)grids->daylight.h;
    if (memcmp(grids->daylit_cell_types, sandbox->flip_cell_types, cells) == 0)
        return;
    memcpy(grids->daylit_cell_types, sandbox->flip_cell_types, cells);
    for (size_t i = 0; i < cells; i++)
        grids->daylight.data[i] = sandbox->flip_cell_types[i] == FLIP_CELL_OPEN ? 2 : 0;
    grid_fill(grids->scratch, 1);
    solver_grid_blur(grids->daylight, grids->scratch, DAYLIGHT_DEPTH * sandbox->cells_per_height);
}

void sandbox_update_view_grids(const Sandbox *sandbox, const Picture *picture)
{
    solid_cells_find_open(sandbox->view_grids.non_solid_mask, sandbox->sand.solid_ids,
                          sandbox->sand.resting_grain_kinds);
    update_daylight(sandbox);
    if (sandbox->flip.particle_count > 0)
        update_liquid(sandbox, picture);
    if (sand_grain_count(&sandbox->sand) > 0)
        update_grains(sandbox);
    if (sandbox->has_gas)
        update_gases(sandbox);
    if (sandbox->has_gas || sandbox->thermal.has_hot_matter)
        update_firelight(sandbox);
    else
        grid_fill(sandbox->view_grids.firelight, 0);
}
