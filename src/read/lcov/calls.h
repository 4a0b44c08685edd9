/* A tracefile declares a function in one record and counts its calls in another, by name. */
#ifndef COVTAB_READ_LCOV_CALLS_H
#define COVTAB_READ_LCOV_CALLS_H

#include "read/sink.h"

/* Zero is empty. */
struct calls {
    struct rows rows;     /* the FNDA records of a section */
    struct index by_name; /* each name's next function that lacks its FNDA */
    ARRAY(uint32_t) next_of_name;
};

/* Adds the calls to the functions of the sink's section. The nth FNDA of a name belongs to its nth
 * FN, or else to its last, or else stands alone. */
covtab_status calls_pair(struct calls *calls, struct sink *sink);

void calls_release(const covtab_allocator *allocator, struct calls *calls);

#endif
