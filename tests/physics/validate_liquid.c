/* The liquid against a dam-break experiment, wave theory, hydrostatics and its own volume. */
#include "liquid_measure.h"
#include "solver_tank.h"

#include <stdio.h>

static const double SIPHON_LEVEL = 0.68, SIPHON_MOUTH = 0.45;

static bool report_surge(const char *what, Range range, int cells, double gravity)
{
    const double worst = 1 - range.lo > range.hi - 1 ? range.lo : range.hi;
    char name[80];
    (void)snprintf(name, sizeof name, "liquid: %s / Martin-Moyce, worst, %d cells, g %g", what,
                   cells, gravity);
    return harness_report(name, worst, 1, 0.94, 1.06);
}

static bool check_surge(int cells, double gravity)
{
    return report_surge("front", measure_surge_ratio(cells, gravity), cells, gravity);
}

static bool check_long_surge(int cells, double gravity)
{
    return report_surge("far front", measure_long_surge_ratio(cells, gravity), cells, gravity);
}

static bool check_slosh(Size grid, double depth, double amplitude, double gravity)
{
    char name[80];
    (void)snprintf(name, sizeof name, "liquid: slosh period / theory, %dx%d, depth %g, g %g",
                   grid.w, grid.h, depth, gravity);
    return harness_report(name, measure_slosh_ratio(grid, depth, amplitude, gravity), 1, 0.98,
                          1.02);
}

static bool check_dam_settles(void)
{
    Sim *sim = harness_open("liquid dam grid=140x100");
    const double start = harness_probe(sim, "volume");
    double peak = 0;
    while (sim_time(sim) < 60) {
        sim_tick(sim);
        peak = fmax(peak, harness_probe(sim, "kinetic"));
    }
    bool passed = harness_report("liquid: volume kept 60 s after a dam breaks, 140x100",
                                 harness_probe(sim, "volume") / start, 1, 0.98, 1.02);
    passed &= harness_report("liquid: energy left then by the artificial settling drag",
                             harness_probe(sim, "kinetic") / peak, 0, 0, 0.01);
    harness_close(sim);
    return passed;
}

static bool check_waves_keep_volume(void)
{
    Sim *sim = harness_open("liquid waves grid=140x100 auto=1");
    const double start = harness_probe(sim, "volume");
    harness_run(sim, 60);
    const double kept = harness_probe(sim, "volume") / start;
    harness_close(sim);
    return harness_report("liquid: volume kept in 60 s of breaking waves, 140x100", kept, 1, 0.98,
                          1.02);
}

static bool check_draught(double density, const char *size)
{
    Sim *sim = harness_open("liquid float density=%g size=%s", density, size);
    harness_run(sim, 15);
    char name[80];
    (void)snprintf(name, sizeof name, "liquid: draught of a block / Archimedes, %s", size);
    const bool passed = harness_report(name, harness_probe(sim, "draught"), density, density - 0.02,
                                       density + 0.02);
    harness_close(sim);
    return passed;
}

/* All four sides are alike, so the angle is folded into 0 to 45 degrees. */
static bool check_square(double density, double degrees)
{
    Sim *sim = harness_open("liquid float density=%g width=0.25 height=0.25", density);
    harness_run(sim, 15);
    char name[80];
    (void)snprintf(name, sizeof name, "liquid: heel of a square of density %g, degrees", density);
    const bool passed = harness_report(name, fabs(remainder(harness_probe(sim, "heel"), 90)),
                                       degrees, degrees - 3, degrees + 3);
    harness_close(sim);
    return passed;
}

static bool check_jet(const char *setting)
{
    const double theory = PI / (PI + 2);
    Sim *sim = harness_open("liquid jet %s", setting);
    harness_run(sim, 1);
    char name[80];
    (void)snprintf(name, sizeof name, "liquid: discharge of a jet, %s", setting);
    const bool passed = harness_report(name, measure_probe_mean(sim, "discharge", 2), theory,
                                       0.92 * theory, 1.08 * theory);
    harness_close(sim);
    return passed;
}

