/* Pages that give one short path may be of two files. If they differ, their rows may still be
 * listed, but no total is given. */
#ifndef COVTAB_RESOLVE_PATHS_EQUAL_PAGES_H
#define COVTAB_RESOLVE_PATHS_EQUAL_PAGES_H

#include "resolve/paths/resolver.h"

/* For a page that differs from another of its path. */
covtab_status doubt_page(struct resolver *resolver, struct source *page);

/* Tables whose headers state the same totals are added up as they are read, so they cannot be
 * compared. But if they name half as many functions again as each counts, they differ. This needs
 * no spots. */
covtab_status check_sums_of_pages(struct resolver *resolver, enum side side);

#endif
