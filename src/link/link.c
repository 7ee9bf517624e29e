/* Combines the pacer, the multiplexer's clients and each client's congestion control into one rate
 * limit, and one answer to when the next frame may be sent. The pacer measures the link by the
 * terminal's replies to a query at the end of a frame. Congestion control measures it by the TCP
 * counters of an SSH socket.
 *
 * The multiplexer is tmux, GNU screen or the like. A viewer is a terminal that shows our output: a
 * multiplexer's client, or our own terminal. Its route is how it is connected: locally, by mosh, by
 * SSH with a socket whose counters we can read (ROUTE_SSH), or by SSH without one
 * (ROUTE_SSH_UNKNOWN_SOCKET). A viewer is dead if its socket has stopped acknowledging. */
#include "slosh/link/link.h"

#include <math.h>
#include <unistd.h>

/* Default caps, in bytes a second (bit/s divided by 8). Like a multiplexer, mosh answers queries
 * itself and so hides the link's speed, but it also compresses, and drops frames by itself. */
static const double SSH_CAP = 8e6 / 8, MULTIPLEXER_CAP = 2e6 / 8, MOSH_CAP = 400e3 / 8;
static const double SILENT_RATE = 1e6 / 8; /* for a terminal that answers no query */

/* The size of a loss probe: a frame that is sent behind a stalled queue, so that TCP notices lost
 * segments. */
static const size_t LOSS_PROBE_BYTES = 320;

/* In seconds. */
static const double MAX_LOCAL_RTT = 0.05; /* the longest round trip to a terminal on this machine */
static const double SAMPLING_TIME_AFTER_FRAME = 2; /* how long sockets are watched after a frame */

/* After SAMPLING_TIME_AFTER_FRAME, a full queue is still sampled, but about this many times less
 * often. */
static const int STALLED_SAMPLE_FACTOR = 10;

static void add_viewer(Link *link, pid_t pid, Route route, double now)
{
    LinkViewer *viewer = &link->viewers[link->viewer_count++];
    viewer->pid = pid;
    viewer->route = route;
    congestion_start(&viewer->congestion, now);
}

static bool has_client(const ClientList *clients, pid_t pid)
{
    for (int i = 0; i < clients->count; i++)
        if (clients->items[i].pid == pid)
            return true;
    return false;
}

static bool has_viewer(const Link *link, pid_t pid)
{
    for (int i = 0; i < link->viewer_count; i++)
        if (link->viewers[i].pid == pid)
            return true;
    return false;
}

/* A viewer that is still attached keeps its congestion state. */
static void sync_viewers_with_clients(Link *link, double now)
{
    const ClientList *clients = &link->multiplexer.clients;
    for (int i = link->viewer_count - 1; i >= 0; i--)
        if (!has_client(clients, link->viewers[i].pid))
            link->viewers[i] = link->viewers[--link->viewer_count];
    for (int i = 0; i < clients->count; i++) {
        const pid_t pid = clients->items[i].pid;
        if (!has_viewer(link, pid))
            add_viewer(link, pid, route_of_process(pid), now);
    }
}

/* Without a multiplexer the only viewer is our own terminal. Its socket is watched only while it
 * gives no replies to pace by. */
static void sync_own_viewer(Link *link, double now)
{
    if (!pacer_is_terminal_silent(&link->pacer, now))
        link->viewer_count = 0;
    else if (link->viewer_count == 0)
        add_viewer(link, getpid(), link->own_route, now);
}

static void sample_sockets(Link *link, double now)
{
    for (int i = 0; i < link->viewer_count; i++) {
        LinkViewer *viewer = &link->viewers[i];
        TcpCounters counters;
        if (viewer->route.kind != ROUTE_SSH)
            continue;
        if (tcp_read_counters(link->diag_socket, &viewer->route.connection, &counters))
            congestion_add_sample(&viewer->congestion, now, link->total_tty_bytes, counters);
        else
            viewer->route.kind = ROUTE_SSH_UNKNOWN_SOCKET;
    }
    link->next_sample_time = now + CONGESTION_SAMPLE_SECONDS;
}

static bool is_alive(const LinkViewer *viewer, double now)
{
    return viewer->route.kind != ROUTE_SSH || !congestion_is_peer_dead(&viewer->congestion, now);
}

