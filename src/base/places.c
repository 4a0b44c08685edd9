#include "base/places.h"

#include "base/scan.h"
#include "base/wide.h"

typedef uint64_t window_mask(const char *at, char first, char second);

ALWAYS_INLINE size_t list_with(window_mask *mask_of, struct slice padded, char first, char second,
                               uint16_t *places)
{
    size_t count = 0;
    uint64_t follows = 1;
    for (size_t at = 0; at < padded.length; at += 64) {
        uint64_t all = mask_of(padded.bytes + at, first, second),
                 mask = all & ~(all << 1 | follows);
        follows = all >> 63;
        do {
#pragma GCC unroll 4
            for (int i = 0; i < 4; i++) {
                places[count] = (uint16_t)(at + word_lowest_bit(mask | UINT64_C(1) << 63));
                count += mask != 0;
                mask &= mask - 1;
            }
        } while (mask);
    }
    while (count > 0 && places[count - 1] >= padded.length)
        count--;
    return count;
}

ALWAYS_INLINE uint64_t narrow_mask(const char *at, char first, char second)
{
    return scanner_start((struct slice){at, 64}, first, second).mask;
}

#ifdef WIDE
WIDE static size_t list_widely(struct slice padded, char first, char second, uint16_t *places)
{
    return list_with(wide_either, padded, first, second, places);
}
#endif

size_t list_places(const struct runtime *runtime, struct slice padded, char first, char second,
                   uint16_t places[MOST_PLACES])
{
#ifdef WIDE
    if (runtime->has_wide_vectors)
        return list_widely(padded, first, second, places);
#else
    (void)runtime;
#endif
    return list_with(narrow_mask, padded, first, second, places);
}
