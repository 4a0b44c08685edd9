#include "analysis/select.h"

#include "base/glob.h"

struct pattern {
    struct slice glob;
    atomic_bool used;
};

struct patterns {
    const char *option;
    covtab_strings written;
    struct pattern *items;
};

struct filter {
    struct patterns include, exclude;
};

struct selection {
    struct model *model;
    struct filter sources, functions;
};

/* Once the answer is known, only patterns that have not matched anything yet are still tried. */
static bool any_matches(const struct patterns *patterns, struct slice text, bool answer_matters)
{
    bool any = false;
    for (size_t i = 0; i < patterns->written.count; i++) {
        struct pattern *pattern = &patterns->items[i];
        bool used = atomic_load_explicit(&pattern->used, memory_order_relaxed);
        if ((used && (any || !answer_matters)) || !glob_match(pattern->glob, text))
            continue;
        any = true;
        if (!used)
            pattern->used = true;
    }
    return any;
}

static bool passes(const struct filter *filter, struct slice text, bool answer_matters)
{
    bool included =
        filter->include.written.count == 0 || any_matches(&filter->include, text, answer_matters);
    return !any_matches(&filter->exclude, text, answer_matters && included) && included &&
           answer_matters;
}

static covtab_status select_sources(void *context, size_t start, size_t end)
{
    const struct selection *selection = context;
    for (size_t rank = start; rank < end; rank++) {
        struct source *source = selection->model->homes.items[rank];
        source->excluded = !passes(&selection->sources, source->path, true);
    }
    return COVTAB_OK;
}

static covtab_status select_functions(void *context, size_t start, size_t end)
{
    const struct selection *selection = context;
    for (size_t i = start; i < end; i++) {
        struct function *function = function_ahead(&selection->model->functions, i);
        if (!passes(&selection->functions, function_name(function),
                    !model_source_of(selection->model, function)->excluded))
            function->flags |= EXCLUDED;
    }
    return COVTAB_OK;
}

/* A source that has lost all its functions, and has no other figure, is left out too. */
static void exclude_emptied_sources(struct model *model)
{
    for (size_t rank = 0; rank < model->homes.count; rank++) {
        struct source *source = model->homes.items[rank];
        bool has_more = false;
        for (enum side side = CURRENT; side < SIDES; side++)
            has_more |= source->coverage[side] && !coverage_is_empty(source->coverage[side]);
        source->excluded |= !has_more;
    }
    for (size_t i = 0; i < model->functions.count; i++)
        model_source_of(model, function_ahead(&model->functions, i))->excluded = false;
}

static void apply(struct selection *selection)
{
    struct model *model = selection->model;
    runtime_run_ranges(model->runtime, model->homes.count, QUICK_ITEMS / 8, select_sources,
                       selection);
    runtime_run_ranges(model->runtime, model->functions.count, QUICK_ITEMS, select_functions,
                       selection);
    model_sweep_functions(model);
    if (selection->functions.include.written.count + selection->functions.exclude.written.count > 0)
        exclude_emptied_sources(model);
}

static void warn_of_unused(const struct runtime *runtime, const struct patterns *patterns,
                           bool of_paths)
{
    for (size_t i = 0; i < patterns->written.count; i++) {
        if (!patterns->items[i].used)
            runtime_say(runtime, COVTAB_WARNING,
                        "%s '%s' matches nothing; a pattern must match a whole %s, so it may need "
                        "a '*' at either end",
                        patterns->option, patterns->written.items[i],
                        of_paths ? "path" : "readable name");
    }
}

covtab_status select_coverage(struct model *model, const covtab_load_options *options)
{
    struct selection selection = {
        model,
        {{"--include", options->include, NULL}, {"--exclude", options->exclude, NULL}},
        {{"--include-function", options->include_functions, NULL},
         {"--exclude-function", options->exclude_functions, NULL}}};
    struct patterns *lists[] = {&selection.sources.include, &selection.sources.exclude,
                                &selection.functions.include, &selection.functions.exclude};
    enum { PATH_LISTS = 2 };
    size_t count = 0;
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        count += lists[list]->written.count;
        lists[list]->items =
            arena_allocate(&model->arena, lists[list]->written.count * sizeof(struct pattern));
        TRY(memory_status(lists[list]->items));
        for (size_t i = 0; i < lists[list]->written.count; i++) {
            struct slice glob = slice_from(lists[list]->written.items[i]);
            if (list < PATH_LISTS) /* paths are normalised, so none starts with this */
                slice_take(&glob, SLICE("./"));
            lists[list]->items[i] = (struct pattern){glob, false};
        }
    }
    if (count > 0)
        apply(&selection);
    for (size_t list = 0; list < COUNT_OF(lists); list++)
        warn_of_unused(model->runtime, lists[list], list < PATH_LISTS);
    return COVTAB_OK;
}
