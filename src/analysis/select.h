/* --include, --exclude and their like for functions, on both sides. The steps come in order. */
#ifndef COVTAB_ANALYSIS_SELECT_H
#define COVTAB_ANALYSIS_SELECT_H

#include "model/model.h"

/* It lasts as long as the model. */
struct selection;

/* Before paths are resolved: takes the home from sources that are excluded as written. */
covtab_status select_written(struct model *model, const covtab_load_options *options,
                             struct selection **selection);

/* Once they are: marks sources as excluded, and warns of patterns that have matched no path. */
covtab_status select_sources(struct selection *selection);

/* Once functions are resolved: removes those that are not wanted, or whose source is not. */
void select_functions(struct selection *selection);

/* Marks the homes that `--include glob` would keep. The others are left as they are. */
void match_sources(const struct model *model, struct slice glob, bool *by_rank);

#endif
