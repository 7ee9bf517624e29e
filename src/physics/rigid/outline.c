/* Turns a rigid body's raster into its outline of convex arcs and straight edges, which is what
 * collides. Lengths are in cells.
 *
 * Each closed loop of the surface is traced by marching squares, and simplified to a polygon by the
 * Douglas-Peucker algorithm. Wherever several of the polygon's edges follow a circle, one arc
 * replaces them. A disc therefore rolls without loss, which no polygon does. Since the arcs come
 * from the raster, a wheel that has been partly burnt or erased needs no special case. */
#include "internal.h"

#include <string.h>

static const float EDGE_TOLERANCE = 0.03f; /* how far the surface may stray from an edge */
static const float ARC_TOLERANCE = 0.025f; /* and from an arc */
/* An arc spans at least this angle. A flatter one could be a face, and would rock where it stood.
 */
static const float MIN_ARC_RADIANS = 1;
static const float MIN_ARC_RADIUS = 0.7f;
/* An arc also serves a little beyond its ends: while its circle stays within MAX_ARC_OVERSHOOT of
 * its tangent there, and within these angles. */
static const float MAX_ARC_OVERSHOOT = 0.05f;
static const float MIN_EXTRA_RADIANS = 0.1f, MAX_EXTRA_RADIANS = 0.8f;
enum { MIN_LOOP_POINTS = 10 }; /* a shorter loop is a hole that nothing can enter */
enum { MIN_ARC_POINTS = 4 };

/* A closed loop of points, anticlockwise round the solid, and the polygon that approximates it.
 * Indices into both lists wrap round. */
typedef struct {
    Vec2 *points; /* offsets from the centre of mass */
    int count;
    int *vertices; /* increasing indices into `points` */
    int vertex_count;
} Loop;

typedef struct {
    Vec2 centre;
    float radius;
} Circle;

/* Adds arcs and edges to a body, in order round each loop. */
typedef struct {
    SolverBody *body;
    int capacity; /* of each of its two lists */
    bool overflowed;
    /* The normal at the start of the loop's first part, and at the end of its latest. */
    Vec2 first_normal, last_normal;
    bool has_parts, first_is_arc, last_is_arc;
} OutlineBuilder;

static Vec2 loop_point(const Loop *loop, int index)
{
    return loop->points[index % loop->count];
}

/* Returns the index of the point at a vertex. It keeps increasing as `vertex` wraps round. */
static int vertex_index(const Loop *loop, int vertex)
{
    return loop->vertices[vertex % loop->vertex_count] + vertex / loop->vertex_count * loop->count;
}

static Vec2 vertex_point(const Loop *loop, int vertex)
{
    return loop_point(loop, vertex_index(loop, vertex));
}

/* Follows the surface from the left side of the solid texel (x, y), and returns the loop's points.
 * Each is where the distance field crosses zero between a solid texel and an empty one. */
static Loop trace_loop(RigidSolver *solver, const RigidBody *body, int x, int y)
{
    const int width = body->raster_size.w, start = y * width + x;
    Loop loop = {.points = solver->loop_points, .vertices = solver->loop_vertices};
    int out_x = -1, out_y = 0; /* the step from the solid texel to the empty one */
    do {
        const Texel *inside = &body->texels[y * width + x];
        const int out = out_y * width + out_x, ahead_x = -out_y, ahead_y = out_x;
        const Texel *ahead = inside + ahead_y * width + ahead_x;
        const float fraction =
            inside->signed_distance / (inside->signed_distance - inside[out].signed_distance);
        solver->is_traced[y * width + x] |= out_x < 0;
        if (loop.count < solver->texel_capacity)
            loop.points[loop.count++] =
                vec2_sub(vec2_mul_add(rigid_texel_centre(body, x, y), vec2(out_x, out_y),
                                      fraction * RIGID_TEXEL_SIZE),
                         body->local_centre_of_mass);
        if (!ahead->material) { /* the surface turns left */
            out_x = ahead_x;
            out_y = ahead_y;
        } else if (ahead[out].material) { /* it turns right */
            x += ahead_x + out_x;
            y += ahead_y + out_y;
            out_x = -ahead_x;
            out_y = -ahead_y;
        } else {
            x += ahead_x;
            y += ahead_y;
        }
    } while (y * width + x != start || out_x >= 0);
    return loop;
}

