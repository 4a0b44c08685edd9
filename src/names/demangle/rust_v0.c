/* Rust's v0 mangling (RFC 2603). It reads in the order in which it is printed, so there is no
 * tree. A back reference repeats the text that its target gave, or else reads the target again. */
#include "names/demangle/rust.h"

#include "names/demangle/letters.h"

struct reader {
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

static void print_as(struct reader *reader, enum role role);

/* ---- Tokens ---- */

static void fail(struct reader *reader)
{
    output_refuse(reader->output);
    reader->at = reader->end;
}

static char next(struct reader *reader)
{
    if (reader->at < reader->end)
        return *reader->at++;
    fail(reader);
    return '\0';
}

/* The byte at the end is a zero or a dot, which nobody asks for. */
static bool take(struct reader *reader, char byte)
{
    if (*reader->at != byte)
        return false;
    reader->at++;
    return true;
}

static bool list_goes_on(struct reader *reader)
{
    return !take(reader, 'E') && !output_refused(reader->output);
}

static inline void print(struct reader *reader, struct slice text)
{
    if (!reader->muted)
        output_text(reader->output, text);
}

static void print_decimal(struct reader *reader, uint64_t number)
{
    if (!reader->muted)
        output_number(reader->output, number);
}

static void print_hexadecimal(struct reader *reader, uint64_t number)
{
    char digits[16], *end = digits + sizeof digits, *first = end;
    do
        *--first = "0123456789abcdef"[number % 16];
    while ((number /= 16) > 0);
    print(reader, slice_between(first, end));
}

/* <base-62-number> ::= {<0-9a-zA-Z>} _    `_` is 0, and `0_` is 1. */
static uint64_t read_base_62(struct reader *reader)
{
    if (take(reader, '_'))
        return 0;
    uint64_t number = 0;
    const char *at = reader->at;
    for (; is_alphanumeric(*at); at++) {
        /* Arithmetic, since the digits of a hash would defeat branch prediction. */
        int digit = *at - '0' + (*at >= 'A') * (36 - 'A' + '0') + (*at >= 'a') * ('A' - 'a' - 26);
        number = number * 62 + (uint64_t)digit;
    }
    reader->at = at;
    if (!take(reader, '_'))
        fail(reader);
    return number + 1;
}

/* [<tag> <base-62-number>]    0 if absent. */
static uint64_t read_tagged_number(struct reader *reader, char tag)
{
    return take(reader, tag) ? read_base_62(reader) + 1 : 0;
}

/* <undisambiguated-identifier> ::= [u] <decimal-number> [_] <bytes> */
static struct identifier read_identifier(struct reader *reader)
{
    bool is_punycode = take(reader, 'u');
    if (!is_digit(*reader->at))
        fail(reader);
    size_t length = 0;
    if (!take(reader, '0'))
        while (is_digit(*reader->at) && length <= SYMBOL_LIMIT)
            length = length * 10 + (size_t)(*reader->at++ - '0');
    take(reader, '_');
    if (length > (size_t)(reader->end - reader->at)) {
        fail(reader);
        length = 0;
    }
    reader->at += length;
    return (struct identifier){{reader->at - length, length}, is_punycode};
}

static void print_identifier(struct reader *reader, struct identifier identifier)
{
    if (reader->muted)
        return;
    if (identifier.is_punycode)
        rust_print_punycode(identifier.text, reader->output);
    else
        output_padded(reader->output, identifier.text);
}

/* <backref> ::= B <base-62-number>    Gives the target, or NULL if there is nothing to print. */
static const char *read_back_reference(struct reader *reader)
{
    size_t own_offset = (size_t)(reader->at - 1 - reader->start);
    uint64_t offset = read_base_62(reader);
    if (reader->muted)
        return NULL;
    if (offset < own_offset)
        return reader->start + offset;
    fail(reader);
    return NULL;
}

/* Bytes that have been read again count as steps, since they may have printed nothing. */
static void return_from(struct reader *reader, const char *target, const char *after)
{
    output_spend(reader->output, (size_t)(reader->at - target));
    reader->at = after;
}

/* ---- Lifetimes and constants ---- */

/* <lifetime> ::= L <base-62-number>    It counts outward through the binders; 0 is erased. */
static void print_lifetime(struct reader *reader, uint64_t index)
{
    uint64_t position = reader->lifetimes - index;
    if (index > 0 && position < 26) {
        char name[] = {'\'', (char)('a' + position)};
        print(reader, (struct slice){name, sizeof name});
        return;
    }
    print(reader, SLICE("'_"));
    if (index > 0)
        print_decimal(reader, position);
}

/* [<binder>] ::= [G <base-62-number>] */
static void print_binder(struct reader *reader)
{
    uint64_t count = read_tagged_number(reader, 'G');
    for (uint64_t i = 0; i < count && output_spend(reader->output, 1); i++) {
        print(reader, i == 0 ? SLICE("for<") : SLICE(", "));
        reader->lifetimes++;
        print_lifetime(reader, 1);
    }
    if (count > 0)
        print(reader, SLICE("> "));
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

static void print_character(struct reader *reader, uint64_t code_point)
{
    char byte = (char)code_point;
    print(reader, SLICE("'"));
    if (code_point == '\t' || code_point == '\n' || code_point == '\r') {
        print(reader, byte == '\t' ? SLICE("\\t") : byte == '\n' ? SLICE("\\n") : SLICE("\\r"));
    } else if (code_point > ' ' && code_point < '~') {
        print(reader, (struct slice){&byte, 1});
    } else {
        print(reader, SLICE("\\u{"));
        print_hexadecimal(reader, code_point);
        print(reader, SLICE("}"));
    }
    print(reader, SLICE("'"));
}

/* <const> ::= <type> [n] {<hex-digit>} _ | p */
static void print_constant(struct reader *reader)
{
    char type = next(reader);
    if (type == 'p') {
        print(reader, SLICE("_"));
        return;
    }
    bool is_signed = is_one_of(type, "aslxni"), is_integer = is_signed || is_one_of(type, "htmyoj");
    if (is_signed && take(reader, 'n'))
        print(reader, SLICE("-"));

    struct slice digits = {reader->at, 0};
    uint64_t value = 0;
    for (; lower_hex_value(*reader->at) >= 0; digits.length++)
        value = value << 4 | (uint64_t)lower_hex_value(*reader->at++);
    bool sound = digits.length > 0 && take(reader, '_');

    if (sound && is_integer && digits.length > 16) {
        print(reader, SLICE("0x"));
        print(reader, (struct slice){digits.bytes + 1, digits.length}); /* c++filt is off by one */
    } else if (sound && is_integer) {
        print_decimal(reader, value);
    } else if (sound && type == 'b' && digits.length == 1 && value <= 1) {
        print(reader, value ? SLICE("true") : SLICE("false"));
    } else if (sound && type == 'c' && digits.length <= 8) {
        print_character(reader, value);
    } else {
        fail(reader);
        return;
    }
    if (reader->in_full) {
        print(reader, SLICE(": "));
        print(reader, slice_from(basic_type(type)));
    }
}

/* ---- Paths ---- */

/* {<generic-arg>} E    <generic-arg> ::= <lifetime> | <type> | K <const> */
static void print_generic_arguments(struct reader *reader)
{
    for (bool first = true; list_goes_on(reader); first = false) {
        if (!first)
            print(reader, SLICE(", "));
        if (take(reader, 'L'))
            print_lifetime(reader, read_base_62(reader));
        else
            print_as(reader, take(reader, 'K') ? ROLE_CONSTANT : ROLE_TYPE);
    }
}

/* C [<disambiguator>] <undisambiguated-identifier> */
static void print_crate(struct reader *reader)
{
    uint64_t disambiguator = read_tagged_number(reader, 's');
    print_identifier(reader, read_identifier(reader));
    if (reader->in_full) {
        print(reader, SLICE("["));
        print_hexadecimal(reader, disambiguator);
        print(reader, SLICE("]"));
    }
}

/* N <namespace> <path> [<disambiguator>] <undisambiguated-identifier>
 * A namespace in upper case is one of the compiler's: C for closures, S for shims. */
static void print_nested_path(struct reader *reader, enum role role)
{
    char space = next(reader);
    if (!is_letter(space))
        fail(reader);
    print_as(reader, role);
    uint64_t disambiguator = read_tagged_number(reader, 's');
    struct identifier name = read_identifier(reader);
    if (is_lower(space)) {
        if (name.text.length > 0)
            print(reader, SLICE("::"));
        print_identifier(reader, name);
        return;
    }

    print(reader, SLICE("::{"));
    if (space == 'C' || space == 'S')
        print(reader, space == 'C' ? SLICE("closure") : SLICE("shim"));
    else
        print(reader, (struct slice){&space, 1});
    if (name.text.length > 0)
        print(reader, SLICE(":"));
    print_identifier(reader, name);
    print(reader, SLICE("#"));
    print_decimal(reader, disambiguator);
    print(reader, SLICE("}"));
}

static void skip_path(struct reader *reader)
{
    bool muted = reader->muted;
    reader->muted = true;
    print_as(reader, ROLE_PATH);
    reader->muted = muted;
}

/* M <impl-path> <type> | X <impl-path> <type> <path> | Y <type> <path>
 * <impl-path> ::= [<disambiguator>] <path> */
static void print_implementation(struct reader *reader, char tag)
{
    if (tag != 'Y') {
        read_tagged_number(reader, 's');
        skip_path(reader);
    }
    print(reader, SLICE("<"));
    print_as(reader, ROLE_TYPE);
    if (tag != 'M') {
        print(reader, SLICE(" as "));
        print_as(reader, ROLE_PATH);
    }
    print(reader, SLICE(">"));
}

/* <path> ::= C ... | N ... | M ... | X ... | Y ... | I <path> {<generic-arg>} E */
static void print_path(struct reader *reader, char tag, enum role role)
{
    switch (tag) {
    case 'C':
        print_crate(reader);
        break;
    case 'N':
        print_nested_path(reader, role);
        break;
    case 'M':
    case 'X':
    case 'Y':
        print_implementation(reader, tag);
        break;
    case 'I':
        print_as(reader, role);
        print(reader, role == ROLE_VALUE ? SLICE("::<") : SLICE("<"));
        print_generic_arguments(reader);
        print(reader, SLICE(">"));
        break;
    default:
        fail(reader);
    }
}

/* ---- Types ---- */

/* {<type>} E    Gives their number. */
static size_t print_types(struct reader *reader)
{
    size_t count = 0;
    for (; list_goes_on(reader); count++) {
        if (count > 0)
            print(reader, SLICE(", "));
        print_as(reader, ROLE_TYPE);
    }
    return count;
}

/* <abi> ::= C | <undisambiguated-identifier>    It has `_` for `-`. */
static void print_abi(struct reader *reader)
{
    struct identifier abi =
        take(reader, 'C') ? (struct identifier){SLICE("C"), false} : read_identifier(reader);
    if (abi.is_punycode || abi.text.length == 0)
        fail(reader);
    print(reader, SLICE("extern \""));
    for (size_t i = 0; i < abi.text.length; i++)
        print(reader,
              abi.text.bytes[i] == '_' ? SLICE("-") : (struct slice){abi.text.bytes + i, 1});
    print(reader, SLICE("\" "));
}

/* <fn-sig> ::= [<binder>] [U] [K <abi>] {<type>} E <type> */
static void print_function_type(struct reader *reader)
{
    uint32_t outer_lifetimes = reader->lifetimes;
    print_binder(reader);
    if (take(reader, 'U'))
        print(reader, SLICE("unsafe "));
    if (take(reader, 'K'))
        print_abi(reader);
    print(reader, SLICE("fn("));
    print_types(reader);
    print(reader, SLICE(")"));
    if (!take(reader, 'u')) {
        print(reader, SLICE(" -> "));
        print_as(reader, ROLE_TYPE);
    }
    reader->lifetimes = outer_lifetimes;
}

/* The <path> of a trait. Associated types join its generic arguments, so their list is left open.
 * Gives whether there is one. */
static bool print_open_trait(struct reader *reader)
{
    if (!output_enter(reader->output))
        return false;
    bool is_open = take(reader, 'I');
    if (is_open) {
        print_as(reader, ROLE_PATH);
        print(reader, SLICE("<"));
        print_generic_arguments(reader);
    } else if (take(reader, 'B')) {
        const char *target = read_back_reference(reader), *after = reader->at;
        if (target) {
            reader->at = target;
            is_open = print_open_trait(reader);
            return_from(reader, target, after);
        }
    } else {
        print_as(reader, ROLE_PATH);
    }
    output_leave(reader->output);
    return is_open;
}

/* <dyn-trait> ::= <path> {p <undisambiguated-identifier> <type>} */
static void print_dynamic_trait(struct reader *reader)
{
    bool is_open = print_open_trait(reader);
    for (; take(reader, 'p'); is_open = true) {
        print(reader, is_open ? SLICE(", ") : SLICE("<"));
        print_identifier(reader, read_identifier(reader));
        print(reader, SLICE(" = "));
        print_as(reader, ROLE_TYPE);
    }
    if (is_open)
        print(reader, SLICE(">"));
}

/* D [<binder>] {<dyn-trait>} E <lifetime> */
static void print_dynamic_type(struct reader *reader)
{
    uint32_t outer_lifetimes = reader->lifetimes;
    print(reader, SLICE("dyn "));
    print_binder(reader);
    for (bool first = true; list_goes_on(reader); first = false) {
        if (!first)
            print(reader, SLICE(" + "));
        print_dynamic_trait(reader);
    }
    reader->lifetimes = outer_lifetimes;

    if (!take(reader, 'L'))
        fail(reader);
    uint64_t lifetime = read_base_62(reader);
    if (lifetime > 0) {
        print(reader, SLICE(" + "));
        print_lifetime(reader, lifetime);
    }
}

/* R [<lifetime>] <type> | Q [<lifetime>] <type> */
static void print_reference(struct reader *reader, bool is_mutable)
{
    print(reader, SLICE("&"));
    uint64_t lifetime = take(reader, 'L') ? read_base_62(reader) : 0;
    if (lifetime > 0) {
        print_lifetime(reader, lifetime);
        print(reader, SLICE(" "));
    }
    if (is_mutable)
        print(reader, SLICE("mut "));
    print_as(reader, ROLE_TYPE);
}

/* <type> ::= <basic-type> | <path> | A <type> <const> | S <type> | T {<type>} E | R ... | Q ...
 *          | P <type> | O <type> | F <fn-sig> | D ... */
static void print_type(struct reader *reader, char tag)
{
    switch (tag) {
    case 'A':
    case 'S':
        print(reader, SLICE("["));
        print_as(reader, ROLE_TYPE);
        if (tag == 'A') {
            print(reader, SLICE("; "));
            print_as(reader, ROLE_CONSTANT);
        }
        print(reader, SLICE("]"));
        break;
    case 'T':
        print(reader, SLICE("("));
        print(reader, print_types(reader) == 1 ? SLICE(",)") : SLICE(")"));
        break;
    case 'R':
    case 'Q':
        print_reference(reader, tag == 'Q');
        break;
    case 'P':
    case 'O':
        print(reader, tag == 'P' ? SLICE("*const ") : SLICE("*mut "));
        print_as(reader, ROLE_TYPE);
        break;
    case 'F':
        print_function_type(reader);
        break;
    case 'D':
        print_dynamic_type(reader);
        break;
    default:
        if (basic_type(tag))
            print(reader, slice_from(basic_type(tag)));
        else
            print_path(reader, tag, ROLE_PATH);
    }
}

/* ---- Back references, and the symbol ---- */

static uint32_t context_of(const struct reader *reader, enum role role)
{
    return reader->lifetimes * ROLE_COUNT + role;
}

static void print_back_reference(struct reader *reader, enum role role)
{
    const char *target = read_back_reference(reader);
    if (!target)
        return;
    struct rust_span span = reader->spans[target - reader->start];
    if (span.context == context_of(reader, role)) {
        output_padded(reader->output,
                      (struct slice){reader->output->start + span.start, span.length});
        return;
    }
    const char *after = reader->at;
    reader->at = target;
    print_as(reader, role);
    return_from(reader, target, after);
}

static void print_as(struct reader *reader, enum role role)
{
    struct output *output = reader->output;
    if (!output_enter(output))
        return;
    struct rust_span *span = &reader->spans[reader->at - reader->start];
    const char *start = output->at;

    if (take(reader, 'B'))
        print_back_reference(reader, role);
    else if (role == ROLE_CONSTANT)
        print_constant(reader);
    else if (role == ROLE_TYPE)
        print_type(reader, next(reader));
    else
        print_path(reader, next(reader), role);

    if (!reader->muted)
        *span = (struct rust_span){(uint32_t)(start - output->start),
                                   (uint32_t)(output->at - start), context_of(reader, role)};
    output_leave(output);
}

/* <symbol-name> ::= _R <path> [<instantiating-crate>] [. <suffix>] */
void rust_v0_demangle(struct slice symbol, enum demangle_style style, struct rust_span *spans,
                      struct output *output)
{
    struct slice path = slice_cut(slice_skip(symbol, 2), '.').before;
    struct reader reader = {.start = path.bytes,
                            .at = path.bytes,
                            .end = slice_end(path),
                            .output = output,
                            .spans = spans,
                            .in_full = style == DEMANGLE_IN_FULL};
    if (word_end(reader.at, reader.end) != reader.end || slice_has(path, '$'))
        fail(&reader);
    memset(spans, 0, path.length * sizeof *spans);

    print_as(&reader, ROLE_VALUE);
    if (reader.at < reader.end)
        skip_path(&reader);
    if (reader.at < reader.end)
        fail(&reader);
}
