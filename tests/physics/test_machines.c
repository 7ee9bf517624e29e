/* Tests the sandbox mode's joints and materials, on machines that are built with the user's tools.
 * Positions are in the cells of a world of 120 by 72. */
#include "machine_checks.h"
#include "sandbox_fixture.h"
#include "support/check.h"

#include <stdlib.h>
#include <string.h>

static double x_of(const RigidBody *body)
{
    return body->pose.position.x;
}

static void hold_arrow(Sim *sim, Arrow arrow, double seconds)
{
    for (const double end = sim_time(sim) + seconds; sim_time(sim) < end; sim_tick(sim))
        sim_arrow(sim, arrow);
}

/* `make validate` runs these over their whole ranges. */
static void one_case_of_each_validation_holds(void **state)
{
    (void)state;
    assert_near(machine_rolling_ratio("iron", 3, 3), 1, 0.04);
    assert_near(machine_sliding_degrees("ice"), atan(0.1) * 180 / PI, 1.5);
    const PendulumResult pendulum = machine_pendulum(/* has_rope */ false, 40, 30);
    assert_near(pendulum.period_ratio, 1, 0.01);
    assert_between(pendulum.energy_kept, 0.5, 1);
    assert_near(machine_spring_ratio(0.5), 1, 0.02);
    const DriveResult drive = machine_drive(4, 12, /* is_crossed */ true, 0.5f);
    assert_near(drive.motor_ratio, 1, 0.01);
    assert_near(drive.belt_ratio, 1, 0.01);
    double swings[5];
    machine_cradle(1, 30, swings);
    assert_between(swings[4], 0.85, 1);
    assert_between(swings[2], 0, 0.15);
}

static void axles_free_the_wheels_of_a_cart_that_was_drawn_as_one_lump(void **state)
{
    Sim *sim = *state;
    fixture_draw_cart(sim, "axle", 20);
    assert_near(harness_probe(sim, "bodies"), 3, 0);
    const RigidBody *wheel = fixture_body_at(sim, 20, 2), *chassis = fixture_body_at(sim, 28, 7);
    hold_arrow(sim, ARROW_RIGHT, 0.6); /* tilts the world */
    const double speed = chassis->velocity.linear.x;
    harness_run(sim, 1);
    assert_between(speed, 15, 40);
    assert_between(chassis->velocity.linear.x, speed, 1.5 * speed);
    assert_near(-4 * wheel->velocity.angular / chassis->velocity.linear.x, 1, 0.05);
}

static void a_motor_frees_a_wheel_at_the_middle_of_a_hull(void **state)
{
    Sim *sim = *state;
    fixture_draw_box(sim, "wood", 40, 30, 80, 36);
    fixture_draw_disc(sim, "iron", 60, 33, 6);
    fixture_hold(sim, "motor", 60, 33, 0);
    assert_near(harness_probe(sim, "bodies"), 2, 0);
    assert_true(fixture_state(sim)->joints[0].joins_two_bodies);
}

static void the_arrow_keys_drive_a_car_and_it_sleeps_when_they_stop(void **state)
{
    Sim *sim = *state;
    fixture_draw_cart(sim, "axle", 40);
    fixture_hold(sim, "motor", 40, 4.3f, 0);
    fixture_set(sim, "keys", MOTOR_KEYS_LEFT_RIGHT);
    fixture_hold(sim, "motor", 56, 4.3f, 0); /* takes the first motor's settings */
    const RigidBody *chassis = fixture_body_at(sim, 48, 7);
    const double start = x_of(chassis), speed = 30 / 60.0 * 2 * PI * 4;
    assert_between(fixture_run_until_asleep(sim, 10), 0, 10);
    assert_near(x_of(chassis), start, 0.1);
    hold_arrow(sim, ARROW_RIGHT, 2);
    assert_near(chassis->velocity.linear.x / speed, 1, 0.03);
    assert_near(fixture_state(sim)->gravity.x, 0, 0);
    hold_arrow(sim, ARROW_LEFT, 2);
    assert_near(chassis->velocity.linear.x / speed, -1, 0.03);
    assert_between(fixture_run_until_asleep(sim, 10), 0, 10);
}

