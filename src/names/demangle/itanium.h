/* C++ symbols in the mangling of the Itanium ABI, which gcc and clang use.
 *
 * A symbol is not written in the order in which it reads, and a template parameter means something
 * only where it is printed. So it is first parsed into a tree (itanium_tree.h), by a function for
 * each rule of the grammar (itanium_parser.h), and then printed (itanium_printer.h). */
#ifndef COVTAB_NAMES_DEMANGLE_ITANIUM_H
#define COVTAB_NAMES_DEMANGLE_ITANIUM_H

#include "names/demangle/demangle.h"
#include "names/demangle/output.h"

struct itanium_node;
struct itanium_scope;

/* Kept from symbol to symbol. `{.allocator = allocator}` is empty. */
struct itanium_memory {
    const covtab_allocator *allocator;
    ARRAY(struct itanium_node) nodes;
    ARRAY(struct itanium_node *) substitutions;
    ARRAY(struct itanium_scope) scopes;
};

/* Prints the padded `*symbol`, or refuses the output. The symbol may end early at a character that
 * is not ASCII; `*symbol` is then cut down to it. Fails only if memory runs out. */
covtab_status itanium_demangle(struct itanium_memory *memory, struct slice *symbol,
                               struct output *output, enum variant *variant);

void itanium_release(struct itanium_memory *memory);

#endif
