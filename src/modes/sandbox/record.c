/* Records the sandbox mode's edits to bodies and loose matter, in the design and in the running
 * world together. A body's entry in the design is a pose and a list of parts, each a shape of one
 * material. A rigid body's user_id is the id of its entry. Debris, such as a chip from a blast, has
 * NO_ENTRY_ID. An entry is damaged if the world no longer matches it, as after a fire.
 *
 * The pending edit is the stroke in progress. It holds the part that is being drawn as signed
 * distances, on texels that are half a cell wide. Lengths are in cells, except in a DesignShape or
 * a Transform.
 *
 * A piece is one of the rigid bodies that have an entry's id, and splitting an entry gives each
 * piece an entry of its own. A start pose is where the design says that a body begins. A pending
 * cut is one move of a cutting tool that has been made in the world, but not yet in the design.
 * Design.overflowed is set once a list of the design is full. */
#include "edit.h"

#include "slosh/base/contour.h"
#include "slosh/base/design_lock.h"

static const float CONTACT_DISTANCE = 1.5f; /* cells from a new part to a body that it rests on */
static const float PATH_TOLERANCE = 0.01f;  /* design units that a cut's stored path may be off */

static bool touches_pending_edit(const Sandbox *sandbox, const RigidBody *body)
{
    const PendingEdit *pending_edit = &sandbox->pending_edit;
    const Box bounds = box_expand(body->bounds, CONTACT_DISTANCE);
    if (!body->present || !box_overlaps(bounds, pending_edit->solid_bounds))
        return false;
    const Box world = sandbox->scene_map.world;
    const Size size = grid_size(pending_edit->solid_distance);
    const CellRange range =
        cell_range_touching(world, size, box_intersection(bounds, pending_edit->solid_bounds));
    for (int y = range.y0; y < range.y1; y++)
        for (int x = range.x0; x < range.x1; x++)
            if (grid_row(pending_edit->solid_distance, y)[x] < 0 &&
                rigid_distance(body, cell_centre(world, size, x, y)) < CONTACT_DISTANCE)
                return true;
    return false;
}

/* The new part is stored where it is now, so the bodies that it touches must start where they are
 * now too. Before the first tick they already do. */
static void update_poses_near_pending_edit(Sandbox *sandbox)
{
    int touched[RIGID_MAX_BODIES] = {0}, count = 0;
    for (int i = 0; sandbox->run_state.ticks > 0 && i < sandbox->flip.rigid->body_slots; i++)
        if (touches_pending_edit(sandbox, &sandbox->flip.rigid->bodies[i]))
            touched[count++] = i;
    sandbox_update_start_poses(sandbox, touched, count);
}

/* `welded` holds the indices of the rigid bodies that a new part joins. This gives each of them an
 * entry of its own, so that joining it takes no other body along. It lists the entries' ids without
 * repeats, and returns how many there are. A locked entry comes first, as the others join it. */
static int list_welded_entries(Sandbox *sandbox, const int *welded, int count,
                               int ids[RIGID_MAX_BODIES])
{
    const RigidBody *bodies = sandbox->flip.rigid->bodies;
    int found = 0;
    ids[0] = NO_ENTRY_ID;
    for (int i = 0; i < count; i++) {
        const bool is_locked = design_is_body_locked(sandbox->design, bodies[welded[i]].user_id);
        if (bodies[welded[i]].user_id != NO_ENTRY_ID && !is_locked &&
            !sandbox_is_entry_damaged(sandbox, bodies[welded[i]].user_id))
            sandbox_split_entry(sandbox, bodies[welded[i]].user_id);
        bool is_new = bodies[welded[i]].user_id != NO_ENTRY_ID;
        for (int j = 0; j < found; j++)
            is_new &= ids[j] != bodies[welded[i]].user_id;
        if (!is_new)
            continue;
        const int place = is_locked ? 0 : found;
        ids[found++] = ids[0];
        ids[place] = bodies[welded[i]].user_id;
    }
    return found;
}

/* Returns the frame to store a new part in, for the entry `id`. If that entry exists, this is the
 * present pose of its body. A new body's origin is the corner of a cell, so that its texels line up
 * with the world's. */
static Transform frame_for_part(const Sandbox *sandbox, DesignShape shape, const int *welded,
                                int count, int id)
{
    const Design *design = sandbox->design;
    for (int i = 0; i < count; i++) {
        const RigidBody *body = &sandbox->flip.rigid->bodies[welded[i]];
        if (body->user_id == id && id != NO_ENTRY_ID)
            return sandbox->run_state.ticks == 0 ? design_find_body(design, id)->pose
                                                 : sandbox_design_pose_of(sandbox, body);
    }
    const Vec2 first = design_to_world(design, design_point(design, shape, 0));
    const Vec2 point = box_clamp(sandbox->scene_map.world, first);
    return (Transform){design_round_point(
        design, design_from_world(design, vec2(roundf(point.x), roundf(point.y))))};
}

