/* llvm-cov's branches come in pairs. Those in a macro belong to the line that uses it. */
#ifndef COVTAB_READ_LLVM_BRANCHES_H
#define COVTAB_READ_LLVM_BRANCHES_H

#include "read/llvm/tuple.h"

/* Zero is an empty list. */
struct pairs {
    struct pair *items;
    size_t count, capacity;
};

/* Those of the source or function being read, with the macros that it uses. */
struct branches {
    struct pairs pairs;
    ARRAY(struct expansion) expansions;
};

void branches_release(const covtab_allocator *allocator, struct branches *branches);

/* [[LINE, COLUMN, END_LINE, END_COLUMN, TRUE_COUNT, FALSE_COUNT, FILE, ...]]
 * Returns true if one lies in a macro. */
bool branches_read(struct json *json, struct branches *branches);

/* A source tells of a macro's use in an object, and a function in one of its regions. */
void branches_read_expansion(struct json *json, struct branches *branches);
void branches_add_region(struct json *json, struct branches *branches, const uint64_t *region);

/* Moves them to the pairs of their source. */
void branches_keep(struct json *json, struct branches *branches, struct pairs *kept);

/* Gives the open section its branches, and sets `any_idle` if a condition was never evaluated. */
covtab_status pairs_give(struct sink *sink, struct pairs *pairs, bool instances_share,
                         bool *any_idle);

#endif
