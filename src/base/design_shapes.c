/* The geometry of a design (the document that the user edits): converting and rounding coordinates,
 * and building and measuring shapes. The design's stage measures `stage_size` in design units, and
 * covers the box `stage_in_world` in the running world. Angles are in degrees. A shape is a range
 * of the design's array of points. A Transform is a rotation and a translation. */
#include "slosh/base/design.h"

#include <string.h>

/* Lengths and angles are rounded to these resolutions, which saved scenes can hold exactly. */
static const double STEPS_PER_UNIT = 1e4;
static const double STEPS_PER_DEGREE = 100;

Table design_shape_names(void)
{
    /* "free" is freehand, "area" is filled loops, "points" is separate points, and "scene"
     * (SHAPE_FROM_SCENE) is a shape that the scene provides. */
    static const char *const names[] = {"free", "line", "box", "disc", "area", "points", "scene"};
    _Static_assert(COUNT(names) == SHAPE_COUNT, "a name for each shape");
    return TABLE(names, SHAPE_COUNT);
}

Table design_interior_names(void)
{
    static const char *const names[INTERIOR_COUNT] = {"auto", "solid", "hollow"};
    return TABLE(names, INTERIOR_COUNT);
}

Vec2 design_size_to_world(const Design *design, Vec2 size)
{
    const Vec2 stage = box_size(design->stage_in_world);
    return vec2(size.x * (stage.x / design->stage_size.x),
                size.y * (stage.y / design->stage_size.y));
}

Vec2 design_size_from_world(const Design *design, Vec2 size)
{
    const Vec2 stage = box_size(design->stage_in_world);
    return vec2(size.x * (design->stage_size.x / stage.x),
                size.y * (design->stage_size.y / stage.y));
}

Vec2 design_to_world(const Design *design, Vec2 point)
{
    return vec2_add(design->stage_in_world.lo, design_size_to_world(design, point));
}

Vec2 design_from_world(const Design *design, Vec2 point)
{
    return design_size_from_world(design, vec2_sub(point, design->stage_in_world.lo));
}

Box design_box_from_world(const Design *design, Box box)
{
    return (Box){design_from_world(design, box.lo), design_from_world(design, box.hi)};
}

/* Adding zero turns -0 into 0. */
static float round_to(float number, double steps_per_unit)
{
    return (float)(round(number * steps_per_unit) / steps_per_unit + 0.0);
}

/* Rounds to the four decimals that a saved scene has. */
float design_round_number(float number)
{
    return round_to(number, STEPS_PER_UNIT);
}

static Vec2 clamp_and_round(const Design *design, Vec2 point, double steps_per_unit)
{
    const float limit = DESIGN_MAX_STAGE_WIDTHS * design->stage_size.x;
    return vec2(round_to(clampf(point.x, -limit, limit), steps_per_unit),
                round_to(clampf(point.y, -limit, limit), steps_per_unit));
}

/* Rounds to about a ten-thousandth of the stage's width, which keeps saved scenes short: to four
 * decimals on a stage 1 unit wide, and to two on a stage 120 wide. */
Vec2 design_round_point(const Design *design, Vec2 point)
{
    double steps_per_unit = STEPS_PER_UNIT;
    for (int stage_width = (int)design->stage_size.x; stage_width >= 10; stage_width /= 10)
        steps_per_unit /= 10;
    return clamp_and_round(design, point, steps_per_unit);
}

static float round_angle(float degrees)
{
    return round_to(remainderf(degrees, 360), STEPS_PER_DEGREE);
}

Transform design_round_pose(const Design *design, Transform pose)
{
    return (Transform){design_round_point(design, pose.origin), round_angle(pose.angle)};
}

void design_add_point(Design *design, DesignShape *shape, DesignPoint point)
{
    /* A shape's points are contiguous, so unless they are the last ones they must move to the
     * end. */
    const bool is_last = shape->first_point + shape->point_count == design->point_count;
    const int needed = 1 + (is_last ? 0 : shape->point_count);
    if (design->point_count + needed > DESIGN_MAX_POINTS) {
        design->overflowed = true;
        return;
    }
    if (!is_last) {
        memcpy(design->points + design->point_count, design->points + shape->first_point,
               (size_t)shape->point_count * sizeof(DesignPoint));
        shape->first_point = design->point_count;
    }
    point.position = clamp_and_round(design, point.position, STEPS_PER_UNIT);
    /* The depth is the distance towards the viewer, which only the cloth mode uses. */
    point.depth = clamp_and_round(design, vec2(point.depth, 0), STEPS_PER_UNIT).x;
    design->points[shape->first_point + shape->point_count++] = point;
    design->point_count += needed;
}

void design_add_rounded_point(Design *design, DesignShape *shape, Vec2 point)
{
    design_add_point(design, shape, (DesignPoint){design_round_point(design, point)});
}

/* Returns whether all the points between two indices lie within `tolerance` of their chord. */
static bool is_straight(const Vec2 *line, int from, int to, float tolerance)
{
    for (int i = from + 1; i < to; i++)
        if (segment_distance(line[i], line[from], line[to]) > tolerance)
            return false;
    return true;
}

