/* Carries the sandbox mode's running world over a resize of the window, from the old state to a new
 * one. This happens only if the user has made no edits, since an edited world keeps its size. The
 * cells keep their size, so everything just shifts sideways with the stage, which stays centred.
 * Where the world has grown, the liquid and sand at its old sides are continued.
 *
 * Lengths are in cells, and `new_indices` maps each rigid body's old index to its new one, or to
 * RIGID_NONE. A body's shape is a grid of texels, each with a material and a signed distance to the
 * surface. Its user_id is the id of its entry in the design, which a resize does not change. */
#include "world.h"

/* The new state starts with the scene's bodies and loose matter. This empties it, to make way for
 * the old world's contents. */
static void clear_world(Sandbox *sandbox)
{
    Sand *sand = &sandbox->sand;
    for (int i = 0; i < RIGID_MAX_BODIES; i++)
        if (sandbox->flip.rigid->bodies[i].present)
            sandbox_remove_body(sandbox, i);
    sandbox->joint_count = sandbox->plumbing.count = 0;
    sandbox->flip.particle_count = sand->loose_count = 0;
    for (int cell = 0; cell < sand->size.w * sand->size.h; cell++)
        sand_remove_resting(sand, cell % sand->size.w, cell / sand->size.w);
}

/* A RigidShape callback that copies the texels of the body in `context`. */
static Texel sample_old_body(const void *context, Vec2 local)
{
    const Texel outside = {.signed_distance = 1};
    const Texel *texel = rigid_texel_at(context, rigid_local_to_tank(context, local));
    return texel ? *texel : outside;
}

/* Returns the body's new index, or RIGID_NONE. A body that would stick out of a smaller world is
 * pushed in. */
static int transfer_body(Sandbox *sandbox, const RigidBody *body, Vec2 shift)
{
    const Vec2 world_size = sandbox->scene_map.world.hi;
    const Box box = body->bounds;
    shift = vec2(maxf(minf(shift.x, ceilf(world_size.x - box.hi.x)), floorf(-box.lo.x)),
                 maxf(minf(0, ceilf(world_size.y - box.hi.y)), floorf(-box.lo.y)));
    /* The pose of the local frame's origin. body->pose has the centre of mass instead. */
    const RigidPose frame = {vec2_add(rigid_local_to_tank(body, vec2(0, 0)), shift),
                             body->pose.rotation};
    const int index = rigid_add_in_frame(sandbox->flip.rigid, frame, body->user_id,
                                         rigid_local_bounds(body), sample_old_body, body);
    if (index != RIGID_NONE) {
        sandbox->flip.rigid->bodies[index].velocity = body->velocity;
        sandbox->flip.rigid->bodies[index].strength_factor = body->strength_factor;
        sandbox->flip.rigid->bodies[index].is_fixed = body->is_fixed;
    }
    return index;
}

/* ROPE_UNTIED frees an end whose body was left out. An end that is not on a body stays as it is. */
static void transfer_ropes(Sandbox *sandbox, const Ropes *old, const int *new_indices, Vec2 shift)
{
    Ropes *ropes = &sandbox->ropes;
    ropes_copy(ropes, old, shift);
    for (Rope *rope = ropes->items; rope < ropes->items + ropes->count; rope++) {
        for (int end = 0; end < 2; end++) {
            const int old_body = rope->ends[end].body;
            const int new_body = !sandbox_is_body_index(old_body)      ? old_body
                                 : new_indices[old_body] == RIGID_NONE ? ROPE_UNTIED
                                                                       : new_indices[old_body];
            ropes_tie(ropes, rope, end, sandbox->flip.rigid, new_body);
        }
    }
}

/* A body may have been pushed in from the side, so each end on a body keeps its place on that body.
 * A revolute joint to the background moves with its body. */
static void transfer_joint(Sandbox *sandbox, const Sandbox *old, const PlacedJoint *joint,
                           const int *new_indices, Vec2 shift)
{
    JointEnds ends;
    for (int end = 0; end < 2; end++) {
        const int old_body = sandbox_joint_body(old, joint, end);
        const int body = ends.bodies[end] =
            old_body == RIGID_NONE ? old_body : new_indices[old_body];
        if (old_body != RIGID_NONE && body == RIGID_NONE)
            return;
        if (body != RIGID_NONE)
            ends.points[end] =
                rigid_local_to_tank(&sandbox->flip.rigid->bodies[body],
                                    old->flip.rigid->joints[joint->index].anchors[end]);
        else if (end == 1 && design_joint_is_revolute(joint->kind))
            ends.points[end] = ends.points[0];
        else
            ends.points[end] = vec2_add(sandbox_joint_end(old, joint, end), shift);
    }
    sandbox_add_joint(sandbox, *joint, &ends);
}

/* The plumbing is the taps and drains. */
static void transfer_joints_and_plumbing(Sandbox *sandbox, const Sandbox *old,
                                         const int *new_indices, Vec2 shift)
{
    for (int i = 0; i < old->joint_count; i++)
        transfer_joint(sandbox, old, &old->joints[i], new_indices, shift);
    for (int i = 0; i < old->plumbing.count; i++) {
        TapOrDrain item = old->plumbing.items[i];
        item.position = vec2_add(item.position, shift);
        plumbing_add(&sandbox->plumbing, item);
    }
}

