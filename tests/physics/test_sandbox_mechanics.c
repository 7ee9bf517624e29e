/* The mechanics of the sandbox mode: bodies, pins, ropes and sand, made with the user's tools.
 * Lengths are in cells. */
#include "sandbox_fixture.h"
#include "support/check.h"

static float water_level(const Sim *sim, float x)
{
    const Grid fractions = fixture_state(sim)->flip.liquid_fraction;
    float level = 0;
    for (int y = 0; y < fractions.h; y++)
        level += grid_row(fractions, y)[(int)x];
    return level;
}

static void a_stroke_becomes_a_body_on_release(void **state)
{
    Sim *sim = *state;
    fixture_press(sim, "wood", 40, 50);
    fixture_drag(sim, 70, 50, 0.5);
    assert_near(harness_probe(sim, "bodies"), 0, 0);
    sim_release(sim);
    const RigidBody *plank = fixture_body_at(sim, 55, 50);
    const float radius = 0.42f * sim_brush_radius(sim);
    assert_near(plank->area, 60 * radius + PI * radius * radius, 1);
    harness_run(sim, 2);
    assert_near(plank->pose.position.y, radius + RIGID_CONTACT_GAP, 0.1);
}

static void strokes_that_overlap_are_one_body(void **state)
{
    Sim *sim = *state;
    fixture_draw_box(sim, "wood", 40, 30, 70, 50);
    const double wood = fixture_probe_cells(sim, "wood");
    fixture_draw_box(sim, "iron", 45, 35, 50, 40);
    assert_near(harness_probe(sim, "bodies"), 1, 0);
    assert_near(fixture_probe_cells(sim, "wood") + fixture_probe_cells(sim, "iron"), wood,
                0.01 * wood);
    assert_near(fixture_body_at(sim, 60, 40)->mass,
                0.5 * fixture_probe_cells(sim, "wood") + 2.6 * fixture_probe_cells(sim, "iron"),
                15);
    fixture_draw_line(sim, "erase", 60, 20, 60, 60);
    assert_near(harness_probe(sim, "bodies"), 2, 0);
}

static void bodies_float_or_sink_by_their_density(void **state)
{
    Sim *sim = *state;
    harness_set(sim, "ambient", 0);
    fixture_draw_box(sim, "wood", 10, 25, 34, 32);
    fixture_draw_box(sim, "ice", 48, 22, 72, 29);
    fixture_draw_box(sim, "iron", 90, 25, 100, 32);
    fixture_draw_box(sim, "water", 0, 0, 120, 26);
    const RigidBody *wood = fixture_body_at(sim, 20, 28), *ice = fixture_body_at(sim, 60, 25),
                    *iron = fixture_body_at(sim, 95, 28);
    assert_between(fixture_run_until_asleep(sim, 60), 0, 60);
    const float level = water_level(sim, 116), height = 7 + 0.84f * sim_brush_radius(sim);
    assert_near((level - wood->pose.position.y) / height + 0.5, 0.5, 0.04);
    assert_near((level - ice->pose.position.y) / height + 0.5, 0.9, 0.04);
    assert_between(iron->bounds.lo.y, -0.5, 0.5);
}

static void an_iron_cup_is_a_boat_until_it_is_swamped(void **state)
{
    Sim *sim = *state;
    fixture_draw_box(sim, "water", 0, 0, 120, 28);
    fixture_draw_cup(sim, "iron", 38, 33, 82, 53);
    const RigidBody *cup = fixture_body_at(sim, 60, 33);
    harness_run(sim, 8);
    assert_between(cup->bounds.lo.y, 18, 28);
    fixture_hold(sim, "water", cup->pose.position.x, 62, 5);
    harness_run(sim, 3);
    assert_between(cup->bounds.lo.y, -0.5, 1);
}

static void a_stack_of_five_stands_and_sleeps(void **state)
{
    Sim *sim = *state;
    for (int i = 0; i < 5; i++)
        fixture_draw_box(sim, "wood", 55 + i % 2, 5 + 12 * i, 65 + i % 2, 13 + 12 * i);
    const RigidBody *top = fixture_body_at(sim, 60, 57);
    assert_between(fixture_run_until_asleep(sim, 10), 0, 10);
    assert_near(top->pose.position.x, 60, 0.5);
    assert_near(top->pose.position.y,
                4.5 * (8 + 0.84 * sim_brush_radius(sim)) + 5 * RIGID_CONTACT_GAP, 0.5);
}

