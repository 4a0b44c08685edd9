/* The header of a genhtml page in text, which is all from the page's title to the heading. */
#ifndef COVTAB_READ_TABLE_BANNER_H
#define COVTAB_READ_TABLE_BANNER_H

#include "read/genhtml/header.h"

#define NO_TABLE_PROBLEM                                                                           \
    "the page's header is not followed by 'Function Name' and 'Hit count'; the text is cut short " \
    "or wrapped beyond repair, so pass the HTML page"

struct banner {
    struct header_text header;
    struct buffer plain, view; /* a line without markup; what follows 'Current view:' */
    bool has_begun, promises_table, view_goes_on, from_html2text;
};

void banner_start(struct banner *banner, const covtab_allocator *allocator);
void banner_release(struct banner *banner);

covtab_status banner_read(struct banner *banner, struct reader *reader, struct slice text);

#endif
