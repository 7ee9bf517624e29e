/* The tunnel mode's graphs of the drag and lift coefficients: against time, and for a wing against
 * the angle of attack (its polar). A Vec2 of coefficients has the drag in x and the lift in y. */
#include "instruments.h"

#include "slosh/base/text.h"
#include "slosh/render/axis.h"

enum { DRAG_CURVE, LIFT_CURVE, CURVE_COUNT };

/* The inset's scale has one interval below zero and two above. */
static const float POLAR_INTERVAL = 1, MIN_INTERVAL = 0.1f;
static const float MAX_PEAK_INTERVALS = 2.2f; /* a higher recent peak gets a larger interval */
/* A wing's drag is so much less than its lift that the large graph magnifies it. */
enum { POLAR_DRAG_SCALE = 10 };

bool tunnel_has_graph(const void *state)
{
    const InstrumentSet instruments = ((const Tunnel *)state)->layout->instruments;
    return instruments == INSTRUMENTS_FORCE_HISTORY || instruments == INSTRUMENTS_POLAR;
}

static bool has_anything_to_plot(const Tunnel *tunnel)
{
    if (tunnel->layout->instruments != INSTRUMENTS_POLAR || tunnel_can_show_forces(tunnel))
        return true;
    const Polar polar = tunnel_polar(tunnel);
    for (int i = 0; i < POLAR_POINTS; i++)
        if (polar.points[i].sample_count > 0)
            return true;
    return false;
}

/* The inset goes upstream, where little happens: at the bottom, unless a car stands there. */
InsetCorner tunnel_graph_corner(const void *state)
{
    const Tunnel *tunnel = state;
    if (tunnel->params[TUNNEL_GAUGES] < SHOW_GRAPH || !has_anything_to_plot(tunnel))
        return INSET_NONE;
    return tunnel->layout->moving_wall == MOVING_WALL_ROAD ? INSET_TOP_LEFT : INSET_BOTTOM_LEFT;
}

static void add_points(Plot *plot, float x, Vec2 coefficients)
{
    plot_add_point(&plot->curves[DRAG_CURVE], x, coefficients.x);
    plot_add_point(&plot->curves[LIFT_CURVE], x, coefficients.y);
}

static void place_labels(Plot *plot, Vec2 coefficients)
{
    plot->curves[DRAG_CURVE].label_y = coefficients.x;
    plot->curves[LIFT_CURVE].label_y = coefficients.y;
}

/* The graph sweeps like an oscilloscope, since a scrolling graph would change every cell in every
 * frame. For the same reason the inset's scale changes in steps. */
static void describe_force_history(const Gauges *gauges, bool is_inset, Plot *plot)
{
    enum { GAP_TICKS = FORCE_HISTORY_TICKS / 16 }; /* left blank ahead of the newest sample */
    const int count =
        gauges->tick_count < FORCE_HISTORY_TICKS ? (int)gauges->tick_count : FORCE_HISTORY_TICKS;
    const int next = (int)(gauges->tick_count % FORCE_HISTORY_TICKS);
    plot->x = (PlotAxis){"time in this sweep, s", "s", 0,
                         (float)FORCE_HISTORY_TICKS / TUNNEL_TICKS_PER_SECOND};
    Vec2 mean = {0, 0};
    for (int i = 0; i < count; i++) {
        const bool is_in_gap = (i - next + FORCE_HISTORY_TICKS) % FORCE_HISTORY_TICKS < GAP_TICKS;
        add_points(plot, i * TUNNEL_TICK_SECONDS,
                   is_in_gap ? vec2(NAN, NAN) : gauges->force_history[i]);
        mean = vec2_mul_add(mean, gauges->force_history[i], 1.0f / count);
    }
    place_labels(plot, mean);
    const float interval =
        (float)axis_round_up(maxf(gauges->graph_peak / MAX_PEAK_INTERVALS, MIN_INTERVAL));
    plot->y.lo = -interval;
    plot->y.hi = 2 * interval;
    if (!is_inset)
        plot_fit_vertical_axis(plot);
}

/* The curves gain a point for each whole degree that the user holds the wing at. A vertical line
 * marks the present angle and lift, but only while the forces are calibrated. */
static void describe_polar(const Tunnel *tunnel, bool is_inset, Plot *plot)
{
    const Polar polar = tunnel_polar(tunnel);
    const float drag_scale = is_inset ? 1 : POLAR_DRAG_SCALE;
    plot->x = (PlotAxis){"angle of attack, degrees", "deg", POLAR_MIN_ANGLE, POLAR_MAX_ANGLE};
    plot->y.lo = -POLAR_INTERVAL;
    plot->y.hi = 2 * POLAR_INTERVAL;
    plot->marks_points = true;
    plot->has_cursor = tunnel_can_show_forces(tunnel);
    plot->cursor = vec2(tunnel_model_pitch(tunnel), tunnel->gauges.force_coefficients.y);
    place_labels(plot, vec2(0, plot->has_cursor ? plot->cursor.y : POLAR_INTERVAL));
    for (int i = 0; i < POLAR_POINTS; i++) {
        const Vec2 measured = polar.points[i].force_coefficients,
                   shown = {drag_scale * measured.x, measured.y};
        if (polar.points[i].sample_count == 0)
            continue;
        add_points(plot, i + POLAR_MIN_ANGLE, shown);
        place_labels(plot, shown);
    }
    if (!is_inset)
        text_append(plot->curves[DRAG_CURVE].label, sizeof plot->curves->label, " x %d",
                    POLAR_DRAG_SCALE);
    if (plot->curves[LIFT_CURVE].point_count < 2)
        plot->hint = "Up and Down pitch the wing; each angle adds a point";
}

void tunnel_describe_graph(const void *state, bool is_inset, Plot *plot)
{
    const Tunnel *tunnel = state;
    plot->y = (PlotAxis){"drag and lift coefficients"};
    plot->curves[DRAG_CURVE] = (PlotCurve){"drag", .color = TUNNEL_DRAG_COLOR};
    plot->curves[LIFT_CURVE] = (PlotCurve){"lift", .color = TUNNEL_LIFT_COLOR};
    plot->curve_count = CURVE_COUNT;
    if (tunnel->layout->instruments == INSTRUMENTS_POLAR)
        describe_polar(tunnel, is_inset, plot);
    else
        describe_force_history(&tunnel->gauges, is_inset, plot);
}
