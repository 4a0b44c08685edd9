#include "read/syntax/cursor.h"

#include <stdio.h>

const char cursor_nothing[SCAN_PADDING] = {0};

bool cursor_refill(struct reader *reader, const char **at, const char **end, covtab_status *status)
{
    if (!reader || reader->last || *status != COVTAB_OK)
        return false;
    struct slice text = slice_between(*at, *end);
    *status = reader_refill(reader, &text);
    *at = text.bytes;
    *end = slice_end(text);
    return *status == COVTAB_OK;
}

covtab_status cursor_fail(struct reader *reader, const char *remedy, const char *format,
                          va_list arguments)
{
    char problem[MESSAGE_SIZE / 2];
    vsnprintf(problem, sizeof problem, format, arguments);
    return reader_error(reader, "at byte %llu, %s; write the report again%s",
                        (unsigned long long)reader_offset(reader), problem, remedy);
}
