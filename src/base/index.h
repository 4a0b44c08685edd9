/* A hash table of the numbers of items that are kept elsewhere. */
#ifndef COVTAB_BASE_INDEX_H
#define COVTAB_BASE_INDEX_H

#include "base/memory.h"

/* Zero is an index without room. */
struct index {
    uint32_t *slots; /* the number of an item, plus 1 */
    size_t size, capacity;
};

/* Empties it, and makes room for so many items. Returns false if memory runs out. */
bool index_reset(const covtab_allocator *allocator, struct index *index, size_t count);
void index_release(const covtab_allocator *allocator, struct index *index);

typedef bool index_match(const void *items, uint32_t item, const void *sought);

/* The slot of the item that matches what is sought, or the empty one where it belongs. */
static inline uint32_t *index_slot(const struct index *index, uint32_t hash, index_match *matches,
                                   const void *items, const void *sought)
{
    for (size_t at = hash;; at++) {
        uint32_t *slot = &index->slots[at & (index->size - 1)];
        if (*slot == 0 || matches(items, *slot - 1, sought))
            return slot;
    }
}

#endif
