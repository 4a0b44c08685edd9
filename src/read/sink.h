/* What readers hand on. They know formats, and leave meaning to whoever implements the sink.
 *
 * A reader gives either sections or tables. A section is all that one run says of one source, from
 * sink_source to sink_end_source. A table is rows of functions, which may come in any order. */
#ifndef COVTAB_READ_SINK_H
#define COVTAB_READ_SINK_H

#include "base/counters.h"
#include "base/dictionary.h"

#include <stdatomic.h>

/* All that the layers below the readers know of a format. */
enum trait {
    TRAIT_SHORT_PATHS = 1 << 0,  /* a path may lack any number of its first folders */
    TRAIT_PATH_ENDINGS = 1 << 1, /* a path starts at a folder of sources that is not named */
    TRAIT_IMPORT_PATHS = 1 << 2, /* a path looks relative, but starts with a root */
    TRAIT_ONE_CHECKOUT = 1 << 3, /* an input is never a pile of runs from several checkouts */
    TRAIT_UNFILTERED = 1 << 4,   /* no tool has applied the markers in the sources yet */
    TRAIT_BUILD = 1 << 5,        /* the files of one search are one run, which has all headers */
    TRAIT_OWN_NAMES = 1 << 6,    /* other formats name the same functions differently */
    TRAIT_LOOSE_NAMES = 1 << 7,  /* a function is the one that another format starts on its line */
    TRAIT_TABLE = 1 << 8,        /* its rows must not meet those that are told apart by lines */
    TRAIT_GUESSED = 1 << 9,      /* no test loaded the source, so covtab has guessed its lines */
    TRAIT_PILED = 1 << 10        /* its input may be the reports of several packages */
};

#define LINE_UP_TO_THREE UINT32_MAX /* for a function of which no more is known */

/* What an input tells of one metric of one source. */
struct claim {
    enum {
        CLAIM_LISTED, /* it has a record for each, so without records there are none */
        CLAIM_STATED, /* it has only these totals */
        CLAIM_UNKNOWN
    } kind;
    uint64_t hit, total;
};

/* What an input tells of a source, besides records. */
struct account {
    struct slice path;     /* as written; empty if there is none */
    struct slice run_name; /* inputs that give the same one are one run; may be empty */
    struct claim claims[COVTAB_METRIC_COUNT];
    unsigned traits; /* beyond those of the format */
};

struct row {
    struct slice name; /* trimmed, and not empty */
    uint64_t hits;
    uint32_t source;         /* in a table: what sink_table gave */
    uint32_t line, end_line; /* 0 if unknown */
};

struct rows {
    struct row *items;
    size_t count, capacity;
};

enum { HINTED_KINDS = BRANCH_COUNTERS + 1, HINTS = 1 << 13 };

/* Where the lines and branches of the last section of some path were added up. The next will go
 * there too, so a reader may have the processor fetch that memory meanwhile. It is only a hint:
 * other paths share it, and the memory may have moved. */
struct hint {
    atomic_uintptr_t addresses[HINTED_KINDS];
};

struct section {
    bool open;
    struct account account; /* a reader may change it while the section is open */
    struct rows functions;
    struct counters counters[COUNTER_KINDS];
    struct arena texts;
    struct hint *hint; /* or NULL */
};

/* A kind of message. Only the first of each kind in a file is told, with the number of the others,
 * and only for the first few files. Then comes "12 more files <of_the_rest>". */
struct notice {
    covtab_severity severity;
    size_t most_inputs;
    const char *of_the_rest;
};

extern const struct notice broken_input; /* the only kind of error */

struct finding {
    const struct notice *notice;
    uint64_t count, line;
    char text[MESSAGE_SIZE];
};

enum { MOST_NOTICES = 8 }; /* for one format */

struct sink;

/* Those that give COVTAB_ERROR_INPUT without a finding have met a NUL byte in a text. */
struct sink_calls {
    covtab_status (*take_section)(struct sink *sink);
    covtab_status (*take_table)(struct sink *sink, const struct account *account, uint32_t *source);
    covtab_status (*has_file)(struct sink *sink, struct slice path, bool *found);
    covtab_status (*number_label)(struct sink *sink, struct slice text, uint32_t *label);
};

struct sink {
    const struct runtime *runtime;
    const struct sink_calls *calls;
    struct hint *hints; /* by the hash of a path; may be NULL */
    struct section section;

    /* These pile up, and are taken away between calls of a reader. */
    struct rows rows;
    struct arena scratch; /* for names of rows that are not in the text as they stand */
    struct finding findings[MOST_NOTICES];
    size_t finding_count;

