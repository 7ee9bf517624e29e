/* Builds the sandbox mode's running world, in cells, from its design. Nothing is guessed, so the
 * world comes out the same every time. Whatever passes a limit is left out of the world with a
 * warning, and stays in the design.
 *
 * A body's entry in the design is a pose and a list of parts, each a shape of one material. A part
 * may be followed by cuts, which remove what is inside their shapes, and clips, which remove what
 * is outside. Parts that do not touch become separate rigid bodies, the entry's pieces. A texel is
 * one sample of a body's raster, and is half a cell wide.
 *
 * An anchor is one end of a joint or a rope: a point on a body, a fixed point of the world, or
 * free. An entry is damaged if the world does not match it. RIGID_CONTACT_GAP is the distance that
 * the solver keeps between surfaces, and the solver's over_limit_count rises whenever a limit
 * leaves a body out. */
#include "edit.h"

#include "slosh/base/contour.h"

/* The cut that takes a wall out of a part reaches this many cells beyond the part. */
static const float WALL_CUT_MARGIN = 0.5f;
static const float WALL_CUT_TOLERANCE = 0.05f; /* texels that the cut's outline may be off */
/* Any part of a body that starts this many cells inside a wall is removed. A body that merely rests
 * on a wall never sinks so far. */
static const float BURIED_DEPTH = 0.25f;
static const float MIN_REPORTED_AREA = 3; /* cells; losing less to a wall gets no warning */
/* A rope is made longer if its anchors would stretch it to more than this multiple of its
 * length. */
static const float MAX_ROPE_STRETCH = 1.25f;

/* Adds a clip to the part at `index`, if it reaches outside the world with its body at `pose`. */
static void clip_to_world(Sandbox *sandbox, int index, Transform pose)
{
    Design *design = sandbox->design;
    const Box world =
        design_box_from_world(design, box_expand(sandbox->scene_map.world, -RIGID_CONTACT_GAP));
    const Box bounds = transform_box(pose, part_raster_bounds(sandbox, /* body */ NULL, index));
    if (box_contains(world, bounds.lo) && box_contains(world, bounds.hi))
        return;
    const float margin = 1; /* design units; keeps the clip's other sides clear of the part */
    const Box kept = box_intersection(world, box_expand(bounds, margin));
    const Transform inverse = transform_invert(pose);
    DesignShape box = {SHAPE_BOX, .angle = design_round_pose(design, inverse).angle};
    design_add_rounded_point(design, &box, transform_apply(inverse, kept.lo));
    design_add_rounded_point(design, &box, transform_apply(inverse, kept.hi));
    design_add_cut_or_clip(design, index, PART_CLIP, box);
}

/* Removes from the design's newest part whatever lies outside the world or in a wall, with its body
 * at `pose`. The cut for the walls is the traced outline of their overlap with the part. */
void sandbox_trim_last_part(Sandbox *sandbox, Transform pose)
{
    Design *design = sandbox->design;
    const int index = design->part_count - 1;
    clip_to_world(sandbox, index, pose);
    const RigidPose frame = sandbox_pose_to_world(sandbox, pose);
    PartRaster raster;
    const bool has_texels =
        part_raster_create(&raster, sandbox, &(DesignBody){.pose = pose}, index);
    bool meets_wall = false;
    for (int y = 0; has_texels && y < raster.distance.h; y++) {
        for (int x = 0; x < raster.distance.w; x++) {
            const Vec2 point =
                sandbox_local_to_world(frame, part_raster_texel_centre(&raster, x, y));
            const float part_distance = grid_row(raster.distance, y)[x];
            const float wall_distance =
                sandbox_trimming_distance(sandbox, point) - RIGID_CONTACT_GAP;
            grid_row(raster.scratch, y)[x] = maxf(wall_distance, part_distance - WALL_CUT_MARGIN);
            meets_wall |= wall_distance < 0 && part_distance < 0;
        }
    }
    if (meets_wall)
        design_add_cut_or_clip(
            design, index, PART_CUT,
            contour_trace(design, raster.scratch, raster.bounds, WALL_CUT_TOLERANCE));
    part_raster_free(&raster);
}

/* Returns the smallest box that holds the centres of all the texels inside the shape. */
static Box inside_bounds(const PartRaster *raster)
{
    /* The range starts inverted, so that the first texel replaces it. */
    CellRange range = {.x0 = raster->distance.w, .y0 = raster->distance.h, .x1 = 0, .y1 = 0};
    for (int y = 0; y < raster->distance.h; y++)
        for (int x = 0; x < raster->distance.w; x++)
            if (grid_row(raster->distance, y)[x] < 0)
                range = (CellRange){min_int(range.x0, x), min_int(range.y0, y),
                                    max_int(range.x1, x), max_int(range.y1, y)};
    return (Box){part_raster_texel_centre(raster, range.x0, range.y0),
                 part_raster_texel_centre(raster, range.x1, range.y1)};
}

