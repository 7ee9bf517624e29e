/* What a stroke would be, before it is made: its tool, width and shape, a Pointer to draw its
 * preview from, and what it would leave of a puzzle's allowance. */
#include "slosh/sim/puzzles.h"
#include "strokes.h"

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
                      &pointer, scale * polyline_length(sim->stroke.path, sim->stroke.path_count)));
}
