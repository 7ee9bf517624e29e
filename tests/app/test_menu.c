/* Tests the menu, the toolbar and the finder, without a terminal. */
#include "headless.h"
#include "slosh/ui/keys.h"
#include "ui/fuzzy.h"
#include "ui/menu_items.h"

#include <string.h>

static const char *tool_name(void)
{
    return headless_sim()->mode->tools[headless_sim()->tool].name;
}

/* Returns the column at which a row has a whole word or phrase, or -1. */
static int find_word(int row, const char *word)
{
    session_dismiss_notice(&headless.session);
    headless_draw();
    const char *line = headless_row(row);
    for (const char *found = line; (found = strstr(found, word)); found++)
        if ((found == line || strchr(" [\x7f", found[-1])) && strchr(" ]\x7f", found[strlen(word)]))
            return (int)(found - line);
    return -1;
}

/* Taps a word in a row of buttons, first going through the row with its arrows. */
static void tap_button(int row, const char *word)
{
    while (find_word(row, word) < 0 && find_word(row, "<") >= 0)
        headless_click(find_word(row, "<"), row);
    while (find_word(row, word) < 0 && find_word(row, ">") >= 0)
        headless_click(find_word(row, ">"), row);
    if (find_word(row, word) < 0)
        fail_msg("there is no button '%s' in '%s'", word, headless_row(row));
    headless_click(find_word(row, word), row);
}

static int tabs_row(void)
{
    return headless.session.picture_window.cells.h - 1;
}

/* The picture has no box-drawing characters, so the first corner from the bottom is the menu's. */
static int menu_top_row(void)
{
    const Cells cells = headless_draw();
    int row = tabs_row();
    while (cells_row(cells, row)[0].code != U'\u250c')
        row--;
    return row;
}

static void tap_menu_item(const char *page, const char *name)
{
    session_dismiss_notice(&headless.session);
    if (headless.session.overlay.kind != OVERLAY_MENU)
        headless_click(0, tabs_row() + 1);
    tap_button(tabs_row(), page);
    const int last_col = headless.session.screen_size.w - 1;
    while (cells_row(headless_draw(), menu_top_row())[last_col].code == '^')
        headless_click(last_col, menu_top_row());
    for (;; headless_click(last_col, tabs_row())) {
        for (int row = menu_top_row() + 1; row < tabs_row(); row++) {
            if (find_word(row, name) >= 0) {
                headless_click(find_word(row, name), row);
                return;
            }
        }
        if (cells_row(headless_draw(), tabs_row())[last_col].code != 'v')
            fail_msg("the page '%s' has no '%s'", page, name);
    }
}

static void taps_reach_every_scene_view_and_tool_on_a_small_screen(void **state)
{
    static const Size sizes[] = {{40, 12}, {24, 6}};
    for (int size = 0; size < COUNT(sizes); size++) {
        Session *session = headless_start_sized(sizes[size], "fire");
        for (int index = 0; index < mode_count(); index++) {
            const Mode *mode = mode_at(index);
            tap_menu_item("mode", mode->name);
            assert_int_equal(session->mode_index, index);
            for (int i = 1; i < mode->scene_count; i++) {
                tap_menu_item("scene", mode->scenes[i].name);
                assert_int_equal(headless_sim()->choices.scene, i);
            }
            for (int i = 1; i < mode->view_count; i++) {
                tap_menu_item("view", mode->views[i].name);
                assert_int_equal(headless_sim()->choices.view, i);
            }
            for (int i = 1; i < mode->tool_count; i++) {
                const Tool *tool = &mode->tools[i];
                tap_menu_item(tool->group ? tool->group : "tool", tool->name);
                assert_int_equal(headless_sim()->tool, i);
            }
            assert_false(sim_is_unsaved(headless_sim()));
        }
        tap_menu_item("more", "quit");
        assert_true(session->wants_quit);
        headless_stop(state);
    }
}

