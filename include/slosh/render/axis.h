/* Round numbers for the ticks of a graph's axis or of a colour bar. */
#ifndef SLOSH_RENDER_AXIS_H
#define SLOSH_RENDER_AXIS_H

/* Tick i, from 0 to `count` - 1, has the value (first + i) * step. */
typedef struct {
    double step; /* 1, 2 or 5 times a power of ten */
    double first;
    int count;
} AxisTicks;

typedef struct {
    char text[24];
} AxisLabel;

/* Returns the smallest of ..., 0.5, 1, 2, 5, 10, ... that is at least `value`, which is positive.
 */
double axis_round_up(double value);
/* Returns the closest ticks within lo..hi that are at least `min_step` apart. */
AxisTicks axis_ticks_within(double lo, double hi, double min_step);
/* Returns the closest ticks that enclose lo..hi with at most `max_intervals`, which must be 2 or
 * more. `hi` must be above `lo`. */
AxisTicks axis_ticks_around(double lo, double hi, int max_intervals);

static inline double axis_tick_value(AxisTicks ticks, int index)
{
    return (ticks.first + index) * ticks.step;
}

/* Writes a tick's value with as few digits as tell it from the others. */
AxisLabel axis_tick_label(AxisTicks ticks, int index);

#endif
