/* What bounds a function table in text, anywhere in a line. */
#ifndef COVTAB_READ_TABLE_MARKS_H
#define COVTAB_READ_TABLE_MARKS_H

#include "read/table/layout.h"

enum mark {
    MARK_NONE = 0,
    MARK_HEADER = 1 << 0, /* a page's title, or its 'Current view:' */
    MARK_HEADING = 1 << 1,
    MARK_FOOTER = 1 << 2,
    ANY_MARK = MARK_HEADER | MARK_HEADING | MARK_FOOTER
};

/* Takes the text of a padded line up to the first mark of the wanted kinds, or all of it. */
enum mark take_up_to_mark(struct line *line, unsigned wanted, struct slice *before);

/* The same, but a heading of any shape at the line's start is a mark too. */
enum mark take_up_to_boundary(struct line *line, struct slice *before);

#endif
