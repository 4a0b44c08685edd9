/* The classes of bytes that manglings tell apart, whatever the locale. */
#ifndef COVTAB_NAMES_DEMANGLE_LETTERS_H
#define COVTAB_NAMES_DEMANGLE_LETTERS_H

#include "base/slice.h"
#include "base/word.h"

static inline bool is_ascii(char byte)
{
    return (unsigned char)byte < 0x80;
}

/* The first of several bytes in UTF-8. */
static inline bool starts_wide_character(char byte)
{
    return (unsigned char)byte >= 0xc0;
}

static inline bool is_lower(char byte)
{
    return byte >= 'a' && byte <= 'z';
}

static inline bool is_upper(char byte)
{
    return byte >= 'A' && byte <= 'Z';
}

static inline bool is_alphanumeric(char byte)
{
    return is_letter(byte) || is_digit(byte);
}

/* Whether a byte can be in an ASCII symbol. Adding, where `||` would branch, lets compilers test a
 * block of bytes at once. */
static inline unsigned char is_word_byte(char byte)
{
    unsigned char letter = (unsigned char)((byte | 0x20) - 'a') < 26;
    unsigned char digit = (unsigned char)(byte - '0') < 10;
    unsigned char underscore = byte == '_', dollar = byte == '$', dot = byte == '.';
    return (unsigned char)(letter + digit + underscore + dollar + dot);
}

static inline const char *word_end(const char *at, const char *end)
{
    char stops[16];
    for (; (size_t)(end - at) >= sizeof stops; at += sizeof stops) {
        for (size_t i = 0; i < sizeof stops; i++)
            stops[i] = (char)(is_word_byte(at[i]) ^ 1);
        uint64_t first = word_load(stops), second = word_load(stops + 8);
        if (first | second)
            return at + (first ? word_lowest_bit(first) : 64 + word_lowest_bit(second)) / 8;
    }
    while (at < end && is_word_byte(*at))
        at++;
    return at;
}

static inline bool is_one_of(char byte, const char *bytes)
{
    return byte != '\0' && strchr(bytes, byte) != NULL;
}

/* The value of a hexadecimal digit in lower case, or -1. */
static inline int lower_hex_value(char byte)
{
    return is_upper(byte) ? -1 : hex_digit_value(byte);
}

#endif
