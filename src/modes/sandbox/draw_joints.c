/* Draws the sandbox mode's joints, so that each kind can be told apart at 80x24 by its shape as
 * well as its colour: a pin is a dot, an axle a ring, a motor a ring with a turning bar, a spring a
 * zigzag and a belt two straight runs. Lengths are in the solvers' cells, except for those named
 * _ROWS, which are in rows of text. All the sizes are chosen by eye. */
#include "world.h"

static const float PIN_RADIUS = 0.9f, MIN_PIN_RADIUS_ROWS = 0.3f;
static const float RING_RADIUS = 1.3f, MIN_RING_RADIUS_ROWS = 0.5f, RING_HOLE_FRACTION = 0.5f;
static const float MOTOR_SCALE = 1.25f; /* a motor is this much larger than an axle */
static const float SPRING_HALF_WIDTH = 1.6f, MIN_SPRING_HALF_WIDTH_ROWS = 0.5f;
static const float SPRING_PITCH = 2.2f, MIN_SPRING_PITCH_ROWS = 0.8f; /* between bends, at rest */
static const float WIRE_RADIUS = 0.3f, MIN_WIRE_RADIUS_ROWS = 0.13f;
enum { HOLE_COLOR = 0x121212 };

static float size_in(const Picture *picture, float cells, float min_rows)
{
    return maxf(cells, min_rows * picture->cell_size.y);
}

static void draw_wire(Picture *picture, Vec2 from, Vec2 to, Paint paint)
{
    if (picture->style_draws_outlines)
        picture_draw_line(picture, from, to, paint);
    else
        picture_draw_capsule(picture, from, to, size_in(picture, WIRE_RADIUS, MIN_WIRE_RADIUS_ROWS),
                             paint);
}

Paint sandbox_joint_paint(DesignJointKind kind)
{
    static const uint32_t colors[DESIGN_JOINT_KIND_COUNT] = {[DESIGN_PIN] = PIN_COLOR,
                                                             [DESIGN_AXLE] = AXLE_COLOR,
                                                             [DESIGN_MOTOR] = MOTOR_COLOR,
                                                             [DESIGN_SPRING] = SPRING_COLOR,
                                                             [DESIGN_BELT] = BELT_COLOR};
    return paint_hex(colors[kind]);
}

void sandbox_draw_revolute(Picture *picture, DesignJointKind kind, Vec2 point, float angle)
{
    const Paint paint = sandbox_joint_paint(kind);
    if (picture->style_draws_outlines) {
        picture_draw_char(picture, point,
                          kind == DESIGN_PIN    ? '+'
                          : kind == DESIGN_AXLE ? 'O'
                                                : 'M',
                          paint);
        return;
    }
    if (kind == DESIGN_PIN) {
        picture_draw_disc(picture, point, size_in(picture, PIN_RADIUS, MIN_PIN_RADIUS_ROWS), paint);
        return;
    }
    const float radius = size_in(picture, RING_RADIUS, MIN_RING_RADIUS_ROWS) *
                         (kind == DESIGN_MOTOR ? MOTOR_SCALE : 1);
    picture_draw_disc(picture, point, radius, paint);
    const Vec2 half_bar = vec2_polar(kind == DESIGN_MOTOR ? 0.7f * radius : 0, angle);
    picture_draw_capsule(picture, vec2_sub(point, half_bar), vec2_add(point, half_bar),
                         radius * RING_HOLE_FRACTION * (kind == DESIGN_MOTOR ? 0.6f : 1),
                         paint_hex(HOLE_COLOR));
}

/* The number of bends follows the rest length, so the coils open and close as the spring works. */
void sandbox_draw_spring(Picture *picture, Vec2 from, Vec2 to, float rest_length)
{
    enum { MIN_BENDS = 3, MAX_BENDS = 60 };
    const Paint paint = sandbox_joint_paint(DESIGN_SPRING);
    const int bends = (int)clampf(
        rest_length / size_in(picture, SPRING_PITCH, MIN_SPRING_PITCH_ROWS), MIN_BENDS, MAX_BENDS);
    const Vec2 across = vec2_scale(vec2_perpendicular(vec2_direction(from, to)),
                                   size_in(picture, SPRING_HALF_WIDTH, MIN_SPRING_HALF_WIDTH_ROWS));
    Vec2 previous = from;
    for (int i = 0; i < bends; i++) {
        const Vec2 bend =
            vec2_mul_add(vec2_lerp(from, to, (i + 1.0f) / (bends + 1)), across, i % 2 ? 1 : -1);
        draw_wire(picture, previous, bend, paint);
        previous = bend;
    }
    draw_wire(picture, previous, to, paint);
}

/* Draws the part of a belt that goes round a wheel, from the end of one run to the end of the
 * other, on the side that faces `outward`. */
