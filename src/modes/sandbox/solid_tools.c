/* The sandbox mode's tools that draw a solid, such as wood. Each stroke adds one part to a rigid
 * body when it ends. Until then the pending edit holds its path, and a preview. Positions are in
 * cells. pointer->is_live_stroke means that the user is making the stroke now, and that it does not
 * come from a file of format 1. */
#include "edit.h"

static const float SMOOTHING_DISTANCE = 0.05f; /* stage heights; a longer move is not smoothed */
/* In a smoothed move, the brush goes this fraction of the way to the pointer. */
static const float SMOOTHING_FACTOR = 0.4f;
static const float PATH_TOLERANCE = 0.01f; /* design units that a solid's stored path may be off */
/* A disc that dips into the ground is made smaller, by up to this fraction, so that it stays round.
 * At 80x24 a row of text is three cells high, so it is hard to draw one that just touches. */
static const float MAX_DISC_SHRINKAGE = 0.45f;

/* The pointer moves by whole characters, so the brush trails it a little to smooth out the stairs.
 * After a longer move the brush catches up. Returns where the brush was before. */
static Vec2 advance_brush(PendingEdit *pending_edit, const Pointer *pointer, float cells_per_height)
{
    const bool continues = !pointer->just_pressed &&
                           vec2_distance(pointer->previous, pending_edit->pointer_position) == 0;
    const Vec2 from = continues ? pending_edit->brush_position : pointer->previous;
    const bool is_short_move =
        vec2_distance(pointer->previous, pointer->position) < SMOOTHING_DISTANCE * cells_per_height;
    pending_edit->brush_position =
        is_short_move ? vec2_lerp(from, pointer->position, SMOOTHING_FACTOR) : pointer->position;
    pending_edit->pointer_position = pointer->position;
    return from;
}

static void extend_path(PendingEdit *pending_edit, Vec2 point)
{
    polyline_extend(pending_edit->path, &pending_edit->path_count, MAX_PENDING_EDIT_PATH_POINTS,
                    point);
}

void sandbox_stroke_solid(void *state, const Pointer *pointer)
{
    Sandbox *sandbox = state;
    PendingEdit *pending_edit = &sandbox->pending_edit;
    const Vec2 from = advance_brush(pending_edit, pointer, sandbox->cells_per_height);
    pending_edit->brush_radius =
        maxf(pointer->brush_radii.y, material_is_fitting((int)material_of_tool(pointer->tool))
                                         ? MIN_FITTING_RADIUS
                                         : MIN_SOLID_RADIUS);
    pending_edit->touched_wall |=
        pointer->is_live_stroke && box_contains(sandbox->scene_map.world, pointer->position) &&
        !(sandbox_has_line_of_sight(sandbox, pointer->previous, pointer->position) &&
          sandbox_wall_distance(sandbox, pointer->position) > 0);
    const bool is_mouse = pointer->resolution.x > 0; /* its path is smoothed at the end */
    extend_path(pending_edit, is_mouse ? pointer->previous : from);
    extend_path(pending_edit, is_mouse ? pointer->position : pending_edit->brush_position);
    /* This is only a preview. The part itself is made from the path when the stroke ends. */
    if (pointer->is_live_stroke && pointer->shape == SHAPE_FREEHAND)
        sandbox_add_segment_to_pending_edit(sandbox, from, pending_edit->brush_position,
                                            pending_edit->brush_radius,
                                            material_of_tool(pointer->tool));
}

/* Returns the distance from a point to the nearest wall or edge of the world, up to `limit`. */
static float clearance_at(const Sandbox *sandbox, Vec2 point, float limit)
{
    const Box world = sandbox->scene_map.world;
    const Size size = grid_size(sandbox->wall_surface);
    const CellRange range = cell_range_touching(world, size, box_around(point, point, limit));
    float clearance = minf(limit, -box_distance(world, point));
    for (int y = range.y0; y < range.y1; y++) {
        for (int x = range.x0; x < range.x1; x++) {
            const float to_wall = grid_row(sandbox->wall_surface, y)[x];
            if (to_wall < RIGID_TEXEL_SIZE)
                clearance = minf(clearance, vec2_distance(cell_centre(world, size, x, y), point) +
                                                maxf(to_wall, 0));
        }
    }
    return clearance;
}

static DesignShape empty_shape(const Design *design, const Pointer *pointer, float brush_radius)
{
    const Vec2 radii = design_size_from_world(design, vec2(brush_radius, brush_radius));
    return (DesignShape){pointer->shape, design_round_point(design, radii)};
}

static void add_world_point(Design *design, DesignShape *shape, Vec2 point)
{
    design_add_rounded_point(design, shape, design_from_world(design, point));
}