static bool is_only_fittings(const Sandbox *sandbox, int body)
{
    return !(sandbox->flip.rigid->bodies[body].material_bits & ~sandbox->material_sets.fittings);
}

/* A burner or a chiller that is set on nothing stays where it is. Once it is welded to anything
 * else, it rides on that. */
typedef enum { FIXING_UNCHANGED, FIXING_FIXED, FIXING_FREE } Fixing;

static Fixing fixing_for_fittings(const Sandbox *sandbox, const int *welded, int count)
{
    bool has_other = !material_is_fitting((int)sandbox->pending_edit.solid_material);
    bool has_lone_fitting = false, is_other_fixed = false;
    for (int i = 0; i < count; i++) {
        const bool is_fitting = is_only_fittings(sandbox, welded[i]);
        has_lone_fitting |= is_fitting;
        has_other |= !is_fitting;
        is_other_fixed |= !is_fitting && sandbox->flip.rigid->bodies[welded[i]].is_fixed;
    }
    if (has_other && !has_lone_fitting)
        return FIXING_UNCHANGED;
    return !has_other || is_other_fixed ? FIXING_FIXED : FIXING_FREE;
}

/* Makes the pending edit into a rigid body, welded to the bodies that `weld` selects, and adds its
 * shape to the design. Returns false if it could not be added. */
static bool add_pending_edit_as_part(Sandbox *sandbox, DesignShape shape, WeldRule weld)
{
    Design *design = sandbox->design;
    int welded[RIGID_MAX_BODIES], welded_ids[RIGID_MAX_BODIES];
    const int max_welded = weld == WELD_NONE              ? 0
                           : weld == WELD_MOST_OVERLAPPED ? 1
                                                          : RIGID_MAX_BODIES;
    const int count = min_int(sandbox_find_bodies_to_weld(sandbox, welded), max_welded);
    update_poses_near_pending_edit(sandbox);
    const int id_count = list_welded_entries(sandbox, welded, count, welded_ids);
    const Fixing fixing = fixing_for_fittings(sandbox, welded, count);
    bool has_debris = false;
    for (int i = 0; i < count; i++)
        has_debris |= sandbox->flip.rigid->bodies[welded[i]].user_id == NO_ENTRY_ID;

    /* The part joins the first welded entry, or else a new entry, which will get the next id. */
    const int id = id_count > 0 ? welded_ids[0] : design->last_id + 1;
    const Transform frame = frame_for_part(sandbox, shape, welded, count, id);
    if (design->overflowed ||
        !sandbox_create_body_from_pending_edit(sandbox, id, frame, welded, count))
        return false;
    if (id_count == 0)
        design_add_body(design, (DesignBody){.pose = frame});
    for (int i = 1; i < id_count; i++)
        sandbox_merge_entries(sandbox, id, welded_ids[i]);
    if (has_debris) /* the rigid body now holds matter that its entry lacks */
        sandbox_mark_entry_damaged(sandbox, id);
    const DesignPart part = {.body_id = id,
                             .role = PART_SOLID,
                             .material = (int)sandbox->pending_edit.solid_material,
                             .shape =
                                 design_copy_shape(design, design, shape, transform_invert(frame))};
    if (!design_add_part(design, part))
        return false;

    sandbox_trim_last_part(sandbox, frame);
    sandbox_attach_free_joints(sandbox, id);
    DesignBody *entry = design_find_body(design, id);
    if (fixing != FIXING_UNCHANGED && !entry->is_locked)
        entry->is_fixed = fixing == FIXING_FIXED;
    sandbox_apply_body_settings(sandbox, entry);
    if (weld == WELD_ALL) { /* a drawn part; the converter of old files uses the other rules */
        sandbox_tie_ropes_to_body(sandbox, sandbox->pending_edit.solid_bounds, id);
        if (count > 0)
            sandbox_allow_overlaps(sandbox, id);
    }
    sandbox_update_starts_under_body(sandbox, id, /*may_merge=*/true);
    sandbox_record_joints_and_ropes(sandbox);
    /* A wall may have divided the part. */
    if (!sandbox_is_entry_damaged(sandbox, id) && !design_is_body_locked(design, id))
        sandbox_split_entry(sandbox, id);
    return true;
}

/* Adds a part, whose shape is in design units, to the design and the world. Returns whether it
 * did. */
