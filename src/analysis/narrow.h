/* What is left of a model under --patch or --since. */
#ifndef COVTAB_ANALYSIS_NARROW_H
#define COVTAB_ANALYSIS_NARROW_H

#include "model/model.h"

/* After every other filter: keeps only what lies on the lines that find_change has given. */
covtab_status narrow_to_change(struct model *model);

#endif