static void the_arrow_keys_reach_every_tool(void **state)
{
    (void)state;
    const Session *session = headless_start_sized((Size){40, 12}, "sandbox none");
    MenuItems list;
    menu_items_list(&list, session);
    const int start = menu_items_find_current(&list, action_select_scene);
    int reached = 0;
    for (int i = start; i < list.count; i++) {
        if (list.items[i].action.handler != action_select_tool)
            continue;
        headless_press('m');
        for (int step = start; step < i; step++)
            headless_press(KEY_RIGHT);
        headless_press(KEY_ENTER);
        assert_string_equal(tool_name(), list.items[i].name);
        reached++;
    }
    assert_int_equal(reached, headless_sim()->mode->tool_count);
}

static void the_keys_turn_pages_from_the_tabs(void **state)
{
    (void)state;
    const Session *session = headless_start(80, "sandbox none");
    headless_type("mkllll");
    assert_true(headless_shows("Left and Right turn the page"));
    headless_type("jl\r");
    assert_string_equal(tool_name(), "oil");
    assert_int_equal(session->overlay.kind, OVERLAY_NONE);
}

/* The page of puzzles shows them all at once, so that the solved ones can be seen together. */
static void no_page_but_the_puzzles_has_over_four_rows_at_80x24(void **state)
{
    (void)state;
    Session *session = headless_start(80, "fire");
    headless_press('m');
    for (int mode = 0; mode < mode_count(); mode++) {
        assert_true(session_switch_mode(session, mode));
        for (int page = 0; page < 16; page++) {
            dispatch_event(session, &(Event){.kind = EVENT_WHEEL, .wheel_notches = -1});
            assert_between(tabs_row() - menu_top_row() + 1, 3, headless_shows("1 gap") ? 6 : 4);
        }
    }
}

static void the_menu_stays_open_for_what_is_repeated(void **state)
{
    (void)state;
    const Session *session = headless_start(80, "fire");
    tap_menu_item("zoom", "zoom in");
    headless_press(KEY_ENTER);
    assert_int_equal(camera_zoom(headless_sim()->camera), 3);
    tap_menu_item("run", "faster");
    assert_true(headless_shows("speed x1.5"));
    assert_int_equal(session->overlay.kind, OVERLAY_MENU);
    tap_menu_item("zoom", "whole");
    assert_int_equal(camera_zoom(headless_sim()->camera), 1);
    assert_int_equal(session->overlay.kind, OVERLAY_NONE);
}

/* These keys step through a list that the menu shows whole, or open or close the menu itself.
 * Ctrl-Z is the tty's. */
static bool needs_no_command(Action action)
{
    static ActionHandler *const handlers[] = {
        action_select_mode, action_step_mode,  action_step_scene,    action_step_view,
        action_step_tool,   action_step_shape, action_close_overlay, action_ignore};
    for (int i = 0; i < COUNT(handlers); i++)
        if (action.handler == handlers[i])
            return true;
    return action.handler == action_toggle_overlay && action.argument == OVERLAY_MENU;
}

static bool has_command(Key key)
{
    const Action action = keys_action(key);
    for (int i = 0; i < commands_count(); i++) {
        const Action listed = keys_action(commands_at(i)->key);
        if (listed.handler == action.handler && listed.argument == action.argument)
            return true;
    }
    return false;
}

static void every_key_is_in_the_menu(void **state)
{
    (void)state;
    /* These do what their small letters do, but backwards, further or for longer. */
    static const char variants[] = "PGHJKLE";
    for (int i = 0; i < keys_count(); i++) {
        for (int k = 0; k < MAX_BINDING_KEYS && keys_at(i)->keys[k].key; k++) {
            const Key key = keys_at(i)->keys[k].key;
            const bool is_variant = key < KEY_BACKSPACE && strchr(variants, (int)key);
            if (!needs_no_command(keys_action(key)) &&
                !has_command(is_variant ? key - 'A' + 'a' : key))
                fail_msg("the key %#x has no row in commands.c", key);
        }
    }
    for (int i = 0; i < commands_count(); i++)
        assert_true(keys_action(commands_at(i)->key).handler || commands_at(i)->action.handler);
}

