/* Updates the tunnel mode's instrument readings once in each tick: the smoothed force coefficients
 * (drag in x, lift in y), their history, and the frequency of vortex shedding.
 *
 * The model is the object under test. separated_fraction is the part of a wing's suction side on
 * which the flow is reversed. graph_peak is the value that the top of the history graph must reach.
 */
#include "state.h"

/* The time constants of the low-pass filters. */
static const float FORCE_FILTER_SECONDS = 0.06f, SEPARATION_FILTER_SECONDS = 0.7f,
                   PEAK_DECAY_SECONDS = 4;
/* The lift's frequency is measured from the times at which it rises through its mean. So that
 * ripples do not count, it must first have dipped below the mean by this fraction of its deepest
 * dip, and by at least MIN_HYSTERESIS. */
static const float HYSTERESIS_FRACTION = 0.3f, MIN_HYSTERESIS = 0.01f;

/* The history graph reaches this many times as far above zero as below it. */
static const float GRAPH_TOP_TO_BOTTOM_RATIO = 2;

static float filter_weight(float time_constant)
{
    return 1 - expf(-TUNNEL_TICK_SECONDS / time_constant);
}

/* Returns cycles per second, or 0 if the history holds under two upward crossings of the mean. */
static float measure_lift_frequency(const Gauges *gauges)
{
    const int count =
        gauges->tick_count < FORCE_HISTORY_TICKS ? (int)gauges->tick_count : FORCE_HISTORY_TICKS;
    float mean = 0, lowest = INFINITY;
    for (int i = 0; i < count; i++) {
        mean += gauges->force_history[i].y / count;
        lowest = minf(lowest, gauges->force_history[i].y);
    }
    const float rearm_level = mean - maxf(HYSTERESIS_FRACTION * (mean - lowest), MIN_HYSTERESIS);
    float first_tick = 0, last_tick = 0, previous = 0;
    int crossings = 0;
    bool armed = false;
    for (int i = 0; i < count; i++) {
        const float lift =
            gauges->force_history[(gauges->tick_count - count + i) % FORCE_HISTORY_TICKS].y;
        if (armed && lift >= mean) {
            last_tick = i - (lift - mean) / (lift - previous);
            first_tick = crossings++ == 0 ? last_tick : first_tick;
        }
        armed = lift < rearm_level || (armed && lift < mean);
        previous = lift;
    }
    return crossings > 1 ? (crossings - 1) / ((last_tick - first_tick) * TUNNEL_TICK_SECONDS) : 0;
}

void tunnel_update_gauges(Gauges *gauges, const Tunnel *tunnel)
{
    const Vec2 coefficients = tunnel_force_coefficients(tunnel);
    gauges->force_coefficients =
        vec2_lerp(gauges->force_coefficients, coefficients, filter_weight(FORCE_FILTER_SECONDS));
    if (tunnel->layout->instruments == INSTRUMENTS_DUCT)
        gauges->pressure_drop = lerp(gauges->pressure_drop, tunnel_pressure_drop(tunnel),
                                     filter_weight(FORCE_FILTER_SECONDS));
    gauges->separated_fraction = lerp(gauges->separated_fraction, tunnel_separated_fraction(tunnel),
                                      filter_weight(SEPARATION_FILTER_SECONDS));
    gauges->force_history[gauges->tick_count++ % FORCE_HISTORY_TICKS] = coefficients;
    gauges->lift_frequency = measure_lift_frequency(gauges);
    const Vec2 smoothed = gauges->force_coefficients;
    const float needed_top = maxf(maxf(smoothed.x, smoothed.y),
                                  -GRAPH_TOP_TO_BOTTOM_RATIO * minf(smoothed.x, smoothed.y));
    gauges->graph_peak =
        maxf(gauges->graph_peak * (1 - filter_weight(PEAK_DECAY_SECONDS)), needed_top);
    if (tunnel->layout->instruments == INSTRUMENTS_POLAR)
        tunnel_update_polar(gauges, tunnel, coefficients);
}
