/* Memory that is taken piece by piece and given back all at once. */
#ifndef SLOSH_ARENA_H
#define SLOSH_ARENA_H

#include <stdbool.h>
#include <stddef.h>

/* A zeroed Arena is empty and ready. */
typedef struct {
    struct ArenaBlock *blocks;
    bool failed; /* stays set, so that a run of allocations needs one check at its end */
} Arena;

/* Zeroed and aligned to a cache line; NULL when memory runs out. */
void *arena_alloc(Arena *arena, size_t count, size_t size);
void arena_free(Arena *arena);

#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc(arena, (size_t)(count), sizeof(Type)))

#endif
