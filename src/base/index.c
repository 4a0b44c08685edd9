#include "base/index.h"

#include <string.h>

bool index_reset(const covtab_allocator *allocator, struct index *index, size_t count)
{
    size_t size = 16;
    while (size < 2 * count || (size < 4 * count && size < 1024))
        size *= 2;
    if (size > index->capacity) {
        uint32_t *slots = memory_allocate(allocator, size, sizeof *slots);
        if (!slots)
            return false;
        memory_release(allocator, index->slots);
        *index = (struct index){slots, size, size};
    }
    index->size = size;
    memset(index->slots, 0, size * sizeof *index->slots);
    return true;
}

void index_release(const covtab_allocator *allocator, struct index *index)
{
    memory_release(allocator, index->slots);
    *index = (struct index){0};
}
