/* Allocation through the caller's allocator, and arrays that grow. Every allocation can fail. */
#ifndef COVTAB_BASE_MEMORY_H
#define COVTAB_BASE_MEMORY_H

#include "covtab/covtab.h"

/* realloc and free, as an allocator's function. */
void *heap_resize(void *context, void *block, size_t size);

/* These return NULL only on failure, also for a count of 0. */
void *memory_allocate(const covtab_allocator *allocator, size_t count, size_t size);
void *memory_allocate_zeroed(const covtab_allocator *allocator, size_t count, size_t size);

void memory_release(const covtab_allocator *allocator, void *block);

/* Zero is an empty array. */
#define ARRAY(type)             \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

/* Makes room for `more` items, or leaves the array as it is and gives false. */
#define ARRAY_RESERVE(allocator, array, more)                                     \
    ((array).capacity - (array).count >= (more) ||                                \
     ((array).items = memory_grow(allocator, (array).items, &(array).capacity,    \
                                  (array).count + (more), sizeof *(array).items), \
      (array).capacity - (array).count >= (more)))

#define ARRAY_PUSH(allocator, array, ...) \
    (ARRAY_RESERVE(allocator, array, 1) && ((array).items[(array).count++] = (__VA_ARGS__), true))

/* Returns the grown block and raises `*capacity`, or returns the old block. */
void *memory_grow(const covtab_allocator *allocator, void *block, size_t *capacity, size_t needed,
                  size_t size);

static inline size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

/* Returns the status of a call that fails. Only for a function that has nothing to release. */
#define TRY(call)                     \
    do {                              \
        covtab_status tried = (call); \
        if (tried != COVTAB_OK)       \
            return tried;             \
    } while (0)

/* For a function that fails only when memory runs out. */
static inline covtab_status memory_status(bool succeeded)
{
    return succeeded ? COVTAB_OK : COVTAB_ERROR_MEMORY;
}

#endif
