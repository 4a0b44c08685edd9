/* Adds rows to the table of functions. Rows come in no useful order, so nearly every lookup would
 * miss the cache; a batch of them therefore asks for its memory in advance. */
#include "model/builder.h"

#include "base/hash.h"

enum { BATCH = 256, SLOTS_AHEAD = 24, FUNCTIONS_AHEAD = 12 };

struct lookup {
    struct function_key key;
    uint32_t symbol_hash;
    struct function *guess;
};

static covtab_status add_named(struct builder *builder, const struct function_key *key,
                               struct naming naming, uint32_t name_hash, struct function **function)
{
    struct model *model = builder->building->model;
    TRY(memory_status(ARRAY_RESERVE(model->runtime->allocator, builder->added, 1)));
    bool added;
    *function = function_table_add(&model->table, &builder->supply, key, naming.name, name_hash,
                                   naming.flags, &added);
    if (*function && added)
        builder->added.items[builder->added.count++] = *function;
    builder->function_flags |= naming.flags;
    return memory_status(*function);
}

/* A symbol gets its readable name here, once, while its bytes are at hand. */
static covtab_status add_function(struct builder *builder, const struct lookup *lookup,
                                  struct function **function)
{
    struct naming naming;
    TRY(namer_name(&builder->namer, lookup->key.symbol, &naming));
    uint64_t seed = builder->building->model->runtime->seed;
    return add_named(builder, &lookup->key, naming,
                     naming.flags & RENAMED ? (uint32_t)hash_bytes(seed, naming.name)
                                            : lookup->symbol_hash,
                     function);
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
static covtab_status find_batch(struct builder *builder, const struct row *rows, size_t count,
                                struct function **found)
{
    const struct model *model = builder->building->model;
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
            TRY(add_function(builder, &lookups[done], &found[done]));
    }
    return COVTAB_OK;
}

/* The row has the symbol with its placing, and `found` the function without. */
static covtab_status find_placed(struct builder *builder, const struct row *row, size_t count,
                                 struct function **found)
{
    const struct function *plain = *found;
    unsigned flags = function_flags(plain) & ~(unsigned)(ON_ANY_SIDE | MOVED | SATURATED);
    struct lookup lookup;
    (void)count;
    hash_row(builder->building->model, row, &lookup);
    return add_named(builder, &lookup.key,
                     (struct naming){function_name(plain), flags | RENAMED | PLACED},
                     plain->name_hash, found);
}

typedef covtab_status finder(struct builder *builder, const struct row *rows, size_t count,
                             struct function **found);

/* Has the table to add to while it finds a batch, after growing it if it lacks the room. */
static inline covtab_status find_in_table(struct builder *builder, finder *find,
                                          const struct row *rows, size_t count,
                                          struct function **found)
{
    struct shared_lock *lock = &builder->building->table_lock;
    struct function_table *table = &builder->building->model->table;
    for (size_t known = builder->added.count;;) {
        shared_lock_join(lock);
        bool has_room = function_table_claim(table, count);
        covtab_status status = has_room ? find(builder, rows, count, found) : COVTAB_OK;
        if (has_room)
            function_table_unclaim(table, count - (builder->added.count - known));
        shared_lock_give(lock);
        if (has_room)
            return status;
        shared_lock_take_alone(lock);
        bool grown = function_table_grow(table, count);
        shared_lock_give(lock);
        TRY(memory_status(grown));
    }
}

covtab_status builder_find_functions(struct builder *builder, const struct row *rows, size_t count,
                                     struct function **found)
{
    for (size_t start = 0; start < count; start += BATCH)
        TRY(find_in_table(builder, find_batch, rows + start, smaller(BATCH, count - start),
                          found + start));
    return COVTAB_OK;
}

covtab_status builder_place_function(struct builder *builder, struct placing placing,
                                     struct function **function)
{
    builder->symbol.length = 0;
    buffer_append(&builder->symbol, function_symbol(*function));
    buffer_append(&builder->symbol, KEY_OF(placing));
    TRY(buffer_status(&builder->symbol));
    builder->function_flags |= HAS_PHANTOMS;
    struct row row = {.name = buffer_slice(&builder->symbol), .source = (*function)->source};
    return find_in_table(builder, find_placed, &row, 1, function);
}

static covtab_status add_to_argument(struct builder *builder, const struct author *author,
                                     const struct row *rows, size_t count,
                                     struct function *const *found)
{
    const struct model *model = builder->building->model;
    struct argument *argument = &model->arguments.items[author->argument];
    lock_take(&builder->building->lock);
    bool fits = ARRAY_RESERVE(model->runtime->allocator, argument->called, count) &&
                ARRAY_RESERVE(model->runtime->allocator, argument->uncalled, count);
    for (size_t i = 0; fits && i < count; i++) {
        struct functions *list = rows[i].hits ? &argument->called : &argument->uncalled;
        list->items[list->count++] = found[i];
    }
    lock_give(&builder->building->lock);
    return memory_status(fits);
}

covtab_status builder_count_rows(struct builder *builder, const struct author *author,
                                 const struct row *rows, size_t count,
                                 struct function *const *found)
{
    enum side side = author->side;
    unsigned flags = 0;
    for (size_t i = 0; i < count; i++)
        flags |= function_record(found[i], side, rows[i].hits, rows[i].line);
    builder->function_flags |= flags;
    return builder_keeps_portions(builder, author)
               ? add_to_argument(builder, author, rows, count, found)
               : COVTAB_OK;
}

covtab_status builder_add_rows(struct builder *builder, const struct author *author,
                               const struct row *rows, size_t count)
{
    for (size_t start = 0; start < count; start += BATCH) {
        struct function *found[BATCH];
        size_t size = smaller(BATCH, count - start);
        TRY(builder_find_functions(builder, rows + start, size, found));
        TRY(builder_count_rows(builder, author, rows + start, size, found));
    }
    return COVTAB_OK;
}
