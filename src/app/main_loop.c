/* The main loop of an interactive run: wait, run the ticks that are due, handle the input, and draw
 * if the link to the terminal can take a frame. Ticks have a fixed length. A machine that is too
 * slow for them gets slow motion, and never a growing backlog.
 *
 * session_seconds_until_change is 0 while anything moves. Otherwise the simulation is paused or at
 * rest, and it is the simulated time until a tick would change something, or INFINITY.
 * Session.speed is simulated seconds per real second, and Session.now is the real time of this
 * pass. */
#include "slosh/app/main_loop.h"

#include "pipe_poller.h"
#include "slosh/app/dispatch.h"
#include "slosh/app/kiosk.h"
#include "slosh/app/level_feed.h"
#include "slosh/app/pointer_input.h"
#include "slosh/base/clock.h"
#include "slosh/cli/tasks.h"
#include "slosh/formats/asciicast.h"
#include "slosh/ui/display.h"
#include "slosh/ui/layout.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const double MAX_TICKING_SECONDS = 0.025; /* real time; then input and drawing get a turn */
static const double MAX_SLEEP_SECONDS = 0.1;     /* while the simulation is moving */
static const double MAX_BACKLOG_SECONDS = 0.25;  /* real time; any more lateness is dropped */
static const double LEVELS_POLL_SECONDS = 1 / 30.0; /* while it is at rest */
static const double IDLE_WARNING_SECONDS = 30; /* before --idle quits; at most half of its time */

typedef enum { LIMIT_NONE, LIMIT_IDLE, LIMIT_STALL, LIMIT_MEMORY } Limit;

typedef struct {
    Terminal *terminal;
    Session session;
    Display display;
    AsciicastWriter recording;
    PipePoller pipes; /* reads the scenes that arrive by pipes */
    Kiosk kiosk;
    Limit reached_limit;    /* the one that has ended the run */
    double last_input_time; /* on clock_now() */
    double end_time;        /* when --seconds runs out, on clock_now() */
    double backlog_seconds; /* simulated seconds that no tick has covered yet */
    bool shows_idle_warning;
    bool needs_frame; /* the terminal does not show the current state exactly */
    bool resized;     /* the session has not been given the terminal's new size yet */
} MainLoop;

static double tick_seconds(const MainLoop *loop)
{
    return session_const_sim(&loop->session)->mode->tick_seconds;
}

/* Runs the ticks that are due by `now`, which is real time in seconds. While the simulation is
 * paused or at rest, it runs none. */
static void run_due_ticks(MainLoop *loop, double now)
{
    Session *session = &loop->session;
    const double elapsed = (now - session->now) * session->speed;
    /* A notice or a frame of an animation may have ended. */
    loop->needs_frame |= now >= session_next_ui_change_time(session);
    session->now = now;
    if (session_seconds_until_change(session) > 0) {
        /* Idle time counts towards the start of the autopilot. */
        if (!session->paused)
            sim_add_idle_time(session_sim(session), elapsed);
        /* One tick is kept due, so that it runs as soon as input wakes the simulation. */
        loop->backlog_seconds = tick_seconds(loop);
        return;
    }
    loop->backlog_seconds = fmin(loop->backlog_seconds + elapsed,
                                 MAX_BACKLOG_SECONDS * session->speed + tick_seconds(loop));
    while (loop->backlog_seconds >= tick_seconds(loop) && !session->wants_quit &&
           clock_now() < now + MAX_TICKING_SECONDS) {
        loop->backlog_seconds -= tick_seconds(loop);
        dispatch_tick(session);
        loop->needs_frame = true;
    }
}

