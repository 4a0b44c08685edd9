/* An allocator that remembers its blocks, so that a piece of work can release them all at its end.
 * Unlike an arena it also serves arrays that grow. It is for one thread. */
#ifndef COVTAB_BASE_POOL_H
#define COVTAB_BASE_POOL_H

#include "base/memory.h"

/* `{.source = allocator}` is an empty pool. */
struct pool {
    const covtab_allocator *source;
    struct pool_block *first;
};

covtab_allocator pool_allocator(struct pool *pool);
void pool_release(struct pool *pool);

#endif
