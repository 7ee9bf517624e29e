/* Changes to the sandbox mode's rigid bodies: replacing, carving, splitting and removing them.
 * Lengths are in cells. A texel is one sample of a raster, and is half a cell wide.
 *
 * A parameter `body` is an index into the rigid solver. A rigid body's user_id is the id of its
 * entry in the design, and all the rigid bodies of one entry are its pieces. Debris has
 * NO_ENTRY_ID. An entry is damaged if the world no longer matches it, as after a fire or a
 * blast. */
#include "world.h"

/* Every change to the set of rigid bodies goes between this and end_body_change, because it may
 * destroy the joints of the user, the ropes and the grab tool. */
static void begin_body_change(Sandbox *sandbox)
{
    sandbox_store_joint_positions(sandbox);
    ropes_remove_joints(&sandbox->ropes, sandbox->flip.rigid);
}

static void end_body_change(Sandbox *sandbox)
{
    Grab *grab = &sandbox->grab;
    if (grab->joint != RIGID_NONE && sandbox->flip.rigid->joints[grab->joint].kind == JOINT_NONE)
        grab->joint = RIGID_NONE;
    sandbox_release_detached_joints(sandbox);
}

/* If the anchor given by *body and *anchor is on `old_body`, moves it to the nearest piece of an
 * entry, without changing its place in the world. */
static void move_anchor(const Sandbox *sandbox, int old_body, int entry_id, int *body, Vec2 *anchor)
{
    if (*body != old_body)
        return;
    const RigidBody *bodies = sandbox->flip.rigid->bodies;
    const Vec2 point = rigid_local_to_tank(&bodies[old_body], *anchor);
    *body = sandbox_nearest_piece(sandbox, entry_id, point, INFINITY, RIGID_NONE);
    *anchor = rigid_tank_to_local(&bodies[*body], point);
}

static void move_anchors(Sandbox *sandbox, int old_body, int entry_id)
{
    Ropes *ropes = &sandbox->ropes;
    for (Joint *joint = sandbox->flip.rigid->joints;
         joint < sandbox->flip.rigid->joints + sandbox->flip.rigid->joint_slots; joint++)
        for (int end = 0; end < joint->anchor_count; end++)
            move_anchor(sandbox, old_body, entry_id, &joint->bodies[end], &joint->anchors[end]);
    for (Rope *rope = ropes->items; rope < ropes->items + ropes->count; rope++)
        for (RopeEnd *end = rope->ends; end < rope->ends + 2; end++)
            move_anchor(sandbox, old_body, entry_id, &end->body, &end->anchor);
}

static void clear_body_records(Sandbox *sandbox, int body)
{
    sandbox->needs_reshape[body] = false;
    sandbox->body_matter[body] = (BodyMatter){0};
    sandbox->body_damage.undamaged_areas[body] = 0;
    sandbox->selection.has_world_only_body[body] = false;
    if (sandbox->last_grabbed_body == body)
        sandbox->last_grabbed_body = RIGID_NONE;
}

/* Warns if a limit has left bodies out since over_limit_count was `old_dropped_count`. The bodies'
 * rasters may together cover RIGID_TEXEL_POOL_IN_TANKS times the tank's area. */
void sandbox_warn_if_bodies_dropped(Sandbox *sandbox, int old_dropped_count)
{
    _Static_assert(RIGID_MAX_BODIES == 512 && RIGID_TEXEL_POOL_IN_TANKS == 3,
                   "the warning gives these limits");
    if (sandbox->flip.rigid->over_limit_count > old_dropped_count)
        warnings_add(sandbox->warnings,
                     "512 bodies, or three screens of them, is the limit, so more are left out");
}

bool sandbox_replace_bodies(Sandbox *sandbox, const BodyReplacement *replacement, int entry_id)
{
    /* The new pieces have NEW_BODY_ID until the old bodies, which may have `entry_id`, go. */
    Rigid *rigid = sandbox->flip.rigid;
    if (rigid_add_in_frame(rigid, replacement->frame, NEW_BODY_ID, replacement->bounds,
                           replacement->shape, replacement->context) == RIGID_NONE)
        return false;
    begin_body_change(sandbox);
    for (int i = 0; i < replacement->old_count; i++) {
        move_anchors(sandbox, replacement->old_bodies[i], NEW_BODY_ID);
        rigid_remove(rigid, replacement->old_bodies[i]);
        clear_body_records(sandbox, replacement->old_bodies[i]);
    }
    for (int i = 0; i < RIGID_MAX_BODIES; i++)
        if (rigid->bodies[i].user_id == NEW_BODY_ID)
            rigid->bodies[i].user_id = entry_id;
    end_body_change(sandbox);
    return true;
}

