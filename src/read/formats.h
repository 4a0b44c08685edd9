/* The formats that covtab knows, and how they are told apart. */
#ifndef COVTAB_READ_FORMATS_H
#define COVTAB_READ_FORMATS_H

#include "read/format.h"

#define NOT_READ "covtab does not read "
#define NUL_PROBLEM "the report holds a NUL byte, so it is damaged; fetch or write it again"

/* Ends with NULL. Of one run in several formats, the earliest here is kept. */
extern const struct format *const input_formats[];

struct detection {
    const struct format *format; /* NULL unless it can be read */
    uint32_t rank;               /* its place in the table */
    struct probe probe;
};

/* Takes the padded head of an input, and the name of its file. */
struct detection detect_format(struct slice bytes, struct slice name);

/* Is `cov`, `lcov` or the like a word of this file's name, or `.info` its extension? */
bool suggests_coverage(struct slice name);

/* Appends the names of the formats that are read, as a list in a sentence. */
void append_format_names(struct buffer *out);

#endif
