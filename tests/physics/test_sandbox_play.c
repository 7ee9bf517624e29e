/* The sandbox mode as a whole: its limits, saving and resizing, random input, and the story of each
 * scene, which is the script that the autopilot plays in it. */
#include "sandbox_fixture.h"
#include "support/check.h"

#include <stdlib.h>

static const RigidBody *heaviest_body_in(const Sim *sim, Box region)
{
    const RigidBody *bodies = fixture_state(sim)->flip.rigid->bodies, *found = NULL;
    for (const RigidBody *body = bodies; body < bodies + RIGID_MAX_BODIES; body++)
        if (body->present && box_contains(region, body->pose.position) &&
            (!found || body->mass > found->mass))
            found = body;
    assert_non_null(found);
    return found;
}

static Sim *open_story(const char *scene)
{
    return harness_open("sandbox %s auto=1 grid=120x72", scene);
}

/* Runs until the story ends and the scene restarts, and then closes the Sim. */
static void assert_restarts(Sim *sim)
{
    for (long long before = 0; sim->ticks >= before; sim_tick(sim)) {
        before = sim->ticks;
        assert_between(sim_time(sim), 0, 61);
    }
    assert_near(harness_probe(sim, "resets"), 0, 0);
    harness_close(sim);
}

static void the_ship_burns_and_sinks(void **state)
{
    (void)state;
    Sim *sim = open_story("harbour");
    harness_run(sim, 4);
    assert_between(heaviest_body_in(sim, (Box){{30, 0}, {120, 72}})->bounds.lo.y, 14, 30);
    assert_between(harness_probe(sim, "flame"), 0.01, 1);
    harness_run(sim, 25);
    assert_between(fixture_count_cells(sim, MATERIAL_IRON, 20, 0, 120, 14), 80, 200);
    assert_restarts(sim);
}

static void the_mill_wheel_turns_and_the_fire_is_put_out(void **state)
{
    (void)state;
    Sim *sim = open_story("mill");
    const RigidBody *wheel = heaviest_body_in(sim, (Box){{40, 20}, {70, 45}});
    double turned = 0;
    for (; sim_time(sim) < 20; sim_tick(sim))
        turned += wheel->velocity.angular * SANDBOX_TICK_SECONDS;
    assert_between(turned, -60, -3 * PI);
    harness_run(sim, 10);
    assert_near(harness_probe(sim, "flame"), 0, 0);
    assert_between(fixture_count_cells(sim, MATERIAL_CHAR, 90, 16, 120, 50), 10, 200);
    assert_restarts(sim);
}

static void the_bridge_drops_its_load(void **state)
{
    (void)state;
    Sim *sim = open_story("bridge");
    harness_run(sim, 3);
    assert_int_equal(fixture_count_cells(sim, MATERIAL_IRON, 0, 0, 120, 28), 0);
    harness_run(sim, 14);
    assert_between(fixture_count_cells(sim, MATERIAL_IRON, 0, 0, 120, 14), 30, 100);
    assert_restarts(sim);
}

static void the_kettle_boils(void **state)
{
    (void)state;
    Sim *sim = open_story("kettle");
    const double contents = fixture_probe_cells(sim, "water") + fixture_probe_cells(sim, "ice");
    harness_run(sim, 14);
    assert_between(harness_probe(sim, "steam"), 0.005, 1);
    harness_run(sim, 14);
    assert_near(fixture_probe_cells(sim, "ice"), 0, 0);
    assert_between(fixture_probe_cells(sim, "water"), 0, 0.3 * contents);
    assert_restarts(sim);
}

static void the_blast_lets_the_water_through(void **state)
{
    (void)state;
    Sim *sim = open_story("quarry");
    harness_run(sim, 3);
    assert_int_equal(fixture_count_cells(sim, MATERIAL_WATER, 76, 0, 120, 72), 0);
    harness_run(sim, 12);
    assert_between(fixture_count_cells(sim, MATERIAL_WATER, 76, 0, 120, 30), 120, 2000);
    assert_restarts(sim);
}

static void the_lava_burns_the_hut_and_sets_in_the_sea(void **state)
{
    (void)state;
    Sim *sim = open_story("volcano");
    harness_run(sim, 27);
    assert_int_equal(fixture_count_cells(sim, MATERIAL_WOOD, 54, 20, 74, 40), 0);
    assert_between(fixture_count_cells(sim, MATERIAL_STONE, 72, 0, 120, 30), 30, 1000);
    assert_restarts(sim);
}

static void the_engine_keeps_its_wheel_turning(void **state)
{
    (void)state;
    Sim *sim = open_story("engine");
    const RigidBody *wheel = heaviest_body_in(sim, sim_world(sim));
    for (harness_run(sim, 8); sim_time(sim) < 60; harness_run(sim, 0.1))
        assert_between(wheel->velocity.angular, -10, -1);
    fixture_draw_line(sim, "erase", 15, 8, 15, 24); /* the heaters */
    fixture_draw_line(sim, "erase", 21.5f, 8, 21.5f, 24);
    double turned = 0;
    for (harness_run(sim, 70); sim_time(sim) < 135; sim_tick(sim))
        turned += wheel->velocity.angular * SANDBOX_TICK_SECONDS;
    assert_near(turned, 0, PI);
    harness_close(sim);
}

