/* The heading of a function table in text, which tells the layout of its rows. */
#ifndef COVTAB_READ_TABLE_HEADING_H
#define COVTAB_READ_TABLE_HEADING_H

#include "read/table/layout.h"

/* The heading of a run may take several lines. */
struct heading {
    struct layout layout;
    size_t words;
    bool has_hit, has_sort, is_complete;
};

enum heading_match {
    HEADING_NONE,
    HEADING_PARTIAL, /* covtab's own, less a column */
    HEADING_FOUND
};

#define HEADING_PARTIAL_PROBLEM \
    "the table lacks a column; head it 'function, hits, source' or 'Function Name, Hit count'"

/* A quick test that spares most text a closer look. */
bool mentions_function(struct slice padded);

/* If a heading starts the line, which is padded, takes as much as belongs to it. */
enum heading_match heading_start(struct heading *heading, struct line *line);

/* Takes what belongs to the heading of a run from a further line. Rows start at what is left. */
void heading_continue(struct heading *heading, struct line *line);

/* w3m may put 'Hit count' above 'Function Name', whose icon then tells the heading from prose. */
static inline bool heading_is_whole(const struct heading *heading)
{
    return heading->is_complete || (heading->has_sort && !heading->layout.has_bars);
}

#endif
