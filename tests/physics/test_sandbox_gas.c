/* Gas that pushes in the sandbox mode: pistons, boilers, rockets, balloons, sails and mills. */
#include "matter_experiments.h"
#include "support/check.h"

static void a_piston_rests_on_air_by_boyles_law(void **state)
{
    (void)state;
    const BoyleResult result = matter_boyle(12, 14, 4, 2);
    assert_near(result.pressure_times_volume, 1, 0.03);
    assert_near(result.gas_kept, 1, 0.01);
}

static void a_rocket_is_pushed_by_its_pressure(void **state)
{
    (void)state;
    assert_near(matter_rocket(8), 1, 0.1);
}

static void a_fire_goes_out_in_a_closed_box(void **state)
{
    (void)state;
    Sim *sim = matter_open("stroke wall hollow box 1.5 15,1 45,35\n"
                           "body at 26,3\npart wood box 0,0 8,15\n"
                           "body at 86,0.3\npart wood box 0,0 8,15");
    fixture_hold(sim, "torch", 30, 18, 0.5);
    fixture_hold(sim, "torch", 90, 15, 0.5);
    harness_run(sim, 9);
    assert_near(fixture_sum_gas(sim, GAS_VAPOUR, 15, 0, 45, 35), 0, 0.01);
    assert_between(fixture_sum_gas(sim, GAS_VAPOUR, 60, 0, 120, 72), 10, INFINITY);
    assert_between(fixture_count_cells(sim, MATERIAL_CHAR, 15, 0, 45, 35), 5, 120);
    matter_close(sim);
}

static void steam_bursts_a_thin_boiler_before_a_thick_one(void **state)
{
    (void)state;
    double seconds[2];
    for (int i = 0; i < 2; i++) {
        Sim *sim = matter_open("body at 45,6\npart iron hollow box %g 0,0 30,20\n"
                               "part burner temperature 400 line 1.2 6,5 24,5\n"
                               "part iron line 1.2 15,0 15,4\nfill water box 46,6 74,16",
                               i ? 3.0 : 1.2);
        while (harness_probe(sim, "bodies") == 1 && sim_time(sim) < 30)
            harness_run(sim, 0.1);
        seconds[i] = sim_time(sim);
        matter_close(sim);
    }
    assert_between(seconds[0], 0.5, 15);
    assert_between(seconds[1], 1.3 * seconds[0], 31);
}

static void steam_lifts_a_lid(void **state)
{
    (void)state;
    Sim *sim = matter_open("body at 50,1.5 fixed\npart iron free 1.2 0,30 0,0 20,0 20,30\n"
                           "part burner line 1.2 4,2 16,2\n"
                           "body at 60,34.3\npart wood line 1.3 -14,0 14,0\n"
                           "fill water box 51,2 69,14");
    const RigidBody *lid = fixture_body_at(sim, 60, 34.3f);
    float highest = 0;
    for (; sim_time(sim) < 6; sim_tick(sim))
        highest = maxf(highest, lid->pose.position.y);
    assert_between(highest, 35.3, 72);
    matter_close(sim);
}

static void a_hydraulic_lift_raises_its_load_and_holds_it(void **state)
{
    (void)state;
    Sim *sim = matter_open("stroke wall free 1.5 20,65 20,5 100,5 100,65\n"
                           "stroke wall free 1.5 36,65 36,16 60,16 60,65\n"
                           "body at 22,41\npart rubber box 0,0 12,6\npart iron box 0,5 12,12\n"
                           "body at 62,41\npart rubber box 0,0 36,5\npart wood box 10,4 26,12\n"
                           "fill water box 20,5 100,15\nfill water box 20,14 36,41\n"
                           "fill water box 60,14 100,41");
    const RigidBody *load = fixture_body_at(sim, 80, 43);
    const float start = load->pose.position.y;
    harness_run(sim, 15);
    const float raised = load->pose.position.y;
    assert_between(raised - start, 3, 12);
    harness_run(sim, 10);
    assert_near(load->pose.position.y, raised, 1);
    assert_int_equal(fixture_count_cells(sim, MATERIAL_WATER, 22, load->bounds.lo.y + 6, 98, 72),
                     0);
    matter_close(sim);
}

