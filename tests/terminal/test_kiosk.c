/* Tests --kiosk and --idle on a pty. The sanitized build leaves this program out, as a sanitizer
 * alone takes more memory than a kiosk may have. */
#include "pty_session.h"
#include "slosh/base/table.h"
#include "slosh/base/text.h"
#include "slosh/sim/puzzles.h"
#include "support/harness.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static CommandOutput printed;

static void drag(PtySession *session, int col, int row, int to_col)
{
    pty_send_mouse(session, 0, col, row, 'M');
    pty_send_mouse(session, 32, to_col, row, 'M');
    pty_send_mouse(session, 0, to_col, row, 'm');
}

/* Returns the last saved scene in the output, as a visitor would copy it. */
static Sim *open_printed_design(PtySession *session)
{
    pty_wait_for_silence(session);
    bytes_append(&session->output, "", 1);
    const char *last = NULL;
    for (const char *next = session->output.data; (next = strstr(next, "slosh scene 2")); next++)
        last = next;
    assert_non_null(last);
    return harness_open_saved(last, 80, 24);
}

static void no_key_touches_a_file_or_suspends_it(void **state)
{
    (void)state;
    command_assert_succeeds(&printed, "mkdir empty");
    PtySession session = {0};
    pty_start(&session, "cd empty; HOME=$PWD TMPDIR=$PWD exec slosh sandbox none --kiosk");
    pty_wait_until(&session, pty_status_starts_with(&session, "sandbox"));
    drag(&session, 20, 10, 40);
    for (const char *key = "sOw"; *key; key++) {
        pty_type(&session, "]");
        pty_wait_until(&session, !pty_shows(&session, "no files"));
        pty_type(&session, (char[]){*key, '\0'});
        pty_wait_until(&session, pty_shows(&session, "no files"));
    }
    pty_type(&session, "\032?");
    kill(session.job, SIGTSTP);
    pty_wait_until(&session, pty_shows(&session, "slosh help"));
    assert_false(pty_shows(&session, "suspend") || pty_shows(&session, "save"));
    assert_int_equal(pty_read_proc_status(&session, "Threads"), 1);
    pty_type(&session, "?q");
    assert_int_equal(pty_wait_for_job(&session), 0);
    pty_assert_restored(&session);
    command_assert_succeeds(&printed, "ls -A empty");
    assert_string_equal(printed.out, "");
    Sim *sim = open_printed_design(&session);
    assert_near(harness_probe(sim, "bodies"), 1, 0);
    harness_close(sim);
    pty_close(&session);
}

static void puzzles_are_remembered_only_in_memory(void **state)
{
    (void)state;
    command_assert_succeeds(&printed, "mkdir -p player/.local/state/slosh/puzzles; "
                                      "touch player/.local/state/slosh/puzzles/gap-1.slosh");
    PtySession session = {0};
    pty_start(&session, "cd player; HOME=$PWD exec slosh --kiosk --puzzle next --speed 4");
    pty_wait_until(&session, pty_status_starts_with(&session, "puzzle 1"));
    pty_send_mouse(&session, 0, 21, 11, 'M');
    pty_send_mouse(&session, 32, 43, 14, 'M');
    pty_send_mouse(&session, 0, 43, 14, 'm');
    pty_type(&session, " ");
    pty_wait_until(&session, pty_shows(&session, "Material used"));
    pty_type(&session, "0!");
    pty_wait_until(&session, pty_status_starts_with(&session, "puzzle 2"));
    pty_type(&session, "-");
    pty_wait_until(&session,
                   pty_status_starts_with(&session, "puzzle 1") && pty_shows(&session, "wall 1"));
    /* All of them together must fit in the kiosk's memory. */
    for (int i = 0; i < puzzles_table().count; i++)
        pty_type(&session, "\r+");
    pty_type(&session, "m");
    pty_wait_until(&session, pty_shows(&session, "my best"));
    assert_between(pty_read_proc_status(&session, "VmHWM"), 1, 96e6 / 1024);
    pty_type(&session, "q");
    assert_int_equal(pty_wait_for_job(&session), 0);
    pty_close(&session);
    command_assert_succeeds(&printed, "find player -type f | wc -l");
    assert_string_equal(printed.out, "1\n");
}

