/* What the parts of the C++ parser share.
 *
 * No rule returns NULL for an error. `fail` moves to the end of the symbol, where every loop stops
 * and every further rule fails, and gives a placeholder; the outcome is checked once.
 *
 * A few rules that every symbol needs are inline in their own file, for speed, and have an
 * `itanium_` wrapper for the other files. */
#ifndef COVTAB_NAMES_DEMANGLE_ITANIUM_PARSER_H
#define COVTAB_NAMES_DEMANGLE_ITANIUM_PARSER_H

#include "names/demangle/itanium_tree.h"
#include "names/demangle/letters.h"

/* More than any valid symbol needs, so that memory is reserved once, before parsing. */
enum { NODES_PER_BYTE = 4 };

struct parser {
    const char *at, *end;
    node *free_node, *placeholder; /* the placeholder follows the last node that may be used */
    node **substitutions;
    size_t substitution_count, substitution_limit;
    node *last_identifier; /* what a constructor here would be called */
    unsigned depth;
    enum variant variant; /* of the encoding that was finished last */
    bool failed;
    bool in_conversion;    /* template arguments after a parameter are the operator's */
    bool scopes_are_types; /* `sr` is read as gcc writes it, not as the ABI has it */
    bool met_ambiguous_scope;
};

/* itanium_encodings.c */
node *itanium_parse_symbol(struct parser *parser);
node *itanium_parse_inner_encoding(struct parser *parser);
node *itanium_parse_enclosing_function(struct parser *parser);

/* itanium_names.c */
node *itanium_parse_name(struct parser *parser, unsigned *qualifiers);
node *itanium_parse_prefix(struct parser *parser, bool substitutable);
node *itanium_parse_unqualified_name(struct parser *parser);
node *itanium_parse_source_name(struct parser *parser);
node *itanium_parse_substitution(struct parser *parser);
node *itanium_parse_module(struct parser *parser);

/* itanium_templates.c */
node *itanium_parse_template(struct parser *parser, node *name);
node *itanium_parse_arguments(struct parser *parser);
node *itanium_parse_argument(struct parser *parser);
node *itanium_parse_template_parameter(struct parser *parser);
node *itanium_parse_template_head(struct parser *parser);

/* itanium_types.c */
node *itanium_parse_type(struct parser *parser);
node *itanium_parse_parameters(struct parser *parser);
unsigned itanium_parse_qualifiers(struct parser *parser);
node *itanium_qualify(struct parser *parser, node *type, unsigned qualifiers);

/* itanium_expressions.c */
node *itanium_parse_expression(struct parser *parser);
node *itanium_parse_literal(struct parser *parser);
node *itanium_parse_operator_name(struct parser *parser);

/* ---- Bytes ---- */

static inline node *fail(struct parser *parser)
{
    parser->failed = true;
    parser->at = parser->end;
    *parser->placeholder = (node){.kind = NODE_WORD};
    return parser->placeholder;
}

static inline char peek(const struct parser *parser)
{
    return *parser->at;
}

static inline bool take(struct parser *parser, char byte)
{
    if (peek(parser) != byte)
        return false;
    parser->at++;
    return true;
}

static inline bool sees_code(const struct parser *parser, const char code[2])
{
    return memcmp(parser->at, code, 2) == 0;
}

static inline bool take_code(struct parser *parser, const char code[2])
{
    if (!sees_code(parser, code))
        return false;
    parser->at += 2;
    return true;
}

static inline void expect(struct parser *parser, char byte)
{
    if (!take(parser, byte))
        fail(parser);
}

static inline bool list_goes_on(struct parser *parser, char terminator)
{
    return !take(parser, terminator) && !parser->failed;
}

/* <number>    Without digits it is 0. */
static inline uint32_t parse_number(struct parser *parser)
{
    const char *at = parser->at;
    uint64_t number = 0;
    for (; is_digit(*at) && number < INT32_MAX; at++)
        number = number * 10 + (uint64_t)(*at - '0');
    parser->at = at;
    if (number < INT32_MAX)
        return (uint32_t)number;
    fail(parser);
    return 0;
}

/* [<number>] _    `_` is 0, and `0_` is 1. */
static inline uint32_t parse_index(struct parser *parser)
{
    if (take(parser, '_'))
        return 0;
    uint32_t number = parse_number(parser);
    expect(parser, '_');
    return number + 1;
}

