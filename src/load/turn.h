/* One thread's turn at a feed. */
#ifndef COVTAB_LOAD_TURN_H
#define COVTAB_LOAD_TURN_H

#include "load/feed.h"

enum { BLOCK_SIZE = 256 * 1024, LONGEST_LINE = 16 << 20 };

struct turn {
    struct feed *feed;
    struct worker *worker;
    const struct format *format;
    struct slice text;        /* in the worker's block */
    uint64_t first_line;      /* of that */
    struct slice independent; /* the part of the block to read without the lock */
};

/* For the length of what turns have left unread. */
static inline covtab_status limit_carry(const struct turn *turn, size_t length)
{
    if (length <= LONGEST_LINE)
        return COVTAB_OK;
    return sink_fail(&turn->worker->sink, turn->feed->reader.line,
                     "a line, cell or tag is longer than %d MB; check that this is a coverage "
                     "report, and that its line ends are intact",
                     LONGEST_LINE >> 20);
}

#endif
