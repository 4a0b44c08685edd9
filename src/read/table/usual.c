/* A short cut for the heading and the rows that nearly every scrape with bars has. It gives what
 * run.c would. Rows of two lines that end in LF are mostly left to plain.c, which threads share.
 *
 *     |
 *     Function Name  |
 *     Hit count  |
 *     | name |
 *     12 |
 *     | name | 12 |
 *     | [name](link) | 12 |
 */
#include "read/syntax/shortcut.h"
#include "read/table/markup.h"
#include "read/table/plain.h"
#include "read/table/table.h"

struct usual_row {
    struct slice name, rest;
    uint64_t hits;
    unsigned lines;
    bool is_link;
    bool has_returns; /* its lines end in CR LF */
};

static inline const char *find_bar_or_newline(const char *at, const char *end)
{
    for (; at < end; at += 32) {
        unsigned found = scan_either(at, '|', '\n') | scan_either(at + 16, '|', '\n') << 16;
        if (found)
            return at + word_lowest_bit(found);
    }
    return end;
}

/* The name has no bar, and is no code or count. The text is padded. */
static inline bool find_usual_row(struct slice text, bool last, struct usual_row *row)
{
    const char *at = text.bytes, *end = slice_end(text);
    if (text.length < 2 || !fits_text(&at, "| "))
        return false;
    const char *bar = find_bar_or_newline(at, end);
    at = bar - 1;
    if (bar >= end || !fits_text(&at, " |"))
        return false;
    row->lines = fits_text(&at, " ") ? 1 : 2;
    if ((row->lines == 2 && !fits_line_end(&at)) || !fits_count(&at, "", &row->hits) ||
        !fits_text(&at, " |"))
        return false;
    row->has_returns = *at == '\r';
    if (!(at == end ? last : fits_line_end(&at)) || at > end)
        return false;
    row->rest = slice_between(at, end);
    struct slice cell = row->name = slice_trim(slice_between(text.bytes + 1, bar));
    row->is_link = slice_starts_with(cell, SLICE("["));
    if (row->is_link && (take_link(&cell, &row->name) != LINK_WHOLE || cell.length > 0))
        return false;
    row->name = slice_trim(row->name);
    return row->name.length > 0 && !is_digit(row->name.bytes[0]) && row->name.bytes[0] != '[' &&
           row->name.bytes[0] != '`' && row->name.bytes[0] != '\x1b';
}

covtab_status read_usual_run(struct reader *reader, struct slice *text)
{
    struct table *table = reader->state;
    struct usual_row row;
    if (reader->line == 1 && slice_take(text, USUAL_HEADING)) {
        table->heading = (struct heading){
            .layout = {SHAPE_RUN, .source = ABSENT, .has_bars = true, .is_closed = true},
            .words = 4,
            .has_hit = true,
            .is_complete = true};
        table->stage = IN_HEADING;
        reader->line += 3;
    }
    if (table->stage == IN_HEADING && table->heading.is_complete &&
        find_usual_row(*text, reader->last, &row))
        TRY(table_start_rows(reader));
    if (!table_is_in_rows(table, SHAPE_RUN) || table->row.name.length > 0 ||
        table->layout.has_labels || !slice_starts_with(*text, SLICE("| ")))
        return COVTAB_OK;
    const bool is_markdown = table->layout.is_markdown;
    TRY(read_plain_rows(reader, text));
    while (find_usual_row(*text, reader->last, &row)) {
        if ((is_markdown || row.is_link) && may_have_escapes(row.name))
            break;
        TRY(table_add_row(reader, row.name, row.hits));
        *text = row.rest;
        reader->line += row.lines;
        if (row.lines == 2 && !row.has_returns && !row.is_link)
            TRY(read_plain_rows(reader, text));
    }
    return COVTAB_OK;
}