/* Returns the time at which the loop must next wake to tick or draw. */
static double next_deadline(const MainLoop *loop, double now)
{
    const Session *session = &loop->session;
    const double link_ready_time = terminal_ready_at(loop->terminal, now),
                 until_change = session_seconds_until_change(session);
    const double deadline = fmin(fmin(loop->end_time, session_next_ui_change_time(session)),
                                 loop->needs_frame ? link_ready_time : INFINITY);
    if (until_change > 0)
        return fmin(deadline, session->now + until_change / session->speed);
    /* Ticks are put off until the link can take the frame that shows them, unless they are already
     * late. */
    const double next_tick =
        session->now + (tick_seconds(loop) - loop->backlog_seconds) / session->speed;
    if (next_tick <= session->now)
        return now;
    return fmin(deadline, fmax(next_tick, fmin(link_ready_time, now + MAX_SLEEP_SECONDS)));
}

static void handle_events(MainLoop *loop)
{
    const bool was_at_rest = session_seconds_until_change(&loop->session) > 0;
    session_note_terminal(&loop->session, terminal_render_options(loop->terminal));
    for (Event event; terminal_next_event(loop->terminal, &event);) {
        if (loop->shows_idle_warning)
            session_dismiss_notice(&loop->session);
        loop->shows_idle_warning = false;
        dispatch_event(&loop->session, &event);
        loop->needs_frame = true;
        loop->last_input_time = clock_now();
        /* One read may bring a thousand commands, so a kiosk's limits apply between them. */
        kiosk_limit_cpu(&loop->kiosk);
        if (!kiosk_limit_memory(&loop->kiosk, &loop->session))
            break;
    }
    /* If the input has woken the simulation, a tick runs now, so that the next frame shows its
     * effect. */
    if (was_at_rest && session_seconds_until_change(&loop->session) == 0)
        run_due_ticks(loop, loop->session.now);
    if (loop->session.wants_redraw) {
        terminal_request_redraw(loop->terminal);
        loop->session.wants_redraw = false;
        /* A redraw also takes the terminal's size again. */
        loop->resized = true;
    }
}

static bool draw(MainLoop *loop, Error *error)
{
    Terminal *terminal = loop->terminal;
    /* Resizing waits until here, so that a burst of resizes costs only one per frame. */
    if (loop->resized)
        session_resize(&loop->session, terminal_size(terminal), terminal_cell_aspect(terminal));
    loop->resized = false;
    layout_update(&loop->session);
    /* Reports of a mouse that moves with no button down fill the uplink, so they are mostly off. */
    terminal_request_hover(terminal, pointer_wants_hover(&loop->session));
    const TerminalStats stats = terminal_stats(terminal);
    /* A still picture is sent exactly. In a moving one, changes too small to see are left out. */
    const bool is_still = session_seconds_until_change(&loop->session) > 0;
    PresentedFrame frame;
    if (!display_draw(&loop->display, &loop->session, terminal_render_options(terminal), &stats,
                      error) ||
        !terminal_present(terminal, loop->display.cells, is_still, &frame, error))
        return false;
    /* A slow link may have carried only part of the picture. */
    loop->needs_frame = !frame.is_lossless;
    return asciicast_write_frame(&loop->recording, loop->session.now, loop->session.screen_size,
                                 frame.bytes, frame.size, error);
}

/* Whether the terminal is detached or hidden, with no script or recording to serve. The simulation
 * then stops. */
static bool is_unwatched(const MainLoop *loop)
{
    return !terminal_is_visible(loop->terminal) && !session_has_script_events(&loop->session) &&
           !loop->session.settings->record_path;
}

/* Autosaves the design if that is due, and shows any failure. Returns the time at which to call it
 * again. The palette is saved with the design. */
static double poll_autosave(MainLoop *loop, double now)
{
    Session *session = &loop->session;
    Error error;
    if (autosave_take_new_failure(session->autosave, &error)) {
        session_notify(session, "%s; press s to save in this folder", error.text);
        loop->needs_frame = true;
    }
    return autosave_poll(session->autosave, session_const_sim(session),
                         session_palette_text(session, session->mode_index), now);
}

/* Takes the newest line of a live --levels. Returns the time at which to look again at the latest.
 */