static void lower_limit(RateLimit *limit, RateLimitKind kind, double bytes_per_second)
{
    if (8 * bytes_per_second < limit->bits_per_second)
        *limit = (RateLimit){kind, 8 * bytes_per_second};
}

/* Lowers the limit to the default cap for a route. An unknown route is assumed to be like this
 * process's own. The caps are only guesses, so none applies if the user has given --bandwidth. */
static void apply_route_cap(const Link *link, RouteKind route, RateLimit *limit)
{
    if (route == ROUTE_UNKNOWN)
        route = link->own_route.kind == ROUTE_SSH ? ROUTE_SSH_UNKNOWN_SOCKET : link->own_route.kind;
    if (link->user_max_rate > 0 || route == ROUTE_LOCAL)
        return;
    if (route == ROUTE_MOSH)
        lower_limit(limit, RATE_LIMIT_MOSH, MOSH_CAP);
    else if (route == ROUTE_SSH_UNKNOWN_SOCKET && link->multiplexer.kind != MULTIPLEXER_NONE)
        lower_limit(limit, RATE_LIMIT_MULTIPLEXER, MULTIPLEXER_CAP);
    else
        lower_limit(limit, RATE_LIMIT_DEFAULT_SSH, SSH_CAP);
}

static void choose_limit(Link *link, double now)
{
    const bool is_remote = link->pacer.is_rate_measured && link->pacer.base_rtt > MAX_LOCAL_RTT;
    RateLimit limit = {RATE_LIMIT_NONE, INFINITY};
    if (link->user_max_rate > 0)
        lower_limit(&limit, RATE_LIMIT_USER, link->user_max_rate);
    if (is_remote)
        apply_route_cap(link, ROUTE_SSH, &limit);
    if (!link->multiplexer.knows_clients)
        apply_route_cap(link, ROUTE_UNKNOWN, &limit);
    for (int i = 0; i < link->viewer_count; i++) {
        const LinkViewer *viewer = &link->viewers[i];
        if (!is_alive(viewer, now))
            continue;
        apply_route_cap(link, viewer->route.kind, &limit);
        if (viewer->route.kind == ROUTE_SSH)
            lower_limit(&limit, RATE_LIMIT_MEASURED_SSH, viewer->congestion.rate_limit);
    }

    /* The pacer itself limits a silent terminal to no_reply_rate. So that rate is left out of
     * max_rate, and goes only into lowest_limit, which is reported to the user. */
    PacerOptions *pacing = &link->pacer.options;
    pacing->max_rate = limit.bits_per_second / 8;
    if (pacer_is_terminal_silent(&link->pacer, now))
        lower_limit(&limit, RATE_LIMIT_NO_REPLIES, pacing->no_reply_rate);
    link->lowest_limit = limit;
}

/* `bandwidth` is the user's limit in bit/s, or 0 for none. */
void link_open(Link *link, double max_fps, double bandwidth, double now)
{
    link->user_max_rate = bandwidth / 8;
    link->pacer.options.max_fps = max_fps;
    link->pacer.options.no_reply_rate = link->user_max_rate > 0 ? link->user_max_rate : SILENT_RATE;
    link->own_route = route_of_self();
    link->diag_socket = tcp_open_diag_socket();
    multiplexer_open(&link->multiplexer, multiplexer_kind_from_environment(), now);
}

void link_close(Link *link)
{
    multiplexer_close(&link->multiplexer);
    if (link->diag_socket >= 0)
        close(link->diag_socket);
}

void link_start(Link *link, double now)
{
    pacer_start(&link->pacer, link->pacer.options, now);
    link->last_send_time = now;
    link_update(link, now);
}

void link_set_multiplexer(Link *link, MultiplexerKind kind, double now)
{
    if (kind == link->multiplexer.kind)
        return;
    multiplexer_close(&link->multiplexer);
    multiplexer_open(&link->multiplexer, kind, now);
    link->viewer_count = 0;
}

/* Whether frames must wait: a live viewer's queue is full, or every viewer is dead. A dead
 * connection does not hold up the live ones. */
static bool must_wait_for_queue(const Link *link, double now)
{
    int alive_count = 0;
    for (int i = 0; i < link->viewer_count; i++) {
        const LinkViewer *viewer = &link->viewers[i];
        if (is_alive(viewer, now) && viewer->route.kind == ROUTE_SSH &&
            congestion_is_queue_full(&viewer->congestion))
            return true;
        alive_count += is_alive(viewer, now);
    }
    return link->viewer_count > 0 && alive_count == 0;
}