static void a_load_beyond_its_torque_stalls_a_motor(void **state)
{
    Sim *sim = *state;
    fixture_draw_line(sim, "iron", 60, 50, 60, 20);
    fixture_hold(sim, "motor", 60, 50, 0);
    const RigidBody *arm = fixture_body_at(sim, 60, 30);
    fixture_set(sim, "torque", arm->mass * 126 * 15 / 2); /* holds it at 30 degrees */
    arm = fixture_body_at(sim, 60, 30);
    for (int tick = 0; tick < 600; tick++) {
        sim_tick(sim);
        assert_between(arm->pose.position.y, 34, 45);
    }
}

static void discs_that_touch_turn_as_gears(void **state)
{
    Sim *sim = *state;
    fixture_draw_disc(sim, "wood", 40, 36, 5);
    fixture_draw_disc(sim, "wood", 54.5f, 36, 10);
    fixture_hold(sim, "motor", 41, 37, 0); /* both snap to the centres */
    fixture_hold(sim, "axle", 56, 35, 0);
    const RigidBody *small = fixture_body_at(sim, 40, 36), *large = fixture_body_at(sim, 54, 36);
    harness_run(sim, 2);
    assert_near(small->velocity.angular, -PI, 0.03);
    assert_near(large->velocity.angular, PI / 2, 0.02);
    assert_near(x_of(large), 54.5, 0.1);
}

static void a_hinge_snaps_to_the_ends_of_planks_across_any_small_gap(void **state)
{
    for (int gap = -1; gap <= 3; gap++) {
        Error error;
        assert_true(sim_clear(*state, &error));
        fixture_draw_line(*state, "wood", 20, 40, 50, 40);
        fixture_draw_line(*state, "wood", 52.8f + (float)gap, 40, 80, 40);
        fixture_hold(*state, "axle", 51.4f + gap / 2.0f, 41, 0);
        assert_near(harness_probe(*state, "bodies"), 2, 0);
        assert_true(fixture_state(*state)->joints[0].joins_two_bodies);
    }
}

static void a_winch_winds_up_its_rope_and_lets_it_down(void **state)
{
    Sim *sim = *state;
    fixture_draw_disc(sim, "wood", 60, 60, 5);
    fixture_draw_box(sim, "iron", 62, 0, 68, 5);
    fixture_hold(sim, "motor", 60, 60, 0);
    fixture_set(sim, "keys", MOTOR_KEYS_UP_DOWN);
    fixture_set(sim, "speed", -20);
    fixture_draw_line(sim, "rope", 64.5f, 60, 65, 5);
    const RigidBody *load = fixture_body_at(sim, 65, 3);
    const double start = load->pose.position.y;
    hold_arrow(sim, ARROW_UP, 3); /* one turn */
    harness_run(sim, 2);
    assert_between(load->pose.position.y - start, 2 * PI * 5, 2 * PI * 6.5);
    hold_arrow(sim, ARROW_DOWN, 3.2);
    harness_run(sim, 1);
    assert_near(load->pose.position.y, start, 0.5);
}

static void a_rope_knots_to_a_rope(void **state)
{
    Sim *sim = *state;
    fixture_draw_line(sim, "rope", 0, 60, 120, 60);
    fixture_draw_disc(sim, "iron", 60, 36, 3);
    fixture_draw_line(sim, "rope", 60, 60.5f, 60, 38);
    const RigidBody *weight = fixture_body_at(sim, 60, 35);
    harness_run(sim, 5);
    assert_between(weight->pose.position.y, 15, 36);
}

/* Returns the height of the first rebound from an iron slab, over that of the fall. */
static double rebound_of(const char *material)
{
    Sim *sim = harness_open("sandbox none grid=120x72");
    fixture_draw_box(sim, "iron", 10, 0, 110, 9);
    fixture_draw_disc(sim, material, 60, 54, 3);
    const RigidBody *ball = fixture_body_at(sim, 60, 54);
    harness_run(sim, 0.9);
    double top = 0;
    for (int tick = 0; tick < 60; tick++, sim_tick(sim))
        top = fmax(top, ball->pose.position.y);
    harness_close(sim);
    return (top - 13.7) / (54 - 13.7);
}

