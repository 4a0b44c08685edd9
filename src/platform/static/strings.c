/* Only for the static binary, whose linker sends calls of three functions here. musl compares a
 * byte at a time and is slow to start a short copy, which can double the time of a merge. */
#include "base/scan.h"

int quick_memcmp(const char *a, const char *b, size_t length) __asm__("__wrap_memcmp");
const char *quick_memchr(const char *text, int byte, size_t length) __asm__("__wrap_memchr");
char *quick_memcpy(char *to, const char *from, size_t length) __asm__("__wrap_memcpy");
char *musl_memcpy(char *to, const char *from, size_t length) __asm__("__real_memcpy");

int quick_memcmp(const char *a, const char *b, size_t length)
{
    uint64_t first = word_load_part(a, length), second = word_load_part(b, length);
    for (size_t done = 8; first == second && done < length; done += 8) {
        size_t at = done + 8 <= length ? done : length - 8; /* the last may overlap */
        first = word_load(a + at);
        second = word_load(b + at);
    }
    return first == second ? 0 : word_reversed(first) < word_reversed(second) ? -1 : 1;
}

/* `length` may reach past what can be read, if the byte comes before. So this reads aligned
 * sixteens, which never cross into another page. */
const char *quick_memchr(const char *text, int byte, size_t length)
{
    size_t skipped = (uintptr_t)text % 16;
    for (size_t at = 0; at < length; at += 16 - skipped, skipped = 0) {
        unsigned mask = scan_equal(text + at - skipped, (char)byte) >> skipped;
        if (mask) {
            at += word_lowest_bit(mask);
            return at < length ? text + at : NULL;
        }
    }
    return NULL;
}

static inline void copy_in_steps(char *to, const char *from, size_t length, size_t step)
{
    for (size_t at = 0; at + step < length; at += step)
        memcpy(to + at, from + at, step);
    memcpy(to + length - step, from + length - step, step);
}

char *quick_memcpy(char *to, const char *from, size_t length)
{
    if (length > 512)
        return musl_memcpy(to, from, length);
    if (length >= 16)
        copy_in_steps(to, from, length, 16);
    else if (length >= 4)
        copy_in_steps(to, from, length, 4);
    else if (length >= 1)
        copy_in_steps(to, from, length, 1);
    return to;
}
