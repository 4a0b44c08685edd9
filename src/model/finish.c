#include "model/model.h"

struct finisher {
    const struct model *model;
    atomic_bool saturated;
};

static covtab_status finish_coverage(struct finisher *finisher, struct coverage *coverage)
{
    TRY(memory_status(coverage_settle(finisher->model->runtime->allocator, coverage)));
    if (coverage_finish(coverage))
        finisher->saturated = true;
    return COVTAB_OK;
}

static covtab_status finish_homes(void *context, size_t start, size_t end)
{
    struct finisher *finisher = context;
    for (size_t rank = start; rank < end; rank++) {
        struct source *home = finisher->model->homes.items[rank];
        for (enum side side = CURRENT; side < SIDES; side++) {
            if (home->coverage[side] && !home->excluded)
                TRY(finish_coverage(finisher, home->coverage[side]));
        }
    }
    return COVTAB_OK;
}

static covtab_status finish_arguments(void *context, size_t start, size_t end)
{
    struct finisher *finisher = context;
    for (size_t i = start; i < end; i++) {
        const struct argument *argument = &finisher->model->arguments.items[i];
        for (size_t j = 0; j < argument->portions.count; j++)
            TRY(finish_coverage(finisher, &argument->portions.items[j]->coverage));
    }
    return COVTAB_OK;
}

/* A range of the list mostly stays with one source, so its sums are added only when that ends. */
static covtab_status count_functions(void *context, size_t start, size_t end)
{
    const struct model *model = context;
    struct figure sums[SIDES] = {{0}};
    for (size_t i = start; i < end; i++) {
        const struct function *function = function_ahead(&model->functions, i);
        bool ends = i + 1 == end || model->functions.items[i + 1]->source != function->source;
        for (enum side side = CURRENT; side <= (enum side)model->has_baseline; side++) {
            sums[side].total += function_is_on(function, side);
            sums[side].hit += function->hits[side] > 0;
            if (!ends)
                continue;
            struct figure *figure = &model_source_of(model, function)->functions[side];
            __atomic_fetch_add(&figure->total, sums[side].total, __ATOMIC_RELAXED);
            __atomic_fetch_add(&figure->hit, sums[side].hit, __ATOMIC_RELAXED);
            sums[side] = (struct figure){0};
        }
    }
    return COVTAB_OK;
}

/* What was merely claimed of a source's functions counts if it has no others. No figure is whole if
 * a section has counted more of them than are named, or if an input says that nobody knows how many
 * there are. A table's header only counts its rows, and a site repeats it above its lines. */
static void use_claims(struct source *home)
{
    for (enum side side = CURRENT; side < SIDES; side++) {
        if (!home->coverage[side])
            continue;
        const struct claims *claims = &home->coverage[side]->claims[COVTAB_FUNCTIONS];
        struct figure *figure = &home->functions[side];
        if (figure->total == 0)
            *figure = home->coverage[side]->figures.of[COVTAB_FUNCTIONS];
        else if (claims->statements[1] > claims->statements[0] &&
                 claims->stated.total > figure->total)
            figure->unknown = true;
        figure->unknown |= claims->is_unknown && claims->stated.total == 0;
    }
}

covtab_status model_finish(struct model *model)
{
    const struct runtime *runtime = model->runtime;
    struct finisher finisher = {model, false};
    TRY(runtime_run_ranges(runtime, model->homes.count, HOMES_WORTH_A_THREAD, finish_homes,
                           &finisher));
    TRY(runtime_run_ranges(runtime, model->arguments.count, 1, finish_arguments, &finisher));
    TRY(runtime_run_ranges(runtime, model->functions.count, 8 * QUICK_ITEMS, count_functions,
                           model));
    for (size_t rank = 0; rank < model->homes.count; rank++)
        use_claims(model->homes.items[rank]);
    if (finisher.saturated || (model->function_flags & SATURATED))
        runtime_say(runtime, COVTAB_WARNING,
                    "some counts have reached the 64-bit maximum and stop there; look for a "
                    "counter that underflowed");
    return COVTAB_OK;
}
