/* The status line, pauses and --cycle, played without a terminal. */
#include "app/cycle.h"
#include "app/director.h"
#include "app/display.h"
#include "support/check.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    Settings settings;
    Player player;
    Display display;
    char command[80], status[201];
} Game;

static Game game;

static int finish(void **state)
{
    (void)state;
    display_free(&game.display);
    player_close(&game.player);
    settings_free(&game.settings);
    return 0;
}

static Player *start_sized(Size size, const char *arguments)
{
    (void)snprintf(game.command, sizeof game.command, "slosh --no-config %s", arguments);
    char *argv[16] = {0}, *rest = game.command;
    int argc = 0;
    while (rest)
        argv[argc++] = strsep(&rest, " ");
    Error error;
    assert_true(settings_load(&game.settings, argc, argv, &error));
    assert_true(player_open(&game.player, &game.settings, (Script){0}, size, 0.5f, &error));
    return &game.player;
}

static Player *start(int cols, const char *arguments)
{
    return start_sized((Size){cols, 24}, arguments);
}

static void press(Key key)
{
    director_event(&game.player, &(Event){.kind = EVENT_KEY, .key = key});
}

static void point(EventKind kind, int col, int row)
{
    director_event(&game.player, &(Event){.kind = kind, .col = col, .row = row});
}

static void run(double seconds)
{
    for (const double end = game.player.clock + seconds; game.player.clock < end;)
        director_tick(&game.player);
}

static Cells draw(void)
{
    Error error;
    const Look look = {.depth = DEPTH_256, .charset = CHARSET_UNICODE};
    assert_true(display_draw(&game.display, &game.player, look, &(LinkFigures){0}, &error));
    return game.display.cells;
}

static const char *status(void)
{
    const Cells cells = draw();
    int length = 0;
    for (int col = 0; col < cells.size.w; col++) {
        game.status[col] = (char)cells_row(cells, cells.size.h - 1)[col].code;
        length = game.status[col] == ' ' ? length : col + 1;
    }
    game.status[length] = '\0';
    return game.status;
}

static int count_inked(void)
{
    const Cells cells = draw();
    int count = 0;
    for (int i = 0; i < cells.size.w * (cells.size.h - 1); i++)
        count += cells.at[i].code != ' ' || cells.at[i].pen.bg != SGR_DEFAULT;
    return count;
}

static void a_long_notice_displaces_the_tool_and_ends_after_a_word(void **state)
{
    (void)state;
    Player *player = start(30, "fire");
    player_notify(player, "short");
    assert_string_equal(status(), "fire hearth  [paint]  short");
    player_notify(player, "exactly this long");
    assert_string_equal(status(), "fire hearth  exactly this long");
    player_notify(player, "exactly this longer");
    assert_string_equal(status(), "fire  exactly this longer");
    player_notify(player, "and this one is far too long for it");
    assert_string_equal(status(), "and this one is far too...");
}

static void a_picture_at_rest_says_so(void **state)
{
    (void)state;
    start(80, "fire none");
    run(0.1);
    assert_contains(status(), "still");
    point(EVENT_PRESS, 10, 10);
    assert_null(strstr(status(), "still"));
}

static void fire_can_be_painted_in_a_pause(void **state)
{
    (void)state;
    start(80, "fire none");
    press(' ');
    point(EVENT_PRESS, 10, 10);
    point(EVENT_MOVE, 70, 10);
    assert_between(count_inked(), 60, 240);
}

static void a_push_in_a_pause_shows_where_it_will_land(void **state)
{
    (void)state;
    start(80, "flow --no-auto");
    press(' ');
    assert_int_equal(count_inked(), 0);
    point(EVENT_PRESS, 10, 10);
    point(EVENT_RELEASE, 10, 10);
    assert_between(count_inked(), 4, 30);
    assert_contains(status(), "Space goes on");
}

