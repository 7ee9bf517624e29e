/* Tests the real program with scenes and scripts that arrive through a pipe while it runs. */
#include "manual.h"
#include "pty_session.h"
#include "slosh/base/table.h"

#include <limits.h>
#include <unistd.h>

static CommandOutput printed;

static void quit(PtySession *session)
{
    pty_type(session, "q");
    assert_int_equal(pty_wait_for_job(session), 0);
    pty_assert_restored(session);
    pty_close(session);
}

static void write_fifo(const char *text)
{
    assert_int_equal(command_run(&printed, "printf '%s' >fifo", text), 0);
}

static void start_on_fifo(PtySession *session, const char *command)
{
    assert_int_equal(command_run(&printed, "rm -f fifo; mkfifo fifo"), 0);
    pty_start(session, "%s", command);
}

static void piped_lines_are_shown_and_then_burn(void **state)
{
    (void)state;
    static const char *const commands[] = {"exec slosh fire - --speed 2 <>fifo",
                                           "exec slosh blaze - --speed 2 <>fifo"};
    for (int i = 0; i < COUNT(commands); i++) {
        PtySession session = {.size = {60, 16}};
        start_on_fifo(&session, commands[i]);
        pty_wait_until(&session, pty_shows(&session, "waiting for text"));
        pty_wait_until(&session, pty_count_drawn_cells(&session) > 0);
        pty_type(&session, "p");
        write_fifo("\\033]0;title\\007compiling\\n");
        pty_type(&session, "p");
        pty_wait_until(&session, pty_shows(&session, "compiling"));
        pty_resize(&session, 50, 20);
        pty_wait_until(&session, !pty_shows(&session, "comp"));
        write_fifo("linking\\n");
        pty_wait_until(&session, pty_shows(&session, "linking"));
        assert_false(pty_was_sent(&session, "title"));
        quit(&session);
    }
}

static void other_modes_take_each_screenful_from_each_writer(void **state)
{
    (void)state;
    PtySession session = {0};
    start_on_fifo(&session, "exec slosh flow ./fifo --no-auto");
    pty_wait_until(&session, pty_shows(&session, "waiting for text"));
    write_fifo("load   high\\n");
    pty_wait_until(&session, pty_shows(&session, "high"));
    write_fifo("load   low\\n");
    pty_wait_until(&session, pty_shows(&session, "low") && !pty_shows(&session, "high"));
    write_fifo("load   none\\n");
    pty_wait_until(&session, pty_shows(&session, "none"));
    pty_type(&session, "ru1-");
    pty_wait_until(&session, pty_status_starts_with(&session, "fire fifo"));
    quit(&session);
}

static void a_late_aerofoil_opens_in_the_tunnel_and_a_broken_one_is_refused(void **state)
{
    (void)state;
    PtySession valid = {0}, broken = {0};
    start_on_fifo(&valid, "exec slosh ./fifo");
    pty_wait_until(&valid, pty_shows(&valid, "waiting for text"));
    write_fifo("1 0\\n.4 .08\\n0 0\\n.4 -.04\\n1 0\\n");
    pty_wait_until(&valid, pty_status_starts_with(&valid, "tunnel"));
    quit(&valid);
    start_on_fifo(&broken, "exec slosh tunnel ./fifo");
    pty_wait_until(&broken, pty_shows(&broken, "waiting for text"));
    write_fifo("1 0\\n.4 .08\\n0 0\\n.4 -.O4\\n.7 -.02\\n1 0\\n");
    assert_int_equal(pty_wait_for_job(&broken), 2);
    pty_wait_until(&broken, pty_was_sent(&broken, "fifo: line 4: "));
    pty_close(&broken);
}

static void a_late_saved_scene_opens_in_its_mode(void **state)
{
    (void)state;
    PtySession session = {0};
    start_on_fifo(&session, "exec slosh ./fifo");
    pty_wait_until(&session, pty_shows(&session, "waiting for text"));
    write_fifo("slosh scene 1\\nmode liquid\\nscene cup\\nend\\n");
    pty_wait_until(&session, pty_status_starts_with(&session, "liquid fifo"));
    pty_type(&session, "-");
    pty_wait_until(&session,
                   pty_status_starts_with(&session, "liquid slosh")); /* the one before cup */
    quit(&session);
}

static void options_override_a_late_saved_scene(void **state)
{
    (void)state;
    PtySession session = {0};
    start_on_fifo(&session, "rm -f *.slosh; exec slosh tunnel ./fifo --set re=45 --view pressure "
                            "--seed 7");
    pty_wait_until(&session, pty_shows(&session, "waiting for text"));
    write_fifo("slosh scene 1\\nmode tunnel\\nscene cylinder\\nview speed\\nseed 3\\n"
               "palette #000,#f40\\nset re 150\\nset spin 1\\nend\\n");
    pty_wait_until(&session, pty_status_starts_with(&session, "tunnel fifo") &&
                                 !pty_shows(&session, "waiting"));
    pty_wait_until(&session, pty_shows(&session, "mouse [move]"));
    pty_type(&session, "s\r");
    pty_wait_until(&session, pty_shows(&session, "saved as tunnel-1.slosh"));
    quit(&session);
    static const char *const lines[] = {"set re 45", "set spin 1", "view pressure", "seed 7",
                                        "palette #000,#f40"};
    for (int i = 0; i < COUNT(lines); i++)
        assert_int_equal(command_run(&printed, "grep -x '%s' *.slosh", lines[i]), 0);
}

