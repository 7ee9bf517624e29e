/* Finds the contacts of a rigid body with the terrain: the tank's sides, the walls and the resting
 * grains. Lengths are in cells.
 *
 * The walls and the grains are signed distance fields, which are sampled along the body's outline
 * of arcs and edges. An arc touches only where the distance along it has a minimum. A contact at
 * any other of its points would catch as the body rolled, like the corner of a polygon. On an arc
 * or an edge, the contact takes the body's normal, which is smoother than the field's. */
#include "internal.h"

static const float SAMPLE_SPACING = 1;       /* along an outline that is near the terrain */
static const float MAX_ARC_STEP = 0.3f;      /* radians between two samples of an arc */
static const float MIN_EDGE_COSINE = 0.7f;   /* between an edge and the terrain that it can touch */
static const float MIN_SLOPE_CHANGE = 0.05f; /* along an edge; a smaller one is not a summit */
/* A grain's cell may overlap a body by this much while the grain stays put, so such an overlap is
 * not corrected. */
static const float GRAIN_OVERLAP = 0.6f;

/* The search of one of the two distance fields. */
typedef struct {
    PairQuery pair; /* for grains, body_b is the body that carries the latest ones found */
    const RigidBody *body;
    bool is_grains;
    float max_distance; /* between surfaces */
} TerrainQuery;

/* A point of the outline, and the terrain near it. */
typedef struct {
    Vec2 position, normal; /* in the tank; the normal points out of the body */
    SdfSample terrain;
    int carrier; /* of the nearest grain, or RIGID_NONE */
} OutlineSample;

static OutlineSample take_sample(const TerrainQuery *query, Vec2 position, Vec2 normal)
{
    OutlineSample sample = {position, normal, .carrier = RIGID_NONE};
    sample.terrain = query->is_grains
                         ? terrain_sample_grains(query->pair.rigid, position, &sample.carrier)
                         : terrain_sample_walls(query->pair.rigid, position);
    return sample;
}

/* Returns how fast the distance grows as the sample moves anticlockwise along the outline. */
static float slope_of(OutlineSample sample)
{
    return vec2_cross(sample.normal, sample.terrain.normal);
}

/* Returns the cosine of the angle by which the two surfaces miss facing each other. */
static float facing_cosine(OutlineSample sample)
{
    return -vec2_dot(sample.normal, sample.terrain.normal);
}

/* Adds a contact along the sample's normal. A body does not collide with the grains that it
 * carries. */
static void add_candidate(TerrainQuery *query, OutlineSample sample)
{
    PairQuery *pair = &query->pair;
    float distance = sample.terrain.distance;
    if (distance >= query->max_distance || sample.carrier == pair->body_a)
        return;
    if (sample.carrier != pair->body_b) {
        manifolds_add_contacts(pair);
        pair->body_b = sample.carrier;
    }
    if (query->is_grains && distance < RIGID_CONTACT_GAP)
        distance = minf(distance + GRAIN_OVERLAP, RIGID_CONTACT_GAP);
    pair_add_candidate(pair, sample.position, vec2_scale(sample.normal, -1), distance);
}

/* Returns how far along the outline the next sample can be without missing a contact. */
static float step_after(const TerrainQuery *query, OutlineSample sample)
{
    return maxf(sample.terrain.distance - query->max_distance, SAMPLE_SPACING);
}

/* `arc` has been moved into the tank's frame. */
static OutlineSample sample_arc(const TerrainQuery *query, const OutlineArc *arc, float angle)
{
    const Vec2 normal = vec2_rotate(arc->normal, angle);
    return take_sample(query, vec2_mul_add(arc->centre, normal, arc->radius), normal);
}

static void collide_arc(TerrainQuery *query, const OutlineArc *arc)
{
    OutlineSample previous = take_sample(query, arc->centre, arc->normal);
    const float centre_distance = previous.terrain.distance;
    if (centre_distance > arc->radius + query->max_distance)
        return;
    if (arc->radius == 0) {
        previous.normal = vec2_scale(previous.terrain.normal, -1);
        if (vec2_dot(previous.normal, arc->normal) >= arc->min_cosine)
            add_candidate(query, previous);
        return;
    }
    const float last = acosf(maxf(arc->min_cosine, -1));
    previous = sample_arc(query, arc, -last);
    for (float angle = -last; angle < last;) {
        const bool is_near = previous.terrain.distance < query->max_distance + SAMPLE_SPACING;
        const float step = step_after(query, previous) / arc->radius;
        const float next_angle = minf(angle + (is_near ? minf(step, MAX_ARC_STEP) : step), last);
        const OutlineSample next = sample_arc(query, arc, next_angle);
        if (slope_of(previous) < 0 && slope_of(next) >= 0) {
            const float fraction = slope_of(previous) / (slope_of(previous) - slope_of(next));
            const OutlineSample nearest = sample_arc(query, arc, lerp(angle, next_angle, fraction));
            if (facing_cosine(nearest) > 0)
                add_candidate(query, nearest);
        }
        previous = next;
        angle = next_angle;
    }
}

