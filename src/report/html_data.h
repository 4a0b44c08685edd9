/* The data of the HTML page, as JSON. Both parts have the listed sources in the same order. */
#ifndef COVTAB_REPORT_HTML_DATA_H
#define COVTAB_REPORT_HTML_DATA_H

#include "report/printer.h"

/* What the page needs at once: figures and functions, for page/report.js. Sorts the sheet. */
covtab_status write_page_overview(struct printer *printer, struct sheet *sheet);

/* An element for each source, with its counters and its code. page/listing.js parses one only when
 * its file is opened. */
covtab_status write_page_listings(struct printer *printer, const struct sheet *sheet);

/* A script's numbers are exact only below 2^53, so a larger count goes as a string. */
static inline void append_script_count(struct buffer *out, uint64_t count)
{
    struct slice quote = count >> 53 ? SLICE("\"") : SLICE("");
    buffer_append(out, quote);
    buffer_append_number(out, count);
    buffer_append(out, quote);
}

#endif
