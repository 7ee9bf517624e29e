/* Follows the manual's recipes for a kiosk and for a class, as root, with Debian's own sshd_config.
 * This program first moves into mount, network and process namespaces of its own. It then covers
 * /etc with a copy, and other folders with empty ones, so its accounts exist nowhere else. */
#include "manual.h"
#include "pty_session.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define SSH "ssh -F client "

static CommandOutput printed;

static int set_up_server(void **state)
{
    (void)state;
    command_write_file("play", manual_example("slosh-play <<"));
    command_write_file("watch", manual_example("slosh-watch <<"));
    command_write_file("match", manual_example("Match User"));
    command_write_file("lesson", manual_example("server-access"));
    const int status = command_run(
        &printed,
        "set -e; program=$(command -v slosh)\n"
        "cp -a /etc etc; mount --bind etc /etc\n"
        "cp $program program\n"
        "for folder in /run /srv /var/log /usr/local/bin; do mount -t tmpfs -o mode=755 none "
        "$folder; done\n"
        "install program /usr/local/bin/slosh; mkdir /run/sshd\n"
        "sed -i '/^\\(play\\|watch\\|teacher\\):/d' /etc/passwd /etc/shadow /etc/group "
        "/etc/gshadow\n"
        "useradd --home-dir /srv teacher; sh -e play; sh -e watch\n"
        "rm -f /etc/ssh/ssh_host_* /etc/ssh/sshd_config.d/*\n"
        "ssh-keygen -q -t ed25519 -N '' -f /etc/ssh/ssh_host_ed25519_key\n"
        "cat /usr/share/openssh/sshd_config match >/etc/ssh/sshd_config\n"
        "echo \"host $(cat /etc/ssh/ssh_host_ed25519_key.pub)\" >known\n"
        "printf '%%s\\n' 'HostName 127.0.0.1' 'HostKeyAlias host' 'UserKnownHostsFile known' "
        "  'BatchMode yes' 'SendEnv LANG' >client\n"
        "ip link set lo up; $(command -v sshd) -o HostKey=/etc/ssh/ssh_host_ed25519_key\n"
        "until [ -s /run/sshd.pid ]; do sleep 0.05; done");
    print_message("%s", printed.err);
    return status;
}

/* The copy of /etc is removed with the test's folder, so it must not be in use then. */
static int uncover_etc(void **state)
{
    (void)state;
    return command_run(&printed, "umount -l /etc");
}

static bool slosh_is_running(void)
{
    return command_run(&printed, "grep -qx slosh /proc/[0-9]*/comm") == 0;
}

static void a_visitor_plays_without_a_password_and_gets_the_design(void **state)
{
    (void)state;
    PtySession session = {0};
    pty_start(&session, "exec " SSH "-o 'SetEnv NO_COLOR=1 LC_TERMINAL=iTerm2' play@host");
    pty_wait_until(&session,
                   pty_status_starts_with(&session, "fire") && pty_was_sent(&session, "\u2584"));
    command_assert_succeeds(
        &printed, "cat $(dirname $(grep -lx slosh /proc/[0-9]*/comm))/environ | tr '\\0' ' '");
    assert_true(strstr(printed.out, "USER=play") && !strstr(printed.out, "iTerm2"));
    pty_type(&session, "0c");
    pty_wait_until(&session, pty_status_starts_with(&session, "sandbox none"));
    pty_send_mouse(&session, 0, 20, 10, 'M');
    pty_send_mouse(&session, 32, 40, 10, 'M');
    pty_send_mouse(&session, 0, 40, 10, 'm');
    pty_type(&session, "\032s");
    pty_wait_until(&session, pty_shows(&session, "no files"));
    pty_type(&session, "q");
    assert_int_equal(pty_wait_for_job(&session), 0);
    pty_wait_until(&session, pty_shows(&session, "part 2 wood"));
    pty_assert_restored(&session);
    pty_close(&session);
}

