/* The sandbox mode's tools that place joints. A click places a pin, an axle or a motor, and a
 * stroke from one point to another places a spring or a belt. snap.c finds what they take hold of.
 * The picture cannot show all that a new joint does, so a notice tells the user. Lengths are in
 * cells. */
#include "edit.h"

/* A click this near to a revolute joint replaces it, or removes it if it is of the same kind. */
static const float REPLACE_DISTANCE = 2;
static const float MIN_SPRING_LENGTH = 2;
/* The weight on a new spring stretches it by this fraction of its length. */
static const float SPRING_SAG = 0.2f;

DesignJointKind sandbox_joint_kind_of_tool(int tool)
{
    return tool == TOOL_MOTOR ? DESIGN_MOTOR : tool == TOOL_AXLE ? DESIGN_AXLE : DESIGN_PIN;
}

static void tell(const Sandbox *sandbox, const Pointer *pointer, const char *notice)
{
    if (pointer->is_live_stroke)
        *sandbox->notice = notice;
}

static void set_setting(PlacedJoint *joint, JointSetting setting, float value)
{
    const Param *param = &design_joint_settings[setting];
    joint->settings.values[setting] =
        design_round_number(clampf(value, (float)param->min, (float)param->max));
}

/* Records a new joint, and selects it so that its settings are one key away. `joint` may be
 * NULL. */
static void finish(Sandbox *sandbox, const PlacedJoint *joint)
{
    sandbox_record_joints_and_ropes(sandbox);
    if (joint && joint->kind != DESIGN_PIN)
        id_set_add(&sandbox->selection.entries.ids, joint->entry_id);
}

static int revolute_joint_at(const Sandbox *sandbox, const Pointer *pointer, Vec2 point)
{
    for (int i = 0; i < sandbox->joint_count; i++)
        if (design_joint_is_revolute(sandbox->joints[i].kind) &&
            sandbox_joint_distance(sandbox, &sandbox->joints[i], point) <=
                REPLACE_DISTANCE / maxf(pointer->zoom, 1))
            return i;
    return RIGID_NONE;
}

int sandbox_joint_to_replace(const Sandbox *sandbox, const Pointer *pointer, JointTarget target)
{
    const int clicked = revolute_joint_at(sandbox, pointer, target.click);
    return clicked != RIGID_NONE ? clicked
                                 : revolute_joint_at(sandbox, pointer, target.place.point);
}

/* A new motor on a frame that has one already takes its settings, as for a car's second wheel. */
static JointSettings new_settings(const Sandbox *sandbox, DesignJointKind kind, int frame)
{
    for (int i = sandbox->joint_count - 1; i >= 0 && kind == DESIGN_MOTOR && frame != RIGID_NONE;
         i--) {
        const PlacedJoint *joint = &sandbox->joints[i];
        if (placed_joint_is_working_motor(joint) && sandbox_joint_body(sandbox, joint, 1) == frame)
            return joint->settings;
    }
    return design_joint_default_settings();
}

static void replace_or_remove(Sandbox *sandbox, const Pointer *pointer, PlacedJoint *joint,
                              DesignJointKind kind)
{
    if (joint->kind == kind) {
        const Vec2 point = sandbox_joint_end(sandbox, joint, 0);
        sandbox_delete_joint(sandbox, joint);
        sandbox_untie_unsupported_ropes(sandbox, box_around(point, point, 0));
        tell(sandbox, pointer, "removed; u brings it back");
        finish(sandbox, NULL);
        return;
    }
    joint->settings = new_settings(sandbox, kind, sandbox_joint_body(sandbox, joint, 1));
    joint->kind = kind;
    sandbox_apply_joint_settings(sandbox, joint);
    DesignJoint *entry = design_find_joint(sandbox->design, joint->entry_id);
    if (entry) {
        entry->kind = kind;
        entry->settings = joint->settings;
    }
    tell(sandbox, pointer,
         kind == DESIGN_MOTOR ? "now a motor; o sets its speed and keys" : "replaced");
    finish(sandbox, joint);
}

