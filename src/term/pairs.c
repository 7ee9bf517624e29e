/* Mark and sweep, with the screen as the only root. */
#include "pairs.h"

#include <string.h>

Pairs pairs_create(Arena *arena, int capacity)
{
    unsigned slots = 4;
    while (slots < 2u * (unsigned)capacity)
        slots *= 2;
    return (Pairs){.capacity = capacity,
                   .live_count = 1,
                   .pairs = ARENA_NEW(arena, Pair, capacity),
                   .slots = ARENA_NEW(arena, int, slots),
                   .slot_mask = slots - 1};
}

/* The slot that holds these colours, or the empty one where they belong. */
static int *slot_of(const Pairs *pairs, SgrColor fg, SgrColor bg)
{
    for (unsigned i = (fg * 0x9e3779b1u + bg * 0x85ebca77u) >> 12;; i++) {
        int *slot = &pairs->slots[i & pairs->slot_mask];
        if (*slot == 0 || (pairs->pairs[*slot].fg == fg && pairs->pairs[*slot].bg == bg))
            return slot;
    }
}

int pairs_find(Pairs *pairs, SgrColor fg, SgrColor bg, bool *is_new)
{
    *is_new = false;
    if (fg == SGR_DEFAULT && bg == SGR_DEFAULT)
        return 0;
    int *slot = slot_of(pairs, fg, bg);
    if (*slot)
        return *slot;
    if (pairs->live_count >= pairs->capacity)
        return -1;
    while (pairs->cursor == 0 || pairs->pairs[pairs->cursor].live)
        pairs->cursor = (pairs->cursor + 1) % pairs->capacity;
    pairs->pairs[pairs->cursor] = (Pair){fg, bg, true};
    pairs->live_count++;
    *is_new = true;
    return *slot = pairs->cursor;
}

void pairs_keep_only(Pairs *pairs, const int *numbers, int count)
{
    memset(pairs->slots, 0, sizeof *pairs->slots * (pairs->slot_mask + 1));
    for (int i = 0; i < pairs->capacity; i++)
        pairs->pairs[i].live = false;
    pairs->live_count = 1;
    for (int i = 0; i < count; i++) {
        Pair *pair = &pairs->pairs[numbers[i]];
        if (numbers[i] != 0 && !pair->live) {
            pair->live = true;
            pairs->live_count++;
            *slot_of(pairs, pair->fg, pair->bg) = numbers[i];
        }
    }
}
