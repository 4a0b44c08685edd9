/* Adds a section to the model. Which of its functions and branches are those of another run can
 * be decided only when all are read, so this keeps what the decision needs. */
#include "model/builder.h"

#include "base/hash.h"
#include "names/parts.h"

#include <stdlib.h>

struct declaration {
    struct slice name, family;
    uint32_t line, row;
};

static bool has_name_of(const void *functions, uint32_t item, const void *sought)
{
    const struct function *a = ((struct function *const *)functions)[item], *b = sought;
    return a->name_hash == b->name_hash && slice_equal(function_name(a), function_name(b));
}

/* Two runs that give a name different lines may just be two compilers. Only where one run does so
 * is it the name of several functions. */
static covtab_status mark_namesakes(struct builder *builder, const struct rows *rows)
{
    struct function *const *functions = builder->found.items;
    TRY(memory_status(index_reset(builder->symbol.allocator, &builder->by_name, rows->count)));
    for (uint32_t i = 0; i < rows->count; i++) {
        if (rows->items[i].line == 0)
            continue;
        uint32_t *slot = index_slot(&builder->by_name, functions[i]->name_hash, has_name_of,
                                    functions, functions[i]);
        if (*slot && rows->items[*slot - 1].line != rows->items[i].line) {
            __atomic_fetch_or(&functions[i]->flags, NAMESAKE, __ATOMIC_RELAXED);
            builder->function_flags |= NAMESAKE;
        }
        *slot = i + 1;
    }
    return COVTAB_OK;
}

static int by_line_then_name(const void *first, const void *second)
{
    const struct declaration *a = first, *b = second;
    if (a->line != b->line)
        return a->line < b->line ? -1 : 1;
    int order = slice_compare(a->family, b->family);
    return order ? order : compare_numbered_names(a->name, b->name);
}

/* Lists the rows that are told apart by their order on a line. */
static bool list_declarations(struct builder *builder, const struct rows *rows, bool with_all)
{
    builder->declarations.count = 0;
    for (uint32_t i = 0; i < rows->count; i++) {
        const struct function *function = builder->found.items[i];
        struct slice name = function_name(function);
        bool is_numbered = function_flags(function) & NUMBERED;
        if (rows->items[i].line > 0 && (is_numbered || with_all) &&
            !ARRAY_PUSH(builder->symbol.allocator, builder->declarations,
                        (struct declaration){name,
                                             is_numbered ? SLICE("") : name_without_number(name),
                                             rows->items[i].line, i}))
            return false;
    }
    return true;
}

static covtab_status place_by_order(struct builder *builder, const struct rows *rows,
                                    enum side side)
{
    unsigned flags = 0;
    for (size_t i = 0; i < rows->count; i++)
        flags |= function_flags(builder->found.items[i]);
    if (!(flags & (NUMBERED | NAMESAKE)))
        return COVTAB_OK;
    TRY(memory_status(list_declarations(builder, rows, flags & NAMESAKE)));
    struct declaration *list = builder->declarations.items;
    size_t count = builder->declarations.count, rising = 1;
    while (rising < count && list[rising - 1].line < list[rising].line)
        rising++;
    if (rising >= count)
        return COVTAB_OK;
    qsort(list, count, sizeof *list, by_line_then_name);
    for (uint32_t i = 1, order = 0; i < count; i++) {
        bool goes_on =
            list[i].line == list[i - 1].line && slice_equal(list[i].family, list[i - 1].family);
        order = goes_on ? order + !slice_equal(list[i].name, list[i - 1].name) : 0;
        if (order > 0)
            TRY(builder_place_function(builder, (struct placing){list[i].line, order, side},
                                       &builder->found.items[list[i].row]));
    }
    return COVTAB_OK;
}

