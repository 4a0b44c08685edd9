#include "analysis/fold.h"

#include "base/group.h"
#include "base/hash.h"
#include "names/parts.h"
#include "names/shape.h"

struct folding {
    struct model *model;
    bool of_instances;
    uint32_t *hashes;
};

static covtab_status shorten_names(void *context, size_t start, size_t end)
{
    const struct folding *folding = context;
    const struct runtime *runtime = folding->model->runtime;
    struct buffer name = {.allocator = runtime->allocator};
    for (size_t i = start; i < end; i++) {
        struct function *function = function_ahead(&folding->model->functions, i);
        struct name_parts parts = name_parts(function_name(function));
        name.length = 0;
        if (!buffer_reserve(&name, function->name_length) || !name.bytes)
            break;
        if (folding->of_instances)
            name.length = name_fold(parts.stem, name.bytes);
        if (name.length == 0)
            buffer_append(&name, parts.stem);
        buffer_append(&name, parts.namesake);
        if (name.length < function->name_length)
            function_shorten_name(function, buffer_slice(&name));
        folding->hashes[i] = (uint32_t)hash_with(hash_bytes(runtime->seed, function_name(function)),
                                                 function->source);
    }
    covtab_status status = buffer_status(&name);
    buffer_release(&name);
    return status;
}

static uint32_t hash_of(const void *context, size_t item)
{
    return ((const struct folding *)context)->hashes[item];
}

static bool are_one(const void *context, size_t item, size_t other)
{
    struct function *const *functions = ((const struct folding *)context)->model->functions.items;
    return functions[item]->source == functions[other]->source &&
           slice_equal(function_name(functions[item]), function_name(functions[other]));
}

static covtab_status fold_once(struct folding *folding, enum merging merging)
{
    struct model *model = folding->model;
    TRY(runtime_run_ranges(model->runtime, model->functions.count, QUICK_ITEMS, shorten_names,
                           folding));
    struct grouping grouping = {model->functions.count, hash_of, are_one, folding};
    return model_merge_functions(model, group_equal_items(model->runtime, &grouping), merging);
}

covtab_status fold_functions(struct model *model)
{
    struct folding folding = {
        model, false,
        memory_allocate(model->runtime->allocator, model->functions.count, sizeof(uint32_t))};
    covtab_status status = memory_status(folding.hashes);
    if (status == COVTAB_OK && (model->function_flags & (IS_VARIANT | MAY_BE_VARIANT)))
        status = fold_once(&folding, KEEP_LARGEST_HITS);
    folding.of_instances = true;
    if (status == COVTAB_OK)
        status = fold_once(&folding, ADD_HITS);
    memory_release(model->runtime->allocator, folding.hashes);
    return status;
}
