/* Ordering short lists on one thread. Long ones go to sort.h. */
#ifndef COVTAB_BASE_ORDER_H
#define COVTAB_BASE_ORDER_H

#include <stdint.h>
#include <stdlib.h>

static inline int order_of_numbers(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

/* qsort, for lists that may be empty and are mostly in order already. */
static inline void order_items(void *items, size_t count, size_t size,
                               int (*compare)(const void *, const void *))
{
    const char *bytes = items;
    for (size_t i = 1; i < count; i++) {
        if (compare(bytes + (i - 1) * size, bytes + i * size) > 0) {
            qsort(items, count, size, compare);
            return;
        }
    }
}

#define ARRAY_ORDER(array, compare) \
    order_items((array).items, (array).count, sizeof *(array).items, compare)

#endif
