/* Opens and closes the user's terminal, and waits on it. Input is split into tokens: keys and mouse
 * reports become events, and replies go to the pacer or to capability detection. Frames are sent by
 * terminal_output.c.
 *
 * DA1 and DA2 are the primary and secondary device attributes, and QUERY_STATUS asks for a device
 * status report. A terminal's replies to these queries identify it, and time the link. The macros
 * ending in _ON and _OFF are escape sequences: PASTE is bracketed paste, and HOVER is reports of
 * mouse motion with no button down. SYNC_END ends synchronised output. A Screen is the curses
 * layer, and a multiplexer is a program such as tmux. */
#include "signals.h"
#include "slosh/base/clock.h"
#include "terminal_state.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

/* Link rates, in bytes a second for each cell. Below MIN_FULL_DETAIL_RATE, views are asked to draw
 * fewer lines and effects. Below MIN_TRUECOLOR_RATE, 256 colours give a more accurate picture than
 * 24-bit colour, because their sequences are shorter. */
static const double MIN_FULL_DETAIL_RATE = 8, MIN_TRUECOLOR_RATE = 16;
static const double SIZE_POLL_SECONDS = 0.25; /* used only without SIGWINCH */

/* Ctrl-Z stops the whole job, as the kernel would have. A SIGTSTP stops only this process. */
typedef enum { SUSPEND_PROCESS, SUSPEND_JOB } SuspendScope;

/* The bytes that restore the terminal are prepared in advance, so that the handler of a crash can
 * send them. */
static void build_exit_sequence(Terminal *terminal)
{
    Bytes *out = &terminal->out;
    out->size = 0;
    if (screen_is_ansi(terminal->screen)) {
        bytes_append_string(out, SYNC_END PASTE_OFF);
        bytes_append_string(out, terminal->options.report_mouse ? HOVER_OFF MOUSE_OFF : "");
    }
    screen_append_leave(out);
    (void)snprintf(terminal->tty.exit_sequence, sizeof terminal->tty.exit_sequence, "%.*s",
                   (int)out->size, out->data ? out->data : "");
}

static void read_size_and_redraw(Terminal *terminal)
{
    const Size max = terminal->options.is_kiosk ? (Size){KIOSK_MAX_COLS, KIOSK_MAX_ROWS}
                                                : (Size){CELLS_MAX_COLS, CELLS_MAX_ROWS};
    const Size window = terminal->window_size = tty_size(&terminal->tty, &terminal->cell_aspect);
    terminal->size = (Size){min_int(window.w, max.w), min_int(window.h, max.h)};
    screen_set_margin(terminal->screen, (Size){window.w > max.w, window.h > max.h});
    terminal->needs_full_redraw = terminal->needs_new_frame = true;
}

static void leave_full_screen(Terminal *terminal)
{
    Tty *tty = &terminal->tty;
    /* A DA1 query that was never written in full will get no reply. */
    if (tty->unsent_size > 0 && terminal->expected_reply == REPLY_DA1)
        tty->pending_da1_replies--;
    tty_restore(tty);
}

static void enter_full_screen(Terminal *terminal)
{
    /* Entering raw mode is retried if a harmless signal interrupted it. */
    while (!tty_enter_raw_mode(&terminal->tty)) {
        terminal->hung_up = errno != EINTR;
        if (terminal->hung_up || signals_terminating_signal())
            return;
    }
    Bytes *out = &terminal->out;
    const bool ansi = screen_is_ansi(terminal->screen);
    out->size = 0;
    screen_append_enter(out);
    if (ansi) {
        bytes_append_string(out, terminal->options.report_mouse ? MOUSE_ON PASTE_ON : PASTE_ON);
        bytes_append_string(out, terminal->options.always_report_hover ? HOVER_ON : "");
        terminal->hover_is_on = terminal->options.always_report_hover;
        capabilities_start_queries(&terminal->capabilities);
        terminal_append_queries(terminal);
        /* The pacer takes its first round-trip time from the replies to these. */
        bytes_append_string(out, QUERY_STATUS QUERY_DA1);
    }
    /* On exit we wait this long for outstanding replies, so that they do not reach the shell. */
    terminal->tty.reply_timeout = ansi ? EXIT_REPLY_TIMEOUT : 0;
    terminal->tokenizer = (Tokenizer){0};
    link_start(&terminal->link, clock_now());
    terminal_send(terminal, out->data, out->size, ansi ? REPLY_DA1 : REPLY_NONE);
    read_size_and_redraw(terminal);
}

