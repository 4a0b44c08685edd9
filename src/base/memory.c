#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void *heap_resize(void *context, void *block, size_t size)
{
    (void)context;
    if (size > 0)
        return realloc(block, size);
    free(block);
    return NULL;
}

static void *resize(const covtab_allocator *allocator, void *block, size_t count, size_t size)
{
    if (count > SIZE_MAX / 2 / size)
        return NULL;
    return allocator->resize(allocator->context, block, count ? count * size : 1);
}

void *memory_allocate(const covtab_allocator *allocator, size_t count, size_t size)
{
    return resize(allocator, NULL, count, size);
}

void *memory_allocate_zeroed(const covtab_allocator *allocator, size_t count, size_t size)
{
    void *block = memory_allocate(allocator, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

void memory_release(const covtab_allocator *allocator, void *block)
{
    if (block)
        allocator->resize(allocator->context, block, 0);
}

void *memory_grow(const covtab_allocator *allocator, void *block, size_t *capacity, size_t needed,
                  size_t size)
{
    size_t count = *capacity * 2 > needed ? *capacity * 2 : needed;
    void *grown = resize(allocator, block, count, size);
    if (!grown)
        return block;
    *capacity = count;
    return grown;
}
