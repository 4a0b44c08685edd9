/* genhtml cuts a common prefix from paths. A page's path joins the longer path of another report
 * that ends with it, if there is exactly one. */
#ifndef COVTAB_RESOLVE_PATHS_SHORT_PATHS_H
#define COVTAB_RESOLVE_PATHS_SHORT_PATHS_H

#include "model/model.h"

covtab_status join_short_paths(struct model *model);

#endif
