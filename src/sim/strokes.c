#include "strokes.h"

/* Of the world's height. A solver may go on beyond what is shown. */
static const float OVERREACH = 0.5f;
enum { MOST_SWEEPS = 400 }; /* that fill a box */

static float nib_share(const Tool *tool)
{
    return tool->nib > 0 ? tool->nib : 1;
}

Stylus stylus_make(const Mode *mode, void *state, int tool, float radius)
{
    const float nib = radius * nib_share(&mode->tools[tool]);
    return (Stylus){
        mode,
        state,
        {.down = true, .began = true, .tool = tool, .radius = radius, .nib = {nib, nib}}};
}

static void take_nib(Stylus *stylus, Vec2 nib)
{
    stylus->hand.nib = nib;
    stylus->hand.radius = nib.y / nib_share(&stylus->mode->tools[stylus->hand.tool]);
}

static void touch(Stylus *stylus, Vec2 from, Vec2 to)
{
    const Tool *tool = &stylus->mode->tools[stylus->hand.tool];
    stylus->hand.from = from;
    stylus->hand.at = to;
    if (tool->stroke)
        tool->stroke(stylus->state, &stylus->hand);
    stylus->hand.began = false;
}

/* The point that lies so far past an edge of the world, level with `at`. */
static Vec2 past_edge(Box world, int edge, Vec2 at, float far)
{
    return edge == REACH_LEFT    ? vec2(world.lo.x - far, at.y)
           : edge == REACH_RIGHT ? vec2(world.hi.x + far, at.y)
           : edge == REACH_FLOOR ? vec2(at.x, world.lo.y - far)
                                 : vec2(at.x, world.hi.y + far);
}

static void seal(Stylus *stylus, SketchPoint from, SketchPoint to)
{
    const Box world = mode_world(stylus->mode, stylus->state);
    for (int edge = REACH_LEFT; edge <= REACH_TOP; edge *= 2) {
        if (to.reach & edge)
            touch(stylus, to.at, past_edge(world, edge, to.at, OVERREACH * box_size(world).y));
        if (from.reach & to.reach & edge && box_contains(world, from.at) &&
            box_contains(world, to.at))
            touch(stylus, past_edge(world, edge, from.at, 0), past_edge(world, edge, to.at, 0));
    }
}

void stylus_line(Stylus *stylus, SketchPoint from, SketchPoint to)
{
    touch(stylus, from.at, to.at);
    seal(stylus, from, to);
}

/* A disc is as oval as the nib, which is round unless the stage has been stretched. */
static Vec2 disc_axes(Vec2 centre, Vec2 rim, float stretch)
{
    const float radius = vec2_length(vec2((rim.x - centre.x) / stretch, rim.y - centre.y));
    return vec2(radius * stretch, radius);
}

static int ring(Vec2 centre, Vec2 axes, Vec2 points[SIM_OUTLINE_POINTS])
{
    for (int i = 0; i < SIM_OUTLINE_POINTS; i++) {
        const Vec2 way = vec2_polar(1, 2 * PI_F * i / (SIM_OUTLINE_POINTS - 1));
        points[i] = vec2(centre.x + way.x * axes.x, centre.y + way.y * axes.y);
    }
    return SIM_OUTLINE_POINTS;
}

static void draw_disc(Stylus *stylus, Vec2 centre, Vec2 rim, bool filled)
{
    const Vec2 nib = stylus->hand.nib, axes = disc_axes(centre, rim, nib.x / nib.y);
    if (filled) {
        take_nib(stylus, axes.y > nib.y ? axes : nib);
        touch(stylus, centre, centre);
        return;
    }
    Vec2 points[SIM_OUTLINE_POINTS];
    const int count = ring(centre, axes, points);
    for (int i = 1; i < count; i++)
        touch(stylus, points[i - 1], points[i]);
}

