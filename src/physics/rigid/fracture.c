/* Finds where a rigid body is loaded beyond its strength, by elementary beam theory. Lengths are in
 * cells, and a stress is given as a fraction of the strength.
 *
 * The body is cut into slices, in each of four directions. The contacts and joints on one side of a
 * slice, less the inertia of that side (d'Alembert's principle), give the bending moment M and the
 * tension N in it. With A the slice's area, I its second moment of area and c the distance from its
 * centroid to its furthest fibre:
 *
 *     stress = |M| c / I + max(N, 0) / A
 *
 * Gravity needs no term, since it accelerates all parts alike. The pressure of liquid and the
 * weight of sand are treated in the same way, as if they were spread like the mass. A slice takes
 * in all that lies on its line, so the two chords of a truss act together. */
#include "internal.h"

#include <string.h>

/* No analysis is needed while even a section with this modulus I / c would be safe. */
static const float MIN_SECTION_MODULUS = 0.25f;
/* The last analysis is reused, scaled by the load, for this long and within this ratio of loads. */
static const float ANALYSIS_SECONDS = 0.15f, MAX_LOAD_RATIO = 1.4f;
static const float MIN_PIECE_AREA = 8; /* a smaller end does not break off */
static const float CRACK_WIDTH = 1.1f; /* enough for the two pieces to turn apart */
static const float MIN_SLICE_AREA = 0.2f;
enum { DIRECTION_COUNT = 4 };

/* In a slicing, x runs along the direction, from the centre of mass, and y runs across it. Slice i
 * is the line x = i - centre_index. */
struct StressSlice {
    /* The section on that line: sums of area, area * y, area * y^2 and area * strength. */
    float area, first_moment, second_moment, weighted_strength;
    float min_y, max_y;
    /* What lies between that line and the next: its area, and the force on it, with the torque
     * about the centre of mass. */
    float strip_area;
    Twist force;
};

typedef struct {
    const RigidBody *body;
    StressSlice *slices;
    int count, centre_index;
    Vec2 direction;    /* in the local frame */
    Twist total_force; /* of the contacts and joints, in the slicing's frame */
} Slicing;

static int max_slice_count(Size tank)
{
    return 4 * (tank.w + tank.h);
}

StressSlice *fracture_create_slices(Arena *arena, Size tank)
{
    return ARENA_NEW(arena, StressSlice, max_slice_count(tank));
}

static int slice_index(const Slicing *slicing, float x)
{
    return (int)clampf(x + slicing->centre_index, 0, slicing->count - 2);
}

/* `force` acts at `point`, with its torque about the centre of mass. Both are in the tank's
 * frame. */
static void add_load(Slicing *slicing, Vec2 point, Twist force)
{
    const RigidPose pose = slicing->body->pose;
    const Vec2 direction = rigid_rotate(slicing->direction, pose.rotation);
    StressSlice *slice =
        &slicing->slices[slice_index(slicing, vec2_dot(vec2_sub(point, pose.position), direction))];
    force.linear = rigid_inv_rotate(force.linear, direction);
    slice->force = twist_add(slice->force, force);
    slicing->total_force = twist_add(slicing->total_force, force);
}

/* Returns the force of a contact on its body A, with an impact spread over the substep. */
static Vec2 contact_force(const Contact *contact, float dt)
{
    const Vec2 normal = contact->point.normal;
    return vec2_mul_add(vec2_scale(normal, contact->normal_force + contact->impact_impulse / dt),
                        vec2_perpendicular(normal), contact->friction_force);
}

/* Returns the position of a joint's first anchor on a body. */
static Vec2 anchor_on_body(const Rigid *rigid, int joint, int body)
{
    int anchor = 0;
    while (rigid->joints[joint].bodies[anchor] != body)
        anchor++;
    return rigid_anchor_position(rigid, joint, anchor);
}

/* Adds the forces of the island's contacts and joints on the body `index`. */
static void add_loads(Slicing *slicing, const Rigid *rigid, int index, float dt)
{
    const RigidSolver *solver = rigid->solver;
    for (int i = 0; i < solver->contact_constraint_count; i++) {
        const Contact *contact = solver->contact_constraints[i].contact;
        if (contact->body_a != index && contact->body_b != index)
            continue;
        const Vec2 force =
            vec2_scale(contact_force(contact, dt), contact->body_a == index ? 1 : -1);
        const Vec2 point = contact->point.position;
        add_load(slicing, point,
                 twist_from_force(force, vec2_sub(point, slicing->body->pose.position)));
    }
    for (const Constraint *constraint = solver->constraints;
         constraint < solver->constraints + solver->constraint_count; constraint++)
        for (int i = 0; i < constraint->block_count; i++)
            if (constraint->blocks[i].body == index)
                add_load(slicing, anchor_on_body(rigid, constraint->joint, index),
                         twist_scale(constraint->blocks[i].jacobian, constraint->impulse / dt));
}

