#include "model/coverage.h"

void figures_add(struct figures *sum, const struct figures *more)
{
    for (size_t metric = 0; metric < COVTAB_METRIC_COUNT; metric++) {
        sum->of[metric].hit += more->of[metric].hit;
        sum->of[metric].total += more->of[metric].total;
        sum->of[metric].unknown |= more->of[metric].unknown;
    }
}

/* Totals cannot be united, so two that differ leave the metric unknown. */
static void unite_claims(struct claims *claims, const struct claims *more)
{
    if (claims->stated.kind == CLAIM_STATED && more->stated.kind == CLAIM_STATED)
        claims->is_unknown |=
            claims->stated.hit != more->stated.hit || claims->stated.total != more->stated.total;
    if (claims->stated.kind != CLAIM_STATED || more->stated.total > claims->stated.total)
        claims->stated = more->stated;
    for (size_t i = 0; i < COUNT_OF(claims->statements); i++)
        claims->statements[i] =
            (uint8_t)smaller((size_t)claims->statements[i] + more->statements[i], 2);
    claims->is_listed |= more->is_listed;
    claims->is_unknown |= more->is_unknown;
}

void coverage_add_account(struct coverage *coverage, const struct account *account,
                          enum account_form form)
{
    if (form != SECTION_WITHOUT_FUNCTIONS)
        coverage->had_records[COVTAB_FUNCTIONS] = true;
    for (size_t metric = 0; metric < COVTAB_METRIC_COUNT; metric++) {
        const struct claim *claim = &account->claims[metric];
        struct claims more = {.is_listed = claim->kind == CLAIM_LISTED,
                              .is_unknown = claim->kind == CLAIM_UNKNOWN};
        if (claim->kind == CLAIM_STATED) {
            more.stated = *claim;
            more.statements[form != TABLE] = 1;
        }
        unite_claims(&coverage->claims[metric], &more);
    }
}

bool coverage_is_empty(const struct coverage *coverage)
{
    for (covtab_metric metric = COVTAB_FUNCTIONS; metric < COVTAB_METRIC_COUNT; metric++) {
        if (coverage->claims[metric].stated.total > 0 ||
            coverage->counters[counter_kind_of(metric)].count > 0)
            return false;
    }
    return true;
}

void coverage_forget_totals(struct coverage *coverage, covtab_metric metric)
{
    coverage->claims[metric].is_unknown |= coverage->claims[metric].stated.total > 0;
}

bool coverage_add_counters(const covtab_allocator *allocator, struct coverage *coverage,
                           const struct counters more[COUNTER_KINDS])
{
    for (covtab_metric metric = COVTAB_LINES; metric < COVTAB_METRIC_COUNT; metric++)
        coverage->had_records[metric] |= more[counter_kind_of(metric)].count > 0;
    for (size_t kind = 0; kind < COUNTER_KINDS; kind++) {
        if (!counters_add(allocator, &coverage->counters[kind], &more[kind]))
            return false;
    }
    return true;
}

bool coverage_settle(const covtab_allocator *allocator, struct coverage *coverage)
{
    for (size_t kind = 0; kind < COUNTER_KINDS; kind++) {
        if (!counters_settle(allocator, &coverage->counters[kind]))
            return false;
    }
    return true;
}

bool coverage_absorb(const covtab_allocator *allocator, struct coverage *coverage,
                     struct coverage *other)
{
    for (size_t metric = 0; metric < COVTAB_METRIC_COUNT; metric++) {
        unite_claims(&coverage->claims[metric], &other->claims[metric]);
        coverage->had_records[metric] |= other->had_records[metric];
    }
    bool added = coverage_settle(allocator, other) &&
                 coverage_add_counters(allocator, coverage, other->counters);
    coverage_release_counters(allocator, other);
    return added;
}

void coverage_renumber_labels(struct coverage *coverage, const uint32_t *numbers)
{
    static const enum counter_kind kinds[] = {BRANCH_COUNTERS, CONDITION_TEXTS, VERSION_TEXTS};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        struct counters *list = &coverage->counters[kinds[i]];
        uint32_t mark = kinds[i] == BRANCH_COUNTERS ? LABELLED : 0;
        for (size_t at = 0; at < list->count; at++) {
            uint32_t *item = &list->items[at].item;
            if ((*item & mark) == mark) {
                *item = mark | numbers[*item & ~mark];
                list->settled = 0;
            }
        }
    }
}

static inline struct figure tally(const struct counter *counters, size_t count, uint64_t *all_bits)
{
    struct figure figure = {0};
    for (size_t i = 0; i < count; i++) {
        bool reachable = counters[i].marks & MARK_REACHABLE;
        figure.total += reachable;
        figure.hit += reachable & (counters[i].count > 0);
        *all_bits |= counters[i].count;
    }
    return figure;
}

struct figure counters_figure(const struct counter *counters, size_t count)
{
    return tally(counters, count, &(uint64_t){0});
}

/* Stated totals serve only if they are all there is, and come from one run. A run may state them
 * twice: a site does above its table of functions and above its lines. */
static struct figure claimed_figure(const struct coverage *coverage, covtab_metric metric)
{
    const struct claims *claims = &coverage->claims[metric];
    bool states_some = claims->stated.total > 0;
    if (claims->is_listed || coverage->had_records[metric])
        return (struct figure){.unknown = states_some && !coverage->had_records[metric]};
    if (claims->is_unknown ||
        (states_some && (claims->statements[0] > 1 || claims->statements[1] > 1)))
        return (struct figure){.unknown = true};
    return (struct figure){claims->stated.hit, claims->stated.total, false};
}

bool coverage_finish(struct coverage *coverage)
{
    bool saturated = false;
    uint64_t all_bits = 0;
    coverage->figures.of[COVTAB_FUNCTIONS] = claimed_figure(coverage, COVTAB_FUNCTIONS);
    for (covtab_metric metric = COVTAB_LINES; metric < COVTAB_METRIC_COUNT; metric++) {
        const struct counters *list = &coverage->counters[counter_kind_of(metric)];
        coverage->figures.of[metric] = list->count > 0 ? tally(list->items, list->count, &all_bits)
                                                       : claimed_figure(coverage, metric);
        for (size_t i = 0; all_bits == UINT64_MAX && i < list->count; i++)
            saturated |= list->items[i].count == UINT64_MAX;
    }
    return saturated;
}

void coverage_release_counters(const covtab_allocator *allocator, struct coverage *coverage)
{
    for (size_t kind = 0; kind < COUNTER_KINDS; kind++)
        counters_release(allocator, &coverage->counters[kind]);
}
