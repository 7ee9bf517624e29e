/* Tests pausing, the menu, the help, the panel and --cycle, without a terminal. */
#include "headless.h"
#include "slosh/app/cycle.h"
#include "slosh/ui/keys.h"

#include <stdio.h>
#include <string.h>

static void fire_can_be_painted_in_a_pause(void **state)
{
    (void)state;
    headless_start(80, "fire none");
    headless_press(' ');
    headless_mouse(EVENT_PRESS, 10, 10);
    headless_mouse(EVENT_DRAG, 70, 10);
    assert_between(headless_count_drawn_cells(), 60, 240);
}

static void a_click_in_a_pause_shows_the_brush_and_a_notice(void **state)
{
    (void)state;
    headless_start(80, "flow --no-auto");
    headless_press(' ');
    assert_int_equal(headless_count_drawn_cells(), 0);
    headless_mouse(EVENT_PRESS, 10, 10);
    headless_mouse(EVENT_RELEASE, 10, 10);
    assert_true(headless_shows("press Space to resume"));
    headless.session.now += 10;
    assert_between(headless_count_drawn_cells(), 4, 30);
}

static void the_cycle_waits_for_an_overlay_and_a_held_button(void **state)
{
    (void)state;
    const Session *session = headless_start(20, "--cycle 1");
    headless_press('2');
    headless_press('?');
    headless_run(3);
    headless_press(KEY_ESCAPE);
    headless_mouse(EVENT_PRESS, 10, 10);
    headless_run(3);
    assert_int_equal(session->mode_index, 1);
    assert_near(cycle_fade_opacity(session), 1, 0);
    headless_mouse(EVENT_RELEASE, 10, 10);
    headless_run(1.1);
    assert_int_equal(session->mode_index, 2);
}

static void the_cycle_fades_early_from_a_scene_that_has_come_to_rest(void **state)
{
    (void)state;
    const Session *session = headless_start(20, "flow --no-auto --cycle 1000");
    headless_run(1001);
    assert_string_equal(session_scene_name(session, session_const_sim(session)->choices.scene),
                        "maze");
    float opacity = cycle_fade_opacity(session);
    while (strcmp(session_scene_name(session, session_const_sim(session)->choices.scene), "maze") ==
           0) {
        headless_run(0.01);
        assert_near(cycle_fade_opacity(session), opacity, 0.1);
        opacity = cycle_fade_opacity(session);
    }
    assert_between(session->total_sim_time, 1001.5, 1900);
}

static void the_cycle_changes_mode_when_only_a_file_is_named(void **state)
{
    (void)state;
    const Session *session = headless_start(20, "./Makefile --cycle 1");
    headless_run(1.1);
    assert_int_equal(session->mode_index, 1);
}

static void the_menu_opens_on_the_current_scene(void **state)
{
    (void)state;
    const Sim *sim = session_const_sim(headless_start(80, "fire none"));
    headless_press('m');
    headless_press(KEY_ENTER);
    assert_string_equal(sim_scene(sim)->name, "none");
}

static void drag_tool(const char *tool, int from_col, int to_col, int row, double seconds)
{
    Sim *sim = session_sim(&headless.session);
    sim->tool = table_find(TABLE(sim->mode->tools, sim->mode->tool_count), tool);
    headless_mouse(EVENT_PRESS, from_col, row);
    headless_mouse(EVENT_DRAG, to_col, row);
    headless_run(seconds);
    headless_mouse(EVENT_RELEASE, to_col, row);
}

static bool saved_scene_contains(const char *text)
{
    Bytes saved = {0};
    session_write_scene(&headless.session, headless.session.mode_index, &saved);
    bytes_append(&saved, "", 1);
    const bool found = strstr(saved.data, text);
    bytes_free(&saved);
    return found;
}

static void burnt_wood_stays_in_the_design_until_the_state_is_captured(void **state)
{
    (void)state;
    headless_start(80, "sandbox none");
    drag_tool("wood", 30, 50, 21, 0);
    headless_run(1);
    drag_tool("torch", 40, 40, 22, 2);
    headless_run(25);
    drag_tool("sand", 70, 70, 5, 0);
    assert_true(saved_scene_contains(" wood line ") && saved_scene_contains("fill sand"));
    headless_press('S');
    assert_true(headless_shows("this moment is now the start"));
    assert_false(saved_scene_contains(" wood line "));
    headless_press('u');
    assert_true(saved_scene_contains(" wood line "));
}

static void a_rerun_in_a_pause_stays_paused(void **state)
{
    (void)state;
    const Session *session = headless_start(80, "sandbox bridge");
    headless_run(0.5);
    headless_press(' ');
    headless_press('R');
    headless_run(0.5);
    assert_true(session->paused);
    assert_int_equal(session_const_sim(session)->ticks, 0);
}

static void the_panel_fits_the_scene_and_takes_a_typed_value(void **state)
{
    (void)state;
    const Session *session = headless_start(80, "liquid dam");
    headless_press('o');
    assert_true(headless_find("width").w > 0 && headless_find("amplitude").w < 0);
    headless_type("1.8\x7f"
                  "75\r");
    assert_near(session_const_sim(session)->params[0], 1.75, 0);
    headless_type("99\r");
    assert_true(headless_shows("gravity must"));
    assert_near(session_const_sim(session)->params[0], 1.75, 0);
    assert_string_equal(session_const_sim(session)->mode->name, "liquid");
}

/* Pages down the help until it shows a key's label and the whole of its description. */
static void assert_help_shows(const KeyBinding *binding, bool may_scroll)
{
    char entry[64];
    (void)snprintf(entry, sizeof entry, " %-9s %s", binding->label, binding->help);
    while (!headless_shows(entry)) {
        if (!may_scroll || !headless_shows("v more"))
            fail_msg("the help lacks '%s'", entry);
        headless_click_text("v more");
    }
}

