/* 2D vectors, axis-aligned boxes, ranges of grid cells, and scalar helpers. The y axis points up,
 * and angles are in radians, anticlockwise. */
#ifndef SLOSH_BASE_GEOMETRY_H
#define SLOSH_BASE_GEOMETRY_H

#include <math.h>
#include <stdbool.h>

#define PI 3.14159265358979323846
#define PI_F 3.14159265f

typedef struct {
    float x, y;
} Vec2;

typedef struct {
    int w, h;
} Size;

typedef struct {
    Vec2 lo, hi; /* the lower left and upper right corners */
} Box;

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}

static inline int clamp_int(int x, int lo, int hi)
{
    return min_int(max_int(x, lo), hi);
}

/* Unlike fminf and fmaxf, minf and maxf compile to one instruction and vectorise. */
static inline float minf(float a, float b)
{
    return a < b ? a : b;
}

static inline float maxf(float a, float b)
{
    return a > b ? a : b;
}

/* NaN gives lo, so the result is always safe to turn into an index. */
static inline float clampf(float x, float lo, float hi)
{
    return minf(maxf(x, lo), hi);
}

static inline float saturate(float x)
{
    return clampf(x, 0, 1);
}

static inline float lerp(float a, float b, float t)
{
    return a + (b - a) * t;
}

static inline float smoothstep(float from, float to, float x)
{
    const float t = saturate((x - from) / (to - from));
    return t * t * (3 - 2 * t);
}

/* Returns the quadratic B-spline weight of the cell at `offset` (-1, 0 or 1), for a position that
 * is `fraction` of the way across cell 0. */
static inline float spline_weight(int offset, float fraction)
{
    const float closeness = offset < 0 ? 1 - fraction : fraction;
    return offset == 0 ? 0.5f + fraction * (1 - fraction) : closeness * closeness / 2;
}

/* Rounds down, for |x| < 2^31. It avoids floorf, which is a library call on plain x86-64. */
static inline int floor_int(float x)
{
    const int truncated = (int)x;
    return truncated - (x < (float)truncated);
}

static inline Vec2 vec2(float x, float y)
{
    return (Vec2){x, y};
}

static inline Vec2 vec2_add(Vec2 a, Vec2 b)
{
    return (Vec2){a.x + b.x, a.y + b.y};
}

static inline Vec2 vec2_sub(Vec2 a, Vec2 b)
{
    return (Vec2){a.x - b.x, a.y - b.y};
}

static inline Vec2 vec2_scale(Vec2 a, float factor)
{
    return (Vec2){a.x * factor, a.y * factor};
}

static inline Vec2 vec2_lerp(Vec2 a, Vec2 b, float t)
{
    return (Vec2){lerp(a.x, b.x, t), lerp(a.y, b.y, t)};
}

