/* Tools number the branches of a line in their own ways, and a line never has more branches than
 * one run gave it. Runs whose keys lie within those of another unite with it. Of numberings that
 * do not fit together, the best covered counts alone. */
#ifndef COVTAB_RESOLVE_FUNCTIONS_BRANCHES_H
#define COVTAB_RESOLVE_FUNCTIONS_BRANCHES_H

#include "model/model.h"

/* Takes gathered coverage, and leaves it settled, with its labels in the order of their texts. */
covtab_status resolve_branches(struct model *model);

#endif
