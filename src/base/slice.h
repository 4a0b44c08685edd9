/* A view of bytes that someone else owns. */
#ifndef COVTAB_BASE_SLICE_H
#define COVTAB_BASE_SLICE_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

struct slice {
    const char *bytes; /* may be NULL if the length is 0 */
    size_t length;
};

/* The parts around a separator. Without one, `before` is the whole text. */
struct cut {
    struct slice before, after;
    bool found;
};

#define SLICE(literal) ((struct slice){"" literal, sizeof(literal) - 1})

/* The two arguments of printf's "%.*s". */
#define SLICE_ARGS(text) (int)(text).length, ((text).length ? (text).bytes : "")

/* The same, for a message, which quotes only the start of a long text. */
#define EXCERPT_ARGS(text) SLICE_ARGS(slice_head(text, 200))

static inline bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static inline bool is_letter(char byte)
{
    return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
}

/* Of either case; -1 for any other byte. */
static inline int hex_digit_value(char byte)
{
    if (is_digit(byte))
        return byte - '0';
    return is_letter(byte) && (byte | 0x20) <= 'f' ? (byte | 0x20) - 'a' + 10 : -1;
}

static inline bool is_space(char byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static inline struct slice slice_from(const char *text)
{
    return (struct slice){text, strlen(text)};
}

static inline struct slice slice_between(const char *start, const char *end)
{
    return (struct slice){start, (size_t)(end - start)};
}

static inline const char *slice_end(struct slice text)
{
    return text.length ? text.bytes + text.length : text.bytes;
}

static inline struct slice slice_head(struct slice text, size_t length)
{
    return (struct slice){text.bytes, length < text.length ? length : text.length};
}

static inline struct slice slice_skip(struct slice text, size_t length)
{
    if (length >= text.length)
        return (struct slice){slice_end(text), 0};
    return (struct slice){text.bytes + length, text.length - length};
}

static inline bool slice_equal(struct slice a, struct slice b)
{
    return a.length == b.length && (a.length == 0 || memcmp(a.bytes, b.bytes, a.length) == 0);
}

static inline bool slice_starts_with(struct slice text, struct slice prefix)
{
    return text.length >= prefix.length &&
           slice_equal((struct slice){text.bytes, prefix.length}, prefix);
}

static inline bool slice_ends_with(struct slice text, struct slice suffix)
{
    return text.length >= suffix.length &&
           slice_equal(slice_skip(text, text.length - suffix.length), suffix);
}

/* Removes `prefix` from the text, if it is there. */
static inline bool slice_take(struct slice *text, struct slice prefix)
{
    if (!slice_starts_with(*text, prefix))
        return false;
    *text = slice_skip(*text, prefix.length);
    return true;
}

/* Removes `suffix` from the text, if it is there. */
static inline bool slice_take_last(struct slice *text, struct slice suffix)
{
    if (!slice_ends_with(*text, suffix))
        return false;
    text->length -= suffix.length;
    return true;
}

static inline bool slice_has(struct slice text, char byte)
{
    return text.length > 0 && memchr(text.bytes, byte, text.length) != NULL;
}

struct slice slice_trim_slowly(struct slice text);

/* Without white space at either end. No-break spaces count as white space. */
static inline struct slice slice_trim(struct slice text)
{
    bool trim = text.length > 0 && (signed char)text.bytes[0] > ' ' &&
                (signed char)text.bytes[text.length - 1] > ' ';
    return trim ? text : slice_trim_slowly(text);
}

/* Bytewise, like strcmp. */
int slice_compare(struct slice a, struct slice b);

/* Ignores the case of ASCII letters. */
bool slice_equal_caseless(struct slice a, struct slice b);

bool slice_is_digits(struct slice text);

struct cut slice_cut(struct slice text, char separator);
struct cut slice_cut_last(struct slice text, char separator);
struct cut slice_cut_text(struct slice text, struct slice separator);

static inline bool slice_contains(struct slice text, struct slice part)
{
    return slice_cut_text(text, part).found;
}

#endif
