/* Breaks what is overloaded in the sandbox mode: joints, brittle bodies, and ropes. None of
 * this is an edit, so the design keeps everything whole. The parameter `strength` scales every
 * limit.
 *
 * The grab tool is far stronger than any of them. So nothing breaks while it holds something,
 * unless the user is yanking, which means that the pointer is far from what it holds. */
#include "world.h"

/* These forces are in stage heights^3/s^2. A rope bears about the weight of an iron square whose
 * side is a quarter of the stage's height, and a joint bears eight of those. */
static const float ROPE_BREAKING_LOAD = 0.3f, JOINT_BREAKING_LOAD = 2.4f;
/* A rope snaps at a random place between these fractions of its length. */
static const float SNAP_RANGE_START = 0.3f, SNAP_RANGE_END = 0.7f;

static bool is_held_gently(const Sandbox *sandbox)
{
    const Grab *grab = &sandbox->grab;
    return (grab->joint != RIGID_NONE || sandbox->ropes.grabbed_node != ROPE_NO_NODE) &&
           !grab->is_yanking;
}

/* Converts a breaking load to the solvers' units. */
static float max_force(const Sandbox *sandbox, float load)
{
    return sandbox_param(sandbox, STRENGTH_PARAM) * load * powf(sandbox->cells_per_height, 3);
}

/* While something is held gently, a load is capped at half of its limit, so that nothing breaks on
 * release either. */
static bool is_overloaded(const Sandbox *sandbox, float *smoothed_load, float limit)
{
    if (is_held_gently(sandbox))
        *smoothed_load = minf(*smoothed_load, limit / 2);
    return *smoothed_load > limit;
}

void sandbox_report_breakage(Sandbox *sandbox, const char *notice)
{
    SandboxRunState *run = &sandbox->run_state;
    if (!run->has_broken && run->autopilot_ticks == 0)
        *sandbox->notice = notice;
    run->has_broken = true;
}

/* What breaks in a fire needs no explanation. A puzzle's player cannot follow the advice. */
static void report(Sandbox *sandbox, const char *notice, const char *notice_with_advice)
{
    sandbox->run_state.has_broken |= sandbox->reaction_fields.has_flame;
    sandbox_report_breakage(sandbox, sandbox->puzzle ? notice : notice_with_advice);
}

static void snap_ropes(Sandbox *sandbox)
{
    Ropes *ropes = &sandbox->ropes;
    bool snapped = false;
    for (Rope *rope = ropes->items; rope < ropes->items + ropes->count; rope++) {
        if (!is_overloaded(sandbox, &rope->smoothed_tension,
                           max_force(sandbox, ROPE_BREAKING_LOAD) *
                               sandbox_strength_factor(rope->user_strength)))
            continue;
        const int node = rope->first_node +
                         (int)(rope->node_count *
                               random_between(&sandbox->random, SNAP_RANGE_START, SNAP_RANGE_END));
        ropes->node_bytes[node][ROPE_NODE_MATERIAL] = MATERIAL_NONE;
        snapped = true;
        report(sandbox, "a rope snapped",
               "a rope snapped; R restores it, and o sets a selected rope's strength");
    }
    if (snapped)
        ropes_remove_destroyed_nodes(ropes, sandbox->flip.rigid);
}

/* A broken joint lets its bodies pass through each other until they have come apart, so that a
 * wheel falls off its cart and is not shot out of it. */
void sandbox_break_joint(Sandbox *sandbox, PlacedJoint *joint)
{
    joint->is_broken = true;
    sandbox->flip.rigid->joints[joint->index].kind = JOINT_FILTER;
    rigid_wake_joint(sandbox->flip.rigid, joint->index);
}

static void break_joints(Sandbox *sandbox)
{
    Rigid *rigid = sandbox->flip.rigid;
    const float load = max_force(sandbox, JOINT_BREAKING_LOAD);
    for (int i = sandbox->joint_count - 1; i >= 0; i--) {
        PlacedJoint *placed = &sandbox->joints[i];
        if (placed->index == RIGID_NONE)
            continue;
        Joint *joint = &rigid->joints[placed->index];
        const float limit =
            load * sandbox_strength_factor(placed->settings.values[SETTING_STRENGTH]);
        if (!placed->is_broken && is_overloaded(sandbox, &joint->smoothed_tension, limit)) {
            report(sandbox, "a joint broke",
                   "a joint broke; R restores it, and o sets a selected joint's strength");
            sandbox_break_joint(sandbox, placed);
        }
        Vec2 point;
        if (placed->is_broken &&
            !(placed->joins_two_bodies &&
              sandbox_find_overlap(sandbox, joint->bodies[0], joint->bodies[1], &point)))
            sandbox_remove_joint(sandbox, placed);
    }
}

static void snap_bodies(Sandbox *sandbox)
{
    Rigid *rigid = sandbox->flip.rigid;
    for (int i = 0; i < rigid->body_slots; i++) {
        if (!rigid_is_overloaded(rigid, i))
            continue;
        report(sandbox, "a body snapped",
               "a body snapped; R restores it, and o sets a selected body's strength");
        sandbox_mark_body_damaged(sandbox, i);
        const MatterAmount before = sandbox_body_amount(sandbox, i);
        rigid_crack(rigid, i);
        const MatterAmount after = sandbox_body_amount(sandbox, i);
        sandbox_escape(sandbox, before.mass - after.mass, before.energy - after.energy);
        sandbox->needs_reshape[i] = true;
        sandbox_reshape_if_carved(sandbox, i);
    }
}

void sandbox_update_body_strength(Sandbox *sandbox)
{
    sandbox->flip.rigid->strength_factor =
        is_held_gently(sandbox) ? INFINITY : sandbox_param(sandbox, STRENGTH_PARAM);
}

void sandbox_break_overloaded(Sandbox *sandbox)
{
    break_joints(sandbox);
    snap_bodies(sandbox);
    snap_ropes(sandbox);
}
