/* The state of the user's terminal, shared by terminal.c (opening, closing and input) and
 * terminal_output.c (frames). */
#ifndef SLOSH_TERM_TERMINAL_STATE_H
#define SLOSH_TERM_TERMINAL_STATE_H

#include "capabilities.h"
#include "input.h"
#include "screen.h"
#include "slosh/link/link.h"
#include "slosh/render/rate_control.h"
#include "slosh/term/terminal.h"
#include "tty.h"

/* Reports of mouse buttons and drags, in the SGR encoding. */
#define MOUSE_ON "\033[?1000h\033[?1002h\033[?1006h"
#define MOUSE_OFF "\033[?1006l\033[?1002l\033[?1000l"
/* Hover: reports of mouse motion even with no button down. */
#define HOVER_ON "\033[?1003h"
#define HOVER_OFF "\033[?1003l"
/* Bracketed paste. */
#define PASTE_ON "\033[?2004h"
#define PASTE_OFF "\033[?2004l"
/* Synchronised output: the terminal shows what comes between these all at once. */
#define SYNC_BEGIN "\033[?2026h"
#define SYNC_END "\033[?2026l"

#define EXIT_REPLY_TIMEOUT 1.0 /* seconds to wait on exit for the replies to our queries */

/* Each byte that is read makes at most one event. An ESC that was left waiting by the previous read
 * may turn out to be the Escape key, which makes one more. */
enum { INPUT_READ_BYTES = 1024, MAX_QUEUED_EVENTS = INPUT_READ_BYTES + 1 };

/* Measures frames and bits a second, over intervals of about a second. */
typedef struct {
    double fps, bits_per_second; /* in the last complete interval */
    double start_time;           /* of the current interval, whose totals follow */
    int frames;
    size_t bytes;
} Throughput;

struct Terminal {
    TerminalOptions options;
    Tty tty;
    Capabilities capabilities; /* what the terminal can display */
    Link link;
    Size window_size, size;     /* in character cells; `size` is the part that is used */
    float cell_aspect;          /* a cell's width divided by its height */
    double next_size_poll_time; /* INFINITY if SIGWINCH reports resizes */
    bool hung_up;               /* the tty has closed or failed */
    double stalled_since;       /* see terminal_stalled_since */
    bool suspend_requested;     /* the user has pressed Ctrl-Z */
    bool has_resumed;           /* from being suspended, during this wait */
    bool needs_new_frame;       /* the next terminal_wait returns TERMINAL_CHANGED at once */

    /* Input. */
    Tokenizer tokenizer; /* splits the input's bytes into characters and escape sequences */
    InputDecoder *input; /* turns the tokenizer's output into events */
    Event events[MAX_QUEUED_EVENTS];
    int event_count, next_event;
    bool hover_is_requested; /* by terminal_request_hover */
    bool hover_is_on;        /* the terminal has been told to report it */

    /* Output. */
    Screen *screen;
    Arena arena;                   /* holds rate_control, which depends on the size */
    RateControl *rate_control;     /* chooses the cells that fit each frame's budget */
    bool needs_full_redraw;        /* the next frame starts from a cleared screen */
    bool too_slow_for_full_detail; /* views should draw fewer lines and effects, to save bytes */
    bool too_slow_for_truecolor;   /* 256 colours would give the better picture on this link */
    Bytes out;                     /* the bytes being sent */
    ReplyKind expected_reply;      /* what the query at the end of those bytes asks for */
    Throughput throughput;
};

/* Starts sending bytes that end with a query for `expected_reply`. The pacer measures the link by
 * the terminal's replies. */
void terminal_send(Terminal *terminal, const char *bytes, size_t size, ReplyKind expected_reply);
/* Moves capabilities.unsent_queries, which ask what the terminal can display, to the end of
 * terminal->out. */
void terminal_append_queries(Terminal *terminal);
/* Sets how long tty_restore waits for replies, which would otherwise reach the shell as input. It
 * does not wait for a terminal that does not answer. Otherwise it waits for EXIT_REPLY_TIMEOUT
 * beyond the link's delay. */
void terminal_update_exit_wait(Terminal *terminal, double now);

#endif
