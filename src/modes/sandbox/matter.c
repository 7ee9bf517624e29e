/* Runs the sandbox mode's heat, reactions and plants, once in every few ticks. Each part runs only
 * while the world has something for it to do. */
#include "world.h"

/* Recomputing a body's shape is slow, so it is done for each body only once in so many updates. */
enum { UPDATES_PER_RESHAPE = 4, UPDATES_PER_SOLIDIFYING = 5 };

static void find_material_sets(MaterialSets *sets)
{
    for (int id = 0; id < MATERIAL_COUNT; id++) {
        const Material *material = &sandbox_materials[id];
        const MaterialSet bit = material_bit(id);
        sets->catching_air |= material->catches_air ? bit : 0;
        sets->shattering |= material->shatters ? bit : 0;
        sets->fuelling_wicks |= material->fuels_wick ? bit : 0;
        sets->seeds |= material->sprouts_into ? bit : 0;
        sets->burning |= material->emitted_heat > 0 ? bit : 0;
        sets->fittings |= material_is_fitting(id) ? bit : 0;
    }
}

void sandbox_allocate_matter(Sandbox *sandbox, Arena *arena, Size size)
{
    Thermal *thermal = &sandbox->thermal;
    const int cells = size.w * size.h;
    Grid *const grids[] = {&thermal->area,   &thermal->surface_conductance, &thermal->hot_matter,
                           &thermal->is_air, &sandbox->garden.moisture,     &sandbox->wind};
    for (int i = 0; i < COUNT(grids); i++)
        *grids[i] = grid_create(arena, size);
    thermal->conduction = conduction_create(arena, size);
    thermal->particle_indices = ARENA_NEW(arena, int, cells);
    thermal->surface_cells = ARENA_NEW(arena, int, cells);
}

static RigidMaterial rigid_material(const Sandbox *sandbox, float density, Mechanics mechanics)
{
    return (RigidMaterial){.density = density,
                           .friction = mechanics.friction,
                           .restitution = mechanics.restitution,
                           .compliance = mechanics.compliance,
                           .strength = mechanics.strength * powf(sandbox->cells_per_height, 2),
                           .seals = mechanics.seals};
}

void sandbox_init_matter(Sandbox *sandbox)
{
    Rigid *rigid = sandbox->flip.rigid;
    for (int id = MATERIAL_NONE + 1; id < MATERIAL_COUNT; id++) {
        const Material *material = &sandbox_materials[id];
        GrainKind *grain = &sandbox->sand.kinds[id];
        if (material->mechanics.compliance > 0)
            rigid->materials[id] = rigid_material(sandbox, material->density, material->mechanics);
        sandbox->flip.kind_densities[id] = material->density;
        *grain = (GrainKind){.density = material->density,
                             .air_drag = maxf(material->air_drag, grain->air_drag),
                             .drift_speed = material->drift_speed,
                             .packs = material->packs};
    }
    rigid->wall_material = rigid_material(sandbox, /* density */ 0, sandbox_wall_mechanics);
    rigid->grain_material = rigid->materials[MATERIAL_SAND];
    sandbox->flip.main_kind = MATERIAL_WATER;
    sandbox->sand.wind = sandbox->wind;
    find_material_sets(&sandbox->material_sets);
    sandbox_index_reactions(&sandbox->reactions);
    sandbox_update_atmosphere(sandbox);
}

bool sandbox_is_matter_changing(const Sandbox *sandbox)
{
    return sandbox_is_heat_flowing(sandbox) || sandbox->garden.count > 0 ||
           sandbox->garden.is_changing;
}

static void update_heat_and_reactions(Sandbox *sandbox, float dt)
{
    /* While things move, they may bring together what differs in temperature or would react. */
    const bool may_meet = !sandbox->run_state.sleep.is_asleep &&
                          (sandbox->thermal.is_uneven || sandbox_can_react_on_contact(sandbox));
    if (sandbox->reaction_fields.has_flame)
        sandbox_wake_heat(sandbox);
    if (!sandbox_is_heat_flowing(sandbox) && !may_meet)
        return;
    sandbox_update_temperatures(sandbox, dt);
    if (sandbox_update_reaction_fields(sandbox))
        sandbox_run_reactions(sandbox, dt);
    sandbox_run_contact_reactions(sandbox, dt);
    if (sandbox_is_heat_flowing(sandbox))
        sandbox_update_pockets(sandbox, dt);
}

void sandbox_step_matter(Sandbox *sandbox)
{
    if (sandbox->run_state.ticks % TICKS_PER_MATTER_UPDATE != 0)
        return;
    const long long update = sandbox->run_state.ticks / TICKS_PER_MATTER_UPDATE;
    const float dt = (float)(TICKS_PER_MATTER_UPDATE * SANDBOX_TICK_SECONDS);
    sandbox_update_flame_field(sandbox);
    update_heat_and_reactions(sandbox, dt);
    sandbox_update_candles(sandbox, dt);
    if (update % (int)roundf(SOIL_UPDATE_SECONDS / dt) == 0)
        sandbox_update_seeds(sandbox);
    sandbox_update_plants(sandbox, dt);
    sandbox_update_envelopes(sandbox, dt);
    sandbox_burst_vessels(sandbox);
    for (int body = (int)(update % UPDATES_PER_RESHAPE); body < sandbox->flip.rigid->body_slots;
         body += UPDATES_PER_RESHAPE)
        sandbox_reshape_if_carved(sandbox, body);
    sandbox_finish_conversions(sandbox);
    if (update % UPDATES_PER_SOLIDIFYING == 0 && sandbox_is_heat_flowing(sandbox))
        sandbox_solidify(sandbox);
}
