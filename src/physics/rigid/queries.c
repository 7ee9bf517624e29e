/* Spatial queries on rigid bodies: signed distances, the bodies near a point, and collision of a
 * moving point with the bodies (a sweep). Lengths are in cells.
 *
 * A body's shape is a raster of texels in its local frame, with RASTER_MARGIN empty texels on each
 * side. A texel holds a signed distance, and a material that is 0 outside the body. The broad phase
 * is a grid of square bins, BROAD_PHASE_BIN_SIZE cells wide. Each has a list of the bodies that
 * came within BROAD_PHASE_MARGIN of it in their last step. The tank's frame is the one that all the
 * bodies move in. */
#include "internal.h"

#include <string.h>

static const float SWEEP_SKIN = 0.03f; /* cells that a swept point keeps from a body */
static const float SWEEP_STEP = 0.4f;  /* cells; under half the thickness of the thinnest body */
static const float MAX_SWEEP_STEPS = 256;
/* A path cannot touch a body that is further from its midpoint than this fraction of its length.
 * Half would be exact, and the rest is a safety margin. */
static const float SWEEP_CLEAR_FRACTION = 0.6f;
static const float HALF_DIAGONAL = 0.71f; /* of a unit square, rounded up */

/* Samples a body's signed distance field (SDF) at a point in its local frame. */
static inline SdfSample sample_sdf(const RigidBody *body, Vec2 local_point)
{
    const Size size = body->raster_size;
    const Vec2 in_texels =
        vec2_sub(vec2_scale(vec2_sub(local_point, body->raster_origin), 1 / RIGID_TEXEL_SIZE),
                 vec2(0.5f, 0.5f));
    const Vec2 clamped = box_clamp(box_sized(size.w - 1, size.h - 1), in_texels);
    const int x = min_int((int)clamped.x, size.w - 2), y = min_int((int)clamped.y, size.h - 2);
    const Texel *below = &body->texels[y * size.w + x], *above = below + size.w;
    SdfSample sample =
        sdf_interpolate((const float[]){below[0].signed_distance, below[1].signed_distance,
                                        above[0].signed_distance, above[1].signed_distance},
                        vec2(clamped.x - x, clamped.y - y));
    if (clamped.x != in_texels.x || clamped.y != in_texels.y) {
        /* Outside the raster, return a lower bound, using the fact that the margin is empty. */
        const float distance_outside = RIGID_TEXEL_SIZE * vec2_distance(clamped, in_texels);
        const float margin = RIGID_TEXEL_SIZE * (RASTER_MARGIN - 1);
        sample.distance = sqrtf(sample.distance * sample.distance +
                                distance_outside * (distance_outside + 2 * margin));
    }
    return sample;
}

/* Exports sample_sdf, which is kept static so that this file can inline it. */
SdfSample rigid_body_sample_sdf(const RigidBody *body, Vec2 local_point)
{
    return sample_sdf(body, local_point);
}

float rigid_distance(const RigidBody *body, Vec2 point)
{
    return sample_sdf(body, rigid_tank_to_local(body, point)).distance;
}

Vec2 rigid_normal(const RigidBody *body, Vec2 point)
{
    return rigid_rotate(rigid_body_sample_sdf(body, rigid_tank_to_local(body, point)).normal,
                        body->pose.rotation);
}

Texel *rigid_texel_at(const RigidBody *body, Vec2 point)
{
    const Vec2 in_texels = vec2_scale(
        vec2_sub(rigid_tank_to_local(body, point), body->raster_origin), 1 / RIGID_TEXEL_SIZE);
    if (!(in_texels.x >= 0 && in_texels.x < body->raster_size.w && in_texels.y >= 0 &&
          in_texels.y < body->raster_size.h))
        return NULL;
    return &body->texels[(int)in_texels.y * body->raster_size.w + (int)in_texels.x];
}

/* Returns the texel at a point in the tank, with the distance interpolated for that point. */
Texel rigid_sample_shape(const RigidBody *body, Vec2 point)
{
    const float distance = rigid_distance(body, point);
    if (distance >= 0)
        return (Texel){.signed_distance = distance};
    const Texel *texel = rigid_texel_at(body, point);
    /* If the nearest texel is just outside the body, look one texel further in. */
    if (!texel || !texel->material)
        texel = rigid_texel_at(
            body, vec2_sub(point, vec2_scale(rigid_normal(body, point), RIGID_TEXEL_SIZE)));
    Texel sample = texel ? *texel : (Texel){0};
    sample.signed_distance = distance;
    return sample;
}

