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
    char command[80], status[81];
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

static Player *start(int cols, const char *arguments)
{
    (void)snprintf(game.command, sizeof game.command, "slosh --no-config %s", arguments);
    char *argv[16] = {0}, *rest = game.command;
    int argc = 0;
    while (rest)
        argv[argc++] = strsep(&rest, " ");
    Error error;
    assert_true(settings_load(&game.settings, argc, argv, &error));
    assert_true(
        player_open(&game.player, &game.settings, (Script){0}, (Size){cols, 24}, 0.5f, &error));
    return &game.player;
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
    const Player *player = start(20, "water --cycle 1000");
    run(1001);
    assert_string_equal(player_scene_name(player, player_seen(player)->choices.scene), "ramp");
    float opacity = cycle_opacity(player);
    while (strcmp(player_scene_name(player, player_seen(player)->choices.scene), "ramp") == 0) {
        run(0.01);
        assert_near(cycle_opacity(player), opacity, 0.1);
        opacity = cycle_opacity(player);
    }
    assert_between(player->clock, 1005, 1900);
}

static void a_drawing_alone_names_no_mode(void **state)
{
    (void)state;
    const Player *player = start(20, "./Makefile --cycle 1");
    run(1.1);
    assert_int_equal(player->mode, 1);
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
        cmocka_unit_test_teardown(a_drawing_alone_names_no_mode, finish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
