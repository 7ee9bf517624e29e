/* A frame's reply comes one round trip after it was sent, plus a delay: the time that the link
 * took to carry it, and any queue or jitter. So bytes / delay never overstates the link's rate,
 * and the best of the recent samples is the estimate. Sending at a fixed share of that keeps the
 * queue empty, which in turn keeps the samples exact. Nothing has to fill the link to learn its
 * rate, and frames overlap in flight, so a long round trip does not lower the frame rate. */
#include "pacer.h"

#include <math.h>
#include <string.h>

static const double BUDGET_SHARE = 0.74;  /* of the link, that a frame aims at */
static const double PACE_SHARE = 0.88;    /* and that frames over their budget may take */
static const double BYTES_PER_CELL = 1;   /* with fewer in a frame, send fewer frames... */
static const double SLOWEST_FPS = 12;     /* ...down to this many */
static const double LOWEST_RATE = 1000;   /* bytes a second */
static const size_t SMALL_FRAME = 256;    /* bytes that take no time to speak of */
static const double FASTEST_GROWTH = 1.5; /* of the rate, with each reply */
static const unsigned PROBE_EVERY = 8;    /* frames */

/* In seconds. */
static const double GREETING = 0.03;   /* the first frame waits this long for the first reply */
static const double TIMING = 0.002;    /* how far off a measured delay may be */
static const double SLACK = 0.06;      /* of queue, before frames are held back */
static const double MOST_JITTER = 0.1; /* anything more is taken for a queue */
static const double PATIENCE = 1;

void pacer_start(Pacer *pacer, PacerOptions options, double now)
{
    *pacer = (Pacer){.options = options,
                     .started = now,
                     .next_frame = now + GREETING,
                     .rate = options.first_rate};
}

static double usable_rate(const Pacer *pacer, double now, double share)
{
    const bool mute = pacer->state == PACER_SILENT && now > pacer->started + PATIENCE;
    const double limit = pacer->options.limit;
    /* The user's limit is better evidence about a mute terminal than our guess. */
    if (mute)
        return share / PACE_SHARE * (limit < INFINITY ? limit : pacer->options.silent_rate);
    return share * fmin(pacer->rate, limit / PACE_SHARE);
}

/* The longest delay that is no sign of a queue. */
static double tolerance(const Pacer *pacer)
{
    return 1 / SLOWEST_FPS + SLACK + 3 * pacer->jitter;
}

static bool is_held_back(const Pacer *pacer, double now)
{
    if (pacer->flight_count == 0)
        return false;
    const double oldest = pacer->flights[pacer->first_flight].sent;
    return pacer->state == PACER_DOUBT || pacer->flight_count == PACER_FLIGHTS ||
           now > oldest + pacer->round_trip + tolerance(pacer);
}

static double give_up_at(const Pacer *pacer)
{
    const Flight *oldest = &pacer->flights[pacer->first_flight];
    return fmax(pacer->heard, oldest->sent + pacer->round_trip) + PATIENCE;
}

double pacer_ready_at(const Pacer *pacer, double now)
{
    if (is_held_back(pacer, fmax(now, pacer->next_frame)))
        return fmax(pacer->next_frame, give_up_at(pacer));
    return pacer->next_frame;
}

size_t pacer_budget(Pacer *pacer, double now, int cells)
{
    if (is_held_back(pacer, now)) {
        pacer->state = PACER_LOST;
        pacer->flight_count = 0;
    }
    if (pacer->state == PACER_DOUBT)
        return 0;
    /* Enough to show life if the terminal has only gone mute, too little to pile up if not. */
    if (pacer->state == PACER_LOST)
        return (size_t)fmin(cells * BYTES_PER_CELL, usable_rate(pacer, now, BUDGET_SHARE) / 4);
    const double rate = usable_rate(pacer, now, BUDGET_SHARE);
    const double period = fmax(cells * BYTES_PER_CELL / rate, 1 / pacer->options.fps);
    return (size_t)fmin(rate * fmin(period, 1 / SLOWEST_FPS), 1e9);
}

bool pacer_is_starved(const Pacer *pacer, double now, int cells, bool was)
{
    /* Bytes a second for each cell. The gap keeps a link near the mark from flickering. */
    const double enough = was ? 12 : 8;
    if (now < pacer->started + pacer->round_trip * 4 + PATIENCE / 4 || pacer_wants_query(pacer))
        return pacer->options.limit * BUDGET_SHARE < enough * cells || was;
    return usable_rate(pacer, now, BUDGET_SHARE) < enough * cells;
}

bool pacer_wants_query(const Pacer *pacer)
{
    return pacer->state == PACER_DOUBT || pacer->state == PACER_LOST;
}

