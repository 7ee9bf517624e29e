/* Breaks freehand strokes, lines, boxes, discs and filled areas into straight segments, and passes
 * each to a tool's Tool.on_stroke callback. Points are in world coordinates.
 *
 * A ToolBrush is a tool, with the state that it draws on and the Pointer that its callbacks
 * receive. In that Pointer, `radius` starts as the brush size that the user chose, and brush_radii
 * is the half width and half height of the mark, after the tool's brush_scale. A point that was
 * drawn near an edge of the world is joined to it: the stroke is extended to that edge, to leave no
 * gap. */
#include "strokes.h"

#include "slosh/base/contour.h"

/* How far a stroke is extended past an edge of the world, in world heights. A solver's grid may
 * continue beyond what is shown. */
static const float EDGE_OVERSHOOT = 0.5f;
static const float MIN_BRUSH_RADIUS = 1e-4f; /* stage heights */
/* An area is a shape made of closed loops. It is rasterised as signed distances, which are clamped
 * to this many design units. The range can be tiny, since only the signs are used. */
static const float AREA_DISTANCE_RANGE = 1e-6f;
enum { ELLIPSE_POINTS = 49 }; /* round a hollow disc; the last is the same as the first */
enum { MAX_FILL_ROWS = 512 }; /* horizontal segments that fill a box or an area */
enum { MAX_FILL_COLS = 2 * MAX_FILL_ROWS }; /* samples along each row of an area */

static float brush_scale(const Tool *tool)
{
    return tool->brush_scale > 0 ? tool->brush_scale : 1;
}

bool tool_fills_shape(const Tool *tool, ShapeKind shape, ShapeInterior interior)
{
    if (tool->filled_shapes == FILLS_NOTHING || (shape != SHAPE_BOX && shape != SHAPE_DISC))
        return false;
    return interior == INTERIOR_DEFAULT
               ? shape == SHAPE_DISC || tool->filled_shapes == FILLS_DISC_AND_BOX
               : interior == INTERIOR_SOLID;
}

ToolBrush tool_brush_make(const Mode *mode, void *state, int tool, float radius)
{
    const float scaled_radius = radius * brush_scale(&mode->tools[tool]);
    return (ToolBrush){.mode = mode,
                       .state = state,
                       .pointer = {.down = true,
                                   .just_pressed = true,
                                   .tool = tool,
                                   .radius = radius,
                                   .brush_radii = {scaled_radius, scaled_radius}}};
}

static void set_world_radii(ToolBrush *brush, Vec2 radii)
{
    brush->pointer.brush_radii = radii;
    brush->pointer.radius = radii.y / brush_scale(&brush->mode->tools[brush->pointer.tool]);
}

/* `radii` is in design units. */
void tool_brush_set_radii(ToolBrush *brush, const Design *design, Vec2 radii)
{
    const float min_radius = MIN_BRUSH_RADIUS * box_size(design->stage_in_world).y;
    radii = design_size_to_world(design, radii);
    set_world_radii(brush, vec2(maxf(radii.x, min_radius), maxf(radii.y, min_radius)));
}

static void draw_segment(ToolBrush *brush, Vec2 from, Vec2 to)
{
    const Tool *tool = &brush->mode->tools[brush->pointer.tool];
    brush->pointer.previous = from;
    brush->pointer.position = to;
    if (tool->on_stroke)
        tool->on_stroke(brush->state, &brush->pointer);
    brush->pointer.just_pressed = false;
}

/* Projects a point onto an edge of the world, and moves it `distance` further out. */
static Vec2 point_past_edge(Box world, int edge, Vec2 point, float distance)
{
    return edge == WORLD_EDGE_LEFT    ? vec2(world.lo.x - distance, point.y)
           : edge == WORLD_EDGE_RIGHT ? vec2(world.hi.x + distance, point.y)
           : edge == WORLD_EDGE_FLOOR ? vec2(point.x, world.lo.y - distance)
                                      : vec2(point.x, world.hi.y + distance);
}

/* Draws from `to` out past each edge of the world that it is joined to. If both ends are joined to
 * one edge, it also draws along that edge between them. */
static void extend_to_edges(ToolBrush *brush, DesignPoint from, DesignPoint to)
{
    const Box world = mode_world(brush->mode, brush->state);
    for (int edge = WORLD_EDGE_LEFT; edge <= WORLD_EDGE_TOP; edge <<= 1) {
        if (to.extends_to_edges & edge)
            draw_segment(
                brush, to.position,
                point_past_edge(world, edge, to.position, EDGE_OVERSHOOT * box_size(world).y));
        if (from.extends_to_edges & to.extends_to_edges & edge &&
            box_contains(world, from.position) && box_contains(world, to.position))
            draw_segment(brush, point_past_edge(world, edge, from.position, 0),
                         point_past_edge(world, edge, to.position, 0));
    }
}

void tool_brush_draw_line(ToolBrush *brush, DesignPoint from, DesignPoint to)
{
    draw_segment(brush, from.position, to.position);
    extend_to_edges(brush, from, to);
}

