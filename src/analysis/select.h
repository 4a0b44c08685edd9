/* --include, --exclude and their like for functions. */
#ifndef COVTAB_ANALYSIS_SELECT_H
#define COVTAB_ANALYSIS_SELECT_H

#include "model/model.h"

/* Marks sources as excluded and removes functions, on both sides. Warns of unused patterns. */
covtab_status select_coverage(struct model *model, const covtab_load_options *options);

#endif