MatterAmount sandbox_body_amount(const Sandbox *sandbox, int body)
{
    const RigidBody *rigid_body = &sandbox->flip.rigid->bodies[body];
    MatterTotals sum = {0};
    for (int i = 0; i < rigid_body->raster_size.w * rigid_body->raster_size.h; i++) {
        const Texel *texel = &rigid_body->texels[i];
        const double mass = TEXEL_AREA * sandbox_materials[texel->material].density;
        sum.mass += mass;
        sum.energy += mass * texel->user_value;
    }
    return (MatterAmount){(float)sum.mass, (float)sum.energy};
}

/* Turns an entry's pieces into debris. */
void sandbox_unlink_pieces(Sandbox *sandbox, int entry_id)
{
    for (int i = 0; i < RIGID_MAX_BODIES; i++)
        if (sandbox->flip.rigid->bodies[i].user_id == entry_id)
            sandbox->flip.rigid->bodies[i].user_id = NO_ENTRY_ID;
}

bool sandbox_is_entry_damaged(const Sandbox *sandbox, int entry_id)
{
    for (int i = 0; i < sandbox->body_damage.count; i++)
        if (sandbox->body_damage.entry_ids[i] == entry_id)
            return true;
    return false;
}

void sandbox_mark_entry_damaged(Sandbox *sandbox, int entry_id)
{
    BodyDamage *damage = &sandbox->body_damage;
    if (sandbox_is_entry_damaged(sandbox, entry_id) || !design_find_body(sandbox->design, entry_id))
        return;
    /* The list has space for all of the design's bodies. If it is full, some of its ids must have
     * left the design, so those are dropped. */
    for (int i = damage->count - 1; i >= 0 && damage->count == DESIGN_MAX_BODIES; i--)
        if (!design_find_body(sandbox->design, damage->entry_ids[i]))
            damage->entry_ids[i] = damage->entry_ids[--damage->count];
    damage->entry_ids[damage->count++] = entry_id;
}

/* The first call notes the body's area, so that mark_debris can tell how much of it is left. */
void sandbox_mark_body_damaged(Sandbox *sandbox, int body)
{
    if (sandbox->body_damage.undamaged_areas[body] > 0)
        return;
    sandbox->body_damage.undamaged_areas[body] = sandbox->flip.rigid->bodies[body].area;
    sandbox_mark_entry_damaged(sandbox, sandbox->flip.rigid->bodies[body].user_id);
}

static void escape_texel(Sandbox *sandbox, Texel *texel)
{
    const float mass = TEXEL_AREA * sandbox_materials[texel->material].density;
    sandbox_escape(sandbox, mass, mass * texel->user_value);
    texel->material = MATERIAL_NONE;
}

/* Clears the texels within `bounds` that pass the test, and returns whether there were any. */
static bool carve_body(Sandbox *sandbox, const RigidBody *body, Box bounds, CarveTest *test,
                       const void *context)
{
    bool carved = false;
    for (int y = 0; y < body->raster_size.h; y++) {
        for (int x = 0; x < body->raster_size.w; x++) {
            Texel *texel = &body->texels[y * body->raster_size.w + x];
            if (!texel->material)
                continue;
            const Vec2 point = rigid_local_to_tank(body, rigid_texel_centre(body, x, y));
            if (box_contains(bounds, point) && test(context, point, texel->material)) {
                escape_texel(sandbox, texel);
                carved = true;
            }
        }
    }
    return carved;
}

/* Clears the bodies' texels within `bounds` that pass the test. Lists the bodies that lost any in
 * `carved`, and returns how many there are. */
int sandbox_carve_bodies(Sandbox *sandbox, Box bounds, CarveTest *test, const void *context,
                         int carved[RIGID_MAX_BODIES])
{
    int count = 0;
    for (int i = 0; i < RIGID_MAX_BODIES; i++) {
        const RigidBody *body = &sandbox->flip.rigid->bodies[i];
        if (body->present && box_overlaps(body->bounds, bounds) &&
            carve_body(sandbox, body, bounds, test, context)) {
            sandbox->needs_reshape[i] = true;
            carved[count++] = i;
        }
    }
    return count;
}

