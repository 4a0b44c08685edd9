/* Sources with the same path are one, and the first of them is the home of all. */
#ifndef COVTAB_RESOLVE_HOMES_H
#define COVTAB_RESOLVE_HOMES_H

#include "model/model.h"

/* Sets `home`, `rank` and the model's `homes`. Call it again when paths have changed. */
covtab_status homes_find(struct model *model);

/* The rank of the first home whose path is not below this one. */
size_t homes_search(const struct model *model, struct slice path);

/* Moves the coverage of every source to its home. */
covtab_status homes_gather_coverage(struct model *model);

/* Finishes all coverage, and warns of what is wrong with its counts. */
covtab_status homes_finish_coverage(struct model *model);

#endif