static void the_boats_cross_the_water_upright(void **state)
{
    (void)state;
    Sim *sim = open_story("regatta");
    const RigidBody *boats[] = {fixture_body_at(sim, 11, 18), fixture_body_at(sim, 45, 18)};
    harness_run(sim, 17);
    for (int i = 0; i < COUNT(boats); i++) {
        assert_between(boats[i]->pose.position.x, 50 + 30 * i, 110);
        assert_between(boats[i]->pose.rotation.x, 0.8, 1);
    }
    assert_restarts(sim);
}

static void the_garden_outlives_its_first_plants(void **state)
{
    (void)state;
    Sim *sim = open_story("garden");
    const double water = fixture_probe_cells(sim, "water"), sand = fixture_probe_cells(sim, "sand");
    harness_run(sim, 240);
    assert_between(fixture_probe_cells(sim, "plant"), 100, 1000);
    assert_near(fixture_probe_cells(sim, "water"), water, 0.15 * water);
    assert_near(fixture_probe_cells(sim, "sand"), sand, 0.01 * sand);
    harness_close(sim);
}

static void the_winter_pond_freezes(void **state)
{
    (void)state;
    Sim *sim = open_story("winter");
    const double snow = fixture_probe_cells(sim, "snow"), wood = fixture_probe_cells(sim, "wood");
    harness_run(sim, 34);
    assert_between(fixture_count_cells(sim, MATERIAL_ICE, 52, 6, 100, 14), 60, 300);
    assert_between(fixture_probe_cells(sim, "snow"), snow + 150, 2000);
    assert_near(fixture_probe_cells(sim, "wood"), wood, 0.01 * wood);
    assert_restarts(sim);
}

static void without_the_autopilot_the_bridge_stands_and_sleeps(void **state)
{
    (void)state;
    Sim *sim = harness_open("sandbox bridge");
    assert_between(fixture_run_until_asleep(sim, 40), 0, 40);
    assert_near(harness_probe(sim, "ropes"), 8, 0);
    assert_int_equal(fixture_count_cells(sim, MATERIAL_IRON, 0, 0, 120, 28), 0);
    harness_close(sim);
}

static void assert_alike(const Sim *sim, const Sim *other, double tolerance)
{
    static const char *const counts[] = {"bodies", "ropes", "pins"};
    static const char *const areas[] = {"water", "oil", "sand", "powder", "wood", "iron", "ice"};
    for (int i = 0; i < COUNT(counts); i++)
        assert_near(harness_probe(other, counts[i]), harness_probe(sim, counts[i]), 0);
    for (int i = 0; i < COUNT(areas); i++)
        assert_near(fixture_probe_cells(other, areas[i]), fixture_probe_cells(sim, areas[i]),
                    3 + tolerance * fixture_probe_cells(sim, areas[i]));
    const Ropes *ropes = &fixture_state(sim)->ropes;
    for (int i = 0; i < 2 * ropes->count; i++)
        assert_int_equal(min_int(fixture_state(other)->ropes.items[i / 2].ends[i % 2].body, 0),
                         min_int(ropes->items[i / 2].ends[i % 2].body, 0));
}

static void a_scene_in_play_can_be_saved_and_resized(void **state)
{
    (void)state;
    for (int scene = 0; scene + 1 < SANDBOX_SCENE_COUNT; scene++) {
        Sim *sim = harness_open("sandbox %s flow=0", sandbox_scenes[scene].name);
        harness_run(sim, 1.5);
        Sim *captured = harness_open("sandbox %s flow=0", sandbox_scenes[scene].name);
        harness_run(captured, 1.5);
        assert_true(sim_capture_state(captured, &(bool){false}, &(Error){0}));
        char *text = harness_save(captured);
        Sim *copy = harness_open_saved(text, 80, 24);
        assert_alike(sim, copy, 0.001);
        harness_resize(sim, 200, 50);
        assert_near(box_size(sim_world(sim)).x, 144, 0); /* it still fills the window */
        harness_resize(sim, 80, 24);
        assert_alike(sim, copy, 0.01);
        harness_close(captured);
        free(text);
        harness_close(copy);
        harness_close(sim);
    }
}

static void assert_warning(Sim *sim, const char *part)
{
    assert_int_equal(sim->warnings.count, 1);
    assert_contains(sim->warnings.lines[0], part);
    sim->warnings.count = 0;
}

