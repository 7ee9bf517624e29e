/* Converts the sandbox mode's saved scenes of format 1 into a design. Those files hold only
 * strokes: filled outlines (SHAPE_AREA) and lists of points (SHAPE_POINTS), besides the shapes that
 * a user draws. So this is the one place that has to guess: an area within a body is part of it, a
 * pin holds what lies near it, and a rope is tied to what it passes through. `old` is the design as
 * the file has it. Lengths are in design units, from the lower left corner of the stage. */
#include "edit.h"

/* An area becomes part of an existing body if more than this fraction of it lies in bodies. */
static const float MIN_INLAY_FRACTION = 0.5f;
/* How far the world has to extend past something that lies outside the stage. */
static const float BODY_CLEARANCE = 0.2f;
static const float PLUMBING_CLEARANCE = 0.9f; /* for a tap or a drain */
/* This is negative because a rope or other stroke may end up to 1 unit outside the world. */
static const float STROKE_CLEARANCE = -1;
static const float SAME_POINT_TOLERANCE = 0.1f; /* nearer points count as the same */

/* Whether a stroke is one that the built-in scene, whose design is `scene_design`, has anyway. */
static bool is_scene_stroke(const Design *old, const Stroke *stroke, const Design *scene_design)
{
    for (const Stroke *other = scene_design->strokes;
         other < scene_design->strokes + scene_design->stroke_count; other++) {
        bool same =
            other->tool == stroke->tool && other->shape.point_count == stroke->shape.point_count;
        for (int i = 0; same && i < other->shape.point_count; i++)
            same = vec2_distance(design_point(scene_design, other->shape, i),
                                 design_point(old, stroke->shape, i)) < SAME_POINT_TOLERANCE;
        if (same)
            return true;
    }
    return false;
}

/* The box that the world must hold to show a stroke. On a side where the stroke goes past even the
 * largest world, it was meant to run off the edge, and so needs nothing. */
static Box required_bounds(const Design *old, const Stroke *stroke)
{
    /* A material's phase is PHASE_BODY if it makes rigid bodies, as wood does. */
    const Phase phase = sandbox_materials[material_of_tool(stroke->tool)].phase;
    const bool is_plumbing = stroke->tool == TOOL_TAP || stroke->tool == TOOL_DRAIN;
    const bool is_body_outline = phase == PHASE_BODY && stroke->shape.kind == SHAPE_AREA;
    DesignShape points = {SHAPE_POINTS, .first_point = stroke->shape.first_point,
                          .point_count = stroke->shape.point_count};
    if (stroke->tool == TOOL_TAP || stroke->shape.kind == SHAPE_DISC)
        points.point_count = 1; /* the other points only give a direction or a size */
    Box box = design_shape_bounds(old, points);
    /* These are one unit beyond the largest world. */
    const float max_margin = (MAX_WORLD_WIDTH - STAGE_WIDTH) / 2.0f + 1,
                max_y = MAX_WORLD_HEIGHT + 1;
    box.lo.x = box.lo.x < -max_margin ? 0 : box.lo.x;
    box.hi.x = box.hi.x > STAGE_WIDTH + max_margin ? STAGE_WIDTH : box.hi.x;
    box.hi.y = box.hi.y > max_y ? STAGE_HEIGHT : box.hi.y;
    const bool is_on_stage = box.lo.x >= 0 && box.hi.x <= STAGE_WIDTH && box.hi.y <= STAGE_HEIGHT;
    return box_expand(box, is_on_stage       ? 0
                           : is_body_outline ? BODY_CLEARANCE
                           : is_plumbing     ? PLUMBING_CLEARANCE
                                             : STROKE_CLEARANCE);
}

/* Returns a world with the shape of the file's window, enlarged to show what the user added. */
Size sandbox_format1_choose_world(const Design *old, const Design *scene_design)
{
    Size world = sandbox_world_for_aspect(old->header.aspect);
    for (const Stroke *stroke = old->strokes; stroke < old->strokes + old->stroke_count; stroke++) {
        if (is_scene_stroke(old, stroke, scene_design))
            continue;
        const Box box = required_bounds(old, stroke);
        const int margin = (int)ceilf(maxf(-box.lo.x, box.hi.x - STAGE_WIDTH));
        world.w = clamp_int(STAGE_WIDTH + 2 * margin, world.w, MAX_WORLD_WIDTH);
        world.h = clamp_int((int)ceilf(box.hi.y), world.h, MAX_WORLD_HEIGHT);
    }
    return world;
}