static PlacedJoint *add_belt(Sandbox *sandbox, SnapPlace first, SnapPlace second)
{
    PlacedJoint belt = placed_joint_make(DESIGN_BELT);
    const float gap = vec2_distance(first.point, second.point) - first.radius - second.radius;
    set_setting(&belt, SETTING_FIRST_RADIUS, first.radius / sandbox_cells_per_unit(sandbox));
    set_setting(&belt, SETTING_SECOND_RADIUS, second.radius / sandbox_cells_per_unit(sandbox));
    set_setting(&belt, SETTING_CROSSED, gap < MAX_GEAR_GAP);
    return sandbox_add_joint(sandbox, belt,
                             &(JointEnds){{first.body, second.body}, {first.point, second.point}});
}

static PlacedJoint *find_belt(Sandbox *sandbox, int body, int other)
{
    for (PlacedJoint *joint = sandbox->joints; joint < sandbox->joints + sandbox->joint_count;
         joint++) {
        const int a = sandbox_joint_body(sandbox, joint, 0),
                  b = sandbox_joint_body(sandbox, joint, 1);
        if (joint->kind == DESIGN_BELT && !joint->is_broken &&
            ((a == body && b == other) || (a == other && b == body)))
            return joint;
    }
    return NULL;
}

/* Lists the discs of a body that are centred on a point, and returns how many there are. */
static int list_hubs(const Sandbox *sandbox, int body, Vec2 point, SnapPlace *hubs, int capacity)
{
    const RigidBody *rigid_body = &sandbox->flip.rigid->bodies[body];
    int count = 0;
    for (int part = 0; part < sandbox->design->part_count && count < capacity; part++) {
        Vec2 centre;
        float radius;
        if (sandbox->design->parts[part].body_id == rigid_body->user_id &&
            sandbox_is_disc_part(sandbox, part, &centre, &radius) &&
            vec2_distance(rigid_local_to_tank(rigid_body, centre), point) < 1)
            hubs[count++] = (SnapPlace){body, point, part, radius, .is_disc = true};
    }
    return count;
}

/* Whether two wheels' rims touch, or overlap by less than the smaller one's radius. */
static bool wheels_mesh(SnapPlace a, SnapPlace b)
{
    const float gap = vec2_distance(a.point, b.point) - a.radius - b.radius;
    return gap < MAX_GEAR_GAP && gap > -minf(a.radius, b.radius);
}

/* A motor counts as an axle. */
static bool is_axle_on_background(const PlacedJoint *joint)
{
    return (joint->kind == DESIGN_AXLE || joint->kind == DESIGN_MOTOR) &&
           joint->index != RIGID_NONE && !joint->joins_two_bodies;
}

/* Discs that touch, each on its own axle in the background, look like gears. So they get a crossed
 * belt, which acts as their teeth would. Returns whether any did. */
static bool mesh_with_neighbours(Sandbox *sandbox, int body, Vec2 point, const IdSet *skipped_axles)
{
    enum { MAX_HUBS = 4 };
    SnapPlace hubs[MAX_HUBS], other_hubs[MAX_HUBS];
    const int count = list_hubs(sandbox, body, point, hubs, MAX_HUBS);
    bool meshed = false;
    for (int i = sandbox->joint_count - 1; i >= 0 && count > 0; i--) {
        const PlacedJoint *joint = &sandbox->joints[i];
        const int other = sandbox_joint_body(sandbox, joint, 0);
        if (!is_axle_on_background(joint) || other == body ||
            id_set_has(skipped_axles, joint->entry_id))
            continue;
        const int other_count =
            list_hubs(sandbox, other, sandbox_joint_end(sandbox, joint, 0), other_hubs, MAX_HUBS);
        for (int pair = 0; pair < count * other_count; pair++)
            if (wheels_mesh(hubs[pair % count], other_hubs[pair / count]) &&
                !find_belt(sandbox, body, other))
                meshed |= add_belt(sandbox, other_hubs[pair / count], hubs[pair % count]) != NULL;
    }
    return meshed;
}

bool sandbox_mesh_gears(Sandbox *sandbox, const IdSet *ids)
{
    bool meshed = false;
    for (int i = sandbox->joint_count - 1; i >= 0; i--) {
        const PlacedJoint *joint = &sandbox->joints[i];
        if (is_axle_on_background(joint) && id_set_has(ids, joint->entry_id))
            meshed |= mesh_with_neighbours(sandbox, sandbox_joint_body(sandbox, joint, 0),
                                           sandbox_joint_end(sandbox, joint, 0), ids);
    }
    return meshed;
}

