/* Which reports hold which path. Paths that one report holds side by side are never joined. */
#ifndef COVTAB_RESOLVE_PATHS_HOLDERS_H
#define COVTAB_RESOLVE_PATHS_HOLDERS_H

#include "model/model.h"

struct origins {
    bool has_full_path;    /* not only that of a page */
    unsigned rooted_sides; /* a bit for each side on which it was rooted in a package folder */
};

/* The reports that hold each home, by rank, each list in rising order. */
struct holders {
    size_t *starts;
    uint32_t *reports;
    struct origins *origins;
};

/* Release it in either case. */
covtab_status holders_find(const struct model *model, struct holders *holders);
void holders_release(const struct model *model, struct holders *holders);
bool held_together(const struct holders *holders, size_t rank, size_t other_rank);

#endif
