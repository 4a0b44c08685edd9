/* Counts as programs and spreadsheets write them. */
#ifndef COVTAB_READ_NUMBER_H
#define COVTAB_READ_NUMBER_H

#include "base/count.h"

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

/* The common case: takes 1 to 19 digits from `*at`, which something else must follow. */
static inline bool number_take_digits(const char **at, uint64_t *value)
{
    const char *start = *at, *end = start;
    uint64_t sum = 0;
    for (unsigned digit; (digit = (unsigned char)*end - (unsigned)'0') < 10; end++)
        sum = sum * 10 + digit;
    *at = end;
    *value = sum;
    return end > start && end - start < 20;
}

#endif
