/* Parses C++ types. */
#include "names/demangle/itanium_parser.h"

struct builtin {
    char name[PADDING];
    uint8_t length; /* 0 for a letter that is no type */
};

#define BUILTIN(letter, name) [(letter) - 'a'] = {name, sizeof(name) - 1}

static const struct builtin builtins[26] = {
    BUILTIN('a', "signed char"), BUILTIN('b', "bool"),
    BUILTIN('c', "char"),        BUILTIN('d', "double"),
    BUILTIN('e', "long double"), BUILTIN('f', "float"),
    BUILTIN('g', "__float128"),  BUILTIN('h', "unsigned char"),
    BUILTIN('i', "int"),         BUILTIN('j', "unsigned int"),
    BUILTIN('l', "long"),        BUILTIN('m', "unsigned long"),
    BUILTIN('n', "__int128"),    BUILTIN('o', "unsigned __int128"),
    BUILTIN('s', "short"),       BUILTIN('t', "unsigned short"),
    BUILTIN('v', "void"),        BUILTIN('w', "wchar_t"),
    BUILTIN('x', "long long"),   BUILTIN('y', "unsigned long long"),
    BUILTIN('z', "..."),
};

static const struct builtin builtins_after_d[26] = {
    BUILTIN('a', "auto"),       BUILTIN('c', "decltype(auto)"),    BUILTIN('d', "decimal64"),
    BUILTIN('e', "decimal128"), BUILTIN('f', "decimal32"),         BUILTIN('h', "half"),
    BUILTIN('i', "char32_t"),   BUILTIN('n', "decltype(nullptr)"), BUILTIN('s', "char16_t"),
    BUILTIN('u', "char8_t"),
};

static inline bool is_builtin(const struct builtin *table, char letter)
{
    return is_lower(letter) && table[letter - 'a'].length > 0;
}

/* <builtin-type> ::= [D] <lower-case letter> */
static inline node *parse_builtin(struct parser *parser, const struct builtin *table)
{
    const struct builtin *builtin = &table[*parser->at++ - 'a'];
    return make_text(parser, NODE_WORD, (struct slice){builtin->name, builtin->length});
}

/* DF <bits> _ | DF <bits> x | DF16b */
static node *parse_sized_float(struct parser *parser)
{
    uint32_t bits = parse_number(parser);
    if (bits == 16 && take(parser, 'b'))
        return make_phrase(parser, "std::bfloat16_t");
    bool is_extended = take(parser, 'x');
    if (!is_extended)
        expect(parser, '_');
    return make_pattern(parser, is_extended ? "_Float$1x" : "_Float$1", make_number(parser, bits),
                        NULL);
}

/* <CV-qualifiers> ::= [r] [V] [K] */
unsigned itanium_parse_qualifiers(struct parser *parser)
{
    unsigned qualifiers = take(parser, 'r') ? QUALIFIER_RESTRICT : 0;
    qualifiers |= take(parser, 'V') ? QUALIFIER_VOLATILE : 0;
    return qualifiers | (take(parser, 'K') ? QUALIFIER_CONST : 0);
}

node *itanium_qualify(struct parser *parser, node *type, unsigned qualifiers)
{
    if (qualifiers & QUALIFIER_CONST)
        type = with_flags(make(parser, NODE_CONST, type, NULL), FLAG_QUALIFIER);
    if (qualifiers & QUALIFIER_VOLATILE)
        type = with_flags(make(parser, NODE_VOLATILE, type, NULL), FLAG_QUALIFIER);
    if (qualifiers & QUALIFIER_RESTRICT)
        type = with_flags(make(parser, NODE_RESTRICT, type, NULL), FLAG_QUALIFIER);
    if (qualifiers & (QUALIFIER_LVALUE | QUALIFIER_RVALUE))
        type = make_pattern(parser, qualifiers & QUALIFIER_LVALUE ? "$1 &" : "$1 &&", type, NULL);
    return type;
}

static inline bool ends_parameters(const char *at)
{
    if (*at == 'R' || *at == 'O') /* before an E, it qualifies the function */
        return at[1] == 'E';
    return *at == '\0' || *at == 'E' || *at == '.' || *at == 'Q' || !is_ascii(*at);
}

