#include "read/lcov/calls.h"

#include "base/count.h"
#include "base/hash.h"

static bool has_name(const void *functions, uint32_t item, const void *name)
{
    return slice_equal(((const struct row *)functions)[item].name, *(const struct slice *)name);
}

static uint32_t *slot_of_name(const struct calls *calls, const struct sink *sink, struct slice name)
{
    return index_slot(&calls->by_name, (uint32_t)hash_bytes(sink->runtime->seed, name), has_name,
                      sink->section.functions.items, &name);
}

/* Most tools write FN and FNDA in one order. */
static bool pair_in_order(const struct rows *calls, struct rows *functions)
{
    for (size_t i = 0; i < calls->count; i++) {
        if (i == functions->count || !slice_equal(calls->items[i].name, functions->items[i].name))
            return false;
    }
    for (size_t i = 0; i < calls->count; i++)
        functions->items[i].hits = count_add(functions->items[i].hits, calls->items[i].hits);
    return true;
}

covtab_status calls_pair(struct calls *calls, struct sink *sink)
{
    struct rows *functions = &sink->section.functions;
    if (pair_in_order(&calls->rows, functions))
        return COVTAB_OK;
    const covtab_allocator *allocator = sink->runtime->allocator;
    TRY(memory_status(index_reset(allocator, &calls->by_name, functions->count) &&
                      ARRAY_RESERVE(allocator, calls->next_of_name, functions->count)));
    for (uint32_t number = (uint32_t)functions->count; number > 0; number--) {
        uint32_t *slot = slot_of_name(calls, sink, functions->items[number - 1].name);
        calls->next_of_name.items[number - 1] = *slot ? *slot : number;
        *slot = number;
    }
    for (size_t i = 0; i < calls->rows.count; i++) {
        const struct row *call = &calls->rows.items[i];
        uint32_t *slot = slot_of_name(calls, sink, call->name);
        if (*slot == 0) {
            TRY(sink_function(sink, *call));
            continue;
        }
        struct row *function = &functions->items[*slot - 1];
        function->hits = count_add(function->hits, call->hits);
        *slot = calls->next_of_name.items[*slot - 1];
    }
    return COVTAB_OK;
}

void calls_release(const covtab_allocator *allocator, struct calls *calls)
{
    memory_release(allocator, calls->rows.items);
    index_release(allocator, &calls->by_name);
    memory_release(allocator, calls->next_of_name.items);
}
