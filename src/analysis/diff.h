/* The rows of `covtab diff`: the functions that changed since the baseline. */
#ifndef COVTAB_ANALYSIS_DIFF_H
#define COVTAB_ANALYSIS_DIFF_H

#include "analysis/sheet.h"

covtab_status diff_sheet(struct sheet *sheet, const covtab_diff_options *options);

#endif
