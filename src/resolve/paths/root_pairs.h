/* Which two folders may be checkouts of one project, and what the evidence says about them. */
#ifndef COVTAB_RESOLVE_PATHS_ROOT_PAIRS_H
#define COVTAB_RESOLVE_PATHS_ROOT_PAIRS_H

#include "resolve/paths/copies.h"
#include "resolve/paths/holders.h"

/* What one report holds under a root. */
struct holding {
    uint32_t report;
    size_t files, files_with_content;
};

struct root {
    struct slice path;              /* empty: that of relative paths */
    size_t first_home, home_end;    /* the ranks of the paths under it lie in this range */
    unsigned rooted_sides;          /* two roots with packages on one side stay apart */
    ARRAY(struct holding) holdings; /* in the order of the reports */
};

struct root_pair {
    uint32_t roots[2];
};

struct root_pairs {
    struct model *model;
    struct holders holders;
    struct copies copies;
    struct dictionary root_numbers;
    ARRAY(struct root) roots;
    ARRAY(struct root_pair) pairs; /* in an order that depends only on the paths */
    struct tally *tallies;         /* for each report; zero between uses */
    struct buffer path;
};

enum likeness { UNRELATED, LIKELY_ONE_PROJECT, ONE_PROJECT };

/* Release it in either case. */
covtab_status root_pairs_find(struct root_pairs *pairs, struct model *model);
void root_pairs_release(struct root_pairs *pairs);

covtab_status root_pair_judge(struct root_pairs *pairs, struct root_pair pair,
                              enum likeness *likeness, size_t *agreeing_files);

/* Does one report hold paths under both? They must have been judged. */
bool roots_side_by_side(const struct root *a, const struct root *b);

#endif
