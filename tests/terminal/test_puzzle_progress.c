/* Tests --puzzle, and the progress and solutions in the state folder, in the real program. */
#include "pty_session.h"
#include "slosh/base/table.h"

#include <signal.h>
#include <string.h>

#define STATE_FOLDER ".local/state/slosh"

static CommandOutput output;

static int reset_folder(void **state)
{
    (void)state;
    return command_run(&output, "rm -rf *.slosh .local");
}

static void start(PtySession *pty, const char *options, const char *status)
{
    *pty = (PtySession){0};
    pty_start(pty, "exec slosh --speed 4 %s", options);
    pty_wait_until(pty, pty_status_starts_with(pty, status));
}

static void quit(PtySession *pty)
{
    pty_type(pty, "q");
    assert_int_equal(pty_wait_for_job(pty), 0);
    pty_close(pty);
}

static void bridge_the_gap(PtySession *pty)
{
    pty_wait_until(pty, pty_shows(pty, "wall 260"));
    pty_send_mouse(pty, 0, 21, 11, 'M');
    pty_send_mouse(pty, 32, 43, 14, 'M');
    pty_send_mouse(pty, 0, 43, 14, 'm');
    pty_wait_until(pty, pty_shows(pty, "wall 1"));
}

static void solve_the_gap(PtySession *pty)
{
    bridge_the_gap(pty);
    pty_type(pty, " ");
    pty_wait_until(pty, pty_shows(pty, "Material used"));
}

static void a_solution_is_kept_and_the_next_puzzle_is_offered(void **state)
{
    (void)state;
    PtySession pty;
    start(&pty, "--puzzle next", "puzzle 1 gap");
    solve_the_gap(&pty);
    quit(&pty);
    command_assert_succeeds(&output, "cd " STATE_FOLDER "; find . -type f | tr -d 0-9");
    assert_string_equal(output.out, "./puzzles/gap-.slosh\n");
    command_assert_succeeds(&output, "slosh sandbox --list");
    assert_contains(output.out, " 1* Roll");
    assert_contains(output.out, " 2  Fill");
    command_assert_succeeds(&output, "slosh " STATE_FOLDER "/puzzles/gap-* --print probes "
                                     "--seconds 7 | tail -1");
    assert_contains(output.out, ",1,13"); /* solved, and the material used */

    start(&pty, "--puzzle next", "puzzle 2 spout");
    pty_type(&pty, "-");
    pty_wait_until(&pty, pty_status_starts_with(&pty, "puzzle 1") && pty_shows(&pty, "wall 1"));
    quit(&pty);
    pty = (PtySession){.size = {100, 50}};
    pty_start(&pty, "slosh --list");
    pty_wait_until(&pty, pty_shows(&pty, "1  fire") && pty_shows(&pty, " 1* Roll"));
    pty_close(&pty);
}

static void unfinished_work_survives_a_crash_in_one_file(void **state)
{
    (void)state;
    PtySession pty;
    start(&pty, "--puzzle gap", "puzzle 1");
    bridge_the_gap(&pty);
    pty_wait_until(&pty, command_run(&output, "ls " STATE_FOLDER "/puzzle-gap-*") == 0);
    kill(pty.job, SIGKILL);
    pty_wait_for_job(&pty);
    pty_close(&pty);

    start(&pty, "--puzzle 1", "puzzle 1");
    pty_wait_until(&pty, pty_shows(&pty, "wall 1"));
    pty_type(&pty, "\r+-L\r"); /* two dabs, with a visit to another puzzle between them */
    quit(&pty);
    command_assert_succeeds(&output, "cat " STATE_FOLDER "/*.slosh | grep -c '^unlocked'");
    assert_string_equal(output.out, "3\n");
    command_assert_succeeds(&output, "slosh --puzzle 1 --print scene --seconds 0");
    assert_null(strstr(output.out, "unlocked"));
}

