/* Everything that was read, merged. It knows no format. */
#ifndef COVTAB_MODEL_MODEL_H
#define COVTAB_MODEL_MODEL_H

#include "base/buffer.h"
#include "base/dictionary.h"
#include "model/coverage.h"
#include "model/function_table.h"

/* Paths of different kinds stay apart until all is read, since the joins treat them differently. */
enum source_kind { SOURCE_IN_TRACEFILE, SOURCE_IN_TABLE, SOURCE_ON_PAGE };

struct source {
    struct slice path;       /* empty for functions without a source */
    struct slice first_path; /* before any join */
    struct slice on_disk;    /* where it would lie in a package folder, or empty */
    enum source_kind kind;
    bool is_rooted; /* in its package folder */
    uint32_t number;
    uint32_t stage; /* not 0 if it belongs to one input that may yet be dropped */
    struct coverage *coverage[SIDES];

    struct source *home; /* the source that it has become part of: itself, another, or none */
    uint32_t rank;       /* its place in `homes` */
    bool excluded;
    struct figure functions[SIDES]; /* once they are counted */
};

/* One run's account of some sources: a tracefile, a table, or the pages of one test and date. */
struct run {
    ARRAY(uint32_t) sources; /* may repeat */
    struct slice package_folder;
    enum side side;
    bool has_package_folder;
};

struct functions {
    struct function **items;
    size_t count, capacity;
};

/* For a pass down the list: asks for a later function's memory while this one is used. */
static inline struct function *function_ahead(const struct functions *functions, size_t index)
{
    enum { AHEAD = 16 };
    if (index + AHEAD < functions->count)
        __builtin_prefetch(functions->items[index + AHEAD]);
    return functions->items[index];
}

/* What one INPUT argument says of one source. */
struct share {
    struct source *source;
    struct coverage coverage;
};

/* What one INPUT argument says, for `summary --by input`. */
struct argument {
    struct slice name;
    struct functions called, uncalled; /* may repeat, and may since have been merged */
    ARRAY(struct share *) shares;
    bool has_report;
};

struct model {
    const struct runtime *runtime;
    struct arena arena;
    struct function_table table;
    struct functions functions;
    unsigned function_flags; /* those that any function has had; SATURATED for counters too */
    bool has_phantoms;       /* functions that are on no side */

    ARRAY(struct source *) sources; /* by number */
    ARRAY(struct source *)
    homes; /* once resolved: those that remain, in the order of their paths */
    ARRAY(struct run) runs;
    ARRAY(struct argument) arguments;
    struct dictionary labels;
    bool has_baseline, functions_are_counted;
};

/* Release it in either case. */
covtab_status model_start(struct model *model, const struct runtime *runtime);
void model_release(struct model *model);

static inline struct source *model_source_of(const struct model *model,
                                             const struct function *function)
{
    return model->sources.items[function->source];
}

/* Takes the number that a label has once they are sorted. */
static inline struct slice model_label(const struct model *model, uint32_t label)
{
    const struct dictionary_entry *entries = model->labels.entries.items;
    return entries[entries[label & ~LABELLED].value].text;
}

/* Labels were numbered as threads met them. This gives the number of each in the order of their
 * texts; the caller releases that. NULL if memory runs out. */
uint32_t *model_sort_labels(struct model *model);

/* Merges each function into the group that `firsts` gives it, and releases `firsts`, which is
 * NULL if memory has run out. */
covtab_status model_merge_functions(struct model *model, uint32_t *firsts, enum merging merging);

/* Removes the functions that were merged or excluded, or are on no side. */
void model_sweep_functions(struct model *model);

/* Groups functions by the rank of their source, keeping their order. Gives where each source's
 * functions start, and where the last ones end; the caller releases it. NULL if memory runs out. */
size_t *model_group_by_source(const struct model *model, struct functions *functions);

#endif
