/* The sandbox mode's tools. A stroke changes the running world as it goes, and is recorded in the
 * design when it ends. The pending edit holds the stroke in progress. A tool's stroke_ function is
 * called for the press and for each move, and its end_ function on release, when pointer->previous
 * is the stroke's first point. Positions are in cells.
 *
 * pointer->is_live_stroke means that the user is making the stroke now. pointer->is_new_edit means
 * that the stroke is not the autopilot's, nor one that is replayed to build the world.
 *
 * The sandbox_record_ functions write a change into the design. sandbox_sync_solvers gives the
 * solvers the walls and bodies that have changed, and pours into the cells that are marked for
 * it. */
#include "selection.h"

#include "slosh/kit/tools.h"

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
    for (int y = range.y0; y < range.y1 && sandbox->reaction_fields.has_flame; y++)
        for (int x = range.x0; x < range.x1; x++)
            if (grid_row(sandbox->reaction_fields.emitted_heat, y)[x] > MIN_FIRE_HEAT)
                return true;
    return false;
}

/* A press on a tap with anything but water makes the tap pour that. Water turns it back. */
static bool fill_tap(Sandbox *sandbox, const Pointer *pointer)
{
    const MaterialId material = material_of_tool(pointer->tool);
    TapOrDrain *tap = plumbing_find_at(&sandbox->plumbing, pointer->position);
    if (!tap || tap->kind != DESIGN_TAP || sandbox_tap_material(tap) == material ||
        pointer->shape != SHAPE_FREEHAND)
        return false;
    sandbox_set_tap_material(sandbox, tap, material);
    *sandbox->notice = "the tap now pours this";
    return true;
}

static void stroke_loose(void *state, const Pointer *pointer)
{
    Sandbox *sandbox = state;
    PendingEdit *pending_edit = &sandbox->pending_edit;
    if (pointer->just_pressed && pointer->is_live_stroke) {
        grid_fill(pending_edit->poured_amounts, 0);
        pending_edit->poured_on_fire = false;
    }
    if (pointer->just_pressed)
        pending_edit->is_switching_click = pointer->is_live_stroke && fill_tap(sandbox, pointer);
    if (pending_edit->is_switching_click)
        return;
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
    if (!pointer->is_live_stroke || sandbox->pending_edit.is_switching_click)
        return;
    sandbox_sync_solvers(sandbox);
    if (!sandbox->pending_edit.poured_on_fire)
        sandbox_record_pour(sandbox, material_of_tool(pointer->tool));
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
        sandbox_tie_knot_near(sandbox, &pending_edit->path[0]);
        sandbox_tie_knot_near(sandbox, &pending_edit->path[pending_edit->path_count - 1]);
    }
    const int old_rope_count = sandbox->ropes.count;
    if (pending_edit->path_count > 1)
        sandbox_add_ropes_along(sandbox, pending_edit->path, pending_edit->path_count,
                                TIE_DISTANCE);
    else if (pending_edit->path_count == 1 && pointer->is_live_stroke)
        *sandbox->notice = "drag from one thing to another to tie them";
    if (sandbox->puzzle && sandbox->ropes.count > old_rope_count + 1)
        *sandbox->notice = "it touched something on its way, and is knotted there too";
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
    Sandbox *sandbox = state;
    const TapOrDrain *tap = sandbox->plumbing.stroke.target;
    if (pointer->is_live_stroke && tap && tap->kind == DESIGN_TAP && tap->id == NO_ENTRY_ID &&
        !*sandbox->notice)
        *sandbox->notice = "click it with any liquid or grains to pour those";
    plumbing_end_stroke(&sandbox->plumbing);
}

static void cut_ropes(Sandbox *sandbox, const Pointer *pointer)
{
    const Ropes before = sandbox->ropes;
    sandbox_cut_ropes(sandbox, pointer->previous, pointer->position, pointer->brush_radii.y);
    sandbox_record_rope_cuts(sandbox, &before);
}

