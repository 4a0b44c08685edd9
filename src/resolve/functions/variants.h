/* An old genhtml shows the variants of a constructor or destructor as `name`, `name.2`, ... in the
 * order of their symbols. Where another report has those symbols, they are matched up. Where that
 * would invent a function, it is refused, unless they are to be folded anyway. */
#ifndef COVTAB_RESOLVE_FUNCTIONS_VARIANTS_H
#define COVTAB_RESOLVE_FUNCTIONS_VARIANTS_H

#include "model/model.h"

/* Comes before functions move to their homes, since it asks which kind of input named them. */
covtab_status join_variants(struct model *model, const covtab_load_options *options);

#endif
