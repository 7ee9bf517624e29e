/* The material and the settings of the sandbox mode's selection, for the panel. A change applies to
 * every selected thing that has the setting, and the value shown is that of the first. A joint
 * counts as selected along with either of its bodies, so a click on a car gives its motors' speed.
 */
#include "selection.h"

/* clang-format off */
/* The names of the solids that tools draw, and of the liquids and grains. */
#define DRAWN(id, name, form, ...) IF_##form(name)
#define IF_SOLID(name) name,
#define IF_FITTING(name)
#define IF_LIQUID(name)
#define IF_GRAINS(name)
static const char *const MATERIAL_NAMES[] = {
#include "material_list.h"
};
#define DRAWN(id, name, form, ...) IF_LOOSE_##form(name)
#define IF_LOOSE_SOLID(name)
#define IF_LOOSE_FITTING(name)
#define IF_LOOSE_LIQUID(name) name,
#define IF_LOOSE_GRAINS(name) name,
static const char *const POURED_NAMES[] = {
#include "material_list.h"
};

/* The columns are name, unit, help, default, minimum, maximum and step. */
static const Param MATERIAL_PARAM = {"material", "", "what it is made of",
    0, 0, COUNT(MATERIAL_NAMES) - 1, 1, PARAM_INTEGER, .value_names = MATERIAL_NAMES};
static const Param POURED_PARAM = {"pours", "", "what comes out of the tap",
    0, 0, COUNT(POURED_NAMES) - 1, 1, PARAM_INTEGER, .value_names = POURED_NAMES};
static const Param TEMPERATURE_PARAM = {"temperature", "C", "what it starts at, or what its fitting holds",
    ROOM_TEMPERATURE, DESIGN_MIN_TEMPERATURE, DESIGN_MAX_TEMPERATURE, 10};
static const Param FIXED_PARAM = {"fixed", "", "a fixed body stays where it is put",
    0, 0, 1, 1, PARAM_INTEGER, .value_names = PARAM_NO_YES};
/* Beside the strength of bodies, that of their joints needs another name. */
static const Param JOINT_STRENGTH_PARAM = {"joints", "", "the strength of its joints; 1000 never breaks",
    1, 0.01, DESIGN_UNBREAKABLE, 1.5, PARAM_LOGARITHMIC};
/* clang-format on */
static const Param *const STRENGTH = &design_joint_settings[SETTING_STRENGTH];

/* In a puzzle with nothing selected, the settings are those of all the player's joints. */
static bool includes_joint(const Sandbox *sandbox, int index)
{
    const PlacedJoint *joint = &sandbox->joints[index];
    if (sandbox->puzzle && sandbox_count_selected(sandbox, THING_NONE) == 0) {
        const DesignJoint *entry = design_find_joint(sandbox->design, joint->entry_id);
        return entry && !entry->is_locked && placed_joint_is_visible(joint);
    }
    return sandbox_is_selected(sandbox, (Thing){THING_JOINT, index}) ||
           (placed_joint_is_visible(joint) &&
            (sandbox_is_body_selected(sandbox, sandbox_joint_body(sandbox, joint, 0)) ||
             sandbox_is_body_selected(sandbox, sandbox_joint_body(sandbox, joint, 1))));
}

/* Returns the row of MATERIAL_NAMES for what most of a body is made of. */
static int main_material(const RigidBody *body)
{
    const Table materials = TABLE(sandbox_materials, MATERIAL_COUNT);
    int counts[MATERIAL_COUNT] = {0}, main_row = 0, max_count = 0;
    for (int i = 0; i < body->raster_size.w * body->raster_size.h; i++)
        counts[sandbox_materials[body->texels[i].material].counted_as]++;
    for (int row = 0; row < COUNT(MATERIAL_NAMES); row++) {
        const int count = counts[table_find(materials, MATERIAL_NAMES[row])];
        main_row = count > max_count ? row : main_row;
        max_count = max_int(count, max_count);
    }
    return main_row;
}

/* The setting `temperature` belongs to a body's fittings if it has any, and else to all of it. */
static MaterialSet materials_with_setting(const Sandbox *sandbox, const RigidBody *body)
{
    const MaterialSet fittings = body->material_bits & sandbox->material_sets.fittings;
    return fittings ? fittings : ALL_MATERIALS;
}

static float set_temperature_of(const Sandbox *sandbox, const RigidBody *body)
{
    const MaterialSet materials = materials_with_setting(sandbox, body);
    const Design *design = sandbox->design;
    const Texel *texel = body->texels;
    const Texel *last = texel + body->raster_size.w * body->raster_size.h - 1;
    while (texel < last && !(materials & material_bit(texel->material)))
        texel++;
    if (material_is_fitting(texel->material))
        return sandbox_thermostat_of(texel);
    const int first = design_first_part(design, body->user_id);
    return first >= 0 && design->parts[first].has_temperature
               ? design->parts[first].temperature
               : material_new_temperature(texel->material, sandbox_param(sandbox, AMBIENT_PARAM));
}

