/* The liquid mode's floater: a beach ball or a block, which the liquid carries and the pointer can
 * throw or sink. Lengths are in world heights (the tank is 1 high), except that rigid bodies, their
 * joints and Floater.size use solver cells. The paddle is the disc with which the stir tool drags
 * the liquid. */
#include "state.h"

enum { FLOATER_MATERIAL = 1 };   /* an index into Rigid.materials */
enum { GRAB_TARGET_ANCHOR = 1 }; /* the anchor of a grab joint that its body is pulled towards */

static const float BALL_RADIUS = 0.058f;
static const float BALL_DENSITY = 0.2f; /* over that of the liquid */
static const float BALL_RESTITUTION = 0.55f;
/* The block starts tilted by this many radians, so that it is not in an unstable balance. */
static const float BLOCK_START_ANGLE = 0.15f;
static const float GRAB_MARGIN = 0.025f; /* a press this near to the floater grabs it */
static const float MAX_BALL_DRAG_SPEED = 4, MAX_BLOCK_DRAG_SPEED = 1.2f; /* per second */
/* A grab that is shorter than this, and hardly moves, counts as a click and tosses the floater. */
static const float MAX_CLICK_SECONDS = 0.25f;
static const float TOSS_HEIGHT = 0.9f; /* how far a toss would lift it in the air */
/* A toss pushes at this fraction of the way from the centre to the click, to give it spin. */
static const float TOSS_OFFSET = 0.3f;
/* In each tick the ball takes on this fraction of the paddle's velocity. */
static const float PADDLE_BLEND = 0.5f;
static const float BALL_CLEARANCE = 1.5f; /* radii to each side that must be free of walls */
/* The block's largest size, as a fraction of the tank's width and of its height. */
static const float MAX_BLOCK_TANK_FRACTION = 0.7f;
/* The highest that the block's top may start, which is just under the tank's roof. */
static const float MAX_BLOCK_TOP = 0.99f;

RigidBody *liquid_floater_body(const Liquid *liquid)
{
    const Floater *floater = &liquid->floater;
    return floater->kind == FLOATER_NONE ? NULL : &liquid->flip.rigid->bodies[floater->body_index];
}

static void remove_floater(Liquid *liquid)
{
    if (liquid_floater_body(liquid))
        rigid_remove(liquid->flip.rigid, liquid->floater.body_index);
    liquid->floater = (Floater){FLOATER_NONE};
}

/* Replaces any other floater. The body is created in the middle of the tank and then moved, since
 * the tank's sides would clip its shape. */
static void add_floater(Liquid *liquid, Floater floater, Vec2 position, float angle)
{
    Rigid *rigid = liquid->flip.rigid;
    const Vec2 middle = vec2(rigid->size.w / 2.0f, rigid->size.h / 2.0f);
    const bool is_ball = floater.kind == FLOATER_BALL;
    remove_floater(liquid);
    RigidMaterial *material = &rigid->materials[FLOATER_MATERIAL];
    material->density = is_ball ? BALL_DENSITY : liquid_param(liquid, DENSITY_PARAM);
    material->restitution = is_ball ? BALL_RESTITUTION : 0;
    rigid->wall_material.compliance = 0; /* so the floater alone decides how it bounces */
    floater.body_index = is_ball
                             ? rigid_add_disc(rigid, middle, floater.size.x / 2, FLOATER_MATERIAL)
                             : rigid_add_box(rigid, middle, floater.size, FLOATER_MATERIAL);
    if (floater.body_index == RIGID_NONE)
        return;
    liquid->floater = floater;
    rigid_set_pose(rigid, floater.body_index, liquid_to_cells(liquid, position), angle);
}

static Floater new_ball(const Liquid *liquid)
{
    return (Floater){FLOATER_BALL,
                     .size = liquid_to_cells(liquid, vec2(2 * BALL_RADIUS, 2 * BALL_RADIUS))};
}

