/* The sandbox mode's reactions, such as burning, melting and exploding, started with the user's
 * tools. Lengths are in cells. */
#include "sandbox_fixture.h"
#include "support/check.h"

/* The highest value that a probe takes while time passes. */
static double run_and_find_peak(Sim *sim, const char *probe, double seconds)
{
    double peak = 0;
    for (int i = 0; i < 10 * seconds; i++) {
        harness_run(sim, 0.1);
        peak = fmax(peak, harness_probe(sim, probe));
    }
    return peak;
}

static void wood_burns_falls_into_pieces_and_is_gone(void **state)
{
    Sim *sim = *state;
    fixture_draw_line(sim, "wall", 35, 0, 35, 20);
    fixture_draw_line(sim, "wall", 85, 0, 85, 20);
    fixture_draw_line(sim, "wood", 30, 24, 90, 24);
    const double wood = fixture_probe_cells(sim, "wood");
    harness_run(sim, 1);
    fixture_hold(sim, "torch", 60, 24, 0.2);
    assert_between(run_and_find_peak(sim, "bodies", 12), 2, 20);
    assert_between(fixture_run_until_asleep(sim, 60), 0, 60);
    assert_between(fixture_probe_cells(sim, "wood"), 0, 0.25 * wood);
}

static void water_puts_a_fire_out_steams_and_leaves_char(void **state)
{
    Sim *sim = *state;
    fixture_draw_cup(sim, "wall", 40, 0, 80, 30);
    fixture_draw_box(sim, "wood", 52, 6, 68, 12);
    fixture_hold(sim, "torch", 60, 13, 0.5);
    assert_between(run_and_find_peak(sim, "flame", 3), 0.005, 1);
    assert_near(harness_probe(sim, "steam"), 0, 0);
    fixture_draw_box(sim, "water", 45, 30, 75, 42);
    assert_between(run_and_find_peak(sim, "steam", 3), 0.003, 1);
    const double wood = fixture_probe_cells(sim, "wood");
    harness_run(sim, 4);
    assert_near(harness_probe(sim, "flame"), 0, 0);
    assert_near(fixture_probe_cells(sim, "wood"), wood, 1);
    assert_between(fixture_count_cells(sim, MATERIAL_CHAR, 0, 0, 120, 72), 10, 200);
}

static void a_rerun_brings_back_what_burnt_until_it_is_captured(void **state)
{
    Sim *sim = *state;
    Error error;
    fixture_draw_box(sim, "wood", 40, 1, 80, 7);
    const double built = fixture_probe_cells(sim, "wood");
    for (int captured = 0; captured <= 1; captured++) {
        for (int x = 42; x < 70; x += 9)
            fixture_hold(sim, "torch", x, 8, 0.5);
        harness_run(sim, 8);
        fixture_hold(sim, "grab", 20, 50, 0.1);
        fixture_hold(sim, "grab", 78, 4, 0.1);
        fixture_hold(sim, "water", 60, 30, 0.5);
        fixture_draw_box(sim, "iron", 100, 50 - 20 * captured, 104, 54 - 20 * captured);
        const double left = fixture_probe_cells(sim, "wood");
        assert_between(left, 0.05 * built, 0.9 * built);
        if (captured)
            assert_true(sim_capture_state(sim, &(bool){false}, &error));
        assert_true(sim_rerun(sim, &error));
        assert_near(fixture_probe_cells(sim, "wood"), captured ? left : built,
                    captured ? 0.05 * left : 0);
        if (!captured)
            /* Water on a fire is not recorded. */
            assert_near(fixture_probe_cells(sim, "water"), 0, 0);
    }
}

static void water_from_above_puts_out_both_faces_of_a_beam(void **state)
{
    Sim *sim = *state;
    fixture_draw_line(sim, "wood", 30, 30, 90, 30);
    fixture_hold(sim, "pin", 31, 30, 0);
    fixture_hold(sim, "pin", 89, 30, 0);
    fixture_hold(sim, "drain", 60, 1, 0);
    fixture_hold(sim, "torch", 60, 30, 1);
    fixture_hold(sim, "water", 60, 45, 2);
    harness_run(sim, 3);
    assert_near(harness_probe(sim, "flame"), 0, 0);
    assert_near(harness_probe(sim, "bodies"), 1, 0);
}

static void oil_rises_through_water_and_burns_on_it(void **state)
{
    Sim *sim = *state;
    fixture_draw_box(sim, "oil", 0, 0, 120, 1);
    fixture_draw_box(sim, "water", 0, 7, 120, 16);
    const double water = fixture_probe_cells(sim, "water"), oil = fixture_probe_cells(sim, "oil");
    harness_run(sim, 12);
    const float boundary = (float)water / 120;
    assert_between(fixture_count_cells(sim, MATERIAL_OIL, 0, boundary - 1, 120, 72), 0.9 * oil,
                   1.1 * oil);
    fixture_hold(sim, "torch", 20, (float)(water + oil) / 120, 0.2);
    assert_between(run_and_find_peak(sim, "flame", 30), 0.03, 1);
    assert_between(fixture_probe_cells(sim, "oil"), 0, 0.05 * oil);
    assert_between(fixture_probe_cells(sim, "water"), 0.85 * water, water);
}

