/* The temperatures of the sandbox mode's matter, and its changes of phase. Each carrier keeps its
 * own enthalpy, so heat moves with whatever holds it. An update does this:
 *
 * 1. It sums the carriers' heat capacities and temperatures in each cell.
 * 2. Cells gain energy from the air (surface_heat.c), and conduct it to one another.
 * 3. Each carrier takes its share of its cell's gain, and moves half way to the cell's temperature.
 *    Those moves add up to zero, so energy is conserved.
 * 4. A carrier that has taken up or given off all of its latent heat changes phase.
 *
 * Walls conduct nothing. Lengths are in cells. */
#include "world.h"

#include "slosh/base/cpu.h"

#include <string.h>

static const float RELAXATION = 0.5f;
/* A cell that is at least this full conducts as a full one. Cells hold varying numbers of
 * particles, and the gaps are not real. */
static const float FULL_CONDUCTING_AREA = 0.5f;
/* Heat has stopped flowing once no difference of temperature is more than this. */
static const float QUIET_DEGREES = 1.5f;
static const float MIN_CONVECTING_DEGREES = 3;
static const float STREAK_WIDTH = 3.5f, STREAKS_PER_SECOND = 1.5f;
static const float MIN_DIVISOR = 1e-9f;

/* What the loops over all carriers need of a material, worked out beforehand. */
typedef struct {
    float latent_heat, degrees_per_enthalpy;
    float min_temperature, max_temperature;
    float capacity;                   /* of a full cell */
    float min_enthalpy, max_enthalpy; /* between these it cannot be changing phase */
} ThermalProperties;

typedef struct {
    Sandbox *sandbox;
    float dt, ambient;
    ThermalProperties properties[MATERIAL_COUNT];
    MaterialSet materials, heat_sources;
    bool is_uneven;
    /* Over the particles that expand with heat: their number, and their fractional expansion. */
    float expanding_count, total_expansion, mean_expansion;
    float max_difference; /* of temperature, between a carrier and its cell */
} ThermalUpdate;

static ThermalProperties properties_of(int id)
{
    const Material *material = &sandbox_materials[id];
    const PhaseChange cold = material->cold, hot = material->hot;
    return (ThermalProperties){material->latent_heat,
                               1 / maxf(material->specific_heat, MIN_DIVISOR),
                               material_min_temperature(material),
                               material_max_temperature(material),
                               material->density * material->specific_heat,
                               cold.into ? material_enthalpy(id, cold.temperature) : -INFINITY,
                               hot.into ? material_enthalpy(id, hot.temperature) : INFINITY};
}

static inline float temperature_of(const ThermalProperties *properties, float enthalpy)
{
    return clampf((enthalpy - properties->latent_heat) * properties->degrees_per_enthalpy,
                  properties->min_temperature, properties->max_temperature);
}

static float expansion_at(const Material *material, float temperature)
{
    return material->expansion * fabsf(temperature - material->densest_at);
}

static void run_thermostat(const ThermalUpdate *update, const Carrier *carrier)
{
    const Material *material = &sandbox_materials[*carrier->material];
    const float limit = material->thermostat.power * update->dt / material->density;
    const float wanted =
        material_enthalpy(*carrier->material, sandbox_thermostat_of(carrier->texel)) -
        *carrier->enthalpy;
    const float gain = clampf(wanted, minf(limit, 0), maxf(limit, 0));
    *carrier->enthalpy += gain;
    sandbox_escape(update->sandbox, 0, -gain * carrier_mass(carrier));
}

/* The sums are divided by the cell's capacity or area afterwards. */
static inline void gather(void *context, const Carrier *carrier)
{
    ThermalUpdate *update = context;
    const Thermal *thermal = &update->sandbox->thermal;
    const Conduction *cells = &thermal->conduction;
    const int id = *carrier->material;
    const Material *material = &sandbox_materials[id];
    if (material->thermostat.power != 0 && carrier->texel)
        run_thermostat(update, carrier);
    const ptrdiff_t cell = sandbox_cell_index(update->sandbox, carrier->position);
    const ThermalProperties properties = update->properties[id];
    const float temperature = temperature_of(&properties, *carrier->enthalpy);
    const float capacity = carrier->area * properties.capacity;
    cells->capacity.data[cell] += capacity;
    cells->start_temperature.data[cell] += capacity * temperature;
    cells->min_temperature.data[cell] += capacity * properties.min_temperature;
    cells->max_temperature.data[cell] += capacity * properties.max_temperature;
    cells->conductivity.data[cell] += carrier->area * material->conductivity;
    thermal->area.data[cell] += carrier->area;
    thermal->surface_conductance.data[cell] += carrier->area * material->surface_conductance;
    update->materials |= material_bit(id);
    update->is_uneven |= fabsf(temperature - update->ambient) > 2 * QUIET_DEGREES;
    const float heat = (temperature - ROOM_TEMPERATURE) * (1 / DEGREES_PER_HEAT);
    if (heat > MIN_HEAT && update->heat_sources & material_bit(id)) {
        thermal->hot_matter.data[cell] = maxf(thermal->hot_matter.data[cell], heat);
        update->sandbox->thermal.has_hot_matter = true;
    }
    if (carrier->kind != CARRIER_PARTICLE)
        return;
    /* Each of a cell's particles gets its turn, so that a mixed cell shows all its materials. */
    if (!thermal->particle_indices[cell] ||
        (carrier->index + update->sandbox->run_state.ticks) % 4 == 0)
        thermal->particle_indices[cell] = carrier->index + 1;
    update->expanding_count += material->expansion > 0;
    update->total_expansion += expansion_at(material, temperature);
}

