/* Tests backward compatibility: commands and files that were written for a release must work in
 * every later one. tests/releases holds each release's names and sample files, which must never be
 * edited. */
#include "slosh/app/saved_file.h"
#include "slosh/base/text.h"
#include "slosh/mode.h"
#include "slosh/sim/puzzles.h"
#include "support/check.h"
#include "terminal/command.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static CommandOutput output;
static char sample_folder[PATH_MAX];

/* Runs a shell command, in which $R is the folder of release 1.0's samples. */
static int run(const char *command)
{
    return command_run(&output, "R='%s'; %s", sample_folder, command);
}

static char *output_of(const char *command)
{
    if (run(command) != 0)
        fail_msg("%s: %s", command, output.err);
    return strdup(output.out);
}

static void compare_outputs(const char *one, bool expect_same, const char *other)
{
    char *first = output_of(one), *second = output_of(other);
    if ((strcmp(first, second) == 0) != expect_same)
        fail_msg("'%s' and '%s' print %s", one, other, expect_same ? "differently" : "the same");
    free(first);
    free(second);
}

static Table table_named(const Mode *mode, const char *kind)
{
    return strcmp(kind, "scenes") == 0       ? TABLE(mode->scenes, mode->scene_count)
           : strcmp(kind, "views") == 0      ? TABLE(mode->views, mode->view_count)
           : strcmp(kind, "tools") == 0      ? TABLE(mode->tools, mode->tool_count)
           : strcmp(kind, "parameters") == 0 ? TABLE(mode->params, mode->param_count)
           : strcmp(kind, "probes") == 0     ? TABLE(mode->probes, mode->probe_count)
           : strcmp(kind, "fields") == 0     ? TABLE(mode->fields, mode->field_count)
                                             : TABLE(&mode->tools[mode->right_button_tool], 1);
}

/* `listing` is a command that prints 7 lines for each mode: the mode, a kind of table, and its
 * names in order. */
static void assert_names(const char *listing, int modes)
{
    char *text = output_of(listing), *lines = text;
    int checked = 0;
    for (char *line; (line = strsep(&lines, "\n")) && *line;) {
        int index;
        Error error;
        assert_true(mode_lookup(strsep(&line, " "), &index, &error));
        assert_int_equal(index, checked++ / 7);
        const Table table = table_named(mode_at(index), strsep(&line, " "));
        for (int row = 0; line; row++)
            assert_int_equal(table_find(table, strsep(&line, " ")), row);
    }
    assert_int_equal(checked, modes * 7);
    free(text);
}

/* Keys step through each table in order, and its first row is the default, so new rows must come
 * last. */
static void names_keep_their_places(void **state)
{
    (void)state;
    assert_names("cat $R/names.txt", 9);
    assert_names("cat $R/../1.1/names.txt", 10);
    assert_names("cat $R/../1.2/names.txt", 10);
}

static void columns_keep_their_places(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"slosh cloth --print probes --seconds 0", "time,steps,kinetic,potential,max_strain,x,y,"},
        {"slosh water --print height --seconds 0", "x,height\n0,"},
        {"slosh flow --print u --seconds 0", "x,y,u\n"},
        {"slosh --list", "1  fire"},
        {"slosh --version", "slosh 1."},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        assert_int_equal(run(cases[i][0]), 0);
        assert_memory_equal(output.out, cases[i][1], strlen(cases[i][1]));
    }
}

static void options_and_their_values_are_taken(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"--palette ", "auto fire green blue violet ice gray ocean rainbow viridis polar terminal "
                       "'#000,#f40,#ff8'"},
        {"--glyphs ", "auto half columns density braille ascii"},
        {"--colors ", "auto mono 8 16 256 true truecolor 24bit"},
        {"--background ", "terminal black"},
        {"--bandwidth ", "auto 8k 256kbit/s 1.5M 100G"},
        {"--completion ", "bash zsh fish"},
        {"--print ", "frame probes heat"},
        {"--", "auto no-auto mouse no-mouse status no-status screensaver no-screensaver no-config "
               "list help version fps=240 speed=0.1 seed=18446744073709551615 walls=@ cycle=9 "
               "size=1x1 grid=4x4 every=0.5 view=heat set=wind=-2 script=$R/script.txt"},
        /* These came with later releases. */
        {"--glyphs ", "fine blocks"},
        {"--background ", "white"},
        {"--print ", "image video scene"},
        {"--graph ", "auto none heat"},
        {"--", "legend no-legend range=0:1 encoding=cp437 levels-max=9 levels=$R/../1.2/levels.txt "
               "idle=9"},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        char command[512] = "";
        text_append(command, sizeof command,
                    "for word in %s; do slosh fire none --print frame --seconds 0 --size 8x4 "
                    "%s$word >/dev/null || exit; done",
                    cases[i][1], cases[i][0]);
        free(output_of(command));
    }
}

