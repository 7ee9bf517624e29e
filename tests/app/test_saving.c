/* Saved scenes as files: s, --print scene, --resume, and what is refused. */
#include "support/check.h"
#include "terminal/session.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

static Printed printed;

#define WALL "0 key t\n0 key t\n0.1 down 0.3 0.3\n0.2 move 0.6 0.5\n0.3 up\n"
#define DRAW "slosh liquid none --seconds 0.5 --script "

static int begin(void **state)
{
    (void)state;
    command_write_file("wall", WALL);
    command_write_file("save", WALL "0.4 key s\n");
    return command_run(&printed, "rm -rf *.slosh .local; " DRAW "wall --print scene >drawn");
}

static void assert_runs(const char *command)
{
    if (command_run(&printed, "%s", command) != 0)
        fail_msg("%s: %s%s", command, printed.out, printed.err);
}

static void assert_refused(const char *command, const char *why)
{
    assert_int_equal(command_run(&printed, "%s --print scene --seconds 0", command), 2);
    assert_contains(printed.err, why);
    assert_ptr_equal(strchr(printed.err, '\n'), printed.err + strlen(printed.err) - 1);
}

static void s_writes_a_new_file_each_time(void **state)
{
    (void)state;
    assert_runs("echo mine >liquid-2.slosh; for i in 1 2; do " DRAW "save --print probes; done");
    assert_runs("grep -q 'stroke wall free' drawn && cmp drawn liquid-1.slosh && "
                "cmp drawn liquid-3.slosh && cat liquid-2.slosh && ls -A | grep -c slosh");
    assert_string_equal(printed.out, "mine\n3\n");
}

static void a_saved_scene_names_its_mode_and_options_win_over_it(void **state)
{
    (void)state;
    assert_runs("slosh ./drawn --print scene --size 33x50 | cmp - drawn");
    assert_runs("slosh - --print scene <drawn | cmp - drawn");
    assert_runs(
        "slosh --set gravity=3 ./drawn --view pressure --palette ice --seed 4 --print scene");
    assert_contains(printed.out, "seed 4\nview pressure\npalette ice\nset gravity 3\nstroke wall");
    assert_runs("sed '2,$s/$/  # mine/;$s/ .*//' drawn | slosh - --print scene | cmp - drawn");
    assert_refused("slosh fire ./drawn", "a scene of liquid, not of fire");
    assert_runs("slosh cloth hex --print scene --seconds 0 >c.slosh; slosh cloth c.slosh --print "
                "scene | cmp - c.slosh");
}

static void a_file_that_is_cut_short_anywhere_is_refused(void **state)
{
    (void)state;
    assert_runs("for n in $(seq 0 $(($(wc -c <drawn) - 2))); do head -c $n drawn >x.slosh; "
                "slosh x.slosh --print scene --seconds 0; test $? = 2 || exit 1; done 2>/dev/null");
    assert_refused("head -n 7 drawn | slosh -", "cut short");
    assert_refused("tail -n +2 drawn >x.slosh; slosh x.slosh", "begins with 'slosh scene 1'");
}

