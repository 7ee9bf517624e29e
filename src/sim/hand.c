/* The pointer: each press can be undone, goes to its tool, and is kept if it is work. */
#include "history.h"
#include "strokes.h"

const char SIM_STROKE[] = "stroke";

static const Vec2 NEAR_EDGE = {2, 1}; /* cells of the window */

float sim_brush_radius(const Sim *sim)
{
    static const float heights[SIM_BRUSH_SIZES] = {0.012f, 0.02f, 0.03f, 0.045f, 0.06f,
                                                   0.08f,  0.11f, 0.15f, 0.2f};
    return heights[sim->brush] * box_size(sim_world(sim)).y;
}

static const Tool *tool_in_hand(const Sim *sim)
{
    return &sim->mode->tools[sim->controls.hand.tool];
}

static bool is_work(const Sim *sim)
{
    return tool_in_hand(sim)->effect >= EFFECT_PLACED;
}

static int panels_of(const Sim *sim)
{
    return max_int(sim->mode->views[sim->choices.view].stacked, 1);
}

/* A drag stays with the panel where it began. */
static Vec2 into_panel(const Sim *sim, Vec2 at)
{
    const Box world = sim_world(sim);
    if (panels_of(sim) > 1)
        at.y = world.lo.y + panels_of(sim) * (at.y - world.lo.y) -
               sim->stroke.panel * box_size(world).y;
    return at;
}

/* The pointer cannot get nearer to an edge than the middle of a cell. */
static SketchPoint locate(const Sim *sim, Vec2 at)
{
    const Box world = sim_world(sim);
    const Vec2 shown = box_size(picture_fit(sim->window, world));
    const Vec2 near = {NEAR_EDGE.x * shown.x / sim->window.cells.w,
                       NEAR_EDGE.y * shown.y * panels_of(sim) / sim->window.cells.h};
    const int reach =
        (at.x < world.lo.x + near.x) * REACH_LEFT | (at.x > world.hi.x - near.x) * REACH_RIGHT |
        (at.y < world.lo.y + near.y) * REACH_FLOOR | (at.y > world.hi.y - near.y) * REACH_TOP;
    return (SketchPoint){at, tool_in_hand(sim)->effect == EFFECT_DRAWN ? (uint8_t)reach : 0};
}

static Stylus stylus_of(const Sim *sim, bool began)
{
    const Hand *hand = &sim->controls.hand;
    Stylus stylus = stylus_make(sim->mode, sim->state, hand->tool, hand->radius);
    stylus.hand.began = began;
    stylus.hand.live = true;
    stylus.hand.velocity = hand->velocity;
    return stylus;
}

static void begin_stroke(Sim *sim)
{
    Work *work = sim->work;
    sketch_begin(&work->sketch, sim->controls.hand.tool, sim->stroke.shape,
                 stylus_of(sim, true).hand.nib);
    sketch_add(&work->sketch, sim->stroke.first);
    work->made = true;
    work->fragile |= !tool_in_hand(sim)->sturdy;
    work->revision = ++sim->revisions;
}

/* Work that could not be kept is not done at all. */
static bool is_refused(Sim *sim)
{
    const bool full = is_work(sim) && sim->work->sketch.overflowed;
    if (full)
        sim->notice = "the drawing is full: u takes back, c clears";
    return full;
}

static void follow(Sim *sim, SketchPoint to, bool began)
{
    const bool resized = sim->stroke.brush != sim->brush; /* a kept stroke has one width */
    sim->controls.hand.radius = sim_brush_radius(sim);
    sim->stroke.brush = sim->brush;
    sim->stroke.first = sim->stroke.last;
    Stylus stylus = stylus_of(sim, began);
    if (is_work(sim) && (began || resized))
        begin_stroke(sim);
    if (is_work(sim) && !began)
        sketch_add(&sim->work->sketch, to);
    if (is_refused(sim) || !tool_in_hand(sim)->stroke)
        return;
    stylus_line(&stylus, sim->stroke.last, to);
    strokes_catch_up(sim->mode, sim->state);
}

