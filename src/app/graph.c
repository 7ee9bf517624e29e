/* Records the probe that is graphed, and describes the graph as a Plot. Only that probe is read,
 * and only while the graph is open, since some probes take as long as a tick. */
#include "slosh/app/graph.h"

#include "slosh/base/text.h"

enum { CURVE_COLOR = 0x0087ff }; /* can be read on black and on white */
enum { BUCKET_COUNT = PLOT_MAX_POINTS / 2 - 1 };
static const int SPAN_SECONDS[GRAPH_SPAN_COUNT] = {10, 60, 240, 2};

bool graph_scene_has_own(const Sim *sim)
{
    return sim->mode->scene_graph.exists && sim->mode->scene_graph.exists(sim->state);
}

int graph_quantity(const Session *session)
{
    const Sim *sim = session_const_sim(session);
    const int chosen = session->graphs[session->mode_index].quantity;
    if (chosen != GRAPH_OF_SCENE || graph_scene_has_own(sim))
        return chosen;
    /* The kinetic energy is a good first graph, because every touch changes it. */
    return max_int(table_find(TABLE(sim->mode->probes, sim->mode->probe_count), "kinetic"), 0);
}

int graph_span_seconds(const Session *session)
{
    return SPAN_SECONDS[session->graphs[session->mode_index].span];
}

void graph_record(Session *session)
{
    if (session->graphs[session->mode_index].size == GRAPH_CLOSED ||
        graph_quantity(session) == GRAPH_OF_SCENE)
        return;
    const Sim *sim = session_const_sim(session);
    const int index = graph_quantity(session);
    ProbeTrace *trace = &session->probe_trace;
    /* Undo goes back to a tick that the trace has, and the trace then goes on from there. */
    const bool continues = trace->probe == &sim->mode->probes[index] &&
                           trace->document_id == sim->document->id &&
                           sim->ticks >= trace->first_tick && sim->ticks <= trace->end_tick;
    trace->probe = &sim->mode->probes[index];
    trace->document_id = sim->document->id;
    trace->end_tick = sim->ticks + 1;
    if (!continues)
        trace->first_tick = sim->ticks;
    else if (trace->end_tick - trace->first_tick > PROBE_TRACE_TICKS)
        trace->first_tick++;
    trace->values[sim->ticks % PROBE_TRACE_TICKS] =
        (float)mode_read_probe(sim->mode, sim->state, index);
}

static float value_at(const ProbeTrace *trace, long long tick)
{
    return trace->values[tick % PROBE_TRACE_TICKS];
}

/* Adds the lowest and the highest value from `first` to before `end`, in their order, so that a
 * long span loses no peak. */
static void add_extremes(PlotCurve *curve, const ProbeTrace *trace, long long first, long long end,
                         double tick_seconds)
{
    long long lowest = first, highest = first;
    for (long long tick = first; tick < end; tick++) {
        lowest = value_at(trace, tick) < value_at(trace, lowest) ? tick : lowest;
        highest = value_at(trace, tick) > value_at(trace, highest) ? tick : highest;
    }
    for (long long tick = first; tick < end; tick++)
        if (tick == lowest || tick == highest)
            plot_add_point(curve, (float)((double)tick * tick_seconds), value_at(trace, tick));
}

/* The time axis moves on by half its length when the curve reaches its end. A graph that scrolled
 * would change every cell in every frame. */
static void describe_trace(const Session *session, const Probe *probe, Plot *plot)
{
    const ProbeTrace *trace = &session->probe_trace;
    const double tick_seconds = session_const_sim(session)->mode->tick_seconds,
                 span = graph_span_seconds(session), now = sim_time(session_const_sim(session));
    const double start = fmax(span / 2 * (ceil(2 * now / span) - 2),
                              floor((double)trace->first_tick * tick_seconds));
    plot->x = (PlotAxis){"time, s", .lo = (float)start, .hi = (float)(start + span)};
    text_append(plot->y.title, sizeof plot->y.title, "%s: %s", probe->name, probe->help);
    PlotCurve *curve = &plot->curves[plot->curve_count++];
    curve->color = CURVE_COLOR;
    const long long bucket_ticks = (long long)ceil(span / tick_seconds / BUCKET_COUNT);
    long long tick = llround(fmax(start / tick_seconds, (double)trace->first_tick));
    for (; trace->probe == probe && tick < trace->end_tick; tick += bucket_ticks)
        add_extremes(curve, trace, tick,
                     tick + bucket_ticks < trace->end_tick ? tick + bucket_ticks : trace->end_tick,
                     tick_seconds);
    if (curve->point_count > 0) {
        const float newest = value_at(trace, trace->end_tick - 1);
        curve->label_y = isfinite(newest) ? newest : 0;
        text_append(curve->label, sizeof curve->label, "%.4g", newest + 0.0); /* makes -0 into 0 */
    }
    if (curve->point_count < 2 && session->paused)
        plot->hint = "press Space to run";
    plot_fit_vertical_axis(plot);
}

void graph_describe(const Session *session, Plot *plot)
{
    const Sim *sim = session_const_sim(session);
    const int quantity = graph_quantity(session);
    if (quantity == GRAPH_OF_SCENE)
        sim->mode->scene_graph.describe(sim->state, /* is_inset */ false, plot);
    else
        describe_trace(session, &sim->mode->probes[quantity], plot);
}
