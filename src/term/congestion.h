/* Congestion control from outside: finds the rate that an SSH connection carries, from nothing but
 * its socket's counts. Like the pacer, it is only arithmetic on what it is told. */
#ifndef SLOSH_TERM_CONGESTION_H
#define SLOSH_TERM_CONGESTION_H

#include "tcp.h"

#define CONGESTION_SAMPLING 0.01 /* seconds between samples, while anything is being sent */

enum { CONGESTION_SAMPLES = 256 };

/* Running totals of bytes. The multiplexer rewrites ours and ssh wraps or compresses them, so what
 * we offered and what was written to the socket are only in proportion. */
typedef struct {
    double time, offered, written, acknowledged;
    double lateness; /* at that time */
} Tally;

typedef struct {
    double limit;    /* on our own bytes, a second */
    double lateness; /* the age of the oldest unacknowledged byte, less the round trip */
    double round_trip;
    double fell;       /* when the limit last did; -INFINITY if never */
    double progressed; /* when the socket was last empty, or something was acknowledged */
    double least_trip; /* of any byte since the last fall */
    double level_trip; /* what that was at each of the last... */
    int level_falls;   /* ...so many falls */

    Tally tallies[CONGESTION_SAMPLES]; /* a ring */
    int newest, count;
} Congestion;

void congestion_start(Congestion *congestion, double now);
void congestion_sample(Congestion *congestion, double now, double offered, TcpCounts counts);
/* Whether frames should wait for the queue to drain. */
bool congestion_is_full(const Congestion *congestion);
/* Whether the far end has stopped acknowledging, as behind a closed laptop. */
bool congestion_is_dead(const Congestion *congestion, double now);

#endif