bool link_is_stalled(const Link *link, double now)
{
    return link->pacer.state == PACER_REPLIES_LOST ||
           (link->viewer_count == 1 && !is_alive(&link->viewers[0], now));
}

static bool has_ssh_viewer(const Link *link)
{
    for (int i = 0; i < link->viewer_count; i++)
        if (link->viewers[i].route.kind == ROUTE_SSH)
            return true;
    return false;
}

/* Returns when link_update is next due. Once frames have stopped, it is due only to notice that a
 * full queue has drained or that a client can see us again. */
double link_deadline(const Link *link, double now)
{
    const double multiplexer_time = multiplexer_deadline(&link->multiplexer);
    if (now < link->last_send_time + SAMPLING_TIME_AFTER_FRAME)
        return fmin(multiplexer_time, has_ssh_viewer(link) ? link->next_sample_time : INFINITY);
    if (must_wait_for_queue(link, now))
        return fmin(multiplexer_time,
                    link->next_sample_time + STALLED_SAMPLE_FACTOR * CONGESTION_SAMPLE_SECONDS);
    return multiplexer_has_no_viewers(&link->multiplexer) ? multiplexer_time : INFINITY;
}

/* Does the work that is due. Returns true if an attempt to list the multiplexer's clients has just
 * ended. */
bool link_update(Link *link, double now)
{
    const bool has_new_list = multiplexer_update(&link->multiplexer, now);
    if (has_new_list)
        sync_viewers_with_clients(link, now);
    if (link->multiplexer.kind == MULTIPLEXER_NONE)
        sync_own_viewer(link, now);
    if (now >= link->next_sample_time)
        sample_sockets(link, now);
    choose_limit(link, now);
    return has_new_list;
}

/* After input, one frame may go even behind a full queue, so that the user sees a response. */
void link_on_input(Link *link)
{
    link->has_input_since_draw = true;
}

/* A loss probe goes only once: it is not due if a frame has been drawn since its time came. */
static bool is_loss_probe_due(const Link *link, double now)
{
    for (int i = 0; i < link->viewer_count; i++) {
        const LinkViewer *viewer = &link->viewers[i];
        const double due = congestion_loss_probe_at(&viewer->congestion);
        if (viewer->route.kind == ROUTE_SSH && link->last_draw_time < due && due <= now)
            return true;
    }
    return false;
}

double link_ready_at(const Link *link, double now)
{
    if (must_wait_for_queue(link, now) && !link->has_input_since_draw &&
        !is_loss_probe_due(link, now))
        return INFINITY;
    return fmax(pacer_ready_at(&link->pacer, now), multiplexer_ready_at(&link->multiplexer));
}

/* Returns the bytes allowed for a frame of `cells` character cells. Behind a full queue the budget
 * is 0, which still lets text such as the status line change. */
size_t link_frame_budget(Link *link, double now, int cells)
{
    const size_t budget = pacer_frame_budget(&link->pacer, now, cells);
    if (!must_wait_for_queue(link, now))
        return budget;
    return is_loss_probe_due(link, now) ? LOSS_PROBE_BYTES : 0;
}

/* Records a frame, and returns the kind of reply that a query at its end should ask for. */
ReplyKind link_on_frame_sent(Link *link, double now, size_t bytes)
{
    link->last_draw_time = now;
    link->has_input_since_draw = false;
    link->total_tty_bytes += (double)bytes;
    if (bytes > 0)
        link->last_send_time = now;
    return pacer_on_frame_sent(&link->pacer, now, bytes);
}

/* The latency is half the empty link's round trip (base_rtt) plus the queue's delay, in seconds.
 * fmax ignores a NAN, which means unknown. */
double link_latency(const Link *link)
{
    const Pacer *pacer = &link->pacer;
    const double pacer_latency =
        pacer->state == PACER_REPLYING ? pacer->base_rtt / 2 + pacer->last_frame_delay : NAN;
    double socket_latency = NAN;
    for (int i = 0; i < link->viewer_count; i++) {
        const Congestion *congestion = &link->viewers[i].congestion;
        if (link->viewers[i].route.kind == ROUTE_SSH && congestion->sample_count > 0)
            socket_latency =
                fmax(socket_latency, congestion->base_rtt / 2 + congestion->queue_delay);
    }
    return fmax(pacer_latency, socket_latency);
}
