/* Where a bracket in a function's name closes. Each function takes text that starts with what it
 * measures, and returns the length with both brackets, or 0 if they do not close. */
#ifndef COVTAB_NAMES_BRACKET_H
#define COVTAB_NAMES_BRACKET_H

#include "base/slice.h"

/* A byte of an identifier, in any language and any encoding. */
static inline bool is_name_byte(char byte)
{
    return is_letter(byte) || is_digit(byte) || byte == '_' || byte == '$' || (byte & 0x80) != 0;
}

/* (...), [...] or {...}, given its closing byte. Brackets of other kinds do not count. */
size_t bracket_length(struct slice text, char closer);

/* <...>, in which `<` and `>` may also be operators, or the names of operators. */
size_t bracket_angle_length(struct slice text);

/* The punctuation after the word `operator`, which only looks like brackets; 0 if there is none. */
size_t bracket_operator_length(struct slice text);

#endif