static void exit_statuses_stay(void **state)
{
    (void)state;
    assert_int_equal(run("slosh --print frame --seconds 0"), 0);
    assert_int_equal(run("slosh --print frame --seconds 0 >/dev/full"), 1);
    assert_int_equal(run("slosh --fps 0"), 2);
    assert_int_equal(run("slosh fire ./nowhere"), 2);
    assert_int_equal(run("echo '1 jump' | slosh --script - --print frame"), 2);
}

static void make_key_command(char command[512], const char *arguments, const char *keys)
{
    *command = '\0';
    text_append(command, 512,
                "for key in %s; do echo \"0 key $key\"; done >keys; "
                "slosh %s --script keys --print frame --size 40x12 --colors 256 --seconds 0.3",
                keys, arguments);
}

/* In flow, each sequence of keys must give the same picture as the other arguments and keys, and a
 * different one from pressing nothing. */
static void keys_do_what_they_did(void **state)
{
    (void)state;
    static const struct {
        const char *keys, *arguments, *other_keys;
    } cases[] = {
        {"1", "fire", ""},
        {"9", "blaze", ""},
        {"Tab", "cloth", ""},
        {"S-Tab", "water", ""},
        {"+", "flow maze", ""},
        {"=", "flow maze", ""},
        {"PageDown", "flow maze", ""},
        {"+ + -", "flow maze", ""},
        {"+ + _", "flow maze", ""},
        {"+ + PageUp", "flow maze", ""},
        {"v", "flow --view hue", ""},
        {"v v V", "flow --view hue", ""},
        {"p", "flow --palette fire", ""},
        {"p p P", "flow --palette fire", ""},
        {"g g g g g G", "flow", "g g g g"},
        {"a", "flow --no-auto", ""},
        {"a Right", "flow --no-auto", "Right"},
        {"Enter r v", "flow --view hue", ""},
        {"t t T Enter", "flow", "t Enter"},
        {"] ] [ Enter", "flow", "] Enter"},
        {"l l l l j Enter", "flow", "L j Enter"},
        {"h h h h k k k k j j j j Enter", "flow", "H K J Enter"},
        {"d d", "flow", "Enter"},
        {"o Escape Up", "flow", "Up"},
        {"o Right Right Backspace Down Right", "flow --set density=1.25", ""},
        {"Space", "flow", "q"},
        {"Space", "flow", "Q"},
        {"Space", "flow", "C-c"},
        {"Space .", "flow", ". ."},
        {"z z Z", "flow", "z"},
        {"z S-Left S-Left S-Right", "flow", "z S-Left"},
        {"I Y", "flow", "I Y X X X X"},
        {"/ i n k Enter", "ink", ""},
        {"!", "--puzzle 1", ""},
        {"! +", "--puzzle spout", ""},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        char pressed[512], expected[512], untouched[512];
        make_key_command(pressed, "flow", cases[i].keys);
        make_key_command(expected, cases[i].arguments, cases[i].other_keys);
        make_key_command(untouched, "flow", "");
        compare_outputs(pressed, true, expected);
        compare_outputs(pressed, false, untouched);
    }
}

