/* Temperature in the sandbox mode: conduction, changes of phase, burners and chillers. */
#include "matter_experiments.h"
#include "support/check.h"

#include <stdlib.h>

static PointReport report_at(const Sim *sim, float x, float y)
{
    PointReport report;
    sim->mode->describe_point(sim->state, vec2(x, y), &report);
    return report;
}

static void a_world_at_one_temperature_sleeps(void **state)
{
    (void)state;
    Sim *sim = matter_open("body at 10,0.3\npart iron temperature 60 box 0,0 6,6\n"
                           "body at 30,0.3\npart wax box 0,0 8,8\npart glass box 0,8 8,12\n"
                           "fill sand box 50,0 60,4\nfill seed box 70,0 74,2\n"
                           "stroke wall line 1.5 100,0 100,20\nfill honey box 102,0 120,5");
    assert_between(fixture_run_until_asleep(sim, 90), 2, 90);
    assert_near(report_at(sim, 13, 3).temperature, 20, 2);
    matter_close(sim);
}

static void heat_flows_along_iron_and_not_along_wood(void **state)
{
    (void)state;
    Sim *sim = matter_open("body at 60,30 fixed\npart iron box 0,0 30,6\npart wood box -30,0 0,6\n"
                           "part burner temperature 200 box -2,0 2,6");
    harness_run(sim, 10);
    assert_string_equal(report_at(sim, 70, 33).material, "iron");
    assert_between(report_at(sim, 70, 33).temperature, 60, 180);
    assert_string_equal(report_at(sim, 50, 33).material, "wood");
    assert_between(report_at(sim, 50, 33).temperature, 19, 25);
    assert_string_equal(report_at(sim, 10, 60).material, "air");
    matter_close(sim);
}

static void the_melting_front_is_stefans(void **state)
{
    (void)state;
    assert_near(matter_stefan(90, 5, 5.5), 1, 0.05);
}

static void a_closed_box_keeps_its_energy_and_mass(void **state)
{
    (void)state;
    const ClosedBoxResult result =
        matter_closed_box("body at 23,3 fixed\npart iron temperature 400 box 0,0 74,10\n"
                          "body at 40,14\npart ice box 0,0 30,14",
                          MATERIAL_ICE, 8);
    assert_between(result.changed_fraction, 0.5, 1);
    assert_between(result.worst_energy_error, 0, 0.01);
    assert_between(result.worst_mass_error, 0, 0.03);
}

static void a_pond_ices_over_and_thaws(void **state)
{
    (void)state;
    Sim *sim = matter_open("set ambient -40\nstroke wall free 1.5 40,30 40,0 80,0 80,30\n"
                           "fill water box 40,0 80,16");
    const double water = fixture_probe_cells(sim, "water");
    harness_run(sim, 20);
    assert_between(fixture_count_cells(sim, MATERIAL_ICE, 42, 13, 78, 20), 33, 250);
    assert_between(fixture_count_cells(sim, MATERIAL_WATER, 44, 3, 76, 8), 150, 160);
    harness_set(sim, "ambient", 200);
    while (harness_probe(sim, "ice") > 0 && sim_time(sim) < 90)
        harness_run(sim, 0.5);
    assert_near(harness_probe(sim, "ice"), 0, 0);
    assert_between(fixture_probe_cells(sim, "water"), 0.6 * water, water); /* some has boiled */
    matter_close(sim);
}

static void a_still_drips(void **state)
{
    (void)state;
    /* The condenser slopes down over a second basin. */
    Sim *sim = matter_open("stroke wall free 1.5 20,50 20,0 100,0 100,36\n"
                           "stroke wall line 1.5 55,0 55,22\n"
                           "stroke wall free 1.5 20,50 58,50\n"
                           "body at 26,4 fixed\npart burner temperature 250 box 0,0 22,2\n"
                           "body at 60,50 fixed\npart chiller temperature 10 line 1.5 0,0 34,-12\n"
                           "fill water box 20,0 55,14");
    harness_run(sim, 30);
    assert_between(fixture_count_cells(sim, MATERIAL_WATER, 57, 0, 99, 20), 20, 300);
    matter_close(sim);
}

static void a_saved_burner_lights_its_scene_and_a_click_switches_it(void **state)
{
    Sim *sim = *state;
    fixture_draw_box(sim, "wood", 56, 0, 72, 8);
    fixture_draw_line(sim, "burner", 48, 3, 51, 3);
    char *lit = harness_save(sim);
    fixture_hold(sim, "burner", 50, 3, 0);
    char *unlit = harness_save(sim);
    for (int is_lit = 0; is_lit < 2; is_lit++) {
        Sim *copy = harness_open_saved(is_lit ? lit : unlit, 80, 24);
        harness_set(copy, "wind", 0.3);
        harness_run(copy, 6);
        assert_int_equal(matter_totals_of(copy, MATERIAL_BURNING_WOOD).mass > 0, is_lit);
        matter_close(copy);
    }
    free(lit);
    free(unlit);
}

