/* The lines of each source that need tests, with their code and the lines round them. */
#ifndef COVTAB_ANALYSIS_EXCERPTS_H
#define COVTAB_ANALYSIS_EXCERPTS_H

#include "analysis/lines.h"
#include "analysis/sheet.h"

struct excerpt_line {
    struct line line;
    struct slice text; /* any bytes but NUL; empty if the code is not at hand */
    const struct excerpt *excerpt;
};

struct excerpt {
    const struct source *source;
    struct slice path;
    struct excerpt_line *lines;
    size_t count;
    size_t missed, partial;
    uint32_t most_branches; /* of a partial line */
    bool has_code;
};

enum excerpt_text {
    WITHOUT_TEXT,
    TIDY_TEXT,      /* with one blank for each run of white space */
    TEXT_AS_WRITTEN /* and with all the lines in and round each stretch */
};

/* Makes the sheet's rows excerpts, by path and none of them empty. It works on all threads. */
covtab_status add_excerpts(struct sheet *sheet, const covtab_show_options *options,
                           enum excerpt_text text);

#endif
