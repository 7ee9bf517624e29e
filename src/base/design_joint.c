/* The tables of a design's kinds of joint and their settings. A saved scene leaves out a setting
 * that has its default, so the defaults are part of the file format, and must not change. */
#include "slosh/base/design_joint.h"

static const char *const KEY_NAMES[] = {"none", "left-right", "up-down"};

/* The columns are name, unit, help, default, minimum, maximum and step. */
const Param design_joint_settings[JOINT_SETTING_COUNT] = {
    [SETTING_SPEED] = {"speed", "rpm", "clockwise; below 0 it turns the other way", 30, -240, 240,
                       5},
    [SETTING_TORQUE] = {"torque", "", "the most that it gives; a greater load stalls it", 1e6, 1e2,
                        9e6, 1.5, PARAM_LOGARITHMIC},
    [SETTING_KEYS] = {"keys", "", "the arrow keys that drive it; with none it always runs", 0, 0,
                      COUNT(KEY_NAMES) - 1, 1, PARAM_INTEGER, .value_names = KEY_NAMES},
    [SETTING_STIFFNESS] = {"stiffness", "", "the force for each unit of stretch", 1e3, 1, 1e6, 1.25,
                           PARAM_LOGARITHMIC},
    [SETTING_LENGTH] = {"length", "units", "at which it neither pulls nor pushes", 20, 0, 600, 1},
    [SETTING_DAMPING] = {"damping", "", "0 bounces for ever, and 1 not at all", 0.03, 0, 1, 0.01},
    [SETTING_FIRST_RADIUS] = {"radius1", "units", "of the wheel where the belt was begun", 5, 0.5,
                              300, 1.1, PARAM_LOGARITHMIC},
    [SETTING_SECOND_RADIUS] = {"radius2", "units", "of the wheel where the belt was ended", 5, 0.5,
                               300, 1.1, PARAM_LOGARITHMIC},
    [SETTING_CROSSED] = {"crossed", "", "a crossed belt reverses, as a pair of gears does", 0, 0, 1,
                         1, PARAM_INTEGER, .value_names = PARAM_NO_YES},
    [SETTING_FRICTION] = {"friction", "units", "the torque that resists turning, over the load",
                          0.005, 0.001, 10, 1.5, PARAM_LOGARITHMIC},
    [SETTING_STRENGTH] = {"strength", "", "factor on the load that breaks it; 1000 never breaks", 1,
                          0.01, DESIGN_UNBREAKABLE, 1.5, PARAM_LOGARITHMIC},
};

Table design_joint_names(void)
{
    static const char *const names[] = {"pin", "axle", "motor", "spring", "belt", "overlap"};
    _Static_assert(COUNT(names) == DESIGN_JOINT_KIND_COUNT, "a name for each kind");
    return TABLE(names, DESIGN_JOINT_KIND_COUNT);
}

bool design_joint_has_setting(DesignJointKind kind, JointSetting setting)
{
    /* A bit for each JointSetting. */
    static const unsigned settings[DESIGN_JOINT_KIND_COUNT] = {
        [DESIGN_PIN] = 1 << SETTING_FRICTION | 1 << SETTING_STRENGTH,
        [DESIGN_AXLE] = 1 << SETTING_FRICTION | 1 << SETTING_STRENGTH,
        [DESIGN_MOTOR] =
            1 << SETTING_SPEED | 1 << SETTING_TORQUE | 1 << SETTING_KEYS | 1 << SETTING_STRENGTH,
        [DESIGN_SPRING] = 1 << SETTING_STIFFNESS | 1 << SETTING_LENGTH | 1 << SETTING_DAMPING |
                          1 << SETTING_STRENGTH,
        [DESIGN_BELT] = 1 << SETTING_FIRST_RADIUS | 1 << SETTING_SECOND_RADIUS |
                        1 << SETTING_CROSSED | 1 << SETTING_STRENGTH,
    };
    return settings[kind] >> setting & 1;
}

JointSettings design_joint_default_settings(void)
{
    JointSettings settings;
    for (int i = 0; i < JOINT_SETTING_COUNT; i++)
        settings.values[i] = (float)design_joint_settings[i].default_value;
    return settings;
}
