/* Experiments in mechanics, built with the sandbox's own tools. Lengths are in cells. */
#include "machine_checks.h"

#include "modes/sandbox/edit.h"
#include "sandbox_fixture.h"

static const double G = 1.75 * 72;

static Sim *open_page(void)
{
    return harness_open("sandbox none grid=120x72");
}

/* Draws a wall that falls to the right, and returns a point on its surface near its upper end. */
static Vec2 draw_slope(Sim *sim, float degrees, float length)
{
    const Vec2 start = {8, 56}, along = vec2_polar(1, -degrees_to_radians(degrees));
    fixture_draw_shape(sim, "wall", SHAPE_LINE, start, vec2_mul_add(start, along, length));
    return vec2_mul_add(vec2_mul_add(start, along, 8), vec2_perpendicular(along),
                        sim_brush_radius(sim) / 2);
}

double machine_rolling_ratio(const char *material, float radius, float degrees)
{
    Sim *sim = open_page();
    const Vec2 along = vec2_polar(1, -degrees_to_radians(degrees));
    const Vec2 centre =
        vec2_mul_add(draw_slope(sim, degrees, 100), vec2_perpendicular(along), radius + 0.32f);
    fixture_draw_disc(sim, material, centre.x, centre.y, radius);
    const RigidBody *disc = fixture_body_at(sim, centre.x, centre.y);
    while (vec2_distance(disc->pose.position, centre) < 75 && sim_time(sim) < 20)
        sim_tick(sim);
    const double acceleration = vec2_dot(disc->velocity.linear, along) / sim_time(sim);
    harness_close(sim);
    return acceleration / (2 * G / 3 * -along.y);
}

static bool slides(const char *material, float degrees)
{
    Sim *sim = open_page();
    const Vec2 along = vec2_polar(1, -degrees_to_radians(degrees));
    const Vec2 start = vec2_mul_add(draw_slope(sim, degrees, 70), vec2_perpendicular(along),
                                    SOLID_BRUSH_SCALE * sim_brush_radius(sim) + 0.32f);
    fixture_draw_shape(sim, material, SHAPE_LINE, start, vec2_mul_add(start, along, 14));
    harness_run(sim, 3);
    const Vec2 position = fixture_state(sim)->flip.rigid->bodies[0].pose.position;
    harness_close(sim);
    return vec2_dot(vec2_sub(position, start), along) > 7 + 1;
}

double machine_sliding_degrees(const char *material)
{
    float holds = 0, slips = 50;
    while (slips - holds > 0.1f)
        *(slides(material, (holds + slips) / 2) ? &slips : &holds) = (holds + slips) / 2;
    return (holds + slips) / 2;
}

/* Runs until a coordinate has risen through `level` cycles + 1 times, and returns the mean time
 * between those crossings. */
static double measure_period(Sim *sim, const float *coordinate, float level, int cycles)
{
    double first = 0, last = 0;
    for (int crossings = 0; crossings <= cycles && sim_time(sim) < 100;) {
        const float before = *coordinate;
        sim_tick(sim);
        if (before >= level || *coordinate < level)
            continue;
        last =
            sim_time(sim) - SANDBOX_TICK_SECONDS * (*coordinate - level) / (*coordinate - before);
        first = crossings++ == 0 ? last : first;
    }
    return (last - first) / cycles;
}

/* Returns the period of a swing over that of a small one, by the arithmetic-geometric mean. */
static double large_swing_factor(double radians)
{
    double a = 1, b = cos(radians / 2);
    for (int i = 0; i < 5; i++) {
        const double mean = (a + b) / 2;
        b = sqrt(a * b);
        a = mean;
    }
    return 1 / a;
}

/* The bob on a rope turns with the rope, so both kinds are physical pendulums. */
PendulumResult machine_pendulum(bool has_rope, float length, float degrees)
{
    Sim *sim = open_page();
    const float angle = degrees_to_radians(degrees);
    const Vec2 pivot = {60, 66}, bob = vec2_add(pivot, vec2_polar(length, angle - PI_F / 2));
    fixture_draw_disc(sim, "iron", bob.x, bob.y, 3);
    if (!has_rope)
        fixture_draw_shape(sim, "iron", SHAPE_LINE, pivot, bob);
    fixture_hold(sim, "pin", pivot.x, pivot.y, 0);
    if (has_rope)
        fixture_draw_shape(sim, "rope", SHAPE_LINE, pivot, bob);
    const RigidBody *body = fixture_body_at(sim, bob.x, bob.y);
    const double period = measure_period(sim, &body->pose.position.x, pivot.x, 2);
    /* A rope's length is a whole number of nodes, so the arm is measured. */
    const double arm = vec2_distance(body->pose.position, pivot);
    const double theory = 2 * PI * sqrt((body->inertia / body->mass + arm * arm) / (G * arm)) *
                          large_swing_factor(angle);
    harness_run(sim, 60 - sim_time(sim));
    double swing = 0;
    for (const double end = sim_time(sim) + theory; sim_time(sim) < end; sim_tick(sim))
        swing =
            fmax(swing, atan2f(body->pose.position.x - pivot.x, pivot.y - body->pose.position.y));
    harness_close(sim);
    return (PendulumResult){period / theory, (1 - cos(swing)) / (1 - cosf(angle))};
}

