/* The measured lines of a source, each with its branches and with what it still needs. */
#ifndef COVTAB_ANALYSIS_LINES_H
#define COVTAB_ANALYSIS_LINES_H

#include "model/model.h"

enum line_status { LINE_MISSED, LINE_PARTIAL, LINE_HIT, LINE_UNMEASURED };

struct line {
    uint64_t hits;
    uint32_t number, branches_hit, branches_total;
    uint8_t status;
    bool has_hits;  /* a line within a long statement may have branches alone */
    bool continues; /* the stretch of the missed line before it */
};

/* Zero is empty. One may serve many sources in turn; release its items at the end. */
struct lines {
    struct line *items;
    size_t count, capacity;
};

covtab_status list_lines(const covtab_allocator *allocator, const struct source *source,
                         struct lines *lines);

/* Are the line counter at `index` and the one before it in one stretch of missed lines? A stretch
 * runs on over lines that were not measured, but not over measured ones outside a change. */
bool continues_stretch(const struct source *source, size_t index);

#endif
