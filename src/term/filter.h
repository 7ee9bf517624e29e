/* Tidies what curses wrote before it is sent. curses restates both colours at every change of
 * pair and resets them after every frame; this sends a colour only when something needs it. */
#ifndef SLOSH_TERM_FILTER_H
#define SLOSH_TERM_FILTER_H

#include "pairs.h"
#include "slosh/bytes.h"

typedef struct {
    Pen asked; /* by curses */
    Pen held;  /* by the terminal */
    /* For 24-bit colour. curses is then given, as each pair's colours, the low and high byte of
     * the pair's own number, and the real colours are looked up here. That works with any
     * 256-colour entry, and a number can be reused without curses searching the screen for it. */
    const Pairs *tickets;
} Filter;

/* `bytes` must end between sequences, as a whole frame does. */
void filter_run(Filter *filter, const char *bytes, size_t size, Bytes *out);

#endif
