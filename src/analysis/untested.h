/* Which files that no test loaded count as missed code. */
#ifndef COVTAB_ANALYSIS_UNTESTED_H
#define COVTAB_ANALYSIS_UNTESTED_H

#include "analysis/neighbours.h"

/* A file whose lines no input gives, or that the patch does not list. Only if the globs keep it is
 * it read, or refused. */
struct untested_file {
    struct source *source;
    struct slice path;              /* from the top, as on disk; the source's is normalised */
    const struct source *lookalike; /* may be NULL */
    struct line_ranges worded;      /* if the patch lists them */
    enum extent extent;
    bool is_doubtful; /* it would not count, unless it is its lookalike */
};

struct untested {
    struct untested_file *files; /* in the model's arena */
    size_t count;
};

/* Is a file of this name of a kind that the inputs measure, or that --untested names? */
bool may_be_code(const struct neighbours *neighbours, covtab_strings globs, struct slice path);

/* Gives the checkout's files that match --untested, located. */
covtab_status list_untested(const struct neighbours *neighbours, covtab_strings globs,
                            struct pairing **pairings, size_t *count);

/* Adds a source for each of these files that has none and counts, and gives it to the pairing. */
covtab_status add_untested(const struct neighbours *neighbours, covtab_strings globs,
                           struct pairing *pairings, size_t count, struct untested *untested);

#endif
