/* The arena allocator, and snapshots of an arena's contents for undo. Each allocation is a separate
 * calloc block in a linked list, so that a sanitizer still detects an overrun of any one of
 * them. */
#include "slosh/base/arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { CACHE_LINE_BYTES = 64, SNAPSHOT_CHUNK_BYTES = 1024, LARGE_BLOCK_BYTES = 64 << 10 };

struct ArenaBlock {
    struct ArenaBlock *next;
    unsigned char *start; /* the caller's memory, which follows this header at a cache line */
    size_t size;
};

/* Gives back to the system every page that lies wholly inside a block. */
static void release_pages(const struct ArenaBlock *block)
{
    const size_t page_size = (size_t)sysconf(_SC_PAGESIZE);
    const size_t to_first_page = page_size - (uintptr_t)block->start % page_size;
    if (block->size >= to_first_page + page_size)
        (void)madvise(block->start + to_first_page,
                      (block->size - to_first_page) / page_size * page_size, MADV_DONTNEED);
}

void *arena_alloc(Arena *arena, size_t count, size_t size)
{
    const size_t overhead = sizeof(struct ArenaBlock) + CACHE_LINE_BYTES;
    const bool fits = size == 0 || count <= (PTRDIFF_MAX - overhead) / size;
    struct ArenaBlock *block = fits ? calloc(1, count * size + overhead) : NULL;
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    unsigned char *payload = (unsigned char *)(block + 1);
    const size_t padding = CACHE_LINE_BYTES - (uintptr_t)payload % CACHE_LINE_BYTES;
    *block = (struct ArenaBlock){
        .next = arena->blocks, .start = payload + padding, .size = count * size};
    arena->blocks = block;
    /* A large array should cost no memory until it is used, but calloc writes to every page of
     * memory that it reuses. */
    if (block->size >= LARGE_BLOCK_BYTES)
        release_pages(block);
    return block->start;
}

char *arena_strdup(Arena *arena, const char *text)
{
    const size_t size = strlen(text) + 1;
    char *copy = ARENA_NEW(arena, char, size);
    return copy ? memcpy(copy, text, size) : NULL;
}

void arena_free(Arena *arena)
{
    for (struct ArenaBlock *block = arena->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    *arena = (Arena){0};
}

static size_t chunk_size(const struct ArenaBlock *block, size_t offset)
{
    return block->size - offset < SNAPSHOT_CHUNK_BYTES ? block->size - offset
                                                       : SNAPSHOT_CHUNK_BYTES;
}

static bool is_zero(const unsigned char *bytes, size_t size)
{
    static const unsigned char zeros[SNAPSHOT_CHUNK_BYTES];
    return memcmp(bytes, zeros, size) == 0;
}

/* Writes the arena chunk by chunk: a flag byte, and then the chunk's bytes unless they are all
 * zero. Returns the size. If `out` is NULL, it only measures. */
static size_t pack_snapshot(const Arena *arena, unsigned char *out)
{
    size_t packed_size = 0;
    for (const struct ArenaBlock *block = arena->blocks; block; block = block->next) {
        for (size_t offset = 0; offset < block->size; offset += SNAPSHOT_CHUNK_BYTES) {
            const size_t size = chunk_size(block, offset);
            const size_t stored_size = is_zero(block->start + offset, size) ? 0 : size;
            if (out) {
                out[packed_size] = stored_size > 0;
                memcpy(out + packed_size + 1, block->start + offset, stored_size);
            }
            packed_size += 1 + stored_size;
        }
    }
    return packed_size;
}

ArenaSnapshot arena_snapshot(const Arena *arena)
{
    const size_t size = pack_snapshot(arena, NULL);
    /* The extra byte avoids malloc(0), which may return NULL. */
    const ArenaSnapshot snapshot = {malloc(size + 1), size};
    if (snapshot.bytes)
        pack_snapshot(arena, snapshot.bytes);
    return snapshot;
}

void arena_restore(Arena *arena, ArenaSnapshot snapshot)
{
    const unsigned char *next = snapshot.bytes;
    for (const struct ArenaBlock *block = arena->blocks; block; block = block->next) {
        for (size_t offset = 0; offset < block->size; offset += SNAPSHOT_CHUNK_BYTES) {
            const size_t size = chunk_size(block, offset);
            const bool is_stored = *next++;
            if (is_stored) {
                memcpy(block->start + offset, next, size);
                next += size;
            } else if (!is_zero(block->start + offset, size)) {
                /* Writing only where necessary keeps unused pages out of memory. */
                memset(block->start + offset, 0, size);
            }
        }
    }
}

/* The addresses stay valid, but the contents are lost until a snapshot is restored. */
void arena_release_pages(Arena *arena)
{
    for (const struct ArenaBlock *block = arena->blocks; block; block = block->next)
        release_pages(block);
}
