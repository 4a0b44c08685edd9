/* Leaves out the code that markers name, and the branches of exceptions. */
#ifndef COVTAB_ANALYSIS_LEAVE_OUT_H
#define COVTAB_ANALYSIS_LEAVE_OUT_H

#include "model/model.h"

/* Once functions are resolved, and before they are folded. */
covtab_status leave_out_code(struct model *model, const covtab_load_options *options);

#endif