static bool open_components(Terminal *terminal, Error *error)
{
    if (!tty_open(&terminal->tty, error) || !signals_install(&terminal->tty, error))
        return false;
    const char *term = detect_term();
    terminal->input = input_open(*term ? term : "xterm");
    if (!terminal->input)
        return error_out_of_memory(error);
    /* SCREEN_DERIVED_TERMINFO makes curses use a terminfo entry that we generate. */
    terminal->screen = screen_open(term, capabilities_max_depth(&terminal->capabilities),
                                   SCREEN_DERIVED_TERMINFO, error);
    if (!terminal->screen)
        return false;
    /* Only the controlling terminal sends SIGWINCH, so any other has its size polled. */
    terminal->next_size_poll_time = tty_is_controlling(&terminal->tty) ? INFINITY : 0;
    build_exit_sequence(terminal);
    read_size_and_redraw(terminal);
    enter_full_screen(terminal);
    return true;
}

Terminal *terminal_open(const TerminalOptions *options, Error *error)
{
    Terminal *terminal = calloc(1, sizeof *terminal);
    if (!terminal) {
        error_out_of_memory(error);
        return NULL;
    }
    terminal->options = *options;
    terminal->stalled_since = INFINITY;
    capabilities_init(&terminal->capabilities, &terminal->options);
    link_open(&terminal->link, options->max_fps, options->bandwidth, clock_now());
    if (open_components(terminal, error))
        return terminal;
    terminal_close(terminal);
    return NULL;
}

/* Returns the signal that the process should now raise, or 0. */
int terminal_close(Terminal *terminal)
{
    leave_full_screen(terminal);
    link_close(&terminal->link);
    capabilities_free(&terminal->capabilities);
    const int signal_number = signals_terminating_signal() ? signals_terminating_signal()
                              : terminal->hung_up          ? SIGHUP
                                                           : 0;
    screen_close(terminal->screen);
    signals_uninstall();
    tty_close(&terminal->tty);
    input_close(terminal->input);
    arena_free(&terminal->arena);
    bytes_free(&terminal->out);
    free(terminal);
    return signal_number;
}

Size terminal_size(const Terminal *terminal)
{
    return terminal->size;
}

float terminal_cell_aspect(const Terminal *terminal)
{
    return terminal->cell_aspect;
}

double terminal_stalled_since(const Terminal *terminal)
{
    return terminal->stalled_since;
}

bool terminal_is_visible(const Terminal *terminal)
{
    return !multiplexer_has_no_viewers(&terminal->link.multiplexer);
}

void terminal_request_redraw(Terminal *terminal)
{
    read_size_and_redraw(terminal);
}

static void suspend(Terminal *terminal, SuspendScope scope)
{
    leave_full_screen(terminal);
    signals_suspend(scope == SUSPEND_JOB);
    if (!signals_terminating_signal())
        enter_full_screen(terminal);
    terminal->has_resumed = true;
}

/* The window may be larger than the picture. A drag may leave the picture, but not begin outside.
 */
static bool misses_picture(const Terminal *terminal, const Event *event)
{
    const Size size = terminal->size, window = terminal->window_size;
    return (event->kind == EVENT_PRESS || event->kind == EVENT_HOVER) &&
           ((event->col >= size.w && window.w > size.w) ||
            (event->row >= size.h && window.h > size.h));
}

static void handle_key(Terminal *terminal, const Token *token)
{
    Event event;
    const bool is_kiosk = terminal->options.is_kiosk;
    if (!input_decode(terminal->input, token, &event) || misses_picture(terminal, &event))
        return;
    if (event.key == KEY_CONTROL('c') || event.key == KEY_CONTROL('\\'))
        (void)raise(event.key == KEY_CONTROL('c') || is_kiosk ? SIGINT : SIGQUIT);
    else if (event.key == KEY_CONTROL('z'))
        /* Ctrl-Z is ignored if we took the foreground from a script, as nobody would resume us. */
        terminal->suspend_requested = !terminal->tty.previous_foreground_group && !is_kiosk;
    else if (terminal->event_count < MAX_QUEUED_EVENTS)
        terminal->events[terminal->event_count++] = event;
}

