#include "resolve/paths/likeness.h"

#include "base/hash.h"
#include "names/parts.h"
#include "names/token.h"

#include <stdlib.h>

enum {
    NEARBY = 2,            /* compilers disagree by so many lines on where a function starts */
    COMMONPLACE_LINES = 3, /* unrelated files often have the same few lines */
    TELLING_LINES = 8      /* and hardly ever so many */
};

/* Without return type, parameters and template arguments, which vary with builds and demanglers.
 * The hash is the same in every run, since it orders things. */
static uint64_t hash_bare_name(struct slice name)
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

static covtab_status chain_functions(struct resolver *resolver)
{
    const struct model *model = resolver->model;
    resolver->first_function =
        memory_allocate_zeroed(resolver->allocator, model->sources.count, sizeof(uint32_t));
    resolver->next_function =
        memory_allocate(resolver->allocator, model->functions.count, sizeof(uint32_t));
    TRY(memory_status(resolver->first_function && resolver->next_function));
    for (uint32_t i = 0; i < model->functions.count; i++) {
        uint32_t *first = &resolver->first_function[function_ahead(&model->functions, i)->source];
        resolver->next_function[i] = *first;
        *first = i + 1;
    }
    return COVTAB_OK;
}

/* Of several vocabularies, the first that has names stands for all. */
static bool add_starts(struct resolver *resolver, const struct source *source, enum side side,
                       struct sketch *sketch)
{
    for (uint32_t link = resolver->first_function[source->number]; link;
         link = resolver->next_function[link - 1]) {
        const struct function *function = resolver->model->functions.items[link - 1];
        struct slice name = name_parts(function_name(function)).stem;
        if (!function_is_on(function, side) || (function->flags & NUMBERED) ||
            source->vocabulary > sketch->vocabulary)
            continue;
        if (source->vocabulary < sketch->vocabulary)
            sketch->starts.count = 0;
        sketch->vocabulary = source->vocabulary;
        uint32_t line = function->line[side] == LINE_UP_TO_THREE ? 2 : function->line[side];
        if (!ARRAY_PUSH(resolver->allocator, sketch->starts,
                        (struct counter){.place = hash_bare_name(name), .item = line}))
            return false;
    }
    return true;
}

static size_t name_end(const struct counters *starts, size_t at)
{
    uint64_t name = starts->items[at].place;
    while (at < starts->count && starts->items[at].place == name)
        at++;
    return at;
}

static bool draw_sketch(struct resolver *resolver, const struct copy *copy, struct sketch *sketch)
{
    *sketch = (struct sketch){.vocabulary = UINT32_MAX};
    for (size_t i = 0; i < copy->count; i++) {
        const struct source *source = copy->spots[i]->source;
        struct counters *lines = &source->coverage[copy->side]->counters[LINE_COUNTERS];
        if (!add_starts(resolver, source, copy->side, sketch) ||
            !counters_settle(resolver->model->runtime->allocator, lines))
            return false;
        if (copy->count == 1)
            sketch->lines = *lines;
        else if (!counters_add(resolver->allocator, &sketch->lines, lines))
            return false;
    }
    if (!counters_settle(resolver->allocator, &sketch->lines) ||
        !counters_settle(resolver->allocator, &sketch->starts))
        return false;
    for (size_t at = 0; at < sketch->starts.count; at = name_end(&sketch->starts, at))
        sketch->names++;
    return true;
}

covtab_status copy_sketch(struct resolver *resolver, struct copy *copy)
{
    /* A spot outlasts its copy, so it keeps a sketch that is all its own. */
    struct sketch **kept = copy->count == 1 ? &copy->spots[0]->sketch[copy->side] : &copy->sketch;
    if (!resolver->first_function)
        TRY(chain_functions(resolver));
    if (!*kept) {
        *kept = arena_allocate(&resolver->arena, sizeof **kept);
        TRY(memory_status(*kept && draw_sketch(resolver, copy, *kept)));
    }
    copy->sketch = *kept;
    return COVTAB_OK;
}

