/* The sandbox's heat, gas and thick liquids against results from physics. Each row gives the worst
 * of a range of cases. No term is fitted to them. */
#include "matter_experiments.h"
#include "support/harness.h"

#include <stdio.h>

static bool check_boyle(void)
{
    static const struct {
        int bore, load_height;
        double gravity;
    } cases[] = {{20, 4, 1.75}, {9, 20, 1.75}, {12, 14, 4}, {16, 24, 4}, {30, 22, 6}, {12, 26, 6}};
    double worst = 1, worst_kept = 1, highest = 0;
    for (int i = 0; i < COUNT(cases); i++) {
        const BoyleResult result =
            matter_boyle(cases[i].bore, cases[i].load_height, cases[i].gravity, 30);
        harness_keep_worst(&worst, result.pressure_times_volume);
        worst_kept = fmin(worst_kept, result.gas_kept);
        highest = fmax(highest, result.atmospheres);
    }
    bool passed = harness_report("Boyle: highest pressure, atmospheres", highest, 4, 4, 4.5);
    passed &= harness_report("Boyle: P V over its value at the start", worst, 1, 0.97, 1.03);
    return harness_report("gas kept under a piston for 30 s", worst_kept, 1, 0.99, 1.01) && passed;
}

static bool check_pascal(void)
{
    static const int bores[][2] = {{16, 32}, {12, 36}, {10, 40}, {9, 50}, {8, 64}};
    double worst = 1;
    for (int i = 0; i < COUNT(bores); i++)
        harness_keep_worst(&worst, matter_pascal(bores[i][0], bores[i][1]));
    return harness_report("Pascal: force ratio over bore ratio", worst, 1, 0.95, 1.05);
}

static bool check_rocket(void)
{
    double worst = 1;
    for (int width = 4; width <= 16; width += 3)
        harness_keep_worst(&worst, matter_rocket(width));
    return harness_report("rocket's impulse over the integral of p A", worst, 1, 0.9, 1.1);
}

static bool check_stefan(void)
{
    double worst = 1;
    harness_keep_worst(&worst, matter_stefan(80, 5, 10));
    harness_keep_worst(&worst, matter_stefan(40, 5, 8));
    return harness_report("melting front over Stefan's, from 5 cells", worst, 1, 0.95, 1.05);
}

static bool check_nusselt(void)
{
    double worst = 1;
    for (int degrees = 10; degrees <= 25; degrees += 5)
        for (int ambient = 20; ambient <= 50; ambient += 15)
            harness_keep_worst(&worst, matter_nusselt(degrees, ambient));
    return harness_report("honey on a slope, flow over Nusselt's", worst, 1, 0.9, 1.1);
}

#define IRON(temperature, height) \
    "body at 23,3 fixed\npart iron temperature " #temperature " box 0,0 74," #height "\n"

static bool check_closed_boxes(void)
{
    static const struct {
        const char *name;
        MaterialId material;
        const char *contents;
    } cases[] = {
        {"ice melts", MATERIAL_ICE, IRON(400, 10) "body at 40,14\npart ice box 0,0 30,14"},
        {"water freezes", MATERIAL_WATER,
         "set ambient 0\n" IRON(-100, 24) "fill water box 23,28 97,34"},
        {"water boils", MATERIAL_WATER, IRON(900, 14) "fill water box 23,18 97,24"},
        {"lava sets", MATERIAL_LAVA, IRON(20, 20) "fill lava box 23,24 97,30"},
        {"sand melts", MATERIAL_SAND, IRON(1500, 24) "fill sand box 40,28 80,32"},
        {"snow melts", MATERIAL_SNOW, IRON(200, 10) "fill snow box 30,14 90,28"},
        {"wax melts", MATERIAL_WAX, IRON(300, 10) "body at 30,14\npart wax box 0,0 50,8"},
    };
    bool passed = true;
    for (int i = 0; i < COUNT(cases); i++) {
        const ClosedBoxResult result = matter_closed_box(cases[i].contents, cases[i].material, 60);
        char name[64];
        (void)snprintf(name, sizeof name, "%s in a box: fraction changed", cases[i].name);
        passed &= harness_report(name, result.changed_fraction, 1, 0.5, 1);
        passed &= harness_report("  energy lost, over the heat that moved",
                                 result.worst_energy_error, 0, 0, 0.01);
        passed &= harness_report("  error in the mass", result.worst_mass_error, 0, 0, 0.03);
    }
    return passed;
}

int main(void)
{
    bool passed = check_boyle();
    passed &= check_pascal();
    passed &= check_rocket();
    passed &= check_stefan();
    passed &= check_nusselt();
    passed &= check_closed_boxes();
    return passed ? 0 : 1;
}