static void scene_files_open_whole(void **state)
{
    (void)state;
    static const char *const forms[] = {"windows", "cr", "ansi", "utf16", "utf32", "latin1"};
    for (int i = 0; i < COUNT(forms); i++) {
        char command[128] = "";
        text_append(command, sizeof command,
                    "slosh liquid $R/scene-%s.txt --print fullness --grid 48x32 --seconds 0",
                    forms[i]);
        compare_outputs(command, true,
                        "slosh liquid $R/scene.txt --print fullness --grid 48x32 --seconds 0");
    }
    assert_int_equal(run("slosh blaze $R/scene-latin1.txt --print frame --seconds 0 --colors mono "
                         "--glyphs half"),
                     0);
    assert_contains(output.out, "h\xc3\xa9llo");
}

static void a_config_and_a_script_open_whole(void **state)
{
    (void)state;
    compare_outputs(
        "slosh --config $R/config --script $R/script.txt --print frame --seconds 1", true,
        "printf '0 key t\\n0 key t\\n0.1 down 0.3 0.6\\n0.2 move 0.7 0.6\\n0.3 up\\n"
        "0.3 down 0.5 0.9 right\\n0.5 up\\n0.5 key Left\\n0.7 key Space\\n0.8 key .' | "
        "slosh liquid $R/scene.txt --view particles --palette ice --grid 48x32 --seed 7 "
        "--set gravity=1.5 --glyphs ascii --colors mono --no-auto --script - "
        "--print frame --seconds 1");
    compare_outputs("slosh --config $R/config --script $R/script.txt --print frame --seconds 1",
                    false, "slosh --config $R/config --print frame --seconds 1");
    compare_outputs("slosh tunnel --config $R/config --set runup=0 --print probes --seconds 0",
                    true,
                    "slosh tunnel wing --set angle=22 --set runup=0 --print probes --seconds 0");
}

static void the_config_script_and_levels_of_1_2_open_whole(void **state)
{
    (void)state;
    static const char config[] =
        "slosh fire --config $R/../1.2/config --levels $R/../1.2/levels.txt "
        "--print image --seconds 1 | cksum";
    compare_outputs(config, true,
                    "printf '120 480 1000 730 90\\n0 250 500 750\\n10 20 0.5\\n' >plain; "
                    "slosh fire --legend --background white --graph heat "
                    "--levels-max 20 --levels plain --print image --seconds 1 | cksum");
    compare_outputs(config, false,
                    "slosh fire --config $R/../1.2/config --print image --seconds 1 | cksum");
    assert_int_equal(
        run("slosh sandbox none --script $R/../1.2/script.txt --print scene --seconds 0.1"), 0);
    assert_contains(output.out, " iron hollow box ");
    assert_contains(output.out, " iron disc ");
}

static void a_users_puzzle_keeps_its_rules_and_can_be_solved(void **state)
{
    (void)state;
    assert_int_equal(
        run("F=$R/../1.2/puzzle; slosh $F.slosh --print scene --seconds 0 >again; "
            "grep -E '^(puzzle|task|tip|hint|goal|within|allow|no-build|par) ' $F.slosh | "
            "while read -r line; do grep -qF \"$line\" again || exit; done && "
            "slosh $F.slosh --script $F.script --print probes --seconds 12 --every 12 | "
            "awk -F, 'NR == 1 { while ($++n != \"solved\") {} } END { print $n }'"),
        0);
    assert_string_equal(output.out, "1\n");
}

static double probe_of(const char *release, const char *file, const char *probe)
{
    char command[256] = "";
    text_append(command, sizeof command,
                "slosh $R/../%s/%s --print probes --seconds 0 | awk -F, "
                "'{ for (i = 1; i <= NF; i++) if ($i == \"%s\") n = i } END { print $n }'",
                release, file, probe);
    assert_int_equal(run(command), 0);
    assert_string_equal(output.err, "");
    return strtod(output.out, NULL);
}

/* Each line of probes.txt is a file, and then NAME=VALUE for each probe that the release measured
 * at its start. Returns the number of files. */
