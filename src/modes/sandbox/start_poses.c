/* Lets the user build in the sandbox mode while time runs. Each body has an entry in the design,
 * which holds its start pose: where it is when the scene is run again. A new thing has to start as
 * the user saw it, so the bodies that it depends on get their present poses as their start poses.
 * All others keep theirs, so that adding a ramp does not replace a row of dominoes with the fallen
 * heap.
 *
 * A rigid body's user_id is the id of its entry, or NO_ENTRY_ID. A parameter `id` is an entry's
 * too. An entry is damaged if fire, heat or a blast has changed its body. It then starts whole, as
 * it was drawn, and its start pose is never updated. */
#include "edit.h"

#include "slosh/kit/solver_grid.h"

/* A body that is nearer than this to its start pose counts as not having moved. */
static const float MIN_DISPLACEMENT = 0.1f; /* cells */
/* If a start pose moves farther than this, the liquid or sand round the body is stored again. */
static const float LARGE_DISPLACEMENT = 1.5f; /* cells */
static const float PATH_TOLERANCE = 0.03f; /* design units that a rope's stored path may be off */
/* If the amount of a material differs from the design's by more than this fraction, then some of it
 * has been drained, burnt or added since the start. */
static const float AMOUNT_TOLERANCE = 0.05f;

/* The progress of one update of start poses, from begin_update to end_update. */
typedef struct {
    Sandbox *sandbox;
    IdSet updated; /* the entries that have been given their present poses */
    /* The design's fills from this index on have just been poured, round the bodies as they are
     * now, so they need no update. */
    int first_new_fill;
    /* For each material, whether its fills must be replaced because a body in them has moved. */
    bool needs_new_fills[MATERIAL_COUNT];
} PoseUpdate;

/* Returns an upper bound on how far any point of the body has moved, in cells: the move of its
 * centre, plus the chord that its rotation sweeps at its radius. */
float sandbox_distance_from_start(const Sandbox *sandbox, const RigidBody *body)
{
    const DesignBody *entry = design_find_body(sandbox->design, body->user_id);
    if (!entry)
        return 0;
    const RigidPose start = sandbox_pose_to_world(sandbox, entry->pose);
    const Vec2 centre = sandbox_local_to_world(start, body->local_centre_of_mass);
    return vec2_distance(centre, body->pose.position) +
           body->bounding_radius * vec2_distance(start.rotation, body->pose.rotation);
}

/* Returns an anchor, the design's record of where a joint or a rope's end is attached. `point` is
 * in cells. It is in the local frame of the rigid body with the index `body`, or in the world if
 * `body` is RIGID_NONE. The anchor is attached to nothing if `body` is ROPE_UNTIED (a loose end) or
 * has no entry. */
Anchor sandbox_make_anchor(const Sandbox *sandbox, int body, Vec2 point)
{
    const Design *design = sandbox->design;
    if (body == RIGID_NONE)
        return (Anchor){ANCHOR_WORLD, design_round_point(design, design_from_world(design, point))};
    const int id =
        sandbox_is_body_index(body) ? sandbox->flip.rigid->bodies[body].user_id : NO_ENTRY_ID;
    if (id == NO_ENTRY_ID)
        return (Anchor){ANCHOR_FREE};
    return (Anchor){
        id, design_round_point(design, vec2_scale(point, 1 / sandbox_cells_per_unit(sandbox)))};
}

/* Makes a rope's present path, length and ties the ones that it starts with. */
void sandbox_copy_rope_to_entry(Sandbox *sandbox, const Rope *rope, DesignRope *entry)
{
    Design *design = sandbox->design;
    Vec2 nodes[ROPE_MAX_NODES];
    for (int i = 0; i < rope->node_count; i++)
        nodes[i] =
            design_from_world(design, ropes_node_position(&sandbox->ropes, rope->first_node + i));
    entry->path = (DesignShape){SHAPE_FREEHAND};
    design_add_polyline(design, &entry->path, nodes, rope->node_count, PATH_TOLERANCE);
    entry->length = design_round_number((rope->node_count - 1) * ROPE_NODE_SPACING /
                                        sandbox_cells_per_unit(sandbox));
    entry->strength = rope->user_strength;
    entry->plastic_strain = design_round_number(rope->plastic_strain);
    for (int end = 0; end < 2; end++)
        entry->ends[end] =
            sandbox_make_anchor(sandbox, rope->ends[end].body, rope->ends[end].anchor);
}

