/* What readers hand on. They know formats and leave meaning to whoever implements the sink. */
#ifndef COVTAB_READ_SINK_H
#define COVTAB_READ_SINK_H

#include "base/arena.h"
#include "base/counters.h"
#include "base/runtime.h"

struct row {
    struct slice name; /* in the text being read, or in the sink's scratch */
    uint64_t hits;
    uint32_t source;
    uint32_t line; /* 0 if unknown */
};

struct rows {
    struct row *items;
    size_t count, capacity;
};

struct stated_total {
    uint64_t hit, total;
    bool given;
};

/* The box at the top of a genhtml page. What is absent is empty. */
struct page_header {
    struct slice test, date;
    struct slice site_link; /* from the page to its site's index */
    struct stated_total totals[COVTAB_METRIC_COUNT];
    bool percent_first; /* as genhtml 2 has it */
};

enum origin { FROM_TRACEFILE, FROM_OWN_TABLE, FROM_FUNCTION_PAGE, FROM_SOURCE_PAGE };

/* What one run says about one source, which makes sense only as a whole. */
struct section {
    bool open;
    uint32_t source;
    struct rows declared; /* functions with their lines */
    struct rows counted;  /* hits for names, the nth of a name for its nth declaration */
    struct counters counters[COUNTER_KINDS];
};

enum finding_kind {
    FOUND_ERROR,
    FOUND_NO_BYTES,
    FOUND_UNREAD,
    FOUND_NEGATIVE_COUNT,
    FOUND_HUGE_COUNT,
    FOUND_UNKNOWN_RECORD,
    FOUND_WRONG_HEADER,
    FOUND_SUM_ROW,
    FOUND_SAME_RUN,
    FINDING_KINDS
};

/* The first of its kind, and how many there were. */
struct finding {
    uint64_t count, line;
    char text[MESSAGE_SIZE];
};

struct sink {
    const struct runtime *runtime;
    bool wants_only_rows; /* so a page's header may be skipped */

    /* These pile up, and are taken away between calls of a reader. */
    struct rows rows;
    struct finding findings[FINDING_KINDS];
    struct arena scratch; /* emptied with them, unless a section is open */

    struct section section;

    /* Gives the number by which rows name a source. Only pages have a header. */
    covtab_status (*source)(struct sink *sink, enum origin origin, struct slice path,
                            const struct page_header *header, uint32_t *source);
    /* Gives a number below LABELLED for a text. */
    covtab_status (*label)(struct sink *sink, struct slice text, uint32_t *label);
    covtab_status (*take_section)(struct sink *sink);
};

/* Returns COVTAB_ERROR_INPUT for FOUND_ERROR, and COVTAB_OK for the other kinds. */
PRINTF_LIKE(4)
covtab_status sink_find(struct sink *sink, enum finding_kind kind, uint64_t line,
                        const char *format, ...);

static inline covtab_status sink_add_row(struct sink *sink, struct rows *rows, struct row row)
{
    TRY(memory_status(ARRAY_RESERVE(sink->runtime->allocator, *rows, 1)));
    struct row *to = &rows->items[rows->count++];
    to->name.bytes = row.name.bytes; /* field by field, since a wide copy would wait for them all */
    to->name.length = row.name.length;
    to->hits = row.hits;
    to->source = row.source;
    to->line = row.line;
    return COVTAB_OK;
}

covtab_status sink_make_room(struct sink *sink, struct counters *list);

static inline covtab_status sink_add_counter(struct sink *sink, enum counter_kind kind,
                                             struct counter counter)
{
    struct counters *list = &sink->section.counters[kind];
    if (list->count == list->capacity)
        TRY(sink_make_room(sink, list));
    list->items[list->count++] = counter;
    return COVTAB_OK;
}

void sink_open_section(struct sink *sink, uint32_t source);
covtab_status sink_close_section(struct sink *sink);

void sink_release(struct sink *sink);

#endif
