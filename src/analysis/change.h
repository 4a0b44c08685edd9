/* --patch, --since and --untested: which files and lines they name. */
#ifndef COVTAB_ANALYSIS_CHANGE_H
#define COVTAB_ANALYSIS_CHANGE_H

#include "analysis/untested.h"

/* Once paths are resolved: reads the patch, and gives each source its changed lines. Files that no
 * input has become empty sources, so that the globs see them before count_untested does. */
covtab_status find_change(struct model *model, const covtab_load_options *options,
                          struct untested *untested);

#endif