static float wall_cut_radius(const Pointer *pointer)
{
    return maxf(pointer->brush_radii.y, MIN_WALL_RADIUS) + WALL_CLEARANCE;
}

/* A new wall cuts through the bodies and ropes in its way. */
static void stroke_wall(void *state, const Pointer *pointer)
{
    Sandbox *sandbox = state;
    sandbox_add_wall(sandbox, pointer);
    if (!pointer->is_new_edit)
        return;
    sandbox_cut_bodies(state, pointer->previous, pointer->position, wall_cut_radius(pointer));
    cut_ropes(state, pointer);
}

/* Removes the stairs from the wall that the mouse has just drawn, which is the design's last
 * stroke. A point that is joined to an edge of the world stays as it is. */
static void smooth_last_wall(Sandbox *sandbox, const Pointer *pointer)
{
    Design *design = sandbox->design;
    DesignShape *shape = &design->strokes[design->stroke_count - 1].shape;
    DesignPoint *points = design->points + shape->first_point;
    Vec2 *line = sandbox->pending_edit.path;
    int kept = 1;
    for (int from = 0, to; from < shape->point_count - 1; from = to) {
        for (to = from + 1; to < shape->point_count - 1 && !points[to].extends_to_edges &&
                            to - from + 1 < MAX_PENDING_EDIT_PATH_POINTS;)
            to++;
        for (int i = from; i <= to; i++)
            line[i - from] = design_to_world(design, points[i].position);
        const int count = polyline_remove_stairs(line, to - from + 1, pointer->resolution);
        for (int i = 1; i < count; i++) {
            sandbox_cut_bodies(sandbox, line[i - 1], line[i], wall_cut_radius(pointer));
            points[kept++] =
                i == count - 1
                    ? points[to]
                    : (DesignPoint){design_round_point(design, design_from_world(design, line[i]))};
        }
    }
    shape->point_count = kept;
    sandbox_redraw_walls(sandbox);
}

static void end_wall(void *state, const Pointer *pointer)
{
    if (pointer->resolution.x > 0 && pointer->shape == SHAPE_FREEHAND)
        smooth_last_wall(state, pointer);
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
    sandbox_cut_plants(sandbox, pointer->previous, pointer->position, pointer->brush_radii.y);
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
    sandbox_record_pending_cuts(sandbox, pointer->shape == SHAPE_BOX && pointer->is_filled
                                             ? &(Box){pointer->previous, pointer->position}
                                             : NULL);
    sandbox_record_joints_and_ropes(sandbox);
    if (pointer->is_live_stroke)
        sandbox_record_erased_matter(sandbox);
}

/* clang-format off */
/* A row begins with the name, the help, the callback for each move of a stroke, and the kind of
 * edit: EDIT_WITH_SHAPES lets the stroke be a line, a box or a disc as well as freehand.
 * filled_shapes says which of those are solid and not outlines. A tool with adds_own_design_entries
 * records its own result. */
#define LOOSE(name, help, color, its_group) \
    {name, help, stroke_loose, EDIT_WITH_SHAPES, .brush_scale = POUR_BRUSH_SCALE, \
     .filled_shapes = FILLS_DISC_AND_BOX, .on_stroke_end = end_loose, \
     .adds_own_design_entries = true, .group = (its_group), .menu_color = (color)}
#define LIQUID_TOOL(name, help, color) LOOSE(name, help, color, "pour")
#define GRAINS_TOOL(name, help, color) LOOSE(name, help, color, "grains")
#define FITTING_TOOL(name, help, color) \
    {name, help, sandbox_stroke_fitting, EDIT_FREEHAND, .brush_scale = SOLID_BRUSH_SCALE, \
     .min_mark_radius = MIN_FITTING_RADIUS, .on_stroke_end = sandbox_end_fitting, \
     .adds_own_design_entries = true, .group = "touch", .menu_color = (color)}
