/* The metrics in words. */
#ifndef COVTAB_BASE_METRIC_H
#define COVTAB_BASE_METRIC_H

#include "covtab/covtab.h"

/* In a tracefile's section: a comment that the names of metrics follow. */
#define UNKNOWN_METRICS "# covtab: unknown"

static inline const char *metric_name(covtab_metric metric)
{
    static const char *const names[COVTAB_METRIC_COUNT] = {"functions", "lines", "branches",
                                                           "mcdc"};
    return names[metric];
}

#endif
