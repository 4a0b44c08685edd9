#include "load/hold.h"

static void *copy_of(struct hold *hold, const void *items, size_t size)
{
    void *copy = arena_allocate(&hold->arena, size);
    hold->size += size;
    return copy && size > 0 ? memcpy(copy, items, size) : copy;
}

/* The model would refuse a NUL byte too, but by then its line is no longer known. */
static covtab_status keep(struct hold *hold, struct slice *text)
{
    if (slice_has(*text, '\0'))
        return COVTAB_ERROR_INPUT;
    text->bytes = copy_of(hold, text->bytes, text->length);
    return memory_status(text->bytes);
}

static covtab_status add(struct hold *hold, struct held held)
{
    struct account *account = &held.section.account;
    hold->size += sizeof held;
    account->path = SLICE(""); /* the origin's stands for it */
    TRY(keep(hold, &held.origin.path));
    TRY(keep(hold, &account->run_name));
    return memory_status(ARRAY_PUSH(hold->arena.allocator, hold->accounts, held));
}

covtab_status hold_section(struct hold *hold, const struct origin *origin,
                           const struct section *section)
{
    struct held held = {.origin = *origin, .section = *section};
    struct rows *functions = &held.section.functions;
    functions->items = copy_of(hold, functions->items, functions->count * sizeof(struct row));
    TRY(memory_status(functions->items));
    for (size_t i = 0; i < functions->count; i++)
        TRY(keep(hold, &functions->items[i].name));
    for (size_t kind = 0; kind < COUNTER_KINDS; kind++) {
        struct counters *list = &held.section.counters[kind];
        list->items = copy_of(hold, list->items, list->count * sizeof *list->items);
        TRY(memory_status(list->items));
    }
    return add(hold, held);
}

covtab_status hold_table(struct hold *hold, const struct origin *origin,
                         const struct account *account, uint32_t *source)
{
    *source = HELD | (uint32_t)hold->accounts.count;
    return add(hold,
               (struct held){.origin = *origin, .section.account = *account, .is_table = true});
}

covtab_status hold_row(struct hold *hold, struct row row)
{
    hold->size += sizeof row;
    TRY(keep(hold, &row.name));
    return memory_status(ARRAY_PUSH(hold->arena.allocator, hold->rows, row));
}

static covtab_status add_to_model(struct hold *hold, struct builder *builder,
                                  const struct author *author)
{
    for (size_t i = 0; i < hold->accounts.count; i++) {
        struct held *held = &hold->accounts.items[i];
        TRY(held->is_table ? builder_add_table(builder, author, &held->origin,
                                               &held->section.account, &held->source)
                           : builder_add_section(builder, author, &held->origin, &held->section));
    }
    for (size_t i = 0; i < hold->rows.count; i++) {
        struct row *row = &hold->rows.items[i];
        if (row->source & HELD)
            row->source = hold->accounts.items[row->source & ~HELD].source;
    }
    return builder_add_rows(builder, author, hold->rows.items, hold->rows.count);
}

covtab_status hold_commit(struct hold *hold, struct builder *builder, const struct author *author)
{
    covtab_status status = add_to_model(hold, builder, author);
    hold_clear(hold);
    return status;
}

void hold_clear(struct hold *hold)
{
    hold->accounts.count = hold->rows.count = hold->size = 0;
    arena_reset(&hold->arena);
}

void hold_release(struct hold *hold)
{
    memory_release(hold->arena.allocator, hold->accounts.items);
    memory_release(hold->arena.allocator, hold->rows.items);
    arena_release(&hold->arena);
}