static void the_cycle_waits_for_an_overlay_and_a_held_button(void **state)
{
    (void)state;
    const Player *player = start(20, "--cycle 1");
    press('2');
    press('?');
    run(3);
    press(KEY_ESCAPE);
    point(EVENT_PRESS, 10, 10);
    run(3);
    assert_int_equal(player->mode, 1);
    assert_near(cycle_opacity(player), 1, 0);
    point(EVENT_RELEASE, 10, 10);
    run(1.1);
    assert_int_equal(player->mode, 2);
}

static void the_cycle_fades_early_from_a_scene_that_has_come_to_rest(void **state)
{
    (void)state;
    const Player *player = start(20, "flow --no-auto --cycle 1000");
    run(1001);
    assert_string_equal(player_scene_name(player, player_seen(player)->choices.scene), "maze");
    float opacity = cycle_opacity(player);
    while (strcmp(player_scene_name(player, player_seen(player)->choices.scene), "maze") == 0) {
        run(0.01);
        assert_near(cycle_opacity(player), opacity, 0.1);
        opacity = cycle_opacity(player);
    }
    assert_between(player->clock, 1001.5, 1900);
}

static void a_drawing_alone_names_no_mode(void **state)
{
    (void)state;
    const Player *player = start(20, "./Makefile --cycle 1");
    run(1.1);
    assert_int_equal(player->mode, 1);
}

static void type(const char *keys)
{
    for (; *keys; keys++)
        press((Key)*keys);
}

/* Where the text first stands on the screen; a width of -1 if nowhere. */
static Size find(const char *text)
{
    const Cells cells = draw();
    for (int row = 0; row < cells.size.h; row++) {
        char line[201] = "";
        for (int col = 0; col < cells.size.w; col++)
            line[col] = (char)min_int((int)cells_row(cells, row)[col].code, 0x7f);
        const char *found = strstr(line, text);
        if (found)
            return (Size){(int)(found - line), row};
    }
    return (Size){-1, -1};
}

/* Pages down to it if need be. */
static void tap(const char *text)
{
    game.player.notice_until = 0;
    Size at = find(text);
    for (; at.w < 0; at = find(text)) {
        const Size more = find("v more");
        if (more.w < 0)
            fail_msg("there is no '%s' to tap", text);
        point(EVENT_PRESS, more.w, more.h);
    }
    point(EVENT_PRESS, at.w + 1, at.h);
    point(EVENT_RELEASE, at.w + 1, at.h);
}

static void the_status_line_tells_of_scenes_tools_and_the_right_button(void **state)
{
    (void)state;
    Player *player = start(80, "fire");
    for (int mode = 0; mode < mode_count(); mode++) {
        assert_true(player_switch_mode(player, mode));
        static const char *const words[] = {"  t ", "right:", "+ scenes", "m menu", "? help"};
        for (int i = 0; i < COUNT(words); i++)
            assert_contains(status(), words[i]);
    }
}

static void the_status_line_passes_over_no_tool(void **state)
{
    (void)state;
    Player *player = start(80, "sandbox none");
    for (int cols = 60; cols < 200; cols++) {
        player_resize(player, (Size){cols, 24}, 0.5f);
        const Mode *mode = player_seen(player)->mode;
        for (int tool = 2; tool < mode->right_tool; tool++)
            if (strstr(strchr(status(), '['), mode->tools[tool].name))
                assert_contains(status(), mode->tools[tool - 1].name);
    }
    assert_contains(status(), "[grab] water oil");
    assert_true(player_switch_mode(player, 6));
    assert_contains(status(), "[move] erase right:wall  ");
}

static void the_menu_opens_on_the_scene_in_view(void **state)
{
    (void)state;
    const Sim *sim = player_seen(start(80, "fire none"));
    press('m');
    press(KEY_ENTER);
    assert_string_equal(sim_scene(sim)->name, "none");
}