static double poll_levels(MainLoop *loop, double now)
{
    LevelFeed *feed = loop->session.settings->level_feed;
    if (!feed)
        return INFINITY;
    const bool may_have_more = level_feed_poll(feed);
    loop->needs_frame |= session_show_level_problems(&loop->session);
    /* While the picture moves, the frames set the pace. */
    const bool is_moving = session_seconds_until_change(&loop->session) == 0;
    return may_have_more ? now + (is_moving ? MAX_SLEEP_SECONDS : LEVELS_POLL_SECONDS) : INFINITY;
}

/* Applies --idle, with a warning beforehand. Returns the time at which to call it again. */
static double check_idle(MainLoop *loop, double now)
{
    Session *session = &loop->session;
    const double limit = session->settings->idle_seconds;
    const double quit_time = limit > 0 ? loop->last_input_time + limit : INFINITY;
    const double warning_time = quit_time - fmin(IDLE_WARNING_SECONDS, limit / 2);
    if (now >= quit_time)
        loop->reached_limit = LIMIT_IDLE;
    if (now >= warning_time && now >= session->notice_end_time) {
        session_notify(session, "no input for a while; press a key to stay");
        session->notice_end_time = quit_time;
        loop->shows_idle_warning = loop->needs_frame = true;
    }
    return now < warning_time ? warning_time : quit_time;
}

/* Sets reached_limit if the run must end. Returns the time at which to call it again. */
static double check_limits(MainLoop *loop, double now)
{
    const double idle_time = check_idle(loop, now);
    if (!loop->kiosk.is_on)
        return idle_time;
    const double idle_seconds = loop->session.settings->idle_seconds;
    const double stall_time = terminal_stalled_since(loop->terminal) +
                              fmin(KIOSK_STALL_SECONDS, idle_seconds > 0 ? idle_seconds : INFINITY);
    if (now >= stall_time)
        loop->reached_limit = LIMIT_STALL;
    if (!kiosk_limit_memory(&loop->kiosk, &loop->session))
        loop->reached_limit = LIMIT_MEMORY;
    return fmin(idle_time, stall_time);
}

static bool reads_pipe(const Session *session)
{
    const Settings *settings = session->settings;
    return settings->piped_scene || (settings->level_feed && settings->level_feed->is_live) ||
           (session->script.source && session->script.source->is_open_pipe);
}

static bool run_loop(MainLoop *loop, Error *error)
{
    if (loop->session.settings->terminal.is_kiosk)
        loop->kiosk = kiosk_start(reads_pipe(&loop->session));
    else if (!(loop->session.autosave = autosave_create()))
        return error_out_of_memory(error);
    else
        puzzle_records_use_files(&loop->session.puzzle_records);
    loop->session.drawn_info_box = &loop->display.info_box;
    loop->session.now = loop->last_input_time = clock_now();
    /* Show the first of the warnings from start-up, which are one to a line. */
    const char *warnings = loop->session.settings->warnings;
    if (*warnings)
        session_notify(&loop->session, "%.*s", (int)strcspn(warnings, "\n"), warnings);
    loop->end_time = loop->session.now + loop->session.settings->run_seconds;
    for (double levels_time = loop->session.now;;) {
        const double limits_time = check_limits(loop, clock_now());
        if (loop->reached_limit != LIMIT_NONE)
            return true;
        const bool unwatched = is_unwatched(loop);
        const double poll_time = fmin(fmin(poll_autosave(loop, clock_now()), levels_time),
                                      pipe_poller_deadline(&loop->pipes, &loop->session));
        const double resume_time = kiosk_limit_cpu(&loop->kiosk);
        const double work_time =
            unwatched ? loop->end_time : fmax(next_deadline(loop, clock_now()), resume_time);
        const TerminalStatus status =
            terminal_wait(loop->terminal, fmin(work_time, fmin(poll_time, limits_time)));
        const double now = clock_now();
        if (status == TERMINAL_RESUMED)
            loop->last_input_time = now;
        if (status == TERMINAL_ENDED || now >= loop->end_time)
            return true;
        /* The terminal has changed its size or its background, for example. */
        if (status != TERMINAL_UNCHANGED)
            loop->needs_frame = loop->resized = true;
        const bool may_draw = now >= fmax(terminal_ready_at(loop->terminal, now), resume_time);
        levels_time = poll_levels(loop, now); /* just before the ticks that the next frame shows */
        if (unwatched)
            loop->session.now = now; /* skips the time, so that no ticks fall due for it */
        else if (now >= resume_time)
            run_due_ticks(loop, now);
        handle_events(loop);
        if (!pipe_poller_poll(&loop->pipes, &loop->session, &loop->needs_frame, error))
            return false;
        if (loop->session.wants_quit)
            return true;
        if (may_draw && loop->needs_frame && !draw(loop, error))
            return false;
    }
}

