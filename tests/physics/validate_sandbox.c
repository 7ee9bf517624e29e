/* The sandbox conserves its matter over ten minutes, and comes to rest after random play. */
#include "sandbox_fixture.h"

#include <stdio.h>

enum { MINUTES = 10, SEEDS = 12, STROKES = 100 };
enum { SEEDS_PER_SLEEP = 3 };        /* waiting for sleep is slow, so only some runs do */
enum { MAX_SECONDS_TO_SLEEP = 600 }; /* water may take minutes to seep out between bodies */

/* The volume that the liquid fills. A count of particles would not show compression. */
static double volume_of(const Sim *sim)
{
    return flip_volume(&fixture_state(sim)->flip);
}

/* The world is tilted and stirred throughout, and measured at rest before and after. */
static bool check_conservation(void)
{
    static const char *const probes[] = {"water", "oil", "sand"};
    Sim *sim = harness_open("sandbox none grid=120x72");
    fixture_draw_box(sim, "sand", 50, 0, 80, 14);
    fixture_draw_box(sim, "wood", 20, 30, 32, 34);
    fixture_draw_box(sim, "iron", 100, 20, 105, 25);
    fixture_draw_box(sim, "water", 0, 0, 120, 24);
    fixture_draw_box(sim, "oil", 0, 30, 120, 31);
    fixture_run_until_asleep(sim, 60);
    double before[COUNT(probes)];
    for (int i = 0; i < COUNT(probes); i++)
        before[i] = harness_probe(sim, probes[i]);
    const double volume = volume_of(sim);
    Random random = {1};
    while (sim_time(sim) < 60 * MINUTES) {
        sim_arrow(sim, (Arrow)random_below(&random, ARROW_COUNT));
        fixture_press(sim, "grab", 120 * random_unit(&random), 35 * random_unit(&random));
        fixture_drag(sim, 120 * random_unit(&random), 45 * random_unit(&random), 1);
        sim_release(sim);
        sim_limit_undo(sim, 0);
        harness_run(sim, 2);
    }
    bool passed = harness_report("sandbox: seconds to fall asleep after stirring",
                                 fixture_run_until_asleep(sim, 90), 0, 0, 60);
    for (int i = 0; i < COUNT(probes); i++) {
        char name[64];
        (void)snprintf(name, sizeof name, "sandbox: %s after ten minutes' stirring", probes[i]);
        passed &= harness_report(name, harness_probe(sim, probes[i]) / before[i], 1, 0.98, 1.02);
    }
    passed &= harness_report("sandbox: the volume that the liquid fills", volume_of(sim) / volume,
                             1, 0.98, 1.02);
    harness_close(sim);
    return passed;
}

/* Motors run for ever, and a pendulum, a spring or a wheel on an axle for many minutes. So they are
 * broken before the world is expected to sleep. */
static void break_joints_and_ropes(Sim *sim)
{
    Sandbox *sandbox = sim->state;
    for (int i = 0; i < sandbox->joint_count; i++)
        if (sandbox->joints[i].index != RIGID_NONE)
            sandbox_break_joint(sandbox, &sandbox->joints[i]);
    sandbox_cut_ropes(sandbox, vec2(0, 0), vec2(0, 0), vec2_length(sim_world(sim).hi));
    sandbox_wake(sandbox);
}

static void make_inert(void *context, const Carrier *carrier)
{
    const Sandbox *sandbox = context;
    const Material *material = &sandbox_materials[*carrier->material];
    if (material->thermostat.power != 0)
        *carrier->material = (uint8_t)material->thermostat.switched;
    if (material->sprouts_into || sandbox->reactions.partners[*carrier->material])
        *carrier->material = material->phase == PHASE_GRAINS ? MATERIAL_SAND : MATERIAL_OIL;
    *carrier->enthalpy = material_enthalpy(*carrier->material, 0);
}

/* Burners and plants also go on for ever, and ice melts or acid works for an hour. So the world is
 * brought to 0 degrees, and whatever would grow or react becomes sand or oil. That is repeated
 * until the fires are out. */
static void stop_heat_and_plants(Sim *sim)
{
    Sandbox *sandbox = sim->state;
    harness_set(sim, "ambient", 0);
    for (int i = 0; i < 3 || (sandbox->has_gas && i < 40); i++) {
        carriers_visit(sandbox, ALL_MATERIALS, make_inert, sandbox);
        sandbox->garden.count = 0;
        sandbox_wake_heat(sandbox);
        harness_run(sim, 3);
    }
}

static bool check_random_play(void)
{
    double resets = 0, longest = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        Sim *sim = harness_open("sandbox %s", sandbox_scenes[seed % SANDBOX_SCENE_COUNT].name);
        fixture_random_strokes(sim, 100 + (uint64_t)seed, STROKES);
        harness_set(sim, "flow", 0);
        harness_set(sim, "burn", 10);
        harness_run(sim, 10);
        if (seed % SEEDS_PER_SLEEP == 0) {
            break_joints_and_ropes(sim);
            stop_heat_and_plants(sim);
            longest = fmax(longest, fixture_run_until_asleep(sim, MAX_SECONDS_TO_SLEEP));
        }
        resets += harness_probe(sim, "resets");
        harness_close(sim);
    }
    const bool slept = harness_report("sandbox: longest time to sleep after random play, s",
                                      longest, 0, 0, MAX_SECONDS_TO_SLEEP);
    return slept & harness_report("sandbox: resets in 1,200 random strokes", resets, 0, 0, 0);
}

int main(void)
{
    const bool kept = check_conservation();
    return !(check_random_play() && kept);
}
