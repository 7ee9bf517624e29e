/* Turns frames of cells into terminal bytes, with curses. curses writes to a file in memory, since
 * it would block on a stalled terminal, and so that each frame's bytes can be counted, filtered and
 * recorded before they are sent. */
#ifndef SLOSH_TERM_SCREEN_H
#define SLOSH_TERM_SCREEN_H

#include "slosh/base/bytes.h"
#include "slosh/base/error.h"
#include "slosh/render/cells.h"

typedef struct Screen Screen;

/* How curses is set up. Our own (derived) terminfo entry is a copy of the terminal's, with a colour
 * string that is quicker to expand. The filter shortens the colour sequences in curses' output. */
typedef enum {
    SCREEN_DERIVED_TERMINFO, /* our own terminfo entry: the fastest, if ncurses accepts it */
    SCREEN_SYSTEM_TERMINFO,  /* the system's entry: the fallback, which gives the same bytes */
    SCREEN_UNFILTERED, /* the system's entry and no filter, to measure what the filter saves */
} ScreenSetup;

/* The screen accepts cells of any colour depth up to `max_depth`. An unknown `term` is treated as
 * an xterm. Returns NULL on failure. `term` is the terminal's name, as in $TERM. */
Screen *screen_open(const char *term, ColorDepth max_depth, ScreenSetup setup, Error *error);
/* Whether ncurses accepted our own terminfo entry. */
bool screen_has_derived_terminfo(const Screen *screen);
void screen_close(Screen *screen);
/* Whether the terminal follows ECMA-48, and so ignores the modes and queries that it lacks. */
bool screen_is_ansi(const Screen *screen);
/* These append the sequences that enter and leave full-screen mode. A Screen must be open. */
void screen_append_enter(Bytes *out);
void screen_append_leave(Bytes *out);

/* Says by how many cells, 0 or 1, the window goes on beyond the picture. Call it before
 * screen_reset. Without a margin, curses would erase in colour up to the window's edge. */
void screen_set_margin(Screen *screen, Size margin);
/* Sets the size, and makes the next frame start by clearing. Returns false if memory runs out. */
bool screen_reset(Screen *screen, Size size);
/* Appends the bytes that turn the last frame into this one. */
void screen_draw(Screen *screen, Cells cells, Bytes *out);

#endif
