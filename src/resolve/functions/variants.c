#include "resolve/functions/variants.h"

#include "base/count.h"
#include "base/group.h"
#include "base/order.h"
#include "names/parts.h"
#include "names/spelling.h"

struct member {
    struct function *function;
    uint32_t family; /* the same for all of one stem; 0 if none of them is a symbol */
    uint32_t rank;   /* of the source */
    uint64_t number; /* 1 for `name`, 2 for `name.2`; 0 for a symbol */
};

struct mismatches {
    size_t count;
    struct slice first; /* the smallest stem */
};

struct families {
    struct model *model;
    ARRAY(struct member) members;
    struct mismatches summed, unmatched;
};

static struct slice stem_of(const struct families *families, size_t item)
{
    return name_parts(function_name(families->members.items[item].function)).stem;
}

static uint32_t stem_hash(const void *context, size_t item)
{
    const struct families *families = context;
    return (uint32_t)spelling_hash(families->model->runtime->seed, stem_of(families, item));
}

static bool same_stem(const void *context, size_t item, size_t other)
{
    return spelling_equal(stem_of(context, item), stem_of(context, other));
}

static uint64_t repeat_number(const struct function *function)
{
    struct slice digits = slice_skip(name_parts(function_name(function)).repeat, 1);
    uint64_t number;
    return count_parse(digits, UINT64_MAX, &number) && number > 0 ? number : 1;
}

/* In an input that has tags, a plain name already means the base variant. */
static bool gather_members(struct families *families)
{
    const struct model *model = families->model;
    const covtab_allocator *allocator = model->runtime->allocator;
    bool *has_tags = memory_allocate_zeroed(allocator, model->sources.count, sizeof *has_tags);
    bool fits = has_tags;
    for (size_t i = 0; fits && i < model->functions.count; i++)
        has_tags[model->functions.items[i]->source] |=
            (model->functions.items[i]->flags & TAGGED) != 0;
    for (size_t i = 0; fits && i < model->functions.count; i++) {
        struct function *function = model->functions.items[i];
        bool plain = (function->flags & MAY_BE_VARIANT) && !has_tags[function->source];
        if (plain || (function->flags & IS_VARIANT))
            fits = ARRAY_PUSH(allocator, families->members,
                              (struct member){function, 0, model_source_of(model, function)->rank,
                                              plain ? repeat_number(function) : 0});
    }
    memory_release(allocator, has_tags);
    return fits;
}

/* Of equal symbols, one with a source comes first. */
static int by_number_then_symbol(const void *first, const void *second)
{
    const struct member *a = first, *b = second;
    int order = order_of_numbers(a->number, b->number);
    if (order == 0)
        order = slice_compare(function_symbol(a->function), function_symbol(b->function));
    return order ? order : order_of_numbers(b->rank, a->rank);
}

static int by_family_then_source(const void *first, const void *second)
{
    const struct member *a = first, *b = second;
    return order_of_numbers((uint64_t)a->family << 32 | a->rank,
                            (uint64_t)b->family << 32 | b->rank);
}

/* A lone plain name is the sum of the variants, and later joins the base one, which has that name.
 * Any other mismatch would invent a function. */
static void note_mismatch(struct families *families, const struct member *symbols, size_t count,
                          bool is_lone)
{
    bool has_base = false;
    for (size_t i = 0; i < count; i++)
        has_base |= name_parts(function_name(symbols[i].function)).tag.length == 0;
    struct mismatches *kind = has_base && is_lone ? &families->summed : &families->unmatched;
    struct slice stem = name_parts(function_name(symbols->function)).stem;
    if (!model_source_of(families->model, symbols->function)->excluded &&
        (kind->count++ == 0 || slice_compare(stem, kind->first) < 0))
        kind->first = stem;
}

/* The distinct symbols move to the front, so that the plain name with the number N finds the Nth.
 */
