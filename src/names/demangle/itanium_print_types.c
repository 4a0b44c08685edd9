/* Prints types that are made of other types, and functions.
 *
 * C++ writes them inside out: in `int (*name)[3]` the pointer stands in the middle of the array.
 * So a pointer waits, as a declarator, while its target is printed. A function or an array type
 * takes in all that waits, at the right place; what nothing took in follows the target. */
#include "names/demangle/itanium_printer.h"

struct declarator {
    node *type;
    struct declarator *outer;
    uint32_t scope;
    bool taken; /* if so, all the outer ones are too */
};

static bool is_waiting(const struct declarator *declarator)
{
    return declarator && !declarator->taken;
}

/* Prints `inner` while `type` waits. Gives whether `type` is still to be printed. */
static inline bool print_before(struct printer *printer, node *inner, node *type)
{
    struct declarator declarator = {type, printer->declarator, printer->scope, false};
    printer->declarator = &declarator;
    print(printer, inner);
    printer->declarator = declarator.outer;
    return !declarator.taken;
}

/* What a pointer, a qualifier or the like adds to its type. */
static inline void print_modifier(struct printer *printer, const node *type)
{
    switch (type->kind) {
    case NODE_POINTER:
        print_text(printer, SLICE("*"));
        break;
    case NODE_REFERENCE:
        print_text(printer, SLICE("&"));
        break;
    case NODE_RVALUE_REFERENCE:
        print_text(printer, SLICE("&&"));
        break;
    case NODE_CONST:
        print_text(printer, SLICE(" const"));
        break;
    case NODE_VOLATILE:
        print_text(printer, SLICE(" volatile"));
        break;
    case NODE_RESTRICT:
        print_text(printer, SLICE(" restrict"));
        break;
    case NODE_MEMBER_POINTER:
        if (last_byte(printer) != '(')
            print_text(printer, SLICE(" "));
        print(printer, type->right);
        print_text(printer, SLICE("::*"));
        break;
    default:
        print_text(printer, SLICE(" "));
        print(printer, type->right);
    }
}

/* `(int, char) noexcept const &` */
static void print_signature(struct printer *printer, const node *function)
{
    static const char *const qualifiers[] = {" const", " volatile", " restrict", " &", " &&"};

    print_text(printer, SLICE("("));
    itanium_print_list(printer, function->right);
    print_text(printer, SLICE(")"));
    if (function->extra)
        print(printer, function->extra);
    for (unsigned bit = 0; function->number >> bit; bit++)
        if (function->number >> bit & 1)
            print_text(printer, slice_from(qualifiers[bit]));
}

/* `name<char>(int)`. The name is outside the scope of its own template arguments. */
static void print_name_and_signature(struct printer *printer, const node *encoding,
                                     uint32_t outer_scope)
{
    uint32_t scope = printer->scope;
    printer->scope = outer_scope;
    print(printer, encoding->left);
    printer->scope = scope;
    print_signature(printer, encoding->right);
}

static uint32_t scope_around(const struct printer *printer, const node *encoding)
{
    if (printer->scope == 0 || without_functions(encoding->left)->kind != NODE_TEMPLATE)
        return printer->scope;
    return printer->memory->scopes.items[printer->scope - 1].outer;
}

static void finish_function(struct printer *printer, const node *function,
                            struct declarator *outer);
static void finish_array(struct printer *printer, const node *array, struct declarator *outer);

/* Prints all that waits, from the inside outward. */
static void take_in(struct printer *printer, struct declarator *declarator)
{
    struct declarator *waiting = printer->declarator;
    uint32_t scope = printer->scope;
    printer->declarator = NULL;
    for (; is_waiting(declarator); declarator = declarator->outer) {
        const node *type = declarator->type;
        declarator->taken = true;
        printer->scope = declarator->scope;
        if (type->kind == NODE_FUNCTION)
            finish_function(printer, type, declarator->outer);
        else if (type->kind == NODE_ARRAY)
            finish_array(printer, type, declarator->outer);
        else if (type->kind == NODE_ENCODING)
            print_name_and_signature(printer, type, scope_around(printer, type));
        else
            print_modifier(printer, type);
    }
    printer->scope = scope;
    printer->declarator = waiting;
}

static bool is_modifier(const node *type)
{
    return type->kind >= NODE_POINTER;
}

/* What follows a function's result: `(*)(int)` */
static void finish_function(struct printer *printer, const node *function, struct declarator *outer)
{
    bool needs_parentheses = is_waiting(outer) && is_modifier(outer->type);
    if (needs_parentheses) {
        char last = last_byte(printer);
        bool is_tight = outer->type->kind <= NODE_RVALUE_REFERENCE && (last == '(' || last == '*');
        print_text(printer, is_tight || last == ' ' ? SLICE("(") : SLICE(" ("));
    }
    take_in(printer, outer);
    if (needs_parentheses)
        print_text(printer, SLICE(")"));

    struct declarator *waiting = printer->declarator;
    printer->declarator = NULL;
    print_signature(printer, function);
    printer->declarator = waiting;
}

