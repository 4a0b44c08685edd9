#include "base/count.h"

char *count_print_long(char *out, uint64_t count)
{
    out = count_print(out, count / EIGHT_DIGITS);
    word_store(out, count_spread_digits(count % EIGHT_DIGITS) + WORD_OF('0'));
    return out + 8;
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
