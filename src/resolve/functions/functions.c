#include "resolve/functions/functions.h"

#include "resolve/functions/branches.h"
#include "resolve/functions/guesses.h"
#include "resolve/functions/identity.h"
#include "resolve/functions/loose_names.h"
#include "resolve/functions/namesakes.h"
#include "resolve/functions/sourceless.h"
#include "resolve/functions/variants.h"
#include "resolve/functions/versions.h"

static bool precedes(const struct model *model, const struct function *a, const struct function *b)
{
    uint32_t a_rank = model_source_of(model, a)->rank, b_rank = model_source_of(model, b)->rank;
    return a_rank != b_rank ? a_rank < b_rank
                            : slice_compare(function_name(a), function_name(b)) < 0;
}

static void warn_of_moved_functions(const struct model *model)
{
    const struct function *first = NULL;
    size_t count = 0;
    for (size_t i = 0; (model->function_flags & MOVED) && i < model->functions.count; i++) {
        const struct function *function = function_ahead(&model->functions, i);
        if (!(function->flags & MOVED))
            continue;
        count++;
        first = !first || precedes(model, function, first) ? function : first;
    }
    if (first)
        runtime_say(model->runtime, COVTAB_WARNING,
                    "inputs disagree on the line of %zu function%s, such as '%.*s' in %.*s; the "
                    "smallest is kept. Check that all runs are of the same revision",
                    count, plural(count), EXCERPT_ARGS(function_name(first)),
                    EXCERPT_ARGS(model_source_of(model, first)->path));
}

covtab_status resolve_functions(struct model *model, const covtab_load_options *options)
{
    model_drop_homeless(model);
    TRY(match_namesakes(model));
    TRY(join_loose_names(model));
    TRY(join_variants(model, options));
    TRY(settle_guesses(model));
    TRY(model_gather_coverage(model));
    TRY(merge_same_functions(model));
    if (!options->exact_paths)
        TRY(join_sourceless_functions(model));
    TRY(resolve_branches(model));
    TRY(refuse_mixed_versions(model));
    warn_of_moved_functions(model);
    return COVTAB_OK;
}
