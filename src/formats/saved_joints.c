/* Reads the lines of a saved scene that hold its joints and ropes. slosh(5) gives the syntax. Each
 * entries_read_ function reads the rest of a line, after its keyword. Lengths are in design
 * units. */
#include "saved_syntax.h"

enum { MIN_ROPE_POINTS = 2 };

/* Reads one end of a joint or a rope. */
static bool read_anchor(SceneReader *reader, Anchor *anchor)
{
    *anchor = (Anchor){ANCHOR_FREE};
    if (reader_accept_word(reader, "free"))
        return true;
    anchor->body_id = ANCHOR_WORLD;
    if (reader_accept_word(reader, "world"))
        return reader_position(reader, &anchor->position);
    if (!reader_accept_word(reader, "body"))
        return error_bad_input(reader->error,
                               "write an end as 'body ID X,Y', 'world X,Y' or 'free'");
    if (!reader_id_number(reader, &anchor->body_id))
        return false;
    if (!design_find_body(reader_design(reader), anchor->body_id))
        return error_bad_input(reader->error, "there is no body %d above this line",
                               anchor->body_id);
    return reader_position(reader, &anchor->position);
}

static bool check_ends(const SceneReader *reader, const DesignJoint *joint)
{
    const bool first_on_body = anchor_is_on_body(joint->ends[0]);
    const int second = joint->ends[1].body_id;
    if (design_joint_is_revolute(joint->kind))
        return first_on_body || (joint->ends[0].body_id == ANCHOR_WORLD && second == ANCHOR_FREE) ||
               error_bad_input(reader->error, "%s %s names its body first, or only 'world X,Y'",
                               joint->kind == DESIGN_AXLE ? "an" : "a", reader->keyword);
    if (joint->kind == DESIGN_SPRING)
        return (first_on_body && second != ANCHOR_FREE) ||
               error_bad_input(reader->error,
                               "a spring names its body first, and then a body or 'world X,Y'");
    return (first_on_body && anchor_is_on_body(joint->ends[1])) ||
           error_bad_input(reader->error, "this needs two bodies");
}

bool entries_read_joint(SceneReader *reader)
{
    const DesignRules *rules = &reader->saved->mode->design_rules;
    DesignJoint joint = {.ends[1].body_id = ANCHOR_FREE,
                         .kind = (DesignJointKind)table_find(design_joint_names(), reader->keyword),
                         .settings = design_joint_default_settings(),
                         .is_locked = reader->locks_entry};
    if (!(joint.kind == DESIGN_PIN
              ? reader_check_mode_has(reader, rules->has_pins, "pins")
              : reader_check_mode_has(reader, rules->has_machines, "such joint")) ||
        !reader_optional_id(reader, &joint.id) || !read_anchor(reader, &joint.ends[0]) ||
        (*reader->remaining_words && !read_anchor(reader, &joint.ends[1])) ||
        !check_ends(reader, &joint))
        return false;
    reader->joint = design_add_joint(reader_design(reader), joint);
    return reader->joint || reader_error_over_limit(reader, DESIGN_MAX_JOINTS, "joints");
}

bool entries_read_with(SceneReader *reader)
{
    DesignJoint *joint = reader->joint;
    if (!reader_check_mode_has(reader, reader->saved->mode->design_rules.has_machines, "settings"))
        return false;
    if (!joint)
        return error_bad_input(reader->error, "settings have to follow the line of their joint");
    do {
        int setting;
        double value;
        if (!table_lookup(TABLE(design_joint_settings, JOINT_SETTING_COUNT),
                          reader_next_word(reader), "a joint", "setting", &setting, reader->error))
            return false;
        const Param *param = &design_joint_settings[setting];
        if (!design_joint_has_setting(joint->kind, (JointSetting)setting))
            return error_bad_input(reader->error, "this %s has no %s",
                                   table_row_name(design_joint_names(), (int)joint->kind),
                                   param->name);
        if (!param_parse(param, reader_next_word(reader), &value, reader->error))
            return false;
        joint->settings.values[setting] = design_round_number((float)value);
    } while (*reader->remaining_words);
    return true;
}

bool entries_read_rope(SceneReader *reader)
{
    const Param *strength = &design_joint_settings[SETTING_STRENGTH];
    DesignRope rope = {.path.kind = SHAPE_FREEHAND, .is_locked = reader->locks_entry};
    /* "stretch" is the fraction by which loads have permanently lengthened the rope. */
    if (!reader_check_mode_has(reader, reader->saved->mode->design_rules.has_ropes, "ropes") ||
        !reader_optional_id(reader, &rope.id) || !read_anchor(reader, &rope.ends[0]) ||
        !read_anchor(reader, &rope.ends[1]) ||
        !reader_optional_magnitude(reader, "length", &rope.length) ||
        !reader_optional_number(reader, "stretch", 0, 1, &rope.plastic_strain) ||
        !reader_optional_number(reader, strength->name, strength->min, strength->max,
                                &rope.strength))
        return false;
    rope.strength = design_round_number(rope.strength);
    rope.plastic_strain = design_round_number(rope.plastic_strain);
    DesignRope *added = design_add_rope(reader_design(reader), rope);
    return added ? reader_begin_points(reader, &added->path, MIN_ROPE_POINTS)
                 : reader_error_over_limit(reader, DESIGN_MAX_ROPES, "ropes");
}