/* Returns the rope of an entry, or NULL if it has burnt, snapped or was never built. */
static const Rope *intact_rope(const Sandbox *sandbox, const DesignRope *entry)
{
    const Ropes *ropes = &sandbox->ropes;
    for (const Rope *rope = ropes->items; rope < ropes->items + ropes->count; rope++)
        if (rope->user_id == entry->id &&
            rope->node_count == sandbox_designed_node_count(sandbox, entry))
            return rope;
    return NULL;
}

/* Returns the rigid body of an entry, or NULL if the entry is damaged or is not in one piece. */
static const RigidBody *intact_body(const Sandbox *sandbox, int id)
{
    int pieces[RIGID_MAX_BODIES];
    return !sandbox_is_entry_damaged(sandbox, id) && sandbox_find_pieces(sandbox, id, pieces) == 1
               ? &sandbox->flip.rigid->bodies[pieces[0]]
               : NULL;
}

static bool is_joint_intact(const Sandbox *sandbox, const DesignJoint *entry)
{
    for (int i = 0; i < sandbox->joint_count; i++)
        if (sandbox->joints[i].entry_id == entry->id)
            return !sandbox->joints[i].is_broken;
    return false;
}

/* Sets `group` to the entry `id` and all that joints and ropes connect to it, by a breadth-first
 * search. Returns false if any of those bodies, joints or ropes is not intact. */
static bool collect_group(const Sandbox *sandbox, int id, IdSet *group)
{
    const Design *design = sandbox->design;
    *group = (IdSet){.ids = {id}, .count = 1};
    for (int next = 0; next < group->count; next++) {
        if (!intact_body(sandbox, group->ids[next]))
            return false;
        const Anchor *anchor;
        for (int i = 0; (anchor = design_nth_anchor(design, i)); i++) {
            if (anchor->body_id != group->ids[next])
                continue;
            /* Anchors are numbered in pairs: first the joints' two ends, and then the ropes'. */
            const int pair = i / 2;
            const bool is_rope = pair >= design->joint_count;
            const Anchor other_end = *design_nth_anchor(design, i ^ 1);
            /* An overlap holds nothing together, so its bodies may start apart. */
            if (!is_rope && design->joints[pair].kind == DESIGN_OVERLAP)
                continue;
            if (is_rope ? !intact_rope(sandbox, &design->ropes[pair - design->joint_count])
                        : !is_joint_intact(sandbox, &design->joints[pair]))
                return false;
            if (anchor_is_on_body(other_end))
                id_set_add(group, other_end.body_id);
        }
    }
    return true;
}

/* Returns the bounding box of a body at its start pose, in design units. An entry's shape is made
 * of parts, and a PartRaster is a grid of signed distances to them. */
static Box start_bounds(const Sandbox *sandbox, const DesignBody *entry)
{
    return transform_box(entry->pose, part_raster_bounds(sandbox, entry, ALL_PARTS));
}

/* Whether a fill's bounding box overlaps a body's, either where the body starts or where it is
 * now. */
static bool overlaps_fill(const Sandbox *sandbox, const RigidBody *body, const DesignFill *fill)
{
    const Design *design = sandbox->design;
    const Box bounds = design_shape_bounds(design, fill->shape);
    return box_overlaps(bounds, design_box_from_world(design, body->bounds)) ||
           box_overlaps(bounds, start_bounds(sandbox, design_find_body(design, body->user_id)));
}

/* Stores the present poses of the body `id` and of all the bodies and ropes that are connected to
 * it. It does nothing if none of the bodies has moved, or if any member is not intact. */
