#include "model/model.h"

#include "base/hash.h"
#include "base/sort.h"

covtab_status model_start(struct model *model, const struct runtime *runtime)
{
    *model = (struct model){.runtime = runtime,
                            .arena.allocator = runtime->allocator,
                            .labels = dictionary_start(runtime)};
    return memory_status(function_table_start(&model->table, runtime->allocator));
}

static void release_argument(const covtab_allocator *allocator, struct argument *argument)
{
    for (size_t i = 0; i < argument->portions.count; i++)
        coverage_release_counters(allocator, &argument->portions.items[i]->coverage);
    memory_release(allocator, argument->portions.items);
    memory_release(allocator, argument->called.items);
    memory_release(allocator, argument->uncalled.items);
}

void model_release(struct model *model)
{
    const covtab_allocator *allocator = model->runtime->allocator;
    for (size_t i = 0; i < model->sources.count; i++) {
        const struct source *source = model_source_ahead(model, i);
        for (enum side side = CURRENT; side < SIDES; side++) {
            if (source->coverage[side])
                coverage_release_counters(allocator, source->coverage[side]);
        }
    }
    for (size_t i = 0; i < model->runs.count; i++)
        memory_release(allocator, model->runs.items[i].sources.items);
    for (size_t i = 0; i < model->arguments.count; i++)
        release_argument(allocator, &model->arguments.items[i]);
    memory_release(allocator, model->sources.items);
    memory_release(allocator, model->homes.items);
    memory_release(allocator, model->runs.items);
    memory_release(allocator, model->arguments.items);
    memory_release(allocator, model->functions.items);
    dictionary_release(&model->labels);
    function_table_release(&model->table);
    arena_release(&model->arena);
}

struct source *model_new_source(struct model *model, struct slice path)
{
    struct source *source = arena_allocate(&model->arena, sizeof *source);
    if (!source || !arena_keep(&model->arena, &path))
        return NULL;
    *source = (struct source){.written = path,
                              .path = path,
                              .from_top = path,
                              .number = (uint32_t)model->sources.count,
                              .home = source};
    return ARRAY_PUSH(model->runtime->allocator, model->sources, source) ? source : NULL;
}

struct coverage *model_coverage_of(struct model *model, struct source *source, enum side side)
{
    if (!source->coverage[side] &&
        (source->coverage[side] = arena_allocate(&model->arena, sizeof(struct coverage))))
        *source->coverage[side] = (struct coverage){0};
    return source->coverage[side];
}

struct function *model_new_function(struct model *model, const struct function *like,
                                    struct slice symbol, struct slice name)
{
    struct function *function =
        arena_allocate(&model->arena, function_size(symbol.length + name.length));
    if (!function || !ARRAY_PUSH(model->runtime->allocator, model->functions, function))
        return NULL;
    *function =
        (struct function){.source = like->source,
                          .name_hash = (uint32_t)hash_bytes(model->runtime->seed, name),
                          .symbol_length = (uint32_t)symbol.length,
                          .name_length = (uint32_t)name.length,
                          .flags = (uint16_t)((like->flags & ~(ON_ANY_SIDE | MERGED)) | RENAMED)};
    memcpy(function->text, symbol.bytes, symbol.length);
    memcpy(function->text + symbol.length, name.bytes, name.length);
    model->function_flags |= RENAMED;
    return function;
}

struct source *model_add_source(struct model *model, struct slice path)
{
    struct source *source = model_new_source(model, path);
    return source && model_coverage_of(model, source, CURRENT) ? source : NULL;
}

static struct slice text_of(const void *entry)
{
    return ((const struct dictionary_entry *)entry)->text;
}

uint32_t *model_sort_labels(struct model *model)
{
    const covtab_allocator *allocator = model->runtime->allocator;
    size_t count = model->labels.entries.count;
    struct dictionary_entry *entries = model->labels.entries.items;
    struct dictionary_entry **sorted = memory_allocate(allocator, count, sizeof *sorted);
    for (size_t i = 0; sorted && i < count; i++)
        sorted[i] = &entries[i];
    struct sort_order order = {.fields = {{.text = text_of}}};
    bool is_sorted = sorted && sort_pointers(model->runtime, sorted, count, &order) == COVTAB_OK;
    uint32_t *numbers = is_sorted ? memory_allocate(allocator, count, sizeof *numbers) : NULL;
    for (uint32_t i = 0; numbers && i < count; i++) {
        numbers[sorted[i] - entries] = i;
        entries[i].value = (uint64_t)(sorted[i] - entries);
    }
    memory_release(allocator, sorted);
    return numbers;
}

covtab_status model_merge_functions(struct model *model, uint32_t *firsts, enum merging merging)
{
    enum { AHEAD = 12 };
    if (!firsts)
        return COVTAB_ERROR_MEMORY;
    struct function **functions = model->functions.items;
    size_t kept = 0;
    for (size_t i = 0; i < model->functions.count; i++) {
        struct function *function = functions[i];
        if (i + AHEAD < model->functions.count && firsts[i + AHEAD] != i + AHEAD)
            function_fetch_whole(functions[i + AHEAD]);
        if (firsts[i] == i) {
            firsts[i] = (uint32_t)kept; /* where the group's function now stands */
            functions[kept++] = function;
            continue;
        }
        struct function **group = &functions[firsts[firsts[i]]], *other = *group;
        if (function_is_preferred(function, other))
            *group = function;
        function_absorb(*group, *group == function ? other : function, merging);
        model->function_flags |= (*group)->flags;
    }
    model->functions.count = kept;
    memory_release(model->runtime->allocator, firsts);
    return COVTAB_OK;
}

void model_sweep_functions(struct model *model)
{
    size_t kept = 0;
    for (size_t i = 0; i < model->functions.count; i++) {
        struct function *function = function_ahead(&model->functions, i);
        if ((function->flags & ON_ANY_SIDE) && !(function->flags & (MERGED | EXCLUDED)))
            model->functions.items[kept++] = function;
    }
    model->functions.count = kept;
}