static covtab_status place_by_line(struct builder *builder, const struct rows *rows, enum side side)
{
    for (size_t i = 0; i < rows->count; i++) {
        const struct row *row = &rows->items[i];
        struct function **function = &builder->found.items[i];
        if (row->line > 0 && !function_claim_line(*function, side, row->line))
            TRY(builder_place_function(builder, (struct placing){row->line, 0, side}, function));
        if (side == CURRENT && row->line > 0 && row->end_line >= row->line)
            function_record_end(*function, row->end_line);
    }
    return COVTAB_OK;
}

static covtab_status add_functions(struct builder *builder, const struct author *author,
                                   uint32_t source, struct rows *rows)
{
    for (size_t i = 0; i < rows->count; i++)
        rows->items[i].source = source;
    TRY(memory_status(ARRAY_RESERVE(builder->symbol.allocator, builder->found, rows->count)));
    TRY(builder_find_functions(builder, rows->items, rows->count, builder->found.items));
    TRY(mark_namesakes(builder, rows));
    TRY(place_by_order(builder, rows, author->side));
    TRY(place_by_line(builder, rows, author->side));
    return builder_count_rows(builder, author, rows->items, rows->count, builder->found.items);
}

static uint32_t numbering_marks(uint64_t hash)
{
    return (uint32_t)(hash >> 32) >> MARK_BITS << MARK_BITS;
}

static void mark_numberings(struct counters *branches)
{
    struct counter *items = branches->items;
    for (size_t start = 0, end = 0, count = branches->count; start < count; start = end) {
        uint64_t hash = 0;
        do
            hash = (hash + (items[end].place << 32 | items[end].item) + 1) * HASH_ODD;
        while (++end < count && counter_line(&items[end]) == counter_line(&items[start]));
        for (size_t i = start; i < end; i++)
            items[i].marks |= numbering_marks(hash);
    }
}

/* The objects of a build are one run, whose branches add by position within each compiler. */
static void mark_compilers(struct counters *branches)
{
    for (size_t i = 0; i < branches->count; i++)
        branches->items[i].marks |= numbering_marks(counter_group(&branches->items[i]) * HASH_ODD);
}

static void mark_ambiguous(struct counters *texts)
{
    for (size_t i = 1; i < texts->count; i++) {
        if (texts->items[i].place == texts->items[i - 1].place)
            texts->items[i].marks = texts->items[i - 1].marks = MARK_AMBIGUOUS;
    }
}

static covtab_status add_counters(struct builder *builder, const struct target *target,
                                  const struct section *section)
{
    const covtab_allocator *allocator = builder->symbol.allocator;
    struct lock *lock = &builder->building->coverage_locks[target->source % COVERAGE_LOCKS];
    lock_take(lock);
    bool added =
        coverage_add_counters(allocator, target->coverage, section->counters) &&
        (!target->portion || coverage_add_counters(allocator, target->portion, section->counters));
    for (size_t kind = 0; section->hint && kind < HINTED_KINDS; kind++)
        atomic_store_explicit(&section->hint->addresses[kind],
                              (uintptr_t)target->coverage->counters[kind].items,
                              memory_order_relaxed);
    lock_give(lock);
    return memory_status(added);
}

covtab_status builder_add_section(struct builder *builder, const struct author *author,
                                  const struct origin *origin, struct section *section)
{
    struct target target;
    TRY(builder_enter(builder, author, origin, &section->account,
                      section->functions.count > 0 ? SECTION : SECTION_WITHOUT_FUNCTIONS, &target));
    for (size_t kind = 0; kind < COUNTER_KINDS; kind += 2)
        __builtin_prefetch(&target.coverage->counters[kind]);
    TRY(add_functions(builder, author, target.source, &section->functions));
    if (origin->key.traits & TRAIT_BUILD)
        mark_compilers(&section->counters[BRANCH_COUNTERS]);
    else
        mark_numberings(&section->counters[BRANCH_COUNTERS]);
    mark_ambiguous(&section->counters[CONDITION_TEXTS]);
    return add_counters(builder, &target, section);
}
