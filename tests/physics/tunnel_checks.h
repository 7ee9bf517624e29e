/* The tunnel's published experiments, on any grid: tests run them coarse, validation fine. */
#ifndef SLOSH_TESTS_TUNNEL_CHECKS_H
#define SLOSH_TESTS_TUNNEL_CHECKS_H

#include "support/rig.h"

typedef struct {
    double u_min, v_max, v_min; /* along the two centre lines */
} Extremes;

typedef struct {
    double ghia_error; /* the largest, on either centre line, in lid speeds */
    Extremes measured, published;
} CavityResult;

/* `re` is 100 or 1000, for which there are tables. */
CavityResult tunnel_check_cavity(int re, int cells, double seconds);

typedef struct {
    double strouhal, mean_drag, peak_drag, mean_lift, peak_lift, separation;
} Shedding;

/* Runs on for a while, and watches the probes. */
Shedding tunnel_watch(Sim *sim, double diameter, double seconds);

typedef struct {
    double strouhal_lo, strouhal_hi, peak_drag, peak_lift;
} ChannelTable;

/* Schaefer and Turek's case 2D-2. */
ChannelTable tunnel_channel_table(void);

#endif
