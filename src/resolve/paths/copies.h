/* Are two paths copies of one file? They agree if most functions of the smaller are in the other,
 * under the same name and within two lines; without functions, if their lines are the same. */
#ifndef COVTAB_RESOLVE_PATHS_COPIES_H
#define COVTAB_RESOLVE_PATHS_COPIES_H

#include "model/model.h"

/* Sketches of the homes, by rank. */
struct copies {
    struct model *model;
    size_t *function_starts;
    struct sketch *sketches;
};

struct agreement {
    size_t evidence; /* how many functions or lines agree; 0 unless the copies do */
    size_t names;    /* the same for names alone, wherever they start */
};

/* Release it in either case. */
covtab_status copies_start(struct copies *copies, struct model *model);
void copies_release(struct copies *copies);

/* A file with neither functions nor lines counts for nothing. */
bool copy_has_content(const struct copies *copies, size_t rank);

covtab_status copies_compare(struct copies *copies, size_t rank, size_t other_rank,
                             struct agreement *agreement);

#endif