/* Returns the index of the point between `first` and `last` that is furthest from their chord, or
 * `first` if none is further than `tolerance`. */
static int furthest_from_chord(const Loop *loop, int first, int last, float tolerance)
{
    const Vec2 a = loop_point(loop, first), b = loop_point(loop, last);
    int furthest = first;
    for (int i = first + 1; i < last; i++) {
        const float distance = segment_distance(loop_point(loop, i), a, b);
        if (distance > tolerance) {
            tolerance = distance;
            furthest = i;
        }
    }
    return furthest;
}

/* Chooses the loop's vertices. The first is its point furthest from the centre of mass, which is
 * sure to be a corner. `is_vertex` is scratch, with a flag for each point. */
static void simplify(Loop *loop, uint8_t *is_vertex, float tolerance)
{
    int start = 0;
    for (int i = 1; i < loop->count; i++)
        if (vec2_dot(loop->points[i], loop->points[i]) >
            vec2_dot(loop->points[start], loop->points[start]))
            start = i;
    memset(is_vertex, 0, (size_t)loop->count);
    is_vertex[start] = true;
    for (int first = start; first < start + loop->count;) {
        int last = first + 1;
        while (!is_vertex[last % loop->count])
            last++;
        const int furthest = furthest_from_chord(loop, first, last, tolerance);
        is_vertex[furthest % loop->count] = true;
        if (furthest == first)
            first = last;
    }
    for (int i = 0; i < loop->count; i++)
        if (is_vertex[i])
            loop->vertices[loop->vertex_count++] = i;
}

/* Fits a circle to the points from `first` to `last` by least squares (Kasa, 1976). Returns whether
 * they all lie on it, and run anticlockwise round its centre. */
static bool fit_circle(const Loop *loop, int first, int last, Circle *circle)
{
    const int count = last - first + 1;
    Vec2 mean = {0, 0};
    for (int i = first; i <= last; i++)
        mean = vec2_mul_add(mean, loop_point(loop, i), 1.0f / count);
    double xx = 0, xy = 0, yy = 0, xz = 0, yz = 0; /* sums of products, with z = x^2 + y^2 */
    for (int i = first; i <= last; i++) {
        const Vec2 p = vec2_sub(loop_point(loop, i), mean);
        xx += p.x * p.x;
        xy += p.x * p.y;
        yy += p.y * p.y;
        xz += p.x * vec2_dot(p, p);
        yz += p.y * vec2_dot(p, p);
    }
    const double divisor = 2 * (xx * yy - xy * xy);
    if (count < MIN_ARC_POINTS || divisor < 1e-9)
        return false;
    const Vec2 offset = {(float)((xz * yy - yz * xy) / divisor),
                         (float)((yz * xx - xz * xy) / divisor)};
    *circle = (Circle){vec2_add(mean, offset),
                       sqrtf(vec2_dot(offset, offset) + (float)(xx + yy) / count)};
    float swept_area = 0;
    for (int i = first; i <= last; i++) {
        const Vec2 arm = vec2_sub(loop_point(loop, i), circle->centre);
        if (fabsf(vec2_length(arm) - circle->radius) > ARC_TOLERANCE)
            return false;
        if (i < last)
            swept_area += vec2_cross(arm, vec2_sub(loop_point(loop, i + 1), circle->centre));
    }
    return swept_area > 0 && circle->radius >= MIN_ARC_RADIUS;
}

/* Returns the anticlockwise angle from one unit vector to another, from 0 to 2 pi. */
static float anticlockwise_angle(Vec2 from, Vec2 to)
{
    const float angle = atan2f(vec2_cross(from, to), vec2_dot(from, to));
    return angle < 0 ? angle + 2 * PI_F : angle;
}

static void add_arc(OutlineBuilder *builder, Circle circle, Vec2 start_normal, float angle)
{
    SolverBody *body = builder->body;
    builder->overflowed |= body->arc_count == builder->capacity;
    if (builder->overflowed)
        return;
    const float extra = clampf(sqrtf(2 * MAX_ARC_OVERSHOOT / maxf(circle.radius, 1e-3f)),
                               MIN_EXTRA_RADIANS, MAX_EXTRA_RADIANS);
    const Vec2 half_angle = vec2_polar(1, angle / 2);
    body->arcs[body->arc_count++] =
        (OutlineArc){.centre = circle.centre,
                     .radius = circle.radius,
                     .normal = rigid_rotate(start_normal, half_angle),
                     .half_angle = half_angle,
                     /* Under -1, so that rounding cannot leave a gap in a whole circle. */
                     .min_cosine = angle / 2 + extra < PI_F ? cosf(angle / 2 + extra) : -2};
}

