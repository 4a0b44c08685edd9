/* Adds rows to the table of functions. Rows come in no useful order, so nearly every lookup would
 * miss the cache; a batch of them therefore asks for its memory in advance. */
#include "model/builder.h"

#include "base/hash.h"

enum { BATCH = 1024, LAG = 24, RING = 64, SPARE_ROOM = 256 };

_Static_assert(RING > 2 * LAG, "a key must last until its row's third step");

ALWAYS_INLINE struct function_key key_of(uint64_t seed, uint64_t other_seed, const struct row *row)
{
    struct fingerprint print = fingerprint_of(seed, other_seed, row->name);
    print.first += row->source * HASH_ODD;
    return (struct function_key){print.second, (uint32_t)print.first,
                                 (uint32_t)(print.first >> 32)};
}

/* What hash_bytes would give for the symbol alone. */
static uint32_t key_symbol_hash(struct function_key key, uint32_t source)
{
    return key.more_key - (uint32_t)(source * HASH_ODD);
}

static covtab_status add_named(struct builder *builder, struct function_key key,
                               const struct new_function *fresh, struct function **function)
{
    struct model *model = builder->building->model;
    TRY(memory_status(ARRAY_RESERVE(model->runtime->allocator, builder->added, 1)));
    while (builder->added_by_source.count <= fresh->source)
        TRY(memory_status(ARRAY_PUSH(model->runtime->allocator, builder->added_by_source, 0)));
    bool added;
    *function = function_table_add(&model->table, &builder->supply, key, fresh, &added);
    if (*function && added) {
        builder->added.items[builder->added.count++] = *function;
        builder->added_by_source.items[fresh->source]++;
    }
    builder->function_flags |= fresh->naming.flags;
    return memory_status(*function);
}

struct batch {
    const struct row *rows;
    size_t count;
    struct function **found;
    enum side side;
};

/* For a row whose guess has failed. A new symbol gets its readable name here, once, while its bytes
 * are at hand. */
OUT_OF_LINE covtab_status find_or_add(struct builder *builder, const struct row *row,
                                      unsigned sides, const struct function_key *key,
                                      struct function **function)
{
    struct new_function fresh = {.symbol = row->name, .source = row->source};
    TRY(namer_name(&builder->namer, row->name, &fresh.naming));
    fresh.naming.flags |= sides;
    fresh.name_hash =
        fresh.naming.flags & RENAMED
            ? (uint32_t)hash_bytes(builder->building->model->runtime->seed, fresh.naming.name)
            : key_symbol_hash(*key, row->source);
    return add_named(builder, *key, &fresh, function);
}

/* Three steps run down the batch, each some rows behind the one before, whose memory has come by
 * then: a row's key leads to a slot, and that to a function. */
ALWAYS_INLINE covtab_status walk(struct builder *builder, struct batch batch, bool adds_hits)
{
    const struct model *model = builder->building->model;
    const uint64_t seed = model->runtime->seed, other_seed = model->runtime->other_seed;
    const struct function_table table = function_table_view(&model->table);
    const size_t lag = smaller(batch.count, LAG);
    struct function_key keys[RING];
    unsigned flags = 0;
    for (size_t step = 0; step < batch.count + 2 * lag; step++) {
        if (step < batch.count) {
            keys[step % RING] = key_of(seed, other_seed, &batch.rows[step]);
            function_table_prefetch(&table, keys[step % RING].hash);
        }
        size_t i = step - lag;
        if (i < batch.count &&
            (batch.found[i] = function_table_guess(&table, keys[i % RING].hash))) {
            if (adds_hits)
                __builtin_prefetch(batch.found[i], 1);
            else
                function_fetch(batch.found[i]);
        }
        if ((i -= lag) >= batch.count)
            continue;
        if (!batch.found[i] || !function_has_key(batch.found[i], keys[i % RING]))
            TRY(find_or_add(builder, &batch.rows[i], (unsigned)adds_hits << batch.side,
                            &keys[i % RING], &batch.found[i]));
        if (adds_hits)
            flags |=
                function_record(batch.found[i], batch.side, batch.rows[i].hits, batch.rows[i].line);
    }
    builder->function_flags |= flags;
    return COVTAB_OK;
}

static covtab_status find_batch(struct builder *builder, struct batch batch)
{
    return walk(builder, batch, false);
}

static covtab_status count_batch(struct builder *builder, struct batch batch)
{
    return walk(builder, batch, true);
}

/* The row has the symbol with its placing, and `found` the function without. */
static covtab_status find_placed(struct builder *builder, struct batch batch)
{
    const struct runtime *runtime = builder->building->model->runtime;
    const struct function *plain = *batch.found;
    unsigned flags = function_flags(plain) & ~(unsigned)(ON_ANY_SIDE | MOVED | SATURATED);
    struct new_function fresh = {batch.rows->name,
                                 {function_name(plain), flags | RENAMED | PLACED},
                                 plain->source,
                                 plain->name_hash};
    return add_named(builder, key_of(runtime->seed, runtime->other_seed, batch.rows), &fresh,
                     batch.found);
}

/* Has the table to add to while it takes a batch, after growing it if it lacks the room. */
static covtab_status use_table(struct builder *builder,
                               covtab_status (*take)(struct builder *builder, struct batch batch),
                               struct batch batch)
{
    struct shared_lock *lock = &builder->building->table_lock;
    struct function_table *table = &builder->building->model->table;
    size_t room = builder->claimed - builder->added.count;
    size_t lacking = room < batch.count ? batch.count - room + SPARE_ROOM : 0;
    for (;;) {
        shared_lock_join(lock);
        bool has_room = lacking == 0 || function_table_claim(table, lacking);
        builder->claimed += has_room ? lacking : 0;
        covtab_status status = has_room ? take(builder, batch) : COVTAB_OK;
        shared_lock_give(lock);
        if (has_room)
            return status;
        shared_lock_take_alone(lock);
        bool grown = function_table_grow(table, lacking);
        shared_lock_give(lock);
        TRY(memory_status(grown));
    }
}

covtab_status builder_find_functions(struct builder *builder, const struct row *rows, size_t count,
                                     struct function **found)
{
    for (size_t start = 0; start < count; start += BATCH)
        TRY(use_table(
            builder, find_batch,
            (struct batch){rows + start, smaller(BATCH, count - start), found + start, CURRENT}));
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
    return use_table(builder, find_placed, (struct batch){&row, 1, function, CURRENT});
}

static covtab_status add_to_argument(struct builder *builder, const struct author *author,
                                     const struct row *rows, size_t count,
                                     struct function *const *found)
{
    if (!builder_keeps_portions(builder, author))
        return COVTAB_OK;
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
    return add_to_argument(builder, author, rows, count, found);
}

covtab_status builder_add_rows(struct builder *builder, const struct author *author,
                               const struct row *rows, size_t count)
{
    for (size_t start = 0; start < count; start += BATCH) {
        size_t size = smaller(BATCH, count - start);
        TRY(memory_status(ARRAY_RESERVE(builder->symbol.allocator, builder->found, size)));
        struct function **found = builder->found.items;
        TRY(use_table(builder, count_batch,
                      (struct batch){rows + start, size, found, author->side}));
        TRY(add_to_argument(builder, author, rows + start, size, found));
    }
    return COVTAB_OK;
}
