/* Tests the FLIP liquid solver with bodies, trapped air, oil, taps and drains. Lengths are in
 * cells. */
#include "solver_tank.h"
#include "support/check.h"

static const Box EVERYWHERE = {{0, 0}, {999, 999}};

/* Returns the liquid's volume on the grid, over the volume that its particles should have. */
static double volume_ratio(const SolverTank *tank)
{
    return flip_volume(&tank->flip) / solver_tank_liquid_in(tank, EVERYWHERE);
}

static double rms_speed(const SolverTank *tank)
{
    return sqrt(2 * flip_kinetic_energy(&tank->flip) / solver_tank_liquid_in(tank, EVERYWHERE));
}

/* The added mass of a disc is the mass of the liquid that it displaces. */
static void test_a_disc_starts_to_move_with_its_added_mass(void **state)
{
    (void)state;
    static const float densities[] = {0.05f, 0.5f, 3};
    for (int i = 0; i < 3; i++) {
        const float density = densities[i];
        SolverTank *tank = solver_tank_open(96, 100);
        const int disc = solver_tank_add_disc(tank, vec2(48, 48), 7, density);
        solver_tank_fill(tank, BOX(0, 0, 96, 96), false);
        solver_tank_run(tank, 0.1f);
        const double expected = 0.1 * SOLVER_TANK_GRAVITY * (1 - density) / (1 + density);
        assert_near(tank->rigid->bodies[disc].velocity.linear.y / expected, 1, 0.1);
        solver_tank_close(tank);
    }
}

static void test_an_iron_cup_is_a_boat_until_it_is_swamped(void **state)
{
    (void)state;
    SolverTank *tank = solver_tank_open(64, 56);
    const RigidBody *cup =
        &tank->rigid
             ->bodies[solver_tank_add_hollow(tank, BOX(12, 29, 52, 47), BOX(14, 31, 50, 60), 3)];
    solver_tank_fill(tank, BOX(0, 0, 64, 28), false);
    solver_tank_run_damped(tank, 6);
    assert_near(solver_tank_level(tank, 2) - rigid_local_to_tank(cup, vec2(32, 29)).y,
                cup->mass / 40, 0.2);
    assert_between(solver_tank_liquid_in(tank, box_around(cup->bounds.lo, cup->bounds.hi, -1.5f)),
                   0, 0);
    FlipTap tap = {.particle_template = {{32, 54}, {0, -50}}, .width = 3};
    for (int tick = 0; tick < 180; tick++) {
        flip_pour(&tank->flip, &tap, SOLVER_TANK_TICK, tank->flip.particle_capacity);
        solver_tank_run(tank, SOLVER_TANK_TICK);
    }
    solver_tank_run(tank, 3);
    assert_between(cup->bounds.lo.y, -1, 1);
    solver_tank_close(tank);
}

static void test_a_light_box_lifts_off_the_floor_and_a_heavy_one_stays(void **state)
{
    (void)state;
    SolverTank *tank = solver_tank_open(64, 40);
    const int light = solver_tank_add_box(tank, vec2(16, 4.3f), vec2(20, 8), 0.8f);
    const int heavy = solver_tank_add_box(tank, vec2(46, 4.3f), vec2(20, 8), 1.3f);
    solver_tank_fill(tank, BOX(0, 0, 64, 26), false);
    solver_tank_run_damped(tank, 15);
    assert_near(tank->rigid->bodies[light].pose.position.y, solver_tank_level(tank, 60) - 0.3 * 8,
                0.2);
    assert_near(tank->rigid->bodies[heavy].pose.position.y, 4.3, 0.1);
    assert_between(tank->rigid->still_seconds, 1, 10);
    assert_between(rms_speed(tank), 0, 0.1);
    solver_tank_close(tank);
}

static void test_nothing_leaves_a_hollow_body_that_is_shaken(void **state)
{
    (void)state;
    SolverTank *tank = solver_tank_open(64, 64);
    const int flask = solver_tank_add_hollow(tank, BOX(20, 20, 44, 40), BOX(22, 22, 42, 38), 2);
    const RigidBody *body = &tank->rigid->bodies[flask];
    solver_tank_fill(tank, BOX(22, 22, 42, 32), false);
    Joint *grab = &tank->rigid->joints[rigid_add_grab(tank->rigid, flask, vec2(21, 39))];
    for (int shake = 0; shake < 40; shake++) {
        grab->anchors[1] =
            vec2(random_between(&tank->random, 0, 64), random_between(&tank->random, 0, 64));
        solver_tank_run(tank, 0.25f);
    }
    assert_int_equal(tank->flip.particle_count, 20 * 10 * FLIP_PARTICLES_PER_CELL);
    for (int i = 0; i < tank->flip.particle_count; i++)
        assert_true(box_contains(BOX(21, 21, 43, 39),
                                 rigid_tank_to_local(body, tank->flip.particles[i].position)));
    solver_tank_run_damped(tank, 2);
    assert_near(volume_ratio(tank), 1, 0.03);
    solver_tank_close(tank);
}

