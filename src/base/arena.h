/* Many small blocks that are released together. */
#ifndef COVTAB_BASE_ARENA_H
#define COVTAB_BASE_ARENA_H

#include "base/memory.h"
#include "base/slice.h"

/* `{.allocator = allocator}` is an empty arena. */
struct arena {
    const covtab_allocator *allocator;
    struct arena_chunk *chunk;
    size_t used;
};

/* Not zeroed. Returns NULL if memory runs out. */
void *arena_allocate(struct arena *arena, size_t size);

static inline void *arena_allocate_zeroed(struct arena *arena, size_t size)
{
    void *block = arena_allocate(arena, size);
    return block ? memset(block, 0, size) : NULL;
}

/* Points `*text` at a copy of its bytes, which a NUL follows. */
bool arena_keep(struct arena *arena, struct slice *text);

/* Gives up every block, but keeps memory for the next ones. */
void arena_reset(struct arena *arena);
void arena_release(struct arena *arena);

#endif
