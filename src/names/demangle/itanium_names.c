/* Parses C++ names, and the substitutions that stand for earlier names and types. */
#include "names/demangle/itanium_parser.h"

/* _GLOBAL_ <one of ._$> N ... */
static inline bool names_anonymous_namespace(struct slice name)
{
    return memcmp(name.bytes, "_GLOBAL_", 8) == 0 && name.length >= 10 &&
           is_one_of(name.bytes[8], "._$") && name.bytes[9] == 'N';
}

/* A <number> that mostly has one digit or two. Which of them is too irregular to branch on. */
static inline size_t parse_length(struct parser *parser)
{
    const char *at = parser->at;
    if (!is_digit(at[0]) || (int)is_digit(at[1]) & (int)is_digit(at[2]))
        return parse_number(parser);
    size_t first = (size_t)(at[0] - '0'), second = (size_t)(at[1] - '0'), has_two = is_digit(at[1]);
    parser->at += 1 + has_two;
    return first + has_two * (first * 9 + second);
}

/* <source-name> ::= <length> <identifier> */
static inline node *parse_source_name(struct parser *parser)
{
    static const char anonymous[PADDING] = "(anonymous namespace)";

    size_t length = parse_length(parser);
    if (length == 0 || length > (size_t)(parser->end - parser->at))
        return fail(parser);
    struct slice name = {parser->at, length};
    parser->at += length;
    if (names_anonymous_namespace(name))
        name = slice_from(anonymous);
    return parser->last_identifier = make_text(parser, NODE_IDENTIFIER, name);
}

node *itanium_parse_source_name(struct parser *parser)
{
    return parse_source_name(parser);
}

/* <abi-tags> ::= {B <source-name>} */
static node *parse_tags(struct parser *parser, node *name)
{
    node *tagged_identifier = parser->last_identifier;
    while (take(parser, 'B'))
        name = with_pattern(make(parser, NODE_TAGGED, name, itanium_parse_source_name(parser)),
                            "$1[abi:$2]");
    parser->last_identifier = tagged_identifier;
    return name;
}

/* [<discriminator>] ::= [_ <digit> | __ <number> _]    It is not printed. */
static void skip_discriminator(struct parser *parser)
{
    if (!take(parser, '_'))
        return;
    bool is_long = take(parser, '_');
    if (parse_number(parser) >= 10 && is_long)
        expect(parser, '_');
}

/* <ctor-dtor-name> ::= C <1 to 5> | CI <1 to 5> <base class type> | D <0, 1, 2, 4 or 5> */
static node *parse_constructor_or_destructor(struct parser *parser)
{
    static const enum variant variants[] = {VARIANT_DELETING,   VARIANT_COMPLETE, VARIANT_BASE,
                                            VARIANT_ALLOCATING, VARIANT_UNIFIED,  VARIANT_NONE};

    bool constructs = *parser->at++ == 'C';
    bool inherits = constructs && take(parser, 'I');
    char digit = peek(parser);
    if (digit < '0' || digit > '5' || digit == (constructs ? '0' : '3'))
        return fail(parser);
    parser->at++;
    if (inherits)
        itanium_parse_type(parser); /* c++filt names the constructor after the base class */
    if (!parser->last_identifier)
        return fail(parser);
    node *name = make(parser, NODE_STRUCTOR, parser->last_identifier, NULL);
    return with_number(with_pattern(name, constructs ? "$1" : "~$1"), variants[digit - '0']);
}

/* Ul <template-param-decl>* [Q <constraint>] <parameter type>+ [Q <constraint>] E [<number>] _ */
static node *parse_lambda(struct parser *parser)
{
    node *head = itanium_parse_template_head(parser);
    node *lambda = make(parser, NODE_LAMBDA, itanium_parse_parameters(parser), head);
    skip_constraint(parser);
    expect(parser, 'E');
    /* Its template parameters print the same everywhere, as `auto:1`. */
    return with_number(without_flags(lambda, FLAG_DEPENDENT), parse_index(parser) + 1);
}

/* Ut [<number>] _    To c++filt it is a substitution even without its scope. */
static node *parse_unnamed_type(struct parser *parser)
{
    node *number = make_number(parser, parse_index(parser) + 1);
    return remember(parser, make_pattern(parser, "{unnamed type#$1}", number, NULL));
}

