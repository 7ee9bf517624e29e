/* Tests the rigid-body solver, without liquid, against results from mechanics. Lengths are in
 * cells. */
#include "solver_tank.h"
#include "support/check.h"

static const float G = SOLVER_TANK_GRAVITY;

static void run_bodies(SolverTank *tank, float seconds)
{
    const RigidForces forces = {tank->forces.gravity, 0, tank->forces.speed_limit};
    for (int tick = 0; tick < lroundf(seconds / SOLVER_TANK_TICK); tick++)
        rigid_step(tank->rigid, &forces, SOLVER_TANK_TICK);
}

static const RigidBody *body_of(const SolverTank *tank, int index)
{
    assert_in_range(index, 0, RIGID_MAX_BODIES - 1);
    assert_true(tank->rigid->bodies[index].present);
    return &tank->rigid->bodies[index];
}

static void test_mass_and_inertia_follow_the_shape(void **state)
{
    (void)state;
    SolverTank *tank = solver_tank_open(60, 40);
    const RigidBody *box =
        body_of(tank, solver_tank_add_box(tank, vec2(15.2f, 20.1f), vec2(12, 7), 2));
    const RigidBody *disc = body_of(tank, solver_tank_add_disc(tank, vec2(40.3f, 20), 6, 0.5f));
    assert_near(box->mass / (2 * 12 * 7), 1, 0.01);
    assert_near(box->inertia / box->mass / ((12 * 12 + 7 * 7) / 12.0), 1, 0.01);
    assert_near(disc->mass / (0.5 * PI * 36), 1, 0.01);
    assert_near(disc->inertia / disc->mass / (36 / 2.0), 1, 0.01);
    solver_tank_close(tank);
}

static void test_a_stack_of_five_stands(void **state)
{
    (void)state;
    SolverTank *tank = solver_tank_open(40, 64);
    int top = RIGID_NONE;
    for (int i = 0; i < 5; i++)
        top = solver_tank_add_box(tank, vec2(20 + i % 2, 5 + 9 * i), vec2(10, 8),
                                  i == 4 ? 7.8f : 0.6f);
    run_bodies(tank, 120);
    assert_near(body_of(tank, top)->pose.position.x, 20, 0.2);
    assert_near(body_of(tank, top)->pose.position.y, 36 + 5 * RIGID_CONTACT_GAP, 0.2);
    assert_between(tank->rigid->still_seconds, 110, 120);
    solver_tank_close(tank);
}

/* The coefficient of friction is 1/2. A disc rolls with 2/3 of the acceleration of a free slide. */
static void test_a_box_slides_and_a_disc_rolls(void **state)
{
    (void)state;
    for (int degrees = 20; degrees <= 40; degrees += 20) {
        const float slope = degrees * PI_F / 180;
        SolverTank *tank = solver_tank_open(120, 30);
        const int box = solver_tank_add_box(tank, vec2(10, 2.3f), vec2(12, 4), 1);
        const int disc = solver_tank_add_disc(tank, vec2(40, 6.3f), 6, 1);
        tank->forces.gravity = vec2(G * sinf(slope), -G * cosf(slope));
        /* Velocities belong to the middle of a substep, so positions give a better acceleration. */
        float x[3] = {body_of(tank, disc)->pose.position.x};
        for (int i = 1; i <= 2; i++) {
            run_bodies(tank, 0.25f);
            x[i] = body_of(tank, disc)->pose.position.x;
        }
        assert_near(body_of(tank, box)->velocity.linear.x,
                    0.5 * G * maxf(sinf(slope) - cosf(slope) / 2, 0), 0.5);
        const Twist rolling = body_of(tank, disc)->velocity;
        assert_near((x[2] - 2 * x[1] + x[0]) / (0.25 * 0.25 * G * sinf(slope)), 2 / 3.0, 0.005);
        assert_near(-6 * rolling.angular / rolling.linear.x, 1, 0.05);
        solver_tank_close(tank);
    }
}

