#include "base/pool.h"

struct pool_block {
    struct pool_block *next, **link; /* `link` is what points at this block */
    max_align_t content[];
};

static void push(struct pool *pool, struct pool_block *block)
{
    *block = (struct pool_block){pool->first, &pool->first};
    if (block->next)
        block->next->link = &block->next;
    pool->first = block;
}

static void *resize(void *context, void *content, size_t size)
{
    struct pool *pool = context;
    struct pool_block *old = content ? (struct pool_block *)content - 1 : NULL;
    if (old) {
        *old->link = old->next;
        if (old->next)
            old->next->link = old->link;
    }
    struct pool_block *block =
        pool->source->resize(pool->source->context, old, size ? sizeof *block + size : 0);
    if (block || (old && size))
        push(pool, block ? block : old);
    return block ? block->content : NULL;
}

covtab_allocator pool_allocator(struct pool *pool)
{
    return (covtab_allocator){resize, pool};
}

void pool_release(struct pool *pool)
{
    for (struct pool_block *next; pool->first; pool->first = next) {
        next = pool->first->next;
        memory_release(pool->source, pool->first);
    }
}
