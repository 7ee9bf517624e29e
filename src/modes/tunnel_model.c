/* The model in the tunnel: its shapes, and how the pointer and the arrows steer it. */
#include "tunnel.h"

static const float RADIANS_A_DEGREE = PI_F / 180;
static const float PITCH_STEP = 2;      /* degrees for each press of an arrow */
static const float ARROW_SPEED = 0.5f;  /* heights a second */
static const float CHASE_RATE = 14;     /* per second, towards the target */
static const float CHASE_RESPONSE = 45; /* per second, of the velocity; smooths the forces */
static const float TOP_SPEED = 2.5f;    /* in inflows */
static const float TOP_SPIN = 3;        /* radians a second, when pitching */
static const float THINNEST = 1.25f;    /* cells from the middle to the skin, to be airtight */

/* NACA 2415, which pitches about the point a third along its chord. */
static const float WING_CAMBER = 0.02f, WING_CREST = 0.4f, WING_THICKNESS = 0.15f;
static const float WING_PIVOT = 1 / 3.0f;

static float cylinder_distance(const void *shape, Vec2 at)
{
    const Model *model = shape;
    return vec2_length(at) - model->size / 2;
}

static float plate_half_thickness(const Model *model)
{
    return maxf(0.02f * model->size, THINNEST * model->cell);
}

static float plate_distance(const void *shape, Vec2 at)
{
    const Model *model = shape;
    const float radius = plate_half_thickness(model), reach = maxf(model->size / 2 - radius, 0);
    return vec2_length(vec2(maxf(fabsf(at.x) - reach, 0), at.y)) - radius;
}

/* These two take and give shares of the chord. */
static float wing_mean_line(float x)
{
    const float from_crest = (x - WING_CREST) / (x < WING_CREST ? WING_CREST : 1 - WING_CREST);
    return WING_CAMBER * (1 - from_crest * from_crest);
}

static float wing_half_thickness(float x)
{
    return 5 * WING_THICKNESS *
           (0.2969f * sqrtf(x) - x * (0.126f + x * (0.3516f - x * (0.2843f - x * 0.1015f))));
}

/* Discs along the mean line make the outline. Each lies a little behind the station that it
 * touches, so that the first one is the nose. */
static float wing_distance(const void *shape, Vec2 at)
{
    const Model *model = shape;
    const float nose = 1.1019f * WING_THICKNESS * WING_THICKNESS;
    const Vec2 point = {at.x / model->size + WING_PIVOT, at.y / model->size};
    const float x = clampf(point.x, nose, 1);
    const float radius = lerp(nose, wing_half_thickness(x), saturate((x - nose) / nose));
    const float distance = vec2_distance(point, vec2(x, wing_mean_line(x))) - radius;
    const float spine = vec2_distance(point, vec2(x, wing_mean_line(x))) * model->size;
    return minf(distance * model->size, spine - THINNEST * model->cell * saturate(8 * (1.05f - x)));
}

/* Not a true distance, but steep enough that a line one cell wide is airtight. */
static float drawing_distance(const void *shape, Vec2 at)
{
    const Model *model = shape;
    const float solid = grid_sample(model->solid, box_unit(model->drawing.world, at));
    return 3 * model->cell * (0.25f - solid);
}

static void solidify_drawing(Tunnel *tunnel)
{
    Model *model = &tunnel->model;
    for (int y = 0; y < model->solid.h; y++)
        for (int x = 0; x < model->solid.w; x++)
            grid_row(model->solid, y)[x] = scenery_at(&model->drawing, x, y) != STUFF_EMPTY;
    model->drawing.changed = false;
    fluid_disturb(&tunnel->chamber.fluid);
}