static void test_a_collision_conserves_momentum(void **state)
{
    (void)state;
    SolverTank *tank = solver_tank_open(90, 30);
    RigidBody *light = &tank->rigid->bodies[solver_tank_add_box(tank, vec2(30, 15), vec2(8, 8), 1)];
    const RigidBody *heavy = body_of(tank, solver_tank_add_box(tank, vec2(50, 15), vec2(8, 8), 3));
    tank->forces.gravity = vec2(0, 0);
    light->velocity.linear.x = 40;
    run_bodies(tank, 1);
    assert_near(light->velocity.linear.x, 10, 0.2);
    assert_near(heavy->velocity.linear.x, 10, 0.2);
    solver_tank_close(tank);
}

static void test_a_fast_body_does_not_tunnel_through_a_thin_wall(void **state)
{
    (void)state;
    SolverTank *tank = solver_tank_open(60, 40);
    solver_tank_set_cells(tank, BOX(30, 0, 31, 40), FLIP_CELL_WALL);
    const int bodies[] = {solver_tank_add_box(tank, vec2(15, 30), vec2(18, 2), 7.8f),
                          solver_tank_add_disc(tank, vec2(8, 10), 1.5f, 0.1f),
                          solver_tank_add_box(tank, vec2(20, 10), vec2(3, 3), 1)};
    for (int kick = 0; kick < 300; kick++) {
        for (int i = 0; i < 3; i++)
            tank->rigid->bodies[bodies[i]].velocity =
                (Twist){vec2_polar(600, random_between(&tank->random, -2, 2)),
                        random_between(&tank->random, -30, 30)};
        run_bodies(tank, 0.1f);
        for (int i = 0; i < 3; i++)
            assert_between(body_of(tank, bodies[i])->pose.position.x, 0, 30);
    }
    solver_tank_close(tank);
}

static void test_a_pinned_rod_swings_with_its_period(void **state)
{
    (void)state;
    SolverTank *tank = solver_tank_open(40, 50);
    const int rod = solver_tank_add_box(tank, vec2(20, 25), vec2(2, 30), 1);
    const int pin = solver_tank_add_pin(tank, rod, RIGID_NONE, vec2(20, 39));
    rigid_apply_impulse(tank->rigid, rod, vec2(20, 15), vec2(600, 0));
    float time = 0;
    do {
        run_bodies(tank, SOLVER_TANK_TICK);
        time += SOLVER_TANK_TICK;
    } while (rigid_angle(body_of(tank, rod)) > 0 && time < 5);
    assert_near(time, PI * sqrt(((30 * 30 + 4) / 12.0 + 14 * 14) / (G * 14)), 2 * SOLVER_TANK_TICK);
    assert_near(vec2_distance(rigid_anchor_position(tank->rigid, pin, 0), vec2(20, 39)), 0, 0.05);
    solver_tank_close(tank);
}

static void test_a_rope_is_slack_until_it_carries_the_weight(void **state)
{
    (void)state;
    SolverTank *tank = solver_tank_open(40, 50);
    const int load = solver_tank_add_box(tank, vec2(20, 36), vec2(8, 8), 7.8f);
    const Joint *rope = &tank->rigid->joints[rigid_add_rope(tank->rigid, load, vec2(20, 40),
                                                            RIGID_NONE, vec2(20, 48), 25)];
    run_bodies(tank, 0.2f);
    assert_between(rope->tension, 0, 0);
    run_bodies(tank, 2);
    assert_near(body_of(tank, load)->pose.position.y, 48 - 25 - 4, 0.1);
    assert_near(rope->tension / (G * body_of(tank, load)->mass), 1, 0.01);
    solver_tank_close(tank);
}

static void test_a_grab_lifts_and_throws_but_cannot_pull_through_a_wall(void **state)
{
    (void)state;
    SolverTank *tank = solver_tank_open(120, 50);
    solver_tank_set_cells(tank, BOX(15, 0, 16, 50), FLIP_CELL_WALL);
    const int box = solver_tank_add_box(tank, vec2(30, 4.3f), vec2(8, 8), 7.8f);
    const int grab = rigid_add_grab(tank->rigid, box, vec2(30, 4.3f));
    Vec2 *target = &tank->rigid->joints[grab].anchors[1];
    *target = vec2(0, 30);
    run_bodies(tank, 2);
    assert_near(body_of(tank, box)->pose.position.x, 20 + RIGID_CONTACT_GAP, 0.1);
    for (*target = vec2(20, 30); target->x < 60; target->x += 80 * SOLVER_TANK_TICK)
        run_bodies(tank, SOLVER_TANK_TICK);
    assert_near(body_of(tank, box)->pose.position.y, 30, 1);
    rigid_remove_joint(tank->rigid, grab);
    run_bodies(tank, 0.2f);
    assert_near(body_of(tank, box)->velocity.linear.x, 80, 2);
    solver_tank_close(tank);
}