/* The terminal's replies override the environment, which may have been inherited from another
 * terminal, or cleared by sudo. A multiplexer whose clients we cannot list, such as Zellij, is the
 * exception: its replies may look like an ordinary emulator's, so the environment is believed. */
static void update_multiplexer_kind(Terminal *terminal, double now)
{
    const Capabilities *capabilities = &terminal->capabilities;
    if (capabilities_has_trait(capabilities, IS_TMUX))
        link_set_multiplexer(&terminal->link, MULTIPLEXER_TMUX, now);
    else if (capabilities_has_trait(capabilities, IS_GNU_SCREEN))
        link_set_multiplexer(&terminal->link, MULTIPLEXER_GNU_SCREEN, now);
    else if (capabilities->emulator &&
             multiplexer_kind_from_environment() != MULTIPLEXER_UNLISTABLE)
        link_set_multiplexer(&terminal->link, MULTIPLEXER_NONE, now);
}

static void handle_token(Terminal *terminal, const Token *token, double now)
{
    switch (token->kind) {
    case TOKEN_KEY_OR_MOUSE:
        handle_key(terminal, token);
        break;
    case TOKEN_DEVICE_STATUS:
        pacer_on_reply(&terminal->link.pacer, now, REPLY_STATUS);
        break;
    case TOKEN_DA1:
        pacer_on_reply(&terminal->link.pacer, now, REPLY_DA1);
        break;
    default:
        capabilities_on_reply(&terminal->capabilities, token, now);
        if (token->kind == TOKEN_DA2 && !terminal->options.is_kiosk)
            update_multiplexer_kind(terminal, now);
        break;
    }
}

static void read_input(Terminal *terminal, double now)
{
    char bytes[INPUT_READ_BYTES];
    const ssize_t size = tty_read(&terminal->tty, bytes, sizeof bytes);
    terminal->hung_up |= size < 0;
    for (ssize_t i = 0; i < size; i++) {
        Token tokens[2];
        const int count = tokenizer_feed(&terminal->tokenizer, (uint8_t)bytes[i], now, tokens);
        for (int j = 0; j < count; j++)
            handle_token(terminal, &tokens[j], now);
    }
}

static void handle_resize(Terminal *terminal, double now)
{
    read_size_and_redraw(terminal);
    multiplexer_invalidate_clients(&terminal->link.multiplexer, now);
}

static void poll_size(Terminal *terminal, double now)
{
    float cell_aspect;
    const Size size = tty_size(&terminal->tty, &cell_aspect);
    if (size.w != terminal->window_size.w || size.h != terminal->window_size.h)
        handle_resize(terminal, now);
    terminal->next_size_poll_time = now + SIZE_POLL_SECONDS;
}

static void update_link(Terminal *terminal, double now)
{
    Link *link = &terminal->link;
    /* link_update returns true when it has renewed the list of terminals attached to the
     * multiplexer. */
    if (link_update(link, now) && link->multiplexer.kind == MULTIPLEXER_TMUX)
        capabilities_set_tmux_clients(&terminal->capabilities, &link->multiplexer.clients);
    const int cells = terminal->size.w * terminal->size.h;
    terminal->too_slow_for_full_detail = pacer_is_slower_than(
        &link->pacer, now, MIN_FULL_DETAIL_RATE * cells, terminal->too_slow_for_full_detail);
    terminal->too_slow_for_truecolor = pacer_is_slower_than(
        &link->pacer, now, MIN_TRUECOLOR_RATE * cells, terminal->too_slow_for_truecolor);
}

/* Wide blocks take two columns, sextants are 2x3 block characters, and seams are gaps that a font
 * leaves between blocks. A terminal that enforces contrast recolours faint text. */
