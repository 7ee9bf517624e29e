/* Tests --levels and --playlist. */
#include "headless.h"
#include "slosh/app/level_feed.h"
#include "slosh/base/text.h"
#include "slosh/formats/level_line.h"
#include "support/harness.h"
#include "terminal/command.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static CommandOutput printed;

static void every_way_of_writing_a_line_gives_the_same_levels(void **state)
{
    (void)state;
    static const char *const lines[] = {
        "0;250;1000;",           "0 250 1000",     "0,250,1000",
        " 0, 250 ;1000\t",       "0\t250\t1000,,", "-5 2.5e2 4000 # up",
        "\"0\",\"250\",\"1000\""};
    for (int i = 0; i < COUNT(lines); i++) {
        Levels levels;
        const char *warning = NULL;
        Error error;
        assert_true(level_line_parse(lines[i], 1000, &levels, &warning, &error));
        assert_int_equal(levels.count, 3);
        assert_memory_equal(levels.values, ((float[]){0, 0.25f, 1}), 3 * sizeof(float));
    }
}

static void a_mistake_is_named_with_its_line(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"printf '1 2\\n3 x\\n'", ":2: 'x' is not a number"},
        {"printf '1\\r\\n2\\r\\n1,,2\\r\\n'", ":3: number 2 of the line is missing"},
        {"echo '1,#DIV/0!,2'", ":1: '#DIV/0!' is not a number"},
        {"echo '# nothing'", ": there are no numbers in it"},
        {"echo nan", ":1: 'nan' is not a number"},
        {"seq -s ' ' 1025", ":1: a line may have at most 1024 numbers"},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        assert_int_equal(command_run(&printed, "%s | slosh --levels - --print probes", cases[i][0]),
                         2);
        assert_contains(printed.err, cases[i][1]);
        assert_int_equal(
            command_run(&printed, "%s >bad; slosh --levels bad --print probes", cases[i][0]), 2);
        assert_contains(printed.err, cases[i][1]);
    }
    assert_int_equal(command_run(&printed, "printf '\\033[2J#' | slosh --levels - --print probes"),
                     2);
    assert_contains(printed.err, "method = raw");
    command_assert_succeeds(&printed, "echo '0,5;0,25' | slosh --levels - --print frame");
    assert_contains(printed.err, "not 0,5");
    command_assert_succeeds(&printed, "echo 0.5 1 | slosh --levels - --print frame");
    assert_contains(printed.err, "--levels-max 1");
    command_assert_succeeds(&printed, "echo 5 | slosh cloth --levels - --seconds 0 --print frame");
    assert_contains(printed.err, "no effect in this mode");
}

/* Sets the ink in the left and the right third of the picture, after a second at these levels. */
static void measure_sides(const char *scene, const char *line, int rows, int ink[2])
{
    assert_int_equal(command_run(&printed,
                                 "echo %s | slosh %s --levels - --glyphs ascii --size 60x20 "
                                 "--seconds 0.6 --print frame",
                                 line, scene),
                     0);
    assert_string_equal(printed.err, "");
    ink[0] = ink[1] = 0;
    const char *next = printed.out;
    for (int row = 0; row < rows; row++, next++)
        for (int col = 0; *next != '\n'; col++, next++)
            ink[col >= 30] += *next != ' ' && (col < 20 || col >= 40);
}

static void each_mode_puts_its_sources_where_the_numbers_are(void **state)
{
    (void)state;
    static const struct {
        const char *scene;
        int rows; /* from the top; in water, those above the level at rest */
    } cases[] = {{"fire", 20},        {"water standing --set amplitude=0", 10},
                 {"flow", 20},        {"ink none", 20},
                 {"liquid none", 17}, {"blaze none", 18}};
    for (int i = 0; i < COUNT(cases); i++) {
        int left[2], right[2], weak[2], strong[2];
        measure_sides(cases[i].scene, "1000 0 0 0", cases[i].rows, left);
        measure_sides(cases[i].scene, "0 0 0 1000", cases[i].rows, right);
        measure_sides(cases[i].scene, "200", cases[i].rows, weak);
        measure_sides(cases[i].scene, "1000", cases[i].rows, strong);
        if (left[0] < 2 * left[1] + 8 || right[1] < 2 * right[0] + 8 ||
            strong[0] + strong[1] < weak[0] + weak[1] + 8)
            fail_msg("%s: left %d %d, right %d %d, weak %d %d, strong %d %d", cases[i].scene,
                     left[0], left[1], right[0], right[1], weak[0], weak[1], strong[0], strong[1]);
    }
}

