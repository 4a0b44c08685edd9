/* Finds the data of each object, by the names of the files. */
#ifndef COVTAB_READ_GCOV_PAIRS_H
#define COVTAB_READ_GCOV_PAIRS_H

#include "read/gcov/records.h"
#include "read/plan.h"

/* A file of notes or data. */
struct half {
    struct item *item;
    struct slice stem;   /* its path, less the extension */
    struct item *newest; /* in notes: the end of the chain of its parts */
};

struct halves {
    struct half *items;
    size_t count, capacity;
};

/* What a path's extension says of it; `.gz` may follow that. */
enum file_role role_by_name(struct slice path, struct slice *stem);

/* Makes data the parts of their notes, and passes over build systems' tests of the compiler. */
covtab_status plan_pairs(struct plan *plan);

/* The same for data that do not lie beside their notes, as under GCOV_PREFIX or -fprofile-dir. */
covtab_status pair_strays(struct plan *plan, struct halves *notes, const struct halves *strays);

static inline void join_halves(struct half *notes, struct item *data)
{
    (notes->newest ? notes->newest : notes->item)->next_part = data;
    notes->newest = data;
}

/* Takes the last name off a path. -fprofile-dir writes `#` for a slash. */
static inline struct slice take_last_name(struct slice *path)
{
    size_t start = path->length;
    while (start > 0 && path->bytes[start - 1] != '/' && path->bytes[start - 1] != '#')
        start--;
    struct slice name = slice_skip(*path, start);
    path->length = start - (start > 0);
    return name;
}

#endif
