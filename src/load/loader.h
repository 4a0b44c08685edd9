/* What the threads of one attempt at loading share, and what each has to itself. */
#ifndef COVTAB_LOAD_LOADER_H
#define COVTAB_LOAD_LOADER_H

#include "load/inputs.h"
#include "load/load.h"
#include "model/model.h"
#include "names/namer.h"
#include "platform/threads.h"

#define DISCARDED UINT32_MAX /* the source of rows that must not count */

enum { COVERAGE_LOCKS = 64 };

struct loader {
    struct model *model;
    const covtab_load_options *options;
    struct inputs *inputs;
    struct load_progress *progress;
    bool root_at_input, runs_in_coverage;

    struct shared_lock table_lock;              /* taken alone to grow the table of functions */
    struct lock coverage_locks[COVERAGE_LOCKS]; /* for counters, by the number of their source */
    struct lock lock;                           /* for the rest of the model, inputs, and these: */
    struct dictionary sources, reports, shares, sites;
};

struct worker {
    struct sink sink; /* first, so that a sink can be taken for its worker */
    struct loader *loader;
    struct input *input; /* the one that it works on */
    struct namer namer;
    struct buffer block, path, key;

    /* What it has yet to hand to the input or the model. */
    uint64_t digest;
    struct function_supply supply;
    struct functions added;
    unsigned function_flags;
    bool made_phantoms;

    struct dictionary labels;      /* saves asking the model */
    struct dictionary table_paths; /* the same for the sources of `table_paths_input` */
    const struct input *table_paths_input;

    /* Where the open section goes. */
    struct coverage *coverage, *share;
    struct functions declared, counted;
    ARRAY(uint32_t) slots;
};

static inline struct worker *worker_of(struct sink *sink)
{
    return (struct worker *)sink;
}

static inline bool worker_keeps_shares(const struct worker *worker)
{
    return worker->loader->options->per_input && worker->input->side == CURRENT;
}

/* The functions below give COVTAB_ERROR_INPUT, without a finding, for text with a NUL byte. */

/* sources.c and sections.c: the sink's functions. */
covtab_status worker_find_source(struct sink *sink, enum origin origin, struct slice path,
                                 const struct page_header *header, uint32_t *source);
covtab_status worker_find_label(struct sink *sink, struct slice text, uint32_t *label);
covtab_status worker_take_section(struct sink *sink);

/* rows.c: sets `found` to the function of each row, which is added if it is new; then counts. */
covtab_status worker_find_functions(struct worker *worker, const struct row *rows, size_t count,
                                    struct function **found);
covtab_status worker_count_rows(struct worker *worker, const struct row *rows, size_t count,
                                struct function *const *found);
covtab_status worker_take_rows(struct worker *worker);

/* sites.c: is this page in a site that was made from a tracefile that is read too? */
covtab_status worker_check_site(struct worker *worker, const struct page_header *header,
                                struct slice source);

#endif
