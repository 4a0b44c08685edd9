/* Sets of lines, such as those that a patch adds or a marker leaves out. */
#ifndef COVTAB_CHECKOUT_LINE_RANGES_H
#define COVTAB_CHECKOUT_LINE_RANGES_H

#include "base/counters.h"

/* In order and apart. Zero is empty. */
struct line_ranges {
    struct line_range *items;
    size_t count, capacity;
};

/* The range may overlap the others, but must not lie before one. Returns false if memory runs out.
 */
bool line_ranges_add(const covtab_allocator *allocator, struct line_ranges *ranges,
                     struct line_range range);

bool line_ranges_have(const struct line_range *ranges, size_t count, uint32_t line);

#endif