RigidBins rigid_bins_create(Arena *arena, Size tank)
{
    /* Bodies do not overlap, so only a few fit near one bin. */
    enum { ENTRIES_PER_BIN = 16 };
    const Size size = {tank.w / BROAD_PHASE_BIN_SIZE + 1, tank.h / BROAD_PHASE_BIN_SIZE + 1};
    const int capacity = ENTRIES_PER_BIN * size.w * size.h;
    return (RigidBins){.size = size,
                       .heads = ARENA_NEW(arena, int, size.w *size.h),
                       .entries = ARENA_NEW(arena, BinEntry, capacity + 1),
                       .entry_capacity = capacity};
}

RigidBins rigid_bins(const Rigid *rigid)
{
    return rigid->solver->bins;
}

/* Returns the bins that a box overlaps. The range is never empty, because a box beyond the tank
 * gets the bins at the edge. */
static CellRange bins_touching(const RigidBins *bins, Box box)
{
    const Box all = box_sized(bins->size.w - 1, bins->size.h - 1);
    const Vec2 lo = box_clamp(all, vec2_scale(box.lo, 1.0f / BROAD_PHASE_BIN_SIZE));
    const Vec2 hi = box_clamp(all, vec2_scale(box.hi, 1.0f / BROAD_PHASE_BIN_SIZE));
    return (CellRange){(int)lo.x, (int)lo.y, (int)hi.x + 1, (int)hi.y + 1};
}

/* Adds a body to the list of each bin that it is near, allowing for how far it moved in its last
 * step. Returns false if the lists are full. A small body nearly fills its bounding box, so it is
 * not worth testing each bin. */
static bool insert_body(Rigid *rigid, int index)
{
    enum { MAX_UNTESTED_BINS = 56 };
    const RigidBody *body = &rigid->bodies[index];
    RigidBins *bins = &rigid->solver->bins;
    const float margin =
        BROAD_PHASE_MARGIN + SWEEP_SKIN + rigid->solver->bodies[index].distance_moved;
    const float bin_radius = BROAD_PHASE_BIN_SIZE * HALF_DIAGONAL;
    const CellRange range = bins_touching(bins, box_expand(body->bounds, margin));
    const int bin_count = (range.x1 - range.x0) * (range.y1 - range.y0);
    int count = bins->entry_count;
    if (count + bin_count > bins->entry_capacity)
        return false;
    for (int y = range.y0; y < range.y1; y++) {
        int *heads = bins->heads + y * bins->size.w;
        for (int x = range.x0; x < range.x1; x++) {
            const Vec2 centre = vec2_scale(vec2(x + 0.5f, y + 0.5f), BROAD_PHASE_BIN_SIZE);
            if (bin_count <= MAX_UNTESTED_BINS ||
                rigid_distance(body, centre) < margin + bin_radius) {
                bins->entries[++count] = (BinEntry){index, heads[x]};
                heads[x] = count;
            }
        }
    }
    bins->entry_count = count;
    return true;
}

void rigid_bins_rebuild(Rigid *rigid)
{
    RigidBins *bins = &rigid->solver->bins;
    memset(bins->heads, 0, (size_t)(bins->size.w * bins->size.h) * sizeof *bins->heads);
    bins->entry_count = 0;
    for (int i = 0; i < rigid->body_slots; i++)
        if (rigid->bodies[i].present)
            insert_body(rigid, i);
}

/* The entries for where the body was stay until the lists are full, or the next step ends. */
void rigid_bins_insert(Rigid *rigid, int index)
{
    if (!insert_body(rigid, index))
        rigid_bins_rebuild(rigid);
}

/* Lists the bodies in the bins that a box overlaps, each once, and returns how many there are. It
 * skips bodies that were removed after the bins were filled. */
static inline int list_bodies_near(const Rigid *rigid, Box box, int found[RIGID_MAX_BODIES])
{
    const RigidBins *bins = &rigid->solver->bins;
    const CellRange range = bins_touching(bins, box);
    int count = 0;
    for (int y = range.y0; y < range.y1; y++) {
        for (int x = range.x0; x < range.x1; x++) {
            for (int entry = bins->heads[y * bins->size.w + x]; entry;
                 entry = bins->entries[entry].next) {
                const int body = bins->entries[entry].body;
                int place = 0;
                while (place < count && found[place] != body)
                    place++;
                if (place == count && rigid->bodies[body].present)
                    found[count++] = body;
            }
        }
    }
    return count;
}