static void print_takes_one_line_in_each_tick(void **state)
{
    (void)state;
    /* Flow has 60 ticks a second, and is at rest until the first line that is not 0. */
    static const char *const commands[] = {"(yes 0 | head -n 30; yes 900) | slosh --levels -",
                                           "(yes 0 | head -n 30; echo 900) >f; slosh --levels f"};
    for (int i = 0; i < COUNT(commands); i++) {
        assert_int_equal(command_run(&printed,
                                     "%s flow none --seconds 1 --print probes | "
                                     "awk -F, 'NR > 1 && $3 > 0 { print $1 * 60; exit }'",
                                     commands[i]),
                         0);
        assert_near(strtod(printed.out, NULL), 31, 0.01);
    }
}

static void write_text(int descriptor, const char *text)
{
    assert_int_equal(write(descriptor, text, strlen(text)), strlen(text));
}

static void live_the_newest_whole_line_wins(void **state)
{
    (void)state;
    int ends[2];
    char path[32] = "";
    assert_int_equal(pipe(ends), 0);
    text_append(path, sizeof path, "/dev/fd/%d", ends[0]);
    static LevelFeed feed;
    Arena arena = {0};
    Error error;
    assert_true(level_feed_open(&feed, &arena, path, 1000, /* is_interactive */ true, &error));
    for (int i = 0; i < 3000; i++)
        write_text(ends[1], "100;100;\n");
    write_text(ends[1], "500;250;\n75");
    assert_true(level_feed_poll(&feed));
    assert_true(feed.levels.count == 2 && feed.levels.values[1] == 0.25f);
    write_text(ends[1], "0\r\n");
    assert_true(level_feed_poll(&feed));
    assert_true(feed.levels.count == 1 && feed.levels.values[0] == 0.75f);
    write_text(ends[1], "oops\n");
    assert_true(level_feed_poll(&feed));
    assert_contains(feed.error.text, "'oops'");
    assert_true(feed.levels.values[0] == 0.75f);
    level_feed_close(&feed);
    arena_free(&arena);
    close(ends[0]);
    close(ends[1]);
}

static void jets_leave_the_tank_with_the_liquid_that_it_had(void **state)
{
    (void)state;
    Sim *sim = harness_open("liquid float");
    const double before = harness_probe(sim, "particles");
    Levels levels = {3, {1, 0.3f, 0.7f}};
    sim->levels = &levels;
    harness_run(sim, 1.5);
    assert_between(harness_probe(sim, "particles"), before + 20, 2 * before);
    levels = (Levels){1, {0}};
    harness_run(sim, 1.5);
    assert_near(harness_probe(sim, "particles"), before, 0);
    harness_close(sim);
}

static void a_playlist_goes_round_and_modes_without_sources_ignore_levels(void **state)
{
    (void)state;
    static const char *const expected[] = {"fire candles", "cloth sheet", "liquid hourglass",
                                           "fire candles", "cloth curtain"};
    char arguments[160] = "";
    command_write_file("levels", "500\n");
    text_append(arguments, sizeof arguments,
                "--playlist fire/candles,cloth,hourglass --cycle 1 --levels %s/levels",
                command_folder());
    headless_start(80, arguments);
    assert_string_equal(headless.settings.warnings, "");
    headless_run(0.5);
    for (int i = 0; i < COUNT(expected); i++) {
        assert_contains(headless_status_line(), expected[i]);
        headless_run(1);
    }
    assert_int_equal(command_run(&printed, "slosh --playlist fire/candle"), 2);
    assert_contains(printed.err, "fire has no scene 'candle'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_writing_a_line_gives_the_same_levels),
        cmocka_unit_test(a_mistake_is_named_with_its_line),
        cmocka_unit_test(each_mode_puts_its_sources_where_the_numbers_are),
        cmocka_unit_test(print_takes_one_line_in_each_tick),
        cmocka_unit_test(live_the_newest_whole_line_wins),
        cmocka_unit_test(jets_leave_the_tank_with_the_liquid_that_it_had),
        cmocka_unit_test_teardown(a_playlist_goes_round_and_modes_without_sources_ignore_levels,
                                  headless_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
