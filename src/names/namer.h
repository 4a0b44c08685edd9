/* From a function's symbol, as an input wrote it, to its readable name. */
#ifndef COVTAB_NAMES_NAMER_H
#define COVTAB_NAMES_NAMER_H

#include "names/demangle/demangle.h"

/* What is learnt about a name while it is made readable. A function keeps these among its flags. */
enum name_flag {
    RENAMED = 1 << 2,        /* the name differs from the symbol */
    MANGLED = 1 << 3,        /* the name came from the demangler */
    UNTIDY = 1 << 4,         /* the symbol has irregular white space */
    IS_VARIANT = 1 << 5,     /* a mangled constructor or destructor */
    MAY_BE_VARIANT = 1 << 6, /* a member function that came demangled */
    TAGGED = 1 << 7,         /* it came with a variant's tag */
    RESPELLABLE = 1 << 8,    /* it came demangled, and other tools may spell it otherwise */
    NUMBERED = 1 << 9,       /* a tool has counted it off, as in `(anonymous_2)` */
    NAMESAKE = 1 << 10       /* it is one of several in its source, as `add` and `add [2]` are */
};

/* For one thread. */
struct namer {
    struct demangler *demangler; /* made when first needed */
    struct buffer tidy, name;
    bool keep_symbols;
};

struct naming {
    struct slice name; /* lasts until the namer is used again */
    unsigned flags;    /* of enum name_flag */
};

struct namer namer_start(const covtab_allocator *allocator, bool keep_symbols);
void namer_release(struct namer *namer);

/* The symbol is trimmed and not empty. Gives COVTAB_ERROR_INPUT if it holds a NUL byte. */
covtab_status namer_name(struct namer *namer, struct slice symbol, struct naming *naming);

#endif