static void draw_wrap(Picture *picture, Vec2 centre, Vec2 run_end, Vec2 outward, Paint paint)
{
    enum { SEGMENTS = 12 };
    const float radius = vec2_distance(centre, run_end);
    const float half_angle =
        acosf(clampf(vec2_dot(vec2_direction(centre, run_end), outward), -1, 1));
    Vec2 previous = vec2_mul_add(centre, vec2_rotate(outward, -half_angle), radius);
    for (int i = 1; i <= SEGMENTS; i++) {
        const Vec2 next = vec2_mul_add(
            centre, vec2_rotate(outward, lerp(-half_angle, half_angle, (float)i / SEGMENTS)),
            radius);
        draw_wire(picture, previous, next, paint);
        previous = next;
    }
}

/* `angle` is the wheel's, so that the teeth turn with it. */
static void draw_teeth(Picture *picture, Vec2 centre, float radius, float angle, Paint paint)
{
    const float pitch = 4.5f, tooth_radius = 0.8f;
    const int count = (int)clampf(2 * PI_F * radius / pitch, 3, 200);
    for (int i = 0; i < count; i++)
        picture_draw_disc(picture,
                          vec2_add(centre, vec2_polar(radius, angle + 2 * PI_F * i / count)),
                          tooth_radius, paint);
}

/* A crossed belt between wheels that touch has no runs to show, so it is drawn as gear teeth. */
void sandbox_draw_belt(Picture *picture, const Vec2 centres[2], const float radii[2],
                       const float angles[2])
{
    const Paint paint = sandbox_joint_paint(DESIGN_BELT);
    if (radii[1] < 0 &&
        vec2_distance(centres[0], centres[1]) < radii[0] - radii[1] + MAX_GEAR_GAP) {
        for (int end = 0; end < 2; end++)
            draw_teeth(picture, centres[end], fabsf(radii[end]), angles[end], paint);
        return;
    }
    Vec2 runs[2][2];
    sandbox_belt_runs(centres[0], centres[1], radii, runs);
    for (int i = 0; i < 2; i++) {
        draw_wire(picture, runs[i][0], runs[i][1], paint);
        draw_wrap(picture, centres[i], runs[0][i], vec2_direction(centres[1 - i], centres[i]),
                  paint);
    }
}

static void draw_joint(const Sandbox *sandbox, const PlacedJoint *placed, Picture *picture)
{
    const Rigid *rigid = sandbox->flip.rigid;
    Vec2 ends[2];
    float angles[2];
    for (int end = 0; end < 2; end++) {
        const int body = sandbox_joint_body(sandbox, placed, end);
        ends[end] = sandbox_joint_end(sandbox, placed, end);
        angles[end] = body == RIGID_NONE ? 0 : rigid_angle(&rigid->bodies[body]);
    }
    if (placed->kind == DESIGN_SPRING)
        sandbox_draw_spring(picture, ends[0], ends[1], rigid->joints[placed->index].length);
    else if (placed->kind == DESIGN_BELT)
        sandbox_draw_belt(picture, ends, rigid->joints[placed->index].wheel_radii, angles);
    else
        sandbox_draw_revolute(picture, placed->kind, ends[1], angles[0]);
}

/* A fixed body has a cross on it, at the point of it nearest to its centre of mass. */
static void draw_fixed_mark(const RigidBody *body, Picture *picture)
{
    const Vec2 centre = body->pose.position;
    const Vec2 point = vec2_mul_add(centre, rigid_normal(body, centre),
                                    -maxf(rigid_distance(body, centre) + 1, 0));
    const float size = size_in(picture, RING_RADIUS, MIN_RING_RADIUS_ROWS);
    for (int side = -1; side <= 1; side += 2)
        draw_wire(picture, vec2(point.x - size, point.y - side * size),
                  vec2(point.x + size, point.y + side * size), sandbox_joint_paint(DESIGN_PIN));
}

/* What has set against a wall, and a fitting by itself, are expected to stay put. */
static bool shows_fixed_mark(const Sandbox *sandbox, int index)
{
    const RigidBody *body = &sandbox->flip.rigid->bodies[index];
    const bool is_fixed =
        body->is_fixed || (sandbox->grab.holds_fixed_body && index == sandbox->last_grabbed_body);
    return is_fixed && !sandbox->puzzle && !sandbox->body_matter[index].is_frozen_in_place &&
           (body->material_bits & ALL_MATERIALS & ~sandbox->material_sets.fittings);
}

/* Revolute joints are drawn last, over the ends of springs and belts. */
void sandbox_draw_joints(const Sandbox *sandbox, Picture *picture)
{
    const Rigid *rigid = sandbox->flip.rigid;
    for (int revolute = 0; revolute < 2; revolute++)
        for (const PlacedJoint *joint = sandbox->joints;
             joint < sandbox->joints + sandbox->joint_count; joint++)
            if (placed_joint_is_visible(joint) && design_joint_is_revolute(joint->kind) == revolute)
                draw_joint(sandbox, joint, picture);
    for (int i = 0; i < rigid->body_slots; i++)
        if (shows_fixed_mark(sandbox, i))
            draw_fixed_mark(&rigid->bodies[i], picture);
}
