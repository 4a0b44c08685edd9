/* Counts as programs and spreadsheets write them. */
#ifndef COVTAB_READ_SYNTAX_NUMBER_H
#define COVTAB_READ_SYNTAX_NUMBER_H

#include "base/count.h"
#include "base/scan.h"

enum number_style {
    NUMBER_PLAIN,      /* 12, -3, 12.0, 3.6e+19 */
    NUMBER_GROUPED,    /* also 1,234, 1 234, 1.234.567 and 12,0 */
    NUMBER_CONTINENTAL /* also 1.234, as in a file with semicolons */
};

enum number_verdict {
    NUMBER_EXACT,
    NUMBER_NEGATIVE, /* the value is 0 */
    NUMBER_HUGE,     /* the value is the maximum */
    NUMBER_AMBIGUOUS,
    NUMBER_FRACTIONAL,
    NUMBER_INVALID
};

enum number_verdict number_parse(struct slice text, enum number_style style, uint64_t *value);

/* What JavaScript's tools and gcov write for a count of 0. Since these may also be a name and a
 * rule, they are no numbers: they count only where a count must stand. */
static inline bool stands_for_zero(struct slice text)
{
    return slice_equal(text, SLICE("NaN")) || slice_equal(text, SLICE("====="));
}

enum { MOST_PLAIN_DIGITS = 16 };

/* The value of eight digits, one to a byte: pairs, then fours, then all, each in one step. */
ALWAYS_INLINE uint64_t number_of_values(uint64_t word)
{
    word = (word * (10 << 8 | 1)) >> 8 & UINT64_C(0x00ff00ff00ff00ff);
    word = (word * (100 << 16 | 1)) >> 16 & UINT64_C(0x0000ffff0000ffff);
    return (word * (UINT64_C(10000) << 32 | 1)) >> 32;
}

/* The value of 1 to 8 digits in padded text. */
ALWAYS_INLINE uint64_t number_of_few_digits(const char *digits, size_t length)
{
    return number_of_values(word_load(digits) << (64 - 8 * length) & WORD_OF(0x0f));
}

/* The same for up to MOST_PLAIN_DIGITS. */
ALWAYS_INLINE uint64_t number_of_digits(const char *digits, size_t length)
{
    if (length <= 8)
        return number_of_few_digits(digits, length);
    return number_of_few_digits(digits, length - 8) * 100000000 +
           number_of_few_digits(digits + length - 8, 8);
}

/* The common case, without a branch for each digit: takes 1 to MOST_PLAIN_DIGITS digits from padded
 * text. The caller must check what follows. */
ALWAYS_INLINE bool number_take_digits(const char **at, uint64_t *value)
{
    uint64_t word = word_load(*at) ^ WORD_OF('0');
    uint64_t others = ((word + WORD_OF(0x80 - 10)) | word) & WORD_OF(0x80);
    if (UNLIKELY(others == 0)) {
        size_t length = word_lowest_bit(~scan_digits(*at));
        *value = number_of_digits(*at, length);
        *at += length;
        return true;
    }
    unsigned bit = word_lowest_bit(others);
    if (bit == 7)
        return false;
    *value = number_of_values(word << (71 - bit));
    *at += bit / 8;
    return true;
}

#endif
