/* The heading of a function table in text, which tells the shape of its rows. */
#ifndef COVTAB_READ_TABLE_HEADING_H
#define COVTAB_READ_TABLE_HEADING_H

#include "base/slice.h"

#include <stdint.h>

#define ABSENT SIZE_MAX

enum shape {
    SHAPE_SEPARATED, /* name<TAB>12, or CSV */
    SHAPE_STACKED,   /* "| name |", and each further cell on a line of its own */
    SHAPE_MARKDOWN,  /* | name | 12 | */
    SHAPE_SPACED     /* name   12 */
};

struct layout {
    enum shape shape;
    char separator;
    size_t columns, name, hits, source; /* places of columns, or ABSENT */
    bool framed;                        /* Markdown with outer bars */

    /* Spaced text has no cells to count. */
    bool has_labels, has_percents; /* before and after the count */
    bool from_lynx, from_html2text;
};

enum heading { HEADING_NONE, HEADING_PARTIAL, HEADING_WHOLE };

#define HEADING_PARTIAL_PROBLEM \
    "the table lacks a column; head it 'function, hits, source' or 'Function Name, Hit count'"

/* Takes a padded line. */
enum heading heading_parse(struct slice line, struct layout *layout);

/* Takes in a further line of a stacked or spaced heading, if it is one. */
bool heading_continue(struct slice line, struct layout *layout);

#endif
