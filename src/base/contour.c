/* Converts between the shapes of a design and grids of signed distances, which are negative inside
 * the shape. A shape becomes a grid by exact distances to its segments, with an even-odd scan-line
 * fill for areas. A grid becomes a shape by marching squares. A sample is the value at the centre
 * of a cell. Lengths are in design units, with y up. */
#include "slosh/base/contour.h"

#include <stdlib.h>

typedef struct {
    Grid distance;
    Box bounds; /* what the grid covers, in design units */
    Vec2 cell_size;
    float max_distance; /* samples are clamped to plus or minus this */
} DistanceGrid;

static Vec2 sample_position(const DistanceGrid *grid, int x, int y)
{
    return vec2(grid->bounds.lo.x + (x + 0.5f) * grid->cell_size.x,
                grid->bounds.lo.y + (y + 0.5f) * grid->cell_size.y);
}

static CellRange samples_in_box(const DistanceGrid *grid, Box box)
{
    return cell_range_touching(grid->bounds, (Size){grid->distance.w, grid->distance.h}, box);
}

/* Returns the samples of row y that may lie within `radius` of the segment ab. */
static CellRange row_near_segment(const DistanceGrid *grid, int y, Vec2 a, Vec2 b, float radius)
{
    const float row_y = sample_position(grid, 0, y).y, rise = b.y - a.y;
    const float from = rise != 0 ? saturate((row_y - radius - a.y) / rise) : 0;
    const float to = rise != 0 ? saturate((row_y + radius - a.y) / rise) : 1;
    return samples_in_box(grid, box_around(vec2_lerp(a, b, from), vec2_lerp(a, b, to), radius));
}

/* Adds the segment ab, drawn with an oval brush, by lowering each sample to its distance from the
 * stroke. x is scaled so that the brush becomes a circle. */
static void add_capsule(const DistanceGrid *grid, Vec2 a, Vec2 b, Vec2 brush_radii)
{
    const float radius = maxf(brush_radii.x, brush_radii.y) + grid->max_distance;
    const float x_scale =
        brush_radii.x > 0 && brush_radii.y > 0 ? brush_radii.y / brush_radii.x : 1;
    const Vec2 scaled_a = {a.x * x_scale, a.y}, scaled_b = {b.x * x_scale, b.y};
    const CellRange rows = samples_in_box(grid, box_around(a, b, radius));
    for (int y = rows.y0; y < rows.y1; y++) {
        const CellRange range = row_near_segment(grid, y, a, b, radius);
        float *row = grid_row(grid->distance, y);
        for (int x = range.x0; x < range.x1; x++) {
            const Vec2 point = sample_position(grid, x, y);
            const float distance =
                segment_distance(vec2(point.x * x_scale, point.y), scaled_a, scaled_b);
            row[x] = clampf(distance - brush_radii.y, -grid->max_distance, row[x]);
        }
    }
}

/* Adds a disc round `centre` whose edge passes through `rim`. The disc has the same proportions as
 * the brush, and is at least as large. */
static void add_disc(const DistanceGrid *grid, Vec2 centre, Vec2 rim, Vec2 brush_radii)
{
    const float width_over_height =
        brush_radii.x > 0 && brush_radii.y > 0 ? brush_radii.x / brush_radii.y : 1;
    const Vec2 offset = {(rim.x - centre.x) / width_over_height, rim.y - centre.y};
    const float radius = maxf(vec2_length(offset), brush_radii.y);
    add_capsule(grid, centre, centre, vec2(radius * width_over_height, radius));
}

/* Adds the circle that the brush draws round `centre` through `rim`. */
static void add_ring(const DistanceGrid *grid, Vec2 centre, Vec2 rim, float brush_radius)
{
    const float radius = vec2_distance(centre, rim);
    for (int y = 0; y < grid->distance.h; y++)
        for (int x = 0; x < grid->distance.w; x++)
            grid_row(grid->distance, y)[x] = clampf(
                fabsf(vec2_distance(sample_position(grid, x, y), centre) - radius) - brush_radius,
                -grid->max_distance, grid->max_distance);
}

/* a and b are opposite corners. The brush enlarges the box and rounds its corners. */
static void add_box(const DistanceGrid *grid, Vec2 a, Vec2 b, DesignShape shape)
{
    const float inverse_angle = degrees_to_radians(-shape.angle);
    const Box local_box =
        box_around(vec2_rotate(a, inverse_angle), vec2_rotate(b, inverse_angle), 0);
    const Vec2 to_local = vec2_polar(1, inverse_angle);
    for (int y = 0; y < grid->distance.h; y++) {
        for (int x = 0; x < grid->distance.w; x++) {
            const Vec2 point = sample_position(grid, x, y);
            const Vec2 local = {point.x * to_local.x - point.y * to_local.y,
                                point.x * to_local.y + point.y * to_local.x};
            const float to_sides = box_distance(local_box, local);
            const float distance = shape.interior == INTERIOR_HOLLOW ? fabsf(to_sides) : to_sides;
            grid_row(grid->distance, y)[x] =
                clampf(distance - shape.brush_radii.y, -grid->max_distance, grid->max_distance);
        }
    }
}

