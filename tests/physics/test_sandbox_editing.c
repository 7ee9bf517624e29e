/* Tests selecting and editing things in the sandbox mode. Positions are in the cells of a world of
 * 120 by 72. */
#include "sandbox_fixture.h"
#include "support/check.h"

#include <stdlib.h>
#include <string.h>

static void rerun(Sim *sim)
{
    Error error;
    assert_true(sim_rerun(sim, &error));
}

static void run_command(Sim *sim, SelectionCommand command, int times)
{
    for (int i = 0; i < times; i++)
        sim_run_selection_command(sim, command);
}

#define assert_material_at(sim, x, y, material) \
    assert_int_equal(sandbox_material_at((sim)->state, vec2(x, y)), material)

static bool is_wall_at(const Sim *sim, float x, float y)
{
    return sandbox_wall_distance(sim->state, vec2(x, y)) < 0;
}

static void a_drag_moves_a_whole_machine_whether_or_not_time_has_run(void **state)
{
    Sim *sim = *state;
    fixture_draw_cart(sim, "axle", 20);
    for (int round = 0; round < 2; round++) {
        const float x = 28 + 30.0f * round;
        fixture_drag_in_pause(sim, vec2(x, 7), vec2(x + 30, 7));
        for (int reruns = 0; reruns < 2; reruns++, rerun(sim)) {
            assert_near(fixture_body_at(sim, x + 22, 2)->pose.position.x, x + 22, 0.1);
            assert_near(fixture_body_at(sim, x + 38, 2)->pose.position.x, x + 38, 0.1);
            assert_near(harness_probe(sim, "joints"), 2, 0);
        }
        harness_run(sim, 0.5);
    }
}

static void moving_one_thing_leaves_the_start_of_a_fallen_tower_alone(void **state)
{
    Sim *sim = *state;
    fixture_draw_box(sim, "wood", 20, 50, 26, 56);
    fixture_draw_box(sim, "iron", 80, 0, 90, 6);
    harness_run(sim, 3);
    fixture_drag_in_pause(sim, vec2(85, 3), vec2(100, 40));
    assert_between(fixture_state(sim)->flip.rigid->bodies[0].pose.position.y, 0, 6);
    rerun(sim);
    assert_material_at(sim, 23, 53, MATERIAL_WOOD);
    assert_material_at(sim, 100, 40, MATERIAL_IRON);
}

static void a_box_takes_walls_ropes_and_water_along(void **state)
{
    Sim *sim = *state;
    fixture_draw_cup(sim, "wall", 10, 20, 40, 50);
    fixture_draw_line(sim, "erase", 10, 48, 10, 52);
    fixture_draw_box(sim, "water", 15, 25, 35, 28);
    fixture_draw_disc(sim, "iron", 25, 40, 3);
    fixture_draw_line(sim, "rope", 39, 46, 27, 41);
    const double water = harness_probe(sim, "water");
    fixture_drag_in_pause(sim, vec2(3, 12), vec2(50, 60));
    fixture_drag_in_pause(sim, vec2(25, 20), vec2(85, 25));
    assert_false(is_wall_at(sim, 25, 20));
    assert_true(is_wall_at(sim, 85, 25));
    assert_false(is_wall_at(sim, 70, 54)); /* it was erased */
    assert_material_at(sim, 85, 31, MATERIAL_WATER);
    assert_near(harness_probe(sim, "water"), water, 0.01 * water);
    const DesignRope *rope = &sim->document->design.ropes[0];
    assert_near(design_anchor_position(&sim->document->design, rope->ends[0]).x, 99, 1.5);
    assert_int_equal(sim->warnings.count, 0);
}

static void a_drag_stops_at_a_body_unless_it_goes_well_into_it(void **state)
{
    Sim *sim = *state;
    fixture_draw_box(sim, "wood", 20, 30, 50, 34);
    fixture_draw_disc(sim, "rubber", 90, 32, 5);
    fixture_drag_in_pause(sim, vec2(90, 32), vec2(54, 32));
    assert_near(fixture_body_at(sim, 57, 32)->pose.position.x, 56.6, 0.2);
    assert_int_equal(sim->document->design.joint_count, 0);
    fixture_drag_in_pause(sim, vec2(56.4f, 32), vec2(45, 32));
    assert_int_equal(sim->document->design.joint_count, 1);
    fixture_drag_in_pause(sim, vec2(45, 36.5f), vec2(90, 36.5f));
    assert_int_equal(sim->document->design.joint_count, 0); /* they collide again */
    fixture_drag_in_pause(sim, vec2(90, 32), vec2(45, 32));
    fixture_hold(sim, "motor", 45, 32, 0);
    const Sandbox *sandbox = fixture_state(sim);
    assert_true(sandbox->joints[sandbox->joint_count - 1].joins_two_bodies);
}

