/* The tokenizer of separated values: RFC 4180 with any separator. */
#ifndef COVTAB_READ_SYNTAX_CELLS_H
#define COVTAB_READ_SYNTAX_CELLS_H

#include "base/scan.h"

struct cell {
    struct slice text; /* without its quotes, but with inner ones still doubled */
    bool quoted;
};

enum cell_end {
    CELL_BEFORE_CELL,
    CELL_BEFORE_NEWLINE,
    CELL_BEFORE_END, /* of the text, so it is whole only if no more text comes */
    CELL_IN_QUOTES   /* the text ended there */
};

struct cells {
    struct scanner scanner;
    const char *at;
    char separator;
    bool within_row;
};

static inline struct cells cells_start(struct slice padded, char separator)
{
    return (struct cells){scanner_start(padded, separator, '\n'), padded.bytes, separator, false};
}

/* If a quoted cell starts at `at`, sets the cell, and gives where its separator or line end is, or
 * NULL if its quotes stay open. Otherwise gives `at`. */
const char *cells_find_quoted(const struct cells *cells, struct cell *cell);

static inline enum cell_end cells_next(struct cells *cells, struct cell *cell)
{
    const char *start = cells->at, *end = cells->scanner.end, *stop = start;
    if (*start == '"' || *start == ' ') {
        stop = cells_find_quoted(cells, cell);
        if (!stop)
            return CELL_IN_QUOTES;
    }
    if (stop != start) {
        scanner_move(&cells->scanner, stop + (stop < end));
    } else {
        stop = scanner_next(&cells->scanner);
        *cell = (struct cell){slice_between(start, stop), false};
    }
    cells->at = stop + (stop < end);
    cells->within_row = *stop != '\n';
    return stop == end ? CELL_BEFORE_END : *stop == '\n' ? CELL_BEFORE_NEWLINE : CELL_BEFORE_CELL;
}

/* Writes the text of a quoted cell to `out`, which has room for its length. Returns the length. */
size_t cell_unquote(struct slice text, char *out);

#endif