HOT static void divide(float *restrict sums, const float *divisors, float min_divisor, int count)
{
    for (int i = 0; i < count; i++)
        sums[i] /= maxf(divisors[i], min_divisor);
}

HOT static void gather_cells(ThermalUpdate *update)
{
    Thermal *thermal = &update->sandbox->thermal;
    const Conduction *cells = &thermal->conduction;
    const int count = cells->gain.w * cells->gain.h;
    const Grid sums[] = {cells->start_temperature,
                         cells->min_temperature,
                         cells->max_temperature,
                         cells->capacity,
                         cells->conductivity,
                         cells->gain,
                         thermal->area,
                         thermal->surface_conductance,
                         thermal->hot_matter};
    for (int i = 0; i < COUNT(sums); i++)
        memset(sums[i].data, 0, (size_t)count * sizeof(float));
    memset(thermal->particle_indices, 0, (size_t)count * sizeof(int));
    thermal->has_hot_matter = false;
    carriers_visit(update->sandbox, ALL_MATERIALS, gather, update);
    update->mean_expansion = update->total_expansion / maxf(update->expanding_count, 1);
    thermal->materials = update->materials;
    thermal->is_uneven = update->is_uneven;
    divide(cells->start_temperature.data, cells->capacity.data, MIN_DIVISOR, count);
    divide(cells->min_temperature.data, cells->capacity.data, MIN_DIVISOR, count);
    divide(cells->max_temperature.data, cells->capacity.data, MIN_DIVISOR, count);
    divide(cells->conductivity.data, thermal->area.data, FULL_CONDUCTING_AREA, count);
}

/* If each particle kept its own latent heat, a pot would simmer unseen and then boil all at once.
 * So that heat is pooled, and the particle that completes a particle's worth is the one to go. */
static void boil(Sandbox *sandbox, const Carrier *carrier, PhaseChange change)
{
    const int id = *carrier->material;
    const float temperature = boiling_point(
        change.temperature, 1 + maxf(sandbox_pressure_at(sandbox, carrier->position), 0));
    const float saturated = material_enthalpy(id, temperature), mass = carrier_mass(carrier);
    if (*carrier->enthalpy <= saturated)
        return;
    float *pool = &sandbox->ledger.boiling_energy[id];
    *pool += mass * (*carrier->enthalpy - saturated);
    *carrier->enthalpy = saturated;
    const float vapour = material_enthalpy((int)change.into, temperature);
    if (*pool < mass * (vapour - saturated))
        return;
    *pool -= mass * (vapour - saturated);
    *carrier->enthalpy = vapour;
    sandbox_change_phase(sandbox, carrier, change.into);
}

/* The carrier is beyond one end of its phase's range. */
static void change_phase_if_due(Sandbox *sandbox, const Carrier *carrier, bool is_hot)
{
    const Material *material = &sandbox_materials[*carrier->material];
    const PhaseChange change = is_hot ? material->hot : material->cold;
    const float changed = material_enthalpy((int)change.into, change.temperature);
    if (sandbox_materials[change.into].phase == PHASE_GAS)
        boil(sandbox, carrier, change);
    else if (is_hot ? *carrier->enthalpy >= changed : *carrier->enthalpy <= changed)
        sandbox_change_phase(sandbox, carrier, change.into);
}