/* Negates, in each row that crosses the edge ab, the first sample to the right of the crossing.
 * add_area turns these marks into the sign of every sample. */
static void mark_crossings(const DistanceGrid *grid, Vec2 a, Vec2 b)
{
    const Grid distance = grid->distance;
    const Vec2 first = sample_position(grid, 0, 0);
    a = vec2((a.x - first.x) / grid->cell_size.x, (a.y - first.y) / grid->cell_size.y);
    b = vec2((b.x - first.x) / grid->cell_size.x, (b.y - first.y) / grid->cell_size.y);
    const int end = (int)ceilf(clampf(maxf(a.y, b.y), 0, distance.h));
    for (int y = (int)ceilf(clampf(minf(a.y, b.y), 0, distance.h)); y < end; y++) {
        const int x = (int)ceilf(clampf(lerp(a.x, b.x, (y - a.y) / (b.y - a.y)), 0, distance.w));
        if (x < distance.w)
            grid_row(distance, y)[x] *= -1;
    }
}

/* An edge is a stroke of no width. */
static void add_edge(const DistanceGrid *grid, Vec2 a, Vec2 b)
{
    add_capsule(grid, a, b, vec2(0, 0));
}

/* Calls `visit` for each edge of an area's loops. A loop ends where its first point is repeated. If
 * the last loop is left open, it is closed. */
static void visit_edges(const DistanceGrid *grid, const Design *design, DesignShape area,
                        void (*visit)(const DistanceGrid *grid, Vec2 a, Vec2 b))
{
    for (int start = 0, i = 0; i < area.point_count; i++) {
        const Vec2 point = design_point(design, area, i), first = design_point(design, area, start);
        if (i > start && point.x == first.x && point.y == first.y)
            start = i + 1;
        else
            visit(grid, point,
                  i + 1 < area.point_count ? design_point(design, area, i + 1) : first);
    }
}

/* Finds each sample's distance to the nearest edge, and then its sign: along a row, the sign flips
 * at each sample that mark_crossings has negated. */
static void add_area(const DistanceGrid *grid, const Design *design, DesignShape area)
{
    const float min_distance = 1e-3f * grid->max_distance; /* so that every sample has a sign */
    visit_edges(grid, design, area, add_edge);
    visit_edges(grid, design, area, mark_crossings);
    for (int y = 0; y < grid->distance.h; y++) {
        float *row = grid_row(grid->distance, y), sign = 1;
        for (int x = 0; x < grid->distance.w; x++) {
            sign = signbit(row[x]) ? -sign : sign;
            row[x] = sign * maxf(fabsf(row[x]), min_distance);
        }
    }
}

/* A SHAPE_POINTS is a dot at each point. In any other shape, each point joins the previous one. */
static void add_path_or_dots(const DistanceGrid *grid, const Design *design, DesignShape shape)
{
    for (int i = 0; i < shape.point_count; i++) {
        const int from = shape.kind == SHAPE_POINTS || i == 0 ? i : i - 1;
        add_capsule(grid, design_point(design, shape, from), design_point(design, shape, i),
                    shape.brush_radii);
    }
}

/* Fills `distance`, a grid that covers `bounds`, with the signed distance to a shape, clamped to
 * plus or minus `max_distance`. A SHAPE_AREA is the inside of one or more closed loops. */
void contour_rasterize(const Design *design, DesignShape shape, Grid distance, Box bounds,
                       float max_distance)
{
    if (distance.w <= 0 || distance.h <= 0)
        return;
    const Vec2 size = box_size(bounds);
    const DistanceGrid grid = {.distance = distance,
                               .bounds = bounds,
                               .cell_size = {size.x / distance.w, size.y / distance.h},
                               .max_distance = max_distance};
    grid_fill(distance, max_distance);
    if (shape.point_count == 0)
        return;
    const Vec2 first = design_point(design, shape, 0);
    const Vec2 last = design_point(design, shape, shape.point_count - 1);
    if (shape.kind == SHAPE_AREA)
        add_area(&grid, design, shape);
    else if (shape.kind == SHAPE_BOX)
        add_box(&grid, first, last, shape);
    else if (shape.kind == SHAPE_DISC && shape.interior == INTERIOR_HOLLOW)
        add_ring(&grid, first, last, shape.brush_radii.y);
    else if (shape.kind == SHAPE_DISC)
        add_disc(&grid, first, last, shape.brush_radii);
    else
        add_path_or_dots(&grid, design, shape);
}