static void a_chiller_rides_on_a_body(void **state)
{
    Sim *sim = *state;
    fixture_draw_box(sim, "iron", 50, 40, 62, 46);
    fixture_draw_line(sim, "chiller", 53, 47, 59, 47);
    assert_near(harness_probe(sim, "bodies"), 1, 0);
    harness_run(sim, 8);
    assert_between(fixture_count_cells(sim, MATERIAL_CHILLER, 30, 0, 80, 18), 10, 60);
    assert_between(harness_probe(sim, "temperature"), -80, -30);
}

static void lava_sets_to_stone_in_water_with_steam(void **state)
{
    (void)state;
    Sim *sim = matter_open("stroke wall free 1.5 40,40 40,0 80,0 80,40\n"
                           "fill water box 40,0 80,10\nfill lava box 54,12 66,20");
    const double lava = fixture_probe_cells(sim, "lava"), water = fixture_probe_cells(sim, "water");
    harness_run(sim, 2);
    assert_between(harness_probe(sim, "steam"), 0.002, 1);
    harness_run(sim, 12);
    assert_near(fixture_probe_cells(sim, "stone"), lava, 0.05 * lava);
    assert_between(fixture_probe_cells(sim, "water"), 0.3 * water, 0.98 * water);
    matter_close(sim);
}

static void a_candle_burns_down_and_goes_out_under_a_jar(void **state)
{
    (void)state;
    for (int has_jar = 0; has_jar < 2; has_jar++) {
        Sim *sim =
            matter_open("body 1 at 55,0.3\npart wax box 0,0 7,16\n"
                        "rope body 1 3.5,16 free 58.5,16.3 58.5,22\n%s",
                        has_jar ? "body at 45,1.5\npart glass free 1.2 0,0 0,36 27,36 27,0" : "");
        const double wax = fixture_probe_cells(sim, "wax"), glass = harness_probe(sim, "glass");
        fixture_hold(sim, "torch", 58.5f, 23, 0.2);
        harness_run(sim, 2);
        assert_between(harness_probe(sim, "flame"), 0.001, 0.05);
        harness_run(sim, 18);
        assert_int_equal(harness_probe(sim, "flame") > 0, !has_jar);
        assert_between(fixture_probe_cells(sim, "wax"), 0.5 * wax, 0.99 * wax);
        assert_near(harness_probe(sim, "glass"), glass, 0.01 * glass);
        matter_close(sim);
    }
}

static void a_click_switches_the_same_burners_in_the_world_and_the_design(void **state)
{
    (void)state;
    Sim *sim = matter_open("body at 40,10 fixed\npart iron line 1.2 0,0 30,0\n"
                           "part burner line 1.2 0,1 30,30\npart burner line 1.2 24,1 26,6");
    harness_run(sim, 0.1);
    fixture_hold(sim, "burner", 55, 25.5f, 0.1);
    const double lit = matter_totals_of(sim, MATERIAL_BURNER).mass;
    assert_between(matter_totals_of(sim, MATERIAL_BURNER_OFF).mass, 10, 100);
    assert_true(sim_rerun(sim, &(Error){0}));
    assert_near(matter_totals_of(sim, MATERIAL_BURNER).mass, lit, 0.01);
    matter_close(sim);
}

static void wood_that_starts_hot_enough_catches_fire(void **state)
{
    (void)state;
    for (int temperature = 200; temperature <= 900; temperature += 700) {
        Sim *sim =
            matter_open("body at 50,0.3\npart wood temperature %d box 0,0 10,10", temperature);
        harness_run(sim, 2);
        assert_int_equal(harness_probe(sim, "flame") > 0, temperature > 200);
        matter_close(sim);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_at_one_temperature_sleeps),
        cmocka_unit_test(heat_flows_along_iron_and_not_along_wood),
        cmocka_unit_test(the_melting_front_is_stefans),
        cmocka_unit_test(a_closed_box_keeps_its_energy_and_mass),
        cmocka_unit_test(a_pond_ices_over_and_thaws),
        cmocka_unit_test(a_still_drips),
        SANDBOX_TEST(a_saved_burner_lights_its_scene_and_a_click_switches_it),
        SANDBOX_TEST(a_chiller_rides_on_a_body),
        cmocka_unit_test(lava_sets_to_stone_in_water_with_steam),
        cmocka_unit_test(a_candle_burns_down_and_goes_out_under_a_jar),
        cmocka_unit_test(a_click_switches_the_same_burners_in_the_world_and_the_design),
        cmocka_unit_test(wood_that_starts_hot_enough_catches_fire),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
