/* Prints template parameters as the arguments that they stand for, and expands packs. */
#include "names/demangle/itanium_printer.h"

void itanium_enter_scope(struct printer *printer, node *arguments)
{
    struct itanium_memory *memory = printer->memory;
    if (ARRAY_PUSH(memory->allocator, memory->scopes,
                   (struct itanium_scope){arguments, printer->scope})) {
        printer->scope = (uint32_t)memory->scopes.count;
    } else {
        printer->out_of_memory = true;
        output_refuse(&printer->output);
    }
}

static const struct itanium_scope *current_scope(const struct printer *printer)
{
    return &printer->memory->scopes.items[printer->scope - 1];
}

/* Gives NULL if the list is too short. */
static node *item_at(struct printer *printer, node *list, size_t index)
{
    size_t passed = 0;
    for (; list && passed < index; passed++)
        list = list->right;
    output_spend(&printer->output, passed / 8); /* passing a cell is far less than a step */
    return list ? list->left : NULL;
}

static size_t length_of(struct printer *printer, const node *list)
{
    size_t length = 0;
    for (; list && output_spend(&printer->output, 1); list = list->right)
        length++;
    return length;
}

/* The argument as it was given, which may be a pack; or NULL. */
static node *whole_argument_of(struct printer *printer, const node *parameter)
{
    if (printer->scope == 0)
        return NULL;
    return item_at(printer, current_scope(printer)->arguments, parameter->number);
}

/* Refuses the output and gives NULL if there is no such argument. */
node *itanium_argument_of(struct printer *printer, const node *parameter)
{
    node *argument = whole_argument_of(printer, parameter);
    if (argument && argument->kind == NODE_PACK && printer->pack_index != WHOLE_PACK)
        argument = item_at(printer, argument->left, printer->pack_index);
    if (!argument)
        output_refuse(&printer->output);
    return argument;
}

/* A lambda's signature shows the parameter itself: by name if it was declared, else as `auto`. */
static void print_lambda_parameter(struct printer *printer, const node *parameter)
{
    node *declaration = item_at(printer, printer->lambda->right, parameter->number);
    if (declaration) {
        print(printer, declaration->right);
    } else {
        print_text(printer, SLICE("auto:"));
        output_number(&printer->output, parameter->number + 1);
    }
}

void itanium_print_parameter(struct printer *printer, node *parameter)
{
    if (printer->lambda) {
        print_lambda_parameter(printer, parameter);
        return;
    }
    node *argument = itanium_argument_of(printer, parameter);
    if (!argument)
        return;

    uint32_t scope = printer->scope;
    printer->scope = current_scope(printer)->outer; /* where the argument was written */
    print(printer, argument);
    printer->scope = scope;
}

/* The first pack that a parameter in `tree` stands for, and no inner expansion uses; or NULL. */
static node *find_pack(struct printer *printer, node *tree)
{
    if (!tree || !(tree->flags & FLAG_DEPENDENT) || tree->kind == NODE_EXPANSION ||
        printer->lambda || !output_enter(&printer->output))
        return NULL;

    node *pack = NULL;
    if (tree->kind == NODE_TEMPLATE_PARAMETER) {
        node *argument = whole_argument_of(printer, tree);
        pack = argument && argument->kind == NODE_PACK ? argument : NULL;
    } else if (tree->kind == NODE_LIST) {
        for (; tree && !pack && output_spend(&printer->output, 1); tree = tree->right)
            pack = find_pack(printer, tree->left);
    } else {
        node *children[] = {tree->left, tree->right, tree->extra};
        for (size_t i = 0; i < COUNT_OF(children) && !pack; i++)
            pack = find_pack(printer, children[i]);
    }
    output_leave(&printer->output);
    return pack;
}

/* Like c++filt, it leaves the pack index at the last argument. */
void itanium_print_expansion(struct printer *printer, node *pattern)
{
    const node *pack = find_pack(printer, pattern);
    if (!pack) {
        itanium_print_operand(printer, pattern);
        print_text(printer, SLICE("..."));
        return;
    }
    size_t length = length_of(printer, pack->left);
    for (size_t i = 0; i < length; i++) {
        if (i > 0)
            print_text(printer, SLICE(", "));
        printer->pack_index = (uint16_t)i;
        print(printer, pattern);
    }
}

void itanium_print_fold(struct printer *printer, node *fold)
{
    uint16_t pack_index = printer->pack_index;
    printer->pack_index = WHOLE_PACK;
    print(printer, fold);
    printer->pack_index = pack_index;
}

size_t itanium_pack_size(struct printer *printer, node *pattern)
{
    const node *pack = find_pack(printer, pattern);
    return pack ? length_of(printer, pack->left) : 0;
}

size_t itanium_argument_count(struct printer *printer, node *arguments)
{
    size_t count = 0;
    for (node *cell = arguments; cell && output_spend(&printer->output, 1); cell = cell->right)
        count +=
            cell->left->kind == NODE_EXPANSION ? itanium_pack_size(printer, cell->left->left) : 1;
    return count;
}