static bool is_ruined(const Sim *sim)
{
    return sim->mode->is_ruined && sim->mode->is_ruined(sim->state);
}

bool sim_builds_on_ruins(const Sim *sim, bool right)
{
    const Tool *tool = &sim->mode->tools[right ? sim->mode->right_tool : sim->tool];
    return tool->effect != EFFECT_PASSING && sim_is_unsaved(sim) && !sim->work->ruined &&
           is_ruined(sim);
}

void sim_press(Sim *sim, Vec2 at, bool right)
{
    sim_release(sim);
    history_mark(sim, SIM_STROKE);
    sim->stroke.on_ruins = sim_builds_on_ruins(sim, right);
    const float height = box_unit(sim_world(sim), at).y;
    sim->stroke.panel = (int)clampf(height * panels_of(sim), 0, panels_of(sim) - 1);
    at = into_panel(sim, at);
    Hand *hand = &sim->controls.hand;
    *hand = (Hand){.tool = right ? sim->mode->right_tool : sim->tool,
                   .from = at,
                   .at = at,
                   .radius = sim_brush_radius(sim)};
    sim->stroke.shape = tool_in_hand(sim)->effect == EFFECT_DRAWN ? sim->shape : SHAPE_FREE;
    sim->stroke.first = sim->stroke.last = locate(sim, at);
    hand->down = hand->began = sim->stroke.shape == SHAPE_FREE;
    sim->held = true;
    sim->idle = 0;
    if (hand->down)
        follow(sim, sim->stroke.first, true);
}

void sim_move(Sim *sim, Vec2 at)
{
    if (!sim->held)
        return;
    sim->controls.hand.at = at = into_panel(sim, at);
    if (sim->stroke.shape == SHAPE_FREE)
        follow(sim, locate(sim, at), false);
    sim->stroke.last = locate(sim, at);
}

static void lay_shape(Sim *sim)
{
    begin_stroke(sim);
    sketch_add(&sim->work->sketch, sim->stroke.last);
    Stylus stylus = stylus_of(sim, true);
    if (!is_refused(sim))
        stylus_shape(&stylus, sim->stroke.shape, sim->stroke.first, sim->stroke.last);
}

static void describe(Sim *sim)
{
    Work *work = sim->work;
    work->sketch.overflowed = false;
    sim->mode->describe(sim->state, &work->sketch);
    work->ruined = is_ruined(sim);
    if (sim->stroke.on_ruins && !sim->notice)
        sim->notice = "R now starts from here; u and R bring back what is gone";
    work->revision = ++sim->revisions;
}

void sim_release(Sim *sim)
{
    Hand *hand = &sim->controls.hand;
    if (!sim->held)
        return;
    sim->held = false;
    /* A press or a move that no tick has seen yet still counts. */
    hand->down &= hand->began || vec2_distance(hand->from, hand->at) > 0;
    if (sim->stroke.shape != SHAPE_FREE)
        lay_shape(sim);
    const Stylus stylus = stylus_of(sim, false);
    stylus_lift(&stylus);
    if (sim->stroke.shape != SHAPE_FREE || tool_in_hand(sim)->finish)
        strokes_catch_up(sim->mode, sim->state);
    const Tool *tool = tool_in_hand(sim);
    if (sim->mode->describe && tool->effect != EFFECT_PASSING &&
        !(tool->was_play && tool->was_play(sim->state)))
        describe(sim);
    sim->stirred = true;
}

int sim_outline(const Sim *sim, Vec2 points[SIM_OUTLINE_POINTS])
{
    if (!sim->held || sim->stroke.shape == SHAPE_FREE)
        return 0;
    const Box world = sim_world(sim);
    const int count =
        strokes_outline(sim->stroke.shape, sim->stroke.first.at, sim->stroke.last.at, points);
    for (int i = 0; i < count; i++)
        points[i].y = lerp(world.lo.y, world.hi.y,
                           (box_unit(world, points[i]).y + sim->stroke.panel) / panels_of(sim));
    return count;
}
