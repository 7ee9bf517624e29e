/* What the pointer does in the sandbox mode on each tick that its button is down: it grabs, stirs,
 * holds a torch, or pours. Lengths are in cells, and speeds in stage heights per second, unless a
 * comment says otherwise. The paddle is a disc that drags the liquid towards its own velocity. The
 * air is simulated only while has_gas says that it holds flame, smoke or steam. */
#include "world.h"

/* Heat, and the fuel vapour that shows as flame, are both about 1 in an ordinary flame. */
static const float TORCH_HEAT = 7, TORCH_VAPOUR = 1.3f;
static const float TORCH_RADIUS = 0.7f; /* the radius that it heats, in brush radii */
static const float MIN_TORCH_RADIUS = 1.5f;
static const float TORCH_FLAME_RADIUS = 1.3f; /* times the radius that it heats */
static const float TORCH_SPARK_CHANCE = 0.2f; /* in each tick */
static const float TORCH_SPARK_SPEED = 0.6f;
/* These are for a torch under a liquid that burns. The chance is for each tick. */
static const float BUBBLE_CHANCE = 0.4f, FUEL_SURFACE_HEAT = 1;

/* A rope must be this much nearer than a body to be grabbed. */
static const float BODY_PREFERENCE = 1;
static const float GRAB_DEPTH = 0.5f; /* a body is held at least this far under its surface */
/* The pointer yanks, which lets things break, while it is more than this many stage heights from
 * what it holds. */
static const float YANK_DISTANCE = 0.4f;

static const float STIR_RADIUS = 1.8f;  /* brush radii */
static const float STIR_DRAG_RATE = 40; /* per second */
static const float MAX_STIR_SPEED = 2.5f;
static const float FLICK_SPEED = 1.2f; /* upward, for a press */
/* In each tick, the air's velocity moves at most this fraction of the way to the pointer's. */
static const float MAX_AIR_STIR_STRENGTH = 0.5f;
static const float MIN_SAND_STIR_SPEED = 0.1f;
/* Stirred sand flies up at no less than this fraction of its sideways speed. */
static const float SAND_LIFT = 0.5f;
/* Each grain gets a random fraction of the pointer's speed, between these. */
static const float MIN_SAND_FLING = 0.3f, MAX_SAND_FLING = 0.8f;
static const float SAND_SCATTER_ANGLE = 0.4f; /* radians to either side */

static const float POUR_SPEED = 0.2f; /* downward */

void sandbox_release_grab(Sandbox *sandbox)
{
    Rigid *rigid = sandbox->flip.rigid;
    if (sandbox->grab.joint != RIGID_NONE) {
        if (sandbox->grab.holds_fixed_body)
            rigid_set_fixed(rigid, rigid->joints[sandbox->grab.joint].bodies[GRAB_ANCHOR_BODY],
                            true);
        rigid_remove_joint(rigid, sandbox->grab.joint);
    }
    sandbox->grab = (Grab){.joint = RIGID_NONE};
    sandbox->ropes.grabbed_node = ROPE_NO_NODE;
}

static bool is_hinged(const Sandbox *sandbox, int body)
{
    for (const PlacedJoint *joint = sandbox->joints; joint < sandbox->joints + sandbox->joint_count;
         joint++)
        if (design_joint_is_revolute(joint->kind) &&
            (sandbox_joint_body(sandbox, joint, 0) == body ||
             sandbox_joint_body(sandbox, joint, 1) == body))
            return true;
    return false;
}

/* A fixed body is free while it is held, so that a gate can be slid or swung to another place. */
static void grab_body(Sandbox *sandbox, int body, Vec2 point)
{
    Rigid *rigid = sandbox->flip.rigid;
    Grab *grab = &sandbox->grab;
    sandbox->last_grabbed_body = body;
    grab->joint = rigid_add_grab(rigid, body, point);
    if (sandbox->body_matter[body].is_frozen_in_place) { /* it breaks off for good */
        sandbox->body_matter[body].is_frozen_in_place = false;
        rigid_set_fixed(rigid, body, false);
    }
    grab->holds_fixed_body = grab->joint != RIGID_NONE && rigid->bodies[body].is_fixed;
    if (!grab->holds_fixed_body)
        return;
    rigid_set_fixed(rigid, body, false);
    rigid->joints[grab->joint].keeps_angle = !is_hinged(sandbox, body);
}