/* Brings the autosave files, or a kiosk's copies, up to date. The current design is the newest. */
static void keep_designs(Session *session)
{
    for (int i = 1; i <= mode_count(); i++)
        session_autosave(session, (session->mode_index + i) % mode_count());
    autosave_finish(session->autosave, session_const_sim(session));
}

/* In seconds. A stalled terminal is still written to, since SSH may hold the text until the
 * connection recovers. */
static unsigned write_timeout(const MainLoop *loop)
{
    return loop->reached_limit == LIMIT_STALL ? 1 : KIOSK_STALL_SECONDS;
}

static void print_closing_messages(MainLoop *loop, bool ok)
{
    static const char *const reasons[] = {[LIMIT_IDLE] = "there was no input for a while",
                                          [LIMIT_STALL] = "the terminal had stopped reading",
                                          [LIMIT_MEMORY] = "a kiosk has no more memory"};
    Session *session = &loop->session;
    if (loop->reached_limit != LIMIT_NONE)
        (void)fprintf(stderr, "slosh: stopped, as %s\n", reasons[loop->reached_limit]);
    /* The command lines that bring back any parameters that were changed in the panel. They may
     * hold paths. */
    if (ok && !loop->kiosk.is_on)
        equivalent_commands_print(session);
    /* A screensaver shows no errors while it runs, so the one that it held back is printed now. */
    if (session->suppressed_error.status != STATUS_OK)
        (void)fprintf(stderr, "slosh: %s\n", session->suppressed_error.text);
    autosave_report(session->autosave); /* says where the unsaved designs are */
    design_copies_print(&session->design_copies, write_timeout(loop));
}

/* If a signal ends the run, `*ending_signal` is set to it, for the caller to raise. */
bool main_loop_run(Settings *settings, Script script, int *ending_signal, Error *error)
{
    MainLoop loop = {.pipes = {.settings = settings}};
    if (settings->record_path && !asciicast_open(&loop.recording, settings->record_path, error))
        return false;
    loop.terminal = terminal_open(&settings->terminal, error);
    const bool opened =
        loop.terminal && session_open(&loop.session, settings, script, terminal_size(loop.terminal),
                                      terminal_cell_aspect(loop.terminal), error);
    bool ok = opened && run_loop(&loop, error);
    if (opened) /* this comes first, because closing the terminal may block */
        keep_designs(&loop.session);
    if (loop.terminal)
        *ending_signal = terminal_close(loop.terminal);
    /* Writes to the terminal block from here on, so a kiosk needs a time limit. */
    if (settings->terminal.is_kiosk)
        alarm(write_timeout(&loop));
    Error secondary_error; /* only the first error is reported */
    ok = asciicast_close(&loop.recording, clock_now(), ok ? error : &secondary_error) && ok;
    print_closing_messages(&loop, ok);
    kiosk_stop(&loop.kiosk);
    autosave_free(loop.session.autosave);
    display_free(&loop.display);
    session_close(&loop.session);
    return ok;
}
