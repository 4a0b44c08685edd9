#include "analysis/select.h"

#include "base/glob.h"
#include "checkout/checkout.h"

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

/* What the globs say of a home, on each side. Several threads may find that it is matched. */
struct choice {
    atomic_bool is_there[SIDES], is_included[SIDES], is_excluded[SIDES];
};

struct selection {
    struct model *model;
    struct filter sources, functions;
    struct choice *choices; /* by rank */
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

static bool is_empty(const struct filter *filter)
{
    return filter->include.written.count + filter->exclude.written.count == 0;
}

static void warn_of_unused(const struct runtime *runtime, const struct filter *filter,
                           const char *subject)
{
    const struct patterns *lists[] = {&filter->include, &filter->exclude};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; i < lists[list]->written.count; i++) {
            if (!lists[list]->items[i].used)
                runtime_say(runtime, COVTAB_WARNING,
                            "%s '%s' matches nothing; a pattern must match a whole %s, so it may "
                            "need a '*' at either end",
                            lists[list]->option, lists[list]->written.items[i], subject);
        }
    }
}

/* Paths are normalised, so none starts with `./`. */
static struct slice path_glob(struct slice glob)
{
    slice_take(&glob, SLICE("./"));
    return glob;
}

static bool prepare(struct arena *arena, struct patterns *patterns, bool of_paths)
{
    patterns->items = arena_allocate(arena, patterns->written.count * sizeof *patterns->items);
    for (size_t i = 0; patterns->items && i < patterns->written.count; i++) {
        struct slice glob = slice_from(patterns->written.items[i]);
        patterns->items[i] = (struct pattern){of_paths ? path_glob(glob) : glob, false};
    }
    return patterns->items;
}

static covtab_status exclude_written(void *context, size_t start, size_t end)
{
    const struct selection *selection = context;
    for (size_t number = start; number < end; number++) {
        struct source *source = selection->model->sources.items[number];
        if (!source->home || !any_matches(&selection->sources.exclude, source->written, true))
            continue;
        source->home = NULL;
        any_matches(&selection->sources.include, source->written, false);
    }
    return COVTAB_OK;
}

covtab_status select_written(struct model *model, const covtab_load_options *options,
                             struct selection **selection)
{
    struct selection *new = *selection = arena_allocate(&model->arena, sizeof **selection);
    TRY(memory_status(new));
    *new = (struct selection){
        model,
        .sources = {{"--include", options->include, NULL}, {"--exclude", options->exclude, NULL}},
        .functions = {{"--include-function", options->include_functions, NULL},
                      {"--exclude-function", options->exclude_functions, NULL}}};
    TRY(memory_status(prepare(&model->arena, &new->sources.include, true) &&
                      prepare(&model->arena, &new->sources.exclude, true) &&
                      prepare(&model->arena, &new->functions.include, false) &&
                      prepare(&model->arena, &new->functions.exclude, false)));
    if (options->exclude.count == 0)
        return COVTAB_OK;
    return runtime_run_ranges(model->runtime, model->sources.count, QUICK_ITEMS / 8,
                              exclude_written, new);
}

/* The paths by which a glob may name a source. Gives how many there are. */
static size_t list_paths(const struct source *source, struct slice paths[3])
{
    size_t count = 0;
    paths[count++] = source->path;
    if (!slice_equal(source->from_top, source->path))
        paths[count++] = source->from_top;
    if (!slice_equal(source->written, source->path))
        paths[count++] = source->written;
    return count;
}

static covtab_status match_paths(void *context, size_t start, size_t end)
{
    const struct selection *selection = context;
    for (size_t number = start; number < end; number++) {
        const struct source *source = selection->model->sources.items[number];
        if (!source->home)
            continue;
        struct choice *choice = &selection->choices[source->rank];
        enum side side = source->coverage[CURRENT] ? CURRENT : BASELINE;
        struct slice paths[3];
        choice->is_there[side] = true;
        for (size_t i = list_paths(source, paths); i-- > 0;) {
            if (any_matches(&selection->sources.include, paths[i], true))
                choice->is_included[side] = true;
            if (any_matches(&selection->sources.exclude, paths[i], true))
                choice->is_excluded[side] = true;
        }
    }
    return COVTAB_OK;
}

