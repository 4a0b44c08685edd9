/* Decides which records are one function or one branch, once it is known which paths are one. */
#ifndef COVTAB_RESOLVE_FUNCTIONS_FUNCTIONS_H
#define COVTAB_RESOLVE_FUNCTIONS_FUNCTIONS_H

#include "model/model.h"

/* Afterwards each function and each portion names a home, which has all its coverage, settled. */
covtab_status resolve_functions(struct model *model, const covtab_load_options *options);

#endif
