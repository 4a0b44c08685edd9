/* The rows of `covtab show`. For people they are excerpts, where the worst must come first they are
 * stretches, and otherwise they are lines. Only the last kind has columns. */
#ifndef COVTAB_ANALYSIS_SHOW_H
#define COVTAB_ANALYSIS_SHOW_H

#include "analysis/excerpts.h"

/* Missed lines that follow one another, or one partial line. */
struct stretch {
    const struct excerpt_line *first;
    uint32_t last_line;
    uint32_t missed; /* lines, or the partial line's branches */
};

covtab_status show_sheet(struct sheet *sheet, const covtab_show_options *options);

#endif