/* The drawing takes the upstream part of the tunnel, and leaves room for its wake. */
static void build_drawing(Tunnel *tunnel, Arena *arena, const Drawing *drawing)
{
    enum { BORDER = 2 }; /* empty cells all round */
    Model *model = &tunnel->model;
    const Box world = tunnel->chamber.fluid.world;
    const Box room = {box_point(world, vec2(0.14f, 0.28f)), box_point(world, vec2(0.64f, 0.72f))};
    const Vec2 fitted = box_size(drawing_fit(drawing, room, 0.5f));
    const Size inner = {max_int((int)(fitted.x / model->cell), 1),
                        max_int((int)(fitted.y / model->cell), 1)};
    const Size cells = {inner.w + 2 * BORDER, inner.h + 2 * BORDER};
    const Vec2 half = vec2_scale(vec2(inner.w, inner.h), model->cell / 2);
    const Box shape = {vec2_scale(half, -1), half};
    model->home = vec2(room.lo.x + half.x, world.hi.y / 2);
    model->size = 2 * half.y;
    model->drawing =
        scenery_create(arena, box_around(shape.lo, shape.hi, BORDER * model->cell), cells);
    model->solid = grid_create(arena, cells);
    if (arena->failed)
        return;
    scenery_place(&model->drawing, drawing, shape);
    solidify_drawing(tunnel);
}

static float wanted_size(const Tunnel *tunnel)
{
    const Model *model = &tunnel->model;
    if (model->kind == MODEL_CYLINDER)
        return (float)tunnel->params[TUNNEL_DIAMETER];
    return model_pitches(model) ? (float)tunnel->params[TUNNEL_CHORD] : model->size;
}

static float wanted_angle(const Tunnel *tunnel)
{
    return -RADIANS_A_DEGREE * ((float)tunnel->params[TUNNEL_ANGLE] + tunnel->model.trim);
}

static void take_shape(Tunnel *tunnel)
{
    Model *model = &tunnel->model;
    FluidBody *body = &tunnel->chamber.fluid.body;
    const float size = model->size = wanted_size(tunnel);
    body->shape = model;
    switch (model->kind) {
    case MODEL_NONE:
        return;
    case MODEL_CYLINDER:
        body->distance = cylinder_distance;
        body->bounds = box_around(vec2(0, 0), vec2(0, 0), size / 2);
        break;
    case MODEL_WING:
        body->distance = wing_distance;
        body->bounds = box_around(vec2(-WING_PIVOT * size, 0), vec2((1 - WING_PIVOT) * size, 0),
                                  0.1f * size + model->cell);
        break;
    case MODEL_PLATE:
        body->distance = plate_distance;
        body->bounds =
            box_around(vec2(-size / 2, 0), vec2(size / 2, 0), plate_half_thickness(model));
        break;
    case MODEL_DRAWING:
        body->distance = drawing_distance;
        body->bounds = model->drawing.world;
        break;
    }
    fluid_disturb(&tunnel->chamber.fluid);
}

void model_create(Tunnel *tunnel, Arena *arena, const Setup *setup, ModelKind kind, Vec2 home)
{
    Fluid *fluid = &tunnel->chamber.fluid;
    Model *model = &tunnel->model;
    *model = (Model){.kind = kind, .size = fluid->world.hi.y, .cell = fluid->cell, .home = home};
    if (kind == MODEL_DRAWING)
        build_drawing(tunnel, arena, setup->drawing);
    fluid->body.centre = model->target = model->home;
    fluid->body.angle = kind == MODEL_CYLINDER ? 0 : wanted_angle(tunnel);
    take_shape(tunnel);
}

/* Its centre stays a little inside the tunnel. */
static Vec2 within_reach(const Tunnel *tunnel, Vec2 at)
{
    const Box world = tunnel->chamber.fluid.world;
    const float margin = 0.1f * minf(world.hi.x, world.hi.y);
    return box_clamp(box_around(world.lo, world.hi, -margin), at);
}

void model_carry(Tunnel *tunnel, const Tunnel *old)
{
    Model *model = &tunnel->model;
    FluidBody *body = &tunnel->chamber.fluid.body;
    const Fluid *was = &old->chamber.fluid;
    if (vec2_distance(old->model.target, old->model.home) > 0) {
        const Vec2 unit = box_unit(was->world, was->body.centre);
        body->centre = model->target = box_point(tunnel->chamber.fluid.world, unit);
    }
    body->angle = was->body.angle;
    model->trim = old->model.trim;
    if (model->kind == MODEL_DRAWING) {
        scenery_carry(&model->drawing, &old->model.drawing);
        solidify_drawing(tunnel);
    }
}

