/* Decides when a frame may go and how big it may be, from when the terminal answers the query
 * that ends each one. It is only arithmetic on the times and sizes that it is told. */
#ifndef SLOSH_TERM_PACER_H
#define SLOSH_TERM_PACER_H

#include <stdbool.h>
#include <stddef.h>

typedef enum { QUERY_NONE, QUERY_STATUS, QUERY_ATTRIBUTES } Query;

typedef enum {
    PACER_SILENT,  /* no reply yet: a fixed rate, and no queries */
    PACER_FLOWING, /* the usual state */
    PACER_DOUBT,   /* the rate has fallen far: empty the link, and time a bare query across it */
    PACER_LOST,    /* replies have stopped: ask again now and then */
} PacerState;

/* Rates are in bytes a second. */
typedef struct {
    double fps;
    double limit;       /* INFINITY for none */
    double first_rate;  /* until the link has been measured */
    double silent_rate; /* for a terminal that never answers */
} PacerOptions;

enum { PACER_FLIGHTS = 256, PACER_SAMPLES = 32 };

typedef struct {
    double sent;
    size_t bytes;
    bool alone; /* nothing else was on the link */
} Flight;

typedef struct {
    PacerOptions options;
    PacerState state;
    Query query; /* the kind that this terminal answers */
    double started, next_frame;
    double heard; /* when the last reply came */
    double round_trip, jitter;
    double delay, excess; /* of the last reply, and the part that its frame's size leaves over */
    unsigned frames;      /* since the round trip was last in doubt */
    double rate;
    double trusted_rate; /* the best since the round trip was last timed */

    Flight flights[PACER_FLIGHTS]; /* a ring: frames sent and not yet answered */
    int first_flight, flight_count;
    double samples[PACER_SAMPLES]; /* a ring of recent rates */
    int next_sample;
} Pacer;

/* Call when both kinds of query have just been sent. */
void pacer_start(Pacer *pacer, PacerOptions options, double now);
double pacer_ready_at(const Pacer *pacer, double now);
/* Bytes for a frame of that many cells. Call once for each frame, when it is ready to go. */
size_t pacer_budget(Pacer *pacer, double now, int cells);
/* Whether to send a status query now, alone, before working on the frame. Its reply times the bare
 * round trip, which takes many tries to find on a jittery link or a busy machine. */
bool pacer_probe(Pacer *pacer, double now);
/* Returns the query to end the frame with. A frame of no bytes is not sent, and has none. */
Query pacer_sent(Pacer *pacer, double now, size_t bytes);
/* Whether the link is too slow for a detailed picture. Not before it has been measured. */
bool pacer_is_starved(const Pacer *pacer, double now, int cells, bool was);
/* Whether a query should go even if the picture has not changed. */
bool pacer_wants_query(const Pacer *pacer);
void pacer_reply(Pacer *pacer, double now, Query query);

#endif