/* Sets the ball on the topmost liquid at `x`, unless a wall is in the way. */
void liquid_add_ball(Liquid *liquid, float x)
{
    Vec2 point = {x, 1 - BALL_RADIUS};
    while (point.y > 0 &&
           liquid_sample_grid(liquid, liquid->flip.liquid_fraction, point) < FLIP_SURFACE_FRACTION)
        point.y -= 0.5f / liquid->cells_per_height;
    /* Check the two diagonals of the space that it needs. */
    for (int side = -1; side <= 1; side += 2) {
        const Vec2 below = {x + side * BALL_CLEARANCE * BALL_RADIUS, point.y - BALL_RADIUS};
        const Vec2 above = {x - side * BALL_CLEARANCE * BALL_RADIUS, point.y + 2 * BALL_RADIUS};
        if (!flip_is_path_clear(&liquid->flip, liquid_to_cells(liquid, below),
                                liquid_to_cells(liquid, above)))
            return;
    }
    add_floater(liquid, new_ball(liquid), vec2(x, point.y + BALL_RADIUS), /* angle */ 0);
}

static Floater new_block(const Liquid *liquid)
{
    const Vec2 size = {
        minf(liquid_param(liquid, WIDTH_PARAM), MAX_BLOCK_TANK_FRACTION * liquid->world.hi.x),
        minf(liquid_param(liquid, HEIGHT_PARAM), MAX_BLOCK_TANK_FRACTION)};
    return (Floater){FLOATER_BLOCK, .size = liquid_to_cells(liquid, size)};
}

/* Sets the block just above the water, from where it drops. */
void liquid_add_block(Liquid *liquid, float water_level)
{
    const Floater block = new_block(liquid);
    const Vec2 half_size = vec2_scale(liquid_to_world(liquid, block.size), 0.5f);
    /* The tilt lowers one corner. */
    const float half_height = half_size.y + half_size.x * BLOCK_START_ANGLE;
    add_floater(
        liquid, block,
        vec2(liquid->world.hi.x / 2, minf(water_level + half_height, MAX_BLOCK_TOP - half_height)),
        BLOCK_START_ANGLE);
}

/* After a resize, the floater keeps its place in the stage, which is the part of the world that the
 * scene stands in. */
void liquid_transfer_floater(Liquid *liquid, const Liquid *old)
{
    const RigidBody *old_body = liquid_floater_body(old);
    if (!old_body)
        return;
    const bool is_ball = old->floater.kind == FLOATER_BALL;
    const Vec2 point = box_point(
        liquid->stage, box_fraction(old->stage, liquid_to_world(old, old_body->pose.position)));
    add_floater(liquid, is_ball ? new_ball(liquid) : new_block(liquid),
                box_clamp(liquid->world, point), rigid_angle(old_body));
    RigidBody *body = liquid_floater_body(liquid);
    if (body)
        body->velocity = (Twist){
            vec2_scale(old_body->velocity.linear, liquid->cells_per_height / old->cells_per_height),
            old_body->velocity.angular};
}

/* Removes the floater, and notes that the user erased it, so that the design can record that. */
void liquid_erase_floater(Liquid *liquid)
{
    remove_floater(liquid);
    liquid->floater.is_erased = true;
}

void liquid_erase_floater_if_touched(Liquid *liquid, const Pointer *pointer)
{
    const RigidBody *body = liquid_floater_body(liquid);
    const Vec2 from = liquid_to_cells(liquid, pointer->previous),
               to = liquid_to_cells(liquid, pointer->position);
    /* The pointer's path is sampled about once per cell. */
    const int samples = (int)minf(vec2_distance(from, to), 2 * liquid->flip.size.w) + 1;
    bool touched = false;
    for (int i = 0; body && i <= samples; i++)
        touched |= rigid_distance(body, vec2_lerp(from, to, (float)i / samples)) <
                   pointer->brush_radii.y * liquid->cells_per_height / 2;
    if (touched)
        liquid_erase_floater(liquid);
}

/* Applies a change in the parameter `density`, which is the block's density over the liquid's. */
static void update_block_density(Liquid *liquid)
{
    float *density = &liquid->flip.rigid->materials[FLOATER_MATERIAL].density;
    if (liquid->floater.kind != FLOATER_BLOCK || *density == liquid_param(liquid, DENSITY_PARAM))
        return;
    *density = liquid_param(liquid, DENSITY_PARAM);
    rigid_update_shape(liquid->flip.rigid, liquid->floater.body_index);
    liquid_wake(liquid);
}