/* Adds a sharp corner where the latest part meets one that starts with `normal`, if the surface is
 * convex there. An arc covers a slight turn at its end by itself. */
static void add_corner(OutlineBuilder *builder, Vec2 point, Vec2 normal, bool next_is_arc)
{
    const float angle = anticlockwise_angle(builder->last_normal, normal);
    const float min_angle = next_is_arc || builder->last_is_arc ? 2 * MIN_EXTRA_RADIANS : 0;
    if (angle > min_angle && angle < PI_F + MIN_EXTRA_RADIANS)
        add_arc(builder, (Circle){.centre = point}, builder->last_normal, angle);
}

/* Notes the next part of a loop, which starts at `point`, and adds the corner before it. */
static void begin_part(OutlineBuilder *builder, Vec2 point, const Vec2 end_normals[2], bool is_arc)
{
    if (builder->has_parts) {
        add_corner(builder, point, end_normals[0], is_arc);
    } else {
        builder->first_normal = end_normals[0];
        builder->first_is_arc = is_arc;
    }
    builder->has_parts = true;
    builder->last_normal = end_normals[1];
    builder->last_is_arc = is_arc;
}

static void add_edge(OutlineBuilder *builder, Vec2 from, Vec2 to)
{
    SolverBody *body = builder->body;
    const Vec2 normal = vec2_perpendicular(vec2_direction(to, from));
    if (vec2_distance(from, to) < 1e-3f)
        return;
    begin_part(builder, from, (const Vec2[]){normal, normal}, /* is_arc */ false);
    builder->overflowed |= body->edge_count == builder->capacity;
    if (!builder->overflowed)
        body->edges[body->edge_count++] = (OutlineEdge){from, normal, vec2_distance(from, to)};
}

/* Adds the longest arc that starts at the vertex `first` and ends by the vertex `limit`, if there
 * is one. Returns the vertex at which it ends, or else `first`. */
static int try_add_arc(OutlineBuilder *builder, const Loop *loop, int first, int limit)
{
    Circle circle = {0}, longer;
    int last = first;
    for (int next = first + 2; next <= limit; next++) {
        const int from = vertex_index(loop, first), to = vertex_index(loop, next);
        if (to - from + 1 < MIN_ARC_POINTS)
            continue;
        if (!fit_circle(loop, from, to, &longer))
            break;
        circle = longer;
        last = next;
    }
    const Vec2 normals[] = {vec2_direction(circle.centre, vertex_point(loop, first)),
                            vec2_direction(circle.centre, vertex_point(loop, last))};
    const float angle = anticlockwise_angle(normals[0], normals[1]);
    if (last == first || angle < MIN_ARC_RADIANS)
        return first;
    begin_part(builder, vertex_point(loop, first), normals, /* is_arc */ true);
    add_arc(builder, circle, normals[0], angle);
    return last;
}

/* Returns a vertex that is not inside an arc: the most concave one, or else the end of the longest
 * edge. */
static int choose_first_vertex(const Loop *loop)
{
    int most_concave = -1, after_longest = 0;
    float min_turn = 0, max_length = 0;
    for (int i = 1; i <= loop->vertex_count; i++) {
        const Vec2 previous = vertex_point(loop, i - 1), point = vertex_point(loop, i);
        const float turn = vec2_cross(vec2_direction(previous, point),
                                      vec2_direction(point, vertex_point(loop, i + 1)));
        const float length = vec2_distance(previous, point);
        most_concave = turn < min_turn ? i : most_concave;
        after_longest = length > max_length ? i : after_longest;
        min_turn = minf(turn, min_turn);
        max_length = maxf(length, max_length);
    }
    return most_concave >= 0 ? most_concave : after_longest;
}