static void follow_arrows(Tunnel *tunnel, const Controls *controls, float dt)
{
    Model *model = &tunnel->model;
    Vec2 push = controls->arrows;
    if (model_pitches(model)) {
        const float set = (float)tunnel->params[TUNNEL_ANGLE];
        const int notches = controls->tapped[ARROW_UP] - controls->tapped[ARROW_DOWN];
        model->trim = clampf(set + model->trim + PITCH_STEP * notches, -180, 180) - set;
        push.y = 0;
    }
    const float reach = ARROW_SPEED * tunnel->chamber.fluid.world.hi.y * dt;
    if (push.x != 0 || push.y != 0)
        model->target = within_reach(tunnel, vec2_add(model->target, vec2_scale(push, reach)));
}

/* The next speed on the way to closing a gap. It ends at exactly 0, since a body at rest is far
 * cheaper than one that creeps. */
static float chase(float speed, float gap, float top, float dt)
{
    const float wanted = clampf(CHASE_RATE * gap, -top, top);
    if (fabsf(wanted) + fabsf(speed) < 2e-3f * top)
        return 0;
    return lerp(speed, wanted, 1 - expf(-CHASE_RESPONSE * dt));
}

void model_steer(Tunnel *tunnel, const Controls *controls, float dt)
{
    Model *model = &tunnel->model;
    FluidBody *body = &tunnel->chamber.fluid.body;
    if (model->size != wanted_size(tunnel))
        take_shape(tunnel);
    follow_arrows(tunnel, controls, dt);
    const Vec2 gap = vec2_sub(model->target, body->centre);
    body->velocity = vec2(chase(body->velocity.x, gap.x, TOP_SPEED, dt),
                          chase(body->velocity.y, gap.y, TOP_SPEED, dt));
    if (model->kind == MODEL_CYLINDER)
        body->spin = -2 * (float)tunnel->params[TUNNEL_SPIN] / model->size;
    else
        body->spin = chase(body->spin, remainderf(wanted_angle(tunnel) - body->angle, 2 * PI_F),
                           TOP_SPIN, dt);
}

/* A press on the model holds it there; a press elsewhere calls it over. */
void model_grab(void *state, const Hand *hand)
{
    Tunnel *tunnel = state;
    Model *model = &tunnel->model;
    const FluidBody *body = &tunnel->chamber.fluid.body;
    if (hand->began) {
        const Box near = box_around(body->bounds.lo, body->bounds.hi, hand->radius);
        const bool on_it = box_contains(near, fluid_body_frame(body, hand->at));
        model->grip = on_it ? vec2_sub(body->centre, hand->at) : vec2(0, 0);
    }
    model->target = within_reach(tunnel, vec2_add(hand->at, model->grip));
}

void model_erase(Tunnel *tunnel, const Hand *hand)
{
    Model *model = &tunnel->model;
    const FluidBody *body = &tunnel->chamber.fluid.body;
    if (model->kind != MODEL_DRAWING)
        return;
    scenery_stroke(&model->drawing, fluid_body_frame(body, hand->from),
                   fluid_body_frame(body, hand->at), hand->radius, STUFF_EMPTY);
    if (model->drawing.changed)
        solidify_drawing(tunnel);
}

float model_pitch(const Tunnel *tunnel)
{
    return -tunnel->chamber.fluid.body.angle / RADIANS_A_DEGREE;
}

/* As a row of wool tufts would show it. */
float model_separation(const Tunnel *tunnel)
{
    enum { TUFTS = 16 };
    const Model *model = &tunnel->model;
    const Fluid *fluid = &tunnel->chamber.fluid;
    const FluidBody *body = &fluid->body;
    if (!model_pitches(model))
        return 0;
    const bool wing = model->kind == MODEL_WING;
    const Vec2 aft = vec2_polar(1, body->angle);
    const float lee = aft.y <= 0 ? 1 : -1;
    int reversed = 0;
    for (int i = 0; i < TUFTS; i++) {
        const float x = (i + 0.5f) / TUFTS;
        const float skin =
            wing ? wing_half_thickness(x) * model->size : plate_half_thickness(model);
        const Vec2 tuft = {(x - (wing ? WING_PIVOT : 0.5f)) * model->size,
                           (wing ? wing_mean_line(x) * model->size : 0) +
                               lee * (skin + model->cell)};
        const Vec2 at = vec2_add(body->centre, vec2_rotate(tuft, body->angle));
        reversed += vec2_dot(vec2_sub(fluid_velocity(fluid, at), body->velocity), aft) < 0;
    }
    return (float)reversed / TUFTS;
}
