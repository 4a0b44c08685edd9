#include "read/lcov/wide_runs.h"

#include "base/scan.h"
#include "base/wide.h"

#ifdef WIDE
enum { ZERO = 0x80 }; /* in a shuffle */

/* Fails if the record is not plain, or its start is long. */
static bool learn_start(struct record_start *start, const char *record, enum counter_kind kind)
{
    /* Where each field's digits end once they are sorted, and how many it may have. */
    static const struct {
        unsigned char end, room;
    } places[] = {{16, 8}, {8, 4}, {4, 4}};
    *start = (struct record_start){0};
    memset(start->spread, 0xff, sizeof start->spread);
    memset(start->order, ZERO, sizeof start->order);
    memset(start->zeros, '0', sizeof start->zeros);
    memset(start->nines, 9, sizeof start->nines);
    size_t fields = kind == BRANCH_COUNTERS ? 3 : 1;
    size_t at = fields == 1 ? strlen("DA:") : strlen("BRDA:");
    memset(start->spread, 0, at);
    memcpy(start->least, record, at);
    for (size_t field = 0; field < fields; field++) {
        size_t digits = word_lowest_bit(~scan_digits(record + at));
        if (digits == 0 || digits > places[field].room || at + digits >= sizeof start->least ||
            record[at + digits] != ',')
            return false;
        for (size_t to = places[field].end - digits; to < places[field].end; to++, at++) {
            start->least[at] = '0';
            start->spread[at] = 9;
            start->order[to] = (unsigned char)at;
        }
        start->least[at] = ',';
        start->spread[at++] = 0;
    }
    if (record[at + word_lowest_bit(~scan_digits(record + at)) + (record[at] == '-')] != '\n')
        return false;
    start->length = at;
    return true;
}

/* Each half of a vector is about one of two records. */
WIDE ALWAYS_INLINE __m256i load_two(const void *one, const void *other)
{
    return _mm256_loadu2_m128i(other, one);
}

WIDE ALWAYS_INLINE __m256i twice(__m128i half)
{
    return _mm256_broadcastsi128_si256(half);
}

/* Turns each four digits into their value. */
WIDE ALWAYS_INLINE __m256i join_digits(__m256i digits)
{
    __m256i pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
    return _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 100));
}

_Static_assert(offsetof(struct counter, item) == 8 && offsetof(struct counter, marks) == 12,
               "half a vector is stored as a counter's place, item and marks");

/* Stores two counters, and gives for each a number that rises with its key. */
WIDE ALWAYS_INLINE __m256i store_two(__m256i places, __m256i counts, __m256i marks,
                                     struct counter *counters)
{
    /* The branch, the block, two parts of the line and four of the count. */
    __m256i fours = _mm256_packus_epi32(join_digits(places), join_digits(counts));
    __m256i eights =
        _mm256_madd_epi16(fours, twice(_mm_setr_epi16(1, 10000, 10000, 1, 10000, 1, 10000, 1)));
    __m256i whole = _mm256_add_epi64(_mm256_mul_epu32(eights, _mm256_set1_epi64x(100000000)),
                                     _mm256_srli_epi64(eights, 32));
    __m256i keys = marks | _mm256_shuffle_epi8(_mm256_blend_epi32(fours, eights, 0x22),
                                               twice(_mm_setr_epi8(2, 3, -1, -1, 4, 5, 6, 7, 0, 1,
                                                                   -1, -1, -1, -1, -1, -1)));
    _mm256_storeu2_m128i((void *)&counters[1], (void *)&counters[0], keys);
    counters[0].count = (uint64_t)_mm256_extract_epi64(whole, 1);
    counters[1].count = (uint64_t)_mm256_extract_epi64(whole, 3);
    return eights;
}

/* A record's start, in both halves of each vector. */
struct pattern {
    __m256i least, spread, order, zeros, nines;
    size_t length;
};

WIDE ALWAYS_INLINE struct pattern pattern_of(const struct record_start *start)
{
    return (struct pattern){
        load_two(start->least, start->least), load_two(start->spread, start->spread),
        load_two(start->order, start->order), load_two(start->zeros, start->zeros),
        load_two(start->nines, start->nines), start->length};
}

/* The values of the digits of two records. */
struct pair {
    __m256i places, counts, marks;
};

