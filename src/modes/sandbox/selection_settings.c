/* The material and the settings of the sandbox mode's selection, for the panel. A change applies to
 * every selected thing that has the setting, and the value shown is that of the first. A joint
 * counts as selected along with either of its bodies, so a click on a car gives its motors' speed.
 */
#include "selection.h"

static const char *const MATERIAL_NAMES[] = {"wood", "iron", "ice", "rubber"};

/* clang-format off */
/* The columns are name, unit, help, default, minimum, maximum and step. */
static const Param MATERIAL_PARAM = {"material", "", "what it is made of",
    0, 0, COUNT(MATERIAL_NAMES) - 1, 1, PARAM_INTEGER, .value_names = MATERIAL_NAMES};
static const Param FIXED_PARAM = {"fixed", "", "a fixed body stays where it is put",
    0, 0, 1, 1, PARAM_INTEGER, .value_names = PARAM_NO_YES};
/* Beside the strength of bodies, that of their joints needs another name. */
static const Param JOINT_STRENGTH_PARAM = {"joints", "", "the strength of its joints; 1000 never breaks",
    1, 0.01, DESIGN_UNBREAKABLE, 1.5, PARAM_LOGARITHMIC};
/* clang-format on */
static const Param *const STRENGTH = &design_joint_settings[SETTING_STRENGTH];

static bool includes_joint(const Sandbox *sandbox, int index)
{
    const PlacedJoint *joint = &sandbox->joints[index];
    return sandbox_is_selected(sandbox, (Thing){THING_JOINT, index}) ||
           (placed_joint_is_visible(joint) &&
            (sandbox_is_body_selected(sandbox, sandbox_joint_body(sandbox, joint, 0)) ||
             sandbox_is_body_selected(sandbox, sandbox_joint_body(sandbox, joint, 1))));
}

/* Returns the row of MATERIAL_NAMES for what most of a body is made of. */
static int main_material(const RigidBody *body)
{
    const Table materials = TABLE(sandbox_materials, MATERIAL_COUNT);
    int counts[TOOL_COUNT] = {0}, main_row = 0, max_count = 0;
    for (int i = 0; i < body->raster_size.w * body->raster_size.h; i++)
        counts[sandbox_materials[body->texels[i].material].drawn_by_tool]++;
    for (int row = 0; row < COUNT(MATERIAL_NAMES); row++) {
        const int count =
            counts[sandbox_materials[table_find(materials, MATERIAL_NAMES[row])].drawn_by_tool];
        main_row = count > max_count ? row : main_row;
        max_count = max_int(count, max_count);
    }
    return main_row;
}

/* Returns the panel's row for a joint's setting, or NULL if it has none. With bodies selected, only
 * the settings that a whole machine is likely to share are listed. */
static const Param *param_for(JointSetting setting, bool has_bodies)
{
    if (has_bodies && setting == SETTING_STRENGTH)
        return &JOINT_STRENGTH_PARAM;
    const bool is_shared = setting == SETTING_SPEED || setting == SETTING_TORQUE ||
                           setting == SETTING_KEYS || setting == SETTING_STIFFNESS ||
                           setting == SETTING_DAMPING;
    return is_shared || !has_bodies ? &design_joint_settings[setting] : NULL;
}

int sandbox_list_settings(const void *state, Setting settings[MAX_SETTINGS])
{
    _Static_assert((int)JOINT_SETTING_COUNT <= (int)MAX_SETTINGS, "they all fit");
    const Sandbox *sandbox = state;
    const Rigid *rigid = sandbox->flip.rigid;
    int count = 0;
    for (int i = 0; i < rigid->body_slots && count == 0; i++) {
        const RigidBody *body = &rigid->bodies[i];
        if (!sandbox_is_body_selected(sandbox, i))
            continue;
        settings[count++] = (Setting){&MATERIAL_PARAM, main_material(body)};
        settings[count++] = (Setting){&FIXED_PARAM, body->is_fixed};
        settings[count++] = (Setting){STRENGTH, minf(body->strength_factor, DESIGN_UNBREAKABLE)};
    }
    const bool has_bodies = count > 0;
    for (JointSetting setting = 0; setting < JOINT_SETTING_COUNT; setting++) {
        for (int i = 0; i < sandbox->joint_count && param_for(setting, has_bodies); i++) {
            if (includes_joint(sandbox, i) &&
                design_joint_has_setting(sandbox->joints[i].kind, setting)) {
                settings[count++] = (Setting){param_for(setting, has_bodies),
                                              sandbox->joints[i].settings.values[setting]};
                break;
            }
        }
    }
    for (int i = 0; i < sandbox->ropes.count && count == 0; i++)
        if (sandbox_is_selected(sandbox, (Thing){THING_ROPE, i}))
            settings[count++] = (Setting){
                STRENGTH, minf(sandbox_strength_factor(sandbox->ropes.items[i].user_strength),
                               DESIGN_UNBREAKABLE)};
    return count;
}