/* A solid disc has been drawn as one point, with a brush as large as itself. */
static DesignShape drawn_disc(Sandbox *sandbox, const Pointer *pointer)
{
    const float brush_radius = sandbox->pending_edit.brush_radius;
    const Vec2 centre = pointer->previous;
    const float thickness = pointer->is_filled ? 0 : brush_radius; /* beyond the rim */
    float radius = pointer->is_filled ? brush_radius : vec2_distance(centre, pointer->position);
    const float margin = thickness + 2 * RIGID_CONTACT_GAP;
    const float fitting_radius = clearance_at(sandbox, centre, radius + margin) - margin;
    if (pointer->is_live_stroke && fitting_radius < radius - RIGID_CONTACT_GAP &&
        fitting_radius > maxf((1 - MAX_DISC_SHRINKAGE) * radius, MIN_SOLID_RADIUS)) {
        radius = fitting_radius;
        sandbox->pending_edit.touched_wall = false;
    }
    DesignShape shape = empty_shape(sandbox->design, pointer, maxf(thickness, MIN_SOLID_RADIUS));
    shape.interior = pointer->is_filled ? INTERIOR_DEFAULT : INTERIOR_HOLLOW;
    add_world_point(sandbox->design, &shape, centre);
    add_world_point(sandbox->design, &shape, vec2(centre.x + radius, centre.y));
    return shape;
}

/* The sides of a hollow box are kept inside the world, so that none is trimmed and leaks. */
static DesignShape drawn_box(Sandbox *sandbox, const Pointer *pointer)
{
    const float brush_radius = sandbox->pending_edit.brush_radius;
    const Box inset = box_expand(sandbox->scene_map.world, -brush_radius - 2 * RIGID_CONTACT_GAP);
    const Vec2 corners[] = {pointer->previous, pointer->position};
    DesignShape shape = empty_shape(sandbox->design, pointer, brush_radius);
    shape.interior = pointer->is_filled ? INTERIOR_DEFAULT : INTERIOR_HOLLOW;
    for (int i = 0; i < COUNT(corners); i++)
        add_world_point(sandbox->design, &shape,
                        pointer->is_filled ? corners[i] : box_clamp(inset, corners[i]));
    return shape;
}

static DesignShape drawn_path(Sandbox *sandbox, const Pointer *pointer)
{
    Design *design = sandbox->design;
    PendingEdit *pending_edit = &sandbox->pending_edit;
    DesignShape shape = empty_shape(design, pointer, pending_edit->brush_radius);
    extend_path(pending_edit, pending_edit->pointer_position);
    if (pointer->resolution.x > 0 && pointer->shape == SHAPE_FREEHAND)
        pending_edit->path_count = polyline_remove_stairs(
            pending_edit->path, pending_edit->path_count, pointer->resolution);
    for (int i = 0; i < pending_edit->path_count; i++)
        pending_edit->path[i] = design_from_world(design, pending_edit->path[i]);
    design_add_polyline(design, &shape, pending_edit->path, pending_edit->path_count,
                        PATH_TOLERANCE);
    shape.kind = shape.point_count == 2 ? SHAPE_LINE : SHAPE_FREEHAND;
    return shape;
}

/* Returns the shape that a stroke has drawn, in design units. */
static DesignShape drawn_shape(Sandbox *sandbox, const Pointer *pointer)
{
    /* A narrow box in a file of format 1 is stored as the brush's path. The trailing brush rounds
     * its corners a little, as it did when the file was saved. */
    const Vec2 sides = vec2_sub(pointer->position, pointer->previous);
    const bool follows_brush =
        !pointer->is_live_stroke &&
        minf(sides.x, sides.y) < SMOOTHING_DISTANCE * sandbox->cells_per_height;
    return pointer->shape == SHAPE_DISC                    ? drawn_disc(sandbox, pointer)
           : pointer->shape == SHAPE_BOX && !follows_brush ? drawn_box(sandbox, pointer)
                                                           : drawn_path(sandbox, pointer);
}

void sandbox_end_solid(void *state, const Pointer *pointer)
{
    Sandbox *sandbox = state;
    PendingEdit *pending_edit = &sandbox->pending_edit;
    /* The mode counts the solids that are drawn while time runs, to suggest pausing. */
    sandbox->run_state.drew_solid_since_tick = sandbox->run_state.ticks > 0;
    sandbox_sync_solvers(sandbox);
    const DesignShape shape = drawn_shape(sandbox, pointer);
    const bool touched_wall = pending_edit->touched_wall;
    pending_edit->touched_wall = false;
    pending_edit->path_count = 0;
    const int old_body_count = sandbox->design->body_count;
    /* WELD_ALL makes one body of the new part and all the bodies that it overlaps. */
    const bool is_added =
        sandbox_add_part(sandbox, shape, material_of_tool(pointer->tool), WELD_ALL);
    if (touched_wall && (!sandbox->puzzle || puzzle_find_allowance(sandbox->puzzle, TOOL_PIN) >= 0))
        *sandbox->notice = "walls do not hold bodies; use two pins";
    else if (sandbox->puzzle && is_added) /* a near miss looks like a weld */
        *sandbox->notice = sandbox->design->body_count > old_body_count
                               ? "not welded, as it overlaps no other piece"
                               : "welded to what it overlaps";
}