typedef struct {
    Grid field;    /* negative inside the region to trace */
    Box bounds;    /* what the grid covers, in design units */
    bool *visited; /* for each sample, whether the outline on its left has been followed */
    Vec2 *loop;    /* scratch space for the points of one loop */
} Tracer;

/* The position of a sample in the grid, or a step from one sample to a neighbour. */
typedef struct {
    int x, y;
} SampleIndex;

static bool is_on_grid(Grid grid, SampleIndex sample)
{
    return sample.x >= 0 && sample.x < grid.w && sample.y >= 0 && sample.y < grid.h;
}

static bool is_inside(const Tracer *tracer, SampleIndex sample)
{
    return is_on_grid(tracer->field, sample) && grid_row(tracer->field, sample.y)[sample.x] < 0;
}

static SampleIndex neighbour(SampleIndex sample, SampleIndex step)
{
    return (SampleIndex){sample.x + step.x, sample.y + step.y};
}

/* Returns where the outline passes between a sample inside and its neighbour outside. The point
 * keeps clear of both, so that two crossings never round to one point and close a loop early. */
static Vec2 crossing_point(const Tracer *tracer, SampleIndex inside, SampleIndex outward)
{
    const float min_clearance = 0.04f; /* cells */
    const Grid field = tracer->field;
    const SampleIndex outside = neighbour(inside, outward);
    const float value = grid_row(field, inside.y)[inside.x];
    const float fraction =
        is_on_grid(field, outside) ? value / (value - grid_row(field, outside.y)[outside.x]) : 0.5f;
    const float clamped_fraction = clampf(fraction, min_clearance, 1 - min_clearance);
    return box_point(tracer->bounds,
                     vec2((inside.x + 0.5f + clamped_fraction * outward.x) / field.w,
                          (inside.y + 0.5f + clamped_fraction * outward.y) / field.h));
}

/* Follows one loop of the outline, keeping the inside on its left, and writes it to tracer->loop.
 * It starts on the left side of the sample `start`. The outline always passes between the sample
 * `inside` and its neighbour in the direction `outward`. Returns the number of points, of which the
 * last repeats the first. */
static int follow_loop(const Tracer *tracer, SampleIndex start)
{
    SampleIndex inside = start, outward = {-1, 0};
    int count = 0;
    do {
        tracer->visited[inside.y * tracer->field.w + inside.x] |= outward.x == -1;
        tracer->loop[count++] = crossing_point(tracer, inside, outward);
        const SampleIndex forward = {-outward.y, outward.x}, next = neighbour(inside, forward);
        if (is_inside(tracer, neighbour(next, outward))) { /* the outline turns right */
            inside = neighbour(next, outward);
            outward = (SampleIndex){-forward.x, -forward.y};
        } else if (is_inside(tracer, next)) { /* it goes straight on */
            inside = next;
        } else { /* it turns left */
            outward = forward;
        }
    } while (inside.x != start.x || inside.y != start.y || outward.x != -1);
    tracer->loop[count] = tracer->loop[0];
    return count + 1;
}

/* Returns the outline of the region where `field` is negative, to within `tolerance` cells. Its
 * points are stored in `design`, whose `overflowed` is set if they do not fit or memory runs
 * out. */
DesignShape contour_trace(Design *design, Grid field, Box bounds, float tolerance)
{
    DesignShape area = {SHAPE_AREA};
    const size_t samples = (size_t)field.w * (size_t)field.h;
    const size_t max_loop_points = 4 * samples + 1; /* each side of each cell, and a repeat */
    const Tracer tracer = {.field = field,
                           .bounds = bounds,
                           .visited = calloc(samples + 1, sizeof(bool)),
                           .loop = malloc(max_loop_points * sizeof(Vec2))};
    const Vec2 size = box_size(bounds);
    const bool allocated = tracer.visited && tracer.loop;
    design->overflowed |= !allocated;
    for (int i = 0; allocated && i < (int)samples; i++) {
        const SampleIndex sample = {i % field.w, i / field.w};
        if (!tracer.visited[i] && is_inside(&tracer, sample) &&
            !is_inside(&tracer, (SampleIndex){sample.x - 1, sample.y}))
            design_add_polyline(design, &area, tracer.loop, follow_loop(&tracer, sample),
                                tolerance * minf(size.x / field.w, size.y / field.h));
    }
    free(tracer.visited);
    free(tracer.loop);
    return area;
}

float contour_distance(const Design *design, DesignShape shape, Vec2 point, float max_distance)
{
    float distance;
    contour_rasterize(design, shape, (Grid){.data = &distance, .w = 1, .h = 1},
                      box_around(point, point, max_distance), max_distance);
    return distance;
}
