/* Function tables in text. table.c finds where each begins and ends; the shapes read the rows. */
#ifndef COVTAB_READ_TABLE_H
#define COVTAB_READ_TABLE_H

#include "read/heading.h"
#include "read/leaders.h"

#define NAMELESS_PROBLEM "the row has a count but names no function; correct or remove it"

struct table {
    enum { SEEKING, IN_HEADING, IN_ROWS } stage;
    struct layout layout;
    struct header_text header;
    bool in_header, promised; /* a page's header has begun; it is that of a function page */
    bool seen_table, from_pandoc, from_html2text;

    uint64_t sum, summed_rows; /* separated: what a spreadsheet's total would be */

    /* A row that takes several lines. */
    struct slice name;    /* stacked */
    size_t next_column;   /* stacked */
    struct buffer pieces; /* spaced: the lines so far, with a newline between each two */
    uint64_t pieces_line, pieces_hits;

    struct leaders leaders;
};

static inline covtab_status table_add_row(struct reader *reader, struct slice name, uint64_t hits)
{
    struct table *table = reader->state;
    return leaders_add(&table->leaders, reader->sink, name, hits);
}

/* The path counts only if the table has a column for it. Such a table has no leaders. */
static inline covtab_status table_add_row_at(struct reader *reader, struct slice name,
                                             uint64_t hits, struct slice path)
{
    struct sink *sink = reader->sink;
    if (((const struct table *)reader->state)->layout.source == ABSENT)
        return table_add_row(reader, name, hits);
    uint32_t source;
    TRY(sink->source(sink, FROM_OWN_TABLE, path, NULL, &source));
    return sink_add_row(sink, &sink->rows, (struct row){name, hits, source, 0});
}

/* Is this a footer, or the start of another table? */
bool table_is_boundary(struct slice line);

/* Ends the table, and reads the boundary as the first line after it. */
covtab_status table_cross_boundary(struct reader *reader, struct slice line);

covtab_status table_lacks_count(struct reader *reader, struct slice name);

/* Each takes rows from the text until the table ends or no whole row is left. */
covtab_status read_separated_rows(struct reader *reader, struct slice *text);
covtab_status read_stacked_rows(struct reader *reader, struct slice *text);

/* Each takes one line. */
covtab_status read_markdown_line(struct reader *reader, struct slice line);
covtab_status read_spaced_line(struct reader *reader, struct slice line);

/* Adds the row that is still in pieces, or refuses it. */
covtab_status end_spaced_row(struct reader *reader);

/* Appends Markdown, or a dump by lynx, without its links and escapes. */
void append_without_markup(struct buffer *out, struct slice line);

/* pandoc draws a rule for each column, above or below the heading. */
static inline bool is_pandoc_rule(struct slice line)
{
    return slice_starts_with(line, SLICE("  --")) && slice_contains(line, SLICE("- -"));
}

/* Is the line empty, or one that only draws the table? */
bool is_rule(struct slice line);

#endif
