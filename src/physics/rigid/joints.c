/* Adds, removes and inspects the joints of the rigid-body solver. A joint's anchors are points in
 * their bodies' local frames, or in the tank if the body is RIGID_NONE, the static world.
 * joint_constraints.c has the equations. */
#include "internal.h"

int rigid_add_joint(Rigid *rigid, JointKind kind, int body, Vec2 point, int other, Vec2 other_point)
{
    int index = 0;
    while (index < RIGID_MAX_JOINTS && rigid->joints[index].kind != JOINT_NONE)
        index++;
    if (index == RIGID_MAX_JOINTS)
        return RIGID_NONE;
    Joint *joint = &rigid->joints[index];
    *joint = (Joint){.kind = kind,
                     .anchor_count = 2,
                     .bodies = {body, other},
                     .anchors = {point, other_point},
                     .friction_radius = RIGID_DEFAULT_FRICTION_RADIUS};
    for (int end = 0; end < 2; end++)
        if (joint->bodies[end] != RIGID_NONE)
            joint->anchors[end] =
                rigid_tank_to_local(&rigid->bodies[joint->bodies[end]], joint->anchors[end]);
    rigid->joint_slots = max_int(rigid->joint_slots, index + 1);
    rigid_wake_joint(rigid, index);
    return index;
}

int rigid_add_rope(Rigid *rigid, int body, Vec2 point, int other, Vec2 other_point, float length)
{
    const int joint = rigid_add_joint(rigid, JOINT_ROPE, body, point, other, other_point);
    if (joint != RIGID_NONE)
        rigid->joints[joint].length = length;
    return joint;
}

int rigid_add_grab(Rigid *rigid, int body, Vec2 point)
{
    return rigid_add_joint(rigid, JOINT_GRAB, body, point, RIGID_NONE, point);
}

void rigid_remove_joint(Rigid *rigid, int joint)
{
    rigid_wake_joint(rigid, joint);
    rigid->joints[joint] = (Joint){.kind = JOINT_NONE};
}

Vec2 rigid_anchor_position(const Rigid *rigid, int joint, int anchor_index)
{
    const int body = rigid->joints[joint].bodies[anchor_index];
    const Vec2 anchor = rigid->joints[joint].anchors[anchor_index];
    return body == RIGID_NONE ? anchor : rigid_local_to_tank(&rigid->bodies[body], anchor);
}

bool rigid_is_pair_filtered(const Rigid *rigid, int body, int other)
{
    for (const Joint *joint = rigid->joints; joint < rigid->joints + rigid->joint_slots; joint++)
        if (((joint->bodies[0] == body && joint->bodies[1] == other) ||
             (joint->bodies[0] == other && joint->bodies[1] == body)) &&
            (joint->kind == JOINT_PIN || joint->kind == JOINT_BELT || joint->kind == JOINT_FILTER))
            return true;
    return false;
}