/* If the scene was the user's text, the file has the outlines of its letters too. So the bodies
 * that were just built from that text, whose shape is SHAPE_FROM_SCENE, are removed. */
static void remove_text(Sandbox *sandbox)
{
    const Design *design = sandbox->design;
    if (design->part_count == 0 || design->parts[0].shape.kind != SHAPE_FROM_SCENE)
        return;
    while (design->body_count > 0)
        sandbox_remove_entry(sandbox, design->bodies[0].id);
    for (int i = 0; i < sandbox->flip.rigid->body_slots; i++)
        if (sandbox->flip.rigid->bodies[i].present)
            sandbox_remove_body(sandbox, i);
}

/* The pending edit holds the area that is being converted, as a grid of signed distances. */
static bool pending_edit_is_inside_body(const Sandbox *sandbox)
{
    const Grid distance = sandbox->pending_edit.solid_distance;
    const Box world = sandbox->scene_map.world;
    const CellRange range =
        cell_range_touching(world, grid_size(distance), sandbox->pending_edit.solid_bounds);
    int sample_count = 0, samples_in_bodies = 0;
    for (int y = range.y0; y < range.y1; y++) {
        for (int x = range.x0; x < range.x1; x++) {
            if (grid_row(distance, y)[x] >= 0)
                continue;
            sample_count++;
            /* With a distance of 0 and no body excepted, this finds a body that contains the
             * point. */
            samples_in_bodies += rigid_nearest_body(sandbox->flip.rigid,
                                                    cell_centre(world, grid_size(distance), x, y),
                                                    0, RIGID_NONE) != RIGID_NONE;
        }
    }
    return samples_in_bodies > MIN_INLAY_FRACTION * sample_count;
}

/* Adds an area to the design as a part of a body. An inlay is welded to the body that it overlaps
 * most, and any other area becomes a new body. over_limit_count rises when the solver has no room
 * for a body, and then the warning here would give the wrong reason. */
static void convert_body(Sandbox *sandbox, const Design *old, DesignShape area, MaterialId material)
{
    const int old_dropped_count = sandbox->flip.rigid->over_limit_count;
    area.brush_radii = vec2(0, 0);
    sandbox_set_pending_edit_shape(sandbox, old, area, material);
    const WeldRule weld = pending_edit_is_inside_body(sandbox) ? WELD_MOST_OVERLAPPED : WELD_NONE;
    const DesignShape copy = design_copy_shape(sandbox->design, old, area, (Transform){.angle = 0});
    if (!sandbox_add_part(sandbox, copy, material, weld) &&
        sandbox->flip.rigid->over_limit_count == old_dropped_count)
        warnings_add(sandbox->warnings,
                     "a body is too small, or outside the world, and is left out");
}

static void add_pin(Sandbox *sandbox, Vec2 point)
{
    const JointTarget target = sandbox_unsnapped_target(sandbox, point);
    sandbox_add_joint(
        sandbox, placed_joint_make(DESIGN_PIN),
        &(JointEnds){{target.place.body, target.other}, {target.click, target.click}});
}

static void add_tap_or_drain(Sandbox *sandbox, TapOrDrain item)
{
    TapOrDrain *added = plumbing_add(&sandbox->plumbing, item);
    if (added)
        plumbing_write_to_design(&sandbox->plumbing, added);
}

