/* What is compared of a copy: where its functions start, and its lines. */
#ifndef COVTAB_RESOLVE_PATHS_SKETCHES_H
#define COVTAB_RESOLVE_PATHS_SKETCHES_H

#include "resolve/paths/resolver.h"

/* Both lists are settled. */
struct sketch {
    struct counters starts; /* place: the hash of a bare name; item: a line, or 0 */
    struct counters lines;
    uint32_t names, vocabulary;
    bool is_drawn;
};

/* Without return type, parameters and template arguments, which vary with builds and demanglers.
 * The hash is the same in every run, since it orders things. */
uint64_t hash_bare_name(struct slice name);

/* Where the starts with the name of the one at `at` end. */
size_t sketch_name_end(const struct sketch *sketch, size_t at);

/* Sets the copy's sketch, unless it has one. */
covtab_status copy_sketch(struct resolver *resolver, struct copy *copy);

/* Does most of that work ahead and on all threads, for the sources that have a namesake. */
covtab_status sketch_namesakes(struct resolver *resolver);

#endif