/* What follows an array's element: ` (*) [3]` */
static void finish_array(struct printer *printer, const node *array, struct declarator *outer)
{
    bool is_element = is_waiting(outer) && outer->type->kind == NODE_ARRAY;
    bool needs_parentheses = is_waiting(outer) && !is_element;
    if (needs_parentheses)
        print_text(printer, SLICE(" ("));
    take_in(printer, outer);
    if (needs_parentheses)
        print_text(printer, SLICE(")"));
    print_text(printer, is_element ? SLICE("[") : SLICE(" ["));
    if (array->right)
        print(printer, array->right);
    print_text(printer, SLICE("]"));
}

static inline void print_modified(struct printer *printer, node *inner, node *type)
{
    if (print_before(printer, inner, type))
        print_modifier(printer, type);
}

void itanium_print_modified(struct printer *printer, node *type)
{
    print_modified(printer, type->left, type);
}

static bool is_waiting_qualifier(const struct declarator *declarator)
{
    return is_waiting(declarator) && declarator->type->flags & FLAG_QUALIFIER;
}

/* `const T` has one `const`, even if the argument for `T` brings another. */
void itanium_print_qualified(struct printer *printer, node *type)
{
    for (struct declarator *outer = printer->declarator; is_waiting_qualifier(outer);
         outer = outer->outer) {
        if (outer->type->kind == type->kind) {
            print(printer, type->left);
            return;
        }
    }
    print_modified(printer, type->left, type);
}

/* c++filt resolves a parameter under a reference in the scope where it first did so, even when a
 * substitution has carried it into another function, except within that very argument. */
static void borrow_first_scope(struct printer *printer, const node *reference, node *parameter)
{
    if (parameter->scope == 0)
        parameter->scope = printer->scope;
    if (parameter->scope == printer->scope)
        return;
    printer->borrowed_scopes++;
    if (!(reference->flags & FLAG_REENTERED) && !(parameter->flags & FLAG_ENTERED))
        printer->scope = parameter->scope;
}

/* A reference to a reference is one reference, and `&&` only if both are. */
void itanium_print_reference(struct printer *printer, node *reference)
{
    uint32_t scope = printer->scope;
    node *target = reference->left;
    if (target->kind == NODE_TEMPLATE_PARAMETER && !printer->lambda) {
        borrow_first_scope(printer, reference, target);
        target = itanium_argument_of(printer, target);
    }
    if (target && (target->kind == NODE_REFERENCE || target->kind == NODE_RVALUE_REFERENCE))
        print_modified(printer, target->left, target->kind == NODE_REFERENCE ? target : reference);
    else
        print_modified(printer, reference->left, reference);
    printer->scope = scope;
}

/* Prints an element under the qualifiers that waited for its array, from `qualifier` outward. */
static void print_element(struct printer *printer, node *element, struct declarator *qualifier)
{
    if (!is_waiting_qualifier(qualifier)) {
        print(printer, element);
        return;
    }
    struct declarator moved = {qualifier->type, printer->declarator, qualifier->scope, false};
    qualifier->taken = true;
    printer->declarator = &moved;
    print_element(printer, element, qualifier->outer);
    printer->declarator = moved.outer;
    if (!moved.taken)
        print_modifier(printer, moved.type);
}

void itanium_print_array(struct printer *printer, node *array)
{
    struct declarator *waiting = printer->declarator;
    struct declarator declarator = {array, waiting, printer->scope, false};
    while (is_waiting_qualifier(declarator.outer))
        declarator.outer = declarator.outer->outer;

    printer->declarator = &declarator;
    print_element(printer, array->left, waiting);
    printer->declarator = waiting;
    if (!declarator.taken)
        finish_array(printer, array, declarator.outer);
}

void itanium_print_function(struct printer *printer, node *function)
{
    if (print_before(printer, function->left, function)) {
        print_text(printer, SLICE(" "));
        finish_function(printer, function, printer->declarator);
    }
}

void itanium_print_encoding(struct printer *printer, node *encoding)
{
    struct declarator *waiting = printer->declarator;
    uint32_t scope = printer->scope;
    const node *name = without_functions(encoding->left);
    node *result = encoding->right->left;

    printer->declarator = NULL;
    if (name->kind == NODE_TEMPLATE)
        itanium_enter_scope(printer, name->right);
    if (!result || print_before(printer, result, encoding)) {
        if (result)
            print_text(printer, SLICE(" "));
        print_name_and_signature(printer, encoding, scope);
    }
    printer->scope = scope;
    printer->declarator = waiting;
}