/* Gives the start of the next record, or NULL if either of the two does not fit. */
WIDE ALWAYS_INLINE const char *take_pair(const struct pattern *pattern, bool is_branch,
                                         const char *one, struct pair *pair)
{
    static const unsigned char to_the_right[] = {ZERO, ZERO, ZERO, ZERO, ZERO, ZERO, ZERO, ZERO,
                                                 ZERO, ZERO, ZERO, ZERO, ZERO, ZERO, ZERO, ZERO,
                                                 0,    1,    2,    3,    4,    5,    6,    7,
                                                 8,    9,    10,   11,   12,   13,   14,   15};
    const size_t length = pattern->length;
    uint64_t ends = wide_either(one, '\n', '\n');
    size_t one_end = _tzcnt_u64(ends), other_end = _tzcnt_u64(ends & (ends - 1));
    const char *other = one + one_end + 1;
    size_t digits = one_end - length, other_digits = other_end - one_end - 1 - length;
    if (((digits - 1) | (other_digits - 1)) >= 16)
        return NULL;
    int usual = MARK_REACHABLE | (is_branch ? MARK_EVALUATED : 0);
    pair->marks = twice(_mm_setr_epi32(0, 0, 0, usual));
    if (is_branch && UNLIKELY(one[length] == '-' || other[length] == '-')) {
        digits -= digits == 1 && one[length] == '-';
        other_digits -= other_digits == 1 && other[length] == '-';
        pair->marks = _mm256_setr_epi32(0, 0, 0, digits ? usual : MARK_REACHABLE, 0, 0, 0,
                                        other_digits ? usual : MARK_REACHABLE);
    }
    __m256i starts = _mm256_sub_epi8(load_two(one, other), pattern->least);
    pair->places = _mm256_shuffle_epi8(starts, pattern->order);
    pair->counts =
        _mm256_shuffle_epi8(_mm256_sub_epi8(load_two(one + length, other + length), pattern->zeros),
                            load_two(to_the_right + digits, to_the_right + other_digits));
    __m256i excess =
        _mm256_subs_epu8(starts, pattern->spread) | _mm256_subs_epu8(pair->counts, pattern->nines);
    return _mm256_testz_si256(excess, excess) ? one + other_end + 1 : NULL;
}

WIDE ALWAYS_INLINE void take_run(const struct record_start *start, enum counter_kind kind,
                                 struct slice *text, struct sink *sink)
{
    const struct pattern pattern = pattern_of(start);
    const uintptr_t to_hint = sink_hinted_distance(sink, kind);
    struct counters *list = &sink->section.counters[kind];
    struct counter *first = list->items + list->count, *next = first;
    const struct counter *last = list->items + list->capacity - 1;
    const char *at = text->bytes, *end = slice_end(*text), *rest;
    uint64_t latest = 0;
    bool is_in_order = true;
    for (struct pair pair; next < last && end - at >= SCAN_PADDING &&
                           (rest = take_pair(&pattern, kind == BRANCH_COUNTERS, at, &pair));
         at = rest, next += 2) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        __builtin_prefetch((const void *)((uintptr_t)next + to_hint), 1, 2);
        __m256i keys = store_two(pair.places, pair.counts, pair.marks, next);
        uint64_t key = (uint64_t)_mm256_extract_epi64(keys, 0),
                 other_key = (uint64_t)_mm256_extract_epi64(keys, 2);
        is_in_order &= (unsigned)(latest < key) & (key < other_key);
        latest = other_key;
    }
    *text = slice_between(at, end);
    counters_extend(list, (size_t)(next - first), is_in_order);
}

WIDE static bool has_start(const struct record_start *start, const char *record)
{
    struct pattern pattern = pattern_of(start);
    __m256i excess =
        _mm256_subs_epu8(_mm256_sub_epi8(load_two(record, record), pattern.least), pattern.spread);
    return start->length > 0 && _mm256_testz_si256(excess, excess);
}

WIDE size_t read_wide_run(struct record_start *start, enum counter_kind kind, struct slice *text,
                          struct sink *sink)
{
    size_t known = sink->section.counters[kind].count;
    if (!has_start(start, text->bytes) && !learn_start(start, text->bytes, kind))
        return 0;
    if (kind == BRANCH_COUNTERS)
        take_run(start, BRANCH_COUNTERS, text, sink);
    else
        take_run(start, LINE_COUNTERS, text, sink);
    return sink->section.counters[kind].count - known;
}
#endif
