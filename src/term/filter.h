/* Tidies what curses wrote before it is sent. curses restates both colours at every change of
 * pair and resets them after every frame; this sends a colour only when something needs it. */
#ifndef SLOSH_TERM_FILTER_H
#define SLOSH_TERM_FILTER_H

#include "pairs.h"
#include "slosh/bytes.h"

/* Where curses has 256 colours, a pair's two colours are only a token: the digits of its own
 * number, each plus 1. The real colours are looked up here. That gives 24-bit colour with any such
 * entry, and lets a number be reused without curses searching the screen for it. With our own
 * entry the foreground alone holds both digits, and curses writes them as bytes after a mark,
 * which halves its time. */
#define PAIR_TOKEN "\034%p1%c%p1%{256}%/%c"
enum { PAIR_TOKEN_BASE = 255 };

typedef struct {
    Pen asked;           /* by curses */
    Pen held;            /* by the terminal */
    const Pairs *tokens; /* NULL if curses writes real colours */
    int low_digit;
} Filter;

/* `bytes` must end between sequences, as a whole frame does. */
void filter_run(Filter *filter, const char *bytes, size_t size, Bytes *out);

#endif
