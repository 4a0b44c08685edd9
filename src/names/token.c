#include "names/token.h"

#include "names/bracket.h"

#include <limits.h>

#define ANONYMOUS_NAMESPACE SLICE("(anonymous namespace)")

/* A token at the start of some text. Unlike a name_token, it is returned in registers. */
struct match {
    enum name_token_kind kind;
    size_t length;
};

/* A length of 0 is how the bracket functions fail. */
static struct match match_of(enum name_token_kind kind, size_t length)
{
    return (struct match){length > 0 ? kind : NAME_BROKEN, length};
}

static bool starts_with_word(struct slice text, struct slice word)
{
    return slice_take(&text, word) && (text.length == 0 || !is_name_byte(text.bytes[0]));
}

/* The first byte counts whatever it is, so that the scanner always moves on. */
static size_t word_length(struct slice text)
{
    static const bool ends_word[UCHAR_MAX + 1] = {
        [' '] = true, [':'] = true, ['.'] = true, ['*'] = true, ['&'] = true, ['<'] = true,
        ['>'] = true, ['('] = true, [')'] = true, ['['] = true, ['{'] = true, [';'] = true,
    };
    size_t length = 1;
    while (length < text.length && !ends_word[(unsigned char)text.bytes[length]])
        length++;
    return length;
}

/* qualifier: " const" | " volatile" | " restrict" | " &&" | " &" */
static size_t qualifier_length(struct slice text)
{
    if (starts_with_word(text, SLICE(" const")))
        return sizeof " const" - 1;
    if (starts_with_word(text, SLICE(" volatile")) || starts_with_word(text, SLICE(" restrict")))
        return sizeof " volatile" - 1;
    if (slice_starts_with(text, SLICE(" &")))
        return slice_starts_with(text, SLICE(" &&")) ? 3 : 2;
    return 0;
}

/* What follows `operator` as a part of the same word; a conversion's type does not. */
static size_t operator_length(struct slice text)
{
    static const char *const spelled_out[] = {" new[]", " new", " delete[]", " delete",
                                              " co_await"};
    if (slice_starts_with(text, SLICE("\"\" ")))
        return 2 + word_length(slice_skip(text, 2));
    if (!slice_starts_with(text, SLICE(" ")))
        return bracket_operator_length(text);
    for (size_t i = 0; i < COUNT_OF(spelled_out); i++)
        if (starts_with_word(text, slice_from(spelled_out[i])))
            return strlen(spelled_out[i]);
    return 0;
}

static struct match scan_word(struct slice text)
{
    struct slice rest = text;
    size_t length = slice_take(&rest, SLICE("operator")) ? operator_length(rest) : 0;
    return match_of(NAME_WORD, length > 0 ? text.length - rest.length + length : word_length(text));
}

/* Whether `text` starts with a conversion's own `()`, rather than with a part of its type. */
static bool ends_conversion(struct slice text)
{
    if (!slice_take(&text, SLICE("()")))
        return false;
    for (size_t length; (length = qualifier_length(text)) > 0;)
        text = slice_skip(text, length);
    return text.length == 0 || text.bytes[0] == ':' || text.bytes[0] == ' ';
}

/* In `operator int<int>` the arguments are the function's, in `operator Box<int>` the type's.
 * They are the function's if the type cannot take any, or if it is itself the first of them. */
static bool are_own_arguments(struct slice type, struct slice arguments)
{
    arguments = slice_skip(arguments, 1);
    return !is_name_byte(slice_end(type)[-1]) ||
           (slice_take(&arguments, slice_skip(type, 1)) && arguments.length > 0 &&
            slice_has(SLICE(",> "), arguments.bytes[0]));
}

static struct match scan_conversion(struct slice text)
{
    enum name_token_kind kind = NAME_CONVERSION;
    size_t at = 1;
    for (size_t length; at < text.length && !ends_conversion(slice_skip(text, at)); at += length) {
        struct slice rest = slice_skip(text, at);
        char byte = rest.bytes[0];
        length = byte == '('   ? bracket_length(rest, ')')
                 : byte == '<' ? bracket_angle_length(rest)
                               : 1;
        if (length == 0)
            return match_of(NAME_BROKEN, 0);
        bool own = byte == '<' && are_own_arguments(slice_head(text, at), slice_head(rest, length));
        kind = own ? NAME_TEMPLATE_CONVERSION : NAME_CONVERSION;
    }
    return match_of(kind, at);
}

