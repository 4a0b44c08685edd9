/* A compiler's own data measure every header that was included, its own too. */
#ifndef COVTAB_ANALYSIS_TOOLCHAIN_H
#define COVTAB_ANALYSIS_TOOLCHAIN_H

#include "model/model.h"

/* Before paths are resolved: takes the home from the toolchain's headers, and says so. */
covtab_status leave_out_toolchain(struct model *model);

#endif
