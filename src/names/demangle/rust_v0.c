/* Rust's v0 mangling (RFC 2603). It reads in the order in which it is printed, so there is no
 * tree. A back reference repeats the text that its target gave, or else reads the target again. */
#include "names/demangle/rust.h"

#include "names/demangle/letters.h"

struct parser {
    const char *start, *at, *end; /* back references count from `start`, which is after the `_R` */
    struct output *output;
    struct rust_span *spans;
    uint32_t lifetimes; /* how many the enclosing binders have introduced */
    bool in_full;
    bool muted; /* some paths are there only to make the symbol unique */
};

/* What a place in the symbol is read as. */
enum role {
    ROLE_VALUE = 1, /* a path, with `::<` before generic arguments */
    ROLE_PATH,      /* a path in a type, with `<` */
    ROLE_TYPE,
    ROLE_CONSTANT,
    ROLE_COUNT
};

struct identifier {
    struct slice text;
    bool is_punycode;
};

static void print_as(struct parser *parser, enum role role);

/* ---- Tokens ---- */

static void fail(struct parser *parser)
{
    output_refuse(parser->output);
    parser->at = parser->end;
}

static char next(struct parser *parser)
{
    if (parser->at < parser->end)
        return *parser->at++;
    fail(parser);
    return '\0';
}

/* The byte at the end is a zero or a dot, which no rule takes. */
static bool take(struct parser *parser, char byte)
{
    if (*parser->at != byte)
        return false;
    parser->at++;
    return true;
}

static bool list_goes_on(struct parser *parser)
{
    return !take(parser, 'E') && !output_refused(parser->output);
}

static inline void print(struct parser *parser, struct slice text)
{
    if (!parser->muted)
        output_text(parser->output, text);
}

static void print_decimal(struct parser *parser, uint64_t number)
{
    if (!parser->muted)
        output_number(parser->output, number);
}

static void print_hexadecimal(struct parser *parser, uint64_t number)
{
    char digits[16], *end = digits + sizeof digits, *first = end;
    do
        *--first = "0123456789abcdef"[number % 16];
    while ((number /= 16) > 0);
    print(parser, slice_between(first, end));
}

/* <base-62-number> ::= {<0-9a-zA-Z>} _    `_` is 0, and `0_` is 1. */
static uint64_t read_base_62(struct parser *parser)
{
    if (take(parser, '_'))
        return 0;
    uint64_t number = 0;
    const char *at = parser->at;
    for (; is_alphanumeric(*at); at++) {
        /* Arithmetic, since the digits of a hash would defeat branch prediction. */
        int digit = *at - '0' + (*at >= 'A') * (36 - 'A' + '0') + (*at >= 'a') * ('A' - 'a' - 26);
        number = number * 62 + (uint64_t)digit;
    }
    parser->at = at;
    if (!take(parser, '_'))
        fail(parser);
    return number + 1;
}

/* [<tag> <base-62-number>]    0 if absent. */
static uint64_t read_tagged_number(struct parser *parser, char tag)
{
    return take(parser, tag) ? read_base_62(parser) + 1 : 0;
}

/* <undisambiguated-identifier> ::= [u] <decimal-number> [_] <bytes> */
static struct identifier read_identifier(struct parser *parser)
{
    bool is_punycode = take(parser, 'u');
    if (!is_digit(*parser->at))
        fail(parser);
    size_t length = take(parser, '0') ? 0 : rust_take_length(&parser->at);
    take(parser, '_');
    if (length > (size_t)(parser->end - parser->at)) {
        fail(parser);
        length = 0;
    }
    parser->at += length;
    return (struct identifier){{parser->at - length, length}, is_punycode};
}

static void print_identifier(struct parser *parser, struct identifier identifier)
{
    if (parser->muted)
        return;
    if (identifier.is_punycode)
        rust_print_punycode(identifier.text, parser->output);
    else
        output_padded(parser->output, identifier.text);
}

/* <backref> ::= B <base-62-number>    Gives the target, or NULL if there is nothing to print. */
static const char *read_back_reference(struct parser *parser)
{
    size_t own_offset = (size_t)(parser->at - 1 - parser->start);
    uint64_t offset = read_base_62(parser);
    if (parser->muted)
        return NULL;
    if (offset < own_offset)
        return parser->start + offset;
    fail(parser);
    return NULL;
}

/* Ends a back reference. Bytes that have been read again count as steps, since they may have
 * printed nothing. */
static void return_from(struct parser *parser, const char *target, const char *after)
{
    output_spend(parser->output, (size_t)(parser->at - target));
    parser->at = after;
}

/* ---- Lifetimes and constants ---- */