bool sandbox_add_part(Sandbox *sandbox, DesignShape shape, MaterialId material, WeldRule weld)
{
    bool added = false;
    if (!sandbox->design->overflowed) {
        sandbox_set_pending_edit_shape(sandbox, sandbox->design, shape, material);
        added = add_pending_edit_as_part(sandbox, shape, weld);
    }
    sandbox->pending_edit.solid_material = MATERIAL_NONE; /* the pending edit is now empty */
    return added;
}

static bool is_in_cut(const void *context, Vec2 point, MaterialId material)
{
    (void)material;
    const PendingCut *cut = context;
    return segment_distance(point, cut->from, cut->to) <= cut->radius;
}

/* Carves the rigid bodies at once, for one move of a tool. The cut is only queued for the design,
 * so that a whole stroke can be stored as one line. */
void sandbox_cut_bodies(Sandbox *sandbox, Vec2 from, Vec2 to, float radius)
{
    PendingEdit *pending_edit = &sandbox->pending_edit;
    PendingCut cut = {.from = from, .to = to, .radius = radius};
    /* One move may cut every body, so the queue must have that much space. */
    if (pending_edit->pending_cut_count + RIGID_MAX_BODIES > MAX_PENDING_CUTS)
        sandbox_record_pending_cuts(sandbox, /* swept_box */ NULL);
    int carved[RIGID_MAX_BODIES];
    const int count =
        sandbox_carve_bodies(sandbox, box_around(from, to, radius), is_in_cut, &cut, carved);
    for (int i = 0; i < count; i++) {
        const RigidBody *body = &sandbox->flip.rigid->bodies[carved[i]];
        const DesignBody *entry = design_find_body(sandbox->design, body->user_id);
        if (!entry)
            continue;
        cut.body_id = body->user_id;
        cut.pose =
            sandbox->run_state.ticks == 0 ? entry->pose : sandbox_design_pose_of(sandbox, body);
        pending_edit->pending_cuts[pending_edit->pending_cut_count++] = cut;
    }
}

/* Adds a cut to the part at `index`, if the cut removes some of the part but not all. Returns
 * whether any of the part is left. */
static bool cut_part(Sandbox *sandbox, const DesignBody *body, int index, DesignShape shape)
{
    Design *design = sandbox->design;
    if (!box_overlaps(part_raster_bounds(sandbox, body, index), design_shape_bounds(design, shape)))
        return true;
    PartRaster raster;
    int removed = 0, remaining = 0;
    if (part_raster_create(&raster, sandbox, body, index)) {
        const float max_distance = 1; /* any will do, since only the signs are used */
        contour_rasterize(design, shape, raster.scratch, raster.bounds, max_distance);
        for (int i = 0; i < raster.distance.w * raster.distance.h; i++) {
            removed += raster.distance.data[i] < 0 && raster.scratch.data[i] <= 0;
            remaining += raster.distance.data[i] < 0 && raster.scratch.data[i] > 0;
        }
    }
    part_raster_free(&raster);
    if (removed > 0 && remaining > 0)
        design_add_cut_or_clip(design, index, PART_CUT,
                               design_copy_shape(design, design, shape, (Transform){.angle = 0}));
    return removed == 0 || remaining > 0;
}

/* Cuts a shape out of every part of the entry `id`, and removes the parts that it covers
 * completely. */
static void cut_body(Sandbox *sandbox, int id, DesignShape shape)
{
    Design *design = sandbox->design;
    const DesignBody *body = design_find_body(design, id);
    for (int i = 0; body && i < design->part_count && !design->overflowed;) {
        if (design->parts[i].body_id != id || cut_part(sandbox, body, i, shape))
            i = design_index_after_part(design, i);
        else
            design_remove_part(design, i);
    }
}

/* Converts a point of the world to design units in the frame that the body had when it was cut. */
static Vec2 to_body_frame(const Design *design, const PendingCut *cut, Vec2 point)
{
    return transform_apply(transform_invert(cut->pose), design_from_world(design, point));
}

/* Returns a shape with no points yet, whose brush has the cut's radius. */
static DesignShape empty_cut_shape(const Design *design, const PendingCut *cut, ShapeKind kind)
{
    const Vec2 radius = design_size_from_world(design, vec2(cut->radius, cut->radius));
    return (DesignShape){kind, design_round_point(design, radius)};
}

static void cut_box(Sandbox *sandbox, const PendingCut *cut, Box box)
{
    Design *design = sandbox->design;
    DesignShape shape = empty_cut_shape(design, cut, SHAPE_BOX);
    shape.angle = design_round_pose(design, transform_invert(cut->pose)).angle;
    design_add_rounded_point(design, &shape, to_body_frame(design, cut, box.lo));
    design_add_rounded_point(design, &shape, to_body_frame(design, cut, box.hi));
    cut_body(sandbox, cut->body_id, shape);
}

