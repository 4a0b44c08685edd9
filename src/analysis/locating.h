/* Which file of the checkout a patch means. Its names may have any prefix, and it may have been
 * made in another folder than the top. */
#ifndef COVTAB_ANALYSIS_LOCATING_H
#define COVTAB_ANALYSIS_LOCATING_H

#include "analysis/lineup.h"

/* Sets `path` and `is_located` of each that is not located yet. */
covtab_status locate_files(struct lineup *lineup, struct pairing *pairings, size_t count);

#endif
