/* Joins the parts: tty to tokens to events on the way in; budget to curses to tty on the way out;
 * and the pacer between them. */
#include "slosh/terminal.h"

#include "detect.h"
#include "input.h"
#include "pacer.h"
#include "screen.h"
#include "signals.h"
#include "slosh/budget.h"
#include "slosh/clock.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Button and drag reports in SGR form. Reports of every move would flood the uplink. */
#define MOUSE_ON "\033[?1000h\033[?1002h\033[?1006h"
#define MOUSE_OFF "\033[?1006l\033[?1002l\033[?1000l"
#define PASTE_ON "\033[?2004h"
#define PASTE_OFF "\033[?2004l"
#define FRAME_BEGIN "\033[?2026h"
#define FRAME_END "\033[?2026l"
#define ASK_BACKGROUND "\033]11;?\033\\"

enum { READ_SIZE = 1024, MOST_EVENTS = READ_SIZE + 2 };

/* In bit/s. */
static const double MULTIPLEXER_LIMIT = 2e6;
static const double REMOTE_FIRST = 400e3, REMOTE_SILENT = 1e6;
static const double LOCAL_FIRST = 50e6, LOCAL_SILENT = 20e6;

/* Frames and bytes over the last whole second or so. */
typedef struct {
    double since, fps, bits_per_second;
    int frames;
    size_t bytes;
} Meter;

struct Terminal {
    TerminalOptions options;
    Look look;
    Size size;
    float cell_shape;
    bool limit_is_default, hung_up, changed, suspending;
    bool stale; /* the next frame starts from a cleared screen */

    Tty tty;
    Tokens tokens;
    Input *input;
    Event events[MOST_EVENTS];
    int event_count, events_taken;

    Screen *screen;
    Arena arena; /* for the budget, which follows the size */
    Budget *budget;
    Bytes out;
    PacerOptions pacing;
    Pacer pacer;
    Meter meter;
};

static const char *term_name(void)
{
    const char *term = getenv("TERM");
    return term ? term : "";
}

static Look detect_look(const TerminalOptions *options)
{
    const Charset charset = detect_charset(getenv);
    const Depth depth =
        options->depth_is_set ? options->depth : detect_depth(getenv, screen_colors(term_name()));
    return (Look){.depth = depth, .charset = options->ascii ? CHARSET_ASCII : charset};
}

Look terminal_look_of_output(const TerminalOptions *options)
{
    Look look = detect_look(options);
    if (!options->depth_is_set && !isatty(STDOUT_FILENO))
        look.depth = DEPTH_MONO;
    return look;
}

static void choose_pacing(Terminal *terminal)
{
    const bool remote = detect_ssh(getenv);
    double limit = terminal->options.bandwidth;
    terminal->limit_is_default = limit == 0 && remote && detect_multiplexer(getenv);
    if (limit == 0)
        limit = terminal->limit_is_default ? MULTIPLEXER_LIMIT : INFINITY;
    terminal->pacing = (PacerOptions){.fps = terminal->options.fps,
                                      .limit = limit / 8,
                                      .first_rate = (remote ? REMOTE_FIRST : LOCAL_FIRST) / 8,
                                      .silent_rate = (remote ? REMOTE_SILENT : LOCAL_SILENT) / 8};
}

static void prepare_farewell(Terminal *terminal)
{
    Bytes *out = &terminal->out;
    out->size = 0;
    if (screen_is_ansi(terminal->screen)) {
        bytes_add_string(out, FRAME_END PASTE_OFF);
        bytes_add_string(out, terminal->options.mouse ? MOUSE_OFF : "");
    }
    screen_add_leave(out);
    (void)snprintf(terminal->tty.farewell, sizeof terminal->tty.farewell, "%.*s", (int)out->size,
                   out->at ? out->at : "");
}

static void measure(Terminal *terminal)
{
    terminal->size = tty_size(&terminal->tty, &terminal->cell_shape);
    terminal->stale = terminal->changed = true;
}

static void enter(Terminal *terminal)
{
    while (!tty_take(&terminal->tty)) {
        terminal->hung_up = errno != EINTR;
        if (terminal->hung_up || signals_ending())
            return;
    }
    Bytes *out = &terminal->out;
    const bool ansi = screen_is_ansi(terminal->screen);
    out->size = 0;
    screen_add_enter(out);
    if (ansi) {
        bytes_add_string(out, terminal->options.mouse ? MOUSE_ON PASTE_ON : PASTE_ON);
        bytes_add_string(out, detect_takes_osc(getenv) ? ASK_BACKGROUND : "");
        bytes_add_string(out, ASK_STATUS ASK_ATTRIBUTES);
    }
    terminal->tty.patience = ansi ? 1 : 0;
    terminal->tokens = (Tokens){0};
    terminal->hung_up = !tty_send(&terminal->tty, out->at, out->size, ansi);
    pacer_start(&terminal->pacer, terminal->pacing, clock_now());
    measure(terminal);
}