static void test_a_stream_turns_a_wheel(void **state)
{
    (void)state;
    SolverTank *tank = solver_tank_open(60, 60);
    const int one = solver_tank_add_box(tank, vec2(30, 32), vec2(30, 3), 0.6f);
    const int other = solver_tank_add_box(tank, vec2(30, 32), vec2(3, 30), 0.6f);
    solver_tank_add_pin(tank, one, other, vec2(29, 32));
    solver_tank_add_pin(tank, one, other, vec2(31, 32));
    solver_tank_add_pin(tank, one, RIGID_NONE, vec2(30, 32));
    FlipTap tap = {.particle_template = {{40, 58}, {0, -40}}, .width = 2};
    double turned = 0;
    int poured = 0, drained = 0;
    for (int tick = 0; tick < 600; tick++) {
        poured += flip_pour(&tank->flip, &tap, SOLVER_TANK_TICK, tank->flip.particle_capacity);
        drained += flip_drain(&tank->flip, vec2(50, 1), 3);
        solver_tank_run(tank, SOLVER_TANK_TICK);
        turned += tank->rigid->bodies[one].velocity.angular * SOLVER_TANK_TICK;
    }
    assert_between(-turned / (2 * PI), 3, 15);
    assert_near(poured / (10.0 * 2 * 40 * FLIP_PARTICLES_PER_CELL), 1, 0.01);
    assert_int_equal(tank->flip.particle_count, poured - drained);
    assert_between(drained, 0.5 * poured, poured);
    solver_tank_close(tank);
}

static void test_a_drain_empties_a_deep_tank(void **state)
{
    (void)state;
    SolverTank *tank = solver_tank_open(40, 40);
    solver_tank_fill(tank, BOX(0, 0, 40, 30), false);
    for (int tick = 0; tick < 600; tick++) {
        flip_drain(&tank->flip, vec2(20, 1), 2);
        solver_tank_run(tank, SOLVER_TANK_TICK);
    }
    assert_between(solver_tank_liquid_in(tank, EVERYWHERE), 0, 40);
    solver_tank_close(tank);
}

static double air_kept_under_a_glass(bool traps_air)
{
    SolverTank *tank = solver_tank_open(48, 40);
    tank->forces.traps_air = traps_air;
    solver_tank_set_cells(tank, BOX(14, 8, 34, 22), FLIP_CELL_WALL);
    solver_tank_fill(tank, BOX(0, 0, 48, 32), false);
    solver_tank_set_cells(tank, BOX(16, 8, 32, 20), FLIP_CELL_OPEN);
    solver_tank_fill(tank, BOX(16, 8, 32, 10), false);
    solver_tank_run(tank, 5);
    const double kept = 1 - solver_tank_liquid_in(tank, BOX(16, 10, 32, 20)) / 160;
    solver_tank_close(tank);
    return kept;
}

static void test_a_glass_keeps_its_air_only_if_air_is_trapped(void **state)
{
    (void)state;
    assert_between(air_kept_under_a_glass(true), 0.98, 1);
    assert_between(air_kept_under_a_glass(false), -0.05, 0.05);
}

static void test_a_wall_up_to_the_lid_traps_no_air(void **state)
{
    (void)state;
    SolverTank *tank = solver_tank_open(42, 40);
    solver_tank_set_cells(tank, BOX(20, 5, 22, 40), FLIP_CELL_WALL);
    solver_tank_fill(tank, BOX(0, 0, 20, 36), false);
    solver_tank_run_damped(tank, 8);
    assert_near(solver_tank_level(tank, 5), solver_tank_level(tank, 35), 0.2);
    solver_tank_close(tank);
}