static void a_wheel_that_is_moved_up_to_another_is_geared_to_it(void **state)
{
    Sim *sim = *state;
    fixture_draw_disc(sim, "wood", 30, 36, 8);
    fixture_draw_disc(sim, "wood", 90, 36, 8);
    fixture_hold(sim, "motor", 30, 36, 0);
    fixture_hold(sim, "axle", 90, 36, 0);
    fixture_drag_in_pause(sim, vec2(95, 36), vec2(50, 36));
    harness_run(sim, 1);
    assert_near(fixture_body_at(sim, 50, 36)->velocity.angular, PI, 0.05);
}

static void turns_add_up_and_come_back(void **state)
{
    Sim *sim = *state;
    fixture_draw_line(sim, "wood", 10, 40, 40, 40);
    sim->tool_interiors[TOOL_WALL] = INTERIOR_SOLID;
    fixture_draw_box(sim, "wall", 70, 38, 100, 42);
    fixture_select(sim, 20, 40);
    run_command(sim, COMMAND_TURN_CLOCKWISE, 3);
    assert_material_at(sim, 25 + 9, 40 - 9, MATERIAL_WOOD);
    run_command(sim, COMMAND_TURN_ANTICLOCKWISE, 3);
    assert_near(rigid_angle(fixture_body_at(sim, 38, 40)), 0, 1e-3);
    assert_near(fixture_body_at(sim, 38, 40)->pose.position.x, 25, 0.1);
    fixture_select(sim, 80, 40);
    run_command(sim, COMMAND_TURN_ANTICLOCKWISE, 3);
    char *text = harness_save(sim);
    Sim *opened = harness_open_saved(text, 80, 24);
    assert_true(is_wall_at(opened, 85 + 9, 40 + 9) && is_wall_at(opened, 85, 40));
    assert_false(is_wall_at(opened, 98, 40) || is_wall_at(opened, 85 + 9, 40 - 9));
    harness_close(opened);
    free(text);
}

static void a_pendulum_turns_about_its_pin(void **state)
{
    Sim *sim = *state;
    fixture_draw_line(sim, "iron", 60, 60, 60, 30);
    fixture_hold(sim, "pin", 60, 60, 0);
    fixture_select(sim, 60, 40);
    run_command(sim, COMMAND_TURN_ANTICLOCKWISE, 6);
    assert_material_at(sim, 88, 60, MATERIAL_IRON);
}

static void a_flipped_car_drives_the_other_way(void **state)
{
    Sim *sim = *state;
    fixture_draw_cart(sim, "motor", 50);
    fixture_draw_box(sim, "iron", 49, 9, 52, 14);
    fixture_select(sim, 58, 7);
    run_command(sim, COMMAND_FLIP, 1);
    assert_material_at(sim, 65, 13, MATERIAL_IRON);
    const RigidBody *chassis = fixture_body_at(sim, 58, 7);
    harness_run(sim, 1.5);
    assert_near(chassis->velocity.linear.x, -PI * 4, 0.5);
}

static void a_flipped_letter_is_mirrored_in_its_file_too(void **state)
{
    (void)state;
    Sim *sim = harness_open_artwork("L\n", "sandbox grid=120x72");
    const RigidBody *letter = &fixture_state(sim)->flip.rigid->bodies[0];
    const Box bounds = letter->bounds;
    const double area = letter->area, offset = letter->pose.position.x - bounds.lo.x;
    fixture_drag_in_pause(sim, vec2(1, 71), vec2(119, 0));
    run_command(sim, COMMAND_FLIP, 1);
    char *text = harness_save(sim);
    Sim *opened = harness_open_saved(text, 80, 24);
    letter = &fixture_state(opened)->flip.rigid->bodies[0];
    assert_near(letter->area, area, 0.02 * area);
    assert_near(letter->pose.position.x, bounds.hi.x - offset, 0.6);
    harness_close(opened);
    harness_close(sim);
    free(text);
}

