/* What is known about the lines, branches and conditions of one source. */
#ifndef COVTAB_MODEL_COVERAGE_H
#define COVTAB_MODEL_COVERAGE_H

#include "read/sink.h"

struct figure {
    uint64_t hit, total;
    bool unknown; /* for some of what it covers, so the numbers are not the whole */
};

struct figures {
    struct figure of[COVTAB_METRIC_COUNT];
};

static inline bool figure_is_measured(struct figure figure)
{
    return figure.total > 0 && !figure.unknown;
}

static inline enum counter_kind counter_kind_of(covtab_metric metric)
{
    return metric == COVTAB_MCDC       ? CONDITION_COUNTERS
           : metric == COVTAB_BRANCHES ? BRANCH_COUNTERS
                                       : LINE_COUNTERS;
}

void figures_add(struct figures *sum, const struct figures *more);

enum account_form { TABLE, SECTION, SECTION_WITHOUT_FUNCTIONS };

/* What the accounts of a source have claimed of one metric. */
struct claims {
    struct claim stated;   /* the one with the largest total */
    uint8_t statements[2]; /* by tables and by sections: 0, 1, or 2 for more */
    bool is_listed, is_unknown;
};

/* Zero is empty. */
struct coverage {
    struct counters counters[COUNTER_KINDS];
    struct claims claims[COVTAB_METRIC_COUNT];
    bool had_records[COVTAB_METRIC_COUNT]; /* so if none is left, filters have removed them */
    struct figures figures;                /* once the model is finished */
};

void coverage_add_account(struct coverage *coverage, const struct account *account,
                          enum account_form form);

/* Has it neither counters nor a stated total? */
bool coverage_is_empty(const struct coverage *coverage);

/* For a filter that cannot be applied to mere totals: makes the metric unknown if it has any. */
void coverage_forget_totals(struct coverage *coverage, covtab_metric metric);

/* These return false if memory runs out. */
bool coverage_add_counters(const covtab_allocator *allocator, struct coverage *coverage,
                           const struct counters more[COUNTER_KINDS]);
bool coverage_absorb(const covtab_allocator *allocator, struct coverage *coverage,
                     struct coverage *other);

bool coverage_settle(const covtab_allocator *allocator, struct coverage *coverage);
void coverage_renumber_labels(struct coverage *coverage, const uint32_t *numbers);

/* Works out the figures of settled counters, and what is claimed of functions, which counts only
 * if none is named. Returns whether a count has reached the maximum. */
bool coverage_finish(struct coverage *coverage);

void coverage_release_counters(const covtab_allocator *allocator, struct coverage *coverage);

struct figure counters_figure(const struct counter *counters, size_t count);

#endif
