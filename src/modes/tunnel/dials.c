/* The instruments on the picture: arrows of force, a line of readings, and a graph. */
#include "state.h"

#include <stdarg.h>
#include <stdio.h>

enum {
    DRAG_COLOR = 0xff5f87,
    LIFT_COLOR = 0x00d75f,
    LABEL_COLOR = 0x9e9e9e,
    AXIS_COLOR = 0x6c6c6c
};
enum { STALL_COLOR = 0xffaf00 };
enum { SHOW_READINGS = 1, SHOW_GRAPH = 2 }; /* values of the parameter */

static const float STALLED = 0.12f;                        /* the separation at which it says so */
static const float POLAR_LEAST = -0.6f, POLAR_MOST = 2.4f; /* coefficients */

static Paint ink(const Picture *picture, uint32_t color)
{
    return paint_hex(picture->sparse ? TUNNEL_MODEL_COLOR : color);
}

static void draw_arrow(Picture *picture, const FluidBody *body, Vec2 along, Paint paint)
{
    const float length = vec2_length(along), head = 0.8f * picture->cell.y;
    if (length < head)
        return;
    const Vec2 stride = vec2_scale(along, picture->point.y / length);
    const float reach = vec2_length(box_size(body->bounds));
    Vec2 from = body->centre;
    while (vec2_distance(from, body->centre) < reach &&
           body->distance(body->shape, fluid_body_frame(body, from)) < 0)
        from = vec2_add(from, stride);
    const Vec2 tip = vec2_add(from, along), back = vec2_scale(along, -head / length);
    picture_line(picture, from, tip, paint);
    for (int side = -1; side <= 1 && tunnel_lines_are_fine(picture); side += 2)
        picture_line(picture, tip, vec2_add(tip, vec2_rotate(back, 0.6f * side)), paint);
}

void dials_draw_arrows(const Tunnel *tunnel, Picture *picture)
{
    const Fluid *fluid = &tunnel->domain.fluid;
    if (tunnel->params[TUNNEL_GAUGES] < SHOW_READINGS)
        return;
    const float per_unit = minf(0.6f * tunnel->model.size, 0.14f * box_size(tunnel->stage).y);
    const Vec2 arrow =
        vec2_limit(vec2_scale(tunnel->gauges.force, per_unit), 0.3f * box_size(tunnel->stage).y);
    draw_arrow(picture, &fluid->body, vec2(arrow.x, 0), ink(picture, DRAG_COLOR));
    draw_arrow(picture, &fluid->body, vec2(0, arrow.y), ink(picture, LIFT_COLOR));
}

/* `at` is the lower left corner of the first cell, and moves on past the text. */
PRINTF_LIKE(4)
static void print(Picture *picture, Vec2 *at, uint32_t color, const char *format, ...)
{
    char text[32];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (const char *c = text; *c; c++, at->x += picture->cell.x) {
        const Box cell = {*at, vec2_add(*at, picture->cell)};
        picture_clear(picture, cell);
        picture_letter(picture, box_point(cell, vec2(0.5f, 0.5f)), (unsigned char)*c,
                       ink(picture, color));
    }
}

static void draw_readings(const Tunnel *tunnel, Picture *picture)
{
    const Gauges *gauges = &tunnel->gauges;
    const bool wing = tunnel->model.kind == MODEL_WING;
    Vec2 at = {picture->shown.lo.x, picture->shown.hi.y - picture->cell.y};
    print(picture, &at, LABEL_COLOR, " Re %.0f ", tunnel->params[TUNNEL_RE]);
    if (tunnel_is_cavity(tunnel))
        return;
    print(picture, &at, DRAG_COLOR, " drag %5.2f ", gauges->force.x);
    print(picture, &at, LIFT_COLOR, " lift %5.2f ", gauges->force.y);
    if (model_pitches(&tunnel->model))
        print(picture, &at, LABEL_COLOR, " angle %ld ", lroundf(model_pitch(tunnel)));
    if (wing && gauges->separation > STALLED)
        print(picture, &at, STALL_COLOR, " STALL ");
    if (!wing && gauges->frequency > 0)
        print(picture, &at, LABEL_COLOR, " Strouhal %.2f ", gauges->frequency * tunnel->model.size);
}

typedef struct {
    Picture *picture;
    Box box;
    float least, most;
} Graph;

static Vec2 graph_point(const Graph *graph, float across, float value)
{
    const float up = saturate((value - graph->least) / (graph->most - graph->least));
    return box_point(graph->box, vec2(across, up));
}

