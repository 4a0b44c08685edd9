/* What a heading tells of the rows under it. */
#ifndef COVTAB_READ_TABLE_LAYOUT_H
#define COVTAB_READ_TABLE_LAYOUT_H

#include "base/slice.h"

#include <stdint.h>

#define ABSENT SIZE_MAX

enum shape {
    SHAPE_RUN,       /* genhtml's columns as a run of cells, cut into lines in any way */
    SHAPE_PLACED,    /* other columns too, so a row to a line, with bars between the cells */
    SHAPE_SEPARATED, /* TSV or CSV */
};

struct layout {
    enum shape shape;
    char separator;
    size_t columns, name, hits, source; /* places of columns, or ABSENT; a run has none */
    bool may_be_run;                    /* TSV, until a line proves to be no row */

    bool has_bars;    /* between the titles */
    bool is_tight;    /* a bar touches a title */
    bool is_closed;   /* a bar ends the heading's last line */
    bool is_markdown; /* so names have escapes */
    bool has_labels;  /* before the count */
    bool runs_on;     /* rows start on the heading's line */
    bool from_lynx, from_pandoc, from_html2text;
};

/* What is still to be read of a line. Only what comes next can tell a name from a title, or a count
 * from the end of a name. */
struct line {
    struct slice text;
    struct slice next; /* the next line that is no rule; may be empty */
    bool is_cut;       /* the input ends in it, without a line end */
};

#endif
