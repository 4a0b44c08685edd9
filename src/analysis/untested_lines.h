/* The lines of the files that no test loaded. */
#ifndef COVTAB_ANALYSIS_UNTESTED_LINES_H
#define COVTAB_ANALYSIS_UNTESTED_LINES_H

#include "analysis/untested.h"

/* Once sources are selected: gives those that remain their missed lines, and names them. */
covtab_status count_untested(struct model *model, const struct untested *untested);

#endif