/* An earlier stage may have left out all that a pattern excludes. If that names a file of the
 * project, it is no slip. */
static covtab_status excuse_idle_exclusions(const struct selection *selection)
{
    const struct patterns *exclude = &selection->sources.exclude;
    bool any_idle = false, is_tracked = false;
    for (size_t i = 0; i < exclude->written.count; i++)
        any_idle |= !exclude->items[i].used;
    if (any_idle)
        TRY(checkout_is_tracked(selection->model->checkout, &is_tracked));
    const struct slice *files;
    size_t count = 0;
    if (is_tracked)
        TRY(checkout_files(selection->model->checkout, &files, &count));
    for (size_t i = 0; i < count; i++)
        any_matches(exclude, files[i], false);
    return COVTAB_OK;
}

covtab_status select_sources(struct selection *selection)
{
    struct model *model = selection->model;
    if (is_empty(&selection->sources))
        return COVTAB_OK;
    selection->choices = memory_allocate_zeroed(model->runtime->allocator, model->homes.count,
                                                sizeof(struct choice));
    TRY(memory_status(selection->choices));
    runtime_run_ranges(model->runtime, model->sources.count, QUICK_ITEMS / 8, match_paths,
                       selection);
    for (size_t number = 0; number < model->sources.count; number++) {
        struct source *source = model->sources.items[number];
        if (!source->home)
            continue;
        /* How the baseline wrote a path must not change the current figures. */
        const struct choice *choice = &selection->choices[source->rank];
        enum side side = choice->is_there[CURRENT] ? CURRENT : BASELINE;
        source->excluded =
            choice->is_excluded[side] ||
            (selection->sources.include.written.count > 0 && !choice->is_included[side]);
    }
    memory_release(model->runtime->allocator, selection->choices);
    TRY(excuse_idle_exclusions(selection));
    warn_of_unused(model->runtime, &selection->sources, "path");
    return COVTAB_OK;
}

void match_sources(const struct model *model, struct slice glob, bool *by_rank)
{
    for (size_t number = 0; number < model->sources.count; number++) {
        const struct source *source = model->sources.items[number];
        struct slice paths[3];
        for (size_t i = source->home ? list_paths(source, paths) : 0; i-- > 0;)
            by_rank[source->rank] |= glob_match(path_glob(glob), paths[i]);
    }
}

static covtab_status match_names(void *context, size_t start, size_t end)
{
    const struct selection *selection = context;
    const struct filter *filter = &selection->functions;
    for (size_t i = start; i < end; i++) {
        struct function *function = function_ahead(&selection->model->functions, i);
        struct slice name = function_name(function);
        bool is_kept = !model_source_of(selection->model, function)->excluded;
        if (filter->include.written.count > 0)
            is_kept &= any_matches(&filter->include, name, is_kept);
        if (any_matches(&filter->exclude, name, is_kept) || !is_kept)
            function->flags |= EXCLUDED;
    }
    return COVTAB_OK;
}

/* Functions that were only counted cannot be selected by name, so their number is now unknown. */
static void forget_stated_functions(const struct model *model)
{
    for (size_t rank = 0; rank < model->homes.count; rank++) {
        for (enum side side = CURRENT; side < SIDES; side++) {
            if (model->homes.items[rank]->coverage[side])
                coverage_forget_totals(model->homes.items[rank]->coverage[side], COVTAB_FUNCTIONS);
        }
    }
    for (size_t i = 0; i < model->arguments.count; i++) {
        const struct argument *argument = &model->arguments.items[i];
        for (size_t j = 0; j < argument->portions.count; j++)
            coverage_forget_totals(&argument->portions.items[j]->coverage, COVTAB_FUNCTIONS);
    }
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

void select_functions(struct selection *selection)
{
    struct model *model = selection->model;
    if (is_empty(&selection->sources) && is_empty(&selection->functions))
        return;
    runtime_run_ranges(model->runtime, model->functions.count, QUICK_ITEMS, match_names, selection);
    model_sweep_functions(model);
    if (is_empty(&selection->functions))
        return;
    exclude_emptied_sources(model);
    forget_stated_functions(model);
    warn_of_unused(model->runtime, &selection->functions, "readable name");
}
