/* One thread's way from a reader to the model. It is the sink: it rewrites paths, and gives what
 * was read to its builder, or to its hold if that must wait. */
#ifndef COVTAB_LOAD_WORKER_H
#define COVTAB_LOAD_WORKER_H

#include "load/load.h"
#include "load/repeats.h"
#include "load/rewrite.h"

/* What the workers of one load share. */
struct loader {
    const covtab_load_options *options;
    struct checkout *checkout;
    struct load_progress *progress;
    struct building building;
    struct rules rules;
    struct repeats repeats;
    struct inputs inputs;
    struct lock lock; /* for the outcomes of inputs, and their arena */
};

struct worker {
    struct sink sink; /* first, so that a sink can be taken for its worker */
    struct loader *loader;
    struct builder builder;
    struct rewriter rewriter;
    struct buffer block;
    uint64_t untold_bytes, untold_files; /* of its progress */

    /* Of the input that it works on. */
    struct input *input;
    struct author author;
    struct origin_key key;
    struct digest digest; /* of this turn */
    bool is_alone;        /* no other thread has had a turn at the input */
    bool holds_all;       /* and not only what waits for the base of its relative paths */
    struct hold hold;
};

void worker_start(struct worker *worker, struct loader *loader);
void worker_release(struct worker *worker);

/* `rank` is that of the input's format. */
void worker_begin(struct worker *worker, struct input *input, uint32_t rank);

/* Threads would wait for each other if they told of every small file. */
void worker_add_progress(struct worker *worker, size_t bytes, size_t files);

/* Takes away the rows that have piled up in the sink. */
covtab_status worker_take_rows(struct worker *worker);

/* Can other threads not yet take turns at the input? */
static inline bool worker_is_holding(const struct worker *worker)
{
    return worker->holds_all || worker->hold.accounts.count > 0;
}

/* Gives the input what was found in it, and clears the sink. Returns false if memory runs out. */
bool worker_report(struct worker *worker);

/* Once an input and its further pages are read: commits what is held, unless it is a repeat. */
covtab_status worker_conclude(struct worker *worker, struct input *input);

#endif
