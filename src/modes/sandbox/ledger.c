/* The accounts of the sandbox mode's mass and energy.
 *
 * Carriers differ in mass, so a conversion pays its mass and energy into the account for the new
 * material. Whole particles or grains are drawn from that account, and the rest is carried forward.
 * What leaves the world, as smoke or dust, is entered too. */
#include "world.h"

enum { MAX_CARRIERS_PER_SPAWN = 8 };

void sandbox_escape(Sandbox *sandbox, float mass, float energy)
{
    sandbox->ledger.escaped_mass += mass;
    sandbox->ledger.escaped_energy += energy;
}

static float carrier_mass_of(MaterialId material)
{
    const Material *row = &sandbox_materials[material];
    return row->density * (row->phase == PHASE_GRAINS ? 1 : PARTICLE_AREA);
}

void sandbox_queue_spawn(Sandbox *sandbox, MaterialId material, float mass, float enthalpy,
                         Vec2 position, Vec2 velocity)
{
    MatterLedger *ledger = &sandbox->ledger;
    MatterAmount *due = &ledger->due[material];
    due->mass += mass;
    due->energy += mass * enthalpy;
    /* The rounding of floats must not hold back a carrier that changes into one of its own mass. */
    const float unit = carrier_mass_of(material), slack = 1e-3f * unit;
    for (int i = 0; i < MAX_CARRIERS_PER_SPAWN && due->mass >= unit - slack &&
                    ledger->spawn_count < MAX_SPAWNS;
         i++) {
        const float mean_enthalpy = due->energy / due->mass;
        ledger->spawns[ledger->spawn_count++] =
            (Spawn){material, mean_enthalpy, position, velocity};
        due->mass -= unit;
        due->energy -= unit * mean_enthalpy;
    }
}

void sandbox_return_spawn(Sandbox *sandbox, const Spawn *spawn)
{
    MatterAmount *due = &sandbox->ledger.due[spawn->material];
    due->mass += carrier_mass_of(spawn->material);
    due->energy += carrier_mass_of(spawn->material) * spawn->enthalpy;
}

static void add_carrier(void *context, const Carrier *carrier)
{
    MatterTotals *totals = context;
    totals->mass += carrier_mass(carrier);
    totals->energy += (double)carrier_mass(carrier) * *carrier->enthalpy;
}

static void add_gas(MatterTotals *totals, Gas gas)
{
    totals->mass += GAS_DENSITY * gas.user_amounts[POCKET_AMOUNT];
    totals->energy += sandbox_gas_energy(gas);
}

MatterTotals sandbox_total_matter(const Sandbox *sandbox)
{
    const MatterLedger *ledger = &sandbox->ledger;
    MatterTotals totals = {0};
    carriers_visit(sandbox, ALL_MATERIALS, add_carrier, &totals);
    for (MaterialId id = 0; id < MATERIAL_COUNT; id++) {
        totals.mass += ledger->due[id].mass;
        totals.energy += ledger->due[id].energy + ledger->boiling_energy[id];
    }
    for (const Spawn *spawn = ledger->spawns; spawn < ledger->spawns + ledger->spawn_count;
         spawn++) {
        totals.mass += carrier_mass_of(spawn->material);
        totals.energy += carrier_mass_of(spawn->material) * spawn->enthalpy;
    }
    for (int i = 0; i < sandbox->flip.pocket_count; i++) {
        add_gas(&totals, sandbox->flip.pockets[i].gas);
        add_gas(&totals, sandbox->flip.pockets[i].inflow);
    }
    return totals;
}

Gas sandbox_collect_vented_gas(Sandbox *sandbox)
{
    const Gas gas = sandbox->flip.vented_gas;
    MatterTotals totals = {0};
    add_gas(&totals, gas);
    sandbox->ledger.escaped_mass += totals.mass;
    sandbox->ledger.escaped_energy += totals.energy;
    sandbox->ledger.airborne_steam += GAS_DENSITY * maxf(gas.user_amounts[POCKET_STEAM], 0);
    sandbox->flip.vented_gas = (Gas){0};
    return gas;
}

MatterTotals sandbox_escaped_matter(const Sandbox *sandbox)
{
    MatterTotals totals = {sandbox->ledger.escaped_mass, sandbox->ledger.escaped_energy};
    add_gas(&totals, sandbox->flip.vented_gas);
    return totals;
}
