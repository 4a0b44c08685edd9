/* Finds the pairs of roots that might be one: what precedes the longest common ending of two paths
 * whose copies do not differ. */
#ifndef COVTAB_RESOLVE_PATHS_PAIRS_H
#define COVTAB_RESOLVE_PATHS_PAIRS_H

#include "resolve/paths/resolver.h"

struct pair {
    struct place roots[2];
    uint32_t votes;  /* the files that have led to it */
    uint32_t number; /* in the order of their finding */
};

/* Those with most votes come first. */
struct pairs {
    struct pair *items;
    size_t count, capacity;
    bool has_cut_pages; /* some page's path ends a longer one, and has led to no pair */
};

covtab_status find_pairs_within(struct resolver *resolver, enum side side, struct pairs *pairs);

/* The first root of each pair is the current side's, and the second the baseline's. Only copies
 * that the other side lacks take part, and lines may have moved. */
covtab_status find_pairs_across(struct resolver *resolver, struct pairs *pairs);

#endif
