/* Runs the C++ parser and printer on the working memory. */
#include "names/demangle/itanium_parser.h"
#include "names/demangle/itanium_printer.h"

/* Room for a symbol so long is reserved at once: growing would copy, and unused pages cost nothing.
 */
enum { USUAL_SYMBOL = 512 };

static struct parser parser_for(struct itanium_memory *memory, struct slice symbol)
{
    return (struct parser){
        .at = symbol.bytes,
        .end = slice_end(symbol),
        .free_node = memory->nodes.items,
        .placeholder = memory->nodes.items + symbol.length * NODES_PER_BYTE,
        .substitutions = memory->substitutions.items,
        .substitution_limit = symbol.length,
    };
}

covtab_status itanium_demangle(struct itanium_memory *memory, struct slice *symbol,
                               struct output *output, enum variant *variant)
{
    size_t room = larger(symbol->length, USUAL_SYMBOL);
    if (!ARRAY_RESERVE(memory->allocator, memory->nodes, room * NODES_PER_BYTE + 1) ||
        !ARRAY_RESERVE(memory->allocator, memory->substitutions, room))
        return COVTAB_ERROR_MEMORY;

    struct parser parser = parser_for(memory, *symbol);
    node *tree = itanium_parse_symbol(&parser);
    if (parser.failed && parser.met_ambiguous_scope) {
        parser = parser_for(memory, *symbol);
        parser.scopes_are_types = true;
        tree = itanium_parse_symbol(&parser);
    }
    if (parser.failed) {
        output_refuse(output);
        return COVTAB_OK;
    }
    *symbol = slice_between(symbol->bytes, parser.at);
    *variant = parser.variant;

    memory->scopes.count = 0;
    struct printer printer = {.output = *output, .memory = memory};
    print(&printer, tree);
    output->at = printer.output.at;
    output->steps_left = printer.output.steps_left;
    return memory_status(!printer.out_of_memory);
}

void itanium_release(struct itanium_memory *memory)
{
    memory_release(memory->allocator, memory->nodes.items);
    memory_release(memory->allocator, memory->substitutions.items);
    memory_release(memory->allocator, memory->scopes.items);
}