/* Divides the body under an axle, if it should be, and makes `ends` the two sides. Gives the ids of
 * their entries, or leaves `ids` alone if nothing was divided. */
static void divide_body(Sandbox *sandbox, JointEnds *ends, DesignJointKind kind, int ids[2])
{
    const int body = ends->bodies[0];
    const Vec2 point = ends->points[0];
    if (!sandbox_make_editable(sandbox, body))
        return;
    Unweld plan;
    if (unweld_plan(&plan, sandbox, body, point, kind)) {
        ids[1] = sandbox->flip.rigid->bodies[body].user_id;
        ids[0] = unweld_apply(&plan, sandbox);
        for (int end = 0; end < 2; end++)
            ends->bodies[end] =
                sandbox_nearest_piece(sandbox, ids[end], point, INFINITY, RIGID_NONE);
        if (plan.frees_gear || ends->bodies[0] == RIGID_NONE)
            ends->bodies[1] = RIGID_NONE;
    }
    unweld_free(&plan);
}

const char *sandbox_describe_motor(const PlacedJoint *motor)
{
    return motor->settings.values[SETTING_SPEED] < 0
               ? "it turns anticlockwise; f reverses it, and o sets its speed"
               : "it turns clockwise; f reverses it, and o sets its speed";
}

static const char *describe_revolute(const Sandbox *sandbox, const PlacedJoint *joint,
                                     bool tied_rope, bool is_gear)
{
    if (joint->index == RIGID_NONE)
        return tied_rope ? "the rope is tied here" : "it will hold what you draw over it";
    if (is_gear)
        return "geared to the wheel that it touches";
    if (joint->kind == DESIGN_MOTOR && sandbox->puzzle)
        return sandbox_describe_motor(joint);
    if (joint->kind == DESIGN_MOTOR)
        return joint->joins_two_bodies ? "a motor between them; o sets its speed and keys"
                                       : "a motor on the background; o sets its speed and keys";
    if (joint->kind == DESIGN_AXLE)
        return joint->joins_two_bodies ? "they turn about this axle" : "it turns on the background";
    return joint->joins_two_bodies ? "hinged together" : "nailed to the background";
}

static void add_revolute(Sandbox *sandbox, const Pointer *pointer, DesignJointKind kind,
                         JointTarget target)
{
    const RigidBody *bodies = sandbox->flip.rigid->bodies;
    const Vec2 point = target.place.point;
    JointEnds ends = {{target.place.body, target.other}, {point, point}};
    int divided_ids[2] = {NO_ENTRY_ID, NO_ENTRY_ID};
    if (kind != DESIGN_PIN && target.other == RIGID_NONE && target.place.body != RIGID_NONE)
        divide_body(sandbox, &ends, kind, divided_ids);
    /* A motor's speed is that of its first body, which should be the wheel or else the lighter. */
    if (kind == DESIGN_MOTOR && target.other != RIGID_NONE && !target.place.is_disc &&
        bodies[target.other].mass < bodies[target.place.body].mass)
        ends = (JointEnds){{target.other, target.place.body}, {point, point}};
    const PlacedJoint *joint = sandbox_add_joint(
        sandbox, (PlacedJoint){kind, new_settings(sandbox, kind, ends.bodies[1])}, &ends);
    if (!joint)
        return;
    const bool is_gear = is_axle_on_background(joint) &&
                         mesh_with_neighbours(sandbox, ends.bodies[0], point, &(IdSet){0});
    for (int end = 0; end < 2 && divided_ids[end] != NO_ENTRY_ID; end++)
        sandbox_allow_overlaps(sandbox, divided_ids[end]);
    const Ropes before = sandbox->ropes;
    const bool tied_rope = joint->index == RIGID_NONE && sandbox_tie_ropes_to_pin(sandbox, point);
    sandbox_record_rope_cuts(sandbox, &before);
    tell(sandbox, pointer, describe_revolute(sandbox, joint, tied_rope, is_gear));
    finish(sandbox, joint);
    /* The frame may have been in one piece only through the rotor. */
    for (int end = 0; end < 2 && divided_ids[end] != NO_ENTRY_ID; end++)
        sandbox_split_entry(sandbox, divided_ids[end]);
}

