#include "resolve/functions/namesakes.h"

#include "base/sort.h"
#include "names/parts.h"
#include "resolve/functions/loose_names.h"

/* A function on one side. */
struct member {
    struct function *function;
    struct slice family; /* its name without the number of a namesake; empty if it is numbered */
    uint64_t place;      /* the rank of its source, above its line */
    uint32_t order;
};

struct matcher {
    struct model *model;
    struct dictionary families; /* of namesakes, by rank */
    struct dictionary taken;    /* names in one source; the value is the last number after one */
    ARRAY(struct member *) members[SIDES];
    struct arena arena;
    struct buffer name, symbol;
};

static uint32_t rank_of(const struct matcher *matcher, const struct function *function)
{
    return model_source_of(matcher->model, function)->rank;
}

static uint32_t looseness_of(const struct matcher *matcher, const struct function *function)
{
    return source_looseness(model_source_of(matcher->model, function));
}

static struct dictionary_entry *family_of(struct matcher *matcher, const struct function *function)
{
    uint32_t rank = rank_of(matcher, function);
    return dictionary_add_pair(&matcher->families, KEY_OF(rank),
                               name_without_number(function_name(function)));
}

static covtab_status add_member(struct matcher *matcher, struct function *function, uint32_t order)
{
    struct slice family =
        function->flags & NUMBERED ? SLICE("") : name_without_number(function_name(function));
    for (enum side side = CURRENT; side < SIDES; side++) {
        uint32_t line = function->line[side];
        if (!function_is_on(function, side) || line == 0 || line == LINE_UP_TO_THREE)
            continue;
        struct member *member = arena_allocate(&matcher->arena, sizeof *member);
        TRY(memory_status(member &&
                          ARRAY_PUSH(matcher->arena.allocator, matcher->members[side], member)));
        *member = (struct member){function, family, counter_place(rank_of(matcher, function), line),
                                  order};
    }
    return COVTAB_OK;
}

/* `has_namesakes` has a zeroed place for each home. */
static covtab_status gather_members(struct matcher *matcher, bool *has_namesakes)
{
    const struct functions *functions = &matcher->model->functions;
    for (size_t i = 0; (matcher->model->function_flags & NAMESAKE) && i < functions->count; i++) {
        const struct function *function = function_ahead(functions, i);
        if ((function->flags & (NAMESAKE | NUMBERED)) != NAMESAKE)
            continue;
        struct dictionary_entry *family = family_of(matcher, function);
        TRY(memory_status(family));
        family->value = has_namesakes[rank_of(matcher, function)] = true;
    }
    for (size_t i = 0; i < functions->count; i++) {
        struct function *function = function_ahead(functions, i);
        uint32_t order = function_unplace(function);
        bool is_member = function->flags & NUMBERED;
        if (!is_member && has_namesakes[rank_of(matcher, function)]) {
            const struct dictionary_entry *family = family_of(matcher, function);
            TRY(memory_status(family));
            is_member = family->value;
        }
        if (is_member)
            TRY(add_member(matcher, function, order));
    }
    return COVTAB_OK;
}

/* Sets the matcher's name to the wanted one, or else to the next free one of its kind. */
static covtab_status take_name(struct matcher *matcher, struct slice wanted)
{
    struct buffer *name = &matcher->name;
    struct slice stem = name_without_number(wanted);
    struct dictionary_entry *first = dictionary_add_pair(&matcher->taken, SLICE("#"), stem);
    TRY(memory_status(first));
    uint32_t kind = dictionary_number(&matcher->taken, first);
    name->length = 0;
    buffer_append(name, wanted);
    for (;;) {
        struct dictionary_entry *entry =
            dictionary_add_pair(&matcher->taken, SLICE("="), buffer_slice(name));
        TRY(memory_status(entry && !name->failed));
        if (entry->value++ == 0)
            return COVTAB_OK;
        name->length = stem.length;
        buffer_print(name, " [%llu]",
                     (unsigned long long)++matcher->taken.entries.items[kind].value + 1);
    }
}