/* <parameter type>+    A lone `void` is the empty list. */
node *itanium_parse_parameters(struct parser *parser)
{
    if (peek(parser) == 'v' && ends_parameters(parser->at + 1)) {
        parser->at++;
        return NULL;
    }
    struct list parameters = {0};
    do
        append(parser, &parameters, itanium_parse_type(parser));
    while (!ends_parameters(parser->at));
    return parameters.first;
}

/* [<exception-spec>] [Dx]    <exception-spec> ::= Do | DO <expression> E | Dw <type>+ E */
static node *parse_exceptions(struct parser *parser)
{
    node *exceptions = NULL;
    if (take_code(parser, "Do")) {
        exceptions = make_phrase(parser, " noexcept");
    } else if (take_code(parser, "DO")) {
        exceptions = make_pattern(parser, " noexcept($1)", itanium_parse_expression(parser), NULL);
        expect(parser, 'E');
    } else if (take_code(parser, "Dw")) {
        exceptions = make_pattern(parser, " throw($1)", itanium_parse_parameters(parser), NULL);
        expect(parser, 'E');
    }
    if (take_code(parser, "Dx"))
        exceptions = make_pattern(parser, " transaction_safe$1", exceptions, NULL);
    return exceptions;
}

static bool sees_function_type(const struct parser *parser)
{
    return peek(parser) == 'F' || (peek(parser) == 'D' && is_one_of(parser->at[1], "oOwx"));
}

/* <function-type> ::= [<CV-qualifiers>] [<exception-spec>] [Dx]
 *                     F [Y] <result type> <parameter type>+ [<ref-qualifier>] E */
static node *parse_function_type(struct parser *parser, unsigned qualifiers)
{
    node *exceptions = parse_exceptions(parser);
    expect(parser, 'F');
    take(parser, 'Y');
    node *result = itanium_parse_type(parser);
    node *function = make(parser, NODE_FUNCTION, result, itanium_parse_parameters(parser));
    qualifiers |= parse_reference_qualifier(parser);
    expect(parser, 'E');
    return with_number(with_flags(with_extra(function, exceptions), FLAG_OPEN), qualifiers);
}

/* <CV-qualifiers> <type> */
static node *parse_qualified_type(struct parser *parser)
{
    unsigned qualifiers = itanium_parse_qualifiers(parser);
    if (sees_function_type(parser))
        return parse_function_type(parser, qualifiers);
    return itanium_qualify(parser, itanium_parse_type(parser), qualifiers);
}

/* <array-type> ::= A [<number> | <expression>] _ <element type> */
static node *parse_array_type(struct parser *parser)
{
    const char *start = parser->at;
    while (is_digit(peek(parser)))
        parser->at++;
    node *size = NULL;
    if (parser->at != start)
        size = make_text(parser, NODE_WORD, slice_between(start, parser->at));
    else if (peek(parser) != '_')
        size = itanium_parse_expression(parser);
    expect(parser, '_');
    return with_flags(make(parser, NODE_ARRAY, itanium_parse_type(parser), size), FLAG_OPEN);
}

/* The <type> that `word` comes after. */
static node *parse_extended_type(struct parser *parser, node *word)
{
    return make(parser, NODE_EXTENDED, itanium_parse_type(parser), word);
}

/* Dv <number> _ <type> | Dv _ <expression> _ <type> */
static node *parse_vector_type(struct parser *parser)
{
    node *size = take(parser, '_') ? itanium_parse_expression(parser)
                                   : make_number(parser, parse_number(parser));
    expect(parser, '_');
    return parse_extended_type(parser, make_pattern(parser, "__vector($1)", size, NULL));
}

/* <pointer-to-member-type> ::= M <class type> <member type> */
static node *parse_member_pointer(struct parser *parser)
{
    node *class = itanium_parse_type(parser);
    return make(parser, NODE_MEMBER_POINTER, itanium_parse_type(parser), class);
}

