/* The header of a genhtml page, gathered as words from HTML or from any text made of it. */
#ifndef COVTAB_READ_GENHTML_HEADER_H
#define COVTAB_READ_GENHTML_HEADER_H

#include "read/reader.h"

enum { LONGEST_HEADER = 64 * 1024 };

struct header_text {
    struct buffer words; /* from the title on, with blanks between cells */
    struct buffer path, run_name;
};

struct stated_total {
    uint64_t hit, total;
    bool given;
};

/* What a function table held, to be compared with its header. */
struct table_totals {
    struct stated_total stated;
    uint64_t rows, hit_rows;
    bool may_have_aliases;
};

void header_text_start(struct header_text *text, const covtab_allocator *allocator);
void header_text_clear(struct header_text *text);
void header_text_release(struct header_text *text);

/* Ends the words from `start` on with a blank, and turns white space into blanks; `in_text`, also
 * what separates cells. */
void header_blank_out(struct buffer *words, size_t start, bool in_text);

/* Of a differential report: LBC, CBC, UNC, ... */
bool header_is_category(struct slice word);

/* Each gives the sink the header's account of the page's source, and clears the text. */
covtab_status header_open_table(struct reader *reader, struct header_text *text, uint32_t *source,
                                struct table_totals *totals);
covtab_status header_open_listing(struct reader *reader, struct header_text *text);

/* Warns if the rows are not those that the header states. */
covtab_status header_compare(struct reader *reader, const struct table_totals *totals);

#endif
