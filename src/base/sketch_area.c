/* Between a field and the outlines of an area: marching squares one way, scan lines the other. */
#include "slosh/sketch.h"

#include <stdlib.h>

static const float STRAYING = 0.25f; /* cells */

typedef struct {
    Sketch *sketch;
    Grid field;
    Box where;
    float level;
    bool *visited; /* for each sample: the outline on its left has been followed */
    Vec2 *loop;    /* in the field's indices */
} Tracing;

typedef struct {
    int x, y;
} SampleIndex;

static bool is_on_grid(Grid grid, SampleIndex node)
{
    return node.x >= 0 && node.x < grid.w && node.y >= 0 && node.y < grid.h;
}

static bool is_inside(const Tracing *contour, SampleIndex node)
{
    return is_on_grid(contour->field, node) &&
           grid_row(contour->field, node.y)[node.x] > contour->level;
}

static SampleIndex beside(SampleIndex node, SampleIndex way)
{
    return (SampleIndex){node.x + way.x, node.y + way.y};
}

/* Where the outline passes between a sample inside and its neighbour outside. */
static Vec2 crossing(const Tracing *contour, SampleIndex in, SampleIndex outward)
{
    const SampleIndex out = beside(in, outward);
    const float value = grid_row(contour->field, in.y)[in.x];
    const float part =
        is_on_grid(contour->field, out)
            ? (value - contour->level) / (value - grid_row(contour->field, out.y)[out.x])
            : 0.5f;
    return vec2(in.x + part * outward.x, in.y + part * outward.y);
}

/* Goes once round with the inside on its left, and returns the count of crossings. */
static int follow(const Tracing *contour, SampleIndex start)
{
    SampleIndex in = start, outward = {-1, 0};
    int count = 0;
    do {
        contour->visited[in.y * contour->field.w + in.x] |= outward.x == -1;
        contour->loop[count++] = crossing(contour, in, outward);
        const SampleIndex ahead = {-outward.y, outward.x}, next = beside(in, ahead);
        if (is_inside(contour, beside(next, outward))) {
            in = beside(next, outward);
            outward = (SampleIndex){-ahead.x, -ahead.y};
        } else if (is_inside(contour, next)) {
            in = next;
        } else {
            outward = ahead;
        }
    } while (in.x != start.x || in.y != start.y || outward.x != -1);
    contour->loop[count] = contour->loop[0];
    return count;
}

static bool is_straight(const Vec2 *loop, int from, int to)
{
    for (int i = from + 1; i < to; i++)
        if (segment_distance(loop[i], loop[from], loop[to]) > STRAYING)
            return false;
    return true;
}

static void add_corner(const Tracing *contour, int index)
{
    const Vec2 at = contour->loop[index];
    const Vec2 unit = {(at.x + 0.5f) / contour->field.w, (at.y + 0.5f) / contour->field.h};
    sketch_add(contour->sketch, (SketchPoint){box_point(contour->where, unit)});
}

static void add_loop(const Tracing *contour, int count)
{
    int corner = 0;
    add_corner(contour, corner);
    for (int i = 2; i <= count; i++) {
        if (!is_straight(contour->loop, corner, i)) {
            corner = i - 1;
            add_corner(contour, corner);
        }
    }
    add_corner(contour, count);
}

void sketch_add_area(Sketch *sketch, int tool, Grid field, Box where, float level)
{
    const size_t samples = (size_t)field.w * field.h;
    const Tracing contour = {sketch,
                             field,
                             where,
                             level,
                             calloc(samples, sizeof(bool)),
                             calloc(4 * samples + 1, sizeof(Vec2))};
    const bool ready = contour.visited && contour.loop;
    bool begun = false;
    sketch->overflowed |= !ready;
    for (int i = 0; ready && i < (int)samples; i++) {
        const SampleIndex node = {i % field.w, i / field.w};
        if (contour.visited[i] || !is_inside(&contour, node) ||
            is_inside(&contour, (SampleIndex){node.x - 1, node.y}))
            continue;
        if (!begun)
            sketch_begin(sketch, tool, SHAPE_AREA, vec2(0, 0));
        begun = true;
        add_loop(&contour, follow(&contour, node));
    }
    free(contour.visited);
    free(contour.loop);
}

/* Flips the first cell to the right of where each row meets the side ab, in the grid's indices. */
static void cross_rows(Grid grid, Vec2 a, Vec2 b)
{
    const int end = (int)ceilf(clampf(maxf(a.y, b.y), 0, grid.h));
    for (int y = (int)ceilf(clampf(minf(a.y, b.y), 0, grid.h)); y < end; y++) {
        const int x = (int)ceilf(clampf(lerp(a.x, b.x, (y - a.y) / (b.y - a.y)), 0, grid.w));
        if (x < grid.w)
            grid_row(grid, y)[x] = 1 - grid_row(grid, y)[x];
    }
}

void sketch_fill_area(const Sketch *sketch, const Stroke *area, Grid grid, Box where)
{
    Vec2 first = {0}, last = {0};
    bool closed = true;
    grid_fill(grid, 0);
    for (int i = 0; i < area->count; i++) {
        const Vec2 unit = box_unit(where, sketch_point(sketch, area, i).at);
        const Vec2 at = {unit.x * grid.w - 0.5f, unit.y * grid.h - 0.5f};
        if (closed)
            first = at;
        else
            cross_rows(grid, last, at);
        closed = !closed && at.x == first.x && at.y == first.y;
        last = at;
    }
    cross_rows(grid, last, first);
    for (int y = 0; y < grid.h; y++)
        for (int x = 1; x < grid.w; x++)
            grid_row(grid, y)[x] = grid_row(grid, y)[x] != grid_row(grid, y)[x - 1];
}
