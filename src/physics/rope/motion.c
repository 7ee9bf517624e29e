/* Moves the nodes of ropes. The method and its constants are ad hoc. Lengths are in cells and times
 * are in seconds.
 *
 * Springs that were stiff enough to hold a heavy body would need thousands of substeps, so a rope
 * is simulated in two parts. Here a mass-spring chain gives its shape: the nodes follow the tied
 * ends and slide over what they touch, but apply no force to bodies. In path.c, the places where
 * the chain presses on something become the anchors of a rope joint, which keeps the path through
 * them from growing longer than the rope.
 *
 * The nodes are in a Lattice, the general mass-spring solver, with z = 0. In place of a body's
 * index, RIGID_NONE is the static world, and ROPE_UNTIED is an end that is not tied. The grabbed
 * node is one that the mouse is pulling. `flip` is the liquid solver, which also holds the walls
 * and the bodies. Its liquid_fraction is 1 in the liquid and 0 in the air. */
#include "internal.h"

static const float AIR_DRAG = 1.2f;          /* per second */
static const float LIQUID_DRAG = 7;          /* per second, towards the liquid's velocity */
static const float SUBMERGED_WEIGHT = 0.25f; /* as a fraction of the weight in air */
static const float SLIDING_DRAG = 12;        /* per second, along a surface */
static const float COLLISION_MARGIN = 1.5f;  /* cells, on top of a node's travel in a step */
static const float GRAB_GAIN = 12;           /* per second: speed per cell of distance */
static const float GRAB_SEARCH_DISTANCE = 1; /* cells, for surfaces near the grabbed node */
/* The springs do not feel the joint's load, so gravity on the nodes is reduced to make a loaded
 * rope sag less. At this tension it is halved. A cell of water has a mass of 1. */
static const float HALF_SAG_TENSION = 150;

/* Pushes a node out of any body that has moved into it since the last step. Then notes whether it
 * may collide in this step, and sets its acceleration from gravity and the liquid. */
static void prepare_node(Ropes *ropes, const Flip *flip, int node, int ignored_body, Vec2 gravity,
                         float dt)
{
    Lattice *nodes = &ropes->nodes;
    Vec2 position = ropes_node_position(ropes, node),
         velocity = vec3_array_get_xy(nodes->velocity, node);
    Vec2 swept = position, swept_velocity = velocity;
    const int hit = rigid_collide_moving_point(flip->rigid, position, &swept, &swept_velocity);
    if (hit != RIGID_NONE && hit != ignored_body) {
        velocity = swept_velocity;
        if (flip_is_path_clear(flip, position, swept))
            position = box_clamp(nodes->bounds, swept);
    }
    rope_set_node(nodes, node, position, velocity);
    lattice_set_fixed(nodes, node, false);
    const float search_distance = COLLISION_MARGIN + vec2_length(velocity) * dt;
    /* A fast node always counts as near, because the search is reliable only over a short range. */
    ropes->near_surface[node] =
        rope_nearest_surface(flip->rigid, position, search_distance, ignored_body).distance <
            search_distance ||
        search_distance > 2 * COLLISION_MARGIN;

    Vec2 acceleration = gravity;
    if (grid_row(flip->liquid_fraction, (int)position.y)[(int)position.x] > FLIP_SURFACE_FRACTION)
        acceleration =
            vec2_add(vec2_scale(gravity, SUBMERGED_WEIGHT),
                     vec2_scale(vec2_sub(flip_velocity_at(flip, position), velocity), LIQUID_DRAG));
    vec3_array_set(nodes->external_accel, node, (Vec3){acceleration.x, acceleration.y, 0});
}

/* Makes a node kinematic, with the velocity that brings it to `to` at the end of the step. */
static void drive_node(Ropes *ropes, int node, Vec2 to, float dt)
{
    const Vec2 position = ropes_node_position(ropes, node);
    lattice_set_fixed(&ropes->nodes, node, true);
    rope_set_node(&ropes->nodes, node, position, vec2_scale(vec2_sub(to, position), 1 / dt));
    ropes->near_surface[node] = false;
}

