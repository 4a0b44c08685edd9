/* The bytes of notes (.gcno) and data (.gcda): a header, and records of words and strings.
 *
 *     file    magic version stamp [checksum] [folder flag] record* [0]
 *     record  tag length body
 *     string  length text NUL
 *
 * Lengths count words up to gcc 11, and bytes from then on. */
#ifndef COVTAB_READ_GCOV_RECORDS_H
#define COVTAB_READ_GCOV_RECORDS_H

#include "base/compiler.h"
#include "base/hash.h"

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

/* Reading past the end gives zeros and sets `overrun`, so a run of reads is checked once. It is
 * small enough to be passed in registers; files are far below 4 GB. */
struct cursor {
    const char *at;
    uint32_t left;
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

/* Gives no bytes unless all are there. */
static inline struct slice cursor_take(struct cursor *cursor, uint64_t size)
{
    struct slice taken = {cursor->at, (size_t)size};
    if (UNLIKELY(size > cursor->left)) {
        cursor->overrun = true;
        taken.length = cursor->left = 0;
        return taken;
    }
    cursor->at += size;
    cursor->left -= (uint32_t)size;
    return taken;
}

static inline uint32_t cursor_word(struct cursor *cursor)
{
    uint32_t word;
    struct slice bytes = cursor_take(cursor, sizeof word);
    if (bytes.length == 0)
        return 0;
    memcpy(&word, bytes.bytes, sizeof word);
    return UNLIKELY(cursor->is_swapped) ? __builtin_bswap32(word) : word;
}

/* Other bytes of the same file. */
static inline struct cursor cursor_over(const struct cursor *like, struct slice bytes)
{
    return (struct cursor){bytes.bytes, (uint32_t)bytes.length, like->unit, like->is_swapped,
                           false};
}

static inline uint64_t cursor_counter(struct cursor *cursor)
{
    uint64_t low = cursor_word(cursor);
    return low | (uint64_t)cursor_word(cursor) << 32;
}

/* A string as it is stored, with the NULs that end it. */
static inline struct slice cursor_stored_string(struct cursor *cursor)
{
    return cursor_take(cursor, (uint64_t)cursor_word(cursor) * cursor->unit);
}

static inline struct slice cursor_string(struct cursor *cursor)
{
    return slice_cut(cursor_stored_string(cursor), '\0').before;
}

struct record {
    uint32_t tag;
    uint64_t size; /* more than the body has if it stands for counters that are all 0 */
    struct slice body;
};

/* Returns false at the end of the bytes, at a zero word, which it leaves, and on an overrun. */
static inline bool record_take(struct cursor *records, struct record *record)
{
    static const char zero[WORD_SIZE];
    if (records->left < WORD_SIZE ? records->left == 0 : memcmp(records->at, zero, WORD_SIZE) == 0)
        return false;
    record->tag = cursor_word(records);
    uint32_t length = cursor_word(records);
    if (UNLIKELY(length > INT32_MAX)) {
        record->size = (uint64_t)-length * records->unit;
        record->body = (struct slice){records->at, 0};
        return true;
    }
    record->size = (uint64_t)length * records->unit;
    record->body = cursor_take(records, record->size);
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

static inline uint64_t signature_hash(uint64_t seed, const struct signature *signature)
{
    return hash_with(hash_with(hash_with(seed, signature->ident), signature->line_checksum),
                     signature->graph_checksum);
}

#endif