static void the_toolbar_comes_with_the_blank_page_and_leaves_the_world_alone(void **state)
{
    (void)state;
    const Session *session = headless_start(80, "sandbox bridge");
    assert_false(headless_shows("touch pour grains build join"));
    headless_type("c");
    assert_int_equal(headless_find("touch pour grains build join").h, 0);
    const void *world = headless_sim()->state;
    headless_type("M");
    assert_false(headless_shows("touch pour grains build join"));
    assert_ptr_equal(headless_sim()->state, world);
    assert_int_equal(session->picture_window.cells.h, 23);
    headless_type("M+");
    assert_true(headless_shows("touch pour grains build join"));
    headless_type("8c");
    assert_false(session_shows_toolbar(session));
}

static void the_toolbar_reaches_every_tool_and_shape_at_any_width(void **state)
{
    static const int widths[] = {30, 40, 60, 80, 200};
    for (int i = 0; i < COUNT(widths); i++) {
        headless_start(widths[i], "sandbox none");
        const Mode *mode = headless_sim()->mode;
        for (int tool = 0; tool < mode->tool_count; tool++) {
            /* A narrow toolbar names only the current group, and a tap there goes to the next. */
            while (find_word(0, mode->tools[tool].group) < 0)
                headless_click(1, 0);
            if (strcmp(mode->tools[headless_sim()->tool].group, mode->tools[tool].group) != 0)
                tap_button(0, mode->tools[tool].group);
            const bool is_wrapped = find_word(1, mode->tools[tool].name) >= 0;
            tap_button(is_wrapped ? 1 : 0, mode->tools[tool].name);
            if (widths[i] >= 80)
                assert_int_equal(find_word(0, ">"), -1);
            assert_int_equal(headless_sim()->tool, tool);
        }
        tap_button(0, find_word(0, "line") >= 0 ? "line"
                      : find_word(0, "/") >= 0  ? "/"
                      : find_word(0, "~") >= 0  ? "~"
                                                : "free");
        assert_int_equal(headless_sim()->next_stroke_shape, SHAPE_LINE);
        assert_int_equal(headless_sim()->undo_stack.count, 0);
        headless_stop(state);
    }
}

static void a_group_returns_to_its_last_tool_which_shows_its_colour(void **state)
{
    (void)state;
    headless_start(80, "sandbox none");
    tap_button(0, "iron");
    tap_button(0, "pour");
    assert_string_equal(tool_name(), "water");
    tap_button(0, "build");
    assert_string_equal(tool_name(), "iron");
    const int col = find_word(0, "iron") - 1;
    const Paint color = paint_hex(headless_sim()->mode->tools[headless_sim()->tool].menu_color);
    assert_int_equal(cells_row(headless_draw(), 0)[col].pen.bg,
                     renderer_nearest_color(headless.display.renderer, color));
}

static void a_drag_goes_on_across_the_toolbar(void **state)
{
    (void)state;
    headless_start(80, "sandbox none");
    headless_type(" ");
    const int col = find_word(0, "iron");
    headless_mouse(EVENT_PRESS, 10, 8);
    headless_mouse(EVENT_DRAG, col, 0);
    assert_true(
        box_fraction(sim_world(headless_sim()), headless_sim()->controls.pointer.position).y >
        0.95f);
    headless_mouse(EVENT_RELEASE, col, 0);
    assert_string_equal(tool_name(), "wood");
    assert_true(sim_is_unsaved(headless_sim()) && !headless_sim()->button_down);
}

static void fuzzy_matching_prefers_runs_word_starts_and_short_names(void **state)
{
    (void)state;
    assert_int_equal(fuzzy_score("dw", "wood"), FUZZY_NO_MATCH);
    assert_int_equal(fuzzy_score("woods", "wood"), FUZZY_NO_MATCH);
    assert_int_equal(fuzzy_score("WO", "wood"), fuzzy_score("wo", "wood"));
    assert_true(fuzzy_score("wal", "wall") > fuzzy_score("wal", "waterfall"));
    assert_true(fuzzy_score("zo", "zoom out") < fuzzy_score("zo", "zoom in"));
    assert_true(fuzzy_score("sa", "set alight") > fuzzy_score("sa", "disband"));
}