static void a_body_can_be_thrown_but_not_through_a_wall(void **state)
{
    Sim *sim = *state;
    sim->brush_size = 0;
    fixture_draw_line(sim, "wall", 100, 0, 100, 72);
    fixture_draw_shape(sim, "iron", SHAPE_DISC, vec2(10, 5), vec2(14, 5));
    const RigidBody *ball = fixture_body_at(sim, 10, 5);
    fixture_press(sim, "grab", 10, 5);
    fixture_drag(sim, 40, 30, 0.3);
    sim_release(sim);
    harness_run(sim, 0.4);
    assert_between(ball->pose.position.x, 55, 96);
    fixture_press(sim, "grab", ball->pose.position.x, ball->pose.position.y);
    fixture_drag(sim, 119, 30, 0.05);
    harness_run(sim, 2);
    assert_between(ball->pose.position.x, 94, 96);
}

static void ice_slides_down_a_slope_that_holds_wood(void **state)
{
    Sim *sim = *state;
    fixture_draw_line(sim, "iron", 10, 40, 110, 10);
    fixture_hold(sim, "pin", 10, 40, 0);
    fixture_hold(sim, "pin", 110, 10, 0);
    fixture_draw_line(sim, "wood", 20, 40.5f, 30, 37.5f);
    fixture_draw_line(sim, "ice", 40, 34.5f, 50, 31.5f);
    const RigidBody *wood = fixture_body_at(sim, 25, 39), *ice = fixture_body_at(sim, 45, 33);
    harness_run(sim, 1.5);
    assert_near(wood->pose.position.x, 25, 1);
    assert_between(ice->pose.position.x, 60, 90);
}

static void a_pinned_plank_is_a_see_saw(void **state)
{
    Sim *sim = *state;
    fixture_draw_line(sim, "wood", 30, 12, 90, 12);
    fixture_hold(sim, "pin", 60, 12, 0);
    const RigidBody *plank = fixture_body_at(sim, 60, 12);
    harness_run(sim, 1);
    assert_near(rigid_angle(plank), 0, 0.02);
    fixture_draw_box(sim, "iron", 78, 17, 82, 20);
    harness_run(sim, 2);
    assert_near(rigid_angle(plank), -asin(10.3 / 30), 0.04);
    assert_near(vec2_distance(plank->pose.position, vec2(60, 12)), 0, 0.1);
    fixture_hold(sim, "pin", 60, 12, 1.5);
    assert_between(plank->pose.position.y, 0, 9);
}

static void a_wheel_turns_under_a_tap(void **state)
{
    Sim *sim = *state;
    fixture_hold(sim, "pin", 60, 35, 0);
    for (int spoke = 0; spoke < 4; spoke++) {
        const Vec2 arm = vec2_polar(18, spoke * PI_F / 4);
        fixture_draw_line(sim, "wood", 60 - arm.x, 35 - arm.y, 60 + arm.x, 35 + arm.y);
    }
    assert_near(harness_probe(sim, "bodies"), 1, 0);
    fixture_hold(sim, "tap", 72, 62, 0);
    fixture_hold(sim, "drain", 60, 2, 0);
    const RigidBody *wheel = fixture_body_at(sim, 60, 35);
    const Vec2 hub = rigid_tank_to_local(wheel, vec2(60, 35));
    double turned = 0;
    for (; sim_time(sim) < 8; sim_tick(sim))
        turned += wheel->velocity.angular * SANDBOX_TICK_SECONDS;
    assert_between(turned, -40, -2 * PI);
    assert_near(vec2_distance(rigid_local_to_tank(wheel, hub), vec2(60, 35)), 0, 0.2);
}

static void a_rope_carries_a_load_and_swings_as_a_pendulum(void **state)
{
    Sim *sim = *state;
    fixture_draw_shape(sim, "iron", SHAPE_DISC, vec2(68, 20), vec2(71, 20));
    fixture_hold(sim, "pin", 60, 60, 0);
    fixture_draw_line(sim, "rope", 60, 60, 68, 20);
    const RigidBody *bob = fixture_body_at(sim, 68, 20);
    double crossings[3];
    for (int i = 0; i < 3; i++) {
        while ((bob->pose.position.x > 60) == (i % 2 == 0) && sim_time(sim) < 10)
            sim_tick(sim);
        crossings[i] = sim_time(sim);
    }
    const double length = 60 - bob->pose.position.y;
    assert_near(length, hypot(8, 40), 0.8);
    assert_near((crossings[2] - crossings[0]) / (2 * PI * sqrt(length / (1.75 * 72))), 1, 0.02);
    assert_true(isinf(fixture_run_until_asleep(sim, 60))); /* no drag stops it */
}

