/* Adds a section to the model. One name on several of its lines is as many functions: `add`,
 * `add [2]`, ... in the order of the lines. */
#include "load/loader.h"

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

static covtab_status find_namesakes(struct worker *worker, bool *found)
{
    const struct rows *rows = &worker->sink.section.declared;
    struct function *const *functions = worker->declared.items;
    size_t size = 16;
    while (size < 2 * rows->count)
        size *= 2;
    TRY(memory_status(ARRAY_RESERVE(worker->sink.runtime->allocator, worker->slots, size)));
    uint32_t *slots = memset(worker->slots.items, 0, size * sizeof *slots);
    *found = false;
    for (uint32_t i = 0; i < rows->count && !*found; i++) {
        size_t at = functions[i]->name_hash & (size - 1);
        while (slots[at] && !have_one_name(functions[slots[at] - 1], functions[i]))
            at = (at + 1) & (size - 1);
        *found = slots[at] && rows->items[slots[at] - 1].line != rows->items[i].line;
        slots[at] = i + 1;
    }
    return COVTAB_OK;
}

static int by_name_then_line(const void *first, const void *second)
{
    const struct declaration *a = first, *b = second;
    int order = slice_compare(function_name(a->function), function_name(b->function));
    return order ? order : (a->line > b->line) - (a->line < b->line);
}

static int by_symbol_then_row(const void *first, const void *second)
{
    const struct declaration *a = first, *b = second;
    if (a->function != b->function)
        return (uintptr_t)a->function < (uintptr_t)b->function ? -1 : 1;
    return (a->row > b->row) - (a->row < b->row);
}

static struct declaration *list_rows(struct worker *worker, const struct rows *rows,
                                     struct function *const *functions,
                                     int (*compare)(const void *, const void *))
{
    struct declaration *list = arena_allocate(&worker->sink.scratch, rows->count * sizeof *list);
    for (size_t i = 0; list && i < rows->count; i++)
        list[i] = (struct declaration){functions[i], rows->items[i].line, i};
    if (list)
        qsort(list, rows->count, sizeof *list, compare);
    return list;
}

/* Points each declaration on a later line at a function of its own. */
static covtab_status number_namesakes(struct worker *worker, const struct declaration *by_name)
{
    const struct rows *rows = &worker->sink.section.declared;
    for (size_t i = 1, number = 1; i < rows->count; i++) {
        if (!have_one_name(by_name[i - 1].function, by_name[i].function))
            number = 1;
        else if (by_name[i - 1].line != by_name[i].line && by_name[i - 1].line != 0)
            number++;
        if (number == 1)
            continue;
        struct row row = rows->items[by_name[i].row];
        worker->key.length = 0;
        buffer_append(&worker->key, row.name);
        buffer_append(&worker->key, SLICE(" ["));
        buffer_append_number(&worker->key, number);
        buffer_append_byte(&worker->key, ']');
        TRY(buffer_status(&worker->key));
        row.name = buffer_slice(&worker->key);
        TRY(worker_find_functions(worker, &row, 1, &worker->declared.items[by_name[i].row]));
    }
    return COVTAB_OK;
}

static covtab_status separate_namesakes(struct worker *worker)
{
    const struct section *section = &worker->sink.section;
    struct declaration *by_name =
        list_rows(worker, &section->declared, worker->declared.items, by_name_then_line);
    struct declaration *declared =
        list_rows(worker, &section->declared, worker->declared.items, by_symbol_then_row);
    struct declaration *counted =
        list_rows(worker, &section->counted, worker->counted.items, by_symbol_then_row);
    TRY(memory_status(by_name && declared && counted));
    TRY(number_namesakes(worker, by_name));
    worker->made_phantoms = true; /* a symbol may now be left without its plain name's function */

    /* The nth count of a symbol is that of its nth declaration, or else of its last. */
    const struct declaration *at = declared, *last = declared + section->declared.count - 1;
    for (size_t i = 0; i < section->counted.count; i++) {
        struct function *function = counted[i].function;
        while (at < last && (uintptr_t)at->function < (uintptr_t)function)
            at++;
        if (at->function != function)
            continue;
        worker->counted.items[counted[i].row] = worker->declared.items[at->row];
        at += at < last && at[1].function == function;
    }
    return COVTAB_OK;
}

static covtab_status find_functions(struct worker *worker, const struct rows *rows,
                                    struct functions *found)
{
    TRY(memory_status(ARRAY_RESERVE(worker->sink.runtime->allocator, *found, rows->count)));
    return worker_find_functions(worker, rows->items, rows->count, found->items);
}

static covtab_status add_counters(struct worker *worker, struct section *section)
{
    const covtab_allocator *allocator = worker->sink.runtime->allocator;
    struct lock *lock = &worker->loader->coverage_locks[section->source % COVERAGE_LOCKS];
    branches_mark_widths(&section->counters[BRANCH_COUNTERS]);
    lock_take(lock);
    coverage_note_section(worker->coverage, larger(section->declared.count, section->counted.count),
                          section->counters[LINE_COUNTERS].count);
    bool added =
        coverage_add_counters(allocator, worker->coverage, section->counters) &&
        (!worker->share || coverage_add_counters(allocator, worker->share, section->counters));
    lock_give(lock);
    return memory_status(added);
}

covtab_status worker_take_section(struct sink *sink)
{
    struct worker *worker = worker_of(sink);
    struct section *section = &sink->section;
    bool has_namesakes;
    if (section->source == DISCARDED)
        return COVTAB_OK;
    TRY(find_functions(worker, &section->declared, &worker->declared));
    TRY(find_functions(worker, &section->counted, &worker->counted));
    TRY(find_namesakes(worker, &has_namesakes));
    if (has_namesakes)
        TRY(separate_namesakes(worker));
    TRY(worker_count_rows(worker, section->declared.items, section->declared.count,
                          worker->declared.items));
    TRY(worker_count_rows(worker, section->counted.items, section->counted.count,
                          worker->counted.items));
    return add_counters(worker, section);
}
