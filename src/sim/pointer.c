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

float sim_unzoomed_brush_radius(const Sim *sim)
{
    /* The radius of each brush size, in world heights. */
    static const float radii[SIM_BRUSH_SIZES] = {0.012f, 0.02f, 0.03f, 0.045f, 0.06f,
                                                 0.08f,  0.11f, 0.15f, 0.2f};
    return radii[sim->brush_size] * box_size(sim_world(sim)).y;
}

static float min_brush_radius(const Sim *sim)
{
    return sim->mode->min_brush_radius ? sim->mode->min_brush_radius(sim->state) : 0;
}

float sim_brush_radius(const Sim *sim)
{
    const float unzoomed = sim_unzoomed_brush_radius(sim);
    return maxf(unzoomed / camera_zoom(sim->camera), minf(unzoomed, min_brush_radius(sim)));
}

Viewport sim_viewport(const Sim *sim)
{
    const Box world = sim_world(sim);
    return (Viewport){.world = world,
                      .visible = camera_visible_box(sim->camera, sim->window, world),
                      .pane_count = max_int(sim->mode->views[sim->choices.view].pane_count, 1)};
}

int sim_button_tool(const Sim *sim, bool right_button)
{
    if (!right_button)
        return sim->tool;
    return sim_puzzle(sim) ? sim->mode->puzzle_rules.remove_tool : sim->mode->right_button_tool;
}

ShapeKind sim_tool_shape(const Sim *sim, int tool)
{
    return sim->mode->tools[tool].edit_kind == EDIT_WITH_SHAPES ? sim->next_stroke_shape
                                                                : SHAPE_FREEHAND;
}

bool sim_tool_can_fill(const Sim *sim, int tool)
{
    return sim->mode->tools[tool].edit_kind == EDIT_WITH_SHAPES &&
           sim->mode->tools[tool].filled_shapes != FILLS_NOTHING;
}

bool sim_tool_fills_shape(const Sim *sim, int tool)
{
    return tool_fills_shape(&sim->mode->tools[tool], sim_tool_shape(sim, tool),
                            sim->tool_interiors[tool]);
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
 * width that it began with. */
static void update_brush_size(Sim *sim)
{
    const float radius = sim->controls.pointer.radius = sim_brush_radius(sim);
    if (radius == sim->stroke.radius || active_tool(sim)->edit_kind == EDIT_FREEHAND)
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

/* Starts a stroke. Only an edit empties the redo stack, once it has ended. */
static void press(Sim *sim, PanePoint point, bool right_button, bool moves_by_cells)
{
    sim_release(sim);
    const int tool_index = sim_button_tool(sim, right_button);
    const Tool *tool = &sim->mode->tools[tool_index];
    if (!sim_allows_tool(sim, tool_index)) {
        warnings_add(&sim->warnings, "this puzzle does not allow that tool");
        return;
    }
    const bool selects = tool->selects_in_pause && (sim->paused || sim_puzzle(sim));
    sim->stroke.changes_design = tool->edit_kind != EDIT_NONE || selects;
    if (!selects)
        sim_clear_selection(sim);
    edit_begin(sim, selects ? "move" : "stroke");
    sim->stroke.moves_by_cells = moves_by_cells;
    sim->stroke.is_filled = sim_tool_fills_shape(sim, tool_index);
    sim->stroke.radius = sim_brush_radius(sim);
    sim->stroke.pane = point.pane;
    sim->stroke.path_length = 0;
    const Vec2 position = point.position;
    Pointer *pointer = &sim->controls.pointer;
    *pointer = (Pointer){.tool = tool_index,
                         .previous = position,
                         .position = position,
                         .radius = sim_brush_radius(sim),
                         .zoom = camera_zoom(sim->camera)};
    sim->stroke.shape = sim_tool_shape(sim, tool_index);
    sim->stroke.first = sim->stroke.last = make_design_point(sim, position);
    /* A line, box or disc is drawn on release, so until then the mode sees no press. */
    pointer->down = pointer->just_pressed = sim->stroke.shape == SHAPE_FREEHAND;
    sim->button_down = true;
    if (pointer->down)
        draw_to(sim, sim->stroke.first, STROKE_STARTS);
}

void sim_press_in_pane(Sim *sim, PanePoint point, bool right_button)
{
    press(sim, point, right_button, /* moves_by_cells */ true);
}

void sim_move_in_pane(Sim *sim, Vec2 position)
{
    if (!sim->button_down)
        return;
    sim->stroke.path_length += vec2_distance(sim->controls.pointer.position, position);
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
    pointer->down = false;
    if (sim->stroke.shape != SHAPE_FREEHAND)
        draw_shape(sim);
    end_stroke(sim);
    edit_end(sim, /* forget_if_unchanged */ active_tool(sim)->selects_in_pause || sim_puzzle(sim));
}

Pointer sim_click_preview(const Sim *sim, int tool, Vec2 position)
{
    Pointer pointer = tool_brush_make(sim->mode, sim->state, tool, sim_brush_radius(sim)).pointer;
    const float mark_radius = maxf(
        pointer.brush_radii.y, maxf(min_brush_radius(sim), sim->mode->tools[tool].min_mark_radius));
    pointer.brush_radii = vec2(mark_radius, mark_radius);
    pointer.down = pointer.just_pressed = false;
    pointer.previous = pointer.position = position;
    pointer.zoom = camera_zoom(sim->camera);
    pointer.shape = sim_tool_shape(sim, tool);
    pointer.is_filled = sim_tool_fills_shape(sim, tool);
    return pointer;
}

Pointer sim_stroke_preview(const Sim *sim)
{
    Pointer pointer = sim_click_preview(sim, sim->controls.pointer.tool, sim->stroke.last.position);
    pointer.down = true;
    pointer.previous = sim->stroke.first.position;
    pointer.shape = sim->stroke.shape;
    pointer.is_filled = sim->stroke.is_filled;
    return pointer;
}

int sim_allowance_left(const Sim *sim, int allowance)
{
    const Allowance given = sim_puzzle(sim)->allowances[allowance];
    const int left = (int)given.amount - sim_puzzle_progress(sim)->used[allowance];
    if (!sim->button_down || sim->controls.pointer.tool != given.tool)
        return left;
    /* The estimate is in design units, whose scale is the same along both axes. */
    const float scale = design_size_from_world(&sim->document->design, vec2(1, 1)).y;
    Pointer pointer = sim_stroke_preview(sim);
    pointer.previous = vec2_scale(pointer.previous, scale);
    pointer.position = vec2_scale(pointer.position, scale);
    pointer.brush_radii = vec2_scale(pointer.brush_radii, scale);
    return left - (int)roundf(sim->mode->puzzle_rules.estimate_stroke(
                      &pointer, scale * sim->stroke.path_length));
}
