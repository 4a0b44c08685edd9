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

/* The functions of one name that have a source, on one side. */
struct candidates {
    uint32_t count, last;
};

static void join_row(struct model *model, struct function *row, struct function *target)
{
    row->source = target->source;
    if (function_is_preferred(row, target))
        function_absorb(row, target, ADD_HITS);
    else
        function_absorb(target, row, ADD_HITS);
    model->function_flags |= row->flags | target->flags;
}

static covtab_status tell_of_rows(struct model *model, size_t joined, struct slice doubtful)
{
    if (joined > 0)
        runtime_say(model->runtime, COVTAB_NOTE,
                    "%zu function%s without a source joined the only source that has the name; "
                    "--exact-paths keeps them apart",
                    joined, plural(joined));
    if (doubtful.length == 0)
        return COVTAB_OK;
    return model_cast_doubt(model, model->homes.items[0],
                            "a row without a source names '%.*s', which several sources have. Pass "
                            "a report that names the source, or add --exact-paths to count the row "
                            "as one more function",
                            EXCERPT_ARGS(doubtful));
}

/* `by_name` is zeroed, and has room for each function. */
static covtab_status join_rows(struct model *model, const uint32_t *firsts,
                               struct candidates (*by_name)[SIDES])
{
    enum { AHEAD = 12 };
    struct function **functions = model->functions.items;
    uint32_t no_source = model->homes.items[0]->number;
    for (uint32_t i = 0; i < model->functions.count; i++) {
        const struct function *function = function_ahead(&model->functions, i);
        for (enum side side = CURRENT; side < SIDES; side++) {
            struct candidates *candidates = &by_name[firsts[i]][side];
            if (function->source != no_source && function_is_on(function, side))
                *candidates = (struct candidates){candidates->count + 1, i};
        }
    }
    size_t joined = 0;
    struct slice doubtful = {0};
    for (size_t i = 0; i < model->functions.count; i++) {
        if (i + AHEAD < model->functions.count) {
            function_fetch_whole(functions[i + AHEAD]);
            function_fetch_whole(functions[by_name[firsts[i + AHEAD]][CURRENT].last]);
        }
        if (functions[i]->source != no_source)
            continue;
        /* A row looks at the other side only if its own has none, so a baseline sways no total. */
        enum side side = function_is_on(functions[i], CURRENT) ? CURRENT : BASELINE;
        struct candidates own = by_name[firsts[i]][side];
        struct candidates found = own.count > 0 ? own : by_name[firsts[i]][!side];
        struct slice name = function_name(functions[i]);
        if (found.count == 1)
            join_row(model, functions[i], functions[found.last]);
        else if (own.count > 1 && (doubtful.length == 0 || slice_compare(name, doubtful) < 0))
            doubtful = name;
        joined += found.count == 1;
    }
    model_sweep_functions(model);
    return tell_of_rows(model, joined, doubtful);
}

covtab_status join_sourceless_functions(struct model *model)
{
    if (model->homes.count < 2 || model->homes.items[0]->path.length > 0)
        return COVTAB_OK;
    const covtab_allocator *allocator = model->runtime->allocator;
    struct grouping grouping = {model->functions.count, name_hash, same_name, model};
    uint32_t *firsts = group_equal_items(model->runtime, &grouping);
    struct candidates(*by_name)[SIDES] =
        memory_allocate_zeroed(allocator, grouping.count, sizeof *by_name);
    covtab_status status =
        firsts && by_name ? join_rows(model, firsts, by_name) : COVTAB_ERROR_MEMORY;
    memory_release(allocator, firsts);
    memory_release(allocator, by_name);
    return status;
}
