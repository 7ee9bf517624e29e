/* The joints that the user has placed in the sandbox mode's running world: pins, axles, motors,
 * springs and belts. Each is a PlacedJoint, which owns one joint of the rigid solver. Lengths are
 * in cells, but a joint's settings are in design units.
 *
 * A revolute joint (a pin, an axle or a motor) holds a body to another body or to the background. A
 * free one holds nothing, and waits for a body to be drawn over it. An overlap is a joint that only
 * lets two bodies pass through each other. */
#include "world.h"

#include "slosh/base/design_lock.h"

/* A free joint takes hold of a new body that is drawn within this distance. */
static const float NEW_BODY_DISTANCE = 1;
static const float ERASE_MARGIN = 1; /* added to the radius of the eraser */
/* An arrow key's axis decays after each press. A motor runs at full speed while the axis is above
 * this, which bridges the pause before the key repeats. */
static const float FULL_DRIVE_AXIS = 0.12f;
/* A motor takes this long to reach its speed. A sudden start would snap a thin wheel. */
static const float MOTOR_RAMP_SECONDS = 0.2f;
static const float MIN_MOTOR_SPEED = 1e-4f; /* radians per second; a slower motor has stopped */
static const float SECONDS_PER_MINUTE = 60;

Vec2 sandbox_joint_end(const Sandbox *sandbox, const PlacedJoint *joint, int end)
{
    return joint->index == RIGID_NONE
               ? joint->position
               : rigid_anchor_position(sandbox->flip.rigid, joint->index, end);
}

int sandbox_joint_body(const Sandbox *sandbox, const PlacedJoint *joint, int end)
{
    return joint->index == RIGID_NONE ? RIGID_NONE
                                      : sandbox->flip.rigid->joints[joint->index].bodies[end];
}

float sandbox_joint_distance(const Sandbox *sandbox, const PlacedJoint *joint, Vec2 point)
{
    if (!placed_joint_is_visible(joint))
        return INFINITY;
    const Vec2 a = sandbox_joint_end(sandbox, joint, 0), b = sandbox_joint_end(sandbox, joint, 1);
    if (joint->kind != DESIGN_BELT)
        return segment_distance(point, a, b);
    Vec2 runs[2][2];
    sandbox_belt_runs(a, b, sandbox->flip.rigid->joints[joint->index].wheel_radii, runs);
    return minf(segment_distance(point, runs[0][0], runs[0][1]),
                segment_distance(point, runs[1][0], runs[1][1]));
}

/* A run is tangent to both wheels, so its normal n satisfies n . (b - a) = radii[0] - radii[1]. */
void sandbox_belt_runs(Vec2 a, Vec2 b, const float radii[2], Vec2 runs[2][2])
{
    const Vec2 along = vec2_direction(a, b);
    const float cosine = clampf((radii[0] - radii[1]) / maxf(vec2_distance(a, b), 1e-3f), -1, 1);
    for (int run = 0; run < 2; run++) {
        const Vec2 normal = vec2_rotate(along, run == 0 ? acosf(cosine) : -acosf(cosine));
        runs[run][0] = vec2_mul_add(a, normal, radii[0]);
        runs[run][1] = vec2_mul_add(b, normal, radii[1]);
    }
}

PlacedJoint *sandbox_find_joint(Sandbox *sandbox, int entry_id)
{
    for (int i = 0; i < sandbox->joint_count; i++)
        if (sandbox->joints[i].entry_id == entry_id)
            return &sandbox->joints[i];
    return NULL;
}

/* Call this once a tick. `drive` is the fraction of the set speed, from -1 to 1. */
static void update_motor_speed(Sandbox *sandbox, const PlacedJoint *motor, float drive)
{
    Joint *joint = &sandbox->flip.rigid->joints[motor->index];
    const float full_speed = -motor->settings.values[SETTING_SPEED] * 2 * PI_F / SECONDS_PER_MINUTE;
    const float max_change = maxf(fabsf(full_speed), fabsf(joint->motor_speed)) *
                             (float)SANDBOX_TICK_SECONDS / MOTOR_RAMP_SECONDS;
    const float speed = clampf(drive * full_speed, joint->motor_speed - max_change,
                               joint->motor_speed + max_change);
    if (speed != joint->motor_speed)
        sandbox_wake(sandbox);
    joint->motor_speed = fabsf(speed) < MIN_MOTOR_SPEED ? 0 : speed;
}

/* Mass is an area, so with L the cells per design unit, a stiffness scales with L^2 and a torque
 * with L^4. */
