/* What the measured sources tell of a file that no input has: whether it is code, and how an input
 * would have written its path. */
#ifndef COVTAB_ANALYSIS_NEIGHBOURS_H
#define COVTAB_ANALYSIS_NEIGHBOURS_H

#include "analysis/lineup.h"

/* Each value is the number of a source, plus 1. */
struct neighbours {
    struct lineup *lineup;
    struct dictionary extensions;
    struct dictionary folders; /* from the top, that hold a source at any depth */
    struct dictionary reports; /* the folders in which the tests have left their reports */
};

covtab_status neighbours_start(struct neighbours *neighbours, struct lineup *lineup,
                               covtab_strings inputs);

bool neighbours_have_extension(const struct neighbours *neighbours, struct slice path);
bool neighbours_is_among_reports(const struct neighbours *neighbours, struct slice path);

/* Set `out` to what a source with this path from the top would have as `written`, and as `path`. */
void neighbours_spell_written(const struct neighbours *neighbours, struct slice path,
                              struct buffer *out);
void neighbours_spell_shown(const struct neighbours *neighbours, struct slice path,
                            struct buffer *out);

#endif