/* Simplifies the line greedily: a point is kept as a corner only if a straight segment from the
 * last corner to the next point would stray by more than `tolerance`. */
void design_add_polyline(Design *design, DesignShape *shape, const Vec2 *line, int count,
                         float tolerance)
{
    int corner = 0;
    design_add_rounded_point(design, shape, line[corner]);
    for (int i = 2; i < count; i++) {
        if (!is_straight(line, corner, i, tolerance)) {
            corner = i - 1;
            design_add_rounded_point(design, shape, line[corner]);
        }
    }
    if (count > 1)
        design_add_rounded_point(design, shape, line[count - 1]);
}

/* Keeps the points that design_add_polyline would, and returns how many there are. */
static int simplify(Vec2 *line, int count, float tolerance)
{
    int kept = 1;
    for (int i = 2, corner = 0; i <= count; i++) {
        if (i == count || !is_straight(line, corner, i, tolerance)) {
            corner = i - 1;
            line[kept++] = line[corner];
        }
    }
    return kept;
}

/* A step is a move to the next row or column, between runs that may be long. The mouse really
 * crossed the cells' border there, so the step's middle is on its true path. The line is measured
 * in cells meanwhile. */
int polyline_remove_stairs(Vec2 *line, int count, Vec2 cell)
{
    const float exact = 0.01f, tolerance = 0.3f, max_step = 1.5f, max_slanted_step = 4.5f;
    for (int i = 0; i < count; i++)
        line[i] = vec2(line[i].x / cell.x, line[i].y / cell.y);
    count = simplify(line, count, exact);
    int kept = 1;
    bool follows_step = false;
    for (int i = 1; i < count - 1; i++) {
        const Vec2 from = line[i], to = line[i + 1], size = box_size(box_around(from, to, 0));
        const float shorter = minf(size.x, size.y), longer = maxf(size.x, size.y);
        const bool is_step =
            shorter < max_step && longer < (shorter > exact ? max_slanted_step : max_step);
        if (is_step)
            line[kept++] = vec2_lerp(from, to, 0.5f);
        else if (!follows_step)
            line[kept++] = from;
        follows_step = is_step;
    }
    if (count > 1)
        line[kept++] = line[count - 1];
    count = simplify(line, kept, tolerance);
    for (int i = 0; i < count; i++)
        line[i] = vec2(line[i].x * cell.x, line[i].y * cell.y);
    return count;
}

DesignShape design_copy_shape(Design *to, const Design *from, DesignShape shape,
                              Transform transform)
{
    const bool is_transformed =
        transform.angle != 0 || transform.origin.x != 0 || transform.origin.y != 0;
    const bool has_angle = shape.kind == SHAPE_BOX || shape.kind == SHAPE_FROM_SCENE;
    DesignShape copy = shape;
    copy.first_point = copy.point_count = 0;
    if (has_angle && transform.angle != 0)
        copy.angle = round_angle(shape.angle + transform.angle);
    for (int i = 0; i < shape.point_count; i++) {
        DesignPoint point = from->points[shape.first_point + i];
        if (is_transformed)
            point.position = transform_apply(transform, point.position);
        design_add_point(to, &copy, point);
    }
    return copy;
}

Box transform_box(Transform transform, Box box)
{
    const Box diagonal =
        box_around(transform_apply(transform, box.lo), transform_apply(transform, box.hi), 0);
    return box_union(diagonal, box_around(transform_apply(transform, vec2(box.lo.x, box.hi.y)),
                                          transform_apply(transform, vec2(box.hi.x, box.lo.y)), 0));
}

Box design_shape_bounds(const Design *design, DesignShape shape)
{
    const Vec2 first = design_point(design, shape, 0);
    const Vec2 last = design_point(design, shape, shape.point_count - 1);
    const float brush_radius = maxf(shape.brush_radii.x, shape.brush_radii.y);
    if (shape.kind == SHAPE_DISC) {
        /* A disc is its centre and a point on its rim. It is an oval if the brush is. */
        const float elongation =
            brush_radius > 0
                ? brush_radius / maxf(minf(shape.brush_radii.x, shape.brush_radii.y), 1e-6f)
                : 1;
        const float radius = elongation * vec2_distance(first, last);
        return box_around(first, first,
                          shape.interior == INTERIOR_HOLLOW ? radius + brush_radius
                                                            : maxf(radius, brush_radius));
    }
    if (shape.kind == SHAPE_BOX) {
        /* A box is two opposite corners, and its sides are turned by the shape's angle. */
        const Transform unrotate = {.angle = -shape.angle};
        return transform_box((Transform){.angle = shape.angle},
                             box_around(transform_apply(unrotate, first),
                                        transform_apply(unrotate, last), brush_radius));
    }
    Box bounds = box_around(first, first, brush_radius);
    for (int i = 1; i < shape.point_count; i++) {
        const Vec2 point = design_point(design, shape, i);
        bounds = box_union(bounds, box_around(point, point, brush_radius));
    }
    return bounds;
}

float design_path_length(const Design *design, DesignShape path)
{
    float length = 0;
    for (int i = 1; i < path.point_count; i++)
        length += vec2_distance(design_point(design, path, i - 1), design_point(design, path, i));
    return length;
}
