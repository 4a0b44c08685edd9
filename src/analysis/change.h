/* --patch, --since and --untested: which files and lines they name. */
#ifndef COVTAB_ANALYSIS_CHANGE_H
#define COVTAB_ANALYSIS_CHANGE_H

#include "analysis/untested.h"
#include "checkout/since.h"

/* Once paths are resolved: reads the patch, and gives each source its changed lines. Files that no
 * input has become empty sources, so that the globs see them before count_untested does. `since` is
 * NULL without --since. */
covtab_status find_change(struct model *model, const covtab_load_options *options,
                          struct since *since, struct untested *untested);

#endif
