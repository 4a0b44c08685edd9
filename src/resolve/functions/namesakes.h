/* Some names do not tell one function from another: `(anonymous_2)` is another function in each
 * run, and several methods may be called `add`. Within a source and a side those are matched by
 * their line, then by their order on it. Each takes its smallest name, with `[2]` if that is
 * taken. One without a line keeps its name, and is matched by that later. */
#ifndef COVTAB_RESOLVE_FUNCTIONS_NAMESAKES_H
#define COVTAB_RESOLVE_FUNCTIONS_NAMESAKES_H

#include "model/model.h"

/* Also takes the placing off every symbol. */
covtab_status match_namesakes(struct model *model);

#endif
