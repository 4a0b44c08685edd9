/* What an input format is. A new one is a file that defines a `struct format`, and a row in the
 * table of formats.c. */
#ifndef COVTAB_READ_FORMAT_H
#define COVTAB_READ_FORMAT_H

#include "read/sink.h"

struct plan;
struct reader;

enum { HEAD_SIZE = 64 * 1024 };

/* For a function that a report does not name. Its line tells it from the others. */
#define UNNAMED_FUNCTION SLICE("(anonymous)")

/* The start of a file, unpacked and decoded: HEAD_SIZE bytes, or all if it is shorter. */
struct head {
    struct slice bytes; /* padded */
    struct slice text;  /* the same, after a byte order mark and up to a NUL */
    struct slice name;  /* the file's, without its folders; empty for a pipe */
};

/* The best match wins, and of equal ones the first in the table. */
enum match {
    MATCH_NONE,
    MATCH_NO_DATA, /* passed over in a folder; named outright, the problem is the error */
    MATCH_UNREAD,  /* like MATCH_RAW, but with a warning where that is silent */
    MATCH_RAW,     /* an error, unless a report that is read lies in or below the same folder */
    MATCH_BROKEN,  /* coverage data that cannot be read, which is always an error */
    MATCH_LIKELY,
    MATCH_SURE /* no other format is asked */
};

struct probe {
    enum match match;
    const char *problem; /* below MATCH_LIKELY: the cause and the remedy */
    uint64_t line;
};

enum framing {
    FRAMING_BLOCKS, /* `read` is given block after block, and leaves what is not whole yet */
    FRAMING_STREAM, /* `read` is called once, with the first block, and calls reader_refill */
    FRAMING_BINARY  /* `read` is called once, with the whole file */
};

/* Rows that a thread has cut out of its block while it waited for its turn. They are the first in
 * its sink, and count only if the reader gets to their text and then expects just their style. */
struct skim {
    unsigned style;
    struct slice text;
    size_t row_count; /* the reader sets it to 0 when it takes them */
};

struct format {
    const char *name; /* for people, as in "covtab reads LCOV tracefiles"; NULL if it is not read */
    enum framing framing;
    unsigned traits;
    struct probe (*probe)(const struct head *head);
    covtab_status (*read)(struct reader *reader, struct slice *text); /* the text is padded */
    size_t state_size;

    /* The rest are optional. */
    void (*start)(struct reader *reader);
    void (*release)(struct reader *reader);
    /* Pairs or passes over files by their names, before any is read. */
    covtab_status (*plan)(struct plan *plan);
    /* The length of the start of a block after which a new reader could take over, or 0. */
    size_t (*split)(struct slice text);
    /* For a format that cannot be split so: the style of the rows that would follow, or 0; and how
     * to skim such rows from a padded block, of which nothing else is known, into an empty sink. */
    unsigned (*style)(const struct reader *reader);
    covtab_status (*skim)(struct sink *sink, struct slice block, struct skim *skim);
};

#endif
