/* From a function's symbol, as an input wrote it, to its readable name. */
#ifndef COVTAB_RESOLVE_NAMES_H
#define COVTAB_RESOLVE_NAMES_H

#include "demangle/demangle.h"
#include "model/function.h"

/* For one thread. */
struct namer {
    struct demangler *demangler; /* made when first needed */
    struct buffer tidy, name;
    bool keep_symbols;
};

struct naming {
    struct slice name; /* lasts until the namer is used again */
    unsigned flags;    /* of a function */
};

struct namer namer_start(const covtab_allocator *allocator, bool keep_symbols);
void namer_release(struct namer *namer);

/* The symbol is trimmed and not empty. Gives COVTAB_ERROR_INPUT if it holds a NUL byte. */
covtab_status namer_name(struct namer *namer, struct slice symbol, struct naming *naming);

#endif