static void cut_line(Sandbox *sandbox, const PendingCut *cut, const Vec2 *line, int count)
{
    DesignShape shape = empty_cut_shape(sandbox->design, cut, SHAPE_FREEHAND);
    design_add_polyline(sandbox->design, &shape, line, count, PATH_TOLERANCE);
    cut_body(sandbox, cut->body_id, shape);
}

/* Records all the pending cuts in the body that `first` cuts. Consecutive segments are joined into
 * one line, and a gap starts a new line. */
static void cut_lines(Sandbox *sandbox, const PendingCut *first)
{
    const Design *design = sandbox->design;
    const float max_gap = first->radius / 2 / sandbox_cells_per_unit(sandbox);
    Vec2 line[2 * MAX_PENDING_CUTS];
    int count = 0;
    for (const PendingCut *cut = first;
         cut < sandbox->pending_edit.pending_cuts + sandbox->pending_edit.pending_cut_count;
         cut++) {
        if (cut->body_id != first->body_id)
            continue;
        const Vec2 ends[] = {to_body_frame(design, cut, cut->from),
                             to_body_frame(design, cut, cut->to)};
        const bool repeats = /* two pieces of one entry were cut by the same move */
            count >= 2 && vec2_distance(line[count - 2], ends[0]) == 0 &&
            vec2_distance(line[count - 1], ends[1]) == 0;
        if (count > 0 && !repeats && vec2_distance(line[count - 1], ends[0]) > max_gap) {
            cut_line(sandbox, first, line, count);
            count = 0;
        }
        for (int end = 0; end < 2 && !repeats; end++)
            if (count == 0 || vec2_distance(line[count - 1], ends[end]) > 0)
                line[count++] = ends[end];
    }
    cut_line(sandbox, first, line, count);
}

/* Moves the queued cuts into the design, one body at a time. `swept_box` is the box that the tool
 * has cleared, or NULL if it drew a line. */
void sandbox_record_pending_cuts(Sandbox *sandbox, const Box *swept_box)
{
    PendingEdit *pending_edit = &sandbox->pending_edit;
    const int old_dropped_count = sandbox->flip.rigid->over_limit_count;
    sandbox_reshape_carved_bodies(sandbox);
    sandbox_warn_if_bodies_dropped(sandbox, old_dropped_count);
    for (const PendingCut *cut = pending_edit->pending_cuts;
         cut < pending_edit->pending_cuts + pending_edit->pending_cut_count; cut++) {
        bool is_first_of_body = true;
        for (const PendingCut *earlier = pending_edit->pending_cuts; earlier < cut; earlier++)
            is_first_of_body &= earlier->body_id != cut->body_id;
        if (!is_first_of_body)
            continue;
        if (swept_box)
            cut_box(sandbox, cut, *swept_box);
        else
            cut_lines(sandbox, cut);
        const bool has_parts = design_first_part(sandbox->design, cut->body_id) >= 0;
        if (!has_parts)
            sandbox_remove_entry(sandbox, cut->body_id);
        else if (!sandbox_is_entry_damaged(sandbox,
                                           cut->body_id)) /* the cuts may have divided it */
            sandbox_split_entry(sandbox, cut->body_id);
    }
    pending_edit->pending_cut_count = 0;
}

/* Removes an entry from the design. Any pieces that are left of it become debris. */
void sandbox_remove_entry(Sandbox *sandbox, int id)
{
    sandbox_unlink_pieces(sandbox, id);
    design_remove_body(sandbox->design, id);
}

/* Adds fills to the design for the matter that the stroke has poured. The two grids hold what was
 * poured into each cell, and all that each cell now has. */
void sandbox_record_pour(Sandbox *sandbox, MaterialId material)
{
    const LooseMatter matter = sandbox_loose_matter_of(sandbox, material);
    const int first_new_fill = sandbox->design->fill_count;
    fills_record_pour(&matter, sandbox->pending_edit.poured_amounts,
                      sandbox_amount_per_cell(sandbox, material));
    sandbox_update_starts_near_new_fills(sandbox, first_new_fill);
}

void sandbox_record_erased_matter(Sandbox *sandbox)
{
    for (MaterialId material = 0; material < MATERIAL_COUNT; material++) {
        if (!sandbox_materials[material].design_material.is_loose_matter)
            continue;
        const LooseMatter matter = sandbox_loose_matter_of(sandbox, material);
        fills_record_erase(&matter, sandbox->pending_edit.erased_amounts[material]);
        grid_fill(sandbox->pending_edit.erased_amounts[material], 0);
    }
}