/* Dp <type> | Dt <expression> E | DT <expression> E | Dv ... | DF ... | D <lower-case letter> */
static node *parse_type_after_d(struct parser *parser)
{
    if (is_builtin(builtins_after_d, peek(parser))) {
        bool is_placeholder = peek(parser) == 'a' || peek(parser) == 'c';
        return with_flags(parse_builtin(parser, builtins_after_d), is_placeholder ? FLAG_BARE : 0);
    }
    if (take(parser, 'F'))
        return parse_sized_float(parser);
    if (take(parser, 'p'))
        return remember(parser, make(parser, NODE_EXPANSION, itanium_parse_type(parser), NULL));
    if (take(parser, 'v'))
        return remember(parser, parse_vector_type(parser));
    if (!take(parser, 't'))
        expect(parser, 'T');
    node *type = make_pattern(parser, "decltype ($1)", itanium_parse_expression(parser), NULL);
    expect(parser, 'E');
    return remember(parser, type);
}

/* <template-param> [<template-args>] */
static node *parse_parameter_type(struct parser *parser)
{
    node *parameter = itanium_parse_template_parameter(parser);
    if (peek(parser) != 'I' || parser->in_conversion)
        return parameter;
    return itanium_parse_template(parser, remember(parser, parameter));
}

/* <substitution> [<template-args>] | St <unqualified-name> [<template-args>] */
static node *parse_substituted_type(struct parser *parser)
{
    const char *start = parser->at;
    if (start[1] != 't') {
        node *type = itanium_parse_substitution(parser);
        if (type->kind != NODE_MODULE)
            return peek(parser) == 'I' ? remember(parser, itanium_parse_template(parser, type))
                                       : type;
        parser->at = start;
    }
    return remember(parser, parse_plain_name(parser));
}

/* The types that are a letter and then another type: P, R, O, C, G, A ..., M ..., U ... */
static node *parse_derived_type(struct parser *parser)
{
    switch (*parser->at++) {
    case 'P':
        return make(parser, NODE_POINTER, itanium_parse_type(parser), NULL);
    case 'R':
        return make(parser, NODE_REFERENCE, itanium_parse_type(parser), NULL);
    case 'O':
        return make(parser, NODE_RVALUE_REFERENCE, itanium_parse_type(parser), NULL);
    case 'C':
        return parse_extended_type(parser, make_phrase(parser, "_Complex"));
    case 'G':
        return parse_extended_type(parser, make_phrase(parser, "_Imaginary"));
    case 'A':
        return parse_array_type(parser);
    case 'M':
        return parse_member_pointer(parser);
    default: /* U <source-name> [<template-args>] <type> */
        return parse_extended_type(
            parser, parse_optional_arguments(parser, itanium_parse_source_name(parser)));
    }
}

/* Every <type> but the built-in ones and the substitutions can be substituted later. */
static inline node *parse_compound_type(struct parser *parser)
{
    switch (peek(parser)) {
    case 'S':
        return parse_substituted_type(parser);
    case 'P':
    case 'R':
    case 'O':
    case 'C':
    case 'G':
    case 'A':
    case 'M':
    case 'U':
        return remember(parser, parse_derived_type(parser));
    case 'D':
        if (sees_function_type(parser))
            return remember(parser, parse_function_type(parser, 0));
        parser->at++;
        return parse_type_after_d(parser);
    case 'r':
    case 'V':
    case 'K':
    case 'F':
        return remember(parser, parse_qualified_type(parser));
    case 'T':
        return remember(parser, parse_parameter_type(parser));
    case 'u': /* a vendor's type */
        parser->at++;
        return remember(parser,
                        make_pattern(parser, "$1", itanium_parse_source_name(parser), NULL));
    default:
        return remember(parser, parse_plain_name(parser));
    }
}

/* <type> ::= <builtin-type> | <name> | <qualified-type> | <function-type> | <array-type>
 *          | <pointer-to-member-type> | <template-param> | <decltype> | <substitution> | ... */
node *itanium_parse_type(struct parser *parser)
{
    char letter = peek(parser);
    if (is_builtin(builtins, letter))
        return with_number(parse_builtin(parser, builtins), (uint32_t)letter);
    return descend(parser, parse_compound_type);
}
