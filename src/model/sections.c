/* Adds a section to the model. One name on several of its lines is as many functions: `add`,
 * `add [2]`, ... in the order of the lines. */
#include "model/builder.h"

#include <stdlib.h>

struct declaration {
    struct function *function;
    uint32_t line;
    size_t row;
};

static bool have_one_name(const struct function *a, const struct function *b)
{
    return a->name_hash == b->name_hash && slice_equal(function_name(a), function_name(b));
}

static bool has_name_of(const void *functions, uint32_t item, const void *function)
{
    return have_one_name(((struct function *const *)functions)[item], function);
}

static covtab_status find_namesakes(struct builder *builder, const struct rows *rows, bool *found)
{
    struct function *const *functions = builder->found.items;
    TRY(memory_status(index_reset(builder->scratch.allocator, &builder->by_name, rows->count)));
    *found = false;
    for (uint32_t i = 0; i < rows->count && !*found; i++) {
        uint32_t *slot = index_slot(&builder->by_name, functions[i]->name_hash, has_name_of,
                                    functions, functions[i]);
        *found = *slot && rows->items[i].line && rows->items[*slot - 1].line != rows->items[i].line;
        *slot = i + 1;
    }
    return COVTAB_OK;
}

static int by_name_then_line(const void *first, const void *second)
{
    const struct declaration *a = first, *b = second;
    int order = slice_compare(function_name(a->function), function_name(b->function));
    return order ? order : (a->line > b->line) - (a->line < b->line);
}

/* Points each row on a later line at a function of its own. */
static covtab_status number_namesakes(struct builder *builder, const struct rows *rows)
{
    arena_reset(&builder->scratch);
    struct declaration *by_name = arena_allocate(&builder->scratch, rows->count * sizeof *by_name);
    TRY(memory_status(by_name));
    for (size_t i = 0; i < rows->count; i++)
        by_name[i] = (struct declaration){builder->found.items[i], rows->items[i].line, i};
    qsort(by_name, rows->count, sizeof *by_name, by_name_then_line);
    builder->function_flags |= HAS_PHANTOMS;
    for (size_t i = 1, number = 1; i < rows->count; i++) {
        if (!have_one_name(by_name[i - 1].function, by_name[i].function))
            number = 1;
        else if (by_name[i - 1].line != by_name[i].line && by_name[i - 1].line != 0)
            number++;
        if (number == 1)
            continue;
        struct row row = rows->items[by_name[i].row];
        struct buffer name = {.capacity = row.name.length + 32};
        name.bytes = arena_allocate(&builder->scratch, name.capacity);
        TRY(memory_status(name.bytes));
        buffer_print(&name, "%.*s [%zu]", SLICE_ARGS(row.name), number);
        row.name = buffer_slice(&name);
        TRY(builder_find_functions(builder, &row, 1, &builder->found.items[by_name[i].row]));
    }
    return COVTAB_OK;
}

static covtab_status add_functions(struct builder *builder, const struct author *author,
                                   uint32_t source, struct rows *rows)
{
    bool has_namesakes;
    for (size_t i = 0; i < rows->count; i++)
        rows->items[i].source = source;
    TRY(memory_status(ARRAY_RESERVE(builder->scratch.allocator, builder->found, rows->count)));
    TRY(builder_find_functions(builder, rows->items, rows->count, builder->found.items));
    TRY(find_namesakes(builder, rows, &has_namesakes));
    if (has_namesakes)
        TRY(number_namesakes(builder, rows));
    return builder_count_rows(builder, author, rows->items, rows->count, builder->found.items);
}

static covtab_status add_counters(struct builder *builder, const struct target *target,
                                  struct section *section)
{
    const covtab_allocator *allocator = builder->scratch.allocator;
    struct lock *lock = &builder->building->coverage_locks[target->source % COVERAGE_LOCKS];
    branches_mark_widths(&section->counters[BRANCH_COUNTERS]);
    lock_take(lock);
    bool added =
        coverage_add_counters(allocator, target->coverage, section->counters) &&
        (!target->portion || coverage_add_counters(allocator, target->portion, section->counters));
    lock_give(lock);
    return memory_status(added);
}

covtab_status builder_add_section(struct builder *builder, const struct author *author,
                                  const struct origin *origin, struct section *section)
{
    struct target target;
    TRY(builder_enter(builder, author, origin, &section->account,
                      section->functions.count > 0 ? SECTION : SECTION_WITHOUT_FUNCTIONS, &target));
    TRY(add_functions(builder, author, target.source, &section->functions));
    return add_counters(builder, &target, section);
}
