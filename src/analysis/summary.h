/* The rows of `covtab summary`: figures for each source, folder, input or scope, then TOTAL. */
#ifndef COVTAB_ANALYSIS_SUMMARY_H
#define COVTAB_ANALYSIS_SUMMARY_H

#include "analysis/sheet.h"

covtab_status summary_sheet(struct sheet *sheet, const covtab_summary_options *options);

#endif
