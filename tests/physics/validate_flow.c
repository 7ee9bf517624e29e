/* The flow mode under a button that is held for ten minutes, and then let go. */
#include "support/rig.h"

#include <stdio.h>

static bool report(const char *scene, const char *tool, const char *what, double measured,
                   double ideal, double most)
{
    char name[80];
    (void)snprintf(name, sizeof name, "flow %s, %s: %s", scene, tool, what);
    return rig_report(name, measured, ideal, 0, most);
}

static bool check_long_press(const char *scene, const char *tool, double pressure)
{
    Sim *sim = rig_open("flow %s size=120x40 pressure=%g", scene, pressure);
    rig_press(sim, tool, 0.37f, 0.52f);
    rig_run(sim, 20);
    double flicker = 0;
    while (sim_time(sim) < 600) {
        const double before = rig_probe(sim, "kinetic");
        sim_tick(sim);
        const double change = fabs(rig_probe(sim, "kinetic") / before - 1);
        flicker = change <= flicker ? flicker : change;
    }
    const double held = rig_probe(sim, "max_speed");
    sim_release(sim);
    rig_run(sim, 20);
    const double left = rig_probe(sim, "max_speed") / held;
    rig_close(sim);

    const double bernoulli = sqrt(2 * pressure);
    bool holds =
        report(scene, tool, "top speed after 10 min, by Bernoulli's", held / bernoulli, 1, 1);
    holds &= report(scene, tool, "greatest change of energy in a tick", flicker, 0, 1e-3);
    holds &= report(scene, tool, "part of the speed left after 20 s", left, 0, 0.01);
    return holds;
}

int main(void)
{
    bool holds = check_long_press("open", "press", 0.25);
    holds &= check_long_press("open", "suck", 0.25);
    holds &= check_long_press("maze", "press", 0.6);
    return !holds;
}