static void update_group(PoseUpdate *update, int id)
{
    Sandbox *sandbox = update->sandbox;
    Design *design = sandbox->design;
    IdSet group;
    if (id_set_has(&update->updated, id) || !collect_group(sandbox, id, &group))
        return;
    bool moved = false;
    for (int i = 0; i < group.count; i++)
        moved |= sandbox_distance_from_start(sandbox, intact_body(sandbox, group.ids[i])) >
                 MIN_DISPLACEMENT;
    if (!moved)
        return;
    for (DesignRope *rope = design->ropes; rope < design->ropes + design->rope_count; rope++)
        if (id_set_has(&group, rope->ends[0].body_id) || id_set_has(&group, rope->ends[1].body_id))
            sandbox_copy_rope_to_entry(sandbox, intact_rope(sandbox, rope), rope);
    for (int i = 0; i < group.count; i++) {
        const RigidBody *body = intact_body(sandbox, group.ids[i]);
        const bool moved_far = sandbox_distance_from_start(sandbox, body) > LARGE_DISPLACEMENT;
        for (int fill = 0; moved_far && fill < update->first_new_fill; fill++)
            update->needs_new_fills[design->fills[fill].material] |=
                overlaps_fill(sandbox, body, &design->fills[fill]);
        design_find_body(design, body->user_id)->pose =
            design_round_pose(design, sandbox_design_pose_of(sandbox, body));
        id_set_add(&update->updated, body->user_id);
    }
}

typedef float DistanceFunction(const void *context, Vec2 point);

/* Whether a body at its start pose lies partly inside a shape. `distance` gives the signed distance
 * to that shape, in cells. */
static bool starts_inside(const Sandbox *sandbox, const DesignBody *entry,
                          DistanceFunction *distance, const void *context)
{
    const RigidPose frame = sandbox_pose_to_world(sandbox, entry->pose);
    PartRaster raster;
    const bool has_shape = part_raster_create(&raster, sandbox, entry, ALL_PARTS);
    bool overlaps = false;
    for (int y = 0; has_shape && !overlaps && y < raster.distance.h; y++) {
        for (int x = 0; x < raster.distance.w; x++) {
            const Vec2 point =
                sandbox_local_to_world(frame, part_raster_texel_centre(&raster, x, y));
            overlaps |=
                grid_row(raster.distance, y)[x] < 0 && distance(context, point) < -OVERLAP_DEPTH;
        }
    }
    part_raster_free(&raster);
    return overlaps;
}

static float distance_to_body(const void *context, Vec2 point)
{
    return rigid_distance(context, point);
}

/* Whether the body of `entry`, at its start pose, overlaps a different body at its present pose. */
static bool is_in_the_way(const Sandbox *sandbox, const DesignBody *entry, const RigidBody *body)
{
    return entry->id != body->user_id &&
           box_overlaps(start_bounds(sandbox, entry),
                        design_box_from_world(sandbox->design, body->bounds)) &&
           starts_inside(sandbox, entry, distance_to_body, body);
}

static void update_bodies_in_the_way(PoseUpdate *update, const RigidBody *body)
{
    const Design *design = update->sandbox->design;
    for (const DesignBody *entry = design->bodies; entry < design->bodies + design->body_count;
         entry++)
        if (!id_set_has(&update->updated, entry->id) && is_in_the_way(update->sandbox, entry, body))
            update_group(update, entry->id);
}

/* Liquid or sand that is stored again lies round the bodies as they are now, so every body in its
 * old fills has to start where it is now too. */
static void update_bodies_in_loose_matter(PoseUpdate *update)
{
    const Sandbox *sandbox = update->sandbox;
    const Design *design = sandbox->design;
    for (const DesignFill *fill = design->fills; fill < design->fills + design->fill_count;
         fill++) {
        for (int i = 0;
             update->needs_new_fills[fill->material] && i < sandbox->flip.rigid->body_slots; i++) {
            const RigidBody *body = &sandbox->flip.rigid->bodies[i];
            if (body->present && body->user_id != NO_ENTRY_ID &&
                !id_set_has(&update->updated, body->user_id) && overlaps_fill(sandbox, body, fill))
                update_group(update, body->user_id);
        }
    }
}