/* <module-name> ::= [<module-name>] W [P] <source-name> | <substitution> */
node *itanium_parse_module(struct parser *parser)
{
    node *module = peek(parser) == 'S' ? itanium_parse_substitution(parser) : NULL;
    if (module ? module->kind != NODE_MODULE : peek(parser) != 'W')
        return fail(parser);
    while (take(parser, 'W')) {
        const char *pattern = take(parser, 'P') ? "$1:$2" : module ? "$1.$2" : "$2";
        module = make(parser, NODE_MODULE, module, itanium_parse_source_name(parser));
        remember(parser, with_pattern(module, pattern));
    }
    return module;
}

/* <module-name> <unqualified-name> */
static node *parse_module_member(struct parser *parser)
{
    node *module = itanium_parse_module(parser);
    return make_pattern(parser, "$1@$2", itanium_parse_unqualified_name(parser), module);
}

/* <unqualified-name> ::= <operator-name> | <ctor-dtor-name> | <unnamed-type-name>
 *                      | L <source-name> [<discriminator>] | DC <source-name>+ E */
static node *parse_other_unqualified_name(struct parser *parser)
{
    if (take_code(parser, "DC"))
        return make_pattern(parser, "[$1]", parse_list(parser, itanium_parse_source_name, 'E'),
                            NULL);
    if (peek(parser) == 'C' || peek(parser) == 'D')
        return parse_constructor_or_destructor(parser);
    if (take(parser, 'L')) {
        node *name = itanium_parse_source_name(parser);
        skip_discriminator(parser);
        return name;
    }
    if (take_code(parser, "Ul"))
        return descend(parser, parse_lambda);
    if (take_code(parser, "Ut"))
        return parse_unnamed_type(parser);
    if (peek(parser) == 'W' || peek(parser) == 'S')
        return descend(parser, parse_module_member);
    return itanium_parse_operator_name(parser);
}

/* <unqualified-name> ::= <source-name> [<abi-tags>] | ... [<abi-tags>] */
static inline node *parse_unqualified_name(struct parser *parser)
{
    node *name =
        is_digit(peek(parser)) ? parse_source_name(parser) : parse_other_unqualified_name(parser);
    return peek(parser) == 'B' ? parse_tags(parser, name) : name;
}

node *itanium_parse_unqualified_name(struct parser *parser)
{
    return parse_unqualified_name(parser);
}

#define PADDED(text)           \
    {                          \
        text, sizeof(text) - 1 \
    }

/* St | Sa | Sb | Ss | Si | So | Sd */
static node *parse_abbreviation(struct parser *parser)
{
    static const struct abbreviation {
        char code;
        struct {
            char bytes[3 * PADDING];
            uint8_t length;
        } name, constructor;
    } abbreviations[] = {
        {'t', PADDED("std"), PADDED("")},
        {'a', PADDED("std::allocator"), PADDED("allocator")},
        {'b', PADDED("std::basic_string"), PADDED("basic_string")},
        {'s', PADDED("std::basic_string<char, std::char_traits<char>, std::allocator<char> >"),
         PADDED("basic_string")},
        {'i', PADDED("std::basic_istream<char, std::char_traits<char> >"), PADDED("basic_istream")},
        {'o', PADDED("std::basic_ostream<char, std::char_traits<char> >"), PADDED("basic_ostream")},
        {'d', PADDED("std::basic_iostream<char, std::char_traits<char> >"),
         PADDED("basic_iostream")},
    };
    for (size_t i = 0; i < COUNT_OF(abbreviations); i++) {
        const struct abbreviation *found = &abbreviations[i];
        if (!take(parser, found->code))
            continue;
        struct slice constructor = {found->constructor.bytes, found->constructor.length};
        if (constructor.length > 0)
            parser->last_identifier = make_text(parser, NODE_IDENTIFIER, constructor);
        node *name =
            make_text(parser, NODE_WORD, (struct slice){found->name.bytes, found->name.length});
        return peek(parser) == 'B' ? remember(parser, parse_tags(parser, name)) : name;
    }
    return fail(parser);
}

