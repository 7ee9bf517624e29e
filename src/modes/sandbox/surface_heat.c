/* The heat that the sandbox mode's matter exchanges with the air, by Newton's law of cooling, and
 * that steam gives it by condensing. The open air stays at the parameter `ambient`, and flames add
 * heat from outside the accounts. The air in a pocket has a temperature of its own, and exchanges
 * energy with the pocket's walls. Lengths are in cells, and the coefficients are tuned by eye. */
#include "world.h"

#include "slosh/base/cpu.h"

static const float MAX_AIR_AREA = 0.3f; /* a cell with less matter than this is air */
/* A flame has this surface conductance, from a heat of FULL_FLAME_HEAT up. It is no hotter than
 * MAX_FLAME_HEAT, so a wood fire does not melt stone. */
static const float FLAME_CONDUCTANCE = 2.4f, FULL_FLAME_HEAT = 0.3f, MAX_FLAME_HEAT = 1.1f;
static const float TOP_FLAME_FACTOR = 0.25f;
/* Only the torch has a heat above MIN_TORCH_HEAT. It reaches inside matter too. */
static const float MIN_TORCH_HEAT = 2, TORCH_TEMPERATURE = 1800, TORCH_CONDUCTANCE = 2;
static const float WIND_CHILL = 1; /* the rise of the conductance for each height per second */
static const float CONDENSING_CONDUCTANCE = 12;
/* In the open, steam of this concentration is taken to be pure, and thinner steam is ignored. */
static const float PURE_STEAM = 1, MIN_STEAM = 0.03f;
static const float MASS_PER_STEAM = 0.2f;  /* for each unit of concentration in a cell */
static const float MIN_STEAM_MASS = 1e-4f; /* less is a vacuum, however pure */
/* One update takes a cell at most this fraction of the way to the air's temperature. */
static const float MAX_RELAXATION = 0.5f;

/* A cell of matter that the air touches. */
typedef struct {
    int cell, air_x, air_y;
    float sides;       /* how many are exposed */
    float flame_sides; /* the same, but the top counts for less, since flames rise away from it */
} Surface;

/* For each pocket, sums over its surfaces. */
typedef struct {
    float conductance, weighted_temperature;
} PocketWalls;

HOT static void mark_air(const Sandbox *sandbox)
{
    const Thermal *thermal = &sandbox->thermal;
    for (int y = 0; y < thermal->area.h; y++) {
        const float *area = grid_row(thermal->area, y), *wall = grid_row(sandbox->wall_mask, y);
        const float *liquid = grid_row(sandbox->flip.liquid_fraction, y);
        float *restrict is_air = grid_row(thermal->is_air, y);
        for (int x = 0, width = thermal->area.w; x < width; x++)
            is_air[x] =
                (area[x] < MAX_AIR_AREA) & (liquid[x] < FLIP_SURFACE_FRACTION) & (wall[x] == 0);
    }
}

/* A drop or a sliver in a cell of air is exposed in proportion to its area. */
static inline Surface surface_at(const Thermal *thermal, int x, int y)
{
    static const int offsets[4][2] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};
    const Grid is_air = thermal->is_air;
    Surface surface = {y * is_air.w + x, x, y};
    if (is_air.data[surface.cell] > 0) {
        surface.sides = surface.flame_sides = 2 * thermal->area.data[surface.cell];
        return surface;
    }
    for (int side = 0; side < 4; side++) {
        const int other_x = x + offsets[side][0], other_y = y + offsets[side][1];
        if (other_x >= 0 && other_x < is_air.w && other_y >= 0 && other_y < is_air.h &&
            grid_row(is_air, other_y)[other_x] > 0)
            surface = (Surface){surface.cell, other_x, other_y, surface.sides + 1,
                                surface.flame_sides + (other_y > y ? TOP_FLAME_FACTOR : 1)};
    }
    return surface;
}

/* Returns the label of the air at a surface. The liquid solver may count that cell as solid or as
 * liquid, so its neighbours are tried too. A crevice that no air reaches has FLIP_NO_AIR. */
static int air_label_of(const Flip *flip, Surface surface)
{
    const int stride = flip->liquid_fraction.stride, offsets[] = {0, stride, -1, 1, -stride};
    const uint8_t *label = &flip->air_labels[surface.air_y * stride + surface.air_x];
    for (int i = 0; i < COUNT(offsets); i++)
        if (label[offsets[i]] != FLIP_NO_AIR)
            return label[offsets[i]];
    return FLIP_NO_AIR;
}

