/* The <pre class="source"> of a genhtml source page, which gives the counts of lines. */
#ifndef COVTAB_READ_GENHTML_LISTING_H
#define COVTAB_READ_GENHTML_LISTING_H

#include "read/reader.h"
#include "read/syntax/html.h"

/* Zero is a new one. */
struct listing {
    uint64_t line; /* whose count is still to come, or 0 */
    bool has_lines;
};

/* Reads the span that `tag` opens, whose text is `text`. */
covtab_status source_listing_read_span(struct reader *reader, const struct tag *tag,
                                       struct slice text, struct listing *listing);

covtab_status source_listing_end(struct reader *reader, struct listing *listing);

#endif
