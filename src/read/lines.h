/* Lines that a report gives out of order and more than once, or many at a stroke. */
#ifndef COVTAB_READ_LINES_H
#define COVTAB_READ_LINES_H

#include "read/reader.h"

/* A few bytes can stand for billions of lines or branches, as a range or as "k of n". So an input
 * may claim only a million of them, and one more for each of its bytes. */
enum { FREE_CLAIMS = 1000000 };

struct line_record {
    uint64_t count;
    uint32_t line;
    uint32_t taken, branches; /* "k of n" */
};

/* Of two records for one line the larger numbers stand. Zero is an empty list. */
struct line_records {
    struct line_record *items;
    size_t count, capacity;
};

covtab_status lines_make_room(const covtab_allocator *allocator, struct line_records *lines);

static inline covtab_status lines_add(const covtab_allocator *allocator, struct line_records *lines,
                                      struct line_record record)
{
    if (lines->count == lines->capacity)
        TRY(lines_make_room(allocator, lines));
    struct line_record *to = &lines->items[lines->count++];
    to->count = record.count; /* field by field, since a wide copy would wait for them all */
    to->line = record.line;
    to->taken = record.taken;
    to->branches = record.branches;
    return COVTAB_OK;
}

/* Lines of one count. Both ends belong to it. */
struct stretch {
    uint32_t first, last;
    uint64_t count;
};

/* ---- Either gives the open section all its lines. `claimed` is the input's sum so far, and the
 * reader's position must be up to date, since it tells how many bytes have been read. ---- */

/* Empties the list. */
covtab_status lines_give(struct reader *reader, uint64_t *claimed, struct line_records *lines);

/* They must come in the order of their first lines. Where they overlap, the larger count stands. */
covtab_status lines_give_stretches(struct reader *reader, uint64_t *claimed,
                                   const struct stretch *stretches, size_t count);

#endif
