/* Handles the pointer's presses, moves and releases. Each press makes an undo entry and starts a
 * stroke with a tool.
 *
 * A stroke is an edit if its tool changes the design. The stroke itself is then stored in the
 * design, unless the tool adds entries of its own (adds_own_design_entries). The document is the
 * design, with a revision number and flags that say whether it has been edited. A design has
 * `overflowed` set if something did not fit in its lists.
 *
 * Some views show the world several times, in panes one above another. */
#include "active_run.h"
#include "edit.h"
#include "slosh/sim/puzzles.h"
#include "strokes.h"

/* A point within this many columns and rows of the terminal from an edge of the world is joined to
 * that edge: the stroke is extended to the edge, so that a wall leaves no gap there. */
static const Vec2 EDGE_JOIN_CELLS = {2, 1};

typedef enum { STROKE_STARTS, STROKE_CONTINUES } StrokePhase;

Viewport sim_viewport(const Sim *sim)
{
    const Box world = sim_world(sim);
    return (Viewport){.world = world,
                      .visible = camera_visible_box(sim->camera, sim->window, world),
                      .pane_count = max_int(sim->mode->views[sim->choices.view].pane_count, 1)};
}

static const Tool *active_tool(const Sim *sim)
{
    return &sim->mode->tools[sim->controls.pointer.tool];
}

static bool is_editing(const Sim *sim)
{
    return sim->stroke.changes_design;
}

/* Returns whether the stroke itself is stored in the design. */
static bool records_stroke(const Sim *sim)
{
    return is_editing(sim) && !active_tool(sim)->adds_own_design_entries;
}

/* Returns the size in the world of one of the terminal's character cells. */
static Vec2 character_cell_size(const Sim *sim)
{
    const Vec2 shown = box_size(viewport_pane_box(sim_viewport(sim), /* any pane */ 0));
    return vec2(shown.x / sim->window.cells.w, shown.y / sim->window.cells.h);
}

/* Makes a stroke's point from a position, and notes which edges of the world it is joined to. That
 * takes a margin, because the pointer gets no nearer to an edge than the middle of a cell. */
static DesignPoint make_design_point(const Sim *sim, Vec2 position)
{
    const Box world = sim_world(sim);
    const Vec2 cell = character_cell_size(sim);
    const Vec2 margin = {EDGE_JOIN_CELLS.x * cell.x, EDGE_JOIN_CELLS.y * cell.y};
    const int edges = (position.x < world.lo.x + margin.x) * WORLD_EDGE_LEFT |
                      (position.x > world.hi.x - margin.x) * WORLD_EDGE_RIGHT |
                      (position.y < world.lo.y + margin.y) * WORLD_EDGE_FLOOR |
                      (position.y > world.hi.y - margin.y) * WORLD_EDGE_TOP;
    const Design *design = &sim->document->design;
    if (records_stroke(sim)) /* round it, so that a replay draws exactly the same */
        position = design_to_world(design,
                                   design_round_point(design, design_from_world(design, position)));
    return (DesignPoint){position, active_tool(sim)->edit_kind == EDIT_WITH_SHAPES ? edges : 0};
}

static Vec2 brush_radii_in_design(const Design *design, const ToolBrush *brush)
{
    return design_round_point(design, design_size_from_world(design, brush->pointer.brush_radii));
}

/* Returns what is needed to call the stroke's tool, including the Pointer that the tool is given.
 * There, is_live_stroke and is_new_edit tell the user's own stroke from a replay of the design. */
static ToolBrush make_brush(const Sim *sim, StrokePhase phase)
{
    const Pointer *pointer = &sim->controls.pointer;
    const Design *design = &sim->document->design;
    ToolBrush brush = tool_brush_make(sim->mode, sim->state, pointer->tool, sim->stroke.radius);
    if (records_stroke(sim))
        tool_brush_set_radii(&brush, design, brush_radii_in_design(design, &brush));
    brush.pointer.just_pressed = phase == STROKE_STARTS;
    brush.pointer.is_live_stroke = true;
    brush.pointer.is_new_edit = is_editing(sim);
    brush.pointer.shape = sim->stroke.shape;
    brush.pointer.is_filled = sim->stroke.is_filled;
    if (sim->stroke.moves_by_cells)
        brush.pointer.resolution = character_cell_size(sim);
    brush.pointer.velocity = pointer->velocity;
    brush.pointer.zoom = camera_zoom(sim->camera);
    return brush;
}

static void add_point(Design *design, DesignShape *shape, DesignPoint point)
{
    point.position = design_round_point(design, design_from_world(design, point.position));
    design_add_point(design, shape, point);
}