/* Every cycle in the grammar passes through here, or through a <local-name>. */
static inline node *descend(struct parser *parser, node *(*rule)(struct parser *))
{
    if (parser->depth == DEPTH_LIMIT)
        return fail(parser);
    parser->depth++;
    node *result = rule(parser);
    parser->depth--;
    return result;
}

/* ---- Nodes ---- */

static inline uint8_t inherited_from(const node *child)
{
    return child ? child->flags & INHERITED_FLAGS : 0;
}

static inline node *make(struct parser *parser, enum node_kind kind, node *left, node *right)
{
    node *made = parser->free_node;
    if (made == parser->placeholder)
        return fail(parser);
    parser->free_node++;
    *made = (node){.kind = (uint8_t)kind,
                   .flags = inherited_from(left) | inherited_from(right),
                   .left = left,
                   .right = right};
    return made;
}

static inline node *with_extra(node *made, node *extra)
{
    made->extra = extra;
    made->flags |= inherited_from(extra);
    return made;
}

static inline node *with_flags(node *made, unsigned flags)
{
    made->flags |= (uint8_t)flags;
    return made;
}

static inline node *without_flags(node *made, unsigned flags)
{
    made->flags &= (uint8_t)~flags;
    return made;
}

static inline node *with_number(node *made, uint32_t number)
{
    made->number = number;
    return made;
}

static inline node *with_pattern(node *made, const char *pattern)
{
    made->pattern = pattern;
    return made;
}

/* The text must be padded. */
static inline node *make_text(struct parser *parser, enum node_kind kind, struct slice text)
{
    node *made = make(parser, kind, NULL, NULL);
    made->flags = kind == NODE_IDENTIFIER ? FLAG_SPELLED | FLAG_BARE : FLAG_SPELLED;
    made->text = text.bytes;
    made->length = (uint32_t)text.length;
    return made;
}

static inline node *make_number(struct parser *parser, uint32_t number)
{
    return with_number(make(parser, NODE_NUMBER, NULL, NULL), number);
}

static inline node *make_pattern(struct parser *parser, const char *pattern, node *first,
                                 node *second)
{
    return with_pattern(make(parser, NODE_PATTERN, first, second), pattern);
}

static inline node *make_phrase(struct parser *parser, const char *phrase)
{
    return make_pattern(parser, phrase, NULL, NULL);
}

static inline node *make_nested(struct parser *parser, node *scope, node *name)
{
    return with_flags(make(parser, NODE_NESTED, scope, name), FLAG_BARE);
}

/* Makes a node available to later substitutions. */
static inline node *remember(struct parser *parser, node *candidate)
{
    if (parser->substitution_count == parser->substitution_limit)
        return fail(parser);
    return parser->substitutions[parser->substitution_count++] = candidate;
}

/* Zero is an empty list. Its first cell has the flags of all items. */
struct list {
    node *first, *last;
};

static inline void append(struct parser *parser, struct list *list, node *item)
{
    node *cell = make(parser, NODE_LIST, item, NULL);
    if (list->first)
        list->last->right = cell;
    else
        list->first = cell;
    list->first->flags |= cell->flags;
    list->last = cell;
}

/* <item>* <terminator> */
static inline node *parse_list(struct parser *parser, node *(*item)(struct parser *),
                               char terminator)
{
    struct list list = {0};
    while (list_goes_on(parser, terminator))
        append(parser, &list, item(parser));
    return list.first;
}

/* [<template-args>] after a name */
static inline node *parse_optional_arguments(struct parser *parser, node *name)
{
    return peek(parser) == 'I' ? itanium_parse_template(parser, name) : name;
}

/* [<ref-qualifier>] ::= [R | O] */
static inline unsigned parse_reference_qualifier(struct parser *parser)
{
    return take(parser, 'R') ? QUALIFIER_LVALUE : take(parser, 'O') ? QUALIFIER_RVALUE : 0;
}

/* [Q <constraint>]    It is not printed. Returns whether there was one. */
static inline bool skip_constraint(struct parser *parser)
{
    if (!take(parser, 'Q'))
        return false;
    itanium_parse_expression(parser);
    return true;
}

/* <name>, where it is not that of a function */
static inline node *parse_plain_name(struct parser *parser)
{
    unsigned qualifiers = 0;
    node *name = itanium_parse_name(parser, &qualifiers);
    return qualifiers ? itanium_qualify(parser, name, qualifiers) : name;
}

#endif
