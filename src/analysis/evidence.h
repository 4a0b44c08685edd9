/* Whether the inputs say enough for a gate. Where they do not, these describe that as an error.
 * `gate` names it for people. */
#ifndef COVTAB_ANALYSIS_EVIDENCE_H
#define COVTAB_ANALYSIS_EVIDENCE_H

#include "model/model.h"

/* For a source whose figure is unknown on that side. Always an error. */
covtab_status refuse_unknown(const struct source *source, const struct model *model, enum side side,
                             covtab_metric metric, struct slice gate);

/* Each source's figure must be known. */
covtab_status need_known(const struct model *model, enum side side, covtab_metric metric,
                         struct slice gate);

/* Each function must have a name, where some reports only state how many there are. */
covtab_status need_named_functions(const struct model *model, enum side side, struct slice gate);

/* A file that no test loaded has only lines, so a gate on anything else would pass without it. This
 * gives one such source, or NULL. `among` goes by rank, and NULL stands for all. */
const struct source *find_untested(const struct model *model, const bool *among);
covtab_status refuse_untested(const struct model *model, const struct source *source,
                              const char *remedy);

/* The inputs must not have measured a changed file as it was before the change. */
covtab_status need_fresh_inputs(const struct model *model);

/* Many formats have no functions, so a gate on functions may see only some of a project. */
void note_inputs_without_functions(const struct model *model);

#endif
