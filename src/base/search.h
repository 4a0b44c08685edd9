/* Binary search, in whatever can be asked about by its index. */
#ifndef COVTAB_BASE_SEARCH_H
#define COVTAB_BASE_SEARCH_H

#include <stdbool.h>
#include <stddef.h>

/* The first index below `count` that is not before what is sought, or `count`. */
static inline size_t
search_first(size_t count, bool (*is_before)(const void *list, size_t index, const void *sought),
             const void *list, const void *sought)
{
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (is_before(list, middle, sought))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

#endif
