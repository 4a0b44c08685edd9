/* Runners check a project out in different places. Roots that prove to be one project are joined:
 * every path under them takes the root that sorts first. */
#ifndef COVTAB_RESOLVE_PATHS_ROOTS_H
#define COVTAB_RESOLVE_PATHS_ROOTS_H

#include "model/model.h"

covtab_status join_roots(struct model *model);

#endif