/* Limits the energy for each degree that passes in one update. */
static float limit_conductance(const Conduction *cells, int cell, float conductance)
{
    return minf(conductance, MAX_RELAXATION * cells->capacity.data[cell]);
}

static void heat_from_outside(Sandbox *sandbox, int cell, float conductance, float temperature)
{
    const Conduction *cells = &sandbox->thermal.conduction;
    const float gain = limit_conductance(cells, cell, conductance) *
                       (temperature - cells->start_temperature.data[cell]);
    cells->gain.data[cell] += gain;
    sandbox_escape(sandbox, 0, -gain);
}

static float air_conductance(const Thermal *thermal, Surface surface, float dt)
{
    const float per_side =
        thermal->surface_conductance.data[surface.cell] / thermal->area.data[surface.cell];
    return limit_conductance(&thermal->conduction, surface.cell, per_side * surface.sides * dt);
}

/* Condenses steam on a surface that is under its dew point. Returns by how many degrees it is. */
static float condense(Sandbox *sandbox, Surface surface, Pocket *pocket, float dt)
{
    const Conduction *cells = &sandbox->thermal.conduction;
    const PhaseChange change = sandbox_materials[MATERIAL_STEAM].cold;
    float *shown = &grid_row(sandbox->air.scalars[GAS_STEAM].value, surface.air_y)[surface.air_x];
    const float available =
        pocket ? GAS_DENSITY * pocket->gas.user_amounts[POCKET_STEAM]
               : minf(sandbox->ledger.airborne_steam, MASS_PER_STEAM * (*shown - MIN_STEAM));
    if (available < MIN_STEAM_MASS)
        return 0;
    const float dew_point = boiling_point(
        change.temperature, pocket ? sandbox_steam_pressure(pocket) : minf(*shown / PURE_STEAM, 1));
    const float difference = dew_point - maxf(cells->start_temperature.data[surface.cell], 0);
    if (difference <= 0)
        return 0;
    const float steam_temperature = pocket ? sandbox_gas_temperature(pocket->gas) : dew_point;
    const float steam = material_enthalpy(MATERIAL_STEAM, steam_temperature);
    const float water = material_enthalpy((int)change.into, dew_point);
    const float energy =
        limit_conductance(cells, surface.cell, CONDENSING_CONDUCTANCE * surface.sides * dt) *
        (dew_point - cells->start_temperature.data[surface.cell]);
    const float mass = minf(energy / maxf(steam - water, 1), MAX_RELAXATION * available);
    if (pocket) {
        gas_add(&pocket->gas, sandbox_make_gas(mass / GAS_DENSITY, steam_temperature, POCKET_STEAM),
                -1);
    } else {
        *shown -= mass / MASS_PER_STEAM;
        sandbox->ledger.airborne_steam -= mass;
        sandbox_escape(sandbox, -mass, -mass * steam);
    }
    cells->gain.data[surface.cell] += mass * (steam - water);
    sandbox_spawn(sandbox, change.into, mass, water,
                  sandbox_cell_centre(surface.air_x, surface.air_y), vec2(0, 0));
    return difference;
}

/* Returns how many degrees a surface is from the air. One that is about to melt or freeze counts
 * as far from it, so that it is not left half way. */
static float degrees_from_air(const Conduction *cells, int cell, float air)
{
    const float far = 100, margin = 0.1f;
    const bool will_change = air < cells->min_temperature.data[cell] - margin ||
                             air > cells->max_temperature.data[cell] + margin;
    return will_change ? far : fabsf(air - cells->start_temperature.data[cell]);
}

/* Exchanges heat with flames, steam and the open air. For a pocket it only adds to `walls`. Returns
 * the largest difference in degrees. */
