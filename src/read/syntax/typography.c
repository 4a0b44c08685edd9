#include "read/syntax/typography.h"

bool take_dash(struct slice *text)
{
    static const char *const dashes[] = {"-",
                                         "\xe2\x80\x90",
                                         "\xe2\x80\x91",
                                         "\xe2\x80\x92",
                                         "\xe2\x80\x93",
                                         "\xe2\x80\x94",
                                         "\xe2\x88\x92"};
    for (size_t i = 0; i < COUNT_OF(dashes); i++) {
        if (slice_take(text, slice_from(dashes[i])))
            return true;
    }
    return false;
}

void undo_typography(struct buffer *words, size_t start)
{
    struct slice text = slice_skip(buffer_slice(words), start);
    if (!slice_has(text, '\xe2'))
        return;
    for (words->length = start; text.length > 0; words->length++) {
        char *to = &words->bytes[words->length];
        if ((to == words->bytes + start || slice_has(SLICE(" \t|\xa0"), to[-1])) &&
            take_dash(&text)) {
            *to = '-';
        } else if (slice_take(&text, SLICE("\xe2\x80\x9c")) ||
                   slice_take(&text, SLICE("\xe2\x80\x9d"))) {
            *to = '"';
        } else {
            *to = text.bytes[0];
            text = slice_skip(text, 1);
        }
    }
}