/* Returns the nearest body within max_distance of a point, other than `except`, or RIGID_NONE. */
int rigid_nearest_body(const Rigid *rigid, Vec2 point, float max_distance, int except)
{
    int found[RIGID_MAX_BODIES], nearest = RIGID_NONE;
    /* A bin already lists the bodies within BROAD_PHASE_MARGIN of it. */
    const float reach = maxf(max_distance - BROAD_PHASE_MARGIN, 0);
    for (int i = list_bodies_near(rigid, box_around(point, point, reach), found) - 1; i >= 0; i--) {
        const float distance = rigid_distance(&rigid->bodies[found[i]], point);
        if (found[i] != except && distance <= max_distance) {
            max_distance = distance;
            nearest = found[i];
        }
    }
    return nearest;
}

/* Does rigid_collide_moving_point for one body, and returns whether the point hit it. It works in
 * the body's local frame, where the body is at rest and the point's path is nearly straight. */
static bool sweep_against_body(const RigidBody *body, RigidPose previous_pose, Vec2 from, Vec2 *to,
                               Vec2 *velocity)
{
    Vec2 local_point =
        vec2_add(body->local_centre_of_mass,
                 rigid_inv_rotate(vec2_sub(from, previous_pose.position), previous_pose.rotation));
    const Vec2 path = vec2_sub(rigid_tank_to_local(body, *to), local_point);
    const float length = vec2_length(path);
    if (sample_sdf(body, vec2_add(local_point, vec2_scale(path, 0.5f))).distance >
        SWEEP_CLEAR_FRACTION * length + SWEEP_SKIN)
        return false;
    const int steps = (int)clampf(length / SWEEP_STEP, 0, MAX_SWEEP_STEPS) + 1;
    Vec2 normal = {0, 0};
    bool hit = false;
    for (int i = 0; i < steps; i++) {
        local_point = vec2_add(local_point, vec2_scale(path, 1.0f / steps));
        const SdfSample sample = sample_sdf(body, local_point);
        if (sample.distance < SWEEP_SKIN) {
            local_point =
                vec2_add(local_point, vec2_scale(sample.normal, SWEEP_SKIN - sample.distance));
            normal = rigid_rotate(sample.normal, body->pose.rotation);
            hit = true;
        }
    }
    if (hit) {
        *to = rigid_local_to_tank(body, local_point);
        const float approach_speed =
            vec2_dot(vec2_sub(rigid_velocity_at(body, *to), *velocity), normal);
        *velocity = vec2_add(*velocity, vec2_scale(normal, maxf(approach_speed, 0)));
    }
    return hit;
}

/* The point was at `from` before the bodies' last step, and is heading for *to. A hit slides *to
 * along the surface, and removes the part of *velocity that points into it. Returns the last body
 * that was hit, or RIGID_NONE. */
int rigid_collide_moving_point(const Rigid *rigid, Vec2 from, Vec2 *to, Vec2 *velocity)
{
    int found[RIGID_MAX_BODIES], hit = RIGID_NONE;
    for (int i = list_bodies_near(rigid, box_around(from, *to, 0), found) - 1; i >= 0; i--)
        if (sweep_against_body(&rigid->bodies[found[i]],
                               rigid->solver->bodies[found[i]].previous_pose, from, to, velocity))
            hit = found[i];
    return hit;
}

static SurfacePanel panel_in_tank(const RigidBody *body, Vec2 offset, Vec2 normal, float length)
{
    return (SurfacePanel){vec2_add(body->pose.position, rigid_rotate(offset, body->pose.rotation)),
                          rigid_rotate(normal, body->pose.rotation), length};
}

int rigid_list_panels(const Rigid *rigid, int body_index, float max_length, SurfacePanel *panels,
                      int capacity)
{
    const RigidBody *body = &rigid->bodies[body_index];
    const SolverBody *outline = &rigid->solver->bodies[body_index];
    int count = 0;
    for (const OutlineEdge *edge = outline->edges; edge < outline->edges + outline->edge_count;
         edge++) {
        const int parts = (int)ceilf(edge->length / max_length);
        for (int i = 0; i < parts && count < capacity; i++)
            panels[count++] =
                panel_in_tank(body,
                              vec2_mul_add(edge->start, vec2_perpendicular(edge->normal),
                                           edge->length * (i + 0.5f) / parts),
                              edge->normal, edge->length / parts);
    }
    for (const OutlineArc *arc = outline->arcs; arc < outline->arcs + outline->arc_count; arc++) {
        if (arc->radius == 0)
            continue;
        const float angle = 2 * fabsf(atan2f(arc->half_angle.y, arc->half_angle.x));
        const int parts = (int)ceilf(angle * arc->radius / max_length);
        for (int i = 0; i < parts && count < capacity; i++) {
            const Vec2 normal = vec2_rotate(arc->normal, angle * ((i + 0.5f) / parts - 0.5f));
            panels[count++] = panel_in_tank(body, vec2_mul_add(arc->centre, normal, arc->radius),
                                            normal, angle * arc->radius / parts);
        }
    }
    return count;
}