/* The old world's first and last columns are repeated across any new margin. */
static void transfer_sand(Sand *sand, const Sand *old, int shift)
{
    for (int y = 0; y < min_int(sand->size.h, old->size.h); y++) {
        for (int x = 0; x < sand->size.w; x++) {
            Grain grain = sand_resting_grain(old, clamp_int(x - shift, 0, old->size.w - 1), y);
            grain.position = sandbox_cell_centre(x, y);
            if (grain.kind && !sand_add_resting(sand, x, y, grain))
                sand_add_loose(sand, grain);
        }
    }
    for (const Grain *grain = old->loose_grains; grain < old->loose_grains + old->loose_count;
         grain++)
        sand_add_loose(sand, (Grain){vec2(grain->position.x + shift, grain->position.y),
                                     grain->velocity, grain->kind, grain->user_value});
}

/* Each particle is also mirrored in both old side walls, which fills a new margin up to the old
 * world's width. flip_add refuses the copies that fall outside the world. */
static void transfer_liquid(Flip *flip, const Flip *old, int shift)
{
    for (int i = 0; i < old->particle_count; i++) {
        Particle particle = old->particles[i];
        const float x = particle.position.x, copies_x[] = {x, -x, 2 * old->size.w - x};
        for (int copy = 0; copy < COUNT(copies_x); copy++) {
            particle.position.x = copies_x[copy] + shift;
            flip_add(flip, particle);
        }
    }
}

static void transfer_grid(Grid to, Grid from, int shift)
{
    for (int y = 0; y < min_int(to.h, from.h); y++)
        for (int x = max_int(shift, 0); x < min_int(to.w, from.w + shift); x++)
            grid_row(to, y)[x] = grid_row(from, y)[x - shift];
}

static void transfer_air(Sandbox *sandbox, const Sandbox *old, int shift)
{
    for (int gas = 0; gas < SANDBOX_GAS_COUNT; gas++)
        transfer_grid(sandbox->air.scalars[gas].value, old->air.scalars[gas].value, shift);
    transfer_grid(sandbox->air.u, old->air.u, shift);
    transfer_grid(sandbox->air.v, old->air.v, shift);
    /* The reaction fields' emitted_ grids hold what burning matter has given off for the next
     * update. */
    transfer_grid(sandbox->reaction_fields.emitted_heat, old->reaction_fields.emitted_heat, shift);
    transfer_grid(sandbox->reaction_fields.emitted_vapour, old->reaction_fields.emitted_vapour,
                  shift);
    sandbox->air.nan_reset_count = old->air.nan_reset_count;
    sandbox->combustion = old->combustion;
    sandbox->has_gas = old->has_gas;
    sandbox->reaction_fields.has_flame = old->reaction_fields.has_flame;
}

/* Trapped gas is not carried over, and starts again at the pressure outside. */
static void transfer_matter(Sandbox *sandbox, const Sandbox *old, const int *new_indices,
                            Vec2 shift)
{
    Garden *garden = &sandbox->garden;
    sandbox->thermal.materials = old->thermal.materials;
    sandbox->ledger = old->ledger;
    sandbox->ledger.spawn_count = 0;
    for (int i = 0; i < RIGID_MAX_BODIES; i++)
        if (new_indices[i] != RIGID_NONE)
            sandbox->body_matter[new_indices[i]] = old->body_matter[i];
    transfer_grid(garden->moisture, old->garden.moisture, (int)shift.x);
    for (int i = 0; i < old->garden.count; i++) {
        Plant plant = old->garden.plants[i];
        plant.root = vec2_add(plant.root, shift);
        for (PlantSegment *segment = plant.segments; segment < plant.segments + plant.segment_count;
             segment++) {
            segment->base = vec2_add(segment->base, shift);
            segment->tip = vec2_add(segment->tip, shift);
        }
        if (box_contains(sandbox->scene_map.world, plant.root))
            garden->plants[garden->count++] = plant;
    }
}

void sandbox_transfer_on_resize(void *state, const void *old_state)
{
    Sandbox *sandbox = state;
    const Sandbox *old = old_state;
    const Vec2 shift = {roundf(sandbox->stage.lo.x - old->stage.lo.x), 0};
    clear_world(sandbox);
    sandbox->run_state = old->run_state; /* tick counts, sleep state and other scalars */
    int new_indices[RIGID_MAX_BODIES];
    for (int i = 0; i < RIGID_MAX_BODIES; i++) {
        const RigidBody *body = &old->flip.rigid->bodies[i];
        new_indices[i] = body->present ? transfer_body(sandbox, body, shift) : RIGID_NONE;
        /* A body is damaged if it no longer matches its entry in the design, as after a fire. Its
         * area before the damage is carried over, and so is the list of damaged entries. */
        if (new_indices[i] != RIGID_NONE)
            sandbox->body_damage.undamaged_areas[new_indices[i]] =
                old->body_damage.undamaged_areas[i];
    }
    for (int i = 0; i < old->body_damage.count; i++)
        sandbox_mark_entry_damaged(sandbox, old->body_damage.entry_ids[i]);
    transfer_joints_and_plumbing(sandbox, old, new_indices, shift);
    transfer_ropes(sandbox, &old->ropes, new_indices, shift);
    /* The solvers must know the walls and bodies before sand is added, and the sand before liquid
     * is. */
    sandbox_sync_solvers(sandbox);
    transfer_sand(&sandbox->sand, &old->sand, (int)shift.x);
    sandbox_update_obstacles(sandbox);
    transfer_liquid(&sandbox->flip, &old->flip, (int)shift.x);
    transfer_air(sandbox, old, (int)shift.x);
    transfer_matter(sandbox, old, new_indices, shift);
    /* A charge is a lump of gunpowder that has been ignited. */
    sandbox->explosive_charge_count = old->explosive_charge_count;
    for (int i = 0; i < old->explosive_charge_count; i++) {
        sandbox->explosive_charges[i] = old->explosive_charges[i];
        sandbox->explosive_charges[i].position.x += shift.x;
    }
    flip_update_grids(&sandbox->flip);
}