void sandbox_apply_body_settings(Sandbox *sandbox, const DesignBody *entry)
{
    Rigid *rigid = sandbox->flip.rigid;
    int pieces[RIGID_MAX_BODIES];
    for (int i = sandbox_find_pieces(sandbox, entry->id, pieces) - 1; i >= 0; i--) {
        rigid->bodies[pieces[i]].strength_factor = sandbox_strength_factor(entry->strength);
        if (rigid->bodies[pieces[i]].is_fixed != entry->is_fixed)
            rigid_set_fixed(rigid, pieces[i], entry->is_fixed);
    }
}

/* Adds the rigid bodies for an entry. Their user_id is the entry's id, or NO_ENTRY_ID if the entry
 * is about to be removed. */
static void build_body(Sandbox *sandbox, const DesignBody *entry, int user_id)
{
    Rigid *rigid = sandbox->flip.rigid;
    const int old_dropped_count = rigid->over_limit_count;
    PartRaster raster = {0};
    int created = RIGID_NONE;
    if (rigid->body_count == RIGID_MAX_BODIES)
        rigid->over_limit_count++;
    else if (part_raster_create(&raster, sandbox, entry, ALL_PARTS))
        created = rigid_add_in_frame(rigid, sandbox_pose_to_world(sandbox, entry->pose), user_id,
                                     inside_bounds(&raster), part_raster_sample, &raster);
    part_raster_free(&raster);
    sandbox_warn_if_bodies_dropped(sandbox, old_dropped_count);
    if (created == RIGID_NONE && rigid->over_limit_count == old_dropped_count &&
        user_id != NO_ENTRY_ID)
        warnings_add(sandbox->warnings,
                     "a body is too small, or outside the world, and is left out");
    /* If any of the body was left out, the world does not match its entry. */
    if (created == RIGID_NONE || rigid->over_limit_count > old_dropped_count)
        sandbox_mark_entry_damaged(sandbox, user_id);
    sandbox_apply_body_settings(sandbox, entry);
}

/* Adds the user's text or picture to the design as one wooden body, which falls apart into its
 * letters. Text from a pipe that is still open will be replaced, so it is built at once and its
 * entry is removed again. */
static void add_artwork_as_body(Sandbox *sandbox)
{
    Design *design = sandbox->design;
    const int last_id = design->last_id;
    DesignShape shape = {SHAPE_FROM_SCENE};
    design_add_rounded_point(design, &shape, vec2(0, 0));
    const DesignBody *body = design_add_body(design, (DesignBody){0});
    if (!body || !design_add_part(design, (DesignPart){.body_id = body->id,
                                                       .role = PART_SOLID,
                                                       .material = MATERIAL_WOOD,
                                                       .shape = shape}))
        return;
    sandbox_trim_last_part(sandbox, body->pose);
    if (sandbox->placement.artwork->is_from_open_pipe) {
        build_body(sandbox, body, NO_ENTRY_ID);
        design_remove_body(design, body->id);
        design->last_id = last_id;
    }
}

/* Whether a point is deep in a wall, or as far outside the world. */
static bool is_buried(const void *context, Vec2 point, MaterialId material)
{
    (void)material;
    const Sandbox *sandbox = context;
    return minf(sandbox_lenient_wall_distance(sandbox, point),
                -box_distance(sandbox->scene_map.world, point)) < -BURIED_DEPTH;
}

static Vec2 anchor_start_position(const Sandbox *sandbox, Anchor anchor)
{
    return design_to_world(sandbox->design, design_anchor_position(sandbox->design, anchor));
}

/* Returns the index of the rigid body that an anchor holds, other than `except`. Returns RIGID_NONE
 * if the anchor is on no body, or on one that was left out. */
static int piece_at_anchor(const Sandbox *sandbox, Anchor anchor, int except)
{
    return anchor_is_on_body(anchor)
               ? sandbox_nearest_piece(sandbox, anchor.body_id,
                                       anchor_start_position(sandbox, anchor), INFINITY, except)
               : RIGID_NONE;
}

/* Returns an anchor's position as the solvers take it: in cells, in the body's local frame, or in
 * the world if the anchor is on no body. */
static Vec2 anchor_solver_position(const Sandbox *sandbox, Anchor anchor)
{
    return anchor_is_on_body(anchor) ? vec2_scale(anchor.position, sandbox_cells_per_unit(sandbox))
                                     : anchor_start_position(sandbox, anchor);
}

