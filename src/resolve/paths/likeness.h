/* Whether two copies look like one file, by the names and starts of their functions, or else by
 * their lines. */
#ifndef COVTAB_RESOLVE_PATHS_LIKENESS_H
#define COVTAB_RESOLVE_PATHS_LIKENESS_H

#include "resolve/paths/sketches.h"

enum verdict { COUNTS_FOR_NOTHING, UNSURE, AGREE, DIFFER };

struct likeness {
    enum verdict verdict;
    size_t weight; /* how many functions agree, or what the lines are worth in functions */
    bool names_differ;
    bool may_be_excerpt; /* by just one name, and one copy is a table, which may lack rows */
};

covtab_status copies_compare(struct resolver *resolver, struct copy *a, struct copy *b,
                             struct likeness *likeness);

#endif