static void copies_have_their_own_joints_and_repeat_the_last_step(void **state)
{
    Sim *sim = *state;
    fixture_draw_cart(sim, "motor", 8);
    fixture_select(sim, 16, 7);
    run_command(sim, COMMAND_DUPLICATE, 1);
    fixture_drag_in_pause(sim, vec2(42, 7), vec2(46, 27));
    run_command(sim, COMMAND_DUPLICATE, 1);
    assert_near(harness_probe(sim, "bodies"), 9, 0);
    assert_near(harness_probe(sim, "joints"), 6, 0);
    assert_material_at(sim, 76, 47, MATERIAL_WOOD);
    harness_run(sim, 1);
    assert_near(harness_probe(sim, "joints"), 6, 0);
}

static void a_second_click_selects_one_wheel_to_change_or_delete(void **state)
{
    Sim *sim = *state;
    fixture_draw_cart(sim, "axle", 20);
    fixture_select(sim, 20, 1);
    assert_string_equal(sim_describe_selection(sim), "bodies");
    fixture_select(sim, 20, 1);
    assert_string_equal(sim_describe_selection(sim), "body");
    fixture_set(sim, "material", 1);
    assert_material_at(sim, 20, 1.5f, MATERIAL_IRON);
    assert_material_at(sim, 36, 1.5f, MATERIAL_RUBBER);
    run_command(sim, COMMAND_DELETE, 1);
    assert_null(sim_describe_selection(sim));
    assert_near(harness_probe(sim, "bodies"), 2, 0);
    assert_near(harness_probe(sim, "joints"), 1, 0);
}

static void each_edit_is_one_step_to_undo_and_selecting_is_none(void **state)
{
    Sim *sim = *state;
    fixture_draw_cart(sim, "motor", 40);
    harness_run(sim, 0.3);
    sim_limit_undo(sim, 0);
    fixture_select(sim, 50, 7);
    assert_int_equal(sim->undo_stack.count, 0);
    enum { COMMANDS = COMMAND_DELETE + 1 };
    char *texts[COMMANDS];
    for (int i = 0; i < COMMANDS; i++) {
        texts[i] = harness_save(sim);
        run_command(sim, (SelectionCommand)i, 1);
    }
    for (int i = COMMANDS - 1; i >= 0; i--) {
        assert_non_null(sim_undo(sim));
        char *text = harness_save(sim);
        assert_string_equal(text, texts[i]);
        free(text);
        free(texts[i]);
    }
    const int revision = sim->document->revision;
    fixture_select(sim, 100, 60);
    fixture_select(sim, 50, 7);
    assert_int_equal(sim->redo_stack.count, COMMANDS);
    assert_int_equal(sim->document->revision, revision);
    Setting settings[MAX_SETTINGS];
    assert_true(sim_list_settings(sim, settings) > 0);
    for (int value = 1; value <= 3; value++)
        sim_change_setting(sim, settings[0].param, value);
    assert_int_equal(sim->undo_stack.count, 1);
}

static void moving_what_has_burnt_leaves_its_design_whole(void **state)
{
    Sim *sim = *state;
    fixture_draw_box(sim, "wood", 30, 0, 60, 8);
    char *before = harness_save(sim);
    fixture_hold(sim, "torch", 31, 8, 3);
    fixture_drag_in_pause(sim, vec2(55, 4), vec2(75, 44));
    assert_material_at(sim, 75, 44, MATERIAL_WOOD);
    char *after = harness_save(sim);
    assert_string_equal(after, before);
    assert_string_equal(sim_undo(sim), "move");
    assert_material_at(sim, 75, 44, MATERIAL_NONE);
    free(before);
    free(after);
}

static void a_carved_wall_moves_without_cutting_other_walls(void **state)
{
    Sim *sim = *state;
    fixture_draw_line(sim, "wall", 20, 30, 60, 30);
    fixture_draw_line(sim, "erase", 40, 20, 40, 40);
    fixture_draw_line(sim, "wall", 40, 10, 40, 60);
    fixture_draw_line(sim, "wall", 70, 55, 110, 55);
    fixture_drag_in_pause(sim, vec2(25, 30), vec2(26, 30));
    assert_true(is_wall_at(sim, 40, 25) && is_wall_at(sim, 40, 30));
    fixture_drag_in_pause(sim, vec2(26, 30), vec2(75, 48));
    char *text = harness_save(sim);
    Sim *opened = harness_open_saved(text, 80, 24);
    assert_true(is_wall_at(opened, 90, 55) && is_wall_at(opened, 105, 48));
    assert_near(*sandbox_cell_at(fixture_state(opened)->wall_mask, vec2(90, 55)), 1, 0);
    assert_false(is_wall_at(opened, 90, 48));
    run_command(sim, COMMAND_DELETE, 1);
    assert_int_equal(sim->document->design.stroke_count, 2);
    harness_close(opened);
    free(text);
}