static void build_joint(Sandbox *sandbox, const DesignJoint *entry)
{
    const Anchor *ends = entry->ends;
    const int body = piece_at_anchor(sandbox, ends[0], RIGID_NONE),
              other = piece_at_anchor(sandbox, ends[1], body);
    const bool body_was_left_out = (anchor_is_on_body(ends[0]) && body == RIGID_NONE) ||
                                   (anchor_is_on_body(ends[1]) && other == RIGID_NONE);
    if (body_was_left_out)
        return;
    const Anchor second = ends[ends[1].body_id == ANCHOR_FREE ? 0 : 1];
    sandbox_add_joint(
        sandbox,
        (PlacedJoint){.kind = entry->kind, .settings = entry->settings, .entry_id = entry->id},
        &(JointEnds){
            {body, other},
            {anchor_start_position(sandbox, ends[0]), anchor_start_position(sandbox, second)}});
}

/* Returns where end 0 or 1 of a rope starts, in design units. */
static Vec2 rope_end_position(const Design *design, const DesignRope *rope, int end)
{
    return rope->ends[end].body_id == ANCHOR_FREE
               ? design_point(design, rope->path, end * (rope->path.point_count - 1))
               : design_anchor_position(design, rope->ends[end]);
}

/* Returns the number of nodes that a rope has when it is built from its entry, which is at least
 * 2. */
int sandbox_designed_node_count(const Sandbox *sandbox, const DesignRope *rope)
{
    const Design *design = sandbox->design;
    const float length = rope->length > 0 ? rope->length : design_path_length(design, rope->path);
    const float end_distance =
        vec2_distance(rope_end_position(design, rope, 0), rope_end_position(design, rope, 1));
    /* min_length applies MAX_ROPE_STRETCH. Two node spacings are taken off it, because the ends of
     * a short rope may lie a node or two from what they are tied to. */
    const float min_length =
        end_distance * sandbox_cells_per_unit(sandbox) / MAX_ROPE_STRETCH - 2 * ROPE_NODE_SPACING;
    return max_int(ropes_node_count_for(maxf(length * sandbox_cells_per_unit(sandbox), min_length)),
                   2);
}

/* Writes a rope's path to the scratch array pending_edit.path, in cells, and returns the number of
 * points. The path is bent to end on its anchors: each point is shifted by a blend of the shifts
 * that the two ends need. */
static int fit_path_to_anchors(Sandbox *sandbox, const DesignRope *rope)
{
    const Design *design = sandbox->design;
    const DesignShape path = rope->path;
    Vec2 *line = sandbox->pending_edit.path, shifts[2];
    for (int end = 0; end < 2; end++)
        shifts[end] = vec2_sub(rope_end_position(design, rope, end),
                               design_point(design, path, end * (path.point_count - 1)));
    for (int end = 0; end < 2; end++)
        /* A free end moves with the other end. */
        if (rope->ends[end].body_id == ANCHOR_FREE)
            shifts[end] = shifts[1 - end];
    const int count = min_int(path.point_count, MAX_PENDING_EDIT_PATH_POINTS);
    /* A path with too many points is thinned evenly. */
    for (int i = 0; i < count; i++)
        line[i] =
            design_point(design, path, (int)((long long)i * (path.point_count - 1) / (count - 1)));
    const float length = maxf(polyline_length(line, count), 1e-6f);
    float distance = 0;
    for (int i = 0; i < count; i++) {
        const float step = i + 1 < count ? vec2_distance(line[i], line[i + 1]) : 0;
        line[i] = design_to_world(
            design, vec2_add(line[i], vec2_lerp(shifts[0], shifts[1], distance / length)));
        distance += step;
    }
    return count;
}

static void build_rope(Sandbox *sandbox, const DesignRope *entry)
{
    const int count = fit_path_to_anchors(sandbox, entry);
    Rope *rope = ropes_add(&sandbox->ropes, sandbox->pending_edit.path, count,
                           sandbox_designed_node_count(sandbox, entry), MATERIAL_ROPE);
    if (!rope) {
        sandbox_warn_of_rope_limit(sandbox);
        return;
    }
    rope->user_id = entry->id;
    rope->user_strength = entry->strength;
    rope->plastic_strain = entry->plastic_strain; /* its permanent lengthening */
    for (int end = 0; end < 2; end++) {
        const Anchor anchor = entry->ends[end];
        const int body = piece_at_anchor(sandbox, anchor, RIGID_NONE);
        if (anchor.body_id == ANCHOR_WORLD || body != RIGID_NONE)
            rope->ends[end] = (RopeEnd){body, anchor_solver_position(sandbox, anchor)};
    }
}

static float area_of_bodies(const Sandbox *sandbox)
{
    float area = 0;
    for (int i = 0; i < sandbox->flip.rigid->body_slots; i++)
        area += sandbox->flip.rigid->bodies[i].present ? sandbox->flip.rigid->bodies[i].area : 0;
    return area;
}

/* Carves away whatever starts in a wall or outside the world, up to a stage height beyond its
 * edges. */
