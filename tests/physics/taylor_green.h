/* Taylor and Green's decaying vortices, as the scene `ink vortices` plays them. */
#ifndef SLOSH_TESTS_TAYLOR_GREEN_H
#define SLOSH_TESTS_TAYLOR_GREEN_H

typedef struct {
    double measured, exact;
} DecayRate;

/* Of the kinetic energy, per second, in a unit box of `side` by `side` solver cells. */
DecayRate taylor_green_decay(int side, int cells, double viscosity, double seconds);

#endif