static void a_moved_wall_takes_only_the_rope_ends_that_were_tied_to_it(void **state)
{
    Sim *sim = *state;
    fixture_draw_line(sim, "wall", 10, 50, 40, 50);
    fixture_draw_cup(sim, "rope", 14, 35, 36, 49);
    fixture_hold(sim, "pin", 60, 50, 0);
    fixture_draw_line(sim, "rope", 60, 50, 60, 30);
    harness_run(sim, 0.5);
    const DesignRope before[] = {sim->document->design.ropes[0], sim->document->design.ropes[1]};
    sim->paused = true;
    fixture_press(sim, "grab", 25, 50);
    for (int x = 30; x <= 95; x += 5)
        sim_move(sim, vec2(x, 50));
    sim_release(sim);
    for (int i = 0; i < 4; i++)
        assert_near(sim->document->design.ropes[i / 2].ends[i % 2].position.x -
                        before[i / 2].ends[i % 2].position.x,
                    i < 2 ? 70 : 0, 0.05);
    run_command(sim, COMMAND_DELETE, 1);
    assert_int_equal(sim->document->design.ropes[0].ends[0].body_id, ANCHOR_FREE);
    assert_int_equal(sim->document->design.ropes[1].ends[0].body_id, ANCHOR_WORLD);
}

static void an_edit_that_is_refused_changes_nothing(void **state)
{
    Sim *sim = *state;
    fixture_draw_box(sim, "iron", 10, 15, 110, 60);
    harness_run(sim, 2);
    char *before = harness_save(sim);
    sim_limit_undo(sim, 0);
    fixture_select(sim, 60, 20);
    run_command(sim, COMMAND_DUPLICATE, 1);
    assert_contains(sim->notice, "no room");
    fixture_drag_in_pause(sim, vec2(60, 20), vec2(60, 10));
    char *after = harness_save(sim);
    assert_string_equal(after, before);
    assert_int_equal(sim->undo_stack.count, 0);
    free(before);
    free(after);
}

/* The letters of a text share one entry, and after a fire it cannot be split. */
static void editing_one_letter_of_a_singed_text_keeps_the_others(void **state)
{
    (void)state;
    Sim *sim = harness_open_artwork("HELLO\n", "sandbox grid=120x72");
    const Rigid *rigid = fixture_state(sim)->flip.rigid;
    harness_run(sim, 0.1);
    sandbox_mark_body_damaged(sim->state, 0);
    char *before = harness_save(sim);
    fixture_drag_in_pause(sim, vec2(1, 71), vec2(28, 0));
    fixture_set(sim, "material", 1);
    run_command(sim, COMMAND_DELETE, 1);
    assert_int_equal(rigid->body_count, 4);
    char *after = harness_save(sim);
    assert_string_equal(after, before);
    free(before);
    free(after);
    harness_close(sim);
}

static void a_body_and_its_joints_have_separate_strengths(void **state)
{
    Sim *sim = *state;
    fixture_draw_cart(sim, "axle", 20);
    fixture_select(sim, 28, 7);
    fixture_set(sim, "joints", 1000);
    fixture_set(sim, "strength", 2);
    const Design *design = &sim->document->design;
    assert_near(design->joints[1].settings.values[SETTING_STRENGTH], 1000, 0);
    assert_near(design->bodies[2].strength, 2, 0);
}

static void moving_a_body_to_where_a_burnt_one_starts_welds_nothing(void **state)
{
    Sim *sim = *state;
    fixture_draw_box(sim, "wood", 20, 0, 40, 8);
    fixture_draw_box(sim, "iron", 90, 0, 100, 8);
    fixture_hold(sim, "torch", 21, 8, 3);
    fixture_drag_in_pause(sim, vec2(35, 4), vec2(35, 50));
    fixture_drag_in_pause(sim, vec2(95, 4), vec2(33, 4));
    assert_int_equal(sim->document->design.body_count, 2);
    assert_int_equal(sim->warnings.count, 1);
}

