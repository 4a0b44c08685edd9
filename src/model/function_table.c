#include "model/function_table.h"

enum {
    MOST_CHUNKS = 1 << (32 - CHUNK_OFFSET_BITS),
    SMALLEST_CHUNK = 64 * 1024,
    LARGEST_CHUNK = 8 << CHUNK_OFFSET_BITS,
    FEWEST_SLOT_BITS = 10
};

/* A guess does not wrap round, and ends at the empty slots after the last. */
static uint64_t *allocate_slots(const covtab_allocator *allocator, unsigned bits)
{
    return memory_allocate_zeroed(allocator, ((size_t)1 << bits) + 2 * SLOTS_AT_ONCE,
                                  sizeof(uint64_t));
}

bool function_table_start(struct function_table *table, const covtab_allocator *allocator)
{
    *table = (struct function_table){
        .allocator = allocator,
        .slots = allocate_slots(allocator, FEWEST_SLOT_BITS),
        .slot_bits = FEWEST_SLOT_BITS,
        .chunks = memory_allocate(allocator, MOST_CHUNKS, sizeof *table->chunks),
        .chunk_count = 1, /* so that no reference is 0 */
    };
    return table->slots && table->chunks;
}

void function_table_close(struct function_table *table)
{
    memory_release(table->allocator, table->slots);
    table->slots = NULL;
}

void function_table_release(struct function_table *table)
{
    function_table_close(table);
    for (size_t i = 1; i < smaller(table->chunk_count, MOST_CHUNKS); i++)
        memory_release(table->allocator, table->chunks[i]);
    memory_release(table->allocator, table->chunks);
}

static size_t room_in(unsigned slot_bits)
{
    return ((size_t)1 << slot_bits) / 4 * 3;
}

bool function_table_claim(struct function_table *table, size_t count)
{
    if (atomic_fetch_add(&table->claimed, count) + count <= room_in(table->slot_bits))
        return true;
    function_table_unclaim(table, count);
    return false;
}

void function_table_unclaim(struct function_table *table, size_t count)
{
    atomic_fetch_sub(&table->claimed, count);
}

/* The top bits of a hash pick its slot, so both tables are walked nearly in order. */
bool function_table_grow(struct function_table *table, size_t count)
{
    if (table->claimed + count <= room_in(table->slot_bits))
        return true;
    /* Other threads wait meanwhile, so it grows in few steps while those cost little memory. */
    unsigned step = table->slot_bits < 18 ? 2 : table->slot_bits == 18 ? 3 : 1;
    struct function_table grown = {.slot_bits = table->slot_bits + step};
    grown.slots = allocate_slots(table->allocator, grown.slot_bits);
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < (size_t)1 << table->slot_bits; i++) {
        uint64_t slot = table->slots[i];
        if (slot == 0)
            continue;
        uint64_t *to = function_table_home(&grown, (uint32_t)(slot >> 32));
        while (*to != 0)
            to = function_table_next(&grown, to);
        *to = slot;
    }
    function_table_close(table);
    table->slots = grown.slots;
    table->slot_bits = grown.slot_bits;
    return true;
}

static bool resupply(struct function_table *table, struct function_supply *supply, size_t needed)
{
    size_t chunk = table->chunk_count++;
    if (chunk >= MOST_CHUNKS)
        return false;
    size_t size = larger(needed, smaller(larger(supply->size * 6, SMALLEST_CHUNK), LARGEST_CHUNK));
    table->chunks[chunk] = memory_allocate(table->allocator, size, 1);
    if (table->chunks[chunk])
        *supply = (struct function_supply){chunk, 0, size};
    return table->chunks[chunk] != NULL;
}

/* Moves the supply on to where a function of this size can start. */
static bool find_room(struct function_table *table, struct function_supply *supply, size_t size)
{
    enum { AHEAD = 16 * CACHE_LINE };
    if (supply->size - supply->used < size + CACHE_LINE &&
        !resupply(table, supply, size + CACHE_LINE))
        return false;
    const char *start = table->chunks[supply->chunk] + supply->used;
    size_t left_in_line = CACHE_LINE - (uintptr_t)start % CACHE_LINE;
    supply->used += left_in_line < offsetof(struct function, line) ? left_in_line : 0;
    for (size_t at = 0; at < 3 * CACHE_LINE; at += CACHE_LINE)
        __builtin_prefetch(start + AHEAD + at, 1);
    return true;
}

struct function *function_table_add(struct function_table *table, struct function_supply *supply,
                                    struct function_key key, const struct new_function *fresh,
                                    bool *added)
{
    struct slice symbol = fresh->symbol, name = fresh->naming.name;
    bool is_renamed = fresh->naming.flags & RENAMED;
    size_t size = function_size(symbol.length + (is_renamed ? name.length : 0));
    if (!find_room(table, supply, size))
        return NULL;
    uint64_t own_slot =
        (uint64_t)key.hash << 32 | supply->chunk << CHUNK_OFFSET_BITS | supply->used / 8;
    struct function *function = function_table_at(table, own_slot);
    *function = (struct function){.key = key.key,
                                  .more_key = key.more_key,
                                  .flags = (uint16_t)fresh->naming.flags,
                                  .source = fresh->source,
                                  .name_hash = fresh->name_hash,
                                  .symbol_length = (uint32_t)symbol.length,
                                  .name_length = (uint32_t)name.length};
    memcpy(function->text, symbol.bytes, symbol.length);
    if (is_renamed)
        memcpy(function->text + symbol.length, name.bytes, name.length);

    for (uint64_t *at = function_table_home(table, key.hash);;
         at = function_table_next(table, at)) {
        uint64_t slot = __atomic_load_n(at, __ATOMIC_ACQUIRE);
        *added = slot == 0 && __atomic_compare_exchange_n(at, &slot, own_slot, false,
                                                          __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
        if (*added) {
            supply->used += size;
            return function;
        }
        if (slot >> 32 == key.hash && function_has_key(function_table_at(table, slot), key))
            return function_table_at(table, slot);
    }
}