/* Returns a disc's semi-axes. `aspect` is the brush's width over its height, which is 1 unless the
 * stroke is being replayed in a world of other proportions. */
static Vec2 disc_radii(Vec2 centre, Vec2 rim, float aspect)
{
    const float radius = vec2_length(vec2((rim.x - centre.x) / aspect, rim.y - centre.y));
    return vec2(radius * aspect, radius);
}

static int ellipse_points(Vec2 centre, Vec2 semi_axes, Vec2 points[ELLIPSE_POINTS])
{
    for (int i = 0; i < ELLIPSE_POINTS; i++) {
        const Vec2 direction = vec2_polar(1, 2 * PI_F * i / (ELLIPSE_POINTS - 1));
        points[i] =
            vec2(centre.x + direction.x * semi_axes.x, centre.y + direction.y * semi_axes.y);
    }
    return ELLIPSE_POINTS;
}

static void draw_disc(ToolBrush *brush, Vec2 centre, Vec2 rim, bool filled)
{
    const Vec2 radii = brush->pointer.brush_radii,
               semi_axes = disc_radii(centre, rim, radii.x / radii.y);
    if (filled) { /* a single point, with a brush as large as the disc */
        set_world_radii(brush, semi_axes.y > radii.y ? semi_axes : radii);
        draw_segment(brush, centre, centre);
        return;
    }
    Vec2 points[ELLIPSE_POINTS];
    const int count = ellipse_points(centre, semi_axes, points);
    for (int i = 1; i < count; i++)
        draw_segment(brush, points[i - 1], points[i]);
}

/* Returns the corner that has the x of one point and the y of another, and their joined edges. */
static DesignPoint box_corner(DesignPoint x_from, DesignPoint y_from)
{
    return (DesignPoint){{x_from.position.x, y_from.position.y},
                         (x_from.extends_to_edges & (WORLD_EDGE_LEFT | WORLD_EDGE_RIGHT)) |
                             (y_from.extends_to_edges & (WORLD_EDGE_FLOOR | WORLD_EDGE_TOP))};
}

static void draw_box(ToolBrush *brush, DesignPoint first, DesignPoint last, bool filled)
{
    const DesignPoint corners[] = {first, box_corner(last, first), last, box_corner(first, last),
                                   first};
    for (int i = 1; i < COUNT(corners); i++)
        tool_brush_draw_line(brush, corners[i - 1], corners[i]);
    const float height = fabsf(last.position.y - first.position.y);
    /* A filled box gets horizontal lines that are one brush radius apart. */
    const int rows =
        filled ? (int)minf(ceilf(height / brush->pointer.brush_radii.y), MAX_FILL_ROWS) : 0;
    for (int i = 1; i < rows; i++) {
        const DesignPoint row_point = {vec2_lerp(first.position, last.position, (float)i / rows)};
        tool_brush_draw_line(brush, box_corner(first, row_point), box_corner(last, row_point));
        /* The line was extended only at its last end, so extend its first end too. */
        extend_to_edges(brush, row_point, box_corner(first, row_point));
    }
}

/* `first` and `last` are opposite corners. A turned box is not extended to the world's edges. */
static void draw_turned_box(ToolBrush *brush, Vec2 first, Vec2 last, float degrees)
{
    const Vec2 axis = vec2_polar(1, degrees_to_radians(degrees));
    const Vec2 diagonal = vec2_sub(last, first);
    const Vec2 along = vec2_scale(axis, vec2_dot(diagonal, axis)), up = vec2_sub(diagonal, along);
    const int rows =
        brush->pointer.is_filled
            ? (int)clampf(ceilf(vec2_length(up) / brush->pointer.brush_radii.y), 1, MAX_FILL_ROWS)
            : 1;
    draw_segment(brush, first, vec2_add(first, up));
    draw_segment(brush, vec2_add(first, along), last);
    for (int i = 0; i <= rows; i++) {
        const Vec2 start = vec2_mul_add(first, up, (float)i / rows);
        draw_segment(brush, start, vec2_add(start, along));
    }
}

void tool_brush_draw_shape(ToolBrush *brush, DesignPoint first, DesignPoint last)
{
    if (brush->pointer.shape == SHAPE_DISC) {
        draw_disc(brush, first.position, last.position, brush->pointer.is_filled);
    } else if (brush->pointer.shape == SHAPE_BOX) {
        draw_box(brush, first, last, brush->pointer.is_filled);
    } else {
        tool_brush_draw_line(brush, first, first); /* extends the first end to its edges */
        tool_brush_draw_line(brush, first, last);
    }
}

/* Moves a corner of a box onto the edges of the world that it is joined to. */
static Vec2 extend_corner(Box world, DesignPoint corner)
{
    for (int edge = WORLD_EDGE_LEFT; edge <= WORLD_EDGE_TOP; edge <<= 1)
        if (corner.extends_to_edges & edge)
            corner.position = point_past_edge(world, edge, corner.position, 0);
    return corner.position;
}

