/* Captures the sandbox mode's world, for the key S: writes its present state into the design, so
 * that the scene starts from there. Each body, joint and rope has an entry in the design. A body
 * that is still as it was drawn keeps its shape and only gets a new pose. A shape is traced from
 * the world only if fire, heat or a blast has damaged the body, or if the body is debris with no
 * entry. The user_id of a body or a rope in the world is the id of its entry. */
#include "edit.h"

static const float MIN_VISIBLE_DISPLACEMENT = 1.5f; /* cells */
/* Liquid or sand has visibly moved once this fraction of it has left its fills. */
static const float MIN_MOVED_FRACTION = 0.1f;

/* Gives each body an entry of its own, with its present pose. Carved bodies are those that have
 * lost material since their shapes were last updated. An entry whose body is now in several pieces
 * is split into one entry for each piece. */
static void capture_bodies(Sandbox *sandbox)
{
    Design *design = sandbox->design;
    const RigidBody *bodies = sandbox->flip.rigid->bodies;
    sandbox_reshape_carved_bodies(sandbox);
    for (int i = design->body_count - 1; i >= 0; i--) {
        const int id = design->bodies[i].id;
        if (sandbox_is_entry_damaged(sandbox, id))
            sandbox_split_damaged_entry(sandbox, id);
        else
            sandbox_split_entry(sandbox, id);
    }
    for (int i = 0; i < sandbox->flip.rigid->body_slots; i++) {
        if (bodies[i].present && bodies[i].user_id == NO_ENTRY_ID)
            sandbox_add_entry_for_debris(sandbox, i);
        DesignBody *entry = bodies[i].present ? design_find_body(design, bodies[i].user_id) : NULL;
        if (!entry)
            continue;
        entry->pose = design_round_pose(design, sandbox_design_pose_of(sandbox, &bodies[i]));
        entry->is_fixed |= bodies[i].is_fixed;
    }
}

/* Plumbing means the taps and drains. Joints that no longer exist lose their entries. */
static void capture_joints_and_plumbing(Sandbox *sandbox)
{
    Design *design = sandbox->design;
    for (int i = design->joint_count - 1; i >= 0; i--)
        if (!sandbox_find_joint(sandbox, design->joints[i].id))
            design_remove_joint(design, design->joints[i].id);
    for (int i = 0; i < sandbox->joint_count; i++)
        sandbox_record_joint(sandbox, &sandbox->joints[i]);
    for (int i = 0; i < sandbox->plumbing.count; i++)
        plumbing_write_to_design(&sandbox->plumbing, &sandbox->plumbing.items[i]);
}

/* Replaces the ropes' entries with one for each piece that ropes have been cut or burnt into. */
static void capture_ropes(Sandbox *sandbox)
{
    Design *design = sandbox->design;
    const Ropes *ropes = &sandbox->ropes;
    design->rope_count = 0;
    for (const Rope *rope = ropes->items; rope < ropes->items + ropes->count; rope++) {
        /* The first piece keeps the rope's id, and design_add_rope gives the others new ones. */
        const bool id_is_taken = design_find_rope(design, rope->user_id) != NULL;
        DesignRope entry = {.id = id_is_taken ? NO_ENTRY_ID : rope->user_id};
        sandbox_copy_rope_to_entry(sandbox, rope, &entry);
        design_add_rope(design, entry);
    }
}

void sandbox_capture_design(void *state)
{
    Sandbox *sandbox = state;
    if (sandbox->run_state.ticks == 0)
        return;
    /* omits_design_entries says that a body, joint or rope was left out when the world was built.
     * Capturing the world drops its entry, so the user is told that `u` (undo) brings it back. */
    if (sandbox->omits_design_entries)
        warnings_add(sandbox->warnings, "S deleted what could not be built; u brings it back");
    capture_bodies(sandbox);
    capture_joints_and_plumbing(sandbox);
    capture_ropes(sandbox);
    /* The fills of each loose material are replaced by what the world's cells now hold. */
    for (MaterialId material = 0; material < MATERIAL_COUNT; material++) {
        const LooseMatter matter = sandbox_loose_matter_of(sandbox, material);
        if (sandbox_materials[material].design_material.is_loose_matter)
            fills_replace(&matter, sandbox_amount_per_cell(sandbox, material));
    }
}

/* Whether a rope has lost nodes, or has left the box round its designed path by a clear margin. */
static bool rope_has_moved(const Sandbox *sandbox, const Rope *rope)
{
    const Design *design = sandbox->design;
    const DesignRope *entry = design_find_rope(design, rope->user_id);
    if (!entry || rope->node_count != sandbox_designed_node_count(sandbox, entry))
        return true;
    const Box start =
        box_expand(design_shape_bounds(design, entry->path), 2 * MIN_VISIBLE_DISPLACEMENT);
    for (int node = rope->first_node; node < rope->first_node + rope->node_count; node++)
        if (!box_contains(start,
                          design_from_world(design, ropes_node_position(&sandbox->ropes, node))))
            return true;
    return false;
}

/* Whether the world differs visibly from the start that the design describes. */
bool sandbox_has_moved(const void *state)
{
    const Sandbox *sandbox = state;
    if (sandbox->run_state.ticks == 0)
        return false;
    bool moved = sandbox->body_damage.count > 0 ||
                 sandbox->ropes.count < sandbox->design->rope_count ||
                 sandbox->joint_count < sandbox->design->joint_count;
    for (int i = 0; i < sandbox->flip.rigid->body_slots; i++) {
        const RigidBody *body = &sandbox->flip.rigid->bodies[i];
        moved |=
            body->present && sandbox_distance_from_start(sandbox, body) > MIN_VISIBLE_DISPLACEMENT;
    }
    for (int i = 0; i < sandbox->ropes.count; i++)
        moved |= rope_has_moved(sandbox, &sandbox->ropes.items[i]);
    moved |= plumbing_has_moved(&sandbox->plumbing, MIN_VISIBLE_DISPLACEMENT);
    for (MaterialId material = 0; material < MATERIAL_COUNT && !moved; material++) {
        const LooseMatter matter = {.design = sandbox->design,
                                    .material = (int)material,
                                    .world = sandbox->scene_map.world,
                                    .size = sandbox->sand.size};
        moved = sandbox_materials[material].design_material.is_loose_matter &&
                fills_displaced_fraction(&matter, sandbox_amount_per_cell(sandbox, material)) >
                    MIN_MOVED_FRACTION;
    }
    return moved;
}
