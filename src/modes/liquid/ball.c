/* A beach ball. The liquid floats it and sweeps it along, and it is too light to push back. */
#include "state.h"

static const float RADIUS = 0.058f; /* heights */
static const float BUOYANCY = 3.2f; /* the liquid's density over its own */
static const float WATER_DRAG = 22; /* per second, when it is under water */
static const float AIR_DRAG = 0.4f, GROUND_DRAG = 4;
static const float BOUNCE = 0.45f;
static const float FASTEST = 3; /* heights a second */
enum { FEELERS = 16, SUBSTEPS = 4 };

bool liquid_ball_covers(const Liquid *liquid, Vec2 at)
{
    return liquid->run.ball.present && vec2_distance(at, liquid->run.ball.at) < RADIUS;
}

/* What the ball's skin touches, as means over all of it. */
typedef struct {
    float wet;
    Vec2 wet_side, flow;
    float swirl; /* the liquid's speed along the skin, anticlockwise */
    Vec2 wall_side;
} Touch;

static Touch feel(const Liquid *liquid, Vec2 centre)
{
    const Flip *flip = &liquid->flip;
    Touch touch = {0};
    for (int i = 0; i < FEELERS; i++) {
        const Vec2 out = vec2_polar(1, 2 * PI_F * i / FEELERS);
        const Vec2 at = liquid_to_cells(liquid, vec2_add(centre, vec2_scale(out, RADIUS)));
        if (!flip_is_clear(flip, at, at)) {
            touch.wall_side = vec2_add(touch.wall_side, vec2_scale(out, 1.0f / FEELERS));
            continue;
        }
        const float wet = saturate(grid_lerp(flip->fullness, at.x - 0.5f, at.y - 0.5f)) / FEELERS;
        const Vec2 flow = vec2_scale(flip_velocity(flip, at), wet / liquid->scale);
        touch.wet += wet;
        touch.wet_side = vec2_add(touch.wet_side, vec2_scale(out, wet));
        touch.flow = vec2_add(touch.flow, flow);
        touch.swirl += vec2_cross(out, flow);
    }
    return touch;
}

void liquid_float_ball(Liquid *liquid, float x)
{
    Vec2 at = {x, 1 - RADIUS};
    while (at.y > 0 && liquid_sample(liquid, liquid->flip.fullness, at) < FLIP_SURFACE)
        at.y -= 0.5f / liquid->scale;
    for (int side = -1; side <= 1; side += 2) {
        const Vec2 below = {x + side * 1.5f * RADIUS, at.y - RADIUS};
        const Vec2 above = {x - side * 1.5f * RADIUS, at.y + 1.5f * RADIUS};
        if (!flip_is_clear(&liquid->flip, liquid_to_cells(liquid, below),
                           liquid_to_cells(liquid, above)))
            return;
    }
    liquid->run.ball = (Ball){.present = true, .at = {x, at.y + RADIUS / 2}};
}

static void meet_wall(Ball *ball, Vec2 wall_side, float dt)
{
    const float overlap = vec2_length(wall_side);
    if (overlap < 0.01f)
        return;
    const Vec2 normal = vec2_scale(wall_side, -1 / overlap);
    const float approach = minf(vec2_dot(ball->velocity, normal), 0);
    ball->velocity = vec2_sub(ball->velocity, vec2_scale(normal, (1 + BOUNCE) * approach));
    ball->velocity = vec2_scale(ball->velocity, 1 - GROUND_DRAG * dt);
    ball->velocity = vec2_add(ball->velocity, vec2_scale(normal, overlap * overlap * 40 * dt));
    ball->spin = vec2_cross(normal, ball->velocity) / RADIUS;
}

static void roll(const Liquid *liquid, Ball *ball, float dt)
{
    const Touch touch = feel(liquid, ball->at);
    const Vec2 gravity = liquid->run.gravity;
    /* Partly off the surface rather than straight up, so that it surfs down the face of a wave. */
    const Vec2 lift = vec2_add(vec2_scale(gravity, -touch.wet / 2),
                               vec2_scale(touch.wet_side, -0.6f * vec2_length(gravity)));
    const Vec2 drag = vec2_sub(vec2_scale(touch.flow, WATER_DRAG),
                               vec2_scale(ball->velocity, WATER_DRAG * touch.wet + AIR_DRAG));
    const Vec2 push = vec2_add(vec2_add(gravity, drag), vec2_scale(lift, BUOYANCY));
    ball->velocity = vec2_limit(vec2_add(ball->velocity, vec2_scale(push, dt)), FASTEST);
    const float slip = touch.swirl - vec2_cross(touch.wet_side, ball->velocity);
    ball->spin += dt * (WATER_DRAG * (slip / RADIUS - touch.wet * ball->spin) - ball->spin);
    meet_wall(ball, touch.wall_side, dt);

    const Vec2 from = liquid_to_cells(liquid, ball->at);
    const Vec2 to = vec2_add(ball->at, vec2_scale(ball->velocity, dt));
    if (flip_is_clear(&liquid->flip, from, liquid_to_cells(liquid, to)))
        ball->at = to;
    else
        ball->velocity = vec2(0, 0);
    if (!flip_is_clear(&liquid->flip, from, from)) /* a wall was drawn over it: it climbs out */
        ball->at.y = ball->at.y < 1 - RADIUS ? ball->at.y + dt : RADIUS;
    ball->angle = fmodf(ball->angle + ball->spin * dt, 2 * PI_F);
}

void liquid_move_ball(Liquid *liquid)
{
    Ball *ball = &liquid->run.ball;
    if (!ball->present)
        return;
    const Paddle paddle = liquid->paddle;
    if (paddle.grip > 0 && vec2_distance(paddle.at, ball->at) < paddle.radius / 2 + RADIUS)
        ball->velocity = vec2_lerp(ball->velocity, paddle.velocity, 0.5f);
    for (int i = 0; i < SUBSTEPS; i++)
        roll(liquid, ball, (float)LIQUID_TICK / SUBSTEPS);
}

static Paint shade_ball(const void *context, const Picture *picture, Vec2 at)
{
    static const uint32_t colors[] = {0xff0000, 0xffffff, 0xffd700};
    const Ball *ball = context;
    const Vec2 out = vec2_sub(at, ball->at);
    if (vec2_length(out) > RADIUS)
        return (Paint){0};
    const float turns = (atan2f(out.y, out.x) - ball->angle) / (2 * PI_F) + 2;
    const int panels = COUNT(colors) * (RADIUS > 3.8f * picture->cell.x ? 2 : 1);
    Paint paint = paint_hex(colors[(int)(turns * panels) % COUNT(colors)]);
    paint.density = picture->style == STYLE_BRAILLE ? PAINT_WALL_DENSITY : 1;
    return paint;
}

void liquid_draw_ball(const Liquid *liquid, Picture *picture)
{
    const Ball *ball = &liquid->run.ball;
    if (ball->present)
        picture_shade(picture, box_around(ball->at, ball->at, RADIUS), shade_ball, ball);
}
