/* Excerpts as people read them, on a terminal or in Markdown:
 *
 *     ~  5     4 1/2 │     if (count < 0)
 *     !  6     0     │         return -1;
 */
#ifndef COVTAB_REPORT_LISTING_H
#define COVTAB_REPORT_LISTING_H

#include "analysis/excerpts.h"

struct listing_style {
    char missed_mark, partial_mark;
    size_t width;     /* at which code goes on in the next row; or 0 */
    size_t most_rows; /* of one line, after which it is cut */
    bool color;
};

/* Appends a line of an excerpt, below a row that says so if lines before it are left out. */
void append_listed_line(struct buffer *out, const struct listing_style *style,
                        const struct excerpt *excerpt, size_t index);

/* "4 missed, 1 partial" */
void append_excerpt_counts(struct buffer *out, const struct excerpt *excerpt);

/* A sentence on all the sheet's excerpts, which also explains the marks. */
void append_listing_sum(struct buffer *out, const struct listing_style *style,
                        const struct sheet *sheet);

#endif
