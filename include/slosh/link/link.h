/* The link is everything between our tty and the user's screen: a multiplexer, SSH, the network.
 * This module decides how fast it may be fed, by three means:
 *
 *   - The pacer times the replies to our queries. It sees as far as whatever answers them.
 *   - A multiplexer answers queries itself, and some terminals answer none. Then congestion
 *     control watches each viewer's SSH socket, and limits the pacer to the slowest.
 *   - A link that neither can see, such as mosh, gets a fixed cap.
 *
 * Times are in seconds. */
#ifndef SLOSH_LINK_LINK_H
#define SLOSH_LINK_LINK_H

#include "slosh/link/congestion.h"
#include "slosh/link/multiplexer.h"
#include "slosh/link/pacer.h"
#include "slosh/link/rate_limit.h"
#include "slosh/link/route.h"

/* A terminal that shows our output: a multiplexer's client, or our own terminal if it answers no
 * queries. */
typedef struct {
    pid_t pid;
    Route route;           /* how it is connected, such as locally or by SSH or mosh */
    Congestion congestion; /* estimates the rate of its socket; used only for ROUTE_SSH */
} LinkViewer;

typedef struct {
    double user_max_rate; /* --bandwidth, in bytes a second; 0 if not given */
    Pacer pacer;
    Multiplexer multiplexer;
    Route own_route;        /* how our own terminal is connected */
    RateLimit lowest_limit; /* the lowest of the limits on the rate, which is the one in force */

    LinkViewer viewers[MAX_CLIENTS];
    int viewer_count;
    int diag_socket;           /* asks the kernel for a TCP connection's counters; or -1 */
    double total_tty_bytes;    /* all the bytes of frames so far */
    double next_sample_time;   /* when the sockets' counters are next read */
    double last_send_time;     /* when a frame last had any bytes */
    double last_draw_time;     /* when a frame was last drawn, even one of no bytes */
    bool has_input_since_draw; /* the user has done something since last_draw_time */
} Link;

/* `link` must be zeroed. `bandwidth` is the user's limit in bit/s, or 0 for none. */
void link_open(Link *link, double max_fps, double bandwidth, double now);
void link_close(Link *link);
/* Starts the pacer. Call this just after sending the terminal a device status query (CSI 5 n)
 * followed by a device attributes query (DA1, CSI c). */
void link_start(Link *link, double now);
/* Call this when the terminal's replies show which multiplexer is in use. That overrides what the
 * environment variables said. */
void link_set_multiplexer(Link *link, MultiplexerKind kind, double now);

/* Returns when link_update is due. It is also due when multiplexer_descriptor is readable. */
double link_deadline(const Link *link, double now);
/* Samples the sockets and chooses the limit. Returns true if the multiplexer's list of clients has
 * just been renewed. */
bool link_update(Link *link, double now);
/* Call this when the user has done something. One frame is then allowed even if a socket's queue is
 * full, with text but no picture, so that the response is seen. */
void link_on_input(Link *link);
/* Returns when the next frame may be sent. INFINITY means not before a link_update or some
 * input. */
double link_ready_at(const Link *link, double now);
/* Whether the far end has stopped answering queries, or taking bytes from its socket. */
bool link_is_stalled(const Link *link, double now);
/* Returns the bytes allowed for a frame of `cells` character cells. Call it once for each frame. */
size_t link_frame_budget(Link *link, double now, int cells);
/* Records a frame, and returns the reply that a query at its end should ask for. */
ReplyKind link_on_frame_sent(Link *link, double now, size_t bytes);
/* Returns the time from sending a frame to its being seen, or NAN if that is unknown. */
double link_latency(const Link *link);

#endif
