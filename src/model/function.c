#include "model/function.h"

#include "names/parts.h"

struct slice function_written_symbol(const struct function *function)
{
    struct slice symbol = function_symbol(function);
    if (function->flags & UNTIDY)
        return function_name(function);
    if (function->flags & MANGLED)
        symbol.length -= name_parts(symbol).namesake.length;
    return symbol;
}

uint32_t function_line(const struct function *function)
{
    return function->line[CURRENT] == LINE_UP_TO_THREE ? 3 : function->line[CURRENT];
}

void function_shorten_name(struct function *function, struct slice name)
{
    memcpy(function->text + (function_name(function).bytes - function->text), name.bytes,
           name.length);
    function->name_length = (uint32_t)name.length;
    if (!(function->flags & RENAMED))
        function->symbol_length = function->name_length;
}

/* The smallest wins. LINE_UP_TO_THREE is the largest number, and contradicts no other. */
unsigned function_record_line(struct function *function, enum side side, uint32_t line)
{
    uint32_t known = __atomic_load_n(&function->line[side], __ATOMIC_RELAXED);
    while ((known == 0 || line < known) &&
           !__atomic_compare_exchange_n(&function->line[side], &known, line, true, __ATOMIC_RELAXED,
                                        __ATOMIC_RELAXED))
        continue;
    return known && known != line && known != LINE_UP_TO_THREE && line != LINE_UP_TO_THREE ? MOVED
                                                                                           : 0;
}

void function_absorb(struct function *function, struct function *other, enum merging merging)
{
    for (enum side side = CURRENT; side < SIDES; side++) {
        uint64_t hits = other->hits[side];
        if (merging == KEEP_LARGEST_HITS)
            hits -= hits < function->hits[side] ? hits : function->hits[side];
        if (function_is_on(other, side))
            function_record(function, side, hits, other->line[side]);
    }
    function->flags |= other->flags & (MOVED | SATURATED);
    other->flags |= MERGED;
    other->successor = function;
}

bool function_is_preferred(const struct function *function, const struct function *other)
{
    if ((function->flags ^ other->flags) & MANGLED)
        return function->flags & MANGLED;
    int order = function->flags & MANGLED
                    ? 0
                    : slice_compare(function_name(function), function_name(other));
    if (order == 0)
        order = slice_compare(function_written_symbol(function), function_written_symbol(other));
    return order < 0;
}