/* An edge may lie flat on the terrain, so every sample that faces it is a candidate. `edge` has
 * been moved into the tank's frame. */
static void collide_edge(TerrainQuery *query, const OutlineEdge *edge)
{
    const Vec2 tangent = vec2_perpendicular(edge->normal);
    OutlineSample previous = take_sample(query, edge->start, edge->normal);
    for (float along = 0; along < edge->length;) {
        along = minf(along + step_after(query, previous), edge->length);
        const OutlineSample next =
            take_sample(query, vec2_mul_add(edge->start, tangent, along), edge->normal);
        const float slope_change = slope_of(next) - slope_of(previous);
        if (slope_of(previous) < 0 && slope_of(next) > 0 && slope_change > MIN_SLOPE_CHANGE) {
            const OutlineSample summit = take_sample(
                query,
                vec2_lerp(previous.position, next.position, -slope_of(previous) / slope_change),
                edge->normal);
            if (facing_cosine(summit) > MIN_EDGE_COSINE)
                add_candidate(query, summit);
        }
        if (along < edge->length && facing_cosine(next) > MIN_EDGE_COSINE)
            add_candidate(query, next);
        previous = next;
    }
}

static OutlineArc arc_in_tank(const RigidBody *body, OutlineArc arc)
{
    arc.centre = vec2_add(body->pose.position, rigid_rotate(arc.centre, body->pose.rotation));
    arc.normal = rigid_rotate(arc.normal, body->pose.rotation);
    return arc;
}

static void collide_field(TerrainQuery *query)
{
    const RigidBody *body = query->body;
    const SolverBody *outline = &query->pair.rigid->solver->bodies[query->pair.body_a];
    for (int i = 0; i < outline->arc_count; i++) {
        const OutlineArc arc = arc_in_tank(body, outline->arcs[i]);
        collide_arc(query, &arc);
    }
    for (int i = 0; i < outline->edge_count; i++) {
        OutlineEdge edge = outline->edges[i];
        edge.start = vec2_add(body->pose.position, rigid_rotate(edge.start, body->pose.rotation));
        edge.normal = rigid_rotate(edge.normal, body->pose.rotation);
        collide_edge(query, &edge);
    }
}

/* The side is the line of points p with normal . p = offset, and its normal points into the
 * tank. */
static void collide_side(TerrainQuery *query, Vec2 normal, float offset)
{
    const SolverBody *outline = &query->pair.rigid->solver->bodies[query->pair.body_a];
    for (int i = 0; i < outline->arc_count; i++) {
        const OutlineArc arc = arc_in_tank(query->body, outline->arcs[i]);
        const Vec2 tip = vec2_mul_add(arc.centre, normal, -arc.radius);
        if (-vec2_dot(normal, arc.normal) >= arc.min_cosine)
            pair_add_candidate(&query->pair, tip, normal, vec2_dot(tip, normal) - offset);
    }
}

void collide_terrain(Rigid *rigid, int body, float max_separation)
{
    TerrainQuery query = {.pair = {.rigid = rigid,
                                   .body_a = body,
                                   .body_b = RIGID_NONE,
                                   .terrain = &rigid->wall_material,
                                   .max_separation = max_separation},
                          .body = &rigid->bodies[body],
                          .max_distance = max_separation + RIGID_CONTACT_GAP};
    const Box reach = box_expand(query.body->bounds, query.max_distance);
    if (reach.lo.y < 0)
        collide_side(&query, vec2(0, 1), 0);
    if (reach.lo.x < 0)
        collide_side(&query, vec2(1, 0), 0);
    if (reach.hi.y > rigid->size.h)
        collide_side(&query, vec2(0, -1), -rigid->size.h);
    if (reach.hi.x > rigid->size.w)
        collide_side(&query, vec2(-1, 0), -rigid->size.w);
    if (rigid->solver->walls.filled_count > 0)
        collide_field(&query);
    manifolds_add_contacts(&query.pair);
    if (rigid->solver->grain_cells.filled_count == 0)
        return;
    query.is_grains = true;
    query.pair.terrain = &rigid->grain_material;
    collide_field(&query);
    manifolds_add_contacts(&query.pair);
}
