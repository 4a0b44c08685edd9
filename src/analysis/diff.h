/* The rows of `covtab diff`: the functions that changed between the baseline and the current side.
 */
#ifndef COVTAB_ANALYSIS_DIFF_H
#define COVTAB_ANALYSIS_DIFF_H

#include "analysis/sheet.h"

covtab_status diff_sheet(struct sheet *sheet, const covtab_diff_options *options);

#endif