static bool start(Terminal *terminal, Error *error)
{
    if (!tty_open(&terminal->tty, error) || !signals_catch(&terminal->tty, error))
        return false;
    terminal->look = detect_look(&terminal->options);
    terminal->input = input_open(*term_name() ? term_name() : "xterm");
    if (!terminal->input)
        return error_memory(error);
    terminal->screen = screen_open(term_name(), terminal->look.depth, error);
    if (!terminal->screen)
        return false;
    choose_pacing(terminal);
    prepare_farewell(terminal);
    measure(terminal);
    enter(terminal);
    return true;
}

Terminal *terminal_open(const TerminalOptions *options, Error *error)
{
    Terminal *terminal = calloc(1, sizeof *terminal);
    if (!terminal) {
        error_memory(error);
        return NULL;
    }
    terminal->options = *options;
    if (start(terminal, error))
        return terminal;
    terminal_close(terminal);
    return NULL;
}

int terminal_close(Terminal *terminal)
{
    tty_give_back(&terminal->tty);
    const int ending = signals_ending() ? signals_ending() : terminal->hung_up ? SIGHUP : 0;
    screen_close(terminal->screen);
    signals_release();
    tty_close(&terminal->tty);
    input_close(terminal->input);
    arena_free(&terminal->arena);
    bytes_free(&terminal->out);
    free(terminal);
    return ending;
}

Size terminal_size(const Terminal *terminal)
{
    return terminal->size;
}

float terminal_cell_shape(const Terminal *terminal)
{
    return terminal->cell_shape;
}

Look terminal_look(const Terminal *terminal)
{
    return terminal->look;
}

LinkFigures terminal_figures(const Terminal *terminal)
{
    const Pacer *pacer = &terminal->pacer;
    return (LinkFigures){.fps = terminal->meter.fps,
                         .bits_per_second = terminal->meter.bits_per_second,
                         .lag = pacer->state == PACER_SILENT ? NAN
                                                             : pacer->round_trip / 2 + pacer->delay,
                         .limit = terminal->pacing.limit * 8,
                         .by_default = terminal->limit_is_default};
}

void terminal_redraw(Terminal *terminal)
{
    measure(terminal);
}

static void suspend(Terminal *terminal, bool whole_job)
{
    tty_give_back(&terminal->tty);
    signals_stop(whole_job);
    if (!signals_ending())
        enter(terminal);
}

static void take_key(Terminal *terminal, const Token *token)
{
    Event event;
    if (!input_decode(terminal->input, token, &event))
        return;
    if (event.key == KEY_CONTROL('c') || event.key == KEY_CONTROL('\\'))
        (void)raise(event.key == KEY_CONTROL('c') ? SIGINT : SIGQUIT);
    else if (event.key == KEY_CONTROL('z'))
        terminal->suspending = true;
    else if (terminal->event_count < MOST_EVENTS)
        terminal->events[terminal->event_count++] = event;
}

static void take_token(Terminal *terminal, const Token *token, double now)
{
    switch (token->kind) {
    case TOKEN_KEY:
        take_key(terminal, token);
        break;
    case TOKEN_STATUS:
        pacer_reply(&terminal->pacer, now, QUERY_STATUS);
        break;
    case TOKEN_ATTRIBUTES:
        terminal->tty.replies_owed -= terminal->tty.replies_owed > 0;
        pacer_reply(&terminal->pacer, now, QUERY_ATTRIBUTES);
        break;
    case TOKEN_BACKGROUND:
        terminal->changed |= terminal->look.background != token->background;
        terminal->look.background = token->background;
        break;
    }
}

static void read_input(Terminal *terminal, double now)
{
    char bytes[READ_SIZE];
    const ssize_t size = tty_read(&terminal->tty, bytes, sizeof bytes);
    terminal->hung_up |= size < 0;
    for (ssize_t i = 0; i < size; i++) {
        Token tokens[2];
        const int count = tokens_feed(&terminal->tokens, (uint8_t)bytes[i], now, tokens);
        for (int j = 0; j < count; j++)
            take_token(terminal, &tokens[j], now);
    }
}

/* On leaving, a terminal that has never answered is not waited for, and a far one for longer. */
static void update_patience(Terminal *terminal, double now)
{
    const Pacer *pacer = &terminal->pacer;
    if (pacer->state != PACER_SILENT)
        terminal->tty.patience = 1 + pacer->round_trip;
    else if (now > pacer->started + 2)
        terminal->tty.patience = 0;
}