static void commands_files_and_forwarding_are_refused(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {SSH "$user@host id", "This account only"},
        {SSH "-tt $user@host sh >&2", "This account only"},
        {"scp -O -F client $user@host:/etc/passwd stolen", "This account only"},
        {"sftp -F client $user@host:/etc/passwd stolen", "Connection closed"},
        {SSH "-W 127.0.0.1:22 $user@host", "administratively prohibited"},
        {SSH "-N -o ExitOnForwardFailure=yes -R 2022:127.0.0.1:22 $user@host", "forwarding failed"},
        {SSH "-N -o ExitOnForwardFailure=yes -R /srv/socket:127.0.0.1:22 $user@host",
         "forwarding failed"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        for (int is_class = 0; is_class < 2; is_class++) {
            assert_int_not_equal(command_run(&printed, "user=%s; timeout 30 %s",
                                             is_class ? "watch" : "play", cases[i][0]),
                                 0);
            assert_contains(printed.err, cases[i][1]);
        }
    }
    assert_int_equal(command_run(&printed, SSH "-T play@host"), 1);
    assert_contains(printed.err, "ssh -t");
    /* A local user gets no shell through the account either. */
    assert_int_equal(command_run(&printed, "su play -c id"), 1);
    assert_string_equal(printed.out, "");
    assert_int_equal(command_run(&printed, SSH "teacher@host id"), 255);
}

static void a_visitor_who_stops_reading_is_logged_out(void **state)
{
    (void)state;
    PtySession session = {0};
    pty_start(&session, "exec " SSH "play@host");
    pty_wait_until(&session, pty_status_starts_with(&session, "fire"));
    assert_true(slosh_is_running());
    session.is_stalled = true;
    pty_run_for(&session, 3);
    assert_true(slosh_is_running());
    for (const double since = clock_now(); slosh_is_running(); pty_run_for(&session, 0.5))
        pty_pump(&session, since, "slosh to quit");
    pty_close(&session);
}

static void pump_until_shown(PtySession sessions[3], int index, const char *text)
{
    for (const double since = clock_now(); !pty_shows(&sessions[index], text);)
        for (int i = 0; i < 3; i++)
            if (sessions[i].job && !sessions[i].has_status)
                pty_pump(&sessions[i], since, text);
}

static void a_class_sees_the_teachers_screen_and_cannot_touch_it(void **state)
{
    (void)state;
    enum { TEACHER, STUDENT, SMALL_STUDENT };
    PtySession sessions[3] = {[SMALL_STUDENT] = {.size = {60, 20}}};
    command_assert_succeeds(&printed, "install lesson /srv/lesson");
    pty_start(&sessions[TEACHER],
              "cd /; exec su teacher -c 'PATH=/usr/local/bin:/usr/bin:/bin sh /srv/lesson' -P");
    pump_until_shown(sessions, TEACHER, "fire hearth");
    command_assert_succeeds(
        &printed,
        "timeout 30 sh -c 'until stat -c %A /srv/class/tmux | grep -q rw.$; do sleep 0.05; done'");
    for (int i = STUDENT; i <= SMALL_STUDENT; i++)
        pty_start(&sessions[i], "exec " SSH "watch@host");
    pump_until_shown(sessions, STUDENT, "fire hearth");
    pty_wait_until(&sessions[SMALL_STUDENT], pty_count_drawn_cells(&sessions[SMALL_STUDENT]) > 100);

    /* These are keys of slosh, and tmux's keys for a new window and for its prompt. */
    for (const char *key = "4q\002c\002:kill-server\r\002d"; *key; key++) {
        pty_type(&sessions[SMALL_STUDENT], (char[]){*key, '\0'});
        pty_run_for(&sessions[SMALL_STUDENT], 0.05); /* or tmux takes the keys for pasted text */
    }
    pump_until_shown(sessions, SMALL_STUDENT, "detached");
    pty_type(&sessions[TEACHER], "+");
    pump_until_shown(sessions, STUDENT, "fire ring");
    assert_true(pty_status_starts_with(&sessions[STUDENT], "fire ring"));
    pty_type(&sessions[TEACHER], "q");
    pump_until_shown(sessions, STUDENT, "exited");
    for (int i = 0; i < 3; i++) {
        assert_int_equal(pty_wait_for_job(&sessions[i]), 0);
        pty_close(&sessions[i]);
    }
}

int main(int argc, char **argv)
{
    /* The shell stays as the first process, to reap the others. They all end when it does. */
    if (argc == 1) {
        execlp("unshare", "unshare", "--mount", "--net", "--pid", "--mount-proc", "--kill-child",
               "sh", "-c", "\"$0\" isolated; exit", argv[0], (char *)NULL);
        perror("unshare");
        return 1;
    }
    if (strcmp(argv[1], "isolated") != 0 || getppid() != 1)
        return 2;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_visitor_plays_without_a_password_and_gets_the_design),
        cmocka_unit_test(commands_files_and_forwarding_are_refused),
        cmocka_unit_test(a_visitor_who_stops_reading_is_logged_out),
        cmocka_unit_test(a_class_sees_the_teachers_screen_and_cannot_touch_it),
    };
    return cmocka_run_group_tests(tests, set_up_server, uncover_etc);
}