/* <lifetime> ::= L <base-62-number>    It counts outward through the binders; 0 is erased. */
static void print_lifetime(struct parser *parser, uint64_t index)
{
    uint64_t position = parser->lifetimes - index;
    if (index > 0 && position < 26) {
        char name[] = {'\'', (char)('a' + position)};
        print(parser, (struct slice){name, sizeof name});
        return;
    }
    print(parser, SLICE("'_"));
    if (index > 0)
        print_decimal(parser, position);
}

/* [<binder>] ::= [G <base-62-number>] */
static void print_binder(struct parser *parser)
{
    uint64_t count = read_tagged_number(parser, 'G');
    for (uint64_t i = 0; i < count && output_spend(parser->output, 1); i++) {
        print(parser, i == 0 ? SLICE("for<") : SLICE(", "));
        parser->lifetimes++;
        print_lifetime(parser, 1);
    }
    if (count > 0)
        print(parser, SLICE("> "));
}

/* <basic-type> ::= <lower-case letter>    Gives NULL for any other byte. */
static const char *basic_type(char tag)
{
    static const char *const names[26] = {"i8",   "bool",  "char",  "f64", "str", "f32", NULL,
                                          "u8",   "isize", "usize", NULL,  "i32", "u32", "i128",
                                          "u128", "_",     NULL,    NULL,  "i16", "u16", "()",
                                          "...",  NULL,    "i64",   "u64", "!"};
    return is_lower(tag) ? names[tag - 'a'] : NULL;
}

static void print_character(struct parser *parser, uint64_t code_point)
{
    char byte = (char)code_point;
    print(parser, SLICE("'"));
    if (code_point == '\t' || code_point == '\n' || code_point == '\r') {
        print(parser, byte == '\t' ? SLICE("\\t") : byte == '\n' ? SLICE("\\n") : SLICE("\\r"));
    } else if (code_point > ' ' && code_point < '~') {
        print(parser, (struct slice){&byte, 1});
    } else {
        print(parser, SLICE("\\u{"));
        print_hexadecimal(parser, code_point);
        print(parser, SLICE("}"));
    }
    print(parser, SLICE("'"));
}

/* <const> ::= <type> [n] {<hex-digit>} _ | p */
static void print_constant(struct parser *parser)
{
    char type = next(parser);
    if (type == 'p') {
        print(parser, SLICE("_"));
        return;
    }
    bool is_signed = is_one_of(type, "aslxni"), is_integer = is_signed || is_one_of(type, "htmyoj");
    if (is_signed && take(parser, 'n'))
        print(parser, SLICE("-"));

    struct slice digits = {parser->at, 0};
    uint64_t value = 0;
    for (; lower_hex_value(*parser->at) >= 0; digits.length++)
        value = value << 4 | (uint64_t)lower_hex_value(*parser->at++);
    bool sound = digits.length > 0 && take(parser, '_');

    if (sound && is_integer && digits.length > 16) {
        print(parser, SLICE("0x"));
        print(parser, (struct slice){digits.bytes + 1, digits.length}); /* c++filt is off by one */
    } else if (sound && is_integer) {
        print_decimal(parser, value);
    } else if (sound && type == 'b' && digits.length == 1 && value <= 1) {
        print(parser, value ? SLICE("true") : SLICE("false"));
    } else if (sound && type == 'c' && digits.length <= 8) {
        print_character(parser, value);
    } else {
        fail(parser);
        return;
    }
    if (parser->in_full) {
        print(parser, SLICE(": "));
        print(parser, slice_from(basic_type(type)));
    }
}

/* ---- Paths ---- */

/* {<generic-arg>} E    <generic-arg> ::= <lifetime> | <type> | K <const> */
static void print_generic_arguments(struct parser *parser)
{
    for (bool first = true; list_goes_on(parser); first = false) {
        if (!first)
            print(parser, SLICE(", "));
        if (take(parser, 'L'))
            print_lifetime(parser, read_base_62(parser));
        else
            print_as(parser, take(parser, 'K') ? ROLE_CONSTANT : ROLE_TYPE);
    }
}

/* C [<disambiguator>] <undisambiguated-identifier> */
static void print_crate(struct parser *parser)
{
    uint64_t disambiguator = read_tagged_number(parser, 's');
    print_identifier(parser, read_identifier(parser));
    if (parser->in_full) {
        print(parser, SLICE("["));
        print_hexadecimal(parser, disambiguator);
        print(parser, SLICE("]"));
    }
}

/* N <namespace> <path> [<disambiguator>] <undisambiguated-identifier>
 * A namespace in upper case is one of the compiler's: C for closures, S for shims. */
