/* Prints the tree of a C++ symbol. A node keeps the text that it gave, so a substitution costs one
 * copy, and a symbol that doubles at each level meets the output limit within a few steps. */
#include "names/demangle/itanium_printer.h"

/* An empty pack leaves its separator behind, unless nothing follows it. */
static inline void print_list(struct printer *printer, node *list)
{
    struct output *output = &printer->output;
    if (!list)
        return;
    print(printer, list->left);
    char *end = output->at;
    for (node *cell = list->right; cell && output_spend(output, 1); cell = cell->right) {
        print_text(printer, SLICE(", "));
        const char *start = output->at;
        print(printer, cell->left);
        if (output->at != start)
            end = output->at;
    }
    if (output->at != end)
        printer->dropped_comma = output->at = end;
}

void itanium_print_list(struct printer *printer, node *list)
{
    print_list(printer, list);
}

void itanium_print_operand(struct printer *printer, node *operand)
{
    bool is_bare = operand->flags & FLAG_BARE;
    if (!is_bare)
        print_text(printer, SLICE("("));
    print(printer, operand);
    if (!is_bare)
        print_text(printer, SLICE(")"));
}

static void print_pattern(struct printer *printer, const node *tree)
{
    for (const char *at = tree->pattern; *at; at++) {
        if ((*at != '$' && *at != '@') || !is_digit(at[1])) {
            output_byte(&printer->output, *at);
            continue;
        }
        bool as_operand = *at++ == '@';
        node *child = *at == '1' ? tree->left : *at == '2' ? tree->right : tree->extra;
        if (child && as_operand)
            itanium_print_operand(printer, child);
        else if (child)
            print(printer, child);
    }
}

static inline void print_nested(struct printer *printer, const node *name)
{
    print(printer, name->left);
    print_text(printer, SLICE("::"));
    print(printer, name->right);
}

static void print_template(struct printer *printer, const node *template)
{
    struct declarator *waiting = printer->declarator;
    printer->declarator = NULL;
    print(printer, template->left);
    if (last_byte(printer) == '<')
        print_text(printer, SLICE(" "));
    print_text(printer, SLICE("<"));
    print_list(printer, template->right);
    if (last_byte(printer) == '>')
        print_text(printer, SLICE(" "));
    print_text(printer, SLICE(">"));
    printer->declarator = waiting;
}

static void print_conversion(struct printer *printer, const node *conversion)
{
    uint32_t scope = printer->scope;
    print_text(printer, SLICE("operator "));
    if (conversion->right)
        itanium_enter_scope(printer, conversion->right);
    print(printer, conversion->left);
    printer->scope = scope;
}

static void print_lambda(struct printer *printer, const node *lambda)
{
    const node *outer = printer->lambda;
    printer->lambda = lambda;
    print_text(printer, SLICE("{lambda"));
    if (lambda->right) {
        print_text(printer, SLICE("<"));
        itanium_print_list(printer, lambda->right);
        print_text(printer, SLICE(">"));
    }
    print_text(printer, SLICE("("));
    itanium_print_list(printer, lambda->left);
    print_text(printer, SLICE(")#"));
    output_number(&printer->output, lambda->number);
    print_text(printer, SLICE("}"));
    printer->lambda = outer;
}