static void the_help_fits_80x24_and_scrolls_to_every_key_at_40x12(void **state)
{
    for (int small = 0; small <= 1; small++) {
        headless_start_sized(small ? (Size){40, 12} : (Size){80, 24}, "fire");
        headless_press('?');
        assert_int_equal(headless_shows("v more"), small);
        for (int i = 0; i < keys_count(); i++)
            if (keys_at(i)->label)
                assert_help_shows(keys_at(i), small);
        headless_stop(state);
    }
}

static void a_click_in_the_help_runs_the_key_that_it_describes(void **state)
{
    (void)state;
    const Session *session = headless_start(80, "fire none");
    const Sim *sim = session_const_sim(session);
    headless_type("\r?");
    headless_click_text("run my drawing again");
    assert_true(sim_is_unsaved(sim));
    headless_press('?');
    headless_click_text("reset the scene");
    assert_false(sim_is_unsaved(sim));
    const int brush_size = sim->brush_size;
    headless_press('?');
    headless_click_text("larger brush");
    assert_int_equal(sim->brush_size, brush_size + 1);
    headless_press('?');
    headless_click_text("slow down");
    assert_near(session->speed, 0.75, 0);
}

static void type_from_script(const char *keys)
{
    for (; *keys; keys++)
        dispatch_script_event(&headless.session,
                              &(ScriptEvent){.input = {.kind = EVENT_KEY, .key = (Key)*keys}});
}

static void the_panel_is_the_same_for_a_script_as_for_a_person(void **state)
{
    (void)state;
    const Session *session = headless_start(80, "liquid dam");
    type_from_script("o");
    assert_true(headless_shows("width") && !headless_shows("amplitude"));
    type_from_script("1.75\r");
    assert_string_equal(session_const_sim(session)->mode->name, "liquid");
    assert_near(session_const_sim(session)->params[0], 1.75, 0);
    type_from_script("\r");
    assert_true(session->overlay.typing);
    type_from_script("\033:2\r");
    assert_near(session_const_sim(session)->params[0], 2, 0);
}

static void a_shape_shows_while_it_is_dragged_and_is_added_on_release(void **state)
{
    (void)state;
    const Session *session = headless_start(80, "flow none");
    headless_type("ttbb");
    headless_mouse(EVENT_PRESS, 10, 5);
    headless_mouse(EVENT_DRAG, 50, 15);
    assert_between(headless_count_drawn_cells(), 90, 200);
    assert_false(sim_is_unsaved(session_const_sim(session)));
    headless_mouse(EVENT_RELEASE, 50, 15);
    assert_true(sim_is_unsaved(session_const_sim(session)));
}

static void the_cycle_does_not_leave_an_unsaved_design(void **state)
{
    (void)state;
    const Session *session = headless_start(20, "--cycle 1");
    headless_type("\r");
    headless_run(3);
    assert_int_equal(session->mode_index, 0);
    headless_type("u");
    headless_run(1.1);
    assert_int_equal(session->mode_index, 1);
}

static void the_example_mode_has_options_keys_undo_and_saving(void **state)
{
    (void)state;
    Session *session = headless_start(80, "plate --set conduction=0.5");
    const Vec2 middle = box_point(sim_world(session_const_sim(session)), vec2(0.5f, 0.5f));
    const char *const keys[] = {"e", "u", "U", "c", "u"};
    for (int i = 0; i < COUNT(keys); i++) {
        headless_type(keys[i]);
        assert_int_equal(scene_map_at_point(session_const_sim(session)->state, middle),
                         i % 2 ? CONTENT_EMPTY : CONTENT_WALL);
    }
    Bytes text = {0};
    session_write_scene(session, session->mode_index, &text);
    bytes_append(&text, "", 1);
    assert_contains(text.data, "mode plate\n");
    assert_contains(text.data, "set conduction 0.5\nstroke wall");
    bytes_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(fire_can_be_painted_in_a_pause, headless_stop),
        cmocka_unit_test_teardown(a_click_in_a_pause_shows_the_brush_and_a_notice, headless_stop),
        cmocka_unit_test_teardown(the_cycle_waits_for_an_overlay_and_a_held_button, headless_stop),
        cmocka_unit_test_teardown(the_cycle_fades_early_from_a_scene_that_has_come_to_rest,
                                  headless_stop),
        cmocka_unit_test_teardown(the_panel_fits_the_scene_and_takes_a_typed_value, headless_stop),
        cmocka_unit_test_teardown(the_panel_is_the_same_for_a_script_as_for_a_person,
                                  headless_stop),
        cmocka_unit_test(the_help_fits_80x24_and_scrolls_to_every_key_at_40x12),
        cmocka_unit_test_teardown(a_click_in_the_help_runs_the_key_that_it_describes,
                                  headless_stop),
        cmocka_unit_test_teardown(a_shape_shows_while_it_is_dragged_and_is_added_on_release,
                                  headless_stop),
        cmocka_unit_test_teardown(the_menu_opens_on_the_current_scene, headless_stop),
        cmocka_unit_test_teardown(burnt_wood_stays_in_the_design_until_the_state_is_captured,
                                  headless_stop),
        cmocka_unit_test_teardown(a_rerun_in_a_pause_stays_paused, headless_stop),
        cmocka_unit_test_teardown(the_cycle_does_not_leave_an_unsaved_design, headless_stop),
        cmocka_unit_test_teardown(the_example_mode_has_options_keys_undo_and_saving, headless_stop),
        cmocka_unit_test_teardown(the_cycle_changes_mode_when_only_a_file_is_named, headless_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