static void remove_buried(Sandbox *sandbox)
{
    const float old_area = area_of_bodies(sandbox);
    sandbox_carve_as_damage(sandbox,
                            box_expand(sandbox->scene_map.world, sandbox->cells_per_height),
                            is_buried, sandbox);
    sandbox_sync_solvers(sandbox);
    if (area_of_bodies(sandbox) < old_area - MIN_REPORTED_AREA)
        warnings_add(sandbox->warnings,
                     "a body starts in a wall or past an edge, and that part of it is left out");
}

static void warn_of_outlying_fills(const Sandbox *sandbox)
{
    const Design *design = sandbox->design;
    const Box world = design_box_from_world(design, sandbox->scene_map.world);
    for (const DesignFill *fill = design->fills; fill < design->fills + design->fill_count; fill++)
        /* Only a fill with no amount, which means as much as fits in its shape, is lost. The matter
         * of any other fill moves to the nearest free place. */
        if (fill->amount == 0 && !box_overlaps(design_shape_bounds(design, fill->shape), world))
            warnings_add(sandbox->warnings, "a fill is outside the world, and is left out");
}

void sandbox_build_from_design(Sandbox *sandbox)
{
    const Design *design = sandbox->design;
    /* needs_artwork_bodies means that the design does not list the artwork's bodies yet. */
    if (sandbox->needs_artwork_bodies && sandbox->placement.artwork &&
        sandbox->placement.artwork->has_material)
        add_artwork_as_body(sandbox);
    for (int i = 0; i < design->body_count; i++)
        build_body(sandbox, &design->bodies[i], design->bodies[i].id);
    remove_buried(sandbox);
    for (int i = 0; i < design->joint_count; i++)
        build_joint(sandbox, &design->joints[i]);
    for (int i = 0; i < design->rope_count; i++)
        build_rope(sandbox, &design->ropes[i]);
    sandbox->omits_design_entries = sandbox->flip.rigid->over_limit_count > 0 ||
                                    sandbox->joint_count < design->joint_count ||
                                    sandbox->ropes.count < design->rope_count;
    plumbing_build_from_design(&sandbox->plumbing); /* the taps and drains */
    warn_of_outlying_fills(sandbox);
    /* Sand comes first, because the liquid has to treat it as an obstacle. */
    sandbox_build_fills(sandbox, PHASE_GRAINS);
    sandbox_update_obstacles(sandbox);
    sandbox_build_fills(sandbox, PHASE_LIQUID);
    sandbox_sync_solvers(sandbox);
}

static bool has_end_on(const Anchor ends[2], const IdSet *ids)
{
    return id_set_has(ids, ends[0].body_id) || id_set_has(ids, ends[1].body_id);
}

static void remove_from_world(Sandbox *sandbox, const IdSet *ids)
{
    Ropes *ropes = &sandbox->ropes;
    const Rigid *rigid = sandbox->flip.rigid;
    for (int i = sandbox->joint_count - 1; i >= 0; i--)
        if (id_set_has(ids, sandbox->joints[i].entry_id))
            sandbox_remove_joint(sandbox, &sandbox->joints[i]);
    for (const Rope *rope = ropes->items; rope < ropes->items + ropes->count; rope++)
        for (int i = 0; id_set_has(ids, rope->user_id) && i < rope->node_count; i++)
            ropes->node_bytes[rope->first_node + i][ROPE_NODE_MATERIAL] = MATERIAL_NONE;
    ropes_remove_destroyed_nodes(ropes, sandbox->flip.rigid);
    for (int i = 0; i < rigid->body_slots; i++)
        if (rigid->bodies[i].present && id_set_has(ids, rigid->bodies[i].user_id))
            sandbox_remove_body(sandbox, i);
}

void sandbox_rebuild_entries(Sandbox *sandbox, const IdSet *ids)
{
    const Design *design = sandbox->design;
    IdSet all = *ids;
    for (int i = 0; i < design->joint_count; i++)
        if (has_end_on(design->joints[i].ends, ids))
            id_set_add(&all, design->joints[i].id);
    for (int i = 0; i < design->rope_count; i++)
        if (has_end_on(design->ropes[i].ends, ids))
            id_set_add(&all, design->ropes[i].id);
    remove_from_world(sandbox, &all);
    for (int i = 0; i < design->body_count; i++)
        if (id_set_has(&all, design->bodies[i].id))
            build_body(sandbox, &design->bodies[i], design->bodies[i].id);
    for (int i = 0; i < design->joint_count; i++)
        if (id_set_has(&all, design->joints[i].id))
            build_joint(sandbox, &design->joints[i]);
    for (int i = 0; i < design->rope_count; i++)
        if (id_set_has(&all, design->ropes[i].id))
            build_rope(sandbox, &design->ropes[i]);
}