/* Adds the stroke in progress to the design when it starts, and later appends points to it. */
static void record_point(Sim *sim, DesignPoint to, StrokePhase phase)
{
    Design *design = &sim->document->design;
    if (!records_stroke(sim) || design->overflowed)
        return;
    if (phase == STROKE_STARTS) {
        const ToolBrush brush = make_brush(sim, phase);
        DesignShape shape = {.kind = sim->stroke.shape,
                             .brush_radii = brush_radii_in_design(design, &brush)};
        if (sim->stroke.is_filled !=
            tool_fills_shape(active_tool(sim), shape.kind, INTERIOR_DEFAULT))
            shape.interior = sim->stroke.is_filled ? INTERIOR_SOLID : INTERIOR_HOLLOW;
        add_point(design, &shape, sim->stroke.first);
        if (shape.kind != SHAPE_FREEHAND)
            add_point(design, &shape, to);
        design_add_stroke(design, (Stroke){.tool = brush.pointer.tool, .shape = shape});
    } else {
        add_point(design, &design->strokes[design->stroke_count - 1].shape, to);
    }
    document_mark_edited(sim->mode, sim->document);
}

static void draw_to(Sim *sim, DesignPoint to, StrokePhase phase)
{
    record_point(sim, to, phase);
    if (sim->document->design.overflowed || !active_tool(sim)->on_stroke)
        return;
    ToolBrush brush = make_brush(sim, phase);
    tool_brush_draw_line(&brush, sim->stroke.last, to);
    strokes_pass_changes_to_solver(sim->mode, sim->state);
}

static void end_stroke(Sim *sim)
{
    ToolBrush brush = make_brush(sim, STROKE_CONTINUES);
    if (is_editing(sim) && !sim->document->design.overflowed)
        tool_brush_end_stroke(&brush, sim->stroke.first, sim->stroke.last);
    strokes_pass_changes_to_solver(sim->mode, sim->state);
}

/* Follows a change of brush size during a drag. A stored stroke has a single width, so a freehand
 * stroke ends and another begins. A tool that can draw only freehand (EDIT_FREEHAND) keeps the
 * width that it began with. So does a freehand stroke in a puzzle, which may be drawn again. */
static void update_brush_size(Sim *sim)
{
    const float radius = sim->controls.pointer.radius = sim_brush_radius(sim);
    if (radius == sim->stroke.radius || active_tool(sim)->edit_kind == EDIT_FREEHAND ||
        (sim_puzzle(sim) && sim->stroke.shape == SHAPE_FREEHAND))
        return;
    const bool restarts_stroke =
        active_tool(sim)->edit_kind == EDIT_WITH_SHAPES && sim->stroke.shape == SHAPE_FREEHAND;
    if (restarts_stroke)
        end_stroke(sim);
    sim->stroke.radius = radius;
    if (restarts_stroke) {
        sim->stroke.first = sim->stroke.last;
        draw_to(sim, sim->stroke.first, STROKE_STARTS);
    }
}

/* Starts a stroke at the first point of its path. Only an edit empties the redo stack, once it has
 * ended. */
static void start_stroke(Sim *sim, const SimStroke *stroke, int tool_index)
{
    const Tool *tool = &sim->mode->tools[tool_index];
    const bool selects = tool->selects_in_pause && (sim->paused || sim_puzzle(sim));
    if (!selects)
        sim_clear_selection(sim);
    edit_begin(sim, selects ? "move" : "stroke");
    sim->stroke = *stroke;
    sim->stroke.changes_design = tool->edit_kind != EDIT_NONE || selects;
    sim->stroke.path_count = 1;
    const Vec2 position = stroke->path[0];
    Pointer *pointer = &sim->controls.pointer;
    *pointer = (Pointer){.tool = tool_index,
                         .previous = position,
                         .position = position,
                         .radius = stroke->radius,
                         .zoom = camera_zoom(sim->camera)};
    sim->stroke.first = sim->stroke.last = make_design_point(sim, position);
    /* A line, box or disc is drawn on release, so until then the mode sees no press. */
    pointer->down = pointer->just_pressed = sim->stroke.shape == SHAPE_FREEHAND;
    sim->button_down = true;
    if (pointer->down)
        draw_to(sim, sim->stroke.first, STROKE_STARTS);
}

static void press(Sim *sim, PanePoint point, bool right_button, bool moves_by_cells)
{
    sim_release(sim);
    const int tool = sim_button_tool(sim, right_button);
    const SimStroke stroke = {.shape = sim_tool_shape(sim, tool),
                              .is_filled = sim_tool_fills_shape(sim, tool),
                              .moves_by_cells = moves_by_cells,
                              .radius = sim_brush_radius(sim),
                              .pane = point.pane,
                              .path = {point.position}};
    if (sim_allows_tool(sim, tool))
        start_stroke(sim, &stroke, tool);
    else
        warnings_add(&sim->warnings, "this puzzle does not allow that tool");
}

void sim_press_in_pane(Sim *sim, PanePoint point, bool right_button)
{
    press(sim, point, right_button, /* moves_by_cells */ true);
}

