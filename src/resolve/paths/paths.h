/* Decides which paths are one file, or refuses. It runs once, after the last input. */
#ifndef COVTAB_RESOLVE_PATHS_PATHS_H
#define COVTAB_RESOLVE_PATHS_PATHS_H

#include "model/model.h"

/* Sets each source's path, home and rank. Sources whose `home` is NULL stay dropped. `from_top` and
 * `in_checkout` are sure to be known only if the options have a use for them. */
covtab_status resolve_paths(struct model *model, const covtab_load_options *options);

/* Whatever the inputs are, will the checkout's files be asked for? */
bool options_need_checkout(const covtab_load_options *options);

#endif