static void work_that_was_saved_to_a_file_is_still_the_latest(void **state)
{
    (void)state;
    PtySession pty;
    start(&pty, "--puzzle 1", "puzzle 1");
    bridge_the_gap(&pty);
    pty_type(&pty, "s\r");
    pty_wait_until(&pty, pty_shows(&pty, "saved as"));
    quit(&pty);
    start(&pty, "--puzzle 1", "puzzle 1");
    pty_wait_until(&pty, pty_shows(&pty, "wall 1"));
    quit(&pty);
}

static void a_damaged_file_gives_the_bare_puzzle_and_is_left_alone(void **state)
{
    (void)state;
    PtySession pty;
    command_assert_succeeds(&output, "mkdir -p " STATE_FOLDER "/puzzles; echo junk >" STATE_FOLDER
                                     "/puzzles/gap-135.slosh");
    start(&pty, "--puzzle 1", "puzzle 1");
    solve_the_gap(&pty);
    quit(&pty);
    command_assert_succeeds(&output, "cd " STATE_FOLDER "/puzzles; cat gap-135.slosh; ls | wc -l");
    assert_string_equal(output.out, "junk\n2\n");
    /* The best solution is the best that can be read. */
    command_assert_succeeds(&output, "touch " STATE_FOLDER "/puzzles/gap-100.slosh");
    start(&pty, "--puzzle 1", "puzzle 1");
    pty_type(&pty, "c/my best\r");
    pty_wait_until(&pty, pty_shows(&pty, "this is your best solution"));
    quit(&pty);
}

static void a_folder_that_cannot_be_written_loses_no_solution(void **state)
{
    (void)state;
    PtySession pty;
    command_assert_succeeds(&output, "mkdir -p " STATE_FOLDER "; touch " STATE_FOLDER "/puzzles");
    start(&pty, "--puzzle 1", "puzzle 1");
    solve_the_gap(&pty);
    assert_true(pty_was_sent(&pty, "cannot keep your solution"));
    quit(&pty);
    command_assert_succeeds(&output, "grep unlocked " STATE_FOLDER "/puzzle-gap-*");
}

static void mistakes_on_the_command_line_get_one_line(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"--puzzle 0", "a puzzle's number must be"},
        {"--puzzle 99", "a puzzle's number must be"},
        {"--puzzle syphon", "did you mean 'siphon'"},
        {"fire --puzzle 1", "the puzzles are in sandbox, not in fire"},
        {"sandbox mill --puzzle 1", "takes no SCENE"},
        {"--puzzle 1 --resume", "takes no --resume"},
        {"--puzzle 1 --set gravity=3", "takes no --set"},
        {"mine.slosh --grid 60x40", "takes no --grid"},
        {"--puzzle plain.slosh", "plain.slosh is not a puzzle"},
        {"--puzzle missing.slosh", "missing.slosh"},
        {"--puzzle mine.slosh --script knob", "knob:1: a puzzle's parameters cannot be changed"},
    };
    command_assert_succeeds(&output, "slosh --puzzle 1 --print scene --seconds 0 >mine.slosh; "
                                     "slosh sandbox none --print scene --seconds 0 >plain.slosh; "
                                     "echo 0 set wind 1 >knob");
    for (int i = 0; i < COUNT(cases); i++) {
        assert_int_equal(command_run(&output, "slosh %s --print frame", cases[i][0]), 2);
        assert_contains(output.err, cases[i][1]);
        assert_string_equal(strchr(output.err, '\n'), "\n");
    }
}

int main(void)
{
#define TEST(name) cmocka_unit_test_setup(name, reset_folder)
    const struct CMUnitTest tests[] = {
        TEST(a_solution_is_kept_and_the_next_puzzle_is_offered),
        TEST(unfinished_work_survives_a_crash_in_one_file),
        TEST(work_that_was_saved_to_a_file_is_still_the_latest),
        TEST(a_damaged_file_gives_the_bare_puzzle_and_is_left_alone),
        TEST(a_folder_that_cannot_be_written_loses_no_solution),
        TEST(mistakes_on_the_command_line_get_one_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
