#include "resolve/paths/sketches.h"

#include "base/hash.h"
#include "names/namer.h"
#include "names/parts.h"
#include "names/token.h"

enum { SOURCES_PER_TASK = 256 };

/* Each source has room of its own here, so threads may draw different ones at once. */
struct sketchbook {
    size_t *firsts;                 /* by the number of a source: where its functions start */
    struct function **functions;    /* source by source */
    struct counter *starts[SIDES];  /* as many as those */
    struct sketch *sketches[SIDES]; /* by the number of a source */
    bool has_namesakes;
};

uint64_t hash_bare_name(struct slice name)
{
    struct name_scanner scanner = {.rest = name};
    for (uint64_t hash = 0;;) {
        struct name_token token = name_next_token(&scanner);
        if (token.kind == NAME_END || token.kind == NAME_PARAMETERS)
            return hash;
        if (token.kind == NAME_BROKEN)
            return hash_bytes(HASH_ODD, name);
        if (token.kind == NAME_RESTART || token.kind == NAME_PREAMBLE)
            hash = 0;
        else if (token.kind == NAME_WORD || token.kind == NAME_ANGLED)
            hash = hash_bytes(hash + HASH_ODD, token.text);
    }
}

size_t sketch_name_end(const struct sketch *sketch, size_t at)
{
    uint64_t name = sketch->starts.items[at].place;
    while (at < sketch->starts.count && sketch->starts.items[at].place == name)
        at++;
    return at;
}

static void group_functions(const struct model *model, struct sketchbook *book)
{
    const struct functions *functions = &model->functions;
    for (size_t i = 0; i < functions->count; i++)
        book->firsts[function_ahead(functions, i)->source + 2]++;
    for (size_t number = 2; number < model->sources.count + 2; number++)
        book->firsts[number] += book->firsts[number - 1];
    for (size_t i = 0; i < functions->count; i++)
        book->functions[book->firsts[function_ahead(functions, i)->source + 1]++] =
            functions->items[i];
}

static covtab_status open_book(struct resolver *resolver)
{
    if (resolver->sketchbook)
        return COVTAB_OK;
    const covtab_allocator *allocator = resolver->allocator;
    const struct model *model = resolver->model;
    size_t sources = model->sources.count, functions = model->functions.count;
    struct sketchbook *book = memory_allocate_zeroed(allocator, 1, sizeof *book);
    TRY(memory_status(book));
    book->firsts = memory_allocate_zeroed(allocator, sources + 2, sizeof *book->firsts);
    book->functions = memory_allocate(allocator, functions, sizeof *book->functions);
    TRY(memory_status(book->firsts && book->functions));
    for (enum side side = CURRENT; side <= last_side(resolver); side++) {
        book->starts[side] = memory_allocate(allocator, functions, sizeof(struct counter));
        book->sketches[side] = memory_allocate_zeroed(allocator, sources, sizeof(struct sketch));
        TRY(memory_status(book->starts[side] && book->sketches[side]));
    }
    group_functions(model, book);
    resolver->sketchbook = book;
    return COVTAB_OK;
}

static bool finish_sketch(const covtab_allocator *allocator, struct sketch *sketch)
{
    sketch->is_drawn =
        counters_settle(allocator, &sketch->lines) && counters_settle(allocator, &sketch->starts);
    for (size_t at = 0; at < sketch->starts.count; at = sketch_name_end(sketch, at))
        sketch->names++;
    return sketch->is_drawn;
}

/* Under --no-demangle a namer is given, since evidence is always the readable name. */
static bool add_start(struct sketch *sketch, const struct function *function, enum side side,
                      struct namer *namer)
{
    if (!function_is_on(function, side) || (function->flags & NUMBERED))
        return true;
    struct naming naming = {.name = function_name(function)};
    if (namer && namer_name(namer, naming.name, &naming) != COVTAB_OK)
        return false;
    sketch->starts.items[sketch->starts.count++] = (struct counter){
        .place = hash_bare_name(name_parts(naming.name).stem),
        .item = function->line[side] == LINE_UP_TO_THREE ? 2 : function->line[side]};
    return true;
}

/* Returns NULL if memory runs out. */
static const struct sketch *sketch_source(const struct resolver *resolver,
                                          const struct source *source, enum side side)
{
    const covtab_allocator *allocator = resolver->model->runtime->allocator;
    const struct sketchbook *book = resolver->sketchbook;
    struct sketch *sketch = &book->sketches[side][source->number];
    struct counters *lines = &source->coverage[side]->counters[LINE_COUNTERS];
    if (sketch->is_drawn || (source->traits & TRAIT_GUESSED)) /* a guess is no evidence */
        return sketch;
    if (!counters_settle(allocator, lines))
        return NULL;
    size_t first = book->firsts[source->number], end = book->firsts[source->number + 1];
    *sketch = (struct sketch){.starts.items = book->starts[side] + first,
                              .lines = *lines,
                              .vocabulary = source->vocabulary};
    struct namer namer = namer_start(allocator, false);
    bool fits = true;
    for (size_t i = first; fits && i < end; i++)
        fits = add_start(sketch, book->functions[i], side,
                         resolver->options->keep_symbols ? &namer : NULL);
    namer_release(&namer);
    return fits && finish_sketch(allocator, sketch) ? sketch : NULL;
}

/* Of several vocabularies, the first that has names stands for all. */
static bool unite_sketches(struct resolver *resolver, const struct copy *copy, struct sketch *sum)
{
    *sum = (struct sketch){.vocabulary = UINT32_MAX};
    for (size_t i = 0; i < copy->count; i++) {
        const struct sketch *part = sketch_source(resolver, copy->spots[i]->source, copy->side);
        if (!part || !counters_add(resolver->allocator, &sum->lines, &part->lines))
            return false;
        if (part->names == 0 || part->vocabulary > sum->vocabulary)
            continue;
        if (part->vocabulary < sum->vocabulary)
            sum->starts.count = sum->starts.settled = 0;
        sum->vocabulary = part->vocabulary;
        if (!counters_add(resolver->allocator, &sum->starts, &part->starts))
            return false;
    }
    return finish_sketch(resolver->allocator, sum);
}

covtab_status copy_sketch(struct resolver *resolver, struct copy *copy)
{
    if (copy->sketch)
        return COVTAB_OK;
    TRY(open_book(resolver));
    if (copy->count == 1) {
        copy->sketch = sketch_source(resolver, copy->spots[0]->source, copy->side);
        return memory_status(copy->sketch);
    }
    struct sketch *sum = arena_allocate(&resolver->arena, sizeof *sum);
    copy->sketch = sum;
    return memory_status(sum && unite_sketches(resolver, copy, sum));
}

static covtab_status sketch_spots(void *context, size_t start, size_t end)
{
    const struct resolver *resolver = context;
    for (size_t number = start; number < end; number++) {
        const struct spot *spot = resolver->spot_of[number];
        for (enum side side = CURRENT; spot && spot->has_namesake && side < SIDES; side++) {
            if (spot_is_on(spot, side))
                TRY(memory_status(sketch_source(resolver, spot->source, side)));
        }
    }
    return COVTAB_OK;
}

covtab_status sketch_namesakes(struct resolver *resolver)
{
    TRY(open_book(resolver));
    if (resolver->sketchbook->has_namesakes)
        return COVTAB_OK;
    resolver->sketchbook->has_namesakes = true;
    return runtime_run_ranges(resolver->model->runtime, resolver->model->sources.count,
                              SOURCES_PER_TASK, sketch_spots, resolver);
}
