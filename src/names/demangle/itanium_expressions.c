/* Parses C++ operators, and the expressions that occur in template arguments and `decltype`. */
#include "base/search.h"
#include "names/demangle/itanium_parser.h"

struct operation {
    char code[3];
    const char *operands; /* a letter for each, as `parse_operand` reads them */
    const char *pattern;
    const char *symbol; /* what follows `operator`; NULL if it cannot be overloaded */
};

#define PREFIX(code, symbol)           \
    {                                  \
        code, "e", symbol "@1", symbol \
    }
#define INFIX(code, symbol)                  \
    {                                        \
        code, "ee", "@1" symbol "@2", symbol \
    }

/* Sorted by code. */
static const struct operation operations[] = {
    INFIX("aN", "&="),
    INFIX("aS", "="),
    INFIX("aa", "&&"),
    PREFIX("ad", "&"),
    INFIX("an", "&"),
    {"at", "a", "alignof @1", NULL},
    {"aw", "e", "co_await @1", " co_await"},
    {"az", "e", "alignof @1", NULL},
    {"cc", "te", "const_cast<$1>($2)", NULL},
    {"cl", "fl", "@1($2)", "()"},
    INFIX("cm", ","),
    PREFIX("co", "~"),
    INFIX("dV", "/="),
    {"dX", "eed", "[$1 ... $2]$3", NULL},
    {"da", "e", "delete[] @1", " delete[]"},
    {"dc", "te", "dynamic_cast<$1>($2)", NULL},
    PREFIX("de", "*"),
    {"di", "md", ".$1$2", NULL},
    {"dl", "e", "delete @1", " delete"},
    {"ds", "ee", "@1.*@2", NULL},
    {"dt", "em", "@1.@2", NULL},
    INFIX("dv", "/"),
    {"dx", "ed", "[$1]$2", NULL},
    INFIX("eO", "^="),
    INFIX("eo", "^"),
    INFIX("eq", "=="),
    INFIX("ge", ">="),
    {"gs", "e", "::$1", NULL},
    {"gt", "ee", "(@1>@2)", ">"},
    {"ix", "ee", "@1[$2]", "[]"},
    INFIX("lS", "<<="),
    INFIX("le", "<="),
    INFIX("ls", "<<"),
    INFIX("lt", "<"),
    INFIX("mI", "-="),
    INFIX("mL", "*="),
    INFIX("mi", "-"),
    INFIX("ml", "*"),
    {"mm", "e", "@1--", "--"},
    {"na", "pti", "new $1$2$3", " new[]"},
    INFIX("ne", "!="),
    PREFIX("ng", "-"),
    PREFIX("nt", "!"),
    {"nw", "pti", "new $1$2$3", " new"},
    {"nx", "e", "noexcept($1)", NULL},
    INFIX("oR", "|="),
    INFIX("oo", "||"),
    INFIX("or", "|"),
    INFIX("pL", "+="),
    INFIX("pl", "+"),
    INFIX("pm", "->*"),
    {"pp", "e", "@1++", "++"},
    PREFIX("ps", "+"),
    {"pt", "em", "@1->@2", "->"},
    {"qu", "eee", "@1?@2 : @3", "?"},
    INFIX("rM", "%="),
    INFIX("rS", ">>="),
    {"rc", "te", "reinterpret_cast<$1>($2)", NULL},
    INFIX("rm", "%"),
    INFIX("rs", ">>"),
    {"sc", "te", "static_cast<$1>($2)", NULL},
    INFIX("ss", "<=>"),
    {"st", "t", "sizeof ($1)", NULL},
    {"sz", "e", "sizeof @1", NULL},
    {"te", "e", "typeid ($1)", NULL},
    {"ti", "t", "typeid ($1)", NULL},
    {"tr", "", "throw", NULL},
    {"tw", "e", "throw @1", NULL},
};

static bool has_earlier_code(const void *table, size_t index, const void *code)
{
    return memcmp(((const struct operation *)table)[index].code, code, 2) < 0;
}

static const struct operation *take_operation(struct parser *parser)
{
    size_t index = search_first(COUNT_OF(operations), has_earlier_code, operations, parser->at);
    bool is_known = index < COUNT_OF(operations) && take_code(parser, operations[index].code);
    return is_known ? &operations[index] : NULL;
}

