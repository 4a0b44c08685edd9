/* How the figures of each source differ between the baseline and the current side. */
#ifndef COVTAB_ANALYSIS_SOURCE_DIFF_H
#define COVTAB_ANALYSIS_SOURCE_DIFF_H

#include "analysis/sheet.h"

/* The rows of `covtab diff --by source`. With `all`, the unchanged have rows too. */
covtab_status source_diff_sheet(struct sheet *sheet, bool all);

/* Appends a clause that names the few sources whose metric fell most, if any fell. */
void append_largest_falls(struct buffer *out, const struct sheet *sheet, covtab_metric metric);

#endif
