/* Numbers are rounded as they come in, so that a sketch is exactly what its saved form says. */
#include "slosh/sketch.h"

#include <string.h>

static const double STEPS = 1e4; /* across the stage */

Table sketch_shape_names(void)
{
    static const char *const names[] = {"free", "line", "box", "disc", "area", "points"};
    _Static_assert(COUNT(names) == SHAPE_COUNT, "a name for each shape");
    return TABLE(names, SHAPE_COUNT);
}

Sketch sketch_create(Arena *arena)
{
    return (Sketch){.stage = box_sized(1, 1),
                    .strokes = ARENA_NEW(arena, Stroke, SKETCH_STROKE_LIMIT),
                    .points = ARENA_NEW(arena, SketchPoint, SKETCH_POINT_LIMIT)};
}

void sketch_copy(Sketch *to, const Sketch *from)
{
    to->count = from->count;
    to->point_count = from->point_count;
    to->overflowed = from->overflowed;
    memcpy(to->strokes, from->strokes, (size_t)from->count * sizeof(Stroke));
    memcpy(to->points, from->points, (size_t)from->point_count * sizeof(SketchPoint));
}

void sketch_remove_tool(Sketch *sketch, int tool)
{
    const int count = sketch->count;
    sketch->count = sketch->point_count = 0;
    for (int i = 0; i < count; i++) {
        Stroke stroke = sketch->strokes[i];
        if (stroke.tool == tool)
            continue;
        memmove(&sketch->points[sketch->point_count], &sketch->points[stroke.first],
                (size_t)stroke.count * sizeof(SketchPoint));
        stroke.first = sketch->point_count;
        sketch->point_count += stroke.count;
        sketch->strokes[sketch->count++] = stroke;
    }
}

static Vec2 rounded(Vec2 unit)
{
    const double x = clampf(unit.x, -SKETCH_FARTHEST, SKETCH_FARTHEST);
    const double y = clampf(unit.y, -SKETCH_FARTHEST, SKETCH_FARTHEST);
    return vec2((float)(round(x * STEPS) / STEPS), (float)(round(y * STEPS) / STEPS));
}

void sketch_begin(Sketch *sketch, int tool, StrokeShape shape, Vec2 nib)
{
    const Vec2 size = box_size(sketch->stage);
    const int fewest_points = 2;
    sketch->overflowed |= sketch->count == SKETCH_STROKE_LIMIT ||
                          sketch->point_count + fewest_points > SKETCH_POINT_LIMIT;
    if (!sketch->overflowed)
        sketch->strokes[sketch->count++] = (Stroke){
            tool, shape, rounded(vec2(nib.x / size.x, nib.y / size.y)), sketch->point_count, 0};
}

void sketch_add(Sketch *sketch, SketchPoint point)
{
    sketch->overflowed |= sketch->point_count == SKETCH_POINT_LIMIT;
    if (sketch->overflowed)
        return;
    point.at = rounded(box_unit(sketch->stage, point.at));
    sketch->points[sketch->point_count++] = point;
    sketch->strokes[sketch->count - 1].count++;
}

SketchPoint sketch_point(const Sketch *sketch, const Stroke *stroke, int index)
{
    const SketchPoint point = sketch->points[stroke->first + index];
    return (SketchPoint){box_point(sketch->stage, point.at), point.reach};
}

Vec2 sketch_nib(const Sketch *sketch, const Stroke *stroke)
{
    const Vec2 size = box_size(sketch->stage);
    return vec2(stroke->nib.x * size.x, stroke->nib.y * size.y);
}

Box sketch_bounds(const Sketch *sketch, const Stroke *stroke)
{
    Box bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int i = 0; i < stroke->count; i++) {
        const Vec2 at = sketch_point(sketch, stroke, i).at;
        bounds = (Box){{minf(bounds.lo.x, at.x), minf(bounds.lo.y, at.y)},
                       {maxf(bounds.hi.x, at.x), maxf(bounds.hi.y, at.y)}};
    }
    return bounds;
}