static int list_tap_settings(const Sandbox *sandbox, Setting *setting)
{
    for (int i = 0; i < sandbox->plumbing.count; i++) {
        const TapOrDrain *tap = &sandbox->plumbing.items[i];
        if (tap->kind != DESIGN_TAP || !sandbox_is_selected(sandbox, (Thing){THING_TAP, i}))
            continue;
        const char *name = sandbox_materials[sandbox_tap_material(tap)].design_material.name;
        *setting = (Setting){
            &POURED_PARAM, max_int(table_find(TABLE(POURED_NAMES, COUNT(POURED_NAMES)), name), 0)};
        return 1;
    }
    return 0;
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

static int list_all_settings(const Sandbox *sandbox, Setting settings[MAX_SETTINGS])
{
    _Static_assert((int)JOINT_SETTING_COUNT <= (int)MAX_SETTINGS, "they all fit");
    const Rigid *rigid = sandbox->flip.rigid;
    int count = 0;
    for (int i = 0; i < rigid->body_slots && count == 0; i++) {
        const RigidBody *body = &rigid->bodies[i];
        if (!sandbox_is_body_selected(sandbox, i))
            continue;
        if (body->material_bits & ~sandbox->material_sets.fittings)
            settings[count++] = (Setting){&MATERIAL_PARAM, main_material(body)};
        settings[count++] = (Setting){&FIXED_PARAM, body->is_fixed};
        settings[count++] = (Setting){STRENGTH, minf(body->strength_factor, DESIGN_UNBREAKABLE)};
        settings[count++] = (Setting){&TEMPERATURE_PARAM, set_temperature_of(sandbox, body)};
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
    return count > 0 ? count : list_tap_settings(sandbox, settings);
}

/* The others would give a puzzle's player strength, heat or support that no allowance pays for. */
static bool is_allowed_in_puzzle(const Param *param)
{
    static const JointSetting allowed[] = {SETTING_SPEED, SETTING_STIFFNESS, SETTING_LENGTH,
                                           SETTING_DAMPING, SETTING_CROSSED};
    for (int i = 0; i < COUNT(allowed); i++)
        if (param == &design_joint_settings[allowed[i]])
            return true;
    return false;
}

int sandbox_list_settings(const void *state, Setting settings[MAX_SETTINGS])
{
    const Sandbox *sandbox = state;
    int kept = 0;
    for (int i = 0, count = list_all_settings(sandbox, settings); i < count; i++)
        if (!sandbox->puzzle || is_allowed_in_puzzle(settings[i].param))
            settings[kept++] = settings[i];
    return kept;
}

/* Makes the texels of some materials afresh, keeping their shape and their dye. `material` may be
 * MATERIAL_NONE to keep that too. A `temperature` of NAN gives the usual one. */
static void renew_texels(Sandbox *sandbox, int index, MaterialSet materials, MaterialId material,
                         float temperature)
{
    const RigidBody *body = &sandbox->flip.rigid->bodies[index];
    for (Texel *texel = body->texels;
         texel < body->texels + body->raster_size.w * body->raster_size.h; texel++) {
        if (!(materials & material_bit(texel->material)))
            continue;
        const Texel old = *texel;
        *texel = sandbox_make_texel(sandbox, material ? material : old.material, temperature);
        texel->signed_distance = old.signed_distance;
        texel->user_state[TEXEL_DYE] = old.user_state[TEXEL_DYE];
    }
    sandbox->needs_reshape[index] = true;
}

/* Knots and fittings stay what they are, so that a machine can be changed as a whole. */
static void set_material(Sandbox *sandbox, int index, MaterialId material)
{
    const Design *design = sandbox->design;
    const MaterialSet changed =
        ALL_MATERIALS & ~material_bit(MATERIAL_KNOT) & ~sandbox->material_sets.fittings;
    const DesignBody *entry = sandbox_selected_entry(sandbox, index);
    float temperature = NAN;
    for (DesignPart *part = design->parts; entry && part < design->parts + design->part_count;
         part++) {
        if (part->body_id == entry->id && changed & material_bit(part->material)) {
            part->material = (int)material;
            temperature = part->has_temperature ? part->temperature : temperature;
        }
    }
    renew_texels(sandbox, index, changed, material, temperature);
}

static void set_temperature(Sandbox *sandbox, int index, float temperature)
{
    const Design *design = sandbox->design;
    const MaterialSet changed =
        materials_with_setting(sandbox, &sandbox->flip.rigid->bodies[index]);
    const DesignBody *entry = sandbox_selected_entry(sandbox, index);
    for (DesignPart *part = design->parts; entry && part < design->parts + design->part_count;
         part++) {
        if (part->body_id == entry->id && changed & material_bit(part->material)) {
            part->has_temperature = true;
            part->temperature = temperature;
        }
    }
    renew_texels(sandbox, index, changed, MATERIAL_NONE, temperature);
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
    sandbox->body_matter[index].is_frozen_in_place = false;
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
        else if (param == &TEMPERATURE_PARAM)
            set_temperature(sandbox, i, design_round_number((float)value));
        else if (param == &FIXED_PARAM)
            set_fixed(sandbox, i, value != 0);
        else if (param == STRENGTH)
            set_strength(sandbox, i, design_round_number((float)value));
    }
    for (int i = 0; param == &POURED_PARAM && i < sandbox->plumbing.count; i++)
        if (sandbox->plumbing.items[i].kind == DESIGN_TAP &&
            sandbox_is_selected(sandbox, (Thing){THING_TAP, i}))
            sandbox_set_tap_material(sandbox, &sandbox->plumbing.items[i],
                                     (MaterialId)table_find(materials, POURED_NAMES[(int)value]));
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
