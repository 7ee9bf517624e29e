/* The pool against linear wave theory, and through ten minutes of the roughest play. */
#include "shaking.h"
#include "swings.h"

#include <stdio.h>

/* omega^2 = g k tanh(k depth) for the slowest wave, with k = pi / width. */
static bool check_period(double gravity, double fullness)
{
    const double width = 1.44, depth = fullness * 0.84, k = PI / width;
    const double period = 2 * PI / sqrt(gravity * k * tanh(k * depth));
    Sim *sim = rig_open("pool basin gravity=%g depth=%g damping=3", gravity, fullness);
    rig_run(sim, 15);
    const double level = rig_probe(sim, "gauge");
    rig_press(sim, "tilt", 0.45f, 0.5f);
    rig_run(sim, 15);
    rig_set(sim, "damping", 0);
    rig_drag(sim, 0.5f, 0.5f, period / 2);
    const double measured = swings_period(sim, "gauge", level, 10 * period);
    rig_close(sim);
    char check[80];
    (void)snprintf(check, sizeof check, "pool: sloshing period, gravity %g, depth %g", gravity,
                   fullness);
    return rig_report(check, measured, period, 0.98 * period, 1.02 * period);
}

static bool check_shaking(const char *scene)
{
    Sim *sim = rig_open("pool %s", scene);
    const Harm harm = shaking_run(sim, 7, 600);
    rig_press(sim, "tilt", 0.5f, 0.5f);
    rig_run(sim, 30);
    char check[80];
    (void)snprintf(check, sizeof check, "pool %s: escapes and folds in ten minutes", scene);
    bool holds = rig_report(check, harm.escaped + harm.folded, 0, 0, 0);
    (void)snprintf(check, sizeof check, "pool %s: unevenness 30 s later, m", scene);
    holds &= rig_report(check, rig_probe(sim, "unevenness"), 0, 0, 0.002);
    rig_close(sim);
    return holds;
}

int main(void)
{
    bool holds = check_period(4, 0.5);
    holds &= check_period(8, 0.3);
    holds &= check_period(2, 0.8);
    holds &= check_shaking("basin");
    holds &= check_shaking("hexagon");
    holds &= check_shaking("jelly");
    return !holds;
}