static void add_to_section(StressSlice *slice, float area, float y, float strength)
{
    slice->min_y = slice->area > 0 ? minf(slice->min_y, y) : y;
    slice->max_y = slice->area > 0 ? maxf(slice->max_y, y) : y;
    slice->area += area;
    slice->first_moment += area * y;
    slice->second_moment += area * y * y;
    slice->weighted_strength += area * strength;
}

/* Adds each texel to the two nearest sections, and its inertia force to its strip. Call it after
 * add_loads. A material that cannot snap makes its sections infinitely strong. */
static void add_texels(Slicing *slicing, const Rigid *rigid)
{
    const RigidBody *body = slicing->body;
    const Twist acceleration = body_velocity_change(body, slicing->total_force);
    const float texel_area = RIGID_TEXEL_SIZE * RIGID_TEXEL_SIZE;
    for (int y = 0; y < body->raster_size.h; y++) {
        for (int x = 0; x < body->raster_size.w; x++) {
            const int id = body->texels[y * body->raster_size.w + x].material;
            if (!id)
                continue;
            const RigidMaterial *material = &rigid->materials[id % RIGID_MAX_MATERIALS];
            const float strength = material->strength > 0 ? material->strength : INFINITY;
            const Vec2 point = rigid_inv_rotate(
                vec2_sub(rigid_texel_centre(body, x, y), body->local_centre_of_mass),
                slicing->direction);
            const int index = slice_index(slicing, point.x);
            const float fraction = clampf(point.x + slicing->centre_index - index, 0.01f, 0.99f);
            StressSlice *slice = &slicing->slices[index];
            add_to_section(slice, (1 - fraction) * texel_area, point.y, strength);
            add_to_section(slice + 1, fraction * texel_area, point.y, strength);
            slice->strip_area += texel_area;
            slice->force = twist_mul_add(
                slice->force, twist_from_force(twist_point_velocity(acceleration, point), point),
                -material->density * texel_area);
        }
    }
}

/* Returns the stress in the section at `x`, for the total force on the side before it. */
static float section_stress(const StressSlice *slice, float x, Twist force)
{
    const float centroid = slice->first_moment / slice->area;
    /* The last term is the texels' own second moment. */
    const float second_moment = slice->second_moment - centroid * slice->first_moment +
                                slice->area * RIGID_TEXEL_SIZE * RIGID_TEXEL_SIZE / 12;
    const float fibre =
        maxf(slice->max_y - centroid, centroid - slice->min_y) + RIGID_TEXEL_SIZE / 2;
    const float moment = force.angular - vec2_cross(vec2(x, centroid), force.linear);
    const float stress =
        fabsf(moment) * fibre / second_moment + maxf(-force.linear.x, 0) / slice->area;
    return stress * slice->area / slice->weighted_strength;
}

/* Notes the slicing's most stressed section in `result`, if it is worse than what that holds. */
static void find_weakest_section(const Slicing *slicing, BodyStress *result)
{
    const RigidBody *body = slicing->body;
    Twist force = {0};
    float area = 0;
    for (int i = 0; i < slicing->count; i++) {
        const StressSlice *slice = &slicing->slices[i];
        const float x = i - slicing->centre_index;
        const bool can_snap =
            minf(area, body->area - area) > MIN_PIECE_AREA && slice->area > MIN_SLICE_AREA;
        const float stress = can_snap ? section_stress(slice, x, force) : 0;
        if (stress > result->stress) {
            result->stress = stress;
            result->crack_point = vec2_mul_add(body->local_centre_of_mass, slicing->direction, x);
            result->crack_normal = slicing->direction;
        }
        force = twist_add(force, slice->force);
        area += slice->strip_area;
    }
}

static void analyse(Rigid *rigid, int index, float dt)
{
    SolverBody *solver_body = &rigid->solver->bodies[index];
    BodyStress *result = &solver_body->stress;
    result->stress = result->seconds_since_analysis = 0;
    result->analysed_load = result->load;
    const RigidBody *body = &rigid->bodies[index];
    const int half_count =
        min_int((int)body->bounding_radius + 2, max_slice_count(rigid->size) / 2);
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        Slicing slicing = {.body = body,
                           .slices = rigid->solver->slices,
                           .count = 2 * half_count,
                           .centre_index = half_count,
                           .direction =
                               vec2_rotate(solver_body->long_axis, PI_F * i / DIRECTION_COUNT)};
        memset(slicing.slices, 0, (size_t)slicing.count * sizeof(StressSlice));
        add_loads(&slicing, rigid, index, dt);
        add_texels(&slicing, rigid);
        find_weakest_section(&slicing, result);
    }
}

