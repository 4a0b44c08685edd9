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

uint32_t function_unplace(struct function *function)
{
    struct placing placing = {0};
    if (!(function->flags & PLACED))
        return 0;
    function->flags &= (uint16_t)~PLACED;
    function->symbol_length -= (uint32_t)sizeof placing;
    char *end = function->text + function->symbol_length;
    memcpy(&placing, end, sizeof placing);
    memmove(end, end + sizeof placing, function->name_length);
    return placing.order;
}

bool function_claim_line(struct function *function, enum side side, uint32_t line)
{
    uint32_t known = __atomic_load_n(&function->line[side], __ATOMIC_RELAXED);
    if (known == 0 && __atomic_compare_exchange_n(&function->line[side], &known, line, false,
                                                  __ATOMIC_RELAXED, __ATOMIC_RELAXED))
        return true;
    return known == line;
}

void function_record_end(struct function *function, uint32_t end_line)
{
    uint32_t known = __atomic_load_n(&function->end_line, __ATOMIC_RELAXED);
    while (known < end_line &&
           !__atomic_compare_exchange_n(&function->end_line, &known, end_line, true,
                                        __ATOMIC_RELAXED, __ATOMIC_RELAXED))
        continue;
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
    function_record_end(function, other->end_line);
    function->flags |= other->flags & (MOVED | SATURATED);
    other->flags |= MERGED;
    other->successor = function;
}

void function_absorb_side(struct function *function, struct function *other, enum side side)
{
    function_record(function, side, other->hits[side], other->line[side]);
    function_record_end(function, side == CURRENT ? other->end_line : 0);
    function->flags |= other->flags & (MOVED | SATURATED);
    other->flags &= (uint16_t) ~(1U << side);
    other->hits[side] = other->line[side] = 0;
    if (other->flags & ON_ANY_SIDE)
        return;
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