/* Replaces a material's fills with where the material is now, scaled to the designed amount. It
 * does nothing if the present amount is not within AMOUNT_TOLERANCE of the designed one. */
static void store_loose_matter(Sandbox *sandbox, MaterialId material)
{
    const LooseMatter matter = sandbox_loose_matter_of(sandbox, material);
    const Grid amounts = sandbox_amount_per_cell(sandbox, material);
    const float ratio = fills_total_amount(&matter) / maxf((float)solver_grid_sum(amounts), 1e-3f);
    if (fabsf(ratio - 1) > AMOUNT_TOLERANCE)
        return;
    for (int cell = 0; cell < amounts.w * amounts.h; cell++)
        amounts.data[cell] *= ratio;
    fills_replace(&matter, amounts);
}

/* Returns false if the update must be skipped: nothing has moved before the first tick, and a
 * design that has run out of space cannot be changed. */
static bool begin_update(PoseUpdate *update, Sandbox *sandbox)
{
    Design *design = sandbox->design;
    *update = (PoseUpdate){.sandbox = sandbox, .first_new_fill = design->fill_count};
    if (sandbox->run_state.ticks == 0)
        return false;
    /* An entry has one pose, but may have several rigid bodies, such as the letters of a text. They
     * move separately, so each needs an entry of its own. */
    for (int i = design->body_count - 1; i >= 0; i--)
        if (!sandbox_is_entry_damaged(sandbox, design->bodies[i].id))
            sandbox_split_entry(sandbox, design->bodies[i].id);
    return !design->overflowed;
}

/* Spreads the update to the bodies and loose matter that would start inside the updated bodies. */
static void end_update(PoseUpdate *update)
{
    Sandbox *sandbox = update->sandbox;
    /* `updated` is a queue, which both calls may add to. The loose matter is checked whenever the
     * queue has run out. */
    for (int next = 0; next < update->updated.count; next++) {
        update_bodies_in_the_way(update, intact_body(sandbox, update->updated.ids[next]));
        const bool queue_is_empty = next == update->updated.count - 1;
        if (queue_is_empty)
            update_bodies_in_loose_matter(update);
    }
    for (MaterialId material = 0; material < MATERIAL_COUNT; material++)
        if (update->needs_new_fills[material])
            store_loose_matter(sandbox, material);
}

/* Gives bodies their present poses as their start poses. `bodies` holds indices of rigid bodies.
 * Values that stand for no body (RIGID_NONE and ROPE_UNTIED) are skipped. */
void sandbox_update_start_poses(Sandbox *sandbox, const int *bodies, int count)
{
    PoseUpdate update;
    if (count == 0 || !begin_update(&update, sandbox))
        return;
    for (int i = 0; i < count; i++)
        if (sandbox_is_body_index(bodies[i]) &&
            sandbox->flip.rigid->bodies[bodies[i]].user_id != NO_ENTRY_ID)
            update_group(&update, sandbox->flip.rigid->bodies[bodies[i]].user_id);
    end_update(&update);
}

bool sandbox_make_editable(Sandbox *sandbox, int body)
{
    const RigidBody *rigid_body = &sandbox->flip.rigid->bodies[body];
    if (rigid_body->user_id == NO_ENTRY_ID ||
        sandbox_is_entry_damaged(sandbox, rigid_body->user_id))
        return false;
    sandbox_split_entry(sandbox, rigid_body->user_id);
    if (sandbox->run_state.ticks == 0)
        return true;
    IdSet group;
    sandbox_update_start_poses(sandbox, &body, 1);
    return !sandbox->design->overflowed && collect_group(sandbox, rigid_body->user_id, &group);
}

