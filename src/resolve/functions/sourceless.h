/* A function without a source joins the one of its name that has a source, if there is just one.
 * If its side has several, that casts doubt on the totals. */
#ifndef COVTAB_RESOLVE_FUNCTIONS_SOURCELESS_H
#define COVTAB_RESOLVE_FUNCTIONS_SOURCELESS_H

#include "model/model.h"

/* Comes after merge_same_functions. */
covtab_status join_sourceless_functions(struct model *model);

#endif
