/* The figures of each source, and of them all. */
#ifndef COVTAB_ANALYSIS_TOTALS_H
#define COVTAB_ANALYSIS_TOTALS_H

#include "model/model.h"

/* Does the source have a place in this side's reports? */
bool source_is_listed(const struct source *source, enum side side);

/* Its path, or "(unknown)". */
struct slice source_title(const struct source *source);

/* Has it functions that no row stands for, since its inputs only count them, or not even that? */
bool source_has_unnamed_functions(const struct source *source, enum side side);

struct figures source_figures(const struct source *source, enum side side);
struct figures total_figures(const struct model *model, enum side side);

/* Empty if the source has none on the current side. */
const struct counters *source_counters(const struct source *source, enum counter_kind kind);

#endif
