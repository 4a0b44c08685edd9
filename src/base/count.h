/* Counts: unsigned 64-bit numbers that stop at the maximum. */
#ifndef COVTAB_BASE_COUNT_H
#define COVTAB_BASE_COUNT_H

#include "base/slice.h"
#include "base/word.h"

#include <stdint.h>

enum { COUNT_TEXT_SIZE = 24 };

static inline uint64_t count_add(uint64_t a, uint64_t b)
{
    uint64_t sum;
    return UNLIKELY(__builtin_add_overflow(a, b, &sum)) ? UINT64_MAX : sum;
}

static inline uint64_t count_multiply(uint64_t a, uint64_t b)
{
    return b != 0 && a > UINT64_MAX / b ? UINT64_MAX : a * b;
}

/* Digits alone, of a value no larger than `largest`. */
bool count_parse(struct slice text, uint64_t largest, uint64_t *value);

#define EIGHT_DIGITS UINT64_C(100000000)

/* One digit per byte, the most significant in the lowest: three divisions, each across lanes. */
static inline uint64_t count_spread_digits(uint64_t below_eight_digits)
{
    uint64_t high = below_eight_digits * 109951163 >> 40; /* divided by 10,000 */
    uint64_t fours = (below_eight_digits << 32) + high * (1 - (UINT64_C(10000) << 32));
    uint64_t hundreds = fours * 10486 >> 20 & UINT64_C(0x0000007f0000007f);
    uint64_t twos = (fours << 16) + hundreds * (1 - (UINT64_C(100) << 16));
    uint64_t tens = twos * 103 >> 10 & UINT64_C(0x000f000f000f000f);
    return (twos << 8) + tens * (1 - (UINT64_C(10) << 8));
}

char *count_print_long(char *out, uint64_t count);

/* Writes the digits and returns their end. It may touch COUNT_TEXT_SIZE bytes. */
ALWAYS_INLINE char *count_print(char *out, uint64_t count)
{
    if (UNLIKELY(count >= EIGHT_DIGITS))
        return count_print_long(out, count);
    uint64_t digits = count_spread_digits(count);
    unsigned zeros = word_lowest_bit(digits | UINT64_C(1) << 56) / 8;
    word_store(out, (digits + WORD_OF('0')) >> (8 * zeros));
    return out + 8 - zeros;
}

/* The same for a count below 10,000, in half the steps. */
ALWAYS_INLINE char *count_print_short(char *out, uint32_t count)
{
    uint32_t hundreds = count * 10486 >> 20, twos = (count << 16) + hundreds * (1 - (100U << 16));
    uint32_t tens = twos * 103 >> 10 & 0x000f000f, digits = (twos << 8) + tens * (1 - (10U << 8));
    unsigned zeros = word_lowest_bit(digits | 1U << 24) / 8;
    word_store(out, (digits + 0x30303030) >> (8 * zeros));
    return out + 4 - zeros;
}

#endif
