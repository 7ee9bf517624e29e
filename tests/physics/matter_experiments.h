/* Experiments on the sandbox mode's heat, gas and thick liquids. Each is a saved scene that a user
 * could write, and most return what they measure divided by what theory gives. Lengths are in
 * cells. */
#ifndef SLOSH_TESTS_PHYSICS_MATTER_EXPERIMENTS_H
#define SLOSH_TESTS_PHYSICS_MATTER_EXPERIMENTS_H

#include "sandbox_fixture.h"

/* Opens a blank sandbox of 120 by 72 cells, with these lines of a saved scene added. */
Sim *matter_open(const char *format, ...) PRINTF_LIKE(1);
/* Fails if a solver had to be reset. */
void matter_close(Sim *sim);
/* The mass and the energy of one material, without its other forms. */
MatterTotals matter_totals_of(const Sim *sim, MaterialId material);

typedef struct {
    double atmospheres; /* absolute, from the weight on the piston */
    double pressure_times_volume;
    double gas_kept; /* of its volume, over the time given */
} BoyleResult;

/* A rubber piston with an iron load of this height rests on air. */
BoyleResult matter_boyle(int bore, int load_height, double gravity, double seconds);
/* The ratio of the forces on the two pistons of a lift, over the ratio of their bores. */
double matter_pascal(int narrow_bore, int wide_bore);
/* A rocket's impulse, over the integral of its pressure times the width of its nozzle. */
double matter_rocket(int nozzle_width);
/* The worst ratio of a melting front's depth to Stefan's, between two depths. */
double matter_stefan(double plate_temperature, double from_depth, double to_depth);
/* The flow of a film of honey down a slope, over Nusselt's for its thickness. */
double matter_nusselt(double degrees, double ambient);

typedef struct {
    double worst_energy_error; /* as a fraction of the heat that moved */
    double worst_mass_error;   /* of what the probes show, as a fraction of the mass at the start */
    double changed_fraction;   /* of the mass of `material` at the start, that changed phase */
} ClosedBoxResult;

/* Runs the contents of a box of walls, and follows the change of `material`. */
ClosedBoxResult matter_closed_box(const char *contents, MaterialId material, double seconds);

#endif
