/* Line 4 of one version of a source is not line 4 of another, so their counts cannot be added. */
#ifndef COVTAB_RESOLVE_FUNCTIONS_VERSIONS_H
#define COVTAB_RESOLVE_FUNCTIONS_VERSIONS_H

#include "model/model.h"

/* Refuses inputs of one side whose versions, checksums or texts of conditions differ. Takes
 * settled coverage, with its labels in order. */
covtab_status refuse_mixed_versions(const struct model *model);

#endif
