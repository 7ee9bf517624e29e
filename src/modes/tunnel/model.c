/* The model in the tunnel: where it stands, and how the pointer and the arrows steer it. */
#include "state.h"

static const float RADIANS_A_DEGREE = PI_F / 180;
static const float PITCH_STEP = 2;      /* degrees for each press of an arrow */
static const float ARROW_SPEED = 0.5f;  /* heights a second */
static const float CHASE_RATE = 14;     /* per second, towards the target */
static const float CHASE_RESPONSE = 45; /* per second, of the velocity; smooths the forces */
static const float TOP_SPEED = 2.5f;    /* in inflows */
static const float TOP_SPIN = 3;        /* radians a second, when pitching */

static const float GROUND_CLEARANCE = 0.2f; /* of the height of a car */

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
    tunnel->model.size = wanted_size(tunnel);
    shape_fit_body(&tunnel->model, &tunnel->domain.fluid.body);
    fluid_disturb(&tunnel->domain.fluid);
}

/* A drawing takes the upstream part of the tunnel, and leaves room for its wake. */
static void place_drawing(Tunnel *tunnel, const Setup *setup)
{
    const Box room = {box_point(tunnel->stage, vec2(0.12f, 0.33f)),
                      box_point(tunnel->stage, vec2(0.62f, 0.67f))};
    const Box wide = {box_point(tunnel->stage, vec2(0.1f, 0.2f)),
                      box_point(tunnel->stage, vec2(0.8f, 0.8f))};
    const Placement text = placement_create(
        setup, setup->drawing, (Site){room, wide, .lift = 0.5f, .grain = tunnel->model.cell});
    shape_build_drawing(&tunnel->model, setup->arena, text);
    tunnel->model.home.x = room.lo.x + box_size(text.where).x / 2;
    if (tunnel->layout->on_road) {
        tunnel->model.home.y = tunnel->model.size / 2;
        tunnel->model.underside = (GROUND_CLEARANCE - 0.5f) * tunnel->model.size;
    }
}

void model_create(Tunnel *tunnel, const Setup *setup)
{
    const Layout *layout = tunnel->layout;
    Fluid *fluid = &tunnel->domain.fluid;
    Model *model = &tunnel->model;
    *model = (Model){.kind = layout->model,
                     .size = fluid->world.hi.y,
                     .cell = fluid->cell,
                     .underside = -INFINITY,
                     .home = {minf(layout->home.x, fluid->world.hi.x / 2), layout->home.y}};
    if (model->kind == MODEL_DRAWING)
        place_drawing(tunnel, setup);
    fluid->body.centre = model->target = model->home;
    fluid->body.angle = model->kind == MODEL_CYLINDER ? 0 : wanted_angle(tunnel);
    take_shape(tunnel);
}

/* Its centre stays a little inside the picture. */
static Vec2 within_reach(const Tunnel *tunnel, Vec2 at)
{
    const Box stage = tunnel->stage;
    const float margin = 0.1f * minf(box_size(stage).x, box_size(stage).y);
    return box_clamp(box_around(stage.lo, stage.hi, -margin), at);
}

static void follow_drawing(Tunnel *tunnel)
{
    if (!tunnel->model.drawing.changed)
        return;
    shape_follow_drawing(&tunnel->model);
    fluid_disturb(&tunnel->domain.fluid);
}

void model_refit(Tunnel *tunnel, const Tunnel *old)
{
    Model *model = &tunnel->model;
    FluidBody *body = &tunnel->domain.fluid.body;
    const Fluid *was = &old->domain.fluid;
    if (vec2_distance(old->model.target, old->model.home) > 0) {
        const Vec2 unit = box_unit(was->world, was->body.centre);
        body->centre = model->target =
            within_reach(tunnel, box_point(tunnel->domain.fluid.world, unit));
    }
    body->angle = was->body.angle;
    model->trim = old->model.trim;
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
    const float reach = ARROW_SPEED * tunnel->domain.fluid.world.hi.y * dt;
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
    FluidBody *body = &tunnel->domain.fluid.body;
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
    const FluidBody *body = &tunnel->domain.fluid.body;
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
    const FluidBody *body = &tunnel->domain.fluid.body;
    if (model->kind != MODEL_DRAWING)
        return;
    scenery_stroke(&model->drawing, fluid_body_frame(body, hand->from),
                   fluid_body_frame(body, hand->at), hand->nib, STUFF_EMPTY);
    follow_drawing(tunnel);
}

Vec2 model_tail(const Tunnel *tunnel)
{
    const Model *model = &tunnel->model;
    const FluidBody *body = &tunnel->domain.fluid.body;
    const Vec2 clearance = {1.5f * model->cell, 0};
    const Vec2 end = model_pitches(model) ? shape_skin(model, 1, 0) : vec2(body->bounds.hi.x, 0);
    const float angle = model->kind == MODEL_CYLINDER ? 0 : body->angle;
    return vec2_add(body->centre, vec2_add(vec2_rotate(end, angle), clearance));
}

float model_pitch(const Tunnel *tunnel)
{
    const float angle = tunnel->domain.fluid.body.angle;
    return tunnel->model.kind == MODEL_CYLINDER || angle == 0 ? 0 : -angle / RADIANS_A_DEGREE;
}

/* As a row of wool tufts would show it. */
float model_separation(const Tunnel *tunnel)
{
    enum { TUFTS = 16 };
    const Model *model = &tunnel->model;
    const Fluid *fluid = &tunnel->domain.fluid;
    const FluidBody *body = &fluid->body;
    if (!model_pitches(model))
        return 0;
    const Vec2 aft = vec2_polar(1, body->angle);
    const float lee = aft.y <= 0 ? 1 : -1;
    int reversed = 0;
    for (int i = 0; i < TUFTS; i++) {
        const Vec2 tuft =
            vec2_add(shape_skin(model, (i + 0.5f) / TUFTS, lee), vec2(0, lee * model->cell));
        const Vec2 at = vec2_add(body->centre, vec2_rotate(tuft, body->angle));
        reversed += vec2_dot(vec2_sub(fluid_velocity(fluid, at), body->velocity), aft) < 0;
    }
    return (float)reversed / TUFTS;
}