static void a_design_is_printed_after_it_has_left_the_screen_and_at_ctrl_c(void **state)
{
    (void)state;
    static const char *const endings[] = {"\003", "\034"};
    for (int i = 0; i < COUNT(endings); i++) {
        PtySession session = {0};
        pty_start_slosh(&session, "sandbox", "none --kiosk");
        drag(&session, 20, 10, 40);
        pty_type(&session, "+2");
        pty_wait_until(&session, pty_status_starts_with(&session, "water"));
        pty_type(&session, endings[i]);
        assert_int_equal(pty_wait_for_job(&session), -SIGINT);
        Sim *sim = open_printed_design(&session);
        assert_near(harness_probe(sim, "bodies"), 1, 0);
        harness_close(sim);
        pty_close(&session);
    }
}

static void only_the_terminals_type_and_the_locale_are_believed(void **state)
{
    (void)state;
    command_assert_succeeds(
        &printed, "mkdir -p .config/slosh bin && echo 'mode = ink' >.config/slosh/config && "
                  "printf '#!/bin/sh\\n: >ran\\n' >bin/tmux && chmod +x bin/tmux");
    PtySession session = {.da2_reply = "84;0;0"}; /* tmux's */
    pty_start(&session, "PATH=$PWD/bin:$PATH TMUX=$PWD/socket,$$,0 TMUX_PANE=%%0 NO_COLOR=1 "
                        "TERM=../../etc/passwd LC_ALL=/tmp/C exec slosh --kiosk");
    pty_wait_until(&session,
                   pty_status_starts_with(&session, "fire") && pty_was_sent(&session, "\u2584"));
    pty_run_for(&session, 0.5);
    pty_type(&session, "q");
    assert_int_equal(pty_wait_for_job(&session), 0);
    assert_false(pty_was_sent(&session, "slosh scene"));
    pty_close(&session);
    command_assert_succeeds(&printed, "rm -r .config && test ! -e ran");
}

static void no_message_shows_a_folder(void **state)
{
    (void)state;
    command_assert_succeeds(
        &printed, "mkdir -p 'my site' && echo hello >'my site/art.txt' && "
                  "echo 'fps = x' >'my site/config' && echo '0 tool x' >'my site/script'");
    static const char *const bad[] = {"ink \"$PWD/my site/lost.txt\"",
                                      "\"my site/it's/lost\"",
                                      "'my site/'",
                                      "--config \"$PWD/my site/config\"",
                                      "--script \"$PWD/my site/script\"",
                                      "--levels \"$PWD/my site\"/art.txt"};
    for (int i = 0; i < COUNT(bad); i++) {
        assert_int_not_equal(command_run(&printed, "slosh --kiosk %s", bad[i]), 0);
        assert_true(*printed.err && !strchr(printed.err, '/') && !strstr(printed.err, "my site"));
    }
    assert_int_equal(command_run(&printed, "slosh --kiosk --record cast"), 2);
    assert_contains(printed.err, "takes no --record");

    PtySession session = {.size = {160, 40}};
    pty_start_slosh(&session, "ink", "\"$PWD/my site/art.txt\" --kiosk");
    pty_type(&session, "o\033[Cot");
    drag(&session, 20, 10, 40);
    pty_type(&session, "im");
    pty_wait_until(&session, pty_shows(&session, "[art.txt]"));
    pty_type(&session, "mq");
    assert_int_equal(pty_wait_for_job(&session), 0);
    pty_wait_until(&session, pty_was_sent(&session, "\nend"));
    assert_false(pty_was_sent(&session, "my site") || pty_was_sent(&session, command_folder()));
    pty_close(&session);
}