static void launch_flight(Pacer *pacer, double now, size_t bytes)
{
    const int slot = (pacer->first_flight + pacer->flight_count) % PACER_FLIGHTS;
    pacer->flights[slot] = (Flight){now, bytes, pacer->flight_count == 0};
    pacer->flight_count++;
}

bool pacer_probe(Pacer *pacer, double now)
{
    if (pacer->state != PACER_FLOWING || pacer->query != QUERY_STATUS ||
        pacer->flight_count + 2 > PACER_FLIGHTS)
        return false;
    const bool due = pacer->frames < PACER_SAMPLES || pacer->frames % PROBE_EVERY == 0;
    pacer->frames++;
    if (due)
        launch_flight(pacer, now, 0);
    return due;
}

Query pacer_sent(Pacer *pacer, double now, size_t bytes)
{
    /* Counting from when the frame was due keeps the frame rate exact. */
    const double period = 1 / pacer->options.fps;
    const double due = fmax(pacer->next_frame, now - period / 2);
    pacer->next_frame = due + fmax(period, (double)bytes / usable_rate(pacer, now, PACE_SHARE));
    if (bytes == 0 || pacer->state == PACER_SILENT)
        return QUERY_NONE;
    if (pacer->state == PACER_LOST) {
        pacer->next_frame = fmax(pacer->next_frame, now + PATIENCE + pacer->round_trip);
        return pacer->query;
    }
    launch_flight(pacer, now, bytes);
    return pacer->query;
}

static void take_sample(Pacer *pacer, size_t bytes, double delay)
{
    /* One lucky reply, while the round trip is still overstated, must not flood the link. */
    double rate = fmin((double)bytes / (delay + TIMING), FASTEST_GROWTH * pacer->rate);
    /* A small frame that came at once says nothing against the estimate. */
    if (delay < 4 * TIMING + pacer->jitter)
        rate = fmax(rate, pacer->rate);
    /* So late that the link must have slowed: what was measured before no longer holds. */
    if (delay > 1.5 * tolerance(pacer))
        memset(pacer->samples, 0, sizeof pacer->samples);
    pacer->samples[pacer->next_sample] = rate;
    pacer->next_sample = (pacer->next_sample + 1) % PACER_SAMPLES;
    pacer->rate = LOWEST_RATE;
    for (int i = 0; i < PACER_SAMPLES; i++)
        pacer->rate = fmax(pacer->rate, pacer->samples[i]);
}

static void settle_doubt(Pacer *pacer, Flight flight, double trip)
{
    if (flight.bytes <= SMALL_FRAME)
        pacer->round_trip = trip;
    pacer->state = PACER_FLOWING;
    pacer->frames = 0;
    pacer->trusted_rate = pacer->rate;
}

static void land_flight(Pacer *pacer, double now)
{
    const Flight flight = pacer->flights[pacer->first_flight];
    pacer->first_flight = (pacer->first_flight + 1) % PACER_FLIGHTS;
    pacer->flight_count--;

    const double trip = now - flight.sent;
    if (pacer->state == PACER_DOUBT && flight.alone) {
        settle_doubt(pacer, flight, trip);
        return;
    }
    pacer->round_trip = fmin(pacer->round_trip, trip);
    if (flight.bytes == 0)
        return;
    const double delay = trip - pacer->round_trip;
    /* A queue grows and drains smoothly, and a bigger frame explains a longer delay. */
    const double excess = delay - (double)flight.bytes / pacer->rate;
    pacer->jitter += (fmin(fabs(excess - pacer->excess), MOST_JITTER) - pacer->jitter) / 16;
    pacer->excess = excess;
    pacer->delay = delay;
    take_sample(pacer, flight.bytes, delay);

    /* A longer round trip, or a lost reply that puts the count out, looks like a slower link. */
    pacer->trusted_rate = fmax(pacer->trusted_rate, pacer->rate);
    if (pacer->rate < pacer->trusted_rate / 3)
        pacer->state = PACER_DOUBT;
}

void pacer_reply(Pacer *pacer, double now, Query query)
{
    if (pacer->state == PACER_SILENT) {
        pacer->state = PACER_FLOWING;
        pacer->query = query;
        pacer->round_trip = now - pacer->started;
        if (now < pacer->started + GREETING)
            pacer->next_frame = now;
    } else if (query != pacer->query) {
        return;
    } else if (pacer->flight_count > 0) {
        land_flight(pacer, now);
    } else if (pacer_wants_query(pacer)) {
        /* Replies to forgotten frames: wait until they have all come. */
        pacer->state = PACER_DOUBT;
        pacer->next_frame = now + fmax(pacer->round_trip, tolerance(pacer));
    }
    pacer->heard = now;
}
