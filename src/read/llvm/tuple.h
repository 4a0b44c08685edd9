/* llvm-cov writes segments, regions and branches as arrays of numbers and flags. */
#ifndef COVTAB_READ_LLVM_TUPLE_H
#define COVTAB_READ_LLVM_TUPLE_H

#include "read/syntax/json.h"

/* What stands where in each kind, and how many items it must have. */
enum { LINE, COLUMN, END_LINE, LONGEST_TUPLE = 8 };
enum { SEGMENT_COUNT = 2, HAS_COUNT, IS_ENTRY, IS_GAP, SHORTEST_SEGMENT = 5 };
enum { REGION_COUNT = 4, REGION_FILE, EXPANDED_FILE, REGION_KIND, SHORTEST_REGION };
enum { TRUE_COUNT = 4, FALSE_COUNT, BRANCH_FILE, SHORTEST_BRANCH };

/* Fills LONGEST_TUPLE items. Newer versions add items at the end, and older ones lack them. */
void tuple_read(struct json *json, uint64_t *tuple, size_t shortest);

static inline uint32_t tuple_clamped(uint64_t number)
{
    return number < LARGEST_LINE ? (uint32_t)number : LARGEST_LINE;
}

ALWAYS_INLINE bool fits_item(const char **at, const char *before, uint64_t *item)
{
    uint32_t place = 0;
    bool fits = fits_place(at, before, &place);
    *item = place;
    return fits;
}

/* [LINE, COLUMN, END_LINE, END_COLUMN, COUNT    Regions and branches start so. */
ALWAYS_INLINE bool fits_counted_span(const char **at, uint64_t *tuple)
{
    return fits_item(at, "[", &tuple[LINE]) && fits_item(at, ",", &tuple[COLUMN]) &&
           fits_item(at, ",", &tuple[END_LINE]) && fits_item(at, ",", &tuple[END_LINE + 1]) &&
           fits_count(at, ",", &tuple[REGION_COUNT]);
}

/* [LINE, COLUMN, END_LINE, END_COLUMN, COUNT, FILE, EXPANDED_FILE, KIND] */
void tuple_read_region(struct json *json, uint64_t *region);

#endif
