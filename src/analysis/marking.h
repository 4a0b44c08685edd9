/* Which markers apply to each source, and where its text is found. */
#ifndef COVTAB_ANALYSIS_MARKING_H
#define COVTAB_ANALYSIS_MARKING_H

#include "checkout/markers.h"
#include "model/model.h"

/* Zero is none. */
struct marking {
    struct marked_source *sources; /* by rank and side */
    size_t count;
    bool has_markers;
};

/* Once functions are resolved. Release it in either case. */
covtab_status marking_find(struct marking *marking, const struct model *model,
                           const covtab_load_options *options);
void marking_release(struct marking *marking, const struct model *model);

const struct markers *marking_of(const struct marking *marking, const struct source *source,
                                 enum side side);

#endif
