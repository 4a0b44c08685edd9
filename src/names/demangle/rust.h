/* Rust's two manglings. Symbols are padded; an invalid one refuses the output. */
#ifndef COVTAB_NAMES_DEMANGLE_RUST_H
#define COVTAB_NAMES_DEMANGLE_RUST_H

#include "names/demangle/demangle.h"
#include "names/demangle/output.h"

/* Legacy symbols look like C++ variables. Gives false, and prints nothing, for any other. */
bool rust_legacy_demangle(struct slice symbol, enum demangle_style style, struct output *output);

/* Takes the decimal length of an identifier. It stops early at one that no symbol can hold. */
static inline size_t rust_take_length(const char **at)
{
    size_t length = 0;
    while (is_digit(**at) && length <= SYMBOL_LIMIT)
        length = length * 10 + (size_t)(*(*at)++ - '0');
    return length;
}

/* What was printed for the part of a v0 symbol that starts at some byte. */
struct rust_span {
    uint32_t start, length;
    uint32_t context; /* what the text depends on; 0 if nothing was printed */
};

/* `spans` is working memory: one for each byte of the symbol. */
void rust_v0_demangle(struct slice symbol, enum demangle_style style, struct rust_span *spans,
                      struct output *output);

/* Prints as UTF-8 an identifier in Punycode that has `_` for `-`. */
void rust_print_punycode(struct slice encoded, struct output *output);

#endif
