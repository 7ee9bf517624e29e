/* The liquid against a dam-break experiment, linear wave theory and its own volume. */
#include "tank.h"

#include <stdio.h>

static bool check_surge(int cells, double gravity)
{
    const Range range = tank_surge_ratio(cells, gravity);
    const double worst = 1 - range.lo > range.hi - 1 ? range.lo : range.hi;
    char name[80];
    (void)snprintf(name, sizeof name, "liquid: front / Martin-Moyce, worst, %d cells, g %g", cells,
                   gravity);
    return rig_report(name, worst, 1, 0.94, 1.06);
}

static bool check_slosh(Size grid, double depth, double amplitude, double gravity)
{
    char name[80];
    (void)snprintf(name, sizeof name, "liquid: slosh period / theory, %dx%d, depth %g, g %g",
                   grid.w, grid.h, depth, gravity);
    return rig_report(name, tank_slosh_ratio(grid, depth, amplitude, gravity), 1, 0.98, 1.02);
}

static bool check_dam_settles(void)
{
    Sim *sim = rig_open("liquid dam grid=140x100");
    const double start = rig_probe(sim, "volume");
    double peak = 0;
    while (sim_time(sim) < 60) {
        sim_tick(sim);
        peak = fmax(peak, rig_probe(sim, "kinetic"));
    }
    bool holds = rig_report("liquid: volume kept 60 s after a dam breaks, 140x100",
                            rig_probe(sim, "volume") / start, 1, 0.98, 1.02);
    holds &= rig_report("liquid: kinetic energy then, over its peak",
                        rig_probe(sim, "kinetic") / peak, 0, 0, 0.01);
    rig_close(sim);
    return holds;
}

static bool check_waves_keep_volume(void)
{
    Sim *sim = rig_open("liquid waves grid=140x100 auto=1");
    const double start = rig_probe(sim, "volume");
    rig_run(sim, 60);
    const double kept = rig_probe(sim, "volume") / start;
    rig_close(sim);
    return rig_report("liquid: volume kept in 60 s of breaking waves, 140x100", kept, 1, 0.98,
                      1.02);
}

int main(void)
{
    bool holds = check_surge(32, 2.5);
    holds &= check_surge(32, 9.8);
    holds &= check_surge(48, 1);
    holds &= check_slosh((Size){64, 64}, 0.5, 0.02, 2.5);
    holds &= check_slosh((Size){64, 48}, 0.25, 0.01, 9.8);
    holds &= check_slosh((Size){64, 32}, 0.4, 0.04, 1);
    holds &= check_dam_settles();
    holds &= check_waves_keep_volume();
    return !holds;
}
