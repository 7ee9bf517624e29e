#include "taylor_green.h"

#include "support/rig.h"

DecayRate taylor_green_decay(int side, int cells, double viscosity, double seconds)
{
    Sim *sim =
        rig_open("ink vortices grid=%dx%d cells=%d viscosity=%g", side, side, cells, viscosity);
    const double before = rig_probe(sim, "kinetic"), k = PI * cells;
    rig_run(sim, seconds);
    const double rate = log(before / rig_probe(sim, "kinetic")) / sim_time(sim);
    rig_close(sim);
    return (DecayRate){rate, 4 * viscosity * k * k};
}