static void the_finder_reaches_tools_views_commands_modes_and_their_scenes(void **state)
{
    (void)state;
    const Session *session = headless_start(80, "sandbox none");
    headless_type("/water\r");
    assert_string_equal(tool_name(), "water");
    headless_type("/pwdx\x7f\r");
    assert_string_equal(tool_name(), "powder");
    headless_type("/view he\r");
    assert_string_equal(headless_sim()->mode->views[headless_sim()->choices.view].name, "heat");
    headless_type("/zoom\t\r/zoom in\r");
    assert_int_equal(camera_zoom(headless_sim()->camera), 2);
    headless_type("/hourgl\r");
    assert_contains(headless_status_line(), "liquid hourglass");
    headless_type("/pool\r");
    assert_string_equal(headless_sim()->mode->name, "pool");
    headless_type("/sliders"); /* this is only in the help text */
    headless_click_text("parameters");
    assert_int_equal(session->overlay.kind, OVERLAY_PANEL);
}

static void the_finder_takes_every_key_as_text_and_shows_no_control(void **state)
{
    (void)state;
    const Session *session = headless_start(80, "fire");
    headless_type("/q2 %n");
    headless_press(0x9b);
    headless_press(0x202e);
    assert_true(headless_shows("/ q2 %n  ") && headless_shows("nothing matches"));
    for (int i = 0; i < 100; i++)
        headless_press(0x706b);
    headless_draw();
    headless_type("\r/quit\033");
    assert_int_equal(session->overlay.kind, OVERLAY_NONE);
    assert_false(session->wants_quit);
    assert_int_equal(session->mode_index, 0);
}

static void every_overlay_draws_and_takes_taps_in_the_smallest_windows(void **state)
{
    for (int cols = 1; cols <= 31; cols += 3) {
        for (int rows = 1; rows <= 10; rows += 3) {
            const Session *session = headless_start_sized((Size){cols, rows}, "fire none");
            for (const char *key = "Mzb\rimjjlk\033/a\t\033"; *key; key++) {
                headless_press((Key)*key);
                headless_draw();
                overlays_hit_test(session, cols - 1, 0);
            }
            assert_int_equal(session->overlay.kind, OVERLAY_NONE);
            headless_stop(state);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(taps_reach_every_scene_view_and_tool_on_a_small_screen,
                                  headless_stop),
        cmocka_unit_test_teardown(the_arrow_keys_reach_every_tool, headless_stop),
        cmocka_unit_test_teardown(the_keys_turn_pages_from_the_tabs, headless_stop),
        cmocka_unit_test_teardown(no_page_but_the_puzzles_has_over_four_rows_at_80x24,
                                  headless_stop),
        cmocka_unit_test_teardown(the_menu_stays_open_for_what_is_repeated, headless_stop),
        cmocka_unit_test_teardown(every_key_is_in_the_menu, headless_stop),
        cmocka_unit_test_teardown(the_toolbar_comes_with_the_blank_page_and_leaves_the_world_alone,
                                  headless_stop),
        cmocka_unit_test_teardown(the_toolbar_reaches_every_tool_and_shape_at_any_width,
                                  headless_stop),
        cmocka_unit_test_teardown(a_group_returns_to_its_last_tool_which_shows_its_colour,
                                  headless_stop),
        cmocka_unit_test_teardown(a_drag_goes_on_across_the_toolbar, headless_stop),
        cmocka_unit_test_teardown(fuzzy_matching_prefers_runs_word_starts_and_short_names,
                                  headless_stop),
        cmocka_unit_test_teardown(the_finder_reaches_tools_views_commands_modes_and_their_scenes,
                                  headless_stop),
        cmocka_unit_test_teardown(the_finder_takes_every_key_as_text_and_shows_no_control,
                                  headless_stop),
        cmocka_unit_test_teardown(every_overlay_draws_and_takes_taps_in_the_smallest_windows,
                                  headless_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