static void iron_and_rubber_bounce_and_wood_hardly_does(void **state)
{
    (void)state;
    assert_between(rebound_of("iron"), 0.6, 0.97 * 0.97);
    assert_near(rebound_of("rubber"), 0.85 * 0.85, 0.1);
    assert_between(rebound_of("wood"), 0.05, 0.25);
}

static void friction_is_that_of_the_side_that_touches(void **state)
{
    Sim *sim = *state;
    for (int ice_is_below = 0; ice_is_below < 2; ice_is_below++) {
        const float x = 10 + 40.0f * ice_is_below;
        fixture_draw_box(sim, ice_is_below ? "ice" : "rubber", x, 0, x + 14, 2);
        fixture_draw_box(sim, ice_is_below ? "rubber" : "ice", x, 4, x + 14, 5);
    }
    assert_near(harness_probe(sim, "bodies"), 2, 0);
    const RigidBody *gripping = fixture_body_at(sim, 17, 2), *sliding = fixture_body_at(sim, 57, 2);
    hold_arrow(sim, ARROW_RIGHT, 1);
    assert_near(x_of(gripping), 17, 0.3);
    assert_between(x_of(sliding), 70, 90);
}

static void a_block_rests_on_sand_that_lies_in_a_bucket(void **state)
{
    Sim *sim = *state;
    fixture_draw_cup(sim, "iron", 40, 2, 80, 30);
    fixture_draw_box(sim, "sand", 44, 6, 76, 18);
    fixture_draw_box(sim, "iron", 56, 26, 64, 30);
    const RigidBody *block = fixture_body_at(sim, 60, 28);
    harness_run(sim, 5);
    assert_between(block->bounds.lo.y, 12, 23.5);
}

/* Returns the number of bodies after an iron weight has been put on a plank between two walls. */
static double bodies_after_loading(const char *material, float thickness, float weight_side)
{
    Sim *sim = harness_open("sandbox none grid=120x72");
    sim->brush_size = 0;
    sim->tool_interiors[TOOL_WALL] = INTERIOR_SOLID;
    fixture_draw_box(sim, "wall", 0, 0, 20, 29);
    fixture_draw_box(sim, "wall", 100, 0, 120, 29);
    fixture_draw_box(sim, material, 12, 31.2f, 108, 31.2f + thickness - 2.2f);
    const float bottom = 31.8f + thickness;
    fixture_draw_box(sim, "iron", 60 - weight_side / 2, bottom, 60 + weight_side / 2,
                     bottom + weight_side);
    harness_run(sim, 3);
    const double bodies = harness_probe(sim, "bodies");
    assert_int_equal(sim->document->design.body_count, 2); /* breaking is not an edit */
    harness_close(sim);
    return bodies;
}

static void a_bridge_snaps_only_if_it_is_too_weak_for_its_load(void **state)
{
    (void)state;
    assert_near(bodies_after_loading("wood", 2.2f, 3), 2, 0);
    assert_between(bodies_after_loading("wood", 2.2f, 16), 3, 8);
    assert_near(bodies_after_loading("wood", 7, 16), 2, 0);
    assert_between(bodies_after_loading("ice", 4, 16), 3, 8);
    assert_near(bodies_after_loading("iron", 2.2f, 16), 2, 0);
}

static void a_joint_or_a_rope_breaks_at_its_strength(void **state)
{
    Sim *sim = *state;
    for (int is_weak = 0; is_weak < 2; is_weak++) {
        const float x = 15 + 60.0f * is_weak;
        fixture_draw_box(sim, "iron", x - 4, 40, x + 4, 60);
        fixture_hold(sim, "axle", x, 58, 0);
        fixture_set(sim, "strength", is_weak ? 0.05 : 0.2);
        fixture_draw_disc(sim, "iron", x + 25, 40, 6);
        fixture_draw_line(sim, "rope", x + 25, 72, x + 25, 45);
        fixture_select(sim, x + 25, 60);
        fixture_set(sim, "strength", is_weak ? 0.2 : 0.8);
    }
    harness_run(sim, 3);
    assert_contains(sim->notice, "strength");
    assert_int_equal(fixture_count_cells(sim, MATERIAL_IRON, 0, 0, 60, 25), 0);
    assert_int_equal(fixture_count_cells(sim, MATERIAL_IRON, 60, 26, 120, 72), 0);
}

