/* Turns the points at which a pair of things touch into contacts. Lengths are in cells. A contact's
 * normal points from body B to body A.
 *
 * The candidate points are grouped into manifolds, whose normals are nearly parallel. Each manifold
 * is reduced to the few points that could bear a load. If all were kept, the impulses would shift
 * among them and a stack would creep. A contact's friction and restitution come from the two
 * materials that meet there. */
#include "internal.h"

static const float MIN_PROTRUSION = 0.01f;    /* a flatter point adds no support */
static const float MIN_MANIFOLD_WIDTH = 0.1f; /* a narrower manifold is a single point */
/* A material is looked up this far under the surface. */
static const float MATERIAL_DEPTH = RIGID_TEXEL_SIZE;
static const float MIN_DIVISOR = 1e-6f;
enum { MAX_MANIFOLDS = 8 };     /* for one pair */
enum { HULL_SUBDIVISIONS = 2 }; /* so a manifold keeps at most 2^2 + 1 points */

/* Returns the material of a body's surface nearest to a point in the tank. */
static const RigidMaterial *material_near(const Rigid *rigid, int index, Vec2 point)
{
    const RigidBody *body = &rigid->bodies[index];
    int material = rigid->solver->bodies[index].uniform_material;
    if (!material) {
        const Vec2 inside = vec2_mul_add(point, rigid_normal(body, point),
                                         -rigid_distance(body, point) - MATERIAL_DEPTH);
        material = rigid_sample_shape(body, inside).material;
    }
    return &rigid->materials[material % RIGID_MAX_MATERIALS];
}

/* The restitution follows Coaplen, Stronge and Ravani, "Work equivalent composite coefficient of
 * restitution" (2004): each material gives back its share of the energy, in proportion to how far
 * it yields. */
static void add_contact(const PairQuery *pair, ContactPoint point)
{
    const Rigid *rigid = pair->rigid;
    ContactList *contacts = &rigid->solver->contacts;
    if (contacts->count == MAX_CONTACTS)
        return;
    const RigidMaterial *a = material_near(rigid, pair->body_a, point.position);
    const RigidMaterial *b =
        pair->terrain ? pair->terrain : material_near(rigid, pair->body_b, point.position);
    const float returned_energy =
        lerp(a->restitution * a->restitution, b->restitution * b->restitution,
             b->compliance / maxf(a->compliance + b->compliance, MIN_DIVISOR));
    contacts->items[contacts->count++] = (Contact){.point = point,
                                                   .body_a = pair->body_a,
                                                   .body_b = pair->body_b,
                                                   .friction = sqrtf(a->friction * b->friction),
                                                   .restitution = sqrtf(returned_energy),
                                                   .is_terrain = pair->terrain != NULL};
}

/* Contact points of one pair whose normals are nearly parallel. */
typedef struct {
    const ContactPoint *points;
    int count;
    const ContactPoint closest; /* the one with the smallest separation */
} Manifold;

static float tangent_coordinate(const Manifold *manifold, const ContactPoint *point)
{
    return vec2_cross(manifold->closest.normal, point->position);
}

/* Returns the point between a and b that protrudes furthest towards the other surface from the line
 * ab, or NULL if none protrudes by more than MIN_PROTRUSION. */
static const ContactPoint *find_protruding_point(const Manifold *manifold, const ContactPoint *a,
                                                 const ContactPoint *b)
{
    const float from = tangent_coordinate(manifold, a), to = tangent_coordinate(manifold, b);
    const ContactPoint *best = NULL;
    float max_protrusion = MIN_PROTRUSION;
    for (const ContactPoint *point = manifold->points; point < manifold->points + manifold->count;
         point++) {
        const float coordinate = tangent_coordinate(manifold, point);
        if (coordinate < from + MIN_MANIFOLD_WIDTH || coordinate > to - MIN_MANIFOLD_WIDTH)
            continue;
        const float protrusion =
            lerp(a->separation, b->separation, (coordinate - from) / (to - from)) -
            point->separation;
        if (protrusion > max_protrusion) {
            max_protrusion = protrusion;
            best = point;
        }
    }
    return best;
}

/* Adds contacts for the two ends of a manifold, and for a few vertices of its convex hull between
 * them. */
static void reduce_manifold(const PairQuery *pair, const Manifold *manifold)
{
    enum { LAST = 1 << HULL_SUBDIVISIONS };
    const ContactPoint *kept[LAST + 1] = {[0] = manifold->points, [LAST] = manifold->points};
    for (const ContactPoint *point = manifold->points + 1;
         point < manifold->points + manifold->count; point++) {
        if (tangent_coordinate(manifold, point) < tangent_coordinate(manifold, kept[0]))
            kept[0] = point;
        if (tangent_coordinate(manifold, point) > tangent_coordinate(manifold, kept[LAST]))
            kept[LAST] = point;
    }
    if (tangent_coordinate(manifold, kept[LAST]) - tangent_coordinate(manifold, kept[0]) <
        MIN_MANIFOLD_WIDTH) {
        add_contact(pair, manifold->closest);
        return;
    }
    /* Each pass puts a vertex between each two that are already kept, as in Quickhull. */
    for (int half = LAST / 2; half > 0 && manifold->count > 2; half /= 2)
        for (int i = half; i < LAST; i += 2 * half)
            if (kept[i - half] && kept[i + half])
                kept[i] = find_protruding_point(manifold, kept[i - half], kept[i + half]);
    for (int i = 0; i <= LAST; i++)
        if (kept[i])
            add_contact(pair, *kept[i]);
}

/* Each manifold starts from the remaining point with the smallest separation. */
void manifolds_add_contacts(PairQuery *pair)
{
    ContactPoint *remaining = pair->rigid->solver->contact_candidates;
    ContactPoint *const end = remaining + pair->candidate_count;
    for (int manifolds = 0; manifolds < MAX_MANIFOLDS && remaining < end; manifolds++) {
        const ContactPoint *closest = remaining;
        for (const ContactPoint *point = remaining + 1; point < end; point++)
            if (point->separation < closest->separation)
                closest = point;
        Manifold manifold = {.points = remaining, .closest = *closest};
        /* Swap the manifold's points to the front of those that remain. */
        for (ContactPoint *point = remaining; point < end; point++) {
            if (vec2_dot(point->normal, manifold.closest.normal) > MIN_MANIFOLD_COSINE) {
                const ContactPoint taken = *point;
                *point = *remaining;
                *remaining++ = taken;
                manifold.count++;
            }
        }
        if (manifold.count > 0)
            reduce_manifold(pair, &manifold);
    }
    pair->candidate_count = 0;
}
