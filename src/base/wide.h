/* AVX2 and BMI1. Where WIDE is defined, a function that is marked with it may use them. It may be
 * called only if the runtime has wide vectors. */
#ifndef COVTAB_BASE_WIDE_H
#define COVTAB_BASE_WIDE_H

#include "base/word.h"

#if defined(__x86_64__) && !defined(COVTAB_PORTABLE)
#include <immintrin.h>

#define WIDE __attribute__((target("avx2,bmi")))

/* Bit N says whether byte N of the 64 at `at` is one of the two. */
WIDE ALWAYS_INLINE uint64_t wide_either(const char *at, char first, char second)
{
    uint64_t mask = 0;
    for (int half = 0; half < 64; half += 32) {
        __m256i bytes = _mm256_loadu_si256((const void *)(at + half));
        __m256i either = _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(first)) |
                         _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(second));
        mask |= (uint64_t)(uint32_t)_mm256_movemask_epi8(either) << half;
    }
    return mask;
}
#endif

#endif