static size_t count_common_lines(const struct counters *a, const struct counters *b)
{
    size_t common = 0;
    for (size_t i = 0, j = 0; i < a->count && j < b->count;) {
        uint64_t first = a->items[i].place, second = b->items[j].place;
        common += first == second;
        i += first <= second;
        j += second <= first;
    }
    return common;
}

static struct likeness compare_lines(const struct counters *a, const struct counters *b)
{
    size_t fewer = smaller(a->count, b->count), common = count_common_lines(a, b);
    if (common == 0)
        return (struct likeness){.verdict = COUNTS_FOR_NOTHING};
    if (10 * common >= 9 * fewer)
        return (struct likeness){AGREE, .weight = common > COMMONPLACE_LINES ? 2 : 1};
    return (struct likeness){.verdict = 4 * (fewer - common) >= fewer ? DIFFER : UNSURE};
}

/* Both lists of lines rise. */
static bool start_nearby(const struct counter *a, const struct counter *a_end,
                         const struct counter *b, const struct counter *b_end)
{
    while (a < a_end && b < b_end) {
        if (a->item && b->item && llabs((long long)a->item - (long long)b->item) <= NEARBY)
            return true;
        ++*(a->item < b->item ? &a : &b);
    }
    return false;
}

static bool is_table(const struct sketch *sketch)
{
    return sketch->lines.count == 0 && sketch->starts.items[0].item == 0;
}

static bool has_main(const struct sketch *sketch)
{
    return counters_find(&sketch->starts, hash_bare_name(SLICE("main")));
}

/* Every program has a `main`, so that says nothing unless many lines are the very same. */
static bool main_is_all(const struct sketch *fewer, const struct sketch *more)
{
    size_t lines = fewer->lines.count;
    return fewer->names == 1 && has_main(fewer) &&
           !(lines >= TELLING_LINES && lines == more->lines.count &&
             lines == count_common_lines(&fewer->lines, &more->lines));
}

static struct likeness compare_names(const struct sketch *fewer, const struct sketch *more)
{
    const struct counter *starts = fewer->starts.items, *others = more->starts.items;
    size_t names = 0, nearby = 0;
    for (size_t at = 0, end; at < fewer->starts.count; at = end) {
        end = name_end(&fewer->starts, at);
        const struct counter *match = counters_find(&more->starts, starts[at].place);
        if (!match)
            continue;
        names++;
        nearby += start_nearby(starts + at, starts + end, match,
                               others + name_end(&more->starts, (size_t)(match - others)));
    }
    if (2 * names <= fewer->names) {
        /* Two programs may use different parts of one header. */
        bool are_parts = fewer->lines.count > 0 && more->lines.count > 0 &&
                         count_common_lines(&fewer->lines, &more->lines) == 0;
        bool may_be_excerpt = fewer->names - names == 1 && (is_table(fewer) || is_table(more)) &&
                              !(has_main(fewer) && has_main(more));
        return (struct likeness){are_parts ? COUNTS_FOR_NOTHING : DIFFER, 0, true, may_be_excerpt};
    }
    bool agree = 2 * nearby > fewer->names;
    return (struct likeness){main_is_all(fewer, more) ? COUNTS_FOR_NOTHING
                             : agree                  ? AGREE
                                                      : UNSURE,
                             .weight = agree ? nearby : 0};
}

covtab_status copies_compare(struct resolver *resolver, struct copy *a, struct copy *b,
                             struct likeness *likeness)
{
    TRY(copy_sketch(resolver, a));
    TRY(copy_sketch(resolver, b));
    bool a_has_fewer = a->sketch->names <= b->sketch->names;
    const struct sketch *fewer = (a_has_fewer ? a : b)->sketch,
                        *more = (a_has_fewer ? b : a)->sketch;
    *likeness = fewer->names > 0 && fewer->vocabulary == more->vocabulary
                    ? compare_names(fewer, more)
                    : compare_lines(&fewer->lines, &more->lines);
    return COVTAB_OK;
}
