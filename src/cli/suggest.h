/* Finds the name that a mistyped one was meant to be. */
#ifndef COVTAB_CLI_SUGGEST_H
#define COVTAB_CLI_SUGGEST_H

#include "base/slice.h"

/* `{.typed = typed}` is a new one. */
struct suggestion {
    struct slice typed;
    const char *best; /* NULL while nothing is near enough */
    size_t distance;
};

void suggestion_consider(struct suggestion *suggestion, const char *name);

#endif