static void stroke(const char *tool, int from, int to, int row, double seconds)
{
    Sim *sim = player_sim(&game.player);
    sim->tool = table_find(TABLE(sim->mode->tools, sim->mode->tool_count), tool);
    point(EVENT_PRESS, from, row);
    point(EVENT_MOVE, to, row);
    run(seconds);
    point(EVENT_RELEASE, to, row);
}

static bool saves(const char *text)
{
    Bytes saved = {0};
    player_write(&game.player, game.player.mode, &saved);
    bytes_add(&saved, "", 1);
    const bool found = strstr(saved.at, text);
    bytes_free(&saved);
    return found;
}

static void what_has_burnt_stays_in_the_design_until_it_is_kept(void **state)
{
    (void)state;
    start(80, "sandbox none");
    stroke("wood", 30, 50, 21, 0);
    run(1);
    stroke("torch", 40, 40, 22, 2);
    run(25);
    stroke("sand", 70, 70, 5, 0);
    assert_true(saves(" wood line ") && saves("fill sand"));
    press('S');
    assert_contains(status(), "now start from here");
    assert_false(saves(" wood line "));
    press('u');
    assert_true(saves(" wood line "));
}

static void a_rerun_in_a_pause_stays_paused(void **state)
{
    (void)state;
    const Player *player = start(80, "sandbox bridge");
    run(0.5);
    press(' ');
    press('R');
    run(0.5);
    assert_true(player->paused);
    assert_int_equal(player_seen(player)->ticks, 0);
}

static void the_status_line_and_the_help_can_be_tapped(void **state)
{
    (void)state;
    const Player *player = start(80, "liquid");
    const Sim *sim = player_seen(player);
    tap("pour");
    assert_string_equal(sim->mode->tools[sim->tool].name, "pour");
    assert_int_equal(sim->past.count, 0);
    tap("+ scenes");
    assert_int_equal(sim->choices.scene, 1);
    tap("? help");
    tap("previous scene");
    assert_int_equal(sim->choices.scene, 0);
    tap("? help");
    tap("2 water");
    assert_int_equal(player->mode, 1);
    assert_int_equal(player->overlay.kind, OVERLAY_NONE);
    tap("q quit");
    assert_true(player->quit);
}

static void undo_can_be_tapped_again_and_again(void **state)
{
    (void)state;
    const Player *player = start(80, "fire none");
    type("\rl\rl\r");
    const Size at = find("u undo");
    for (int i = 0; i < 3; i++)
        point(EVENT_PRESS, at.w, at.h);
    assert_int_equal(player_seen(player)->future.count, 3);
}

static void a_phone_reaches_every_scene_and_tool_by_taps(void **state)
{
    (void)state;
    Player *player = start_sized((Size){40, 12}, "fire");
    for (int index = 0; index < mode_count(); index++) {
        const Mode *mode = mode_at(index);
        char word[40];
        assert_true(player_switch_mode(player, index));
        for (int scene = 1; scene < mode->scene_count; scene++) {
            tap("m menu");
            (void)snprintf(word, sizeof word, " %s ", mode->scenes[scene].name);
            tap(word);
            assert_int_equal(player_seen(player)->choices.scene, scene);
        }
        for (int tool = 1; tool < mode->tool_count; tool++) {
            press('m');
            for (int at = player_seen(player)->choices.scene; at < mode->scene_count + tool; at++)
                press(KEY_RIGHT);
            press(KEY_ENTER);
            assert_int_equal(player_seen(player)->tool, tool);
        }
    }
    tap("m menu");
    tap(" quit ");
    assert_true(player->quit);
}

static void a_key_that_does_nothing_shows_the_way_out(void **state)
{
    (void)state;
    start_sized((Size){40, 12}, "blaze");
    press(0x0439);
    assert_contains(status(), "? for help, q or Ctrl-C to quit");
}

static void the_panel_fits_the_scene_and_takes_a_typed_value(void **state)
{
    (void)state;
    const Player *player = start(80, "liquid dam");
    press('o');
    assert_true(find("width").w > 0 && find("amplitude").w < 0);
    type("1.8\x7f"
         "75\r");
    assert_near(player_seen(player)->params[0], 1.75, 0);
    type("99\r");
    assert_contains(status(), "gravity");
    assert_near(player_seen(player)->params[0], 1.75, 0);
    assert_string_equal(player_seen(player)->mode->name, "liquid");
}

