/* Each package of a monorepo reports its own `src/index.js`, and so does each shard of one package.
 * The files beside the inputs tell which it is. */
#ifndef COVTAB_RESOLVE_PATHS_PACKAGES_H
#define COVTAB_RESOLVE_PATHS_PACKAGES_H

#include "model/model.h"

/* Sets `*differ`, with a note, if two inputs name one relative path and their package folders hold
 * different files there. Otherwise warns if the inputs themselves suggest it. */
covtab_status packages_compare(const struct model *model, bool *differ);

#endif
