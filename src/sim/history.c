#include "history.h"

#include <stdlib.h>
#include <string.h>

/* The farthest ones. */
void history_drop(Moments *stack, int count)
{
    for (int i = 0; i < count; i++) {
        free(stack->at[i].copy.bytes);
        run_release(stack->at[i].run);
    }
    stack->count -= count;
    memmove(stack->at, stack->at + count, (size_t)stack->count * sizeof(Moment));
}

static size_t bytes_of(const Moments *stack)
{
    size_t bytes = 0;
    for (int i = 0; i < stack->count; i++)
        bytes += stack->at[i].copy.size;
    return bytes;
}

size_t sim_undo_bytes(const Sim *sim)
{
    return bytes_of(&sim->past) + bytes_of(&sim->future);
}

void sim_forget(Sim *sim, size_t bytes)
{
    while (sim_undo_bytes(sim) > bytes)
        history_drop(sim->past.count >= sim->future.count ? &sim->past : &sim->future, 1);
}

void history_push(Sim *sim, Moments *stack, const char *what)
{
    history_drop(stack, stack->count == SIM_UNDO_DEPTH);
    const ArenaCopy copy = arena_copy(&sim->run->arena);
    if (!copy.bytes) {
        history_drop(stack, stack->count);
        return;
    }
    sim->run->users++;
    stack->at[stack->count++] = (Moment){sim->run, copy, sim->ticks, sim->steps, what};
    sim_forget(sim, SIM_UNDO_BYTES);
}

void history_mark(Sim *sim, const char *what)
{
    history_drop(&sim->future, sim->future.count);
    history_push(sim, &sim->past, what);
}

void history_revive(Moment *moment)
{
    arena_restore(&moment->run->arena, moment->copy);
    free(moment->copy.bytes);
}