static void a_rope_snaps_under_a_heavy_load(void **state)
{
    for (int side = 12; side <= 20; side += 8) {
        Sim *sim = *state;
        assert_true(sim_clear(sim, &(Error){0}));
        fixture_draw_box(sim, "iron", 60 - side / 2.0f, 25, 60 + side / 2.0f, 25 + side);
        fixture_draw_line(sim, "rope", 60, 72, 60, 30);
        const RigidBody *load = fixture_body_at(sim, 60, 30);
        harness_run(sim, 4);
        assert_near(load->bounds.lo.y, side == 12 ? 19 : 0, 1.5); /* it stretches by an eighth */
        assert_near(harness_probe(sim, "ropes"), side == 12 ? 1 : 2, 0);
    }
}

static void a_rope_is_a_sling_and_runs_over_a_pulley(void **state)
{
    Sim *sim = *state;
    fixture_press(sim, "rope", 0, 50);
    sim_move(sim, vec2(25, 30));
    sim_move(sim, vec2(50, 50));
    sim_move(sim, vec2(50, 72));
    sim_release(sim);
    fixture_draw_shape(sim, "wood", SHAPE_DISC, vec2(25, 45), vec2(30, 45));

    fixture_draw_shape(sim, "wall", SHAPE_DISC, vec2(90, 55), vec2(97, 55));
    fixture_draw_box(sim, "iron", 80, 25, 84, 29);
    fixture_draw_box(sim, "wood", 96, 10, 100, 14);
    fixture_press(sim, "rope", 82, 27);
    for (int i = 0; i <= 4; i++)
        sim_move(sim, vec2_add(vec2(90, 55), vec2_polar(8.6f, PI_F - i * PI_F / 4)));
    sim_move(sim, vec2(98, 12));
    sim_release(sim);
    const RigidBody *heavy = fixture_body_at(sim, 82, 27), *light = fixture_body_at(sim, 98, 12);
    const RigidBody *ball = fixture_body_at(sim, 25, 45);
    harness_run(sim, 6);
    assert_between(ball->pose.position.y, 25, 40);
    assert_between(heavy->bounds.lo.y, -0.5, 0.5);
    assert_near(light->pose.position.y, 12 + 23.3, 3);
    /* The ball and the light box go on swinging, and must not gain energy. */
    const double energy = harness_probe(sim, "energy");
    harness_run(sim, 60);
    assert_between(harness_probe(sim, "energy"), 0.9 * energy, energy);
}

static void a_rope_can_be_pulled_with_the_grab_tool(void **state)
{
    Sim *sim = *state;
    fixture_draw_box(sim, "wood", 20, 5, 26, 9);
    fixture_draw_line(sim, "rope", 23, 7, 55, 7);
    const RigidBody *sledge = fixture_body_at(sim, 23, 7);
    harness_run(sim, 1);
    const Vec2 end = ropes_node_position(&fixture_state(sim)->ropes,
                                         fixture_state(sim)->ropes.nodes.node_count - 1);
    fixture_press(sim, "grab", end.x, end.y);
    fixture_drag(sim, 100, 8, 2);
    harness_run(sim, 0.5);
    assert_near(sledge->pose.position.x, 68, 4);
}

static float lowest_rope_node(const Sim *sim, float left, float right)
{
    const Ropes *ropes = &fixture_state(sim)->ropes;
    float lowest = INFINITY;
    for (int node = 0; node < ropes->nodes.node_count; node++)
        if (ropes_node_position(ropes, node).x > left && ropes_node_position(ropes, node).x < right)
            lowest = minf(lowest, ropes_node_position(ropes, node).y);
    return lowest;
}

static void pins_hold_a_rope_that_was_there_first_until_they_are_pulled(void **state)
{
    Sim *sim = *state;
    fixture_draw_line(sim, "rope", 10, 60, 90, 60);
    for (int x = 10; x <= 90; x += 40)
        fixture_draw_line(sim, "pin", x, 60, x, 60);
    for (int round = 0; round < 2; round++) {
        harness_run(sim, 3);
        assert_between(lowest_rope_node(sim, 0, 120), 52, 60);
        assert_true(sim_rerun(sim, &(Error){0}));
    }
    fixture_hold(sim, "pin", 90, 60, 0);
    assert_between(fixture_run_until_asleep(sim, 60), 0, 60);
    assert_between(lowest_rope_node(sim, 0, 40), 52, 60);
    assert_near(lowest_rope_node(sim, 40, 120), 20, 2);
}