static void a_fault_is_named_with_its_line(void **state)
{
    (void)state;
    static const char *const faults[][2] = {
        {"s/scene 1/scene 2/", "newer slosh"},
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
    assert_refused("(sed '$d' drawn; yes ' 0.5,0.5' | head -n 100000; echo end) | slosh -",
                   "limit");
}

static void draw_live(Session *session, const char *before)
{
    session_start(session, "%s exec slosh liquid none", before);
    session_until(session, session_status_is(session, "liquid"));
    session_type(session, "tt");
    session_mouse(session, 0, 20, 10, 'M');
    session_mouse(session, 32, 50, 15, 'M');
    session_mouse(session, 0, 50, 15, 'm');
    session_until(session, session_shows(session, "u undo"));
}

static void unsaved_work_outlives_quitting_a_signal_and_a_hang_up(void **state)
{
    (void)state;
    for (int way = 0; way < 4; way++) {
        Session session = {0};
        assert_runs("rm -rf .local");
        draw_live(&session, "");
        if (way == 0)
            session_type(&session, "q");
        else if (way == 1)
            session_type(&session, "r+2q");
        else if (way == 2)
            kill(session.job, SIGTERM);
        else
            session_hang_up(&session);
        session_wait(&session);
        if (way < 3)
            session_until(&session, session_was_sent(&session, "slosh --resume"));
        session_close(&session);
        assert_runs("slosh --resume --print scene --seconds 0");
        assert_contains(printed.out, "mode liquid\nscene none");
        assert_contains(printed.out, "stroke wall free");
    }
}

static void resuming_brings_back_the_modes_of_earlier_runs_too(void **state)
{
    (void)state;
    command_write_file("visit", "0 key 8\n");
    assert_runs(
        "D=.local/state/slosh; mkdir -p $D; cp drawn $D/20260101-000000-0000001-001-liquid.slosh; "
        "slosh ink jets --print scene --seconds 0 >$D/20260102-000000-0000001-001-ink.slosh; "
        "slosh --resume --print scene --seconds 0");
    assert_contains(printed.out, "mode ink\nscene jets");
    assert_runs("slosh --resume --script visit --print scene --seconds 0.1 | cmp - drawn");
}

static void two_instances_keep_a_file_each_and_mere_play_keeps_none(void **state)
{
    (void)state;
    Session sessions[4] = {0};
    session_play(&sessions[0], "liquid", "");
    session_mouse(&sessions[0], 0, 20, 10, 'M');
    draw_live(&sessions[1], "");
    session_type(&sessions[1], "s");
    session_until(&sessions[1], session_shows(&sessions[1], "saved as liquid-1.slosh"));
    draw_live(&sessions[2], "");
    draw_live(&sessions[3], "");
    for (int i = 0; i < 4; i++) {
        if (i == 2)
            assert_refused("test ! -e .local && slosh --resume", "nothing to resume");
        session_type(&sessions[i], "q");
        assert_int_equal(session_wait(&sessions[i]), 0);
        session_close(&sessions[i]);
    }
    assert_runs("ls -A .local/state/slosh | wc -l");
    assert_int_equal(strtol(printed.out, NULL, 10), 2);
}

static void a_failed_write_gives_a_notice_and_loses_nothing(void **state)
{
    (void)state;
    Session session = {0};
    draw_live(&session,
              "mkdir gone; cd gone; rmdir ../gone; XDG_STATE_HOME=/dev/null TMPDIR=/dev/null");
    session_type(&session, "s");
    session_until(&session, session_shows(&session, "cannot save in this folder"));
    session_type(&session, "q");
    assert_int_equal(session_wait(&session), 0);
    session_until(&session, session_was_sent(&session, "stroke wall free"));
    session_close(&session);
    assert_runs("(ulimit -f 0; " DRAW "save --print probes >/dev/null 2>&1)");
    assert_runs("find . -name '*slosh*' -type f");
    assert_string_equal(printed.out, "");
}

static void an_option_with_no_effect_gets_a_warning(void **state)
{
    (void)state;
    assert_runs("slosh --print frame --seconds 0 --every 1");
    assert_string_equal(printed.err, "slosh: --every has no effect without --print probes\n");
    assert_runs("slosh liquid waves --print probes --seconds 0 --every 1 --set width=1");
    assert_string_equal(printed.err, "slosh: --set width has no effect in liquid waves\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(s_writes_a_new_file_each_time, begin),
        cmocka_unit_test_setup(a_saved_scene_names_its_mode_and_options_win_over_it, begin),
        cmocka_unit_test_setup(a_file_that_is_cut_short_anywhere_is_refused, begin),
        cmocka_unit_test_setup(a_fault_is_named_with_its_line, begin),
        cmocka_unit_test_setup(unsaved_work_outlives_quitting_a_signal_and_a_hang_up, begin),
        cmocka_unit_test_setup(resuming_brings_back_the_modes_of_earlier_runs_too, begin),
        cmocka_unit_test_setup(two_instances_keep_a_file_each_and_mere_play_keeps_none, begin),
        cmocka_unit_test_setup(a_failed_write_gives_a_notice_and_loses_nothing, begin),
        cmocka_unit_test_setup(an_option_with_no_effect_gets_a_warning, begin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