void sandbox_apply_joint_settings(Sandbox *sandbox, const PlacedJoint *placed)
{
    if (placed->index == RIGID_NONE || placed->is_broken)
        return;
    Joint *joint = &sandbox->flip.rigid->joints[placed->index];
    const float *values = placed->settings.values, scale = sandbox_cells_per_unit(sandbox);
    joint->friction_radius = values[SETTING_FRICTION] * scale;
    joint->max_motor_torque =
        placed->kind == DESIGN_MOTOR ? values[SETTING_TORQUE] * powf(scale, 4) : 0;
    joint->stiffness = values[SETTING_STIFFNESS] * scale * scale;
    joint->length = values[SETTING_LENGTH] * scale;
    joint->damping_ratio = values[SETTING_DAMPING];
    joint->wheel_radii[0] = values[SETTING_FIRST_RADIUS] * scale;
    joint->wheel_radii[1] =
        values[SETTING_SECOND_RADIUS] * (values[SETTING_CROSSED] != 0 ? -scale : scale);
    rigid_wake_joint(sandbox->flip.rigid, placed->index);
    sandbox_wake(sandbox);
}

static void attach_joint(Sandbox *sandbox, PlacedJoint *joint, const JointEnds *ends)
{
    static const JointKind solver_kinds[DESIGN_JOINT_KIND_COUNT] = {
        [DESIGN_PIN] = JOINT_PIN,   [DESIGN_AXLE] = JOINT_PIN,
        [DESIGN_MOTOR] = JOINT_PIN, [DESIGN_SPRING] = JOINT_SPRING,
        [DESIGN_BELT] = JOINT_BELT, [DESIGN_OVERLAP] = JOINT_FILTER};
    joint->position = ends->points[0];
    joint->joins_two_bodies = ends->bodies[1] != RIGID_NONE;
    joint->index =
        ends->bodies[0] == RIGID_NONE
            ? RIGID_NONE
            : rigid_add_joint(sandbox->flip.rigid,
                              joint->is_broken ? JOINT_FILTER : solver_kinds[joint->kind],
                              ends->bodies[0], ends->points[0], ends->bodies[1], ends->points[1]);
    sandbox_apply_joint_settings(sandbox, joint);
}

bool sandbox_has_room_for_joint(Sandbox *sandbox)
{
    _Static_assert(MAX_PLACED_JOINTS == 256, "the warning gives this limit");
    if (sandbox->joint_count == MAX_PLACED_JOINTS)
        warnings_add(sandbox->warnings, "256 joints is the limit, so more are left out");
    return sandbox->joint_count < MAX_PLACED_JOINTS;
}

PlacedJoint *sandbox_add_joint(Sandbox *sandbox, PlacedJoint joint, const JointEnds *ends)
{
    if (!sandbox_has_room_for_joint(sandbox))
        return NULL;
    attach_joint(sandbox, &joint, ends);
    sandbox->joints[sandbox->joint_count] = joint;
    return &sandbox->joints[sandbox->joint_count++];
}

void sandbox_remove_joint(Sandbox *sandbox, PlacedJoint *joint)
{
    if (joint->index != RIGID_NONE)
        rigid_remove_joint(sandbox->flip.rigid, joint->index);
    *joint = sandbox->joints[--sandbox->joint_count];
}

/* Adds an overlap between two bodies, if they lie in each other and would otherwise collide. */
static void allow_overlap(Sandbox *sandbox, int body, int other)
{
    Vec2 point;
    if (body != other && other != RIGID_NONE &&
        sandbox_find_overlap(sandbox, body, other, &point) &&
        !rigid_is_pair_filtered(sandbox->flip.rigid, body, other))
        sandbox_add_joint(sandbox, placed_joint_make(DESIGN_OVERLAP),
                          &(JointEnds){{body, other}, {point, point}});
}

/* Debris is left to be pushed out of the way, since the design cannot refer to it. */
void sandbox_allow_overlaps(Sandbox *sandbox, int entry_id)
{
    const Rigid *rigid = sandbox->flip.rigid;
    const bool is_locked = design_is_body_locked(sandbox->design, entry_id);
    int pieces[RIGID_MAX_BODIES];
    for (int piece = sandbox_find_pieces(sandbox, entry_id, pieces) - 1; piece >= 0; piece--)
        for (int other = 0; other < rigid->body_slots; other++)
            /* How two locked bodies meet is for the puzzle's author to say. */
            if (rigid->bodies[other].user_id != NO_ENTRY_ID &&
                !(is_locked &&
                  design_is_body_locked(sandbox->design, rigid->bodies[other].user_id)))
                allow_overlap(sandbox, pieces[piece], other);
}

