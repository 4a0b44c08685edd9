/* The metrics in words. */
#ifndef COVTAB_BASE_METRIC_H
#define COVTAB_BASE_METRIC_H

#include "covtab/covtab.h"

/* In a tracefile's section: a comment that the names of metrics follow. */
#define UNKNOWN_METRICS "# covtab: unknown"

/* Likewise: a comment that no test loaded the source. */
#define GUESSED_LINES "# covtab: untested"

/* In TSV and CSV: the name in a row without hits, for a source whose rows are not all there is. */
#define UNNAMED_FUNCTIONS "(unnamed functions)"

static inline const char *metric_name(covtab_metric metric)
{
    static const char *const names[COVTAB_METRIC_COUNT] = {"functions", "lines", "branches",
                                                           "mcdc"};
    return names[metric];
}

#endif
