/* The limits of --kiosk, for a slosh that strangers log in to. This module has those on the process
 * as a whole. The terminal has its own, and the commands that need files refuse for themselves. */
#ifndef SLOSH_APP_KIOSK_H
#define SLOSH_APP_KIOSK_H

#include "slosh/app/session.h"

#include <sys/resource.h>

/* Every function does nothing to a zeroed Kiosk, which stands for an ordinary run. */
typedef struct {
    bool is_on;
    double cpu_seconds;   /* the process's CPU time at the last look */
    double resume_time;   /* on clock_now(): the earliest time of the next tick or frame */
    int statm_descriptor; /* of /proc/self/statm; or -1 */
    struct rlimit old_descriptor_limit, old_process_limit;
} Kiosk;

/* Call this before anything is written to the terminal. It forbids suspending and core dumps, and
 * ends the process if kiosk_start does not follow soon, as when an error message blocks. */
void kiosk_prepare(void);
/* Call this once everything that the run needs is open. From then on the system refuses the process
 * any child, and any new descriptor unless there is a FIFO to reopen for each writer. */
Kiosk kiosk_start(bool reads_pipe);
void kiosk_stop(const Kiosk *kiosk);

/* Returns the time on clock_now() before which no tick may run and no frame be drawn. If handling
 * input has already used much more than the share of CPU, it sleeps first. */
double kiosk_limit_cpu(Kiosk *kiosk);
/* Frees modes that are not shown and old undo history, until the process is small enough. Returns
 * false if it cannot be made so. */
bool kiosk_limit_memory(const Kiosk *kiosk, Session *session);

#endif