/* Ends the grab, with the pointer at `point` in cells. A click tosses the floater upward, even with
 * little or no gravity. */
static void release_floater(Liquid *liquid, RigidBody *body, Vec2 point)
{
    Floater *floater = &liquid->floater;
    rigid_remove_joint(liquid->flip.rigid, floater->grab_joint);
    floater->is_grabbed = false;
    if (floater->grabbed_seconds > MAX_CLICK_SECONDS ||
        vec2_distance(point, floater->grab_point) > BALL_RADIUS * liquid->cells_per_height)
        return;
    const float speed = sqrtf(2 * TOSS_HEIGHT * maxf(liquid_param(liquid, GRAVITY_PARAM), 1)) *
                        liquid->cells_per_height;
    rigid_apply_impulse(liquid->flip.rigid, floater->body_index,
                        vec2_lerp(body->pose.position, floater->grab_point, TOSS_OFFSET),
                        vec2_scale(liquid_downward(liquid), -speed * body->mass));
}

/* Lets the pointer grab, move or release the floater, for one tick. Returns whether it is
 * grabbed. */
bool liquid_update_floater(Liquid *liquid, const Pointer *pointer)
{
    Floater *floater = &liquid->floater;
    Rigid *rigid = liquid->flip.rigid;
    RigidBody *body = liquid_floater_body(liquid);
    const Vec2 point = liquid_to_cells(liquid, box_clamp(liquid->world, pointer->position));
    if (!body)
        return false;
    update_block_density(liquid);
    if (floater->is_grabbed && (!pointer->down || pointer->just_pressed))
        release_floater(liquid, body,
                        rigid->joints[floater->grab_joint].anchors[GRAB_TARGET_ANCHOR]);
    const Vec2 from = liquid_to_cells(liquid, pointer->previous);
    const float distance = rigid_distance(body, from);
    if (pointer->down && pointer->just_pressed && pointer->tool == TOOL_STIR &&
        distance < GRAB_MARGIN * liquid->cells_per_height) {
        /* A press just outside the floater takes the nearest point of its surface. The ball is
         * pulled by its centre, so that dragging does not spin it. */
        floater->grab_point =
            vec2_sub(from, vec2_scale(rigid_normal(body, from), maxf(distance, 0)));
        floater->grab_joint = rigid_add_grab(rigid, floater->body_index,
                                             floater->kind == FLOATER_BALL ? body->pose.position
                                                                           : floater->grab_point);
        floater->is_grabbed = true;
        floater->grabbed_seconds = 0;
    }
    if (floater->is_grabbed) {
        Vec2 *target = &rigid->joints[floater->grab_joint].anchors[GRAB_TARGET_ANCHOR];
        const float max_speed =
            floater->kind == FLOATER_BALL ? MAX_BALL_DRAG_SPEED : MAX_BLOCK_DRAG_SPEED;
        *target = vec2_add(*target, vec2_clamp_length(vec2_sub(point, *target),
                                                      max_speed * liquid->cells_per_height *
                                                          (float)LIQUID_TICK_SECONDS));
        floater->grabbed_seconds += (float)LIQUID_TICK_SECONDS;
        liquid_wake(liquid);
    }
    return floater->is_grabbed;
}

/* Lets the paddle knock the ball along. The solver's paddle moves only liquid, and would pass
 * through a ball in the air. */
void liquid_push_ball(const Liquid *liquid, Paddle paddle)
{
    RigidBody *body = liquid_floater_body(liquid);
    if (liquid->floater.kind == FLOATER_BALL &&
        vec2_distance(paddle.position, liquid_to_world(liquid, body->pose.position)) <
            paddle.radius / 2 + BALL_RADIUS)
        body->velocity.linear = vec2_lerp(body->velocity.linear,
                                          liquid_to_cells(liquid, paddle.velocity), PADDLE_BLEND);
}
