/* Finds the contacts between two rigid bodies. Lengths are in cells.
 *
 * A body's outline is made of straight edges and convex arcs, where a sharp corner is an arc of
 * radius 0. Two such outlines can first touch only where an arc of one meets an edge or an arc of
 * the other, and both cases have exact solutions. The other body's signed distance field rules out
 * most arcs beforehand, and pushes out any that lie deep inside it. */
#include "internal.h"

#include "slosh/base/cpu.h"

/* At a greater depth an edge may no longer be the nearest one, so the distance field is used. */
static const float MAX_EXACT_DEPTH = 0.15f;
static const float SDF_ERROR = 0.15f;     /* by which the distance field may overestimate */
static const float EDGE_OVERHANG = 0.05f; /* an edge is extended by this, to leave no crack */
/* Two arcs meet only if the cosine of each one's normal is this near to its range. */
static const float ARC_COSINE_TOLERANCE = 0.08f;
enum { MAX_UNCULLED_EDGES = 8 }; /* testing this many costs less than sampling the distance field */

/* Tests the arcs of one body of a pair against the other body, in the other's local frame. */
typedef struct {
    PairQuery *pair;
    const RigidBody *other;
    const SolverBody *other_outline;
    float normal_sign;  /* 1 if the arcs are body A's, and -1 if they are body B's */
    float max_distance; /* between surfaces */
} ArcQuery;

/* `normal` points out of the other body, which is `distance` from the arc's surface. */
static inline void add_candidate(const ArcQuery *query, const OutlineArc *arc, Vec2 normal,
                                 float distance)
{
    const RigidPose pose = query->other->pose;
    const Vec2 offset = vec2_mul_add(arc->centre, normal, -arc->radius);
    pair_add_candidate(query->pair, vec2_add(pose.position, rigid_rotate(offset, pose.rotation)),
                       vec2_scale(rigid_rotate(normal, pose.rotation), query->normal_sign),
                       distance);
}

static inline void collide_with_edges(const ArcQuery *query, const OutlineArc *arc)
{
    const SolverBody *outline = query->other_outline;
    for (const OutlineEdge *edge = outline->edges; edge < outline->edges + outline->edge_count;
         edge++) {
        const Vec2 offset = vec2_sub(arc->centre, edge->start);
        const float distance = vec2_dot(offset, edge->normal) - arc->radius;
        const float along = vec2_cross(edge->normal, offset);
        if ((distance < query->max_distance) & (distance > -MAX_EXACT_DEPTH) &
            (along > -EDGE_OVERHANG) & (along < edge->length + EDGE_OVERHANG) &
            (-vec2_dot(edge->normal, arc->normal) >= arc->min_cosine))
            add_candidate(query, arc, edge->normal, distance);
    }
}

static bool arc_has_normal(const OutlineArc *arc, Vec2 normal)
{
    return vec2_dot(normal, arc->normal) >=
           maxf(arc->min_cosine, arc->half_angle.x - ARC_COSINE_TOLERANCE);
}

static inline void collide_with_arcs(const ArcQuery *query, const OutlineArc *arc)
{
    const SolverBody *outline = query->other_outline;
    for (const OutlineArc *other = outline->arcs; other < outline->arcs + outline->arc_count;
         other++) {
        const Vec2 offset = vec2_sub(arc->centre, other->centre);
        const float radii = arc->radius + other->radius, reach = radii + query->max_distance;
        if (vec2_dot(offset, offset) >= reach * reach)
            continue;
        const Vec2 normal = vec2_direction(other->centre, arc->centre);
        const float distance = vec2_dot(offset, normal) - radii;
        if (distance > -MAX_EXACT_DEPTH && arc_has_normal(other, normal) &&
            arc_has_normal(arc, vec2_scale(normal, -1)))
            add_candidate(query, arc, normal, distance);
    }
}

/* `normal` is the other body's normal near the arc's centre. An arc that faces away has been forced
 * past the middle of the other body, and a contact would pull it on through. */
static void push_out_if_deep(const ArcQuery *query, const OutlineArc *arc, Vec2 normal)
{
    const Vec2 tip = vec2_mul_add(arc->centre, normal, -arc->radius);
    const float distance =
        rigid_body_sample_sdf(query->other, vec2_add(query->other->local_centre_of_mass, tip))
            .distance;
    if (distance < -MAX_EXACT_DEPTH / 2 && -vec2_dot(normal, arc->normal) >= arc->min_cosine)
        add_candidate(query, arc, normal, distance);
}

/* A pair of arcs needs only one test, which is made when `index` is body A. */
HOT static void collide_arcs_of(PairQuery *pair, int index, int other_index)
{
    const Rigid *rigid = pair->rigid;
    const RigidBody *body = &rigid->bodies[index], *other = &rigid->bodies[other_index];
    const SolverBody *outline = &rigid->solver->bodies[index];
    const ArcQuery query = {.pair = pair,
                            .other = other,
                            .other_outline = &rigid->solver->bodies[other_index],
                            .normal_sign = index == pair->body_a ? 1 : -1,
                            .max_distance = pair->max_separation + RIGID_CONTACT_GAP};
    const Vec2 rotation = rigid_inv_rotate(body->pose.rotation, other->pose.rotation);
    const Vec2 origin =
        rigid_inv_rotate(vec2_sub(body->pose.position, other->pose.position), other->pose.rotation);
    const Box other_bounds = query.other_outline->local_bounds;
    for (int i = 0; i < outline->arc_count; i++) {
        OutlineArc arc = outline->arcs[i];
        arc.centre = vec2_add(origin, rigid_rotate(arc.centre, rotation));
        const float reach = arc.radius + query.max_distance;
        const Vec2 outside = vec2_sub(arc.centre, box_clamp(other_bounds, arc.centre));
        const float outside_squared = vec2_dot(outside, outside);
        if (outside_squared > reach * reach)
            continue;
        arc.normal = rigid_rotate(arc.normal, rotation);
        const bool may_be_inside = outside_squared <= arc.radius * arc.radius;
        if (may_be_inside || query.other_outline->edge_count > MAX_UNCULLED_EDGES) {
            const SdfSample sample =
                rigid_body_sample_sdf(other, vec2_add(other->local_centre_of_mass, arc.centre));
            if (sample.distance > reach + SDF_ERROR)
                continue;
            if (sample.distance < arc.radius)
                push_out_if_deep(&query, &arc, sample.normal);
        }
        collide_with_edges(&query, &arc);
        if (index == pair->body_a)
            collide_with_arcs(&query, &arc);
    }
}

void collide_bodies(Rigid *rigid, int body_a, int body_b, float max_separation)
{
    PairQuery pair = {
        .rigid = rigid, .body_a = body_a, .body_b = body_b, .max_separation = max_separation};
    collide_arcs_of(&pair, body_a, body_b);
    collide_arcs_of(&pair, body_b, body_a);
    manifolds_add_contacts(&pair);
}
