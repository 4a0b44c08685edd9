/* Function tables in text. table.c finds where each begins and ends, with the help of marks.c,
 * banner.c and heading.c. separated.c reads the rows of TSV and CSV. All other rows are a run of
 * cells, which split.c cuts and run.c joins. plain.c and usual.c only make common rows quicker. */
#ifndef COVTAB_READ_TABLE_TABLE_H
#define COVTAB_READ_TABLE_TABLE_H

#include "read/table/banner.h"
#include "read/table/heading.h"
#include "read/table/leaders.h"
#include "read/table/lines.h"
#include "read/table/marks.h"

#define USUAL_HEADING SLICE("|\nFunction Name  |\nHit count  |\n")
#define NAMELESS_PROBLEM "the row has a count but names no function; correct or remove it"

/* The row of a run that is not complete yet. */
struct open_row {
    struct buffer name; /* with a newline wherever it was wrapped */
    uint64_t line, hits;
    bool is_counted; /* pandoc goes on with a name after its count */
};

struct table {
    enum { SEEKING, IN_HEADING, IN_ROWS } stage;
    struct lines lines;
    struct banner banner;
    struct heading heading;
    struct layout layout;
    bool seen_table, after_pandoc_rule;

    uint64_t sum, summed_rows; /* separated: what a spreadsheet's total would be */
    struct open_row row;
    struct leaders leaders;
};

static inline bool table_is_in_rows(const struct table *table, enum shape shape)
{
    return table->stage == IN_ROWS && table->layout.shape == shape;
}

static inline covtab_status table_add_row(struct reader *reader, struct slice name, uint64_t hits)
{
    struct table *table = reader->state;
    size_t count = reader->sink->rows.count;
    TRY(sink_row(reader->sink, (struct row){.name = name, .hits = hits}));
    return leaders_take(&table->leaders, reader->sink, count, count + 1);
}

/* The path counts only if the table has a column for it. Such a table has no leaders. */
static inline covtab_status table_add_row_at(struct reader *reader, struct slice name,
                                             uint64_t hits, struct slice path)
{
    struct sink *sink = reader->sink;
    if (((const struct table *)reader->state)->layout.source == ABSENT)
        return table_add_row(reader, name, hits);
    uint32_t source;
    TRY(sink_path(sink, path, &source));
    return sink_row(sink, (struct row){name, hits, source, 0, 0});
}

struct probe probe_table(const struct head *head);

/* Ends the heading. */
covtab_status table_start_rows(struct reader *reader);

/* Ends the table at a mark, or with MARK_NONE at the end of the input. */
covtab_status table_end(struct reader *reader, enum mark mark);

covtab_status table_lacks_count(struct reader *reader, uint64_t line, struct slice name);

/* Takes all whole rows, up to a line that ends the table or changes its shape. */
covtab_status read_separated_rows(struct reader *reader, struct slice *text);

/* Takes whatever has the commonest layout of a run, which is only quicker. */
covtab_status read_usual_run(struct reader *reader, struct slice *text);

enum { LONGEST_SUM_TITLE = sizeof "Grand Total:" - 1 };

/* May a spreadsheet's row of this name be the sum of the others? */
bool is_sum_title(struct slice name);

/* Reads the cells of a line that has no mark. */
covtab_status read_cells(struct reader *reader, struct line line);

/* Adds the open row if it has its count, or else refuses it. */
covtab_status end_open_row(struct reader *reader);

#endif