static void powder_throws_things_but_not_through_a_wall(void **state)
{
    Sim *sim = *state;
    fixture_draw_line(sim, "wall", 74, 0, 74, 72);
    fixture_draw_box(sim, "powder", 57, 0, 63, 6);
    harness_run(sim, 1);
    fixture_draw_shape(sim, "iron", SHAPE_DISC, vec2(50, 12), vec2(53, 12));
    fixture_draw_shape(sim, "wood", SHAPE_DISC, vec2(80, 3.4f), vec2(83, 3.4f));
    const RigidBody *near = fixture_body_at(sim, 50, 12), *sheltered = fixture_body_at(sim, 80, 4);
    const double powder = fixture_probe_cells(sim, "powder");
    fixture_hold(sim, "torch", 60, 6, 0.05);
    double max_speed = 0;
    for (int tick = 0; tick < 40; tick++) {
        sim_tick(sim);
        max_speed = fmax(max_speed, -near->velocity.linear.x);
    }
    assert_between(max_speed, 25, 250);
    assert_near(sheltered->pose.position.x, 80, 0.3);
    assert_between(fixture_probe_cells(sim, "powder"), 0, 0.15 * powder);
}

static void a_cannon_fires_an_iron_ball(void **state)
{
    Sim *sim = *state;
    fixture_draw_cup(sim, "wall", 52, 4, 68, 40);
    fixture_draw_box(sim, "powder", 57, 8, 63, 14);
    harness_run(sim, 1);
    fixture_draw_shape(sim, "iron", SHAPE_DISC, vec2(60, 28), vec2(64, 28));
    const RigidBody *ball = fixture_body_at(sim, 60, 28);
    harness_run(sim, 1);
    fixture_hold(sim, "torch", 60, 7, 0.05);
    double highest = 0;
    for (int tick = 0; tick < 90; tick++) {
        sim_tick(sim);
        highest = fmax(highest, ball->pose.position.y);
    }
    assert_between(highest, 60, 72);
}

static void a_loose_iron_barrel_recoils(void **state)
{
    Sim *sim = *state;
    fixture_draw_line(sim, "iron", 30, 5, 65, 5);
    fixture_draw_line(sim, "iron", 30, 5, 30, 18);
    fixture_draw_line(sim, "iron", 30, 18, 65, 18);
    const RigidBody *barrel = fixture_body_at(sim, 30, 10);
    harness_run(sim, 1);
    fixture_draw_box(sim, "powder", 34, 6, 38, 11);
    harness_run(sim, 1);
    fixture_draw_shape(sim, "iron", SHAPE_DISC, vec2(48, 8), vec2(52, 8));
    const RigidBody *ball = fixture_body_at(sim, 48, 8);
    const Vec2 start = barrel->pose.position;
    fixture_hold(sim, "torch", 35, 5, 0.05);
    harness_run(sim, 0.6);
    assert_between(ball->pose.position.x, 85, 120);
    assert_between(start.x - barrel->pose.position.x, 1, ball->pose.position.x - 48);
    assert_near(barrel->pose.position.y, start.y, 8);
}

static void a_torch_deep_in_oil_lights_its_surface(void **state)
{
    Sim *sim = *state;
    fixture_draw_box(sim, "oil", 0, 0, 120, 22);
    harness_run(sim, 1);
    fixture_hold(sim, "torch", 60, 8, 2);
    harness_run(sim, 2);
    assert_between(fixture_sum_gas(sim, GAS_VAPOUR, 0, 20, 120, 72), 50, INFINITY);
}

static void a_blast_shatters_wood(void **state)
{
    Sim *sim = *state;
    fixture_draw_box(sim, "powder", 56, 0, 64, 6);
    harness_run(sim, 1);
    fixture_draw_line(sim, "wood", 48, 2, 48, 13);
    fixture_draw_line(sim, "wood", 48, 13, 72, 13);
    fixture_draw_line(sim, "wood", 72, 13, 72, 2);
    assert_near(harness_probe(sim, "bodies"), 1, 0);
    fixture_hold(sim, "torch", 60, 4, 0.05);
    assert_between(run_and_find_peak(sim, "bodies", 1), 3, 12);
}

static void ice_lasts_in_the_cold_and_melts_to_its_own_weight_of_water(void **state)
{
    Sim *sim = *state;
    harness_set(sim, "ambient", 0);
    fixture_draw_box(sim, "ice", 50, 5, 70, 15);
    const double ice = fixture_probe_cells(sim, "ice");
    assert_between(fixture_run_until_asleep(sim, 5), 0, 5);
    assert_near(fixture_probe_cells(sim, "ice"), ice, 0);
    fixture_hold(sim, "torch", 60, 12, 0.2);
    harness_run(sim, 3);
    const double melted = ice - fixture_probe_cells(sim, "ice");
    assert_between(melted, 15, ice);
    assert_between(fixture_probe_cells(sim, "water") / melted, 0.6, 0.95); /* some boils off */
}

