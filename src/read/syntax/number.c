#include "read/syntax/number.h"

enum { LONGEST_NUMBER = 400 }; /* a double, written out in full */

static size_t digits_length(struct slice text)
{
    size_t length = 0;
    while (length < text.length && is_digit(text.bytes[length]))
        length++;
    return length;
}

/* Takes the integer from "1,234,567.0" or the Indian "12,34,567", if `mark` groups it. */
static size_t take_groups(struct slice *text, struct slice mark)
{
    size_t length = digits_length(*text), groups = 0;
    if (length == 0 || length > 3 || text->bytes[0] == '0')
        return 0;
    struct slice rest = slice_skip(*text, length);
    for (; slice_take(&rest, mark); groups++) {
        length = digits_length(rest);
        if (length != 2 && length != 3)
            return 0;
        rest = slice_skip(rest, length);
    }
    bool exponent = rest.length > 0 && is_letter(rest.bytes[0]);
    if (groups == 0 || length != 3 || exponent)
        return 0;
    *text = rest;
    return groups;
}

/* Takes what precedes the decimal mark. Returns false if a point may be either kind of mark. */
static bool take_integer(struct slice *text, enum number_style style)
{
    static const char *const marks[] = {",",           ".", " ", "'", "\xc2\xa0", "\xe2\x80\xaf",
                                        "\xe2\x80\x99"};
    for (size_t i = 0; style != NUMBER_PLAIN && i < COUNT_OF(marks); i++) {
        size_t groups = take_groups(text, slice_from(marks[i]));
        if (groups > 0)
            return marks[i][0] != '.' || groups > 1 || text->length > 0 ||
                   style == NUMBER_CONTINENTAL;
    }
    *text = slice_skip(*text, digits_length(*text));
    return true;
}

/* The digits of `mantissa`, of which the first `whole` precede the point. All in integers, since a
 * double would round above 2^53. */
static enum number_verdict evaluate(struct slice mantissa, long whole, uint64_t *value)
{
    bool huge = false;
    *value = 0;
    for (size_t i = 0; i < mantissa.length || whole > 0; i++) {
        if (i < mantissa.length && !is_digit(mantissa.bytes[i]))
            continue;
        uint64_t digit = i < mantissa.length ? (uint64_t)(mantissa.bytes[i] - '0') : 0;
        if (whole-- > 0) {
            huge |= *value > (UINT64_MAX - digit) / 10;
            *value = count_add(count_multiply(*value, 10), digit);
        } else if (digit != 0) {
            return NUMBER_FRACTIONAL;
        }
    }
    return huge ? NUMBER_HUGE : NUMBER_EXACT;
}

enum number_verdict number_parse(struct slice text, enum number_style style, uint64_t *value)
{
    if (count_parse(text, UINT64_MAX - 1, value)) /* digits alone, as nearly always */
        return NUMBER_EXACT;
    text = slice_trim(text);
    bool negative = slice_take(&text, SLICE("-"));
    if (!negative)
        slice_take(&text, SLICE("+"));
    if (digits_length(text) == 0 || text.length > LONGEST_NUMBER)
        return NUMBER_INVALID;

    const char *start = text.bytes;
    if (!take_integer(&text, style))
        return NUMBER_AMBIGUOUS;
    long whole = 0;
    for (const char *at = start; at < text.bytes; at++)
        whole += is_digit(*at);
    if (slice_take(&text, SLICE(".")) || (style != NUMBER_PLAIN && slice_take(&text, SLICE(",")))) {
        if (digits_length(text) == 0)
            return NUMBER_INVALID;
        text = slice_skip(text, digits_length(text));
    }
    struct slice mantissa = slice_between(start, text.bytes);

    if (slice_take(&text, SLICE("e")) || slice_take(&text, SLICE("E"))) {
        bool down = !slice_take(&text, SLICE("+")) && slice_take(&text, SLICE("-"));
        uint64_t exponent;
        if (!count_parse(text, LONGEST_NUMBER, &exponent))
            return NUMBER_INVALID;
        whole += down ? -(long)exponent : (long)exponent;
    } else if (text.length > 0) {
        return NUMBER_INVALID;
    }
    enum number_verdict verdict = evaluate(mantissa, whole, value);
    if (!negative || verdict == NUMBER_FRACTIONAL || *value == 0)
        return verdict;
    *value = 0;
    return NUMBER_NEGATIVE;
}