/* Each of these would break at once if it were drawn today. */
static void an_overloaded_design_from_release_1_1_still_stands(void **state)
{
    (void)state;
    Sim *sim = harness_open_saved("slosh scene 1\nmode sandbox\nscene none\nsize 120x36\n"
                                  "stroke ice line 0.01x0.016 0.1,0.4 0.9,0.4\n"
                                  "stroke pin free 0.02x0.03 0.11,0.4\n"
                                  "stroke pin free 0.02x0.03 0.89,0.4\n"
                                  "stroke iron box 0.01x0.016 0.3,0.45 0.7,0.95\nend\n",
                                  120, 36);
    assert_between(fixture_run_until_asleep(sim, 20), 0, 20);
    assert_near(harness_probe(sim, "bodies"), 2, 0);
    assert_near(harness_probe(sim, "pins"), 2, 0);
    assert_int_equal(fixture_count_cells(sim, MATERIAL_IRON, 0, 0, 120, 25), 0);
    harness_close(sim);
}

static void a_stack_sleeps_while_a_motor_runs_beside_it(void **state)
{
    Sim *sim = *state;
    fixture_draw_box(sim, "wood", 10, 0, 22, 5);
    fixture_draw_box(sim, "wood", 12, 9, 20, 13);
    fixture_draw_disc(sim, "iron", 90, 40, 8);
    fixture_hold(sim, "motor", 90, 40, 0);
    const RigidBody *top = fixture_body_at(sim, 16, 11), *wheel = fixture_body_at(sim, 90, 40);
    assert_true(isinf(fixture_run_until_asleep(sim, 10)));
    assert_true(top->is_asleep);
    assert_near(wheel->velocity.angular, -PI, 0.01);
    fixture_hold(sim, "erase", 16, 2, 0);
    fixture_draw_box(sim, "erase", 5, 0, 30, 5.5f);
    harness_run(sim, 1);
    assert_between(top->bounds.lo.y, -1, 2);
}

static void a_fixed_gate_holds_water_and_stays_where_it_is_dragged(void **state)
{
    Sim *sim = *state;
    fixture_draw_line(sim, "iron", 60, 45, 60, 0);
    fixture_select(sim, 60, 30);
    fixture_set(sim, "fixed", 1);
    fixture_draw_box(sim, "water", 0, 0, 55, 30);
    harness_run(sim, 10);
    assert_int_equal(fixture_count_cells(sim, MATERIAL_WATER, 63, 0, 120, 72), 0);
    const RigidBody *gate = fixture_body_at(sim, 60, 40);
    fixture_press(sim, "grab", 60, 40);
    fixture_drag(sim, 60, 60, 1);
    harness_run(sim, 0.5);
    sim_release(sim);
    harness_run(sim, 4);
    assert_near(gate->bounds.lo.y, 20, 2);
    assert_between(fixture_count_cells(sim, MATERIAL_WATER, 63, 0, 120, 72), 400, 1400);
    sim_run_selection_command(sim, COMMAND_FIX);
    harness_run(sim, 2);
    assert_between(gate->bounds.lo.y, -1, 2);
}

static void a_wheel_that_dips_into_the_ground_stays_round(void **state)
{
    Sim *sim = *state;
    fixture_draw_line(sim, "wall", 60, 20, 110, 20);
    fixture_draw_disc(sim, "wood", 20, 5, 7);
    fixture_draw_disc(sim, "wood", 80, 27, 7);
    assert_int_equal(sim->document->design.part_count, 2); /* and no cut or clip */
    assert_near(fixture_body_at(sim, 20, 5)->pose.position.y, 5, 0.05);
    assert_near(fixture_body_at(sim, 80, 27)->pose.position.y, 27, 0.05);
}

