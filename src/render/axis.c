/* Chooses and labels the ticks of an axis. */
#include "slosh/render/axis.h"

#include <math.h>
#include <stdio.h>

/* An end of the range that misses a tick by this fraction of a step, through rounding, is on it. */
static const double TOLERANCE = 1e-4;

double axis_round_up(double value)
{
    const double decade = pow(10, floor(log10(value))), mantissa = value / decade - TOLERANCE;
    return decade * (mantissa <= 1 ? 1 : mantissa <= 2 ? 2 : mantissa <= 5 ? 5 : 10);
}

AxisTicks axis_ticks_within(double lo, double hi, double min_step)
{
    const double step = axis_round_up(min_step), first = ceil(lo / step - TOLERANCE);
    return (AxisTicks){step, first, (int)(floor(hi / step + TOLERANCE) - first) + 1};
}

AxisTicks axis_ticks_around(double lo, double hi, int max_intervals)
{
    for (double step = axis_round_up((hi - lo) / max_intervals);;) {
        const double first = floor(lo / step + TOLERANCE);
        const int intervals = (int)fmax(ceil(hi / step - TOLERANCE) - first, 1);
        if (intervals <= max_intervals)
            return (AxisTicks){step, first, intervals + 1};
        step = axis_round_up(1.5 * step);
    }
}

AxisLabel axis_tick_label(AxisTicks ticks, int index)
{
    enum { MAX_DECIMALS = 4, MAX_WHOLE_DIGITS = 6 };          /* longer numbers get an exponent */
    const double value = axis_tick_value(ticks, index) + 0.0; /* makes -0 into 0 */
    const int decimals = (int)ceil(-log10(ticks.step) - TOLERANCE);
    AxisLabel label;
    if (value != 0 && decimals <= MAX_DECIMALS && fabs(value) < pow(10, MAX_WHOLE_DIGITS))
        (void)snprintf(label.text, sizeof label, "%.*f", decimals > 0 ? decimals : 0, value);
    else
        (void)snprintf(label.text, sizeof label, "%g", value);
    return label;
}
