/* The one hash table in which all threads look up functions by source and symbol. Finding and
 * adding need no lock; only growing needs the table to itself. */
#ifndef COVTAB_MODEL_FUNCTION_TABLE_H
#define COVTAB_MODEL_FUNCTION_TABLE_H

#include "model/function.h"

#include <stdatomic.h>

/* A slot is 0, or a hash above a reference: the number of a chunk and a word's offset in it. */
enum { CHUNK_OFFSET_BITS = 18, SLOTS_AT_ONCE = 3 };

struct function_table {
    const covtab_allocator *allocator;
    uint64_t *slots; /* read and written atomically */
    unsigned slot_bits;
    char **chunks;
    char apart[CACHE_LINE]; /* keeps the counters below from what every lookup reads */
    atomic_size_t chunk_count, claimed;
};

/* One thread's supply of memory for functions. Zero is a new one. */
struct function_supply {
    size_t chunk, used, size;
};

/* A 128-bit fingerprint of a source and a symbol, which stands for both. */
struct function_key {
    uint64_t key;
    uint32_t more_key, hash;
};

struct new_function {
    struct slice symbol;
    struct naming naming;
    uint32_t source, name_hash;
};

bool function_table_start(struct function_table *table, const covtab_allocator *allocator);

/* Functions stay where they are, but can no longer be looked up. */
void function_table_close(struct function_table *table);
void function_table_release(struct function_table *table);

/* Room must be claimed before adding. If there is none, the table must grow, with nobody in it. */
bool function_table_claim(struct function_table *table, size_t count);
void function_table_unclaim(struct function_table *table, size_t count);
bool function_table_grow(struct function_table *table, size_t count);

static inline uint64_t *function_table_home(const struct function_table *table, uint32_t hash)
{
    return &table->slots[hash >> (32 - table->slot_bits)];
}

static inline uint64_t *function_table_next(const struct function_table *table, uint64_t *slot)
{
    return ++slot == table->slots + ((size_t)1 << table->slot_bits) ? table->slots : slot;
}

static inline struct function *function_table_at(const struct function_table *table, uint64_t slot)
{
    char *chunk = table->chunks[(uint32_t)slot >> CHUNK_OFFSET_BITS];
    return (void *)(chunk + 8 * (slot & ((1U << CHUNK_OFFSET_BITS) - 1)));
}

/* A copy for looking up, whose fields the compiler need not read again after each atomic step. */
static inline struct function_table function_table_view(const struct function_table *table)
{
    return (struct function_table){
        .slots = table->slots, .slot_bits = table->slot_bits, .chunks = table->chunks};
}

ALWAYS_INLINE void function_table_prefetch(const struct function_table *table, uint32_t hash)
{
    __builtin_prefetch(function_table_home(table, hash));
    __builtin_prefetch(function_table_home(table, hash) + 2 * SLOTS_AT_ONCE - 1);
}

/* A function of this hash, which is nearly always the one sought, or NULL. The first few slots are
 * tried without a jump, since no processor could foresee which it is. */
static inline struct function *function_table_guess(const struct function_table *table,
                                                    uint32_t hash)
{
    for (const uint64_t *at = function_table_home(table, hash);; at += SLOTS_AT_ONCE) {
        uint64_t found = 0;
        bool any_is_empty = false;
#pragma GCC unroll 4
        for (size_t i = 0; i < SLOTS_AT_ONCE; i++) {
            uint64_t slot = __atomic_load_n(at + i, __ATOMIC_ACQUIRE);
            found = slot >> 32 == hash ? slot : found;
            any_is_empty |= slot == 0;
        }
        if (found)
            return function_table_at(table, found);
        if (any_is_empty)
            return NULL;
    }
}

static inline bool function_has_key(const struct function *function, struct function_key key)
{
    return function->key == key.key && function->more_key == key.more_key;
}

/* Gives the function of this key. If there is none yet, adds the new one and sets `*added`. Returns
 * NULL if memory runs out. */
struct function *function_table_add(struct function_table *table, struct function_supply *supply,
                                    struct function_key key, const struct new_function *fresh,
                                    bool *added);

#endif
