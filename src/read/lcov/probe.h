/* Tells tracefiles, also damaged ones, from notes and logs that quote a record. */
#ifndef COVTAB_READ_LCOV_PROBE_H
#define COVTAB_READ_LCOV_PROBE_H

#include "read/format.h"

#define END_OF_RECORD SLICE("end_of_record")

/* Of the word in capitals before a colon at the start of a line, or 0. */
static inline size_t record_type_length(struct slice line)
{
    size_t length = 0;
    while (length < line.length &&
           (line.bytes[length] == '_' || (length > 0 && is_digit(line.bytes[length])) ||
            (line.bytes[length] >= 'A' && line.bytes[length] <= 'Z')))
        length++;
    return length < line.length && line.bytes[length] == ':' ? length : 0;
}

struct probe probe_tracefile(const struct head *head);

#endif
