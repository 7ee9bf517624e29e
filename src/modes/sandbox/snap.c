/* Decides what a click of a joint tool takes hold of in the sandbox mode. The pointer moves by
 * whole characters, so a joint snaps to the places where one is likely to be meant: the centre of a
 * disc, and the end of a plank. Those come from the parts that the body's entry in the design
 * lists. Lengths are in cells. */
#include "edit.h"

static const float SNAP_DISTANCE = 3.4f; /* a little over a row of text at 80x24, without zoom */
static const float CENTRE_PREFERENCE = 1.5f; /* a disc's centre wins over an end this much nearer */
static const float MAX_HINGE_GAP = 5;        /* between the surfaces of two ends that it joins */
static const float MIN_PLANK_PROPORTION = 2; /* a box this much longer than wide has two ends */
/* A place that a joint is this near to is taken, so that a second pin can go beside the first. */
static const float TAKEN_DISTANCE = 0.5f;
static const float MIN_WHEEL_RADIUS = 2;

/* The places on one part that a joint snaps to, in design units and in its body's frame. */
typedef struct {
    Vec2 points[2];
    int count;
    float radius; /* from each of them to the part's surface */
    bool is_disc;
} PartFeatures;

static PartFeatures box_features(Vec2 first, Vec2 last, DesignShape shape)
{
    const float angle = degrees_to_radians(shape.angle);
    const Vec2 centre = vec2_lerp(first, last, 0.5f);
    const Vec2 diagonal = vec2_rotate(vec2_sub(last, centre), -angle);
    const Vec2 half = {fabsf(diagonal.x) + shape.brush_radii.y,
                       fabsf(diagonal.y) + shape.brush_radii.y};
    const float radius = minf(half.x, half.y);
    if (maxf(half.x, half.y) < MIN_PLANK_PROPORTION * radius || shape.interior == INTERIOR_HOLLOW)
        return (PartFeatures){0};
    const Vec2 to_end = vec2_rotate(vec2(half.x - radius, half.y - radius), angle);
    return (PartFeatures){{vec2_sub(centre, to_end), vec2_add(centre, to_end)}, 2, radius};
}

static PartFeatures features_of(const Design *design, const DesignPart *part)
{
    const DesignShape shape = part->shape;
    if (part->role != PART_SOLID || shape.point_count == 0)
        return (PartFeatures){0};
    const Vec2 first = design_point(design, shape, 0);
    const Vec2 last = design_point(design, shape, shape.point_count - 1);
    const float brush = shape.brush_radii.y, length = vec2_distance(first, last);
    if (shape.kind == SHAPE_DISC)
        return (PartFeatures){{first},
                              1,
                              shape.interior == INTERIOR_HOLLOW ? length + brush
                                                                : maxf(length, brush),
                              true};
    if (shape.kind == SHAPE_BOX)
        return box_features(first, last, shape);
    if (shape.kind == SHAPE_LINE || shape.kind == SHAPE_FREEHAND)
        return (PartFeatures){{first, last}, 2, brush};
    return (PartFeatures){0};
}

bool sandbox_is_disc_part(const Sandbox *sandbox, int part, Vec2 *local_centre, float *radius)
{
    const PartFeatures features = features_of(sandbox->design, &sandbox->design->parts[part]);
    *local_centre = vec2_scale(features.points[0], sandbox_cells_per_unit(sandbox));
    *radius = features.radius * sandbox_cells_per_unit(sandbox);
    return features.is_disc;
}

/* Scores a place for a search. The lowest score wins, and INFINITY rules the place out. */
typedef float PlaceScore(const Sandbox *sandbox, const SnapPlace *place, const void *context);

/* Returns the best of the places on bodies near a point. Its body is RIGID_NONE if there is none.
 */
static SnapPlace find_place(const Sandbox *sandbox, Vec2 near, PlaceScore *score,
                            const void *context)
{
    const Design *design = sandbox->design;
    const Rigid *rigid = sandbox->flip.rigid;
    const float scale = sandbox_cells_per_unit(sandbox);
    SnapPlace best = {.body = RIGID_NONE, .point = near, .part = NO_PART};
    float min_score = INFINITY;
    for (int i = 0; i < rigid->body_slots; i++) {
        const RigidBody *body = &rigid->bodies[i];
        if (!body->present || box_distance(body->bounds, near) > MAX_HINGE_GAP)
            continue;
        for (int part = 0; part < design->part_count; part++) {
            if (design->parts[part].body_id != body->user_id)
                continue;
            const PartFeatures features = features_of(design, &design->parts[part]);
            for (int j = 0; j < features.count; j++) {
                const SnapPlace place = {
                    .body = i,
                    .point = rigid_local_to_tank(body, vec2_scale(features.points[j], scale)),
                    .part = part,
                    .radius = features.radius * scale,
                    .is_disc = features.is_disc};
                /* The place may have been erased or burnt. A ring has nothing at its centre. */
                const bool exists =
                    rigid_distance(body, place.point) < (place.is_disc ? place.radius : 0);
                const float value = exists ? score(sandbox, &place, context) : INFINITY;
                best = value < min_score ? place : best;
                min_score = minf(value, min_score);
            }
        }
    }
    return best;
}

typedef struct {
    Vec2 click;
    float reach;
    bool skips_taken; /* places that have a joint already */
} Click;

static float snap_reach(const Pointer *pointer)
{
    return SNAP_DISTANCE / maxf(pointer->zoom, 1);
}

static float score_by_distance(const Sandbox *sandbox, const SnapPlace *place, const void *context)
{
    const Click *click = context;
    const float distance = vec2_distance(place->point, click->click);
    if (distance > click->reach)
        return INFINITY;
    for (int i = 0; click->skips_taken && i < sandbox->joint_count; i++)
        if (sandbox_joint_distance(sandbox, &sandbox->joints[i], place->point) < TAKEN_DISTANCE)
            return INFINITY;
    return place->is_disc ? distance - CENTRE_PREFERENCE : distance;
}

