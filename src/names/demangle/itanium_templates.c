/* Parses template arguments, and the parameters that refer to them. */
#include "names/demangle/itanium_parser.h"

/* <template-param> ::= T [<number>] _ | TL <level> _ [<number>] _
 * Levels occur in constraints, which are not printed. */
node *itanium_parse_template_parameter(struct parser *parser)
{
    expect(parser, 'T');
    if (take(parser, 'L'))
        parse_index(parser);
    node *parameter = make(parser, NODE_TEMPLATE_PARAMETER, NULL, NULL);
    return with_number(with_flags(parameter, FLAG_DEPENDENT | FLAG_OPEN), parse_index(parser));
}

static bool sees_declaration(const struct parser *parser)
{
    return peek(parser) == 'T' && is_lower(parser->at[1]);
}

static node *parse_declaration(struct parser *parser);

static node *parse_inner_declaration(struct parser *parser)
{
    return descend(parser, parse_declaration);
}

/* <template-param-decl> ::= Ty | Tk <concept name> | Tn <type> | Tt <template-param-decl>* E
 *                         | Tp <template-param-decl> */
static node *parse_declaration(struct parser *parser)
{
    if (take_code(parser, "Ty"))
        return make_phrase(parser, "typename");
    if (take_code(parser, "Tk"))
        return parse_plain_name(parser);
    if (take_code(parser, "Tn"))
        return itanium_parse_type(parser);
    if (take_code(parser, "Tt"))
        return make_pattern(parser, "template<$1> class",
                            parse_list(parser, parse_inner_declaration, 'E'), NULL);
    if (take_code(parser, "Tp"))
        return make_pattern(parser, "$1...", parse_inner_declaration(parser), NULL);
    return fail(parser);
}

/* <template-param-decl>* [Q <constraint>] of a lambda
 * The right child of each item is the name that c++filt makes up for it: $T0, $N1, $TT2. */
node *itanium_parse_template_head(struct parser *parser)
{
    struct list head = {0};
    for (uint32_t index = 0; sees_declaration(parser); index++) {
        char sort = parser->at[sees_code(parser, "Tp") ? 3 : 1];
        const char *pattern = sort == 'n' ? "$N$1" : sort == 't' ? "$TT$1" : "$T$1";
        node *name = make_pattern(parser, pattern, make_number(parser, index), NULL);
        append(parser, &head, make_pattern(parser, "$1 $2", parse_declaration(parser), name));
    }
    skip_constraint(parser);
    return head.first;
}

/* J <template-arg>* E    Older compilers wrote I for J. */
static node *parse_pack(struct parser *parser)
{
    parser->at++;
    return make(parser, NODE_PACK, itanium_parse_arguments(parser), NULL);
}

/* <template-arg> ::= <type> | X <expression> E | <expr-primary> | J <template-arg>* E
 *                  | <template-param-decl> <template-arg> */
static inline node *parse_argument(struct parser *parser)
{
    while (sees_declaration(parser))
        parse_inner_declaration(parser);
    if (peek(parser) == 'L')
        return descend(parser, itanium_parse_literal);
    if (peek(parser) == 'J' || peek(parser) == 'I')
        return descend(parser, parse_pack);
    if (!take(parser, 'X'))
        return itanium_parse_type(parser);
    node *expression = itanium_parse_expression(parser);
    expect(parser, 'E');
    return expression;
}

node *itanium_parse_argument(struct parser *parser)
{
    return parse_argument(parser);
}

/* <template-arg>* [Q <constraint>] E */
node *itanium_parse_arguments(struct parser *parser)
{
    node *template_identifier = parser->last_identifier;
    struct list arguments = {0};
    while (list_goes_on(parser, 'E')) {
        if (!skip_constraint(parser))
            append(parser, &arguments, parse_argument(parser));
    }
    parser->last_identifier = template_identifier;
    return arguments.first;
}

/* <template-args> ::= I <template-arg>* E    after `name` */
node *itanium_parse_template(struct parser *parser, node *name)
{
    expect(parser, 'I');
    node *last = name->kind == NODE_NESTED ? name->right : name;
    node *arguments = itanium_parse_arguments(parser);
    if (last->kind == NODE_CONVERSION && !last->right)
        last->right = arguments;
    return without_flags(make(parser, NODE_TEMPLATE, name, arguments), FLAG_OPEN);
}