static void print_nested_path(struct parser *parser, enum role role)
{
    char space = next(parser);
    if (!is_letter(space))
        fail(parser);
    print_as(parser, role);
    uint64_t disambiguator = read_tagged_number(parser, 's');
    struct identifier name = read_identifier(parser);
    if (is_lower(space)) {
        if (name.text.length > 0)
            print(parser, SLICE("::"));
        print_identifier(parser, name);
        return;
    }

    print(parser, SLICE("::{"));
    if (space == 'C' || space == 'S')
        print(parser, space == 'C' ? SLICE("closure") : SLICE("shim"));
    else
        print(parser, (struct slice){&space, 1});
    if (name.text.length > 0)
        print(parser, SLICE(":"));
    print_identifier(parser, name);
    print(parser, SLICE("#"));
    print_decimal(parser, disambiguator);
    print(parser, SLICE("}"));
}

static void skip_path(struct parser *parser)
{
    bool muted = parser->muted;
    parser->muted = true;
    print_as(parser, ROLE_PATH);
    parser->muted = muted;
}

/* M <impl-path> <type> | X <impl-path> <type> <path> | Y <type> <path>
 * <impl-path> ::= [<disambiguator>] <path> */
static void print_implementation(struct parser *parser, char tag)
{
    if (tag != 'Y') {
        read_tagged_number(parser, 's');
        skip_path(parser);
    }
    print(parser, SLICE("<"));
    print_as(parser, ROLE_TYPE);
    if (tag != 'M') {
        print(parser, SLICE(" as "));
        print_as(parser, ROLE_PATH);
    }
    print(parser, SLICE(">"));
}

/* <path> ::= C ... | N ... | M ... | X ... | Y ... | I <path> {<generic-arg>} E */
static void print_path(struct parser *parser, char tag, enum role role)
{
    switch (tag) {
    case 'C':
        print_crate(parser);
        break;
    case 'N':
        print_nested_path(parser, role);
        break;
    case 'M':
    case 'X':
    case 'Y':
        print_implementation(parser, tag);
        break;
    case 'I':
        print_as(parser, role);
        print(parser, role == ROLE_VALUE ? SLICE("::<") : SLICE("<"));
        print_generic_arguments(parser);
        print(parser, SLICE(">"));
        break;
    default:
        fail(parser);
    }
}

/* ---- Types ---- */

/* {<type>} E    Gives their number. */
static size_t print_types(struct parser *parser)
{
    size_t count = 0;
    for (; list_goes_on(parser); count++) {
        if (count > 0)
            print(parser, SLICE(", "));
        print_as(parser, ROLE_TYPE);
    }
    return count;
}

/* <abi> ::= C | <undisambiguated-identifier>    It has `_` for `-`. */
static void print_abi(struct parser *parser)
{
    struct identifier abi =
        take(parser, 'C') ? (struct identifier){SLICE("C"), false} : read_identifier(parser);
    if (abi.is_punycode || abi.text.length == 0)
        fail(parser);
    print(parser, SLICE("extern \""));
    for (size_t i = 0; i < abi.text.length; i++)
        print(parser,
              abi.text.bytes[i] == '_' ? SLICE("-") : (struct slice){abi.text.bytes + i, 1});
    print(parser, SLICE("\" "));
}

/* <fn-sig> ::= [<binder>] [U] [K <abi>] {<type>} E <type> */
static void print_function_type(struct parser *parser)
{
    uint32_t outer_lifetimes = parser->lifetimes;
    print_binder(parser);
    if (take(parser, 'U'))
        print(parser, SLICE("unsafe "));
    if (take(parser, 'K'))
        print_abi(parser);
    print(parser, SLICE("fn("));
    print_types(parser);
    print(parser, SLICE(")"));
    if (!take(parser, 'u')) {
        print(parser, SLICE(" -> "));
        print_as(parser, ROLE_TYPE);
    }
    parser->lifetimes = outer_lifetimes;
}

/* The <path> of a trait. Associated types join its generic arguments, so their list is left open.
 * Gives whether there is one. */
static bool print_open_trait(struct parser *parser)
{
    if (!output_enter(parser->output))
        return false;
    bool is_open = take(parser, 'I');
    if (is_open) {
        print_as(parser, ROLE_PATH);
        print(parser, SLICE("<"));
        print_generic_arguments(parser);
    } else if (take(parser, 'B')) {
        const char *target = read_back_reference(parser), *after = parser->at;
        if (target) {
            parser->at = target;
            is_open = print_open_trait(parser);
            return_from(parser, target, after);
        }
    } else {
        print_as(parser, ROLE_PATH);
    }
    output_leave(parser->output);
    return is_open;
}

/* <dyn-trait> ::= <path> {p <undisambiguated-identifier> <type>} */
static void print_dynamic_trait(struct parser *parser)
{
    bool is_open = print_open_trait(parser);
    for (; take(parser, 'p'); is_open = true) {
        print(parser, is_open ? SLICE(", ") : SLICE("<"));
        print_identifier(parser, read_identifier(parser));
        print(parser, SLICE(" = "));
        print_as(parser, ROLE_TYPE);
    }
    if (is_open)
        print(parser, SLICE(">"));
}

