/* The lines of a table's text, each with a look at the next. */
#ifndef COVTAB_READ_TABLE_LINES_H
#define COVTAB_READ_TABLE_LINES_H

#include "read/reader.h"
#include "read/table/layout.h"

struct lines {
    bool has_soft_wraps;     /* a long line goes on in the next, unless it ends with two blanks */
    struct buffer unwrapped; /* check its status */
};

/* Takes a line, which is padded and lasts until the next call. Returns how many lines of the text
 * that were: 0 if none is left, or if it takes more text to tell. */
size_t lines_take(struct lines *lines, const struct reader *reader, struct slice *text,
                  struct line *line);

#endif