/* The glass reaches well under the air, so that the waves in it spill none. */
static bool check_glass_keeps_its_air(void)
{
    Sim *sim = harness_open_artwork("#~~~~~~~~~~~~~~~~~~#\n"
                                    "#~~~~##########~~~~#\n"
                                    "#~~~~#        #~~~~#\n"
                                    "#~~~~#        #~~~~#\n"
                                    "#~~~~#        #~~~~#\n"
                                    "#~~~~#~~~~~~~~#~~~~#\n"
                                    "#~~~~#~~~~~~~~#~~~~#\n"
                                    "#~~~~~~~~~~~~~~~~~~#\n"
                                    "####################\n",
                                    "liquid grid=80x80 settle=1000");
    const Box glass = {{0.32f, 0.25f}, {0.68f, 0.68f}};
    const double capacity = 0.36 * 0.43, air = capacity - measure_liquid_area(sim, glass);
    while (sim_time(sim) < 60) {
        sim_arrow(sim, ARROW_DOWN); /* keeps the liquid from sleeping */
        harness_run(sim, 1);
    }
    const double kept = (capacity - measure_liquid_area(sim, glass)) / air;
    harness_close(sim);
    return harness_report("liquid: air kept for 60 s under a jolted glass", kept, 1, 0.98, 1.02);
}

/* When the siphon stops, the liquid in its short leg falls back, so take the lowest level. */
static bool check_siphon(double outlet, const char *name)
{
    Sim *sim = harness_open("liquid siphon outlet=%g", outlet);
    double lowest = 1;
    while (sim_time(sim) < 20) {
        harness_run(sim, 0.25);
        lowest = fmin(lowest, (measure_level(sim, 0.1f) + measure_level(sim, 0.2f)) / 2);
    }
    const double expected = fmin(fmax(outlet, SIPHON_MOUTH), SIPHON_LEVEL);
    const bool stopped = fabs(measure_probe_mean(sim, "outflow", 1)) < 1e-4;
    harness_close(sim);
    return harness_report(name, stopped ? lowest : NAN, expected, expected - 0.04, expected + 0.04);
}

/* Water, oil and five bodies, rocked all the time. */
static bool check_mixture_keeps_volume(void)
{
    static const float densities[] = {0.2f, 0.6f, 0.85f, 0.95f, 7.8f};
    SolverTank *tank = solver_tank_open(64, 48);
    for (int i = 0; i < COUNT(densities); i++)
        solver_tank_add_box(tank, vec2(8 + 12 * i, 34), vec2(9, 3 + i), densities[i]);
    solver_tank_fill(tank, BOX(0, 0, 64, 16), false);
    solver_tank_fill(tank, BOX(0, 16, 64, 22), true);
    double worst = 1;
    for (int second = 0; second < 600; second++) {
        tank->forces.gravity.x = 0.15f * SOLVER_TANK_GRAVITY * sinf(1.1f * second);
        solver_tank_run(tank, 1);
        const double kept = flip_volume(&tank->flip) / (64 * 22);
        worst = fabs(kept - 1) < fabs(worst - 1) ? worst : kept;
    }
    solver_tank_close(tank);
    return harness_report("liquid: volume in 10 min with oil and bodies, worst", worst, 1, 0.98,
                          1.02);
}

int main(void)
{
    bool passed = check_surge(32, 2.5);
    passed &= check_surge(32, 9.8);
    passed &= check_surge(48, 1);
    passed &= check_long_surge(16, 2.5);
    passed &= check_long_surge(32, 2.5);
    passed &= check_slosh((Size){64, 64}, 0.5, 0.02, 2.5);
    passed &= check_slosh((Size){64, 48}, 0.25, 0.01, 9.8);
    passed &= check_slosh((Size){64, 32}, 0.4, 0.04, 1);
    passed &= check_dam_settles();
    passed &= check_waves_keep_volume();
    passed &= check_mixture_keeps_volume();
    passed &= check_draught(0.1, "80x24");
    passed &= check_draught(0.5, "80x24");
    passed &= check_draught(0.9, "80x24");
    passed &= check_draught(0.33, "40x12");
    passed &= check_draught(0.75, "200x50");
    passed &= check_square(0.1, 0);
    passed &= check_square(0.5, 45);
    passed &= check_jet("size=80x24");
    passed &= check_jet("size=200x50 bore=0.1");
    passed &= check_jet("size=120x40 gravity=5");
    passed &= check_glass_keeps_its_air();
    passed &= check_siphon(0.3, "liquid: a siphon empties the tank to its mouth");
    passed &= check_siphon(0.58, "liquid: a siphon stops at a higher outlet");
    passed &= check_siphon(0.72, "liquid: a siphon with its outlet above the level is idle");
    return !passed;
}