/* The members are one function. They are replaced, since it may need a longer name than theirs. */
static covtab_status unite(struct matcher *matcher, struct member **members, size_t count,
                           enum side side)
{
    const struct function *best = members[0]->function;
    for (size_t i = 1; i < count; i++) {
        const struct function *other = members[i]->function;
        int order = compare_numbered_names(function_name(other), function_name(best));
        if (order < 0 || (order == 0 && function_is_preferred(other, best)))
            best = other;
    }
    const struct function *firmest = best;
    for (size_t i = 0; i < count; i++) {
        if (looseness_of(matcher, members[i]->function) < looseness_of(matcher, firmest))
            firmest = members[i]->function;
    }
    TRY(take_name(matcher, function_name(best)));
    struct slice name = buffer_slice(&matcher->name);
    if (count == 1 && slice_equal(name, function_name(best)))
        return COVTAB_OK;
    matcher->symbol.length = 0;
    buffer_append(&matcher->symbol, name_without_number(function_symbol(best)));
    buffer_append(&matcher->symbol, name_parts(name).namesake);
    TRY(buffer_status(&matcher->symbol));
    struct function *united =
        model_new_function(matcher->model, best, buffer_slice(&matcher->symbol), name);
    TRY(memory_status(united));
    united->source = firmest->source;
    for (size_t i = 0; i < count; i++)
        function_absorb_side(united, members[i]->function, side);
    matcher->model->function_flags |= united->flags;
    return COVTAB_OK;
}

static uint64_t place_of(const void *context, const void *member)
{
    (void)context;
    return ((const struct member *)member)->place;
}

static struct slice family_field(const void *member)
{
    return ((const struct member *)member)->family;
}

static uint64_t order_of(const void *context, const void *member)
{
    (void)context;
    return ((const struct member *)member)->order;
}

static bool are_one(const struct member *a, const struct member *b)
{
    return a->place == b->place && a->order == b->order && slice_equal(a->family, b->family);
}

static covtab_status match_side(struct matcher *matcher, enum side side)
{
    struct member **members = matcher->members[side].items;
    size_t count = matcher->members[side].count;
    struct sort_order order = {
        .fields = {{.number = place_of}, {.text = family_field}, {.number = order_of}}};
    TRY(sort_pointers(matcher->model->runtime, members, count, &order));
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && are_one(members[start], members[end]))
            end++;
        if (start == 0 || members[start]->place >> 32 != members[start - 1]->place >> 32)
            dictionary_clear(&matcher->taken);
        TRY(unite(matcher, members + start, end - start, side));
    }
    return COVTAB_OK;
}

static covtab_status match(struct matcher *matcher)
{
    size_t homes = matcher->model->homes.count;
    bool *has_namesakes = arena_allocate_zeroed(&matcher->arena, homes * sizeof *has_namesakes);
    TRY(memory_status(has_namesakes));
    TRY(gather_members(matcher, has_namesakes));
    TRY(match_side(matcher, BASELINE));
    TRY(match_side(matcher, CURRENT));
    model_sweep_functions(matcher->model);
    return COVTAB_OK;
}

covtab_status match_namesakes(struct model *model)
{
    if (!(model->function_flags & (NUMBERED | NAMESAKE | PLACED)))
        return COVTAB_OK;
    const covtab_allocator *allocator = model->runtime->allocator;
    struct matcher matcher = {.model = model};
    matcher.families = matcher.taken = dictionary_start(model->runtime);
    matcher.arena.allocator = matcher.name.allocator = matcher.symbol.allocator = allocator;
    covtab_status status = match(&matcher);
    dictionary_release(&matcher.families);
    dictionary_release(&matcher.taken);
    for (enum side side = CURRENT; side < SIDES; side++)
        memory_release(allocator, matcher.members[side].items);
    arena_release(&matcher.arena);
    buffer_release(&matcher.name);
    buffer_release(&matcher.symbol);
    return status;
}
