/* A Param describes a number that the user may set. The one description serves the command line,
 * the config file, the parameter panel and --list. */
#ifndef SLOSH_BASE_PARAM_H
#define SLOSH_BASE_PARAM_H

#include "slosh/base/error.h"
#include "slosh/base/geometry.h"

#include <stdint.h>

typedef enum {
    PARAM_LINEAR,      /* a step in the panel adds `step` */
    PARAM_LOGARITHMIC, /* a step multiplies by `step`; min must be above zero */
    PARAM_INTEGER,     /* a step adds `step`, and only whole numbers are allowed */
} ParamKind;

typedef struct {
    const char *name;
    const char *unit; /* "" for a pure number */
    const char *help; /* lower case, no full stop, at most 60 columns */
    double default_value, min, max, step;
    ParamKind kind;
    bool restarts_scene; /* a change restarts the scene, whose start depends on it */
    int min_digits;      /* optional: the value is padded with leading zeros to this many digits */
    /* Optional, for a PARAM_INTEGER whose min is 0: a word for each value, used in its place. */
    const char *const *value_names;
} Param;

extern const char *const PARAM_NO_YES[2]; /* value_names for a switch */

/* Parses a finite decimal number within the parameter's range. A decimal comma is accepted unless
 * it could also be a thousands separator. A parameter with value_names takes one of those. */
bool param_parse(const Param *param, const char *text, double *value, Error *error);
/* Parses "WxH". `name` is what an error message calls the value. */
bool param_parse_size(const char *name, const char *text, Size min, Size max, Size *size,
                      Error *error);
bool param_parse_seed(const char *text, uint64_t *seed, Error *error);
/* Returns the value `steps` steps away, clamped to the range and rounded so that it prints
 * short. */
double param_step(const Param *param, double value, int steps);
/* These convert between a value and its position in the range, from 0 to 1. */
double param_to_fraction(const Param *param, double value);
double param_from_fraction(const Param *param, double fraction);

#endif