static void take_signals(Terminal *terminal)
{
    const SignalNews news = signals_take();
    if (signals_ending())
        return;
    if (news.suspended)
        suspend(terminal, false);
    else if (news.continued) /* after SIGSTOP, the shell has had the terminal */
        enter(terminal);
    else if (news.resized)
        measure(terminal);
}

TerminalNews terminal_wait(Terminal *terminal, double deadline)
{
    struct pollfd watched[] = {
        {terminal->tty.descriptor, terminal->tty.unsent_size ? POLLIN | POLLOUT : POLLIN, 0},
        {signals_descriptor(), POLLIN, 0},
    };
    const bool urgent = terminal->changed || terminal->hung_up || signals_ending();
    deadline = urgent ? 0 : fmin(deadline, tokens_deadline(&terminal->tokens));
    const bool interrupted = poll(watched, COUNT(watched), clock_milliseconds_until(deadline)) < 0;
    const double now = clock_now();

    Token escape;
    terminal->event_count = terminal->events_taken = 0;
    if (watched[0].revents & POLLIN)
        read_input(terminal, now);
    else if (tokens_expire(&terminal->tokens, now, &escape))
        take_key(terminal, &escape);
    if (watched[0].revents & POLLOUT)
        terminal->hung_up |= !tty_flush(&terminal->tty);
    terminal->hung_up |= (watched[0].revents & (POLLHUP | POLLERR | POLLNVAL)) != 0;
    update_patience(terminal, now);

    if (interrupted || watched[1].revents)
        take_signals(terminal);
    if (terminal->suspending)
        suspend(terminal, true);
    terminal->suspending = false;
    if (terminal->hung_up || signals_ending())
        return TERMINAL_ENDED;
    const bool changed = terminal->changed;
    terminal->changed = false;
    return changed ? TERMINAL_CHANGED : TERMINAL_QUIET;
}

bool terminal_event(Terminal *terminal, Event *event)
{
    if (terminal->events_taken == terminal->event_count)
        return false;
    *event = terminal->events[terminal->events_taken++];
    return true;
}

double terminal_ready_at(const Terminal *terminal, double now)
{
    return terminal->tty.unsent_size > 0 ? INFINITY : pacer_ready_at(&terminal->pacer, now);
}

static bool start_afresh(Terminal *terminal, Size size)
{
    arena_free(&terminal->arena);
    terminal->budget = budget_create(&terminal->arena, size);
    terminal->stale = false;
    return terminal->budget && screen_reset(terminal->screen, size);
}

static void count_frame(Meter *meter, double now, size_t bytes)
{
    if (now >= meter->since + 1) {
        const double span = now - meter->since;
        *meter = (Meter){now, meter->frames / span, 8 * (double)meter->bytes / span, 0, 0};
    }
    meter->frames += bytes > 0;
    meter->bytes += bytes;
}

bool terminal_present(Terminal *terminal, Cells cells, Presented *presented, Error *error)
{
    static const char *const queries[] = {
        [QUERY_NONE] = "", [QUERY_STATUS] = ASK_STATUS, [QUERY_ATTRIBUTES] = ASK_ATTRIBUTES};
    if (terminal->stale && !start_afresh(terminal, cells.size))
        return error_memory(error);
    const int count = cells.size.w * cells.size.h;
    const size_t allowed = pacer_budget(&terminal->pacer, clock_now(), count);
    /* SSH delivers only whole packets, so in the frame's own write it would wait for the frame. */
    if (pacer_probe(&terminal->pacer, clock_now()))
        terminal->hung_up |= !tty_send(&terminal->tty, ASK_STATUS, strlen(ASK_STATUS), false);
    *presented = (Presented){0};
    if (terminal->tty.unsent_size > 0)
        return true;
    const bool exact = budget_fit(terminal->budget, cells, terminal->look.background, allowed);

    Bytes *out = &terminal->out;
    const bool ansi = screen_is_ansi(terminal->screen);
    out->size = 0;
    bytes_add_string(out, ansi ? FRAME_BEGIN : "");
    const size_t opening = out->size;
    screen_draw(terminal->screen, budget_shown(terminal->budget), out);
    const size_t drawn = out->size - opening;
    budget_spent(terminal->budget, drawn);
    if (drawn > 0 || pacer_wants_query(&terminal->pacer))
        bytes_add_string(out, ansi ? FRAME_END : "");
    else
        out->size = 0;

    const double now = clock_now();
    const Query query = pacer_sent(&terminal->pacer, now, out->size);
    bytes_add_string(out, queries[query]);
    if (out->failed)
        return error_memory(error);
    count_frame(&terminal->meter, now, out->size);
    terminal->look.starved = pacer_is_starved(&terminal->pacer, now, count, terminal->look.starved);
    terminal->hung_up |= !tty_send(&terminal->tty, out->at, out->size, query == QUERY_ATTRIBUTES);
    *presented = (Presented){out->at + opening, drawn, exact};
    return true;
}
