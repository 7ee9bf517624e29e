/* Lines from a pipe, which come in at the foot of the window, are read, and catch fire. */
#ifndef SLOSH_KIT_TICKER_H
#define SLOSH_KIT_TICKER_H

#include "slosh/kit/placement.h"

/* Zeroed, it is not in use. */
typedef struct {
    Drawing sheet; /* a mark for each cell of the window, but for the hearth's rows */
    Box where;
    float *ages;    /* of each row, in seconds; they run faster high up */
    uint32_t lines; /* that have come in */
} Ticker;

/* `shown` is what the window's cells cover. Check setup->arena->failed. */
Ticker ticker_create(const Setup *setup, Box shown);
/* Moves every line up a row. What does not fit on the new one is cut off. */
void ticker_add(Ticker *ticker, const Mark *marks, int count);
void ticker_advance(Ticker *ticker, float dt);
void ticker_refit(Ticker *ticker, const Ticker *old);
/* Seconds since the flame came to a place on the sheet; negative while it is being read. */
float ticker_burnt(const Ticker *ticker, int col, int row);

#endif