static void a_ring_of_rope_may_leave_the_world(void **state)
{
    Sim *sim = *state;
    fixture_draw_shape(sim, "rope", SHAPE_DISC, vec2(60, 66), vec2(60, 36));
    assert_near(lowest_rope_node(sim, 0, 120), 36, 1); /* it is smoothed */
}

static void a_tap_can_be_aimed_moved_and_erased(void **state)
{
    Sim *sim = *state;
    fixture_hold(sim, "tap", 30, 50, 0);
    fixture_draw_line(sim, "tap", 30, 52, 50, 52);
    assert_int_equal(fixture_state(sim)->plumbing.count, 1);
    assert_near(fixture_state(sim)->plumbing.items->direction.x, 1, 1e-6);
    for (int captured = 0; captured <= 1; captured++) {
        fixture_press(sim, "grab", 28, 50);
        fixture_drag(sim, 80, 40, 0.2);
        sim_release(sim);
        assert_true(sim_has_moved(sim));
        if (captured)
            assert_true(sim_capture_state(sim, &(bool){false}, &(Error){0}));
        assert_true(sim_rerun(sim, &(Error){0}));
        const Vec2 point = fixture_state(sim)->plumbing.items->position;
        assert_near(vec2_distance(point, captured ? vec2(80, 40) : vec2(30, 50)), 0, 0.1);
    }
    fixture_hold(sim, "erase", 79, 40, 0);
    assert_int_equal(fixture_state(sim)->plumbing.count, 0);
}

static void a_drag_lays_a_row_of_drains(void **state)
{
    Sim *sim = *state;
    fixture_draw_box(sim, "sand", 0, 0, 120, 4);
    fixture_draw_line(sim, "drain", 5, 2, 116, 2);
    assert_int_equal(fixture_state(sim)->plumbing.count, 21);
}

static void hints_come_when_they_are_of_use(void **state)
{
    Sim *sim = *state;
    fixture_draw_line(sim, "wall", 10, 0, 10, 60);
    fixture_draw_line(sim, "wood", 30, 10, 50, 10);
    harness_run(sim, 0.1);
    for (int i = 0; i < 3; i++) /* with no tick between, as in a pause */
        fixture_draw_line(sim, "wood", 60, 10 + 10 * i, 80, 10 + 10 * i);
    harness_run(sim, 0.1);
    assert_null(sim->notice);
    fixture_draw_line(sim, "wood", 90, 10, 110, 10);
    harness_run(sim, 0.1);
    assert_contains(sim->notice, "Space pauses");
    fixture_draw_line(sim, "wood", 10, 40, 40, 40);
    assert_contains(sim->notice, "two pins");
}

static void a_scene_that_comes_with_pins_gives_no_hint(void **state)
{
    Sim *sim = *state;
    for (int scene = 0; scene < SANDBOX_SCENE_COUNT; scene++) {
        assert_true(sim_start(sim, scene, &(Error){0}));
        assert_null(sim->notice);
    }
}

static double heap_angle(const Sim *sim, int from, int to)
{
    const int rise = fixture_count_cells(sim, MATERIAL_SAND, from, 0, from + 1, 72) -
                     fixture_count_cells(sim, MATERIAL_SAND, to, 0, to + 1, 72);
    return atan2(rise, abs(to - from)) * 180 / PI;
}

static void sand_piles_at_its_angle_and_sleeps(void **state)
{
    Sim *sim = *state;
    fixture_hold(sim, "sand", 60, 60, 7);
    const double poured = fixture_probe_cells(sim, "sand");
    assert_between(fixture_run_until_asleep(sim, 10), 0, 10);
    assert_near(fixture_probe_cells(sim, "sand"), poured, 1e-6);
    assert_near(heap_angle(sim, 64, 88), 33, 2.5);
    assert_near(heap_angle(sim, 56, 32), 33, 2.5);
}

static void sand_sinks_and_supports_a_body(void **state)
{
    Sim *sim = *state;
    fixture_draw_box(sim, "water", 0, 0, 120, 24);
    const double water = fixture_probe_cells(sim, "water");
    fixture_draw_box(sim, "sand", 0, 40, 120, 44);
    harness_run(sim, 8);
    assert_near(fixture_count_cells(sim, MATERIAL_SAND, 0, 0, 120, 16),
                fixture_probe_cells(sim, "sand"), 0.01 * fixture_probe_cells(sim, "sand"));
    fixture_draw_box(sim, "iron", 54, 20, 66, 24);
    const RigidBody *block = fixture_body_at(sim, 60, 22);
    assert_between(fixture_run_until_asleep(sim, 60), 0, 60);
    assert_between(block->bounds.lo.y, 6, 13);
    assert_near(fixture_probe_cells(sim, "water"), water, 0.002 * water);
}