/* Sets BodyStress.load for the island's bodies. A torque counts as a force at the body's edge. */
static void sum_loads(Rigid *rigid, const Island *island, float dt)
{
    RigidSolver *solver = rigid->solver;
    for (int i = 0; i < island->body_count; i++)
        solver->bodies[island->bodies[i]].stress.load = 0;
    for (int i = 0; i < solver->contact_constraint_count; i++) {
        const Contact *contact = solver->contact_constraints[i].contact;
        const float load =
            contact->normal_force + contact->impact_impulse / dt + fabsf(contact->friction_force);
        solver->bodies[contact->body_a].stress.load += load;
        if (contact->body_b != RIGID_NONE)
            solver->bodies[contact->body_b].stress.load += load;
    }
    for (const Constraint *constraint = solver->constraints;
         constraint < solver->constraints + solver->constraint_count; constraint++)
        for (const JacobianBlock *block = constraint->blocks;
             block < constraint->blocks + constraint->block_count; block++)
            solver->bodies[block->body].stress.load +=
                fabsf(constraint->impulse) / dt *
                (vec2_length(block->jacobian.linear) +
                 fabsf(block->jacobian.angular) / rigid->bodies[block->body].bounding_radius);
}

/* Returns the stress in a body in this substep. */
static float present_stress(Rigid *rigid, int index, float dt)
{
    const RigidBody *body = &rigid->bodies[index];
    SolverBody *solver_body = &rigid->solver->bodies[index];
    BodyStress *stress = &solver_body->stress;
    const float factor = rigid->strength_factor * body->strength_factor;
    stress->seconds_since_analysis += dt;
    /* Half of the load at most is on each side of a section. */
    if (!(stress->load / 2 * body->bounding_radius >
          MIN_SECTION_MODULUS * solver_body->min_strength * factor))
        return 0;
    if (stress->seconds_since_analysis > ANALYSIS_SECONDS ||
        stress->load > MAX_LOAD_RATIO * stress->analysed_load ||
        MAX_LOAD_RATIO * stress->load < stress->analysed_load)
        analyse(rigid, index, dt);
    return stress->stress * stress->load / stress->analysed_load / factor;
}

/* The solver has stopped whatever struck the body, but the body snapped once it had taken
 * `fraction` of that impulse. So the island will go on with the rest of its motion. */
static void keep_unspent_motion(Rigid *rigid, const Island *island, float fraction)
{
    for (int i = 0; i < island->body_count; i++) {
        SolverBody *body = &rigid->solver->bodies[island->bodies[i]];
        if (body->resumes_after_fracture)
            continue;
        body->resumes_after_fracture = true;
        body->velocity_after_fracture =
            twist_mul_add(twist_scale(body->old_velocity, 1 - fraction),
                          rigid->bodies[island->bodies[i]].velocity, fraction);
    }
}

void fracture_update_stress(Rigid *rigid, const Island *island, float dt)
{
    bool can_snap = false;
    for (int i = 0; i < island->body_count; i++)
        can_snap |= isfinite(rigid->solver->bodies[island->bodies[i]].min_strength);
    if (!can_snap)
        return;
    sum_loads(rigid, island, dt);
    for (int i = 0; i < island->body_count; i++) {
        const int index = island->bodies[i];
        if (rigid_is_overloaded(rigid, index))
            continue;
        BodyStress *stress = &rigid->solver->bodies[index].stress;
        const float before = stress->smoothed_stress;
        stress->smoothed_stress =
            lerp(before, present_stress(rigid, index, dt), minf(dt / RIGID_LOAD_SECONDS, 1));
        if (rigid_is_overloaded(rigid, index))
            keep_unspent_motion(rigid, island, (1 - before) / (stress->smoothed_stress - before));
    }
}

bool rigid_is_overloaded(const Rigid *rigid, int body_index)
{
    return rigid->bodies[body_index].present &&
           rigid->solver->bodies[body_index].stress.smoothed_stress > 1;
}

void rigid_crack(Rigid *rigid, int body_index)
{
    const RigidBody *body = &rigid->bodies[body_index];
    const BodyStress *stress = &rigid->solver->bodies[body_index].stress;
    for (int y = 0; y < body->raster_size.h; y++) {
        for (int x = 0; x < body->raster_size.w; x++) {
            const Vec2 offset = vec2_sub(rigid_texel_centre(body, x, y), stress->crack_point);
            if (fabsf(vec2_dot(offset, stress->crack_normal)) < CRACK_WIDTH / 2)
                body->texels[y * body->raster_size.w + x].material = 0;
        }
    }
}
