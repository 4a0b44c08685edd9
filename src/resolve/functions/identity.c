#include "resolve/functions/identity.h"

#include "base/group.h"
#include "base/hash.h"
#include "names/spelling.h"

/* Symbols that were demangled here all have one spelling. */
static bool has_other_spellings(const struct model *model)
{
    return model->function_flags & RESPELLABLE;
}

bool have_same_name(const void *context, size_t item, size_t other)
{
    const struct model *model = context;
    struct slice a = function_name(model->functions.items[item]),
                 b = function_name(model->functions.items[other]);
    return has_other_spellings(model) ? spelling_equal(a, b) : slice_equal(a, b);
}

/* Also brings the function's source and hash up to date, while it is in the cache. */
static uint32_t identity_hash(const void *context, size_t item)
{
    const struct model *model = context;
    struct function *function = model->functions.items[item];
    function->source = model_source_of(model, function)->home->number;
    if (has_other_spellings(model))
        function->name_hash =
            (uint32_t)spelling_hash(model->runtime->seed, function_name(function));
    return (uint32_t)hash_with(function->name_hash, function->source);
}

static bool same_identity(const void *context, size_t item, size_t other)
{
    struct function *const *functions = ((const struct model *)context)->functions.items;
    return functions[item]->source == functions[other]->source &&
           have_same_name(context, item, other);
}

covtab_status merge_same_functions(struct model *model)
{
    if (model->homes.count == model->sources.count &&
        !(model->function_flags & (RENAMED | RESPELLABLE)))
        return COVTAB_OK; /* the table that they were read into has kept them distinct */
    struct grouping grouping = {model->functions.count, identity_hash, same_identity, model};
    return model_merge_functions(model, group_equal_items(model->runtime, &grouping), ADD_HITS);
}
