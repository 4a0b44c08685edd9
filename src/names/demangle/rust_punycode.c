/* Punycode (RFC 3492), in which Rust's v0 mangling writes identifiers that are not ASCII. */
#include "names/demangle/rust.h"

#include "names/demangle/letters.h"

/* The parameters of section 5. */
enum {
    BASE = 36,
    LOWEST_THRESHOLD = 1,
    HIGHEST_THRESHOLD = 26,
    SKEW = 38,
    DAMP = 700,
    INITIAL_BIAS = 72,
    INITIAL_CODE_POINT = 128
};

enum { LAST_CODE_POINT = 0x10ffff };

/* Section 6.1 */
static uint64_t adapted_bias(uint64_t delta, uint64_t count, bool first)
{
    delta /= first ? DAMP : 2;
    delta += delta / count;
    uint64_t bias = 0;
    for (; delta > (BASE - LOWEST_THRESHOLD) * HIGHEST_THRESHOLD / 2; bias += BASE)
        delta /= BASE - LOWEST_THRESHOLD;
    return bias + (BASE - LOWEST_THRESHOLD + 1) * delta / (delta + SKEW);
}

/* Section 3.3: an integer that ends with its first digit below the threshold. */
static bool take_delta(struct slice *digits, uint64_t bias, uint64_t *delta)
{
    *delta = 0;
    uint64_t weight = 1;
    for (uint64_t level = BASE; digits->length > 0 && weight <= UINT32_MAX; level += BASE) {
        char byte = digits->bytes[0];
        if (!is_lower(byte) && !is_digit(byte))
            return false;
        *digits = slice_skip(*digits, 1);
        uint64_t digit = (uint64_t)(is_lower(byte) ? byte - 'a' : byte - '0' + 26);
        uint64_t threshold = level <= bias ? LOWEST_THRESHOLD : level - bias;
        if (threshold > HIGHEST_THRESHOLD)
            threshold = HIGHEST_THRESHOLD;
        *delta += digit * weight;
        if (digit < threshold)
            return true;
        weight *= BASE - threshold;
    }
    return false;
}

/* Inserts a code point before the `index`th of those that have been printed since `start`. */
static void insert(struct output *output, char *start, uint64_t index, uint32_t code_point)
{
    char bytes[4];
    struct buffer encoded = {.bytes = bytes, .capacity = sizeof bytes};
    buffer_append_utf8(&encoded, code_point);
    if (!output_spend(output, (size_t)(output->at - start)) ||
        !output_has_room(output, encoded.length))
        return;

    char *place = start;
    for (; index > 0; index--) {
        do
            place++;
        while (place < output->at && (*place & 0xc0) == 0x80);
    }
    memmove(place + encoded.length, place, (size_t)(output->at - place));
    memcpy(place, bytes, encoded.length);
    output->at += encoded.length;
}

/* Section 6.2: [<ASCII> _] <delta>+ */
void rust_print_punycode(struct slice encoded, struct output *output)
{
    struct cut cut = slice_cut_last(encoded, '_');
    struct slice ascii = cut.found ? cut.before : SLICE("");
    struct slice digits = cut.found ? cut.after : encoded;
    char *start = output->at;
    output_text(output, ascii);

    uint64_t count = ascii.length, index = 0, code_point = INITIAL_CODE_POINT, bias = INITIAL_BIAS;
    do {
        uint64_t delta;
        bool sound = take_delta(&digits, bias, &delta);
        bias = adapted_bias(delta, count + 1, count == ascii.length);
        count++;
        code_point += (index + delta) / count;
        index = (index + delta) % count;
        if (sound && code_point <= LAST_CODE_POINT)
            insert(output, start, index++, (uint32_t)code_point);
        else
            output_refuse(output);
    } while (digits.length > 0 && !output_refused(output));
}
