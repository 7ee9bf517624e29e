/* The undo and redo stacks of a Sim (a running mode). An entry is a snapshot of the arena of a Run,
 * which is a built world with all of its state. Each entry holds a counted reference to its Run. */
#include "history.h"

#include <stdlib.h>
#include <string.h>

static void free_entry(UndoEntry *entry)
{
    free(entry->snapshot.bytes);
    run_release(entry->run);
}

void history_drop_newest(UndoStack *stack)
{
    if (stack->count > 0)
        free_entry(&stack->items[--stack->count]);
}

void history_drop_oldest(UndoStack *stack, int count)
{
    for (int i = 0; i < count; i++)
        free_entry(&stack->items[i]);
    stack->count -= count;
    memmove(stack->items, stack->items + count, (size_t)stack->count * sizeof(UndoEntry));
}

static size_t stack_bytes(const UndoStack *stack)
{
    size_t bytes = 0;
    for (int i = 0; i < stack->count; i++)
        bytes += stack->items[i].snapshot.size;
    return bytes;
}

size_t sim_undo_bytes(const Sim *sim)
{
    return stack_bytes(&sim->undo_stack) + stack_bytes(&sim->redo_stack);
}

/* Drops entries from the bottom of whichever stack is deeper, until the rest fit in `bytes`. */
void sim_limit_undo(Sim *sim, size_t bytes)
{
    while (sim_undo_bytes(sim) > bytes)
        history_drop_oldest(sim->undo_stack.count >= sim->redo_stack.count ? &sim->undo_stack
                                                                           : &sim->redo_stack,
                            1);
}

/* Pushes a snapshot of the present state. `label` names the change for the user, as in "undid the
 * LABEL". */
void history_push(Sim *sim, UndoStack *stack, const char *label)
{
    sim->last_changed_setting = NULL;
    if (stack->count == SIM_MAX_UNDO_DEPTH)
        history_drop_oldest(stack, 1);
    const ArenaSnapshot snapshot = arena_snapshot(&sim->run->arena);
    /* Memory has run out. Empty the stack, since without this entry one undo would take back two
     * changes. */
    if (!snapshot.bytes) {
        history_drop_oldest(stack, stack->count);
        return;
    }
    sim->run->ref_count++;
    stack->items[stack->count++] = (UndoEntry){.run = sim->run,
                                               .snapshot = snapshot,
                                               .ticks = sim->ticks,
                                               .steps = sim->steps,
                                               .label = label};
    sim_limit_undo(sim, SIM_MAX_UNDO_BYTES);
}

/* Call this before a new change. It saves the state for undo, and empties the redo stack. */
void history_record_change(Sim *sim, const char *label)
{
    history_drop_oldest(&sim->redo_stack, sim->redo_stack.count);
    history_push(sim, &sim->undo_stack, label);
}

/* Puts the entry's Run back as it was in the snapshot. The entry's reference to that Run passes to
 * the caller. */
void history_restore_entry(UndoEntry *entry)
{
    arena_restore(&entry->run->arena, entry->snapshot);
    free(entry->snapshot.bytes);
}
