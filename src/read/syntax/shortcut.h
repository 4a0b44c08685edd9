/* Most of a report is a few shapes, which its tool always spells the same way. A reader may try
 * that spelling on a copy of its place in the text, and move on if the whole shape fits. Whatever
 * does not fit is read in the usual way. So is a shape that the end of a block cuts off, since
 * nothing fits the zeros that follow. */
#ifndef COVTAB_READ_SYNTAX_SHORTCUT_H
#define COVTAB_READ_SYNTAX_SHORTCUT_H

#include "read/syntax/number.h"

/* Leaves `at` alone unless the text fits. */
ALWAYS_INLINE bool fits_text(const char **at, const char *spelling)
{
    size_t length = strlen(spelling);
    if (memcmp(*at, spelling, length) != 0)
        return false;
    *at += length;
    return true;
}

ALWAYS_INLINE bool fits_line_end(const char **at)
{
    return fits_text(at, "\n") || fits_text(at, "\r\n");
}

/* The text, and then a line, a column or an index of up to nine digits. Their lengths change
 * seldom, so the processor foresees a loop over the digits. */
ALWAYS_INLINE bool fits_place(const char **at, const char *before, uint32_t *place)
{
    if (!fits_text(at, before) || !is_digit(**at))
        return false;
    const char *start = *at, *next = start + 1;
    uint32_t sum = (uint32_t)(*start - '0');
    for (uint32_t digit; (digit = (unsigned char)*next - (uint32_t)'0') <= 9; next++)
        sum = sum * 10 + digit;
    *place = sum;
    *at = next;
    return next - start <= 9;
}

/* The same for a count, whose length is anyone's guess. What follows it must be checked. */
ALWAYS_INLINE bool fits_count(const char **at, const char *before, uint64_t *count)
{
    return fits_text(at, before) && number_take_digits(at, count);
}

#endif
