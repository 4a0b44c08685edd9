/* Which records are one branch. */
#ifndef COVTAB_RESOLVE_FUNCTIONS_BRANCHES_H
#define COVTAB_RESOLVE_FUNCTIONS_BRANCHES_H

#include "model/model.h"

/* Takes gathered coverage, and leaves it settled, with labels numbered in the order of their texts.
 */
covtab_status resolve_branches(struct model *model);

#endif
