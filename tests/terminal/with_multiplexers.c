/* Inside real tmux and GNU screen, each with a socket in the test's own folder. */
#include "session.h"

#include <stdio.h>

static void play_inside(const char *command)
{
    Session session = {0};
    session_start(&session, "%s", command);
    session_until(&session,
                  session_shows(&session, "fire hearth") && session_inked(&session) > 300);
    session_type(&session, "-");
    session_until(&session, session_shows(&session, "fire none") && session_inked(&session) == 0);
    session_until(&session, session.emulator.mouse);
    session_mouse(&session, 0, 60, 15, 'M');
    session_mouse(&session, 0, 60, 15, 'm');
    session_until(&session, emulator_cell(&session.emulator, 60, 15).pen.bg != INK_DEFAULT);
    session_type(&session, "4");
    session_until(&session, session_shows(&session, "cloth sheet"));
    session_type(&session, "q");
    assert_int_equal(session_wait(&session), 0);
    assert_false(session.emulator.mouse || session.emulator.cursor_hidden);
    session_close(&session);
}

static void in_tmux(void **state)
{
    (void)state;
    command_write_file("tmux.conf", "set -g status off\nset -g destroy-unattached on\n");
    play_inside("exec tmux -S socket -f tmux.conf new slosh --seconds 120");
}

static void in_screen(void **state)
{
    (void)state;
    command_write_file("screenrc", "startup_message off\nautodetach off\n");
    play_inside("mkdir -m 700 sockets; SCREENDIR=$HOME/sockets exec screen -c screenrc slosh "
                "--seconds 120");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(in_tmux), cmocka_unit_test(in_screen)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