/* A stroke from a file of format 1 says exactly where its pin is, so it does not snap. */
void sandbox_place_revolute_joint(void *state, const Pointer *pointer)
{
    Sandbox *sandbox = state;
    if (!pointer->just_pressed)
        return;
    const DesignJointKind kind = sandbox_joint_kind_of_tool(pointer->tool);
    const JointTarget target = pointer->is_live_stroke
                                   ? sandbox_find_joint_target(sandbox, pointer, kind)
                                   : sandbox_unsnapped_target(sandbox, pointer->position);
    const int existing = sandbox_joint_to_replace(sandbox, pointer, target);
    if (existing != RIGID_NONE)
        replace_or_remove(sandbox, pointer, &sandbox->joints[existing], kind);
    else if (sandbox_has_room_for_joint(sandbox))
        add_revolute(sandbox, pointer, kind, target);
}

/* Returns a number with two significant digits, which is easier to read and to adjust. */
static float round_to_two_digits(float number)
{
    const float unit = powf(10, floorf(log10f(number)) - 1);
    return roundf(number / unit) * unit;
}

/* A new spring is at its rest length, and stiff enough for the heavier of its bodies. */
void sandbox_place_spring(void *state, const Pointer *pointer)
{
    Sandbox *sandbox = state;
    SnapPlace first = sandbox_snap_spring_end(sandbox, pointer, pointer->previous);
    SnapPlace second = sandbox_snap_spring_end(sandbox, pointer, pointer->position);
    if (first.body == RIGID_NONE) {
        const SnapPlace on_background = first;
        first = second;
        second = on_background;
    }
    const float length = vec2_distance(first.point, second.point);
    if (first.body == second.body || length < MIN_SPRING_LENGTH) {
        tell(sandbox, pointer, "drag from a body to another body, or to the background");
        return;
    }
    const RigidBody *bodies = sandbox->flip.rigid->bodies;
    const float scale = sandbox_cells_per_unit(sandbox);
    const float mass =
        maxf(bodies[first.body].mass, second.body == RIGID_NONE ? 0 : bodies[second.body].mass);
    const float weight = mass * sandbox_param(sandbox, GRAVITY_PARAM) * sandbox->cells_per_height;
    PlacedJoint spring = placed_joint_make(DESIGN_SPRING);
    set_setting(&spring, SETTING_LENGTH, roundf(100 * length / scale) / 100);
    set_setting(&spring, SETTING_STIFFNESS,
                round_to_two_digits(weight / (SPRING_SAG * length) / (scale * scale)));
    const PlacedJoint *joint = sandbox_add_joint(
        sandbox, spring, &(JointEnds){{first.body, second.body}, {first.point, second.point}});
    tell(sandbox, pointer, "o sets the spring's stiffness and length");
    finish(sandbox, joint);
}

/* A second belt between the same two wheels crosses or uncrosses the first. */
void sandbox_place_belt(void *state, const Pointer *pointer)
{
    Sandbox *sandbox = state;
    const SnapPlace first = sandbox_find_wheel(sandbox, pointer->previous);
    const SnapPlace second = sandbox_find_wheel(sandbox, pointer->position);
    if (first.body == RIGID_NONE || second.body == RIGID_NONE || first.body == second.body) {
        const bool are_welded = first.body == second.body && first.part != second.part;
        tell(sandbox, pointer,
             are_welded ? "these wheels are welded together; give each an axle first"
                        : "drag from one wheel to another");
        return;
    }
    PlacedJoint *belt = find_belt(sandbox, first.body, second.body);
    if (belt)
        sandbox_set_joint_setting(sandbox, belt, SETTING_CROSSED,
                                  belt->settings.values[SETTING_CROSSED] == 0);
    else
        belt = add_belt(sandbox, first, second);
    if (belt)
        tell(sandbox, pointer,
             belt->settings.values[SETTING_CROSSED] != 0
                 ? "crossed: the wheels turn opposite ways; draw it again to uncross it"
                 : "the wheels turn the same way; draw it again to cross it");
    finish(sandbox, belt);
}
