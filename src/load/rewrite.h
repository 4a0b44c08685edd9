/* From a path as an input wrote it to the one that the options make of it. */
#ifndef COVTAB_LOAD_REWRITE_H
#define COVTAB_LOAD_REWRITE_H

#include "model/builder.h"

/* What all threads share. */
struct rules {
    const covtab_load_options *options;
    bool runs_in_coverage;   /* the current folder is named `coverage`, which no path says */
    struct prefix *prefixes; /* of --strip-prefix, and then of --substitute */
};

/* They last as long as the arena. */
covtab_status rules_start(struct rules *rules, const covtab_load_options *options,
                          struct arena *arena);
void rules_warn_of_unused(const struct rules *rules, const struct runtime *runtime);

/* For one thread. */
struct rewriter {
    struct rules *rules;
    struct buffer path, spare;
};

/* Changes the origin's path, which then lasts until the next call, and says how in its key.
 * `input` is the path of the input, or empty. Gives COVTAB_ERROR_INPUT for a NUL byte. */
covtab_status rewrite_path(struct rewriter *rewriter, struct slice input, struct origin *origin);

void rewriter_release(struct rewriter *rewriter);

/* A drive letter has no case, so one that inputs write in both becomes a capital. */
covtab_status unite_drive_letters(struct model *model);

#endif
