/* Holds a kiosk to its share of CPU and memory, and has the system forbid what it never needs. */
#include "slosh/app/kiosk.h"

#include "slosh/base/clock.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

/* Of a core. It is below the promised half, to allow for the bursts below. */
static const double CPU_SHARE = 0.45;
/* In real seconds: how far the work may run ahead of its share before ticks and frames wait, and
 * how much further before input waits too. */
static const double BURST_SECONDS = 0.05, MAX_INPUT_LEAD_SECONDS = 0.15;

/* Resident bytes. The promised 96 MB also has to cover one command, such as a change of scene, that
 * begins at these sizes. The last step of undo is dropped only above the second. */
enum { TARGET_BYTES = 60 << 20, MAX_BYTES = 72 << 20 };
enum { MMAP_THRESHOLD_BYTES = 64 << 10 };

/* poll() refuses to watch more descriptors than the limit, and terminal_wait watches three. Those
 * three numbers are taken by standard input, output and error. */
enum { DESCRIPTOR_LIMIT = 3 };

static double cpu_seconds(void)
{
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
}

void kiosk_prepare(void)
{
    /* The terminal's keys send these whenever it is not in raw mode. */
    (void)signal(SIGTSTP, SIG_IGN);
    (void)signal(SIGQUIT, SIG_IGN);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    alarm(KIOSK_STALL_SECONDS);
}

Kiosk kiosk_start(bool reads_pipe)
{
    Kiosk kiosk = {.is_on = true,
                   .cpu_seconds = cpu_seconds(),
                   .statm_descriptor = open("/proc/self/statm", O_RDONLY | O_CLOEXEC)};
#ifdef __GLIBC__
    /* Left to itself, glibc raises this threshold, and then keeps large blocks that are freed. */
    mallopt(M_MMAP_THRESHOLD, MMAP_THRESHOLD_BYTES);
#endif
    alarm(0);
    getrlimit(RLIMIT_NOFILE, &kiosk.old_descriptor_limit);
    if (!reads_pipe)
        setrlimit(RLIMIT_NOFILE,
                  &(struct rlimit){DESCRIPTOR_LIMIT, kiosk.old_descriptor_limit.rlim_max});
    getrlimit(RLIMIT_NPROC, &kiosk.old_process_limit);
    setrlimit(RLIMIT_NPROC, &(struct rlimit){0, kiosk.old_process_limit.rlim_max});
    return kiosk;
}

/* A leak checker needs a descriptor and a thread at exit. */
void kiosk_stop(const Kiosk *kiosk)
{
    if (!kiosk->is_on)
        return;
    setrlimit(RLIMIT_NOFILE, &kiosk->old_descriptor_limit);
    setrlimit(RLIMIT_NPROC, &kiosk->old_process_limit);
    if (kiosk->statm_descriptor >= 0)
        close(kiosk->statm_descriptor);
}

/* This is a token bucket: each second of CPU moves resume_time on by 1 / CPU_SHARE seconds. */
double kiosk_limit_cpu(Kiosk *kiosk)
{
    if (!kiosk->is_on)
        return -INFINITY;
    const double total = cpu_seconds(), used = total - kiosk->cpu_seconds;
    kiosk->cpu_seconds = total;
    kiosk->resume_time =
        fmax(kiosk->resume_time, clock_now() - used - BURST_SECONDS) + used / CPU_SHARE;
    const int wait = clock_milliseconds_until(kiosk->resume_time - MAX_INPUT_LEAD_SECONDS);
    if (wait > 0)
        poll(NULL, 0, wait);
    return kiosk->resume_time;
}

/* Without /proc this is an estimate from the modes that are loaded and their undo history. */
static size_t resident_bytes(const Kiosk *kiosk, const Session *session)
{
    char text[128] = "", *second_field;
    if (pread(kiosk->statm_descriptor, text, sizeof text - 1, 0) > 0) {
        (void)strtoul(text, &second_field, 10);
        return strtoul(second_field, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE);
    }
    enum { PROGRAM_BYTES = 20 << 20, MODE_BYTES = 4 << 20 };
    size_t bytes = PROGRAM_BYTES;
    for (const Sim *sim = session->sims; sim < session->sims + mode_count(); sim++)
        bytes += sim->state ? MODE_BYTES + sim_undo_bytes(sim) : 0;
    return bytes;
}

static bool drop_oldest_undo(Sim *sim, int entries_to_keep)
{
    if (sim->undo_stack.count + sim->redo_stack.count <= entries_to_keep)
        return false;
    sim_limit_undo(sim, sim_undo_bytes(sim) - 1);
    return true;
}

/* Whether the mode has a design of the visitor's, on show or in its undo history. */
static bool holds_design(const Session *session, const Sim *sim)
{
    for (int i = 0; i < session->design_copies.count; i++)
        if (session->design_copies.items[i].mode == sim->mode && sim_undo_bytes(sim) > 0)
            return true;
    return sim_is_unsaved(sim);
}

/* Frees what the visitor will miss least. Returns false if there is nothing left to free. */
static bool free_something(Session *session, int undo_entries_to_keep)
{
    Sim *const current = session_sim(session), *const end = session->sims + mode_count();
    for (Sim *sim = session->sims; sim < end; sim++) {
        if (sim != current && sim->state && !holds_design(session, sim)) {
            sim_unload(sim);
            return true;
        }
    }
    for (Sim *sim = session->sims; sim < end; sim++)
        if (sim != current && drop_oldest_undo(sim, 0))
            return true;
    return drop_oldest_undo(current, undo_entries_to_keep);
}

bool kiosk_limit_memory(const Kiosk *kiosk, Session *session)
{
    for (size_t bytes; kiosk->is_on && (bytes = resident_bytes(kiosk, session)) > TARGET_BYTES;) {
        if (!free_something(session, bytes > MAX_BYTES ? 0 : 1))
            return bytes <= MAX_BYTES;
#ifdef __GLIBC__
        malloc_trim(0);
#endif
    }
    return true;
}