/* The symbol of an <operator-name>, such as `+` */
static node *parse_operator_symbol(struct parser *parser)
{
    const struct operation *operation = take_operation(parser);
    return operation && operation->symbol ? make_phrase(parser, operation->symbol) : fail(parser);
}

/* The <type> after `cv` */
static node *parse_target_type(struct parser *parser, bool of_conversion)
{
    bool outer = parser->in_conversion;
    parser->in_conversion = of_conversion;
    node *type = itanium_parse_type(parser);
    parser->in_conversion = outer;
    return type;
}

/* <operator-name> ::= <two letters> | cv <type> | li <source-name> | v <digit> <source-name> */
node *itanium_parse_operator_name(struct parser *parser)
{
    take_code(parser, "on");
    if (take_code(parser, "cv"))
        return make(parser, NODE_CONVERSION, parse_target_type(parser, true), NULL);
    if (take_code(parser, "li"))
        return make_pattern(parser, "operator\"\" $1", itanium_parse_source_name(parser), NULL);
    if (peek(parser) == 'v' && is_digit(parser->at[1])) {
        parser->at += 2;
        return make_pattern(parser, "operator $1", itanium_parse_source_name(parser), NULL);
    }
    return make_pattern(parser, "operator$1", parse_operator_symbol(parser), NULL);
}

/* How a value ($2) of a type ($1) is written. */
static const char *literal_pattern(const node *type)
{
    switch (type->kind == NODE_WORD ? type->number : 0) {
    case 'i':
        return "$2";
    case 'j':
        return "$2u";
    case 'l':
        return "$2l";
    case 'm':
        return "$2ul";
    case 'x':
        return "$2ll";
    case 'y':
        return "$2ull";
    case 'd':
    case 'e':
    case 'f':
    case 'g':
        return "($1)[$2]";
    default:
        return "($1)$2";
    }
}

/* <expr-primary> ::= L <type> [n] <value> E | L Dn E | L _Z <encoding> E */
node *itanium_parse_literal(struct parser *parser)
{
    parser->at++;
    if (take_code(parser, "_Z") || take(parser, 'Z')) {
        node *entity = itanium_parse_inner_encoding(parser);
        expect(parser, 'E');
        return entity;
    }
    if (parser->at[2] == 'E' && (sees_code(parser, "b0") || sees_code(parser, "b1"))) {
        static const char truths[][PADDING] = {"false", "true"};
        parser->at += 3;
        return make_text(parser, NODE_WORD, slice_from(truths[parser->at[-2] - '0']));
    }

    bool is_null = sees_code(parser, "Dn");
    node *type = itanium_parse_type(parser);
    if (is_null && take(parser, 'E'))
        return type;
    bool is_negative = take(parser, 'n');
    const char *start = parser->at;
    while (peek(parser) != 'E' && peek(parser) != '\0')
        parser->at++;
    if (parser->at == start)
        return fail(parser);
    node *value = make_text(parser, NODE_WORD, slice_between(start, parser->at));
    if (is_negative)
        value = make_pattern(parser, "-$1", value, NULL);
    expect(parser, 'E');
    return make_pattern(parser, literal_pattern(type), type, value);
}

/* <expression>* <terminator> */
static node *parse_expressions(struct parser *parser, char terminator)
{
    return parse_list(parser, itanium_parse_expression, terminator);
}

/* <base-unresolved-name> ::= <source-name> [<template-args>] | on <operator-name> [<template-args>]
 *                          | dn <type>    in `scope`, which may be NULL */
static node *parse_unresolved_name(struct parser *parser, node *scope)
{
    node *name = take_code(parser, "dn")
                     ? make_pattern(parser, "~$1", itanium_parse_type(parser), NULL)
                     : itanium_parse_unqualified_name(parser);
    return parse_optional_arguments(parser, scope ? make_nested(parser, scope, name) : name);
}

/* sr <type> <base-unresolved-name> | sr <unresolved-qualifier-level>+ E <base-unresolved-name>
 * gcc uses the first form for `A::x` too. Only the rest of the symbol tells `sr1A1x` from the
 * start of `sr1A1xE1y`, so a symbol that fails is parsed again, the other way. */
