/* Finds the inputs, plans, and reads them into a model. */
#ifndef COVTAB_LOAD_LOAD_H
#define COVTAB_LOAD_LOAD_H

#include "checkout/checkout.h"
#include "model/model.h"

/* Another thread may watch it. */
struct load_progress {
    _Atomic uint64_t bytes, files_read, files;
};

/* The model must be started. `*incomplete` tells whether `keep_going` has skipped an input. */
covtab_status load_model(struct model *model, struct checkout *checkout,
                         const covtab_load_options *options, struct load_progress *progress,
                         bool *incomplete);

#endif
