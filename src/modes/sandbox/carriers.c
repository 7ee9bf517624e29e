/* Finds and removes the sandbox mode's carriers, which carriers.h describes. */
#include "world.h"

void carriers_visit_thin(Sandbox *sandbox, MaterialSet materials, CarrierVisitor *visit,
                         void *context)
{
    const Ropes *ropes = &sandbox->ropes;
    for (int node = 0; node < ropes->nodes.node_count; node++) {
        uint8_t *state = ropes->node_bytes[node];
        if (materials & material_bit(state[ROPE_NODE_MATERIAL]))
            visit(context, &(Carrier){.kind = CARRIER_ROPE_NODE,
                                      .material = &state[ROPE_NODE_MATERIAL],
                                      .progress = &state[ROPE_NODE_BURN_PROGRESS],
                                      .position = ropes_node_position(ropes, node),
                                      .area = 1});
    }
    Garden *garden = &sandbox->garden;
    for (Plant *plant = garden->plants; plant < garden->plants + garden->count; plant++)
        for (PlantSegment *segment = plant->segments;
             segment < plant->segments + plant->segment_count; segment++)
            if (segment->growth > 0 && materials & material_bit(segment->material))
                visit(context, &(Carrier){.kind = CARRIER_PLANT_SEGMENT,
                                          .material = &segment->material,
                                          .progress = &segment->burn_progress,
                                          .position = vec2_lerp(segment->base, segment->tip,
                                                                random_unit(&sandbox->random)),
                                          .area = 1});
}

Carrier carrier_at(const Sandbox *sandbox, Vec2 point)
{
    const Sand *sand = &sandbox->sand;
    if (!box_contains(sandbox->scene_map.world, point))
        return (Carrier){0};
    const int cell = (int)sandbox_cell_index(sandbox, point);
    const SolidId solid = sand->solid_ids[cell];
    if (solid != SOLID_NONE && solid != SOLID_WALL) {
        const RigidBody *body = &sandbox->flip.rigid->bodies[solid - 1];
        Texel *texel = body->present ? rigid_texel_at(body, point) : NULL;
        if (texel && texel->material)
            return texel_carrier(solid - 1, texel, point);
    }
    if (sand->resting_grain_kinds[cell])
        return resting_grain_carrier(sand, cell % sand->size.w, cell / sand->size.w);
    const int particle = sandbox->thermal.particle_indices[cell] - 1;
    return particle >= 0 && sandbox->flip.particles[particle].kind
               ? particle_carrier(&sandbox->flip, particle)
               : (Carrier){0};
}

Vec2 carrier_velocity(const Sandbox *sandbox, const Carrier *carrier)
{
    switch (carrier->kind) {
    case CARRIER_TEXEL:
        return rigid_velocity_at(&sandbox->flip.rigid->bodies[carrier->index], carrier->position);
    case CARRIER_PARTICLE:
        return sandbox->flip.particles[carrier->index].velocity;
    case CARRIER_LOOSE_GRAIN:
        return sandbox->sand.loose_grains[carrier->index].velocity;
    default:
        return vec2(0, 0);
    }
}

void carrier_remove(Sandbox *sandbox, const Carrier *carrier)
{
    Sand *sand = &sandbox->sand;
    if (carrier->kind == CARRIER_RESTING_GRAIN)
        sand_remove_resting(sand, carrier->index % sand->size.w, carrier->index / sand->size.w);
    if (carrier->kind == CARRIER_TEXEL) {
        sandbox_mark_body_damaged(sandbox, carrier->index);
        sandbox->needs_reshape[carrier->index] = true;
    }
    *carrier->material = MATERIAL_NONE;
    sandbox->has_spent_carriers = true;
    sandbox_wake(sandbox);
}

void carriers_remove_spent(Sandbox *sandbox)
{
    Flip *flip = &sandbox->flip;
    Sand *sand = &sandbox->sand;
    Ropes *ropes = &sandbox->ropes;
    if (!sandbox->has_spent_carriers)
        return;
    sandbox->has_spent_carriers = false;
    for (int i = flip->particle_count - 1; i >= 0; i--)
        if (flip->particles[i].kind == MATERIAL_NONE)
            flip->particles[i] = flip->particles[--flip->particle_count];
    for (int i = sand->loose_count - 1; i >= 0; i--)
        if (sand->loose_grains[i].kind == MATERIAL_NONE)
            sand_remove_loose(sand, i);
    bool is_rope_cut = false;
    for (int node = 0; node < ropes->nodes.node_count; node++)
        is_rope_cut |= ropes->node_bytes[node][ROPE_NODE_MATERIAL] == MATERIAL_NONE;
    if (is_rope_cut)
        ropes_remove_destroyed_nodes(ropes, flip->rigid);
}
