/* The sandbox's bodies and joints against results from mechanics. Each row gives the worst of a
 * range of cases. No term is fitted to them. */
#include "machine_checks.h"
#include "support/harness.h"

#include <stdio.h>

static bool check_rolling(void)
{
    static const char *const materials[] = {"wood", "iron", "rubber"};
    static const float radii[] = {2, 3, 4.3f, 7};
    double worst = 1;
    for (int degrees = 3; degrees <= 30; degrees++)
        for (int i = 0; i < COUNT(radii); i++)
            harness_keep_worst(&worst,
                               machine_rolling_ratio(materials[(degrees + i) % COUNT(materials)],
                                                     radii[i], degrees));
    return harness_report("disc on 3 to 30 degrees, over 2/3 g sin", worst, 1, 0.96, 1.04);
}

static bool check_sliding(void)
{
    static const struct {
        const char *material;
        double friction; /* on a wall */
    } blocks[] = {{"ice", 0.1}, {"wood", 0.5}, {"iron", 0.5}, {"rubber", 1}};
    bool passed = true;
    for (int i = 0; i < COUNT(blocks); i++) {
        char name[64];
        (void)snprintf(name, sizeof name, "%s starts to slide, degrees", blocks[i].material);
        const double theory = atan(blocks[i].friction) * 180 / PI;
        passed &= harness_report(name, machine_sliding_degrees(blocks[i].material), theory,
                                 theory - 1.5, theory + 1.5);
    }
    return passed;
}

static bool check_pendulums(void)
{
    static const float angles[] = {10, 30, 60};
    double worst_period = 1, least_energy = 1, most_energy = 0;
    for (int has_rope = 0; has_rope < 2; has_rope++) {
        for (int length = 24; length <= 56; length += 16) {
            for (int i = 0; i < COUNT(angles); i++) {
                const PendulumResult result = machine_pendulum(has_rope, length, angles[i]);
                harness_keep_worst(&worst_period, result.period_ratio);
                least_energy = fmin(least_energy, result.energy_kept);
                most_energy = fmax(most_energy, result.energy_kept);
            }
        }
    }
    return harness_report("pendulum, rod or rope: period over theory", worst_period, 1, 0.99,
                          1.01) &
           harness_report("pendulum: least energy left after a minute", least_energy, 1, 0.5, 1) &
           harness_report("pendulum: most energy left after a minute", most_energy, 1, 0.5, 1);
}

static bool check_springs(void)
{
    static const double periods[] = {0.1, 0.15, 0.2, 0.3, 0.5, 1, 2};
    double worst = 1;
    for (int i = 0; i < COUNT(periods); i++)
        harness_keep_worst(&worst, machine_spring_ratio(periods[i]));
    return harness_report("spring of 0.1 to 2 s, over 2 pi sqrt(m / k)", worst, 1, 0.98, 1.02);
}

static bool check_drives(void)
{
    double motor = 1, belt = 1;
    for (int i = 0; i < 6; i++) {
        const DriveResult result = machine_drive(3 + 2 * i, 15 - i, i % 2, 0.1f + 0.15f * i);
        harness_keep_worst(&motor, result.motor_ratio);
        harness_keep_worst(&belt, result.belt_ratio);
    }
    return harness_report("motor under load, over its set speed", motor, 1, 0.99, 1.01) &
           harness_report("belt, open or crossed, over the radii's ratio", belt, 1, 0.99, 1.01);
}

static bool check_cradle(void)
{
    double last = 1, last_two = 1, swings[5];
    for (int degrees = 10; degrees <= 40; degrees += 10) {
        machine_cradle(1, degrees, swings);
        last = fmin(last, swings[4]);
        machine_cradle(2, degrees, swings);
        last_two = fmin(last_two, fmin(swings[3], swings[4]));
    }
    return harness_report("cradle: the last ball's swing", last, 1, 0.85, 1) &
           harness_report("cradle: two in, the last two balls' swing", last_two, 1, 0.85, 1);
}

int main(void)
{
    bool (*const checks[])(void) = {check_rolling, check_sliding, check_pendulums,
                                    check_springs, check_drives,  check_cradle};
    bool passed = true;
    for (int i = 0; i < COUNT(checks); i++)
        passed &= checks[i]();
    return !passed;
}