#define SOLID_TOOL(name, help, color) \
    {name, help, sandbox_stroke_solid, EDIT_WITH_SHAPES, .brush_scale = SOLID_BRUSH_SCALE, \
     .min_mark_radius = MIN_SOLID_RADIUS, \
     .filled_shapes = FILLS_DISC_AND_BOX, .on_stroke_end = sandbox_end_solid, \
     .adds_own_design_entries = true, .group = "build", .menu_color = (color)}
#define REVOLUTE(name, help, color) \
    {name, help, sandbox_place_revolute_joint, EDIT_FREEHAND, .adds_own_design_entries = true, \
     .draw_preview = sandbox_preview_revolute, .group = "join", .menu_color = (color)}
#define CONNECTOR(name, help, place, preview, color) \
    {name, help, NULL, EDIT_FREEHAND, .on_stroke_end = (place), .adds_own_design_entries = true, \
     .joins_two_points = true, .draw_preview = (preview), .group = "join", .menu_color = (color)}

const Tool sandbox_tools[TOOL_COUNT] = {
    [TOOL_GRAB] = {"grab", "grab and stir; in a pause, edit", sandbox_drag_selection,
        .on_stroke_end = sandbox_end_selection_drag, .adds_own_design_entries = true,
        .selects_in_pause = true, .draw_preview = sandbox_preview_grab, .group = "touch"},
    [TOOL_ROPE] = {"rope", "tie things together", stroke_rope, EDIT_WITH_SHAPES,
        .filled_shapes = FILLS_NOTHING, .on_stroke_end = end_rope, .adds_own_design_entries = true,
        .joins_two_points = true, .draw_preview = sandbox_preview_rope, .group = "join",
        .menu_color = ROPE_COLOR},
    [TOOL_PIN] = REVOLUTE("pin", "one pin is a hinge, two fix a body", PIN_COLOR),
    [TOOL_WALL] = {"wall", "draw walls", stroke_wall, EDIT_WITH_SHAPES, .brush_scale = 0.5f,
        .min_mark_radius = MIN_WALL_RADIUS, .on_stroke_end = end_wall,
        .group = "build", .menu_color = 0x6c6c6c},
    [TOOL_TAP] = PLUMBING_TAP_TOOL(stroke_plumbing, end_plumbing,
        .group = "pour", .menu_color = PLUMBING_TAP_COLOR),
    [TOOL_DRAIN] = PLUMBING_DRAIN_TOOL(stroke_plumbing, end_plumbing,
        .group = "pour", .menu_color = PLUMBING_DRAIN_COLOR),
    [TOOL_TORCH] = {"torch", "set things alight", .group = "touch", .menu_color = 0xff8700},
    [TOOL_ERASE] = TOOLS_ERASE("erase anything", stroke_erase, .on_stroke_end = end_erase,
        .group = "touch"),
    [TOOL_AXLE] = REVOLUTE("axle", "let a wheel, gear or plank turn", AXLE_COLOR),
    [TOOL_MOTOR] = REVOLUTE("motor", "an axle that turns by itself", MOTOR_COLOR),
    [TOOL_SPRING] = CONNECTOR("spring", "drag a spring between things", sandbox_place_spring,
        sandbox_preview_spring, SPRING_COLOR),
    [TOOL_BELT] = CONNECTOR("belt", "drag from wheel to wheel", sandbox_place_belt,
        sandbox_preview_belt, BELT_COLOR),
    [TOOL_REMOVE] = {"remove", "remove whole things", sandbox_stroke_remove, EDIT_FREEHAND,
        .adds_own_design_entries = true, .draw_preview = sandbox_preview_grab, .group = "touch"},
#define DRAWN(id, name, form, help, color, ...) [TOOL_##id] = form##_TOOL(name, help, color),
#include "material_list.h"
};
/* clang-format on */
