/* Tests building and editing in the sandbox through the keys, the toolbar, the panel and scripts.
 */
#include "headless.h"
#include "terminal/command.h"

#include <stdlib.h>
#include <string.h>

static const Design *design(void)
{
    return &headless_sim()->document->design;
}

static void drag(int from_col, int from_row, int to_col, int to_row)
{
    headless_mouse(EVENT_PRESS, from_col, from_row);
    headless_mouse(EVENT_DRAG, to_col, to_row);
    headless_mouse(EVENT_RELEASE, to_col, to_row);
}

/* Uses only the mouse and the toolbar, except for choosing the shapes. */
static void build_car(void)
{
    headless_start(80, "sandbox none");
    headless_click_text("Space pause");
    headless_type("bb");
    drag(20, 17, 40, 18);
    headless_type("b");
    drag(23, 20, 23, 22);
    drag(37, 20, 37, 22);
    headless_click_text("join");
    headless_click_text("motor");
    headless_click(23, 20);
    headless_click(37, 20);
}

static void select_car(void)
{
    headless_click_text("touch");
    headless_click(30, 17);
}

static void the_toolbar_edits_the_selection(void **state)
{
    (void)state;
    build_car();
    assert_int_equal(design()->body_count, 3);
    select_car();
    headless_click_text("y copy");
    assert_int_equal(design()->body_count, 6);
    assert_int_equal(design()->joint_count, 4);
    headless_click_text("n turn");
    assert_near(design()->bodies[5].pose.angle, -15, 0);
    headless_click_text("x delete");
    assert_int_equal(design()->body_count, 3);
    assert_false(headless_shows("x delete"));
    headless_type("u");
    assert_true(headless_shows("undid the deletion"));
    headless_press(KEY_BACKSPACE); /* the Delete key arrives as this */
    assert_int_equal(design()->body_count, 3);
}

static void the_keyboard_cursor_selects_and_moves(void **state)
{
    (void)state;
    build_car();
    select_car();
    headless_press(KEY_ESCAPE);
    assert_null(sim_describe_selection(headless_sim()));
    const float height = design()->bodies[0].pose.origin.y;
    headless_type("dKd");
    assert_near(design()->bodies[0].pose.origin.y - height, 4 * 72.0 / 23, 0.3);
}

static void the_panel_gives_a_car_to_the_arrow_keys(void **state)
{
    (void)state;
    build_car();
    select_car();
    headless_click_text("o settings");
    assert_true(headless_shows("selected bodies"));
    headless_click_text("keys");
    headless_press(KEY_ENTER);
    assert_true(headless_shows("left-right"));
    for (int i = 0; i < 2; i++)
        assert_near(design()->joints[i].settings.values[SETTING_KEYS], MOTOR_KEYS_LEFT_RIGHT, 0);
    headless_type(" ");
    assert_true(headless_shows("Left and Right drive the motors"));
    headless_run(0.1);
    assert_true(headless_shows("torque")); /* the motors can be tuned while they run */
    headless_press(KEY_ESCAPE);
    headless_press(KEY_ESCAPE);
    headless_type("o");
    assert_true(headless_shows("sandbox parameters"));
}

static void an_editing_key_says_what_it_lacks(void **state)
{
    (void)state;
    headless_start(80, "sandbox mill");
    headless_type("y");
    assert_true(headless_shows("press Space to pause, and click something"));
    headless_type("f");
    assert_true(headless_shows("grab a body"));
    headless_type("1x");
    assert_true(headless_shows("in the sandbox"));
    headless_type("0");
    assert_false(sim_is_unsaved(headless_sim()));
    assert_int_equal(headless_sim()->undo_stack.count, 0);
}

static void each_tool_keeps_its_choice_of_hollow_or_solid(void **state)
{
    (void)state;
    headless_start(80, "sandbox none");
    headless_type(" bb");
    headless_click_text("F hollow");
    drag(10, 10, 30, 18);
    headless_click_text("wall");
    headless_click_text("F solid");
    drag(40, 10, 50, 18);
    headless_click_text("iron");
    drag(60, 10, 70, 18);
    assert_int_equal(design()->parts[0].shape.interior, INTERIOR_HOLLOW);
    assert_int_equal(design()->strokes[0].shape.interior, INTERIOR_SOLID);
    assert_int_equal(design()->parts[1].shape.interior, INTERIOR_DEFAULT);
}

static void a_rope_chosen_after_a_wheel_is_not_a_ring(void **state)
{
    (void)state;
    build_car();
    headless_click_text("rope");
    drag(30, 5, 30, 12);
    assert_between(design()->ropes[0].length, 20, 24);
    headless_click_text("build");
    assert_int_equal(headless_sim()->next_stroke_shape, SHAPE_DISC);
}

static void a_script_draws_shapes_and_bodies_are_printed(void **state)
{
    (void)state;
    static CommandOutput output;
    command_write_file("ring",
                       "0 tool iron\n0 shape hollow disc\n0 down 0.5 0.75\n0 move 0.6 0.75\n"
                       "0 up\n");
    command_assert_succeeds(
        &output,
        "slosh sandbox none --grid 120x72 --script ring --print bodies --every 0.5 --seconds 0.5");
    assert_string_equal(output.err, "");
    assert_memory_equal(output.out, "time,id,x,y,angle,vx,vy,spin,area\n", 34);
    enum { TIME, ID, X, Y, ANGLE, VX, VY, SPIN, AREA, COLUMNS };
    double row[COLUMNS];
    char *text = strstr(output.out, "\n0.5,");
    assert_non_null(text);
    for (int i = 0; i < COLUMNS; i++)
        row[i] = strtod(text + 1, &text);
    assert_near(row[X], 60.0 / 72, 0.002);
    assert_near(row[Y], 0.75 - 1.75 * 0.5 * 0.5 / 2, 0.01);
    assert_near(row[VY], -1.75 * 0.5, 0.02);
    assert_near(row[AREA], 2 * PI * 12 * 2.72 / (72 * 72), 0.002);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(the_toolbar_edits_the_selection, headless_stop),
        cmocka_unit_test_teardown(the_keyboard_cursor_selects_and_moves, headless_stop),
        cmocka_unit_test_teardown(the_panel_gives_a_car_to_the_arrow_keys, headless_stop),
        cmocka_unit_test_teardown(an_editing_key_says_what_it_lacks, headless_stop),
        cmocka_unit_test_teardown(each_tool_keeps_its_choice_of_hollow_or_solid, headless_stop),
        cmocka_unit_test_teardown(a_rope_chosen_after_a_wheel_is_not_a_ring, headless_stop),
        cmocka_unit_test_teardown(a_script_draws_shapes_and_bodies_are_printed, headless_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