static void test_a_cut_plank_falls_apart_and_its_pin_follows(void **state)
{
    (void)state;
    SolverTank *tank = solver_tank_open(60, 50);
    const int plank = solver_tank_add_box(tank, vec2(30, 40), vec2(40, 4), 1);
    const Joint *pin =
        &tank->rigid->joints[solver_tank_add_pin(tank, plank, RIGID_NONE, vec2(12, 40))];
    for (int row = 0; row < 8; row++)
        rigid_texel_at(body_of(tank, plank), vec2(20.25f, 38.25f + row * RIGID_TEXEL_SIZE))
            ->material = 0;
    assert_int_equal(rigid_update_shape(tank->rigid, plank), 2);
    assert_near(body_of(tank, plank)->area, 29.5 * 4, 2);
    assert_near(body_of(tank, pin->bodies[0])->area, 10 * 4, 1);
    run_bodies(tank, 3);
    assert_near(body_of(tank, plank)->pose.position.y, 2 + RIGID_CONTACT_GAP, 0.1);
    assert_between(body_of(tank, pin->bodies[0])->pose.position.y, 36, 41);
    solver_tank_close(tank);
}

static void test_a_body_made_inside_another_gets_out(void **state)
{
    (void)state;
    SolverTank *tank = solver_tank_open(60, 50);
    const int large = solver_tank_add_box(tank, vec2(30, 8.3f), vec2(24, 16), 1);
    const int small = solver_tank_add_box(tank, vec2(31, 10), vec2(6, 5), 1);
    run_bodies(tank, 5);
    assert_between(rigid_distance(body_of(tank, large), body_of(tank, small)->pose.position), 2,
                   60);
    assert_between(tank->rigid->still_seconds, 1, 5);
    solver_tank_close(tank);
}

static void test_a_body_beyond_the_limit_is_refused_until_one_is_removed(void **state)
{
    (void)state;
    SolverTank *tank = solver_tank_open(200, 112);
    for (int i = 0; i < RIGID_MAX_BODIES; i++)
        assert_int_equal(
            solver_tank_add_disc(tank, vec2(5 + i % 32 * 6, 4 + (i >> 5) * 6), 2.2f, 1), i);
    assert_int_equal(tank->rigid->over_limit_count, 0);
    assert_int_equal(solver_tank_add_disc(tank, vec2(52, 106), 2, 1), RIGID_NONE);
    assert_int_equal(tank->rigid->over_limit_count, 1);
    for (int i = 0; i < 500; i++) {
        const int index = random_below(&tank->random, RIGID_MAX_BODIES);
        const Vec2 position = body_of(tank, index)->pose.position;
        rigid_remove(tank->rigid, index);
        assert_int_equal(solver_tank_add_disc(tank, position, 2.2f, 1), index);
    }
    for (int i = 0; i < RIGID_MAX_BODIES; i++)
        assert_near(rigid_distance(body_of(tank, i),
                                   vec2_add(body_of(tank, i)->pose.position, vec2(2.2f, 0))),
                    0, 0.1);
    solver_tank_close(tank);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_mass_and_inertia_follow_the_shape),
        cmocka_unit_test(test_a_stack_of_five_stands),
        cmocka_unit_test(test_a_box_slides_and_a_disc_rolls),
        cmocka_unit_test(test_a_collision_conserves_momentum),
        cmocka_unit_test(test_a_fast_body_does_not_tunnel_through_a_thin_wall),
        cmocka_unit_test(test_a_pinned_rod_swings_with_its_period),
        cmocka_unit_test(test_a_rope_is_slack_until_it_carries_the_weight),
        cmocka_unit_test(test_a_grab_lifts_and_throws_but_cannot_pull_through_a_wall),
        cmocka_unit_test(test_a_cut_plank_falls_apart_and_its_pin_follows),
        cmocka_unit_test(test_a_body_made_inside_another_gets_out),
        cmocka_unit_test(test_a_body_beyond_the_limit_is_refused_until_one_is_removed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
