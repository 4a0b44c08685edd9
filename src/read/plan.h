/* The step between finding the inputs and reading them. A format may look at their names, and at
 * the start of a few, to pair them, to pass some over, or to say that one may repeat another. */
#ifndef COVTAB_READ_PLAN_H
#define COVTAB_READ_PLAN_H

#include "read/format.h"

/* A regular file that is to be read. Pipes are no part of a plan. */
struct item {
    struct slice path; /* as named or found, not normalised; a NUL follows it */
    bool is_baseline;
    uint32_t search; /* the same for all that one INPUT led to */
    bool in_folder;  /* it was found, and not named outright */

    /* What a plan may set. */
    bool passed_over;
    bool is_required; /* another file lists it, so it is an error if it holds no report */
    bool is_raw;      /* the other reports of its search may have been made from it and its like */
    /* A chain of further files that the reader gets from reader_part; pass those over. */
    struct item *next_part;
    /* A table that counts only if its sources and rows differ from those of this one, and of the
     * twins that this one names in turn. */
    struct item *twin;
    /* The first item of a run that has many files, such as a site; in the first, itself. */
    struct item *leader;
    /* In a leader: the run counts only if its files' names or its counts differ from this input's.
     * Lines are compared, or the functions' hits if the run has no lines. */
    struct item *original;
};

struct plan_calls;

struct plan {
    const struct runtime *runtime;
    struct arena *arena; /* lasts until all is read */
    /* In the order of the arguments, baseline first, and within a folder in that of the paths. */
    ARRAY(struct item *) items;
    const struct plan_calls *calls;
};

/* One file or folder has many spellings, and one identity. It is zero if there is no such thing. */
struct identity {
    uint64_t device, inode;
};

struct plan_calls {
    covtab_status (*identify)(struct plan *plan, struct slice path, struct identity *identity);
    covtab_status (*peek)(struct plan *plan, struct slice path, size_t most, struct slice *bytes);
    covtab_status (*add)(struct plan *plan, const struct item *like, struct slice path,
                         struct item **added);
    covtab_status (*warn)(struct plan *plan, struct item *item, const struct finding *finding);
};

covtab_status plan_identify(struct plan *plan, struct slice path, struct identity *identity);

/* Up to `most` bytes from the start of a file, unpacked, decoded and padded; none if it cannot be
 * read. They last until the next call. */
covtab_status plan_peek(struct plan *plan, struct slice path, size_t most, struct slice *bytes);

/* Adds a file that was not named, as if it had been where `like` was. Moves `items`. */
covtab_status plan_add(struct plan *plan, const struct item *like, struct slice path,
                       struct item **added);

/* A message about an item, even one that is passed over. With `broken_input` the item is not read
 * and the load fails, but this still returns COVTAB_OK, so that planning goes on. */
PRINTF_LIKE(4)
covtab_status plan_warn(struct plan *plan, struct item *item, const struct notice *notice,
                        const char *format, ...);

#endif
