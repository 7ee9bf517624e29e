/* Opens, configures and restores the terminal device. Keys are read from the device itself, so
 * standard input is free to supply a scene. */
#include "tty.h"

#include "slosh/base/clock.h"
#include "slosh/link/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* On exit: the longest waits for the tty to accept one write, and for all outstanding replies. */
static const double EXIT_WRITE_SECONDS = 0.5, MAX_EXIT_WAIT_SECONDS = 6;

/* A cell's width divided by its height. A reported value outside the range is not believed. */
static const float MIN_CELL_ASPECT = 0.38f, MAX_CELL_ASPECT = 0.62f, DEFAULT_CELL_ASPECT = 0.5f;

enum { DEFAULT_COLS = 80, DEFAULT_ROWS = 24 };
enum { MAX_SIZE_FROM_VARIABLE = 9999 }; /* cells; a larger COLUMNS or LINES is ignored */

enum { OPEN_FLAGS = O_RDWR | O_NONBLOCK | O_NOCTTY | O_CLOEXEC };

static bool is_controlling(int descriptor)
{
    return tcgetpgrp(descriptor) != -1;
}

static int size_from_variable(const char *variable, int fallback)
{
    const char *text = getenv(variable);
    const long value = text ? strtol(text, NULL, 10) : 0;
    return value > 0 && value <= MAX_SIZE_FROM_VARIABLE ? (int)value : fallback;
}

bool tty_open(Tty *tty, Error *error)
{
    *tty = (Tty){.descriptor = -1, .shared_file_flags = -1};
    tty->fallback_size = (Size){size_from_variable("COLUMNS", DEFAULT_COLS),
                                size_from_variable("LINES", DEFAULT_ROWS)};
    if (!isatty(STDOUT_FILENO))
        return error_failure(error, "the output is not a terminal; "
                                    "over SSH use 'ssh -t', or use --print frame");
    /* O_NONBLOCK on the inherited descriptor would also affect the shell, so we open our own. */
    const char *path = ttyname(STDOUT_FILENO);
    if (path)
        tty->descriptor = open(path, OPEN_FLAGS);
#ifndef __APPLE__
    /* After su, the device belongs to another user, but /dev/tty still opens. macOS cannot poll
     * /dev/tty. */
    if (tty->descriptor < 0 && is_controlling(STDOUT_FILENO))
        tty->descriptor = open("/dev/tty", OPEN_FLAGS);
#endif
    /* As a last resort we share the shell's open file, whose flags tty_restore must put back. */
    if (tty->descriptor < 0) {
        tty->descriptor = dup(STDOUT_FILENO);
        tty->shared_file_flags = fcntl(STDOUT_FILENO, F_GETFL);
    }
    return tty->descriptor >= 0 ||
           error_failure(error, "cannot open the terminal: %s", strerror(errno));
}

void tty_close(Tty *tty)
{
    if (tty->descriptor >= 0)
        close(tty->descriptor);
    tty->descriptor = -1;
}

bool tty_is_controlling(const Tty *tty)
{
    return is_controlling(tty->descriptor);
}

/* SIGTTOU is blocked, because it would stop a background process that calls tcsetpgrp. */
static void set_foreground(const Tty *tty, pid_t group)
{
    sigset_t sigttou, before;
    sigemptyset(&sigttou);
    sigaddset(&sigttou, SIGTTOU);
    sigprocmask(SIG_BLOCK, &sigttou, &before);
    tcsetpgrp(tty->descriptor, group);
    sigprocmask(SIG_SETMASK, &before, NULL);
}

/* Whether no shell will ever bring our process group to the foreground. This happens when a script
 * runs us through timeout(1), which makes a group of its own: the script keeps the foreground, has
 * no job control, and is only waiting for us. `foreground` is the group that has the terminal
 * now. */
static bool is_stuck_in_background(pid_t foreground)
{
    Process leader, parent;
    return process_read(getpgrp(), &leader) && process_read(leader.parent_pid, &parent) &&
           parent.group_id == foreground && !parent.has_job_control;
}

static void claim_foreground(Tty *tty)
{
    const pid_t foreground = tcgetpgrp(tty->descriptor);
    if (foreground == -1 || foreground == getpgrp())
        return;
    if (is_stuck_in_background(foreground)) {
        tty->previous_foreground_group = foreground;
        set_foreground(tty, getpgrp());
    } else if (getpgrp() != getpid()) {
        /* We are in the background, so the tcdrain in tty_enter_raw_mode will stop us with SIGTTOU.
         * The shell reports that only if we lead the job, so otherwise we tell the user
         * ourselves. */
        (void)fputs("slosh: waiting in the background; use fg, or timeout --foreground\n", stderr);
    }
}

bool tty_enter_raw_mode(Tty *tty)
{
    claim_foreground(tty);
    /* tcdrain stops us until we are in the foreground. Until then the modes are those of the
     * shell's line editor, and must not be saved. */
    if (tcdrain(tty->descriptor) != 0 ||
        (!tty->is_raw && tcgetattr(tty->descriptor, &tty->saved_modes) != 0))
        return false;
    struct termios raw = tty->saved_modes;
    raw.c_iflag &= ~(tcflag_t)(ICRNL | INLCR | IGNCR | IXON | ISTRIP);
    raw.c_oflag &= ~(tcflag_t)OPOST;
    raw.c_lflag &= ~(tcflag_t)(ECHO | ECHONL | ICANON | IEXTEN | ISIG);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    /* The kernel still turns Ctrl-C into a signal, so that it works whatever we are doing. Ctrl-Z
     * and Ctrl-\ arrive as bytes, so that pasted text cannot trigger them. */
    if (is_controlling(tty->descriptor))
        raw.c_lflag |= ISIG | NOFLSH;
#ifdef VDSUSP /* BSD's Ctrl-Y */
    raw.c_cc[VDSUSP] = _POSIX_VDISABLE;
#endif
    raw.c_cc[VSUSP] = raw.c_cc[VQUIT] = _POSIX_VDISABLE;
    tty->is_raw = true;
    tty->unsent_size = 0;
    if (tty->shared_file_flags >= 0)
        fcntl(tty->descriptor, F_SETFL, tty->shared_file_flags | O_NONBLOCK);
    return tcsetattr(tty->descriptor, TCSANOW, &raw) == 0;
}

