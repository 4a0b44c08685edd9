#include "analysis/narrow.h"

#include "analysis/totals.h"
#include "checkout/line_ranges.h"

/* What a home has in the change. */
struct remains {
    bool has_functions, has_unplaced_functions;
};

/* A function whose line is not known may or may not belong to the change. */
static bool is_unplaced(const struct function *function, const struct changed_lines *change)
{
    uint32_t line = function->line[CURRENT];
    return change->count > 0 && (line == 0 || (line == LINE_UP_TO_THREE &&
                                               change->ranges[0].first <= function_line(function)));
}

static covtab_status narrow_functions(struct model *model, struct remains *remains)
{
    for (size_t i = 0; i < model->functions.count; i++) {
        struct function *function = function_ahead(&model->functions, i);
        const struct source *home = model_source_of(model, function)->home;
        if (home->path.length == 0) {
            runtime_say(model->runtime, COVTAB_ERROR,
                        "some functions have no source, so nothing tells whether the change has "
                        "them; leave out the input that lists them");
            return COVTAB_ERROR_INPUT;
        }
        bool is_open = is_unplaced(function, &home->change);
        if (is_open ||
            !line_ranges_have(home->change.ranges, home->change.count, function_line(function)))
            function->flags |= EXCLUDED;
        else
            remains[home->rank].has_functions = true;
        remains[home->rank].has_unplaced_functions |= is_open;
    }
    model->before_change.of[COVTAB_FUNCTIONS].total += model->functions.count;
    model_sweep_functions(model);
    return COVTAB_OK;
}

/* The list is settled. What is said of the whole source, on no line, stays. */
static void narrow_counters(struct counters *list, const struct changed_lines *change,
                            bool keeps_line_zero)
{
    const struct line_range *range = change->ranges, *end = range + change->count;
    size_t kept = 0;
    for (size_t i = 0; i < list->count && range < end; i++) {
        uint32_t line = counter_line(&list->items[i]);
        while (range < end && range->last < line)
            range++;
        if (line == 0 ? keeps_line_zero : range < end && range->first <= line)
            list->items[kept++] = list->items[i];
    }
    list->settled = list->count = kept;
}

static void forget_functions(struct coverage *coverage)
{
    coverage->had_records[COVTAB_FUNCTIONS] = false;
    coverage->claims[COVTAB_FUNCTIONS] = (struct claims){.is_unknown = true};
}

static covtab_status narrow_coverage(const struct model *model, struct coverage *coverage,
                                     const struct changed_lines *change, struct remains remains)
{
    TRY(memory_status(coverage_settle(model->runtime->allocator, coverage)));
    for (enum counter_kind kind = LINE_COUNTERS; kind < COUNTER_KINDS; kind++)
        narrow_counters(&coverage->counters[kind], change, kind == VERSION_TEXTS);
    for (covtab_metric metric = COVTAB_FUNCTIONS; metric < COVTAB_METRIC_COUNT; metric++)
        coverage_forget_totals(coverage, metric);
    if (remains.has_unplaced_functions)
        forget_functions(coverage);
    return COVTAB_OK;
}

/* Reports show the other lines as context. */
static covtab_status keep_context(struct model *model, struct source *home)
{
    const struct counters *lines = &home->coverage[CURRENT]->counters[LINE_COUNTERS];
    TRY(memory_status(coverage_settle(model->runtime->allocator, home->coverage[CURRENT])));
    size_t count = lines->count;
    if (count == 0)
        return COVTAB_OK;
    struct counter *copy = arena_allocate(&model->arena, count * sizeof *copy);
    TRY(memory_status(copy));
    memcpy(copy, lines->items, count * sizeof *copy);
    home->change.all_lines = (struct counters){copy, count, count, count};
    return COVTAB_OK;
}

static void count_before_change(struct model *model, const struct coverage *coverage)
{
    for (covtab_metric metric = COVTAB_FUNCTIONS; metric < COVTAB_METRIC_COUNT; metric++) {
        uint64_t *total = &model->before_change.of[metric].total;
        *total += coverage->claims[metric].stated.total > 0;
        *total +=
            metric == COVTAB_FUNCTIONS ? 0 : coverage->counters[counter_kind_of(metric)].count;
    }
}

/* A source whose lines are unknown stays, so that no gate passes without them. */
static bool has_something_left(struct coverage *coverage, struct remains remains)
{
    bool has = remains.has_functions;
    coverage_finish(coverage);
    for (covtab_metric metric = COVTAB_LINES; metric < COVTAB_METRIC_COUNT; metric++)
        has |= coverage->figures.of[metric].total > 0;
    return has || coverage->figures.of[COVTAB_LINES].unknown ||
           (remains.has_unplaced_functions && !coverage->had_records[COVTAB_LINES]);
}

static covtab_status narrow_home(struct model *model, struct source *home, struct remains remains)
{
    struct coverage *coverage = home->coverage[CURRENT];
    bool is_touched = home->change.count > 0;
    if (coverage)
        count_before_change(model, coverage);
    if (coverage && is_touched) {
        TRY(keep_context(model, home));
        TRY(narrow_coverage(model, coverage, &home->change, remains));
        is_touched = has_something_left(coverage, remains);
    }
    home->functions[CURRENT].unknown = remains.has_unplaced_functions;
    home->excluded = home->untouched = !is_touched;
    return COVTAB_OK;
}

static void warn_of_unplaced(const struct model *model, const struct remains *remains)
{
    for (size_t rank = 0; rank < model->homes.count; rank++) {
        if (!remains[rank].has_unplaced_functions || model->homes.items[rank]->excluded)
            continue;
        runtime_say(model->runtime, COVTAB_WARNING,
                    "some functions of changed sources such as %.*s have no line, so they are left "
                    "out and their total is unknown; pass a report that has lines",
                    EXCERPT_ARGS(source_title(model->homes.items[rank])));
        return;
    }
}

static covtab_status narrow(struct model *model, struct remains *remains)
{
    const char *doubt = model_doubt(model);
    TRY(narrow_functions(model, remains));
    for (size_t rank = 0; rank < model->homes.count; rank++) {
        struct source *home = model->homes.items[rank];
        if (home->excluded)
            continue;
        TRY(narrow_home(model, home, remains[rank]));
        home->doubt = doubt; /* a source in doubt that drops out may be one that stays */
    }
    for (size_t i = 0; i < model->arguments.count; i++) {
        const struct argument *argument = &model->arguments.items[i];
        for (size_t j = 0; j < argument->portions.count; j++) {
            struct portion *portion = argument->portions.items[j];
            if (!portion->source->excluded)
                TRY(narrow_coverage(model, &portion->coverage, &portion->source->change,
                                    remains[portion->source->rank]));
        }
    }
    warn_of_unplaced(model, remains);
    return COVTAB_OK;
}

covtab_status narrow_to_change(struct model *model)
{
    if (!model->is_limited_to_change)
        return COVTAB_OK;
    const covtab_allocator *allocator = model->runtime->allocator;
    struct remains *remains =
        memory_allocate_zeroed(allocator, model->homes.count, sizeof *remains);
    covtab_status status = remains ? narrow(model, remains) : COVTAB_ERROR_MEMORY;
    memory_release(allocator, remains);
    return status;
}