static void each_limit_gives_a_notice(void **state)
{
    static const struct {
        const char *tool, *notice;
        int max_count;
    } limits[] = {{"pin", "256 joints", MAX_PLACED_JOINTS},
                  {"tap", "24 taps", PLUMBING_MAX_TAPS},
                  {"drain", "32 drains", PLUMBING_MAX_DRAINS},
                  {"rope", "64 ropes", ROPE_MAX_ROPES},
                  {"ice", "512 bodies", RIGID_MAX_BODIES}};
    (void)state;
    Sim *sim =
        harness_open_saved("slosh scene 2\nmode sandbox\nscene none\nworld 200x112\nend\n", 80, 24);
    sim_tick(sim); /* an edit before the first tick would build the whole world again */
    for (int row = 0; row < COUNT(limits); row++) {
        for (int i = 0; i <= limits[row].max_count; i++) {
            const int across = i % 24,
                      up = i / 24 * (limits[row].max_count > PLUMBING_MAX_DRAINS ? 1 : 2);
            if (i < limits[row].max_count - 1)
                assert_int_equal(sim->warnings.count, 0);
            sim->brush_size = 0;
            fixture_draw_line(sim, limits[row].tool, 6 + 8 * across, 6 + 4.5f * up, 9 + 8 * across,
                              6 + 4.5f * up);
        }
        assert_warning(sim, limits[row].notice);
        assert_true(sim_start(sim, sim->choices.scene, &(Error){0}));
        sim_tick(sim);
    }
    fixture_draw_box(sim, "water", 0, 0, 200, 112);
    assert_warning(sim, "full");
    harness_close(sim);
}

static void a_crushed_body_stays_on_its_side_of_the_wall(void **state)
{
    Sim *sim = *state;
    sim->brush_size = 0;
    fixture_draw_line(sim, "wall", 80, 0, 80, 72);
    fixture_draw_box(sim, "wood", 72, 4, 76, 10);
    fixture_draw_box(sim, "iron", 30, 4, 60, 30);
    fixture_draw_box(sim, "sand", 64, 0, 70, 12);
    fixture_draw_box(sim, "water", 0, 0, 76, 16);
    const RigidBody *crushed = fixture_body_at(sim, 74, 7);
    const double sand = fixture_probe_cells(sim, "sand"), water = fixture_probe_cells(sim, "water");
    fixture_press(sim, "grab", 45, 15);
    fixture_drag(sim, 119, 5, 0.1);
    harness_run(sim, 3);
    assert_between(crushed->pose.position.x, 0, 79);
    assert_near(fixture_probe_cells(sim, "sand"), sand, 1e-6);
    assert_near(fixture_probe_cells(sim, "water"), water, 0.01 * water);
    assert_int_equal(fixture_count_cells(sim, MATERIAL_NONE, 82, 0, 120, 72), 38 * 72);
}

static void random_play_leaves_everything_finite(void **state)
{
    (void)state;
    for (int seed = 0; seed < SANDBOX_SCENE_COUNT; seed++) {
        Sim *sim = harness_open("sandbox %s", sandbox_scenes[seed].name);
        fixture_random_strokes(sim, (uint64_t)seed, 40);
        assert_near(harness_probe(sim, "resets"), 0, 0);
        harness_close(sim);
    }
}

static void text_is_wood_and_walls(void **state)
{
    (void)state;
    Sim *sim = harness_open_artwork("  ooo    ooo\n  ooo    ooo\n##############\n", "sandbox");
    assert_near(harness_probe(sim, "bodies"), 2, 0);
    assert_between(fixture_run_until_asleep(sim, 5), 0, 5);
    assert_between(heaviest_body_in(sim, sim_world(sim))->bounds.lo.y, 5, 72);
    fixture_hold(sim, "drain", 5, 70, 0);
    const double wood = fixture_probe_cells(sim, "wood");
    assert_true(sim_rerun(sim, &(Error){0}));
    assert_near(fixture_probe_cells(sim, "wood"), wood, 0.03 * wood);
    harness_close(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ship_burns_and_sinks),
        cmocka_unit_test(the_mill_wheel_turns_and_the_fire_is_put_out),
        cmocka_unit_test(the_bridge_drops_its_load),
        cmocka_unit_test(the_kettle_boils),
        cmocka_unit_test(the_blast_lets_the_water_through),
        cmocka_unit_test(the_lava_burns_the_hut_and_sets_in_the_sea),
        cmocka_unit_test(the_engine_keeps_its_wheel_turning),
        cmocka_unit_test(the_boats_cross_the_water_upright),
        cmocka_unit_test(the_garden_outlives_its_first_plants),
        cmocka_unit_test(the_winter_pond_freezes),
        cmocka_unit_test(without_the_autopilot_the_bridge_stands_and_sleeps),
        cmocka_unit_test(a_scene_in_play_can_be_saved_and_resized),
        SANDBOX_TEST(each_limit_gives_a_notice),
        SANDBOX_TEST(a_crushed_body_stays_on_its_side_of_the_wall),
        cmocka_unit_test(random_play_leaves_everything_finite),
        cmocka_unit_test(text_is_wood_and_walls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