void sandbox_carve_as_damage(Sandbox *sandbox, Box bounds, CarveTest *test, const void *context)
{
    int carved[RIGID_MAX_BODIES];
    for (int i = sandbox_carve_bodies(sandbox, bounds, test, context, carved) - 1; i >= 0; i--)
        sandbox_mark_body_damaged(sandbox, carved[i]);
}

/* Call this after reshaping a body. What has broken off a damaged body becomes debris, and so does
 * the body itself once less than half of it is left. Edits to debris do not reach the design. */
static void mark_debris(Sandbox *sandbox, int body, const bool was_present[RIGID_MAX_BODIES])
{
    RigidBody *bodies = sandbox->flip.rigid->bodies;
    const float original_area = sandbox->body_damage.undamaged_areas[body];
    const bool is_damaged = original_area > 0;
    for (int i = 0; i < RIGID_MAX_BODIES && is_damaged; i++) {
        const bool is_debris = i == body ? bodies[i].area < original_area / 2 : !was_present[i];
        if (is_debris)
            bodies[i].user_id = NO_ENTRY_ID;
    }
}

/* A piece too small to be a body becomes frozen particles if it could melt, and else dust. */
static void release_crumb(void *context, Texel *texel, Vec2 point)
{
    Sandbox *sandbox = context;
    const Material *material = &sandbox_materials[texel->material];
    if (material->hot.into == MATERIAL_NONE) {
        escape_texel(sandbox, texel);
        return;
    }
    sandbox_queue_spawn(sandbox, texel->material, TEXEL_AREA * material->density, texel->user_value,
                        point, vec2(0, 0));
    texel->material = MATERIAL_NONE;
}

/* Updates a carved body's surface and mass, and splits it if it has come apart. Carving itself only
 * clears texels. */
void sandbox_reshape_if_carved(Sandbox *sandbox, int body)
{
    Rigid *rigid = sandbox->flip.rigid;
    if (!sandbox->needs_reshape[body])
        return;
    sandbox->needs_reshape[body] = false;
    bool was_present[RIGID_MAX_BODIES];
    for (int i = 0; i < RIGID_MAX_BODIES; i++)
        was_present[i] = rigid->bodies[i].present;
    const int entry_id = rigid->bodies[body].user_id;
    begin_body_change(sandbox);
    if (sandbox->body_damage.undamaged_areas[body] > 0)
        rigid_visit_crumbs(rigid, body, release_crumb, sandbox);
    const int piece_count = rigid_update_shape(rigid, body);
    sandbox_retie_ropes(sandbox, body, entry_id);
    mark_debris(sandbox, body, was_present);
    if (piece_count == 0)
        clear_body_records(sandbox, body);
    end_body_change(sandbox);
}

void sandbox_reshape_carved_bodies(Sandbox *sandbox)
{
    for (int i = 0; i < sandbox->flip.rigid->body_slots; i++)
        sandbox_reshape_if_carved(sandbox, i);
}

void sandbox_remove_body(Sandbox *sandbox, int body)
{
    enum { UNUSED_ID = -2 }; /* no body has this id, so the removed body's ropes come loose */
    begin_body_change(sandbox);
    rigid_remove(sandbox->flip.rigid, body);
    clear_body_records(sandbox, body);
    sandbox_retie_ropes(sandbox, body, UNUSED_ID);
    end_body_change(sandbox);
}

/* Tools only note what they have changed: walls, carved bodies, and cells to pour into. This does
 * the slow work of passing all that on to the solvers. */
void sandbox_sync_solvers(void *state)
{
    Sandbox *sandbox = state;
    if (sandbox->scene_map.changed)
        sandbox_update_walls(sandbox);
    sandbox_reshape_carved_bodies(sandbox);
    sandbox_rasterize_solids(sandbox);
    sandbox_update_obstacles(sandbox);
    if (sandbox->pending_edit.has_matter_to_pour) {
        flip_update_grids(&sandbox->flip);
        sandbox_pour_marked_cells(sandbox, vec2(0, 0));
        sandbox_update_obstacles(sandbox);
    }
    flip_update_grids(&sandbox->flip);
    sandbox_wake(sandbox);
    sandbox_wake_heat(sandbox);
}
