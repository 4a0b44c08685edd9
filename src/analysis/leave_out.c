#include "analysis/leave_out.h"

#include "analysis/marking.h"

struct filter {
    struct model *model;
    struct marking marking;
    bool drops_all_exceptions;
    atomic_bool has_dropped_exceptions;
};

static void drop_marked(struct counters *list, const struct markers *markers, enum marked kind)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (!markers_cover(markers, kind, counter_line(&list->items[i])))
            list->items[kept++] = list->items[i];
    }
    list->count = list->settled = kept;
}

/* A call that may throw has two branches: it returns, or not. Either alone is no choice. */
static bool is_of_exception(const struct counters *branches, size_t index)
{
    const struct counter *branch = &branches->items[index], *next = branch + 1;
    return (branch->marks & MARK_EXCEPTION) ||
           (index + 1 < branches->count && next->place == branch->place &&
            (next->marks & MARK_EXCEPTION));
}

static void drop_exceptions(struct filter *filter, struct counters *branches,
                            const struct markers *markers)
{
    size_t kept = 0;
    for (size_t i = 0; i < branches->count; i++) {
        if (!is_of_exception(branches, i) ||
            !(filter->drops_all_exceptions ||
              markers_cover(markers, MARKED_EXCEPTIONS, counter_line(&branches->items[i]))))
            branches->items[kept++] = branches->items[i];
    }
    if (kept < branches->count)
        filter->has_dropped_exceptions = true;
    branches->count = branches->settled = kept;
}

static void filter_coverage(struct filter *filter, struct coverage *coverage,
                            const struct markers *markers)
{
    if (markers_have(markers, MARKED_LINES)) {
        coverage_forget_totals(coverage, COVTAB_FUNCTIONS);
        coverage_forget_totals(coverage, COVTAB_LINES);
        drop_marked(&coverage->counters[LINE_COUNTERS], markers, MARKED_LINES);
    }
    if (markers_have(markers, MARKED_BRANCHES)) {
        coverage_forget_totals(coverage, COVTAB_MCDC);
        drop_marked(&coverage->counters[BRANCH_COUNTERS], markers, MARKED_BRANCHES);
        drop_marked(&coverage->counters[CONDITION_COUNTERS], markers, MARKED_BRANCHES);
    }
    if (markers_have(markers, MARKED_EXCEPTIONS) || filter->drops_all_exceptions) {
        coverage_forget_totals(coverage, COVTAB_BRANCHES);
        drop_exceptions(filter, &coverage->counters[BRANCH_COUNTERS], markers);
    }
}

static covtab_status filter_homes(void *context, size_t start, size_t end)
{
    struct filter *filter = context;
    for (size_t rank = start; rank < end; rank++) {
        const struct source *home = filter->model->homes.items[rank];
        for (enum side side = CURRENT; side < SIDES; side++) {
            if (home->coverage[side])
                filter_coverage(filter, home->coverage[side],
                                marking_of(&filter->marking, home, side));
        }
    }
    return COVTAB_OK;
}

static covtab_status filter_arguments(void *context, size_t start, size_t end)
{
    struct filter *filter = context;
    for (size_t i = start; i < end; i++) {
        const struct argument *argument = &filter->model->arguments.items[i];
        for (size_t j = 0; j < argument->portions.count; j++) {
            struct portion *portion = argument->portions.items[j];
            filter_coverage(filter, &portion->coverage,
                            marking_of(&filter->marking, portion->source, CURRENT));
        }
    }
    return COVTAB_OK;
}

static covtab_status filter_functions(void *context, size_t start, size_t end)
{
    const struct filter *filter = context;
    for (size_t i = start; i < end; i++) {
        struct function *function = function_ahead(&filter->model->functions, i);
        const struct source *source = model_source_of(filter->model, function);
        for (enum side side = CURRENT; side < SIDES; side++) {
            if (!function_is_on(function, side) ||
                !markers_cover(marking_of(&filter->marking, source, side), MARKED_LINES,
                               function->line[side]))
                continue;
            function->hits[side] = 0;
            function->flags &= (uint16_t) ~(1U << side);
            if (!(function->flags & ON_ANY_SIDE))
                function->flags |= EXCLUDED;
        }
    }
    return COVTAB_OK;
}

/* Only a build is sure to mark its exceptions, so other inputs may hold some that are not seen. */
static void tell_if_unmarked(const struct filter *filter)
{
    const struct model *model = filter->model;
    bool may_hide_some = false;
    for (size_t rank = 0; !filter->has_dropped_exceptions && rank < model->homes.count; rank++) {
        const struct source *home = model->homes.items[rank];
        may_hide_some |= !(home->traits & TRAIT_UNFILTERED) && home->coverage[CURRENT] &&
                         home->coverage[CURRENT]->counters[BRANCH_COUNTERS].count > 0;
    }
    if (may_hide_some)
        runtime_say(model->runtime, COVTAB_NOTE,
                    "--no-exception-branches drops nothing, since no branch is marked as an "
                    "exception; lcov 1 and XML reports have no such marks, but a build folder has");
}

static covtab_status filter_all(struct filter *filter, const covtab_load_options *options)
{
    struct model *model = filter->model;
    const struct runtime *runtime = model->runtime;
    TRY(marking_find(&filter->marking, model, options));
    if (!filter->marking.has_markers && !filter->drops_all_exceptions)
        return COVTAB_OK;
    TRY(runtime_run_ranges(runtime, model->homes.count, HOMES_WORTH_A_THREAD, filter_homes,
                           filter));
    TRY(runtime_run_ranges(runtime, model->arguments.count, 1, filter_arguments, filter));
    if (filter->drops_all_exceptions)
        tell_if_unmarked(filter);
    if (!filter->marking.has_markers)
        return COVTAB_OK;
    TRY(runtime_run_ranges(runtime, model->functions.count, QUICK_ITEMS, filter_functions, filter));
    model_sweep_functions(model);
    return COVTAB_OK;
}

covtab_status leave_out_code(struct model *model, const covtab_load_options *options)
{
    struct filter filter = {.model = model, .drops_all_exceptions = options->no_exception_branches};
    covtab_status status = filter_all(&filter, options);
    marking_release(&filter.marking, model);
    return status;
}