/* Grabs the tap or drain under a point, or else the nearest body or rope node. */
static void begin_grab(Sandbox *sandbox, Vec2 point, float max_distance)
{
    Rigid *rigid = sandbox->flip.rigid;
    Ropes *ropes = &sandbox->ropes;
    sandbox->grab.tap_or_drain = plumbing_find_at(&sandbox->plumbing, point);
    if (sandbox->grab.tap_or_drain)
        return;
    const int body = rigid_nearest_body(rigid, point, max_distance, RIGID_NONE);
    const float body_distance =
        body == RIGID_NONE ? max_distance : rigid_distance(&rigid->bodies[body], point);
    float min_distance = body == RIGID_NONE ? max_distance : body_distance - BODY_PREFERENCE;
    for (int node = 0; node < ropes->nodes.node_count; node++) {
        const float distance = vec2_distance(ropes_node_position(ropes, node), point);
        ropes->grabbed_node = distance < min_distance ? node : ropes->grabbed_node;
        min_distance = minf(distance, min_distance);
    }
    if (ropes->grabbed_node == ROPE_NO_NODE && body != RIGID_NONE)
        grab_body(sandbox, body,
                  vec2_mul_add(point, rigid_normal(&rigid->bodies[body], point),
                               -maxf(body_distance + GRAB_DEPTH, 0)));
}

/* With nothing grabbed, the pointer stirs water, sand and air. A press flicks them upward. */
static void stir(Sandbox *sandbox, const Pointer *pointer)
{
    const Vec2 velocity =
        pointer->just_pressed
            ? vec2(0, FLICK_SPEED * sandbox->cells_per_height)
            : vec2_clamp_length(pointer->velocity, MAX_STIR_SPEED * sandbox->cells_per_height);
    const float radius = STIR_RADIUS * pointer->radius,
                speed = vec2_length(velocity) / sandbox->cells_per_height;
    sandbox->grab.paddle = (Paddle){.position = pointer->position,
                                    .velocity = velocity,
                                    .radius = radius,
                                    .drag_rate = STIR_DRAG_RATE};
    if (sandbox->has_gas)
        fluid_splat_velocity(&sandbox->air,
                             (Splat){.from = sandbox_cells_to_heights(sandbox, pointer->previous),
                                     .to = sandbox_cells_to_heights(sandbox, pointer->position),
                                     .radius = radius / sandbox->cells_per_height,
                                     .strength = minf(speed, MAX_AIR_STIR_STRENGTH)},
                             sandbox_cells_to_heights(sandbox, velocity));
    const CellRange range = sandbox_cells_in(
        sandbox, box_around(pointer->previous, pointer->position, pointer->radius));
    for (int y = range.y0; y < range.y1 && speed > MIN_SAND_STIR_SPEED; y++) {
        for (int x = range.x0; x < range.x1; x++) {
            const Vec2 fling = vec2(velocity.x, maxf(velocity.y, SAND_LIFT * fabsf(velocity.x)));
            if (segment_distance(sandbox_cell_centre(x, y), pointer->previous, pointer->position) >=
                pointer->radius)
                continue;
            const float angle =
                random_between(&sandbox->random, -SAND_SCATTER_ANGLE, SAND_SCATTER_ANGLE);
            const float gain = random_between(&sandbox->random, MIN_SAND_FLING, MAX_SAND_FLING);
            sand_loosen(&sandbox->sand, x, y, vec2_rotate(vec2_scale(fling, gain), angle));
        }
    }
}

