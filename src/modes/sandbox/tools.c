/* The sandbox mode's tools. A stroke changes the running world as it goes, and is recorded in the
 * design when it ends. The pending edit holds the stroke in progress. A tool's stroke_ function is
 * called for the press and for each move, and its end_ function on release, when pointer->previous
 * is the stroke's first point. Positions are in cells. A solid is a material such as wood, and each
 * stroke of one adds a part to a rigid body.
 *
 * pointer->is_live_stroke means that the user is making the stroke now. pointer->is_new_edit means
 * that the stroke is not the autopilot's, nor one that is replayed to build the world.
 *
 * The sandbox_record_ functions write a change into the design. sandbox_sync_solvers gives the
 * solvers the walls and bodies that have changed, and pours into the cells that are marked for
 * it. */
#include "edit.h"

#include "slosh/kit/tools.h"

static const float SMOOTHING_DISTANCE = 0.05f; /* stage heights; a longer move is not smoothed */
/* In a smoothed move, the brush goes this fraction of the way to the pointer. */
static const float SMOOTHING_FACTOR = 0.4f;
static const float KNOT_DISTANCE =
    2.5f; /* cells from a rope's end to a rope that it is knotted to */
/* In cells. Liquid leaks through a body that is thinner than RIGID_WATERTIGHT_THICKNESS. */
static const float MIN_SOLID_RADIUS = 0.55f * RIGID_WATERTIGHT_THICKNESS;
static const float PATH_TOLERANCE = 0.01f;  /* design units that a solid's stored path may be off */
static const float MIN_WALL_RADIUS = 0.71f; /* cells; a thinner wall would have gaps */
/* A new wall carves this many cells out of the bodies round it. */
static const float WALL_CLEARANCE = 0.45f;
/* Fire is looked for within this many cells of poured water. */
static const float FIRE_SEARCH_MARGIN = 8;
/* Only burning or red-hot matter emits more heat than this. A flame has about 1. */
static const float MIN_FIRE_HEAT = 0.5f;
static const float MAX_ROPE_OVERHANG = 0.25f; /* world heights that a rope's path may lie outside */
static const float MAX_JOIN_GAP = 0.01f;      /* cells between two moves of one continuous rope */
/* Each pass moves a rope's point this fraction of the way to the middle of its neighbours. */
static const float ROPE_SMOOTHING_FACTOR = 0.7f;
enum { ROPE_SMOOTHING_PASSES = 2 };
static const float MAX_STAIR_LENGTH = 5; /* cells; a longer segment of rope is not smoothed */

/* Whether anything burns near the pointer, or anywhere below it, where water would fall. */
static bool is_over_fire(const Sandbox *sandbox, const Pointer *pointer)
{
    Box region = box_around(pointer->previous, pointer->position,
                            pointer->brush_radii.y + FIRE_SEARCH_MARGIN);
    region.lo.y = 0;
    const CellRange range = sandbox_cells_in(sandbox, region);
    for (int y = range.y0; y < range.y1 && sandbox->reaction_fields.has_heat; y++)
        for (int x = range.x0; x < range.x1; x++)
            if (grid_row(sandbox->reaction_fields.emitted_heat, y)[x] > MIN_FIRE_HEAT)
                return true;
    return false;
}

static void stroke_loose(void *state, const Pointer *pointer)
{
    Sandbox *sandbox = state;
    PendingEdit *pending_edit = &sandbox->pending_edit;
    if (pointer->just_pressed && pointer->is_live_stroke) {
        grid_fill(pending_edit->poured_amounts, 0);
        pending_edit->poured_on_fire = false;
    }
    pending_edit->poured_on_fire = pending_edit->poured_on_fire ||
                                   (pointer->tool == TOOL_WATER && is_over_fire(sandbox, pointer));
    sandbox_mark_pour_segment(sandbox, pointer->previous, pointer->position, pointer->brush_radii.y,
                              material_of_tool(pointer->tool));
}