static node *parse_scoped_name(struct parser *parser)
{
    bool has_levels = is_digit(peek(parser)) && !parser->scopes_are_types;
    parser->met_ambiguous_scope |= has_levels;
    return parse_unresolved_name(parser, has_levels ? itanium_parse_prefix(parser, false)
                                                    : itanium_parse_type(parser));
}

/* <function-param> ::= fpT | fp <CV-qualifiers> [<number>] _
 *                    | fL <level> p <CV-qualifiers> [<number>] _ */
static node *parse_function_parameter(struct parser *parser)
{
    if (take(parser, 'L'))
        parse_number(parser);
    expect(parser, 'p');
    if (take(parser, 'T'))
        return with_flags(make_phrase(parser, "this"), FLAG_BARE);
    itanium_parse_qualifiers(parser);
    node *number = make_number(parser, parse_index(parser) + 1);
    return with_flags(make_pattern(parser, "{parm#$1}", number, NULL), FLAG_BARE);
}

/* fl <operator> <pack> | fr <operator> <pack> | fL <operator> <first> <pack>
 * | fR <operator> <pack> <last> */
static node *parse_fold(struct parser *parser)
{
    char sort = *parser->at++;
    node *symbol =
        take_code(parser, "ds") ? make_phrase(parser, ".*") : parse_operator_symbol(parser);
    const char *pattern = sort == 'l' ? "(...$1@2)" : sort == 'r' ? "(@2$1...)" : "(@2$1...$1@3)";
    node *fold = make_pattern(parser, pattern, symbol, itanium_parse_expression(parser));
    if (is_upper(sort))
        with_extra(fold, itanium_parse_expression(parser));
    return make(parser, NODE_FOLD, fold, NULL);
}

/* cv <type> <expression> | cv <type> _ <expression>* E */
static node *parse_cast(struct parser *parser)
{
    node *type = parse_target_type(parser, false);
    if (take(parser, '_'))
        return make_pattern(parser, "($1)($2)", type, parse_expressions(parser, 'E'));
    return make_pattern(parser, "($1)@2", type, itanium_parse_expression(parser));
}

/* il <braced-expression>* E | tl <type> <braced-expression>* E */
static node *parse_braces(struct parser *parser, node *type)
{
    return with_flags(make_pattern(parser, "$1{$2}", type, parse_expressions(parser, 'E')),
                      FLAG_BARE);
}

/* <requirement> ::= X <expression> [N] [R <concept name>] | T <type> | Q <expression> */
static node *parse_requirement(struct parser *parser)
{
    if (take(parser, 'T'))
        return itanium_parse_type(parser);
    if (!take(parser, 'Q'))
        expect(parser, 'X');
    node *expression = itanium_parse_expression(parser);
    take(parser, 'N');
    if (take(parser, 'R'))
        parse_plain_name(parser);
    return expression;
}

/* rq <requirement>+ E | rQ <parameter type>+ _ <requirement>+ E */
static node *parse_requires(struct parser *parser, bool has_parameters)
{
    if (has_parameters)
        parse_list(parser, itanium_parse_type, '_');
    return make_pattern(parser, "requires {$1}", parse_list(parser, parse_requirement, 'E'), NULL);
}

/* The <expression> that is called. A function is shown without its type. */
static node *parse_callee(struct parser *parser)
{
    node *callee = itanium_parse_expression(parser);
    return callee->kind == NODE_ENCODING
               ? itanium_qualify(parser, callee->left, callee->right->number)
               : callee;
}

/* E | pi <expression>* E | il <braced-expression>* E    at the end of a `new` */
static node *parse_initialiser(struct parser *parser)
{
    if (take_code(parser, "pi"))
        return make_pattern(parser, "($1)", parse_expressions(parser, 'E'), NULL);
    if (take_code(parser, "il"))
        return parse_braces(parser, NULL);
    expect(parser, 'E');
    return NULL;
}