/* Warm water rises, by the Boussinesq approximation. */
static inline void update_particle(const ThermalUpdate *update, const Carrier *carrier,
                                   float temperature)
{
    Sandbox *sandbox = update->sandbox;
    Particle *particle = &sandbox->flip.particles[carrier->index];
    const Material *material = &sandbox_materials[particle->kind];
    /* Particles that start together get similar tags, which the view shows as streaks of crust. */
    if (particle->user_tag == 0) {
        const double drift = STREAKS_PER_SECOND * sandbox->combustion.time;
        const float noise = random_noise(0, particle->position.x / STREAK_WIDTH,
                                         particle->position.y / STREAK_WIDTH + drift);
        particle->user_tag = (uint8_t)lerp(1, UINT8_MAX, saturate(0.5f + noise));
    }
    if (material->thickening_degrees > 0)
        particle->viscosity = material_viscosity(particle->kind, particle->user_value);
    if (material->expansion == 0)
        return;
    const float excess = expansion_at(material, temperature) - update->mean_expansion;
    if (fabsf(excess) > MIN_CONVECTING_DEGREES * material->expansion &&
        !sandbox->run_state.sleep.is_asleep)
        particle->velocity =
            vec2_mul_add(particle->velocity, sandbox->gravity, -excess * update->dt);
}

/* By now each cell's gain has been divided by its capacity. */
static inline void scatter(void *context, const Carrier *carrier)
{
    ThermalUpdate *update = context;
    const Conduction *cells = &update->sandbox->thermal.conduction;
    const int id = *carrier->material;
    const ptrdiff_t cell = sandbox_cell_index(update->sandbox, carrier->position);
    const ThermalProperties *properties = &update->properties[id];
    const float temperature = temperature_of(properties, *carrier->enthalpy);
    const float difference = cells->start_temperature.data[cell] - temperature;
    *carrier->enthalpy +=
        sandbox_materials[id].specific_heat * (cells->gain.data[cell] + RELAXATION * difference);
    update->max_difference = maxf(update->max_difference, fabsf(difference));
    if (carrier->kind == CARRIER_PARTICLE)
        update_particle(update, carrier, temperature);
    const bool is_hot = *carrier->enthalpy > properties->max_enthalpy;
    if (is_hot || *carrier->enthalpy < properties->min_enthalpy)
        change_phase_if_due(update->sandbox, carrier, is_hot);
}

/* Returns the materials that can light things by being hot. In a fire, flames do that for what
 * burns, at a tuned rate. Without one, fresh fuel that is hot enough lights itself. */
static MaterialSet find_heat_sources(const Sandbox *sandbox)
{
    MaterialSet sources = ~sandbox->reactions.combustible;
    for (int id = 0; id < MATERIAL_COUNT && !sandbox->reaction_fields.has_flame; id++)
        sources |= sandbox_materials[id].tool != TOOL_GRAB ? material_bit(id) : 0;
    return sources;
}

HOT static void scatter_to_carriers(ThermalUpdate *update)
{
    carriers_visit(update->sandbox, ALL_MATERIALS, scatter, update);
}

void sandbox_update_temperatures(Sandbox *sandbox, float dt)
{
    Thermal *thermal = &sandbox->thermal;
    ThermalUpdate update = {sandbox, dt, sandbox_param(sandbox, AMBIENT_PARAM)};
    for (int id = 0; id < MATERIAL_COUNT; id++)
        update.properties[id] = properties_of(id);
    update.heat_sources = find_heat_sources(sandbox);
    gather_cells(&update);
    const float to_air = sandbox_exchange_surface_heat(sandbox, dt);
    const float between_cells = conduction_step(&thermal->conduction, dt);
    const Grid gain = thermal->conduction.gain;
    divide(gain.data, thermal->conduction.capacity.data, MIN_DIVISOR, gain.w * gain.h);
    scatter_to_carriers(&update);
    thermal->is_flowing = maxf(maxf(to_air, between_cells), update.max_difference) > QUIET_DEGREES;
    thermal->quiet_seconds = thermal->is_flowing ? 0 : thermal->quiet_seconds + dt;
}

typedef struct {
    const Sandbox *sandbox;
    Grid sums, weights;
} TemperatureMap;

static inline void add_to_map(void *context, const Carrier *carrier)
{
    const TemperatureMap *map = context;
    const ptrdiff_t cell = sandbox_cell_index(map->sandbox, carrier->position);
    map->sums.data[cell] +=
        carrier->area * material_temperature(*carrier->material, *carrier->enthalpy);
    map->weights.data[cell] += carrier->area;
}

Grid sandbox_temperature_map(const Sandbox *sandbox)
{
    const Size size = sandbox->sand.size;
    TemperatureMap map = {sandbox, sandbox_scratch_cells(sandbox, 0),
                          sandbox_scratch_cells(sandbox, 1)};
    grid_fill(map.sums, 0);
    grid_fill(map.weights, 0);
    carriers_visit(sandbox, ALL_MATERIALS, add_to_map, &map);
    for (int y = 0; y < size.h; y++) {
        for (int x = 0; x < size.w; x++) {
            const float weight = grid_row(map.weights, y)[x];
            float *value = &grid_row(map.sums, y)[x];
            *value = weight > 0 ? *value / weight : sandbox_air_temperature(sandbox, x, y);
        }
    }
    return map.sums;
}
