/* What the user is told. Each refusal gives COVTAB_ERROR_INPUT, unless memory runs out. */
#ifndef COVTAB_RESOLVE_PATHS_REFUSALS_H
#define COVTAB_RESOLVE_PATHS_REFUSALS_H

#include "resolve/paths/evidence.h"

/* The other pairs show whether a whole family of roots is in doubt. */
covtab_status refuse_roots(struct resolver *resolver, const struct evidence *evidence,
                           const struct pairs *pairs);

/* The checkout has placed copies in one file that differ. */
covtab_status refuse_checkout(struct resolver *resolver, const struct evidence *evidence);

/* A path that would be a file of the checkout may be `file` of the project round it. `root` is
 * empty for a relative path. */
covtab_status refuse_sibling(struct resolver *resolver, struct slice written, struct slice file,
                             struct slice root);

/* Inputs were added up under one path, and meant these two files of the checkout by it. */
covtab_status refuse_two_files(struct resolver *resolver, struct slice written, struct slice a,
                               struct slice b);

covtab_status refuse_equal_path(struct resolver *resolver, struct slice path,
                                const struct run *const runs[2], bool by_names);
covtab_status refuse_letter_case(struct resolver *resolver, const struct copy *a,
                                 const struct copy *b);

void tell_of_joined_roots(const struct resolver *resolver, const struct evidence *evidence,
                          size_t more);

void tell_of_met_roots(const struct resolver *resolver, const struct evidence *evidence);

#endif