static node *parse_operand(struct parser *parser, char sort)
{
    switch (sort) {
    case 't':
        return itanium_parse_type(parser);
    case 'a': /* the type in `alignof`; c++filt reads it as an expression, and does not remember it
               */
        if (peek(parser) == 'T' || is_digit(peek(parser)))
            return itanium_parse_expression(parser);
        return itanium_parse_type(parser);
    case 'f': /* a function */
        return parse_callee(parser);
    case 'l': /* a list of arguments */
        return parse_expressions(parser, 'E');
    case 'm': /* a member's name */
        if (sees_code(parser, "gs") || sees_code(parser, "sr"))
            return itanium_parse_expression(parser);
        return parse_unresolved_name(parser, NULL);
    case 'p': /* the placement of a `new` */
        if (take(parser, '_'))
            return NULL;
        return make_pattern(parser, "($1) ", parse_expressions(parser, '_'), NULL);
    case 'i': /* the initialiser of a `new` */
        return parse_initialiser(parser);
    case 'd': /* what follows a designator: another, or the value */
        if (peek(parser) == 'd' && is_one_of(parser->at[1], "ixX"))
            return itanium_parse_expression(parser);
        return make_pattern(parser, "=@1", itanium_parse_expression(parser), NULL);
    default: /* 'e' */
        return itanium_parse_expression(parser);
    }
}

/* c++filt shows `&A::f` without the function's type, unless that has qualifiers. */
static node *as_addressed(node *operand)
{
    bool is_member = operand->kind == NODE_ENCODING && operand->left->kind == NODE_NESTED;
    return is_member && operand->right->number == 0 ? operand->left : operand;
}

/* <operator> <operand>* | pp_ <expression> | mm_ <expression> */
static node *parse_operation(struct parser *parser)
{
    bool takes_address = sees_code(parser, "ad");
    bool counts = sees_code(parser, "pp") || sees_code(parser, "mm");
    const struct operation *operation = take_operation(parser);
    if (!operation)
        return fail(parser);
    const char *pattern = operation->pattern;
    if (counts && take(parser, '_'))
        pattern = operation->code[0] == 'p' ? "++@1" : "--@1";

    node *operands[3] = {0};
    for (size_t i = 0; operation->operands[i]; i++)
        operands[i] = parse_operand(parser, operation->operands[i]);
    if (takes_address && operands[0])
        operands[0] = as_addressed(operands[0]);
    return with_extra(make_pattern(parser, pattern, operands[0], operands[1]), operands[2]);
}

static node *parse_any_expression(struct parser *parser)
{
    if (peek(parser) == 'L')
        return itanium_parse_literal(parser);
    if (peek(parser) == 'T')
        return itanium_parse_template_parameter(parser);
    if (is_digit(peek(parser)) || sees_code(parser, "on") || sees_code(parser, "dn"))
        return parse_unresolved_name(parser, NULL);
    if (take_code(parser, "sr"))
        return parse_scoped_name(parser);
    if (take(parser, 'f')) {
        bool is_fold = is_one_of(peek(parser), "lrLR") && !is_digit(parser->at[1]);
        return is_fold ? parse_fold(parser) : parse_function_parameter(parser);
    }
    if (take_code(parser, "sp"))
        return make(parser, NODE_EXPANSION, itanium_parse_expression(parser), NULL);
    if (take_code(parser, "sZ"))
        return make(parser, NODE_PACK_SIZE, itanium_parse_expression(parser), NULL);
    if (take_code(parser, "sP"))
        return make(parser, NODE_ARGUMENT_COUNT, itanium_parse_arguments(parser), NULL);
    if (take_code(parser, "cv"))
        return parse_cast(parser);
    if (take_code(parser, "il"))
        return parse_braces(parser, NULL);
    if (take_code(parser, "tl"))
        return parse_braces(parser, itanium_parse_type(parser));
    if (take_code(parser, "rq") || take_code(parser, "rQ"))
        return parse_requires(parser, parser->at[-1] == 'Q');
    if (take(parser, 'u')) {
        node *name = itanium_parse_source_name(parser);
        return make_pattern(parser, "$1($2)", name, itanium_parse_arguments(parser));
    }
    return parse_operation(parser);
}

/* <expression> ::= <expr-primary> | <template-param> | <function-param> | <unresolved-name>
 *                | sp <expression> | sZ <pack> | sP <template-arg>* E
 *                | u <source-name> <template-arg>* E | <operator> <operand>* | ... */
node *itanium_parse_expression(struct parser *parser)
{
    return descend(parser, parse_any_expression);
}
