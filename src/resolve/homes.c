#include "resolve/homes.h"

#include "base/sort.h"

static struct slice path_of(const void *source)
{
    return ((const struct source *)source)->path;
}

covtab_status homes_find(struct model *model)
{
    model->homes.count = 0;
    TRY(memory_status(
        ARRAY_RESERVE(model->runtime->allocator, model->homes, model->sources.count)));
    struct source **homes = model->homes.items;
    size_t count = 0;
    for (size_t i = 0; i < model->sources.count; i++) {
        if (model->sources.items[i]->home)
            homes[count++] = model->sources.items[i];
    }
    TRY(sort_pointers(model->runtime, homes, count,
                      &(struct sort_order){.fields = {{.text = path_of}}}));

    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        struct source *source = homes[i];
        if (kept == 0 || !slice_equal(source->path, homes[kept - 1]->path))
            homes[kept++] = source;
        source->home = homes[kept - 1];
        source->rank = (uint32_t)kept - 1;
    }
    model->homes.count = kept;
    return COVTAB_OK;
}

size_t homes_search(const struct model *model, struct slice path)
{
    size_t low = 0;
    for (size_t high = model->homes.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (slice_compare(model->homes.items[middle]->path, path) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* `share_of` has room for each home's share. */
static bool gather_shares(const struct model *model, struct argument *argument,
                          struct share **share_of)
{
    size_t kept = 0;
    bool fits = true;
    for (size_t i = 0; i < argument->shares.count; i++) {
        struct share *share = argument->shares.items[i];
        struct source *home = share->source->home;
        if (home && !share_of[home->rank]) {
            share->source = home;
            argument->shares.items[kept++] = share_of[home->rank] = share;
            continue;
        }
        if (home)
            fits &= coverage_absorb(model->runtime->allocator, &share_of[home->rank]->coverage,
                                    &share->coverage);
        coverage_release_counters(model->runtime->allocator, &share->coverage);
    }
    argument->shares.count = kept;
    while (kept-- > 0)
        share_of[argument->shares.items[kept]->source->rank] = NULL;
    return fits;
}

covtab_status homes_gather_coverage(struct model *model)
{
    const covtab_allocator *allocator = model->runtime->allocator;
    for (size_t i = 0; i < model->sources.count; i++) {
        struct source *source = model->sources.items[i], *home = source->home;
        for (enum side side = CURRENT; home && home != source && side < SIDES; side++) {
            if (!home->coverage[side])
                home->coverage[side] = source->coverage[side];
            else if (source->coverage[side])
                TRY(memory_status(
                    coverage_absorb(allocator, home->coverage[side], source->coverage[side])));
            source->coverage[side] = NULL;
        }
    }
    struct share **share_of =
        memory_allocate_zeroed(allocator, model->homes.count, sizeof *share_of);
    bool fits = share_of;
    for (size_t i = 0; fits && i < model->arguments.count; i++)
        fits = gather_shares(model, &model->arguments.items[i], share_of);
    memory_release(allocator, share_of);
    return memory_status(fits);
}

struct finisher {
    const struct model *model;
    uint32_t *label_numbers;
    uint64_t *odd_lines; /* for each home: 1 + the line whose branches do not line up, or 0 */
    atomic_bool saturated;
};

enum { HOMES_PER_TASK = 64 };

static covtab_status finish_homes(void *context, size_t start, size_t end)
{
    struct finisher *finisher = context;
    const struct model *model = finisher->model;
    for (size_t rank = start; rank < end; rank++) {
        for (enum side side = CURRENT; side < SIDES; side++) {
            struct coverage *coverage = model->homes.items[rank]->coverage[side];
            bool saturated;
            if (!coverage)
                continue;
            if (model->labels.entries.count > 0)
                coverage_renumber_labels(coverage, finisher->label_numbers);
            TRY(memory_status(coverage_finish(model->runtime->allocator, coverage, &saturated)));
            if (saturated)
                finisher->saturated = true;
            if (model->runs.count < 2 || coverage->sections < 2)
                continue;
            const struct counter *odd =
                branches_numbered_differently(&coverage->counters[BRANCH_COUNTERS]);
            if (odd)
                finisher->odd_lines[rank] = (uint64_t)counter_line(odd) + 1;
        }
    }
    return COVTAB_OK;
}

static covtab_status finish_shares(void *context, size_t start, size_t end)
{
    const struct model *model = ((const struct finisher *)context)->model;
    for (size_t i = start; i < end; i++) {
        const struct argument *argument = &model->arguments.items[i];
        for (size_t share = 0; share < argument->shares.count; share++) {
            bool saturated;
            TRY(memory_status(coverage_finish(
                model->runtime->allocator, &argument->shares.items[share]->coverage, &saturated)));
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

covtab_status homes_finish_coverage(struct model *model)
{
    const struct runtime *runtime = model->runtime;
    struct finisher finisher = {
        model, model_sort_labels(model),
        memory_allocate_zeroed(runtime->allocator, model->homes.count, sizeof(uint64_t)), false};
    covtab_status status = memory_status(finisher.label_numbers && finisher.odd_lines);
    if (status == COVTAB_OK)
        status = runtime_run_ranges(runtime, model->homes.count, HOMES_PER_TASK, finish_homes,
                                    &finisher);
    if (status == COVTAB_OK)
        status = runtime_run_ranges(runtime, model->arguments.count, 1, finish_shares, &finisher);
    if (status == COVTAB_OK)
        warn_of_counts(model, &finisher);
    model->function_flags |= finisher.saturated ? SATURATED : 0;
    memory_release(runtime->allocator, finisher.label_numbers);
    memory_release(runtime->allocator, finisher.odd_lines);
    return status;
}
