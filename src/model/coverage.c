#include "model/coverage.h"

void figures_add(struct figures *sum, const struct figures *more)
{
    for (size_t metric = 0; metric < COVTAB_METRIC_COUNT; metric++) {
        sum->of[metric].hit += more->of[metric].hit;
        sum->of[metric].total += more->of[metric].total;
        sum->of[metric].unknown |= more->of[metric].unknown;
    }
}

static void unite_headers(struct coverage *coverage, const struct figures *stated)
{
    bool first = coverage->tables + coverage->listings == 0;
    for (size_t metric = 0; metric < COVTAB_METRIC_COUNT; metric++) {
        struct figure *known = &coverage->stated.of[metric], more = stated->of[metric];
        coverage->headers_differ |=
            !first && (known->hit != more.hit || known->total != more.total ||
                       known->unknown != more.unknown);
        if (first || more.total > known->total)
            *known = more;
    }
}

void coverage_add_header(struct coverage *coverage, const struct figures *stated, bool of_listing)
{
    unite_headers(coverage, stated);
    ++*(of_listing ? &coverage->listings : &coverage->tables);
}

void coverage_note_section(struct coverage *coverage, size_t functions, size_t lines)
{
    struct section_sizes *sizes = &coverage->sizes;
    if (functions + lines == 0)
        return;
    sizes->most_functions[1] =
        larger(sizes->most_functions[1], smaller(sizes->most_functions[0], functions));
    sizes->most_functions[0] = larger(sizes->most_functions[0], functions);
    sizes->fewest_lines = sizes->count++ ? smaller(sizes->fewest_lines, lines) : lines;
}

static uint32_t width_mark(size_t width)
{
    return (uint32_t)smaller(width, UINT32_MAX >> MARK_BITS) << MARK_BITS;
}

/* Lines have any number of branches, so both walks count without a jump that depends on it. */
void branches_mark_widths(struct counters *branches)
{
    size_t width = 0;
    uint32_t line = 0;
    for (size_t i = 0; i < branches->count; i++) {
        struct counter *branch = &branches->items[i];
        width = width * (counter_line(branch) == line) + 1;
        line = counter_line(branch);
        branch->marks |= width_mark(width);
    }
}

const struct counter *branches_numbered_differently(const struct counters *branches)
{
    size_t width = 0;
    uint32_t widest = 0;
    for (size_t i = 0; i < branches->count; i++) {
        const struct counter *branch = &branches->items[i];
        uint32_t goes_on =
            i + 1 < branches->count && counter_line(branch + 1) == counter_line(branch);
        widest = branch->marks > widest ? branch->marks : widest;
        if ((widest < width_mark(++width)) > goes_on)
            return branch;
        width *= goes_on;
        widest *= goes_on;
    }
    return NULL;
}

bool coverage_add_counters(const covtab_allocator *allocator, struct coverage *coverage,
                           const struct counters more[COUNTER_KINDS])
{
    for (size_t kind = 0; kind < COUNTER_KINDS; kind++) {
        if (!counters_add(allocator, &coverage->counters[kind], &more[kind]))
            return false;
    }
    return true;
}

static bool settle(const covtab_allocator *allocator, struct coverage *coverage)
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
    if (other->tables + other->listings > 0)
        unite_headers(coverage, &other->stated);
    coverage->headers_differ |= other->headers_differ;
    coverage->sections += other->sections;
    coverage->tables += other->tables;
    coverage->listings += other->listings;
    bool added =
        settle(allocator, other) && coverage_add_counters(allocator, coverage, other->counters);
    coverage_release_counters(allocator, other);
    return added;
}

void coverage_renumber_labels(struct coverage *coverage, const uint32_t *numbers)
{
    struct counters *branches = &coverage->counters[BRANCH_COUNTERS],
                    *texts = &coverage->counters[CONDITION_TEXTS];
    for (size_t i = 0; i < branches->count; i++) {
        if (branches->items[i].item & LABELLED)
            branches->items[i].item = LABELLED | numbers[branches->items[i].item & ~LABELLED];
    }
    for (size_t i = 0; i < texts->count; i++)
        texts->items[i].item = numbers[texts->items[i].item];
    branches->settled = texts->settled = 0;
}

struct figure counters_figure(const struct counter *counters, size_t count)
{
    struct figure figure = {0};
    for (size_t i = 0; i < count; i++) {
        bool reachable = counters[i].marks & MARK_REACHABLE;
        figure.total += reachable;
        figure.hit += reachable & (counters[i].count > 0);
    }
    return figure;
}

/* Counts can be united and totals cannot, so a header serves only if it is all there is. A site's
 * function page and source page have the same one. */
static struct figure figure_of(const struct coverage *coverage, covtab_metric metric,
                               const struct counters *list)
{
    struct figure stated = coverage->stated.of[metric];
    if (list->count > 0 || (metric == COVTAB_LINES && coverage->listings > 0))
        return counters_figure(list->items, list->count);
    if (coverage->sections > 0)
        return (struct figure){.unknown = stated.total > 0};
    if (coverage->tables > 1 || coverage->listings > 1 || coverage->headers_differ)
        return (struct figure){.unknown = true};
    return stated;
}

bool coverage_finish(const covtab_allocator *allocator, struct coverage *coverage, bool *saturated)
{
    if (!settle(allocator, coverage))
        return false;
    bool any = false;
    for (covtab_metric metric = COVTAB_LINES; !coverage->finished && metric < COVTAB_METRIC_COUNT;
         metric++) {
        const struct counters *list = &coverage->counters[counter_kind_of(metric)];
        coverage->figures.of[metric] = figure_of(coverage, metric, list);
        for (size_t i = 0; i < list->count; i++)
            any |= list->items[i].count == UINT64_MAX;
    }
    *saturated = any;
    coverage->finished = true;
    return true;
}

void coverage_release_counters(const covtab_allocator *allocator, struct coverage *coverage)
{
    for (size_t kind = 0; kind < COUNTER_KINDS; kind++)
        counters_release(allocator, &coverage->counters[kind]);
}
