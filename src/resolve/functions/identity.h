/* A function is a source and a readable name. */
#ifndef COVTAB_RESOLVE_FUNCTIONS_IDENTITY_H
#define COVTAB_RESOLVE_FUNCTIONS_IDENTITY_H

#include "model/model.h"

/* Moves each function to its source's home, and merges those of one name there. */
covtab_status merge_same_functions(struct model *model);

/* A function without a source joins the one of its name that has a source, if there is just one.
 * If its side has several, that casts doubt on the totals. */
covtab_status join_sourceless_functions(struct model *model);

#endif
