/* The user's terminal, at the far end of a link of unknown speed. No call here blocks on it for
 * more than a moment. However the process ends, the terminal is restored to how it was found. Times
 * are in seconds, on the clock that clock_now reads. */
#ifndef SLOSH_TERM_TERMINAL_H
#define SLOSH_TERM_TERMINAL_H

#include "slosh/base/error.h"
#include "slosh/link/rate_limit.h"
#include "slosh/render/renderer.h"
#include "slosh/term/event.h"

/* Which characters the terminal has, as implied by the user's --glyphs. AUTO means detect them.
 * SEXTANTS means Unicode and also its 2x3 block characters. */
typedef enum { GLYPHS_AUTO, GLYPHS_ASCII, GLYPHS_UNICODE, GLYPHS_SEXTANTS } GlyphSupport;

typedef struct {
    bool color_depth_is_set; /* `color_depth` overrides detection */
    ColorDepth color_depth;
    GlyphSupport glyph_support;
    bool report_mouse;
    /* Hover is motion with no button down. It is a lot of input, so without this flag it is
     * reported only after terminal_request_hover. */
    bool always_report_hover;
    double max_fps;
    double bandwidth; /* the maximum bit/s to send; 0 to measure the link */
    /* The terminal is a stranger's. Its size is capped, it cannot suspend us, and it must keep
     * reading. Nothing that it says makes us look for a multiplexer. */
    bool is_kiosk;
} TerminalOptions;

enum { KIOSK_MAX_COLS = 200, KIOSK_MAX_ROWS = 60 };
enum { KIOSK_STALL_SECONDS = 20 }; /* a visitor who reads nothing for this long has gone */

/* What the info box, which the user can open over the picture, shows about the terminal and the
 * link. */
typedef struct {
    double fps, bits_per_second;
    double latency;            /* seconds from sending a frame to its being seen; NAN if unknown */
    RateLimit rate_limit;      /* the lowest cap on the bit rate, and its reason */
    const char *emulator_name; /* NULL if unknown */
    ColorDepth color_depth;
    /* Advice for the user on why the colours, the characters or the background are not the best
     * possible, and how to change that. Each is NULL if there is nothing to say. */
    const char *color_advice, *glyph_advice, *background_advice;
} TerminalStats;

/* The bytes that draw one frame, without the queries that are added to measure the link. They are
 * valid until the next frame. */
typedef struct {
    const char *bytes;
    size_t size;
    bool is_lossless; /* the screen matches the cells, with nothing left out to save bytes */
} PresentedFrame;

typedef enum {
    TERMINAL_UNCHANGED,
    TERMINAL_CHANGED, /* it needs a new frame, as after a resize or a change of background */
    TERMINAL_RESUMED, /* the same, after the process has been suspended */
    TERMINAL_ENDED,   /* a signal or a hang-up asks the program to end */
} TerminalStatus;

typedef struct Terminal Terminal;

/* Takes over the terminal. Returns NULL on failure. */
Terminal *terminal_open(const TerminalOptions *options, Error *error);
/* Restores the terminal. Returns the signal that the process should now raise, or 0. */
int terminal_close(Terminal *terminal);

Size terminal_size(const Terminal *terminal);
/* Returns a cell's width divided by its height. */
float terminal_cell_aspect(const Terminal *terminal);
/* Returns what the renderer must know of the terminal, such as its colours and characters. */
RenderOptions terminal_render_options(const Terminal *terminal);
TerminalStats terminal_stats(const Terminal *terminal);

/* Returns since when the terminal has been reading nothing of what it is sent, or INFINITY. */
double terminal_stalled_since(const Terminal *terminal);
/* False while tmux or screen is detached, or our window in it is hidden. */
bool terminal_is_visible(const Terminal *terminal);

/* Sleeps until there is input, the terminal changes or the deadline passes. The deadline may be
 * INFINITY. After each wait, call terminal_next_event until it returns false. */
TerminalStatus terminal_wait(Terminal *terminal, double deadline);
bool terminal_next_event(Terminal *terminal, Event *event);

/* Returns when the next frame may be sent. INFINITY means not before the next terminal_wait. */
double terminal_ready_at(const Terminal *terminal, double now);
/* Sends as much of the picture as the link can take now. The cells must have the terminal's size. A
 * `still` picture is sent exactly; in a moving one, changes too small to see are left out. */
bool terminal_present(Terminal *terminal, Cells cells, bool still, PresentedFrame *presented,
                      Error *error);
/* Has the whole screen painted again, and not only the cells that change. */
void terminal_request_redraw(Terminal *terminal);
/* Turns EVENT_HOVER on or off from the next frame, if mouse reporting is on. */
void terminal_request_hover(Terminal *terminal, bool wanted);

/* Returns what standard output can show, for printing without taking over the terminal. */
RenderOptions terminal_stdout_render_options(const TerminalOptions *options);

#endif