static int check_saved_scenes(const char *release)
{
    char command[256] = "";
    text_append(command, sizeof command, "cat $R/../%s/probes.txt", release);
    char *text = output_of(command), *lines = text;
    int opened = 0;
    for (char *line; (line = strsep(&lines, "\n")) && *line; opened++) {
        const char *file = strsep(&line, " ");
        while (line) {
            const char *probe = strsep(&line, "=");
            const double value = strtod(strsep(&line, " "), NULL);
            const double measured = probe_of(release, file, probe);
            if (!(fabs(measured - value) <= 0.01 * value))
                fail_msg("%s/%s has %s=%g, not %g", release, file, probe, measured, value);
        }
        *command = '\0';
        text_append(command, sizeof command,
                    "F=$R/../%s/%s; slosh $F --print scene --seconds 0 >again && "
                    "slosh ./again --print scene --seconds 0 | cmp - again && "
                    "! grep -E '^(mode|scene|seed|view|palette|set) ' $F | grep -vxFf again",
                    release, file);
        free(output_of(command));
    }
    free(text);
    return opened;
}

static void saved_scenes_open_whole(void **state)
{
    (void)state;
    assert_int_equal(check_saved_scenes("1.1"), 19);
    assert_int_equal(check_saved_scenes("1.2"), 10);
}

/* Each line of puzzles.txt is a puzzle, and the material in its solution. A stored solution is
 * offered only while its puzzle has the same rules and locked entries, so those must not change. */
static void puzzles_keep_their_numbers_and_their_stored_solutions(void **state)
{
    (void)state;
    char *text = output_of("cat $R/../1.2/puzzles.txt"), *lines = text;
    int count = 0;
    for (char *used; (used = strsep(&lines, "\n")) && *used; count++) {
        const char *name = strsep(&used, " ");
        char file[64] = "", path[PATH_MAX + sizeof file] = "";
        text_append(file, sizeof file, "puzzles/%s-%s.slosh", name, used);
        text_append(path, sizeof path, "%s/../1.2/%s", sample_folder, file);
        Arena arena = {0};
        Error error;
        const LoadedScene *solution = saved_file_read(&arena, path, &error);
        assert_string_equal(puzzles_at(count)->name, name);
        assert_true(solution && solution->built_in_index == count);
        assert_near(probe_of("1.2", file, "used"), strtod(used, NULL), 0);
        arena_free(&arena);
    }
    free(text);
    assert_int_equal(count, 23);
    assert_int_equal(
        run("mkdir -p kept/slosh; cp -r $R/../1.2/puzzles kept/slosh; "
            "XDG_STATE_HOME=$PWD/kept slosh sandbox --list | sed 1,/^puzzles/d | grep -c '[*]'"),
        0);
    assert_string_equal(output.out, "23\n");
}

static void strokes_of_format_1_are_kept_as_they_were(void **state)
{
    (void)state;
    static const char *const modes[] = {"fire", "flow", "ink", "blaze", "liquid", "tunnel"};
    for (int i = 0; i < COUNT(modes); i++) {
        char old[384] = "", converted[384] = "";
        /* A stroke of a tap or a drain becomes an entry of that name, at the same point. */
        static const char points[] =
            "| sed -E '/^(stroke pour|stroke move|emptied)/,$d;s/^stroke (tap|drain) /\\1 /' | "
            "grep -oE '^(stroke [a-z]+ [a-z]+|tap|drain)|[-0-9.]+,[-0-9.a-z,]+'";
        text_append(old, sizeof old, "cat $R/../1.1/%s.slosh %s", modes[i], points);
        text_append(converted, sizeof converted,
                    "slosh $R/../1.1/%s.slosh --print scene --seconds 0 %s", modes[i], points);
        compare_outputs(old, true, converted);
    }
}

int main(void)
{
    if (!realpath("tests/releases/1.0", sample_folder))
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_keep_their_places),
        cmocka_unit_test(columns_keep_their_places),
        cmocka_unit_test(options_and_their_values_are_taken),
        cmocka_unit_test(exit_statuses_stay),
        cmocka_unit_test(keys_do_what_they_did),
        cmocka_unit_test(scene_files_open_whole),
        cmocka_unit_test(a_config_and_a_script_open_whole),
        cmocka_unit_test(the_config_script_and_levels_of_1_2_open_whole),
        cmocka_unit_test(a_users_puzzle_keeps_its_rules_and_can_be_solved),
        cmocka_unit_test(saved_scenes_open_whole),
        cmocka_unit_test(puzzles_keep_their_numbers_and_their_stored_solutions),
        cmocka_unit_test(strokes_of_format_1_are_kept_as_they_were),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
