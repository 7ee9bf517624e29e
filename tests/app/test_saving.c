/* Tests saved scene files: `key s` in a script, --print scene, and the errors for bad files. */
#include "support/check.h"
#include "terminal/command.h"

#include <stdlib.h>
#include <string.h>

static CommandOutput output;

#define WALL_SCRIPT "0 key t\n0 key t\n0.1 down 0.3 0.3\n0.2 move 0.6 0.5\n0.3 up\n"
#define RUN_SCRIPT "slosh liquid none --seconds 0.5 --script "

static int reset_folder(void **state)
{
    (void)state;
    command_write_file("wall", WALL_SCRIPT);
    command_write_file("save", WALL_SCRIPT "0.4 key s\n");
    return command_run(&output, "rm -rf *.slosh .local; " RUN_SCRIPT "wall --print scene >drawn");
}

static void assert_refused(const char *command, const char *why)
{
    assert_int_equal(command_run(&output, "%s --print scene --seconds 0", command), 2);
    assert_contains(output.err, why);
    assert_ptr_equal(strchr(output.err, '\n'), output.err + strlen(output.err) - 1);
}

static void s_writes_a_new_file_each_time(void **state)
{
    (void)state;
    command_assert_succeeds(&output, "echo mine >liquid-2.slosh; for i in 1 2; do " RUN_SCRIPT
                                     "save --print probes; done");
    command_assert_succeeds(
        &output, "grep -q 'stroke wall free' drawn && cmp drawn liquid-1.slosh && "
                 "cmp drawn liquid-3.slosh && cat liquid-2.slosh && ls -A | grep -c slosh");
    assert_string_equal(output.out, "mine\n3\n");
}

static void a_saved_scene_names_its_mode_and_options_win_over_it(void **state)
{
    (void)state;
    command_assert_succeeds(&output, "slosh ./drawn --print scene --size 33x50 | cmp - drawn");
    command_assert_succeeds(&output, "slosh - --print scene <drawn | cmp - drawn");
    command_assert_succeeds(
        &output,
        "slosh --set gravity=3 ./drawn --view pressure --palette ice --seed 4 --print scene");
    assert_contains(output.out, "seed 4\nview pressure\npalette ice\nset gravity 3\nstroke wall");
    command_assert_succeeds(
        &output, "sed '2,$s/$/  # mine/;$s/ .*//' drawn | slosh - --print scene | cmp - drawn");
    assert_refused("slosh fire ./drawn", "a scene of liquid, not of fire");
    command_assert_succeeds(
        &output, "slosh cloth hex --print scene --seconds 0 >c.slosh; slosh cloth c.slosh --print "
                 "scene | cmp - c.slosh");
}

static void a_file_that_is_cut_short_anywhere_is_refused(void **state)
{
    (void)state;
    command_assert_succeeds(
        &output,
        "for n in $(seq 0 $(($(wc -c <drawn) - 2))); do head -c $n drawn >x.slosh; "
        "slosh x.slosh --print scene --seconds 0; test $? = 2 || exit 1; done 2>/dev/null");
    assert_refused("head -n 7 drawn | slosh -", "cut short");
    assert_refused("tail -n +2 drawn >x.slosh; slosh x.slosh", "begins with 'slosh scene 2'");
}

static void an_error_is_named_with_its_line(void **state)
{
    (void)state;
    static const char *const faults[][2] = {
        {"s/scene 2/scene 3/", "newer slosh"},
        {"s/mode liquid/mode lava/", ":2: "},
        {"s/stroke wall/stroke wal/", "did you mean 'wall'"},
        {"s/stroke wall/stroke stir/", "leaves no strokes"},
        {"s/wall free/wall box/;s/^end/0,0 1,1 2,2\\nend/", "needs two points"},
        {"s/^end/ 0.5,nan\\nend/", "a point"},
        {"s/^end/set gravity 99\\nend/", "gravity"},
    };
    for (size_t i = 0; i < sizeof faults / sizeof faults[0]; i++) {
        command_write_file("edit", faults[i][0]);
        assert_refused("sed -f edit drawn | slosh -", faults[i][1]);
    }
    assert_refused("(sed '$d' drawn; yes ' 0.5,0.5' | head -n 200000; echo end) | slosh -",
                   "limit");
}

