#include "resolve/functions/branches.h"

struct finisher {
    const struct model *model;
    uint32_t *label_numbers;
    uint64_t *odd_lines; /* for each home: 1 + the line whose branches do not line up, or 0 */
};

enum { HOMES_PER_TASK = 64 };

static covtab_status finish_homes(void *context, size_t start, size_t end)
{
    struct finisher *finisher = context;
    const struct model *model = finisher->model;
    for (size_t rank = start; rank < end; rank++) {
        for (enum side side = CURRENT; side < SIDES; side++) {
            struct coverage *coverage = model->homes.items[rank]->coverage[side];
            if (!coverage)
                continue;
            if (model->labels.entries.count > 0)
                coverage_renumber_labels(coverage, finisher->label_numbers);
            TRY(memory_status(coverage_settle(model->runtime->allocator, coverage)));
            if (model->runs.count < 2)
                continue;
            const struct counter *odd =
                branches_numbered_differently(&coverage->counters[BRANCH_COUNTERS]);
            if (odd)
                finisher->odd_lines[rank] = (uint64_t)counter_line(odd) + 1;
        }
    }
    return COVTAB_OK;
}

static void warn_of_counts(const struct model *model, const struct finisher *finisher)
{
    size_t count = 0, first = 0;
    for (size_t rank = model->homes.count; rank-- > 0;) {
        count += finisher->odd_lines[rank] > 0;
        first = finisher->odd_lines[rank] ? rank : first;
    }
    if (count > 0)
        runtime_say(model->runtime, COVTAB_WARNING,
                    "inputs number the branches of %zu source%s differently, such as %.*s:%llu, so "
                    "some branches count twice; merge branches from one compiler and tool only",
                    count, plural(count), EXCERPT_ARGS(model->homes.items[first]->path),
                    (unsigned long long)finisher->odd_lines[first] - 1);
}

covtab_status resolve_branches(struct model *model)
{
    const struct runtime *runtime = model->runtime;
    struct finisher finisher = {
        model, model_sort_labels(model),
        memory_allocate_zeroed(runtime->allocator, model->homes.count, sizeof(uint64_t))};
    covtab_status status = memory_status(finisher.label_numbers && finisher.odd_lines);
    if (status == COVTAB_OK)
        status = runtime_run_ranges(runtime, model->homes.count, HOMES_PER_TASK, finish_homes,
                                    &finisher);
    if (status == COVTAB_OK)
        warn_of_counts(model, &finisher);
    memory_release(runtime->allocator, finisher.label_numbers);
    memory_release(runtime->allocator, finisher.odd_lines);
    return status;
}
