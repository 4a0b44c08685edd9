/* Finds the equal items of a list, on all threads. */
#ifndef COVTAB_BASE_GROUP_H
#define COVTAB_BASE_GROUP_H

#include "base/runtime.h"

struct grouping {
    size_t count; /* below 2^31 */
    uint32_t (*hash)(const void *context, size_t item);
    bool (*equal)(const void *context, size_t item, size_t other);
    const void *context;
};

/* Gives for each item the index of the first that equals it, which may be its own. The caller
 * releases the array. Returns NULL if memory runs out. */
uint32_t *group_equal_items(const struct runtime *runtime, const struct grouping *grouping);

#endif