/* D [<binder>] {<dyn-trait>} E <lifetime> */
static void print_dynamic_type(struct parser *parser)
{
    uint32_t outer_lifetimes = parser->lifetimes;
    print(parser, SLICE("dyn "));
    print_binder(parser);
    for (bool first = true; list_goes_on(parser); first = false) {
        if (!first)
            print(parser, SLICE(" + "));
        print_dynamic_trait(parser);
    }
    parser->lifetimes = outer_lifetimes;

    if (!take(parser, 'L'))
        fail(parser);
    uint64_t lifetime = read_base_62(parser);
    if (lifetime > 0) {
        print(parser, SLICE(" + "));
        print_lifetime(parser, lifetime);
    }
}

/* R [<lifetime>] <type> | Q [<lifetime>] <type> */
static void print_reference(struct parser *parser, bool is_mutable)
{
    print(parser, SLICE("&"));
    uint64_t lifetime = take(parser, 'L') ? read_base_62(parser) : 0;
    if (lifetime > 0) {
        print_lifetime(parser, lifetime);
        print(parser, SLICE(" "));
    }
    if (is_mutable)
        print(parser, SLICE("mut "));
    print_as(parser, ROLE_TYPE);
}

/* <type> ::= <basic-type> | <path> | A <type> <const> | S <type> | T {<type>} E | R ... | Q ...
 *          | P <type> | O <type> | F <fn-sig> | D ... */
static void print_type(struct parser *parser, char tag)
{
    switch (tag) {
    case 'A':
    case 'S':
        print(parser, SLICE("["));
        print_as(parser, ROLE_TYPE);
        if (tag == 'A') {
            print(parser, SLICE("; "));
            print_as(parser, ROLE_CONSTANT);
        }
        print(parser, SLICE("]"));
        break;
    case 'T':
        print(parser, SLICE("("));
        print(parser, print_types(parser) == 1 ? SLICE(",)") : SLICE(")"));
        break;
    case 'R':
    case 'Q':
        print_reference(parser, tag == 'Q');
        break;
    case 'P':
    case 'O':
        print(parser, tag == 'P' ? SLICE("*const ") : SLICE("*mut "));
        print_as(parser, ROLE_TYPE);
        break;
    case 'F':
        print_function_type(parser);
        break;
    case 'D':
        print_dynamic_type(parser);
        break;
    default:
        if (basic_type(tag))
            print(parser, slice_from(basic_type(tag)));
        else
            print_path(parser, tag, ROLE_PATH);
    }
}

/* ---- Back references, and the symbol ---- */

static uint32_t context_of(const struct parser *parser, enum role role)
{
    return parser->lifetimes * ROLE_COUNT + role;
}

static void print_back_reference(struct parser *parser, enum role role)
{
    const char *target = read_back_reference(parser);
    if (!target)
        return;
    struct rust_span span = parser->spans[target - parser->start];
    if (span.context == context_of(parser, role)) {
        output_padded(parser->output,
                      (struct slice){parser->output->start + span.start, span.length});
        return;
    }
    const char *after = parser->at;
    parser->at = target;
    print_as(parser, role);
    return_from(parser, target, after);
}

static void print_as(struct parser *parser, enum role role)
{
    struct output *output = parser->output;
    if (!output_enter(output))
        return;
    struct rust_span *span = &parser->spans[parser->at - parser->start];
    const char *start = output->at;

    if (take(parser, 'B'))
        print_back_reference(parser, role);
    else if (role == ROLE_CONSTANT)
        print_constant(parser);
    else if (role == ROLE_TYPE)
        print_type(parser, next(parser));
    else
        print_path(parser, next(parser), role);

    if (!parser->muted)
        *span = (struct rust_span){(uint32_t)(start - output->start),
                                   (uint32_t)(output->at - start), context_of(parser, role)};
    output_leave(output);
}

/* <symbol-name> ::= _R <path> [<instantiating-crate>] [. <suffix>] */
void rust_v0_demangle(struct slice symbol, enum demangle_style style, struct rust_span *spans,
                      struct output *output)
{
    struct slice path = slice_cut(slice_skip(symbol, 2), '.').before;
    struct parser parser = {.start = path.bytes,
                            .at = path.bytes,
                            .end = slice_end(path),
                            .output = output,
                            .spans = spans,
                            .in_full = style == DEMANGLE_IN_FULL};
    if (word_end(parser.at, parser.end) != parser.end || slice_has(path, '$'))
        fail(&parser);
    memset(spans, 0, path.length * sizeof *spans);

    print_as(&parser, ROLE_VALUE);
    if (parser.at < parser.end)
        skip_path(&parser);
    if (parser.at < parser.end)
        fail(&parser);
}
