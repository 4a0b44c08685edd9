#include "base/ending.h"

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
    char byte = distance < path.length ? path.bytes[path.length - 1 - distance] : '/';
    return byte == '/' ? 0 : (unsigned char)byte;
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