/* Snaps a click, or else returns it as it is, with the body that it is on or near. */
static SnapPlace snap(const Sandbox *sandbox, Click click)
{
    SnapPlace place = find_place(sandbox, click.click, score_by_distance, &click);
    if (place.body == RIGID_NONE)
        place.body =
            rigid_nearest_body(sandbox->flip.rigid, click.click, ATTACH_DISTANCE, RIGID_NONE);
    return place;
}

SnapPlace sandbox_snap_spring_end(const Sandbox *sandbox, const Pointer *pointer, Vec2 point)
{
    return snap(sandbox, (Click){box_clamp(sandbox->scene_map.world, point), snap_reach(pointer)});
}

/* Scores the ends of other planks, for a hinge with the end in `context`. */
static float score_by_gap(const Sandbox *sandbox, const SnapPlace *place, const void *context)
{
    (void)sandbox;
    const SnapPlace *first = context;
    const float gap = vec2_distance(place->point, first->point) - place->radius - first->radius;
    return place->is_disc || place->body == first->body || gap > MAX_HINGE_GAP ? INFINITY : gap;
}

/* Finds what the end of a plank is hinged to: the end of another, half way between the two, or else
 * the side of a body. */
static void find_hinge_partner(const Sandbox *sandbox, JointTarget *target, bool must_be_between)
{
    const SnapPlace first = target->place;
    const SnapPlace second = find_place(sandbox, first.point, score_by_gap, &first);
    if (second.body != RIGID_NONE) {
        const Vec2 middle = vec2_lerp(first.point, second.point, 0.5f);
        if (must_be_between &&
            vec2_distance(target->click, middle) > vec2_distance(target->click, first.point))
            return;
        target->other = second.body;
        target->place.point = middle;
    } else if (!must_be_between) {
        target->other = rigid_nearest_body(sandbox->flip.rigid, first.point,
                                           first.radius + ATTACH_DISTANCE, first.body);
    }
}

JointTarget sandbox_unsnapped_target(const Sandbox *sandbox, Vec2 point)
{
    const Rigid *rigid = sandbox->flip.rigid;
    point = box_clamp(sandbox->scene_map.world, point);
    const int body = rigid_nearest_body(rigid, point, ATTACH_DISTANCE, RIGID_NONE);
    return (JointTarget){.click = point,
                         .place = {.body = body, .point = point, .part = NO_PART},
                         .other = body == RIGID_NONE
                                      ? RIGID_NONE
                                      : rigid_nearest_body(rigid, point, HINGE_DISTANCE, body)};
}

/* A pin is also used to nail a plank to the background beside another body, and as a peg for a
 * rope. So it never moves to a body that it would not have caught, except to hinge two ends that it
 * is put between. */
JointTarget sandbox_find_joint_target(const Sandbox *sandbox, const Pointer *pointer,
                                      DesignJointKind kind)
{
    const JointTarget unsnapped = sandbox_unsnapped_target(sandbox, pointer->position);
    const bool is_pin = kind == DESIGN_PIN;
    if (is_pin && unsnapped.other != RIGID_NONE)
        return unsnapped;
    JointTarget target = unsnapped;
    const Click click = {unsnapped.click, snap_reach(pointer) + (is_pin ? 0 : 0.5f),
                         .skips_taken = is_pin};
    target.place = snap(sandbox, click);
    if (target.place.part == NO_PART)
        return unsnapped;
    target.other = rigid_nearest_body(sandbox->flip.rigid, target.place.point, HINGE_DISTANCE,
                                      target.place.body);
    if (target.other == RIGID_NONE && !target.place.is_disc)
        find_hinge_partner(sandbox, &target, /*must_be_between=*/is_pin);
    const bool catches_another = target.place.body != unsnapped.place.body;
    return is_pin && catches_another && target.other == RIGID_NONE ? unsnapped : target;
}

/* Of several discs that a click is on, the smallest is taken, so that either of two discs on one
 * axle can be chosen. */
static float score_as_wheel(const Sandbox *sandbox, const SnapPlace *place, const void *context)
{
    (void)sandbox;
    const Click *click = context;
    const float outside = vec2_distance(place->point, click->click) - place->radius;
    const float max_radius = 1e3f;
    if (!place->is_disc || outside > ATTACH_DISTANCE)
        return INFINITY;
    return outside > 0 ? max_radius + outside : place->radius;
}

/* A body with no disc there is a wheel round its nearest revolute joint, as large as the click's
 * distance from that. */
SnapPlace sandbox_find_wheel(const Sandbox *sandbox, Vec2 point)
{
    SnapPlace wheel = find_place(sandbox, point, score_as_wheel, &(Click){.click = point});
    if (wheel.body != RIGID_NONE)
        return wheel;
    const int body = rigid_nearest_body(sandbox->flip.rigid, point, ATTACH_DISTANCE, RIGID_NONE);
    float min_distance = INFINITY;
    for (const PlacedJoint *joint = sandbox->joints;
         body != RIGID_NONE && joint < sandbox->joints + sandbox->joint_count; joint++) {
        const float distance = sandbox_joint_distance(sandbox, joint, point);
        if (design_joint_is_revolute(joint->kind) && distance < min_distance &&
            sandbox_joint_body(sandbox, joint, 0) == body) {
            min_distance = distance;
            wheel = (SnapPlace){.body = body,
                                .point = sandbox_joint_end(sandbox, joint, 0),
                                .part = NO_PART,
                                .radius = maxf(distance, MIN_WHEEL_RADIUS)};
        }
    }
    return wheel;
}
