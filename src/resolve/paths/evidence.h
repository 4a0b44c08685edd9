/* What the reports say of two roots. */
#ifndef COVTAB_RESOLVE_PATHS_EVIDENCE_H
#define COVTAB_RESOLVE_PATHS_EVIDENCE_H

#include "resolve/paths/copies.h"
#include "resolve/paths/joins.h"

/* Zero is none. */
struct evidence {
    struct range ranges[2];
    size_t common, counting, agreeing, differing; /* files */
    size_t weight;                                /* functions that agree */
    size_t differing_in_names;                    /* files, whatever their lines */
    const struct copy *alike[2], *unlike[2];      /* the first examples, or NULL */
};

covtab_status evidence_add(struct resolver *resolver, struct evidence *evidence, struct copy *a,
                           struct copy *b);
covtab_status weigh_roots(struct resolver *resolver, struct range a, struct range b,
                          struct evidence *evidence);

static inline bool most_files_differ(const struct evidence *evidence)
{
    return 2 * evidence->differing > evidence->counting;
}

/* Goes through the files that two roots have in common. `{{a, b}}` stands before the first. */
struct overlap {
    struct range ranges[2]; /* what is left of them */
    struct copy *copies[2];
};

bool overlap_next(struct overlap *overlap);

/* For the pairs of one side, one after the other. */
struct inquiry {
    struct resolver *resolver;
    enum side side;
    bool has_cut_pages; /* see struct pairs */
    struct joins joins;
    size_t *marks, mark;        /* for each run */
    const struct copy *witness; /* the last one, which often serves again */
};

/* Does one input hold a file under both roots, and show them to be parts of one project? */
covtab_status input_shows_parts(struct inquiry *inquiry, const struct evidence *evidence,
                                bool *shows);

/* For roots inside `join`: has that joined a file that lies in neither? If not, they may be
 * checkouts side by side, of which the other machine has one too. */
covtab_status join_shows_parts(struct inquiry *inquiry, const struct evidence *evidence,
                               const struct pair *join, bool *shows);

#endif