/* Water that is poured on a fire is meant to put it out, so it is not recorded in the design. Nor
 * is a stroke from a saved scene in the old format 1, whose converter stores all the loose matter
 * at the end. */
static void end_loose(void *state, const Pointer *pointer)
{
    Sandbox *sandbox = state;
    if (!pointer->is_live_stroke)
        return;
    sandbox_sync_solvers(sandbox);
    if (!sandbox->pending_edit.poured_on_fire)
        sandbox_record_pour(sandbox, material_of_tool(pointer->tool));
}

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

/* Adds a point to the pending edit's path. When the path is full, every other point is dropped. */
static void extend_path(PendingEdit *pending_edit, Vec2 point)
{
    if (pending_edit->path_count > 0 &&
        vec2_distance(pending_edit->path[pending_edit->path_count - 1], point) == 0)
        return;
    if (pending_edit->path_count == MAX_PENDING_EDIT_PATH_POINTS) {
        pending_edit->path_count /= 2;
        for (int i = 0; i < pending_edit->path_count; i++)
            pending_edit->path[i] = pending_edit->path[2 * i];
    }
    pending_edit->path[pending_edit->path_count++] = point;
}

static void stroke_solid(void *state, const Pointer *pointer)
{
    Sandbox *sandbox = state;
    PendingEdit *pending_edit = &sandbox->pending_edit;
    const Vec2 from = advance_brush(pending_edit, pointer, sandbox->cells_per_height);
    pending_edit->brush_radius = maxf(pointer->brush_radii.y, MIN_SOLID_RADIUS);
    pending_edit->touched_wall |=
        pointer->is_live_stroke && box_contains(sandbox->scene_map.world, pointer->position) &&
        !(sandbox_has_line_of_sight(sandbox, pointer->previous, pointer->position) &&
          sandbox_wall_distance(sandbox, pointer->position) > 0);
    extend_path(pending_edit, from);
    extend_path(pending_edit, pending_edit->brush_position);
    /* This is only a preview. The part itself is made from the path when the stroke ends. */
    if (pointer->is_live_stroke && pointer->shape == SHAPE_FREEHAND)
        sandbox_add_segment_to_pending_edit(sandbox, from, pending_edit->brush_position,
                                            pending_edit->brush_radius,
                                            material_of_tool(pointer->tool));
}

/* Returns the shape that a stroke of a solid has drawn, in design units. A box is stored as two
 * corners, a disc as its centre and a point on its rim, and anything else as the brush's path. */
static DesignShape drawn_shape(Sandbox *sandbox, const Pointer *pointer)
{
    Design *design = sandbox->design;
    PendingEdit *pending_edit = &sandbox->pending_edit;
    const float radius =
        pointer->shape == SHAPE_DISC ? MIN_SOLID_RADIUS : pending_edit->brush_radius;
    DesignShape shape = {
        pointer->shape,
        design_round_point(design, design_size_from_world(design, vec2(radius, radius)))};
    /* A narrow box in a file of format 1 is stored as the brush's path too. The trailing brush
     * rounds its corners a little, as it did when the file was saved. */
    const Vec2 sides = vec2_sub(pointer->position, pointer->previous);
    const bool follows_brush =
        !pointer->is_live_stroke &&
        minf(sides.x, sides.y) < SMOOTHING_DISTANCE * sandbox->cells_per_height;
    if ((pointer->shape == SHAPE_BOX && !follows_brush) || pointer->shape == SHAPE_DISC) {
        const Vec2 rim = {pointer->previous.x + pending_edit->brush_radius, pointer->previous.y};
        design_add_rounded_point(design, &shape, design_from_world(design, pointer->previous));
        design_add_rounded_point(
            design, &shape,
            design_from_world(design, pointer->shape == SHAPE_DISC ? rim : pointer->position));
        return shape;
    }
    extend_path(pending_edit, pending_edit->pointer_position);
    for (int i = 0; i < pending_edit->path_count; i++)
        pending_edit->path[i] = design_from_world(design, pending_edit->path[i]);
    design_add_polyline(design, &shape, pending_edit->path, pending_edit->path_count,
                        PATH_TOLERANCE);
    shape.kind = shape.point_count == 2 ? SHAPE_LINE : SHAPE_FREEHAND;
    return shape;
}

