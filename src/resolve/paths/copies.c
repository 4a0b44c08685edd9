#include "resolve/paths/copies.h"

#include "base/hash.h"
#include "names/parts.h"
#include "names/spelling.h"

#include <stdlib.h>

struct sketch {
    uint64_t lines_hash;
    size_t lines;
    struct counters starts; /* made when first needed; place: the hash of a name; item: a line */
    size_t names;
};

/* Where a home has several sets of lines, the largest stands for it. */
static bool sketch_lines(const covtab_allocator *allocator, struct sketch *sketch,
                         struct counters *lines)
{
    if (!counters_settle(allocator, lines))
        return false;
    uint64_t hash = 0;
    for (size_t i = 0; i < lines->count; i++)
        hash = hash_with(hash, lines->items[i].place);
    if (lines->count > sketch->lines ||
        (lines->count == sketch->lines && hash < sketch->lines_hash))
        *sketch = (struct sketch){.lines_hash = hash, .lines = lines->count};
    return true;
}

covtab_status copies_start(struct copies *copies, struct model *model)
{
    const covtab_allocator *allocator = model->runtime->allocator;
    *copies = (struct copies){
        model, model_group_by_source(model, &model->functions),
        memory_allocate_zeroed(allocator, model->homes.count, sizeof(struct sketch))};
    TRY(memory_status(copies->function_starts && copies->sketches));
    for (size_t i = 0; i < model->sources.count; i++) {
        const struct source *source = model->sources.items[i];
        for (enum side side = CURRENT; source->home && side < SIDES; side++) {
            if (source->coverage[side])
                TRY(memory_status(sketch_lines(allocator, &copies->sketches[source->rank],
                                               &source->coverage[side]->counters[LINE_COUNTERS])));
        }
    }
    return COVTAB_OK;
}

void copies_release(struct copies *copies)
{
    const covtab_allocator *allocator = copies->model->runtime->allocator;
    for (size_t rank = 0; copies->sketches && rank < copies->model->homes.count; rank++)
        counters_release(allocator, &copies->sketches[rank].starts);
    memory_release(allocator, copies->function_starts);
    memory_release(allocator, copies->sketches);
}

bool copy_has_content(const struct copies *copies, size_t rank)
{
    return copies->sketches[rank].lines > 0 ||
           copies->function_starts[rank + 1] > copies->function_starts[rank];
}

static size_t name_end(const struct counters *starts, size_t at)
{
    uint64_t name = starts->items[at].place;
    while (at < starts->count && starts->items[at].place == name)
        at++;
    return at;
}

static covtab_status sketch_functions(struct copies *copies, size_t rank)
{
    const struct runtime *runtime = copies->model->runtime;
    struct sketch *sketch = &copies->sketches[rank];
    if (sketch->names > 0)
        return COVTAB_OK;
    for (size_t i = copies->function_starts[rank]; i < copies->function_starts[rank + 1]; i++) {
        const struct function *function = copies->model->functions.items[i];
        struct name_parts parts = name_parts(function_name(function));
        uint64_t name = spelling_hash(hash_bytes(runtime->seed, parts.namesake), parts.stem);
        for (enum side side = CURRENT; side < SIDES; side++) {
            uint32_t line = function->line[side] == LINE_UP_TO_THREE ? 2 : function->line[side];
            if (function_is_on(function, side))
                TRY(memory_status(ARRAY_PUSH(runtime->allocator, sketch->starts,
                                             (struct counter){.place = name, .item = line})));
        }
    }
    TRY(memory_status(counters_settle(runtime->allocator, &sketch->starts)));
    for (size_t at = 0; at < sketch->starts.count; at = name_end(&sketch->starts, at))
        sketch->names++;
    return COVTAB_OK;
}

/* Both lists of lines rise. */
static bool start_nearby(const struct counter *a, const struct counter *a_end,
                         const struct counter *b, const struct counter *b_end)
{
    while (a < a_end && b < b_end) {
        if (a->item && b->item && llabs((long long)a->item - (long long)b->item) <= 2)
            return true;
        ++*(a->item < b->item ? &a : &b);
    }
    return false;
}

covtab_status copies_compare(struct copies *copies, size_t rank, size_t other_rank,
                             struct agreement *agreement)
{
    TRY(sketch_functions(copies, rank));
    TRY(sketch_functions(copies, other_rank));
    const struct sketch *a = &copies->sketches[rank], *b = &copies->sketches[other_rank];
    size_t fewer = smaller(a->names, b->names), names = 0, nearby = 0;
    if (fewer == 0) {
        size_t lines = a->lines == b->lines && a->lines_hash == b->lines_hash ? a->lines : 0;
        *agreement = (struct agreement){lines, lines};
        return COVTAB_OK;
    }
    for (size_t at = 0, end; at < a->starts.count; at = end) {
        end = name_end(&a->starts, at);
        const struct counter *match = counters_find(&b->starts, a->starts.items[at].place);
        if (!match)
            continue;
        names++;
        nearby +=
            start_nearby(a->starts.items + at, a->starts.items + end, match,
                         b->starts.items + name_end(&b->starts, (size_t)(match - b->starts.items)));
    }
    *agreement = (struct agreement){2 * nearby > fewer ? nearby : 0, 2 * names > fewer ? names : 0};
    return COVTAB_OK;
}
