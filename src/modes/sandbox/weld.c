/* Makes a rigid body from the shape that is being drawn, and welds it to the bodies that it
 * overlaps. The pending edit holds that shape, as a signed distance on texels. Lengths are in
 * cells. A texel is one sample of a raster, and is half a cell wide. */
#include "world.h"

#include "slosh/base/contour.h"

static const float EMPTY_DISTANCE = 4;    /* the pending edit's distance where nothing is drawn */
static const float MIN_WELD_DEPTH = 0.1f; /* a texel this far inside both shapes welds them */
static const float BOUNDS_MARGIN = 1;     /* added round a shape, so that its surface is sampled */

static Vec2 texel_centre(int x, int y)
{
    return vec2_scale(sandbox_cell_centre(x, y), RIGID_TEXEL_SIZE);
}

static CellRange texels_within(const Sandbox *sandbox, Box box)
{
    const Grid distance = sandbox->pending_edit.solid_distance;
    return cell_range_touching(sandbox->scene_map.world, (Size){distance.w, distance.h}, box);
}

/* Replaces the pending edit's solid with a shape from the design, in design units. */
void sandbox_set_pending_edit_shape(Sandbox *sandbox, const Design *design, DesignShape shape,
                                    MaterialId material)
{
    PendingEdit *pending_edit = &sandbox->pending_edit;
    const Box world = design_box_from_world(design, sandbox->scene_map.world);
    const Box bounds = design_shape_bounds(design, shape);
    const float cells_per_unit = sandbox_cells_per_unit(sandbox);
    pending_edit->solid_material = material;
    pending_edit->solid_bounds = box_around(design_to_world(design, bounds.lo),
                                            design_to_world(design, bounds.hi), BOUNDS_MARGIN);
    const CellRange range = texels_within(sandbox, pending_edit->solid_bounds);
    grid_fill(pending_edit->solid_distance, EMPTY_DISTANCE);
    contour_rasterize(design, shape, grid_subgrid(pending_edit->solid_distance, range),
                      cell_range_to_box(world, grid_size(pending_edit->solid_distance), range),
                      BOUNDS_MARGIN / cells_per_unit);
    for (int y = range.y0; y < range.y1; y++)
        for (int x = range.x0; x < range.x1; x++)
            grid_row(pending_edit->solid_distance, y)[x] *= cells_per_unit;
}

void sandbox_add_segment_to_pending_edit(Sandbox *sandbox, Vec2 from, Vec2 to, float radius,
                                         MaterialId material)
{
    PendingEdit *pending_edit = &sandbox->pending_edit;
    const Box box = box_around(from, to, radius + BOUNDS_MARGIN);
    if (pending_edit->solid_material == MATERIAL_NONE)
        grid_fill(pending_edit->solid_distance, EMPTY_DISTANCE);
    pending_edit->solid_bounds = pending_edit->solid_material == MATERIAL_NONE
                                     ? box
                                     : box_union(pending_edit->solid_bounds, box);
    pending_edit->solid_material = material;
    const CellRange range = texels_within(sandbox, box);
    for (int y = range.y0; y < range.y1; y++) {
        float *row = grid_row(pending_edit->solid_distance, y);
        for (int x = range.x0; x < range.x1; x++)
            row[x] = minf(row[x], segment_distance(texel_centre(x, y), from, to) - radius);
    }
}

static int count_overlapping_texels(const Sandbox *sandbox, const RigidBody *body)
{
    if (!body->present || !box_overlaps(body->bounds, sandbox->pending_edit.solid_bounds))
        return 0;
    const CellRange range =
        texels_within(sandbox, box_intersection(body->bounds, sandbox->pending_edit.solid_bounds));
    int count = 0;
    for (int y = range.y0; y < range.y1; y++)
        for (int x = range.x0; x < range.x1; x++)
            count += grid_row(sandbox->pending_edit.solid_distance, y)[x] < -MIN_WELD_DEPTH &&
                     rigid_distance(body, texel_centre(x, y)) < -MIN_WELD_DEPTH;
    return count;
}

/* Marks the bodies that a chain of joints other than pins connects to `body`. */
static void mark_machine(const Sandbox *sandbox, int body, bool is_marked[RIGID_MAX_BODIES])
{
    is_marked[body] = true;
    for (bool grew = true; grew;) {
        grew = false;
        for (const PlacedJoint *joint = sandbox->joints;
             joint < sandbox->joints + sandbox->joint_count; joint++) {
            const int a = sandbox_joint_body(sandbox, joint, 0);
            const int b = sandbox_joint_body(sandbox, joint, 1);
            if (joint->kind != DESIGN_PIN && b != RIGID_NONE && is_marked[a] != is_marked[b])
                is_marked[a] = is_marked[b] = grew = true;
        }
    }
}