static void print_by_kind(struct printer *printer, node *tree)
{
    switch ((enum node_kind)tree->kind) {
    case NODE_IDENTIFIER:
    case NODE_WORD: /* both are spelled from the start, so they never come here */
        break;
    case NODE_NUMBER:
        output_number(&printer->output, tree->number);
        break;
    case NODE_PATTERN:
    case NODE_TAGGED:
    case NODE_MODULE:
    case NODE_STRUCTOR:
        print_pattern(printer, tree);
        break;
    case NODE_LIST:
        itanium_print_list(printer, tree);
        break;
    case NODE_NESTED:
    case NODE_LOCAL:
        print_nested(printer, tree);
        break;
    case NODE_TEMPLATE:
        print_template(printer, tree);
        break;
    case NODE_CONVERSION:
        print_conversion(printer, tree);
        break;
    case NODE_LAMBDA:
        print_lambda(printer, tree);
        break;
    case NODE_ENCODING:
        itanium_print_encoding(printer, tree);
        break;
    case NODE_TEMPLATE_PARAMETER:
        itanium_print_parameter(printer, tree);
        break;
    case NODE_PACK:
        itanium_print_list(printer, tree->left);
        break;
    case NODE_EXPANSION:
        itanium_print_expansion(printer, tree->left);
        break;
    case NODE_FOLD:
        itanium_print_fold(printer, tree->left);
        break;
    case NODE_PACK_SIZE:
        output_number(&printer->output, itanium_pack_size(printer, tree->left));
        break;
    case NODE_ARGUMENT_COUNT:
        output_number(&printer->output, itanium_argument_count(printer, tree->left));
        break;
    case NODE_FUNCTION:
        itanium_print_function(printer, tree);
        break;
    case NODE_ARRAY:
        itanium_print_array(printer, tree);
        break;
    case NODE_REFERENCE:
    case NODE_RVALUE_REFERENCE:
        itanium_print_reference(printer, tree);
        break;
    case NODE_CONST:
    case NODE_VOLATILE:
    case NODE_RESTRICT:
        itanium_print_qualified(printer, tree);
        break;
    case NODE_POINTER:
    case NODE_MEMBER_POINTER:
    case NODE_EXTENDED:
        itanium_print_modified(printer, tree);
        break;
    }
}

/* Keeps the text since `start`, unless it ends with a separator that was taken back. */
static inline bool keep_text(struct printer *printer, node *tree, const char *start)
{
    if (printer->output.at == printer->dropped_comma || output_refused(&printer->output))
        return false;
    tree->text = start;
    tree->length = (uint32_t)(printer->output.at - start);
    return true;
}

/* Counts how often a node is within itself, which c++filt takes for a cycle at the third time. */
static void print_entered(struct printer *printer, node *tree)
{
    uint8_t flags = tree->flags;
    if (flags & FLAG_REENTERED)
        output_refuse(&printer->output);
    if (!output_enter(&printer->output))
        return;
    tree->flags |= flags & FLAG_ENTERED ? FLAG_REENTERED : FLAG_ENTERED;
    print_by_kind(printer, tree);
    tree->flags = flags;
    output_leave(&printer->output);
}

/* A node whose text depends on where it stands. That text is repeated only in a like place. */
void itanium_print_in_context(struct printer *printer, node *tree)
{
    bool repeatable = !printer->lambda && tree->kind != NODE_TEMPLATE_PARAMETER &&
                      !(printer->declarator && tree->flags & (FLAG_OPEN | FLAG_QUALIFIER));
    uint16_t pack_index = printer->pack_index;
    if (repeatable && tree->text && tree->scope == printer->scope &&
        tree->pack_index == pack_index) {
        output_padded(&printer->output, (struct slice){tree->text, tree->length});
        return;
    }

    const char *start = printer->output.at;
    uint32_t borrowed_scopes = printer->borrowed_scopes;
    print_entered(printer, tree);
    if (repeatable && printer->borrowed_scopes == borrowed_scopes &&
        printer->pack_index == pack_index && keep_text(printer, tree, start)) {
        tree->scope = printer->scope;
        tree->pack_index = pack_index;
    }
}

/* A node whose text is the same everywhere, when it is first met. Most are names. */
void itanium_spell(struct printer *printer, node *tree)
{
    if (!output_enter(&printer->output))
        return;
    const char *start = printer->output.at;
    if (tree->kind == NODE_NESTED) /* the two commonest kinds are quicker without the switch */
        print_nested(printer, tree);
    else if (tree->kind == NODE_TEMPLATE)
        print_template(printer, tree);
    else
        print_by_kind(printer, tree);
    if (keep_text(printer, tree, start))
        tree->flags |= FLAG_SPELLED;
    output_leave(&printer->output);
}
