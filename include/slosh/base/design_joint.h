/* The kinds of joint that a design may hold, and their settings. One table of settings serves saved
 * scenes and the panel. Lengths are in design units, and a square unit of water has a mass of 1. */
#ifndef SLOSH_BASE_DESIGN_JOINT_H
#define SLOSH_BASE_DESIGN_JOINT_H

#include "slosh/base/param.h"
#include "slosh/base/table.h"

typedef enum {
    /* The first three are revolute joints. They differ in how the tools place them. */
    DESIGN_PIN,
    DESIGN_AXLE,
    DESIGN_MOTOR,
    DESIGN_SPRING,
    DESIGN_BELT,
    DESIGN_OVERLAP, /* applies no force, and only lets two bodies pass through each other */
    DESIGN_JOINT_KIND_COUNT,
} DesignJointKind;

typedef enum {
    SETTING_SPEED, /* of a motor's first body, clockwise */
    SETTING_TORQUE,
    SETTING_KEYS, /* a MotorKeys */
    SETTING_STIFFNESS,
    SETTING_LENGTH,
    SETTING_DAMPING,
    SETTING_FIRST_RADIUS,
    SETTING_SECOND_RADIUS,
    SETTING_CROSSED,
    SETTING_FRICTION,
    SETTING_STRENGTH,
    JOINT_SETTING_COUNT,
} JointSetting;

/* Which arrow keys drive a motor. Right and Up turn it at its speed, and the others in reverse. */
typedef enum { MOTOR_KEYS_NONE, MOTOR_KEYS_LEFT_RIGHT, MOTOR_KEYS_UP_DOWN } MotorKeys;

/* A joint or a body with this strength never breaks. */
#define DESIGN_UNBREAKABLE 1000.0f

typedef struct {
    float values[JOINT_SETTING_COUNT];
} JointSettings;

extern const Param design_joint_settings[JOINT_SETTING_COUNT];

/* Returns the kinds' names in saved scenes, indexed by DesignJointKind. */
Table design_joint_names(void);
bool design_joint_has_setting(DesignJointKind kind, JointSetting setting);
JointSettings design_joint_default_settings(void);

static inline bool design_joint_is_revolute(DesignJointKind kind)
{
    return kind == DESIGN_PIN || kind == DESIGN_AXLE || kind == DESIGN_MOTOR;
}

#endif
