/* Turns the sandbox mode's matter from one material into another, whichever solvers move the two.
 * Lengths are in cells. ledger.c keeps the accounts of mass and energy. */
#include "world.h"

/* A melted texel becomes a particle this far outside its body. */
static const float MELT_CLEARANCE = 0.15f;
/* If a place is taken, each further try is up to RETRY_SPREAD farther from it. */
static const float RETRY_SPREAD = 0.15f;
enum { PLACING_TRIES = 8 };
enum { THRUST_TICKS = 45 }; /* that a rocket is taken to burn for after it last gave off gas */
static const float STEAM_CONCENTRATION = 5; /* of the steam that shows, for each unit of mass */
static const float FUME_CONCENTRATION = 0.6f;
static const float BUBBLE_SPEED = 14;      /* cells per second, upward */
static const float MIN_BUBBLE_SIZE = 0.5f; /* the largest is 1 */
static const float BUBBLES_PER_MASS = 2;

void sandbox_add_bubble(Sandbox *sandbox, Vec2 point, float chance)
{
    if (random_unit(&sandbox->random) < chance)
        fx_add(&sandbox->spray,
               (FxParticle){.kind = FX_BUBBLE,
                            .position = point,
                            .velocity = vec2(0, BUBBLE_SPEED),
                            .size = random_between(&sandbox->random, MIN_BUBBLE_SIZE, 1)});
}

/* Gas joins the pocket of air above it at once, or else escapes. The air solver only shows it. */
static void release_gas(Sandbox *sandbox, MaterialId material, float mass, float enthalpy,
                        Vec2 point)
{
    const bool is_steam = sandbox_materials[material].cold.into != MATERIAL_NONE;
    const SolidId support = sandbox->sand.supporting_body_ids[sandbox_cell_index(sandbox, point)];
    const float temperature = material_temperature((int)material, enthalpy);
    Vec2 surface;
    Pocket *pocket = flip_pocket_above(&sandbox->flip, point, &surface);
    /* Only gas as hot as a flame comes fast enough for a wide mouth to hold it back. */
    const bool is_exhaust = temperature > FLAME_TEMPERATURE && support != SOLID_NONE;
    flip_mark_gas_source(&sandbox->flip, surface, is_exhaust ? support - 1 : RIGID_NONE);
    if (is_exhaust && support != SOLID_WALL)
        sandbox->body_matter[support - 1].thrust_end_tick = sandbox->run_state.ticks + THRUST_TICKS;
    if (pocket) {
        const Gas gas = sandbox_make_gas(mass / GAS_DENSITY, temperature,
                                         is_steam ? POCKET_STEAM : POCKET_AMOUNT);
        gas_add(&pocket->inflow, gas, 1);
        sandbox_escape(sandbox, 0, mass * enthalpy - sandbox_gas_energy(gas));
    } else {
        sandbox_escape(sandbox, mass, mass * enthalpy);
        sandbox->ledger.airborne_steam += is_steam ? mass : 0;
    }
    sandbox_emit_gas(sandbox, is_steam ? GAS_STEAM : GAS_SOOT, point,
                     mass * (is_steam ? STEAM_CONCENTRATION : FUME_CONCENTRATION));
    if (*sandbox_cell_at(sandbox->flip.liquid_fraction, point) > FLIP_SURFACE_FRACTION)
        sandbox_add_bubble(sandbox, point, BUBBLES_PER_MASS * mass);
    sandbox_wake_heat(sandbox);
}

void sandbox_spawn(Sandbox *sandbox, MaterialId material, float mass, float enthalpy, Vec2 position,
                   Vec2 velocity)
{
    const Phase phase = sandbox_materials[material].phase;
    if (phase == PHASE_GAS) {
        release_gas(sandbox, material, mass, enthalpy, position);
        return;
    }
    if (phase != PHASE_BODY && phase != PHASE_GRAINS && phase != PHASE_LIQUID) {
        sandbox_escape(sandbox, mass, mass * enthalpy);
        return;
    }
    sandbox_queue_spawn(sandbox, material, mass, enthalpy, position, velocity);
}

