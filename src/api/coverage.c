#include "api/coverage.h"

#include "analysis/change.h"
#include "analysis/fold.h"
#include "analysis/leave_out.h"
#include "analysis/narrow.h"
#include "analysis/select.h"
#include "analysis/toolchain.h"
#include "analysis/totals.h"
#include "analysis/untested_lines.h"
#include "resolve/functions/functions.h"
#include "resolve/paths/paths.h"

static covtab_status build_model(covtab_coverage *coverage, const covtab_load_options *options,
                                 struct since *since, bool *incomplete)
{
    struct model *model = &coverage->model;
    TRY(load_model(model, coverage->checkout, options, &coverage->session.progress, incomplete));
    model->checkout = coverage->checkout; /* only now, since loading may start the model over */
    struct selection *selection;
    TRY(select_written(model, options, &selection));
    if (!options->external)
        TRY(leave_out_toolchain(model));
    TRY(resolve_paths(model, options));
    struct untested untested;
    TRY(find_change(model, options, since, &untested));
    TRY(select_sources(selection));
    TRY(count_untested(model, &untested));
    TRY(resolve_functions(model, options));
    TRY(leave_out_code(model, options));
    select_functions(selection);
    TRY(narrow_to_change(model));
    if (options->fold)
        TRY(fold_functions(model));
    return model_finish(model);
}

static covtab_status load(covtab_coverage *coverage, const covtab_load_options *options,
                          bool *incomplete)
{
    TRY(model_start(&coverage->model, &coverage->session.runtime));
    TRY(checkout_open(&coverage->checkout, coverage->model.runtime, options->source_root));
    struct since *since = NULL;
    covtab_status status =
        options->since ? since_open(&since, coverage->checkout, options->since) : COVTAB_OK;
    if (status == COVTAB_OK && options_need_checkout(options))
        checkout_list_early(coverage->checkout);
    if (status == COVTAB_OK)
        status = build_model(coverage, options, since, incomplete);
    since_close(since);
    return status;
}

covtab_status covtab_load(const covtab_environment *environment, const covtab_load_options *options,
                          covtab_coverage **coverage)
{
    covtab_allocator allocator = allocator_of(environment);
    *coverage = memory_allocate(&allocator, 1, sizeof **coverage);
    if (!*coverage)
        return tell_of_memory(environment ? environment->listener : (covtab_listener){0});

    struct session *session = &(*coverage)->session;
    (*coverage)->checkout = NULL;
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
    session_stop(&coverage->session);
    model_release(&coverage->model);
    checkout_close(coverage->checkout);
    memory_release(&allocator, coverage);
}

bool covtab_total(covtab_coverage *coverage, covtab_metric metric, uint64_t *hit, uint64_t *total)
{
    struct figure figure = total_figures(&coverage->model, CURRENT).of[metric];
    *hit = figure.hit;
    *total = figure.total;
    return figure_is_measured(figure) && !model_doubt(&coverage->model);
}
