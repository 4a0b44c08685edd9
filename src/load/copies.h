/* `src/index.js` in two inputs may be one file or two, and that is decided only when all are read.
 * Keeping every input's copy apart would make memory follow the bytes read. So copies share a
 * source if nothing could tell them apart later: their inputs' paths start in the same folder, and
 * they are a file of the checkout there, or else have the same functions or lines. In a pile of
 * reports, paths start in any folder, so the checkout cannot spare them a comparison. */
#ifndef COVTAB_LOAD_COPIES_H
#define COVTAB_LOAD_COPIES_H

#include "load/worker.h"

bool may_name_several_files(const struct loader *loader, const struct origin *origin);

/* Adds to the `apart` of a page. Its rows are yet to come, so its header's totals stand for them.
 * `section` is NULL for a table. */
void part_page(const struct loader *loader, const struct account *account,
               const struct section *section, struct origin *origin);

/* Sets the origin's `apart`. An input that is not yet surveyed shares nothing. */
covtab_status part_copy(const struct loader *loader, const struct input *input,
                        const struct section *section, struct origin *origin);

/* Surveys the input by the paths in the hold, and does the same for each. */
covtab_status part_held_copies(struct worker *worker);

#endif