/* The corner that lies over or under one point, and level with another. */
static SketchPoint corner(SketchPoint across, SketchPoint up)
{
    return (SketchPoint){{across.at.x, up.at.y},
                         (uint8_t)((across.reach & (REACH_LEFT | REACH_RIGHT)) |
                                   (up.reach & (REACH_FLOOR | REACH_TOP)))};
}

static void draw_box(Stylus *stylus, SketchPoint first, SketchPoint last, bool filled)
{
    const SketchPoint corners[] = {first, corner(last, first), last, corner(first, last), first};
    for (int i = 1; i < COUNT(corners); i++)
        stylus_line(stylus, corners[i - 1], corners[i]);
    const float height = fabsf(last.at.y - first.at.y);
    const int sweeps = filled ? (int)minf(ceilf(height / stylus->hand.nib.y), MOST_SWEEPS) : 0;
    for (int i = 1; i < sweeps; i++) {
        const SketchPoint level = {vec2_lerp(first.at, last.at, (float)i / sweeps)};
        stylus_line(stylus, corner(first, level), corner(last, level));
        seal(stylus, level, corner(first, level));
    }
}

void stylus_shape(Stylus *stylus, StrokeShape shape, SketchPoint first, SketchPoint last)
{
    const Fills fills = stylus->mode->tools[stylus->hand.tool].fills;
    if (shape == SHAPE_DISC) {
        draw_disc(stylus, first.at, last.at, fills != FILLS_NEITHER);
    } else if (shape == SHAPE_BOX) {
        draw_box(stylus, first, last, fills == FILLS_BOTH);
    } else {
        stylus_line(stylus, first, first);
        stylus_line(stylus, first, last);
    }
}

void stylus_lift(const Stylus *stylus)
{
    const Tool *tool = &stylus->mode->tools[stylus->hand.tool];
    if (tool->finish)
        tool->finish(stylus->state);
}

int strokes_outline(StrokeShape shape, Vec2 first, Vec2 last, Vec2 points[SIM_OUTLINE_POINTS])
{
    if (shape == SHAPE_DISC)
        return ring(first, disc_axes(first, last, 1), points);
    const Vec2 corners[] = {first, {last.x, first.y}, last, {first.x, last.y}, first};
    const int count = shape == SHAPE_BOX ? COUNT(corners) : 2;
    for (int i = 0; i < count; i++)
        points[i] = corners[shape == SHAPE_BOX ? i : 2 * i];
    return count;
}

void strokes_catch_up(const Mode *mode, void *state)
{
    if (mode->redrawn)
        mode->redrawn(state);
}

static void replay(const Mode *mode, void *state, const Sketch *sketch, const Stroke *stroke)
{
    const float finest = 1e-4f * box_size(sketch->stage).y;
    const Vec2 nib = sketch_nib(sketch, stroke);
    Stylus stylus = stylus_make(mode, state, stroke->tool, 0);
    take_nib(&stylus, vec2(maxf(nib.x, finest), maxf(nib.y, finest)));
    if (stroke->shape != SHAPE_FREE)
        stylus_shape(&stylus, stroke->shape, sketch_point(sketch, stroke, 0),
                     sketch_point(sketch, stroke, 1));
    for (int i = 0; stroke->shape == SHAPE_FREE && i < stroke->count; i++)
        stylus_line(&stylus, sketch_point(sketch, stroke, max_int(i - 1, 0)),
                    sketch_point(sketch, stroke, i));
    stylus_lift(&stylus);
}

void strokes_replay(const Mode *mode, void *state, const Sketch *sketch, bool whole)
{
    bool behind = false;
    for (const Stroke *stroke = sketch->strokes; stroke < sketch->strokes + sketch->count;
         stroke++) {
        if (stroke->shape < SHAPES_DRAWN) {
            replay(mode, state, sketch, stroke);
            behind = true;
        } else if (whole && mode->restore) {
            if (behind)
                strokes_catch_up(mode, state);
            mode->restore(state, sketch, stroke);
            behind = false;
        }
    }
    if (sketch->count > 0)
        strokes_catch_up(mode, state);
}