Size tty_size(const Tty *tty, float *cell_aspect)
{
    struct winsize window = {0};
    ioctl(tty->descriptor, TIOCGWINSZ, &window);
    const int cols = window.ws_col ? window.ws_col : tty->fallback_size.w;
    const int rows = window.ws_row ? window.ws_row : tty->fallback_size.h;
    /* Some SSH clients report 640x480 pixels, or the like, whatever their size. */
    const float aspect = ((float)window.ws_xpixel / cols) / ((float)window.ws_ypixel / rows);
    *cell_aspect =
        aspect >= MIN_CELL_ASPECT && aspect <= MAX_CELL_ASPECT ? aspect : DEFAULT_CELL_ASPECT;
    return (Size){cols, rows};
}

/* Writes as much of `unsent` as the tty takes without blocking. Returns false on an error. */
bool tty_flush(Tty *tty)
{
    while (tty->unsent_size > 0) {
        const ssize_t written = write(tty->descriptor, tty->unsent, tty->unsent_size);
        if (written <= 0)
            return written == 0 || errno == EAGAIN || errno == EINTR;
        tty->unsent += written;
        tty->unsent_size -= (size_t)written;
    }
    return true;
}

/* The bytes are not copied, so they must stay valid until tty_flush has written them all. */
bool tty_send(Tty *tty, const char *bytes, size_t size)
{
    tty->unsent = bytes;
    tty->unsent_size = size;
    return tty_flush(tty);
}

/* Returns the number of bytes read, 0 if none is waiting, or -1 after a hang-up or an error. */
ssize_t tty_read(const Tty *tty, char *bytes, size_t size)
{
    const ssize_t count = read(tty->descriptor, bytes, size);
    if (count < 0 && (errno == EAGAIN || errno == EINTR))
        return 0;
    return count > 0 ? count : -1;
}

static bool wait_for(const Tty *tty, short events, double deadline)
{
    struct pollfd watched = {.fd = tty->descriptor, .events = events};
    while (clock_now() < deadline)
        if (poll(&watched, 1, clock_milliseconds_until(deadline)) > 0)
            return !(watched.revents & (POLLHUP | POLLERR | POLLNVAL));
    return false;
}

static bool send_and_wait(Tty *tty, const char *text)
{
    const double deadline = clock_now() + EXIT_WRITE_SECONDS;
    bool ok = tty_send(tty, text, strlen(text));
    while (ok && tty->unsent_size > 0)
        ok = wait_for(tty, POLLOUT, deadline) && tty_flush(tty);
    return ok;
}

/* Reads until every pending DA1 (primary device attributes) reply, CSI ? ... c, has come, so that
 * none ends up at the shell's prompt. It reads a byte at a time, so that what is typed after the
 * last reply is left for the shell. */
static void discard_replies(Tty *tty)
{
    const double final_deadline = clock_now() + MAX_EXIT_WAIT_SECONDS;
    double deadline = clock_now() + tty->reply_timeout;
    char byte, previous = 0;
    bool in_da1_reply = false;
    while (tty->pending_da1_replies > 0 && wait_for(tty, POLLIN, fmin(deadline, final_deadline))) {
        if (tty_read(tty, &byte, 1) != 1)
            break;
        tty->pending_da1_replies -= in_da1_reply && byte == 'c';
        /* CSI 0 n answers the status query (CSI 5 n) at the end of an earlier frame. It shows that
         * a slow link is still working through its queue, so the wait starts again. */
        if (previous == '0' && byte == 'n')
            deadline = clock_now() + tty->reply_timeout;
        const bool is_parameter_byte = byte >= '0' && byte <= ';'; /* a digit, ':' or ';' */
        in_da1_reply = (previous == '[' && byte == '?') || (in_da1_reply && is_parameter_byte);
        previous = byte;
    }
}

void tty_restore(Tty *tty)
{
    if (!tty->is_raw)
        return;
    /* The exit sequence undoes our changes to the terminal's modes. The rest of an unsent frame can
     * be dropped, since the exit sequence's first ESC ends any escape sequence under way. */
    if (!send_and_wait(tty, tty->exit_sequence)) {
        /* The terminal is not reading. Drop what is queued, and queue the exit sequence instead. */
        tcflush(tty->descriptor, TCOFLUSH);
        tty_send(tty, tty->exit_sequence, strlen(tty->exit_sequence));
    } else if (tty->reply_timeout > 0 && send_and_wait(tty, QUERY_DA1)) {
        /* Replies keep their order, so once this last query is answered, every earlier one has been
         * too. */
        tty->pending_da1_replies++;
        discard_replies(tty);
    }
    if (tty->pending_da1_replies > 0)
        tcflush(tty->descriptor, TCIFLUSH);
    tty->pending_da1_replies = 0;
    tty->unsent_size = 0;
    tcsetattr(tty->descriptor, TCSANOW, &tty->saved_modes);
    if (tty->shared_file_flags >= 0)
        fcntl(tty->descriptor, F_SETFL, tty->shared_file_flags);
    if (tty->previous_foreground_group)
        set_foreground(tty, tty->previous_foreground_group);
    tty->previous_foreground_group = 0;
    tty->is_raw = false;
}