/* Knots stay what they are, so that a machine with ropes can be changed as a whole. */
static void set_material(Sandbox *sandbox, int index, MaterialId material)
{
    const Design *design = sandbox->design;
    const RigidBody *body = &sandbox->flip.rigid->bodies[index];
    const DesignBody *entry = sandbox_selected_entry(sandbox, index);
    for (DesignPart *part = design->parts; entry && part < design->parts + design->part_count;
         part++)
        if (part->body_id == entry->id && part->role == PART_SOLID &&
            part->material != MATERIAL_KNOT)
            part->material = (int)material;
    for (Texel *texel = body->texels;
         texel < body->texels + body->raster_size.w * body->raster_size.h; texel++) {
        if (texel->material == MATERIAL_NONE || texel->material == MATERIAL_KNOT)
            continue;
        texel->material = (uint8_t)material;
        texel->user_state[TEXEL_REACTION_PROGRESS] = texel->user_state[TEXEL_STORED_HEAT] = 0;
    }
    sandbox->needs_reshape[index] = true;
}

/* A body is fixed where it is now, so that also becomes its start. */
static void set_fixed(Sandbox *sandbox, int index, bool is_fixed)
{
    Rigid *rigid = sandbox->flip.rigid;
    const bool is_recorded = !is_fixed || sandbox_make_editable(sandbox, index);
    DesignBody *entry = design_find_body(sandbox->design, rigid->bodies[index].user_id);
    if (entry && is_recorded)
        entry->is_fixed = is_fixed;
    if (!is_recorded)
        *sandbox->notice = "what is damaged is fixed only for now; S makes this the start";
    rigid_set_fixed(rigid, index, is_fixed);
}

/* The default is stored as 0, so that it is left out of a saved scene. */
static float stored_strength(float strength)
{
    return strength == 1 ? 0 : design_round_number(strength);
}

static void set_rope_strength(Sandbox *sandbox, Rope *rope, float strength)
{
    DesignRope *entry = design_find_rope(sandbox->design, rope->user_id);
    rope->user_strength = stored_strength(strength);
    if (entry)
        entry->strength = rope->user_strength;
}

static void set_strength(Sandbox *sandbox, int index, float strength)
{
    RigidBody *body = &sandbox->flip.rigid->bodies[index];
    DesignBody *entry = sandbox_selected_entry(sandbox, index);
    if (entry)
        entry->strength = stored_strength(strength);
    body->strength_factor = sandbox_strength_factor(strength);
    rigid_wake(sandbox->flip.rigid, index);
}

void sandbox_change_setting(void *state, const Param *param, double value)
{
    Sandbox *sandbox = state;
    const bool has_bodies = sandbox_count_selected(sandbox, THING_BODY) > 0;
    const Table materials = TABLE(sandbox_materials, MATERIAL_COUNT);
    for (int i = 0; i < sandbox->flip.rigid->body_slots; i++) {
        if (!sandbox_is_body_selected(sandbox, i))
            continue;
        if (param == &MATERIAL_PARAM)
            set_material(sandbox, i, (MaterialId)table_find(materials, MATERIAL_NAMES[(int)value]));
        else if (param == &FIXED_PARAM)
            set_fixed(sandbox, i, value != 0);
        else if (param == STRENGTH)
            set_strength(sandbox, i, design_round_number((float)value));
    }
    for (int i = 0; param == STRENGTH && !has_bodies && i < sandbox->ropes.count; i++)
        if (sandbox_is_selected(sandbox, (Thing){THING_ROPE, i}))
            set_rope_strength(sandbox, &sandbox->ropes.items[i], (float)value);
    for (JointSetting setting = 0; setting < JOINT_SETTING_COUNT; setting++)
        for (int i = 0; param == param_for(setting, has_bodies) && i < sandbox->joint_count; i++)
            if (includes_joint(sandbox, i) &&
                design_joint_has_setting(sandbox->joints[i].kind, setting))
                sandbox_set_joint_setting(sandbox, &sandbox->joints[i], setting, (float)value);
    sandbox->edit_count++;
}

bool sandbox_toggle_fixed(Sandbox *sandbox)
{
    const int body = sandbox->last_grabbed_body;
    if (body == RIGID_NONE) {
        *sandbox->notice = "grab a body, and then f fixes it where it is";
        return false;
    }
    sandbox_release_grab(sandbox);
    const bool is_fixed = !sandbox->flip.rigid->bodies[body].is_fixed;
    *sandbox->notice = is_fixed ? "fixed: it stays wherever you drag it; f frees it" : "freed";
    set_fixed(sandbox, body, is_fixed);
    sandbox->edit_count++;
    return true;
}

void sandbox_reduce_selection_for_run(Sandbox *sandbox)
{
    if (sandbox_count_selected(sandbox, THING_NONE) == sandbox_count_selected(sandbox, THING_JOINT))
        return;
    IdSet joints = {0};
    for (int i = 0; i < sandbox->joint_count; i++)
        if (includes_joint(sandbox, i) && sandbox->joints[i].kind == DESIGN_MOTOR)
            id_set_add(&joints, sandbox->joints[i].entry_id);
    sandbox_clear_selection(sandbox);
    sandbox->selection.entries.ids = joints;
}
