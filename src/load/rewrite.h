/* From a path as an input wrote it to the one that the options make of it. */
#ifndef COVTAB_LOAD_REWRITE_H
#define COVTAB_LOAD_REWRITE_H

#include "model/builder.h"

/* For one thread. */
struct rewriter {
    const covtab_load_options *options;
    bool runs_in_coverage;
    struct buffer path, spare;
};

/* Is the current folder named `coverage`? No path says so. */
bool runs_in_coverage_folder(void);

/* Changes the origin's path, which then lasts until the next call, and says how in its key.
 * `input` is the path of the input, or empty. Gives COVTAB_ERROR_INPUT for a NUL byte. */
covtab_status rewrite_path(struct rewriter *rewriter, struct slice input, struct origin *origin);

void rewriter_release(struct rewriter *rewriter);

#endif