static inline float vec2_dot(Vec2 a, Vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

static inline float vec2_cross(Vec2 a, Vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

static inline float vec2_length(Vec2 a)
{
    return sqrtf(vec2_dot(a, a));
}

static inline float vec2_distance(Vec2 a, Vec2 b)
{
    return vec2_length(vec2_sub(a, b));
}

/* Returns the vector turned a quarter turn anticlockwise. */
static inline Vec2 vec2_perpendicular(Vec2 a)
{
    return (Vec2){-a.y, a.x};
}

/* Returns a + factor * b. */
static inline Vec2 vec2_mul_add(Vec2 a, Vec2 b, float factor)
{
    return (Vec2){a.x + b.x * factor, a.y + b.y * factor};
}

/* Returns the unit vector from one point towards another, or zero if they coincide. */
static inline Vec2 vec2_direction(Vec2 from, Vec2 to)
{
    return vec2_scale(vec2_sub(to, from), 1 / maxf(vec2_distance(from, to), 1e-6f));
}

static inline Vec2 vec2_polar(float length, float angle)
{
    return (Vec2){length * cosf(angle), length * sinf(angle)};
}

static inline Vec2 vec2_rotate(Vec2 a, float angle)
{
    const Vec2 rotation = vec2_polar(1, angle);
    return (Vec2){a.x * rotation.x - a.y * rotation.y, a.x * rotation.y + a.y * rotation.x};
}

static inline Vec2 vec2_clamp_length(Vec2 a, float max_length)
{
    const float length = vec2_length(a);
    return length > max_length ? vec2_scale(a, max_length / length) : a;
}

/* Returns the distance from a point to the nearest point of the segment ab. */
static inline float segment_distance(Vec2 point, Vec2 a, Vec2 b)
{
    const Vec2 ab = vec2_sub(b, a);
    const float t = vec2_dot(vec2_sub(point, a), ab) / maxf(vec2_dot(ab, ab), 1e-20f);
    return vec2_distance(point, vec2_lerp(a, b, saturate(t)));
}

/* Returns the distance from a point to the segment ab, in units of an oval with the half axes
 * `radii`. It is at most 1 where an oval brush that is drawn along the segment covers the point. */
static inline float oval_segment_distance(Vec2 point, Vec2 a, Vec2 b, Vec2 radii)
{
    const float x_scale = radii.y / radii.x;
    point.x *= x_scale;
    a.x *= x_scale;
    b.x *= x_scale;
    return segment_distance(point, a, b) / radii.y;
}

static inline float polyline_length(const Vec2 *line, int count)
{
    float length = 0;
    for (int i = 1; i < count; i++)
        length += vec2_distance(line[i - 1], line[i]);
    return length;
}

/* Appends a point, unless it is the last one again. A full line first loses every other point. */
static inline void polyline_extend(Vec2 *line, int *count, int capacity, Vec2 point)
{
    if (*count > 0 && vec2_distance(line[*count - 1], point) == 0)
        return;
    if (*count == capacity) {
        *count /= 2;
        for (int i = 0; i < *count; i++)
            line[i] = line[2 * i];
    }
    line[(*count)++] = point;
}

/* Returns a box with its lower left corner at the origin. */
static inline Box box_sized(float width, float height)
{
    return (Box){{0, 0}, {width, height}};
}

/* Returns the smallest box that holds every point within `margin` of the segment ab. */
static inline Box box_around(Vec2 a, Vec2 b, float margin)
{
    return (Box){{minf(a.x, b.x) - margin, minf(a.y, b.y) - margin},
                 {maxf(a.x, b.x) + margin, maxf(a.y, b.y) + margin}};
}

static inline Vec2 box_size(Box box)
{
    return vec2_sub(box.hi, box.lo);
}

/* Returns the point at the given fractions of the box's width and height. */
static inline Vec2 box_point(Box box, Vec2 fraction)
{
    return (Vec2){lerp(box.lo.x, box.hi.x, fraction.x), lerp(box.lo.y, box.hi.y, fraction.y)};
}

/* Returns a point's position as fractions of the box's width and height: the inverse of
 * box_point. */
static inline Vec2 box_fraction(Box box, Vec2 point)
{
    const Vec2 size = box_size(box);
    return (Vec2){(point.x - box.lo.x) / size.x, (point.y - box.lo.y) / size.y};
}

/* Returns the largest box with the given proportions that fits in `area`. It is centred
 * horizontally. `vertical_align` runs from 0 (bottom) to 1 (top). */
static inline Box box_fit(Vec2 proportions, Box area, float vertical_align)
{
    const Vec2 available = box_size(area);
    const Vec2 size =
        vec2_scale(proportions, minf(available.x / proportions.x, available.y / proportions.y));
    const Vec2 lo = vec2_add(
        area.lo, vec2((available.x - size.x) / 2, (available.y - size.y) * vertical_align));
    return (Box){lo, vec2_add(lo, size)};
}

static inline Vec2 box_clamp(Box box, Vec2 point)
{
    return (Vec2){clampf(point.x, box.lo.x, box.hi.x), clampf(point.y, box.lo.y, box.hi.y)};
}

static inline bool box_contains(Box box, Vec2 point)
{
    return point.x >= box.lo.x && point.x <= box.hi.x && point.y >= box.lo.y && point.y <= box.hi.y;
}

static inline bool box_overlaps(Box a, Box b)
{
    return a.lo.x <= b.hi.x && b.lo.x <= a.hi.x && a.lo.y <= b.hi.y && b.lo.y <= a.hi.y;
}

static inline Box box_union(Box a, Box b)
{
    return (Box){box_around(a.lo, b.lo, 0).lo, box_around(a.hi, b.hi, 0).hi};
}

/* The result has no area if the boxes do not overlap. */
static inline Box box_intersection(Box a, Box b)
{
    return (Box){box_clamp(a, b.lo), box_clamp(a, b.hi)};
}

/* A negative margin shrinks the box. */
static inline Box box_expand(Box box, float margin)
{
    return (Box){{box.lo.x - margin, box.lo.y - margin}, {box.hi.x + margin, box.hi.y + margin}};
}

/* Returns the signed distance from a point to the edge of a box, negative inside. */
static inline float box_distance(Box box, Vec2 point)
{
    const Vec2 outside = {maxf(box.lo.x - point.x, point.x - box.hi.x),
                          maxf(box.lo.y - point.y, point.y - box.hi.y)};
    return vec2_length(vec2(maxf(outside.x, 0), maxf(outside.y, 0))) +
           minf(maxf(outside.x, outside.y), 0);
}

/* The cells x0 <= x < x1, y0 <= y < y1 of a grid. */
typedef struct {
    int x0, y0, x1, y1;
} CellRange;

/* Returns the cells that `box` touches, in a grid of `size` cells that covers `bounds`. */
static inline CellRange cell_range_touching(Box bounds, Size size, Box box)
{
    const Vec2 lo = box_fraction(bounds, box.lo), hi = box_fraction(bounds, box.hi);
    return (CellRange){(int)clampf(lo.x * size.w, 0, size.w), (int)clampf(lo.y * size.h, 0, size.h),
                       (int)clampf(hi.x * size.w + 1, 0, size.w),
                       (int)clampf(hi.y * size.h + 1, 0, size.h)};
}

/* Returns the box that a range of cells covers, in a grid of `size` cells that covers `bounds`. */
static inline Box cell_range_to_box(Box bounds, Size size, CellRange range)
{
    return (Box){box_point(bounds, vec2((float)range.x0 / size.w, (float)range.y0 / size.h)),
                 box_point(bounds, vec2((float)range.x1 / size.w, (float)range.y1 / size.h))};
}

/* Returns the box of one cell, in a grid of `size` cells that covers `bounds`. */
static inline Box cell_box(Box bounds, Size size, int x, int y)
{
    return cell_range_to_box(bounds, size, (CellRange){x, y, x + 1, y + 1});
}

/* Returns the centre of a cell, in a grid of `size` cells that covers `bounds`. */
static inline Vec2 cell_centre(Box bounds, Size size, int x, int y)
{
    return box_point(bounds, vec2((x + 0.5f) / size.w, (y + 0.5f) / size.h));
}

/* Enlarges a brush so that its strokes have no gaps on a grid of `size` cells that covers `bounds`.
 * A radius of just over half a cell's diagonal covers the centre of every cell that the stroke's
 * centre line passes through. */
static inline Vec2 gapless_brush_radii(Vec2 radii, Box bounds, Size size)
{
    const Vec2 extent = box_size(bounds);
    const float min_radius = 0.501f * vec2_length(vec2(extent.x / size.w, extent.y / size.h));
    return vec2(maxf(radii.x, min_radius), maxf(radii.y, min_radius));
}

#endif
