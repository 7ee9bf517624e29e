/* Runs a mode as the program does, for tests, validation and benchmarks. These functions abort
 * on any error, such as an unknown name. */
#ifndef SLOSH_TESTS_SUPPORT_HARNESS_H
#define SLOSH_TESTS_SUPPORT_HARNESS_H

#include "slosh/sim/sim.h"

/* Opens a Sim from "MODE [SCENE] [NAME=VALUE]...", such as "tunnel cavity re=1000 grid=128x128".
 * A NAME is one of the mode's parameters, or grid, view, size (the window; default 80x24), seed
 * (default 1) or auto (the autopilot; default 0). */
Sim *harness_open(const char *format, ...) PRINTF_LIKE(1);
/* Like harness_open, with `text` as the user's drawing. */
Sim *harness_open_artwork(const char *text, const char *format, ...) PRINTF_LIKE(2);
/* Opens a saved scene from its file's contents, with the autopilot off. */
Sim *harness_open_saved(const char *bytes, int cols, int rows);
/* Returns the text of the saved scene, which the caller frees. */
char *harness_save(const Sim *sim);
void harness_close(Sim *sim);

/* Returns a window whose character cells are twice as high as they are wide. */
Window harness_window(int cols, int rows);
void harness_run(Sim *sim, double seconds);
void harness_resize(Sim *sim, int cols, int rows);
void harness_set(Sim *sim, const char *param, double value);
double harness_probe(const Sim *sim, const char *name);

/* Presses the pointer with the named tool. x and y run from 0 to 1 across the world. */
void harness_press(Sim *sim, const char *tool, float x, float y);
/* Moves the pressed pointer to (x, y) in a straight line, while the simulation runs. */
void harness_drag(Sim *sim, float x, float y, double seconds);

typedef struct {
    double x, y, value;
} FieldSample;

typedef struct {
    FieldSample *items; /* the caller frees it */
    int count;
} FieldSamples;

FieldSamples harness_field(const Sim *sim, const char *name);

/* Returns a hash of all probes and fields. Aborts if any value is not finite. */
uint64_t harness_digest(const Sim *sim);

/* Returns the seconds of processor time that this process has used. */
double harness_cpu_seconds(void);

/* Prints one row of `make validate`, and returns whether `measured` lies between lo and hi. */
bool harness_report(const char *check, double measured, double reference, double lo, double hi);
/* Keeps whichever value is further from 1. */
void harness_keep_worst(double *worst, double ratio);

#endif