static void either_tool_draws_hollow_or_solid(void **state)
{
    Sim *sim = *state;
    sim->tool_interiors[TOOL_WALL] = INTERIOR_SOLID;
    sim->tool_interiors[TOOL_WOOD] = INTERIOR_HOLLOW;
    fixture_draw_box(sim, "wall", 10, 20, 30, 40);
    fixture_draw_box(sim, "wood", 40, 20, 60, 40);
    fixture_draw_disc(sim, "wood", 90, 30, 10);
    char *text = harness_save(sim);
    Sim *opened = harness_open_saved(text, 80, 24);
    assert_between(sandbox_wall_distance(opened->state, vec2(20, 30)), -10, 0);
    for (int x = 50; x <= 90; x += 40) {
        assert_int_equal(sandbox_material_at(opened->state, vec2(x, 30)), MATERIAL_NONE);
        assert_int_equal(sandbox_material_at(opened->state, vec2(x, 40)), MATERIAL_WOOD);
    }
    harness_close(opened);
    free(text);
}

static void every_joint_and_setting_survives_saving(void **state)
{
    Sim *sim = *state;
    fixture_draw_cart(sim, "axle", 20);
    fixture_hold(sim, "motor", 20, 4.3f, 0);
    fixture_set(sim, "speed", -12.5);
    fixture_set(sim, "keys", MOTOR_KEYS_UP_DOWN);
    fixture_draw_line(sim, "belt", 20, 2, 36, 2);
    fixture_set(sim, "crossed", 1);
    fixture_draw_line(sim, "spring", 28, 7, 28, 40);
    fixture_set(sim, "damping", 0.25);
    char *text = harness_save(sim);
    assert_contains(text, "with speed -12.5\n  with keys up-down");
    assert_contains(text, "crossed yes");
    assert_contains(text, "damping 0.25");
    Sim *opened = harness_open_saved(text, 80, 24);
    char *again = harness_save(opened);
    assert_string_equal(again, text);
    harness_close(opened);
    free(text);
    free(again);
}

static const RigidBody *body_with_id(const Sim *sim, int id)
{
    int pieces[RIGID_MAX_BODIES];
    assert_int_equal(sandbox_find_pieces(sim->state, id, pieces), 1);
    return &fixture_state(sim)->flip.rigid->bodies[pieces[0]];
}

static Vec2 position_on_stage(const Sim *sim, int id)
{
    return design_from_world(&sim->document->design, body_with_id(sim, id)->pose.position);
}

static const char *const WINDOWS[] = {"80x23", "200x49", "60x40"};

/* The numbers given to body_with_id are those in the scenes' files. */
static void the_light_car_wins_the_race(void **state)
{
    (void)state;
    for (int i = 0; i < COUNT(WINDOWS); i++) {
        Sim *sim = harness_open("sandbox race auto=1 size=%s", WINDOWS[i]);
        harness_run(sim, 3);
        assert_true(position_on_stage(sim, 20).x > position_on_stage(sim, 10).x + 5);
        harness_run(sim, 7);
        assert_between(position_on_stage(sim, 10).x, 92, 120);
        assert_between(position_on_stage(sim, 10).y, 38, 60);
        assert_between(position_on_stage(sim, 20).x, 55, 92);
        assert_between(position_on_stage(sim, 20).y, 0, 17);
        harness_close(sim);
    }
}

static void the_crane_knocks_the_tower_down_and_stays_whole(void **state)
{
    (void)state;
    for (int i = 0; i < COUNT(WINDOWS); i++) {
        Sim *sim = harness_open("sandbox crane auto=1 size=%s", WINDOWS[i]);
        const double joints = harness_probe(sim, "joints");
        harness_run(sim, 3);
        assert_between(position_on_stage(sim, 16).y, 33, 48);
        assert_between(position_on_stage(sim, 36).y, 49, 52);
        harness_run(sim, 18);
        assert_between(fixture_count_cells(sim, MATERIAL_ICE, 0, 35, 200, 72), 0, 0);
        assert_near(rigid_angle(body_with_id(sim, 1)), 0, 0.3);
        assert_near(harness_probe(sim, "joints"), joints, 0);
        harness_close(sim);
    }
}

