/* For formats that speak of one source in several places. A section must be all that a run says of
 * a source, so they gather their records first. Of two for one line or function the larger count
 * stands, and memory follows the distinct ones. */
#ifndef COVTAB_READ_GATHERING_H
#define COVTAB_READ_GATHERING_H

#include "read/reader.h"

struct line_record {
    uint64_t count;
    uint32_t line;
    uint32_t taken, branches; /* "k of n" */
};

/* Zero is an empty list. */
struct line_records {
    struct line_record *items;
    size_t count, capacity;
};

struct gathered {
    struct slice path;
    struct line_records lines;
    struct rows functions;
    struct counters own; /* for the reader to fill and to hand on */
    bool lacks_lines;    /* for the reader to set: if it lists none, they are unknown */
};

struct gathering {
    const covtab_allocator *allocator;
    struct dictionary paths, functions;
    ARRAY(struct gathered) sources; /* in the order of their arrival */
    uint64_t claimed;               /* of the input's allowance */
};

struct gathering gathering_start(const struct runtime *runtime);
void gathering_clear(struct gathering *gathering);
void gathering_release(struct gathering *gathering);

/* Finds or adds the source. The pointer lasts until the next call. */
covtab_status gathering_source(struct gathering *gathering, struct slice path,
                               struct gathered **source);

/* Copies the name. */
covtab_status gathering_function(struct gathering *gathering, struct gathered *source,
                                 struct row function);

covtab_status gathering_make_room(struct gathering *gathering, struct line_records *lines);

static inline covtab_status gathering_line(struct gathering *gathering, struct line_records *lines,
                                           struct line_record record)
{
    if (lines->count == lines->capacity)
        TRY(gathering_make_room(gathering, lines));
    struct line_record *to = &lines->items[lines->count++];
    to->count = record.count; /* field by field, since a wide copy would wait for them all */
    to->line = record.line;
    to->taken = record.taken;
    to->branches = record.branches;
    return COVTAB_OK;
}

/* Equal keys add up. */
static inline covtab_status gathering_own(struct gathering *gathering, struct gathered *source,
                                          struct counter counter)
{
    struct counters *list = &source->own;
    if (list->count == list->capacity)
        TRY(memory_status(counters_settle(gathering->allocator, list) &&
                          ARRAY_RESERVE(gathering->allocator, *list, list->count / 2 + 32)));
    list->items[list->count++] = counter;
    return COVTAB_OK;
}

/* Opens a section under `path`, and moves the source's functions and lines into it. */
covtab_status gathering_open_section(struct gathering *gathering, struct reader *reader,
                                     struct gathered *source, struct slice path);

#endif