bool sandbox_make_rope_editable(Sandbox *sandbox, const Rope *rope)
{
    if (sandbox->run_state.ticks == 0)
        return true;
    for (int end = 0; end < 2; end++)
        if (sandbox_is_body_index(rope->ends[end].body) &&
            !sandbox_make_editable(sandbox, rope->ends[end].body))
            return false;
    DesignRope *entry = design_find_rope(sandbox->design, rope->user_id);
    if (!entry || intact_rope(sandbox, entry) != rope)
        return false;
    sandbox_copy_rope_to_entry(sandbox, rope, entry);
    return true;
}

/* The user has just poured liquid or sand round the bodies as they are now, so a body in it that
 * has moved far must start where it is. */
void sandbox_update_starts_near_new_fills(Sandbox *sandbox, int first_new_fill)
{
    const Design *design = sandbox->design;
    PoseUpdate update;
    if (first_new_fill == design->fill_count || !begin_update(&update, sandbox))
        return;
    update.first_new_fill = first_new_fill;
    for (int i = 0; i < sandbox->flip.rigid->body_slots; i++) {
        const RigidBody *body = &sandbox->flip.rigid->bodies[i];
        if (!body->present || sandbox_distance_from_start(sandbox, body) <= LARGE_DISPLACEMENT)
            continue;
        const Box bounds = design_box_from_world(design, body->bounds);
        for (int fill = first_new_fill; fill < design->fill_count; fill++)
            if (box_overlaps(bounds, design_shape_bounds(design, design->fills[fill].shape)))
                update_group(&update, body->user_id);
    }
    end_update(&update);
}

static float distance_to_walls(const void *context, Vec2 point)
{
    return sandbox_wall_distance(context, point);
}

/* A new wall may cover the place that a body has moved away from. That body would start buried, so
 * its present pose becomes its start pose. */
void sandbox_update_starts_buried_in_walls(Sandbox *sandbox)
{
    PoseUpdate update;
    if (!begin_update(&update, sandbox))
        return;
    for (int i = 0; i < sandbox->flip.rigid->body_slots; i++) {
        const RigidBody *body = &sandbox->flip.rigid->bodies[i];
        if (body->present && sandbox_distance_from_start(sandbox, body) > MIN_DISPLACEMENT &&
            starts_inside(sandbox, design_find_body(sandbox->design, body->user_id),
                          distance_to_walls, sandbox))
            update_group(&update, body->user_id);
    }
    end_update(&update);
}

/* The body `id` may have been put in the place that another has moved away from. The two would
 * start inside each other, so the other's present pose becomes its start pose. */
void sandbox_update_starts_under_body(Sandbox *sandbox, int id, bool may_merge)
{
    const Design *design = sandbox->design;
    int pieces[RIGID_MAX_BODIES]; /* its rigid bodies; a wall may have divided it */
    const int count = sandbox_find_pieces(sandbox, id, pieces);
    PoseUpdate update;
    if (!begin_update(&update, sandbox))
        return;
    for (int i = 0; i < count; i++)
        update_bodies_in_the_way(&update, &sandbox->flip.rigid->bodies[pieces[i]]);
    end_update(&update);
    /* A damaged entry keeps its start pose, so it may still overlap this body. */
    for (int i = 0; i < count; i++) {
        const RigidBody *body = &sandbox->flip.rigid->bodies[pieces[i]];
        if (body->user_id == NO_ENTRY_ID ||
            sandbox_distance_from_start(sandbox, body) > MIN_DISPLACEMENT)
            continue;
        for (int other = design->body_count - 1; other >= 0; other--) {
            if (!sandbox_is_entry_damaged(sandbox, design->bodies[other].id) ||
                !is_in_the_way(sandbox, &design->bodies[other], body))
                continue;
            if (may_merge)
                sandbox_merge_entries(sandbox, body->user_id, design->bodies[other].id);
            /* In the warning, R, u and S are the keys that restart the scene, undo, and make the
             * present state the start. */
            warnings_add(
                sandbox->warnings,
                may_merge
                    ? "R restores a damaged body here, welded to this; to avoid that, u then S"
                    : "R restores a damaged body inside this; move this away, or press S");
        }
    }
}
