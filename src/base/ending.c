#include "base/ending.h"

#include "base/hash.h"
#include "base/path.h"

bool path_take_ending(struct slice *path, struct slice ending)
{
    struct slice rest = *path;
    if (!slice_take_last(&rest, ending) || (rest.length > 0 && !slice_ends_with(rest, SLICE("/"))))
        return false;
    *path = path_folder(rest);
    return true;
}

/* A path's start counts as a slash, and a slash sorts before any other byte. */
static int byte_from_end(struct slice path, size_t distance)
{
    int byte = distance < path.length ? (unsigned char)path.bytes[path.length - 1 - distance] : '/';
    return byte == '/' ? 0 : byte;
}

struct slice path_common_ending(struct slice a, struct slice b)
{
    size_t whole = 0;
    for (size_t distance = 0; distance <= smaller(a.length, b.length) &&
                              byte_from_end(a, distance) == byte_from_end(b, distance);
         distance++)
        whole = byte_from_end(a, distance) == 0 ? distance : whole;
    struct slice ending = slice_skip(a, a.length - whole);
    while (path_is_absolute(ending))
        ending = slice_cut(ending, '/').after;
    return ending;
}

int path_compare_endings(struct slice a, struct slice b)
{
    for (size_t distance = 0; distance < smaller(a.length, b.length); distance++) {
        int difference = byte_from_end(a, distance) - byte_from_end(b, distance);
        if (difference != 0)
            return difference;
    }
    return (a.length > b.length) - (a.length < b.length);
}

struct slice path_reverse(struct slice path, char *room)
{
    for (size_t distance = 0; distance < path.length; distance++)
        room[distance] = (char)byte_from_end(path, distance);
    return (struct slice){room, path.length};
}

struct slice path_common_folder(struct slice a, struct slice b)
{
    for (struct slice rest = b; !slice_equal(a, b) && !path_take_folder(&rest, a);
         a = path_folder(a)) {
        if (path_is_root(a))
            return SLICE("");
    }
    return a;
}

bool path_is_root(struct slice path)
{
    return path_folder(path).length == path.length;
}

static bool take_number(struct slice *text)
{
    size_t digits = 0;
    while (digits < text->length && is_digit(text->bytes[digits]))
        digits++;
    *text = slice_skip(*text, digits);
    return digits > 0;
}

bool path_equal_but_for_numbers(struct slice a, struct slice b)
{
    while (take_number(&a) == take_number(&b)) {
        if (a.length == 0 || b.length == 0)
            return a.length == b.length;
        if (!slice_take(&a, slice_head(b, 1)))
            break;
        b = slice_skip(b, 1);
    }
    return false;
}

uint32_t path_hash_caseless(uint64_t seed, struct slice path)
{
    const uint64_t lower_case = UINT64_C(0x2020202020202020);
    for (; path.length > 0; path = slice_skip(path, 8))
        seed = hash_with(seed, word_load_part(path.bytes, path.length) | lower_case);
    return (uint32_t)seed;
}