/* Calls Tool.on_stroke_end with the stroke's first and last points. For a box it passes the lower
 * left and upper right corners, after moving them out to any edges that they are joined to. */
void tool_brush_end_stroke(ToolBrush *brush, DesignPoint first, DesignPoint last)
{
    const Tool *tool = &brush->mode->tools[brush->pointer.tool];
    brush->pointer.previous = first.position;
    brush->pointer.position = last.position;
    if (brush->pointer.shape == SHAPE_BOX) {
        const Box world = mode_world(brush->mode, brush->state);
        const Box box =
            box_union(box_around(first.position, last.position, 0),
                      box_around(extend_corner(world, first), extend_corner(world, last), 0));
        brush->pointer.previous = box.lo;
        brush->pointer.position = box.hi;
    }
    if (tool->on_stroke_end)
        tool->on_stroke_end(brush->state, &brush->pointer);
}

/* Lets the mode bring its solver up to date with what has been drawn. */
void strokes_pass_changes_to_solver(const Mode *mode, void *state)
{
    if (mode->after_strokes)
        mode->after_strokes(state);
}

/* Fills the inside of an area's loops row by row, on a grid whose cells are the size of the
 * brush. */
static void draw_area(ToolBrush *brush, const Design *design, DesignShape area)
{
    const Box world = mode_world(brush->mode, brush->state);
    const Vec2 extent = box_size(world), radii = brush->pointer.brush_radii;
    const Size size = {(int)clampf(roundf(extent.x / (2 * radii.x)), 1, MAX_FILL_COLS),
                       (int)clampf(roundf(extent.y / (2 * radii.y)), 1, MAX_FILL_ROWS)};
    const Box world_in_design = design_box_from_world(design, world);
    const CellRange range =
        cell_range_touching(world_in_design, size, design_shape_bounds(design, area));
    float samples[MAX_FILL_COLS];
    const Grid row = {.data = samples, .w = range.x1 - range.x0, .h = 1};
    for (int y = range.y0; y < range.y1; y++) {
        contour_rasterize(
            design, area, row,
            cell_range_to_box(world_in_design, size, (CellRange){range.x0, y, range.x1, y + 1}),
            AREA_DISTANCE_RANGE);
        for (int start = 0, x = 0; x <= row.w; x++) {
            if (x < row.w && samples[x] < 0)
                continue;
            if (x > start)
                draw_segment(brush, cell_centre(world, size, range.x0 + start, y),
                             cell_centre(world, size, range.x0 + x - 1, y));
            start = x + 1;
        }
    }
}

static DesignPoint world_point(const Design *design, DesignShape shape, int index)
{
    const DesignPoint point = design->points[shape.first_point + index];
    return (DesignPoint){design_to_world(design, point.position), point.extends_to_edges};
}

/* Draws one of a design's strokes. With `is_new_edit`, the tool treats the stroke as if the user
 * had just made it, and may add entries to the design. Without it, the stroke only changes the
 * world. */
void strokes_replay(const Mode *mode, void *state, const Design *design, const Stroke *stroke,
                    bool is_new_edit)
{
    const DesignShape shape = stroke->shape;
    const DesignPoint first = world_point(design, shape, 0);
    const DesignPoint last = world_point(design, shape, shape.point_count - 1);
    ToolBrush brush = tool_brush_make(mode, state, stroke->tool, 0); /* the next line sizes it */
    tool_brush_set_radii(&brush, design, shape.brush_radii);
    brush.pointer.is_new_edit = is_new_edit;
    brush.pointer.shape = shape.kind;
    brush.pointer.is_local = stroke->is_local;
    brush.pointer.has_local_erasers =
        stroke + 1 < design->strokes + design->stroke_count && stroke[1].is_local;
    brush.pointer.is_filled =
        tool_fills_shape(&mode->tools[stroke->tool], shape.kind, shape.interior);
    if (shape.kind == SHAPE_AREA)
        draw_area(&brush, design, shape);
    else if (shape.kind == SHAPE_BOX && shape.angle != 0)
        draw_turned_box(&brush, first.position, last.position, shape.angle);
    else if (shape.kind != SHAPE_FREEHAND)
        tool_brush_draw_shape(&brush, first, last);
    for (int i = 0; shape.kind == SHAPE_FREEHAND && i < shape.point_count; i++)
        tool_brush_draw_line(&brush, world_point(design, shape, max_int(i - 1, 0)),
                             world_point(design, shape, i));
    if (is_new_edit)
        tool_brush_end_stroke(&brush, first, last);
}

void strokes_replay_all(const Mode *mode, void *state, const Design *design)
{
    for (int i = 0; i < design->stroke_count; i++)
        strokes_replay(mode, state, design, &design->strokes[i], /* is_new_edit */ false);
    if (design->stroke_count > 0)
        strokes_pass_changes_to_solver(mode, state);
}
