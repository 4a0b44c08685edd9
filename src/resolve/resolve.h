/* Decides what is the same source and the same function. It runs once, after the last input. */
#ifndef COVTAB_RESOLVE_RESOLVE_H
#define COVTAB_RESOLVE_RESOLVE_H

#include "model/model.h"

/* Sources whose `home` is NULL are dropped, with their functions. Afterwards each function and
 * each share names a home, and all coverage is finished. */
covtab_status resolve_model(struct model *model, bool exact_paths);

#endif
