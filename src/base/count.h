/* Counts: unsigned 64-bit numbers that stop at the maximum. */
#ifndef COVTAB_BASE_COUNT_H
#define COVTAB_BASE_COUNT_H

#include "base/slice.h"

#include <stdint.h>

enum { COUNT_TEXT_SIZE = 24 };

static inline uint64_t count_add(uint64_t a, uint64_t b)
{
    return a + b < a ? UINT64_MAX : a + b;
}

static inline uint64_t count_multiply(uint64_t a, uint64_t b)
{
    return b != 0 && a > UINT64_MAX / b ? UINT64_MAX : a * b;
}

/* Digits alone, of a value no larger than `largest`. */
bool count_parse(struct slice text, uint64_t largest, uint64_t *value);

/* Writes the digits and returns their end. It may touch COUNT_TEXT_SIZE bytes. */
char *count_print(char *out, uint64_t count);

#endif