static double cpu_seconds(const PtySession *session)
{
    clockid_t clock;
    struct timespec used;
    assert_int_equal(clock_getcpuclockid(session->job, &clock), 0);
    assert_int_equal(clock_gettime(clock, &used), 0);
    return (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
}

static void size_memory_and_cpu_are_capped(void **state)
{
    (void)state;
    PtySession session = {.size = {260, 80}};
    pty_start(&session, "exec slosh water --kiosk --speed 4");
    pty_wait_until(&session, pty_shows(&session, "water rain"));
    assert_int_equal(emulator_cell(&session.emulator, 0, 59).code, 'w');
    for (int row = 0; row < 80; row++)
        for (int col = row < 60 ? 200 : 0; col < 260; col++)
            assert_int_equal(emulator_cell(&session.emulator, col, row).pen.bg, SGR_DEFAULT);

    /* Without --kiosk, this takes a whole core. */
    const double start_time = clock_now(), start_cpu = cpu_seconds(&session);
    pty_type(&session, "134567890");
    for (int i = 0; clock_now() < start_time + 3; i++) {
        pty_type(&session, i % 2 ? "rrrrrrrr2" : "rrrrrrrr1");
        pty_wait_until(&session, pty_shows(&session, i % 2 ? "water rain" : "fire hearth"));
        pty_type(&session, "0");
    }
    assert_between((cpu_seconds(&session) - start_cpu) / (clock_now() - start_time), 0, 0.5);

    /* Without --kiosk, the history of all this takes 160 MB. */
    pty_type(&session, "c");
    for (int i = 0; i < 12; i++)
        drag(&session, 20 + 12 * i, 10 + i, 24 + 12 * i);
    pty_type(&session, "uU");
    pty_wait_until(&session, pty_shows(&session, "redid"));
    assert_between(pty_read_proc_status(&session, "VmHWM"), 0, 96e6 / 1024);
    pty_type(&session, "q");
    assert_int_equal(pty_wait_for_job(&session), 0);
    Sim *sim = open_printed_design(&session);
    assert_int_equal(sim->document->design.part_count, 12);
    harness_close(sim);
    pty_close(&session);
}

static void a_fifo_is_read_from_one_writer_after_another(void **state)
{
    (void)state;
    command_assert_succeeds(&printed, "mkfifo knobs");
    PtySession session = {0};
    pty_start_slosh(&session, "fire", "--kiosk --script knobs");
    command_assert_succeeds(&printed, "timeout 30 sh -c 'echo now key 2 >knobs'");
    pty_wait_until(&session, pty_status_starts_with(&session, "water"));
    pty_run_for(&session, 0.2);
    command_assert_succeeds(&printed, "timeout 30 sh -c 'echo now key 3 >knobs'");
    pty_wait_until(&session, pty_status_starts_with(&session, "flow"));
    pty_close(&session);
}

static void time_spent_suspended_is_not_idle(void **state)
{
    (void)state;
    PtySession session = {0};
    pty_start_slosh(&session, "fire", "--idle 2");
    pty_type(&session, "\032");
    assert_int_equal(pty_wait_for_job(&session), -SIGTSTP);
    pty_run_for(&session, 2.1);
    const double resume_time = clock_now();
    pty_resume(&session);
    assert_int_equal(pty_wait_for_job(&session), 0);
    assert_true(clock_now() >= resume_time + 2);
    pty_close(&session);
}

static void idle_warns_and_then_quits(void **state)
{
    (void)state;
    PtySession session = {0};
    pty_start_slosh(&session, "fire", "--idle 3");
    pty_wait_until(&session, pty_was_sent(&session, "stay"));
    const double typed_time = clock_now();
    pty_type(&session, "2");
    assert_int_equal(pty_wait_for_job(&session), 0);
    /* The key came too late only if the machine stood still for a second. */
    assert_true(!pty_was_sent(&session, "rain") || clock_now() > typed_time + 3);
    pty_wait_until(&session, pty_was_sent(&session, "no input for a while\r\n"));
    pty_assert_restored(&session);
    pty_close(&session);
}

static void it_quits_when_the_visitor_types_but_does_not_read(void **state)
{
    (void)state;
    for (int is_silent = 0; is_silent < 2; is_silent++) {
        PtySession session = {.is_silent = is_silent};
        pty_start_slosh(&session, "fire", "--kiosk --idle 1.5");
        session.is_stalled = true;
        const double since = clock_now();
        while (!session.has_status) {
            pty_type(&session, "]");
            pty_run_for(&session, 0.1);
            pty_pump(&session, since, "it to quit");
        }
        /* Its last message may block, and then has a time limit. */
        assert_true(command_outcome(session.status) == 0 ||
                    command_outcome(session.status) == -SIGALRM);
        pty_close(&session);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_key_touches_a_file_or_suspends_it),
        cmocka_unit_test(puzzles_are_remembered_only_in_memory),
        cmocka_unit_test(a_design_is_printed_after_it_has_left_the_screen_and_at_ctrl_c),
        cmocka_unit_test(only_the_terminals_type_and_the_locale_are_believed),
        cmocka_unit_test(no_message_shows_a_folder),
        cmocka_unit_test(size_memory_and_cpu_are_capped),
        cmocka_unit_test(a_fifo_is_read_from_one_writer_after_another),
        cmocka_unit_test(time_spent_suspended_is_not_idle),
        cmocka_unit_test(idle_warns_and_then_quits),
        cmocka_unit_test(it_quits_when_the_visitor_types_but_does_not_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