static void convert_points(Sandbox *sandbox, const Design *old, const Stroke *stroke)
{
    Vec2 *points = sandbox->pending_edit.path;
    const int count = min_int(stroke->shape.point_count, MAX_PENDING_EDIT_PATH_POINTS);
    for (int i = 0; i < count; i++)
        points[i] = design_to_world(old, design_point(old, stroke->shape, i));
    const Vec2 aim = vec2_sub(points[count - 1], points[0]); /* a tap's direction */
    if (stroke->tool == TOOL_ROPE) {
        sandbox_add_ropes_along(sandbox, points, count, /*tie_distance=*/0);
    } else if (stroke->tool == TOOL_TAP) {
        const Vec2 position = plumbing_nearest_clear_point(&sandbox->plumbing, points[0]);
        add_tap_or_drain(sandbox,
                         (TapOrDrain){.kind = DESIGN_TAP, .position = position, .direction = aim});
    } else if (stroke->tool == TOOL_PIN) {
        for (int i = 0; i < count; i++)
            add_pin(sandbox, points[i]);
    } else if (stroke->tool == TOOL_DRAIN) {
        for (int i = 0; i < count; i++)
            add_tap_or_drain(sandbox, (TapOrDrain){.kind = DESIGN_DRAIN, .position = points[i]});
    } else {
        warnings_add(sandbox->warnings,
                     "only ropes, pins, taps and drains have points, so some are left out");
    }
    sandbox_record_joints_and_ropes(sandbox);
}

/* Converts an area or a list of points. The caller draws any other stroke with its tool
 * afterwards. */
void sandbox_format1_convert(void *state, const Design *old, const Stroke *stroke)
{
    Sandbox *sandbox = state;
    sandbox->is_converting_format_1 = true;
    const MaterialId material = material_of_tool(stroke->tool);
    const bool is_loose_matter = sandbox_materials[material].design_material.is_loose_matter;
    const bool edits_walls = stroke->tool == TOOL_WALL || stroke->tool == TOOL_ERASE;
    /* A shape that the user cannot draw is an area or a list of points. It shows that the file has
     * outlines, which replace any bodies that were built from text. */
    if (stroke->shape.kind >= DRAWABLE_SHAPE_COUNT)
        remove_text(sandbox);
    /* Updating the solvers is slow, so it waits for the end of a series of strokes of loose matter,
     * or of walls. */
    if ((!is_loose_matter && sandbox->pending_edit.has_matter_to_pour) ||
        (!edits_walls && sandbox->scene_map.changed))
        sandbox_sync_solvers(sandbox);
    if (stroke->shape.kind == SHAPE_POINTS)
        convert_points(sandbox, old, stroke);
    else if (stroke->shape.kind != SHAPE_AREA)
        return;
    else if (is_loose_matter)
        sandbox_mark_pour_shape(sandbox, old, stroke->shape, material);
    else if (sandbox_materials[material].phase == PHASE_BODY)
        convert_body(sandbox, old, stroke->shape, material);
    else
        warnings_add(sandbox->warnings, "only a material can fill an area, so one is left out");
}

/* When these files were made, no pin or body could break, and a pin had more friction. A design may
 * stand only because of that, so its entries are given those settings. */
static void keep_old_mechanics(Design *design)
{
    const float old_pin_friction = 0.03f;
    for (DesignBody *body = design->bodies; body < design->bodies + design->body_count; body++)
        body->strength = DESIGN_UNBREAKABLE;
    for (DesignJoint *pin = design->joints; pin < design->joints + design->joint_count; pin++) {
        pin->settings.values[SETTING_STRENGTH] = DESIGN_UNBREAKABLE;
        pin->settings.values[SETTING_FRICTION] = old_pin_friction;
    }
}

/* The file's liquid and sand have been poured into the world, and are now stored as fills. */
void sandbox_format1_finish(void *state)
{
    Sandbox *sandbox = state;
    sandbox_sync_solvers(sandbox);
    keep_old_mechanics(sandbox->design);
    for (MaterialId material = 0; material < MATERIAL_COUNT; material++) {
        const LooseMatter matter = sandbox_loose_matter_of(sandbox, material);
        if (sandbox_materials[material].design_material.is_loose_matter)
            fills_replace(&matter, sandbox_amount_per_cell(sandbox, material));
    }
}

/* Ice did not melt by itself in release 1.1, so a file with ice opens at the freezing point. */
ParamDefault sandbox_format1_param(const Design *old, bool has_user_artwork)
{
    (void)has_user_artwork;
    for (int i = 0; i < old->stroke_count; i++)
        if (old->strokes[i].tool == TOOL_ICE)
            return (ParamDefault){"ambient", 0};
    return (ParamDefault){0};
}
