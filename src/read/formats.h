/* The formats that covtab reads, and how they are told apart. */
#ifndef COVTAB_READ_FORMATS_H
#define COVTAB_READ_FORMATS_H

#include "read/reader.h"

extern const struct format tracefile_format, page_format, table_format;

enum { DETECTION_SIZE = 64 * 1024 };

#define OTHER_FORMAT_PROBLEM "a report of another format starts here; pass it as a file of its own"
#define NO_TABLE_PROBLEM                                                                           \
    "the page's header is not followed by 'Function Name' and 'Hit count'; the text is cut short " \
    "or wrapped beyond repair, so pass the HTML page"
#define NUL_PROBLEM "the report holds a NUL byte, so it is damaged; fetch or write it again"

enum content {
    CONTENT_REPORT,
    CONTENT_OTHER,  /* no coverage data */
    CONTENT_UNREAD, /* none either, but someone may have meant it to be */
    CONTENT_BROKEN  /* may well be coverage data, but cannot be read */
};

struct detection {
    enum content content;
    const struct format *format; /* of a report */
    const char *problem;         /* of anything else */
    uint64_t line;
};

/* Takes the padded first DETECTION_SIZE bytes of an input, or all if it is shorter. */
struct detection detect_format(struct slice head);

#endif