static void water_boils_away_in_an_iron_pot_and_not_in_one_of_wall(void **state)
{
    Sim *sim = *state;
    fixture_draw_cup(sim, "iron", 20, 22, 40, 38);
    fixture_hold(sim, "pin", 20, 36, 0);
    fixture_hold(sim, "pin", 40, 36, 0);
    fixture_draw_cup(sim, "wall", 80, 22, 100, 38);
    for (int x = 20; x <= 80; x += 60) {
        fixture_draw_box(sim, "water", x + 4, 27, x + 16, 28);
        fixture_draw_box(sim, "wood", x, 5, x + 20, 16);
    }
    harness_run(sim, 1);
    const int water = fixture_count_cells(sim, MATERIAL_WATER, 80, 22, 100, 38);
    fixture_hold(sim, "torch", 30, 14, 0.2);
    fixture_hold(sim, "torch", 90, 14, 0.2);
    harness_set(sim, "burn", 0.3);
    assert_between(run_and_find_peak(sim, "steam", 30), 0.002, 1);
    assert_between(fixture_count_cells(sim, MATERIAL_WATER, 20, 22, 40, 38), 0, 0.1 * water);
    assert_near(fixture_count_cells(sim, MATERIAL_WATER, 80, 22, 100, 38), water, 0.1 * water);
}

static void a_rope_burns_through_and_drops_its_load(void **state)
{
    Sim *sim = *state;
    fixture_draw_box(sim, "iron", 56, 30, 64, 36);
    fixture_draw_line(sim, "rope", 60, 72, 60, 33);
    const RigidBody *load = fixture_body_at(sim, 60, 33);
    fixture_hold(sim, "torch", 60, 55, 0.1);
    harness_run(sim, 1);
    assert_near(load->pose.position.y, 33, 1);
    harness_run(sim, 5); /* it bounces */
    assert_between(load->pose.position.y, 0, 6);
}

static void smoke_goes_round_a_body(void **state)
{
    Sim *sim = *state;
    fixture_draw_line(sim, "iron", 45, 30, 75, 30);
    fixture_hold(sim, "pin", 46, 30, 0);
    fixture_hold(sim, "pin", 74, 30, 0);
    fixture_draw_box(sim, "wood", 55, 4, 65, 6);
    fixture_hold(sim, "torch", 60, 6, 0.3);
    double past = 0, through = 0;
    for (int i = 0; i < 60; i++) {
        harness_run(sim, 0.1);
        past += fixture_sum_gas(sim, GAS_SOOT, 33, 29, 43, 31) +
                fixture_sum_gas(sim, GAS_SOOT, 77, 29, 87, 31);
        through += fixture_sum_gas(sim, GAS_SOOT, 45, 29, 75, 31);
    }
    assert_between(past, 5, INFINITY);
    assert_near(through, 0, 0);
}

static void wind_carries_flame_to_the_next_house(void **state)
{
    Sim *sim = *state;
    for (int wind = -1; wind <= 1; wind++) {
        assert_true(sim_clear(sim, &(Error){0}));
        harness_set(sim, "wind", wind);
        for (int left = 36; left <= 76; left += 20)
            fixture_draw_box(sim, "wood", left, 3, left + 8, 10);
        fixture_hold(sim, "torch", 60, 11, 0.5);
        harness_run(sim, 8);
        assert_int_equal(fixture_count_cells(sim, MATERIAL_BURNING_WOOD, 30, 0, 50, 30) > 0,
                         wind < 0);
        assert_int_equal(fixture_count_cells(sim, MATERIAL_BURNING_WOOD, 70, 0, 90, 30) > 0,
                         wind > 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(wood_burns_falls_into_pieces_and_is_gone),
        SANDBOX_TEST(water_puts_a_fire_out_steams_and_leaves_char),
        SANDBOX_TEST(a_rerun_brings_back_what_burnt_until_it_is_captured),
        SANDBOX_TEST(water_from_above_puts_out_both_faces_of_a_beam),
        SANDBOX_TEST(oil_rises_through_water_and_burns_on_it),
        SANDBOX_TEST(powder_throws_things_but_not_through_a_wall),
        SANDBOX_TEST(a_cannon_fires_an_iron_ball),
        SANDBOX_TEST(a_loose_iron_barrel_recoils),
        SANDBOX_TEST(a_torch_deep_in_oil_lights_its_surface),
        SANDBOX_TEST(a_blast_shatters_wood),
        SANDBOX_TEST(ice_lasts_in_the_cold_and_melts_to_its_own_weight_of_water),
        SANDBOX_TEST(water_boils_away_in_an_iron_pot_and_not_in_one_of_wall),
        SANDBOX_TEST(a_rope_burns_through_and_drops_its_load),
        SANDBOX_TEST(smoke_goes_round_a_body),
        SANDBOX_TEST(wind_carries_flame_to_the_next_house),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