static void end_solid(void *state, const Pointer *pointer)
{
    Sandbox *sandbox = state;
    PendingEdit *pending_edit = &sandbox->pending_edit;
    if (pending_edit->touched_wall)
        *sandbox->notice = "walls do not hold bodies; use two pins";
    pending_edit->touched_wall = false;
    /* The mode counts the solids that are drawn while time runs, to suggest pausing. */
    sandbox->run_state.drew_solid_since_tick = sandbox->run_state.ticks > 0;
    sandbox_sync_solvers(sandbox);
    const DesignShape shape = drawn_shape(sandbox, pointer);
    pending_edit->path_count = 0;
    /* WELD_ALL makes one body of the new part and all the bodies that it overlaps. */
    sandbox_add_part(sandbox, shape, material_of_tool(pointer->tool), WELD_ALL);
}

/* Adds a move to the rope's path. A stroke that touches an edge of the world is given extra
 * segments that run far past it, so that a wall would leave no gap. A rope ties itself to the edge,
 * so points more than MAX_ROPE_OVERHANG outside are left out. */
static void stroke_rope(void *state, const Pointer *pointer)
{
    Sandbox *sandbox = state;
    PendingEdit *pending_edit = &sandbox->pending_edit;
    const Box world = sandbox->scene_map.world;
    const Box allowed = box_around(world.lo, world.hi, MAX_ROPE_OVERHANG * world.hi.y);
    if (pending_edit->path_count == 0)
        pending_edit->path[pending_edit->path_count++] = pointer->previous;
    const Vec2 last = pending_edit->path[pending_edit->path_count - 1];
    const bool continues = vec2_distance(last, pointer->previous) < MAX_JOIN_GAP ||
                           !box_contains(allowed, pointer->previous);
    if (pending_edit->path_count < MAX_PENDING_EDIT_PATH_POINTS && continues &&
        vec2_distance(last, pointer->position) > 0 && box_contains(allowed, pointer->position))
        pending_edit->path[pending_edit->path_count++] = pointer->position;
}

/* The pointer moves by whole characters, and the stairs would make the rope too long. */
static void smooth_path(PendingEdit *pending_edit)
{
    for (int pass = 0; pass < ROPE_SMOOTHING_PASSES; pass++) {
        for (Vec2 *point = pending_edit->path + 1;
             point + 1 < pending_edit->path + pending_edit->path_count; point++)
            if (vec2_distance(point[-1], *point) < MAX_STAIR_LENGTH &&
                vec2_distance(*point, point[1]) < MAX_STAIR_LENGTH)
                *point =
                    vec2_lerp(*point, vec2_lerp(point[-1], point[1], 0.5f), ROPE_SMOOTHING_FACTOR);
    }
}

static void end_rope(void *state, const Pointer *pointer)
{
    Sandbox *sandbox = state;
    PendingEdit *pending_edit = &sandbox->pending_edit;
    sandbox_sync_solvers(state);
    smooth_path(pending_edit);
    if (pending_edit->path_count > 1 && pointer->is_live_stroke) {
        sandbox_tie_knot_near(sandbox, &pending_edit->path[0], KNOT_DISTANCE);
        sandbox_tie_knot_near(sandbox, &pending_edit->path[pending_edit->path_count - 1],
                              KNOT_DISTANCE);
    }
    if (pending_edit->path_count > 1)
        sandbox_add_ropes_along(sandbox, pending_edit->path, pending_edit->path_count,
                                TIE_DISTANCE);
    else if (pending_edit->path_count == 1 && pointer->is_live_stroke)
        *sandbox->notice = "drag from one thing to another to tie them";
    pending_edit->path_count = 0;
    sandbox_record_joints_and_ropes(sandbox);
}