static void the_cradle_sends_out_as_many_balls_as_it_is_given(void **state)
{
    (void)state;
    static const double times[] = {1.9, 15.5, 28.5};
    for (int i = 0; i < COUNT(WINDOWS); i++) {
        Sim *sim = harness_open("sandbox cradle auto=1 size=%s", WINDOWS[i]);
        for (int raised = 1; raised <= COUNT(times); raised++) {
            harness_run(sim, times[raised - 1] - sim_time(sim));
            int swung = 0;
            for (int ball = 0; ball < 5; ball++)
                swung += fabsf(position_on_stage(sim, 1 + 3 * ball).x - 37.6f - 11.2f * ball) > 10;
            assert_int_equal(swung, raised);
        }
        harness_close(sim);
    }
}

static void the_clock_advances_by_one_tooth_for_each_swing(void **state)
{
    (void)state;
    enum { TEETH = 8 };
    for (int i = 0; i < COUNT(WINDOWS); i++) {
        Sim *sim = harness_open("sandbox clockwork size=%s", WINDOWS[i]);
        const RigidBody *wheel = body_with_id(sim, 1), *pendulum = body_with_id(sim, 12);
        double teeth = 0;
        int swings = 0;
        while (sim_time(sim) < 24) {
            const float before = rigid_angle(pendulum);
            sim_tick(sim);
            teeth -= wheel->velocity.angular * SANDBOX_TICK_SECONDS * TEETH / (2 * PI);
            if (before >= 0 || rigid_angle(pendulum) < 0)
                continue;
            if (swings++ > 0)
                assert_near(teeth, 1, 0.3);
            teeth = 0;
        }
        assert_between(swings, 7, 9);
        harness_close(sim);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_case_of_each_validation_holds),
        SANDBOX_TEST(axles_free_the_wheels_of_a_cart_that_was_drawn_as_one_lump),
        SANDBOX_TEST(a_motor_frees_a_wheel_at_the_middle_of_a_hull),
        SANDBOX_TEST(the_arrow_keys_drive_a_car_and_it_sleeps_when_they_stop),
        SANDBOX_TEST(a_load_beyond_its_torque_stalls_a_motor),
        SANDBOX_TEST(discs_that_touch_turn_as_gears),
        SANDBOX_TEST(a_hinge_snaps_to_the_ends_of_planks_across_any_small_gap),
        SANDBOX_TEST(a_winch_winds_up_its_rope_and_lets_it_down),
        SANDBOX_TEST(a_rope_knots_to_a_rope),
        cmocka_unit_test(iron_and_rubber_bounce_and_wood_hardly_does),
        SANDBOX_TEST(friction_is_that_of_the_side_that_touches),
        SANDBOX_TEST(a_block_rests_on_sand_that_lies_in_a_bucket),
        cmocka_unit_test(a_bridge_snaps_only_if_it_is_too_weak_for_its_load),
        SANDBOX_TEST(a_joint_or_a_rope_breaks_at_its_strength),
        cmocka_unit_test(an_overloaded_design_from_release_1_1_still_stands),
        SANDBOX_TEST(a_stack_sleeps_while_a_motor_runs_beside_it),
        SANDBOX_TEST(a_fixed_gate_holds_water_and_stays_where_it_is_dragged),
        SANDBOX_TEST(a_wheel_that_dips_into_the_ground_stays_round),
        SANDBOX_TEST(either_tool_draws_hollow_or_solid),
        SANDBOX_TEST(every_joint_and_setting_survives_saving),
        cmocka_unit_test(the_light_car_wins_the_race),
        cmocka_unit_test(the_crane_knocks_the_tower_down_and_stays_whole),
        cmocka_unit_test(the_cradle_sends_out_as_many_balls_as_it_is_given),
        cmocka_unit_test(the_clock_advances_by_one_tooth_for_each_swing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
