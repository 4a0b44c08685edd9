/* The functions of `merge`, source by source and in the order of their lines. */
#ifndef COVTAB_REPORT_BY_SOURCE_H
#define COVTAB_REPORT_BY_SOURCE_H

#include "analysis/sheet.h"

struct source_functions {
    size_t first, count; /* among the sheet's rows */
    size_t without_line;
};

/* Sorts the sheet's rows. Gives an entry for each home, by rank, that lasts as long as the sheet;
 * or NULL if memory runs out. */
const struct source_functions *sort_by_source(struct sheet *sheet);

#endif