static void apply_grab_tool(Sandbox *sandbox, const Pointer *pointer)
{
    Grab *grab = &sandbox->grab;
    Ropes *ropes = &sandbox->ropes;
    const Vec2 point = box_clamp(sandbox->scene_map.world, pointer->position);
    if (pointer->just_pressed) {
        sandbox_release_grab(sandbox);
        begin_grab(sandbox, box_clamp(sandbox->scene_map.world, pointer->previous),
                   maxf(pointer->radius, MIN_GRAB_RADIUS));
    }
    if (grab->tap_or_drain) {
        if (vec2_distance(pointer->previous, pointer->position) > 0)
            grab->tap_or_drain->position = plumbing_nearest_clear_point(&sandbox->plumbing, point);
        return;
    }
    if (grab->joint == RIGID_NONE && ropes->grabbed_node == ROPE_NO_NODE) {
        stir(sandbox, pointer);
        return;
    }
    ropes->grab_target = point;
    if (grab->joint != RIGID_NONE)
        sandbox->flip.rigid->joints[grab->joint].anchors[GRAB_ANCHOR_POINTER] = point;
    const Vec2 held =
        ropes->grabbed_node != ROPE_NO_NODE
            ? ropes_node_position(ropes, ropes->grabbed_node)
            : rigid_anchor_position(sandbox->flip.rigid, grab->joint, GRAB_ANCHOR_BODY);
    grab->is_yanking = vec2_distance(held, point) > YANK_DISTANCE * sandbox->cells_per_height;
}

/* A torch under a liquid fuel sends up bubbles of vapour, and so heats the fuel's surface. */
static void boil_fuel(Sandbox *sandbox, Vec2 point, float radius)
{
    const Vec2 start = {point.x + random_between(&sandbox->random, -radius, radius), point.y};
    sandbox_add_bubble(sandbox, start, BUBBLE_CHANCE);
    while (sandbox_materials[sandbox_coarse_material_at(sandbox, point)].phase == PHASE_LIQUID)
        point.y++;
    sandbox_add_heat(sandbox, point, point, radius, FUEL_SURFACE_HEAT);
}

static void apply_torch(Sandbox *sandbox, const Pointer *pointer)
{
    const float radius = maxf(TORCH_RADIUS * pointer->radius, MIN_TORCH_RADIUS);
    const Splat flame = {.from = sandbox_cells_to_heights(sandbox, pointer->previous),
                         .to = sandbox_cells_to_heights(sandbox, pointer->position),
                         .radius = TORCH_FLAME_RADIUS * radius / sandbox->cells_per_height,
                         .strength = 1};
    sandbox_add_heat(sandbox, pointer->previous, pointer->position, radius, TORCH_HEAT);
    fluid_splat_scalar(&sandbox->air, GAS_VAPOUR, flame, TORCH_VAPOUR);
    const MaterialId material = sandbox_material_at(sandbox, pointer->position);
    if (sandbox_materials[material].phase == PHASE_LIQUID &&
        sandbox->reactions.combustible & material_bit((int)material))
        boil_fuel(sandbox, pointer->position, radius);
    if (random_unit(&sandbox->random) < TORCH_SPARK_CHANCE)
        embers_spawn(&sandbox->sparks, flame.to, TORCH_SPARK_SPEED);
    sandbox->has_gas = true;
}

void sandbox_apply_pointer(Sandbox *sandbox, const Pointer *pointer)
{
    sandbox->grab.paddle.drag_rate = 0; /* stirring stops unless `stir` renews it */
    if (!pointer->down || pointer->tool != TOOL_GRAB)
        sandbox_release_grab(sandbox);
    if (!pointer->down)
        return;
    sandbox_wake(sandbox);
    const MaterialId material = material_of_tool(pointer->tool);
    const Phase phase = sandbox_materials[material].phase;
    if (pointer->tool == TOOL_GRAB) {
        apply_grab_tool(sandbox, pointer);
    } else if (pointer->tool == TOOL_TORCH) {
        apply_torch(sandbox, pointer);
    } else if ((phase == PHASE_LIQUID || phase == PHASE_GRAINS) &&
               !sandbox->pending_edit.is_switching_click) {
        sandbox_mark_pour_segment(sandbox, pointer->position, pointer->position,
                                  POUR_BRUSH_SCALE * pointer->radius, material);
        sandbox_pour_marked_cells(sandbox, vec2(0, -POUR_SPEED * sandbox->cells_per_height));
    }
}
