/* Turns strokes, from the pointer or from a design, into calls to a mode's tools. Points are in
 * world coordinates, even in a DesignPoint, which elsewhere holds design units. That type is used
 * for its extends_to_edges: a point near an edge of the world is "joined" to that edge, and the
 * stroke is extended to reach it. */
#ifndef SLOSH_SIM_STROKES_H
#define SLOSH_SIM_STROKES_H

#include "slosh/sim/sim.h"

/* One of a mode's tools, ready to draw on a state. */
typedef struct {
    const Mode *mode;
    void *state;
    Pointer pointer; /* passed to the tool; just_pressed is cleared after the first call */
} ToolBrush;

/* Returns whether a tool draws a shape solid. */
bool tool_fills_shape(const Tool *tool, ShapeKind shape, ShapeInterior interior);
/* `radius` is the brush size that the user has chosen, in world units. It is multiplied by the
 * tool's own factor, brush_scale. */
ToolBrush tool_brush_make(const Mode *mode, void *state, int tool, float radius);
/* Draws a segment, and extends it to any edges of the world that `to` is joined to. */
void tool_brush_draw_line(ToolBrush *brush, DesignPoint from, DesignPoint to);
/* Draws the pointer's shape: a line, a box with these opposite corners, or a disc with this centre
 * and rim point. */
void tool_brush_draw_shape(ToolBrush *brush, DesignPoint first, DesignPoint last);
/* The brush is an ellipse. This sets its half width and half height, from `radii` in design units.
 */
void tool_brush_set_radii(ToolBrush *brush, const Design *design, Vec2 radii);
/* Calls the tool's on_stroke_end. Use it only for a stroke that changes the design, such as a wall,
 * and not for one that stirs or pushes. */
void tool_brush_end_stroke(ToolBrush *brush, DesignPoint first, DesignPoint last);

/* Calls Mode.after_strokes, if the mode has it, so that the solver sees what has been drawn. */
void strokes_pass_changes_to_solver(const Mode *mode, void *state);
/* Draws one of a design's strokes. `is_new_edit` is passed on to the tool. It is true if the stroke
 * is to count as one that the user has just made, and false when building the world from the
 * design. */
void strokes_replay(const Mode *mode, void *state, const Design *design, const Stroke *stroke,
                    bool is_new_edit);
/* Draws all of a design's strokes, to build the world. */
void strokes_replay_all(const Mode *mode, void *state, const Design *design);

#endif
