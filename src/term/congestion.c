/* The limit grows until bytes start to wait, and then falls to a little under what was delivered.
 * Delay is the signal, as in TCP Vegas: loss comes only after seconds of queue. */
#include "congestion.h"

#include <math.h>

/* In bytes a second. */
static const double FIRST_LIMIT = 16e3, LOWEST_LIMIT = 1e3;

/* Lateness, in seconds. A frame and a delayed acknowledgement make up to 0.1 with no queue. */
static const double CROWDED = 0.11, FULL = 0.15;
/* The least lateness over a frame or two is the queue that stands, as in CoDel. It counts from
 * the least over a longer time, which on a jittery link is well above nothing. */
static const double STANDING_SPAN = 0.1, FLOOR_SPAN = 1.5, NO_QUEUE = 0.02, QUEUE = 0.04;
static const double RATE_SPAN = 0.3, PROPORTION_SPAN = 1.5, DEAD = 2; /* seconds */

static const int CONFIRMING_FALLS = 4;
static const double FALL_SHARE = 0.85, STEEPEST_FALL = 0.5;
/* The limit grows by this share a second, and after a calm spell ever faster... */
static const double GROWTH = 0.12, CALM = 2.5, QUICKENING = 1;
/* ...up to this share a round trip. Feedback takes a frame or two however near the client is. */
static const double FASTEST_GROWTH = 0.15, SHORTEST_FEEDBACK = 0.1;

void congestion_start(Congestion *congestion, double now)
{
    *congestion = (Congestion){.limit = FIRST_LIMIT,
                               .round_trip = INFINITY,
                               .fell = -INFINITY,
                               .progressed = now,
                               .least_trip = INFINITY};
}

static const Tally *tally_at(const Congestion *congestion, int age)
{
    return &congestion
                ->tallies[(congestion->newest - age + CONGESTION_SAMPLES) % CONGESTION_SAMPLES];
}

/* How much each total has risen in about that long. */
static Tally rise_over(const Congestion *congestion, double span)
{
    const Tally *last = tally_at(congestion, 0);
    int age = 0;
    while (age + 1 < congestion->count && tally_at(congestion, age)->time > last->time - span)
        age++;
    const Tally *first = tally_at(congestion, age);
    return (Tally){fmax(last->time - first->time, span), last->offered - first->offered,
                   last->written - first->written, last->acknowledged - first->acknowledged};
}

/* When the socket was first seen to have had that many bytes. */
static double written_at(const Congestion *congestion, double bytes)
{
    int age = 0;
    while (age + 1 < congestion->count && tally_at(congestion, age + 1)->written >= bytes)
        age++;
    return tally_at(congestion, age)->time;
}

static void time_round_trip(Congestion *congestion, const Tally *before, double kernels_least)
{
    const Tally *last = tally_at(congestion, 0);
    if (congestion->round_trip == INFINITY)
        congestion->round_trip = kernels_least;
    if (last->acknowledged == before->acknowledged)
        return;
    const double trip = last->time - written_at(congestion, last->acknowledged);
    congestion->round_trip = fmax(fmin(congestion->round_trip, trip), kernels_least);
    congestion->least_trip = fmin(congestion->least_trip, trip);
}

/* The kernel's least round trip stands for minutes, so a longer route passes for a queue. But a
 * queue would shorten from one fall to the next. */
static void look_for_longer_route(Congestion *congestion)
{
    const double trip = congestion->least_trip;
    if (trip == INFINITY)
        return;
    congestion->least_trip = INFINITY;
    if (congestion->level_falls == 0 || fabs(trip - congestion->level_trip) > NO_QUEUE) {
        congestion->level_falls = 0;
        congestion->level_trip = trip;
    }
    if (++congestion->level_falls == CONFIRMING_FALLS) {
        congestion->round_trip = fmin(trip, congestion->level_trip);
        congestion->level_falls = 0;
    }
}

static double least_lateness(const Congestion *congestion, double since)
{
    double least = INFINITY;
    for (int age = 0; age < congestion->count; age++) {
        least = fmin(least, tally_at(congestion, age)->lateness);
        if (tally_at(congestion, age)->time < since)
            break;
    }
    return least;
}

static void fall(Congestion *congestion, double now)
{
    const Tally recent = rise_over(congestion, RATE_SPAN);
    const Tally longer = rise_over(congestion, PROPORTION_SPAN);
    const double proportion = longer.offered > 0 ? longer.offered / fmax(longer.written, 1) : 1;
    const double delivered = proportion * recent.acknowledged / recent.time;
    const double wanted = fmax(FALL_SHARE * delivered, STEEPEST_FALL * congestion->limit);
    congestion->limit = fmax(fmin(congestion->limit, wanted), LOWEST_LIMIT);
    congestion->fell = now;
    look_for_longer_route(congestion);
}

static void grow(Congestion *congestion, double now, double elapsed, double feedback)
{
    congestion->level_falls = 0;
    /* A limit that nothing presses against has not been tried. */
    const Tally recent = rise_over(congestion, RATE_SPAN);
    if (recent.offered < 0.5 * congestion->limit * recent.time)
        return;
    const double growth = GROWTH + QUICKENING * fmax(now - congestion->fell - CALM, 0);
    congestion->limit *= exp(fmin(growth, FASTEST_GROWTH / feedback) * fmin(elapsed, feedback));
}

void congestion_sample(Congestion *congestion, double now, double offered, TcpCounts counts)
{
    const Tally tally = {now, offered, counts.acknowledged + counts.queued, counts.acknowledged};
    const Tally before = congestion->count > 0 ? *tally_at(congestion, 0) : tally;
    congestion->newest = (congestion->newest + 1) % CONGESTION_SAMPLES;
    congestion->tallies[congestion->newest] = tally;
    congestion->count += congestion->count < CONGESTION_SAMPLES;

    if (before.written == before.acknowledged || tally.acknowledged > before.acknowledged)
        congestion->progressed = now;
    time_round_trip(congestion, &before, counts.least_round_trip);
    const double waited = now - written_at(congestion, tally.acknowledged + 1);
    congestion->lateness = fmax(waited - congestion->round_trip, 0);
    congestion->tallies[congestion->newest].lateness = congestion->lateness;

    const double feedback = fmax(congestion->round_trip, SHORTEST_FEEDBACK);
    const double standing = least_lateness(congestion, now - STANDING_SPAN) -
                            least_lateness(congestion, now - FLOOR_SPAN);
    if ((congestion->lateness > CROWDED || standing > QUEUE) && now > congestion->fell + feedback)
        fall(congestion, now);
    else if (standing < NO_QUEUE && congestion->lateness < CROWDED)
        grow(congestion, now, now - before.time, feedback);
}

bool congestion_is_full(const Congestion *congestion)
{
    return congestion->lateness > FULL;
}

bool congestion_is_dead(const Congestion *congestion, double now)
{
    return congestion_is_full(congestion) && now > congestion->progressed + DEAD;
}