static void graph_join(const Graph *graph, float from, Vec2 before, float to, Vec2 after)
{
    picture_line(graph->picture, graph_point(graph, from, before.x),
                 graph_point(graph, to, after.x), paint_hex(DRAG_COLOR));
    picture_line(graph->picture, graph_point(graph, from, before.y),
                 graph_point(graph, to, after.y), paint_hex(LIFT_COLOR));
}

static void graph_zero_line(const Graph *graph)
{
    const int dots = (int)(box_size(graph->box).x / graph->picture->cell.x);
    for (int i = 0; i <= dots; i++)
        picture_dot(graph->picture, graph_point(graph, (float)i / dots, 0), 0,
                    paint_hex(AXIS_COLOR));
}

/* It sweeps like an oscilloscope, since a scrolling graph would change every cell at every frame.
 * For the same reason its scale moves in whole powers of two. */
static void draw_trace(const Gauges *gauges, Picture *picture, Box box)
{
    enum { GAP = GAUGES_HISTORY / 16 };
    const float most = 1.25f * exp2f(ceilf(log2f(maxf(gauges->range / 1.2f, 0.25f))));
    const Graph graph = {picture, box, -most / 2, most};
    graph_zero_line(&graph);
    for (long long tick = gauges->ticks - GAUGES_HISTORY + GAP; tick < gauges->ticks; tick++) {
        const int i = (int)(tick % GAUGES_HISTORY);
        if (i > 0)
            graph_join(&graph, (i - 1.0f) / GAUGES_HISTORY, gauges->history[i - 1],
                       (float)i / GAUGES_HISTORY, gauges->history[i]);
    }
}

static float polar_across(float degrees)
{
    return saturate((degrees - POLAR_FIRST) / (POLAR_LAST - POLAR_FIRST));
}

/* The curve grows as the user tries each angle. */
static void draw_polar(const Tunnel *tunnel, Picture *picture, Box box)
{
    const Graph graph = {picture, box, POLAR_LEAST, POLAR_MOST};
    const PolarPoint *polar = tunnel->gauges.polar;
    const float now = polar_across(model_pitch(tunnel));
    graph_zero_line(&graph);
    picture_line(picture, graph_point(&graph, now, 0),
                 graph_point(&graph, now, tunnel->gauges.force.y), paint_hex(AXIS_COLOR));
    for (int i = 0, last = -1; i < POLAR_POINTS; i++) {
        if (polar[i].ticks == 0)
            continue;
        last = last < 0 ? i : last;
        graph_join(&graph, polar_across(last + POLAR_FIRST), polar[last].force,
                   polar_across(i + POLAR_FIRST), polar[i].force);
        last = i;
    }
}

/* In a corner upstream, where little happens: at the bottom, unless the model stands there. */
static void draw_graph(const Tunnel *tunnel, Picture *picture)
{
    enum { LEAST_COLS = 60, LEAST_ROWS = 18 };
    const Size window = picture->window.cells;
    if (window.w < LEAST_COLS || window.h < LEAST_ROWS || !tunnel_lines_are_fine(picture) ||
        picture->sparse)
        return;
    const bool wing = tunnel->model.kind == MODEL_WING;
    const Vec2 cell = picture->cell;
    const Vec2 size = {min_int(window.w / 4, 36) * cell.x, min_int(window.h / 6 + 2, 9) * cell.y};
    Vec2 corner = picture->shown.lo;
    if (tunnel->layout->on_road)
        corner.y = picture->shown.hi.y - cell.y - size.y;
    const Box plate = {corner, vec2_add(corner, size)};
    const Box box = {vec2_add(corner, vec2(cell.x, 1.1f * cell.y)),
                     vec2_sub(plate.hi, vec2(cell.x, 0.3f * cell.y))};
    picture_clear(picture, plate);
    if (wing) {
        draw_polar(tunnel, picture, box);
        print(picture, &corner, AXIS_COLOR, " by angle, %d to %d", POLAR_FIRST, POLAR_LAST);
    } else {
        draw_trace(&tunnel->gauges, picture, box);
        print(picture, &corner, AXIS_COLOR, " last %d seconds", GAUGES_HISTORY / TUNNEL_TICK_RATE);
    }
}

void dials_draw(const Tunnel *tunnel, Picture *picture)
{
    if (tunnel->params[TUNNEL_GAUGES] >= SHOW_GRAPH && !tunnel_is_cavity(tunnel))
        draw_graph(tunnel, picture);
    if (tunnel->params[TUNNEL_GAUGES] >= SHOW_READINGS)
        draw_readings(tunnel, picture);
}
