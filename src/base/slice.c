#include "base/slice.h"

#include "base/scan.h"

struct slice slice_trim_slowly(struct slice text)
{
    while (text.length > 0) {
        if (is_space(text.bytes[0]))
            text = slice_skip(text, 1);
        else if (is_space(text.bytes[text.length - 1]))
            text.length--;
        else if (!slice_take(&text, SLICE("\xc2\xa0")) &&
                 !slice_take_last(&text, SLICE("\xc2\xa0")))
            break;
    }
    return text;
}

int slice_compare(struct slice a, struct slice b)
{
    size_t shared = a.length < b.length ? a.length : b.length;
    int order = shared ? memcmp(a.bytes, b.bytes, shared) : 0;
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

bool slice_equal_caseless(struct slice a, struct slice b)
{
    if (a.length != b.length)
        return false;
    for (size_t i = 0; i < a.length; i++) {
        int difference = a.bytes[i] ^ b.bytes[i];
        if (difference != 0 && (difference != 0x20 || !is_letter(a.bytes[i])))
            return false;
    }
    return true;
}

bool slice_is_digits(struct slice text)
{
    for (size_t i = 0; i < text.length; i++) {
        if (!is_digit(text.bytes[i]))
            return false;
    }
    return text.length > 0;
}

static struct cut cut_at(struct slice text, const char *separator, size_t length)
{
    if (!separator)
        return (struct cut){text, {slice_end(text), 0}, false};
    return (struct cut){slice_between(text.bytes, separator),
                        slice_between(separator + length, slice_end(text)), true};
}

struct cut slice_cut(struct slice text, char separator)
{
    return cut_at(text, text.length ? memchr(text.bytes, separator, text.length) : NULL, 1);
}

struct cut slice_cut_last(struct slice text, char separator)
{
    for (size_t i = text.length; i-- > 0;) {
        if (text.bytes[i] == separator)
            return cut_at(text, text.bytes + i, 1);
    }
    return cut_at(text, NULL, 0);
}

/* Bit N of `likely` stands for the place N bytes after `at`. */
static const char *first_match(const char *at, unsigned likely, struct slice separator)
{
    for (; likely; likely &= likely - 1) {
        if (memcmp(at + word_lowest_bit(likely), separator.bytes, separator.length) == 0)
            return at + word_lowest_bit(likely);
    }
    return NULL;
}

/* Sifts sixteen places at once by their first and last bytes. */
struct cut slice_cut_text(struct slice text, struct slice separator)
{
    if (text.length < separator.length)
        return cut_at(text, NULL, 0);
    size_t span = separator.length - 1, places = text.length - span;
    const char first = separator.bytes[0], last = separator.bytes[span], *found = NULL;
    if (places < 16) {
        unsigned likely = 0;
        for (size_t i = 0; i < places; i++)
            likely |= (unsigned)(text.bytes[i] == first) << i;
        return cut_at(text, first_match(text.bytes, likely, separator), separator.length);
    }
    for (const char *at = text.bytes, *final = text.bytes + places - 16;; at += 16) {
        at = at < final ? at : final;
        unsigned likely = scan_equal(at, first) & scan_equal(at + span, last);
        if ((likely && (found = first_match(at, likely, separator))) || at == final)
            return cut_at(text, found, separator.length);
    }
}