static void copying_stops_at_the_limit_of_512_bodies(void **state)
{
    (void)state;
    Sim *sim = harness_open("sandbox none grid=200x120");
    sim->brush_size = 0;
    fixture_draw_disc(sim, "wood", 4, 4, 1.3f);
    for (int doubling = 0; doubling < 10; doubling++) {
        fixture_select(sim, 199, 119);
        fixture_drag_in_pause(sim, vec2(199, 119), vec2(0, 0));
        run_command(sim, COMMAND_DUPLICATE, 1);
        sim_limit_undo(sim, 0);
    }
    assert_near(harness_probe(sim, "bodies"), 512, 0);
    assert_int_equal(sim->document->design.body_count, 512);
    assert_contains(sim->notice, "limit");
    harness_close(sim);
}

/* The mouse reports whole character cells, so its path down a gentle slope is a staircase. */
static void a_slope_drawn_with_the_mouse_is_straight_and_a_corner_stays(void **state)
{
    (void)state;
    static const char *const tools[] = {"wall", "iron"};
    for (int i = 0; i < COUNT(tools); i++) {
        Sim *sim = harness_open("sandbox none size=80x24");
        const Vec2 cell = {sim_world(sim).hi.x / 80, sim_world(sim).hi.y / 24};
        sim->tool = table_find(TABLE(sim->mode->tools, sim->mode->tool_count), tools[i]);
        sim_press_in_pane(sim, (PanePoint){{10.5f * cell.x, 18.5f * cell.y}}, false);
        for (int col = 1; col <= 54; col++)
            sim_move_in_pane(sim,
                             vec2((10.5f + col) * cell.x, (18.5f - roundf(col / 9.0f)) * cell.y));
        for (int row = 1; row <= 8; row++)
            sim_move_in_pane(sim, vec2(64.5f * cell.x, (12.5f + row) * cell.y));
        sim_release(sim);
        const Design *design = &sim->document->design;
        const DesignShape shape = i == 0 ? design->strokes[0].shape : design->parts[0].shape;
        assert_int_equal(shape.point_count, 3);
        assert_near(design_point(design, shape, 1).x, design_point(design, shape, 2).x, 0.01);
        harness_close(sim);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_drag_moves_a_whole_machine_whether_or_not_time_has_run),
        SANDBOX_TEST(moving_one_thing_leaves_the_start_of_a_fallen_tower_alone),
        SANDBOX_TEST(a_box_takes_walls_ropes_and_water_along),
        SANDBOX_TEST(a_drag_stops_at_a_body_unless_it_goes_well_into_it),
        SANDBOX_TEST(a_wheel_that_is_moved_up_to_another_is_geared_to_it),
        SANDBOX_TEST(turns_add_up_and_come_back),
        SANDBOX_TEST(a_pendulum_turns_about_its_pin),
        SANDBOX_TEST(a_flipped_car_drives_the_other_way),
        cmocka_unit_test(a_flipped_letter_is_mirrored_in_its_file_too),
        SANDBOX_TEST(copies_have_their_own_joints_and_repeat_the_last_step),
        SANDBOX_TEST(a_second_click_selects_one_wheel_to_change_or_delete),
        SANDBOX_TEST(each_edit_is_one_step_to_undo_and_selecting_is_none),
        SANDBOX_TEST(moving_what_has_burnt_leaves_its_design_whole),
        SANDBOX_TEST(a_carved_wall_moves_without_cutting_other_walls),
        SANDBOX_TEST(a_moved_wall_takes_only_the_rope_ends_that_were_tied_to_it),
        SANDBOX_TEST(an_edit_that_is_refused_changes_nothing),
        cmocka_unit_test(editing_one_letter_of_a_singed_text_keeps_the_others),
        SANDBOX_TEST(a_body_and_its_joints_have_separate_strengths),
        SANDBOX_TEST(moving_a_body_to_where_a_burnt_one_starts_welds_nothing),
        cmocka_unit_test(copying_stops_at_the_limit_of_512_bodies),
        cmocka_unit_test(a_slope_drawn_with_the_mouse_is_straight_and_a_corner_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
