/* Adds rows to the table of functions. Rows come in no useful order, so nearly every lookup would
 * miss the cache; a batch of them therefore asks for its memory in advance. */
#include "load/loader.h"

#include "base/hash.h"

enum { BATCH = 256, SLOTS_AHEAD = 24, FUNCTIONS_AHEAD = 12 };

struct lookup {
    struct function_key key;
    uint32_t symbol_hash;
    struct function *guess;
};

static covtab_status enter_table(struct loader *loader, size_t count)
{
    struct function_table *table = &loader->model->table;
    for (;;) {
        shared_lock_join(&loader->table_lock);
        if (function_table_claim(table, count))
            return COVTAB_OK;
        shared_lock_give(&loader->table_lock);
        shared_lock_take_alone(&loader->table_lock);
        bool grown = function_table_grow(table, count);
        shared_lock_give(&loader->table_lock);
        TRY(memory_status(grown));
    }
}

/* A symbol gets its readable name here, once, while its bytes are at hand. */
static covtab_status add_function(struct worker *worker, const struct lookup *lookup,
                                  struct function **function)
{
    struct model *model = worker->loader->model;
    struct naming naming;
    TRY(namer_name(&worker->namer, lookup->key.symbol, &naming));
    TRY(memory_status(ARRAY_RESERVE(model->runtime->allocator, worker->added, 1)));
    uint32_t name_hash = naming.flags & RENAMED
                             ? (uint32_t)hash_bytes(model->runtime->seed, naming.name)
                             : lookup->symbol_hash;
    bool added;
    *function = function_table_add(&model->table, &worker->supply, &lookup->key, naming.name,
                                   name_hash, naming.flags, &added);
    if (*function && added)
        worker->added.items[worker->added.count++] = *function;
    worker->function_flags |= naming.flags;
    return memory_status(*function);
}

static inline void hash_row(const struct model *model, const struct row *row, struct lookup *lookup)
{
    uint64_t hash = hash_bytes(model->runtime->seed, row->name);
    lookup->key =
        (struct function_key){row->name, row->source, (uint32_t)hash_with(hash, row->source)};
    lookup->symbol_hash = (uint32_t)hash;
    __builtin_prefetch(function_table_home(&model->table, lookup->key.hash));
}

static inline void guess_function(const struct model *model, struct lookup *lookup)
{
    lookup->guess = function_table_guess(&model->table, lookup->key.hash);
    if (!lookup->guess)
        return;
    __builtin_prefetch(lookup->guess, 1);
    __builtin_prefetch(lookup->guess->text + lookup->key.symbol.length / 2);
    __builtin_prefetch(lookup->guess->text + lookup->key.symbol.length - 1);
}

/* Three steps run down the batch, each some rows behind the one before. */
static covtab_status find_batch(struct worker *worker, const struct row *rows, size_t count,
                                struct function **found)
{
    const struct model *model = worker->loader->model;
    struct lookup lookups[BATCH];
    for (size_t step = 0; step < count + SLOTS_AHEAD; step++) {
        size_t guessed = step - (SLOTS_AHEAD - FUNCTIONS_AHEAD), done = step - SLOTS_AHEAD;
        if (step < count)
            hash_row(model, &rows[step], &lookups[step]);
        if (guessed < count)
            guess_function(model, &lookups[guessed]);
        if (done >= count)
            continue;
        found[done] = lookups[done].guess;
        if (!found[done] || !function_has_key(found[done], &lookups[done].key))
            TRY(add_function(worker, &lookups[done], &found[done]));
    }
    return COVTAB_OK;
}

covtab_status worker_find_functions(struct worker *worker, const struct row *rows, size_t count,
                                    struct function **found)
{
    struct loader *loader = worker->loader;
    for (size_t start = 0; start < count; start += BATCH) {
        size_t size = smaller(BATCH, count - start), known = worker->added.count;
        TRY(enter_table(loader, size));
        covtab_status status = find_batch(worker, rows + start, size, found + start);
        function_table_unclaim(&loader->model->table, size - (worker->added.count - known));
        shared_lock_give(&loader->table_lock);
        TRY(status);
    }
    return COVTAB_OK;
}

static covtab_status add_to_argument(struct worker *worker, const struct row *rows, size_t count,
                                     struct function *const *found)
{
    const struct model *model = worker->loader->model;
    struct argument *argument = &model->arguments.items[worker->input->argument];
    lock_take(&worker->loader->lock);
    bool fits = ARRAY_RESERVE(model->runtime->allocator, argument->called, count) &&
                ARRAY_RESERVE(model->runtime->allocator, argument->uncalled, count);
    for (size_t i = 0; fits && i < count; i++) {
        struct functions *list = rows[i].hits ? &argument->called : &argument->uncalled;
        list->items[list->count++] = found[i];
    }
    lock_give(&worker->loader->lock);
    return memory_status(fits);
}

covtab_status worker_count_rows(struct worker *worker, const struct row *rows, size_t count,
                                struct function *const *found)
{
    enum side side = worker->input->side;
    unsigned flags = 0;
    for (size_t i = 0; i < count; i++)
        flags |= function_record(found[i], side, rows[i].hits, rows[i].line);
    worker->function_flags |= flags;
    return worker_keeps_shares(worker) ? add_to_argument(worker, rows, count, found) : COVTAB_OK;
}

covtab_status worker_take_rows(struct worker *worker)
{
    const struct row *rows = worker->sink.rows.items;
    size_t count = worker->sink.rows.count;
    worker->sink.rows.count = 0;
    for (size_t i = 0; worker->input->has_twins && i < count; i++)
        worker->digest +=
            hash_with(hash_bytes(worker->sink.runtime->seed, rows[i].name), rows[i].hits);
    while (count > 0 && rows[count - 1].source == DISCARDED)
        count--;
    for (size_t start = 0; start < count; start += BATCH) {
        struct function *found[BATCH];
        size_t size = smaller(BATCH, count - start);
        TRY(worker_find_functions(worker, rows + start, size, found));
        TRY(worker_count_rows(worker, rows + start, size, found));
    }
    return COVTAB_OK;
}