    struct dictionary paths; /* what sink_path has given; void once the input changes */
};

struct sink sink_start(const struct runtime *runtime, const struct sink_calls *calls);
void sink_release(struct sink *sink);

static inline covtab_status sink_add_row(struct sink *sink, struct rows *rows, struct row row)
{
    TRY(memory_status(ARRAY_RESERVE(sink->runtime->allocator, *rows, 1)));
    struct row *to = &rows->items[rows->count++];
    to->name.bytes = row.name.bytes; /* field by field, since a wide copy would wait for them all */
    to->name.length = row.name.length;
    to->hits = row.hits;
    to->source = row.source;
    to->line = row.line;
    to->end_line = row.end_line;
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

/* What to add to the address of one of the section's counters for the hinted one, or 0. */
static inline uintptr_t sink_hinted_distance(const struct sink *sink, enum counter_kind kind)
{
    const struct section *section = &sink->section;
    uintptr_t address =
        section->hint ? atomic_load_explicit(&section->hint->addresses[kind], memory_order_relaxed)
                      : 0;
    return address ? address - (uintptr_t)section->counters[kind].items : 0;
}

/* ---- Sections. Equal keys add up, and so do two sections of one source. ---- */

/* Every metric is taken as listed, unless the reader changes the section's account. */
covtab_status sink_source(struct sink *sink, struct slice path);
covtab_status sink_end_source(struct sink *sink);

/* Points the text at a copy that lasts until the section ends. */
covtab_status sink_keep(struct sink *sink, struct slice *text);

/* The name must last until the section ends. One name on several lines is as many functions. */
static inline covtab_status sink_function(struct sink *sink, struct row function)
{
    return sink_add_row(sink, &sink->section.functions, function);
}

static inline covtab_status sink_line(struct sink *sink, uint32_t line, uint64_t count)
{
    return sink_add_counter(sink, LINE_COUNTERS, line_counter(line, count));
}

/* `number` is below LABELLED, or comes from sink_label. `marks` are those of a counter. */
static inline covtab_status sink_branch(struct sink *sink, uint32_t line, uint32_t block,
                                        uint32_t number, uint32_t marks, uint64_t count)
{
    return sink_add_counter(sink, BRANCH_COUNTERS,
                            (struct counter){counter_place(line, block), number, marks, count});
}

covtab_status sink_label(struct sink *sink, struct slice text, uint32_t *number);

/* "k of n": a line's branches, of which it is not known which ones were taken. Of two calls for
 * one line, the larger counts. The reader must keep `total` within a limit. */
covtab_status sink_branches_taken(struct sink *sink, uint32_t line, uint32_t taken, uint32_t total);

/* One sense of one condition in a group of `size`. */
struct condition {
    uint32_t line, size, index;
    bool sense, is_unreachable;
    uint64_t count;
    struct slice text; /* may be empty */
};

covtab_status sink_condition(struct sink *sink, const struct condition *condition);

/* Texts that differ between versions of the source: for one line, and for the whole. */
covtab_status sink_checksum(struct sink *sink, uint32_t line, struct slice checksum);
covtab_status sink_version(struct sink *sink, struct slice version);

/* ---- Tables ---- */

/* Gives the number by which rows name this source. Each call is one more account of it. */
covtab_status sink_table(struct sink *sink, const struct account *account, uint32_t *source);

/* The same for a table that names the source in each row, and says no more of it. */
covtab_status sink_path(struct sink *sink, struct slice path, uint32_t *source);

/* Does sink_path know this path already? It changes nothing. */
bool sink_knows_path(const struct sink *sink, struct slice path, uint32_t *source);

/* Removes so many of the rows that have piled up. The last ones take their places. */
void sink_drop_rows(struct sink *sink, size_t start, size_t count);

/* The name must lie in the text being read, or in the sink's scratch. */
static inline covtab_status sink_row(struct sink *sink, struct row row)
{
    return sink_add_row(sink, &sink->rows, row);
}

/* ---- For all ---- */

/* Is this path, absolute or from the checkout's top, a file of the project? */
static inline covtab_status sink_has_file(struct sink *sink, struct slice path, bool *found)
{
    return sink->calls->has_file(sink, path, found);
}

/* `line` may be 0. Returns COVTAB_ERROR_INPUT for `broken_input`, and else COVTAB_OK. */
PRINTF_LIKE(4)
covtab_status sink_warn(struct sink *sink, const struct notice *notice, uint64_t line,
                        const char *format, ...);

#define sink_fail(sink, line, ...) sink_warn(sink, &broken_input, line, __VA_ARGS__)

#endif
