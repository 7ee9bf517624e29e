/* The liquid's step against the textbook fluid solver, and against itself at ten times the
 * particles. Both tanks hold the same breaking dam, and are timed over the same part of its run. */
#include "stable_fluids.h"
#include "support/rig.h"

#include <stdio.h>

/* Runs are short and take turns, so that other work disturbs all of them alike. */
enum { ROUNDS = 12 };
static const double ROUND_SECONDS = 0.2;

static Sim *open_dam(Size grid)
{
    return rig_open("liquid dam grid=%dx%d width=0.625 height=0.8", grid.w, grid.h);
}

static double time_round(Sim *sim)
{
    const double start = rig_cpu_seconds();
    rig_run(sim, ROUND_SECONDS);
    return rig_cpu_seconds() - start;
}

/* Returns the cost of a step for each particle. */
static double retire(Sim *sim, double seconds)
{
    const double step = seconds / (double)sim->steps, particles = rig_probe(sim, "particles");
    printf("%-16s %9.0f %9.3f %12.1f %14.3f\n", "liquid dam", particles, 1e3 * step,
           1e9 * step / particles, seconds / sim_time(sim));
    rig_close(sim);
    return step / particles;
}

int main(void)
{
    Sim *small = open_dam((Size){140, 100}), *large = open_dam((Size){443, 316});
    double baseline = 0, small_seconds = 0, large_seconds = 0;
    for (int round = 0; round < ROUNDS; round++) {
        baseline += stable_fluids_measure((Size){256, 128}, 4).seconds / ROUNDS;
        small_seconds += time_round(small);
        large_seconds += time_round(large);
    }
    const double step = small_seconds / (double)small->steps;
    printf("%-16s %9s %9s %12s %14s\n", "", "particles", "ms/step", "ns/particle", "s/simulated s");
    printf("%-16s %9s %9.3f\n", "stable fluids", "", 1e3 * baseline);
    const double each = retire(small, small_seconds), each_large = retire(large, large_seconds);
    printf("a step is %.1f times faster than the baseline's (target: 10 or more)\n",
           baseline / step);
    printf("at ten times the particles, each costs %.2f times as much (target: 1.5 or less)\n",
           each_large / each);
    return 0;
}