/* Welding two bodies of one machine would lock it. So of each machine, only the body that the
 * pending edit overlaps most is listed. */
int sandbox_find_bodies_to_weld(const Sandbox *sandbox, int found[RIGID_MAX_BODIES])
{
    const Rigid *rigid = sandbox->flip.rigid;
    int texels[RIGID_MAX_BODIES];
    bool is_settled[RIGID_MAX_BODIES] = {false};
    for (int i = 0; i < rigid->body_slots; i++)
        texels[i] = count_overlapping_texels(sandbox, &rigid->bodies[i]);
    for (int count = 0;; count++) {
        int best = RIGID_NONE;
        for (int i = 0; i < rigid->body_slots; i++)
            if (!is_settled[i] && texels[i] > (best == RIGID_NONE ? 0 : texels[best]))
                best = i;
        if (best == RIGID_NONE)
            return count;
        found[count] = best;
        mark_machine(sandbox, best, is_settled);
    }
}

/* The shape of a new body: the pending edit, less what lies in walls or outside the world, together
 * with the bodies that are welded to it. */
typedef struct {
    const Sandbox *sandbox;
    RigidPose frame;   /* the new body's local frame, in the world */
    const int *bodies; /* indices of the welded bodies */
    int count;
} WeldedShape;

/* A RigidShape callback. Where the pending edit covers an old body, the pending edit's material
 * wins. */
static Texel sample_welded_shape(const void *context, Vec2 local)
{
    const WeldedShape *shape = context;
    const Sandbox *sandbox = shape->sandbox;
    const Vec2 point = vec2_add(shape->frame.position, rigid_rotate(local, shape->frame.rotation));
    const float pending_edit_distance =
        maxf(sandbox_interpolate(sandbox->pending_edit.solid_distance,
                                 vec2_scale(point, 1 / RIGID_TEXEL_SIZE)),
             RIGID_CONTACT_GAP + maxf(box_distance(sandbox->scene_map.world, point),
                                      -sandbox_trimming_distance(sandbox, point)));
    Texel texel = sandbox_make_texel(sandbox, sandbox->pending_edit.solid_material, NAN);
    texel.signed_distance = pending_edit_distance;
    for (int i = 0; i < shape->count; i++) {
        const RigidBody *body = &sandbox->flip.rigid->bodies[shape->bodies[i]];
        if (!box_overlaps(body->bounds, box_around(point, point, BOUNDS_MARGIN)))
            continue;
        const Texel old = rigid_sample_shape(body, point);
        const float distance = minf(texel.signed_distance, old.signed_distance);
        if (pending_edit_distance >= 0 && old.material)
            texel = old;
        texel.signed_distance = distance;
    }
    return texel;
}

/* Returns a box in the shape's local frame that holds all of the shape. */
static Box welded_shape_bounds(const WeldedShape *shape)
{
    const Sandbox *sandbox = shape->sandbox;
    Box bounds = sandbox->pending_edit.solid_bounds;
    for (int i = 0; i < shape->count; i++)
        bounds = box_union(bounds, sandbox->flip.rigid->bodies[shape->bodies[i]].bounds);
    const Vec2 rotation = shape->frame.rotation;
    const Transform frame = {shape->frame.position,
                             radians_to_degrees(atan2f(rotation.y, rotation.x))};
    return transform_box(
        transform_invert(frame),
        box_intersection(box_expand(sandbox->scene_map.world, BOUNDS_MARGIN), bounds));
}

/* Makes the pending edit into the pieces of an entry, and merges the `count` bodies in `welded`
 * into them. `pose` is the entry's local frame. */
bool sandbox_create_body_from_pending_edit(Sandbox *sandbox, int entry_id, Transform pose,
                                           const int *welded, int count)
{
    const WeldedShape shape = {.sandbox = sandbox,
                               .frame = sandbox_pose_to_world(sandbox, pose),
                               .bodies = welded,
                               .count = count};
    const int old_dropped_count = sandbox->flip.rigid->over_limit_count;
    const BodyReplacement replacement = {
        shape.frame, welded_shape_bounds(&shape), sample_welded_shape, &shape, welded, count};
    const bool created = sandbox_replace_bodies(sandbox, &replacement, entry_id);
    sandbox_warn_if_bodies_dropped(sandbox, old_dropped_count);
    return created;
}
