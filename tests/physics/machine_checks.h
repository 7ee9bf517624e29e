/* Experiments in mechanics, built with the sandbox's own tools, for the tests and the validation.
 * No term of the model is fitted to them. Lengths are in cells. A result is a measured value over
 * the theoretical one, unless its comment says otherwise. */
#ifndef SLOSH_TESTS_PHYSICS_MACHINE_CHECKS_H
#define SLOSH_TESTS_PHYSICS_MACHINE_CHECKS_H

#include <stdbool.h>

/* The acceleration of a disc down a drawn wall, over 2/3 g sin(angle). */
double machine_rolling_ratio(const char *material, float radius, float degrees);
/* Returns the slope of a drawn wall, in degrees, at which a block starts to slide. */
double machine_sliding_degrees(const char *material);

typedef struct {
    double period_ratio;
    double energy_kept; /* the fraction that is left after a minute */
} PendulumResult;

/* An iron bob on a rope, or on an iron rod with a pin, let go at an angle. */
PendulumResult machine_pendulum(bool has_rope, float length, float degrees);
/* The period of a weight on a spring, whose stiffness is set to give about this many seconds. */
double machine_spring_ratio(double seconds);

typedef struct {
    double motor_ratio; /* its speed over the one that it is set to */
    double belt_ratio;  /* the driven wheel's speed, over what the two radii give */
} DriveResult;

/* A motor drives an unbalanced wheel through a belt. The wheel's weight takes up to `load` of the
 * motor's torque. */
DriveResult machine_drive(float driver_radius, float driven_radius, bool is_crossed, float load);
/* Raises `raised` of a cradle's five balls. Gives each ball's greatest swing to the far side after
 * the first impact, over the swing that was given. */
void machine_cradle(int raised, float degrees, double swings[5]);

#endif