void sim_move_in_pane(Sim *sim, Vec2 position)
{
    if (!sim->button_down)
        return;
    if (sim->stroke.shape != SHAPE_FREEHAND) /* only its ends count */
        sim->stroke.path_count = 1;
    polyline_extend(sim->stroke.path, &sim->stroke.path_count, SIM_MAX_PATH_POINTS, position);
    sim->controls.pointer.position = position;
    update_brush_size(sim);
    if (sim->stroke.shape == SHAPE_FREEHAND)
        draw_to(sim, make_design_point(sim, position), STROKE_CONTINUES);
    sim->stroke.last = make_design_point(sim, position);
}

/* Returns a viewport whose window fractions are fractions of the world, whatever the zoom. */
static Viewport whole_world_viewport(const Sim *sim)
{
    Viewport viewport = sim_viewport(sim);
    viewport.visible = viewport.world;
    return viewport;
}

static Vec2 unzoomed_picture_to_world(Viewport viewport, int pane, Vec2 position)
{
    return viewport.pane_count == 1 ? position
                                    : box_point(viewport_pane_box(viewport, pane),
                                                box_fraction(viewport.world, position));
}

void sim_press(Sim *sim, Vec2 position, bool right_button)
{
    const Viewport viewport = whole_world_viewport(sim);
    const int pane = viewport_pane_at(viewport, box_fraction(viewport.world, position));
    press(sim, (PanePoint){unzoomed_picture_to_world(viewport, pane, position), pane}, right_button,
          /* moves_by_cells */ false);
}

/* A drag stays in the pane where it began. */
void sim_move(Sim *sim, Vec2 position)
{
    sim_move_in_pane(
        sim, unzoomed_picture_to_world(whole_world_viewport(sim), sim->stroke.pane, position));
}

static void draw_shape(Sim *sim)
{
    update_brush_size(sim);
    record_point(sim, sim->stroke.last, STROKE_STARTS);
    ToolBrush brush = make_brush(sim, STROKE_STARTS);
    if (!sim->document->design.overflowed)
        tool_brush_draw_shape(&brush, sim->stroke.first, sim->stroke.last);
}

static void finish_drawing(Sim *sim)
{
    sim->button_down = sim->controls.pointer.down = false;
    if (sim->stroke.shape != SHAPE_FREEHAND)
        draw_shape(sim);
    end_stroke(sim);
}

/* Draws the first `length` of a stroke, and leaves the edit open. */
static void draw_first_part(Sim *sim, const SimStroke *stroke, int tool, float length)
{
    start_stroke(sim, stroke, tool);
    for (int i = 1; i < stroke->path_count && length > 0; i++) {
        const Vec2 from = stroke->path[i - 1], to = stroke->path[i];
        sim_move_in_pane(sim, vec2_lerp(from, to, minf(length / vec2_distance(from, to), 1)));
        length -= vec2_distance(from, to);
    }
    finish_drawing(sim);
}

/* Replaces a stroke that a puzzle has refused by the longest first part of it that the puzzle
 * accepts. What a stroke costs is known only once it is drawn, so that length is found by
 * bisection. */
static void shorten_refused_stroke(Sim *sim, int tool)
{
    const SimStroke stroke = sim->stroke;
    float accepted = 0, refused = polyline_length(stroke.path, stroke.path_count);
    const float tolerance = character_cell_size(sim).x / 2;
    while (refused - accepted > tolerance) {
        const float length = (accepted + refused) / 2;
        draw_first_part(sim, &stroke, tool, length);
        if (edit_check_and_undo(sim))
            accepted = length;
        else
            refused = length;
    }
    const uint64_t old_hash = design_hash(&sim->document->design);
    if (accepted > 0) {
        draw_first_part(sim, &stroke, tool, accepted);
        (void)edit_end(sim, /* forget_if_unchanged */ true);
    }
    edit_report_refusal(sim,
                        design_hash(&sim->document->design) != old_hash ? "cut short" : "undone");
}

void sim_release(Sim *sim)
{
    Pointer *pointer = &sim->controls.pointer;
    if (!sim->button_down)
        return;
    sim->button_down = false;
    sim->needs_step = true; /* even a world at rest must run another tick */
    if (!is_editing(sim)) {
        /* Stay down for one more tick if there is a press or a move that no tick has seen yet. */
        pointer->down &=
            pointer->just_pressed || vec2_distance(pointer->previous, pointer->position) > 0;
        return;
    }
    const int tool = pointer->tool;
    const bool selects = active_tool(sim)->selects_in_pause;
    finish_drawing(sim);
    if (edit_end(sim, /* forget_if_unchanged */ selects || sim_puzzle(sim)))
        return;
    if (selects)
        edit_report_refusal(sim, "undone");
    else
        shorten_refused_stroke(sim, tool);
}