static float expose(Sandbox *sandbox, Surface surface, PocketWalls *walls, float dt)
{
    const Conduction *cells = &sandbox->thermal.conduction;
    const float ambient = sandbox_param(sandbox, AMBIENT_PARAM);
    const float flame = sandbox->reaction_fields.flame.data[surface.cell];
    const float conductance = air_conductance(&sandbox->thermal, surface, dt);
    const int label = air_label_of(&sandbox->flip, surface);
    Pocket *pocket = flip_pocket_with_label(&sandbox->flip, label);
    const float flame_temperature = ambient + DEGREES_PER_HEAT * minf(flame, MAX_FLAME_HEAT);
    const bool is_in_flame =
        flame > 0 && flame_temperature > cells->start_temperature.data[surface.cell];
    if (is_in_flame)
        heat_from_outside(sandbox, surface.cell,
                          FLAME_CONDUCTANCE * minf(flame / FULL_FLAME_HEAT, 1) *
                              surface.flame_sides * dt,
                          flame_temperature);
    if (label == FLIP_NO_AIR)
        return 0;
    const float below_dew_point = condense(sandbox, surface, pocket, dt);
    if (pocket) {
        PocketWalls *sums = &walls[pocket - sandbox->flip.pockets];
        sums->conductance += conductance;
        sums->weighted_temperature += conductance * cells->start_temperature.data[surface.cell];
        return below_dew_point;
    }
    const float wind = fabsf(grid_row(sandbox->wind, surface.air_y)[surface.air_x]);
    const float exposure = is_in_flame ? surface.flame_sides / surface.sides : 1;
    heat_from_outside(sandbox, surface.cell,
                      conductance * exposure * (1 + WIND_CHILL * wind / sandbox->cells_per_height),
                      flame_temperature);
    return maxf(below_dew_point, degrees_from_air(cells, surface.cell, flame_temperature));
}

/* A pocket holds little heat, so its temperature takes an implicit step. */
static void update_pocket_temperature(Pocket *pocket, PocketWalls walls)
{
    const float capacity =
        GAS_DENSITY * GAS_SPECIFIC_HEAT * pocket->gas.user_amounts[POCKET_AMOUNT];
    if (walls.conductance > 0 && capacity > 0)
        sandbox_set_gas_temperature(&pocket->gas, (capacity * sandbox_gas_temperature(pocket->gas) +
                                                   walls.weighted_temperature) /
                                                      (capacity + walls.conductance));
}

static float exchange_with_pockets(Sandbox *sandbox, const PocketWalls *walls, float dt)
{
    const Thermal *thermal = &sandbox->thermal;
    const Conduction *cells = &thermal->conduction;
    float max_difference = 0;
    bool has_walls = false;
    for (int i = 0; i < sandbox->flip.pocket_count; i++) {
        update_pocket_temperature(&sandbox->flip.pockets[i], walls[i]);
        has_walls |= walls[i].conductance > 0;
    }
    for (int i = 0; has_walls && i < thermal->surface_count; i++) {
        const int cell = thermal->surface_cells[i];
        const Surface surface = surface_at(thermal, cell % thermal->area.w, cell / thermal->area.w);
        const Pocket *pocket =
            flip_pocket_with_label(&sandbox->flip, air_label_of(&sandbox->flip, surface));
        if (!pocket || pocket->gas.user_amounts[POCKET_AMOUNT] <= 0)
            continue;
        const float difference =
            sandbox_gas_temperature(pocket->gas) - cells->start_temperature.data[cell];
        cells->gain.data[cell] += air_conductance(thermal, surface, dt) * difference;
        max_difference = maxf(max_difference, fabsf(difference));
    }
    return max_difference;
}

float sandbox_exchange_surface_heat(Sandbox *sandbox, float dt)
{
    Thermal *thermal = &sandbox->thermal;
    PocketWalls walls[FLIP_MAX_POCKETS] = {0};
    float max_difference = 0;
    mark_air(sandbox);
    thermal->surface_count = 0;
    for (int y = 0, cell = 0; y < thermal->area.h; y++) {
        for (int x = 0; x < thermal->area.w; x++, cell++) {
            const float area = thermal->area.data[cell];
            if (area == 0)
                continue;
            if (sandbox->reaction_fields.flame.data[cell] > MIN_TORCH_HEAT)
                heat_from_outside(sandbox, cell, TORCH_CONDUCTANCE * area * dt, TORCH_TEMPERATURE);
            const Surface surface = surface_at(thermal, x, y);
            if (surface.sides == 0)
                continue;
            thermal->surface_cells[thermal->surface_count++] = cell;
            max_difference = maxf(max_difference, expose(sandbox, surface, walls, dt));
        }
    }
    return maxf(max_difference, exchange_with_pockets(sandbox, walls, dt));
}
