/* Where writers put their bytes. Long reports are formatted on all threads and written in order. */
#ifndef COVTAB_REPORT_PRINTER_H
#define COVTAB_REPORT_PRINTER_H

#include "analysis/sheet.h"

struct printer {
    const struct runtime *runtime;
    const covtab_output *options;
    covtab_writer writer;
    bool escapes_controls; /* on the way to a terminal */

    struct buffer text; /* a writer appends here; it goes out before anything that follows */
    struct buffer printable;
    int error; /* the errno value of the write that failed */
};

covtab_status printer_flush(struct printer *printer);
void printer_release(struct printer *printer);

/* Appends the records from `start` to `end` of a segment. Threads call it at once. */
typedef void segment_writer(const void *context, struct buffer *out, size_t segment, size_t start,
                            size_t end);

struct segments {
    size_t count;
    size_t (*size)(const void *context, size_t segment);
    segment_writer *write;
    const void *context;
};

/* Writes every record of every segment. A large segment is shared between threads. */
covtab_status printer_segments(struct printer *printer, const struct segments *segments);

/* Appends one row of a sheet. Threads call it at once. */
typedef void row_writer(const void *context, struct buffer *out, size_t index,
                        const struct sheet_row *row);

/* Writes the first `count` rows. */
covtab_status printer_rows(struct printer *printer, const struct sheet *sheet, size_t count,
                           row_writer *write, const void *context);

#endif
