/* Rust's legacy mangling: a C++ nested name whose last part is a hash, with `$` escapes. */
#include "names/demangle/rust.h"

#include "names/demangle/letters.h"

enum {
    HASH_DIGITS = 16,
    HASH_PART_LENGTH = 3 + HASH_DIGITS, /* with the `17h` */
    FEWEST_DISTINCT_DIGITS = 5          /* with fewer, c++filt takes the hash for a C++ name */
};

/* _ZN <part>+ E [. <suffix>]    Gives the parts, or nothing. */
static struct slice parts_of(struct slice symbol)
{
    if (!slice_take(&symbol, SLICE("_ZN")))
        return SLICE("");
    while (!slice_take_last(&symbol, SLICE("E"))) {
        if (!slice_has(symbol, '.'))
            return SLICE("");
        symbol = slice_cut_last(symbol, '.').before;
    }
    return symbol;
}

/* 17h <16 hexadecimal digits> */
static bool is_hash(struct slice part)
{
    if (!slice_take(&part, SLICE("17h")))
        return false;
    unsigned seen = 0, distinct = 0;
    for (size_t i = 0; i < part.length; i++) {
        int digit = lower_hex_value(part.bytes[i]);
        if (digit < 0)
            return false;
        distinct += !(seen >> digit & 1);
        seen |= 1U << digit;
    }
    return distinct >= FEWEST_DISTINCT_DIGITS;
}

/* <part> ::= <length> <bytes>    Gives nothing if there is no such part. */
static struct slice take_part(struct slice *parts)
{
    const char *at = parts->bytes;
    size_t length = rust_take_length(&at);
    if (*parts->bytes == '0' || at > slice_end(*parts) || length > (size_t)(slice_end(*parts) - at))
        return SLICE("");
    *parts = slice_between(at + length, slice_end(*parts));
    return (struct slice){at, length};
}

/* $ <two capitals> $ | $C$ | $u <two hexadecimal digits> $    Gives the byte meant, or 0. */
static char take_escape(struct slice *text)
{
    static const struct {
        char written[5], meant;
    } escapes[] = {{"$LT$", '<'}, {"$GT$", '>'}, {"$RF$", '&'}, {"$LP$", '('},
                   {"$RP$", ')'}, {"$BP$", '*'}, {"$SP$", '@'}};

    const char *bytes = text->bytes;
    if (text->length >= 5 && bytes[1] == 'u' && bytes[4] == '$') {
        int high = lower_hex_value(bytes[2]), low = lower_hex_value(bytes[3]);
        if (high < 2 || high > 7 || low < 0)
            return 0;
        *text = slice_skip(*text, 5);
        return (char)(high * 16 + low);
    }
    for (size_t i = 0; i < COUNT_OF(escapes); i++)
        if (slice_take(text, (struct slice){escapes[i].written, 4}))
            return escapes[i].meant;
    return slice_take(text, SLICE("$C$")) ? ',' : 0;
}

static void print_part(struct slice part, struct output *output)
{
    if (slice_starts_with(part, SLICE("_$"))) /* the `_` only makes it an identifier */
        part = slice_skip(part, 1);
    while (part.length > 0) {
        size_t plain = 0;
        if (part.bytes[0] == '$') {
            char meant = take_escape(&part);
            if (meant)
                output_byte(output, meant);
            else
                plain = part.length; /* c++filt decodes nothing after an unknown escape */
        } else if (slice_take(&part, SLICE(".."))) {
            output_text(output, SLICE("::"));
        } else {
            do
                plain++;
            while (plain < part.length && part.bytes[plain] != '$' && part.bytes[plain] != '.');
        }
        output_padded(output, slice_head(part, plain));
        part = slice_skip(part, plain);
    }
}

bool rust_legacy_demangle(struct slice symbol, enum demangle_style style, struct output *output)
{
    struct slice parts = parts_of(symbol);
    if (parts.length <= HASH_PART_LENGTH)
        return false;
    struct slice hash = slice_skip(parts, parts.length - HASH_PART_LENGTH);
    if (!is_hash(hash))
        return false;

    for (parts.length -= hash.length; parts.length > 0;) {
        struct slice part = take_part(&parts);
        if (part.length == 0) {
            output->at = output->start;
            return false;
        }
        if (output->at != output->start)
            output_text(output, SLICE("::"));
        print_part(part, output);
    }
    if (style == DEMANGLE_IN_FULL) {
        output_text(output, SLICE("::h"));
        output_text(output, slice_skip(hash, HASH_PART_LENGTH - HASH_DIGITS));
    }
    return true;
}
