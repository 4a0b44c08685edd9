#include "names/bracket.h"

#include "base/word.h"

size_t bracket_length(struct slice text, char closer)
{
    const char *at = text.bytes + 1, *end = slice_end(text);
    for (size_t depth = 1; depth > 0; depth--) {
        const char *close = memchr(at, closer, (size_t)(end - at));
        if (!close)
            return 0;
        for (; (at = memchr(at, text.bytes[0], (size_t)(close - at))) != NULL; at++)
            depth++;
        at = close + 1;
    }
    return (size_t)(at - text.bytes);
}

size_t bracket_operator_length(struct slice text)
{
    static const char longest_first[][4] = {"()", "[]", "<=>", "<<=", ">>=", "->*", "<<",
                                            ">>", "<=", ">=",  "->",  "<",   ">"};
    /* LLVM writes `operator< <int>` without the space. */
    if (slice_starts_with(text, SLICE("<<")) && text.length > 2 && is_name_byte(text.bytes[2]))
        return 1;
    for (size_t i = 0; i < COUNT_OF(longest_first) && text.length > 0; i++)
        if (text.bytes[0] == longest_first[i][0] &&
            slice_starts_with(text, slice_from(longest_first[i])))
            return strlen(longest_first[i]);

    size_t length = 0;
    while (length < text.length && slice_has(SLICE("+-*/%^&|~!=,"), text.bytes[length]))
        length++;
    return length;
}

/* The index of the first `<`, `>` or `(` from `at` on, or the length. Most of a long name is
 * template arguments, so this takes eight bytes at a time. */
static size_t next_bracket(struct slice text, size_t at)
{
    for (; at < text.length; at += 8) {
        uint64_t word = word_load_part(text.bytes + at, text.length - at);
        /* These have a zero byte at each bracket; `<` and `>` differ in one bit. */
        uint64_t angles = (word | WORD_OF('<' ^ '>')) ^ WORD_OF('>');
        uint64_t parentheses = word ^ WORD_OF('(');
        uint64_t zeros =
            ((angles - WORD_OF(1)) & ~angles) | ((parentheses - WORD_OF(1)) & ~parentheses);
        if ((zeros &= WORD_OF(0x80)) != 0)
            return at + word_lowest_bit(zeros) / 8;
    }
    return text.length;
}

static bool ends_with_word_operator(struct slice text)
{
    return slice_take_last(&text, SLICE("operator")) &&
           (text.length == 0 || !is_name_byte(text.bytes[text.length - 1]));
}

/* How many bytes at the start of `rest` only look like brackets, given the text `before` them. */
static size_t lookalike_length(struct slice before, struct slice rest)
{
    switch (before.bytes[before.length - 1]) {
    case 'r':
        return ends_with_word_operator(before) ? bracket_operator_length(rest) : 0;
    case '-': /* -> */
        return rest.bytes[0] == '>';
    case '.': /* the same arrow in a legacy Rust symbol */
        return rest.bytes[0] == '>' && slice_ends_with(before, SLICE(" ."));
    case '\'': /* a character constant in Rust */
        return slice_ends_with(before, SLICE("<'")) || slice_ends_with(before, SLICE(" '"));
    case ' ': /* LLVM's `N < 7` and `(4) >> (1)` */
        if (slice_starts_with(rest, SLICE("<< ")) ||
            (slice_starts_with(rest, SLICE(">> ")) && slice_ends_with(before, SLICE(") "))))
            return 2;
        if (slice_starts_with(rest, SLICE("< ")))
            return 1;
        break;
    default:
        break;
    }
    return rest.length > 1 && rest.bytes[1] == '=' && rest.bytes[0] != '(';
}

/* Parentheses among template arguments, with the operator after them if they hold an operand:
 * `(1)<(7)`, `(4)>>(1)`. The latter must be told from the end of `f<g<void (int)>>(int)`. */
static size_t operand_length(struct slice before, struct slice rest)
{
    size_t length = bracket_length(rest, ')');
    if (length == 0)
        return 0;
    struct slice after = slice_skip(rest, length);
    if (slice_starts_with(after, SLICE("<")))
        return length + (slice_starts_with(after, SLICE("<<")) ? 2 : 1);
    if (slice_starts_with(after, SLICE(">>(")) &&
        (slice_ends_with(before, SLICE("<")) || slice_ends_with(before, SLICE(", "))))
        return length + 2;
    return length;
}

size_t bracket_angle_length(struct slice text)
{
    size_t at = 1, depth = 1;
    while ((at = next_bracket(text, at)) < text.length) {
        struct slice before = {text.bytes, at}, rest = {text.bytes + at, text.length - at};
        size_t length = lookalike_length(before, rest);
        if (length > 0) {
            at += length;
        } else if (rest.bytes[0] == '(') {
            if ((length = operand_length(before, rest)) == 0)
                return 0;
            at += length;
        } else {
            at++;
            depth = rest.bytes[0] == '<' ? depth + 1 : depth - 1;
            if (depth == 0)
                return at;
        }
    }
    return 0;
}