/* Parameters, or the start of a return type that wraps the name, after `indent` spaces. */
static struct match scan_parentheses(struct name_scanner *scanner, size_t indent)
{
    struct slice text = scanner->rest, group = slice_skip(text, indent);
    if (slice_starts_with(group, ANONYMOUS_NAMESPACE))
        return indent > 0 ? match_of(NAME_RESTART, indent)
                          : match_of(NAME_WORD, ANONYMOUS_NAMESPACE.length);
    if (scanner->wrapped && (indent > 0 || scanner->previous.kind == NAME_RESTART))
        return match_of(NAME_RESTART, indent + 1);

    size_t length = bracket_length(group, ')');
    if (length == 0)
        return match_of(NAME_BROKEN, 0);
    struct slice after = slice_skip(group, length);
    if ((indent > 0 || scanner->previous.kind == NAME_RESTART) &&
        (slice_starts_with(after, SLICE("(")) || slice_starts_with(after, SLICE(" [")))) {
        scanner->wrapped = true;
        return match_of(NAME_RESTART, indent + 1);
    }
    return match_of(NAME_PARAMETERS, indent + length);
}

/* Angle brackets after `indent` bytes: the `::` of Rust, or the space in `operator< <int>`. */
static struct match scan_angles(const struct name_scanner *scanner, size_t indent)
{
    struct slice text = scanner->rest;
    size_t length = bracket_angle_length(slice_skip(text, indent));
    if (length == 0)
        return match_of(NAME_BROKEN, 0);
    length += indent;

    /* .NET's compilers make up names such as `Cart::<Add>b__0` and `Cart/<Add>d__1`. */
    bool starts_word = length < text.length && is_name_byte(text.bytes[length]);
    if (starts_word && indent > 0)
        return match_of(NAME_COLONS, indent);
    enum name_token_kind kind = scanner->previous.kind;
    bool follows_name = kind == NAME_ABI_TAG || kind == NAME_BRACED || kind == NAME_WORD;
    return match_of(follows_name && !starts_word ? NAME_ARGUMENTS : NAME_ANGLED, length);
}

static struct match scan_space(struct name_scanner *scanner)
{
    struct slice text = scanner->rest, previous = scanner->previous.text;
    size_t length = qualifier_length(text);
    if (length > 0)
        return match_of(NAME_QUALIFIER, length);
    if (slice_equal(previous, SLICE("operator")))
        return scan_conversion(text);
    if (slice_starts_with(text, SLICE(" (")))
        return scan_parentheses(scanner, 1);
    if (slice_starts_with(text, SLICE(" <")) && slice_starts_with(previous, SLICE("operator")))
        return scan_angles(scanner, 1);
    bool ends_preamble = scanner->after_space && (slice_equal(previous, SLICE("to")) ||
                                                  slice_equal(previous, SLICE("for")) ||
                                                  slice_equal(previous, SLICE("in")));
    return match_of(ends_preamble ? NAME_PREAMBLE : NAME_RESTART, 1);
}

static struct match scan(struct name_scanner *scanner)
{
    struct slice text = scanner->rest;
    if (text.length == 0)
        return (struct match){NAME_END, 0};
    switch (text.bytes[0]) {
    case ' ':
        return scan_space(scanner);
    case '*':
    case '&':
    case ';':
        return match_of(NAME_RESTART, 1);
    case '.':
        return match_of(NAME_DOT, 1);
    case ':':
        /* Rust's `m::<impl A for X>::f` names a scope, and is no instance of `m`. */
        if (slice_starts_with(text, SLICE("::<")) && !slice_starts_with(text, SLICE("::<impl ")))
            return scan_angles(scanner, 2);
        return slice_starts_with(text, SLICE("::")) ? match_of(NAME_COLONS, 2)
                                                    : match_of(NAME_RESTART, 1);
    case '<':
        return scan_angles(scanner, 0);
    case '(':
        return scan_parentheses(scanner, 0);
    case '[':
        return match_of(slice_starts_with(text, SLICE("[abi:")) ? NAME_ABI_TAG : NAME_WORD,
                        bracket_length(text, ']'));
    case '{':
        return match_of(NAME_BRACED, bracket_length(text, '}'));
    case ')':
        return match_of(scanner->wrapped ? NAME_END : NAME_BROKEN, 1);
    case '>':
        return match_of(NAME_BROKEN, 0);
    default:
        return scan_word(text);
    }
}

struct name_token name_next_token(struct name_scanner *scanner)
{
    struct match match = scan(scanner);
    struct name_token token = {match.kind, {scanner->rest.bytes, match.length}};
    scanner->rest = slice_skip(scanner->rest, match.length);
    scanner->after_space = scanner->previous.kind == NAME_RESTART;
    scanner->previous = token;
    return token;
}
