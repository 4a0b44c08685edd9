/* Parses whole C++ symbols: functions, variables, and what compilers generate for them. */
#include "names/demangle/itanium_parser.h"

/* <call-offset> ::= h <number> _ | v <number> _ <number> _    It is not printed. */
static void skip_call_offset(struct parser *parser)
{
    bool is_virtual = take(parser, 'v');
    if (!is_virtual)
        expect(parser, 'h');
    for (int numbers = is_virtual ? 2 : 1; numbers > 0; numbers--) {
        take(parser, 'n');
        parse_number(parser);
        expect(parser, '_');
    }
}

/* T <call-offset> <encoding> | Tc <call-offset> <call-offset> <encoding> */
static node *parse_thunk(struct parser *parser)
{
    const char *pattern = peek(parser) == 'v' ? "virtual thunk to $1" : "non-virtual thunk to $1";
    if (take(parser, 'c')) {
        pattern = "covariant return thunk to $1";
        skip_call_offset(parser);
    }
    skip_call_offset(parser);
    return make_pattern(parser, pattern, itanium_parse_inner_encoding(parser), NULL);
}

/* TC <derived type> <number> _ <base type> */
static node *parse_construction_table(struct parser *parser)
{
    node *derived = itanium_parse_type(parser);
    parse_index(parser);
    return make_pattern(parser, "construction vtable for $2-in-$1", derived,
                        itanium_parse_type(parser));
}

/* GR <name> [<number>]    c++filt does not know the `_` that the ABI has since put at the end. */
static node *parse_reference_temporary(struct parser *parser)
{
    node *name = parse_plain_name(parser);
    return make_pattern(parser, "reference temporary #$2 for $1", name,
                        make_number(parser, parse_number(parser)));
}

/* <special-name> ::= T ... | G ... */
static node *parse_special_name(struct parser *parser)
{
    static const struct {
        const char *code;
        node *(*subject)(struct parser *);
        const char *pattern;
    } specials[] = {
        {"TV", itanium_parse_type, "vtable for $1"},
        {"TI", itanium_parse_type, "typeinfo for $1"},
        {"TS", itanium_parse_type, "typeinfo name for $1"},
        {"TT", itanium_parse_type, "VTT for $1"},
        {"TF", itanium_parse_type, "typeinfo fn for $1"},
        {"TC", parse_construction_table, "$1"},
        {"TH", parse_plain_name, "TLS init function for $1"},
        {"TW", parse_plain_name, "TLS wrapper function for $1"},
        {"TA", itanium_parse_argument, "template parameter object for $1"},
        {"GV", parse_plain_name, "guard variable for $1"},
        {"GR", parse_reference_temporary, "$1"},
        {"GI", itanium_parse_module, "initializer for module $1"},
        {"GA", itanium_parse_inner_encoding, "hidden alias for $1"},
        {"GTt", itanium_parse_inner_encoding, "transaction clone for $1"},
        {"GTn", itanium_parse_inner_encoding, "non-transaction clone for $1"},
    };
    for (size_t i = 0; i < COUNT_OF(specials); i++) {
        const char *code = specials[i].code;
        if (!sees_code(parser, code) || (code[2] && code[2] != parser->at[2]))
            continue;
        parser->at += strlen(code);
        node *subject = specials[i].subject(parser);
        if (specials[i].subject != itanium_parse_inner_encoding)
            parser->variant = VARIANT_NONE; /* a constructor may have enclosed the subject */
        return make_pattern(parser, specials[i].pattern, subject, NULL);
    }
    expect(parser, 'T');
    return parse_thunk(parser);
}

static bool ends_encoding(char byte)
{
    return byte == '\0' || byte == 'E' || !is_ascii(byte);
}

/* Where an encoding stands decides whether c++filt shows its result type. */
enum place {
    PLACE_OUTERMOST, /* always */
    PLACE_INNER,     /* in a special name or an expression: unless the function is local */
    PLACE_ENCLOSING  /* before a local name: never */
};

/* <encoding> ::= <name> [<result type>] <parameter type>+ [Q <constraint>] | <name>
 *              | <special-name> */
static node *parse_encoding(struct parser *parser, enum place place)
{
    if (peek(parser) == 'T' || peek(parser) == 'G')
        return descend(parser, parse_special_name);

    unsigned qualifiers = 0;
    node *name = itanium_parse_name(parser, &qualifiers);
    if (ends_encoding(peek(parser))) {
        parser->variant = VARIANT_NONE;
        return itanium_qualify(parser, name, qualifiers);
    }

    node *own = own_name(name);
    bool has_variant = own->kind == NODE_STRUCTOR;
    bool has_result = without_functions(name)->kind == NODE_TEMPLATE && !has_variant &&
                      own->kind != NODE_CONVERSION;
    node *result = has_result ? itanium_parse_type(parser) : NULL;
    if (place == PLACE_ENCLOSING || (place == PLACE_INNER && name->kind == NODE_LOCAL))
        result = NULL;
    node *type = make(parser, NODE_FUNCTION, result, itanium_parse_parameters(parser));
    skip_constraint(parser);
    parser->variant = has_variant ? (enum variant)own->number : VARIANT_NONE;
    return without_flags(make(parser, NODE_ENCODING, name, with_number(type, qualifiers)),
                         FLAG_OPEN);
}

node *itanium_parse_inner_encoding(struct parser *parser)
{
    return parse_encoding(parser, PLACE_INNER);
}

node *itanium_parse_enclosing_function(struct parser *parser)
{
    return parse_encoding(parser, PLACE_ENCLOSING);
}

static bool is_clone_byte(char byte)
{
    return is_lower(byte) || is_digit(byte) || byte == '_';
}

/* <clone-suffix> ::= . <lower-case word> {. <number>} */
static node *parse_clone_suffix(struct parser *parser)
{
    const char *start = parser->at++;
    while (is_clone_byte(peek(parser)))
        parser->at++;
    while (peek(parser) == '.' && is_digit(parser->at[1])) {
        do
            parser->at++;
        while (is_digit(peek(parser)));
    }
    return make_text(parser, NODE_WORD, slice_between(start, parser->at));
}

/* _GLOBAL_ <one of ._$> <I or D> _ <key>    Older compilers' initialisers of a file. */
static node *parse_file_initialiser(struct parser *parser)
{
    const char *at = parser->at;
    if (memcmp(at, "_GLOBAL_", 8) != 0 || !is_one_of(at[8], "._$") || !is_one_of(at[9], "ID") ||
        at[10] != '_' || at[11] == '\0')
        return fail(parser);
    parser->at += 11;
    node *key = take_code(parser, "_Z")
                    ? itanium_parse_inner_encoding(parser)
                    : make_text(parser, NODE_WORD, slice_between(parser->at, parser->end));
    parser->at = parser->end;
    parser->variant = VARIANT_NONE;
    return make_pattern(
        parser, at[9] == 'I' ? "global constructors keyed to $1" : "global destructors keyed to $1",
        key, NULL);
}

/* <mangled-name> ::= _Z <encoding> <clone-suffix>* */
node *itanium_parse_symbol(struct parser *parser)
{
    if (!take_code(parser, "_Z"))
        return parse_file_initialiser(parser);
    node *symbol = parse_encoding(parser, PLACE_OUTERMOST);
    while (peek(parser) == '.' && is_clone_byte(parser->at[1]))
        symbol = make_pattern(parser, "$1 [clone $2]", symbol, parse_clone_suffix(parser));
    return parser->at == parser->end || starts_wide_character(peek(parser)) ? symbol : fail(parser);
}
