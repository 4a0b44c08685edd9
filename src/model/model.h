/* Everything that was read, merged. It knows no format. */
#ifndef COVTAB_MODEL_MODEL_H
#define COVTAB_MODEL_MODEL_H

#include "base/buffer.h"
#include "base/dictionary.h"
#include "model/coverage.h"
#include "model/function_table.h"

enum rewriting { ROOTED = 1, REWRITTEN = 2 };

enum { HOMES_WORTH_A_THREAD = 64 };

/* What a patch does to a source. The reports then have only what lies on these lines. */
struct changed_lines {
    const struct line_range *ranges; /* in order and apart; in the model's arena */
    size_t count;
    struct counters all_lines; /* of the whole source; settled, and in the arena too */
    uint32_t sample_line;      /* as in struct patched_file */
    struct slice sample;
};

/* A path as some inputs wrote it. Until paths are resolved there may be several sources with one
 * path, since whatever the joins might treat differently is kept apart. The two sides share
 * sources. Their numbers depend on the threads, so they must never reach the output. */
struct source {
    struct slice written;  /* normalised, after --root-at-input, --strip-prefix and --substitute */
    struct slice path;     /* as shown; empty for functions without a source */
    struct slice from_top; /* from the checkout's top if its root is known, and else `path` */
    bool in_checkout;      /* `from_top` names a file of the checkout */
    bool is_rooted;        /* by --root-at-input, or at the folder where a compiler ran */
    bool is_rewritten;     /* by --strip-prefix or --substitute */
    unsigned traits;       /* a home has those of all its parts, once they are gathered */
    uint32_t vocabulary;   /* names are evidence only between equal ones */
    uint32_t number;
    uint32_t symbols_read;            /* distinct ones, of both sides */
    uint32_t stage;                   /* not 0 if it belongs to one input that may yet be dropped */
    struct coverage *coverage[SIDES]; /* NULL on a side that does not have it */

    struct source *home; /* the source that it has become part of: itself, another, or none */
    uint32_t rank;       /* its place in `homes` */
    bool excluded;
    bool is_untested;  /* no input has it, so it has missed lines and nothing else */
    bool untouched;    /* excluded only because the change has nothing measured in it */
    const char *doubt; /* why it may be a part of another source, so that no total is sure */
    struct changed_lines change;
    struct figure functions[SIDES]; /* once the model is finished */
};

/* One report: a file, the pages of a site, or the files of a build that one search has found. */
struct run {
    struct slice input;      /* the path of its first file, as named; empty for a pipe */
    uint32_t order;          /* that file's place among the inputs */
    ARRAY(uint32_t) sources; /* may repeat, and come in any order */
    enum side side;
    unsigned traits;
    bool has_functions;
};

struct functions {
    struct function **items;
    size_t count, capacity;
};

/* For a pass down the list: asks for a later function's memory while this one is used. */
ALWAYS_INLINE struct function *function_ahead(const struct functions *functions, size_t index)
{
    enum { AHEAD = 16 };
    if (index + AHEAD < functions->count)
        function_fetch(functions->items[index + AHEAD]);
    return functions->items[index];
}

/* What one INPUT argument says of one source. */
struct portion {
    struct source *source;
    struct coverage coverage;
};

/* What one INPUT argument says, for `summary --by input`. */
struct argument {
    struct slice name;
    struct functions called, uncalled; /* may repeat, and may since have been merged */
    ARRAY(struct portion *) portions;
    bool has_report;
};

struct model {
    const struct runtime *runtime;
    struct arena arena;
    struct function_table table;
    struct functions functions;
    unsigned function_flags; /* those that any function has had; SATURATED for counters too */

    ARRAY(struct source *) sources; /* by number */
    ARRAY(struct source *) homes;   /* those that remain, in the order of their paths */
    ARRAY(struct run) runs;         /* in the order of the inputs, once all are read */
    ARRAY(struct argument) arguments;
    struct dictionary labels;
    bool has_baseline;

    struct checkout *checkout; /* borrowed, for the reports that show code */
    bool is_limited_to_change;
    struct figures before_change; /* a total is above 0 if the inputs measure that metric */
};

/* Release it in either case. */
covtab_status model_start(struct model *model, const struct runtime *runtime);
void model_release(struct model *model);

/* These four return NULL if memory runs out. */
struct source *model_new_source(struct model *model, struct slice path);
struct coverage *model_coverage_of(struct model *model, struct source *source, enum side side);

/* A copy of `like` that is on no side yet, with its own symbol and name. It joins the list. */
struct function *model_new_function(struct model *model, const struct function *like,
                                    struct slice symbol, struct slice name);

/* A source that no input has, with empty coverage on the current side. Find the homes afterwards.
 */
struct source *model_add_source(struct model *model, struct slice path);

/* Sources with the same path are one, and the first of them is the home of all. This sets `home`,
 * `rank` and `homes`; call it again when paths have changed. */
covtab_status model_find_homes(struct model *model);

/* The first doubt that is cast on a source stays. */
PRINTF_LIKE(3)
covtab_status model_cast_doubt(struct model *model, struct source *source, const char *format, ...);

/* The doubt of a source that counts, or NULL. */
const char *model_doubt(const struct model *model);

/* Removes the functions of sources that have no home. */
void model_drop_homeless(struct model *model);

/* Moves the coverage of every source, and each portion, to its home. */
covtab_status model_gather_coverage(struct model *model);

/* Works out every figure. It runs once, after all filters, and nothing changes afterwards. */
covtab_status model_finish(struct model *model);

/* For a pass down the sources: asks for a later one and its path while this one is used. */
ALWAYS_INLINE struct source *model_source_ahead(const struct model *model, size_t number)
{
    enum { AHEAD = 8 };
    if (number + 2 * AHEAD < model->sources.count) {
        __builtin_prefetch(model->sources.items[number + 2 * AHEAD]);
        __builtin_prefetch(&model->sources.items[number + 2 * AHEAD]->home);
        __builtin_prefetch(model->sources.items[number + AHEAD]->written.bytes);
    }
    return model->sources.items[number];
}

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

#endif
