/* Eight bytes at a time. The first byte in memory is the lowest of the word, on any machine. */
#ifndef COVTAB_BASE_WORD_H
#define COVTAB_BASE_WORD_H

#include "base/compiler.h"

#include <stdint.h>
#include <string.h>

#define WORD_OF(byte) (UINT64_C(0x0101010101010101) * (unsigned char)(byte))

static inline uint64_t word_reversed(uint64_t word)
{
    return __builtin_bswap64(word);
}

static inline uint64_t word_little_endian(uint64_t word)
{
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? word_reversed(word) : word;
}

static inline uint64_t word_load(const char *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word_little_endian(word);
}

/* The first `length` bytes, or eight if there are more, and zeros after them. */
static inline uint64_t word_load_part(const char *bytes, size_t length)
{
    if (length >= 8)
        return word_load(bytes);
    uint64_t word = 0;
    while (length-- > 0)
        word = word << 8 | (unsigned char)bytes[length];
    return word;
}

static inline void word_store(char *bytes, uint64_t word)
{
    word = word_little_endian(word);
    memcpy(bytes, &word, sizeof word);
}

/* The word must not be 0. */
static inline unsigned word_lowest_bit(uint64_t word)
{
    return (unsigned)__builtin_ctzll(word);
}

#endif