static void test_pressure_in_a_full_closed_vessel_is_from_its_own_liquid(void **state)
{
    (void)state;
    SolverTank *tank = solver_tank_open(30, 40);
    solver_tank_set_cells(tank, BOX(0, 12, 30, 14), FLIP_CELL_WALL);
    solver_tank_fill(tank, BOX(0, 0, 30, 36), false);
    for (int tick = 0; tick < 60; tick++) {
        tank->forces.traps_air = tick < 30;
        solver_tank_run(tank, SOLVER_TANK_TICK);
        assert_near(grid_row(tank->flip.pressure, 0)[15] / SOLVER_TANK_GRAVITY, 11, 0.6);
    }
    solver_tank_close(tank);
}

static void test_an_emulsion_separates(void **state)
{
    (void)state;
    SolverTank *tank = solver_tank_open(32, 40);
    for (int y = 0; y < 30; y++)
        solver_tank_fill(tank, BOX(0, y, 32, y + 1), y % 3 == 0);
    solver_tank_run(tank, 12);
    int misplaced = 0;
    for (int i = 0; i < tank->flip.particle_count; i++)
        misplaced += tank->flip.particles[i].kind != 0 ? tank->flip.particles[i].position.y < 19
                                                       : tank->flip.particles[i].position.y > 21;
    assert_between(misplaced, 0, 0.01 * tank->flip.particle_count);
    assert_near(volume_ratio(tank), 1, 0.01);
    solver_tank_close(tank);
}

static void test_oil_stands_higher_in_a_u_tube(void **state)
{
    (void)state;
    SolverTank *tank = solver_tank_open(26, 48);
    solver_tank_set_cells(tank, BOX(12, 5, 14, 48), FLIP_CELL_WALL);
    solver_tank_fill(tank, BOX(0, 0, 26, 20), false);
    solver_tank_fill(tank, BOX(0, 20, 12, 40), true);
    solver_tank_run_damped(tank, 8);
    assert_near(solver_tank_level(tank, 6) - solver_tank_level(tank, 20), 20 * (1 - 0.8), 0.2);
    solver_tank_close(tank);
}

static void test_liquid_seeps_out_of_the_sand_that_buries_it(void **state)
{
    (void)state;
    SolverTank *tank = solver_tank_open(30, 40);
    solver_tank_fill(tank, BOX(0, 0, 30, 15), false);
    for (int y = 9; y >= 0; y--) {
        solver_tank_set_cells(tank, BOX(0, y, 30, y + 1), FLIP_CELL_POROUS);
        solver_tank_run(tank, 0.1f);
    }
    solver_tank_run_damped(tank, 4);
    assert_near(solver_tank_level(tank, 15), 25, 0.3);
    solver_tank_close(tank);
}

static void test_everything_stays_finite_under_random_actions(void **state)
{
    (void)state;
    SolverTank *tank = solver_tank_open(48, 40);
    for (int round = 0; round < 150; round++) {
        solver_tank_random_action(tank);
        solver_tank_run(tank, 0.1f);
        assert_true(isfinite(flip_kinetic_energy(&tank->flip) + rigid_kinetic_energy(tank->rigid)));
        assert_true(isfinite(flip_volume(&tank->flip)));
        for (int i = 0; i < tank->flip.particle_count; i++)
            assert_true(flip_is_path_clear(&tank->flip, tank->flip.particles[i].position,
                                           tank->flip.particles[i].position));
    }
    solver_tank_close(tank);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_disc_starts_to_move_with_its_added_mass),
        cmocka_unit_test(test_an_iron_cup_is_a_boat_until_it_is_swamped),
        cmocka_unit_test(test_a_light_box_lifts_off_the_floor_and_a_heavy_one_stays),
        cmocka_unit_test(test_nothing_leaves_a_hollow_body_that_is_shaken),
        cmocka_unit_test(test_a_stream_turns_a_wheel),
        cmocka_unit_test(test_a_drain_empties_a_deep_tank),
        cmocka_unit_test(test_a_glass_keeps_its_air_only_if_air_is_trapped),
        cmocka_unit_test(test_a_wall_up_to_the_lid_traps_no_air),
        cmocka_unit_test(test_pressure_in_a_full_closed_vessel_is_from_its_own_liquid),
        cmocka_unit_test(test_an_emulsion_separates),
        cmocka_unit_test(test_oil_stands_higher_in_a_u_tube),
        cmocka_unit_test(test_liquid_seeps_out_of_the_sand_that_buries_it),
        cmocka_unit_test(test_everything_stays_finite_under_random_actions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