static void a_sand_dam_holds_until_water_runs_over_it(void **state)
{
    Sim *sim = *state;
    fixture_draw_box(sim, "sand", 50, 0, 70, 22);
    harness_run(sim, 3);
    fixture_draw_box(sim, "water", 0, 0, 40, 11);
    harness_run(sim, 6);
    assert_int_equal(fixture_count_cells(sim, MATERIAL_WATER, 62, 0, 120, 72), 0);
    const int crest = fixture_count_cells(sim, MATERIAL_SAND, 0, 14, 120, 72);
    fixture_hold(sim, "tap", 8, 30, 0);
    fixture_hold(sim, "drain", 116, 2, 0);
    harness_run(sim, 15);
    assert_between(fixture_count_cells(sim, MATERIAL_SAND, 0, 14, 120, 72), 0, 0.3 * crest);
}

static void a_boat_carries_sand_and_feels_its_weight(void **state)
{
    Sim *sim = *state;
    fixture_draw_box(sim, "water", 0, 0, 120, 20);
    fixture_draw_cup(sim, "wood", 15, 25, 55, 40);
    const RigidBody *boat = fixture_body_at(sim, 30, 25);
    assert_between(fixture_run_until_asleep(sim, 60), 0, 60);
    const float draught = water_level(sim, 116) - boat->pose.position.y;
    fixture_draw_box(sim, "sand", boat->pose.position.x - 13, 28, boat->pose.position.x + 13, 28);
    harness_run(sim, 2);
    fixture_press(sim, "grab", boat->pose.position.x, boat->bounds.lo.y + 1.5f);
    fixture_drag(sim, 70, boat->bounds.lo.y + 1.5f, 3);
    sim_release(sim);
    assert_between(fixture_run_until_asleep(sim, 60), 0, 60);
    const double sand = fixture_probe_cells(sim, "sand");
    assert_near(fixture_count_cells(sim, MATERIAL_SAND, 0, boat->bounds.lo.y, 120, 72), sand, 1e-6);
    assert_near(water_level(sim, boat->pose.position.x > 60 ? 3 : 116) - boat->pose.position.y -
                    draught,
                sandbox_materials[MATERIAL_SAND].density * sand / 42.7, 0.6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_stroke_becomes_a_body_on_release),
        SANDBOX_TEST(strokes_that_overlap_are_one_body),
        SANDBOX_TEST(bodies_float_or_sink_by_their_density),
        SANDBOX_TEST(an_iron_cup_is_a_boat_until_it_is_swamped),
        SANDBOX_TEST(a_stack_of_five_stands_and_sleeps),
        SANDBOX_TEST(a_body_can_be_thrown_but_not_through_a_wall),
        SANDBOX_TEST(ice_slides_down_a_slope_that_holds_wood),
        SANDBOX_TEST(a_pinned_plank_is_a_see_saw),
        SANDBOX_TEST(a_wheel_turns_under_a_tap),
        SANDBOX_TEST(a_rope_carries_a_load_and_swings_as_a_pendulum),
        SANDBOX_TEST(a_rope_snaps_under_a_heavy_load),
        SANDBOX_TEST(a_rope_is_a_sling_and_runs_over_a_pulley),
        SANDBOX_TEST(a_rope_can_be_pulled_with_the_grab_tool),
        SANDBOX_TEST(pins_hold_a_rope_that_was_there_first_until_they_are_pulled),
        SANDBOX_TEST(a_ring_of_rope_may_leave_the_world),
        SANDBOX_TEST(a_tap_can_be_aimed_moved_and_erased),
        SANDBOX_TEST(a_drag_lays_a_row_of_drains),
        SANDBOX_TEST(hints_come_when_they_are_of_use),
        SANDBOX_TEST(a_scene_that_comes_with_pins_gives_no_hint),
        SANDBOX_TEST(sand_piles_at_its_angle_and_sleeps),
        SANDBOX_TEST(sand_sinks_and_supports_a_body),
        SANDBOX_TEST(a_sand_dam_holds_until_water_runs_over_it),
        SANDBOX_TEST(a_boat_carries_sand_and_feels_its_weight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