static void a_shape_shows_while_it_is_dragged_and_is_laid_at_the_release(void **state)
{
    (void)state;
    const Player *player = start(80, "flow none");
    type("ttbb");
    point(EVENT_PRESS, 10, 5);
    point(EVENT_MOVE, 50, 15);
    assert_between(count_inked(), 90, 200);
    assert_false(sim_is_unsaved(player_seen(player)));
    point(EVENT_RELEASE, 50, 15);
    assert_true(sim_is_unsaved(player_seen(player)));
}

static void the_cycle_does_not_leave_unsaved_work(void **state)
{
    (void)state;
    const Player *player = start(20, "--cycle 1");
    type("\r");
    run(3);
    assert_int_equal(player->mode, 0);
    type("u");
    run(1.1);
    assert_int_equal(player->mode, 1);
}

static void the_example_mode_has_options_keys_undo_and_saving(void **state)
{
    (void)state;
    Player *player = start(80, "plate --set conduction=0.5");
    const Vec2 middle = box_point(sim_world(player_seen(player)), vec2(0.5f, 0.5f));
    const char *const keys[] = {"e", "u", "U", "c", "u"};
    for (int i = 0; i < COUNT(keys); i++) {
        type(keys[i]);
        assert_int_equal(scenery_under(player_seen(player)->state, middle),
                         i % 2 ? STUFF_EMPTY : STUFF_WALL);
    }
    Bytes text = {0};
    player_write(player, player->mode, &text);
    bytes_add(&text, "", 1);
    assert_contains(text.at, "mode plate\n");
    assert_contains(text.at, "set conduction 0.5\nstroke wall");
    bytes_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_long_notice_displaces_the_tool_and_ends_after_a_word, finish),
        cmocka_unit_test_teardown(a_picture_at_rest_says_so, finish),
        cmocka_unit_test_teardown(fire_can_be_painted_in_a_pause, finish),
        cmocka_unit_test_teardown(a_push_in_a_pause_shows_where_it_will_land, finish),
        cmocka_unit_test_teardown(the_cycle_waits_for_an_overlay_and_a_held_button, finish),
        cmocka_unit_test_teardown(the_cycle_fades_early_from_a_scene_that_has_come_to_rest, finish),
        cmocka_unit_test_teardown(the_status_line_tells_of_scenes_tools_and_the_right_button,
                                  finish),
        cmocka_unit_test_teardown(the_status_line_and_the_help_can_be_tapped, finish),
        cmocka_unit_test_teardown(undo_can_be_tapped_again_and_again, finish),
        cmocka_unit_test_teardown(a_phone_reaches_every_scene_and_tool_by_taps, finish),
        cmocka_unit_test_teardown(a_key_that_does_nothing_shows_the_way_out, finish),
        cmocka_unit_test_teardown(the_panel_fits_the_scene_and_takes_a_typed_value, finish),
        cmocka_unit_test_teardown(a_shape_shows_while_it_is_dragged_and_is_laid_at_the_release,
                                  finish),
        cmocka_unit_test_teardown(the_status_line_passes_over_no_tool, finish),
        cmocka_unit_test_teardown(the_menu_opens_on_the_scene_in_view, finish),
        cmocka_unit_test_teardown(what_has_burnt_stays_in_the_design_until_it_is_kept, finish),
        cmocka_unit_test_teardown(a_rerun_in_a_pause_stays_paused, finish),
        cmocka_unit_test_teardown(the_cycle_does_not_leave_unsaved_work, finish),
        cmocka_unit_test_teardown(the_example_mode_has_options_keys_undo_and_saving, finish),
        cmocka_unit_test_teardown(a_drawing_alone_names_no_mode, finish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
