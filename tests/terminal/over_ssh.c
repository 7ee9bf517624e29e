/* Tests the program through real OpenSSH. sshd runs as the client's ProxyCommand, so no port is
 * opened. This test program, run as `over_ssh BYTES_A_SECOND`, throttles sshd's output. */
#include "pty_session.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { BYTES_PER_SECOND = 256000 / 8 };

static char own_path[PATH_MAX];

static int throttle(double rate)
{
    char bytes[512];
    for (ssize_t size; (size = read(STDIN_FILENO, bytes, sizeof bytes)) > 0;) {
        nanosleep(&(struct timespec){0, (long)(1e9 * (double)size / rate)}, NULL);
        if (write(STDOUT_FILENO, bytes, (size_t)size) != size)
            return 1;
    }
    return 0;
}

static int make_keys(void **state)
{
    (void)state;
    static CommandOutput printed;
    const int status = command_run(
        &printed,
        "set -e; command -v sshd || { echo 'install openssh-server' >&2; exit 1; }\n"
        "[ $(id -u) != 0 ] || mkdir -p /run/sshd\n"
        "for key in host user; do ssh-keygen -q -t ed25519 -N '' -f $key; done\n"
        "echo \"far $(cat host.pub)\" >known\n"
        "printf '%%s\\n' \"HostKey $HOME/host\" \"AuthorizedKeysFile $HOME/user.pub\" "
        "  'StrictModes no' 'UsePAM no' 'LogLevel ERROR' 'PermitUserRC no' 'AcceptEnv LANG' "
        ">server\n"
        "printf '%%s\\n' 'IdentityFile user' 'IdentitiesOnly yes' 'UserKnownHostsFile known' "
        "  'BatchMode yes' 'SendEnv LANG' 'LogLevel ERROR' "
        "  \"ProxyCommand sh -c '$(command -v sshd) -i -e -f $HOME/server | %s %d'\" >client\n",
        own_path, BYTES_PER_SECOND);
    print_message("%s", printed.err);
    return status;
}

static void log_in(PtySession *session)
{
    session->size = (Size){120, 40};
    pty_start(session, "LANG=en_XX.UTF-8 exec ssh -F client -t far "
                       "HOME=$HOME exec $(command -v slosh) --no-config");
    pty_wait_until(session, pty_status_starts_with(session, "fire") &&
                                pty_count_drawn_cells(session) > 1000);
}

/* The delay is counted in bytes, not seconds. A program that ignores the link queues a megabyte. */
static void few_bytes_are_queued_between_a_key_and_its_response(void **state)
{
    (void)state;
    PtySession session = {0};
    log_in(&session);
    pty_run_for(&session, 4);
    assert_true(pty_was_sent(&session, "\u2584"));
    const size_t before = session.output.size;
    pty_type(&session, "2");
    pty_wait_until(&session, pty_status_starts_with(&session, "water"));
    assert_between(session.output.size - before, 1, BYTES_PER_SECOND);

    /* Keys can overtake a new size in ssh, so wait until the blank screen has been redrawn. */
    pty_resize(&session, 90, 30);
    pty_wait_until(&session, pty_status_starts_with(&session, "water"));
    pty_type(&session, "1-");
    pty_wait_until(&session, pty_status_starts_with(&session, "fire none") &&
                                 pty_count_drawn_cells(&session) == 0);
    pty_send_mouse(&session, 0, 70, 20, 'M');
    pty_wait_until(&session, emulator_cell(&session.emulator, 70, 20).pen.bg != SGR_DEFAULT);
    pty_type(&session, "q");
    assert_int_equal(pty_wait_for_job(&session), 0);
    pty_assert_restored(&session);
    pty_close(&session);
}

static void control_c_restores_the_terminal(void **state)
{
    (void)state;
    PtySession session = {0};
    log_in(&session);
    pty_type(&session, "\003");
    assert_int_not_equal(pty_wait_for_job(&session), 0);
    pty_assert_restored(&session);
    pty_close(&session);
}

static void without_a_terminal_it_says_how_to_get_one(void **state)
{
    (void)state;
    static CommandOutput printed;
    assert_int_equal(command_run(&printed, "ssh -F client far $(command -v slosh) --no-config"), 1);
    assert_contains(printed.err, "ssh -t");
}

int main(int argc, char **argv)
{
    if (argc == 2)
        return throttle(strtod(argv[1], NULL));
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(few_bytes_are_queued_between_a_key_and_its_response),
        cmocka_unit_test(control_c_restores_the_terminal),
        cmocka_unit_test(without_a_terminal_it_says_how_to_get_one),
    };
    return !realpath(argv[0], own_path) || cmocka_run_group_tests(tests, make_keys, NULL);
}