static void add_loop(OutlineBuilder *builder, Loop *loop, uint8_t *is_vertex, float tolerance)
{
    Circle circle;
    if (fit_circle(loop, 0, loop->count - 1, &circle)) {
        add_arc(builder, circle, vec2(1, 0), 2 * PI_F);
        return;
    }
    simplify(loop, is_vertex, tolerance);
    const int first = choose_first_vertex(loop), limit = first + loop->vertex_count;
    builder->has_parts = false;
    for (int vertex = first; vertex < limit;) {
        const int arc_end = try_add_arc(builder, loop, vertex, limit);
        if (arc_end == vertex)
            add_edge(builder, vertex_point(loop, vertex), vertex_point(loop, vertex + 1));
        vertex = max_int(arc_end, vertex + 1);
    }
    if (builder->has_parts)
        add_corner(builder, vertex_point(loop, first), builder->first_normal,
                   builder->first_is_arc);
}

/* Returns false if the outline does not fit in the body's share of the pools. */
static bool build_outline(Rigid *rigid, int index, float tolerance)
{
    RigidSolver *solver = rigid->solver;
    RigidBody *body = &rigid->bodies[index];
    const Size size = body->raster_size;
    OutlineBuilder builder = {.body = &solver->bodies[index],
                              .capacity = padded_texel_count(size) / TEXELS_PER_OUTLINE_SLOT};
    builder.body->arc_count = builder.body->edge_count = 0;
    Box *bounds = &builder.body->local_bounds;
    *bounds = (Box){0};
    body->bounding_radius = 0;
    memset(solver->is_traced, 0, (size_t)(size.w * size.h));
    for (int i = 1; i < size.w * size.h; i++) {
        if (!body->texels[i].material || body->texels[i - 1].material || solver->is_traced[i])
            continue;
        Loop loop = trace_loop(solver, body, i % size.w, i / size.w);
        for (const Vec2 *point = loop.points; point < loop.points + loop.count; point++) {
            body->bounding_radius = maxf(body->bounding_radius, vec2_length(*point));
            *bounds = box_union(*bounds, box_around(*point, *point, EDGE_TOLERANCE));
        }
        if (loop.count >= MIN_LOOP_POINTS)
            add_loop(&builder, &loop, solver->is_vertex, tolerance);
    }
    return !builder.overflowed;
}

/* A ragged body gets a coarser outline. */
void outline_rebuild(Rigid *rigid, int index)
{
    enum { MAX_ATTEMPTS = 6 };
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++)
        if (build_outline(rigid, index, EDGE_TOLERANCE * (float)(1 << attempt)))
            return;
}

/* Returns how far an arc reaches beyond its centre in a direction, as a fraction of its radius.
 * `cosine` and `sine` are those of the angle between that direction and the arc's normal. */
static float arc_reach(const OutlineArc *arc, float cosine, float sine)
{
    return cosine >= arc->half_angle.x
               ? 1
               : cosine * arc->half_angle.x + fabsf(sine) * arc->half_angle.y;
}

/* A body's extremes are on its convex parts, so the edges need no test. */
void outline_update_bounds(Rigid *rigid, int index)
{
    RigidBody *body = &rigid->bodies[index];
    const SolverBody *solver_body = &rigid->solver->bodies[index];
    Vec2 lo = {0, 0}, hi = {0, 0};
    for (const OutlineArc *arc = solver_body->arcs;
         arc < solver_body->arcs + solver_body->arc_count; arc++) {
        const Vec2 centre = rigid_rotate(arc->centre, body->pose.rotation);
        const Vec2 normal = rigid_rotate(arc->normal, body->pose.rotation);
        lo.x = minf(lo.x, centre.x - arc->radius * arc_reach(arc, -normal.x, normal.y));
        lo.y = minf(lo.y, centre.y - arc->radius * arc_reach(arc, -normal.y, normal.x));
        hi.x = maxf(hi.x, centre.x + arc->radius * arc_reach(arc, normal.x, normal.y));
        hi.y = maxf(hi.y, centre.y + arc->radius * arc_reach(arc, normal.y, normal.x));
    }
    /* The margin covers the tolerances, and the edge that is drawn round a body. */
    body->bounds = box_around(vec2_add(body->pose.position, lo), vec2_add(body->pose.position, hi),
                              RIGID_TEXEL_SIZE / 2);
}

bool rigid_is_disc(const Rigid *rigid, int body_index, Vec2 *centre_offset)
{
    const SolverBody *body = &rigid->solver->bodies[body_index];
    if (body->arc_count != 1 || body->edge_count > 0)
        return false;
    *centre_offset = rigid_rotate(body->arcs->centre, rigid->bodies[body_index].pose.rotation);
    return true;
}