static bool try_place(Sandbox *sandbox, const Spawn *spawn, Vec2 point)
{
    if (sandbox_materials[spawn->material].phase == PHASE_GRAINS)
        return sand_add_loose(&sandbox->sand, (Grain){point, spawn->velocity,
                                                      (uint8_t)spawn->material, spawn->enthalpy});
    Particle particle = sandbox_make_particle(spawn->material, spawn->enthalpy);
    particle.position = point;
    particle.velocity = spawn->velocity;
    return flip_add(&sandbox->flip, particle);
}

void sandbox_finish_conversions(Sandbox *sandbox)
{
    MatterLedger *ledger = &sandbox->ledger;
    carriers_remove_spent(sandbox);
    if (ledger->spawn_count == 0)
        return;
    sandbox_update_obstacles(sandbox); /* a grain that has melted leaves its cell to the liquid */
    for (const Spawn *spawn = ledger->spawns; spawn < ledger->spawns + ledger->spawn_count;
         spawn++) {
        bool is_placed = false;
        for (int i = 1; i <= PLACING_TRIES && !is_placed; i++) {
            const Vec2 offset = vec2_polar(RETRY_SPREAD * i * random_unit(&sandbox->random),
                                           2 * PI_F * random_unit(&sandbox->random));
            is_placed = try_place(sandbox, spawn, vec2_add(spawn->position, offset));
        }
        if (!is_placed)
            sandbox_return_spawn(sandbox, spawn);
        sandbox_note_material(sandbox, spawn->material);
    }
    ledger->spawn_count = 0;
    sandbox_wake(sandbox);
}

/* Returns where the matter of a carrier can leave it. */
static Vec2 exit_point(const Sandbox *sandbox, const Carrier *carrier)
{
    if (carrier->kind != CARRIER_TEXEL)
        return carrier->position;
    const RigidBody *body = &sandbox->flip.rigid->bodies[carrier->index];
    return vec2_mul_add(carrier->position, rigid_normal(body, carrier->position),
                        MELT_CLEARANCE - minf(rigid_distance(body, carrier->position), 0));
}

void sandbox_change_phase(Sandbox *sandbox, const Carrier *carrier, MaterialId into)
{
    sandbox_spawn(sandbox, into, carrier_mass(carrier), *carrier->enthalpy,
                  exit_point(sandbox, carrier), carrier_velocity(sandbox, carrier));
    carrier_remove(sandbox, carrier);
}

static void convert_in_place(Sandbox *sandbox, const Carrier *carrier, MaterialId into)
{
    *carrier->material = (uint8_t)into;
    sandbox_note_material(sandbox, into);
    if (carrier->kind == CARRIER_TEXEL) {
        sandbox_mark_body_damaged(sandbox, carrier->index);
        sandbox->flip.rigid->bodies[carrier->index].material_bits |= material_bit((int)into);
    }
}

/* The energy of a reaction comes from the surroundings, or goes to them. */
void sandbox_convert(Sandbox *sandbox, const Carrier *carrier, MaterialId into, float temperature)
{
    const MaterialId from = *carrier->material;
    const bool is_in_place = sandbox_materials[into].phase == sandbox_materials[from].phase &&
                             carrier->kind != CARRIER_PARTICLE;
    if (carrier->progress)
        *carrier->progress = 0;
    if (into == from)
        return;
    if (carrier->enthalpy) {
        const float mass = carrier_mass(carrier), old = *carrier->enthalpy;
        const float new_mass = is_in_place ? carrier->area * sandbox_materials[into].density : mass;
        const float kept = isnan(temperature) ? material_temperature((int)from, old) : temperature;
        *carrier->enthalpy = material_enthalpy((int)into, kept);
        sandbox_escape(sandbox, mass - new_mass, mass * old - new_mass * *carrier->enthalpy);
    }
    if (is_in_place)
        convert_in_place(sandbox, carrier, into);
    else if (carrier->enthalpy)
        sandbox_change_phase(sandbox, carrier, into);
    else
        carrier_remove(sandbox, carrier);
}
