/* The bytes of notes (.gcno) and data (.gcda): a header, and records of words and strings.
 *
 *     file    magic version stamp [checksum] [folder flag] record* [0]
 *     record  tag length body
 *     string  length text NUL
 *
 * Lengths count words up to gcc 11, and bytes from then on. */
#ifndef COVTAB_READ_GCOV_RECORDS_H
#define COVTAB_READ_GCOV_RECORDS_H

#include "base/slice.h"

#include <stdint.h>

enum {
    TAG_FUNCTION = 0x01000000,
    TAG_BLOCKS = 0x01410000,
    TAG_ARCS = 0x01430000,
    TAG_LINES = 0x01450000,
    TAG_CONDITIONS = 0x01470000,
    TAG_ARC_COUNTERS = 0x01a10000,
    TAG_CONDITION_COUNTERS = 0x01b10000
};

enum { WORD_SIZE = 4, COUNTER_SIZE = 8, OLDEST_GCC = 8, NEWEST_GCC = 16 };

/* Reading past the end gives zeros and sets `overrun`, so a run of reads is checked once. */
struct cursor {
    const char *at, *end;
    uint8_t unit; /* the bytes that a length counts */
    bool is_swapped, overrun;
};

enum file_role { NEITHER, NOTES, DATA };

struct header {
    enum file_role role;
    unsigned major, minor; /* of gcc; clang borrows 4.8 or 11.1 */
    uint32_t stamp;
    struct slice folder; /* the compiler's, if the notes have it */
    struct cursor records;
};

/* If the header is cut short, `records.overrun` is set. */
struct header header_read(struct slice bytes);

static inline size_t cursor_left(const struct cursor *cursor)
{
    return (size_t)(cursor->end - cursor->at);
}

/* The next bytes, as a cursor of their own. */
static inline struct cursor cursor_take(struct cursor *cursor, uint64_t size)
{
    struct cursor taken = *cursor;
    if (size > cursor_left(cursor)) {
        cursor->overrun = taken.overrun = true;
        cursor->at = taken.at = cursor->end;
        return taken;
    }
    taken.end = cursor->at += size;
    return taken;
}

static inline uint32_t cursor_word(struct cursor *cursor)
{
    uint32_t word = 0;
    struct cursor taken = cursor_take(cursor, sizeof word);
    if (taken.at < taken.end)
        memcpy(&word, taken.at, sizeof word);
    return cursor->is_swapped ? __builtin_bswap32(word) : word;
}

static inline uint64_t cursor_counter(struct cursor *cursor)
{
    uint64_t low = cursor_word(cursor);
    return low | (uint64_t)cursor_word(cursor) << 32;
}

/* A string as it is stored, with the NULs that end it. */
static inline struct slice cursor_stored_string(struct cursor *cursor)
{
    struct cursor text = cursor_take(cursor, (uint64_t)cursor_word(cursor) * cursor->unit);
    return slice_between(text.at, text.end);
}

static inline struct slice cursor_string(struct cursor *cursor)
{
    return slice_cut(cursor_stored_string(cursor), '\0').before;
}

struct record {
    uint32_t tag;
    uint64_t size; /* more than the body has if it stands for counters that are all 0 */
    struct cursor body;
};

/* Returns false at the end of the bytes, at a zero word, which it leaves, and on an overrun. */
static inline bool record_take(struct cursor *records, struct record *record)
{
    struct cursor next = *records;
    record->tag = cursor_left(records) > 0 ? cursor_word(&next) : 0;
    records->overrun = next.overrun;
    if (record->tag == 0)
        return false;
    uint32_t length = cursor_word(&next);
    bool is_negative = length > INT32_MAX;
    record->size = (uint64_t)(is_negative ? -length : length) * next.unit;
    record->body = cursor_take(&next, is_negative ? 0 : record->size);
    *records = next;
    return !records->overrun;
}

/* What starts a function's record in notes and in data alike, and so ties the two. */
struct signature {
    uint32_t ident, line_checksum, graph_checksum;
};

static inline struct signature cursor_signature(struct cursor *cursor)
{
    struct signature signature;
    signature.ident = cursor_word(cursor);
    signature.line_checksum = cursor_word(cursor);
    signature.graph_checksum = cursor_word(cursor);
    return signature;
}

#endif