static void drive_tied_ends(Ropes *ropes, const Rigid *rigid, const Rope *rope, float dt)
{
    for (int end = 0; end < 2; end++) {
        const RopeEnd tie = rope->ends[end];
        if (tie.body != ROPE_UNTIED)
            drive_node(ropes, rope_end_node(rope, end), rope_tie_position(rigid, tie), dt);
    }
}

/* Pushes a node out of the nearest surface, and slows its sliding along that surface. */
static void collide(Lattice *nodes, const Rigid *rigid, int node, int ignored_body, float dt)
{
    const Vec2 position = vec3_array_get_xy(nodes->position, node);
    const NearestSurface surface = rope_nearest_surface(rigid, position, ROPE_RADIUS, ignored_body);
    if (surface.distance >= ROPE_RADIUS)
        return;
    const Vec2 surface_velocity = surface.body == RIGID_NONE
                                      ? vec2(0, 0)
                                      : rigid_velocity_at(&rigid->bodies[surface.body], position);
    Vec2 slip = vec2_sub(vec3_array_get_xy(nodes->velocity, node), surface_velocity);
    slip = vec2_sub(slip, vec2_scale(surface.normal, minf(vec2_dot(slip, surface.normal), 0)));
    const float depth = minf(ROPE_RADIUS - surface.distance, ROPE_RADIUS);
    rope_set_node(nodes, node,
                  box_clamp(nodes->bounds, vec2_add(position, vec2_scale(surface.normal, depth))),
                  vec2_add(surface_velocity, vec2_scale(slip, 1 - SLIDING_DRAG * dt)));
}

void ropes_step(Ropes *ropes, const Flip *flip, Vec2 gravity, float dt)
{
    Lattice *nodes = &ropes->nodes;
    ropes->max_speed = 0;
    if (ropes->count == 0)
        return;
    for (const Rope *rope = ropes->items; rope < ropes->items + ropes->count; rope++) {
        const Vec2 reduced_gravity =
            vec2_scale(gravity, (rope->stands_upright ? -1 : 1) /
                                    (1 + rope->smoothed_tension / HALF_SAG_TENSION));
        for (int node = rope->first_node; node < rope->first_node + rope->node_count; node++)
            prepare_node(ropes, flip, node, rope->ignored_body, reduced_gravity, dt);
    }
    if (ropes->grabbed_node != ROPE_NO_NODE) {
        const Vec2 position = ropes_node_position(ropes, ropes->grabbed_node);
        const Vec2 to = vec2_lerp(position, ropes->grab_target, minf(GRAB_GAIN * dt, 1));
        const bool clear =
            flip_is_path_clear(flip, position, to) &&
            rope_nearest_surface(flip->rigid, to, GRAB_SEARCH_DISTANCE, RIGID_NONE).distance > 0;
        drive_node(ropes, ropes->grabbed_node, clear ? to : position, dt);
    }
    for (int i = 0; i < ropes->count; i++)
        drive_tied_ends(ropes, flip->rigid, &ropes->items[i], dt);

    for (int node = 0; node < nodes->node_count; node++)
        ropes->old_positions[node] = ropes_node_position(ropes, node);
    nodes->material.damping_rate = AIR_DRAG;
    const int min_substeps = 1;
    /* The fraction of the stability limit to spare for other forces. */
    const float stability_reserve = 0;
    const SubstepPlan substeps = lattice_plan_substeps(nodes, dt, min_substeps, stability_reserve);
    for (int i = 0; i < substeps.count; i++) {
        lattice_compute_forces(nodes, substeps);
        lattice_integrate(nodes, substeps.dt);
        for (const Rope *rope = ropes->items; rope < ropes->items + ropes->count; rope++)
            for (int node = rope->first_node; node <= rope_end_node(rope, 1); node++)
                if (ropes->near_surface[node])
                    collide(nodes, flip->rigid, node, rope->ignored_body, substeps.dt);
    }
    for (int node = 0; node < nodes->node_count; node++)
        ropes->max_speed =
            maxf(ropes->max_speed,
                 vec2_distance(ropes->old_positions[node], ropes_node_position(ropes, node)) / dt);
}
