/* Parses and steps the values of parameters, which are numbers that the user may set. The program
 * never sets LC_NUMERIC, so strtod always expects a decimal point. */
#include "slosh/base/param.h"

#include "slosh/base/table.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

/* Returns whether the comma could be a thousands separator. "1,000" is one to a German and a
 * thousand to an American, but "0,125" and "1,5" are clear. */
static bool could_be_thousands(const char *text, const char *comma)
{
    const char *first = text + strspn(text, "+-");
    return first < comma && comma - first <= 3 && *first != '0' && strspn(comma + 1, DIGITS) == 3;
}

static bool read_decimal(const char *text, double *value)
{
    char copy[64], *end;
    const size_t length = strlen(text);
    if (length == 0 || length >= sizeof copy || strspn(text, DIGITS "+-.,eE") != length)
        return false;
    memcpy(copy, text, length + 1);
    char *comma = strchr(copy, ',');
    if (comma)
        *comma = '.';
    *value = strtod(copy, &end) + 0.0; /* adding zero turns -0 into 0 */
    return *end == '\0' && isfinite(*value);
}

const char *const PARAM_NO_YES[2] = {"no", "yes"};

static bool parse_value_name(const Param *param, const char *text, double *value, Error *error)
{
    int row;
    if (!table_lookup(TABLE(param->value_names, (int)param->max + 1), text, param->name, "value",
                      &row, error))
        return false;
    *value = row;
    return true;
}

bool param_parse(const Param *param, const char *text, double *value, Error *error)
{
    if (param->value_names)
        return parse_value_name(param, text, value, error);
    const bool is_integer = param->kind == PARAM_INTEGER;
    const char *comma = strchr(text, ',');
    double number;
    if (comma && could_be_thousands(text, comma))
        return error_bad_input(error,
                               "the comma in %s '%.60s' is ambiguous; drop it or write a point",
                               param->name, text);
    if (!read_decimal(text, &number) || number < param->min || number > param->max ||
        (is_integer && number != floor(number)))
        return error_bad_input(error, "%s must be a %snumber from %.10g to %.10g, not '%.60s'",
                               param->name, is_integer ? "whole " : "", param->min, param->max,
                               text);
    *value = number;
    return true;
}

static bool read_size(const char *text, Size *size)
{
    const size_t width_digits = strspn(text, DIGITS), max_digits = 6;
    if (width_digits == 0 || width_digits > max_digits ||
        (text[width_digits] != 'x' && text[width_digits] != 'X'))
        return false;
    const char *height = text + width_digits + 1;
    if (strlen(height) > max_digits || height[strspn(height, DIGITS)])
        return false;
    *size = (Size){(int)strtol(text, NULL, 10), (int)strtol(height, NULL, 10)};
    return true;
}

bool param_parse_size(const char *name, const char *text, Size min, Size max, Size *size,
                      Error *error)
{
    return (read_size(text, size) && size->w >= min.w && size->w <= max.w && size->h >= min.h &&
            size->h <= max.h) ||
           error_bad_input(error, "%s must be WxH from %dx%d to %dx%d, not '%.60s'", name, min.w,
                           min.h, max.w, max.h, text);
}

bool param_parse_seed(const char *text, uint64_t *seed, Error *error)
{
    errno = 0;
    *seed = strtoull(text, NULL, 10);
    return (*text && !text[strspn(text, DIGITS)] && errno == 0) ||
           error_bad_input(error, "seed must be a whole number from 0 to %llu, not '%.60s'",
                           (unsigned long long)UINT64_MAX, text);
}

/* Rounds to three significant digits if the scale is logarithmic, and else to a multiple of the
 * step. Printing and parsing the value gives the double nearest to the short decimal. */
static double round_and_clamp(const Param *param, double value)
{
    char digits[32];
    if (param->kind == PARAM_LOGARITHMIC)
        (void)snprintf(digits, sizeof digits, "%.3g", value);
    else
        (void)snprintf(digits, sizeof digits, "%.9g", round(value / param->step) * param->step);
    return fmin(fmax(strtod(digits, NULL) + 0.0, param->min), param->max);
}

/* Moves a value by `steps` steps, which may be negative. A logarithmic parameter's step is a
 * factor. */
double param_step(const Param *param, double value, int steps)
{
    return round_and_clamp(param, param->kind == PARAM_LOGARITHMIC ? value * pow(param->step, steps)
                                                                   : value + param->step * steps);
}

/* Returns the value's position in the parameter's range, from 0 to 1. */
double param_to_fraction(const Param *param, double value)
{
    if (param->kind == PARAM_LOGARITHMIC)
        return log(value / param->min) / log(param->max / param->min);
    return (value - param->min) / (param->max - param->min);
}

double param_from_fraction(const Param *param, double fraction)
{
    return round_and_clamp(param, param->kind == PARAM_LOGARITHMIC
                                      ? param->min * pow(param->max / param->min, fraction)
                                      : param->min + (param->max - param->min) * fraction);
}