/* <substitution> ::= S [<base-36 number>] _ | S <lower-case letter> */
node *itanium_parse_substitution(struct parser *parser)
{
    const char *at = ++parser->at;
    if (is_lower(*at))
        return parse_abbreviation(parser);

    size_t index = 0;
    for (; (is_digit(*at) || is_upper(*at)) && index < SYMBOL_LIMIT; at++)
        index = index * 36 + (size_t)(is_digit(*at) ? *at - '0' : *at - 'A' + 10);
    index += at != parser->at;
    if (*at != '_' || index >= parser->substitution_count)
        return fail(parser);
    parser->at = at + 1;
    return parser->substitutions[index];
}

/* A <substitution> at the start of a name, or NULL. That of a module is left for its member. */
static inline node *parse_leading_substitution(struct parser *parser)
{
    const char *start = parser->at;
    if (*start != 'S')
        return NULL;
    node *found = itanium_parse_substitution(parser);
    if (found->kind != NODE_MODULE)
        return found;
    parser->at = start;
    return NULL;
}

/* <template-param> | <decltype> | <unqualified-name> */
static inline node *parse_first_of_prefix(struct parser *parser)
{
    if (peek(parser) == 'T')
        return itanium_parse_template_parameter(parser);
    if (sees_code(parser, "DT") || sees_code(parser, "Dt"))
        return itanium_parse_type(parser);
    return parse_unqualified_name(parser);
}

/* <prefix> ::= <prefix> <unqualified-name> | <prefix> <template-args> | <prefix> M
 *            | <unqualified-name> | <template-param> | <decltype> | <substitution>
 * Reads up to an E. Each step but the last can be substituted later, except in an expression. */
node *itanium_parse_prefix(struct parser *parser, bool substitutable)
{
    node *prefix = parse_leading_substitution(parser);
    bool is_new = !prefix;
    if (is_new)
        prefix = parse_first_of_prefix(parser);

    for (; list_goes_on(parser, 'E'); is_new = true) {
        if (is_new && substitutable)
            remember(parser, prefix);
        take(parser, 'M'); /* a lambda in the initialiser of a member */
        if (peek(parser) == 'I')
            prefix = itanium_parse_template(parser, prefix);
        else
            prefix = make_nested(parser, prefix, parse_unqualified_name(parser));
    }
    return is_new ? prefix : fail(parser);
}

/* <nested-name> ::= N [<CV-qualifiers>] [<ref-qualifier>] <prefix> E */
static node *parse_nested_name(struct parser *parser, unsigned *qualifiers)
{
    if (!is_digit(peek(parser))) {
        *qualifiers = itanium_parse_qualifiers(parser);
        *qualifiers |= parse_reference_qualifier(parser);
    }
    return itanium_parse_prefix(parser, true);
}

/* <local-name> ::= Z <function encoding> E <name> [<discriminator>]
 *                | Z <function encoding> E s [<discriminator>]
 *                | Z <function encoding> E d [<number>] _ <name> */
static node *parse_local_name(struct parser *parser, unsigned *qualifiers)
{
    if (parser->depth == DEPTH_LIMIT)
        return fail(parser);
    parser->depth++;
    node *scope = itanium_parse_enclosing_function(parser);
    expect(parser, 'E');
    if (take(parser, 'd'))
        scope = make_pattern(parser, "$1::{default arg#$2}", scope,
                             make_number(parser, parse_index(parser) + 1));
    node *name = take(parser, 's') ? make_phrase(parser, "string literal")
                                   : itanium_parse_name(parser, qualifiers);
    if (name->kind != NODE_LAMBDA)
        skip_discriminator(parser);
    parser->depth--;
    return make(parser, NODE_LOCAL, scope, name);
}

/* <name> ::= <nested-name> | <local-name> | [St] <unqualified-name> [<template-args>]
 *          | <substitution> [<template-args>]
 * Sets `*qualifiers` if the name has those of a member function. */
node *itanium_parse_name(struct parser *parser, unsigned *qualifiers)
{
    if (take(parser, 'N'))
        return parse_nested_name(parser, qualifiers);
    if (take(parser, 'Z'))
        return parse_local_name(parser, qualifiers);

    bool in_std = sees_code(parser, "St");
    node *substituted = parse_leading_substitution(parser);
    if (substituted && !in_std)
        return parse_optional_arguments(parser, substituted);
    node *name = parse_unqualified_name(parser);
    if (in_std)
        name = make_nested(parser, substituted, name);
    return peek(parser) == 'I' ? itanium_parse_template(parser, remember(parser, name)) : name;
}