double machine_spring_ratio(double seconds)
{
    Sim *sim = open_page();
    fixture_draw_disc(sim, "iron", 60, 52, 4);
    fixture_draw_line(sim, "spring", 60, 70, 60, 52);
    const double mass = sandbox_materials[MATERIAL_IRON].density * PI * 4 * 4;
    const double stiffness = mass * pow(2 * PI / seconds, 2);
    fixture_set(sim, "stiffness", stiffness);
    fixture_set(sim, "damping", 0);
    fixture_set(sim, "length", 19); /* one cell longer than it was drawn */
    const RigidBody *weight = fixture_body_at(sim, 60, 52);
    const double period =
        measure_period(sim, &weight->pose.position.y, (float)(51 - mass * G / stiffness), 10);
    harness_close(sim);
    return period / seconds;
}

DriveResult machine_drive(float driver_radius, float driven_radius, bool is_crossed, float load)
{
    const double rpm = 40;
    Sim *sim = open_page();
    fixture_draw_disc(sim, "iron", 25, 36, driver_radius);
    fixture_draw_disc(sim, "wood", 80, 36, driven_radius);
    fixture_draw_disc(sim, "iron", 80 + driven_radius / 2, 36, driven_radius / 3);
    fixture_hold(sim, "axle", 80, 36, 0);
    for (int i = 0; i <= is_crossed; i++)
        fixture_draw_line(sim, "belt", 25, 36, 79, 36);
    const RigidBody *driven = fixture_body_at(sim, 79, 36);
    const double weight_torque =
        driven->mass * G * (driven->pose.position.x - 80) * driver_radius / driven_radius;
    fixture_hold(sim, "motor", 25, 36, 0);
    fixture_set(sim, "speed", rpm);
    fixture_set(sim, "torque", weight_torque / load);
    const RigidBody *const wheels[] = {fixture_body_at(sim, 25, 36), fixture_body_at(sim, 79, 36)};
    harness_run(sim, 10);
    const double seconds = 10;
    double turns[2] = {0};
    for (int tick = 0; tick < lround(seconds / SANDBOX_TICK_SECONDS); tick++) {
        const double before[] = {rigid_angle(wheels[0]), rigid_angle(wheels[1])};
        sim_tick(sim);
        for (int i = 0; i < 2; i++)
            turns[i] += remainder(rigid_angle(wheels[i]) - before[i], 2 * PI) / (2 * PI);
    }
    harness_close(sim);
    return (DriveResult){-turns[0] / (rpm / 60 * seconds), turns[1] / turns[0] /
                                                               (is_crossed ? -1 : 1) *
                                                               driven_radius / driver_radius};
}

void machine_cradle(int raised, float degrees, double swings[5])
{
    enum { BALLS = 5 };
    const float radius = 4, spacing = 2 * radius + 0.4f, length = 40, top = 66;
    const float angle = degrees_to_radians(degrees);
    Sim *sim = open_page();
    Vec2 pivots[BALLS], starts[BALLS];
    for (int i = 0; i < BALLS; i++) {
        pivots[i] = vec2(44 + spacing * i, top);
        starts[i] = vec2_add(pivots[i], vec2_polar(length, -PI_F / 2 - (i < raised ? angle : 0)));
        fixture_draw_disc(sim, "iron", starts[i].x, starts[i].y, radius);
        fixture_hold(sim, "pin", pivots[i].x, top, 0);
        fixture_draw_shape(sim, "rope", SHAPE_LINE, pivots[i], starts[i]);
        swings[i] = 0;
    }
    const RigidBody *balls[BALLS];
    for (int i = 0; i < BALLS; i++)
        balls[i] = fixture_body_at(sim, starts[i].x, starts[i].y);
    while (sim_time(sim) < 1.4 * PI * sqrt(length / G)) {
        sim_tick(sim);
        for (int i = 0; i < BALLS; i++) {
            const Vec2 offset = vec2_sub(balls[i]->pose.position, pivots[i]);
            swings[i] = fmax(swings[i], atan2f(offset.x, -offset.y) / angle);
        }
    }
    harness_close(sim);
}
