/* What the user has made, as a list of strokes. It is kept in the coordinates of the scene's stage,
 * from 0 to 1 across it, so it stays where it belongs in any window and on any grid. */
#ifndef SLOSH_SKETCH_H
#define SLOSH_SKETCH_H

#include "slosh/grid.h"
#include "slosh/table.h"

#include <stdint.h>

enum { SKETCH_STROKE_LIMIT = 10000, SKETCH_POINT_LIMIT = 100000 };

#define SKETCH_FARTHEST 1000.0f /* stages from its corner, for a point or a nib */

typedef enum {
    /* These are drawn with a tool. All but the first have two points. */
    SHAPE_FREE,
    SHAPE_LINE,
    SHAPE_BOX,
    SHAPE_DISC, /* its centre, and a point on its rim */
    /* These are how a mode describes what stands where. */
    SHAPE_AREA, /* loops that each end on their first point; an odd number of them enclose it */
    SHAPE_POINTS,
    SHAPE_COUNT,
    SHAPES_DRAWN = SHAPE_AREA,
} StrokeShape;

/* The edges of the world that a point was drawn against. It reaches them in any window. */
enum { REACH_LEFT = 1, REACH_RIGHT = 2, REACH_FLOOR = 4, REACH_TOP = 8 };

typedef struct {
    Vec2 at;
    uint8_t reach;
} SketchPoint;

typedef struct {
    int tool;
    StrokeShape shape;
    Vec2 nib;         /* half the width and height of what it lays down */
    int first, count; /* of the sketch's points */
} Stroke;

typedef struct {
    Box stage; /* in the world */
    Stroke *strokes;
    SketchPoint *points;
    int count, point_count;
    bool overflowed; /* something was left out; stays set */
} Sketch;

Table sketch_shape_names(void);

/* Empty, on a stage from 0 to 1. Check arena->failed. */
Sketch sketch_create(Arena *arena);
/* Everything but the stage. */
void sketch_copy(Sketch *to, const Sketch *from);
void sketch_remove_tool(Sketch *sketch, int tool);

/* The rest take and give lengths and places in the world. */
void sketch_begin(Sketch *sketch, int tool, StrokeShape shape, Vec2 nib);
/* To the last stroke. */
void sketch_add(Sketch *sketch, SketchPoint point);
/* Adds the outlines of where a field, stretched over `where`, is above `level`; nothing if that is
 * nowhere. They stray from it by at most a quarter of a cell. */
void sketch_add_area(Sketch *sketch, int tool, Grid field, Box where, float level);

SketchPoint sketch_point(const Sketch *sketch, const Stroke *stroke, int index);
Vec2 sketch_nib(const Sketch *sketch, const Stroke *stroke);
Box sketch_bounds(const Sketch *sketch, const Stroke *stroke);
/* Sets the cells of a grid over `where` to 1 inside an area, and to 0 outside it. */
void sketch_fill_area(const Sketch *sketch, const Stroke *area, Grid grid, Box where);

#endif