/* Plumbing means the taps and drains. */
static void stroke_plumbing(void *state, const Pointer *pointer)
{
    Sandbox *sandbox = state;
    plumbing_stroke(&sandbox->plumbing, pointer,
                    pointer->tool == TOOL_TAP ? DESIGN_TAP : DESIGN_DRAIN);
}

static void end_plumbing(void *state, const Pointer *pointer)
{
    (void)pointer;
    Sandbox *sandbox = state;
    plumbing_end_stroke(&sandbox->plumbing);
}

static void cut_ropes(Sandbox *sandbox, const Pointer *pointer)
{
    const Ropes before = sandbox->ropes;
    sandbox_cut_ropes(sandbox, pointer->previous, pointer->position, pointer->brush_radii.y);
    sandbox_record_rope_cuts(sandbox, &before);
}

/* A new wall cuts through the bodies and ropes in its way. */
static void stroke_wall(void *state, const Pointer *pointer)
{
    Sandbox *sandbox = state;
    sandbox_add_wall(sandbox, pointer);
    if (!pointer->is_new_edit)
        return;
    sandbox_cut_bodies(state, pointer->previous, pointer->position,
                       maxf(pointer->brush_radii.y, MIN_WALL_RADIUS) + WALL_CLEARANCE);
    cut_ropes(state, pointer);
}

static void end_wall(void *state, const Pointer *pointer)
{
    /* The pending cuts are those that this stroke has carved out of bodies. */
    sandbox_record_pending_cuts(state, /*swept_box=*/NULL);
    sandbox_record_joints_and_ropes(state);
    if (pointer->is_live_stroke) {
        sandbox_sync_solvers(state);
        /* A body that would start inside the new wall now starts where it is at present. */
        sandbox_update_starts_buried_in_walls(state);
    }
}

static void stroke_erase(void *state, const Pointer *pointer)
{
    Sandbox *sandbox = state;
    PendingEdit *pending_edit = &sandbox->pending_edit;
    pending_edit->changed_walls = sandbox_erase_wall(sandbox, pointer) ||
                                  (pending_edit->changed_walls && !pointer->just_pressed);
    if (!pointer->is_new_edit)
        return;
    sandbox_erase_joints(sandbox, pointer->previous, pointer->position, pointer->brush_radii.y);
    plumbing_erase(&sandbox->plumbing, pointer->previous, pointer->position,
                   pointer->brush_radii.y);
    sandbox_cut_bodies(sandbox, pointer->previous, pointer->position, pointer->brush_radii.y);
    cut_ropes(sandbox, pointer);
    sandbox_untie_unsupported_ropes(
        sandbox, box_around(pointer->previous, pointer->position, pointer->brush_radii.y));
    sandbox_erase_loose_matter(sandbox, pointer->previous, pointer->position,
                               pointer->brush_radii.y);
}

static void end_erase(void *state, const Pointer *pointer)
{
    Sandbox *sandbox = state;
    /* The stroke has just been added to the design, where it is needed only if it erased a wall. */
    if (!sandbox->pending_edit.changed_walls)
        sandbox->design->stroke_count--;
    /* A stroke in the shape of a box passes that box, as the area that its cuts have cleared. */
    sandbox_record_pending_cuts(
        sandbox, pointer->shape == SHAPE_BOX ? &(Box){pointer->previous, pointer->position} : NULL);
    sandbox_record_joints_and_ropes(sandbox);
    if (pointer->is_live_stroke)
        sandbox_record_erased_matter(sandbox);
}

/* clang-format off */
/* A row begins with the name, the help, the callback for each move of a stroke, and the kind of
 * edit: EDIT_WITH_SHAPES lets the stroke be a line, a box or a disc as well as freehand.
 * filled_shapes says which of those are solid and not outlines. A tool with adds_own_design_entries
 * records its own result. edits_initial_state makes a stroke an edit while paused before the first
 * tick, when it moves where things start. */
#define LOOSE(name, help, color) \
    {name, help, stroke_loose, EDIT_WITH_SHAPES, .brush_scale = POUR_BRUSH_SCALE, \
     .filled_shapes = FILLS_DISC_AND_BOX, .on_stroke_end = end_loose, \
     .adds_own_design_entries = true, .group = "pour", .menu_color = (color)}