static void a_rocket_flies(void **state)
{
    (void)state;
    Sim *sim = matter_open("body at 60,1.5\npart iron free 1.2 -7,0 -7,18 0,25 7,18 7,0\n"
                           "fill propellant box 54,0 66,18");
    harness_run(sim, 0.5);
    fixture_hold(sim, "torch", 60, 2, 0.3);
    const RigidBody *rocket = fixture_body_at(sim, 53, 12);
    while (rocket->pose.position.y < 50 && sim_time(sim) < 6)
        sim_tick(sim);
    assert_between(rocket->pose.position.y, 50, 72);
    assert_between(rocket->pose.rotation.x, 0.95, 1);
    matter_close(sim);
}

static void a_balloon_rises_over_its_burner_and_stays_upright(void **state)
{
    (void)state;
    for (int is_lit = 0; is_lit < 2; is_lit++) {
        Sim *sim = matter_open("body at 60,2\n"
                               "part fabric free 1.1 -9,14 -18,28 -14,40 0,46 14,40 18,28 9,14\n"
                               "part iron line 1.1 -9,13 9,13\npart %s line 1.1 -1,15 1,15",
                               is_lit ? "burner" : "burner-off");
        const RigidBody *balloon = fixture_body_at(sim, 60, 15);
        harness_run(sim, 20);
        assert_int_equal(balloon->bounds.lo.y > 30, is_lit);
        assert_between(balloon->pose.rotation.x, 0.95, 1);
        matter_close(sim);
    }
}

static float distance_sailed(const char *sail)
{
    Sim *sim = matter_open("set wind 0.8\nbody at 25,17\n"
                           "part wood area -14,4 -11,-2 9,-2 16,4 -14,4\n"
                           "part iron line 1.4 -6,-4 3,-4\n%s\nfill water box 0,0 120,17",
                           sail);
    const RigidBody *boat = fixture_body_at(sim, 25, 18);
    const float start = boat->pose.position.x;
    harness_run(sim, 8);
    const float distance = boat->pose.position.x - start;
    matter_close(sim);
    return distance;
}

static void a_sail_drives_a_boat(void **state)
{
    (void)state;
    const float with_sail = distance_sailed("part wood line 1.1 0,0 0,24\n"
                                            "part fabric area 1,7 12,7 1,25 1,7");
    assert_between(with_sail, 20, 80);
    assert_between(distance_sailed(""), 0, with_sail / 2);
}

static void the_wind_turns_plain_vanes(void **state)
{
    static const char *const materials[] = {"wood", "fabric"};
    (void)state;
    for (int i = 0; i < COUNT(materials); i++) {
        Sim *sim = matter_open("set wind 0.9\nbody 1 at 60,30\npart %s line 1.1 -14,0 14,0\n"
                               "part %s line 1.1 0,-14 0,14\npin body 1 0,0",
                               materials[i], materials[i]);
        const RigidBody *mill = fixture_body_at(sim, 60, 30);
        double turned = 0;
        for (; sim_time(sim) < 20; sim_tick(sim))
            turned += mill->velocity.angular * SANDBOX_TICK_SECONDS;
        assert_between(turned, -60, -2 * PI);
        matter_close(sim);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_piston_rests_on_air_by_boyles_law),
        cmocka_unit_test(a_rocket_is_pushed_by_its_pressure),
        cmocka_unit_test(a_fire_goes_out_in_a_closed_box),
        cmocka_unit_test(steam_bursts_a_thin_boiler_before_a_thick_one),
        cmocka_unit_test(steam_lifts_a_lid),
        cmocka_unit_test(a_hydraulic_lift_raises_its_load_and_holds_it),
        cmocka_unit_test(a_rocket_flies),
        cmocka_unit_test(a_balloon_rises_over_its_burner_and_stays_upright),
        cmocka_unit_test(a_sail_drives_a_boat),
        cmocka_unit_test(the_wind_turns_plain_vanes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
