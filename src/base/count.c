#include "base/count.h"

#include "base/word.h"

#define EIGHT_DIGITS UINT64_C(100000000)

/* One digit per byte, the most significant in the lowest: three divisions, each across lanes. */
static uint64_t spread_digits(uint64_t below_eight_digits)
{
    uint64_t fours = below_eight_digits / 10000 | below_eight_digits % 10000 << 32;
    uint64_t hundreds = fours * 10486 >> 20 & UINT64_C(0x0000007f0000007f);
    uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
    uint64_t tens = twos * 103 >> 10 & UINT64_C(0x000f000f000f000f);
    return tens | (twos - tens * 10) << 8;
}

char *count_print(char *out, uint64_t count)
{
    if (count >= EIGHT_DIGITS) {
        out = count_print(out, count / EIGHT_DIGITS);
        word_store(out, spread_digits(count % EIGHT_DIGITS) + WORD_OF('0'));
        return out + 8;
    }
    uint64_t digits = spread_digits(count);
    unsigned zeros = word_lowest_bit(digits | UINT64_C(1) << 56) / 8;
    word_store(out, (digits + WORD_OF('0')) >> (8 * zeros));
    return out + 8 - zeros;
}

bool count_parse(struct slice text, uint64_t largest, uint64_t *value)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (!is_digit(text.bytes[i]))
            return false;
        uint64_t digit = (uint64_t)(text.bytes[i] - '0');
        sum = i < 19 ? sum * 10 + digit : count_add(count_multiply(sum, 10), digit);
    }
    *value = sum;
    return text.length > 0 && sum <= largest;
}