static void an_endless_pipe_is_refused(void **state)
{
    (void)state;
    static const char *const commands[] = {"yes | slosh fire -", "(sleep 0.5; yes) | slosh ink -",
                                           "yes now up | slosh --script -"};
    for (int i = 0; i < COUNT(commands); i++) {
        PtySession session = {0};
        pty_start(&session, "%s", commands[i]);
        assert_int_equal(pty_wait_for_job(&session), 2);
        pty_wait_until(&session, pty_was_sent(&session, "endless"));
        pty_assert_restored(&session);
        pty_close(&session);
    }
}

static void a_script_is_played_as_it_comes(void **state)
{
    (void)state;
    PtySession session = {0};
    start_on_fifo(&session, "exec slosh fire none --script fifo");
    pty_wait_until(&session, pty_status_starts_with(&session, "fire none"));
    write_fifo("1e6 key q\\nnow set colling 1\\n");
    pty_wait_until(&session, pty_shows(&session, "did you mean 'cooling'"));
    pty_wait_until(&session, pty_count_drawn_cells(&session) == 0); /* once the notice has gone */
    write_fifo("now down 0.5 0.5\\r\\nnow up");
    pty_wait_until(&session, pty_count_drawn_cells(&session) > 0);
    write_fifo("now key q\\n");
    assert_int_equal(pty_wait_for_job(&session), 0);
    pty_close(&session);
}

static void a_screensaver_reports_a_script_error_only_on_exit(void **state)
{
    (void)state;
    PtySession session = {0};
    start_on_fifo(&session, "exec slosh fire none --screensaver --script fifo");
    pty_wait_until(&session, pty_was_sent(&session, "\x1b[?1049h"));
    write_fifo("now set colling 1\\nnow down 0.5 0.5\\n");
    pty_wait_until(&session, pty_count_drawn_cells(&session) > 0);
    assert_false(pty_was_sent(&session, "colling"));
    pty_type(&session, "x");
    assert_int_equal(pty_wait_for_job(&session), 0);
    pty_wait_until(&session, pty_was_sent(&session, "fifo:1: "));
    pty_close(&session);
}

static void the_manuals_recipe_for_the_load_ends_with_the_program(void **state)
{
    (void)state;
    command_write_file("recipe", manual_example("/proc/loadavg"));
    PtySession session = {0};
    pty_start(&session, "sh recipe");
    pty_wait_until(&session, pty_status_starts_with(&session, "fire"));
    quit(&session);
}

static void text_without_a_dash_gets_a_notice(void **state)
{
    (void)state;
    PtySession session = {0};
    pty_start(&session, "echo hello | slosh ink");
    pty_wait_until(&session, pty_shows(&session, "'slosh ink -'"));
    quit(&session);
    assert_int_equal(command_run(&printed, "true | slosh --print probes --seconds 0"), 0);
    assert_string_equal(printed.err, "");
}

static void a_script_chooses_tools_and_sets_parameters(void **state)
{
    (void)state;
    command_write_file("s", "0 set wind=-1\nnow key 6\n0.1 tool wall\nnow set drag 0,5\n"
                            "now down 0.2 0.2\n0.2 up\n");
    assert_int_equal(command_run(&printed, "slosh --script s --seconds 0.3 --print scene"), 0);
    assert_contains(printed.out, "set drag 0.5\n");
    assert_contains(printed.out, "stroke wall");
    command_write_file("s", "0 key 6\n0.1 set cooling 1\n");
    assert_int_equal(command_run(&printed, "slosh --script s --seconds 0.3 --print probes"), 2);
    assert_contains(printed.err, "s:2: ink has no parameter 'cooling'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(piped_lines_are_shown_and_then_burn),
        cmocka_unit_test(other_modes_take_each_screenful_from_each_writer),
        cmocka_unit_test(a_late_aerofoil_opens_in_the_tunnel_and_a_broken_one_is_refused),
        cmocka_unit_test(a_late_saved_scene_opens_in_its_mode),
        cmocka_unit_test(options_override_a_late_saved_scene),
        cmocka_unit_test(an_endless_pipe_is_refused),
        cmocka_unit_test(a_script_is_played_as_it_comes),
        cmocka_unit_test(a_screensaver_reports_a_script_error_only_on_exit),
        cmocka_unit_test(the_manuals_recipe_for_the_load_ends_with_the_program),
        cmocka_unit_test(text_without_a_dash_gets_a_notice),
        cmocka_unit_test(a_script_chooses_tools_and_sets_parameters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
