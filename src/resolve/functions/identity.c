#include "resolve/functions/identity.h"

#include "base/group.h"
#include "base/hash.h"
#include "names/spelling.h"

/* Symbols that were demangled here all have one spelling. */
static bool has_other_spellings(const struct model *model)
{
    return model->function_flags & RESPELLABLE;
}

static uint32_t name_hash(const void *context, size_t item)
{
    return ((const struct model *)context)->functions.items[item]->name_hash;
}

static bool same_name(const void *context, size_t item, size_t other)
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
    return functions[item]->source == functions[other]->source && same_name(context, item, other);
}

covtab_status merge_same_functions(struct model *model)
{
    if (model->homes.count == model->sources.count &&
        !(model->function_flags & (RENAMED | RESPELLABLE)))
        return COVTAB_OK; /* the table that they were read into has kept them distinct */
    struct grouping grouping = {model->functions.count, identity_hash, same_identity, model};
    return model_merge_functions(model, group_equal_items(model->runtime, &grouping), ADD_HITS);
}

enum { SEVERAL = -1 };

/* `sourced` is zeroed, and has room for each function. Returns how many were joined. */
static size_t join_within_groups(struct model *model, const uint32_t *firsts, int64_t *sourced)
{
    struct function **functions = model->functions.items;
    uint32_t no_source = model->homes.items[0]->number;
    for (size_t i = 0; i < model->functions.count; i++) {
        if (functions[i]->source != no_source)
            sourced[firsts[i]] = sourced[firsts[i]] ? SEVERAL : (int64_t)i + 1;
    }
    size_t joined = 0;
    for (size_t i = 0; i < model->functions.count; i++) {
        if (sourced[firsts[i]] <= 0 || (size_t)sourced[firsts[i]] == i + 1)
            continue;
        struct function *row = functions[i], *target = functions[sourced[firsts[i]] - 1];
        row->source = target->source;
        joined++;
        if (function_is_preferred(row, target))
            function_absorb(row, target, ADD_HITS);
        else
            function_absorb(target, row, ADD_HITS);
        model->function_flags |= row->flags | target->flags;
    }
    return joined;
}

covtab_status join_sourceless_functions(struct model *model)
{
    if (model->homes.count < 2 || model->homes.items[0]->path.length > 0)
        return COVTAB_OK;
    const struct runtime *runtime = model->runtime;
    struct grouping grouping = {model->functions.count, name_hash, same_name, model};
    uint32_t *firsts = group_equal_items(runtime, &grouping);
    int64_t *sourced = memory_allocate_zeroed(runtime->allocator, grouping.count, sizeof *sourced);
    size_t joined = firsts && sourced ? join_within_groups(model, firsts, sourced) : 0;
    if (joined > 0) {
        model_sweep_functions(model);
        runtime_say(runtime, COVTAB_NOTE,
                    "%zu function%s without a source joined the only source that has the name; "
                    "--exact-paths keeps them apart",
                    joined, plural(joined));
    }
    covtab_status status = memory_status(firsts && sourced);
    memory_release(runtime->allocator, firsts);
    memory_release(runtime->allocator, sourced);
    return status;
}
