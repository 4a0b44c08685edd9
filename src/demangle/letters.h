/* The classes of bytes that manglings tell apart, whatever the locale. */
#ifndef COVTAB_DEMANGLE_LETTERS_H
#define COVTAB_DEMANGLE_LETTERS_H

#include "base/slice.h"

static inline bool is_ascii(char byte)
{
    return (unsigned char)byte < 0x80;
}

static inline bool is_lower(char byte)
{
    return byte >= 'a' && byte <= 'z';
}

static inline bool is_upper(char byte)
{
    return byte >= 'A' && byte <= 'Z';
}

/* Without branches, so that compilers can test a block of bytes at once. */
static inline bool is_alphanumeric(char byte)
{
    return ((unsigned char)((byte | 0x20) - 'a') < 26) | ((unsigned char)(byte - '0') < 10);
}

static inline bool is_one_of(char byte, const char *bytes)
{
    return byte != '\0' && strchr(bytes, byte) != NULL;
}

/* The value of a hexadecimal digit in lower case, or -1. */
static inline int lower_hex_value(char byte)
{
    if (is_digit(byte))
        return byte - '0';
    return byte >= 'a' && byte <= 'f' ? byte - 'a' + 10 : -1;
}

#endif
