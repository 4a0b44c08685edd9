/* The rows of `covtab merge`: one for each function. */
#ifndef COVTAB_ANALYSIS_FUNCTION_ROWS_H
#define COVTAB_ANALYSIS_FUNCTION_ROWS_H

#include "analysis/sheet.h"

/* The sheet's rows are functions. Unless `in_order`, they are sorted only as far as `top` needs. */
covtab_status function_rows(struct sheet *sheet, const covtab_merge_options *options,
                            bool in_order);

/* Has some source functions that no row stands for, since its inputs only count them? */
bool has_unnamed_functions(const struct model *model);

/* Fields to sort functions by. The context is the model. */
struct slice function_name_field(const void *function);
uint64_t function_source_field(const void *model, const void *function);

#endif
