/* The comments by which a source leaves its own code out of the coverage. */
#ifndef COVTAB_CHECKOUT_MARKERS_H
#define COVTAB_CHECKOUT_MARKERS_H

#include "base/slice.h"
#include "checkout/line_ranges.h"

/* What a marker leaves out. Each includes those after it. */
enum marked { MARKED_LINES, MARKED_BRANCHES, MARKED_EXCEPTIONS, MARKED_KINDS };

/* Zero is none. */
struct markers {
    struct line_ranges of[MARKED_KINDS];

    /* The first start that has no stop, if the line is not 0. */
    uint32_t unstopped_line;
    const char *unstopped_tool, *unstopped_kind; /* the words before and after _EXCL_ */
};

/* Release them in either case. */
covtab_status markers_find(const covtab_allocator *allocator, struct slice padded,
                           struct markers *markers);
void markers_release(const covtab_allocator *allocator, struct markers *markers);

/* Is that kind left out on any line? */
bool markers_have(const struct markers *markers, enum marked kind);

/* Is it on this one? */
bool markers_cover(const struct markers *markers, enum marked kind, uint32_t line);

#endif