static void join_members(struct families *families, struct member *members, size_t count)
{
    order_items(members, count, sizeof *members, by_number_then_symbol);
    size_t first_plain = 0, symbols = 0, numbers = 0;
    for (; first_plain < count && members[first_plain].number == 0; first_plain++) {
        if (symbols == 0 || !slice_equal(function_symbol(members[first_plain].function),
                                         function_symbol(members[symbols - 1].function)))
            members[symbols++] = members[first_plain];
    }
    if (symbols == 0 || first_plain == count)
        return;
    for (size_t i = first_plain; i < count; i++)
        numbers += members[i].number != members[i - 1].number;
    uint64_t highest = members[count - 1].number;
    if (numbers != symbols || highest != symbols) {
        note_mismatch(families, members, symbols, highest == 1);
        return;
    }
    for (size_t i = first_plain; i < count; i++) {
        struct member *variant = &members[members[i].number - 1];
        if (members[i].rank > variant->rank) /* only the plain one has a source */
            variant->function->source = members[i].function->source;
        function_absorb(variant->function, members[i].function, ADD_HITS);
        families->model->function_flags |= variant->function->flags;
    }
}

/* Members without a source go with the others if those have only one source. */
static void join_family(struct families *families, struct member *members, size_t count,
                        bool exact_paths)
{
    size_t sourceless = 0;
    while (!exact_paths && sourceless < count &&
           families->model->homes.items[members[sourceless].rank]->path.length == 0)
        sourceless++;
    bool one_source = sourceless == count || members[sourceless].rank == members[count - 1].rank;
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && (one_source || members[end].rank == members[start].rank))
            end++;
        join_members(families, members + start, end - start);
    }
}

/* Leaves only the families that have a symbol, and puts each together. */
static bool sort_into_families(struct families *families)
{
    struct member *members = families->members.items;
    if (!members)
        return true;
    struct grouping grouping = {families->members.count, stem_hash, same_stem, families};
    uint32_t *firsts = group_equal_items(families->model->runtime, &grouping);
    if (!firsts)
        return false;
    for (size_t i = 0; i < grouping.count; i++) {
        if (members[i].number == 0)
            members[firsts[i]].family = firsts[i] + 1;
    }
    for (size_t i = 0; i < grouping.count; i++)
        members[i].family = members[firsts[i]].family;
    memory_release(families->model->runtime->allocator, firsts);

    size_t kept = 0;
    for (size_t i = 0; i < grouping.count; i++) {
        if (members[i].family)
            members[kept++] = members[i];
    }
    families->members.count = kept;
    ARRAY_ORDER(families->members, by_family_then_source);
    return true;
}

static covtab_status tell_of_mismatches(const struct families *families)
{
    bool is_refused = families->unmatched.count > 0;
    struct mismatches told = is_refused ? families->unmatched : families->summed;
    if (told.count > 0)
        runtime_say(
            families->model->runtime, is_refused ? COVTAB_ERROR : COVTAB_NOTE,
            "a demangled input and a mangled one list different variants of %zu constructor%s or "
            "destructor%s, such as '%.*s', so %s; --fold counts each of them once",
            told.count, plural(told.count), plural(told.count), EXCERPT_ARGS(told.first),
            is_refused ? "they cannot be matched"
                       : "the plain name goes to the base variant and the hits of the others are a "
                         "lower bound");
    return is_refused ? COVTAB_ERROR_INPUT : COVTAB_OK;
}

covtab_status join_variants(struct model *model, const covtab_load_options *options)
{
    if (!(model->function_flags & IS_VARIANT) || !(model->function_flags & MAY_BE_VARIANT))
        return COVTAB_OK;
    struct families families = {.model = model};
    bool fits = gather_members(&families) && sort_into_families(&families);
    struct member *members = families.members.items;
    for (size_t start = 0, end = 0; fits && start < families.members.count; start = end) {
        while (end < families.members.count && members[end].family == members[start].family)
            end++;
        join_family(&families, members + start, end - start, options->exact_paths);
    }
    memory_release(model->runtime->allocator, members);
    model_sweep_functions(model);
    TRY(memory_status(fits));
    return options->fold ? COVTAB_OK : tell_of_mismatches(&families);
}