/* Bodies that the joint let overlap go on doing so, since they would otherwise burst apart. */
void sandbox_delete_joint(Sandbox *sandbox, PlacedJoint *joint)
{
    const int body = sandbox_joint_body(sandbox, joint, 0);
    const int other = sandbox_joint_body(sandbox, joint, 1);
    design_remove_joint(sandbox->design, joint->entry_id);
    sandbox_remove_joint(sandbox, joint);
    allow_overlap(sandbox, body, other);
}

void sandbox_erase_joints(Sandbox *sandbox, Vec2 from, Vec2 to, float radius)
{
    const int samples = (int)minf(vec2_distance(from, to), 2 * sandbox->cells_per_height) + 1;
    for (int i = sandbox->joint_count - 1; i >= 0; i--) {
        bool is_hit = false;
        for (int sample = 0; sample <= samples && !is_hit; sample++)
            is_hit = sandbox_joint_distance(sandbox, &sandbox->joints[i],
                                            vec2_lerp(from, to, (float)sample / samples)) <=
                     radius + ERASE_MARGIN;
        if (is_hit)
            sandbox_delete_joint(sandbox, &sandbox->joints[i]);
    }
}

/* A joint's position normally comes from the solver. It is saved before bodies change, in case the
 * solver's joint is lost. The second end is the one on the background. */
void sandbox_store_joint_positions(Sandbox *sandbox)
{
    for (PlacedJoint *joint = sandbox->joints; joint < sandbox->joints + sandbox->joint_count;
         joint++)
        joint->position = sandbox_joint_end(sandbox, joint, 1);
}

void sandbox_release_detached_joints(Sandbox *sandbox)
{
    Rigid *rigid = sandbox->flip.rigid;
    for (int i = sandbox->joint_count - 1; i >= 0; i--) {
        PlacedJoint *placed = &sandbox->joints[i];
        if (placed->index == RIGID_NONE)
            continue;
        const Joint *joint = &rigid->joints[placed->index];
        const bool lost_a_body = joint->kind == JOINT_NONE;
        const bool bodies_were_welded = joint->bodies[0] == joint->bodies[1];
        if (!lost_a_body && !bodies_were_welded)
            continue;
        rigid_remove_joint(rigid, placed->index);
        placed->index = RIGID_NONE;
        if (placed->joins_two_bodies || !design_joint_is_revolute(placed->kind))
            sandbox_remove_joint(sandbox, placed);
    }
}

/* `entry_id` is the design's id for a body that has just been drawn. A wall may have divided it
 * into several rigid bodies, its pieces. */
void sandbox_attach_free_joints(Sandbox *sandbox, int entry_id)
{
    for (PlacedJoint *joint = sandbox->joints; joint < sandbox->joints + sandbox->joint_count;
         joint++) {
        const Vec2 point = joint->position;
        const int body =
            joint->index == RIGID_NONE
                ? sandbox_nearest_piece(sandbox, entry_id, point, NEW_BODY_DISTANCE, RIGID_NONE)
                : RIGID_NONE;
        if (body != RIGID_NONE)
            attach_joint(sandbox, joint,
                         &(JointEnds){{body, rigid_nearest_body(sandbox->flip.rigid, point,
                                                                HINGE_DISTANCE, body)},
                                      {point, point}});
    }
}

bool sandbox_has_motor_with_keys(const Sandbox *sandbox, MotorKeys keys)
{
    for (const PlacedJoint *joint = sandbox->joints; joint < sandbox->joints + sandbox->joint_count;
         joint++)
        if (placed_joint_is_working_motor(joint) && joint->settings.values[SETTING_KEYS] == keys)
            return true;
    return false;
}

Vec2 sandbox_drive_motors(Sandbox *sandbox, Vec2 arrows)
{
    const float drives[] = {[MOTOR_KEYS_NONE] = 1,
                            [MOTOR_KEYS_LEFT_RIGHT] = clampf(arrows.x / FULL_DRIVE_AXIS, -1, 1),
                            [MOTOR_KEYS_UP_DOWN] = clampf(arrows.y / FULL_DRIVE_AXIS, -1, 1)};
    for (const PlacedJoint *joint = sandbox->joints; joint < sandbox->joints + sandbox->joint_count;
         joint++)
        if (placed_joint_is_working_motor(joint))
            update_motor_speed(sandbox, joint, drives[(int)joint->settings.values[SETTING_KEYS]]);
    return vec2(sandbox_has_motor_with_keys(sandbox, MOTOR_KEYS_LEFT_RIGHT) ? 0 : arrows.x,
                sandbox_has_motor_with_keys(sandbox, MOTOR_KEYS_UP_DOWN) ? 0 : arrows.y);
}