static bool same_capabilities(RenderOptions a, RenderOptions b)
{
    return a.depth == b.depth && a.charset == b.charset && a.has_wide_blocks == b.has_wide_blocks &&
           a.background == b.background && a.has_sextants == b.has_sextants &&
           a.has_block_seams == b.has_block_seams && a.enforces_contrast == b.enforces_contrast;
}

static void handle_signals(Terminal *terminal)
{
    const SignalFlags flags = signals_take_flags();
    if (signals_terminating_signal())
        return;
    if (flags.suspended)
        suspend(terminal, SUSPEND_PROCESS);
    else if (flags.continued) /* after SIGSTOP, the shell has reset the terminal's modes */
        enter_full_screen(terminal);
    else if (flags.resized)
        handle_resize(terminal, clock_now());
}

/* Waits for input, a signal or the link, until `deadline` on clock_now() at the latest.
 * TERMINAL_CHANGED means that a new frame is needed. */
TerminalStatus terminal_wait(Terminal *terminal, double deadline)
{
    enum { TTY, SIGNALS }; /* indices into `watched` */
    struct pollfd watched[] = {
        {.fd = terminal->tty.descriptor,
         .events = terminal->tty.unsent_size ? POLLIN | POLLOUT : POLLIN},
        {.fd = signals_descriptor(), .events = POLLIN},
        {.fd = multiplexer_descriptor(&terminal->link.multiplexer), .events = POLLIN},
    };
    const RenderOptions before = capabilities_render_options(&terminal->capabilities);
    deadline = fmin(
        deadline, fmin(link_deadline(&terminal->link, clock_now()), terminal->next_size_poll_time));
    const bool urgent =
        terminal->needs_new_frame || terminal->hung_up || signals_terminating_signal();
    deadline = urgent ? 0 : fmin(deadline, tokenizer_deadline(&terminal->tokenizer));
    const bool interrupted = poll(watched, COUNT(watched), clock_milliseconds_until(deadline)) < 0;
    const double now = clock_now();

    Token escape;
    terminal->event_count = terminal->next_event = 0;
    if (watched[TTY].revents & POLLIN)
        read_input(terminal, now);
    else if (tokenizer_expire_escape(&terminal->tokenizer, now, &escape))
        handle_key(terminal, &escape);
    if (terminal->event_count > 0)
        link_on_input(&terminal->link);
    if (watched[TTY].revents & POLLOUT)
        terminal->hung_up |= !tty_flush(&terminal->tty);
    terminal->hung_up |= (watched[TTY].revents & (POLLHUP | POLLERR | POLLNVAL)) != 0;
    terminal_update_exit_wait(terminal, now);
    const bool is_stalled = terminal->tty.unsent_size > 0 || link_is_stalled(&terminal->link, now);
    terminal->stalled_since = is_stalled ? fmin(terminal->stalled_since, now) : INFINITY;

    if (now >= terminal->next_size_poll_time)
        poll_size(terminal, now);
    if (interrupted || watched[SIGNALS].revents)
        handle_signals(terminal);
    if (terminal->suspend_requested)
        suspend(terminal, SUSPEND_JOB);
    terminal->suspend_requested = false;
    if (terminal->hung_up || signals_terminating_signal())
        return TERMINAL_ENDED;
    update_link(terminal, clock_now());
    /* Queued queries are sent only along with a frame. */
    const bool needs_frame =
        terminal->needs_new_frame || terminal->capabilities.unsent_queries.size > 0 ||
        !same_capabilities(before, capabilities_render_options(&terminal->capabilities));
    const bool has_resumed = terminal->has_resumed;
    terminal->needs_new_frame = terminal->has_resumed = false;
    return has_resumed ? TERMINAL_RESUMED : needs_frame ? TERMINAL_CHANGED : TERMINAL_UNCHANGED;
}

bool terminal_next_event(Terminal *terminal, Event *event)
{
    /* In a kiosk, a long queue of slow commands could outlast the visitor's connection. */
    if (terminal->next_event == terminal->event_count ||
        (terminal->options.is_kiosk && signals_terminating_signal()))
        return false;
    *event = terminal->events[terminal->next_event++];
    return true;
}
