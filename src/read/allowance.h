/* A few bytes can stand for billions of lines or branches, as a range or as "k of n". So an input
 * may claim only a million of them, and one more for each of its bytes. */
#ifndef COVTAB_READ_ALLOWANCE_H
#define COVTAB_READ_ALLOWANCE_H

#include "read/reader.h"

enum { FREE_CLAIMS = 1000000 };

/* Call this before `count` lines or branches of the open section are spelled out. `*claimed` is the
 * input's sum so far. The reader's position must be up to date, since it tells the bytes read. */
static inline covtab_status allowance_take(struct reader *reader, uint64_t *claimed, uint64_t count)
{
    *claimed = count_add(*claimed, count);
    if (*claimed <= FREE_CLAIMS + reader_offset(reader))
        return COVTAB_OK;
    return reader_error(reader,
                        "with %.*s the report claims more lines or branches than the limit of a "
                        "million and one for each of its bytes; it is garbled, so write it again",
                        EXCERPT_ARGS(reader->sink->section.account.path));
}

#endif
