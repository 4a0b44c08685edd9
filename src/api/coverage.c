#include "api/coverage.h"

#include "analysis/fold.h"
#include "analysis/select.h"
#include "analysis/totals.h"

static covtab_status load(covtab_coverage *coverage, const covtab_load_options *options,
                          bool *incomplete)
{
    struct model *model = &coverage->model;
    TRY(model_start(model, &coverage->session.runtime));
    TRY(load_model(model, options, &coverage->session.progress, incomplete));
    TRY(select_coverage(model, options));
    if (options->fold)
        TRY(fold_functions(model));
    if (model->function_flags & SATURATED)
        runtime_say(model->runtime, COVTAB_WARNING,
                    "some counts have reached the 64-bit maximum and stop there; look for a "
                    "counter that underflowed");
    return COVTAB_OK;
}

covtab_status covtab_load(const covtab_environment *environment, const covtab_load_options *options,
                          covtab_coverage **coverage)
{
    struct session first;
    session_start(&first, environment);
    *coverage = memory_allocate(&first.allocator, 1, sizeof **coverage);
    if (!*coverage)
        return session_conclude(&first, COVTAB_ERROR_MEMORY);

    struct session *session = &(*coverage)->session;
    session_start(session, environment);
    session_start_progress(session);
    bool incomplete = false;
    covtab_status status = session_conclude(session, load(*coverage, options, &incomplete));
    if (status == COVTAB_OK)
        return incomplete ? COVTAB_ERROR_INPUT : COVTAB_OK;
    covtab_free(*coverage);
    *coverage = NULL;
    return status;
}

void covtab_free(covtab_coverage *coverage)
{
    if (!coverage)
        return;
    covtab_allocator allocator = coverage->session.allocator;
    session_stop_progress(&coverage->session);
    model_release(&coverage->model);
    memory_release(&allocator, coverage);
}

bool covtab_total(covtab_coverage *coverage, covtab_metric metric, uint64_t *hit, uint64_t *total)
{
    count_functions(&coverage->model);
    struct figure figure = total_figures(&coverage->model, CURRENT).of[metric];
    *hit = figure.hit;
    *total = figure.total;
    return figure_is_measured(figure);
}
