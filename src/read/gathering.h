/* For formats that speak of one source in several places. A section must be all that a run says of
 * a source, so they gather their records first. Of two for one line or function the larger count
 * stands, and memory follows the distinct ones. */
#ifndef COVTAB_READ_GATHERING_H
#define COVTAB_READ_GATHERING_H

#include "read/lines.h"

struct gathered {
    struct slice path;
    struct line_records lines;
    struct rows functions;
    struct counters counters; /* in the reader's own terms; it hands them on itself */
    bool lacks_lines;         /* for the reader to set: if it lists none, they are unknown */
};

struct gathering {
    const covtab_allocator *allocator;
    struct dictionary paths, functions;
    ARRAY(struct gathered) sources; /* in the order of their arrival */
    uint64_t claimed;               /* lines and branches, by the whole input */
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

/* Equal keys add up. */
static inline covtab_status gathering_counter(struct gathering *gathering, struct gathered *source,
                                              struct counter counter)
{
    struct counters *list = &source->counters;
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
