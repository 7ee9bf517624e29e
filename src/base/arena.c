/* An arena is a list of separate allocations, so that a sanitizer still sees each one's end. */
#include "slosh/arena.h"

#include <stdint.h>
#include <stdlib.h>

enum { CACHE_LINE = 64 };

struct ArenaBlock {
    struct ArenaBlock *next;
};

void *arena_alloc(Arena *arena, size_t count, size_t size)
{
    const size_t slack = sizeof(struct ArenaBlock) + CACHE_LINE;
    const bool fits = size == 0 || count <= (PTRDIFF_MAX - slack) / size;
    /* calloc leaves pages untouched, so room for the worst case costs nothing until it is used. */
    struct ArenaBlock *block = fits ? calloc(1, count * size + slack) : NULL;
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    block->next = arena->blocks;
    arena->blocks = block;
    char *start = (char *)(block + 1);
    return start + (CACHE_LINE - (uintptr_t)start % CACHE_LINE);
}

void arena_free(Arena *arena)
{
    for (struct ArenaBlock *block = arena->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    *arena = (Arena){0};
}