static void a_script_can_type_a_name_and_never_replaces_a_file_unasked(void **state)
{
    (void)state;
    command_write_file("named",
                       WALL_SCRIPT "0.4 key s\n0.4 key d\n0.4 key a\n0.4 key m\n0.4 key Enter\n");
    command_assert_succeeds(&output, RUN_SCRIPT
                            "named --print probes && cmp drawn dam.slosh && echo mine >dam.slosh");
    command_assert_succeeds(&output, RUN_SCRIPT "named --print probes >/dev/null; cat *.slosh");
    assert_string_equal(output.out, "mine\n");
}

static void a_failed_write_leaves_no_file(void **state)
{
    (void)state;
    command_assert_succeeds(&output,
                            "(ulimit -f 0; " RUN_SCRIPT "save --print probes >/dev/null 2>&1)");
    command_assert_succeeds(&output, "find . -name '*slosh*' -type f");
    assert_string_equal(output.out, "");
}

/* The design keeps the things that exceed the running world's limits. */
static void what_a_limit_leaves_out_is_reported_and_still_saved(void **state)
{
    (void)state;
    static const struct {
        const char *lines; /* a format for awk's printf, which gets an x and a y */
        int count;
        const char *warning, *keyword;
    } cases[] = {
        {"body at %d,%d\\npart iron disc 0,0 1.5,0", 520, "512 bodies", "body"},
        {"pin world %d,%d", 260, "256 joints", "pin"},
        {"rope free free %d,%d 60,70", 70, "rope", "rope"},
        {"tap at %d,%d", 30, "24 taps", "tap"},
        {"drain at %d,%d", 40, "32 drains", "drain"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_int_equal(
            command_run(&output,
                        "awk 'BEGIN { print \"slosh scene 2\\nmode sandbox\\nscene none\"; "
                        "for (i = 0; i < %d; i++) printf \"%s\\n\", 5 + i %% 30 * 3.8, "
                        "5 + int(i / 30) * 3.6; print \"end\" }' | "
                        "slosh - --print scene --seconds 0 | grep -c '^%s '",
                        cases[i].count, cases[i].lines, cases[i].keyword),
            0);
        assert_int_equal(strtol(output.out, NULL, 10), cases[i].count);
        assert_contains(output.err, cases[i].warning);
    }
}

static void an_option_with_no_effect_gets_a_warning(void **state)
{
    (void)state;
    command_assert_succeeds(&output, "slosh --print frame --seconds 0 --every 1");
    assert_string_equal(output.err,
                        "slosh: --every has no effect without --print probes or bodies\n");
    command_assert_succeeds(
        &output, "slosh liquid waves --print probes --seconds 0 --every 1 --set width=1");
    assert_string_equal(output.err, "slosh: --set width has no effect in liquid waves\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(s_writes_a_new_file_each_time, reset_folder),
        cmocka_unit_test_setup(a_saved_scene_names_its_mode_and_options_win_over_it, reset_folder),
        cmocka_unit_test_setup(a_file_that_is_cut_short_anywhere_is_refused, reset_folder),
        cmocka_unit_test_setup(an_error_is_named_with_its_line, reset_folder),
        cmocka_unit_test_setup(a_script_can_type_a_name_and_never_replaces_a_file_unasked,
                               reset_folder),
        cmocka_unit_test_setup(a_failed_write_leaves_no_file, reset_folder),
        cmocka_unit_test_setup(what_a_limit_leaves_out_is_reported_and_still_saved, reset_folder),
        cmocka_unit_test_setup(an_option_with_no_effect_gets_a_warning, reset_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
