/* Lines up files, which a patch or the checkout names, with the sources that the inputs have.
 * To take a file for the wrong source could pass a gate, so in doubt it is none, or is refused. */
#ifndef COVTAB_ANALYSIS_LINEUP_H
#define COVTAB_ANALYSIS_LINEUP_H

#include "checkout/patch.h"
#include "model/model.h"

struct lineup {
    struct model *model;
    const struct runtime *runtime; /* its allocator is a pool, so nothing is released */

    /* The current side's, also those that were excluded as written. */
    ARRAY(struct source *) by_ending;
    bool is_placed; /* one of them is a file of the checkout */
    struct buffer path, text;
};

struct pairing {
    struct patched_file file;
    struct slice path; /* from the top, as far as that is known */
    bool is_located;   /* that is certain, so only `path` is compared */

    struct source *source; /* NULL if no input has the file */
    bool is_by_ending;     /* then `root` is what precedes the file's path in the source's */
    struct slice root;
};

covtab_status lineup_start(struct lineup *lineup, struct model *model,
                           const struct runtime *runtime);

struct namesakes {
    struct source **items;
    size_t count;
};

/* The sources that end with a path. One that has just that path comes first. */
struct namesakes lineup_find_namesakes(const struct lineup *lineup, struct slice ending);

/* For a path that could be either of two. Always an error. */
covtab_status lineup_refuse_two(const struct lineup *lineup, struct slice path, struct slice one,
                                struct slice other);

/* Sets `source` of each. */
covtab_status lineup_pair(struct lineup *lineup, struct pairing *pairings, size_t count);

/* A source outside the checkout's files that may be this file under another path, or NULL. */
const struct source *lineup_find_lookalike(const struct lineup *lineup, struct slice path);

#endif
