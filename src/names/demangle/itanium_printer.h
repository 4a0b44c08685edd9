/* What the parts of the C++ printer share. */
#ifndef COVTAB_NAMES_DEMANGLE_ITANIUM_PRINTER_H
#define COVTAB_NAMES_DEMANGLE_ITANIUM_PRINTER_H

#include "names/demangle/itanium_tree.h"

enum { WHOLE_PACK = UINT16_MAX };

struct declarator;

struct printer {
    struct output output;
    struct itanium_memory *memory;
    struct declarator *declarator; /* what waits for the type that is being printed */
    const node *lambda;            /* whose signature is being printed, if any */
    const char *dropped_comma;     /* where the separator before an empty pack was taken back */
    uint32_t scope;
    uint32_t borrowed_scopes; /* counts texts that depend on more than the scope and pack index */
    uint16_t pack_index;      /* which argument of a pack a parameter stands for */
    bool out_of_memory;
};

/* itanium_print.c */
void itanium_spell(struct printer *printer, node *tree);
void itanium_print_in_context(struct printer *printer, node *tree);
void itanium_print_list(struct printer *printer, node *list);
void itanium_print_operand(struct printer *printer, node *operand);

/* itanium_print_types.c */
void itanium_print_modified(struct printer *printer, node *type);
void itanium_print_qualified(struct printer *printer, node *type);
void itanium_print_reference(struct printer *printer, node *reference);
void itanium_print_array(struct printer *printer, node *array);
void itanium_print_function(struct printer *printer, node *function);
void itanium_print_encoding(struct printer *printer, node *encoding);

/* itanium_print_parameters.c */
void itanium_enter_scope(struct printer *printer, node *arguments);
node *itanium_argument_of(struct printer *printer, const node *parameter);
void itanium_print_parameter(struct printer *printer, node *parameter);
void itanium_print_expansion(struct printer *printer, node *pattern);
void itanium_print_fold(struct printer *printer, node *fold);
size_t itanium_pack_size(struct printer *printer, node *pattern);
size_t itanium_argument_count(struct printer *printer, node *arguments);

static inline void print(struct printer *printer, node *tree)
{
    if (tree->flags & FLAG_SPELLED)
        output_padded(&printer->output, (struct slice){tree->text, tree->length});
    else if (tree->flags & (INHERITED_FLAGS | FLAG_QUALIFIER))
        itanium_print_in_context(printer, tree);
    else
        itanium_spell(printer, tree);
}

static inline void print_text(struct printer *printer, struct slice text)
{
    output_text(&printer->output, text);
}

/* c++filt still sees the space of a separator that it has taken back. That is why it writes `>>`
 * after an empty pack, and `> >` everywhere else. */
static inline char last_byte(const struct printer *printer)
{
    const struct output *output = &printer->output;
    if (output->at == printer->dropped_comma || output->at == output->start)
        return ' ';
    return output->at[-1];
}

#endif