#define SOLID(name, help, color) \
    {name, help, stroke_solid, EDIT_WITH_SHAPES, .brush_scale = SOLID_BRUSH_SCALE, \
     .filled_shapes = FILLS_DISC_AND_BOX, .on_stroke_end = end_solid, \
     .adds_own_design_entries = true, .group = "build", .menu_color = (color)}
#define REVOLUTE(name, help, color) \
    {name, help, sandbox_place_revolute_joint, EDIT_FREEHAND, .adds_own_design_entries = true, \
     .group = "join", .menu_color = (color)}
#define CONNECTOR(name, help, place, color) \
    {name, help, NULL, EDIT_FREEHAND, .on_stroke_end = (place), .adds_own_design_entries = true, \
     .joins_two_points = true, .group = "join", .menu_color = (color)}

const Tool sandbox_tools[TOOL_COUNT] = {
    [TOOL_GRAB] = {"grab", "grab, throw and stir", sandbox_drag_start_position,
        .on_stroke_end = sandbox_record_start_position, .adds_own_design_entries = true,
        .edits_initial_state = true, .group = "touch"},
    [TOOL_WATER] = LOOSE("water", "pour water", 0x0880d4),
    [TOOL_OIL] = LOOSE("oil", "pour oil: it floats and burns", 0x5f5f00),
    [TOOL_SAND] = LOOSE("sand", "pour sand", 0xffe4a0),
    [TOOL_WOOD] = SOLID("wood", "draw wood: it floats and burns", 0xb4681c),
    [TOOL_IRON] = SOLID("iron", "draw iron: heavy, gets hot", 0x98a4c8),
    [TOOL_ICE] = SOLID("ice", "draw ice: it melts", 0xc8f0ff),
    [TOOL_POWDER] = LOOSE("powder", "pour powder: it explodes", 0xb8005f),
    [TOOL_ROPE] = {"rope", "tie things together", stroke_rope, EDIT_WITH_SHAPES,
        .filled_shapes = FILLS_NOTHING, .on_stroke_end = end_rope, .adds_own_design_entries = true,
        .joins_two_points = true, .group = "join", .menu_color = 0xe8d8b0},
    [TOOL_PIN] = REVOLUTE("pin", "one pin is a hinge, two fix a body", 0xffffff),
    [TOOL_WALL] = {"wall", "draw walls", stroke_wall, EDIT_WITH_SHAPES, .brush_scale = 0.5f,
        .on_stroke_end = end_wall, .group = "build", .menu_color = 0x6c6c6c},
    [TOOL_TAP] = PLUMBING_TAP_TOOL(stroke_plumbing, end_plumbing,
        .group = "pour", .menu_color = PLUMBING_TAP_COLOR),
    [TOOL_DRAIN] = PLUMBING_DRAIN_TOOL(stroke_plumbing, end_plumbing,
        .group = "pour", .menu_color = PLUMBING_DRAIN_COLOR),
    [TOOL_TORCH] = {"torch", "set things alight", .group = "touch", .menu_color = 0xff8700},
    [TOOL_ERASE] = TOOLS_ERASE("erase anything", stroke_erase, .on_stroke_end = end_erase,
        .group = "touch"),
    [TOOL_RUBBER] = SOLID("rubber", "draw rubber: it grips and bounces", 0x00a060),
    [TOOL_AXLE] = REVOLUTE("axle", "let a wheel or a plank turn", 0x5fd7ff),
    [TOOL_MOTOR] = REVOLUTE("motor", "an axle that turns by itself", 0xff5f5f),
    [TOOL_SPRING] = CONNECTOR("spring", "drag a spring between things", sandbox_place_spring, 0xffd75f),
    [TOOL_BELT] = CONNECTOR("belt", "drag from wheel to wheel", sandbox_place_belt, 0xd787ff),
};
/* clang-format on */
